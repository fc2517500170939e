"""What follows from some literals, wave by wave, and how to take it back.

In a wave, each constraint acts once on the values that the last wave left. What it forces goes on
the trail, and gets its value when the next wave begins. So no result depends on the order of the
constraints, and a grade does not change when a board is turned.

The graph has constraints of its own. A node has two edges if it is true, and none if it is false.
And where `loops` is set, no path may close while more of the line lies elsewhere; or in a graph of
several loops, if that would break a tether.

A person follows a direction or a tally along a whole line at a glance. So such variables, which
are `carried`, go first, in waves of their own that are not counted.
"""

from collections.abc import Callable, Iterable

from loopsat.kernel.arrays import grown, zeros
from loopsat.kernel.formula import Formula
from loopsat.kernel.kinds import CHAIN, CLAUSE, PAIRS, TABLE
from loopsat.kernel.network import Network
from loopsat.kernel.tables import WORD_COLUMNS

ENDLESS = 1 << 30  # waves


class Propagator(Formula):
    """At first nothing is known, not even the true literal 1. Assuming it wakes the constraints.

    `length` is that of the trail, and `settled` of the part that has its values. `conflict` is the
    cause that was found broken, or 0. After one, or an exception, only `undo` makes sense.
    While `only` is not 0, a constraint that has another owner does not act.
    """

    def __init__(self, network: Network, variable_count: int, check: Callable[[], object]) -> None:
        self.values: list[int] = zeros(0)  # by code: 1, -1, or 0 for unknown
        self.listed: list[int] = zeros(0)  # by code: whether it is on the trail
        self.trail: list[int] = zeros(0)
        self.causes: list[int] = zeros(0)  # beside the trail; 0 for an assumption
        self.horizons: list[int] = zeros(0)  # beside the trail: how much of it the cause saw
        self.carried: list[int] = zeros(0)  # by variable
        Formula.__init__(self, network, variable_count, check)
        self.only, self.carries = 0, False
        self.length = self.settled = self.conflict = self.clash = self.wave_count = 0
        self.columns: list[int] = zeros(7, "Q")
        for index in range(7):
            self.columns[index] = WORD_COLUMNS[index]

        # The true edges, each with the two ends of the path that it made.
        self.drawn: list[int] = zeros(3 * network.stop)
        self.drawn_stop = self.piece_count = 0
        self.far_ends: list[int] = zeros(network.first_edge)  # a node with no edge is its own
        for node in range(self.network.first_edge):
            self.far_ends[node] = node

    def _reserve(self, capacity: int) -> int:
        room = 2 * capacity + 1  # a search for reasons may list a variable a second time
        self.values, self.listed = grown(self.values, room), grown(self.listed, room)
        self.trail, self.causes = grown(self.trail, room), grown(self.causes, room)
        self.horizons, self.carried = grown(self.horizons, room), grown(self.carried, capacity)
        return Formula._reserve(self, capacity)

    def carry(self, variables: Iterable[int]) -> None:
        for variable in variables:
            self.carried[self._code(variable) >> 1], self.carries = 1, True

    def value(self, literal: int) -> int:
        """1 if it is true, -1 if it is false, and 0 if it is not known."""
        return self.values[self._code(literal)]

    def literals(self, start: int = 0) -> list[int]:
        """The trail, from some place on."""
        return [self._literal(self.trail[index]) for index in range(max(start, 0), self.length)]

    def literals_up_to(self, last: int, start: int) -> list[int]:
        """As `literals`, but only those of the variables up to `last`."""
        found = []
        for index in range(max(start, 0), self.length):
            if self.trail[index] >> 1 <= last:
                found.append(self._literal(self.trail[index]))
        return found

    def assignment(self) -> list[int]:
        """The literal of variable v at v - 1, or 0 if it is not known."""
        return [v * self.values[2 * v] for v in range(1, self.variable_count + 1)]

    def _literal(self, code: int) -> int:
        return -(code >> 1) if code & 1 else code >> 1

    def assume(self, literals: Iterable[int], loops: bool) -> bool:
        """Take some literals, and all that follows from them. False means a contradiction."""
        return self.suppose(literals, ENDLESS, loops)

    def suppose(self, literals: Iterable[int], most_waves: int, loops: bool) -> bool:
        """As `assume`, but it looks only so far ahead."""
        for literal in literals:
            self._force(self._code(literal), 0)
        self._run(most_waves, loops)
        return not self.conflict

    def record(self, literals: Iterable[int]) -> None:
        """Take some literals, and let no constraint act on them."""
        for literal in literals:
            self._force(self._code(literal), 0)
        self._trace(self._settle(self.length))

    def undo(self, length: int) -> None:
        """Cut the trail back to a length that it had between two waves."""
        self._undo(max(length, 0))

    def _undo(self, length: int) -> int:
        while self.length > length:
            self.length -= 1
            code = self.trail[self.length]
            self.listed[code] = self.values[code] = self.values[code ^ 1] = 0
        self.settled = min(self.settled, self.length)
        self.conflict = 0
        while self.drawn_stop and not self.values[2 * self.drawn[self.drawn_stop - 3]]:
            self.drawn_stop -= 3
            edge = self.drawn[self.drawn_stop]
            tail = self.network.tails[edge]
            head = tail ^ self.network.spans[edge]
            far_tail, far_head = self.drawn[self.drawn_stop + 1], self.drawn[self.drawn_stop + 2]
            self.far_ends[far_tail], self.far_ends[far_head] = tail, head
            if far_tail != head:
                self.piece_count -= (far_tail == tail) + (far_head == head) - 1
        return 0

    def _force(self, code: int, cause: int) -> int:
        if self.listed[code ^ 1]:
            self._fail(cause or 1, code)  # an assumption has no cause, and 0 is no conflict
        elif not self.listed[code]:
            self.listed[code] = 1
            self.trail[self.length] = code
            self.causes[self.length] = cause
            self.horizons[self.length] = self.settled
            self.length += 1
        return 0

    def _fail(self, cause: int, clash: int) -> int:
        """`clash` is the false code that the cause would force, or 3 if it is broken outright."""
        if not self.conflict:
            self.conflict, self.clash = cause, clash
        return 0

    def _settle(self, stop: int) -> int:
        """Give the newest literals their values, up to a place. Returns where they begin."""
        start = self.settled
        for index in range(start, stop):
            code = self.trail[index]
            self.values[code] = 1
            self.values[code ^ 1] = -1
        self.settled = stop
        return start

    def _carried_first(self) -> int:
        """Move carried literals before the others that await a value. Returns where they end."""
        stop, trail, causes, horizons = self.settled, self.trail, self.causes, self.horizons
        for index in range(self.settled, self.length):
            if self.carried[trail[index] >> 1]:
                trail[index], trail[stop] = trail[stop], trail[index]
                causes[index], causes[stop] = causes[stop], causes[index]
                horizons[index], horizons[stop] = horizons[stop], horizons[index]
                stop += 1
        return stop

    def _run(self, most_waves: int, loops: bool) -> int:
        """Returns the number of waves."""
        waves = 0
        while self.settled < self.length and not self.conflict:
            stop = self._carried_first() if self.carries else self.settled
            if stop == self.settled:
                if waves >= most_waves:
                    break
                stop, waves = self.length, waves + 1
            start = self._settle(stop)
            self._wake(start)
            if not self.conflict:
                older = self.drawn_stop
                self._trace(start)
                if loops:  # a path that was the only one may no longer be
                    self._keep_paths_open(older - 3 if older else 0)
        return waves

    def _wake(self, start: int) -> int:
        """Let each constraint act that a new literal bears on."""
        self.wave_count += 1
        wave, network, work = self.wave_count, self.network, 0
        for index in range(start, self.settled):
            code = self.trail[index]
            variable = code >> 1
            if variable >= network.stop:
                pass
            elif variable >= network.first_edge:
                tail = network.tails[variable]
                self._visit_node(tail)
                self._visit_node(tail ^ network.spans[variable])
            elif variable > 1:
                self._visit_node(variable)
            else:
                for node in range(2, network.first_edge):
                    self._visit_node(node)
            watch = self.first_watches[code]
            work += 8
            while watch:
                constraint = self.watches[watch]
                watch = self.watches[watch + 1]
                if self.visits[constraint] != wave and self.values[self.switches[constraint]] > 0:
                    if self.only and self.owners[constraint] not in (0, self.only):
                        continue
                    self.visits[constraint] = wave
                    work += self._apply(constraint)
                    if work > 1000:
                        work = self._spend(work)
            if self.conflict:
                break
            if work > 1000:
                work = self._spend(work)
        return self._spend(work)

    def _visit_node(self, node: int) -> int:
        if self.visits[node] != self.wave_count:
            self.visits[node] = self.wave_count
            self._apply_node(node)
        return 0

    def _apply_node(self, node: int) -> int:
        network = self.network
        start, stop = network.starts[node], network.starts[node + 1]
        drawn = possible = 0
        for index in range(start, stop):
            value = self.values[2 * network.incident[index]]
            drawn += value > 0
            possible += value >= 0
        state = self.values[2 * node]
        if drawn or state > 0:
            if state < 0 or drawn > 2 or possible < 2:
                return self._fail(node, 3)
            if not state:
                self._force(2 * node, node)
            if possible == drawn or (drawn < 2 and possible > 2):
                return 0
            negated = drawn == 2
        elif state < 0 or possible < 2:
            if not state:
                self._force(2 * node + 1, node)
            negated = True
        else:
            return 0
        for index in range(start, stop if possible else start):
            code = 2 * network.incident[index]
            if not self.values[code]:
                self._force(code + negated, node)
        return 0

    def _apply(self, constraint: int) -> int:
        """Returns the constraint's size, as a measure of the work."""
        start, stop = self.starts[constraint], self.starts[constraint + 1]
        kind = self.kinds[constraint]
        if kind == CLAUSE:
            self._apply_clause(constraint, start, stop)
        elif kind == TABLE:
            self._apply_table(constraint, start, stop)
        elif kind == PAIRS:
            if self.values[self.whens[constraint]] > 0:
                self._apply_pairs(constraint, start, stop)
        elif self.values[self.whens[constraint]] < 0:
            pass
        elif kind == CHAIN:
            self._apply_chain(constraint, start, stop)
        else:
            self._apply_count(constraint, start, stop)
        return stop - start

    def _apply_clause(self, clause: int, start: int, stop: int) -> int:
        last = 0
        for index in range(start, stop):
            value = self.values[self.members[index]]
            if value > 0 or (last and not value):
                return 0
            if not value:
                last = self.members[index]
        return self._force(last, clause) if last else self._fail(clause, 3)

    def _apply_count(self, count: int, start: int, stop: int) -> int:
        certain = possible = 0
        for index in range(start, stop):
            value = self.values[self.members[index]]
            certain += value > 0
            possible += value >= 0
        if self._binds(count, certain, possible) and certain < possible:
            if certain == self.highs[count]:
                self._force_rest(count, start, stop, 1)
            elif possible == self.lows[count]:
                self._force_rest(count, start, stop, 0)
        return 0

    def _binds(self, count: int, least: int, most: int) -> bool:
        """Whether a count is in force and can still be met. If it cannot, its `when` is false."""
        when = self.whens[count]
        if max(least, self.lows[count]) <= min(most, self.highs[count]):
            return self.values[when] > 0
        if self.values[when] or when == 2:
            self._fail(count, 3)
        else:
            self._force(when ^ 1, count)
        return False

    def _force_rest(self, count: int, start: int, stop: int, negated: int) -> int:
        for index in range(start, stop):
            if not self.values[self.members[index]]:
                self._force(self.members[index] ^ negated, count)
        return 0

    def _apply_chain(self, chain: int, start: int, stop: int) -> int:
        """At most every other literal of a linked run can be true."""
        certain = most = run = barred = 0
        for index in range(start, stop):
            value = self.values[self.members[index]]
            if value > 0:
                if self.links[index] and self.values[self.members[index + 1]] > 0:
                    return self._fail(chain, 3)
                certain += 1
            is_free = not value and self._is_free(index, start)
            barred += not (value or is_free)
            run = run + 1 if is_free else 0
            most += run & 1
            if not self.links[index]:
                run = 0
        if not self._binds(chain, certain, certain + most):
            return 0
        if certain == self.highs[chain]:
            return self._force_rest(chain, start, stop, 1)
        is_packed = certain + most == self.lows[chain]
        for index in range(start, stop if is_packed or barred else start):
            if not self._is_free(index, start):
                if not self.values[self.members[index]]:
                    self._force(self.members[index] ^ 1, chain)
                continue
            run += 1
            if not (self.links[index] and self._is_free(index + 1, start)):
                for back in range(run if is_packed and run & 1 else 0):
                    self._force(self.members[index - back] ^ (back & 1), chain)
                run = 0
        return 0

    def _is_free(self, index: int, start: int) -> bool:
        """Whether a member of a chain is unknown, and is linked to no true one."""
        if self.values[self.members[index]]:
            return False
        if index > start and self.links[index - 1] and self.values[self.members[index - 1]] > 0:
            return False
        return not (self.links[index] and self.values[self.members[index + 1]] > 0)

    def _apply_table(self, table: int, start: int, stop: int) -> int:
        """The first six variables choose rows within a word, and the others choose the words."""
        rows, fixed, free = self.columns[6], 0, 0
        for place in range(stop - start):
            value = self.values[self.members[start + place]]
            if place >= 6:
                fixed |= (value > 0) << (place - 6)
                free |= (value == 0) << (place - 6)
            elif value:
                rows &= self.columns[place] if value > 0 else ~self.columns[place]
        live, ones, noughts, choice = 0, 0, 0, free
        while True:  # over each choice of values for the free ones
            found = self.words[self.lows[table] + fixed + choice] & rows
            if found:
                live |= found
                ones |= choice
                noughts |= ~choice
            if not choice:
                break
            choice = (choice - 1) & free
        if not live:
            return self._fail(table, 3)
        for place in range(stop - start):
            code = self.members[start + place]
            if self.values[code]:
                continue
            if place >= 6:
                if not (ones & noughts) >> (place - 6) & 1:
                    self._force(code + (noughts >> (place - 6) & 1), table)
            else:
                self._decide(code, live, self.columns[place], table)
        return 0

    def _apply_pairs(self, table: int, start: int, stop: int) -> int:
        """Each pair has three members: just one is true, neither is, and both are."""
        first, middle = self.lows[table] + 1, start + self.highs[table]
        live, unknown = self.words[first - 1], 0
        for index in range(start, middle):
            value, rows = self.values[self.members[index]], self.words[first + index - start]
            if value:
                live &= rows if value > 0 else ~rows
            else:
                unknown += 1
        if unknown < 2:  # so the plain rule says it all
            return 0
        for index in range(middle, stop, 3):
            one, other = (
                self.words[first + self.links[index]],
                self.words[first + self.links[index + 1]],
            )
            value = self.values[self.members[index]]
            if value:
                live &= one ^ other if value > 0 else ~(one ^ other)
            if self.values[self.members[index + 1]] < 0:
                live &= one | other
            if self.values[self.members[index + 2]] < 0:
                live &= ~(one & other)
        if not live:
            return self._fail(table, 3)
        for index in range(start, middle):
            if not self.values[self.members[index]]:
                self._decide(self.members[index], live, self.words[first + index - start], table)
        for index in range(middle, stop, 3):
            code = self.members[index]
            if (
                self.values[code]
                or self.values[self.halves[code]]
                or self.values[self.halves[code ^ 1]]
            ):
                continue
            one, other = (
                self.words[first + self.links[index]],
                self.words[first + self.links[index + 1]],
            )
            if not self._decide(code, live, one ^ other, table):
                if not live & ~(one | other) and not self.values[self.members[index + 1]]:
                    self._force(self.members[index + 1] ^ 1, table)
                if not live & one & other and not self.values[self.members[index + 2]]:
                    self._force(self.members[index + 2] ^ 1, table)
        return 0

    def _decide(self, code: int, live: int, rows: int, table: int) -> bool:
        """Force a code if it holds in all the live rows or in none. Says whether it did."""
        if live & rows and live & ~rows:
            return False
        self._force(code if live & rows else code ^ 1, table)
        return True

    def _trace(self, start: int) -> int:
        """Extend the paths by the edges that are new on the trail."""
        network = self.network
        for index in range(start, self.settled):
            edge = self.trail[index] >> 1
            if self.trail[index] & 1 or not network.first_edge <= edge < network.stop:
                continue
            tail = network.tails[edge]
            head = tail ^ network.spans[edge]
            far_tail, far_head = self.far_ends[tail], self.far_ends[head]
            self.far_ends[far_tail], self.far_ends[far_head] = far_head, far_tail
            if far_tail != head:
                self.piece_count += (far_tail == tail) + (far_head == head) - 1
            self.drawn[self.drawn_stop] = edge
            self.drawn[self.drawn_stop + 1] = far_tail
            self.drawn[self.drawn_stop + 2] = far_head
            self.drawn_stop += 3
        return 0

    def _keep_paths_open(self, first: int) -> int:
        """Keep the paths of `drawn[first:]` from closing early. The cause is the closing edge."""
        network = self.network
        for place in range(first, self.drawn_stop, 3):
            edge, one, other = self.drawn[place], self.drawn[place + 1], self.drawn[place + 2]
            if one == network.tails[edge] ^ network.spans[edge]:
                if not network.has_several:
                    return self._finish(edge)
                if self._is_untethered(one):
                    return self._fail(edge, 3)
                continue
            if self.far_ends[one] != other:  # it has grown since
                continue
            for index in range(network.starts[one], network.starts[one + 1]):
                edge = network.incident[index]
                if network.spans[edge] != one ^ other or self.values[2 * edge]:
                    continue
                if self._is_untethered(one) if network.has_several else self._has_several_pieces():
                    self._force(2 * edge + 1, edge)
        return 0

    def _is_untethered(self, start: int) -> bool:
        """Whether the loop through a node, or the path from it if closed, would break a tether."""
        network = self.network
        needs = offers = last = 0
        node = start
        for _ in range(network.first_edge if network.tether_count else 0):
            needs |= network.needs[node]
            offers |= network.offers[node]
            onward = 0
            for index in range(network.starts[node], network.starts[node + 1]):
                edge = network.incident[index]
                if edge != last and self.values[2 * edge] > 0:
                    onward = edge
            node, last = node ^ network.spans[onward], onward
            if not onward or node == start:
                break
        return needs & ~offers != 0

    def _finish(self, closing: int) -> int:
        if self._has_several_pieces():
            return self._fail(closing, 3)
        for edge in range(self.network.first_edge, self.network.stop):
            if not self.values[2 * edge]:
                self._force(2 * edge + 1, closing)
        return 0

    def _has_several_pieces(self) -> bool:
        """Whether the line has, beside one path, another path or a true node with no edge yet."""
        if self.piece_count > 1:
            return True
        self._spend(self.network.first_edge)
        for node in range(2, self.network.first_edge):
            if self.values[2 * node] > 0 and self.far_ends[node] == node:
                return True
        return False
