from pathlib import Path

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorer.capture.frames import Frame, Sampler
from scorer.capture.video import PacedVideo, Video
from scorer.capture.writer import VideoWriter
from scorer.errors import InputError
from tests.videos import cut_off, write_video

FIXTURES = Path(__file__).with_name("fixtures")


def marked(seconds, rate=10):
    """Noise, with a white top left corner."""
    rng = np.random.default_rng(0)
    for number in range(round(seconds * rate)):
        image = rng.integers(0, 100, (48, 80, 3), np.uint8)
        image[:16, :16] = 255
        yield number / rate, image


@given(st.lists(st.floats(0.001, 0.5), min_size=1, max_size=80))
def test_the_sampler_takes_ten_frames_a_second_at_most_and_leaves_no_gap(gaps):
    times, sampler = np.cumsum(gaps).tolist(), Sampler()
    taken = [time for time in times if sampler.is_due(time)]
    assert len(taken) <= 10 * (times[-1] - times[0]) + 2
    assert all(any(0 <= time - earlier <= 0.1001 for earlier in taken) for time in times)


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_a_rotation_tag_is_obeyed(tmp_path, rotation):
    frame, *_ = Video(write_video(tmp_path / "phone.mov", marked(1), rotation=rotation)).frames()
    assert frame.image.shape == (48, 80, 3)
    assert frame.image[:12, :12].min() > 200
    # OpenCV's own reading of the tag is the second opinion.
    capture = cv2.VideoCapture(str(tmp_path / "phone.mov"))
    capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
    assert capture.read()[1][:12, :12].min() > 200


@pytest.mark.parametrize("rate", [10, 15, 25, 60, 120])
def test_every_frame_rate_gives_ten_frames_a_second(tmp_path, rate):
    frames = Video(write_video(tmp_path / "a.mp4", marked(2, rate), rate=rate)).frames()
    assert [frame.time for frame in frames] == pytest.approx([n / 10 for n in range(20)], abs=0.05)


@pytest.mark.parametrize(
    ("name", "codec", "options"),
    [
        ("a.mp4", "libx264", {"movflags": "faststart"}),
        ("a.mkv", "libx264", None),
        ("a.webm", "libvpx", None),
        ("a.avi", "mjpeg", None),
    ],
)
def test_a_cut_off_file_gives_what_it_has_and_then_says_so(tmp_path, name, codec, options):
    path = write_video(tmp_path / name, marked(6), codec, options=options)
    assert len(list(Video(path).frames())) == 60
    frames = []
    with pytest.raises(InputError, match=f"{name}: the video ended early"):
        frames.extend(Video(cut_off(path, 0.6)).frames())
    assert 20 < len(frames) < 45


@pytest.mark.parametrize("name", ["a.avi", "a.mkv"])
def test_a_title_that_is_not_utf8_does_no_harm(tmp_path, name):
    path = write_video(tmp_path / name, marked(1), "mjpeg", title="Schweinerei")
    assert b"Schweinerei" in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(b"Schweinerei", "Würfelspaß!".encode("latin-1")))
    assert len(list(Video(path).frames())) == 10


def test_files_that_are_no_video_are_named(tmp_path, pigscore):
    (tmp_path / "empty.mp4").touch()
    (tmp_path / "notes.txt").write_text("trotter\n" * 500)
    (tmp_path / "notes.mp4").write_text("trotter\n" * 500)
    cv2.imwrite(str(tmp_path / "photo.jpg"), np.zeros((32, 32, 3), np.uint8))
    cv2.imwrite(str(tmp_path / "photo.png"), np.zeros((32, 32, 3), np.uint8))
    cut_off(write_video(tmp_path / "no index.mp4", marked(2)), 0.5)
    (tmp_path / "folder").mkdir()
    causes = {
        "missing.mp4": "no such file",
        "empty.mp4": "empty",
        "no index.mp4": "cut off",
        "folder": "folder",
    }
    causes |= dict.fromkeys(["notes.txt", "notes.mp4", "photo.jpg", "photo.png"], "not a video")
    for name, cause in causes.items():
        result = pigscore("replay", tmp_path / name, "--json")
        assert result.refused(name, cause), result
        assert not result.out


def test_a_paced_video_skips_no_frame(tmp_path):
    source, times = PacedVideo(write_video(tmp_path / "a.mp4", marked(0.5))), []
    with pytest.raises(EOFError):
        while True:
            times += [frame.time for frame in filter(None, [source.next_frame(0.03)])]
    assert times == [0, 0.1, 0.2, 0.3, 0.4]


@pytest.mark.parametrize("name", ["a.mp4", "a.MOV", "a.mkv"])
def test_a_written_video_keeps_its_times_and_plays_before_it_is_closed(tmp_path, name):
    writer, times = VideoWriter(tmp_path / name), [0, 0.107, 0.2, 0.533, 0.6, 3.0, 3.1, 3.2, 3.3, 3.45]
    for time, (_, image) in zip(times, marked(1), strict=True):
        writer.write(Frame(time, image[:, :79]))
    so_far = [frame.time for frame in Video(tmp_path / name).frames()]
    assert len(so_far) >= 7
    writer.close()
    assert [frame.time for frame in Video(tmp_path / name).frames()] == times


def test_the_writer_overwrites_nothing(tmp_path):
    (tmp_path / "a.mp4").write_text("mine")
    for name, cause in {"a.mp4": "exists", "a.gif": "must end in", "nowhere/a.mp4": "folder"}.items():
        with pytest.raises(InputError, match=cause):
            VideoWriter(tmp_path / name)
    assert (tmp_path / "a.mp4").read_text() == "mine"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "rolls"),
    [
        ("anamorphic.mp4", ["sider", "snouter"]),
        ("joined.ts", ["sider", "sider"]),
        ("theora.ogv", []),
        ("still-table.ts", ["sider", "snouter"]),
    ],
)
def test_videos_as_people_have_them(pigscore, name, rolls):
    result = pigscore("replay", FIXTURES / name, "--json")
    assert result.status == 0, result.err
    assert [line["roll"] for line in result.lines[:-1]] == rolls
    # The snouter of the still table is too compressed to be sure of.
    assert all(line["sure"] for line in result.lines[: 1 if name == "still-table.ts" else -1])


def test_the_frames_that_theora_repeats_are_given():
    video = Video(FIXTURES / "theora.ogv")
    assert len(list(video.frames())) >= 9 * video.seconds


@pytest.mark.parametrize("suffix", [".mp4", ".mkv", ".mov"])
def test_a_recording_keeps_each_frames_shape_when_the_phone_is_turned(tmp_path, suffix):
    images = [
        np.ascontiguousarray(np.rot90(image, number // 3)) for number, (_, image) in enumerate(marked(1))
    ]
    writer = VideoWriter(tmp_path / f"turned{suffix}")
    for number, image in enumerate(images):
        writer.write(Frame(number / 10, image))
    writer.close()
    frames = list(Video(tmp_path / f"turned{suffix}").frames())
    assert [(frame.time, frame.image.shape) for frame in frames] == [
        (number / 10, image.shape) for number, image in enumerate(images)
    ]
    assert all(
        frame.image[image.min(axis=2) == 255].mean() > 230
        for frame, image in zip(frames, images, strict=True)
    )
