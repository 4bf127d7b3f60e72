"""The printed card that banks when it is shown to the camera."""

import math
from collections.abc import Callable

import cv2

from scorer.pixels import Box, Image

# Of the small families, this one is least often seen in chequered cloths and print.
MARKERS = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_5X5_50)
BANK = 23
SIDE = 640  # of the picture that is searched
LOOK_SECONDS = 0.35
BARE = 0.1  # contrast with the table, of a place where nothing lies
GONE_SECONDS = 1.0  # out of sight for this long, the card has been taken away


def card_png() -> bytes:
    marker = cv2.aruco.generateImageMarker(MARKERS, BANK, 560)
    card = cv2.copyMakeBorder(marker, 80, 80, 80, 80, cv2.BORDER_CONSTANT, value=(255,))
    return cv2.imencode(".png", card)[1].tobytes()


class CardReader:
    """Tells each showing once. A card that lies there from the start is not being shown."""

    def __init__(self) -> None:
        parameters = cv2.aruco.DetectorParameters()
        parameters.adaptiveThreshWinSizeMin = parameters.adaptiveThreshWinSizeMax = 15
        self._detector = cv2.aruco.ArucoDetector(MARKERS, parameters)
        self._found: Box | None = None  # at the last look
        self._place: Box | None = None  # of the showing that is not yet over
        self._looked = self._seen = -math.inf
        self._changed = True  # since the last look

    def is_shown(self, image: Image, time: float, stirring: bool, contrast: Callable[[Box], float]) -> bool:
        first = self._looked == -math.inf
        self._changed = self._changed or stirring
        if time - self._looked < LOOK_SECONDS:
            return False
        if self._changed:
            self._found, self._changed = self._find(image), stirring
        self._looked, found, place = time, self._found, self._place
        gone = time - self._seen > GONE_SECONDS
        if found:
            self._place, self._seen = found, time
            return not first and (place is None or (gone and found.distance_to(place) > place.length))
        if place and gone and contrast(place) < BARE:  # hidden is not gone
            self._place = None
        return False

    def _find(self, image: Image) -> Box | None:
        scale = min(SIDE / max(image.shape[:2]), 1)
        grey = cv2.cvtColor(cv2.resize(image, None, fx=scale, fy=scale), cv2.COLOR_BGR2GRAY)
        corners, numbers, _ = self._detector.detectMarkers(grey)
        for points, number in zip(corners, () if numbers is None else numbers.ravel(), strict=True):
            if number == BANK:
                x, y, width, height = cv2.boundingRect(points)
                return Box(x, y, x + width, y + height).scaled(1 / max(grey.shape))
        return None
