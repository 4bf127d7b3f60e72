import cv2
import pytest

from scorer.dataset.examples import read_examples
from scorer.evaluation.outcomes import Outcome
from scorer.vision.photo import open_photo
from tests.vision.pictures import pair, poses, shipped


def test_the_mirror_image_of_a_mirrored_frame_reads_as_the_true_one():
    true = pair("jowler-0", "side_dot-1")
    frame = cv2.flip(true, 1)
    as_is = shipped().read_at([frame], shipped().find(frame))
    turned = shipped().read_mirrored([frame], as_is)
    assert poses(turned) == ["jowler", "side_dot"]
    assert shipped().mirror_log_odds(as_is, turned) > 1
    assert shipped().mirror_log_odds(turned, as_is) == pytest.approx(
        -shipped().mirror_log_odds(as_is, turned)
    )


@pytest.mark.slow
def test_no_mirrored_real_photo_is_sure_but_wrong(real):
    for example in (*read_examples(real / "pairs-big"), *read_examples(real / "pairs-wood")):
        outcome = Outcome(example, shipped().read(cv2.flip(open_photo(example.path), 1)))
        assert not outcome.sure_but_wrong, example.path
