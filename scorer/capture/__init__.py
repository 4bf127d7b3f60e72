"""Frames with timestamps: from cameras, streams, browsers and files, and back into files."""
