"""Photos on disk."""

import warnings
from pathlib import Path

import cv2
import numpy as np
import PIL.Image
import PIL.ImageOps
from pillow_heif import register_heif_opener

from scorer.errors import InputError
from scorer.pixels import Image

MOST_MEGAPIXELS = 100
FORMATS = ["JPEG", "PNG", "WEBP", "HEIF", "BMP", "TIFF", "GIF", "AVIF"]

register_heif_opener()


def open_photo(path: Path) -> Image:
    """The photo upright, with any transparent parts white."""
    too_large = InputError(f"{path} has more than {MOST_MEGAPIXELS} megapixels")
    try:
        # Pillow warns of large pictures and odd EXIF data. The size has its own limit here.
        with warnings.catch_warnings(action="ignore"), PIL.Image.open(path, formats=FORMATS) as photo:
            if photo.width * photo.height > MOST_MEGAPIXELS * 1_000_000:
                raise too_large
            PIL.ImageOps.exif_transpose(photo, in_place=True)
            return as_bgr(photo)
    except PIL.Image.DecompressionBombError as error:
        raise too_large from error
    except PIL.UnidentifiedImageError as error:
        cause = "is empty" if path.stat().st_size == 0 else "is not a JPEG, PNG, WebP or HEIC picture"
        raise InputError(f"{path} {cause}") from error
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        if isinstance(error, OSError) and error.strerror:
            raise InputError(f"{path}: {error.strerror}") from error
        raise InputError(f"{path} is damaged or cut off") from error


def as_bgr(photo: PIL.Image.Image) -> Image:
    if photo.mode.startswith("I"):  # 16-bit grey, which Pillow would clip to white
        photo = PIL.Image.fromarray((np.asarray(photo) >> 8).astype(np.uint8))
    if photo.has_transparency_data:
        photo = PIL.Image.alpha_composite(PIL.Image.new("RGBA", photo.size, "white"), photo.convert("RGBA"))
    if photo.mode != "RGB":
        photo = photo.convert("RGB")
    return cv2.cvtColor(np.asarray(photo), cv2.COLOR_RGB2BGR)
