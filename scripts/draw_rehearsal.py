"""Render datasets/rehearsal: the pictures that tuning rehearses, and those that it is examined on."""

from collections.abc import Iterator
from itertools import count, islice

from scorer.game.poses import Relation
from scorer.synth.scenes import Brief, Kind
from scorer.synth.studio import Picture, Studio
from scorer.training.tuning.rehearsal import EXAM, PRACTICE, Shot, save_shots

PRACTICE_SEED, EXAM_SEED = 710_001, 710_002
PRACTICE_COUNT, EXAM_COUNT = 400, 400
CLEAR_GAP_MM = 3


def is_fair(picture: Picture) -> bool:
    """Two pigs in full view, which touch or clearly do not."""
    whole = all(pig.visible > 0.9 for pig in picture.pigs)
    clear = picture.relation is not Relation.APART or (picture.gap_mm or 0) >= CLEAR_GAP_MM
    return picture.relation is not None and whole and clear


def exam_shots(seed: int) -> Iterator[Shot]:
    """As a camera set up for play sees them, but with every pose equally common."""
    studio = Studio(Brief(Kind.MIX, seed, size=(224, 192), pig_px=(44, 64), elevation=(40, 89.9)))
    return (
        Shot(picture.image, picture.label) for picture in map(studio.picture, count()) if is_fair(picture)
    )


def main() -> None:
    studio = Studio(Brief(Kind.MIX, PRACTICE_SEED, size=(192, 192), pig_px=(36, 90)))
    save_shots(PRACTICE, [Shot(p.image, p.label) for p in map(studio.picture, range(PRACTICE_COUNT))])
    save_shots(EXAM, list(islice(exam_shots(EXAM_SEED), EXAM_COUNT)))


if __name__ == "__main__":
    main()
