"""Properties of the referee alone, over seeded random sequences of observations."""

from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorer.game import Pose
from scorer.tracking.observation import CameraState
from tests.referee.table import Lies, Table, moved


def pigs_in(low, high):
    x, y, heading = st.integers(low, high), st.integers(100, 500), st.integers(0, 359)
    return st.builds(Lies, x, y, st.sampled_from(Pose), heading)


PAIRS = st.tuples(pigs_in(100, 400), pigs_in(550, 850)).map(list)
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
        table.show(seconds, [], hand=True)
    elif kind == "lost":
        table.show(seconds, [])
    elif kind == "half lost":
        table.show(seconds, table.pigs[:1])
    elif kind == "nudge":
        table.show(0.3, table.pigs[1:], hand=True).put([other[0], *table.pigs[1:]])
    elif kind == "bump":
        table.put(moved(table.pigs, 60, -30)).show(0.3, [], camera=CameraState.UNKNOWN)
    elif kind == "swing":
        table.show(seconds, [], camera=CameraState.UNKNOWN).put(moved(table.pigs, 0, 200))
        table.show(0.1, camera=CameraState.NEW_VIEW)
    table.rest(placed_by_hand=kind in ("hand", "nudge"), in_background=kind == "swing")


@settings(max_examples=150)
@given(PAIRS, MISCHIEF)
def test_there_are_never_two_throws_without_a_pick_up_between(pigs, mischief):
    table = Table().show(0.2).throw(pigs)
    for step in mischief:
        make_mischief(table, *step)
    assert len(table.throws) == 1


@pytest.mark.slow
@settings(max_examples=100)
@given(st.lists(st.tuples(PAIRS, MISCHIEF), min_size=1, max_size=3))
def test_every_throw_after_a_pick_up_counts_once_whatever_came_between(turns):
    table = Table().show(0.2)
    for pigs, mischief in turns:
        table.throw(pigs)
        for step in mischief:
            make_mischief(table, *step)
        table.pick_up()
    assert [decision.throw.poses for decision in table.throws] == [(a.pose, b.pose) for (a, b), _ in turns]


NONSENSE = st.lists(
    st.tuples(
        st.lists(pigs_in(0, 900), max_size=4, unique=True),
        SECONDS,
        st.fixed_dictionaries({"hand": st.booleans(), "camera": st.sampled_from(CameraState)}),
        st.fixed_dictionaries(dict.fromkeys(["placed_by_hand", "in_background", "cut_short"], st.booleans())),
    ),
    max_size=10,
)


@settings(max_examples=150)
@given(NONSENSE, PAIRS)
def test_there_is_no_state_that_it_cannot_leave(nonsense, pigs):
    table = Table()
    for things, seconds, shown, how in nonsense:
        table.put(things).show(seconds, **shown)
        if things:
            table.rest(**how)
    assert table.pick_up().status == "throw"
    before = len(table.throws)
    table.throw(pigs)
    assert [decision.throw.poses for decision in table.throws[before:]] == [(pigs[0].pose, pigs[1].pose)]
    assert all(first.rest.time < second.rest.time for first, second in pairwise(table.throws))
