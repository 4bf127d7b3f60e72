"""What the players do with the pigs. Each action adds to the script, and to the log of the truth."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from scorer.game import Match, Throw
from scorer.recording.log import AnyLine, LoggedMove, LoggedThrow, pigs_of
from scorer.synth.games.room import FACINGS, Room
from scorer.synth.games.script import Gesture, Script
from scorer.synth.games.seats import Seat
from scorer.synth.maths import UP, Array, Rng, heading, smoothstep, turn
from scorer.synth.mesh import SceneObject
from scorer.synth.physics.throws import sample_at, steered, throw_of
from scorer.synth.physics.world import Motion

OPEN, CUPPED, CLOSED = 0.12, 0.3, 0.55
HOVER = 1.4  # the height of a palm that is about to take the pigs
GRIP = np.array([1.0, 0, -0.85])  # where pigs lie in a closed hand
ONE_GRAB = 3.2  # pigs further apart are picked up one by one
BANK_AFTER_REST = 1.25  # seconds, at least
PLACES_TRIED = 30
SWAY = 0.15  # radians by which an arm, and the pigs that it throws, stray from the straight way


@dataclass(frozen=True)
class Pace:
    """In seconds."""

    swing: float = 0.33
    look: float = 1.45  # from rest until the hand sets out
    reach: float = 0.5
    grab: float = 0.18
    leave: float = 0.42
    pause: float = 0.35


class Players:
    def __init__(self, room: Room, match: Match, bank_at: int, rng: Rng, seats: Sequence[Seat] = ()) -> None:
        self.room, self.match, self.rng, self.seats = room, match, rng, seats
        self.script = Script()
        self.log: list[AnyLine] = []
        self.lying: dict[int, SceneObject] = {}
        self.rested = 0.0
        self._bank_at = bank_at
        self._take_seat()

    def _take_seat(self) -> None:
        number = list(self.match.totals).index(self.match.player) if self.match.player else 0
        if self.seats:
            self.sit(self.seats[number])
        else:
            self.hand, self.facing = self.room.hands[number], FACINGS[number] + self.rng.normal(0, SWAY)

    def sit(self, seat: Seat) -> None:
        """From now on the arm comes from this seat."""
        self.seat, self.hand, self._sway = seat, seat.hand, self.rng.normal(0, SWAY)
        self._face(np.mean([pig.position for pig in self.lying.values()] or [self.room.middle], axis=0))

    def _face(self, spot: Array) -> None:
        if self.seats:
            self.facing = self.seat.facing_to(spot - self.room.middle) + self._sway

    def pace(self) -> Pace:
        return Pace(look=self.rng.uniform(1.2, 1.7), pause=self.rng.uniform(0.2, 0.5))

    def over(self, spot: Array, curl: float, height: float = HOVER) -> Gesture:
        """The hand with its grip above a spot of the table."""
        palm = spot * [1, 1, 0] - heading(self.facing) * GRIP[0] + UP * height
        return Gesture(self.hand, palm, self.facing, curl)

    def _away(self, gesture: Gesture) -> Gesture:
        position = self.room.out_of_sight(gesture.position, gesture.facing) + UP * 0.8
        return replace(gesture, position=position, away=True)

    def enter(self, seconds: float, gesture: Gesture, curl: float | None = None) -> None:
        self.script.begin(replace(self._away(gesture), curl=gesture.curl if curl is None else curl))
        self.script.move(seconds, gesture)

    def hold(self, seconds: float, curl: float | None = None) -> None:
        gesture = self.script.gesture
        self.script.move(seconds, gesture if curl is None else replace(gesture, curl=curl))

    def leave(self, seconds: float) -> None:
        self.script.move(seconds, self._away(self.script.gesture))

    def lay(self, which: int, pig: SceneObject) -> None:
        self.lying[which] = pig
        self.script.lay(which, pig)

    def carry(self, which: int, pig: SceneObject, anchor: Gesture, slip: Array | None = None) -> None:
        """From now on the pig moves with the hand. It is at `pig` when the hand is at `anchor`."""
        script, start = self.script, self.script.now

        def path(time: float) -> SceneObject | None:
            gesture = script.gesture_at(time)
            if gesture is None:
                return None
            slipped = 0 if slip is None else slip * smoothstep(start, start + Pace.grab, time)
            return pig.moved(gesture.position - anchor.position + slipped)

        self.lying.pop(which, None)
        script.follow(which, path)

    def aim(self, motion: Motion) -> Motion:
        """Lay a throw so that it comes from the player and ends in view, clear of what lies about."""
        while True:
            for _ in range(PLACES_TRIED):
                stray, spot = self.rng.normal(0, SWAY), self.room.spot(self.rng)
                self._face(spot)
                laid = motion.laid(self.facing + stray, spot)
                if self.room.has_room_for(laid):
                    return laid
            ends = motion.positions[-1] * [1, 1, 0]
            if math.dist(*ends) < ONE_GRAB:
                return laid
            motion = steered(motion, (ends.mean(0) - ends) / 4)

    def at_rest(self, motion: Motion) -> list[SceneObject]:
        return [self.room.edition.pig(k, motion.rotations[-1, k], motion.positions[-1, k]) for k in (0, 1)]

    def play(self, which: int, motion: Motion) -> None:
        """From now on the pig moves as the physics had it."""
        edition, start, rest = self.room.edition, self.script.now, self.at_rest(motion)[which]

        def path(time: float) -> SceneObject:
            sample = sample_at(motion, time - start)
            if time - start >= motion.rest_times[which]:
                return rest
            return edition.pig(which, motion.rotations[sample, which], motion.positions[sample, which])

        self.lying[which] = rest
        self.script.follow(which, path)

    def throw(self, motion: Motion, pace: Pace) -> None:
        """Ends when both pigs are at rest."""
        script, start = self.script, motion.positions[0].mean(0)
        release = replace(self.over(start, CUPPED, start[2] - GRIP[2]), roll=0.45)
        for which in (0, 1):
            pig = self.room.edition.pig(which, motion.rotations[0, which], motion.positions[0, which])
            self.carry(which, pig, release)
        self.enter(pace.swing, release, CLOSED)
        for which in (0, 1):
            self.play(which, motion)
        self.rested = script.now + motion.rest_time
        script.move(0.1, replace(release, position=release.position + UP * 0.4, curl=OPEN, roll=0.7))
        self.leave(0.3)
        script.now = max(script.now, self.rested)

    def score(self, throw: Throw) -> None:
        self.log.append(LoggedThrow(time=round(self.rested, 3), **pigs_of(throw)))
        self.match = self.match.throw(throw)

    def pick_up(self, pace: Pace) -> None:
        spots = [pig.position for pig in self.lying.values()]
        together = math.dist(spots[0], spots[-1]) < ONE_GRAB
        # The further pig first, so that the hand takes the other on its way back.
        order = sorted(self.lying, key=lambda which: -self.lying[which].position @ heading(self.facing))
        for visit, handful in enumerate([order] if together else [[which] for which in order]):
            middle = np.mean([self.lying[which].position for which in handful], axis=0)
            above = self.over(middle, CUPPED if visit else OPEN)
            if visit:
                self.script.move(pace.reach / 2, above)
            else:
                self.enter(pace.reach, above)
            for which in handful:
                pig, side = self.lying[which], np.array([0, 0.7 * which - 0.35, 0])
                grip = above.position + turn(UP, self.facing) @ (GRIP + side)
                self.carry(which, pig, above, slip=grip - pig.position)
            self.hold(pace.grab, CLOSED)
        self.leave(pace.leave)

    def finish(self, pace: Pace) -> None:
        """Take the pigs away, bank if the turn is worth it, and pass them on if it is over."""
        self.pick_up(pace)
        in_time = self.script.now >= self.rested + BANK_AFTER_REST
        if self.match.can_bank and self.match.turn_points >= self._bank_at and in_time:
            self.log.append(LoggedMove(time=round(self.script.now, 3)))
            self.match = self.match.bank()
        self._take_seat()
        self.script.wait(pace.pause)

    def land(self, motion: Motion, pace: Pace) -> None:
        """Throw and score, and look at the pigs a while."""
        self.throw(motion, pace)
        self.score(throw_of(motion))
        self.script.wait(pace.look)

    def turn(self, motion: Motion, pace: Pace) -> None:
        """One throw from beginning to end."""
        self.land(motion, pace)
        self.finish(pace)
