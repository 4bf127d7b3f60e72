"""A copy of a video that any phone plays: H.264 in ordinary colours, with its frame rate and sound."""

import math
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, suppress
from fractions import Fraction
from itertools import chain, takewhile
from pathlib import Path
from tempfile import TemporaryDirectory

import av
import cv2
import numpy as np
from av.video.reformatter import Colorspace, VideoReformatter

from scorer.capture.sound import Soundtrack
from scorer.capture.video import Video
from scorer.errors import InputError
from scorer.pixels import Image

FULL_HD = 1920
TICK = Fraction(1, 120_000)  # the usual frame rates, 29.97 too, are whole numbers of these
H264 = {"preset": "veryfast", "crf": "22"}
BT709 = 1  # its number in ITU-T H.273, for primaries, transfer and matrix alike
Draw = Callable[[float, Image], None]  # on the picture that the source shows at this time


def copy_video(
    source: Path,
    out: Path,
    draw: Draw | None = None,
    longest_side: int = FULL_HD,
    span: tuple[float, float] = (0, math.inf),
) -> Generator[float, None, None]:
    """Copy as it is iterated, yielding each frame's time. `out` appears only when it is whole.

    The source's tags, such as where it was filmed, are left behind. A cut-off source gives what it has.
    """
    with (
        closing(Video(source, warns=False)) as video,
        closing(video.pictures(longest_side, span[0])) as pictures,
        TemporaryDirectory(prefix=".", suffix=".part", dir=out.parent) as folder,
    ):
        if first := next(pictures, None):
            later = takewhile(lambda timed: timed[0] <= span[1], _until_cut_off(pictures))
            yield from _encode(video, Path(folder, out.name), first, later, draw)
            Path(folder, out.name).replace(out)


def _until_cut_off(pictures: Iterator[tuple[float, Image]]) -> Iterator[tuple[float, Image]]:
    with suppress(InputError):
        yield from pictures


def _encode(
    video: Video,
    out: Path,
    first: tuple[float, Image],
    later: Iterator[tuple[float, Image]],
    draw: Draw | None,
) -> Iterator[float]:
    begin, (height, width) = first[0], (side + side % 2 for side in first[1].shape[:2])
    options = {} if out.suffix.lower() == ".mkv" else {"movflags": "+faststart"}
    with av.open(str(out.resolve()), "w", options=options) as container:
        stream = container.add_stream("libx264", rate=video.rate, options=H264)
        codec, reformatter = stream.codec_context, VideoReformatter()
        codec.width, codec.height, codec.pix_fmt, codec.thread_type = width, height, "yuv420p", "AUTO"
        codec.colorspace = codec.color_primaries = codec.color_trc = BT709
        stream.time_base = codec.time_base = TICK
        with closing(Soundtrack(video.path, container, (video.first_stamp or 0) + begin)) as sound:
            last = -1
            for time, image in chain([first], later):
                if (ticks := round((time - begin) / TICK)) <= last:
                    continue
                if draw:
                    draw(time, image)
                frame = av.VideoFrame.from_ndarray(
                    np.asarray(_fitted(image, width, height), np.uint8), "bgr24"
                )
                frame = reformatter.reformat(frame, format="yuv420p", dst_colorspace=Colorspace.ITU709)
                frame.pts, frame.time_base, last = ticks, TICK, ticks
                container.mux(stream.encode(frame))
                sound.copy_until(time - begin + 1 / float(video.rate))
                yield time
            container.mux(stream.encode(None))
            sound.flush()


def _fitted(image: Image, width: int, height: int) -> Image:
    """Return the picture in this size, with black bars if the phone was turned midway."""
    tall, wide = image.shape[:2]
    if 0 <= width - wide <= 1 and 0 <= height - tall <= 1:
        return cv2.copyMakeBorder(image, 0, height - tall, 0, width - wide, cv2.BORDER_REPLICATE)
    scale = min(width / wide, height / tall)
    move = np.array([[scale, 0, (width - scale * wide) / 2], [0, scale, (height - scale * tall) / 2]])
    return cv2.warpAffine(image, move, (width, height))
