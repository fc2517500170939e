"""The generator's options as people give them, and the `Request` that they amount to."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from math import inf
from typing import Annotated, Any, Unpack

from loopsat.core.answer import Answer, Drawing
from loopsat.core.errors import InputError, quoted
from loopsat.core.geometry import Position, place_name
from loopsat.core.options import Option
from loopsat.core.puzzle import Puzzle
from loopsat.deduction.grades import Basis
from loopsat.design.request import CLUE_SYMMETRIES, Request, orbits_of
from loopsat.design.theme import Theme, blank_board, read_theme
from loopsat.formats.answers import read_lone_answer
from loopsat.formats.sources import Source
from loopsat.modelling.genre import Genre, traced, violations
from loopsat.modelling.pattern import LEVELS
from loopsat.modelling.registry import genre_named, genre_of, in_usual_form
from loopsat.solving.keywords import SolverSwitches, method_of

_SIZE = r"([0-9]{1,9})(?:\s*[x\u00d7]\s*([0-9]{1,9}))?"


Size = Annotated[
    int | str | tuple[int, int] | None,
    Option("10 for a square, or 12x8 for 12 wide and 8 high; in Python also (12, 8).", "SIZE"),
]
Difficulty = Annotated[str | None, Option("The level, as grade gives it.", LEVELS)]
ClueSymmetry = Annotated[str | None, Option("That of the clues' places.", CLUE_SYMMETRIES)]
_Words = str | Iterable[str]


class Wishes(SolverSwitches, total=False):
    """What a setter may ask of a new board."""

    size: Size
    difficulty: Difficulty
    symmetry: ClueSymmetry
    theme: Annotated[
        Puzzle[Any] | Source | None,
        Option(
            "A part-made puzzle. Its clues and walls stay, and each ? gets a real clue.", "PUZZLE"
        ),
    ]
    no_extra_clues: Annotated[bool, Option("Add no clue to those of the theme.", default=False)]
    answer: Annotated[
        Drawing | Source | Sequence[Position] | Mapping[str, Any] | None,
        Option("Find clues that force this loop.", "DRAWING"),
    ]
    score: Annotated[
        str | Sequence[float] | None, Option("The range of the score that grade gives.", "LOW-HIGH")
    ]
    require: Annotated[
        _Words, Option("Techniques that the board must need.", "TECHNIQUE,...", default=())
    ]
    forbid: Annotated[
        _Words, Option("Techniques that it must not need.", "TECHNIQUE,...", default=())
    ]
    basis: Basis
    clues: Annotated[
        float | str | None, Option("The share of cells that are clues, as 0.25 or 25%.", "SHARE")
    ]
    effort: Annotated[
        int,
        Option(
            "Search longer for fewer clues; 10 is a good start, and is meant if N is left out.",
            "[N]",
            bare=10,
            default=0,
        ),
    ]
    flags: Annotated[
        Iterable[str], Option("Optional rules, as genres lists them.", "LETTERS", default="")
    ]
    only: Annotated[
        _Words, Option("Use only these clues, such as black, or 1,2,3.", "KIND,...", default=())
    ]
    unknowns: Annotated[bool, Option("Show ? for each number that is not needed.", default=False)]


_PLAIN = "difficulty", "symmetry", "effort", "unknowns", "no_extra_clues"


def request_for(name: str, as_read: bool = False, **wishes: Unpack[Wishes]) -> Request:
    """A request from options as people give them, such as `size="12x8"`."""
    method, flags, size = method_of(wishes), wishes.get("flags", ""), wishes.get("size")
    theme, answer = wishes.get("theme"), wishes.get("answer")
    score, clues = wishes.get("score"), wishes.get("clues")
    plain: dict[str, Any] = {key: value for key, value in wishes.items() if key in _PLAIN}
    usual: Puzzle[Any] = Puzzle(genre_named(name).name, 1, 1, flags=frozenset(flags))
    usual = in_usual_form(usual)
    genre, flags, drawing = genre_named(usual.genre), usual.flags, None
    if not genre.placement.readable:
        raise InputError(f"loopsat cannot generate {genre.title} puzzles")
    size = None if size is None else sides_of(size)
    given = None if theme is None else read_theme(genre_named(name), theme, as_read)
    if given:
        width, height = given.puzzle.width, given.puzzle.height
        if size not in (None, (width, height)):
            raise InputError(f"the theme is {width}x{height}: leave out the size")
        size = width, height
    elif plain.get("no_extra_clues"):
        raise InputError("to add no extra clues needs a theme")
    if answer is not None and genre.composer and not given:
        raise InputError(f"a {genre.title} board is made before its line, so give a theme for that")
    if isinstance(answer, Drawing):
        drawing = answer
    elif answer is not None:
        if isinstance(answer, Sequence) and not isinstance(answer, str):  # as in a record's options
            answer = {"loop": answer}
        answer = json.dumps(answer) if isinstance(answer, Mapping) else answer
        drawing, size = read_lone_answer(genre, size, answer)
    given = given or Theme(blank_board(genre, *(size or _size_to_fit(genre, drawing))))
    blank = in_usual_form(replace(given.puzzle, flags=given.puzzle.flags.union(flags)))
    given = replace(given, puzzle=blank)
    orbit_of = orbits_of(given.puzzle, plain.get("symmetry"))
    opened = given.opened(orbit_of, given.vague if plain.get("unknowns") else ())
    extra_clues = not plain.get("no_extra_clues")
    if not extra_clues and (images := opened.cells - given.cells):
        raise InputError(f"the symmetry needs an extra clue at {place_name(min(images))}")
    # A theme that gets no extra clues keeps its regions, unless it has drawn none of its own.
    has_own_regions = len(given.puzzle.regions) > 1 + len(given.cells) * genre.placement.occupies
    return Request(
        opened if has_own_regions and not extra_clues else opened.divisible(),
        method,
        basis=wishes.get("basis") or "deduction",
        score=None if score is None else _range_of(score),
        clues=_share_of(clues) if isinstance(clues, str) else clues,
        only=_words(wishes.get("only", ())),
        require=_words(wishes.get("require", ())),
        forbid=_words(wishes.get("forbid", ())),
        answer=None if drawing is None else _loop_of(given.puzzle, drawing),
        **plain,
    )


def sides_of(size: object) -> tuple[int, int]:
    match size:
        case int(side):
            return side, side
        case int(width), int(height):
            return width, height
        case str() if sides := re.fullmatch(_SIZE, size.strip().lower()):
            return int(sides[1]), int(sides[2] or sides[1])
    advice = "10 for a square, or 12x8 for 12 wide and 8 high"
    raise InputError(f"the size must be {advice}, not {quoted(size)}")


def _share_of(text: str) -> float:
    with suppress(ValueError):
        return float(text.strip().removesuffix("%")) / (100 if "%" in text else 1)
    raise InputError(f"the share of clues must be such as 0.25 or 25%, not {quoted(text)}")


def _range_of(score: Any) -> tuple[float, float]:
    with suppress(TypeError, ValueError):
        low, high = map(float, score.split("-") if isinstance(score, str) else score)
        if 0 <= low <= high < inf:
            return low, high
    raise InputError(f"the score must be a range such as 40-60, not {quoted(score)}")


def _words(given: object) -> tuple[str, ...]:
    if isinstance(given, str) or not isinstance(given, Iterable):
        given = str(given).split(",")
    return tuple(sorted({str(word).strip().lower() for word in given} - {""}))


def _size_to_fit(genre: Genre[Any], drawing: Drawing | None) -> tuple[int, int]:
    if drawing is None or not drawing.neighbours:
        return genre.usual_side, genre.usual_side
    rows, columns = zip(*drawing.neighbours)
    extra = 0 if genre.line.on_grid_lines else 1
    return max(columns) + extra, max(rows) + extra


def _loop_of(theme: Puzzle[Any], drawing: Drawing) -> Answer:
    genre = genre_of(theme)
    faults = [*genre.line.misplaced(theme, drawing), *genre.line.violations(theme, drawing)]
    if not faults:
        answer = replace(traced(genre, theme, drawing), shaded=frozenset())
        missed = [cell for cell in theme.cells() if not answer.visits(cell)]
        # If clues occupy cells, any cell that the loop misses can be one.
        blank = genre.frame(theme) if genre.composer else replace(theme, clues={})
        blank = blank.with_clues(
            dict.fromkeys(missed * genre.placement.occupies, genre.placement.blocker)
        )
        faults = [] if genre.layout or genre.rules_about_clues else violations(genre, blank, answer)
    if faults:
        raise InputError(f"the answer breaks the rules: {faults[0]}")
    return answer
