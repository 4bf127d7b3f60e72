from dataclasses import replace

import numpy as np
import pytest

pytest.importorskip("torch")

from scorer.dataset.examples import Example
from scorer.errors import InputError
from scorer.game.poses import Relation
from scorer.training import calibrate as fitting
from scorer.training.cases import cases
from scorer.training.tuning.rehearsal import EXAM, PRACTICE, load_shots
from scorer.vision.clues import study
from scorer.vision.inference import conclude
from tests.vision.pictures import save, shipped


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    folder, examples = tmp_path_factory.mktemp("exam"), []
    stacks = [shot for shot in load_shots(PRACTICE) if shot.label.relation is Relation.STACKED]
    for number, shot in enumerate(stacks[:15] + load_shots(EXAM)[:105]):
        path = save(folder / f"{number}.png", shot.image)
        examples.append(Example(path, "", 2, (), shot.label.relation, shot.label))
    return list(cases(shipped(), examples, seed=0))


@pytest.fixture
def calibrate(monkeypatch):
    monkeypatch.setattr(fitting, "LEAST_CASES", 40)
    return lambda some: fitting.calibrate(some, shipped().shape)


def readings(some, calibration):
    shape = shipped().shape
    return [
        (case, conclude([study(each, shape) for each in case.evidence], shape, calibration, case.normal))
        for case in some
    ]


def test_odds_fitted_on_some_pictures_hold_on_others(seen, calibrate):
    others = readings(seen[80:], calibrate(seen[:80]))
    confidence, right = np.transpose(
        [
            (pig.confidence, truth is not None and pig.pose is truth.pose)
            for case, reading in others
            if case.label.relation is Relation.APART
            for pig, truth in zip(reading.pigs, case.truths, strict=True)
        ]
    )
    assert confidence.mean() == pytest.approx(right.mean(), abs=0.1)
    assert right[confidence > 0.9].mean() > 0.95
    apart = {True: [], False: []}
    for case, reading in others:
        if reading.relation and all(case.truths):
            apart[case.label.relation is Relation.APART].append(reading.relation_odds[Relation.APART])
    assert np.mean(apart[True]) > 0.85 > 0.35 > np.mean(apart[False])


def test_networks_that_are_often_wrong_are_trusted_less(seen, calibrate):
    swapped = [replace(case, truths=case.truths[::-1]) if n % 2 else case for n, case in enumerate(seen)]
    honest, doubted = (
        np.mean([pig.confidence for _, reading in readings(seen, calibrate(some)) for pig in reading.pigs])
        for some in (seen, swapped)
    )
    assert doubted < honest - 0.2


def test_too_few_pictures_or_no_contacts_are_refused(seen, calibrate):
    with pytest.raises(InputError, match="at least 40 pictures"):
        calibrate(seen[:39])
    with pytest.raises(InputError, match="touch and are stacked"):
        calibrate([case for case in seen if case.label.relation is Relation.APART])
