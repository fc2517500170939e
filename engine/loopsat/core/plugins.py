"""What installed packages register under an entry-point group."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points


@cache
def registered(group: str) -> dict[str, EntryPoint]:
    """By name, in order. Of two with one name, the earlier on the path wins."""
    points = list(entry_points(group=group))
    return dict(sorted({point.name: point for point in reversed(points)}.items()))
