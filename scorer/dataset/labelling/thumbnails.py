"""Thumbnails for the labelling page."""

import io
from math import ceil
from pathlib import Path

import PIL.Image
import PIL.ImageDraw

from scorer.dataset.labels import Picture
from scorer.errors import InputError
from scorer.pixels import Box

THUMBNAIL = 176, 132
THUMBNAIL_MARGIN = 1.3
BOX_COLOUR = "#ffcb45"


def _start(middle: float, length: float, whole: float) -> float:
    """Return where a window starts: inside the picture if it fits, and otherwise centred on the picture."""
    return (whole - length) / 2 if length > whole else min(max(middle - length / 2, 0), whole - length)


def thumbnail(path: Path, picture: Picture, pig: int | None = None) -> bytes:
    """Return a JPEG of the part where the pigs are, or one of them, as they are specks on the whole table."""
    label = picture.label or picture.proposal
    boxes = [each.box for number, each in enumerate(label.pigs) if pig in (None, number)] if label else []
    whole = Box.around(boxes) if boxes else Box(0, 0, picture.width, picture.height)
    x, y = whole.centre
    across, down = THUMBNAIL
    needed = max((whole.x2 - whole.x1) / across, (whole.y2 - whole.y1) / down) * THUMBNAIL_MARGIN
    scale = min(needed, max(picture.width / across, picture.height / down))
    left, top = _start(x, scale * across, picture.width), _start(y, scale * down, picture.height)
    try:
        with PIL.Image.open(path) as photo:
            # A JPEG decodes much faster at a fraction of its size.
            photo.draft("RGB", (ceil(picture.width / scale), ceil(picture.height / scale)))
            shrunk = photo.width / picture.width
            part = left, top, left + scale * across, top + scale * down
            x1, y1, x2, y2 = (edge * shrunk for edge in part)
            small = photo.crop((x1, y1, x2, y2)).convert("RGB").resize(THUMBNAIL)
    except OSError:
        raise InputError(f"{path} is missing or damaged", "picture_damaged", name=picture.name) from None
    if pig is not None:  # the other may be in view too
        corners = [(edge - start) / scale for edge, start in zip(whole, (left, top) * 2, strict=True)]
        PIL.ImageDraw.Draw(small).rectangle(corners, outline=BOX_COLOUR, width=2)
    file = io.BytesIO()
    small.save(file, "JPEG", quality=85)
    return file.getvalue()
