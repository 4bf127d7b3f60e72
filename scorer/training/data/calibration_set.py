"""The networks' outputs for rendered pictures that they were not trained on, beside the truth."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator
from tqdm import tqdm

from scorer.dataset.examples import Example
from scorer.dataset.labels import Label, Pig
from scorer.evaluation.outcomes import MATCH_IOU
from scorer.game.poses import Relation
from scorer.pixels import Box, Image
from scorer.synth.maths import chance, log_uniform
from scorer.training.data.augmentation import add_noise, augment
from scorer.training.data.samples import hard_negative
from scorer.vision import Reading, Sighting, Vision
from scorer.vision.evidence import Evidence
from scorer.vision.geometry import Normal, iou, unit
from scorer.vision.photo import open_photo
from scorer.vision.proposals import Proposals

# Shares of the pictures.
AUGMENTED, RUINED, COVERED, WITH_MORE_PIGS = 0.4, 0.05, 0.05, 0.2
HALVED, MERGED, FALSE_FIND, ALSO_MIRRORED = 0.1, 0.06, 0.1, 0.3
MIRRORED_EVERY = 7  # pigs must be counted before a camera is known to mirror
FOCAL_ERROR = 1.4  # how far off a typical lens may be from the true one, as a factor
NORMAL_ERROR = 0.04  # of a learned table normal, in radians along each axis


@dataclass(frozen=True, eq=False)
class CalibrationSample:
    label: Label
    normal: Normal  # about as good as one learned in play
    proposals: Proposals
    reading: Reading  # of the layout that the models' present calibration chooses
    truths: tuple[Pig | None, ...]  # for each piece of its evidence; None where that is no readable pig
    mirrored: tuple[Evidence, ...]  # the same pigs in the flipped picture, for some pictures


def calibration_samples(
    vision: Vision, examples: Sequence[Example], seed: int
) -> Iterator[CalibrationSample]:
    for index, example in enumerate(tqdm(examples, desc="calibration", unit="picture", disable=None)):
        label, rng = example.label, np.random.default_rng([seed, index])
        assert label and label.normal and label.focal
        normal = unit(np.array(label.normal) + rng.normal(0, NORMAL_ERROR, 3))
        # A small rendering is a piece of a larger picture, so the typical lens for its size does not apply.
        focal = label.focal * log_uniform(rng, 1 / FOCAL_ERROR, FOCAL_ERROR)
        image, before = open_photo(example.path), examples[index - 1]
        if index and example.clip and before.clip == example.clip and chance(rng, WITH_MORE_PIGS):
            label = _add_pigs(image, label, before)
        if mirroring := index % MIRRORED_EVERY == 0:
            image, label, normal = cv2.flip(image, 1), _mirrored(label, image.shape[1]), normal * [-1, 1, 1]
        readable = list(label.pigs)
        if readable and chance(rng, COVERED):
            _cover_half(image, readable.pop().box, rng)
        length = label.pigs[0].box.length if label.pigs else None
        image = _degraded(image, length or min(image.shape[:2]) / 4, rng)
        found = vision.find(image, length) if length and index % 2 else vision.search(image)
        proposals = vision.propose([image], _with_mistakes(found, image, label, rng))
        proposals = replace(proposals, pigs=_through(proposals.pigs, focal))
        reading = vision.read_proposals([image], proposals, posed=True)
        truths = tuple(true_pig(each.box, readable) for each in reading.evidence)
        flip = reading.relation is Relation.APART and all(truths) and chance(rng, ALSO_MIRRORED)
        mirrored = vision.read_mirrored([image], reading).evidence if flip and not mirroring else ()
        yield CalibrationSample(label, normal, proposals, reading, truths, mirrored)


def true_pig(box: Box, pigs: Sequence[Pig]) -> Pig | None:
    nearest = max(pigs, key=lambda pig: iou(pig.box, box), default=None)
    return nearest if nearest and iou(nearest.box, box) >= MATCH_IOU else None


def _mirrored(label: Label, width: int) -> Label:
    """The pigs lose their poses, as a mirrored pig has none."""
    return replace(label, pigs=tuple(Pig(pig.box.mirrored(width), None) for pig in label.pigs))


def _through(pigs: Sequence[Evidence], focal: float) -> tuple[Evidence, ...]:
    return tuple(replace(each, lens=replace(each.lens, focal=focal)) for each in pigs)


def _add_pigs(image: Image, label: Label, other: Example) -> Label:
    """Paste in the pigs of another picture from the same camera that have room, as no scene has three."""
    assert other.label
    source, pigs = open_photo(other.path), list(label.pigs)
    for pig in other.label.pigs:
        patch = pig.box.padded(0.1 * pig.box.length)
        if not any(each is not pig and each.box.shared_area(patch) for each in (*pigs, *other.label.pigs)):
            left, top, right, bottom = (max(round(edge), 0) for edge in patch)
            image[top:bottom, left:right] = source[top:bottom, left:right]
            pigs.append(pig)
    return label if len(pigs) == len(label.pigs) else replace(label, pigs=tuple(pigs), relation=None)


def _cover_half(image: Image, box: Box, rng: Generator) -> None:
    angle, reach = rng.uniform(0, 2 * np.pi), box.length / 2
    centre = np.array(box.centre) + reach * np.array([np.cos(angle), np.sin(angle)])
    cv2.circle(
        image, centre.astype(int).tolist(), round(1.1 * reach), rng.integers(256, size=3).tolist(), cv2.FILLED
    )


def _degraded(image: Image, pig_length: float, rng: Generator) -> Image:
    """Some pictures are darker or more blurred than any in training, so that trust is fitted there too."""
    if chance(rng, RUINED):
        if chance(rng, 0.5):
            return cv2.GaussianBlur(image, (0, 0), pig_length * rng.uniform(0.025, 0.09))
        dark = cv2.convertScaleAbs(image, alpha=log_uniform(rng, 0.03, 0.3))
        return add_noise(dark, rng, rng.uniform(1, 5))
    return augment(image, rng, pig_length) if chance(rng, AUGMENTED) else image


def _with_mistakes(found: list[Sighting], image: Image, label: Label, rng: Generator) -> list[Sighting]:
    """Add the mistakes that the detector makes on real pigs and tables, and seldom on rendered ones."""
    if found and chance(rng, HALVED):
        box, score = found[0].box, found[0].score
        axis = int(box.y2 - box.y1 > box.x2 - box.x1)
        halves = np.array([box, box])
        halves[[0, 1], [axis, axis + 2]] += box.length * rng.uniform(0.1, 0.55, 2) * [1, -1]
        found = [*(Sighting(Box(*half), score * rng.uniform(0.7, 1)) for half in halves.tolist()), *found[1:]]
    elif len(found) == 2 and found[0].box.shared_area(found[1].box) and chance(rng, MERGED):
        found = [Sighting(Box.around(each.box for each in found), found[1].score)]
    if chance(rng, FALSE_FIND):
        found = [*found, Sighting(hard_negative(image, label, rng), rng.uniform(0.35, 0.8))]
    return found
