"""Pass to bank, on throws whose origins are given."""

import random
from contextlib import closing
from pathlib import Path

import pytest

from scorer.capture.video import Video
from scorer.game import Match, Rules
from scorer.game.notation import parse_throw
from scorer.referee.calls import Call
from scorer.seats.origin import Origin
from scorer.session.passing import UNSEEN_THROWS, Passing
from scorer.session.replay import final_calls, play_back
from scorer.session.scoring import apply_call

FIVE, TWENTY, PIG_OUT = "trotter+side_dot", "trotter+trotter", "side_dot+side_blank"


class Game:
    def __init__(self, players="AB", on=True, **rules):
        self.match, self.passing = Match.start(players, Rules.from_dict(rules)), Passing(on)

    def throw(self, *origins, poses=FIVE, camera_moves=0):
        for origin in origins:
            origin = Origin(origin) if isinstance(origin, int | float) else origin
            call = Call(0, parse_throw(poses), None, None, (), origin=origin, camera_moves=camera_moves)
            self.match, _ = self.passing.hear(self.match, apply_call(self.match, call)[0], call)
        return self

    def play(self, moves):
        self.match = self.match.play(moves)
        return self

    @property
    def throwers(self):
        return "".join(entry.player for entry in self.match.entries if entry.throw)

    @property
    def questions(self):
        return list(self.passing.questions(self.match))


def test_it_banks_from_the_first_pass_and_one_undo_takes_back_only_the_bank():
    game = Game().throw(10, 355, 170)
    assert (game.throwers, game.match.totals, game.match.turn_points) == ("AAB", {"A": 10, "B": 0}, 5)
    game.play("undo").throw(175)
    assert (game.throwers, game.match.turn_points, game.questions) == ("AAAA", 20, [])


def test_a_pig_out_from_the_next_seat_does_not_cost_the_player_before():
    game = Game().throw(0).throw(180, poses=PIG_OUT)
    assert (game.match.totals, game.match.player) == ({"A": 5, "B": 0}, "A")


def test_switched_off_it_keeps_every_pass_and_one_answer_takes_them_all():
    game = Game(on=False).throw(0, 0, 180, 185, 0).throw(180, poses=PIG_OUT).throw(0, 180)
    assert game.throwers == "AAAAAABB"
    assert game.questions == [(2, "A", 10, "B"), (4, "B", 10, "A"), (5, "A", 5, "B"), (7, "A", 5, "B")]
    game.match = game.passing.take_all(game.match)
    assert (game.throwers, game.match.totals, game.questions) == ("AABBABAB", {"A": 20, "B": 10}, [])
    assert (game.play("undo").throwers, len(game.questions)) == ("AAAAAABB", 4)


def test_a_forgotten_bank_answers_one_question_and_leaves_the_next():
    game = Game(on=False).throw(0, 180, 0)
    game.match = game.match.bank_after(1)
    assert (game.throwers, game.questions) == ("ABB", [(2, "B", 5, "A")])


def test_a_declined_pass_takes_with_it_the_pass_back_and_is_not_asked_again():
    game = Game(on=False).throw(0, 180, 0)
    game.passing.decline_first(game.match)
    assert game.questions == game.throw(180, 0).questions == []


def test_switched_on_it_banks_nothing_unasked_in_a_turn_whose_thrower_is_in_doubt():
    game = Game().throw(0, Origin(180, other_arms=(5,)), 0)
    assert (game.throwers, len(game.questions)) == ("AAA", 2)
    assert game.throw(0, poses=PIG_OUT).throw(180, 0).throwers == "AAAABA"


@pytest.mark.parametrize("origin", [40, 320, None, Origin(60, by_arm=False)], ids=str)
def test_the_other_hand_and_a_vague_throw_are_no_pass(origin):
    game = Game().throw(0, 0, origin)
    assert (game.throwers, game.questions) == ("AAA", [])


def test_with_both_arms_in_the_picture_or_from_a_third_seat_it_only_asks():
    both = Game().throw(0, Origin(180, other_arms=(5,)))
    third = Game("ABC").throw(0, 120, 240, 0, 240)
    assert (both.throwers, third.throwers) == ("AA", "ABCAA")
    assert both.questions and third.questions


