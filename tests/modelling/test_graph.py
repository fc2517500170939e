from random import Random

import pytest

from loopsat.modelling.graph import Graph, Grid
from loopsat.modelling.rules import FALSE


@pytest.mark.parametrize(("rows", "columns"), [(1, 4), (4, 1), (2, 2), (3, 5), (6, 4), (7, 9)])
def test_a_grid_s_shortcuts_agree_with_the_general_graph(rows, columns):
    grid, random = Grid(rows, columns), Random(0)
    graph = Graph(rows * columns, (grid.ends[edge] for edge in grid.edges))
    for node in grid.nodes:
        assert set(grid.incident[node]) - {FALSE} == set(graph.incident[node])
    for _ in range(60):
        nodes = random.sample(grid.nodes, random.randint(2, rows * columns))
        crossing = {e for e in grid.edges if len(set(grid.ends[e]).intersection(nodes)) == 1}
        assert sorted(grid.boundary(nodes)) == sorted(graph.boundary(nodes)) == sorted(crossing)
