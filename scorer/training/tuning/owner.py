"""The owner's pictures: those to practise on, and those held out to judge the result."""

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
from scorer.training.tuning.rehearsal import Shot
from scorer.vision.inputs import resize
from scorer.vision.photo import open_photo

HELD_OUT_SHARE, MOST_HELD_OUT_SHARE = 0.25, 0.4
LEAST_HELD_OUT = 4
# A few minutes of practice cannot use more, and they are all held in memory.
MOST_PRACTICE, MOST_HELD_OUT = 200, 60
LONGEST_PIG, LONGEST_SIDE = 128, 1920  # pixels


def divide(pictures: Sequence[Picture]) -> tuple[list[Picture], list[Picture]]:
    """Into practice and held out, by whole clips. The `test` split is never practised on."""
    held = [picture for picture in pictures if picture.split == "test"]
    clips = defaultdict(list)
    for picture in pictures:
        if picture.split != "test":
            clips[picture.clip].append(picture)
    for clip in sorted(clips, key=lambda clip: (clips[clip][0].split != "val", zlib.crc32(clip.encode()))):
        fits = len(held) + len(clips[clip]) <= MOST_HELD_OUT_SHARE * len(pictures)
        if fits and len(held) < HELD_OUT_SHARE * len(pictures):
            held += clips.pop(clip)
    practice = [picture for clip in clips.values() for picture in clip]
    if len(held) < LEAST_HELD_OUT:
        # No clip is small enough to spare, as after one game: hold out the end of the last.
        kept = len(practice) - round(HELD_OUT_SHARE * len(pictures)) + len(held)
        practice, held = practice[:kept], held + practice[kept:]
    return practice, held


def owner_shots(root: Path) -> tuple[list[Shot], list[Shot]]:
    """To practise on, and held out."""
    dataset = Dataset.open(root)
    pictures = list(dataset)
    usable = [picture for picture in pictures if picture.split != "test"]
    if needs := tuning_needs(Counter(key for picture in usable for key in tallies(picture))):
        raise InputError(f"{root}: {needs}; pigscore label --camera 0 asks for what is lacking")
    practice, held = divide(pictures)
    return _loaded(dataset, practice, MOST_PRACTICE), _loaded(dataset, held, MOST_HELD_OUT)


def _loaded(dataset: Dataset, pictures: list[Picture], most: int) -> list[Shot]:
    if len(pictures) > most:
        pictures = [pictures[number * len(pictures) // most] for number in range(most)]
    return [_shot(dataset, picture) for picture in pictures]


def _shot(dataset: Dataset, picture: Picture) -> Shot:
    """With boxes and poses alone, even where a renderer knew more."""
    assert picture.label
    longest_pig = max((pig.box.length for pig in picture.label.pigs), default=1)
    scale = min(1, LONGEST_PIG / longest_pig, LONGEST_SIDE / max(picture.width, picture.height))
    pigs = tuple(Pig(Box(*(edge * scale for edge in pig.box)), pig.pose) for pig in picture.label.pigs)
    label = replace(picture.label, pigs=pigs, normal=None, focal=None)
    return Shot(resize(open_photo(dataset.image_path(picture)), scale), label, picture.clip)


def by_camera(shots: Sequence[Shot]) -> list[list[int]]:
    """Groups of indices that may share a table normal: each longer clip, then the rest by their shape."""
    lengths = Counter(shot.clip for shot in shots)
    groups: dict[object, list[int]] = defaultdict(list)
    for index, shot in enumerate(shots):
        shape = round(shot.image.shape[1] / shot.image.shape[0], 1)
        groups[shot.clip if lengths[shot.clip] >= LEAST_HELD_OUT else shape].append(index)
    return list(groups.values())
