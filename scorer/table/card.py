"""The printed card that banks when it is shown to the camera."""

import math
from collections.abc import Callable

import cv2

from scorer.pixels import Box, Image

# Of the small families, this one is least often seen in chequered cloths and print.
MARKERS = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_5X5_50)
BANK = 23
SIDE = 640  # of the picture that is searched
LOOK_SECONDS = 0.3
GONE_SECONDS = 1.0  # out of sight for this long, the card has been taken away
WAKE_SECONDS = 1.0  # for how long the search goes on after the picture last changed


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
        self._place: Box | None = None
        self._looked = self._seen = -math.inf
        self._stirred: float | None = None

    def is_shown(self, image: Image, time: float, stirring: bool, hand_at: Callable[[Box], bool]) -> bool:
        first = self._stirred is None
        if stirring or self._stirred is None:
            self._stirred = time
        if time - self._looked < LOOK_SECONDS - 0.01:
            return False
        if time - self._stirred > WAKE_SECONDS and self._seen == self._looked:
            self._seen = self._looked = time  # nothing has changed, so the card is still there
            return False
        if time - self._stirred > WAKE_SECONDS and self._place is None:
            return False
        self._looked, was_there = time, self._place is not None
        if place := self._find(image):
            self._place, self._seen = place, time
            return not was_there and not first
        if self._place and hand_at(self._place) and time - self._stirred < WAKE_SECONDS:
            self._seen = max(self._seen, time - GONE_SECONDS / 2)  # hidden is not gone
        if time - self._seen > GONE_SECONDS:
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
