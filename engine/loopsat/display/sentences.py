"""Results for people: a drawn board and a plain sentence."""

from __future__ import annotations

import textwrap
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from loopsat.core.answer import Drawing, disputed
from loopsat.core.geometry import Position, place_name
from loopsat.core.graph_puzzle import Cycle, GraphPuzzle
from loopsat.core.puzzle import Puzzle
from loopsat.core.words import counted, credit, listed, printable
from loopsat.deduction.steps import after, chain_lines, group_text, grouped
from loopsat.display.terminal import (
    STEP_KEY,
    Style,
    difference_key,
    draw_boards,
    draw_step,
    in_style,
)
from loopsat.formats.registry import portable_text
from loopsat.formats.sources import own_name
from loopsat.modelling.layout import wall_name
from loopsat.modelling.registry import genre_of
from loopsat.solving.verdict import CountResult, Result, Verdict

if TYPE_CHECKING:  # so that a command loads only its own part of the engine
    from loopsat.certificates.auditor import Audit
    from loopsat.certificates.prover import Certification
    from loopsat.deduction.explanation import Explanation
    from loopsat.deduction.grades import Grade
    from loopsat.design.diagnosis import Area, Diagnosis
    from loopsat.design.generator import Generated
    from loopsat.solving.drawing_check import CheckResult


class Presentation(NamedTuple):
    """How results are laid out. `alone` means that there is one input, which needs no label."""

    style: Style
    brief: bool
    alone: bool

    def entry(
        self,
        name: str | int,
        puzzle: Puzzle[Any],
        sentence: str,
        drawings: Sequence[Drawing] = (),
        marked: Collection[Position] = (),
    ) -> str:
        """One result: a heading, the board unless the page is `brief`, and the sentence."""
        kind = _kind(puzzle)
        heading = kind if self.alone and not own_name(name) else f"{printable(name)} ({kind})"
        if byline := credit(puzzle):
            heading += f" {printable(byline)}"
        if self.brief:
            return f"{heading}: {sentence}"
        if isinstance(puzzle, GraphPuzzle):
            cycles = [
                printable(" ".join(map(str, d.to_json()["loop"])))
                for d in drawings
                if isinstance(d, Cycle)
            ]
            return "\n".join([heading, *(f"Cycle: {cycle}" for cycle in cycles), sentence, ""])
        boards = draw_boards(puzzle, drawings, self.style, marked)
        key = f" {difference_key(self.style)}" if len(drawings) == 2 else ""
        return f"{heading}\n{boards}\n{sentence}{key}\n"


def _kind(puzzle: Puzzle[Any]) -> str:
    if isinstance(puzzle, GraphPuzzle):
        return f"Graph of {counted(puzzle.width, 'node')} and {counted(len(puzzle.edges), 'edge')}"
    return f"{genre_of(puzzle).title} {puzzle.width}x{puzzle.height}"


_GRAPH_SENTENCES = {
    Verdict.UNIQUE: "Unique: this graph has exactly one Hamiltonian cycle.",
    Verdict.MULTIPLE: "Multiple: this graph has at least two Hamiltonian cycles.",
    Verdict.NONE: "None: this graph has no Hamiltonian cycle.",
    Verdict.SOLVED: "Solved: this is a Hamiltonian cycle. There may be others.",
}


def verdict_sentence(result: Result) -> str:
    if isinstance(result.puzzle, GraphPuzzle) and result.verdict in _GRAPH_SENTENCES:
        return _GRAPH_SENTENCES[result.verdict]
    if result.verdict is Verdict.UNIQUE:
        return "Unique: this puzzle has exactly one answer."
    if result.verdict is Verdict.NONE:
        return "None: this puzzle has no answer."
    if result.verdict is Verdict.SOLVED:
        return "Solved: this is an answer. There may be others."
    if result.verdict is Verdict.TIMEOUT:
        found = "one answer was found" if result.solutions else "no answer was found"
        return f"Timeout: {found}, but time ran out before anything was proven."
    if len(result.solutions) < 2:
        return "Multiple: this is one answer, but the puzzle has others."
    place = place_name(disputed(*result.solutions)[0])
    return f"Multiple: this puzzle has at least two answers, which part at {place}."


def describe_verdict(page: Presentation, name: str | int, result: Result) -> str:
    sentence = verdict_sentence(result)
    if key := result.key:
        sentence += f" Its key for {listed([*map(str, key.marking.lanes)])} is {key}."
    return page.entry(name, result.puzzle, sentence, result.solutions)


