import struct
import zlib

import numpy as np
import PIL.Image
import pytest

from scorer.errors import InputError
from scorer.vision.photo import open_photo

ORIENTATION = 0x0112
RED_CORNER = np.full((40, 64, 3), 200, np.uint8)
RED_CORNER[:16, :16] = 255, 0, 0


def assert_upright(image):
    assert image.shape == (40, 64, 3)
    assert image[4, 4].tolist() == pytest.approx([0, 0, 255], abs=12)
    assert image[30, 50].tolist() == pytest.approx([200, 200, 200], abs=12)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF", "AVIF"])
@pytest.mark.parametrize(
    ("tag", "stored"), [(1, None), (3, "ROTATE_180"), (6, "ROTATE_90"), (8, "ROTATE_270")]
)
def test_every_format_comes_out_upright_whatever_its_name(tmp_path, kind, tag, stored):
    photo, exif = PIL.Image.fromarray(RED_CORNER), PIL.Image.Exif()
    exif[ORIENTATION] = tag
    path = tmp_path / "Würfel 豚.txt"
    (photo.transpose(PIL.Image.Transpose[stored]) if stored else photo).save(
        path, kind, exif=exif.tobytes(), quality=95
    )
    assert_upright(open_photo(path))


@pytest.mark.parametrize(("mode", "suffix"), [("RGBA", "png"), ("P", "png"), ("CMYK", "jpg")])
def test_other_colour_modes(tmp_path, mode, suffix):
    PIL.Image.fromarray(RED_CORNER).convert(mode, palette=PIL.Image.Palette.ADAPTIVE).save(
        tmp_path / f"a.{suffix}"
    )
    assert_upright(open_photo(tmp_path / f"a.{suffix}"))


@pytest.mark.parametrize(
    ("pixels", "level"),
    [
        (np.uint8([[90]]), 90),
        (np.uint16([[90 * 256]]), 90),
        (np.uint8([[[0, 0]]]), 255),
        (np.uint8([[[9, 9, 9, 0]]]), 255),
    ],
    ids=["grey", "16-bit grey", "clear grey", "clear colour"],
)
def test_grey_and_transparent_pictures(tmp_path, pixels, level):
    PIL.Image.fromarray(pixels).save(tmp_path / "a.png")
    assert open_photo(tmp_path / "a.png").tolist() == [[[level] * 3]]


@pytest.mark.parametrize("side", [10_001, 60_000])
def test_too_many_pixels_are_refused_from_the_header_alone(tmp_path, side):
    path = tmp_path / "huge.png"
    PIL.Image.new("L", (1, 1)).save(path)
    data = path.read_bytes()
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    path.write_bytes(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])
    with pytest.raises(InputError, match="more than 100 megapixels"):
        open_photo(path)


@pytest.mark.slow
def test_a_hundred_megapixels_are_read(tmp_path):
    PIL.Image.new("1", (10_000, 10_000)).save(tmp_path / "large.png")
    assert open_photo(tmp_path / "large.png").shape == (10_000, 10_000, 3)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF"])
def test_a_cut_off_file_is_refused(tmp_path, kind):
    path = tmp_path / "cut"
    PIL.Image.fromarray(np.random.default_rng(0).integers(0, 256, (96, 96, 3), np.uint8)).save(path, kind)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    with pytest.raises(InputError, match="cut off"):
        open_photo(path)


def test_a_gif_is_read(tmp_path):
    PIL.Image.new("RGB", (8, 6), "red").save(tmp_path / "a.gif")
    assert open_photo(tmp_path / "a.gif")[5, 7].tolist() == [0, 0, 255]
