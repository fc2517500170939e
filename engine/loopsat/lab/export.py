"""A question about a puzzle as a file for another solver: DIMACS, or a CP-SAT model."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from loopsat.core.answer import Answer
from loopsat.core.budget import Budget
from loopsat.core.errors import InputError, quoted
from loopsat.core.files import save
from loopsat.core.puzzle import Puzzle
from loopsat.lab.header import QUESTIONS, SECOND_ANSWER, ExportHeader
from loopsat.modelling.board import Board
from loopsat.modelling.genre import checked
from loopsat.modelling.model import Model
from loopsat.modelling.rules import FALSE, TRUE, Clause, Variables
from loopsat.solving.backend import Backend
from loopsat.solving.encodings import encoding_class
from loopsat.solving.method import SWITCHES, Method
from loopsat.solving.sat import SatBackend
from loopsat.solving.search import Search
from loopsat.solving.verdict import first_answers

CP_SAT_NOTE = (
    "This is a CpModelProto in text format. Variable v of the map has the index v - 1, and a "
    "negative literal is true where its variable is 0."
)


class NoFirstAnswerError(InputError):
    """An unsatisfiable file for a second answer would read as "unique", so none is written."""


@dataclass(frozen=True)
class Export:
    """`format` is `dimacs` or `cpsat`. An eager encoding has None for `cuts` and `satisfiable`."""

    puzzle: Puzzle[Any]
    question: str
    format: str
    variables: int
    clauses: int
    cuts: int | None
    satisfiable: bool | None
    text: str = field(repr=False)

    def save(self, path: str | os.PathLike[str]) -> None:
        save(Path(path), self.text.encode())


def refuse_unless_exportable(method: Method) -> None:
    if method.backend not in ("sat", "cpsat"):
        raise InputError(f"the back end {method.backend} has no format to export")
    if method.propagates:
        raise InputError("a propagator works inside its solver, so it has no formula to export")
    if method.backend == "sat" and method.cardinality == "native":
        raise InputError("DIMACS has no native counts: choose another cardinality encoding")


def export_puzzle(puzzle: Puzzle[Any], question: str, method: Method, budget: Budget) -> Export:
    if question not in QUESTIONS:
        raise InputError(f"unknown question {quoted(question)}; use {' or '.join(QUESTIONS)}")
    refuse_unless_exportable(method)
    first = _first_answer(puzzle, budget) if question == SECOND_ANSWER else None
    model = Model(puzzle, budget)
    board, method = model.board, method.fitted(model.grid)
    recording = Recording(**vars(method))
    cuts = satisfiable = None
    with Search(model, recording, budget) as search:
        if first is not None:
            search.exclude(first)
        if encoding_class(method.encoding).lazy:
            if (answer := search.find()) is not None:
                checked(model.genre, puzzle, answer)
            cuts, satisfiable = search.stats()["cuts"], answer is not None

    header = ExportHeader(
        puzzle,
        question,
        ascii(method.to_json()["encoding"])[1:-1],
        cuts,
        satisfiable,
        _true_literals(board, first) if first else frozenset(),
        model.grid.position,
        model.grid.segments,
        {cell: literal for cell, literal in board.shading.items() if literal != FALSE},
        {name: getattr(method, name) for name in (*SWITCHES, "presolve")},
    )
    (backend,) = recording.started
    if isinstance(backend, ClauseRecorder):
        plain = budget.each(backend.plain_clauses())
        clauses = [" ".join(map(str, clause)) + " 0\n" for clause in plain]
        kind, size = "dimacs", len(clauses)
        lines = [*_comments("c", header), f"p cnf {board.variables.count} {size}\n", *clauses]
    else:
        proto = _cp_sat_proto(backend, board.variables.count)
        kind, size = "cpsat", len(proto.constraints)
        lines = [*_comments("#", header, CP_SAT_NOTE), str(proto)]
    text = "".join(lines)
    return Export(puzzle, question, kind, board.variables.count, size, cuts, satisfiable, text)


def _first_answer(puzzle: Puzzle[Any], budget: Budget) -> Answer:
    """The default method finds it, so that every encoding is asked the very same question."""
    if found := first_answers(puzzle, Method(), budget, 1):
        return found[0]
    raise NoFirstAnswerError(
        "this puzzle has no answer, so there is no first one to exclude; ask the question 'answer'"
    )


def _true_literals(board: Board[Any], answer: Answer) -> frozenset[int]:
    return frozenset(
        [*(board.between(*line) for line in answer.lines), *map(board.shaded, answer.shaded)]
    )


def _comments(sign: str, header: ExportHeader, *notes: str) -> Iterator[str]:
    return (f"{sign} {comment}".rstrip() + "\n" for comment in header.comments(notes))


def _cp_sat_proto(backend: Any, variable_count: int) -> Any:
    model = backend.model
    model.clear_hints()  # they would give the answer away
    while len(model.proto.variables) < variable_count:
        model.new_bool_var("")
    return model.proto


class ClauseRecorder(SatBackend):
    def __init__(
        self, solver: str, variables: Variables, budget: Budget, cardinality: str = "auto"
    ) -> None:
        self.clauses: list[Clause] = []
        super().__init__(solver, variables, budget, cardinality)
        self.counts_natively = False  # DIMACS has only clauses

    def add_clauses(self, clauses: Iterable[Clause]) -> None:
        clauses = list(clauses)
        self.clauses += clauses
        super().add_clauses(clauses)

    def plain_clauses(self) -> Iterator[Clause]:
        """The clauses without constants or repeated literals, which would only puzzle a reader."""
        yield (TRUE,)
        for clause in self.clauses:
            if TRUE not in clause:
                yield [literal for literal in dict.fromkeys(clause) if literal != FALSE] or (FALSE,)


@dataclass(frozen=True)
class Recording(Method):
    """A method whose back end can be had from `started` once a search has begun."""

    started: list[Backend] = field(default_factory=list, compare=False)

    def start(self, variables: Variables, budget: Budget) -> Backend:
        if self.solver is None:
            self.started.append(super().start(variables, budget))
        else:
            self.started.append(ClauseRecorder(self.solver, variables, budget, self.cardinality))
        return self.started[-1]
