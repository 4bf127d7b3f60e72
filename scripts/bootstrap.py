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
CONSTRAINTS = ROOT / "constraints.txt"
OLDEST_PYTHON = (3, 11)
NEWEST_PYTHON = (3, 14)  # the newest that ONNX Runtime has wheels for; later ones are not refused
TRAINING_COMMANDS = ("synth", "train", "tune", "detector")

# Debian's and Ubuntu's packages for each library that a bare Linux lacks.
OPENCV_LIBRARIES = {"GL": ["libgl1"], "glib-2.0": ["libglib2.0-0"]}
RENDERER_LIBRARIES = {"EGL": ["libegl1"], "EGL_mesa": ["libegl-mesa0", "libgl1-mesa-dri"]}


def dotted(version: "tuple[int, int]") -> str:
    return f"{version[0]}.{version[1]}"


def succeeds(*command: "str | Path") -> bool:
    return subprocess.run(command, cwd=ROOT, stdout=sys.stderr, check=False).returncode == 0


def agrees(question: str) -> bool:
    """Ask the person at the terminal. With nobody there, the answer is no."""
    if not (sys.stdin.isatty() and sys.stderr.isatty()):
        return False
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def apt_install(packages: "list[str]") -> bool:
    """Install Debian packages: at once as root, and for any other user only if they agree to sudo."""
    if not shutil.which("apt-get"):
        return False
    apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    if not (hasattr(os, "geteuid") and os.geteuid() == 0):
        if not (shutil.which("sudo") and agrees(f"Install {' '.join(packages)} with sudo apt-get?")):
            return False
        apt.insert(0, "sudo")
    return succeeds(*apt, "update") and succeeds(*apt, "install", "-y", "--no-install-recommends", *packages)


def need_system_packages(packages: "list[str]") -> None:
    if packages and not apt_install(packages):
        sys.exit(
            f"System packages are missing. Run this, or its like: sudo apt-get install {' '.join(packages)}"
        )


def need_libraries(libraries: "dict[str, list[str]]") -> None:
    if sys.platform == "linux":
        need_system_packages(
            [name for key, names in libraries.items() if not ctypes.util.find_library(key) for name in names]
        )


def install(project: str) -> bool:
    """Install the tested versions or, where this computer has no wheels of them, the newest that fit."""
    pip = (PYTHON, "-m", "pip", "install", "--quiet", "--editable", project)
    if succeeds(*pip, "--constraint", CONSTRAINTS, "--only-binary", ":all:"):
        return True
    print("The tested versions could not be installed here. Trying other versions.", file=sys.stderr)
    return succeeds(*pip, "--prefer-binary")


def need_packages(extras: "list[str]") -> None:
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + CONSTRAINTS.read_bytes()).hexdigest()
    stamps = [VENV / f"installed-{name}-{wanted[:12]}" for name in ("scorer", *extras)]
    if all(stamp.exists() for stamp in stamps):
        return
    is_new = not VENV.exists()
    if not any(VENV.glob("installed-*")):
        try:
            venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
        except (subprocess.CalledProcessError, SystemExit):
            sys.exit("Python cannot make a virtual environment. Run: sudo apt-get install python3-venv")
    print(f"Installing into {VENV}. This takes a few minutes, once.", file=sys.stderr)
    if not install(f".[{','.join(extras)}]" if extras else "."):
        if is_new:
            shutil.rmtree(VENV)  # or it would tie the next attempt to this Python
        advice = "The installation failed: pip says why, above."
        if sys.version_info[:2] > NEWEST_PYTHON:
            advice += f" This Python may be too new for the libraries: try Python {dotted(NEWEST_PYTHON)}."
        sys.exit(advice)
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
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Pig Scorer needs Python {dotted(OLDEST_PYTHON)} or later.")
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
