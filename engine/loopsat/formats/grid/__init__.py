"""Text grids: those of janko.at and puzzlekit, and those that people type or save."""
