"""Simulated games: who does what and when, how it looks to a camera, and the log of the truth."""