def _count_sentence(result: CountResult) -> str:
    number = counted(result.count, "answer")
    if result.exact:
        return f"This puzzle has exactly {number}."
    if result.verdict is Verdict.TIMEOUT:
        return f"Timeout: time ran out {f'after {number}' if result.count else 'on the count'}."
    return f"This puzzle has more than {number}; raise --limit, or set it to inf."


def describe_count(page: Presentation, name: str | int, result: CountResult) -> str:
    sentence = _count_sentence(result)
    if shares := getattr(result, "shares", None):
        always, never = (sum(share == bound for share in shares.values()) for bound in (1, 0))
        sentence += (
            f" Of {counted(len(shares), 'line')}, {always} are in every answer and {never} in none."
            " For each one's share, use --json or render --show shares."
        )
    return page.entry(name, result.puzzle, sentence)


def describe_sample(page: Presentation, name: str | int, result: CountResult) -> str:
    if page.brief or not result.solutions:
        return describe_count(page, name, result)
    total = counted(result.count, "answer")
    return "\n".join(
        page.entry(name, result.puzzle, f"Draw {number}, from {total}.", [answer])
        for number, answer in enumerate(result.solutions, 1)
    )


MOST_PLACES_NAMED = 8


def check_sentence(result: CheckResult) -> str:
    so_far = (
        "no rule is broken so far"
        if result.rules_only
        else "nothing is wrong so far, and it can still be completed"
    )
    return {
        "correct": "Correct: this drawing is an answer.",
        "unfinished": f"Unfinished: {so_far}.",
        "timeout": "Timeout: it is unfinished, and time ran out before more was known.",
        "wrong": "Wrong: this drawing is not an answer, and drawing more will not make it one.",
    }[result.verdict]


def number_of_answers(diagnosis: Diagnosis) -> str:
    """A sentence on how many answers there are, for a puzzle that has more than one."""
    if diagnosis.exact:
        return f"This puzzle has exactly {counted(diagnosis.count, 'answer')}."
    if diagnosis.complete:
        return f"This puzzle has more than {counted(diagnosis.count, 'answer')}."
    return f"This puzzle has at least {counted(max(diagnosis.count, 2), 'answer')}."


def findings(diagnosis: Diagnosis, most_places: int | None = None) -> Iterator[str]:
    if diagnosis.intended_fits is False:
        yield "The intended answer does not fit the clues."
    if diagnosis.open_areas:
        yield f"All answers share what is drawn. {_left_open(diagnosis.open_areas)}"
    if diagnosis.conflict:
        lead = "These clues contradict each other" if diagnosis.conflict[1:] else "This cannot hold"
        if diagnosis.puzzle.regions:
            lead = "What the clues or regions at these cells ask cannot hold"
        yield f"{lead}: {places(diagnosis.conflict, most_places)}."
    elif diagnosis.conflict is not None:
        yield "No loop obeys the rules on this board, whatever its clues say."
    if diagnosis.redundant:
        how = "blanked to ?" if genre_of(diagnosis.puzzle).placement.occupies else "removed"
        yield f"Any one of these clues can be {how}: {places(diagnosis.redundant, most_places)}."
    elif diagnosis.redundant is not None:
        yield "Every clue is needed."


def shortcomings(diagnosis: Diagnosis) -> Iterator[str]:
    """A sentence for each thing that this diagnosis lacks, and why."""
    if diagnosis.is_barely_begun and genre_of(diagnosis.puzzle).placement.readable:
        yield "It is barely begun, so no fix is suggested. `generate --theme` can finish it."
    elif diagnosis.needs_change and not diagnosis.suggestions:
        genre = genre_of(diagnosis.puzzle)
        asked = " as asked" if any(diagnosis.options.values()) else ""
        if genre.placement.readable:
            yield f"No change that makes it unique{asked} was found."
        else:
            yield f"loopsat cannot suggest changes to {genre.title} puzzles."
    if not diagnosis.complete and diagnosis.verdict is not Verdict.TIMEOUT:
        yield "Time ran out on part of this diagnosis; raise the timeout for the rest."


def places(positions: Sequence[Position], most: int | None) -> str:
    return _first_few([*map(place_name, positions)], most)


