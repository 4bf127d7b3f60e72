"""A game's video and log, and clips of it."""
