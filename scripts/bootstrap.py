"""Set Pig Scorer up in .venv, with nothing but Python, and run it.

python scripts/bootstrap.py demo           or any other pigscore command, with its arguments
python scripts/bootstrap.py test [ARGS]    the tests; ARGS go to pytest
"""

import ctypes.util
import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
LEAST_PYTHON = (3, 11)
TRAINING_COMMANDS = ("synth", "train", "tune")

# Debian's and Ubuntu's packages for each library that a bare Linux lacks.
OPENCV_LIBRARIES = {"GL": ["libgl1"], "glib-2.0": ["libglib2.0-0"]}
RENDERER_LIBRARIES = {"EGL": ["libegl1"], "EGL_mesa": ["libegl-mesa0", "libgl1-mesa-dri"]}


def succeeds(*command: "str | Path") -> bool:
    return subprocess.run(command, cwd=ROOT, stdout=sys.stderr, check=False).returncode == 0


def apt_install(packages: "list[str]") -> bool:
    """Where that needs no password."""
    if not shutil.which("apt-get"):
        return False
    sudo = [] if hasattr(os, "geteuid") and os.geteuid() == 0 else ["sudo", "-n"]
    if sudo and not shutil.which("sudo"):
        return False
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    return succeeds(*apt, "update") and succeeds(*apt, "install", "-y", "--no-install-recommends", *packages)


def need_libraries(libraries: "dict[str, list[str]]") -> None:
    if sys.platform != "linux":
        return
    missing = [
        name for key, names in libraries.items() if not ctypes.util.find_library(key) for name in names
    ]
    if missing and not apt_install(missing):
        sys.exit(
            f"System libraries are missing. Run this, or its like: sudo apt-get install {' '.join(missing)}"
        )


def need_packages(extras: "list[str]") -> None:
    recipe = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()[:12]
    stamps = [VENV / f"installed-{name}-{recipe}" for name in ("scorer", *extras)]
    if all(stamp.exists() for stamp in stamps):
        return
    if not any(VENV.glob("installed-*")):
        try:
            venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
        except (subprocess.CalledProcessError, SystemExit):
            sys.exit("Python cannot make a virtual environment. Run: sudo apt-get install python3-venv")
    print(f"Installing into {VENV}. This takes a few minutes, once.", file=sys.stderr)
    project = f".[{','.join(extras)}]" if extras else "."
    if not succeeds(PYTHON, "-m", "pip", "install", "--quiet", "--editable", project):
        sys.exit("The installation failed: pip says why, above.")
    for stamp in stamps:
        stamp.touch()


def need_browser() -> None:
    if os.environ.get("PIGSCORE_CHROMIUM") or shutil.which("chromium"):
        return
    # Ubuntu's package of that name is only a pointer to a snap.
    release = Path("/etc/os-release")
    debian = release.exists() and "ID=debian" in release.read_text(encoding="utf-8").splitlines()
    if debian and apt_install(["chromium"]):
        return
    if not succeeds(PYTHON, "-m", "playwright", "install", "chromium"):
        sys.exit(f"The tests need Chromium. Run: {PYTHON} -m playwright install --with-deps chromium")


def main(words: "list[str]") -> int:
    if sys.version_info < LEAST_PYTHON:
        sys.exit("Pig Scorer needs Python 3.11 or later.")
    if not words:
        sys.exit(__doc__)
    testing = words[0] == "test"
    training = testing or words[0] in TRAINING_COMMANDS
    need_libraries({**OPENCV_LIBRARIES, **(RENDERER_LIBRARIES if training else {})})
    need_packages(["train"] * training + ["test"] * testing)
    if testing:
        need_browser()
        return subprocess.call([PYTHON, "-m", "pytest", *words[1:]], cwd=ROOT)
    command = [str(PYTHON), "-m", "scorer", *words]
    if os.name != "nt":
        os.execv(PYTHON, command)  # so that Ctrl+C and kill reach the game itself
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
