"""Each kind of constraint forces just what every way of satisfying it shares."""

from itertools import pairwise, product
from random import Random

import pytest

from loopsat.kernel.formula import tabled
from loopsat.kernel.network import Network
from loopsat.kernel.reasoner import Reasoner

NO_GRAPH = Network(2, [(0, 0)] * 2)


def kernel_of(last_variable, check=lambda: None):
    return Reasoner(NO_GRAPH, last_variable, check)


def signed(variables, random):
    return [variable * random.choice((1, -1)) for variable in variables]


def holds(count, true):
    literals, low, high, when = count
    return when not in true or low <= sum(literal in true for literal in literals) <= high


def shared(counts, variables, known):
    """The literals of every assignment that obeys the counts, or None if none does."""
    choices = [[v] if v in known else [-v] if -v in known else [v, -v] for v in variables]
    assignments = ({1, *choice} for choice in product(*choices))
    good = [true for true in assignments if all(holds(count, true) for count in counts)]
    return set.intersection(*good) if good else None


def clause(kernel, variables, random):
    literals = signed(variables[: random.randrange(4)], random) + [-1] * random.randrange(2)
    kernel.add_clause(literals, 1)
    return [(literals, 1, 9, 1)]


def count(kernel, variables, random):
    literals = signed(variables[1:], random) + random.choices((1, -1), k=random.randrange(3))
    low = random.randint(-1, len(literals) + 1)
    counted = literals, low, low + random.randint(-1, 2), random.choice((1, 1, 2, -2, -1))
    kernel.add_count(counted, 1, False)
    return [counted]


def chain(kernel, variables, random):
    literals = signed(variables, random)
    pairs = [(-a, -b) for a, b in pairwise(literals) if random.random() < 0.8]
    for pair in pairs:
        kernel.add_clause(pair[:: random.choice((1, -1))], 1)
    low = random.randint(1, 4)
    counted = literals, low, low + random.randrange(2), 1
    kernel.add_count(counted, 1, True)
    return [counted, *((pair, 1, 2, 1) for pair in pairs)]


def table(kernel, variables, random):
    def some():
        return signed(random.choices([1, *variables], k=random.randint(2, 5)), random)

    clauses, counts = [some() for _ in range(5)], [(some(), 1, 2, some()[0]) for _ in range(3)]
    kernel.add_table(*tabled(clauses, counts), 1)
    return [*counts, *((literals, 1, 9, 1) for literals in clauses)]


def cases(kind):
    for seed in range(400):
        random = Random(seed)
        variables = list(range(2, random.randint(4, 11)))
        kernel = kernel_of(variables[-1])
        counts = kind(kernel, variables, random)
        known = signed(random.sample(variables, random.randrange(len(variables))), random)
        yield kernel, variables, counts, known


@pytest.mark.parametrize("kind", [clause, count, chain, table])
def test_it_forces_all_that_follows_and_no_more(kind):
    outcomes = set()
    for kernel, variables, counts, known in cases(kind):
        expected = shared(counts, variables, known)
        for turns in [[1, *known]], [[1], *zip(known)]:  # at once, and one by one
            kernel.undo(0)
            consistent = all(kernel.assume(turn, False) for turn in turns)
            assert (set(kernel.literals()) if consistent else None) == expected, (counts, known)
        outcomes.add(expected and len(expected) > len(known) + 1)
    assert outcomes == {None, False, True}


@pytest.mark.parametrize("kind", [clause, count, chain, table])
def test_premises_are_enough_and_none_is_spare(kind):
    explained = 0
    for kernel, variables, counts, known in cases(kind):
        kernel.record([1, *known])
        cause = kernel.constraint_stop - 1
        if not (forced := kernel.forced_by(cause)) or forced == [-1]:
            continue
        premises = kernel.premises(cause, forced, ())
        assert kernel.literals() == [1, *known]
        assert set(premises) <= set(known)
        if (implied := shared(counts, variables, premises)) is not None:
            explained += 1
            assert implied.issuperset(forced)
            for fewer in (set(premises) - {premise} for premise in premises):
                assert not shared(counts, variables, fewer).issuperset(forced)
    assert explained > 20


@pytest.mark.parametrize("kind", [clause, count, chain])
def test_the_residue_allows_the_same_assignments(kind):
    for kernel, variables, counts, known in cases(kind):
        if kernel.assume([1, *known], False):
            clauses, rest = kernel.residue()
            rest += [(literals, 1, 9, 1) for literals in clauses]
            for choice in product(*([v, -v] for v in variables if not kernel.value(v))):
                true = {*kernel.literals(), *choice}
                assert all(holds(c, true) for c in rest) == all(holds(c, true) for c in counts)


