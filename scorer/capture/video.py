"""Frames from a video file."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator
from pathlib import Path
from time import monotonic, sleep
from typing import Any

import av

from scorer.capture.ffmpeg import Decoder, open_container
from scorer.capture.frames import Frame, Sampler
from scorer.errors import InputError

MOST_PIXELS = 7680 * 4320
# FFmpeg opens photos and text files as videos.
STILL_FORMATS = ("image2", "_pipe", "tty")
SLACK_SECONDS = 0.5  # a whole file may end this much before its header says
RESTART_SECONDS = 0.5  # a timestamp further back than this begins another clip; less is frames out of order


class Video:
    """An open video file, whose frames can be read once."""

    def __init__(self, path: Path) -> None:
        self.path = path
        if not path.is_file():
            raise self._refusal("a folder, not a video" if path.is_dir() else "no such file")
        if not path.stat().st_size:
            raise self._refusal("the file is empty")
        try:
            self._container = open_container(str(path.resolve()))
        except av.FFmpegError as error:
            raise self._refusal(f"not a video, or cut off before its index ({error.strerror})") from None
        streams = self._container.streams.video
        if not streams or self._container.format.name.endswith(STILL_FORMATS) or not streams[0].codec_context:
            self.close()
            raise self._refusal("not a video")
        self._stream = streams[0]
        decoder = self._stream.codec_context
        decoder.thread_type = "AUTO"
        if decoder.width * decoder.height > MOST_PIXELS:
            self.close()
            raise self._refusal("the picture is larger than 8K")
        self._frame_seconds = 1 / float(self._stream.guessed_rate or 30)
        self.seconds = self._promised_seconds()

    def _refusal(self, cause: str) -> InputError:
        return InputError(f"{self.path}: {cause}", "video_unreadable", name=self.path.name)

    def _promised_seconds(self) -> float | None:
        # FFmpeg shortens an AVI's duration to what is left of the file, but not its frame count.
        if self._container.format.name == "avi" and self._stream.frames and self._stream.time_base:
            return float(self._stream.frames * self._stream.time_base)
        return self._container.duration / av.time_base if self._container.duration else None

    def frames(self, is_due: Callable[[float], bool] | None = None) -> Generator[Frame, None, None]:
        """The frames that are due, timed from the first. A cut-off file gives what it has, then raises."""
        is_due = is_due or Sampler().is_due
        decoder = Decoder(self._stream)
        start, time = None, -self._frame_seconds
        try:
            for stamp, frame in decoder.frames(self._packets()):
                if stamp is None:
                    time += self._frame_seconds
                else:
                    if start is None or stamp - start < time - RESTART_SECONDS:
                        start = stamp - (time + self._frame_seconds)
                    time = stamp - start
                if is_due(time):
                    yield Frame(round(time, 3), decoder.picture(frame))
        except (av.FFmpegError, EOFError):
            cause = f"the video ended early, at {max(time, 0):.1f} s: the file is cut off or damaged"
            raise self._refusal(cause) from None
        finally:
            self.close()
        if time < 0:
            raise self._refusal("the video has no frames")

    def _packets(self) -> Iterator[av.Packet[Any]]:
        # Sound may outlast the picture, so every stream counts towards the promised length.
        reached, torn = 0.0, False
        for packet in self._container.demux():
            if packet.pts is not None and packet.time_base:
                reached = max(reached, float((packet.pts + (packet.duration or 0)) * packet.time_base))
            if packet.stream.index == self._stream.index:
                torn = packet.is_corrupt if packet.size else torn
                if not packet.is_corrupt:
                    yield packet
        if torn or (self.seconds and reached < self.seconds - SLACK_SECONDS):
            raise EOFError

    def close(self) -> None:
        self._container.close()


class PacedVideo:
    """A video as a live source. A slow machine falls behind rather than skip, so the result is replay's."""

    lost = False

    def __init__(self, path: Path) -> None:
        self.name = str(path.resolve())
        self._video = Video(path)
        self._frames = self._video.frames()
        self._next: Frame | None = None
        self._started: float | None = None

    def skip_to(self, seconds: float) -> None:
        """Begin at this time. Call it before the first frame is asked for."""
        sampler = Sampler()
        self._frames = self._video.frames(lambda time: sampler.is_due(time) and round(time, 3) >= seconds)

    def next_frame(self, timeout: float) -> Frame | None:
        frame = self._next or next(self._frames, None)
        if frame is None:
            raise EOFError
        if self._started is None:
            self._started = monotonic() - frame.time
        wait = self._started + frame.time - monotonic()
        sleep(min(max(wait, 0), timeout))
        self._next = frame if wait > timeout else None
        return None if self._next else frame

    def close(self) -> None:
        self._frames.close()
        self._video.close()
