"""Cuts one throw out of a recording, with its log, small enough for a bug report."""

from contextlib import closing, suppress
from dataclasses import replace
from itertools import takewhile
from pathlib import Path

from scorer.capture.video import Video
from scorer.capture.writer import VideoWriter
from scorer.errors import InputError
from scorer.recording.log import Log, LoggedThrow, Setting, Start, log_beside, read_log, write_log

BEFORE, AFTER = 4.0, 2.5  # seconds
SMALL = 23  # H.264's rate factor


def cut_throw(recording: Path, number: int, out: Path) -> None:
    """`number` counts the log's throws from 1."""
    Video(recording).close()  # so that a missing video is named before its missing log
    log = read_log(log_beside(recording))
    throws = log.throws
    if not 1 <= number <= len(throws):
        raise InputError(f"{recording}: there is no throw {number}; its log has {len(throws)}")
    if log_beside(out).exists():
        raise InputError(f"{log_beside(out)}: the file exists already; choose another name")
    if not write_clip(recording, log, throws[number - 1], out):
        raise InputError(f"{recording}: the video ends before throw {number}")


def write_clip(recording: Path, log: Log, throw: LoggedThrow, out: Path) -> bool:
    """Write the clip and its log, without the players' names. False if the video ends before the throw."""
    begin, end = _span(log, throw)
    first = None
    # A recording that is still being written ends in the middle of a frame.
    with closing(Video(recording)) as video, closing(VideoWriter(out, SMALL)) as writer, suppress(InputError):
        frames = video.frames(lambda time: time >= begin)
        for frame in takewhile(lambda frame: frame.time <= end, frames):
            first = frame.time if first is None else first
            writer.write(replace(frame, time=frame.time - first))
    if first is None:
        return False
    settings = [line for line in log.lines if isinstance(line, Setting) and line.time <= throw.time]
    setting = settings[-1] if settings else log.start
    rules = {name: value for name, value in log.start.rules.items() if name != "head_starts"}
    start = Start(players=("A", "B"), rules=rules, zone=setting.zone, mirrored=setting.mirrored)
    write_log(log_beside(out), [start, throw.model_copy(update={"time": round(throw.time - first, 3)})])
    return True


def _span(log: Log, throw: LoggedThrow) -> tuple[float, float]:
    """The clip begins with the throw before at rest, so that it is not scored."""
    times = [other.time for other in log.throws]
    previous = max((time for time in times if time < throw.time), default=0)
    following = min((time for time in times if time > throw.time), default=throw.time + 2 * AFTER)
    if throw.typed:
        return previous, following - 1
    return max(throw.time - BEFORE, previous), min(throw.time + AFTER, max(following - 1, throw.time + 1))
