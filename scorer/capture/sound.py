"""A video's sound, for a copy of it."""

from collections.abc import Generator
from contextlib import suppress
from fractions import Fraction
from pathlib import Path

import av
import numpy as np
from av.container import InputContainer, OutputContainer
from numpy.typing import NDArray

from scorer.capture.ffmpeg import open_container
from scorer.capture.video import RESTART_SECONDS

RATE = 48_000
GAP_SECONDS = 0.04  # a shorter one is the rounding of timestamps
Samples = NDArray[np.float32]  # left and right


class Soundtrack:
    """Copies the first sound stream that can be decoded, as stereo AAC. With none, it does nothing."""

    def __init__(self, source: Path, out: OutputContainer, first_stamp: float) -> None:
        """`first_stamp` is the source's timestamp at which the copy begins."""
        self._source, self._out = open_container(str(source.resolve())), out
        heard = next((stream for stream in self._source.streams.audio if stream.codec_context), None)
        self._stream = heard and out.add_stream("aac", rate=RATE, layout="stereo")
        self._blocks = heard and _timed_blocks(self._source, heard, first_stamp)
        self._next = next(self._blocks, None) if self._blocks else None
        self._written = 0

    def copy_until(self, seconds: float) -> None:
        while self._blocks and self._next and self._next[0] < seconds:
            time, samples = self._next
            gap = round(time * RATE) - self._written
            if abs(gap) > GAP_SECONDS * RATE or not self._written:
                for left in range(gap, 0, -RATE):
                    self._write(np.zeros((2, min(left, RATE)), np.float32))
                samples = samples[:, max(-gap, 0) :]
            self._write(samples)
            self._next = next(self._blocks, None)

    def _write(self, samples: Samples) -> None:
        if self._stream and samples.size:
            frame = av.AudioFrame.from_ndarray(np.ascontiguousarray(samples), "fltp", "stereo")
            frame.sample_rate, frame.pts, frame.time_base = RATE, self._written, Fraction(1, RATE)
            self._written += frame.samples
            self._out.mux(self._stream.encode(frame))

    def flush(self) -> None:
        if self._stream:
            self._out.mux(self._stream.encode(None))

    def close(self) -> None:
        if self._blocks:
            self._blocks.close()
        self._source.close()


def _timed_blocks(
    container: InputContainer, stream: av.AudioStream, start: float
) -> Generator[tuple[float, Samples], None, None]:
    """Yield the sound from `start` on, in seconds since then. What is damaged is left out."""
    resamplers: dict[tuple[str, str, int], av.AudioResampler] = {}  # joined clips may differ
    reached = None
    with suppress(av.FFmpegError):
        for packet in container.demux(stream):
            if packet.pts is not None and packet.time_base:
                time = float(packet.pts * packet.time_base) - start
                if reached is not None and time < reached - RESTART_SECONDS:
                    start, time = start + time - reached, reached
                reached = time
            if reached is not None and reached < -RESTART_SECONDS:
                continue
            with suppress(av.FFmpegError):
                for frame in packet.decode():
                    kind, frame.pts = (frame.format.name, frame.layout.name, frame.sample_rate), None
                    if kind not in resamplers:
                        resamplers[kind] = av.AudioResampler("fltp", "stereo", RATE)
                    for block in resamplers[kind].resample(frame):
                        reached = reached or 0.0
                        yield reached, np.asarray(block.to_ndarray(), np.float32)
                        reached += block.samples / RATE
