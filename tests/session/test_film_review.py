"""A film's matches, made from what the referee saw and what the players have said."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter

from scorer.errors import InputError
from scorer.game import Kind, Match, Rules
from scorer.game.notation import parse_throw
from scorer.recording.log import Log, Start, pigs_of
from scorer.seats.origin import Origin
from scorer.session.film.review import Review
from scorer.session.film.saved import FilmFolder, Mend, Scan, SeenThrow

FIVE, TEN, PIG_OUT = "trotter+side_dot", "snouter+side_dot", "side_dot+side_blank"
ANN, BO, CY = Origin(90), Origin(210), Origin(330)
AS_MEND = TypeAdapter(Mend).validate_python


def reviewed(throws, *mends, players=("Ann", "Bo"), cards=(), **rules):
    """`throws` are a move, an origin and perhaps a doubt. They come every ten seconds."""
    seen = [
        SeenThrow(time=10 * row, origin=origin, doubt=next(iter(doubt), None), **pigs_of(parse_throw(move)))
        for row, (move, origin, *doubt) in enumerate(throws, 1)
    ]
    scan = Scan(throws=seen, cards=cards, seconds=10 * len(seen) + 5)
    return Review(Match.start(players, Rules.from_dict(rules)), scan, [*map(AS_MEND, mends)])


def said(action, row, **fields):
    return {"action": action, "row": row, **fields}


def totals(review):
    return [list(sheet.match.totals.values()) for sheet in review.sheets]


def asked(review):
    return [(question.kind, question.row) for question in review.questions]


def test_passes_bank_and_the_last_bank_is_asked_about():
    throws = [(FIVE, ANN), (TEN, ANN), (FIVE, BO), (TEN, ANN)]
    review = reviewed(throws)
    assert (totals(review), asked(review)) == ([[15, 5]], [("last_bank", 4)])
    assert (review.questions[0].player, review.questions[0].points) == ("Ann", 10)
    for yes, total in [(True, 25), (False, 15)]:
        review = reviewed(throws, said("bank", 4, yes=yes))
        assert (totals(review), asked(review)) == ([[total, 5]], [])


def test_the_bank_card_banks():
    review = reviewed([(FIVE, None), (TEN, None)], cards=(13, 24))
    assert (totals(review), asked(review)) == ([[5, 10]], [])


def test_an_unclear_pass_is_asked_about_and_later_passes_are_still_seen():
    throws = [(FIVE, ANN), (TEN, Origin(210, other_arms=(90,))), (FIVE, BO), (PIG_OUT, ANN)]
    assert (totals(reviewed(throws)), asked(reviewed(throws))) == ([[5, 15]], [("pass", 1)])
    assert asked(reviewed(throws, said("bank", 1, yes=True))) == []
    assert totals(reviewed(throws, said("bank", 1, yes=False))) == [[15, 5]]


def test_one_answer_about_a_guessed_oinker_puts_the_rest_right():
    throws = [(TEN, ANN), (FIVE, BO), ("oinker", ANN, "oinker"), (FIVE, ANN), (TEN, BO), (PIG_OUT, ANN)]
    assert asked(reviewed(throws))[0] == ("throw", 3)
    review = reviewed(throws, said("correct", 3, throw=FIVE))
    assert (totals(review), asked(review)) == ([[20, 15]], [])


def test_throws_after_a_guessed_piggyback_are_not_lost():
    throws = [("piggyback", ANN, "piggyback"), (FIVE, ANN), (PIG_OUT, BO)]
    assert totals(reviewed(throws, said("correct", 1, throw=TEN))) == [[15, 0]]


def test_a_missed_throw_joins_the_turn_beside_it_and_a_missed_pig_out_explains_a_pass():
    throws, banked = [(FIVE, ANN), (FIVE, BO)], said("bank", 2, yes=True)
    assert totals(reviewed(throws, banked, said("insert_after", 1, throw=TEN))) == [[15, 5]]
    assert totals(reviewed(throws, banked, said("insert_before", 2, throw=TEN))) == [[5, 15]]
    assert totals(reviewed(throws, banked, said("insert_after", 2, throw=TEN))) == [[5, 15]]
    assert totals(reviewed(throws, banked, said("insert_before", 2, throw=PIG_OUT))) == [[0, 5]]
    inserted = said("insert_after", 1, throw=TEN)
    assert totals(reviewed(throws, banked, inserted, said("correct", -2, throw=None))) == [[5, 5]]


def test_the_later_word_on_who_threw_stands():
    throws, players = [(FIVE, None), (TEN, None), (FIVE, None)], ("Ann", "Bo", "Cy")
    mends = [said("bank", 3, yes=True), said("reassign", 2, player="Cy")]
    assert totals(reviewed(throws, *mends, players=players)) == [[5, 0, 15]]
    mends.append(said("bank", 1, yes=False))
    assert totals(reviewed(throws, *mends, players=players)) == [[20, 0, 0]]


def test_a_film_may_go_on_with_another_match():
    throws = [(FIVE, ANN), (TEN, BO), (FIVE, ANN), (PIG_OUT, BO)]
    rules, won = {"target": 10, "ending": "first"}, said("bank", 2, yes=True)
    assert asked(reviewed(throws, **rules)) == [("pass", 2), ("next_match", 3)]
    review = reviewed(throws, won, said("next_match", 3, yes=False), **rules)
    assert (review.sheets[0].match.winner, asked(review), len(review.left_out)) == ("Bo", [], 2)
    review = reviewed(
        throws, won, said("next_match", 3, yes=True), said("reassign", 3, player="Ann"), **rules
    )
    assert [sheet.match.totals for sheet in review.sheets] == [{"Ann": 5, "Bo": 10}, {"Bo": 0, "Ann": 5}]


def test_a_mend_of_no_throw_is_refused():
    with pytest.raises(InputError, match="no throw 2"):
        reviewed([(FIVE, ANN)], said("bank", 2, yes=True))


MOVES = st.sampled_from([FIVE, FIVE, TEN, PIG_OUT, "oinker", "piggyback"])
ROWS = st.integers(1, 8)
SEEN = st.tuples(MOVES, st.sampled_from([ANN, BO, CY, None]), st.sampled_from([None, None, "pose"]))
MENDS = st.one_of(
    st.builds(said, st.just("correct"), ROWS, throw=st.none() | MOVES),
    st.builds(said, st.sampled_from(["insert_before", "insert_after"]), ROWS, throw=MOVES),
    st.builds(said, st.sampled_from(["bank", "next_match"]), ROWS, yes=st.booleans()),
    st.builds(said, st.just("reassign"), ROWS, player=st.sampled_from(["Ann", "Bo", "Cy"])),
)


@pytest.mark.slow
@given(st.lists(SEEN, min_size=8, max_size=8), st.lists(MENDS, max_size=8))
def test_whatever_is_said_each_throw_is_scored_once_and_the_log_gives_the_same_totals(throws, mends):
    review = reviewed(throws, *mends, players=("Ann", "Bo", "Cy"), target=15, ending="first")
    entries = [(sheet, entry) for sheet in review.sheets for entry in sheet.match.entries]
    rows = [sheet.rows[entry.id] for sheet, entry in entries if entry.kind is Kind.THROW and entry.stands]
    rows += [row.id for row in review.left_out]
    counts = dict.fromkeys(range(1, 9), True)
    counts |= {mend["row"]: bool(mend["throw"]) for mend in mends if mend["action"] == "correct"}
    assert [row for row in rows if row > 0] == [row for row in counts if counts[row]]
    assert sum(row < 0 for row in rows) == sum(mend["action"].startswith("insert") for mend in mends)

    log = Log(review.log[0], tuple(review.log[1:]))
    matches = [log.start.match()]
    for move in log.moves:
        if isinstance(move, Start):
            matches.append(move.match())
        elif matches[-1].player:
            matches[-1] = move.apply(matches[-1])
    if not any(question.kind == "throw" for question in review.questions):
        assert [match.totals for match in matches] == [sheet.match.totals for sheet in review.sheets]
    assert len(log.throws) == len(rows)


def test_a_review_that_was_saved_in_version_1_opens():
    film = FilmFolder(Path(__file__).parent / "film-1").load()
    review = Review(film.table.match(), film.scan, film.mends)
    assert (review.sheets[0].match.totals, review.questions) == ({"Ann": 15, "Bo": 10}, [])
