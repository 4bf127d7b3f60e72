import os
import struct
from datetime import UTC, datetime
from pathlib import Path

import av
import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorer.capture import ffmpeg
from scorer.capture.frames import Frame, Sampler
from scorer.capture.hdr import HLG, PQ, tone_mapped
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


@pytest.mark.parametrize(
    ("matrix", "shown"),
    [
        ((-1, 0, 0, 1), np.fliplr),
        ((1, 0, 0, -1), np.flipud),
        ((0, 1, 1, 0), lambda image: image.swapaxes(0, 1)),
        ((0, -1, -1, 0), lambda image: image.swapaxes(0, 1)[::-1, ::-1]),
    ],
)
def test_a_display_matrix_that_mirrors_is_obeyed(tmp_path, matrix, shown):
    def packed(a, b, c, d):  # the point x, y is shown at ax + cy, bx + dy
        return struct.pack(">9i", a << 16, b << 16, 0, c << 16, d << 16, 0, 0, 0, 1 << 30)

    path = write_video(tmp_path / "selfie.mp4", marked(0.3))
    stored, *_ = Video(path).frames()
    before, _, after = path.read_bytes().rpartition(packed(1, 0, 0, 1))
    path.write_bytes(before + packed(*matrix) + after)
    assert np.array_equal(next(Video(path).frames()).image, shown(stored.image))


def damage(path, numbers):
    """Overwrite these packets."""
    content = bytearray(path.read_bytes())
    with av.open(str(path)) as container:
        packets = [bytes(packet) for packet in container.demux(video=0)]
    for number in numbers:
        at = content.index(packets[number])
        content[at : at + len(packets[number])] = b"\x7f" * len(packets[number])
    path.write_bytes(content)
    return path


@pytest.mark.parametrize(
    ("name", "codec"), [("a.mp4", "libx264"), ("a.mkv", "libx264"), ("a.mov", "libx265"), ("a.avi", "mjpeg")]
)
def test_damaged_frames_are_skipped_with_a_warning(tmp_path, caplog, name, codec):
    video = Video(damage(write_video(tmp_path / name, marked(9), codec, gop_size=5), [11, 12, 77]))
    times = [frame.time for frame in video.frames()]
    assert len(times) >= 78
    assert times[-1] == pytest.approx(8.9)
    assert video.damaged_at == pytest.approx([1, 8], abs=0.6)
    assert [name in message and "damaged" in message for message in caplog.messages] == [True, True]


@pytest.mark.parametrize(("codec", "damaged"), [("libx264", range(20, 40)), ("libx265", range(18, 22))])
def test_damage_that_no_frame_follows_is_an_early_end(tmp_path, codec, damaged):
    with pytest.raises(InputError, match="ended early"):
        list(Video(damage(write_video(tmp_path / "a.mp4", marked(4), codec), damaged)).frames())


@pytest.mark.parametrize("large", [(96, 104), (400, 400)])
@pytest.mark.parametrize("codec", ["libx264", "mjpeg"])
def test_a_picture_that_grows_past_the_limit_is_refused(tmp_path, monkeypatch, codec, large):
    monkeypatch.setattr(ffmpeg, "MOST_PIXELS", 9000)
    monkeypatch.setattr(ffmpeg, "SIZE_LIMIT", {"max_pixels": "20000"})
    suffix = {"libx264": ".ts", "mjpeg": ".mjpeg"}[codec]
    grown = ((time, cv2.resize(image, large)) for time, image in marked(1))
    parts = [
        write_video(tmp_path / f"{at}{suffix}", images, codec) for at, images in enumerate([marked(9), grown])
    ]
    path, frames = tmp_path / f"grows{suffix}", []
    path.write_bytes(b"".join(part.read_bytes() for part in parts))
    with pytest.raises(InputError, match=f"grows{suffix}: the picture is larger than 8K"):
        frames.extend(Video(path).frames())
    assert {frame.image.shape for frame in frames} == {(48, 80, 3)}


@pytest.mark.slow
@pytest.mark.parametrize("name", ["a.mp4", "a.mkv", "a.ts"])
def test_pictures_from_the_middle_have_the_times_of_a_whole_reading(tmp_path, name):
    path = write_video(tmp_path / name, ((time + 2, image) for time, image in marked(30)))
    whole = [frame for frame in Video(path).frames() if frame.time > 27.05]
    part = list(Video(path).pictures(80, begin=27.05))
    assert [time for time, _ in part] == pytest.approx([frame.time for frame in whole])
    assert np.array_equal(part[0][1], whole[0].image)


def test_a_video_is_dated_by_its_tag_or_else_by_its_file(tmp_path):
    def filmed(**tags):
        os.utime(write_video(tmp_path / "a.mp4", marked(0.1), tags=tags), (10**9, 10**9))
        return Video(tmp_path / "a.mp4").filmed

    assert filmed(creation_time="2024-12-24T18:30:00Z") == datetime(2024, 12, 24, 18, 30, tzinfo=UTC)
    assert filmed(creation_time="1970-01-01T00:00:05Z") == filmed() == datetime.fromtimestamp(10**9, UTC)


@pytest.mark.parametrize(("transfer", "codes"), [(HLG, (0.38, 0.56, 0.75)), (PQ, (0.38, 0.47, 0.58))])
def test_hdr_greys_are_as_bright_as_in_an_ordinary_video(tmp_path, transfer, codes):
    """The codes are those of ITU-R BT.2408 for a grey card, light skin and white paper."""
    image = np.repeat(np.repeat(np.uint8(np.array(codes) * 255), 32)[None, :, None], 48, 0).repeat(3, 2)
    frame, *_ = Video(write_video(tmp_path / "a.mp4", [(0, image)], color_trc=transfer)).frames()
    assert frame.image[24, 16::32, 1].tolist() == pytest.approx([108, 157, 232], abs=12)


def test_hdr_colours_get_their_saturation_back():
    pink = np.full((1, 1, 3), (110, 122, 154), np.uint8)  # made from the colour below with the zimg library
    assert tone_mapped(pink, HLG)[0, 0].tolist() == pytest.approx([120, 130, 200], abs=6)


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
    path = write_video(tmp_path / name, marked(1), "mjpeg", tags={"title": "Schweinerei"})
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
