"""From observations to calls: whether a throw happened, and whether to score it or ask. No I/O, no clock."""
