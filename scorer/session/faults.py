"""Turning any exception into an error that a page can show in its own language."""

import errno

from scorer.errors import InputError


def explained(error: object) -> InputError:
    if isinstance(error, InputError):
        return error
    if not isinstance(error, OSError):
        return InputError(f"something unexpected went wrong: {error}", "unexpected", cause=str(error))
    file = str(error.filename or "")
    message = f"{file}: {error.strerror}" if file else error.strerror or str(error)
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        advice = "the disk is full; free some space and try again"
        return InputError(f"{file}: {advice}" if file else advice, "disk_full")
    if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
        return InputError(message, "file_forbidden", file=file)
    return InputError(message, "file_failed", file=file, cause=error.strerror or str(error))
