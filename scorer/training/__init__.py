"""Training and export: the only code that imports torch or ultralytics."""

import os
import tempfile

# Ultralytics reads these as it is imported. It must not go online, install packages, or touch the
# settings that the user keeps for their own work with it.
_SETTINGS = tempfile.TemporaryDirectory(prefix="pigscore-yolo-")
os.environ.update(
    YOLO_CONFIG_DIR=_SETTINGS.name, YOLO_OFFLINE="true", YOLO_AUTOINSTALL="false", YOLO_VERBOSE="false"
)
# The quantiser and Ultralytics may import ONNX Runtime before scorer.vision has turned its telemetry off.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
