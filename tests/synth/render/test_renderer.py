import math
from dataclasses import replace

import numpy as np
import pytest

from scorer.game import Pose
from scorer.synth.maths import UP
from scorer.synth.pig import Edition
from scorer.synth.render import props
from scorer.synth.render.camera import Camera
from scorer.synth.render.hand import Hand
from scorer.synth.render.lighting import Lighting
from scorer.synth.render.renderer import Stage, render, visible_share

pytestmark = pytest.mark.slow

CAMERA = Camera.facing_origin((320, 240), 1200, 100, 89)
BLACK = Stage(CAMERA, Lighting.daylight(), np.zeros((240, 320, 3), np.uint8), np.full(3, 0.5))
WHITE = Stage(CAMERA, Lighting.daylight(), np.full((240, 320, 3), 255, np.uint8), np.full(3, 0.5))


def pig(pose=Pose.TROTTER, x=0):
    return Edition.classic().resting(0, pose, 0).moved(np.array([x, 0, 0]))


@pytest.mark.parametrize("pose", Pose)
def test_a_pig_fills_its_box(pose):
    rows, columns = np.nonzero(render(BLACK, [pig(pose)]).max(2) > 40)
    box = CAMERA.box(pig(pose).place(pig(pose).mesh.vertices))
    assert (columns.min(), rows.min(), columns.max() + 1, rows.max() + 1) == pytest.approx(box, abs=1.5)


def test_the_dot_is_on_the_right_flank_and_the_picture_is_not_mirrored():
    def dot_pixels(pose):
        undotted = replace(pig(pose), finish=replace(pig(pose).finish, dot_strength=0))
        return np.argwhere(
            render(WHITE, [undotted])[..., 2].astype(int) - render(WHITE, [pig(pose)])[..., 2] > 60
        )

    assert len(dot_pixels(Pose.SIDE_BLANK)) == 0
    dot = dot_pixels(Pose.SIDE_DOT)
    # A pig that faces right and shows its right flank has its back, and the dot, towards the top.
    assert len(dot) > 30
    assert dot[:, 0].mean() < 112


def test_the_shadow_falls_away_from_the_lamp():
    on_table = render(BLACK, [pig()]).max(2) == 0
    shade = (255 - render(WHITE, [pig()]).mean(2)) * on_table
    assert shade[:, 160:].sum() > 1.3 * shade[:, :160].sum()


def test_a_hand_hides_a_pig_and_the_edge_cuts_one():
    below, hand = pig(), Hand().at(UP * 2, math.pi / 2, 0.1)
    assert visible_share(CAMERA, below, [below]) == 1
    assert visible_share(CAMERA, below, [below, hand]) == 0
    assert visible_share(CAMERA, pig(x=1.57), []) == pytest.approx(0.5, abs=0.1)
    assert (render(BLACK, [below, hand]) == render(BLACK, [hand]))[80:160, 110:210].all()


@pytest.mark.parametrize("make", props.PROPS)
def test_every_prop_is_solid_and_lies_on_the_table(make):
    prop = make(np.random.default_rng(0))
    assert prop.outline[:, 2].min() == pytest.approx(0)
    assert render(BLACK, [prop])[120, 160].max() > 0
    assert props.collide(prop, prop.moved(np.array([0.05, 0, 0])))
    assert not props.collide(prop, prop.moved(np.array([8, 0, 0])))
