"""Finds out whether the camera mirrors its picture, by reading the first throws both ways.

A pig has its dot on one side only, and is not quite symmetrical, so the true picture reads more surely.
"""

import math
from dataclasses import replace

import cv2

from scorer.referee.calls import Call, Doubt
from scorer.referee.verdict import SURE, judge
from scorer.vision import Reading, Sighting, Vision

MIRROR_THROWS = 6  # after so many, the likelier answer is taken
DECISIVE = 5.0  # log odds
MOST_FROM_ONE = 4.0  # log odds; one odd reading must not decide
PRIOR = -1.5  # log odds; most cameras do not mirror
READING_DOUBTS = None, Doubt.POSE, Doubt.GAP, Doubt.OINKER, Doubt.PIGGYBACK  # that a new reading replaces


class MirrorCheck:
    def __init__(self, vision: Vision) -> None:
        self._vision, self._evidence = vision, 0.0
        self._calls: list[tuple[Call, Call, Call]] = []  # as made, as seen, and turned
        self.mirrored: bool | None = None

    def weigh(self, call: Call, reading: Reading) -> Call:
        """Return the call the likelier way round, and as a question if the other way scores otherwise."""
        if call.throw is None:
            return call
        other = self._vision.read_mirrored([call.picture], reading)
        odds = self._vision.mirror_log_odds(self._vision.rescore(reading, None), other)
        turned, time = self._turned(call, other), call.time
        if call.revises and self._calls:
            time = self._calls.pop()[0].time  # a revised throw keeps its first time
        else:
            self._evidence += max(-MOST_FROM_ONE, min(odds, MOST_FROM_ONE)) * call.thrown
        odds = self._evidence + PRIOR
        likelier = turned if odds > 0 else call
        if abs(self._evidence) >= DECISIVE or len(self._calls) + 1 >= MIRROR_THROWS:
            self.mirrored = odds > 0
            return likelier
        in_doubt = 1 / (1 + math.exp(-abs(odds))) < SURE and _points(turned) != _points(call)
        made = replace(likelier, doubt=Doubt.POSE) if in_doubt and likelier.sure else likelier
        made_then, seen, turned = (replace(each, time=time, revises=False) for each in (made, call, turned))
        self._calls.append((made_then, seen, turned))
        return made

    def reread(self) -> tuple[Call, ...]:
        """The earlier calls that come out otherwise, now that the answer is known."""
        pairs = ((made, turned if self.mirrored else seen) for made, seen, turned in self._calls)
        return tuple(
            call for made, call in pairs if call.picture is not made.picture or call.doubt != made.doubt
        )

    def _turned(self, call: Call, mirrored: Reading) -> Call:
        """Decide the layout afresh, since pigs that are the wrong way round look less like pigs."""
        picture, sightings = (
            cv2.flip(call.picture, 1),
            [Sighting(pig.box, pig.score) for pig in mirrored.evidence],
        )
        afresh = self._vision.read_at([picture], sightings)
        reading = afresh if len(afresh.pigs) == 2 else mirrored
        verdict = judge(reading)
        return replace(
            call,
            throw=verdict.throw,
            doubt=verdict.doubt if call.doubt in READING_DOUBTS else call.doubt,
            picture=picture,
            boxes=tuple(pig.box for pig in reading.pigs),
            pigs=reading.pigs,
        )


def _points(call: Call) -> int | None:
    return call.throw.points if call.throw else None
