"""Judging pigs that lie close as a whole. The detector may see two such pigs as any number of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from scorer.pixels import Box, Image
from scorer.vision.calibration import Calibration
from scorer.vision.features import PigEstimate
from scorer.vision.geometry import degrees_turned
from scorer.vision.inputs import between
from scorer.vision.networks.contact import ContactClassifier, ContactOutput
from scorer.vision.postprocessing import LEAST_FAMILIARITY, familiarity, is_heap
from scorer.vision.reading import Sighting

SAME_PIG_OVERLAP, SAME_PIG_DEGREES = 0.5, 30


def are_one(first: PigEstimate, second: PigEstimate) -> bool:
    """Whether two boxes show the same pig, as when one of them takes in its shadow."""
    one, other = first.evidence.box, second.evidence.box
    overlap = one.shared_area(other) > SAME_PIG_OVERLAP * min(one.area, other.area)
    return overlap and bool(degrees_turned(first.rotation, second.rotation) < SAME_PIG_DEGREES)


@dataclass(frozen=True)
class PairJudge:
    classifier: ContactClassifier
    calibration: Calibration
    estimate: Callable[[Sequence[Image], Sequence[Sighting]], list[PigEstimate]]  # leaves out what is no pig

    def judge(
        self, images: Sequence[Image], sightings: Sequence[Sighting], pigs: list[PigEstimate]
    ) -> tuple[list[PigEstimate], ContactOutput | None]:
        """Return the pigs, which may be others than those given, and how they lie if they lie close."""
        if pigs and (two := self._two_at_the_best(images, sightings, pigs)):
            return two
        boxes = [pig.evidence.box for pig in pigs]
        return pigs, self.classifier.predict(images, boxes) if len(boxes) == 2 and between(*boxes) else None

    def _two_at_the_best(
        self, images: Sequence[Image], sightings: Sequence[Sighting], pigs: list[PigEstimate]
    ) -> tuple[list[PigEstimate], ContactOutput] | None:
        """Look for both pigs at the best one's place. If they are there, whatever lies elsewhere is none."""
        best, *others = pigs
        together = [best, *(pig for pig in others if self._may_touch(best, pig))]
        far = [pig for pig in others if pig not in together]
        plainly_apart = far and best.evidence.output.apart > 0.5 and self._is_familiar(far[0])
        if plainly_apart or len(pigs) == len(together) == 2:
            return None
        boxes = [pig.evidence.box for pig in together]
        if len(together) == 1:  # the reader turns down a half hidden pig
            boxes += [
                each.box for each in sightings if each.box != boxes[0] and each.box.shared_area(boxes[0])
            ]
        whole = self.classifier.predict(images, boxes)
        elsewhere = max(
            (max(pig.evidence.belief, familiarity(pig, self.calibration)) for pig in far), default=0
        )
        in_one_box = len(together) == 1 and whole.two_pigs > max(
            elsewhere, familiarity(best, self.calibration), 0.5
        )
        if in_one_box and whole.boxes and (parted := self._parted(images, whole.boxes, best.evidence.score)):
            return parted
        return (together[:2], whole) if is_heap(whole, best.evidence) and whole.contact > elsewhere else None

    def _may_touch(self, best: PigEstimate, other: PigEstimate) -> bool:
        """An unfamiliar thing beside a pig may be a printed flower, but one that it hides is a pig."""
        first, second = best.evidence.box, other.evidence.box
        return between(first, second) is not None and (
            first.shared_area(second) > 0 or self._is_familiar(other)
        )

    def _is_familiar(self, pig: PigEstimate) -> bool:
        return familiarity(pig, self.calibration) >= LEAST_FAMILIARITY

    def _parted(
        self, images: Sequence[Image], boxes: Sequence[Box], score: float
    ) -> tuple[list[PigEstimate], ContactOutput] | None:
        """Read the classifier's two boxes, after a second crop that is fitted round them."""
        closer = self.classifier.predict(images, boxes)
        pigs = self.estimate(images, [Sighting(box, score * closer.two_pigs) for box in closer.boxes])
        return (pigs, closer) if len(pigs) == 2 and not are_one(*pigs) else None
