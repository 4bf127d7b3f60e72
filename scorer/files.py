"""Writing a file safely."""

import os
import uuid
from pathlib import Path


def write_atomically(path: Path, data: bytes, *, private: bool = False) -> None:
    """A crash leaves the old file or the new one, never a part. Only its owner can read a private one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid.uuid4().hex}.part")
    try:
        draft.touch(0o600 if private else 0o666)
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None  # the draft's name means nothing
    finally:
        draft.unlink(missing_ok=True)
