"""One throw of a recording with its log, small enough for a bug report."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path

from scorer.capture.video import Video
from scorer.capture.writer import VideoWriter
from scorer.errors import InputError
from scorer.recording.log import Setting, Start, log_beside, read_log, write_log

BEFORE, AFTER = 4.0, 2.5  # seconds
SMALL = 23  # H.264's rate factor


def cut_throw(recording: Path, number: int, out: Path) -> None:
    """`number` counts the log's throws from 1. The players' names are left out."""
    with closing(Video(recording)) as video:
        log = read_log(log_beside(recording))
        throws = log.throws
        if not 1 <= number <= len(throws):
            raise InputError(f"{recording}: there is no throw {number}; its log has {len(throws)}")
        if log_beside(out).exists():
            raise InputError(f"{log_beside(out)}: the file exists already; choose another name")
        throw = throws[number - 1]
        # The clip begins with the throw before at rest, so that it is not scored.
        previous = throws[number - 2].time if number > 1 else 0
        following = throws[number].time if number < len(throws) else throw.time + 2 * AFTER
        begin = previous if throw.typed else max(throw.time - BEFORE, previous)
        end = following - 1 if throw.typed else min(throw.time + AFTER, max(following - 1, throw.time + 1))
        first = None
        with closing(VideoWriter(out, SMALL)) as writer:
            for frame in video.frames():
                if frame.time > end:
                    break
                if frame.time >= begin:
                    first = frame.time if first is None else first
                    writer.write(replace(frame, time=frame.time - first))
    if first is None:
        raise InputError(f"{recording}: the video ends before throw {number}")
    settings = [line for line in log.lines if isinstance(line, Setting) and line.time <= throw.time]
    setting = settings[-1] if settings else log.start
    start = Start(players=("A", "B"), rules=log.start.rules, zone=setting.zone, mirrored=setting.mirrored)
    write_log(log_beside(out), [start, throw.model_copy(update={"time": round(throw.time - first, 3)})])
