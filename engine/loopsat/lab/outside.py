"""Any DIMACS solver as a back end. It keeps nothing between calls, so each one starts afresh."""

import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from math import isfinite
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from loopsat.core.budget import Budget
from loopsat.core.errors import EngineError, InputError, OutOfBudgetError, quoted
from loopsat.lab.solver_output import read_assignment, refuse_unless_satisfying
from loopsat.modelling.rules import Clause, Variables
from loopsat.solving.clauses import ClauseBackend

CNF, MODEL, SEED = "{cnf}", "{model}", "{seed}"


class SolverCommand(NamedTuple):
    """Its `words` go to the program as they are. No shell sees them."""

    text: str
    words: tuple[str, ...]

    @property
    def name(self) -> str:
        return " ".join(word for word in self.words if word not in (CNF, MODEL))


def command_of(text: str) -> SolverCommand:
    try:
        words = _split(text)
    except ValueError as error:
        raise InputError(f"cannot read the solver command {quoted(text)}: {error}") from None
    if not any(CNF in word for word in words[1:]):
        raise InputError(f"the solver command needs {CNF} for the formula, as in 'cadical {CNF}'")
    if shell := {"<", ">", "|", "&&", ";"}.intersection(words):
        raise InputError(f"no shell runs the solver command, so it cannot use {min(shell)}")
    if shutil.which(words[0]) is None:
        raise InputError(f"the solver command names {quoted(words[0], 200)}, which is no program")
    return SolverCommand(text, tuple(words))


def _split(text: str) -> list[str]:
    """The words of a command, without their quotes, as this system's shell would find them."""
    lexer = shlex.shlex(text, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if sys.platform == "win32":  # backslashes and apostrophes are just parts of a path there
        lexer.escape, lexer.quotes = "", '"'
    return list(lexer)


class OutsideBackend(ClauseBackend):
    """Each model is checked against every clause. Only "unsatisfiable" is taken on trust."""

    def __init__(
        self,
        command: SolverCommand,
        seed: int,
        variables: Variables,
        budget: Budget,
        cardinality: str,
    ) -> None:
        self._command, self._seed = command, seed
        self._clauses: list[Clause] = []
        self._add_clause = self._clauses.append
        self._assumptions: Sequence[int] = ()
        super().__init__(variables, budget, cardinality)

    def prefer(self, literals: Sequence[int]) -> None:
        pass

    def solve(self, assumptions: Sequence[int], budget: Budget) -> list[int] | None:
        self._assumptions, count = assumptions, self._variables.count
        clauses = [*self._clauses, *zip(assumptions)]
        # Windows cannot delete a file that some child of a killed solver still has open.
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            with Path(folder, "formula.cnf").open("w", encoding="ascii", newline="\n") as file:
                file.write(f"p cnf {count} {len(clauses)}\n")
                file.writelines(" ".join(map(str, (*clause, 0))) + "\n" for clause in clauses)
            lines = self._run(Path(folder), budget)
        try:
            if (literals := read_assignment(lines)) is None:
                return None
            true = set(literals)
            refuse_unless_satisfying(true, count, clauses)
        except InputError as error:
            raise EngineError(f"{self._command.name}: {error}") from None
        return [v if v in true else -v for v in range(1, count + 1)]

    def _run(self, folder: Path, budget: Budget) -> list[str]:
        budget.check()
        output, model, words = folder / "output", folder / "model", self._command.words
        for name, value in (CNF, folder / "formula.cnf"), (MODEL, model), (SEED, self._seed):
            words = tuple(word.replace(name, str(value)) for word in words)
        limit = budget.seconds_left if isfinite(budget.deadline) else None
        with output.open("wb") as file:
            try:
                done = subprocess.run(
                    words, stdin=subprocess.DEVNULL, stdout=file, stderr=file, timeout=limit
                )
            except subprocess.TimeoutExpired:
                raise OutOfBudgetError("out of time") from None
        said = output.read_text("utf-8", errors="replace").splitlines()
        lines = [line for line in said if line.startswith(("s ", "v "))]
        if model.exists():
            lines = model.read_text("utf-8", errors="replace").splitlines()
        if not lines:
            last = quoted(said[-1], 200) if said else "nothing"
            ending = f"ended with status {done.returncode} and no result"
            raise EngineError(f"{self._command.name} {ending}; it said {last}")
        return lines

    def core(self) -> Sequence[int]:
        return self._assumptions

    def close(self) -> None:
        pass
