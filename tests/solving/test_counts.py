"""Against published numbers: OEIS A140517 (all loops) and A003763 (loops through every node)."""

import pytest

import loopsat
from loopsat import Puzzle
from loopsat.solving.encodings.lazy_cut import LazyCut


@pytest.mark.parametrize(("side", "loops"), [(2, 1), (3, 13), (4, 213), (5, 9349)])
def test_loops_on_a_blank_board(side, loops):
    for puzzle in Puzzle("masyu", side, side), Puzzle("slitherlink", side - 1, side - 1):
        result = loopsat.count(puzzle)
        assert (result.count, result.exact) == (loops, True)


@pytest.mark.parametrize(("side", "loops"), [(4, 6), (6, 1072), (15, 0), (41, 0)])
def test_loops_through_every_cell(side, loops):
    result = loopsat.count(Puzzle("masyu", side, side, flags={"f"}))
    assert (result.count, result.exact) == (loops, True)


@pytest.mark.sampled
@pytest.mark.parametrize("encoding", ["circuit", "lazy-cut"])
def test_cpsat_counts_each_loop_once(encoding):
    assert (
        loopsat.count(
            Puzzle("masyu", 4, 4), backend="cpsat", encoding=encoding, presolve="off"
        ).count
        == 213
    )


@pytest.mark.parametrize(("limit", "exact"), [(1, False), (12, False), (13, True), (14, True)])
def test_a_count_is_exact_only_if_nothing_lies_beyond_the_limit(limit, exact):
    result = loopsat.count(Puzzle("masyu", 3, 3), limit=limit)
    assert (result.count, result.exact, result.verdict) == (min(limit, 13), exact, "multiple")


@pytest.mark.parametrize("solver", ["minicard", "minisat22"])
def test_plain_cuts_from_a_subclass_of_lazy_cut_lose_no_loop(solver):
    class PlainCut(LazyCut):
        def cuts(self, loops):
            yield [-loops[0][0], -loops[1][0], *self.graph.boundary(loops[0])]

    assert (
        loopsat.count(Puzzle("masyu", 4, 4), encoding=PlainCut, solver=solver, presolve="off").count
        == 213
    )
