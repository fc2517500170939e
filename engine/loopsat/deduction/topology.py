"""What follows from the shape of the whole board: inside and outside, and connectivity."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from loopsat.core.geometry import Position
from loopsat.deduction.knowledge import Knowledge
from loopsat.modelling.graph import Lattice
from loopsat.modelling.rules import FALSE

OUTSIDE = (-1, -1)


class Finding(NamedTuple):
    """Some literals, and the known literals that they rest on."""

    literals: list[int]
    premises: list[int]


@lru_cache(maxsize=8)
def _faces(grid: Lattice) -> dict[Position, list[tuple[int, Position]]]:
    """For each square, and for the outside, its edges with the face beyond each."""
    sides: dict[int, list[Position]] = {edge: [] for edge in grid.edges}
    for square, edges in grid.squares.items():
        for edge in edges:
            sides[edge].append(square)
    faces: dict[Position, list[tuple[int, Position]]] = {
        face: [] for face in (OUTSIDE, *grid.squares)
    }
    for edge, squares in sides.items():
        one, other = (*squares, OUTSIDE, OUTSIDE)[:2]
        faces[one].append((edge, other))
        faces[other].append((edge, one))
    return faces


def by_parity(knowledge: Knowledge) -> Iterator[Finding]:
    """A closed curve crosses the loop an even number of times. So if it crosses only one
    undecided edge, that edge is decided."""
    faces, values = _faces(knowledge.grid), knowledge.values
    region: dict[Position, Position] = {}
    for start in faces:
        if start not in region:
            region.update(dict.fromkeys(_walk(knowledge, start), start))
    for face, beyond in faces.items():
        for edge, other in beyond:
            if face <= other and not values[edge] and region[face] == region[other]:
                knowledge.budget.check()
                route, crossed = _walk(knowledge, face), []
                while other != face:
                    step, other = route[other]
                    crossed.append(step * values[step])
                yield Finding([edge if sum(lit > 0 for lit in crossed) % 2 else -edge], crossed)


def _walk(knowledge: Knowledge, start: Position) -> dict[Position, tuple[int, Position]]:
    """The faces that can be reached over decided edges, each with its shortest way back."""
    faces, values = _faces(knowledge.grid), knowledge.values
    route, queue = {start: (0, start)}, [start]
    for face in queue:
        for edge, other in faces[face]:
            if values[edge] and other not in route:
                route[other] = edge, face
                queue.append(other)
    return route


def by_connectivity(knowledge: Knowledge) -> Iterator[Finding]:
    """The loop cannot enter an area that is walled off from a part of it."""
    grid, values = knowledge.grid, knowledge.values
    on_loop = [node for node in grid.nodes if values[node] > 0]
    seen: set[int] = set()
    for start in grid.nodes:
        if values[start] or start in seen:
            continue
        area, members = [start], {start}
        for node in area:
            for edge in grid.incident[node]:
                if edge != FALSE and values[edge] >= 0:
                    new = [end for end in grid.ends[edge] if end not in members]
                    area += new
                    members.update(new)
        seen |= members
        elsewhere = next((node for node in on_loop if node not in members), 0)
        if elsewhere and len(area) > 1:
            walls = [-edge for edge in sorted(grid.boundary(area))]
            yield Finding([-node for node in sorted(area) if not values[node]], [elsewhere, *walls])
