"""Labelled pictures: their format on disk, import and export, and the labelling queue."""
