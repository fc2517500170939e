"""The steps of a solving path, the facts that they speak of, and how they are grouped."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from string import ascii_lowercase
from typing import Any, NamedTuple

from loopsat.core.answer import Sketch
from loopsat.core.geometry import Position
from loopsat.core.puzzle import Puzzle
from loopsat.modelling.board import CARRIED_RULE
from loopsat.modelling.facts import Fact, Kind
from loopsat.modelling.registry import genre_named
from loopsat.modelling.rules import PATH_RULE, Label


class Stop(NamedTuple):
    """An earlier end for a what-if, if the player has a `mark` that one of its links contradicts.

    The link then shows only `shown` of its conclusions, and the `breach` follows.
    """

    mark: Fact
    shown: int
    breach: "Step"


@dataclass(frozen=True)
class Step:
    """The `rules` and the `premises`, found by earlier steps, are enough for the `conclusions`.

    A `chain` has the smaller steps within it. That of a what-if begins with a supposition, which
    has no rules, and ends in a contradiction, which has no conclusions. So does the path of a
    puzzle with no answer. `area` has positions that the text speaks of. `colours` has the squares
    on one side of the loop, and those on the other.
    """

    technique: str
    text: str
    conclusions: tuple[Fact, ...]
    rules: tuple[Label, ...]
    premises: tuple[Fact, ...]
    routine: bool
    chain: tuple["Step", ...] = ()
    area: tuple[Position, ...] = ()
    colours: tuple[tuple[Position, ...], tuple[Position, ...]] = ((), ())
    stops: tuple[Stop, ...] = field(default=(), repr=False, compare=False)

    def to_json(self) -> dict[str, Any]:
        return {
            "technique": self.technique,
            "text": self.text,
            "conclusions": [fact.to_json() for fact in self.conclusions],
            "rules": [{"rule": str(name), "place": at and list(at)} for name, at in self.rules],
            "premises": [fact.to_json() for fact in self.premises],
            "routine": self.routine,
            "chain": [link.to_json() for link in self.chain],
            "area": [*map(list, self.area)],
            "colours": [[*map(list, squares)] for squares in self.colours],
        }


def breach_of(step: Step) -> tuple[Position, bool] | None:
    """Where a step breaks a rule, and whether that is a cell rather than a place on the line."""
    if (last := step.chain[-1] if step.chain else step).conclusions:
        return None
    name, place = last.rules[0]
    if place is not None:
        return place, name not in (PATH_RULE, CARRIED_RULE)
    newest = (fact for link in step.chain[::-1] for fact in link.conclusions)
    found = (fact for fact in (*newest, *last.premises) if fact in last.premises)
    return next(((fact.at[0], False) for fact in found), None)


_SUMMED: dict[Kind, str] = {"line": "drawn", "no line": "ruled out", "shaded": "shaded"}


def grouped(steps: Iterable[Step]) -> Iterator[list[Step]]:
    """Each step alone, but a run of routine steps together, less those that mark nothing."""
    shown = (s for s in steps if not s.routine or any(f.kind in _SUMMED for f in s.conclusions))
    for routine, run in groupby(shown, key=lambda step: step.routine):
        group = list(run)
        yield from [group] if routine else ([step] for step in group)


def group_text(group: Sequence[Step]) -> str:
    if len(group) == 1:
        return group[0].text
    kinds = [fact.kind for step in group for fact in step.conclusions]
    summary = (f"{kinds.count(kind)} {word}" for kind, word in _SUMMED.items() if kind in kinds)
    return f"Routine: follow the lines and close the dead ends ({', '.join(summary)})."


def after(sketch: Sketch, steps: Iterable[Step], dots: bool = False) -> Sketch:
    """The board after some steps. With `dots`, cells that cannot be shaded are marked."""
    facts = [fact for step in steps for fact in step.conclusions]
    lines = sketch.lines | {(at[0], at[1]) for kind, at in facts if kind == "line"}
    free = {at[0] for kind, at in facts if dots and kind in ("on loop", "unshaded")}
    return Sketch(
        lines,
        sketch.shaded | {at[0] for kind, at in facts if kind == "shaded"},
        sketch.crosses | {(at[0], at[1]) for kind, at in facts if kind == "no line"},
        (sketch.unshaded | free).difference(*lines),
    )


def chain_lines(step: Step, deep: bool = False) -> Iterator[str]:
    """The links of a step's chain, lettered as in pictures. If `deep`, with their own links."""
    for index, link in enumerate(step.chain):
        yield f"({link_letter(index)}) {link.text}"
        yield from (f"      {inner.text}" for inner in link.chain[1:-1] if deep)


def link_letter(index: int) -> str:
    return f"{ascii_lowercase[index % 26]}{index // 26 or ''}"


def clues_used(step: Step, puzzle: Puzzle[Any]) -> list[Position]:
    names = genre_named(puzzle.genre).rules
    return [
        *dict.fromkeys(at for name, at in step.rules if at and name in names and at in puzzle.clues)
    ]
