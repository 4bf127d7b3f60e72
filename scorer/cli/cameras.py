"""`pigscore cameras`"""

import argparse
import json
from dataclasses import asdict

from scorer.capture.cameras import list_cameras


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object for each camera")


def run(args: argparse.Namespace) -> int:
    cameras = list_cameras()
    for camera in cameras:
        line = f"{camera.index}  {camera.name}, {camera.width} x {camera.height}"
        print(json.dumps(asdict(camera)) if args.json else line)
    if not cameras and not args.json:
        print("No camera found. A phone will do: pigscore play --lan --source browser")
    return 0
