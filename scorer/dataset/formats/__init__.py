"""Other tools' label files, with one module for each format."""
