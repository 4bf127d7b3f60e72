"""Fresh Python environments for testing the wheel and building the app: native, or Windows under Wine."""

import os
import shutil
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

from project import ROOT, need_system_packages

BUILD = ROOT / "build"
UV = (sys.executable, "-m", "uv", "--quiet")
WINDOWS_PYTHON = "3.12"
WINE_PACKAGES = {"wine": ["wine", "wine64"], "x86_64-w64-mingw32-gcc": ["gcc-mingw-w64-x86-64-win32"]}
WINE_SUPPORT = Path(__file__).with_name("wine")


def run(*command: str | Path, env: dict[str, str] | None = None) -> None:
    subprocess.run(command, env=os.environ | (env or {}), check=True)


@dataclass(frozen=True)
class Environment:
    python: Path
    installing: tuple[str | Path, ...]  # the options that make uv install into it
    launcher: tuple[str, ...] = ()  # what runs its programs
    variables: dict[str, str] = field(default_factory=dict)

    def install(self, *arguments: str | Path) -> None:
        run(*UV, "pip", "install", "--only-binary=:all:", *self.installing, *arguments)

    def run(self, *arguments: str | Path) -> None:
        """Under Wine 8, Python cannot start with its output in a file, so that goes through a pipe."""
        command, variables = [*self.launcher, self.python, *arguments], os.environ | self.variables
        done = subprocess.run(command, env=variables, input=b"", capture_output=True, check=False)
        sys.stdout.buffer.write(done.stdout + done.stderr)
        done.check_returncode()


def build_wheel(folder: Path) -> Path:
    run(*UV, "build", "--wheel", "--out-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def native(folder: Path, version: str | None = None) -> Environment:
    """Make a virtual environment with this version of Python, by default the one that is running."""
    run(*UV, "venv", "--clear", "--python", _interpreter(version) if version else sys.executable, folder)
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    return Environment(python, ("--python", python))


def under_wine(folder: Path) -> Environment:
    """Make a bare Windows Python. Wine shows paths, locks, encodings and imports, but no devices."""
    missing = [name for tool, names in WINE_PACKAGES.items() if not shutil.which(tool) for name in names]
    need_system_packages(missing)
    prefix, home = folder / "wine", folder / "python"
    variables = {
        "WINEPREFIX": str(prefix),
        "WINEDEBUG": "-all",
        # NumPy needs Microsoft's C runtime. The rest would open dialogs.
        "WINEDLLOVERRIDES": "ucrtbase=n,b;winedbg.exe=d;mscoree=d;mshtml=d",
        "LANG": "C.UTF-8",  # by which Wine translates file names
        "LC_ALL": "C.UTF-8",
    }
    _conda_forge(home, WINDOWS_PYTHON, "--platform", "win-64", "--no-pyc")
    run("wine", "reg", "add", r"HKCU\Software\Wine", "/v", "Version", "/d", "win10", "/f", env=variables)
    random = prefix / "drive_c" / "windows" / "system32" / "bcryptprimitives.dll"
    shutil.copy(home / "ucrtbase.dll", random.parent)  # Windows has it there, so the app leaves it out
    run("x86_64-w64-mingw32-gcc", "-shared", WINE_SUPPORT / "random.c", "-o", random, "-ladvapi32")
    run("gcc", "-shared", "-fPIC", WINE_SUPPORT / "amx.c", "-o", folder / "amx.so")
    packages = home / "Lib" / "site-packages"
    shutil.copy(WINE_SUPPORT / "sitecustomize.py", packages)
    platform = "--python-platform=x86_64-pc-windows-msvc", f"--python-version={WINDOWS_PYTHON}"
    variables["WINEPATH"] = f"Z:{home / 'Library' / 'bin'}"  # conda's DLLs, which PyInstaller must find
    variables["LD_PRELOAD"] = str(folder / "amx.so")
    return Environment(home / "python.exe", ("--target", packages, *platform), ("wine",), variables)


def _interpreter(version: str) -> Path:
    """Return this version of Python: the running one, one that is installed, or else conda-forge's."""
    if version == f"{sys.version_info.major}.{sys.version_info.minor}":
        return Path(sys.executable)
    found = subprocess.run([*UV, "python", "find", "--system", version], capture_output=True, text=True)
    if found.returncode == 0:
        return Path(found.stdout.strip())
    folder = BUILD / f"python-{version}"
    if not (folder / "bin" / "python").exists():
        _conda_forge(folder, version)
    return folder / "bin" / "python"


def _conda_forge(folder: Path, version: str, *options: str) -> None:
    if not shutil.which("micromamba"):
        sys.exit(
            f"Python {version} is fetched with micromamba, which is missing: see https://mamba.readthedocs.io"
        )
    shutil.rmtree(folder, ignore_errors=True)
    channel = "--override-channels", "--channel", "conda-forge"
    run(
        "micromamba",
        "create",
        "--yes",
        "--quiet",
        "--prefix",
        folder,
        *channel,
        *options,
        f"python={version}",
    )
