"""Entry-Exit: one loop through every cell, which enters and leaves each region once."""

from typing import Any

from loopsat.authoring import Genre
from loopsat_models.full_loop import EVERY_CELL
from loopsat_models.regions import Visits


class EntryExit(Genre[Any]):
    name, title = "entry-exit", "Entry-Exit"
    parts = EVERY_CELL, Visits(1)
    example = """
        entry-exit
        1 1 1 1 1 1
        1 2 2 1 1 1
        3 3 2 2 4 4
        5 5 2 2 4 4
        5 2 2 5 5 4
        5 5 5 5 5 4
    """
    usual_clue_share, usual_what_ifs, usual_region_size = 0, 3, 7
