"""The owner's pictures: as a training set and a validation set."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from scorer.dataset.folder import Dataset
from scorer.dataset.labels import Picture, Pig
from scorer.dataset.stats import tallies, tuning_needs
from scorer.errors import InputError
from scorer.pixels import Box
from scorer.training.data.packed import LabelledImage
from scorer.vision.inputs import resize
from scorer.vision.photo import open_photo

VALIDATION_SHARE, MOST_VALIDATION_SHARE = 0.25, 0.4
LEAST_VALIDATION = 4
# A few minutes of fine-tuning cannot use more, and they are all held in memory.
MOST_TRAIN, MOST_VALIDATION = 200, 60
LONGEST_PIG, LONGEST_SIDE = 128, 1920  # pixels


def split_by_clip(pictures: Sequence[Picture]) -> tuple[list[Picture], list[Picture]]:
    """Split into training and validation by whole clips. The `test` split is never trained on."""
    validation = [picture for picture in pictures if picture.split == "test"]
    clips = defaultdict(list)
    for picture in pictures:
        if picture.split != "test":
            clips[picture.clip].append(picture)
    for clip in sorted(clips, key=lambda clip: (clips[clip][0].split != "val", zlib.crc32(clip.encode()))):
        fits = len(validation) + len(clips[clip]) <= MOST_VALIDATION_SHARE * len(pictures)
        if fits and len(validation) < VALIDATION_SHARE * len(pictures):
            validation += clips.pop(clip)
    train = [picture for clip in clips.values() for picture in clip]
    if len(validation) < LEAST_VALIDATION:
        # No clip is small enough to spare, as after one game: hold out the end of the last.
        kept = len(train) - round(VALIDATION_SHARE * len(pictures)) + len(validation)
        train, validation = train[:kept], validation + train[kept:]
    return train, validation


def load_splits(root: Path) -> tuple[list[LabelledImage], list[LabelledImage]]:
    """Load the training set and the validation set."""
    dataset = Dataset.open(root)
    pictures = list(dataset)
    usable = [picture for picture in pictures if picture.split != "test"]
    if needs := tuning_needs(Counter(key for picture in usable for key in tallies(picture))):
        raise InputError(f"{root}: {needs}; pigscore label --camera 0 asks for what is lacking")
    train, validation = split_by_clip(pictures)
    return _loaded(dataset, train, MOST_TRAIN), _loaded(dataset, validation, MOST_VALIDATION)


def _loaded(dataset: Dataset, pictures: list[Picture], most: int) -> list[LabelledImage]:
    if len(pictures) > most:
        pictures = [pictures[number * len(pictures) // most] for number in range(most)]
    return [_load(dataset, picture) for picture in pictures]


def _load(dataset: Dataset, picture: Picture) -> LabelledImage:
    """Load a picture with its boxes and poses alone, even where a renderer knew more."""
    assert picture.label
    longest_pig = max((pig.box.length for pig in picture.label.pigs), default=1)
    scale = min(1, LONGEST_PIG / longest_pig, LONGEST_SIDE / max(picture.width, picture.height))
    pigs = tuple(Pig(Box(*(edge * scale for edge in pig.box)), pig.pose) for pig in picture.label.pigs)
    label = replace(picture.label, pigs=pigs, normal=None, focal=None)
    return LabelledImage(resize(open_photo(dataset.image_path(picture)), scale), label, picture.clip)


def by_camera(examples: Sequence[LabelledImage]) -> list[list[int]]:
    """Group the indices that may share a table normal: each longer clip, then the rest by their shape."""
    lengths = Counter(example.clip for example in examples)
    groups: dict[object, list[int]] = defaultdict(list)
    for index, example in enumerate(examples):
        shape = round(example.image.shape[1] / example.image.shape[0], 1)
        groups[example.clip if lengths[example.clip] >= LEAST_VALIDATION else shape].append(index)
    return list(groups.values())
