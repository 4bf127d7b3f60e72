from dataclasses import replace

import numpy as np
import pytest

pytest.importorskip("torch")

from scipy.special import expit, log_expit

from scorer.dataset.examples import Example
from scorer.errors import InputError
from scorer.game.poses import Relation
from scorer.training import calibrate as fitting
from scorer.training.data.calibration_set import calibration_samples
from scorer.training.data.packed import RENDERED_TRAIN, RENDERED_VALIDATION, load_pack
from scorer.training.linear_models import fit_linear
from scorer.vision import contacts
from scorer.vision.layouts import choose_layout
from scorer.vision.postprocessing import conclude
from tests.vision.pictures import save, shipped


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    folder, examples = tmp_path_factory.mktemp("exam"), []
    stacks = [example for example in load_pack(RENDERED_TRAIN) if example.label.relation is Relation.STACKED]
    for number, example in enumerate(stacks[:15] + load_pack(RENDERED_VALIDATION)[:105]):
        path = save(folder / f"{number}.png", example.image)
        examples.append(Example(path, "", 2, (), example.label.relation, example.label))
    return list(calibration_samples(shipped(), examples, seed=0))


@pytest.fixture
def calibrate(monkeypatch):
    monkeypatch.setattr(fitting, "LEAST_SAMPLES", 40)
    return lambda some: fitting.calibrate(some, shipped().shape)


def readings(some, calibration):
    return [
        (each, conclude(replace(each.reading, posed=False), shipped().shape, calibration, each.normal))
        for each in some
    ]


@pytest.mark.slow
def test_probabilities_fitted_on_some_pictures_hold_on_others(seen, calibrate, monkeypatch):
    monkeypatch.setattr(contacts, "THROWN_ODDS", (0.5, 0.5))  # contacts are common here, unlike in a game
    others = readings(seen[80:], calibrate(seen[:80]))
    confidence, right = np.transpose(
        [
            (pig.confidence, truth is not None and pig.pose is truth.pose)
            for sample, reading in others
            if sample.label.relation is Relation.APART
            for pig, truth in zip(reading.pigs, sample.truths, strict=False)  # a heap has one truth
            if truth is None or truth.pose  # a mirrored pig has none
        ]
    )
    assert confidence.mean() == pytest.approx(right.mean(), abs=0.1)
    assert right[confidence > 0.9].mean() > 0.95
    apart = {True: [], False: []}
    for sample, reading in others:
        if reading.relation and all(sample.truths):
            apart[sample.label.relation is Relation.APART].append(
                reading.relation_probabilities[Relation.APART]
            )
    assert np.mean(apart[True]) > 0.85 > 0.35 > np.mean(apart[False])


@pytest.mark.slow
def test_layouts_fitted_on_some_pictures_count_the_pigs_of_others(seen, calibrate):
    weights = calibrate(seen[:80]).layout
    counts = [choose_layout(each.proposals, shipped().shape, weights, True)[0].count for each in seen[80:]]
    assert counts.count(2) >= 0.85 * len(counts)


def test_a_linear_model_recovers_known_weights():
    rng = np.random.default_rng(0)
    values = rng.normal(5, 10, 4000)
    truth = (rng.random(4000) < expit(0.2 * values - 1))[:, None]
    [weights] = fit_linear(
        [{"always": 1, "value": value} for value in values],
        lambda logits: (-log_expit(np.where(truth, logits, -logits)).sum(), expit(logits) - truth),
    )
    assert weights == pytest.approx({"always": -1, "value": 0.2}, rel=0.12)


@pytest.mark.slow
def test_networks_that_are_often_wrong_are_trusted_less(seen, calibrate):
    swapped = [
        replace(sample, truths=sample.truths[::-1]) if n % 2 else sample for n, sample in enumerate(seen)
    ]
    honest, doubted = (
        np.mean([pig.confidence for _, reading in readings(seen, calibrate(some)) for pig in reading.pigs])
        for some in (seen, swapped)
    )
    assert doubted < honest - 0.2


@pytest.mark.slow
def test_too_few_pictures_or_no_contacts_are_refused(seen, calibrate):
    with pytest.raises(InputError, match="at least 40 pictures"):
        calibrate(seen[:39])
    with pytest.raises(InputError, match="touch and are stacked"):
        calibrate([sample for sample in seen if sample.label.relation is Relation.APART])
