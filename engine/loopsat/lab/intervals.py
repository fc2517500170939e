"""How far a mean would move with another draw of puzzles."""

from collections.abc import Sequence
from math import fsum, isfinite
from random import Random

Interval = tuple[float, float]

RESAMPLES = 1000
FEWEST_PUZZLES = 5  # with fewer, an interval would look much surer than it is


def bootstrap(series: Sequence[Sequence[float]]) -> list[tuple[Interval | None, Interval | None]]:
    """For each series of times: 95% intervals for its mean, and for that over the first's mean.

    Each resample takes the same puzzles from every series, since a hard one is hard for them all.
    """
    size, random = len(series[0]), Random(0)
    if size < FEWEST_PUZZLES or not all(
        fsum(times) > 0 and isfinite(fsum(times)) for times in series
    ):
        return [(None, None)] * len(series)
    means: list[list[float]] = [[] for _ in series]
    for _ in range(RESAMPLES):
        chosen = random.choices(range(size), k=size)
        for times, own in zip(series, means):
            own.append(max(fsum(map(times.__getitem__, chosen)) / size, 1e-9))
    ratios = [[mean / first for mean, first in zip(own, means[0])] for own in means]
    return [
        (_middle(own), _middle(over) if own is not means[0] else None)
        for own, over in zip(means, ratios)
    ]


def _middle(values: Sequence[float]) -> Interval:
    in_order, tail = sorted(values), RESAMPLES // 40
    return in_order[tail], in_order[-1 - tail]
