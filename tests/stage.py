"""Scenes at a table, composed from sprites. Pigs are 50 px long, as in a webcam's view."""

from functools import cache
from pathlib import Path

import cv2
import numpy as np

from scorer.capture.frames import Frame

SPRITES = Path(__file__).parent / "sprites"
SCALE = 0.625
WIDTH, HEIGHT = 800, 450
PALM = np.array([0, 60])  # from the middle of the hand's sprite to the middle of its palm, upwards
AWAY = HEIGHT + 260
PLACES = [
    [(340, 200), (450, 240)],
    [(520, 150), (420, 110)],
    [(230, 260), (290, 160)],
    [(480, 300), (590, 270)],
]


@cache
def sprite(name):
    image = cv2.imread(str(next(SPRITES.glob(f"{name}.*"))), cv2.IMREAD_UNCHANGED)
    return cv2.resize(image, None, fx=SCALE, fy=SCALE, interpolation=cv2.INTER_AREA)


@cache
def noise(number):
    return np.random.default_rng(number).integers(0, 7, (HEIGHT, WIDTH, 3), np.uint8)


def paste(canvas, name, centre):
    image = sprite(name)
    left, top = np.round(np.array(centre) - np.array(image.shape[1::-1]) / 2).astype(int)
    region = canvas[max(top, 0) : max(top + image.shape[0], 0), max(left, 0) : max(left + image.shape[1], 0)]
    if region.size:
        part = image[max(-top, 0) :, max(-left, 0) :][: region.shape[0], : region.shape[1]]
        alpha = part[..., 3].astype(np.float32) / 255
        region[:] = cv2.blendLinear(np.ascontiguousarray(part[..., :3]), region.copy(), alpha, 1 - alpha)


def between(start, end, share):
    return np.array(start) + (np.array(end) - np.array(start)) * share


def pigs_at(poses, places):
    names = [pose if "-" in pose else f"{pose}-{number}" for number, pose in enumerate(poses.split("+"))]
    return list(zip(names, places, strict=True))


def hand(place, name="hand"):
    return name, np.array(place) + PALM + (0, 60)


class Stage:
    """Each method adds to the script and returns the stage."""

    def __init__(self, lying=None):
        self.pigs = pigs_at(lying, PLACES[0]) if lying else []
        self.props, self.rests = [], []
        self.seconds, self._acts, self._effects = 0.0, [], []
        self._throws = bool(lying)

    def act(self, seconds, draw):
        """`draw(share)` lists the sprites and their places, from the table up."""
        props = list(self.props)
        self._acts.append((self.seconds, seconds, lambda share: props + draw(share)))
        self.seconds += seconds
        return self

    def effect(self, change, seconds=1e9, ago=0):
        """From now on, `change(image, elapsed)` alters the picture."""
        self._effects.append((self.seconds - ago, seconds, change))
        return self

    def wait(self, seconds):
        pigs = list(self.pigs)
        return self.act(seconds, lambda _: pigs)

    def land(self, pigs, seconds=0.5):
        def draw(share):
            starts = [(300 + 200 * number, HEIGHT + 20) for number in range(len(pigs))]
            return [
                (f"tumbling-{(int(share * 11) + 3 * number) % 6}", between(start, place, share**0.6))
                for number, (start, (_, place)) in enumerate(zip(starts, pigs, strict=True))
            ]

        self.act(seconds, draw)
        self.pigs = pigs
        self.rests.append(self.seconds)
        return self

    def throw(self, poses, places=None, rest=1.0):
        places = places or PLACES[self._throws % len(PLACES)]
        self._throws += 1
        return self.land(pigs_at(poses, places)).wait(rest)

    def reach(self, place, after, linger=0.2, seconds=0.3):
        """A hand comes to a place and goes again, and leaves the pigs as `after`."""
        before, away = self.pigs, (place[0], AWAY)
        self.act(seconds, lambda share: [*before, hand(between(away, place, share))])
        self.act(linger, lambda share: [*before, hand(np.array(place) + 6 * np.sin(9 * share))])
        self.pigs = after
        return self.act(seconds, lambda share: [*after, hand(between(place, away, share))])

    @property
    def middle(self):
        return np.mean([place for _, place in self.pigs if place[0] < WIDTH], axis=0)

    def pick_up(self, then=0.3):
        return self.reach(self.middle, []).wait(then)

    def image(self, time, number=0):
        start, seconds, draw = next(act for act in reversed(self._acts) if act[0] <= time + 1e-6)
        image = sprite("table").copy()
        for name, place in draw(min(max(time - start, 0) / seconds, 1)):
            paste(image, name, place)
        image = cv2.add(image, noise(number % 5))
        for begin, lasts, change in self._effects:
            if begin - 1e-6 <= time < begin + lasts - 1e-6:
                image = change(image, time - begin)
        return image

    def timed_images(self, rate=10):
        times = [number / rate for number in range(round(self.seconds * rate))]
        return ((time, self.image(time, number)) for number, time in enumerate(times))

    def frames(self):
        return (Frame(round(time, 3), image) for time, image in self.timed_images())


def shifted(image, right, down, degrees=0):
    move = cv2.getRotationMatrix2D((WIDTH / 2, HEIGHT / 2), degrees, 1)
    move[:, 2] += right, down
    return cv2.warpAffine(image, move, (WIDTH, HEIGHT), borderMode=cv2.BORDER_REFLECT)


def lit(image, gain):
    return cv2.convertScaleAbs(image, alpha=gain)
