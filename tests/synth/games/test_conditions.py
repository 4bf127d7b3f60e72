import numpy as np
import pytest

from scorer.synth.games.conditions import CONDITIONS

PICTURE = np.random.default_rng(0).integers(40, 200, (90, 160, 3), np.uint8)


def filmed(kind, seed):
    apply = CONDITIONS[kind](np.random.default_rng(seed))
    return np.array([apply(PICTURE, time) for time in (0.3, 0.45, 3.4)])


@pytest.mark.parametrize("kind", CONDITIONS)
def test_a_condition_changes_the_picture_by_a_strength_that_the_seed_sets(kind):
    frames = filmed(kind, 1)
    assert (frames.shape[1:], frames.dtype) == (PICTURE.shape, np.uint8)
    assert np.abs(frames - PICTURE.astype(int)).mean() > 2
    assert (frames == filmed(kind, 1)).all()
    assert (frames != filmed(kind, 2)).any() or kind == "mirrored"
