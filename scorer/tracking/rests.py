"""Decides which tracks are the match's pigs and when they are at rest, and reads them once for each rest."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from scorer.tracking.foreground import Foreground
from scorer.tracking.normal import TableNormal
from scorer.tracking.observation import Rest
from scorer.tracking.settings import DETECTION, RESTS
from scorer.tracking.tracker import Track, Tracker
from scorer.vision import Reading, Vision
from scorer.vision.geometry import degrees_turned

EARLY = 1e-3  # seconds; times are rounded


@dataclass(frozen=True, eq=False)
class _Moment:
    """Tracks as they were in one frame, kept in case they are taken before they have been read."""

    frames: Sequence[Foreground]  # in which they lay so, the newest last
    tracks: Sequence[Track]
    copies: Sequence[Track]
    still_seconds: float
    reading: Reading | None = None


def _agree(before: Reading | None, now: Reading) -> bool:
    if before is None or not len(before.pigs) == len(now.pigs) == 2:
        return False
    pairs = ((min(before.pigs, key=lambda old: old.box.distance_to(pig.box)), pig) for pig in now.pigs)
    return all(degrees_turned(old.rotation, pig.rotation) < RESTS.agreeing_degrees for old, pig in pairs)


def _newest(tracks: list[Track]) -> list[Track]:
    """The match's pigs are the two that come and go, so what lay there before two others came is left out."""
    thrown = [track for track in tracks if not (track.placed_by_hand or track.in_background)]
    if len(thrown) < 2:
        return tracks
    second = sorted(track.arrived_at for track in thrown)[-2]
    return [track for track in thrown if track.arrived_at >= second - RESTS.same_throw_seconds]


def _with_pigs(tracks: Sequence[Track], reading: Reading) -> dict[Track, int]:
    """The tracks that the reading has a pig for, each with that pig's number."""
    free, found = list(tracks), {}
    for number, pig in enumerate(reading.pigs):
        if touching := [track for track in free if track.box.shared_area(pig.box)]:
            track = min(touching, key=lambda track: track.box.distance_to(pig.box))
            found[track] = number
            free.remove(track)
    return found


def _gets_another_try(track: Track, frame: Foreground) -> bool:
    """A clear detection may be out of focus for a moment. One that shows only the cloth has slid off."""
    return track.clear and (track.in_background or not frame.is_scenery(track.box))


