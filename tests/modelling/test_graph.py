from random import Random

import networkx as nx
import pytest

from loopsat.modelling.graph import Graph, Grid
from loopsat.modelling.rules import FALSE


@pytest.mark.parametrize(("rows", "columns"), [(1, 4), (4, 1), (2, 2), (3, 5), (6, 4), (7, 9)])
def test_a_grid_agrees_with_the_general_graph(rows, columns):
    grid, random = Grid(rows, columns), Random(0)
    graph = Graph(rows * columns, (grid.ends[edge] for edge in grid.edges))
    for node in grid.nodes:
        assert set(grid.incident[node]) - {FALSE} == set(graph.incident[node])
    for _ in range(60):
        nodes = random.sample(grid.nodes, random.randint(2, rows * columns))
        crossing = {e for e in grid.edges if len(set(grid.ends[e]).intersection(nodes)) == 1}
        assert sorted(grid.boundary(nodes)) == sorted(graph.boundary(nodes)) == sorted(crossing)


SHAPES = [(1, 1), (1, 5), (5, 1), (2, 2), (2, 9), (9, 2), (6, 7), (14, 13)]


def random_loops(grid, random):
    """The outline of some squares, of which no two touch only at a corner."""
    edges = set()
    for sides in grid.squares.values():
        flipped = edges ^ set(sides)
        degrees = nx.Graph(grid.ends[edge] for edge in flipped).degree
        if random.random() < 0.5 and all(degree == 2 for _, degree in degrees):
            edges = flipped
    return edges


@pytest.mark.parametrize(("rows", "columns"), SHAPES)
def test_it_finds_the_loops_that_networkx_does(rows, columns):
    grid, random = Grid(rows, columns), Random(1)
    for _ in range(10):
        edges = random_loops(grid, random)
        values = [v if v in edges else -v for v in range(1, grid.edges.stop + 3)]
        loops = grid.loops(grid.edges_in(values))
        drawn = nx.Graph(grid.ends[edge] for edge in edges)
        assert sorted(map(sorted, loops)) == sorted(map(sorted, nx.connected_components(drawn)))
        assert all(nx.is_path(drawn, [*loop, loop[0]]) for loop in loops)


@pytest.mark.parametrize(("rows", "columns"), SHAPES)
def test_each_square_is_listed_once(rows, columns):
    grid = Grid(rows, columns)
    shapes = [nx.Graph(grid.ends[edge] for edge in sides) for sides in grid.squares.values()]
    assert len({frozenset(shape) for shape in shapes}) == len(shapes) == (rows - 1) * (columns - 1)
    assert all(nx.is_isomorphic(shape, nx.cycle_graph(4)) for shape in shapes)
