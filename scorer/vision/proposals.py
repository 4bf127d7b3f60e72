"""Every box that may be a pig. Nothing is decided here: `layouts.py` chooses among them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from scorer.pixels import Box
from scorer.vision.evidence import Evidence, Source
from scorer.vision.geometry import iou
from scorer.vision.inputs import contact_crop_box
from scorer.vision.networks.contact import ContactOutput
from scorer.vision.networks.detector import NMS_IOU
from scorer.vision.reading import Sighting

MOST_PROPOSALS = 6  # from the detector; every subset of the proposals is scored


@dataclass(frozen=True)
class Proposals:
    pigs: tuple[Evidence, ...] = ()  # the likeliest first
    classified: tuple[Box, ...] = ()  # the boxes at the first one's place, if the classifier was asked
    contact_output: ContactOutput | None = None  # what it saw there


def propose(
    sightings: Sequence[Sighting],
    examine: Callable[[Sighting], Evidence],
    classify: Callable[[Sequence[Box]], ContactOutput],
) -> Proposals:
    """Pool the detector's boxes, a union of two of them, and the contact classifier's boxes."""
    detected = sorted(map(examine, sightings), key=_promise, reverse=True)[:MOST_PROPOSALS]
    if not detected:
        return Proposals()
    pigs = detected + [replace(examine(each), source=Source.UNION) for each in _best_union(detected)]
    pigs.sort(key=_promise, reverse=True)
    best = pigs[0]
    place = tuple(each.box for each in detected if _lies_with(each, best))
    likely = [each for each in detected if each.pigness > 0.5]
    if len(place) == 1 and len(likely) > 1 and best.output.apart > 0.5:  # the usual throw needs no more
        return Proposals(tuple(pigs))
    output = classify(place)
    found_already = len(place) > 1 and all(
        any(iou(box, own) > NMS_IOU for own in place) for box in output.boxes
    )
    if output.boxes and output.two_pigs > 0.5 and not found_already:
        closer = classify(output.boxes)  # a crop that is fitted round both pigs gives better boxes
        parts = (Sighting(box, best.score * closer.two_pigs) for box in closer.boxes)
        pigs += [replace(examine(each), source=Source.CLASSIFIER) for each in parts]
    return Proposals(tuple(pigs), place, output)


def _promise(pig: Evidence) -> float:
    return pig.score * pig.pigness


def _best_union(pigs: Sequence[Evidence]) -> list[Sighting]:
    """A crease or a shadow can make the detector see one pig as two halves."""
    pairs = [(one, other) for one, other in combinations(pigs, 2) if one.box.shared_area(other.box)]
    if not pairs:
        return []
    one, other = max(pairs, key=lambda pair: iou(pair[0].box, pair[1].box))
    return [Sighting(Box.around([one.box, other.box]), max(one.score, other.score))]


def _lies_with(pig: Evidence, best: Evidence) -> bool:
    """A doubtful detection counts only if it overlaps the best, because occlusion then explains the doubt."""
    close = contact_crop_box(pig.box, best.box) is not None
    return pig is best or pig.box.shared_area(best.box) > 0 or (close and pig.pigness > 0.5)
