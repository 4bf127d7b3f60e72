"""Ring the terminal's bell at each Pig Out of a running game. Put your own light or sound in `ring`.

python scripts/example_bell.py [ADDRESS]

It asks `pigscore token` for the token, unless the address holds one.
"""

import json
import subprocess
import sys
from urllib.parse import urlsplit
from urllib.request import Request, urlopen


def ring(player: str) -> None:
    print(f"\aPig Out for {player}!", flush=True)


def main(address: str = "http://127.0.0.1:8642/") -> None:
    revision, link = None, urlsplit(address)
    request = Request(link._replace(path="/api/events").geturl())
    if "token=" not in link.query:
        token = subprocess.check_output([sys.executable, "-m", "scorer", "token"], text=True).strip()
        request.add_header("Authorization", f"Bearer {token}")
    with urlopen(request) as events:
        for line in events:
            if not line.startswith(b"data: {"):
                continue
            state = json.loads(line.removeprefix(b"data: "))
            if revision is None:
                print("Listening.", flush=True)
            # Every state repeats the last news, so only a new revision makes it new.
            is_new, revision = revision not in (None, state["revision"]), state["revision"]
            action, entry = state["news"]["action"], state["news"]["entry"]
            if is_new and action == "throw" and entry["counted"] and entry["roll"] == "pig_out":
                ring(entry["player"])


if __name__ == "__main__":
    main(*sys.argv[1:])
