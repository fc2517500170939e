"""A benchmark's runs, and their summary in numbers and in words."""

from __future__ import annotations

import os
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import fsum, inf, isfinite
from pathlib import Path
from typing import TYPE_CHECKING, Any

from loopsat.batch.output import is_torn
from loopsat.core.errors import InputError, quoted
from loopsat.core.files import save
from loopsat.core.words import counted
from loopsat.lab import plots
from loopsat.lab.intervals import Interval, bootstrap
from loopsat.lab.runs import HEADER, LINE_STARTS, SOLVED, BenchRun, is_table, line_of, read_runs

if TYPE_CHECKING:
    from loopsat.lab.figure import Plot

COUNTERS = ("variables", "clauses", "rounds", "cuts", "conflicts")


@dataclass(frozen=True, repr=False)
class Benchmark:
    """`runs` are flat dicts, one a run. Its text is the table that `loopsat bench` prints."""

    runs: Sequence[BenchRun]

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Benchmark:
        """Read stored results, even those of a benchmark that was interrupted."""
        try:
            with Path(path).open("rb") as file:
                runs = list(read_runs(_whole_lines(file), path))
        except OSError as error:
            raise InputError(f"{path}: cannot be read: {error.strerror}") from None
        if len({run["plan"] for run in runs}) != 1:
            problem = "mixes the runs of several benchmarks" if runs else "has no runs"
            raise InputError(f"{path} {problem}")
        return cls(tuple(runs))

    def save(self, path: str | os.PathLike[str]) -> None:
        """As CSV if the name ends in .csv, and otherwise as JSON lines."""
        self.write(Path(path), is_table(Path(path)))

    def write(self, path: Path, table: bool) -> None:
        lines = [HEADER] if table else []
        lines += [line_of(run, table) for run in self.runs]
        save(path, "".join(f"{line}\n" for line in lines).encode(errors="replace"))

    @property
    def timeout(self) -> float:
        return float(self.runs[0]["timeout"] or inf)

    @cached_property
    def genres(self) -> Mapping[int, str]:
        """The genre of each puzzle that every configuration has run, by the puzzle's number."""
        met: defaultdict[tuple[int, str], set[str]] = defaultdict(set)
        for run in self.runs:
            met[run["number"], run["genre"]].add(run["configuration"])
        everyone = set().union(*met.values())
        return {number: genre for (number, genre), labels in met.items() if labels == everyone}

    @cached_property
    def seconds(self) -> Mapping[str, Mapping[int, float]]:
        """By configuration and puzzle number: the median of the repeats, or inf if unsolved."""
        taken: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
        for run in self.runs:
            seconds = run["seconds"] if run["verdict"] in SOLVED else inf
            taken[run["configuration"]][run["number"]].append(seconds)
        return {
            label: {n: _median(taken[label][n]) for n in self.genres} for label in sorted(taken)
        }

    def summary(self, genre: str | None = None) -> list[dict[str, Any]]:
        """One row a configuration, best PAR-2 first."""
        numbers = {n for n, name in self.genres.items() if genre in (None, name)}
        if not numbers:
            raise InputError(f"no {genre or 'one'} puzzle has been run by every configuration")
        best = {n: min(times[n] for times in self.seconds.values()) for n in numbers}
        penalised = {
            label: [min(times[n], 2 * self.timeout) for n in sorted(numbers)]
            for label, times in self.seconds.items()
        }
        solved = {
            k: {n for n in numbers if isfinite(times[n])} for k, times in self.seconds.items()
        }
        # A configuration that solved nothing is passed over, or no puzzle would be common.
        successes = [each for each in solved.values() if each]
        common = numbers.intersection(*successes) if successes else set()
        order = sorted(penalised, key=lambda label: (fsum(penalised[label]), -len(solved[label])))
        intervals = bootstrap([penalised[label] for label in order])
        rows = []
        for label, (par2, ratio) in zip(order, intervals):
            times = self.seconds[label]
            own = [r for r in self.runs if r["configuration"] == label and r["number"] in common]
            own = [run for run in own if run["verdict"] in SOLVED]
            rows.append(
                {
                    "configuration": label,
                    "puzzles": len(numbers),
                    "solved": len(solved[label]),
                    "fastest": sum(times[n] == best[n] < inf for n in numbers),
                    "median_seconds": _median(times[n] for n in numbers),
                    "par2": fsum(penalised[label]) / len(numbers),
                    "par2_interval": par2,
                    "ratio_interval": ratio,
                    "common": len(common),
                    **{name: _median(run[name] for run in own) for name in COUNTERS},
                }
            )
        return rows

    @cached_property
    def disagreements(self) -> list[str]:
        """A sentence for each puzzle that got two verdicts, or two different "only" answers."""
        said: dict[tuple[int, str], dict[tuple[str, str], set[str]]] = defaultdict(dict)
        for run in self.runs:
            if run["verdict"] in SOLVED:
                claims = said[run["number"], f"{run['id']} ({run['puzzle']})"]
                claims.setdefault((run["verdict"], run["answer"]), set()).add(run["configuration"])
        return [
            f"{name}: {_dispute(claims)}" for (_, name), claims in said.items() if len(claims) > 1
        ]

    def cactus(self) -> Plot:
        """How many puzzles each configuration solves within a given time."""
        return plots.cactus(self._in_order(), self.timeout)

    def scatter(self, baseline: str | None = None, *others: str) -> Plot:
        """Puzzle by puzzle, the `others` against a `baseline`: by default, all against the best."""
        seconds = self._in_order()
        baseline = baseline or next(iter(seconds))
        for label in (baseline, *others):
            if label not in seconds:
                raise InputError(f"no configuration is {quoted(label)}; use {', '.join(seconds)}")
        others = others or tuple(label for label in seconds if label != baseline)
        if not others:
            raise InputError("a scatter plot needs two configurations")
        return plots.scatter(seconds, baseline, others, self.genres, self.timeout)

    def _in_order(self) -> dict[str, Mapping[int, float]]:
        return {row["configuration"]: self.seconds[row["configuration"]] for row in self.summary()}

    def __repr__(self) -> str:
        genres = sorted(set(self.genres.values()))
        by_genre = {genre: self.summary(genre) for genre in genres if len(genres) > 1}
        return _report(self.runs, self.summary(), by_genre, len(self.disagreements))


