"""Pages that say one thing in both languages, where the game's own page cannot be shown.

This module needs only the standard library, because a failed import may be the very fault to show.
"""

import html
import socketserver
import threading
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from string import Template

from scorer.web.launching import launch_browser

STATIC = Path(__file__).parent / "static"
_BROWSER_SECONDS = 30
_LOCKED_OUT = {
    "en": (
        "Scan the code again",
        "This link no longer works. On the computer that runs Pig Scorer, open “Add a phone” "
        "and scan the QR code.",
    ),
    "de": (
        "Scanne den Code noch einmal",
        "Dieser Link gilt nicht mehr. Öffne am Computer, auf dem Pig Scorer läuft, „Handy verbinden“ "
        "und scanne den QR-Code.",
    ),
}
_NO_TOKEN = {
    "en": (
        "Open the link from Pig Scorer",
        "This browser has not been let in yet. Start Pig Scorer once more, which opens the page, or follow "
        "the link that it printed. Or paste below what <code>pigscore token</code> prints.",
    ),
    "de": (
        "Öffne den Link von Pig Scorer",
        "Dieser Browser hat noch keinen Zugang. Starte Pig Scorer noch einmal, dann öffnet sich die Seite, "
        "oder folge dem Link, den es ausgegeben hat. Oder füge unten ein, was <code>pigscore token</code> "
        "ausgibt.",
    ),
}
_TOKEN_FORM = (
    '<form action="/"><input name="token" type="password" aria-label="Token" placeholder="Token" required>'
    "<button>OK</button></form>"
)
_NOT_FOUND = {
    "en": ("There is no such page", '<a href="/">Back to Pig Scorer</a>'),
    "de": ("Diese Seite gibt es nicht", '<a href="/">Zurück zu Pig Scorer</a>'),
}
_FAULT = {
    "en": ("Pig Scorer could not start", "The cause is below. Mend it, and start Pig Scorer again."),
    "de": (
        "Pig Scorer konnte nicht starten",
        "Die Ursache steht unten. Behebe sie und starte Pig Scorer neu.",
    ),
}


def _page(texts: dict[str, tuple[str, str]], below: str = "") -> str:
    parts = [
        f'<div lang="{lang}"><h1>{title}</h1><p>{text}</p></div>' for lang, (title, text) in texts.items()
    ]
    template, pig = ((STATIC / name).read_text(encoding="utf-8") for name in ("message.html", "pig.svg"))
    return Template(template).substitute(pig=pig, message="".join(parts) + below)


def locked_out_page(local: bool) -> str:
    return _page(_NO_TOKEN, _TOKEN_FORM) if local else _page(_LOCKED_OUT)


def not_found_page() -> str:
    return _page(_NOT_FOUND)


def show_fault(cause: str) -> None:
    """Open the browser on a page that names the cause, and return once it has been fetched.

    The page is served, not written to a file, because a full or read-only disk may be the cause.
    """
    content = _page(_FAULT, f"<pre>{html.escape(cause)}</pre>").encode(errors="replace")
    fetched = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content)
            fetched.set()

        def log_message(self, format: str, *args: object) -> None:
            pass

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        server.daemon_threads = True  # a browser may open a second connection and never use it
        threading.Thread(target=server.serve_forever, daemon=True).start()
        if launch_browser(f"http://127.0.0.1:{server.server_address[1]}/"):
            fetched.wait(_BROWSER_SECONDS)
        server.shutdown()
