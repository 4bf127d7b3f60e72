"""Frames with timestamps: from cameras, streams, browsers and files, and back into files."""

import sys

if sys.platform == "darwin":
    from scorer.capture.macos import load_video_libraries

    load_video_libraries()
