"""From a recipe's data to scenes with boxes."""

import sys
import zlib
from collections.abc import Sequence
from pathlib import Path

from pydantic import TypeAdapter
from tqdm import tqdm

from scorer.dataset.examples import Example, read_examples
from scorer.dataset.files import files_under, is_picture
from scorer.dataset.folder import Dataset
from scorer.dataset.labels import Author, Label, Pig
from scorer.errors import InputError
from scorer.files import write_atomically
from scorer.synth.export import write_dataset
from scorer.training.data.samples import Mixture, Scene
from scorer.training.recipe import Rendering, Source
from scorer.vision import Vision
from scorer.vision.photo import open_photo

RENDERS_PER_VALIDATION = 25
DRAWN = TypeAdapter(dict[Path, Label | None])
NO_PIGS = Label((), None, Author.PERSON)


def rendered(rendering: Rendering, cache: Path) -> list[Example]:
    """Render the pictures, or take them from the cache if they are there already."""
    spec = rendering.spec
    folder = cache / f"{spec.kind}-{spec.seed}-{zlib.crc32(repr(spec).encode()):08x}"
    if len(Dataset.create(folder).names()) < rendering.count:
        write_dataset(folder, spec, rendering.count)
    return read_examples(folder)[: rendering.count]


class AutoLabeller:
    """Draws boxes with the starting models, as a labels.csv has none, and keeps them for a resumed run."""

    def __init__(self, vision: Vision, path: Path) -> None:
        self._vision, self._path = vision, path
        self._drawn = DRAWN.validate_json(path.read_bytes()) if path.exists() else {}

    def scenes(self, examples: Sequence[Example]) -> list[Scene]:
        new = [example for example in examples if not example.label and example.path not in self._drawn]
        if new:
            for example in tqdm(new, desc="drawing boxes", unit="picture", disable=None):
                self._drawn[example.path] = model_labelled(example, self._vision)
            write_atomically(self._path, DRAWN.dump_json(self._drawn))
        labels = ((example.path, example.label or self._drawn[example.path]) for example in examples)
        return [Scene(path, label) for path, label in labels if label]


def gather(sources: Sequence[Source], labeller: AutoLabeller, cache: Path) -> tuple[Mixture, Mixture | None]:
    """Return the training set and the validation set."""
    training, validation = [], []
    for source in _present(sources):
        train, val = _scenes(source, labeller, cache)
        if not train:
            raise InputError(f"{source.folder or source.pig_free} has no pictures to train on")
        training.append((train, source.weight))
        if val:
            validation.append((val, source.weight))
    return Mixture(training), Mixture(validation) if validation else None


def _present(sources: Sequence[Source]) -> list[Source]:
    """List the sources that exist. This is checked before anything is rendered, which takes long."""
    present = []
    for source in sources:
        folder = source.folder or source.pig_free
        if folder is None or folder.is_dir():
            present.append(source)
        elif source.optional:
            print(f"Training without {folder}, which is absent", file=sys.stderr)
        else:
            raise InputError(f"{folder}: no such folder")
    if not present:
        raise InputError("none of the recipe's data is there")
    return present


def _scenes(source: Source, labeller: AutoLabeller, cache: Path) -> tuple[list[Scene], list[Scene]]:
    if source.render:
        scenes = labeller.scenes(rendered(source.render, cache))
        held = len(scenes) // RENDERS_PER_VALIDATION
        return scenes[held:], scenes[:held]
    if source.folder:
        examples = read_examples(source.folder)
        train = [example for example in examples if example.split in (None, "train")]
        val = [example for example in examples if example.split == "val"]
        return labeller.scenes(train), labeller.scenes(val)
    assert source.pig_free
    return [Scene(path, NO_PIGS) for path in files_under(source.pig_free) if is_picture(path)], []


def model_labelled(example: Example, vision: Vision) -> Label | None:
    """Label the example with the models' boxes, or return None if they cannot part or count the pigs."""
    pigs = vision.read(open_photo(example.path)).pigs
    if len(pigs) != example.pig_count or len({pig.box for pig in pigs}) < len(pigs):
        return None
    if len(example.poses) != len(pigs):
        return Label(tuple(Pig(pig.box, None) for pig in pigs), example.relation, Author.MODEL)
    poses = max(
        (example.poses, example.poses[::-1]),
        key=lambda poses: sum(pig.probabilities[pose] for pig, pose in zip(pigs, poses, strict=True)),
    )
    boxed = tuple(Pig(pig.box, pose) for pig, pose in zip(pigs, poses, strict=True))
    return Label(boxed, example.relation, Author.MODEL)
