"""Why a literal holds: the rules and the known literals that it needs, and no others."""

from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from loopsat.deduction.local_rules import PATH_RULE, LocalRules
from loopsat.kernel.propagator import ENDLESS
from loopsat.modelling.board import SHAPE_RULE
from loopsat.modelling.graph import Grid
from loopsat.modelling.line import LOOP_RULE
from loopsat.modelling.rules import TRUE, Label


class Reason(NamedTuple):
    rules: list[Label]
    premises: list[int]


def of_cause(
    rules: LocalRules, cause: int, conclusions: Sequence[int], supposed: Container[int] = ()
) -> Reason:
    """Why a cause forces some literals in the present state. FALSE stands for its being broken.

    `supposed` literals are the first to be left out, since each one kept needs a reason of its own.
    """
    if cause in rules.grid.edges:
        premises = rules.kernel.loop_premises(cause)
    else:
        premises = rules.kernel.premises(cause, conclusions, supposed)
    return Reason(list(rules[cause].labels), premises)


def of_what_if(rules: LocalRules, supposition: int, loops: bool) -> Reason:
    """The supposition must lead to a contradiction."""
    start = rules.kernel.length
    rules.kernel.suppose(supposition, ENDLESS, loops)
    return of_conflict(rules, start)


def of_conflict(rules: LocalRules, start: int) -> Reason:
    """Only the rules and known marks on the way from the supposition at `start` to the conflict.

    It undoes the supposition. A literal on the way that has no cause was found by a what-if.
    """
    kernel = rules.kernel
    supposition, *steps = kernel.history(start)
    supposed = {literal for literal, _, _ in (supposition, *steps)}
    clash = steps[-1][0]
    wanted = {clash, -clash}
    labels: list[Label] = []
    for literal, cause, horizon in reversed(steps):
        if literal in wanted:
            kernel.undo(horizon)
            if cause:
                reason = of_cause(rules, cause, [literal], supposed)
            else:
                reason = of_what_if(rules, -literal, loops=True)
            labels += reversed(reason.rules)
            wanted.remove(literal)
            wanted.update(reason.premises)
    kernel.undo(start)
    premises = sorted(wanted - {supposition[0], TRUE}, key=abs)
    return Reason(list(dict.fromkeys(reversed(labels))), premises)


def of_parity(rules: LocalRules, literal: int) -> Reason:
    """The shortest closed curve that crosses the literal's edge, and otherwise decided ones."""
    assert isinstance(rules.grid, Grid)
    return Reason([(LOOP_RULE, None)], rules.kernel.curve(rules.grid.dual, abs(literal)))


def of_connectivity(rules: LocalRules, literal: int) -> tuple[list[int], Reason]:
    """For the whole area that is walled off round a node: its literals, and their reason."""
    grid, value = rules.grid, rules.kernel.value
    area = {-literal}
    queue = [-literal]
    for node in queue:
        for edge in grid.network.edges_at(node):
            if value(edge) >= 0:
                queue += set(grid.ends[edge]) - area
                area.update(grid.ends[edge])
    elsewhere = next(node for node in grid.nodes if value(node) > 0 and node not in area)
    walls = [-edge for edge in sorted(grid.boundary(area))]
    literals = [-node for node in sorted(area) if not value(node)]
    return literals, Reason([(LOOP_RULE, None)], [elsewhere, *walls])


def leading_rules(rules: Iterable[Label]) -> list[Label]:
    """The rules worth naming: not those that every loop obeys."""
    return [label for label in rules if label[0] not in (PATH_RULE, SHAPE_RULE)]