class RestReader:
    def __init__(self, vision: Vision, normal: TableNormal, tracker: Tracker) -> None:
        self._vision, self._normal, self._tracker = vision, normal, tracker
        self._best: _Moment | None = None
        self._last: Reading | None = None  # of the pigs that are not yet at rest
        self._read_at = -math.inf
        self.read: tuple[Foreground, list[Track]] | None = None  # the frame and the tracks of the last rest

    def pigs(self, time: float) -> list[Track]:
        """The tracks that may be the match's pigs, lying on the table."""
        tracks = [each for each in self._tracker.tracks if not each.rejected]
        tracks = [each for each in tracks if each.is_pig or not each.placed_by_hand]
        # What seems to hold the partner of a thrown pig is something that lay there, such as a cup.
        if sum(each.clear and not (each.placed_by_hand or each.pose) for each in tracks) != 1:
            tracks = [each for each in tracks if not each.held or time - each.arrived_at > RESTS.held_seconds]
        return tracks

    def follow(self, frame: Foreground) -> Rest | None:
        """Take in the next frame, after the tracker. Return the rest that it completes, if any."""
        taken = self._best and not all(self._is_there(track) for track in self._best.tracks)
        if taken and (rest := self.cut_short()):
            return rest
        moment, restless = self._moment(frame)
        if moment is None:
            return None
        unread = sum(track.unread_since is not None for track in moment.tracks)
        needed = RESTS.pair_seconds if unread >= 2 else RESTS.lone_seconds
        still = moment.still_seconds + EARLY >= needed
        self._keep_if_best(moment, unread, restless)
        if (
            not (still or restless + EARLY >= RESTS.patience_seconds)
            or frame.time - self._read_at + EARLY < DETECTION.beat_seconds
        ):
            return None
        reading = self._read(moment)
        agrees, self._last, self._read_at = _agree(self._last, reading), reading, frame.time
        found = _with_pigs(moment.tracks, reading)
        for track in moment.tracks:
            track.judge(track in found or _gets_another_try(track, frame))
        settled = (still or agrees) and reading.trust >= RESTS.confident
        overdue = moment.still_seconds + EARLY >= RESTS.patience_seconds or restless >= RESTS.rocking_seconds
        if settled or overdue or (still and all(track.rejected for track in moment.tracks)):
            return self._finish(moment, reading, cut_short=False)
        if self._best and moment.still_seconds >= self._best.still_seconds:
            self._best = replace(moment, reading=reading)
        return None

    def cut_short(self) -> Rest | None:
        """The best view of pigs that have not been read to the end, as they or the frames have gone."""
        moment, self._best, self._last = self._best, None, None
        if moment is None:
            return None
        reading = moment.reading or self._read(moment)
        if not reading.pigs:
            return None
        self.read = moment.frames[-1], list(_with_pigs(moment.copies, reading) or moment.copies)
        rest = self._rest(moment, reading, cut_short=True)
        rested = moment.still_seconds + EARLY >= RESTS.pair_seconds and rest.sure_pigs == 2
        return replace(rest, cut_short=not rested)

    def read_now(self, frame: Foreground) -> Rest:
        """Read all that is tracked, at rest or not."""
        tracks = self._tracker.tracks
        moment = _Moment([frame], tracks, [replace(each) for each in tracks], 0.0)
        return self._finish(moment, self._read(moment), cut_short=False)

    def _is_there(self, track: Track) -> bool:
        return any(other.id == track.id for other in self._tracker.tracks)

    def _moment(self, frame: Foreground) -> tuple[_Moment | None, float]:
        """The pigs that wait to be read, and for how many seconds they have waited."""
        pigs = self.pigs(frame.time)
        unread = sorted((each for each in pigs if each.unread_since is not None), key=lambda t: t.still_since)
        if not unread:
            return None, 0.0
        # Whatever still moves beside two pigs at rest is a finger or a leaf.
        last = unread[:2][-1]
        stopped_by = max(last.still_since + 0.1, frame.time - RESTS.pair_seconds)
        lying = [each for each in pigs if each.still_since <= stopped_by + EARLY]
        lying = _newest([*lying, *(each for each in pigs if each.unread_since is None and each not in lying)])
        waiting = [each.unread_since for each in lying if each.unread_since is not None]
        if not waiting:
            for track in unread[:2]:
                track.unread_since = None
            return None, 0.0
        since = max(each.still_since for each in lying)
        frames = self._tracker.frames_since(since)
        moment = _Moment(frames, lying, [replace(each) for each in lying], frame.time - last.still_since)
        return moment, frame.time - max(waiting)

    def _keep_if_best(self, moment: _Moment, unread: int, restless: float) -> None:
        new = any(track.pose is None for track in moment.tracks)
        worth_asking = restless > EARLY if unread >= 2 else moment.still_seconds >= RESTS.pair_seconds
        best = self._best
        better = best is None or (min(unread, 2), moment.still_seconds) >= (
            min(len(best.tracks), 2),
            best.still_seconds,
        )
        if new and worth_asking and better and not all(track.placed_by_hand for track in moment.tracks):
            self._best = moment

    def _read(self, moment: _Moment) -> Reading:
        """Two frames that lie apart in time average most of the noise away."""
        newest, frames = moment.frames[-1], [moment.frames[-1]]
        for earlier, later in zip(moment.frames[-2:-4:-1], moment.frames[:-3:-1], strict=False):
            if abs(later.motion[:, 2]).max() > 0:
                break
            frames = [earlier, newest]
        sightings = [track.sighting for track in moment.copies]
        return self._vision.read_at([each.image for each in frames], sightings, self._normal.value)

    def _finish(self, moment: _Moment, reading: Reading, cut_short: bool) -> Rest:
        found = _with_pigs(moment.tracks, reading)
        for track in moment.tracks:
            track.judge(track in found)
            track.unread_since = None
            track.placed_by_hand = track.held
            track.pose = reading.pigs[found[track]].pose if track in found else None
            track.as_read = track.template if track in found else None
        self._last = None
        if found or (self._best and set(self._best.tracks) <= set(moment.tracks)):
            self._best = None
        self.read = moment.frames[-1], list(found or moment.tracks)
        return self._rest(moment, reading, cut_short)

    def _rest(self, moment: _Moment, reading: Reading, cut_short: bool) -> Rest:
        frame, pigs = moment.frames[-1], _with_pigs(moment.copies, reading) or moment.copies
        described = tuple(track.described() for track in pigs)
        return Rest(frame.time, described, reading, frame.image, cut_short, moment.still_seconds)
