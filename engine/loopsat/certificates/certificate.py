"""A certificate and its file. Reading checks only the shape; `auditor` judges the content."""

import json
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from loopsat.certificates.formula import AuditFormula, Cut
from loopsat.core import files
from loopsat.core.answer import Answer, Strands, Tour, Trail
from loopsat.core.budget import Budget
from loopsat.core.errors import InputError, quoted
from loopsat.core.geometry import Position
from loopsat.core.puzzle import Puzzle, must_be_a_puzzle
from loopsat.formats.pieces import read_puzzle
from loopsat.formats.registry import portable_text
from loopsat.modelling.line import Line
from loopsat.modelling.registry import genre_of
from loopsat.modelling.rules import Clause

FORMAT, VERSION = "loopsat-certificate", 5
_FIRST_KEYS = ("format", "version", "puzzle", "answer", "parity", "cuts", "proof")
KEYS = {1: _FIRST_KEYS} | dict.fromkeys((2, 3, 4), (*_FIRST_KEYS, "revision", "title", "author"))
KEYS[5] = (*_FIRST_KEYS, "formula", "title", "author")
MAX_BYTES = 20_000_000
MAX_PUZZLE_LENGTH = 1_000_000
MAX_NUMBER = 2**31 - 1

# Searching prose for a link is slow, so a long `puzzle` must be a bare link or a JSON object.
MAX_PROSE_LENGTH = 5000
_BARE_PUZZLE = re.compile(r"https://puzz\.link/p\?[!$(-;=@-Z_a-z~]*|\{\s*\".*", re.DOTALL)


@dataclass(frozen=True)
class Certificate:
    """The claim that `answer` is the puzzle's only one, or with None, that it has no answer.

    It is just a claim until it is audited.
    """

    puzzle: Puzzle[Any]
    answer: Answer | None = field(repr=False)
    parity: bool = field(repr=False)
    cuts: tuple[Cut, ...] = field(repr=False)
    proof: tuple[tuple[int, ...], ...] = field(repr=False)
    digest: str | None = field(default=None, repr=False)
    """The digest of the formula that the proof is about. Versions 1 to 4 did not keep it."""

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Certificate":
        """Read a file. Only `audit` says whether its claim is true."""
        return read_certificate(path)

    @property
    def claim(self) -> Literal["unique", "none"]:
        return "none" if self.answer is None else "unique"

    def formula(self, budget: Budget) -> AuditFormula:
        return AuditFormula(self.puzzle, self.parity, budget)

    def to_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "version": VERSION,
            "puzzle": portable_text(self.puzzle),
            "title": self.puzzle.title,
            "author": self.puzzle.author,
            "formula": self.digest,
            "answer": self.answer and self.answer.to_json(),
            "parity": self.parity,
            "cuts": [cut._asdict() | {"nodes": list(cut.nodes)} for cut in self.cuts],
            "proof": [*map(list, self.proof)],
        }

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the file whole or not at all."""
        files.save(Path(path), text_of(self).encode())

    def save_dimacs(self, formula: str | os.PathLike[str], proof: str | os.PathLike[str]) -> None:
        """Write the formula as DIMACS and the proof as DRAT, for another checker."""
        from loopsat.certificates.renewal import audit  # which imports this module

        stated = self.formula(Budget())
        if self.digest != stated.digest and (current := audit(self, timeout=None).certificate):
            current.save_dimacs(formula, proof)
            return
        clauses = [*stated.clauses, *map(stated.cut_clause, self.cuts)]
        clauses += [stated.blocking_clause(self.answer)] if self.answer else []
        header = "".join(f"c {comment}\n" for comment in self._comments(stated))
        header += f"p cnf {stated.model.variables.count} {len(clauses)}\n"
        files.save(Path(formula), "".join([header, *map(_dimacs_line, clauses)]).encode())
        files.save(Path(proof), "".join(map(_dimacs_line, self.proof)).encode())

    def _comments(self, stated: AuditFormula) -> Iterator[str]:
        yield f"puzzle {json.dumps(portable_text(self.puzzle))}"
        yield f"claim {self.claim}"
        yield f"  The clauses are {len(stated.clauses)} rules, {len(self.cuts)} cuts" + (
            ", and one that blocks the answer." if self.answer else "."
        )
        yield "  If they cannot all hold, the claim is true. Rows and columns count from 0."
        for node, (row, column) in stated.grid.position.items():
            yield f"visit {node} {row} {column}"
        for line, (start, end) in stated.grid.segments.items():
            yield "line {} {} {} {} {}".format(line, *start, *end)
        for (row, column), literal in stated.board.shading.items():
            yield f"shaded {literal} {row} {column}"


def read_certificate(path: str | os.PathLike[str]) -> Certificate:
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"expected a Certificate or its file, not {type(path).__name__}")
    try:
        with Path(path).open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot be read: {getattr(error, 'strerror', error)}") from None
    if len(content) > MAX_BYTES:
        raise InputError(f"the file is over the limit of {MAX_BYTES:,} bytes for a certificate")
    try:
        data = json.loads(content, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise InputError(f"not a certificate: bad JSON at character {error.pos + 1}") from None
    except UnicodeDecodeError:
        raise InputError("not a certificate: this is not a text file") from None
    except InputError:
        raise
    except (RecursionError, ValueError):
        raise InputError("not a certificate: nested too deeply, or a number too long") from None
    return from_json(data)


def from_json(data: Any) -> Certificate:
    if type(data) is not dict or data.get("format") != FORMAT:
        raise InputError(f'not a certificate: it lacks "format": "{FORMAT}"')
    if type(data.get("version")) is not int or data["version"] not in KEYS:
        raise InputError(f'the "version" is not one that this loopsat reads, 1 to {VERSION}')
    _, _, text, answer, parity, cuts, proof, *rest = _fields(
        data, KEYS[data["version"]], "a certificate"
    )
    digest, title, author = rest or (None, "", "")
    digest = digest if data["version"] >= 5 else None
    if type(text) is not str or len(text) > MAX_PUZZLE_LENGTH:
        raise InputError(f'"puzzle" should be text of up to {MAX_PUZZLE_LENGTH:,} characters')
    if len(text) > MAX_PROSE_LENGTH and not _BARE_PUZZLE.fullmatch(text):
        raise InputError('"puzzle" should hold a puzzle and nothing else')
    if type(parity) is not bool:
        raise InputError('"parity" should be true or false')
    if type(title) is not str or type(author) is not str:
        raise InputError('"title" and "author" should be text')
    must_be_a_puzzle(puzzle := read_puzzle(text))
    genre = genre_of(puzzle)
    if not (digest is None or type(digest) is str):
        raise InputError('"formula" should be text')
    return Certificate(
        replace(puzzle, title=title or puzzle.title, author=author or puzzle.author, as_read=True),
        None if answer is None and data["version"] >= 3 else _answer(answer, genre.line),
        parity,
        tuple(map(_cut, _list(cuts, '"cuts"'))),
        tuple(_numbers(lemma, "a lemma") for lemma in _list(proof, '"proof"')),
        digest,
    )


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON readers disagree on a repeated key, so one file could show two puzzles."""
    data = {}
    for key, value in pairs:
        if key in data:
            raise InputError(f"the key {quoted(key)} appears twice")
        data[key] = value
    return data


