"""The labelling page, at /label/ of `pigscore label` and of the game."""

from scorer.web.labelling.page import add_labelling

__all__ = ["add_labelling"]
