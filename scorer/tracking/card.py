"""The printed card that banks when it is shown to the camera."""

import math

import cv2

from scorer.pixels import Box, Image, RelativeBox
from scorer.tracking.foreground import Foreground
from scorer.tracking.settings import CARD

# Of the small families, this one is least often seen in chequered cloths and print.
MARKERS = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_5X5_50)
BANK = 23


def card_png() -> bytes:
    marker = cv2.aruco.generateImageMarker(MARKERS, BANK, 560)
    card = cv2.copyMakeBorder(marker, 80, 80, 80, 80, cv2.BORDER_CONSTANT, value=(255,))
    return cv2.imencode(".png", card)[1].tobytes()


class CardReader:
    """Reports each showing of the card once. A card that lies there from the start does not count."""

    def __init__(self) -> None:
        parameters = cv2.aruco.DetectorParameters()
        parameters.adaptiveThreshWinSizeMin = parameters.adaptiveThreshWinSizeMax = 15
        self._detector = cv2.aruco.ArucoDetector(MARKERS, parameters)
        self._found: RelativeBox | None = None  # at the last search
        self._place: RelativeBox | None = None  # of the showing that is not yet over
        self._searched_at = self._seen_at = -math.inf
        self._changed = True  # since the last search

    def is_shown(self, frame: Foreground, motion: bool) -> bool:
        image, time = frame.image, frame.time
        first = self._searched_at == -math.inf
        self._changed = self._changed or motion
        if time - self._searched_at < CARD.interval_seconds:
            return False
        if self._changed:
            self._found, self._changed = self._find(image), motion
        self._searched_at, found, place = time, self._found, self._place
        gone = time - self._seen_at > CARD.gone_seconds
        if found:
            self._place, self._seen_at = found, time
            return not first and (place is None or (gone and found.distance_to(place) > place.length))
        if (
            place and gone and frame.contrast(Box(*place.scaled(frame.side))) < CARD.bare_levels
        ):  # a hand may only be hiding it
            self._place = None
        return False

    def _find(self, image: Image) -> RelativeBox | None:
        scale = min(CARD.side_pixels / max(image.shape[:2]), 1)
        grey = cv2.cvtColor(cv2.resize(image, None, fx=scale, fy=scale), cv2.COLOR_BGR2GRAY)
        corners, numbers, _ = self._detector.detectMarkers(grey)
        for points, number in zip(corners, () if numbers is None else numbers.ravel(), strict=True):
            if number == BANK:
                x, y, width, height = cv2.boundingRect(points)
                return Box(x, y, x + width, y + height).relative(grey)
        return None