@pytest.mark.parametrize("rules", [{"ending": "first"}, {}])
def test_a_bank_that_ends_the_game_needs_the_button(rules):
    game = Game(target=20, **rules).throw(0, poses=PIG_OUT).throw(180, poses=TWENTY).throw(0)
    assert (game.throwers, game.questions) == ("ABB", [])


def test_seats_are_learned_afresh_when_the_camera_moves_or_people_change_places():
    assert Game().throw(0, 180, 0).throw(180, 0, camera_moves=1).throwers == "ABAAB"
    assert Game("ABC").throw(0, 120, 240).play("bank").throw(120, 0, 240, 120).throwers == "ABCABCA"


def test_seats_that_cannot_be_told_apart_are_named_and_left_to_the_button():
    game = Game().throw(0).play("bank").throw(20)
    assert game.passing.seats_unclear
    assert game.throw(310).throwers == "ABB"
    blind = Game().throw(*[None] * (UNSEEN_THROWS - 1))
    assert not blind.passing.seats_unclear and blind.throw(None).passing.seats_unclear
    assert not Game(on=False).throw(0).play("bank").throw(20).passing.seats_unclear


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 12))])
def test_a_whole_match_with_no_key_press_has_the_true_totals(seed):
    rng = random.Random(seed)
    names = "ABCD"[: rng.randint(2, 4)]
    first = rng.uniform(0, 360)
    game = Game(names, target=1000)
    truth = game.match
    for _ in range(60):
        if truth.can_bank and rng.random() < 0.4:
            truth = truth.bank()
        poses = rng.choice([FIVE, FIVE, TWENTY, PIG_OUT])
        game.throw(first + 85 * names.index(truth.player) + rng.uniform(-12, 12), poses=poses)
        truth = truth.play(poses)
    assert game.match.summary() == truth.summary()


def throwers(result):
    return "".join(line["player"] for line in result.lines if line["event"] == "throw")


def test_real_arms_opposite_each_other(pigscore, real, tmp_path):
    video = tmp_path / "seats.mp4"
    video.write_bytes((real / "hands" / "seats.mp4").read_bytes())
    assert throwers(pigscore("replay", video, "--pass-to-bank", "--json")) == "AABBBAAB"


def test_real_passes_that_nobody_answered_are_all_taken_at_the_end(real, vision):
    game = Game(on=False)
    with closing(Video(real / "hands" / "seats.mp4")) as video:
        for call in final_calls(play_back(video, vision)):
            game.match, _ = game.passing.hear(game.match, apply_call(game.match, call)[0], call)
    game.match = game.passing.take_all(game.match)
    assert (game.throwers, game.match.totals) == ("AABBBAAB", {"A": 35, "B": 11})


@pytest.mark.parametrize("name", ["card", "people-far", "wood-dark-skin"])
def test_one_real_arm_passes_to_nobody(pigscore, real, name):
    lines = pigscore("replay", real / "hands" / f"{name}.mp4", "--pass-to-bank", "--json").lines
    assert not any(line["event"] == "bank" or line.get("passed") for line in lines)


@pytest.mark.slow
def test_replay_banks_passes_unless_told_not_to_and_never_twice(pigscore, tmp_path):
    clip, video = Path(__file__).parents[1] / "clips" / "seats.mp4", tmp_path / "seats.mp4"
    video.write_bytes(clip.read_bytes())
    logged = pigscore("replay", clip, "--pass-to-bank", "--json")
    passed = pigscore("replay", video, "--players", "Ann,Bo,Cy", "--json")
    plain = pigscore("replay", video, "--players", "Ann,Bo,Cy", "--no-pass-to-bank", "--json")
    assert (throwers(passed), throwers(plain)) == ("AnnAnnBoCyAnn", "Ann" * 5)
    banks = [(line["player"], line["points"]) for line in passed.lines if line["event"] == "bank"]
    assert banks == [("Ann", 6), ("Bo", 5), ("Cy", 5)]
    assert (len(logged.lines), logged.lines[-1]) == (len(passed.lines), passed.lines[-1])
    assert [line["passed"] for line in plain.lines[:3]] == [False, False, True]
