"""Writes a live game to a video and its log."""

import threading
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path

from scorer.capture.frames import SAMPLES_A_SECOND, Frame
from scorer.capture.writer import VideoWriter
from scorer.errors import InputError
from scorer.game import Entry, Kind, Match, Throw, event_to_dict
from scorer.game.notation import call_name
from scorer.pixels import NormalizedBox
from scorer.recording import log
from scorer.recording.inputs import Input
from scorer.referee.calls import Call

MOMENT = 0.001  # keeps moves in order that have no time of their own


class Recorder:
    """Keeps exactly what the pipeline was given. Every line is flushed as it is written."""

    def __init__(
        self, path: Path, match: Match | None, zone: NormalizedBox | None, mirrored: bool | None
    ) -> None:
        self.path, log_path = path, log.log_beside(path)
        if log_path.exists():
            raise InputError(f"{log_path}: the file exists already; choose another name for the recording")
        self._video = VideoWriter(path)
        self._lock = threading.RLock()
        self._origin: float | None = None
        self._now = 0.0
        self._times: list[float] = []
        with ExitStack() as undo:  # a recording that cannot begin leaves no file behind
            undo.callback(self._video.close)
            self._log = log_path.open("x", encoding="utf-8", buffering=1)
            undo.callback(log_path.unlink)
            undo.callback(self._log.close)
            self._begin(match, log.Start(version=log.VERSION, zone=zone, mirrored=mirrored))
            undo.pop_all()

    def _write(self, line: log.AnyLine) -> None:
        with self._lock:
            self._log.write(log.line_text(line))

    def _time(self, time: float) -> float:
        self._origin = time if self._origin is None else self._origin
        return round(time - self._origin, 3)

    def write(self, item: Input) -> None:
        """Keep one of the pipeline's inputs."""
        if isinstance(item, Frame):
            self._write_frame(item)
        elif isinstance(item, log.Setting):
            self._write(item.model_copy(update={"time": self._time(item.time)}))
        elif self._origin is not None:  # before the first frame there is nothing to interrupt
            self._write(item.model_copy(update={"time": self._now}))

    def _write_frame(self, frame: Frame) -> None:
        if frame.after_break and self._time(frame.time) > 0:
            self._write(log.Interruption(time=self._now, cause=log.Cause.CAMERA_LOST))
        self._now = self._time(frame.time)
        self._video.write(replace(frame, time=self._now))
        self._times.append(self._now)
        if len(self._times) >= SAMPLES_A_SECOND:
            self._write_times()

    def _write_times(self) -> None:
        self._write(log.Frames(times=tuple(self._times)))
        self._times.clear()

    def call(self, call: Call) -> None:
        self._write(
            log.LoggedReading(time=self._time(call.time), doubt=call.doubt, **log.pigs_of(call.throw))
        )

    def _begin(self, match: Match | None, start: log.Start) -> None:
        self._match = match
        self._earlier = {*(entry.id for entry in match.entries), *match.reassigned} if match else set()
        self._sheet: dict[int, tuple[Throw | None, bool]] = {}
        self._entry_times: dict[int, float] = {}
        if match:
            before = tuple(map(event_to_dict, match.events))
            start = start.model_copy(
                update={"players": match.players, "rules": match.rules.to_dict(), "before": before}
            )
        self._write(start)

    def note(self, match: Match) -> None:
        """Log what has changed on the score sheet."""
        with self._lock:
            old = self._match
            if old is None or (old.players, old.rules, old.events) != (
                match.players,
                match.rules,
                match.events[: len(old.events)],
            ):
                self._begin(match, log.Start(version=log.VERSION, time=self._now))
            self._match = match
            entries = [entry for entry in match.entries if entry.id not in self._earlier]
            sheet = {entry.id: (entry.throw, entry.counted) for entry in entries}
            time = 0.0
            for entry in entries:
                if entry.id not in self._entry_times:
                    self._note_move(entry, self._now if entry is entries[-1] else time + MOMENT)
                elif sheet[entry.id] != self._sheet.get(entry.id):
                    self._correct(entry.id, entry.throw if entry.kind is Kind.THROW else None, entry.counted)
                time = self._entry_times[entry.id]
            for event, entry in match.reassigned.items():
                if event not in self._earlier and entry.id in self._entry_times:
                    sheet[event] = None, True
                    if event not in self._sheet:
                        time = round(self._entry_times[entry.id] + MOMENT / 2, 4)
                        self._write(
                            log.LoggedMove(event="reassign", time=time, id=event, player=entry.player or "")
                        )
            for undone in self._sheet.keys() - sheet.keys():
                self._correct(undone, None, counted=False)
            self._sheet = sheet

    def _note_move(self, entry: Entry, otherwise: float) -> None:
        time = round(otherwise, 3) if entry.time is None else self._time(entry.time)
        self._entry_times[entry.id] = time
        if entry.kind is Kind.THROW:
            typed, pigs = entry.time is None, log.pigs_of(entry.throw)
            self._write(log.LoggedThrow(time=time, id=entry.id, counted=entry.counted, typed=typed, **pigs))
        else:
            fields = {"event": entry.kind.value, "time": time, "id": entry.id, "player": entry.player or ""}
            called = {"roll": call_name(entry.throw)} if entry.throw else {}
            self._write(log.LoggedMove.model_validate(fields | called))

    def _correct(self, entry_id: int, throw: Throw | None, counted: bool) -> None:
        self._write(log.LoggedCorrection(time=self._now, id=entry_id, counted=counted, **log.pigs_of(throw)))

    def close(self) -> None:
        # What was written before the disk filled up still plays.
        with self._lock, suppress(OSError), self._log:
            self._video.close()
            self._write_times()