def _whole_lines(lines: Iterable[bytes]) -> Iterable[bytes]:
    return (line for line in lines if not is_torn(line, LINE_STARTS))


def _median(values: Iterable[float | None]) -> Any:
    """The median of the values that are not None. None if there is no such value."""
    from statistics import median

    known = [value for value in values if value is not None]
    return median(known) if known else None


Summary = Sequence[Mapping[str, Any]]
SHOWN_COUNTERS = ("variables", "clauses", "rounds", "conflicts")


def _report(
    runs: Sequence[BenchRun], rows: Summary, by_genre: Mapping[str, Summary], disputes: int
) -> str:
    first = runs[0]
    limit = f"a timeout of {first['timeout']:g} s" if first["timeout"] else "no timeout"
    limit += ", to the first answer" if first["first"] else ""
    sizes = f"{counted(rows[0]['puzzles'], 'puzzle')}, {counted(first['repeats'], 'repeat')}"
    table = [
        ["configuration", "solved", "fastest", "median", "PAR-2", "over best", *SHOWN_COUNTERS]
    ]
    for row in rows:
        times = [
            _duration(row["median_seconds"]),
            _duration(row["par2"]),
            _ratios(row["ratio_interval"]),
        ]
        counters = ["-" if row[name] is None else f"{row[name]:,.0f}" for name in SHOWN_COUNTERS]
        table.append([row["configuration"], row["solved"], row["fastest"], *times, *counters])
    parts = [f"{sizes}, {limit}", _aligned(table)]
    if by_genre:
        parts.append(_aligned(_genre_table([row["configuration"] for row in rows], by_genre)))
    return "\n\n".join([*parts, "\n".join(_remarks(runs, rows, disputes))])


def _ratios(interval: Interval | None) -> str:
    return "{:.2f}-{:.2f}".format(*interval) if interval else "-"


def _genre_table(labels: Sequence[str], by_genre: Mapping[str, Summary]) -> list[list[str]]:
    heads = [f"{genre} ({rows[0]['puzzles']})" for genre, rows in by_genre.items()]
    pars = [{row["configuration"]: row["par2"] for row in rows} for rows in by_genre.values()]
    body = [[label, *(_duration(par[label]) for par in pars)] for label in labels]
    return [["PAR-2 by genre", *heads], *body]


def _remarks(runs: Sequence[BenchRun], rows: Summary, disputes: int) -> Iterator[str]:
    yield "PAR-2 is the mean time, with an unsolved puzzle at twice the timeout."
    if rows[-1]["ratio_interval"]:
        yield "Over best is a 95% interval for PAR-2 over the first row's. With 1 inside, a tie."
    if common := rows[0]["common"]:
        solvers = (
            "all solved"
            if all(row["solved"] for row in rows)
            else "all solved, bar those that solved none"
        )
        puzzles = counted(common, "puzzle")
        yield f"The last four columns are medians over the {puzzles} that {solvers}."
    else:
        yield "No puzzle was solved by all, so the last four columns are empty."
    if len(runs) < runs[0]["planned_runs"]:
        yield (
            f"Unfinished: {len(runs):,} of {runs[0]['planned_runs']:,} runs. Only the puzzles that "
            "every configuration has run are counted."
        )
    if killed := sum(run["killed"] is True for run in runs):
        yield f"{counted(killed, 'run')} overshot the timeout and had to be killed."
    for verdict, words in ("refused", "refused"), ("error", "FAILED"):
        failed = [run for run in runs if run["verdict"] == verdict]
        for label, times in Counter(run["configuration"] for run in failed).items():
            run = next(run for run in failed if run["configuration"] == label)
            yield f"{label} {words} {counted(times, 'run')}, first {run['id']}: {run['error']}"
    if disputes:
        yield f"THE CONFIGURATIONS DISAGREE on {counted(disputes, 'puzzle')}: one of them is wrong."
    elif len(rows) > 1:
        yield "No two configurations disagree on a verdict."


def _dispute(claims: Mapping[tuple[str, str], Collection[str]]) -> str:
    """`claims` maps a verdict and the digest of its answer to the configurations that gave it."""
    several_answers = sum(verdict == "unique" for verdict, _ in claims) > 1
    return "; ".join(
        f"{verdict}{f' with the answer {answer}' if several_answers and answer else ''} "
        f"by {', '.join(sorted(labels))}"
        for (verdict, answer), labels in claims.items()
    )


def _duration(seconds: float) -> str:
    if seconds == inf:
        return "unsolved"
    value, unit = (seconds * 1000, "ms") if seconds < 0.9995 else (seconds, "s")
    return f"{value:.{2 if value < 9.995 else 1 if value < 99.95 else 0}f} {unit}"


def _aligned(table: Sequence[Sequence[object]]) -> str:
    cells = [list(map(str, row)) for row in table]
    widths = [max(map(len, column)) for column in zip(*cells)]
    return "\n".join(
        "  ".join([label.ljust(widths[0]), *map(str.rjust, rest, widths[1:])])
        for label, *rest in cells
    )
