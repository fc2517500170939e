"""Unit propagation, with two watched literals: the only reasoning that an audit does."""

from loopsat.core.budget import Budget
from loopsat.modelling.rules import Clause


class UnitPropagator:
    """Clauses, and the literals that they force. Every literal must name one of the variables.

    The tables are indexed by literal: a negative one counts from the end.
    """

    def __init__(self, variable_count: int, budget: Budget) -> None:
        size = 2 * variable_count + 1
        self.true = [False] * size
        self.reason: list[Clause] = [()] * size  # only for trimming
        self.watchers: list[list[list[int]]] = [[] for _ in range(size)]
        self.trail: list[int] = []
        self.refuted = False
        self._budget = budget

    def add(self, clause: Clause) -> None:
        """Take a clause as true from now on."""
        true = self.true
        free = []
        for literal in clause:
            if true[literal]:
                return
            if not true[-literal]:
                free.append(literal)
        if len(set(free)) < len(free):
            free = list(dict.fromkeys(free))
        if len(free) > 1:
            self.watchers[free[0]].append(free)
            self.watchers[free[1]].append(free)
        elif not free or self.assume(free) is not None:
            self.refuted = True

    def implies(self, clause: Clause) -> bool:
        """Whether making every literal of the clause false leads to a conflict."""
        if self.refuted:
            return True
        start = len(self.trail)
        conflict = self.assume([-literal for literal in clause])
        self.undo(start)
        return conflict is not None

    def assume(self, literals: Clause) -> Clause | None:
        """Make literals true, and all that follows. Returns a clause made false, if any is."""
        true, trail, watchers, reason = self.true, self.trail, self.watchers, self.reason
        queue = []
        for literal in literals:
            if true[-literal]:
                return (literal,)
            if not true[literal]:
                true[literal], reason[literal] = True, ()
                trail.append(literal)
                queue.append(-literal)
        for false in self._budget.each(queue):
            # A clause is watched by its first two literals.
            waiting = iter(watchers[false])
            staying = watchers[false] = []
            for clause in waiting:
                other = clause[0]
                if other == false:
                    other = clause[1]
                if true[other]:
                    staying.append(clause)
                    continue
                for spare in clause:
                    if not true[-spare] and spare != other:
                        clause[clause.index(spare)] = false
                        clause[0], clause[1] = other, spare
                        watchers[spare].append(clause)
                        break
                else:
                    staying.append(clause)
                    if true[-other]:
                        staying += waiting
                        return clause
                    true[other], reason[other] = True, clause
                    trail.append(other)
                    queue.append(-other)
        return None

    def undo(self, length: int) -> None:
        """Go back to when the trail had this length."""
        for literal in self.trail[length:]:
            self.true[literal] = False
        del self.trail[length:]
