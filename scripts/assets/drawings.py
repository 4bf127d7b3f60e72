"""Make the strips of datasets/drawings: pictures of our 3D pig, and openly licensed drawings of pigs.

The drawings come from Debian's fonts-noto-color-emoji, fonts-symbola and openclipart-png.
"""

import argparse
from pathlib import Path

import numpy as np
import PIL.Image
import PIL.ImageDraw
import PIL.ImageFont

from scorer.game.poses import Pose
from scorer.synth.maths import any_angle
from scorer.synth.pig import Edition
from scorer.synth.render.camera import Camera
from scorer.synth.render.lighting import Lighting
from scorer.synth.render.prints import FOLDER, TILE
from scorer.synth.render.renderer import Stage, render

PORTRAITS = 96
FONTS = ["fonts/truetype/noto/NotoColorEmoji.ttf", "fonts/truetype/ancient-scripts/Symbola_hint.ttf"]
EMOJI = "\N{PIG}\N{PIG FACE}\N{BOAR}"
EMOJI_PX = 109  # the only size that the colour font has
CLIP_ART = [
    "animals/mammals/porcinet_01.png",
    "animals/mammals/a_simple_pig_01.png",
    "animals/mammals/pig_marcelo_caiafa1.png",
    "signs_and_symbols/money/piggybank.png",
]


def portrait(number: int) -> PIL.Image.Image:
    """The pig with no shadow, seen mostly from the side, as a scoring card shows it."""
    rng, side = np.random.default_rng(number), 2 * TILE
    pig = Edition.sample(rng, number % 8, odd=True).resting(0, list(Pose)[number % len(Pose)], any_angle(rng))
    camera = Camera.facing_origin((side, side), 6 * side, side / 2, 5 + 70 * rng.random() ** 2)
    stages = (
        Stage(camera, Lighting.daylight(), np.full((side, side, 3), level, np.uint8), np.full(3, 0.45))
        for level in (0, 255)
    )
    black, white = (render(stage, [pig]) for stage in stages)
    # A shadow is black on black, and the pig is the same on both grounds.
    opaque = (black.max(axis=2) > 0) & ((white.astype(int) - black).max(axis=2) < 40)
    return PIL.Image.fromarray(np.dstack([black[..., ::-1], 255 * opaque]).astype(np.uint8))


def emoji(font: Path, letter: str) -> PIL.Image.Image:
    sheet = PIL.Image.new("RGBA", (2 * EMOJI_PX,) * 2)
    typeface = PIL.ImageFont.truetype(font, EMOJI_PX)
    PIL.ImageDraw.Draw(sheet).text((20, 20), letter, "black", typeface, embedded_color=True)
    return sheet


def save_strip(name: str, pictures: list[PIL.Image.Image]) -> None:
    strip = PIL.Image.new("RGBA", (TILE, TILE * len(pictures)))
    for number, picture in enumerate(pictures):
        tile = picture.crop(picture.getbbox())
        zoom = 0.9 * TILE / max(tile.size)
        tile = tile.resize((round(tile.width * zoom), round(tile.height * zoom)))
        strip.paste(tile, ((TILE - tile.width) // 2, number * TILE + (TILE - tile.height) // 2))
    strip.save(FOLDER / f"{name}.webp", quality=85)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--share", type=Path, default=Path("/usr/share"), help="default: %(default)s")
    share = parser.parse_args().share
    clip_art = [PIL.Image.open(share / "openclipart/png" / name).convert("RGBA") for name in CLIP_ART]
    save_strip("clip-art", [emoji(share / font, letter) for font in FONTS for letter in EMOJI] + clip_art)
    save_strip("portraits", [portrait(number) for number in range(PORTRAITS)])


if __name__ == "__main__":
    main()
