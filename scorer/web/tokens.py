"""The secrets that let a browser or a program in, as they are kept in the data folder."""

import secrets
from pathlib import Path

from filelock import FileLock

from scorer.files import write_atomically
from scorer.paths import make_data_home

_TOKEN_BYTES = 16


def new_token() -> str:
    return secrets.token_urlsafe(_TOKEN_BYTES)


def load_token(path: Path, renew: bool = False) -> str:
    """The token in this file. A new one is made if asked for, or if there is none."""
    with FileLock(path.with_suffix(".lock")):  # two first starts must end up with one token
        token = path.read_text(encoding="ascii", errors="ignore").strip() if path.is_file() else ""
        if renew or not token:
            token = new_token()
            write_atomically(path, token.encode(), private=True)
    return token


def host_token() -> str:
    """The token of this computer's own port. It lasts, so that bookmarks and programs keep working."""
    return load_token(make_data_home() / "token")
