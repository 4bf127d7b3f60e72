"""Taking a picture into a dataset: upright, under a name of its own, and noticed if it is there already."""

import itertools
import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

import cv2
import numpy as np
import PIL.Image
from PIL.ExifTags import Base as Tag

from scorer.dataset.catalogue import Catalogue
from scorer.dataset.folder import clipped, digest_of, encode
from scorer.dataset.labels import Picture
from scorer.pixels import Box, Image
from scorer.vision.photo import open_photo

LONGEST_NAME_BYTES = 120
RESERVED_NAMES = re.compile(r"con|prn|aux|nul|(com|lpt)\d|classes", re.IGNORECASE)
MOST_TWINS_TRIED = 8
PATCH_SIDE = 24
LEAST_LIKENESS = 0.9


@dataclass(frozen=True)
class Photo:
    """A picture as it will be stored."""

    data: bytes
    suffix: Literal[".jpg", ".png"]
    width: int
    height: int

    @classmethod
    def from_image(cls, image: Image, suffix: Literal[".jpg", ".png"] = ".jpg") -> "Photo":
        return cls(encode(image, suffix), suffix, image.shape[1], image.shape[0])

    @classmethod
    def from_file(cls, path: Path) -> "Photo":
        """Copied as it is if every tool sees it alike; else turned upright, as tools differ on EXIF."""
        suffix: Literal[".jpg", ".png"] = ".jpg"
        # open_photo names the cause of any failure.
        with suppress(OSError, PIL.Image.DecompressionBombError), PIL.Image.open(path) as photo:
            suffix = ".png" if photo.format == "PNG" else ".jpg"
            upright = photo.getexif().get(Tag.Orientation, 1) == 1
            if upright and photo.mode == "RGB" and photo.format in ("JPEG", "PNG"):
                return cls(path.read_bytes(), suffix, *photo.size)
        return cls.from_image(open_photo(path), suffix)

    @property
    def digest(self) -> str:
        return digest_of(self.data)


def safe_name(text: str) -> str:
    """Fit for a file on every system."""
    name = re.sub(r"[^\w-]+", "_", unicodedata.normalize("NFC", text)).strip("_")
    name = name.encode()[:LONGEST_NAME_BYTES].decode(errors="ignore") or "picture"
    return f"{name}_" if RESERVED_NAMES.fullmatch(name) else name


def new_picture(catalogue: Catalogue, photo: Photo, wish: str, clip: str, origin: str) -> Picture:
    """Not saved yet."""
    wish = safe_name(wish)
    others = (f"{wish}-{photo.digest[:6]}-{number}" for number in itertools.count(1))
    name = next(name for name in itertools.chain([wish], others) if not catalogue.named(name))
    clip, origin = (text.encode(errors="replace").decode() for text in (clip, origin))  # from file names
    return Picture(name, photo.suffix, photo.width, photo.height, clip, origin=origin)


def with_twin(catalogue: Catalogue, picture: Picture, image: Image) -> Picture:
    """Notice an earlier picture of the same pigs lying the same way, and join its clip.

    Only the pigs are compared: whole frames from one camera all look alike.
    """
    boxes = [pig.box for pig in picture.proposal.pigs] if picture.proposal else []
    for other in catalogue.with_pigs_near(picture, MOST_TWINS_TRIED):
        if other.twin or other.discarded:
            continue
        theirs = open_photo(catalogue.dataset.image_path(other))
        theirs = cv2.resize(theirs, (picture.width, picture.height), interpolation=cv2.INTER_AREA)
        if all(_likeness(image, theirs, box) > LEAST_LIKENESS for box in boxes):
            return replace(picture, twin=other.name, clip=other.clip)
    return picture


def _likeness(ours: Image, theirs: Image, box: Box) -> float:
    x1, y1, x2, y2 = (int(corner) for corner in clipped(box, ours.shape[1], ours.shape[0]))
    if x2 <= x1 or y2 <= y1:
        return 0.0
    first, second = (
        cv2.resize(image[y1:y2, x1:x2], (PATCH_SIDE, PATCH_SIDE), interpolation=cv2.INTER_AREA)
        for image in (ours, theirs)
    )
    return float(np.max(cv2.matchTemplate(first, second, cv2.TM_CCOEFF_NORMED)))
