"""Readings and replays, compared with the truth."""
