"""No photo takes its place or its owner into a dataset, or out of one."""

import io
from dataclasses import replace

import numpy as np
import PIL.Image
import pytest
from PIL.ExifTags import IFD
from PIL.ExifTags import Base as Tag
from PIL.PngImagePlugin import PngInfo

from scorer.dataset.folder import Dataset, encode
from scorer.dataset.labelling.incoming import from_upload
from scorer.dataset.labels import Picture
from scorer.dataset.metadata import read_without_metadata
from tests.dataset.making import HEIGHT, WIDTH, label, noise, write

OWNER = "Owner of the camera"


def tagged(format="JPEG", orientation=1, mode="RGB", **options):
    """A photo with a name in every place that can hold one, and a position."""
    exif, text, file = PIL.Image.Exif(), PngInfo(), io.BytesIO()
    exif[Tag.Artist], exif[Tag.Orientation] = OWNER, orientation
    exif.get_ifd(IFD.GPSInfo).update({1: "N", 2: (52.0, 31.0, 12.0)})
    text.add_text("Author", OWNER)
    name = OWNER.encode()
    extras = {"exif": exif.tobytes(), "xmp": name, "comment": name, "pnginfo": text, "icc_profile": name}
    PIL.Image.fromarray(noise()).convert(mode).save(file, format, **extras, **options)
    return file.getvalue() + b"the video of a motion photo, by " + name


def is_clean(data):
    with PIL.Image.open(io.BytesIO(data)) as photo:
        return OWNER.encode() not in data and not photo.getexif() and "icc_profile" not in photo.info


@pytest.mark.parametrize(
    "options",
    [{}, {"progressive": True}, {"restart_marker_blocks": 1}, {"keep_rgb": True}, {"format": "PNG"}],
    ids=str,
)
def test_stripping_keeps_every_pixel_and_a_second_time_changes_nothing(tmp_path, options):
    path = write(tmp_path, {"a": tagged(**options)}) / "a"
    stripped = read_without_metadata(path)
    assert is_clean(stripped) and not is_clean(path.read_bytes())
    with PIL.Image.open(path) as before, PIL.Image.open(io.BytesIO(stripped)) as after:
        assert np.array_equal(before, after)
    assert read_without_metadata(write(tmp_path, {"b": stripped}) / "b") == stripped


@pytest.mark.parametrize("suffix", [".jpg", ".png"])
def test_our_own_files_keep_their_digest(tmp_path, suffix):
    data = encode(noise(), suffix)
    assert read_without_metadata(write(tmp_path, {"a": data}) / "a") == data


@pytest.mark.parametrize(
    "options", [{}, {"format": "PNG"}, {"format": "WEBP"}, {"orientation": 6}, {"mode": "L"}], ids=str
)
def test_imports_and_uploads_are_stripped(pigscore, tmp_path, options):
    original = tagged(**options)
    source = write(tmp_path / "source", {"a.jpg": original})
    assert pigscore("dataset", "import", source, tmp_path / "set").status == 0
    (stored,) = (tmp_path / "set" / "queue").iterdir()
    assert is_clean(stored.read_bytes()) and is_clean(from_upload("a.jpg", original).load().data)
    assert (source / "a.jpg").read_bytes() == original


@pytest.mark.parametrize("format", ["yolo", "coco"])
def test_a_picture_stored_with_metadata_is_exported_without_and_still_known(pigscore, tmp_path, format):
    dataset, original = Dataset.create(tmp_path / "set"), tagged()
    picture = Picture("a", ".jpg", WIDTH, HEIGHT, "a", label=label("jowler"))
    dataset.save(picture, original)
    dataset.save(replace(picture, name="heap", label=label(None, None, relation="touching")), tagged())
    pigscore("dataset", "export", dataset.root, tmp_path / "out", "--format", format)
    assert [is_clean(path.read_bytes()) for path in (tmp_path / "out").rglob("*.jpg")] == [True, True]
    assert "2 there already" in pigscore("dataset", "import", tmp_path / "out", dataset.root).out
    renamed = write(tmp_path / "phone", {"other.jpg": original})
    assert "1 there already" in pigscore("dataset", "import", renamed, dataset.root).out
