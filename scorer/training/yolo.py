"""The only module that imports Ultralytics, so that one side effect of the import can be undone."""

import PIL.Image

__all__ = ["YOLO", "DetectionModel"]

# Ultralytics replaces Pillow's open with one that tries to install a package on any damaged picture.
_pillow_open = PIL.Image.open
try:
    from ultralytics import YOLO
    from ultralytics.nn.tasks import DetectionModel
finally:
    PIL.Image.open = _pillow_open
