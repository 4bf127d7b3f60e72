"""Render datasets/rendered: the pictures that tuning distils on, and its rendered validation set."""

from collections.abc import Iterator
from itertools import count, islice

from scorer.game.poses import Relation
from scorer.synth.generator import Picture, SceneGenerator
from scorer.synth.scenes import Kind, SceneSpec
from scorer.training.data.packed import RENDERED_TRAIN, RENDERED_VALIDATION, LabelledImage, save_pack

TRAIN_SEED, VALIDATION_SEED = 710_001, 710_002
TRAIN_COUNT, VALIDATION_COUNT = 400, 400
CLEAR_GAP_MM = 3


def is_fair(picture: Picture) -> bool:
    """Two pigs in full view, which touch or clearly do not."""
    whole = all(pig.visible > 0.9 for pig in picture.pigs)
    clear = picture.relation is not Relation.APART or (picture.gap_mm or 0) >= CLEAR_GAP_MM
    return picture.relation is not None and whole and clear


def validation_examples(seed: int) -> Iterator[LabelledImage]:
    """As a camera set up for play sees them, but with every pose equally common."""
    generator = SceneGenerator(
        SceneSpec(Kind.MIX, seed, size=(224, 192), pig_px=(44, 64), elevation=(40, 89.9))
    )
    return (
        LabelledImage(picture.image, picture.label)
        for picture in map(generator.picture, count())
        if is_fair(picture)
    )


def main() -> None:
    generator = SceneGenerator(SceneSpec(Kind.MIX, TRAIN_SEED, size=(192, 192), pig_px=(36, 90)))
    save_pack(
        RENDERED_TRAIN, [LabelledImage(p.image, p.label) for p in map(generator.picture, range(TRAIN_COUNT))]
    )
    save_pack(RENDERED_VALIDATION, list(islice(validation_examples(VALIDATION_SEED), VALIDATION_COUNT)))


if __name__ == "__main__":
    main()
