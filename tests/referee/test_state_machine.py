"""The watcher alone, over seeded random sequences of observations."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from scorer.game import Pose, Relation
from scorer.pixels import Box
from scorer.referee.state_machine import Referee
from scorer.tracking.observation import Observation, TrackedPig
from scorer.vision import Pig, Reading

LENGTH = 0.04
IMAGE = np.zeros((1, 1, 3), np.uint8)


def box_at(x, y):
    return Box(x, y, x + LENGTH, y + LENGTH)


class Table:
    """Where the pigs really are, and what a fallible spotter makes of that."""

    def __init__(self):
        self.watcher, self.time, self.since = Referee(), 0.0, 0.0
        self.pigs, self.findings = [], []

    def put(self, pigs):
        self.pigs, self.since = pigs, self.time

    def show(self, seconds, seen=None, hand=False, by_hand=False, **flags):
        pigs, everything = self.pigs if seen is None else seen, self.pigs
        reading = Reading(
            tuple(Pig(box, {pose: 1.0}) for box, pose in pigs),
            {Relation.APART: 1.0} if len(pigs) == 2 else {},
        )
        for _ in range(round(seconds * 10)):
            self.time += 0.1
            observation = Observation(
                self.time,
                IMAGE,
                tuple(TrackedPig(box, self.since, by_hand=by_hand) for box, _ in pigs),
                read=lambda: reading,
                contrast=lambda box: float(hand or any(box.shared_area(pig) for pig, _ in everything)),
                hand_at=lambda _: hand,
                **flags,
            )
            self.findings += filter(None, [self.watcher.observe(observation)])

    def pick_up(self):
        self.show(0.3, seen=[], hand=True)
        self.put([])
        self.show(0.6)

    def throw(self, pigs, rest=0.8):
        self.put(pigs)
        self.show(rest)

    @property
    def throws(self):
        return [finding for finding in self.findings if finding.thrown and not finding.revises]


def pigs_in(low, high):
    return st.tuples(st.builds(box_at, st.floats(low, high), st.floats(0.1, 0.5)), st.sampled_from(Pose))


PAIRS = st.tuples(pigs_in(0.1, 0.4), pigs_in(0.55, 0.85)).map(list)
SECONDS = st.floats(0.1, 3)
MISCHIEF = st.lists(
    st.tuples(
        st.sampled_from(["wait", "hand", "lost", "half lost", "nudge", "bump", "swing"]), SECONDS, PAIRS
    ),
    max_size=10,
)


def make_mischief(table, kind, seconds, other):
    """Anything but a pick-up."""
    if kind == "hand":
        table.show(seconds, seen=[], hand=True)
    elif kind == "lost":
        table.show(seconds, seen=[])
    elif kind == "half lost":
        table.show(seconds, seen=table.pigs[:1])
    elif kind == "nudge":
        table.show(0.3, seen=table.pigs[1:], hand=True)
        table.put([other[0], *table.pigs[1:]])
    elif kind == "bump":
        table.put([(box.shifted(0.06, -0.03), pose) for box, pose in table.pigs])
        table.show(0.3, seen=[], shaken=True)
    elif kind == "swing":
        table.show(seconds, seen=[], upheaval=True)
        table.put([(box.shifted(0, 0.2), pose) for box, pose in table.pigs])
        table.show(0.1, new_view=True)
    if kind != "wait":
        table.put(table.pigs)
    table.show(max(seconds, 0.6), by_hand=kind in ("hand", "nudge"))


@settings(max_examples=150)
@given(PAIRS, MISCHIEF)
def test_there_are_never_two_throws_without_a_pick_up_between(pigs, mischief):
    table = Table()
    table.show(0.2)
    table.throw(pigs)
    for step in mischief:
        make_mischief(table, *step)
    assert len(table.throws) == 1


@settings(max_examples=100)
@given(st.lists(st.tuples(PAIRS, MISCHIEF), min_size=1, max_size=3))
def test_every_throw_after_a_pick_up_counts_once_whatever_came_between(turns):
    table = Table()
    table.show(0.2)
    for pigs, mischief in turns:
        table.throw(pigs)
        for step in mischief:
            make_mischief(table, *step)
        table.pick_up()
    assert [finding.throw.poses for finding in table.throws] == [(a[1], b[1]) for (a, b), _ in turns]


NONSENSE = st.lists(
    st.tuples(
        st.lists(pigs_in(0, 0.9), max_size=4),
        SECONDS,
        st.fixed_dictionaries(
            dict.fromkeys(["hand", "by_hand", "shaken", "upheaval", "new_view"], st.booleans())
        ),
    ),
    max_size=10,
)


@settings(max_examples=150)
@given(NONSENSE, PAIRS)
def test_there_is_no_state_that_it_cannot_leave(nonsense, pigs):
    table = Table()
    for things, seconds, flags in nonsense:
        table.put(things)
        table.show(seconds, **flags)
    table.pick_up()
    assert table.watcher.status == "throw"
    before = len(table.throws)
    table.throw(pigs)
    assert [finding.throw.poses for finding in table.throws[before:]] == [(pigs[0][1], pigs[1][1])]
    assert all(first.seen.time < second.seen.time for first, second in pairwise(table.throws))


def test_a_bump_just_after_a_hand_has_passed_over_is_no_throw():
    table = Table()
    table.show(0.2)
    table.throw([(box_at(0.2, 0.2), Pose.TROTTER), (box_at(0.3, 0.2), Pose.TROTTER)])
    table.show(0.5, seen=[], hand=True)
    table.throw(table.pigs, rest=0.2)
    make_mischief(table, "bump", 1, None)
    assert len(table.throws) == 1


def test_pigs_that_seem_to_lie_on_a_hand_for_ever_are_asked_about():
    table = Table()
    table.show(0.2)
    observe = table.watcher.observe
    table.watcher.observe = lambda seen: observe(
        replace(seen, pigs=tuple(replace(pig, held=True) for pig in seen.pigs))
    )
    table.throw([(box_at(0.2, 0.2), Pose.TROTTER), (box_at(0.3, 0.2), Pose.TROTTER)], rest=8)
    assert [(finding.doubt, finding.thrown) for finding in table.findings] == [("set_down", False)]
