"""What the pages are shown: the match, the lobby, hints and pictures."""
