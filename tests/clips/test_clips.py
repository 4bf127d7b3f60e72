"""Simulated games through the real loop and the shipped models. scripts/render_clips.py makes them."""

from pathlib import Path

import pytest

from scorer.paths import SHIPPED_DATASETS
from scorer.table.log import log_beside

CLIPS = [Path(__file__).with_name(f"{name}.mp4") for name in ("plain", "hands", "camera", "rare")]
DEMO = SHIPPED_DATASETS / "demo" / "demo.mp4"


@pytest.mark.parametrize("video", CLIPS, ids=lambda video: video.stem)
def test_a_clip_is_read_as_its_log_has_it(pigscore, video):
    result = pigscore("replay", video, "--expect", log_beside(video))
    assert result.status == 0, result.out


def test_the_demo_is_read_right_and_ends_with_a_winner(pigscore):
    result = pigscore("replay", DEMO, "--expect", log_beside(DEMO), "--json")
    assert result.status == 0, result.out
    assert (result.lines[-1]["winner"], result.lines[-1]["totals"]) == ("Ann", {"Ann": 42, "Bo": 25})
