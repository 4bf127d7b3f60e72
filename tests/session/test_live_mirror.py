"""What live play finds out about its camera's picture, and what it remembers of that."""

from contextlib import closing, contextmanager

import cv2
import numpy as np
import pytest

from scorer.pixels import NormalizedBox
from scorer.session.live_game import LiveGame, Setup
from scorer.store.matches import Store
from tests.session.tables import Handed
from tests.stage import Stage

ZONE = NormalizedBox(0.0, 0.0, 0.875, 1.0)
THROWS = ("side_dot+side_dot", "side_blank+side_blank", "side_dot+side_dot")


@pytest.fixture
def phone(vision):
    """A game whose camera is the same phone each time."""

    @contextmanager
    def play():
        with (
            closing(Store()) as store,
            closing(LiveGame(store, vision, Setup("none", ("Ann", "Bo")))) as game,
        ):
            game.controller.choose("browser", "tab", "Ann's phone")
            yield game

    return play


def show(game, stage):
    game.controller.table.use(source := Handed())
    source.hand(stage.frames())
    game.scorekeeper.wait()
    return game.broadcaster.state["camera"]


def in_a_mirror():
    stage = Stage().effect(lambda image, _: cv2.flip(image, 1)).wait(0.4)
    for throw in THROWS:
        stage.throw(throw, rest=1.2).pick_up(then=0.5)
    return stage


@pytest.mark.slow
def test_a_mirror_is_found_said_and_remembered_and_a_setting_outranks_it(phone):
    with phone() as game:
        game.controller.adjust(zone=ZONE)
        camera = show(game, in_a_mirror())
        assert (camera["mirrored"], camera["mirror_found"]) == (True, True)
        assert tuple("+".join(entry.throw.poses) for entry in game.scorekeeper.match.entries) == THROWS
    with phone() as game:
        camera = game.broadcaster.state["camera"]
        assert (camera["mirrored"], tuple(camera["zone"])) == (True, ZONE.mirrored())
        game.controller.adjust(mirrored=False)
    with phone() as game:
        camera = show(game, in_a_mirror())
        assert (camera["mirrored"], camera["mirror_found"], tuple(camera["zone"])) == (False, False, ZONE)


@pytest.mark.slow
def test_the_state_names_the_fault_of_a_noisy_picture(phone):
    random = np.random.default_rng(0)

    def noisy(image, _):
        return np.clip(image + random.normal(0, 70, (*image.shape[:2], 1)), 0, 255).astype(np.uint8)

    with phone() as game:
        assert show(game, Stage("trotter+side_dot").wait(1))["picture_fault"] is None
        assert show(game, Stage("trotter+side_dot").effect(noisy).wait(2.5))["picture_fault"] == "noise"
