"""A frame with its tracked pigs, for drawing."""

from dataclasses import dataclass

from scorer.game import Pose
from scorer.pixels import Box, Image


@dataclass(frozen=True)
class ViewedPig:
    box: Box
    pose: Pose | None  # once it has been read


@dataclass(frozen=True)
class View:
    image: Image
    pigs: tuple[ViewedPig, ...]
    mirrored: bool = False  # the camera mirrors, so the image has been turned back
