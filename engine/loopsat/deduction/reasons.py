"""Cutting the reason for a conclusion down to what it needs."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from loopsat.deduction.knowledge import Cause, Knowledge, Wave
from loopsat.deduction.local_rules import PATH_RULE, LocalRule
from loopsat.deduction.tables import State
from loopsat.modelling.board import SHAPE_RULE
from loopsat.modelling.line import LOOP_RULE
from loopsat.modelling.rules import FALSE, Label


class Reason(NamedTuple):
    rules: list[Label]
    premises: list[int]


def of_cause(
    knowledge: Knowledge,
    cause: Cause,
    conclusions: Sequence[int],
    supposed: Callable[[int], bool] = lambda _variable: False,
) -> Reason:
    """Why a cause forces some literals in the present state. FALSE stands for its being broken."""
    if isinstance(cause, int):
        knowledge.budget.check()
        witness = knowledge.beyond(cause)
        return Reason(
            [(LOOP_RULE, None)], knowledge.path_through(cause) + ([witness] if witness else [])
        )

    state = list(cause.read(knowledge.values))
    # Supposed values go first, since each one kept needs a reason of its own.
    order = sorted(range(len(state)), key=lambda i: not supposed(cause.variables[i]))
    for index in knowledge.budget.each(order):
        value, state[index] = state[index], 0
        if value and not _still_forces(cause, tuple(state), conclusions):
            state[index] = value
    return Reason(list(cause.labels), [v * s for v, s in zip(cause.variables, state) if s])


def _still_forces(rule: LocalRule, state: State, conclusions: Iterable[int]) -> bool:
    forced = rule.table[state]
    return forced is None or {rule.literals[index] for index in forced}.issuperset(conclusions)


def of_what_if(knowledge: Knowledge, supposition: int, waves: Sequence[Wave]) -> Reason:
    """Only the rules and known marks on the way from a supposition to its contradiction."""
    *earlier, last = waves
    clash = FALSE if FALSE in last else next(literal for literal in last if -literal in last)
    wanted = {FALSE} if clash == FALSE else {clash, -clash}
    values = knowledge.values
    supposed = {supposition, *(literal for wave in earlier for literal in wave)}
    for literal in supposed:
        values[abs(literal)] = 1 if literal > 0 else -1
    variables = set(map(abs, supposed))

    rules: list[Label] = []
    for wave in reversed(waves):
        if wave is not last:
            for literal in wave:  # back to the state that this wave saw
                values[abs(literal)] = 0
        for literal in sorted(wanted.intersection(wave)):
            reason = of_cause(knowledge, wave[literal], [literal], variables.__contains__)
            rules += reversed(reason.rules)
            wanted.remove(literal)
            wanted.update(reason.premises)
    values[abs(supposition)] = 0
    return Reason(list(dict.fromkeys(reversed(rules))), sorted(wanted - {supposition}, key=abs))


def leading_rules(rules: Iterable[Label]) -> list[Label]:
    """The rules worth naming: not those that every loop obeys."""
    return [label for label in rules if label[0] not in (PATH_RULE, SHAPE_RULE)]
