"""Rendered pigs: labelled pictures and simulated games.

Lengths are in pig lengths. The table is z = 0, and a pig's own axes are x forward, y left, z up.
Colours are linear and in OpenCV's order, blue first.
"""
