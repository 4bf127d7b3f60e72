"""A scoreboard, drawn on a video's pictures in the page's font and colours."""

import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np
import PIL.Image
from numpy.typing import NDArray
from PIL import ImageDraw, ImageFont

from scorer.pixels import Image
from scorer.recording.scoreboard import Board, Score

PAGE_FONT = Path(__file__).parents[1] / "web" / "static" / "fonts" / "fredoka.woff2"
# For names in other alphabets. Pillow looks for these among the fonts of Linux, Windows and macOS.
OTHER_FONTS = (
    *("DejaVuSans-Bold.ttf", "NotoSans-Bold.ttf", "NotoSansCJK-Bold.ttc"),
    *("segoeuib.ttf", "msyhbd.ttc", "malgunbd.ttf", "NirmalaB.ttf", "Arial Unicode.ttf"),
)
FELT, CREAM, GOLD, INK, FADED = "#0b3129e0", "#fff8ee", "#ffcb45", "#38202b", "#8fa89e"
TEXT_SHARE = 1 / 26  # the height of a name, of the mean of the picture's sides
_NO_GLYPH = "\U0010ffff"
Patch = tuple[int, int, NDArray[np.uint8], NDArray[np.float32]]  # left, top, colours, opacity


class Overlay:
    def __init__(self, boards: Sequence[tuple[float, Board]]) -> None:
        self._boards = boards
        self._shown: tuple[Board, int, int] | None = None
        self._patches: list[Patch] = []

    def draw(self, time: float, image: Image) -> None:
        _, board = self._boards[bisect_right(self._boards, time, key=lambda timed: timed[0]) - 1]
        if (shown := (board, image.shape[1], image.shape[0])) != self._shown:
            self._shown, self._patches = shown, [_patch(*placed) for placed in _laid_out(*shown)]
        for left, top, colours, opacity in self._patches:
            under = image[top : top + colours.shape[0], left : left + colours.shape[1]]
            if top >= 0 and under.shape == colours.shape:  # in a tiny picture it may not fit
                under[:] = cv2.blendLinear(colours, under, opacity, 1 - opacity)


def _patch(left: int, top: int, label: PIL.Image.Image) -> Patch:
    pixels = np.asarray(label)
    return left, top, pixels[..., 2::-1].copy(), pixels[..., 3] / np.float32(255)


def _laid_out(board: Board, width: int, height: int) -> Iterator[tuple[int, int, PIL.Image.Image]]:
    """The scores go in rows along the bottom, and the news into a corner, where pigs seldom land."""
    size = max(round(math.sqrt(width * height) * TEXT_SHARE), 8)
    gap = size // 2
    widest = width - 2 * gap
    rows: list[list[PIL.Image.Image]] = [[]]
    for score in board.scores:
        label = _score_label(score, size if len(board.scores) <= 6 else size * 2 // 3, widest)
        if rows[-1] and sum(each.width + gap for each in rows[-1]) + label.width > widest:
            rows.append([])
        rows[-1].append(label)
    top = height
    for row in reversed(rows):
        left, top = (width + gap - sum(label.width + gap for label in row)) // 2, top - row[0].height - gap
        for label in row:
            yield left, top, label
            left += label.width + gap
    if board.news:
        yield gap, gap, _label(board.news, round(1.1 * size), INK, CREAM, widest)
    if board.winner:
        label = _label(board.winner, round(2.2 * size), INK, GOLD, widest)
        yield (width - label.width) // 2, 3 * size, label


def _score_label(score: Score, size: int, widest: int) -> PIL.Image.Image:
    text = f"{score.name}  {score.total}{f'  +{score.at_stake}' if score.at_stake else ''}"
    if score.at_stake is None:
        return _label(text, size, FADED if score.out else CREAM, FELT, widest)
    return _label(text, size, INK, GOLD, widest)


def _label(text: str, size: int, ink: str, ground: str, widest: int) -> PIL.Image.Image:
    """Return the text on a rounded ground. It is drawn twice as large and scaled down, for smooth corners."""
    font = _font_for(text, 2 * size)
    width, height = round(font.getlength(text)) + 2 * size, round(3.2 * size)
    label = PIL.Image.new("RGBA", (width, height))
    pen = ImageDraw.Draw(label)
    pen.rounded_rectangle((0, 0, width - 1, height - 1), size, ground)
    pen.text((width / 2, height / 2), text, ink, font, "mm")
    scale = min(0.5, widest / width)
    return label.resize((max(round(width * scale), 1), max(round(height * scale), 1)))


def _font_for(text: str, size: int) -> ImageFont.FreeTypeFont:
    """Return the font that lacks the fewest of the text's characters."""

    def lacking(font: ImageFont.FreeTypeFont) -> int:
        missing = bytes(font.getmask(_NO_GLYPH))
        return sum(bytes(font.getmask(letter)) == missing for letter in set(text) - {" "})

    return min(_fonts(size), key=lacking)


@lru_cache(maxsize=8)
def _fonts(size: int) -> list[ImageFont.FreeTypeFont]:
    fonts = [ImageFont.truetype(PAGE_FONT, size)]
    fonts[0].set_variation_by_axes([600])
    for name in OTHER_FONTS:
        with suppress(OSError):
            fonts.append(ImageFont.truetype(name, size))
    return fonts