def _first_few(items: Sequence[str], most: int | None) -> str:
    more = len(items) - len(items[:most])
    return ", ".join(items[:most]) + (f" and {more} more" if more else "")


def _left_open(areas: Sequence[Area]) -> str:
    return f"Left open: {_first_few([*map(_area, areas)], MOST_PLACES_NAMED)}."


def _area(area: Area) -> str:
    rows, columns = zip(*area)
    return f"{place_name((min(rows), min(columns)))} to {place_name((max(rows), max(columns)))}"


def describe_check(page: Presentation, name: str | int, result: CheckResult) -> str:
    lines = [check_sentence(result), *(f"  {broken}" for broken in result.violations)]
    genre, clues = genre_of(result.puzzle), result.puzzle.clues
    # Along grid lines, only a clue's rule is placed at a cell rather than a point.
    marked = [
        place
        for rule, place, _ in result.violations
        if place and (not genre.line.on_grid_lines or (rule in genre.rules and place in clues))
    ]
    return page.entry(name, result.puzzle, "\n".join(lines), [result.drawing], marked)


def describe_diagnosis(page: Presentation, name: str | int, diagnosis: Diagnosis) -> str:
    drawings = diagnosis.solutions if diagnosis.shared is None else [diagnosis.shared]
    marked = diagnosis.conflict or diagnosis.redundant or ()
    lines = [
        _verdict(diagnosis),
        *findings(diagnosis),
        *_fixes(diagnosis),
        *shortcomings(diagnosis),
    ]
    text = in_style("\n".join(lines), page.style)
    return page.entry(name, diagnosis.puzzle, text, drawings, marked)


def _verdict(diagnosis: Diagnosis) -> str:
    if diagnosis.verdict is not Verdict.MULTIPLE:
        return verdict_sentence(diagnosis)
    capped = diagnosis.complete and not diagnosis.exact
    advice = " Raise --limit to count on." if capped else ""
    return f"Multiple. {number_of_answers(diagnosis)}{advice}"


def _fixes(diagnosis: Diagnosis) -> Iterator[str]:
    if diagnosis.suggestions:
        is_sound = diagnosis.verdict is Verdict.UNIQUE and diagnosis.intended_fits is not False
        yield f"Each of these is proven to {'keep' if is_sound else 'make'} it unique:"
    for number, suggestion in enumerate(diagnosis.suggestions, 1):
        changes = [_change(diagnosis.puzzle, *change) for change in suggestion.changes.items()]
        changes += [
            f"{'add' if new else 'remove'} {wall_name(at)}" for at, new in suggestion.walls.items()
        ]
        level = f" ({suggestion.rating.level})" if suggestion.rating else ""
        yield f"  {number}. {'; '.join(changes)}{level}"
        yield f"     {portable_text(suggestion.puzzle)}"


def _change(puzzle: Puzzle[Any], cell: Position, clue: Any) -> str:
    label, place = genre_of(puzzle).label, place_name(cell)
    if cell not in puzzle.clues:
        return f"add {label(clue)} at {place}"
    old = f"{label(puzzle.clues[cell])} at {place}"
    return f"remove {old}" if clue is None else f"change {old} to {label(clue)}"


def describe_grade(page: Presentation, name: str | int, result: Grade) -> str:
    if result.rating is None:
        return page.entry(name, result.puzzle, f"{verdict_sentence(result)} It has no rating.")
    basis, level, score = result.rating
    return page.entry(name, result.puzzle, f"{level.title()}, with a score of {score} by {basis}.")


def describe_path(boards: bool, page: Presentation, name: str | int, result: Explanation) -> str:
    lines, drawn = [""] if page.brief else [], result.start
    lines += [STEP_KEY, ""] if boards else []
    for number, group in enumerate(grouped(result.steps), 1):
        lines.append(f"{number:3}. {group_text(group)}")
        lines += [f"       {line}" for line in chain_lines(group[0], deep=True)]
        if boards:
            before, drawn = drawn, after(drawn, group)
            if len(group) == 1:
                lines += [draw_step(result.puzzle, before, group[0], page.style), ""]
            else:
                lines += [draw_boards(result.puzzle, [drawn], page.style), ""]
    lines += _ending(result)
    text = in_style("\n".join(lines), page.style)
    return page.entry(name, result.puzzle, text, [after(result.start, result.steps)])


