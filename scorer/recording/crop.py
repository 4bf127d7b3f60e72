"""Cuts a throw's picture down to the table round the pigs, as a low camera also shows faces and the room."""

import cv2
import numpy as np

from scorer.pixels import Box
from scorer.vision import Vision

MARGIN = 0.5  # in pig lengths; the networks need some table round a pig
QUALITY = 95


def table_round_pigs(jpeg: bytes, vision: Vision) -> bytes | None:
    """Return that part of the JPEG, or None if no pig is found in it."""
    image = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
    if image is None:
        return None
    # A third find is no pig, and might be anywhere in the room.
    pigs = sorted(vision.read(image).pigs, key=lambda pig: -pig.confidence)[:2]
    if not pigs:
        return None
    box = Box.around(pig.box.padded(MARGIN * pig.box.length) for pig in pigs)
    left, top, right, bottom = (max(round(edge), 0) for edge in box)
    part = image[top:bottom, left:right]
    return cv2.imencode(".jpg", part, [cv2.IMWRITE_JPEG_QUALITY, QUALITY])[1].tobytes()
