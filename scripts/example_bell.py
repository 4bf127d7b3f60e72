"""Ring the terminal's bell at each Pig Out of a running game. Put your own light or sound in `ring`.

python scripts/example_bell.py [ADDRESS]
"""

import json
import sys
from urllib.parse import urlsplit
from urllib.request import urlopen


def ring(player: str) -> None:
    print(f"\aPig Out for {player}!", flush=True)


def main(address: str = "http://127.0.0.1:8642/") -> None:
    revision = None
    with urlopen(urlsplit(address)._replace(path="/api/events").geturl()) as events:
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
