"""Unpacking a zip that may not be trusted."""

import shutil
import zipfile
import zlib
from pathlib import Path, PureWindowsPath

from scorer.dataset.files import decode
from scorer.errors import InputError

MOST_BYTES = 8 * 2**30
MOST_FILE_BYTES = 256 * 2**20
MOST_FILES = 200_000
UTF8_FLAG = 0x800
NAME_ENCODINGS = ["utf-8", "cp850"]  # the second is Windows Explorer's in western Europe
UNPACK_FIRST = "; the zip's file names may be in another encoding, so unpack it first and import the folder"


def unpack(archive: Path, folder: Path) -> bool:
    """Return whether the files surely have their right names."""
    try:
        with zipfile.ZipFile(archive) as packed:
            members = [member for member in packed.infolist() if not member.filename.endswith(("/", "\\"))]
            _check_size(archive, members)
            targets = [_target(archive, member, folder) for member in members]
            for member, target in zip(members, targets, strict=True):
                target.parent.mkdir(parents=True, exist_ok=True)
                # zipfile stops at the size that a member declares, and a link becomes a plain file.
                with packed.open(member) as source, target.open("xb") as copy:
                    shutil.copyfileobj(source, copy)
            return all(member.flag_bits & UTF8_FLAG or member.filename.isascii() for member in members)
    except UnicodeError:
        raise InputError(f"{archive}: cannot be unpacked{UNPACK_FIRST}") from None
    except FileExistsError as error:
        raise InputError(f"{archive}: holds {Path(error.filename).name} twice") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, LookupError) as error:
        raise InputError(f"{archive}: cannot be unpacked: {error}") from None


def _check_size(archive: Path, members: list[zipfile.ZipInfo]) -> None:
    sizes = [member.file_size for member in members]
    if len(sizes) > MOST_FILES or sum(sizes) > MOST_BYTES or max(sizes, default=0) > MOST_FILE_BYTES:
        raise InputError(
            f"{archive}: unpacks past the size limit of {MOST_BYTES >> 30} GB, {MOST_FILES:,} files "
            f"or {MOST_FILE_BYTES >> 20} MB a file"
        )


def _name(member: zipfile.ZipInfo) -> str:
    """zipfile reads a name with no UTF-8 flag as code page 437, but the Finder writes UTF-8 without it."""
    if member.flag_bits & UTF8_FLAG:
        return member.filename
    return decode(member.orig_filename.encode("cp437").partition(b"\0")[0], NAME_ENCODINGS)


def _target(archive: Path, member: zipfile.ZipInfo, folder: Path) -> Path:
    name = PureWindowsPath(_name(member))  # knows both slashes, and drive letters
    target = folder.joinpath(*name.parts)
    if name.anchor or ".." in name.parts or folder not in target.parents:
        raise InputError(f"{archive}: '{member.filename}' points outside the zip's folder")
    return target
