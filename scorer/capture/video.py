"""Frames from a video file."""

from __future__ import annotations

import logging
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, suppress
from datetime import datetime
from fractions import Fraction
from pathlib import Path
from time import monotonic, sleep
from typing import Any, cast

import av
from av.format import Flags

from scorer.capture.ffmpeg import MOST_PIXELS, Decoder, PictureTooLargeError, open_container
from scorer.capture.frames import Frame, Sampler
from scorer.errors import InputError
from scorer.pixels import Image

# FFmpeg opens photos and text files as videos.
STILL_FORMATS = ("image2", "_pipe", "tty")
SLACK_SECONDS = 0.5  # a whole file may end this much before its header says
RESTART_SECONDS = 0.5  # a timestamp further back than this begins another clip; less is frames out of order
SAME_DAMAGE_SECONDS = 5.0  # damaged frames closer than this share a warning
# Apple's tag survives trimming and sharing, and has the local time.
DATE_TAGS = ("com.apple.quicktime.creationdate", "creation_time")
EARLIEST_YEAR = 1990  # a camera whose clock was never set says 1904 or 1970
UNSEEKABLE = cast(int, (Flags.ts_discont | Flags.no_timestamps).value)  # PyAV's stub has it as a flag
logger = logging.getLogger(__name__)


class Video:
    """An open video file, whose frames can be read once."""

    def __init__(self, path: Path, warns: bool = True) -> None:
        """With `warns`, damaged frames are logged."""
        self.path, self._warns = path, warns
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
            raise PictureTooLargeError(path)
        self.rate = Fraction(self._stream.guessed_rate or 30)
        self.seconds = self._promised_seconds()
        self.filmed = self._tagged_date() or datetime.fromtimestamp(path.stat().st_mtime).astimezone()
        self.damaged_at: list[float] = []  # the times from which frames were skipped, so far
        self.first_stamp: float | None = None  # the container's time at this video's 0, once that is decoded
        self._decoder = Decoder(self._stream, self._note_damage)
        self._time = -1 / float(self.rate)
        self._stamp = 0.0  # the container's time of the last frame
        self._skipped = False  # a packet since the last frame was damaged

    def _refusal(self, cause: str) -> InputError:
        return InputError(f"{self.path}: {cause}", "video_unreadable", name=self.path.name)

    def _promised_seconds(self) -> float | None:
        # FFmpeg shortens an AVI's duration to what is left of the file, but not its frame count.
        if self._container.format.name == "avi" and self._stream.frames and self._stream.time_base:
            return float(self._stream.frames * self._stream.time_base)
        return self._container.duration / av.time_base if self._container.duration else None

    def _tagged_date(self) -> datetime | None:
        tags = {name.lower(): value for name, value in self._container.metadata.items()}
        for name in DATE_TAGS:
            with suppress(KeyError, ValueError, OverflowError, OSError):
                if (date := datetime.fromisoformat(tags[name]).astimezone()).year >= EARLIEST_YEAR:
                    return date
        return None

    def frames(self, is_due: Callable[[float], bool] | None = None) -> Generator[Frame, None, None]:
        """The frames that are due, timed from the first. A cut-off file gives what it has, then raises."""
        is_due = is_due or Sampler().is_due
        with closing(self._decoded()) as decoded:
            for time, frame in decoded:
                if is_due(time):
                    yield Frame(round(time, 3), self._decoder.picture(frame))

    def pictures(self, longest_side: int, begin: float = 0) -> Generator[tuple[float, Image], None, None]:
        """Yield every picture from `begin` on, after its exact time. Large ones are scaled down."""
        with closing(self._decoded(begin)) as decoded:
            for time, frame in decoded:
                if time >= begin:
                    yield time, self._decoder.picture(frame, longest_side)

    def _decoded(self, skip_to: float = 0) -> Generator[tuple[float, av.VideoFrame], None, None]:
        start, frame_seconds = None, 1 / float(self.rate)
        try:
            if skip_to:
                start = self._seek(skip_to)
            for stamp, frame in self._decoder.frames(self._packets()):
                if self._skipped:
                    self._warn_of_damage()
                if stamp is None:
                    self._time += frame_seconds
                else:
                    if start is None or stamp - start < self._time - RESTART_SECONDS:
                        start = stamp - (self._time + frame_seconds)
                    self._time, self._stamp = stamp - start, stamp
                if self.first_stamp is None:
                    self.first_stamp = start
                yield self._time, frame
        except PictureTooLargeError:
            raise PictureTooLargeError(self.path) from None
        except (av.FFmpegError, EOFError):
            cause = f"the video ended early, at {max(self._time, 0):.1f} s: the file is cut off or damaged"
            raise self._refusal(cause) from None
        finally:
            self.close()
        if self._time < 0:
            raise self._refusal("the video has no frames")

    def _seek(self, time: float) -> float | None:
        """Go to a key frame before this time, and return the first frame's timestamp.

        A format whose timestamps may start again, or that has none, is left to be read from its start.
        """
        if self._container.format.flags & UNSEEKABLE:
            return None
        with closing(Video(self.path, warns=False)) as twin:
            next(twin._decoded())
        if twin.first_stamp is not None:
            self._container.seek(round((twin.first_stamp + time) * av.time_base))
        return twin.first_stamp

    def _packets(self) -> Iterator[av.Packet[Any]]:
        # Sound may outlast the picture, so every stream counts towards the promised length.
        reached, last_packet, torn = 0.0, 0.0, False
        for packet in self._container.demux():
            if packet.pts is not None and packet.time_base:
                reached = max(reached, float((packet.pts + (packet.duration or 0)) * packet.time_base))
            if packet.stream.index == self._stream.index:
                if packet.pts is not None and packet.time_base:
                    last_packet = float(packet.pts * packet.time_base)
                if torn and packet.size:
                    self._note_damage()
                torn = packet.is_corrupt if packet.size else torn
                if not packet.is_corrupt:
                    yield packet
        if torn or (self.seconds and reached < self.seconds - SLACK_SECONDS):
            raise EOFError
        # A decoder gives nothing from a damaged frame to the next key frame, and there may be none.
        if (self._skipped or self.damaged_at) and last_packet > self._stamp + SLACK_SECONDS:
            raise EOFError

    def _note_damage(self) -> None:
        self._skipped = True

    def _warn_of_damage(self) -> None:
        """Call this when a whole frame follows damaged ones."""
        time, self._skipped = round(max(self._time, 0), 1), False
        if not self.damaged_at or time > self.damaged_at[-1] + SAME_DAMAGE_SECONDS:
            self.damaged_at.append(time)
            if self._warns:
                logger.warning("pigscore: %s: damaged frames at %.1f s were skipped", self.path, time)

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
