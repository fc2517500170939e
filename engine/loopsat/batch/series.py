"""A run of different boards, the same whatever the number of workers."""

import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from random import SystemRandom
from typing import Any, NamedTuple

from loopsat.batch.workers import Workers
from loopsat.certificates.prover import certify_into
from loopsat.core.answer import Answer
from loopsat.core.budget import Budget
from loopsat.core.errors import GenerationError, InputError, OutOfBudgetError
from loopsat.core.puzzle import Puzzle, must_be_a_puzzle
from loopsat.design.generator import VERSION, Generated, make_board, seeds_from
from loopsat.design.request import Request
from loopsat.formats.fingerprints import answer_fingerprint, board_fingerprint
from loopsat.formats.pieces import read_puzzle
from loopsat.formats.sources import Entry, entries, sources_of
from loopsat.modelling.registry import genre_of
from loopsat.solving.method import Method
from loopsat.solving.verdict import Result, Verdict, decide

FAILURES_BEFORE_GIVING_UP, REPEATS_BEFORE_GIVING_UP = 8, 200


Names = dict[str, str | int]
"""For each fingerprint, the first puzzle that had it."""


class Novelty:
    """Knows a board again, even turned or mirrored, and on request an answer too.

    What is `excluded` counts as seen, be it a board or an answer.
    """

    def __init__(self, of_answers: bool = False, excluded: Names | None = None) -> None:
        self._of_answers, self.excluded = of_answers, excluded or {}
        self._seen = dict(self.excluded)

    def twin(
        self, name: str | int, puzzle: Puzzle[Any], answers: Sequence[Answer] = ()
    ) -> str | int | None:
        """The name of an earlier puzzle that this one repeats. If there is none, it is kept."""
        keys = _fingerprints(puzzle, answers if self._of_answers or self.excluded else ())
        for key in filter(self._seen.__contains__, keys):
            return self._seen[key]
        self._seen |= dict.fromkeys(keys if self._of_answers else keys[:1], name)
        return None


def _fingerprints(puzzle: Puzzle[Any], answers: Iterable[Answer]) -> list[str]:
    extent = genre_of(puzzle).line.extent(puzzle)
    return [board_fingerprint(puzzle), *(answer_fingerprint(each, *extent) for each in answers)]


def exclusions(given: Iterable[Entry | Result], timeout: float | None, workers: Workers) -> Names:
    """The boards that are given, and their answers. Of one with several, the first two."""
    names: Names = {}
    unsolved: list[Entry] = []
    for each in given:
        if isinstance(each, Result) and each.solutions:
            names |= dict.fromkeys(_fingerprints(each.puzzle, each.solutions), "a given result")
        else:
            unsolved += [each] if isinstance(each, Entry) else entries(sources_of([each]))
    found = workers.map(partial(_solved, timeout), unsolved, lambda _: "the worker process died")
    for entry, keys in zip(unsolved, found if unsolved else ()):
        if isinstance(keys, str):
            raise InputError(f"cannot exclude {entry.place}: {keys}")
        names |= dict.fromkeys(keys, entry.id)
    return names


def _solved(timeout: float | None, entry: Entry) -> list[str] | str:
    """Its fingerprints, or else what is wrong with it."""
    try:
        must_be_a_puzzle(puzzle := entry.puzzle())
        result = decide(puzzle, Method.choose(), Budget(timeout))
    except InputError as error:
        return str(error)
    if result.verdict is Verdict.TIMEOUT:
        return "time ran out before its answer was known"
    return _fingerprints(puzzle, result.solutions)


class _Failure(NamedTuple):
    error: GenerationError


def new_seed() -> int:
    return SystemRandom().getrandbits(32)


def earlier_board(record: Mapping[str, Any], request: Request, certified: bool) -> Puzzle[Any]:
    """The puzzle of a stored record, which must have been made as this run would make it."""
    if record["generator_version"] != VERSION:
        raise InputError("another version of the generator wrote the output")
    if (record["genre"], record["options"]) != (request.blank.genre, request.to_json()):
        raise InputError("the output was made with another genre or other options")
    for name, choice in request.method.to_json().items():  # each leads a seed to other boards
        if record["stats"][name] != choice:
            raise InputError(f"the output was made with --{name} {record['stats'][name]}")
    if bool(record["certificate"]) != certified:
        raise InputError(f"the output was made {'without' if certified else 'with'} --certify")
    return read_puzzle(str(record["puzzle"]), None)


def generate_run(
    request: Request,
    seed: int | None,
    count: int,
    timeout: float | None,
    workers: Workers,
    made: Mapping[int, Puzzle[Any]],
    certificates: Path | None = None,
    novelty: Novelty | None = None,
) -> Iterator[Generated]:
    """The boards that bring a run to `count`. `made` has those from before, by seed, in order."""
    if seed is None:
        seed = new_seed()
    seeds, novelty = seeds_from(seed), novelty or Novelty()
    # The excluded boards may be the very ones that this seed begins with.
    most_repeats = REPEATS_BEFORE_GIVING_UP + len(novelty.excluded)
    for earlier_seed, puzzle in made.items():
        if earlier_seed not in islice(seeds, most_repeats * FAILURES_BEFORE_GIVING_UP):
            raise InputError("cannot resume: the output was made with another seed")
        novelty.twin(earlier_seed, puzzle)

    make = partial(_make, request, timeout, certificates and certificates.absolute())
    missing, repeats = count - len(made), 0
    # A request that the first seed cannot meet is taken as one that none can.
    patience = FAILURES_BEFORE_GIVING_UP if made else 1
    while missing > 0:  # again only to replace repeats and failures
        for board in workers.map(make, islice(seeds, min(missing, sys.maxsize)), _death):
            if isinstance(board, _Failure):
                if (patience := patience - 1) == 0:
                    raise board.error
                continue
            patience = FAILURES_BEFORE_GIVING_UP
            if novelty.twin(board.id, board.puzzle, board.solutions) is None:
                missing, repeats = missing - 1, 0
                yield board
            elif (repeats := repeats + 1) == most_repeats:
                raise GenerationError(
                    f"found only {count - missing} different boards of this size: "
                    f"the next {repeats} were all repeats"
                )
        workers = Workers() if missing < 4 else workers  # not worth starting them again


def _make(
    request: Request, timeout: float | None, folder: Path | None, seed: int
) -> Generated | _Failure:
    try:
        board = make_board(request, seed, Budget(timeout))
    except GenerationError as error:
        return _Failure(error)
    if folder is None:
        return board
    path = certify_into(folder, board.puzzle, timeout=timeout).path
    if path is None:
        raise OutOfBudgetError(f"out of time while certifying the board of seed {seed}")
    return replace(board, certificate=Path(path))


def _death(seed: int) -> Generated | _Failure:
    raise GenerationError(f"the worker process died on the board of seed {seed}")
