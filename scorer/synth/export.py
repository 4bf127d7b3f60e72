"""Rendered pictures as a dataset on disk, with a contact sheet."""

from pathlib import Path

import cv2
import numpy as np
from tqdm import tqdm

from scorer.dataset import labels
from scorer.dataset.folder import Dataset, encode
from scorer.errors import InputError
from scorer.files import write_atomically
from scorer.pixels import Box, Image
from scorer.synth.generator import Picture, SceneGenerator
from scorer.synth.scenes import SceneSpec

SHEET_NAME = "contact-sheet.jpg"
TILE, COLUMNS, ROWS = 256, 6, 5
INK = (80, 255, 80)


def write_dataset(root: Path, spec: SceneSpec, count: int) -> None:
    """Put the spec's first `count` pictures in the dataset at `root`. A stopped run goes on where it was."""
    generator, dataset = SceneGenerator(spec), Dataset.create(root)
    stored = set(dataset.names())
    on_sheet = set(np.linspace(0, count - 1, min(count, COLUMNS * ROWS)).round().tolist())
    tiles = []
    for index in tqdm(range(count), unit="picture", disable=None):
        name = f"{spec.kind}-{spec.seed}-{index:06}"
        if name in stored and index not in on_sheet:
            continue
        picture = generator.picture(index)
        if name not in stored:
            dataset.add(name, picture.image, picture.label, clip=picture.clip)
        elif index == 0 and not _is_same(picture, dataset.get(name)):
            raise InputError(
                f"{root}: holds other pictures of this kind and seed; change --seed or the folder"
            )
        if index in on_sheet:
            tiles.append(_tile(picture))
    tiles += [np.zeros_like(tiles[0])] * (-len(tiles) % COLUMNS)
    rows = [np.hstack(tiles[start : start + COLUMNS]) for start in range(0, len(tiles), COLUMNS)]
    write_atomically(root / SHEET_NAME, encode(np.vstack(rows)))


def _is_same(picture: Picture, record: labels.Picture) -> bool:
    if record.label is None or picture.image.shape[:2] != (record.height, record.width):
        return False
    now, before = (
        [label.focal or 0, *np.ravel([pig.box for pig in label.pigs])]
        for label in (picture.label, record.label)
    )
    return len(now) == len(before) and np.allclose(now, before, atol=1)


def _tile(picture: Picture) -> Image:
    """The part of a picture that has the pigs, with their boxes and labels."""
    height, width = picture.image.shape[:2]
    corners = np.reshape([pig.box for pig in picture.pigs] or [Box(0, 0, width, height)], (-1, 2))
    side = min(max(np.ptp(corners, axis=0).max() * 1.6, TILE), max(width, height))
    corner = np.clip(corners.mean(0) - side / 2, 0, np.maximum((width - side, height - side), 0))
    zoom = TILE / side
    tile = cv2.warpAffine(picture.image, np.c_[np.eye(2), -corner] * zoom, (TILE, TILE))
    for pig in picture.pigs:
        start, end = ((np.reshape(pig.box, (2, 2)) - corner) * zoom).round().astype(int).tolist()
        cv2.rectangle(tile, start, end, INK)
    words = [pig.pose or "pig" for pig in picture.pigs] or ["no pigs"]
    if picture.relation:
        words.append(f"{picture.gap_mm:.1f} mm" if picture.gap_mm else picture.relation)
    tile[:18] = tile[:18] // 3
    return cv2.putText(tile, ", ".join(words), (4, 13), cv2.FONT_HERSHEY_SIMPLEX, 0.42, INK, 1, cv2.LINE_AA)
