"""Converts the links that Penpa wrote in 2019, which are still about, to today's form."""

from typing import Any

from loopsat.core.errors import InputError
from loopsat.formats.penpa.data import CENTRE, CROSS, Points, line_table

_CELL_TABLES = {0: "surface", 11: "number", 16: "symbol"}
# Each table of lines, whether it is on grid lines, and the step from a line's first end.
_LINE_TABLES = {1: (False, 0, 1), 2: (False, 1, 0), 5: (True, 0, 1), 6: (True, 1, 0)}
_ARROWS = {"_U": "_0", "_L": "_1", "_R": "_2", "_D": "_3"}


def modern_layer(tables: list[Any], width: int, height: int) -> dict[str, Any]:
    """A layer in today's form, from the list of tables that a link of 2019 has.

    Each of those tables numbers its own places, row by row. A table that we cannot read is kept
    under a made-up name, so that the reader reports its marks as unread.
    """
    points, layer = Points(width + 4, height + 4), dict[str, Any]()
    for number, table in enumerate(tables):
        if number not in (*_CELL_TABLES, *_LINE_TABLES):
            layer[f"kind {number + 1}"] = bool(table)
            continue
        if not (isinstance(table, dict) and all(k.isdecimal() and len(k) < 9 for k in table)):
            raise InputError("the marks of the Penpa+ link are damaged")
        for key, mark in table.items():
            if name := _CELL_TABLES.get(number):
                if name == "number" and isinstance(mark, list) and mark[2:3] == ["2"]:
                    text = str(mark[0])
                    mark[0] = text[:-2] + _ARROWS.get(text[-2:], text[-2:])
                place = str(points.number(CENTRE, divmod(int(key), width)))
            else:
                on_grid_lines, down, right = _LINE_TABLES[number]
                r, c = divmod(int(key), max(width + on_grid_lines - right, 1))
                name, line = line_table(on_grid_lines), ((r, c), (r + down, c + right))
                place = points.key(line, on_grid_lines, is_cross=mark == CROSS)
            layer.setdefault(name, {})[place] = mark
    return layer
