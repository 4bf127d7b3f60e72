"""Turns frames into observations of where the pigs lie, and since when. See docs/tracking.md."""
