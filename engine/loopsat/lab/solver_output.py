"""An outside solver's model of an exported formula, as an answer that has been checked."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from typing import Any

from loopsat.core.answer import Answer, Sketch
from loopsat.core.errors import InputError, OutOfBudgetError, quoted
from loopsat.core.graph_puzzle import GraphPuzzle
from loopsat.core.puzzle import Puzzle
from loopsat.formats.text import contents, decoded
from loopsat.lab.header import SECOND_ANSWER, ExportHeader, read_header
from loopsat.modelling.genre import traced, violations
from loopsat.modelling.registry import genre_of
from loopsat.modelling.rules import Clause

File = str | os.PathLike[str]


@dataclass(frozen=True)
class ModelResult:
    """`verdict` is `answer`, `several-loops`, or `unsatisfiable`, which is only the solver's word.

    `solutions` has the excluded first answer, if any, and then the model's. All are checked.
    """

    puzzle: Puzzle[Any]
    question: str
    verdict: str
    solutions: tuple[Answer, ...]
    loops: int

    def to_json(self) -> dict[str, Any]:
        return {
            "question": self.question,
            "verdict": self.verdict,
            "solutions": [answer.to_json() for answer in self.solutions],
            "loops": self.loops,
        }


def read_model(formula: File, model: File | Sequence[int]) -> ModelResult:
    """Read what a solver made of an exported DIMACS file. `model` is a file, or its literals.

    A model that does not satisfy the formula, or a file of anything else, raises InputError.

    >>> from pysat.formula import CNF
    >>> from pysat.solvers import Solver
    >>> loopsat.export(loopsat.load("mashu/3/3/i02"), encoding="distance").save("puzzle.cnf")
    >>> with Solver(bootstrap_with=CNF(from_file="puzzle.cnf")) as solver:
    ...     solver.solve(), loopsat.read_model("puzzle.cnf", solver.get_model()).verdict
    (True, 'answer')
    """
    with _lines_of(formula) as lines:
        header, variable_count, clauses = _read_dimacs(lines)
        wants_second = header.question == SECOND_ANSWER
        first = (_answer(header, header.drawing(header.first)),) if wants_second else ()

    with _lines_of(model) as lines:
        literals = read_assignment(lines)
        if literals is None:
            if header.satisfiable:
                raise InputError("this result is for another formula: this one is satisfiable")
            return ModelResult(header.puzzle, header.question, "unsatisfiable", first, 0)
        refuse_unless_satisfying(set(literals), variable_count, clauses)

    drawing = header.drawing(set(literals))
    genre = genre_of(header.puzzle)
    loops = len(genre.line.pieces(header.puzzle, drawing))
    if loops > 1 and header.cuts is not None and any(genre.line.violations(header.puzzle, drawing)):
        return ModelResult(header.puzzle, header.question, "several-loops", first, loops)
    if (answer := _answer(header, drawing)) in first:
        raise InputError("the model draws the first answer again: was the formula changed?")
    return ModelResult(header.puzzle, header.question, "answer", (*first, answer), loops)


@contextmanager
def _lines_of(source: File | Sequence[int]) -> Iterator[list[str]]:
    """Errors raised within the block are given the file's name."""
    if not isinstance(source, str | os.PathLike):
        yield [" ".join(map(str, source))]
        return
    name = "stdin" if source == "-" else source
    try:
        yield decoded(contents(source)).splitlines()
    except OSError as error:
        raise InputError(f"{name}: cannot be read: {error.strerror}") from None
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def _read_dimacs(lines: Sequence[str]) -> tuple[ExportHeader, int, list[Clause]]:
    header = read_header(line[2:] for line in lines if line.startswith("c "))
    body = (line.split() for line in lines if line.strip() and not line.startswith("c"))
    try:
        _, _, variable_count, clause_count = next(body)
        clauses = [list(map(int, words)) for words in body]
        if len(clauses) == int(clause_count) and all(clause[-1] == 0 for clause in clauses):
            return header, int(variable_count), [clause[:-1] for clause in clauses]
    except (StopIteration, ValueError):
        pass
    raise InputError("the clauses are truncated or damaged: export the puzzle again")


def refuse_unless_satisfying(true: set[int], variables: int, clauses: list[Clause]) -> None:
    given = set(map(abs, true))
    if (last := max(given, default=0)) > variables:
        raise InputError(
            f"the model is for another formula: it has variable {last}, and this has {variables}"
        )
    if missing := set(map(abs, chain.from_iterable(clauses))) - given:
        raise InputError(
            f"the model is truncated, or for another formula: it gives no value to {len(missing)} "
            f"of the {variables} variables, the first being {min(missing)}"
        )
    if len(given) < len(true):
        both = min(literal for literal in true if literal > 0 and -literal in true)
        raise InputError(f"the model makes variable {both} both true and false")
    for number, clause in enumerate(clauses, 1):
        if true.isdisjoint(clause):
            raise InputError(f"the model is for another formula: it breaks clause {number}")


def _answer(header: ExportHeader, drawing: Sketch) -> Answer:
    genre = genre_of(header.puzzle)
    if broken := violations(genre, header.puzzle, drawing):
        raise InputError(
            f"the drawing fails the plain checker ({broken[0]}): the exported file was changed, "
            "or its encoding has a bug"
        )
    answer = traced(genre, header.puzzle, drawing)
    return header.puzzle.named(answer) if isinstance(header.puzzle, GraphPuzzle) else answer


SATISFIABLE = ("SAT", "SATISFIABLE")
UNSATISFIABLE = ("UNSAT", "UNSATISFIABLE")
UNDECIDED = ("UNKNOWN", "INDET", "INDETERMINATE")
LITERAL = re.compile(r"-?[0-9]{1,12}")


def read_assignment(lines: Iterable[str]) -> list[int] | None:
    """The literals in `s` and `v` lines, in MiniSat's result file, or in a bare list.

    None means that the solver says the formula is unsatisfiable.
    """
    claims: list[str] = []
    literals: list[int] = []
    framed = False  # a solver ends its literals with 0; a bare list need not
    for number, line in enumerate(lines, 1):
        words = re.sub(r"[\[\],]", " ", line).split()
        if not words or words[0].startswith("c"):
            continue
        if words[0] in ("s", "v"):
            framed, words = True, words[1:]
        if len(words) == 1 and words[0].upper() in (*SATISFIABLE, *UNSATISFIABLE, *UNDECIDED):
            framed = True
            claims.append(words[0].upper())
        elif words == ["-"] or (words[-1:] == ["-"] and LITERAL.fullmatch(words[0])):
            raise InputError(f"the model is truncated: line {number} ends within a literal")
        elif all(map(LITERAL.fullmatch, words)):
            literals += map(int, words)
        else:
            raise InputError(f"line {number} is not a solver's result: {quoted(line)}")

    if len(claims) > 1 or 0 in literals[:-1]:
        raise InputError("there is more than one result here; give just one")
    if claims and claims[0] in UNDECIDED:
        raise OutOfBudgetError("the solver stopped without a result")
    if claims and claims[0] in UNSATISFIABLE:
        if literals:
            raise InputError("the solver says unsatisfiable, and yet gives a model")
        return None
    if not literals:
        raise InputError("there is no model here: have the solver print one")
    if framed and literals[-1] != 0:
        raise InputError("the model is truncated: it lacks its closing 0")
    return list(filter(None, literals))
