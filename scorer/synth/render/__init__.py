"""Drawing a scene as a webcam would see it."""