def test_opposite_literals_in_one_wave_are_a_conflict():
    assert not kernel_of(2).assume([1, 2, -2], False)


def test_a_switch_turns_a_constraint_on_and_off():
    kernel = kernel_of(3)
    kernel.declare(500)
    kernel.add_count(([2, 3], 2, 2, 1), 500, False)
    assert kernel.assume([1, -2], False)
    assert not kernel.assume([500], False)
    kernel.undo(1)
    assert kernel.assume([500], False)
    assert kernel.literals() == [1, 500, 2, 3]


def test_only_a_clause_that_always_holds_links_a_chain():
    kernel = kernel_of(5)
    kernel.add_clause([-2, -3], 5)
    kernel.add_count(([2, 3], 2, 2, 1), 1, True)
    assert kernel.assume([1], False)


@pytest.mark.parametrize("bad", [0, 4, -4, 2**31, -(2**31), 2**63, -(2**63), 2.5, "2", None])
def test_a_bad_literal_is_an_error_and_does_no_harm(bad):
    kernel = kernel_of(3)
    for call in (
        lambda: kernel.add_clause([2, bad], 1),
        lambda: kernel.add_clause([2], bad),
        lambda: kernel.add_count(([bad], 0, 1, 1), 1, True),
        lambda: kernel.add_count(([2], 0, 1, bad), 1, True),
        lambda: kernel.add_table([2, bad], (), 1),
        lambda: kernel.assume([bad], True),
        lambda: kernel.record([bad]),
        lambda: kernel.suppose([bad], 1, True),
        lambda: kernel.suspect([bad]),
        lambda: kernel.value(bad),
        lambda: kernel.woken_by([bad]),
        lambda: kernel.forced_by(bad),
        lambda: kernel.loop_premises(bad),
        lambda: NO_GRAPH.loops([bad]),
        lambda: NO_GRAPH.edges_at(bad),
    ):
        with pytest.raises((OverflowError, TypeError, ValueError)):
            call()
    kernel.add_clause([2, 3], 1)
    assert kernel.assume([1, -2], True)
    assert kernel.literals() == [1, -2, 3]


def test_long_work_can_be_stopped_and_taken_up_again():
    stop = []

    def check():
        if stop:
            raise stop.pop()

    kernel = kernel_of(30_000, check)
    stop.append(KeyboardInterrupt)
    with pytest.raises(KeyboardInterrupt):
        kernel.add_clause(range(2, 30_000), 1)
    for variable in range(1, 30_000):
        kernel.add_clause([-variable, variable + 1], 1)
    stop.append(KeyboardInterrupt)
    with pytest.raises(KeyboardInterrupt):
        kernel.assume([1], False)
    assert kernel.length < 30_000
    kernel.undo(0)
    assert kernel.assume([1], False)
    assert kernel.length == 30_000


def dominoes(last):
    """Each variable from 2 up implies the next. Returns the kernel and those clauses."""
    kernel = kernel_of(last)
    kernel.assume([1], False)
    causes = []
    for variable in range(2, last):
        kernel.add_clause([-variable, variable + 1], 1)
        causes.append(kernel.constraint_stop - 1)
    return kernel, causes


@pytest.mark.parametrize(("carried", "reached"), [([], 3), ([4, 5, 6], 6), ([3, 4, 6], 6)])
def test_carried_variables_take_no_waves(carried, reached):
    kernel, _ = dominoes(9)
    kernel.carry(carried)
    assert kernel.suppose([2], 2, False)
    assert [v for v in range(2, 10) if kernel.value(v)] == [*range(2, reached + 1)]


def test_only_one_owner_may_be_heeded():
    kernel, causes = dominoes(6)
    kernel.set_owner(causes[1], 7)
    kernel.set_owner(causes[2], 8)
    for kernel.only, last in (9, 3), (7, 4), (0, 6):
        kernel.undo(1)
        assert kernel.assume([2], False)
        assert kernel.literals() == [*range(1, last + 1)]
    with pytest.raises(ValueError, match="not a constraint"):
        kernel.set_owner(kernel.constraint_stop, 7)


def test_failures_are_those_within_so_many_waves():
    kernel, _ = dominoes(6)
    kernel.add_clause([-5, -6], 1)
    kernel.suspect([2, 3, 4, 5])
    assert [kernel.failures(waves) for waves in (1, 2, 3)] == [[5], [4, 5], [3, 4, 5]]
