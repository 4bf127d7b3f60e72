"""Whole videos through the pipeline and the shipped models. scripts/assets/clips.py makes the clips.

golden/ holds what `pigscore replay VIDEO --json` prints for each, so that any change of a call's time,
reading or sureness shows. Write a file again only for a change that is meant.
"""

import json
from pathlib import Path

import pytest

from scorer.paths import SHIPPED_DATASETS
from scorer.recording.log import log_beside

pytestmark = pytest.mark.slow

CLIPS = [
    Path(__file__).with_name(f"{name}.mp4")
    for name in ("plain", "hands", "camera", "rare", "mishaps", "card")
]
DEMO = SHIPPED_DATASETS / "demo" / "demo.mp4"


def pinned(lines):
    """A bearing can differ by a degree between processors, and has tests of its own."""
    return [{key: value for key, value in line.items() if key not in ("bearing", "passed")} for line in lines]


def golden(video):
    path = Path(__file__).with_name("golden") / f"{video.stem}.jsonl"
    return pinned(json.loads(line) for line in path.read_text(encoding="utf-8").splitlines())


@pytest.mark.parametrize("video", [*CLIPS, DEMO], ids=lambda video: video.stem)
def test_a_game_is_read_as_its_log_has_it_with_the_pinned_times_and_sureness(pigscore, video):
    result = pigscore("replay", video, "--expect", log_beside(video), "--json")
    assert result.status == 0, result.out
    assert pinned(result.lines) == golden(video)


def test_the_real_throw(pigscore, real):
    video = real / "throw.mov"
    assert pinned(pigscore("replay", video, "--json").lines) == golden(video)
