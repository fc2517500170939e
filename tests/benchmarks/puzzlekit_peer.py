"""puzzlekit's own solvers, with their default settings. They stop at the first answer."""

from importlib.metadata import version

import puzzlekit
from serving import serve

THEIR_NAMES = {"moon-or-sun": "moon_sun"}
VERDICTS = {"Optimal": "solved", "Feasible": "solved", "Infeasible": "none"}

# Each line is read at its upper or left end. Along grid lines, a cell's number has a bit a side.
WAYS = {"e": ((0, 0), (0, 1)), "s": ((0, 0), (1, 0))}
SIDES = {8: ((0, 0), (0, 1)), 4: ((0, 0), (1, 0)), 2: ((1, 0), (1, 1)), 1: ((0, 1), (1, 1))}


def solve(genre, grid, timeout):
    name = THEIR_NAMES.get(genre, genre.replace("-", "_"))
    data = puzzlekit.solve(grid, name, {"time_limit_sec": timeout}).solution_data
    verdict = VERDICTS.get(data["status"], "timeout")
    return verdict, lines_of(genre, data["solution_grid"].matrix) if verdict == "solved" else None


def lines_of(genre, matrix):
    for row, tokens in enumerate(matrix):
        for column, token in enumerate(tokens):
            if genre in ("slitherlink", "grand-tour"):
                lines = [ends for bit, ends in SIDES.items() if token != "-" and int(token) & bit]
            else:
                lines = [ends for way, ends in WAYS.items() if way in token and token.isalpha()]
            yield from ([(row + r, column + c) for r, c in ends] for ends in lines)


if __name__ == "__main__":
    serve(f"puzzlekit {version('puzzlekit')} on ortools {version('ortools')}", solve)
