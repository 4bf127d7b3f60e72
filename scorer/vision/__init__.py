"""What lies on the table in one picture. ONNX Runtime and OpenCV only."""

from scorer.vision.pipeline import Vision
from scorer.vision.reading import Pig, Reading, Sighting

__all__ = ["Pig", "Reading", "Sighting", "Vision"]
