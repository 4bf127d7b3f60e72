"""An import is all or nothing, however it ends."""

import itertools
import os
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest

from scorer.dataset import exporting, importing
from scorer.dataset.drafts import draft_in
from scorer.dataset.folder import Dataset
from scorer.dataset.index import DatasetIndex
from scorer.dataset.parsing.names import ClassMap
from scorer.errors import InputError
from tests.browser import wait_for
from tests.dataset.making import TWO_PIGS, label, noise, owner_dataset, pigs_in, write

LABELLED = {"classes.txt": "jowler\nside_dot", "a.jpg": None, "a.txt": TWO_PIGS}
# An import that stops for good at its second picture.
STALLING = """
import sys, time
from pathlib import Path
from scorer.dataset.importing import import_source
from scorer.dataset.parsing.names import ClassMap

def stall(items, stage):
    for number, item in enumerate(items):
        if stage == "importing" and number:
            Path(sys.argv[3]).touch()
            time.sleep(600)
        yield item

import_source(Path(sys.argv[1]), Path(sys.argv[2]), ClassMap(), progress=stall)
"""


def files_in(root):
    return sorted(
        p.relative_to(root).as_posix() for p in root.rglob("*") if p.is_file() and p.suffix != ".sqlite"
    )


def before_call(monkeypatch, owner, name, number, action):
    real, calls = getattr(owner, name), itertools.count(1)

    def counted(*args, **options):
        if next(calls) == number:
            action()
        return real(*args, **options)

    monkeypatch.setattr(owner, name, counted)


def interrupt():
    raise KeyboardInterrupt


@pytest.mark.slow
def test_a_killed_import_leaves_nothing_and_the_next_run_clears_up(pigscore, tmp_path, monkeypatch):
    source = write(tmp_path / "source", dict.fromkeys(["a.jpg", "b.jpg", "c.jpg"]))
    packed, root = (
        shutil.make_archive(tmp_path / "pigs", "zip", source),
        owner_dataset(tmp_path / "set", 1).root,
    )
    before, temporary = files_in(root), tmp_path / "temporary"
    temporary.mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(temporary))
    command = [sys.executable, "-c", STALLING, packed, root, tmp_path / "stalled"]
    with subprocess.Popen(command, env=os.environ | {"TMPDIR": str(temporary)}) as process:
        try:
            wait_for((tmp_path / "stalled").exists)
            assert pigscore("dataset", "check", root).status == 0
            assert files_in(root) != before  # the draft of a running import stays
        finally:
            process.kill()
    assert list(temporary.rglob("a.jpg"))
    assert pigscore("dataset", "check", root).status == 0
    assert files_in(root) == before and not list(temporary.glob("pigscore*"))
    assert "3 queued" in pigscore("dataset", "import", packed, root).out


@pytest.mark.slow
def test_what_a_kill_at_any_rename_leaves_opens_as_before_or_as_after(pigscore, tmp_path, monkeypatch):
    """The dataset is copied as it lies at each of those moments."""
    root = tmp_path / "set"
    source = write(tmp_path / "source", {"a.jpg": None})
    pigscore("dataset", "import", source, root)
    before, copies = (pigs_in(root), files_in(root)), []
    write(
        source,
        LABELLED | {"a.jpg": (source / "a.jpg").read_bytes(), "b.jpg": None, "b.txt": "", "c.jpg": None},
    )

    def copied_first(real):
        def rename(*args, **options):
            copies.append(shutil.copytree(root, tmp_path / f"copy-{len(copies)}"))
            return real(*args, **options)

        return rename

    with monkeypatch.context() as patch:
        for name in ("replace", "rename", "rmdir"):
            patch.setattr(os, name, copied_first(getattr(os, name)))
        pigscore("dataset", "import", source, root)
    after = pigs_in(root), files_in(root)
    found = [(pigs_in(copy), files_in(copy)) for copy in copies]
    assert before in found and after in found
    assert [each for each in found if each not in (before, after)] == []
    assert all(DatasetIndex(Dataset.open(copy)).totals()["labelled"] in (0, 2) for copy in copies)


@pytest.mark.parametrize("is_new", [True, False])
def test_an_interrupted_import_leaves_things_as_they_were(pigscore, tmp_path, monkeypatch, is_new):
    source, root = write(tmp_path / "source", dict.fromkeys(["a.jpg", "b.jpg", "c.jpg"])), tmp_path / "set"
    before = None if is_new else files_in(owner_dataset(root, 2).root)
    before_call(monkeypatch, importing, "new_picture", 3, interrupt)
    assert pigscore("dataset", "import", source, root).status == 130
    assert (files_in(root) if root.exists() else None) == before


def test_a_picture_that_is_labelled_during_an_import_is_not_overwritten(pigscore, tmp_path, monkeypatch):
    source = write(tmp_path / "source", {"a.jpg": None})
    pigscore("dataset", "import", source, tmp_path / "set")
    dataset = Dataset.open(tmp_path / "set")
    write(source, {"labels.csv": "file,pig_1\na.jpg,trotter", "b.jpg": None})
    by_hand = replace(dataset.get("a"), label=label("snouter"))
    before_call(monkeypatch, importing, "new_picture", 1, lambda: dataset.save(by_hand))
    with pytest.raises(InputError, match="changed during the import"):
        importing.import_source(source, dataset.root, ClassMap())
    assert list(dataset.pictures()) == [by_hand]


def test_an_interrupted_export_leaves_nothing(pigscore, tmp_path, monkeypatch):
    root = owner_dataset(tmp_path / "set", 3).root
    before_call(monkeypatch, exporting.Dataset, "image_path", 3, interrupt)
    assert pigscore("dataset", "export", root, tmp_path / "out").status == 130
    assert not (tmp_path / "out").exists()


def test_an_export_clears_up_after_a_killed_one(pigscore, tmp_path):
    dataset = Dataset.create(tmp_path / "set")
    dataset.add("a", noise(), label(), clip="a")
    (tmp_path / "running").mkdir()
    with draft_in(tmp_path / "running") as draft:
        write(draft, {"images/a.jpg": None})
        shutil.copytree(draft.parent, tmp_path / "out")
    assert pigscore("dataset", "export", dataset.root, tmp_path / "out").status == 0
    assert not list((tmp_path / "out").glob(".*"))
