"""The page and its routes."""
