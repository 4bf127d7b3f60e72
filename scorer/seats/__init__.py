"""Which side of the table a throw came from, and whether the pigs were passed on. See docs/tracking.md."""
