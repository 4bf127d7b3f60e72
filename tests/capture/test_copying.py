from contextlib import closing
from fractions import Fraction

import av
import numpy as np
import pytest

from scorer.capture.copying import copy_video
from scorer.capture.hdr import HLG
from scorer.capture.video import Video
from tests.videos import cut_off, first_sound, timed_images, with_sound, write_video

PINK = (150, 130, 220)


def pink(seconds, rate=10, size=(48, 80)):
    return ((number / rate, np.full((*size, 3), PINK, np.uint8)) for number in range(round(seconds * rate)))


def copied(source, name="copy.mp4", **options):
    list(copy_video(source, source.with_name(name), **options))
    return source.with_name(name)


@pytest.mark.parametrize("rate", [10, 24, 30, 60])
@pytest.mark.parametrize("name", ["copy.mp4", "copy.mkv"])
def test_a_copy_has_every_frame_at_its_time_and_in_its_colour(tmp_path, rate, name):
    copy = copied(write_video(tmp_path / "a.mov", pink(1, rate), rate=rate), name)
    times, images = zip(*timed_images(copy), strict=True)
    assert times == pytest.approx(np.arange(rate) / rate, abs=0.001)
    assert images[-1][20, 20].tolist() == pytest.approx(PINK, abs=6)
    with av.open(str(copy)) as container:
        assert (container.streams.video[0].average_rate, container.streams.audio) == (Fraction(rate), ())


@pytest.mark.parametrize(
    ("name", "sound"),
    [
        ("b.mp4", {}),
        ("b.mp4", {"begins": 0.7}),
        ("b.mov", {"codec": "pcm_s16le", "rate": 8000}),
        ("b.mkv", {"codec": "ac3", "layout": "5.1"}),
        ("b.ts", {"codec": "mp2", "layout": "stereo"}),
    ],
)
def test_the_sound_stays_in_step_in_a_copy_and_in_a_part(tmp_path, name, sound):
    source = with_sound(write_video(tmp_path / "a.mp4", pink(3)), tmp_path / name, beep_at=2, **sound)
    assert first_sound(copied(source)) == pytest.approx(2, abs=0.05)
    part = copied(source, "part.mp4", span=(1.45, 2.55))
    assert first_sound(part) == pytest.approx(0.5, abs=0.05)
    assert len(list(timed_images(part))) == 11


def test_a_copy_is_upright_not_hdr_and_does_not_say_where_it_was_filmed(tmp_path):
    tags = {"location": "+52.5200+013.4050/"}
    source = write_video(tmp_path / "a.mov", pink(0.3, size=(81, 47)), rotation=90, tags=tags, color_trc=HLG)
    assert b"013.4050" in source.read_bytes()
    copy = copied(source)
    image, seen = next(timed_images(copy))[1], next(Video(source).frames()).image
    assert image.shape == (82, 48, 3)
    assert image[20, 20].tolist() == pytest.approx(seen[20, 20].tolist(), abs=6)
    with av.open(str(copy)) as container:
        assert (container.streams.video[0].codec_context.color_trc, "location" in container.metadata) == (
            1,
            False,
        )


def test_a_copy_keeps_one_size_when_the_phone_is_turned_midway(tmp_path):
    parts = [write_video(tmp_path / f"{size[0]}.ts", pink(1, size=size)) for size in [(48, 80), (80, 48)]]
    (tmp_path / "joined.ts").write_bytes(b"".join(part.read_bytes() for part in parts))
    images = [image for _, image in timed_images(copied(tmp_path / "joined.ts", longest_side=40))]
    assert [image.shape for image in images] == [(24, 40, 3) for _ in Video(tmp_path / "joined.ts").frames()]
    assert images[-1][12, 2].max() < 30 < images[-1][12, 20].min()


def test_a_cut_off_video_is_copied_as_far_as_it_goes(tmp_path):
    source = cut_off(write_video(tmp_path / "a.avi", pink(9), "mjpeg"), 0.7)
    assert 30 < len(list(timed_images(copied(source)))) < 80


def test_a_copy_that_is_given_up_leaves_nothing(tmp_path):
    source = write_video(tmp_path / "a.mp4", pink(1))
    with closing(copy_video(source, tmp_path / "copy.mp4")) as copying:
        next(copying)
    assert list(tmp_path.iterdir()) == [source]
