# PyInstaller's recipe for the app. build_app.py runs it in an environment that holds only what playing needs.

import os
import sys
from importlib.metadata import distributions, version
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

HERE = Path(SPECPATH)
sys.path.append(str(HERE.parent))

from project import OLDEST_MACOS, ROOT

NOT_FOR_PLAYING = ["**/*.safetensors", "bundled/datasets/[!d]*/*", "synth/**/*"]
# Face finders, and a second FFmpeg: PyAV reads all videos.
UNUSED = ("haarcascade", "opencv_videoio_ffmpeg")
BUILD_TOOLS = {"altgraph", "macholib", "pefile", "pip", "pyinstaller-hooks-contrib", "setuptools", "wheel"}
CAMERA_USAGE = "Pig Scorer watches the table to score your throws. The pictures stay on this computer."
NETWORK_USAGE = "Phones and televisions on your Wi-Fi can join the game."


def licences():
    """Ours, Python's, and each package's own files."""
    found = [(ROOT / "LICENSE", "licences"), (HERE / "NOTICE.txt", "licences")]
    found += [(path, "licences/python") for path in (Path(os.__file__).with_name("LICENSE.txt"),) if path.exists()]
    found += [(path, "licences/python") for path in Path(sys.base_prefix).glob("LICENSE*")]
    for package in distributions():
        for file in package.files or () if package.name.lower() not in BUILD_TOOLS else ():
            named = any(word in str(file).upper() for word in ("LICEN", "COPYING", "NOTICE", "METADATA"))
            if named and file.suffix.lower() in ("", ".txt", ".md", ".rst", ".apache", ".bsd", ".mit"):
                found.append((file.locate(), Path("licences", package.name, *file.parent.parts[1:])))
    return [(str(path), str(folder)) for path, folder in found if Path(path).is_file()]


analysis = Analysis(
    [str(HERE / "start.py")],
    datas=[
        *collect_data_files("scorer", excludes=NOT_FOR_PLAYING),
        *collect_data_files("chardet"),
        *copy_metadata("pig-scorer"),
        *copy_metadata("av"),
        *licences(),
    ],
    # Commands are imported by name, and compiled modules hide their imports.
    hiddenimports=[
        *collect_submodules("scorer.cli"),
        *collect_submodules("chardet"),
        *["AVFoundation", "Cocoa", "objc"] * (sys.platform == "darwin"),
    ],
    excludes=["tkinter", "setuptools", "sympy"],
    runtime_hooks=[str(HERE.parent / "wine" / "sitecustomize.py")] * (sys.platform == "win32"),
)
program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    exclude_binaries=True,
    name="Pig Scorer",
    console=sys.platform != "darwin",
    upx=False,
)
parts = [part for part in analysis.binaries + analysis.datas if not any(name in part[0] for name in UNUSED)]
folder = COLLECT(program, parts, name="Pig Scorer", upx=False)
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Pig Scorer.app",
        icon=str(ROOT / "scorer" / "web" / "static" / "poses" / "trotter.png"),
        bundle_identifier="org.pigscorer.app",
        version=version("pig-scorer"),
        info_plist={
            "NSCameraUsageDescription": CAMERA_USAGE,
            "NSLocalNetworkUsageDescription": NETWORK_USAGE,
            "LSMinimumSystemVersion": OLDEST_MACOS,
            "LSArchitecturePriority": ["arm64"],
        },
    )
