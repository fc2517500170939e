"""A run of different boards, the same whatever the number of workers."""

import sys
from collections.abc import Iterator, Mapping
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
from loopsat.core.puzzle import Puzzle
from loopsat.design.generator import VERSION, Generated, make_board, seeds_from
from loopsat.design.request import Request
from loopsat.formats.pieces import read_puzzle
from loopsat.modelling.registry import genre_of
from loopsat.modelling.symmetry import fingerprint, line_fingerprint

FAILURES_BEFORE_GIVING_UP, REPEATS_BEFORE_GIVING_UP = 8, 200


class Novelty:
    """Knows a board again, even turned or mirrored, and on request an answer too."""

    def __init__(self, of_answers: bool = False) -> None:
        self._of_answers = of_answers
        self._first_with: dict[bytes, str | int] = {}

    def twin(
        self, name: str | int, puzzle: Puzzle[Any], answer: Answer | None = None
    ) -> str | int | None:
        """The name of an earlier puzzle that this one repeats. If there is none, it is kept."""
        keys = [fingerprint(puzzle)]
        if answer and self._of_answers:
            keys.append(line_fingerprint(answer, *genre_of(puzzle).line.extent(puzzle)))
        for key in filter(self._first_with.__contains__, keys):
            return self._first_with[key]
        self._first_with |= dict.fromkeys(keys, name)
        return None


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
    for earlier_seed, puzzle in made.items():
        if earlier_seed not in islice(seeds, REPEATS_BEFORE_GIVING_UP * FAILURES_BEFORE_GIVING_UP):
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
            if novelty.twin(board.name, board.puzzle, board.solutions[0]) is None:
                missing, repeats = missing - 1, 0
                yield board
            elif (repeats := repeats + 1) == REPEATS_BEFORE_GIVING_UP:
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
