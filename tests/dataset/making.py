"""Small datasets, as we and other tools write them."""

import itertools

import numpy as np
import PIL.Image

from scorer.dataset.folder import Dataset
from scorer.dataset.labels import Author, Label, Pig
from scorer.game.poses import Pose, Relation
from scorer.pixels import Box
from tests.stage import paste, pigs_at, sprite

WIDTH, HEIGHT = 200, 100
TWO_PIGS = "0 0.2 0.5 0.2 0.4\n1 0.7 0.5 0.1 0.2\n"
BOXES = [(20, 30, 60, 70), (130, 40, 150, 60)]
_seeds = itertools.count()


def noise(width=WIDTH, height=HEIGHT):
    return np.random.default_rng(next(_seeds)).integers(0, 256, (height, width, 3), np.uint8)


def write(root, files):
    """None stands for a picture unlike any other."""
    for name, content in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if content is None:
            PIL.Image.fromarray(noise()).save(path)
        else:
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return root


def sideways(path, upright, orientation=6):
    """Save an RGB picture as a phone does: turned, with a tag that turns it back."""
    exif = PIL.Image.Exif()
    exif[0x0112] = orientation
    back = {5: "TRANSPOSE", 6: "ROTATE_90", 7: "TRANSVERSE", 8: "ROTATE_270"}[orientation]
    path.parent.mkdir(parents=True, exist_ok=True)
    PIL.Image.fromarray(upright).transpose(PIL.Image.Transpose[back]).save(path, exif=exif, quality=95)


def pigs_in(root):
    """By picture: each pig's pose and box, or None where there is no label."""
    return {
        picture.name: picture.label and [(pig.pose, tuple(map(round, pig.box))) for pig in picture.label.pigs]
        for picture in Dataset.open(root).pictures()
    }


def label(*poses, relation=None, by=Author.PERSON):
    pigs = tuple(Pig(Box(*box), pose and Pose(pose)) for pose, box in zip(poses, BOXES, strict=False))
    return Label(pigs, relation or (Relation.APART if len(pigs) == 2 else None), by)


def table(poses, number=0):
    """Pigs at rest in a webcam's view, somewhere else for each number. Also gives their middles."""
    places = [(120 + 31 * (number % 12), 110 + 47 * (number % 5)), (640, 120 + 29 * (number % 8))]
    pigs = pigs_at(poses, places[: poses.count("+") + 1]) if poses else []
    image = sprite("table").copy()
    for name, place in pigs:
        paste(image, name, place)
    return image, places[: len(pigs)]


def owner_dataset(root, count=16):
    """Rightly labelled throws of the common poses, from one game."""
    dataset = Dataset.create(root)
    throws = itertools.cycle(["side_dot+razorback", "side_blank+trotter", "razorback+side_blank"])
    for number, poses in zip(range(count), throws, strict=False):
        image, places = table(poses, number)
        boxes = [Box(x - 24, y - 22, x + 24, y + 22) for x, y in places]
        pigs = tuple(Pig(box, Pose(pose)) for box, pose in zip(boxes, poses.split("+"), strict=True))
        dataset.add(f"t{number:02}", image, Label(pigs, Relation.APART, Author.PERSON), clip="game")
    return dataset
