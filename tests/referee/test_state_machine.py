"""Properties of the referee alone, over seeded random sequences of observations."""

from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from scorer.game import Pose
from tests.referee.table import Table, box_at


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
        table.show(0.3, seen=[], camera_moving=True)
    elif kind == "swing":
        table.show(seconds, seen=[], view_lost=True)
        table.put([(box.shifted(0, 0.2), pose) for box, pose in table.pigs])
        table.show(0.1, new_view=True)
    if kind != "wait":
        table.put(table.pigs)
    table.show(max(seconds, 0.6), placed_by_hand=kind in ("hand", "nudge"))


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
    assert [decision.throw.poses for decision in table.throws] == [(a[1], b[1]) for (a, b), _ in turns]


NONSENSE = st.lists(
    st.tuples(
        st.lists(pigs_in(0, 0.9), max_size=4),
        SECONDS,
        st.fixed_dictionaries(
            dict.fromkeys(["hand", "placed_by_hand", "camera_moving", "view_lost", "new_view"], st.booleans())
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
    assert table.referee.status == "throw"
    before = len(table.throws)
    table.throw(pigs)
    assert [decision.throw.poses for decision in table.throws[before:]] == [(pigs[0][1], pigs[1][1])]
    assert all(first.observation.time < second.observation.time for first, second in pairwise(table.throws))