def describe_hint(page: Presentation, name: str | int, result: Explanation) -> str:
    if result.mistakes:
        lines = ["There is a mistake:", *(f"  {mistake}" for mistake in result.mistakes)]
    elif result.steps:
        lines = list(_hint_lines(page, result))
    else:
        lines = ["No more lines or shading follow from this drawing."] if result.complete else []
    if result.verdict is not Verdict.UNIQUE or not result.complete:
        lines += _ending(result)
    text = in_style("\n".join(lines), page.style)
    return page.entry(name, result.puzzle, text, [after(result.start, result.steps)])


def _hint_lines(page: Presentation, result: Explanation) -> Iterator[str]:
    """Each step's text, with a board for the last step and any that needs several rules."""
    for index, step in enumerate(result.steps):
        yield step.text
        yield from (f"  {line}" for line in chain_lines(step, deep=True))
        if not page.brief and (step is result.steps[-1] or step.technique != "one-rule"):
            before = after(result.start, result.steps[:index])
            yield draw_step(result.puzzle, before, step, page.style)
    if not page.brief:
        yield STEP_KEY


def _ending(result: Explanation) -> Iterator[str]:
    if not result.complete:
        yield "Time ran out before the end of the path."
    if result.verdict is Verdict.MULTIPLE:
        yield "Multiple: this puzzle has several answers, so only part of it is forced."
    else:
        yield verdict_sentence(result)


def describe_certification(page: Presentation, name: str | int, result: Certification) -> str:
    saved = f"Certificate: {printable(result.path)}" if result.path else "It gets no certificate."
    sentence = f"{verdict_sentence(result)} {saved}"
    return page.entry(name, result.puzzle, sentence, result.solutions)


def describe_audit(page: Presentation, name: str | int, result: Audit) -> str:
    text = printable(portable_text(replace(result.puzzle, doubts=())))
    if result.puzzle.doubts:
        text += printable(f" BUT that reading is in doubt: {'; '.join(result.puzzle.doubts)}")
    if result.afresh:
        text += " (The stored proof does not fit today's formula, so this one was made afresh.)"
    if result.answer is not None:
        sentence = f"Valid: exactly one answer is proven for {text}"
        return page.entry(name, result.puzzle, sentence, [result.answer])
    if result.valid:
        return page.entry(
            name, result.puzzle, f"Valid: it is proven that there is NO answer to {text}"
        )
    sentence = f"{result.verdict.title()}: {result.reason}. Nothing is proven for {text}"
    return page.entry(name, result.puzzle, sentence)


def describe_generated(page: Presentation, name: str | int, board: Generated) -> str:
    link = portable_text(board.puzzle)
    if page.brief:
        return link
    clues, rating = counted(len(board.puzzle.clues), "clue"), board.rating
    sentence = (
        f"Proven unique, with {clues}, from seed {board.seed}. "
        f"Level by {rating.basis}: {rating.level}."
    )
    if board.certificate:
        sentence += f" Certificate: {printable(board.certificate)}"
    return page.entry(name, board.puzzle, f"{sentence}\n{link}")


def describe_shortfall(page: Presentation, name: str | int, evidence: Diagnosis) -> str:
    """What stood in the way of a setter's theme or loop."""
    if evidence.conflict:
        sentence = next(findings(evidence))
        return page.entry(name, evidence.puzzle, sentence, marked=evidence.conflict)
    sentence = "This is the nearest board that was found."
    if evidence.open_areas:
        sentence += f" {_left_open(evidence.open_areas)}"
    if evidence.verdict is Verdict.MULTIPLE:
        sentence += " The loop on the left is meant, but the other one fits as well."
    text = f"{portable_text(evidence.puzzle)}\n{sentence}"
    return page.entry(name, evidence.puzzle, text, evidence.solutions)


def genre_lines(record: dict[str, Any]) -> Iterator[str]:
    yield record["name"]
    flags = (f"With the flag {letter}: {text}" for letter, text in record["flags"].items())
    for text in *record["rules"], *flags:
        yield textwrap.fill(text, 80, initial_indent="  - ", subsequent_indent="    ")
    yield f"  Commands: {'all' if record['generate'] else 'all but generate'}"
    suggestions = ", suggested changes" if record["suggest"] else ""
    yield f"  Diagnose: open areas, contradictions, redundant clues{suggestions}"
    yield f"  Formats:  {', '.join(record['formats'])}"
    yield f"  Example:  {record['example'] or 'none'}\n"
