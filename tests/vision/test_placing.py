import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorer.pixels import Box
from scorer.vision.geometry import Lens, nearest_rotation, unit
from scorer.vision.placing import PIG_MM, measure_gap, place
from tests.vision.pictures import shipped

LENS = Lens(1280, 720, 1200)


@settings(max_examples=30)
@given(seed=st.integers(0, 10_000), apart=st.floats(0.9, 2), elevation=st.floats(0.6, 1.5))
def test_true_boxes_and_rotations_give_the_true_gap(seed, apart, elevation):
    rng, surface = np.random.default_rng(seed), shipped().shape.surface
    normal = np.array([0, -np.cos(elevation), -np.sin(elevation)])
    along = unit(np.cross(normal, rng.normal(size=3)))
    placed, points = [], []
    for spot in (np.array([3, 1, 20]), np.array([3, 1, 20]) + apart * along):
        rotation = nearest_rotation(rng.normal(size=(3, 3)))
        turned = surface @ rotation.T
        points.append(turned + spot - normal * (turned @ normal).min())
        pixels = points[-1][:, :2] / points[-1][:, 2:] * LENS.focal + (640, 360)
        placed.append(place(surface, rotation, Box(*pixels.min(axis=0), *pixels.max(axis=0)), LENS))
    truth = PIG_MM * np.linalg.norm(points[0][:, None] - points[1], axis=-1).min()
    gap = measure_gap(placed, normal)
    assert gap == pytest.approx(truth, abs=0.2)
    assert max(pig.misfit for pig in placed) < 0.01
