"""Cactus and scatter plots. An unsolved puzzle has the time inf."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from importlib.util import find_spec
from math import ceil, floor, isfinite, log10
from typing import TYPE_CHECKING

from loopsat.core.errors import missing_extra

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis

    from loopsat.lab.figure import Plot

Seconds = Mapping[str, Mapping[int, float]]

# Okabe and Ito's colours, which stay distinct to the colour-blind. Shapes back them up in print.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
MARKERS = "os^DvPX<>*"
DASHES = ("-", "--", ":")
GREY = "#777777"
SHORTEST = 1e-6


def require_matplotlib() -> None:
    if find_spec("matplotlib") is None:
        raise missing_extra("a plot", "plots")


def cactus(seconds: Seconds, timeout: float) -> Plot:
    figure = _figure(8.5, max(4.6, 1 + 0.22 * len(seconds)))
    axes = figure.subplots()
    total = len(next(iter(seconds.values())))
    lines, names = [], []
    for index, (label, times) in enumerate(seconds.items()):
        solved = sorted(max(time, SHORTEST) for time in times.values() if isfinite(time))
        lines += axes.plot(
            range(1, len(solved) + 1),
            solved,
            color=COLOURS[index % len(COLOURS)],
            linestyle=DASHES[index // len(COLOURS) % len(DASHES)],
            marker=MARKERS[index % len(MARKERS)],
            markevery=sorted({*range(len(solved) - 1, -1, -ceil(total / 20))}) or None,
            markersize=4.5,
            linewidth=1.4,
        )
        names.append(_verbatim(f"{label} ({len(solved)})"))
    low, high = _range(seconds.values(), timeout)
    axes.set(yscale="log", ylim=(low, 1.8 * high), xlim=(0, total * 1.02 + 0.2))
    axes.set(xlabel=f"puzzles solved, of {total}", ylabel="time allowed for each puzzle")
    axes.locator_params("x", integer=True)
    if high == timeout:
        axes.axhline(timeout, color=GREY, linewidth=0.8, linestyle="--")
        where = axes.get_yaxis_transform()
        axes.text(0.01, timeout * 1.05, "timeout", color=GREY, va="bottom", transform=where)
    _finish(axes, axes.yaxis)
    axes.legend(lines, names, loc="upper left", bbox_to_anchor=(1.01, 1), frameon=False)
    axes.set_title("Lower and further right is better", loc="left", fontsize=11)
    return figure


def scatter(
    seconds: Seconds,
    baseline: str,
    others: Sequence[str],
    genres: Mapping[int, str],
    timeout: float,
) -> Plot:
    """One panel for each of the others. Unsolved puzzles lie in a band beyond the timeout."""
    columns = 2 if len(others) == 4 else min(len(others), 3)
    rows = ceil(len(others) / columns)
    side = 5.2 if len(others) == 1 else 3.6
    figure = _figure(side * columns, (side + 0.1) * rows + 0.7)
    low, high = _range((seconds[label] for label in (baseline, *others)), timeout)
    step = (high / low) ** 0.04
    unsolved, edge = high * step, high * step**2
    kinds = sorted(set(genres.values()))
    for panel, label in enumerate(others, 1):
        axes = figure.add_subplot(rows, columns, panel)
        base, other = seconds[baseline], seconds[label]
        for index, kind in enumerate(kinds):
            numbers = [number for number, genre in genres.items() if genre == kind]
            x, y = ([min(max(t[n], low), unsolved) for n in numbers] for t in (base, other))
            style = {"c": COLOURS[index % len(COLOURS)], "marker": MARKERS[index % len(MARKERS)]}
            axes.scatter(x, y, s=20, alpha=0.7, linewidths=0, zorder=3, **style)  # type: ignore[arg-type]
        for factor, dash in (1, "-"), (10, ":"), (0.1, ":"):
            axes.plot([low, edge], [low * factor, edge * factor], dash, color=GREY, linewidth=0.8)
        if high == timeout or not all(map(isfinite, [*base.values(), *other.values()])):
            axes.axhspan(high, edge, color="#e8e8e8", linewidth=0)
            axes.axvspan(high, edge, color="#e8e8e8", linewidth=0)
        axes.set(xscale="log", yscale="log", xlim=(low, edge), ylim=(low, edge), box_aspect=1)
        axes.set(xlabel=_verbatim(baseline), ylabel=_verbatim(label))
        wins = sum(other[number] < base[number] for number in genres)
        axes.set_title(_verbatim(f"{label}\nis faster on {wins} of {len(genres)}"), fontsize=9.5)
        _finish(axes, axes.xaxis, axes.yaxis)
    points, names = figure.axes[0].collections[: len(kinds)], list(map(_verbatim, kinds))
    across = min(len(kinds), 3 * columns)
    figure.legend(points, names, loc="outside upper center", ncols=across, frameon=False)
    figure.supxlabel("Dotted lines: ten times. Grey band: unsolved.", color=GREY, fontsize=9)
    return figure


def _figure(width: float, height: float) -> Plot:
    require_matplotlib()
    from loopsat.lab.figure import Plot

    return Plot(figsize=(width, height), dpi=120, layout="constrained")


def _range(all_times: Iterable[Mapping[int, float]], timeout: float) -> tuple[float, float]:
    """At least two powers of ten, to label. The timeout is in view only if some run came near."""
    times = [max(time, SHORTEST) for by_puzzle in all_times for time in by_puzzle.values()]
    finite = list(filter(isfinite, times))
    high = min(timeout, 10.0 ** ceil(log10(1.1 * max(finite, default=1))))
    if isfinite(timeout) and len(finite) < len(times):
        high = timeout
    return min(min(finite, default=high) / 1.5, 10.0 ** floor(log10(high)) / 12), high


def _finish(axes: Axes, *time_axes: Axis) -> None:
    for axis in time_axes:
        axis.set_major_formatter(lambda s, _: f"{s:g} s" if s >= 1 else f"{s * 1000:g} ms")
        axis.set_minor_formatter("")
    axes.tick_params(labelsize=9)
    axes.grid(color="#eeeeee", linewidth=0.8)
    axes.set_axisbelow(True)
    axes.spines[["top", "right"]].set_visible(False)


def _verbatim(text: str) -> str:
    """Matplotlib would read the text between two dollar signs as a formula."""
    return text.replace("$", r"\$")
