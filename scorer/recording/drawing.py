"""Boxes and names, drawn on a picture."""

from collections.abc import Sequence

import cv2

from scorer.pixels import Image
from scorer.referee.verdict import SURE
from scorer.vision import Pig

SURE_COLOUR, UNSURE_COLOUR, INK = (120, 220, 60), (40, 190, 255), (20, 20, 20)
FONT = cv2.FONT_HERSHEY_SIMPLEX


def annotate(image: Image, pigs: Sequence[Pig]) -> Image:
    """A copy of the picture, with each pig boxed and named."""
    canvas = image.copy()
    height, width = canvas.shape[:2]
    size = max(0.4, max(height, width) / 1600)
    line = max(1, round(2 * size))
    for pig in pigs:
        colour = SURE_COLOUR if pig.confidence >= SURE and not pig.cut else UNSURE_COLOUR
        x1, y1, x2, y2 = (round(edge) for edge in pig.box)
        cv2.rectangle(canvas, (x1, y1), (x2, y2), colour, line)
        name = f"{pig.pose} {pig.confidence:.0%}"
        (across, tall), below = cv2.getTextSize(name, FONT, size, line)
        left, base = max(0, min(x1, width - across)), max(tall, y1 - below)
        cv2.rectangle(canvas, (left, base - tall), (left + across, base + below), colour, cv2.FILLED)
        cv2.putText(canvas, name, (left, base), FONT, size, INK, line, cv2.LINE_AA)
    return canvas
