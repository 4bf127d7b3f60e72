"""The OpenGL plumbing: one context a process, its programs, and what has been uploaded to it."""

import os
import sys
from functools import cache
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import moderngl
import numpy as np

from scorer.errors import InputError
from scorer.synth.maths import Array
from scorer.synth.mesh import Mesh, SceneObject

SHADERS = Path(__file__).with_name("shaders")
SIZE_STEP = 64  # canvases come in steps, so that few are made and none is much too big to clear
KEPT_PIXELS = 12_000_000  # over all canvases: about 100 MB


def _context() -> Any:
    # Patches are small, and Mesa's threads cost more than they give.
    os.environ.setdefault("LP_NUM_THREADS", "0")
    headless: dict[str, Any] = {"backend": "egl", "libgl": "libGL.so.1", "libegl": "libEGL.so.1"}
    try:
        return moderngl.create_context(standalone=True, **(headless if sys.platform == "linux" else {}))
    except Exception as error:  # moderngl raises no narrower kind
        raise InputError(
            f"rendering needs OpenGL 3.3 ({error}); on Debian or Ubuntu, "
            "install libegl1 libgl1 libegl-mesa0 libgl1-mesa-dri"
        ) from error


def _source(*names: str) -> str:
    return "".join((SHADERS / name).read_text(encoding="utf-8") for name in names)


class Device:
    def __init__(self) -> None:
        self.gl = _context()
        self.gl.gc_mode = "context_gc"
        self.programs = {
            name: self.gl.program(_source("thing.vert"), _source("light.glsl", f"{name}.frag"))
            for name in ("plain", "labelled", "pig")
        }
        self.programs["flat"] = self.gl.program(_source("thing.vert"), _source("flat.frag"))
        self.programs["heights"] = self.gl.program(_source("heights.vert"), _source("blend.frag"))
        self.programs["skin"] = self.gl.program(_source("light.glsl", "skin.vert"), _source("blend.frag"))
        self._arrays: WeakKeyDictionary[Mesh, dict[str, Any]] = WeakKeyDictionary()
        self._canvases: dict[tuple[int, int, str], Any] = {}

    def set(self, program: str, **uniforms: Any) -> None:
        for name, value in uniforms.items():
            uniform = self.programs[program][name]
            if isinstance(value, np.ndarray):
                uniform.write(value.astype("f4").tobytes())
            else:
                uniform.value = value

    def begin(self, width: int, height: int, dtype: str = "f1") -> None:
        """Start on a clear canvas. One of floats keeps the largest value drawn; one of bytes, the nearest."""
        self.gl.gc()
        key = (-(-width // SIZE_STEP) * SIZE_STEP, -(-height // SIZE_STEP) * SIZE_STEP, dtype)
        canvas = self._canvases.pop(key, None) or self.gl.framebuffer(
            self.gl.renderbuffer(key[:2], dtype=dtype), self.gl.depth_renderbuffer(key[:2])
        )
        self._canvases[key] = self._canvas = canvas
        while len(self._canvases) > 1 and sum(w * h for w, h, _ in self._canvases) > KEPT_PIXELS:
            del self._canvases[next(iter(self._canvases))]
        canvas.use()
        canvas.clear()
        canvas.viewport = (0, 0, width, height)
        self._dtype = dtype
        self.gl.front_face = "cw"  # pictures are drawn top row first
        self.gl.blend_equation = moderngl.MAX
        self.gl.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE if dtype == "f1" else moderngl.BLEND)

    def draw(self, program: str, thing: SceneObject, edge: float, instances: int = 1) -> None:
        """Draw a thing, with triangles no larger than `edge` if it has a choice of meshes."""
        place = np.eye(4)
        place[:3, :3], place[3, :3] = thing.rotation.T, thing.position
        self.set(program, place=place)
        self._vertex_array(program, thing.mesh.at_most(edge)).render(instances=instances)

    def read(self) -> Array:
        _, _, width, height = viewport = self._canvas.viewport
        pixels = np.empty((height, width, 4), np.uint8 if self._dtype == "f1" else np.float32)
        self._canvas.read_into(pixels, viewport, components=4, dtype=self._dtype)
        return pixels

    def texture(self, pixels: Array) -> Any:
        height, width, channels = pixels.shape
        dtype = "f1" if pixels.dtype == np.uint8 else "f4"
        texture = self.gl.texture((width, height), channels, np.ascontiguousarray(pixels), dtype=dtype)
        texture.repeat_x = texture.repeat_y = False
        return texture

    def _vertex_array(self, program: str, mesh: Mesh) -> Any:
        arrays = self._arrays.setdefault(mesh, {})
        if not arrays:
            rows = np.c_[mesh.vertices, mesh.normals, mesh.colours, mesh.openness]
            arrays["rows"] = self.gl.buffer(rows.astype("f4").tobytes())
            arrays["faces"] = self.gl.buffer(mesh.faces.astype("i4").tobytes())
        if program not in arrays:
            layout = ("3f 28x", "vertex")
            content = layout if program in ("flat", "heights") else ("3f 3f 4f", "vertex", "normal", "shade")
            arrays[program] = self.gl.vertex_array(
                self.programs[program], [(arrays["rows"], *content)], arrays["faces"]
            )
        return arrays[program]


@cache
def device() -> Device:
    return Device()
