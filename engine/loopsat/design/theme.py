"""A part-made puzzle: what stays, and what is left for the generator to fill in."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Any

from loopsat.core.answer import Sketch
from loopsat.core.budget import Budget
from loopsat.core.errors import InputError
from loopsat.core.geometry import Direction, Position, Segment, segment, step
from loopsat.core.puzzle import Puzzle
from loopsat.formats.registry import portable_text
from loopsat.formats.sources import Source, entries
from loopsat.modelling import terrain
from loopsat.modelling.genre import Genre
from loopsat.modelling.layout import Layout
from loopsat.modelling.model import Model
from loopsat.modelling.registry import genre_of, genre_of_draft
from loopsat.modelling.rules import FALSE, Rule

LARGEST_REGION = 3  # times the usual size
_LONE_MARK = re.compile(r"(?<!/p)\?")  # any question mark but the one in a link


@dataclass(frozen=True)
class Theme:
    """The puzzle's clues and walls stay, but a `?` may become a real clue.

    Each `wanted` cell must get a real clue, and no `barred` one may. New walls may be drawn among
    the `undivided` cells.
    """

    puzzle: Puzzle[Any]
    wanted: frozenset[Position] = frozenset()
    undivided: frozenset[Position] = frozenset()
    barred: frozenset[Position] = frozenset()
    text: str | None = None

    @cached_property
    def vague(self) -> Mapping[Position, Any]:
        label = genre_of_draft(self.puzzle).label
        return {at: clue for at, clue in self.puzzle.clues.items() if "?" in label(clue)}

    @cached_property
    def fixed(self) -> Mapping[Position, Any]:
        return {at: clue for at, clue in self.puzzle.clues.items() if at not in self.vague}

    @cached_property
    def cells(self) -> frozenset[Position]:
        return self.wanted.union(self.puzzle.clues)

    @cached_property
    def closed(self) -> frozenset[Position]:
        """The sites where no edit may put a clue."""
        return self.barred.union(self.fixed)

    @cached_property
    def walls(self) -> frozenset[Segment]:
        return frozenset(self.puzzle.walls)

    def opened(
        self, orbit_of: Mapping[Position, Sequence[Position]], unknowns: Collection[Position]
    ) -> "Theme":
        """The theme that also wants a real clue for each `?` except the `unknowns`, and wherever
        the symmetry lacks one."""
        puzzle, genre = self.puzzle, genre_of_draft(self.puzzle)
        images = {image for cell in self.cells for image in orbit_of[cell]} - self.cells
        wanted = self.wanted.union(images, self.vague.keys() - set(unknowns))
        if genre.placement.occupies:
            blockers = dict.fromkeys(wanted - puzzle.clues.keys(), genre.placement.blocker)
            puzzle = genre.layout.applied(puzzle.with_clues(blockers))
        return replace(self, puzzle=puzzle, wanted=wanted)

    def divisible(self) -> "Theme":
        """Each large region that has no clue of its own is taken as not yet divided."""
        genre, regions = genre_of_draft(self.puzzle), self.puzzle.regions
        owners = self.cells if genre.layout is Layout.CLUES_OF_REGIONS else ()
        largest = LARGEST_REGION * genre.usual_region_size if self.walls else 0
        large = [region for region in regions if len(region) > largest and region[0] not in owners]
        return replace(self, undivided=frozenset().union(*large))


def blank_board(genre: Genre[Any], width: int, height: int) -> Puzzle[Any]:
    blank: Puzzle[Any] = Puzzle(genre.name, width, height)
    return genre.layout.divided(blank, ()) if genre.layout else blank


def read_theme(genre: Genre[Any], source: Puzzle[Any] | Source, as_read: bool) -> Theme:
    if isinstance(source, Puzzle):
        source = portable_text(source)
    found = list(islice(entries([source], genre.name, as_read=as_read), 2))
    if len(found) != 1:
        more = f", but there is more at {found[1].place}" if found else ""
        raise InputError(f"a theme must be exactly one puzzle{more}")
    (entry,), spelling = found, genre.notation.grid
    try:
        if spelling and not spelling.read("?") and _LONE_MARK.search(entry.text):
            if genre.layout is Layout.REGIONS_ALONE:
                raise InputError(f"{genre.title} has no clues, so a ? cannot ask for one")
            # The genre has no `?` clue. To find the marked cells, read the text twice: with a real
            # clue for each mark, and with a blank.
            token = str(spelling.write(next(iter(genre.placement.mix), genre.placement.blocker)))
            marked = entry._replace(text=_LONE_MARK.sub(token, entry.text)).puzzle()
            blank = token if genre.placement.occupies else "."
            bare = entry._replace(text=_LONE_MARK.sub(blank, entry.text)).puzzle()
            wanted = frozenset(marked.clues.keys() - bare.clues.keys())
            return Theme(replace(bare, sketch=Sketch()), wanted, text=entry.text)
        puzzle = entry.puzzle()
    except InputError as error:
        name = "the theme" if entry.text else f"the theme {entry.place}"
        raise InputError(f"{name}: {error}") from None
    return Theme(replace(puzzle, sketch=Sketch()), text=portable_text(puzzle))


def line_model(theme: Theme, budget: Budget) -> tuple[Model[Any], list[Rule]]:
    """The rules that bind the line, whatever clues and walls are yet to come."""
    puzzle, undivided = theme.puzzle, theme.undivided
    genre = genre_of(puzzle)
    if apart := undivided.intersection(puzzle.clues):  # they need not end up in one region
        beside = (segment(at, step(at, way)) for at in apart for way in Direction)
        walls = [wall for wall in beside if undivided.issuperset(wall)]
        puzzle = genre.layout.divided(puzzle, [*puzzle.walls, *walls])
    model = Model(puzzle, budget, movable_clues=True)
    unsettled = {v for (at, _, _), v in model.board.statements.items() if at in undivided}
    rules = []
    for rule in model.board_rules:
        # Leave out the rules about clues, which are yet to come. The same goes for a rule that is
        # false outright, such as that of a region which still lacks its clue.
        waits = rule.clauses == [(FALSE,)] or rule.name in genre.rules_about_clues
        if (rule.place not in undivided and not waits) or rule.name in terrain.RULES:
            clauses = [c for c in rule.clauses if unsettled.isdisjoint(map(abs, c))]
            rules.append(rule._replace(clauses=clauses))
    return model, rules + [rule for own in model.clue_rules.values() for rule in own]
