"""An explanation as the page's hints: each step in literals, with the picture of its reason."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from loopsat.core.budget import Budget
from loopsat.core.shapes import Shape
from loopsat.deduction.explanation import Explanation
from loopsat.deduction.knowledge import Knowledge
from loopsat.deduction.narration import Narrator
from loopsat.deduction.places import Places
from loopsat.deduction.reasons import Reason
from loopsat.deduction.steps import Step, clues_used, link_letter
from loopsat.deduction.techniques import ONE_RULE
from loopsat.modelling.board import CARRIED_RULE, INSIDE_RULE, SHAPE_RULE
from loopsat.modelling.facts import Fact, fact_table
from loopsat.modelling.model import Model
from loopsat.modelling.rules import PATH_RULE, units_of
from loopsat.page.rulebook import given_literals
from loopsat.pictures.step_shapes import StepShapes
from loopsat.pictures.svg import svg_element
from loopsat.solving.verdict import Verdict

_READ_OFF_THE_MARKS = PATH_RULE, SHAPE_RULE, INSIDE_RULE, CARRIED_RULE
_DRAWN_NOTES = "on loop", "off loop", "heading"


def hints(model: Model[Any], explanation: Explanation) -> dict[str, Any]:
    """The page's data for hints.

    `certain` literals hold in every answer, so a mark against one is a mistake. `evident` ones need
    no hint. `notes` are the facts that a player has no mark for.
    """
    writer, steps = HintWriter(model), explanation.steps
    if explanation.verdict is Verdict.UNIQUE:
        certain = model.literals_of(explanation.solutions[0])
    else:
        certain = writer.literals(fact for step in steps for fact in step.conclusions)
    truths = {*certain}
    return {
        "steps": [writer.hint(step, truths) for step in steps],
        "shortcuts": [writer.hint(step, set()) for step in shortcuts(model, truths)],
        "notes": writer.notes(steps),
        "evident": evident(model),
        "certain": certain,
    }


def evident(model: Model[Any]) -> list[int]:
    """The given lines, and the crosses that a rule states outright or that a blocked cell has."""
    grid, units = model.grid, units_of(model.rules())
    blocked = (grid.position[-unit] for unit in units if -unit in grid.position)
    crosses = {-line for position in blocked for line in grid.exits[position]} | units
    return sorted({*given_literals(model), *(lit for lit in crosses if -lit in grid.segments)})


def shortcuts(model: Model[Any], certain: set[int]) -> Iterator[Step]:
    """A player may shade a cell long before the path does. These steps follow from that alone."""
    shaded = certain.intersection(model.board.shading.values())
    reasons = [
        Reason([other], [(rule.name, None)], [-one])
        for rule in model.board_rules
        for clause in (rule.clauses if shaded and rule.place is None else ())
        if len(clause) == 2
        for one, other in (clause, clause[::-1])
        if -one in shaded
    ]
    if reasons:
        narrator = Narrator(Knowledge(Model(model.puzzle), Budget()))
        yield from narrator.steps(ONE_RULE, sorted(reasons, key=lambda reason: reason.premises[0]))


class HintWriter:
    def __init__(self, model: Model[Any]) -> None:
        self._model, self._places = model, Places(model)
        self._literal_of = {fact: literal for literal, fact in fact_table(model.board).items()}
        self._marks = {*model.grid.segments, *map(abs, model.board.shading.values())}

    def literals(self, facts: Iterable[Fact]) -> list[int]:
        return [self._literal_of[fact] for fact in facts if fact in self._literal_of]

    def is_a_note(self, fact: Fact) -> bool:
        return fact in self._literal_of and abs(self._literal_of[fact]) not in self._marks

    def notes(self, steps: Iterable[Step]) -> list[list[Any]]:
        facts = dict.fromkeys(fact for step in steps for fact in step.conclusions)
        return [[*self.literals([fact]), *fact] for fact in facts if self.is_a_note(fact)]

    def hint(self, step: Step, certain: set[int]) -> dict[str, Any]:
        """One step for the page. It is `plain` if its notes are obvious from its premises."""
        is_plain = step.routine and (not step.premises or step.rules[0][0] in _READ_OFF_THE_MARKS)
        notes = [fact for fact in step.conclusions if self.is_a_note(fact)]
        hint: dict[str, Any] = {
            "premises": self.literals(step.premises),
            "conclusions": self.literals(step.conclusions),
            "plain": is_plain,
        }
        if not (is_plain and len(notes) == len(step.conclusions)):
            hint |= self._words(step) | self._picture(step, certain)
            hint["note"] = "" if is_plain else self._places.what_is_known(notes[:1])
        return {key: value for key, value in hint.items() if value or key == "premises"}

    def _words(self, step: Step) -> dict[str, Any]:
        puzzle, rules = self._model.puzzle, self._model.genre.rules
        unseen = [
            fact
            for fact in step.premises
            if self.is_a_note(fact) and fact.kind not in (*_DRAWN_NOTES, "inside", "outside")
        ]
        recalled = [self._places.what_is_known([fact]) for fact in unseen]
        cited = (rules[name] for name, _ in step.rules if name in rules)
        named = re.findall(r"\br([0-9]+)c([0-9]+)", step.text)
        return {
            "text": step.text,
            "recalled": [words for words in recalled if words not in step.text],
            "rules": [text for text in dict.fromkeys(cited) if text.rstrip(".") not in step.text],
            "clues": clues_used(step, puzzle),
            "places": [(int(row) - 1, int(column) - 1) for row, column in named],
        }

    def _picture(self, step: Step, certain: set[int]) -> dict[str, Any]:
        """The picture of a step's reason, without the premises, which the page draws itself."""
        if not (step.chain or step.area or any(step.colours)):
            return {}
        shapes = StepShapes(self._model.puzzle, step)
        signs, drawn = shapes.lettering()
        has_ties = any(len(fact.at) == 4 for link in step.chain for fact in link.conclusions)
        keys = {"area": step.area, "sides": any(step.colours), "chain": drawn, "tie": has_ties}
        return {
            "tints": _svg(shapes.tints()),
            "signs": _svg(signs),
            "breach": shapes.breach(),
            "keys": [key for key, is_shown in keys.items() if is_shown],
            "links": [
                {
                    "letter": link_letter(index),
                    "text": link.text,
                    "opening": f"{link.text.partition(':')[0]}, as far as is drawn.",
                    "marks": [*map(_svg, marks)],
                    "tags": _svg(tags),
                    "stops": [*self._stops(link, certain)],
                }
                for index, (link, (marks, tags)) in enumerate(zip(step.chain, drawn))
            ],
        }

    def _stops(self, link: Step, certain: set[int]) -> Iterator[dict[str, Any]]:
        for mark, shown, breach in link.stops:
            if -(literal := self._literal_of[mark]) not in certain:
                point = StepShapes(self._model.puzzle, breach).breach()
                yield {"mark": literal, "soMany": shown, "text": breach.text, "breach": point}


def _svg(shapes: Iterable[Shape]) -> str:
    return "".join(map(svg_element, shapes))
