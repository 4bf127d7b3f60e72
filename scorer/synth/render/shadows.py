"""The shadows of a few things that lie close together, as a small map of the table under them."""

import math
from collections.abc import Sequence
from itertools import product

import cv2
import numpy as np

from scorer.pixels import Image
from scorer.synth.maths import GAMMA, Array
from scorer.synth.mesh import SceneObject
from scorer.synth.render.camera import Camera
from scorer.synth.render.gl import device
from scorer.synth.render.lighting import Lighting

MOST_TEXELS = 126  # along the map's longer side
PENUMBRA = 0.55  # of a lamp's softness times the height of what casts the shadow
SELF_PENUMBRA = 0.12
CONTACT_BLUR, ROOM_BLUR = 0.05, 0.22


def _blur(plane: Array, sigma: float) -> Array:
    """Two box filters: nearly a Gaussian, at a cost that does not grow with its width."""
    if sigma < 2:
        return cv2.GaussianBlur(plane, (0, 0), max(sigma, 0.6))
    box = (2 * round(sigma * 1.2) + 1,) * 2
    return cv2.blur(cv2.blur(plane, box), box)


class Shadows:
    def __init__(self, things: Sequence[SceneObject], lighting: Lighting, pig_px: float) -> None:
        points = np.concatenate([thing.place(thing.mesh.extremes) for thing in things])
        self.lowest, self.highest = max(float(points[:, 2].min()), 0), max(float(points[:, 2].max()), 0.01)
        lamps = lighting.lamps
        slopes = np.array([lamp.slope * lamp.power.any() for lamp in lamps] + [np.zeros(2)])
        spots = (points[:, :2] + slopes[:, None] * points[:, 2:]).reshape(-1, 2)
        self._room_blur = ROOM_BLUR * (1 + self.lowest + self.highest / 2)
        widest = max(lamp.softness for lamp in lamps) * PENUMBRA * self.highest
        margin = 2.4 * max(widest, self._room_blur)
        self.corner = spots.min(0) - margin
        extent = spots.max(0) + margin - self.corner
        self.texel = max(extent.max() / MOST_TEXELS, 1.8 / pig_px)
        width, height = np.ceil(extent / self.texel).astype(int).tolist()
        self.area = np.r_[self.corner, width * self.texel, height * self.texel]

        device().begin(width, height, "f4")
        device().set("heights", slopes=slopes, area=self.area)
        for thing in things:
            device().draw("heights", thing, 4 * self.texel, instances=len(slopes))
        *heights, nearness, _ = cv2.split(device().read())

        shares, moments = [self._room_share(nearness)], []
        for lamp, plane in zip(lamps, heights, strict=False):
            shares.append(self._lamp_share(plane, lamp.softness))
            blur = lamp.softness * SELF_PENUMBRA / self.texel
            moments += [_blur(plane, blur), _blur(plane * plane, blur)]
        sources = np.array([lighting.ambient, *(lamp.on_table for lamp in lamps)]) / lighting.on_table
        self.shade = cv2.transform(cv2.merge(shares), sources.T)
        self.texture = device().texture(cv2.merge(moments))

    def _lamp_share(self, heights: Array, softness: float) -> Array:
        """A shadow is sharp at a thing's feet, and softer the higher its edge."""
        high = np.maximum(heights - self.lowest, 0) / (self.highest - self.lowest + 1e-3)
        low = (heights > 0) - high
        spread = softness * PENUMBRA / self.texel
        low_height = 0.85 * self.lowest + 0.15 * self.highest
        shadow = _blur(low, spread * low_height) + _blur(high, spread * self.highest)
        return np.asarray(np.maximum(1 - shadow, 0))

    def _room_share(self, nearness: Array) -> Array:
        contact = _blur(cv2.pow(nearness, 6), CONTACT_BLUR / self.texel)
        return np.asarray((1 - 0.7 * contact) * (1 - 0.7 * _blur(nearness, self._room_blur / self.texel)))

    def shade_at(self, point: Array) -> Array:
        """The share of light that is left at a spot of the table."""
        column, row = np.floor((point[:2] - self.corner) / self.texel).astype(int)
        inside = 0 <= row < self.shade.shape[0] and 0 <= column < self.shade.shape[1]
        return np.asarray(self.shade[row, column]) if inside else np.ones(3)

    def darken(self, picture: Image, camera: Camera) -> None:
        left, near, width, depth = self.area
        corners = np.array(list(product((left, left + width), (near, near + depth), (0,))))
        window = camera.window(corners, 0)
        if window is None:
            return
        shade = cv2.convertScaleAbs(cv2.pow(self.shade, 1 / GAMMA), alpha=255)
        # A coarse map is warped small and then enlarged, which costs far less.
        shrink = max(1, min(4, int(self.texel * camera.pig_px(corners.mean(0)) / 1.5)))
        to_table = np.array([[self.texel, 0, left], [0, self.texel, near], [0, 0, 1]])
        size = math.ceil(window.width / shrink), math.ceil(window.height / shrink)
        homography = camera.homography(to_table, window, shrink)
        warped = cv2.warpPerspective(shade, homography, size, borderValue=(255, 255, 255))
        if shrink > 1:
            warped = cv2.resize(warped, None, fx=shrink, fy=shrink)[: window.height, : window.width]
        patch = picture[window.slices]
        cv2.multiply(patch, warped, patch, 1 / 255)
