"""Scoring a filmed game on the page: the scan, its review, and what is made of it."""
