"""The pictures that the page shows: a close-up of each throw, and the live view."""

from collections.abc import Sequence

import cv2
import numpy as np

from scorer.pixels import Box, Image
from scorer.store.matches import MAX_PICTURE_BYTES

CLOSE_UP_WH = (600, 360)
LIVE_WIDTH = 800
_QUALITIES = (88, 70, 50, 25, 5)
_MARGIN = 0.35  # around the pigs, in pig lengths
_WIDEST = 6  # pig lengths; pigs further apart get half of the picture each
_DIVIDER_PX = 2


def encode_jpeg(image: Image, quality: int) -> bytes:
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def _around(boxes: Sequence[Box]) -> Box:
    return Box.around(boxes).padded(_MARGIN * max(box.length for box in boxes))


def _span(box: Box, size_wh: tuple[int, int]) -> float:
    """The width of the smallest window of this shape that holds the box."""
    return max(box.x2 - box.x1, (box.y2 - box.y1) * size_wh[0] / size_wh[1], 1)


def _window(image: Image, box: Box, size_wh: tuple[int, int]) -> Image:
    """The box and its surroundings, slid to stay inside the frame."""
    height, width = image.shape[:2]
    span_x = min(round(_span(box, size_wh)), width)
    span_y = min(round(span_x * size_wh[1] / size_wh[0]) + 1, height)
    span_y = min(max(span_y, round(box.y2 - box.y1)), height)
    left = round(min(max(box.centre[0] - span_x / 2, 0), width - span_x))
    top = round(min(max(box.centre[1] - span_y / 2, 0), height - span_y))
    scale = min(size_wh[0] / span_x, size_wh[1] / span_y)
    fitted = cv2.resize(
        image[top : top + span_y, left : left + span_x],
        (max(round(span_x * scale), 1), max(round(span_y * scale), 1)),
        interpolation=cv2.INTER_CUBIC if scale > 1 else cv2.INTER_AREA,
    )
    pad_x, pad_y = size_wh[0] - fitted.shape[1], size_wh[1] - fitted.shape[0]
    pads = (pad_y // 2, pad_y - pad_y // 2, pad_x // 2, pad_x - pad_x // 2)
    return cv2.copyMakeBorder(fitted, *pads, cv2.BORDER_CONSTANT, value=cv2.mean(fitted))


def close_up(frame: Image, boxes: Sequence[Box]) -> bytes:
    """A JPEG of at most MAX_PICTURE_BYTES in which the pigs are large enough to judge."""
    whole = _around(boxes) if boxes else Box(0, 0, frame.shape[1], frame.shape[0])
    if len(boxes) == 2 and _span(whole, CLOSE_UP_WH) > _WIDEST * max(box.length for box in boxes):
        half = (CLOSE_UP_WH[0] // 2, CLOSE_UP_WH[1])
        picture: Image = np.hstack([_window(frame, _around([box]), half) for box in boxes])
        picture[:, half[0] - _DIVIDER_PX : half[0] + _DIVIDER_PX] = 255
    else:
        picture = _window(frame, whole, CLOSE_UP_WH)
    attempts = (encode_jpeg(picture, quality) for quality in _QUALITIES)
    return next(jpeg for jpeg in attempts if len(jpeg) <= MAX_PICTURE_BYTES)


def live_picture(frame: Image) -> bytes:
    scale = min(LIVE_WIDTH / max(frame.shape[:2]), 1)
    return encode_jpeg(cv2.resize(frame, None, fx=scale, fy=scale), _QUALITIES[1])
