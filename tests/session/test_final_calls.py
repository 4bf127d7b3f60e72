"""What replay and `watch` make of calls that are revised, or read again in a mirrored picture."""

import numpy as np

from scorer.game.notation import parse_throw
from scorer.referee.calls import Call, Status
from scorer.session.pipeline import Step
from scorer.session.replay import MOST_REREAD, final_calls
from scorer.session.watching import LiveResults

SIDER, PIG_OUT, TROTTER = "side_dot+side_dot", "side_dot+side_blank", "trotter+side_dot"


def call(time, move, **fields):
    return Call(time, parse_throw(move), None, np.zeros((8, 8, 3), np.uint8), (), **fields)


def step(made=None, **fields):
    return Step(0, None, Status.PICK_UP, made, **fields)


def test_throws_that_are_read_again_replace_the_first_readings():
    steps = [
        step(call(1, SIDER)),
        step(call(5, TROTTER)),
        step(call(6, PIG_OUT, revises=True)),
        step(call(9, TROTTER), mirrored=True, reread=(call(1, PIG_OUT), call(6, SIDER))),
    ]
    assert [(each.time, each.throw.roll) for each in final_calls(steps)] == [
        (1, "pig_out"), (5, "sider"), (9, "trotter"),
    ]  # fmt: skip


def test_calls_wait_only_while_they_may_be_read_again():
    def steps_taken(**first):
        steps = iter([step(**first), *(step(call(time, SIDER)) for time in range(50))])
        next(final_calls(steps))
        return 50 - len(list(steps))

    assert (steps_taken(mirrored=False), steps_taken()) == (2, MOST_REREAD + 1)


def test_a_live_result_names_the_one_that_it_replaces():
    results = LiveResults()
    calls = [call(1, SIDER), call(5, TROTTER), call(6, PIG_OUT, revises=True), call(9, TROTTER)]
    told = [result for each in calls for result in results.called(each)]
    told += results.read_again((call(5, SIDER),))
    assert [(result.time, result.replaces, result.roll) for result in told] == [
        (1, None, "sider"), (5, None, "trotter"), (6, 5, "pig_out"), (9, None, "trotter"),
        (6, 6, "sider"), (9, 9, "trotter"),
    ]  # fmt: skip