def _fields(data: Any, keys: tuple[str, ...], what: str) -> list[Any]:
    if type(data) is not dict or data.keys() != set(keys):
        raise InputError(f"{what} should be an object with exactly the keys {', '.join(keys)}")
    return [data[key] for key in keys]


def _list(data: Any, what: str) -> list[Any]:
    if type(data) is not list:
        raise InputError(f"{what} should be a list")
    return data


def _numbers(data: Any, what: str) -> tuple[int, ...]:
    if not all(type(item) is int and abs(item) <= MAX_NUMBER for item in _list(data, what)):
        raise InputError(f"{what} should hold only whole numbers, none beyond {MAX_NUMBER:,}")
    return tuple(data)


def _positions(data: Any) -> tuple[Position, ...]:
    pairs = [_numbers(pair, "a position") for pair in _list(data, 'each part of "answer"')]
    if any(len(pair) != 2 for pair in pairs):
        raise InputError("a position should be [row, column]")
    return tuple((row, column) for row, column in pairs)


def _answer(data: Any, line: Line) -> Answer:
    kind = Trail if line.is_open else Tour if line.is_directed else Answer
    drawn, shaded = _fields(
        data, ("strands" if line.has_several else line.noun, "shaded"), '"answer"'
    )
    if not line.has_several:
        return kind(_positions(drawn), frozenset(_positions(shaded)))
    routes = (_fields(each, (line.noun,), "a strand") for each in _list(drawn, '"strands"'))
    return Strands.of((kind(_positions(route)) for (route,) in routes), _positions(shaded))


def _cut(data: Any) -> Cut:
    nodes, *guards = _fields(data, Cut._fields, "a cut")
    return Cut(_numbers(nodes, "a cut's nodes"), *_numbers(guards, "a cut's guards"))


def _dimacs_line(clause: Clause) -> str:
    """A clause as a line of DIMACS, without repeated literals, which some checkers mishandle."""
    return " ".join(map(str, (*dict.fromkeys(clause), 0))) + "\n"


def text_of(certificate: Certificate) -> str:
    text = json.dumps(certificate.to_json(), separators=(",", ":")) + "\n"
    if len(text) > MAX_BYTES:
        raise InputError(f"the certificate would be over the limit of {MAX_BYTES:,} bytes")
    return text
