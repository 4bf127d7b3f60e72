from dataclasses import replace

import numpy as np
import pytest

pytest.importorskip("torch")

from scorer.dataset.examples import Example
from scorer.errors import InputError
from scorer.game.poses import Relation
from scorer.training import calibrate as fitting
from scorer.training.data.calibration_set import calibration_samples
from scorer.training.data.packed import RENDERED_TRAIN, RENDERED_VALIDATION, load_pack
from scorer.vision.features import estimate_pig
from scorer.vision.postprocessing import make_reading
from tests.vision.pictures import save, shipped

pytestmark = pytest.mark.slow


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
    shape = shipped().shape
    return [
        (
            sample,
            make_reading(
                [estimate_pig(each, shape) for each in sample.evidence],
                sample.pair_output,
                sample.contact_output,
                shape,
                calibration,
                sample.normal,
            ),
        )
        for sample in some
    ]


def test_probabilities_fitted_on_some_pictures_hold_on_others(seen, calibrate):
    others = readings(seen[80:], calibrate(seen[:80]))
    confidence, right = np.transpose(
        [
            (pig.confidence, truth is not None and pig.pose is truth.pose)
            for sample, reading in others
            if sample.label.relation is Relation.APART
            for pig, truth in zip(reading.pigs, sample.truths, strict=True)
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


def test_networks_that_are_often_wrong_are_trusted_less(seen, calibrate):
    swapped = [
        replace(sample, truths=sample.truths[::-1]) if n % 2 else sample for n, sample in enumerate(seen)
    ]
    honest, doubted = (
        np.mean([pig.confidence for _, reading in readings(seen, calibrate(some)) for pig in reading.pigs])
        for some in (seen, swapped)
    )
    assert doubted < honest - 0.2


def test_too_few_pictures_or_no_contacts_are_refused(seen, calibrate):
    with pytest.raises(InputError, match="at least 40 pictures"):
        calibrate(seen[:39])
    with pytest.raises(InputError, match="touch and are stacked"):
        calibrate([sample for sample in seen if sample.label.relation is Relation.APART])
