"""Build the stand-alone app for this system, zip it into dist/, and test the unzipped copy."""

import argparse
import json
import platform
import shutil
import sys
import tempfile
import time
import tomllib
from dataclasses import replace
from pathlib import Path

from environments import BUILD, Environment, build_wheel, native, run, under_wine
from project import CONSTRAINTS, ROOT
from smoke_test import Program, first_throw, need, smoke_test

NAME = "Pig Scorer"
SPEC = Path(__file__).with_name("app") / "pigscore.spec"
SYSTEMS = {"linux": "linux", "win32": "windows", "darwin": "macos"}
PROGRAMS = {
    "linux": f"{NAME}/{NAME}",
    "windows": f"{NAME}/{NAME}.exe",
    "macos": f"{NAME}.app/Contents/MacOS/{NAME}",
}


def freeze(environment: Environment, work: Path) -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    libraries = [each for each in project["project"]["dependencies"] if not each.startswith("opencv-python")]
    environment.install(*libraries, *project["dependency-groups"]["app"], "--constraints", CONSTRAINTS)
    environment.install(build_wheel(work), "--no-deps")
    folders = "--distpath", work / "dist", "--workpath", work / "pyinstaller"
    # Without -P it would freeze the checkout, which lacks the wheel's bundled files.
    environment.run("-P", "-m", "PyInstaller", "--noconfirm", "--log-level=WARN", *folders, SPEC)


def pack(built: Path, system: str, archive: Path, unpacked: Path) -> None:
    """Zip the app, and unzip it elsewhere. Python's zipfile would lose the links and the execute bits."""
    archive.parent.mkdir(exist_ok=True)
    archive.unlink(missing_ok=True)
    if system == "macos":
        run("ditto", "-c", "-k", "--keepParent", built / f"{NAME}.app", archive)
        run("ditto", "-x", "-k", archive, unpacked)
        return
    shutil.move(built / NAME / "_internal" / "licences", built / NAME)
    if system == "windows":
        shutil.unpack_archive(shutil.make_archive(str(archive.with_suffix("")), "zip", built, NAME), unpacked)
    else:
        run("env", "--chdir", built, "zip", "--quiet", "--recurse-paths", "--symlinks", archive, NAME)
        run("unzip", "-q", archive, "-d", unpacked)


def try_as_a_family_would(program: Program) -> float:
    """Start with no command, watch the demo and quit. Return the seconds until the page opened."""
    started = time.monotonic()
    with program.serving("--source", "none") as site:
        site.fetch()
        seconds = time.monotonic() - started
        with program.started("--no-browser") as second:
            need(site.address.encode() in second.communicate()[0], "a second start did not find the page")
        site.fetch("api/demo", "PUT")
        first_throw(site)
        obstacle = json.loads(site.fetch("label/api/status")[1])["tuning"]["obstacle"]
        need(obstacle["code"] == "app_cannot_tune", "Tune does not say what to install")
    (sheet := program.folder / "photos" / "labels.csv").parent.mkdir()
    sheet.write_bytes("file;pig_1;clip\na.jpg;trotter;Küche".encode("cp1252"))
    shutil.copy(next(program.home.glob("*.jpg")), sheet.with_name("a.jpg"))
    with program.started("dataset", "import", sheet.parent, program.home / "dataset") as importing:
        importing.communicate()
    return seconds


def try_opening_the_browser(program: Program) -> None:
    """On Linux, the browser must not inherit the app's libraries. A script stands in for it."""
    browser, seen = program.folder / "browser", program.folder / "browser's variables"
    browser.write_text(f'#!/bin/sh\necho "[$LD_LIBRARY_PATH]" > "{seen}"\n', encoding="utf-8")
    browser.chmod(0o700)
    variables = program.variables | {"BROWSER": browser.name, "LD_LIBRARY_PATH": ""}
    with program.serving("--source", "none"), replace(program, variables=variables).started() as second:
        second.communicate()  # it opens the first one's page
    need(seen.read_text(encoding="utf-8").strip() == "[]", "the browser inherited the app's libraries")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wine", action="store_true", help="on Linux, build and test the Windows app")
    wine = parser.parse_args().wine
    system = "windows" if wine else SYSTEMS[sys.platform]
    work = BUILD / f"app-{system}"
    shutil.rmtree(work, ignore_errors=True)
    work.mkdir(parents=True)
    environment = under_wine(work) if wine else native(work / "venv")
    freeze(environment, work)
    machine = platform.machine().lower().replace("amd64", "x86_64")
    archive = ROOT / "dist" / f"pig-scorer-{system}-{machine}.zip"
    with tempfile.TemporaryDirectory(prefix="family games ", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        pack(work / "dist", system, archive, folder)
        launcher = [shutil.which(each) or each for each in environment.launcher]
        no_python = environment.variables | {"PATH": str(folder), "WINEPATH": ""}
        program = Program([*launcher, folder / PROGRAMS[system]], folder, no_python)
        smoke_test(program)
        seconds = try_as_a_family_would(program)
        if system == "linux":
            try_opening_the_browser(program)
    print(f"{archive}: {archive.stat().st_size / 10**6:.0f} MB. The page opened in {seconds:.1f} s.")


if __name__ == "__main__":
    main()
