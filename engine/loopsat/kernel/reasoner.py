"""One constraint at a time: what it forces, what that rests on, and what is left of it."""

from collections.abc import Container, Iterable, Sequence

from loopsat.kernel.arrays import Rows, zeros
from loopsat.kernel.formula import Count
from loopsat.kernel.kinds import CLAUSE, TABLE
from loopsat.kernel.network import Network
from loopsat.kernel.prober import Prober


class Reasoner(Prober):
    """The whole kernel. A `cause` here is a node or a stored constraint."""

    def woken_by(self, literals: Iterable[int]) -> list[int]:
        """The causes that would act in the wave after some literals, in order."""
        network = self.network
        causes: set[int] = set()
        for literal in literals:
            code = self._code(literal)
            variable = code >> 1
            if variable == 1:
                causes.update(range(2, network.first_edge))
            elif variable < network.first_edge:
                causes.add(variable)
            elif variable < network.stop:
                causes.add(network.tails[variable])
                causes.add(network.tails[variable] ^ network.spans[variable])
            watch = self.first_watches[code]
            while watch:
                if self.values[self.switches[self.watches[watch]]] > 0:
                    causes.add(self.watches[watch])
                watch = self.watches[watch + 1]
        return sorted(causes)

    def forced_by(self, cause: int) -> list[int]:
        """The literals that a cause forces, or just -1 (false) if it is broken.

        Every literal on the trail must have its value.
        """
        length = self.length
        self._act(cause)
        forced = [-1] if self.conflict else self.literals(length)
        self._retract(length)
        return forced

    def crowded_edges(self) -> list[tuple[int, int]]:
        """The undecided edges whose two ends, if both were true, would break a constraint outright.

        Each comes with that constraint.
        """
        network, found = self.network, []
        for edge in range(network.first_edge, network.stop):
            one = 2 * network.tails[edge]
            other = one ^ 2 * network.spans[edge]
            if self.values[2 * edge] or self.values[one] or self.values[other]:
                continue
            self._show(one, 1)
            self._show(other, 1)
            constraint = self._broken_among(self.first_watches[one])
            self._show(one, 0)
            self._show(other, 0)
            if constraint:
                found.append((edge, constraint))
        self._spend(network.stop)
        return found

    def premises(self, cause: int, conclusions: Sequence[int], dear: Container[int]) -> list[int]:
        """Known literals by which a cause forces some conclusions, with none to spare.

        It tries to do without the `dear` literals first. The conclusion -1 (false) means that the
        cause is broken.
        """
        codes = [self._code(literal) for literal in conclusions]
        known = [self._literal(code) for code in self._known(cause)]
        spare = set()
        try:
            for literal in sorted(known, key=dear.__contains__, reverse=True):
                spare.add(literal)
                self._show(self._code(literal), 0)
                if not self._still_forces(cause, codes):
                    self._show(self._code(literal), 1)
                    spare.remove(literal)
        finally:
            for literal in spare:
                self._show(self._code(literal), 1)
        return [literal for literal in known if literal not in spare]

    def _still_forces(self, cause: int, codes: list[int]) -> bool:
        length = self.length
        self._act(cause)
        forces = True
        for code in codes:
            forces = forces and self.listed[code] != 0
        forces = forces or self.conflict != 0
        self._retract(length)
        return forces

    def _act(self, cause: int) -> int:
        if self._is_node(cause):
            return self._apply_node(cause)
        self._spend(self.starts[cause + 1] - self.starts[cause])
        return self._apply(cause)

    def _is_node(self, cause: int) -> bool:
        if 2 <= cause < self.network.first_edge:
            return True
        if self.network.stop <= cause < self.constraint_stop:
            return False
        raise ValueError(f"{cause} is neither a node nor a constraint")

    def _known(self, cause: int) -> list[int]:
        """The true codes of a cause's variables."""
        network = self.network
        if self._is_node(cause):
            start, stop = network.starts[cause], network.starts[cause + 1]
            scope = [2 * cause] + [2 * network.incident[index] for index in range(start, stop)]
        else:
            start, stop = self.starts[cause], self.starts[cause + 1]
            scope = [self.members[index] for index in range(start, stop)] + [self.whens[cause]]
        known: dict[int, None] = {}
        for code in scope:
            if code > 3 and self.values[code]:
                known[code if self.values[code] > 0 else code ^ 1] = None
        return list(known)

    def loop_premises(self, edge: int) -> list[int]:
        """The lines of the path that an edge closes, and last any part of the loop elsewhere."""
        network = self._with_edge(self.network, edge)
        tail = network.tails[edge]
        nodes, lines = [tail, tail ^ network.spans[edge]], []
        here = set(nodes)
        for node in nodes:
            for index in range(network.starts[node], network.starts[node + 1]):
                line = network.incident[index]
                if self.values[2 * line] > 0 and line not in here:
                    here.update((line, node ^ network.spans[line]))
                    nodes.append(node ^ network.spans[line])
                    lines.append(line)
        self._spend(network.stop)
        for variable in range(2, 0 if network.has_several else network.stop):
            if self.values[2 * variable] > 0 and variable not in here:
                return [*lines, variable]
        return lines

    def curve(self, dual: Network, edge: int) -> list[int]:
        """The fewest decided edges that join the two faces beside an edge, as their literals."""
        start = self._with_edge(self._checked(dual), edge).tails[edge]
        goal = start ^ dual.spans[edge]
        faces, ways_back = [start], {start: 0}
        for face in faces:
            if goal in ways_back:
                break
            for index in range(dual.starts[face], dual.starts[face + 1]):
                way = dual.incident[index]
                if self.values[2 * way] and face ^ dual.spans[way] not in ways_back:
                    ways_back[face ^ dual.spans[way]] = way
                    faces.append(face ^ dual.spans[way])
        self._spend(len(faces))
        crossed = []
        while goal != start:
            way = ways_back[goal]
            crossed.append(way * self.values[2 * way])
            goal ^= dual.spans[way]
        return crossed

    def _with_edge(self, graph: Network, edge: int) -> Network:
        if not graph.first_edge <= edge < graph.stop:
            raise ValueError(f"{edge} is not an edge")
        return graph

    def history(self, start: int) -> list[tuple[int, int, int]]:
        """The trail from some place on, and last any conflict, as the literal that it forced or -1.

        Each literal comes with its cause, and with the length of the trail that the cause saw.
        """
        entries = [
            (self._literal(self.trail[index]), self.causes[index], self.horizons[index])
            for index in range(max(start, 0), self.length)
        ]
        if self.conflict:
            entries.append((self._literal(self.clash), self.conflict, self.settled))
        return entries

    def residue(self) -> tuple[Rows, list[Count]]:
        """The clauses and counts that could still be broken, without their known literals."""
        rows = zeros(self.starts[self.constraint_stop]), zeros(self.constraint_stop)
        literals, starts = rows  # in compiled code, these two are views
        counts: list[Count] = []
        clause_count = 0
        for constraint in range(self.network.stop, self.constraint_stop):
            if self.kinds[constraint] >= TABLE or self.switches[constraint] != 2:
                raise ValueError("only clauses and counts that always hold have a residue")
            start = stop = starts[clause_count]
            certain = 0
            for index in range(self.starts[constraint], self.starts[constraint + 1]):
                if not self.values[self.members[index]]:
                    literals[stop], stop = self._literal(self.members[index]), stop + 1
                certain += self.values[self.members[index]] > 0
            if self.kinds[constraint] == CLAUSE:
                if not certain:
                    clause_count += 1
                    starts[clause_count] = stop
                continue
            low, high = self.lows[constraint] - certain, self.highs[constraint] - certain
            when = self.whens[constraint]
            if self.values[when] >= 0 and (low > 0 or high < stop - start):
                unknown = [literals[index] for index in range(start, stop)]
                counts.append((unknown, low, high, 1 if self.values[when] else self._literal(when)))
        return Rows(rows[0], rows[1], clause_count), counts
