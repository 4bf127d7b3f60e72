"""The pigs that the referee saw in a video, kept until they are drawn on a copy."""

from bisect import bisect_right

import cv2

from scorer.game import Pose
from scorer.pixels import Image, NormalizedBox
from scorer.recording.drawing import FONT, SURE_COLOUR
from scorer.recording.inputs import ROUNDING
from scorer.tracking.view import View


class Boxes:
    def __init__(self) -> None:
        self._times: list[float] = []
        self._pigs: list[tuple[tuple[NormalizedBox, Pose | None], ...]] = []

    def note(self, time: float, view: View) -> None:
        """A mirrored view has been turned round, but the copy is not."""
        boxes = (pig.box.normalized(view.image) for pig in view.pigs)
        pigs = tuple(
            (box.mirrored() if view.mirrored else box, pig.pose)
            for box, pig in zip(boxes, view.pigs, strict=True)
        )
        if [pigs] != self._pigs[-1:]:
            self._times.append(time)
            self._pigs.append(pigs)

    def draw(self, time: float, image: Image) -> None:
        seen = bisect_right(self._times, time + ROUNDING)
        size = max(image.shape[:2]) / 1600
        line = max(1, round(2 * size))
        for box, pose in self._pigs[seen - 1] if seen else ():
            x1, y1, x2, y2 = map(round, box.in_pixels(image))
            cv2.rectangle(image, (x1, y1), (x2, y2), SURE_COLOUR, line)
            place = x1, y2 + round(28 * size)
            cv2.putText(image, pose or "", place, FONT, size, SURE_COLOUR, line, cv2.LINE_AA)
