"""Folders for unfinished work. One that a killed run has left behind is deleted by the next run.

A draft's maker holds a lock file beside it. The system frees that lock however the process ends.
"""

import shutil
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

from filelock import FileLock

DRAFT_PREFIX, TEMPORARY_PREFIX = ".unfinished-", "pigscore-unfinished-"
ID_PATTERN = "[0-9a-f]" * 8


@contextmanager
def locked(folder: Path, *, wait: bool = True) -> Iterator[None]:
    """Hold the lock of a folder that is about to go. If not `wait`, a lock in use raises TimeoutError."""
    path = folder.with_name(f"{folder.name}.lock")
    lock = FileLock(path, thread_local=False)  # a folder may be handed to another thread
    lock.acquire(blocking=wait)
    try:
        yield
    finally:
        lock.release()
        with suppress(OSError):
            path.unlink()


def clear_drafts(parent: Path, prefix: str = DRAFT_PREFIX) -> None:
    """Delete the drafts in `parent` on which no process is working."""
    found = [*parent.glob(prefix + ID_PATTERN), *parent.glob(f"{prefix}{ID_PATTERN}.lock")]
    for draft in {parent / path.name.removesuffix(".lock") for path in found}:
        with suppress(OSError), locked(draft, wait=False):  # it may be in use, or another account's
            shutil.rmtree(draft)


def clear_temporary_folders() -> None:
    clear_drafts(Path(tempfile.gettempdir()), TEMPORARY_PREFIX)


@contextmanager
def draft_in(parent: Path, prefix: str = DRAFT_PREFIX) -> Iterator[Path]:
    """Yield a new private folder, and delete it afterwards."""
    clear_drafts(parent, prefix)
    draft = parent / f"{prefix}{uuid.uuid4().hex[:8]}"
    with locked(draft):
        draft.mkdir(mode=0o700)
        try:
            yield draft
        finally:
            shutil.rmtree(draft, ignore_errors=True)


def temporary_folder() -> AbstractContextManager[Path]:
    return draft_in(Path(tempfile.gettempdir()), TEMPORARY_PREFIX)


@contextmanager
def written_whole(folder: Path) -> Iterator[Path]:
    """Yield a hidden folder to write in. Its files move into `folder` only if all goes well."""
    is_new = not folder.exists()
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with draft_in(folder) as draft:
            yield draft
            _move_all(draft, folder)
    except BaseException:
        if is_new:
            with suppress(OSError):
                folder.rmdir()
        raise


def _move_all(draft: Path, folder: Path) -> None:
    # Tools know a dataset by its data.yaml or its annotations, so those come last.
    paths = sorted(draft.iterdir(), key=lambda path: path.name in ("data.yaml", "annotations"))
    try:
        for path in paths:
            path.replace(folder / path.name)
    except BaseException:
        for path in paths:
            if not path.exists():
                (folder / path.name).replace(path)
        raise
