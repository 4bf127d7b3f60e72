"""Labelled pictures: their format, import and export, and evaluation."""
