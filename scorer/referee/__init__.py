"""Decides from observations whether a throw happened, and whether to score it or ask."""
