"""Preparing a picture for a dataset: upright, without metadata, and under a name that is free."""

import itertools
import re
import unicodedata
from collections.abc import Container
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import PIL.Image
from PIL.ExifTags import Base as Tag

from scorer.dataset.folder import digest_of, encode
from scorer.dataset.index import DatasetIndex
from scorer.dataset.labels import Picture
from scorer.dataset.metadata import read_without_metadata
from scorer.errors import InputError
from scorer.pixels import Image
from scorer.vision.photo import open_photo

LONGEST_NAME_BYTES = 120
RESERVED_NAMES = re.compile(r"con|prn|aux|nul|(com|lpt)\d|classes", re.IGNORECASE)


@dataclass(frozen=True)
class EncodedImage:
    """A picture as it will be stored."""

    data: bytes
    suffix: Literal[".jpg", ".png"]
    width: int
    height: int
    file_digest: str | None = None  # of the file that it was copied from, metadata and all

    @classmethod
    def from_image(cls, image: Image, suffix: Literal[".jpg", ".png"] = ".jpg") -> "EncodedImage":
        return cls(encode(image, suffix), suffix, image.shape[1], image.shape[0])

    @classmethod
    def from_file(cls, path: Path) -> "EncodedImage":
        """Copy the pixels of an upright JPEG or PNG. Encode any other anew: tools differ on EXIF turns."""
        suffix: Literal[".jpg", ".png"] = ".jpg"
        # open_photo names the cause of any failure.
        with suppress(OSError, PIL.Image.DecompressionBombError), PIL.Image.open(path) as photo:
            suffix = ".png" if photo.format == "PNG" else ".jpg"
            upright = photo.getexif().get(Tag.Orientation, 1) == 1
            if upright and photo.mode == "RGB" and photo.format in ("JPEG", "PNG"):
                return cls(read_without_metadata(path), suffix, *photo.size, digest_of(path.read_bytes()))
        return cls.from_image(open_photo(path), suffix)

    @property
    def digest(self) -> str:
        return digest_of(self.data)


def safe_name(text: str) -> str:
    """Make a file name that is valid on every system."""
    name = re.sub(r"[^\w-]+", "_", unicodedata.normalize("NFC", text)).strip("_")
    name = name.encode()[:LONGEST_NAME_BYTES].decode(errors="ignore") or "picture"
    return f"{name}_" if RESERVED_NAMES.fullmatch(name) else name


def copies_of(index: DatasetIndex, photo: EncodedImage, stem: str) -> list[Picture]:
    """Find the dataset's pictures that are this one.

    A stored picture may still have its metadata, and so another digest. Its original is then known by the
    whole file, and its export by the name.
    """
    digests = dict.fromkeys(digest for digest in (photo.digest, photo.file_digest) if digest)
    copies = [picture for digest in digests for picture in index.with_digest(digest)]
    if (namesake := index.named(stem)) and namesake not in copies:
        with suppress(OSError, InputError):
            if read_without_metadata(index.dataset.image_path(namesake)) == photo.data:
                copies.append(namesake)
    return copies


def new_picture(
    index: DatasetIndex, photo: EncodedImage, stem: str, clip: str, origin: str, taken: Container[str] = ()
) -> Picture:
    """Make a picture's record, named `stem` if that is neither stored nor `taken`. Nothing is saved."""
    stem = safe_name(stem)
    others = (f"{stem}-{photo.digest[:6]}-{number}" for number in itertools.count(1))
    names = (name for name in itertools.chain([stem], others) if name.casefold() not in taken)
    name = next(name for name in names if not index.named(name))
    clip, origin = (text.encode(errors="replace").decode() for text in (clip, origin))  # from file names
    return Picture(name, photo.suffix, photo.width, photo.height, clip, origin=origin)
