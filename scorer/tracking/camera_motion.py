"""How the camera has moved, as one shift, turn and zoom of the whole picture."""

from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

from scorer.pixels import Box, Image
from scorer.tracking.levels import Levels
from scorer.tracking.settings import BACKGROUND
from scorer.vision.geometry import Array

STEADY: Array = np.eye(2, 3)


def moved(box: Box, motion: Array) -> Box:
    x, y = box.centre
    to_x, to_y = (motion @ (x, y, 1)).tolist()
    return box.shifted(to_x - x, to_y - y)


def warped(picture: Image, motion: Array, behind: Image) -> Image:
    """What comes into view is taken from `behind`."""
    size_wh = picture.shape[1], picture.shape[0]
    # Warp after warp, OpenCV's cubic alone would sharpen the picture more and more, and its linear blur it.
    sharp, soft = (
        cv2.warpAffine(picture, motion, size_wh, behind.copy(), method, cv2.BORDER_TRANSPARENT)
        for method in (cv2.INTER_CUBIC, cv2.INTER_LINEAR)
    )
    return cv2.addWeighted(sharp, 0.7, soft, 0.3, 0)


def motion_between(then: Levels, now: Levels) -> Array | None:
    """The motion in cells. None if the camera is steady, or if the picture is too plain to tell."""
    before, after = _detail(then), _detail(now)
    shift, response = cv2.phaseCorrelate(
        *(each[::2, ::2].astype(np.float32) - 128 for each in (before, after))
    )
    points = _grid(*before.shape[:2])
    guesses = points + 2 * np.array(shift, np.float32) * (response > 0.2)
    found, seen, _ = cv2.calcOpticalFlowPyrLK(
        before, after, points, guesses, winSize=(15, 15), maxLevel=1, flags=cv2.OPTFLOW_USE_INITIAL_FLOW
    )
    kept, least = seen.ravel() > 0, BACKGROUND.moving_share * len(points)
    if kept.sum() < least:
        return None
    fitted, inliers = cv2.estimateAffinePartial2D(points[kept], found[kept], ransacReprojThreshold=0.6)
    if fitted is None or inliers.sum() < least:
        return None
    motion = np.asarray(fitted, float)
    # Noise alone gives a small motion too, but that one makes the fit no better.
    if np.abs(cv2.transform(points[None], motion - STEADY)).max() < 0.2:
        return None
    left = cv2.norm(warped(before, motion, before), after, cv2.NORM_L1)
    return motion if left < 0.97 * cv2.norm(before, after, cv2.NORM_L1) else None


def is_same_view(then: Levels, now: Levels) -> bool:
    """Whether both show the same fine detail in the same places, however they are lit."""
    correlation = cv2.matchTemplate(_detail(then), _detail(now), cv2.TM_CCOEFF_NORMED)
    return bool(correlation.item() > BACKGROUND.same_view_correlation)


def _detail(levels: Levels) -> Image:
    """The green's fine detail, which a change of light leaves alone."""
    green = cv2.extractChannel(levels, 1)
    return cv2.addWeighted(green, 300, cv2.blur(green, (9, 9)), -300, 128, dtype=cv2.CV_8U)


@cache
def _grid(height: int, width: int) -> NDArray[np.float32]:
    down, across = np.mgrid[height % 24 // 2 + 12 : height : 24, width % 24 // 2 + 12 : width : 24]
    return np.column_stack([across.ravel(), down.ravel()]).astype(np.float32)
