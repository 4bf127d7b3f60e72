import json
from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from scorer.errors import InputError
from scorer.game import IllegalMoveError, Match, Pose, Relation, Rules, Throw, event_from_dict, event_to_dict

# Shrinking a whole evening takes minutes.
unshrunk = settings(phases=[Phase.generate])

poses = st.sampled_from([*Pose, Pose.SIDE_DOT, Pose.SIDE_BLANK])
throws = st.builds(Throw, st.tuples(poses, poses), st.sampled_from([*Relation, *[Relation.APART] * 12]))
plays = st.lists(st.none() | throws, min_size=10, max_size=60)  # None banks
starts = st.builds(
    Match.start,
    st.sampled_from(["A", "AB", "ABC", "ABCD"]),
    st.builds(
        Rules,
        st.sampled_from([10, 40, 100]),
        st.sampled_from(["round", "first"]),
        st.sampled_from(["total", "turn"]),
        st.sampled_from(["game", "round", "oinker"]),
    ),
)
ACTS = {
    "throw": lambda match, throw, _: match.throw(throw),
    "ask": lambda match, throw, move: match.throw(throw, question="pose", counted=move % 2 == 0),
    "bank": lambda match, *_: match.bank(),
    "correct": lambda match, throw, move: match.correct(move, throw),
    "remove": lambda match, _, move: match.correct(move, None),
    "insert": lambda match, throw, move: match.insert(throw, before=move),
    "bank_after": lambda match, _, move: match.bank_after(move),
    "join": lambda match, *_: match.join(f"N{len(match.events)}") if len(match.totals) < 6 else match,
    "leave": lambda match, _, move: match.leave(list(match.totals)[move % len(match.totals)]),
    "undo": lambda match, *_: match.undo(),
    "redo": lambda match, *_: match.redo(),
}
acts = st.tuples(st.sampled_from([*ACTS, *["throw"] * 6, "bank"]), throws, st.integers(0, 99))
evenings = st.lists(acts, min_size=10, max_size=50)


def played(match, moves):
    for throw in moves:
        with suppress(IllegalMoveError):
            match = match.throw(throw) if throw else match.bank()
    return match


def steps(match, evening):
    for name, throw, number in evening:
        with suppress(IllegalMoveError):
            before, match = match, ACTS[name](match, throw, number % max(len(match.events), 1) + 1)
            if match is not before:
                yield name, before, match


def state(match):
    return match.summary(), match.entries, match.can_bank


@pytest.mark.slow
@given(starts, plays)
def test_the_order_of_the_two_pigs_never_matters(start, moves):
    swapped = [throw and Throw(throw.poses[::-1], throw.relation) for throw in moves]
    assert played(start, moves).summary() == played(start, swapped).summary()


@pytest.mark.slow
@unshrunk
@given(starts, evenings)
def test_undo_restores_the_state_before_and_redo_the_state_after(start, evening):
    for name, before, after in steps(start, evening):
        assert after.events[:-1] == before.events
        if name != "undo":
            assert state(after.undo()) == state(before)
            assert state(after.undo().redo()) == state(after)


@pytest.mark.slow
@unshrunk
@given(starts, evenings)
def test_every_state_is_sound_and_can_be_rebuilt_from_json(start, evening):
    for _, _, match in steps(start, evening):
        assert min(match.totals.values()) >= 0 and match.turn_points >= 0
        assert match.player not in match.out and match.winner not in match.out
        assert len({entry.id for entry in match.entries}) == len(match.entries)
        records = json.loads(json.dumps([event_to_dict(event) for event in match.events]))
        rebuilt = Match.start(match.players, match.rules, map(event_from_dict, records))
        assert rebuilt == match and state(rebuilt) == state(match)


@pytest.mark.slow
@unshrunk
@given(starts, evenings, throws)
def test_a_new_throw_always_counts_for_whoever_is_shown(start, evening, throw):
    for _, _, match in steps(start, evening):
        if match.player:
            after = match.throw(throw)
            assert after.entries[:-1] == match.entries
            assert (after.entries[-1].player, after.entries[-1].void) == (match.player, False)


@pytest.mark.slow
@given(st.sampled_from(["AB", "ABC", "ABCD"]), plays)
def test_all_players_get_equal_turns(players, moves):
    match = Match.start(players, Rules(target=20, piggyback="round"))
    for move in [*moves, *[Throw((Pose.JOWLER, Pose.JOWLER)), None] * 2 * len(players)]:
        if not (match.finished or match.tie_break):
            match = played(match, [move])
    turns = Counter(player for player, _ in {(entry.player, entry.turn) for entry in match.entries})
    assert match.finished or match.tie_break
    assert len({turns[name] for name in players}) == 1


@pytest.mark.parametrize(
    "record",
    [
        {},
        {"event": "dance", "id": 1},
        {"event": "undo", "id": 1, "pig": 2},
        {"event": "bank", "id": [1], "player": "A"},
        {"event": "join", "id": 1, "player": 5},
        {"event": "throw", "id": 1, "player": "A", "throw": "oinker"},
        {"event": "remove", "id": 2, "of": None},
    ],
)
def test_a_record_that_is_no_event(record):
    with pytest.raises(InputError, match="not an event"):
        event_from_dict(record)
