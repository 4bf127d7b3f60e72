"""The reader, which predicts pose, relation and rotation from a crop of one pig."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from scorer.game.poses import Pose, Relation
from scorer.pixels import Box, Image
from scorer.vision.calibration import Calibration, log_softmax
from scorer.vision.evidence import ReaderOutput
from scorer.vision.geometry import nearest_rotation
from scorer.vision.inputs import as_batch, crop, spin
from scorer.vision.models import unusable
from scorer.vision.networks.runtime import Network
from scorer.vision.placing import Shape

NOT_A_PIG = "not_a_pig"
CLASSES = [*Pose, NOT_A_PIG]
# The output's columns: classes, relations, the table's normal in the pig's axes, and the rotation.
HEADS = [len(CLASSES), len(Relation), 3, 9]


class Reader:
    def __init__(self, folder: Path, threads: int | None) -> None:
        self._network = Network(folder, "reader", threads)
        settings = self._network.settings
        try:
            self._side, self._margin = int(settings["crop_side"]), float(settings["crop_margin"])
            self._class_order = [settings["classes"].index(name) for name in CLASSES]
            self._relation_order = [settings["relations"].index(name) for name in Relation]
            self.shape = Shape(
                np.array([settings["up_at_rest"][pose] for pose in Pose]), np.array(settings["surface"])
            )
            self.calibration = Calibration.of_reader(settings.get("calibration", {}))
        except (KeyError, ValueError, TypeError) as error:
            raise unusable(self._network.path, f" has damaged settings: {error}") from error

    def predict(self, views: Sequence[tuple[Image, float]], box: Box) -> ReaderOutput:
        """Each view is a picture, and the angle by which its crop is turned."""
        crops = [crop(image, box, self._side, self._margin, turn) for image, turn in views]
        output = self._network.run(as_batch(crops)).astype(np.float64)
        classes, relations, _, seen = np.split(output, np.cumsum(HEADS)[:-1], axis=1)
        raw = np.stack([spin(-turn) for _, turn in views]) @ seen.reshape(-1, 3, 3)
        rotations = nearest_rotation(raw)
        rotation_confidence = (rotations * raw).sum(axis=(1, 2)) / 3
        classes, relations = classes[:, self._class_order], relations[:, self._relation_order]
        return ReaderOutput(log_softmax(classes), log_softmax(relations), rotations, rotation_confidence)
