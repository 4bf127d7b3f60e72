from itertools import combinations_with_replacement

import pytest

from scorer.errors import InputError
from scorer.game import Pose, Relation, Throw
from scorer.game.notation import parse_throw

APART = {
    "side_blank+side_blank": ("sider", 1),
    "side_blank+side_dot": ("pig_out", 0),
    "side_blank+razorback": ("razorback", 5),
    "side_blank+trotter": ("trotter", 5),
    "side_blank+snouter": ("snouter", 10),
    "side_blank+jowler": ("jowler", 15),
    "side_dot+side_dot": ("sider", 1),
    "side_dot+razorback": ("razorback", 5),
    "side_dot+trotter": ("trotter", 5),
    "side_dot+snouter": ("snouter", 10),
    "side_dot+jowler": ("jowler", 15),
    "razorback+razorback": ("double_razorback", 20),
    "razorback+trotter": ("mixed", 10),
    "razorback+snouter": ("mixed", 15),
    "razorback+jowler": ("mixed", 20),
    "trotter+trotter": ("double_trotter", 20),
    "trotter+snouter": ("mixed", 15),
    "trotter+jowler": ("mixed", 20),
    "snouter+snouter": ("double_snouter", 40),
    "snouter+jowler": ("mixed", 25),
    "jowler+jowler": ("double_jowler", 60),
}
TOGETHER = {"touching": ("oinker", 0), "stacked": ("piggyback", 0)}


@pytest.mark.parametrize("relation", Relation)
@pytest.mark.parametrize(("first", "second"), list(combinations_with_replacement(Pose, 2)))
def test_every_pair_in_every_relation(first, second, relation):
    expected = TOGETHER.get(relation) or APART[f"{first}+{second}"]
    for poses in ((first, second), (second, first)):
        throw = Throw(poses, relation)
        assert (throw.roll, throw.points) == expected


def test_typed_throws_ignore_case_and_spaces():
    assert parse_throw(" Trotter + SIDE_DOT ") == Throw((Pose.TROTTER, Pose.SIDE_DOT))
    assert parse_throw("Oinker").roll == "oinker"


@pytest.mark.parametrize("move", ["", "trotter", "trotter+", "trotter+pig", "trotter+trotter+trotter"])
def test_unknown_moves(move):
    with pytest.raises(InputError, match="unknown move"):
        parse_throw(move)
