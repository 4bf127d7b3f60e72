"""What programs written against the first release may rely on. Names may be added here, but never removed."""

import inspect
from dataclasses import FrozenInstanceError, replace

import pytest

import scorer.vision
from scorer.game import Pose, Relation
from scorer.pixels import Box
from scorer.vision import Pig, Reading, Sighting, Vision
from tests.vision.pictures import shipped, table

METHODS = {
    "__init__": "models threads",
    "find": "image pig_length",
    "search": "image",
    "read": "image normal",
    "read_at": "images sightings normal",
    "examine": "images sightings",
    "with_meeting": "images pigs",
    "settle": "reading normal",
}
FIELDS = {
    Pig: "box odds trust cut rotation clarity normals odds_alone",
    Reading: "pigs relation_odds gap_mm evidence",
    Sighting: "box score",
}


def test_the_names_and_the_arguments_of_methods():
    assert {"Pig", "Reading", "Sighting", "Vision"} <= set(scorer.vision.__all__)
    for method, names in METHODS.items():
        parameters = list(inspect.signature(getattr(Vision, method)).parameters)
        assert parameters[1 : 1 + len(names.split())] == names.split()
    assert shipped().models.is_dir() and shipped().shape.up_at_rest.shape == (6, 3)


@pytest.mark.parametrize("cls", FIELDS)
def test_every_field_by_position_by_keyword_and_in_replace(cls):
    values = {name: object() for name in FIELDS[cls].split()}
    for made in (cls(*values.values()), cls(**values)):
        assert {name: getattr(made, name) for name in values} == values
    for name in values:
        changed = replace(made, **{name: "changed"})
        assert {name: getattr(changed, name) for name in values} == values | {name: "changed"}
        with pytest.raises(FrozenInstanceError):
            setattr(made, name, None)


def test_what_is_derived_follows_a_field_under_either_name():
    pig = Pig(Box(0, 0, 1, 1), odds={Pose.TROTTER: 0.8}, trust=0.5)
    assert (pig.pose, pig.confidence) == (Pose.TROTTER, 0.4)
    assert replace(pig, probabilities={Pose.JOWLER: 1}).odds == {Pose.JOWLER: 1}
    assert Reading(relation_odds={Relation.STACKED: 1}).relation is Relation.STACKED


def test_a_reading_can_be_put_together_from_its_steps():
    vision, image = shipped(), table(("touching", (240, 160)))
    found = vision.find(image)
    evidence = vision.with_meeting([image], vision.examine([image], found))
    assert evidence[0].meeting is not None and evidence[0].looks.classes.shape == (3, 7)
    by_steps = vision.settle(Reading(evidence=tuple(evidence)), None)
    assert by_steps.relation_odds == pytest.approx(vision.read_at([image], found).relation_odds)
