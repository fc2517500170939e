"""Reasoning beyond single constraints: failed literals, early loops, parity and connectivity.

Each method needs the propagator at rest, with no literal waiting for its wave, and leaves it so.
The *suspects* are the literals that are probed.
"""

from collections.abc import Callable, Iterable, Sequence

from loopsat.kernel.arrays import grown, zeros
from loopsat.kernel.network import Network
from loopsat.kernel.propagator import ENDLESS, Propagator

# The edges that a walk may take: a bit each for false, unknown and true ones.
FALSE_ONLY, DECIDED, NOT_FALSE = 0b001, 0b101, 0b110


class Prober(Propagator):
    def __init__(self, network: Network, variable_count: int, check: Callable[[], object]) -> None:
        self.cleared: list[int] = zeros(0, "q")  # by code: the last sweep that found it harmless
        Propagator.__init__(self, network, variable_count, check)
        self.sweep_count = 0
        self.suspects: list[int] = zeros(0)
        self.suspect_count = self.hidden = 0
        self.areas: list[int] = zeros(network.first_edge)
        self.queue: list[int] = zeros(network.first_edge)

    def _reserve(self, capacity: int) -> int:
        self.cleared = grown(self.cleared, 2 * capacity, "q")
        return Propagator._reserve(self, capacity)

    def hide(self, switch: int) -> None:
        """Keep a switch's constraints out of what-ifs.

        A node that is on the loop only because of them does not count for a bottleneck either.
        """
        self.hidden = self._code(switch)

    def suspect(self, literals: Iterable[int]) -> None:
        """Set the literals to probe. One that holds in a known answer can never fail."""
        codes = [self._code(literal) for literal in literals]
        self.suspects, self.suspect_count = zeros(len(codes)), len(codes)
        for index in range(self.suspect_count):
            self.suspects[index] = codes[index]

    def suspect_all(self, last: int) -> None:
        """Suspect both literals of every node and edge, and of the other variables up to `last`.

        Each node is followed by its edges, so that a sweep moves steadily across the board.
        """
        network = self.network
        self.suspects, self.suspect_count = zeros(2 * self.variable_count), 0
        for node in range(2, network.first_edge):
            self._suspect_both_ways(node)
            for index in range(network.starts[node], network.starts[node + 1]):
                edge = network.incident[index]
                if node ^ network.spans[edge] > node:
                    self._suspect_both_ways(edge)
        for variable in range(network.stop, min(last, self.variable_count) + 1):
            self._suspect_both_ways(variable)

    def _suspect_both_ways(self, variable: int) -> int:
        self.suspects[self.suspect_count] = 2 * variable
        self.suspects[self.suspect_count + 1] = 2 * variable + 1
        self.suspect_count += 2
        return 0

    def reverse_suspects(self) -> None:
        suspects, last = self.suspects, self.suspect_count - 1
        for index in range(self.suspect_count // 2):
            suspects[index], suspects[last - index] = suspects[last - index], suspects[index]

    def is_decided(self) -> bool:
        """Whether every suspect has a value."""
        index = 0
        while index < self.suspect_count and self.values[self.suspects[index]]:
            index += 1
        return index == self.suspect_count

    def undecided(self) -> list[int]:
        """The variable of each suspect that has no value."""
        found = []
        for index in range(self.suspect_count):
            if not self.values[self.suspects[index]]:
                found.append(self.suspects[index] >> 1)
        return found

    def failures(self, most_waves: int) -> list[int]:
        """The suspects that fail within so many waves."""
        found = []
        self.sweep_count += 1
        for index in range(self.suspect_count):
            code = self.suspects[index]
            is_open = not self.values[code] and self.cleared[code] != self.sweep_count
            if is_open and self._waves_to_fail(code, most_waves, True):
                found.append(self._literal(code))
        return found

    def quickest_failures(self, most_waves: int, loops: bool) -> list[int]:
        """The opposites of the suspects that fail in the fewest waves."""
        found: list[int] = []
        self.sweep_count += 1
        for index in range(self.suspect_count):
            code = self.suspects[index]
            if not self.values[code] and self.cleared[code] != self.sweep_count:
                waves = self._waves_to_fail(code, most_waves, loops)
                if 0 < waves < most_waves:
                    most_waves, found = waves, []
                if waves:
                    found.append(self._literal(code ^ 1))
        return found

    def probe(self, most_waves: int, loops: bool) -> bool:
        """One sweep that takes the opposite of each suspect that fails. Says if there was any."""
        length = self.length
        self.sweep_count += 1
        for index in range(self.suspect_count):
            code = self.suspects[index]
            if self.values[code] or self.cleared[code] == self.sweep_count:
                continue
            if self._waves_to_fail(code, most_waves, loops):
                self._force(code ^ 1, 0)
                self._run(ENDLESS, loops)
                if self.conflict:
                    break
        return self.length > length

    def _waves_to_fail(self, code: int, most_waves: int, loops: bool) -> int:
        length, shown = self.length, self.values[self.hidden]
        self._force(code, 0)
        self.values[self.hidden] = 0
        waves = max(self._run(most_waves, loops), 1)
        self.values[self.hidden] = shown
        if not self.conflict:
            waves = 0
            if self.settled == self.length:  # no failure at any depth, so none for what it implied
                for index in range(length, self.length):
                    self.cleared[self.trail[index]] = self.sweep_count
        self._undo(length)
        return waves

    def complete(self, guesses: Sequence[int], most_dead_ends: int) -> bool:
        """Give a value to each of some literals, depth first, trying true before false.

        False may only mean too many dead ends, so it proves nothing. The caller must then undo.
        """
        size, depth, place = len(guesses), 0, 0
        places, lengths = zeros(size), zeros(size)
        while place < size:
            code = self._code(guesses[place])
            if not self.values[code]:
                places[depth], lengths[depth] = place, self.length
                depth += 1
                self._force(code, 0)
                self._run(ENDLESS, True)
            while self.conflict:
                if not depth or not most_dead_ends:
                    return False
                depth, most_dead_ends = depth - 1, most_dead_ends - 1
                place = places[depth]
                self._undo(lengths[depth])
                self._force(self._code(guesses[place]) ^ 1, 0)
                self._run(ENDLESS, True)
            place += 1
        return True

    def closings(self) -> list[tuple[int, int]]:
        """What follows from there being one loop: literals with their causes, or -1 (false)."""
        length = self.length
        self._keep_paths_open(0)
        found = [(self._literal(self.trail[i]), self.causes[i]) for i in range(length, self.length)]
        if self.conflict:
            found = [(-1, self.conflict)]
        self._undo(length)
        return found

    def last_gap(self) -> int:
        """If there is just one path, any undecided edge between its ends; or else 0."""
        if self.piece_count != 1 or not self.drawn_stop or self.network.has_several:
            return 0
        network = self.network
        one, other = self.drawn[self.drawn_stop - 2], self.drawn[self.drawn_stop - 1]
        for index in range(network.starts[one], network.starts[one + 1]):
            edge = network.incident[index]
            if network.spans[edge] == one ^ other and not self.values[2 * edge]:
                return edge
        return 0

    def by_parity(self, dual: Network) -> list[int]:
        """Decided edges tell whether two faces lie on one side of the loop, and so decide others.

        In the `dual`, each edge joins the two faces that it divides. It may have further edges, for
        the variables of pairs.
        """
        self._find_areas(self._checked(dual), DECIDED)
        found = []
        for edge in range(dual.first_edge, dual.stop):
            code = 2 * edge
            if self.values[code] or not dual.spans[edge]:
                continue
            if edge >= self.network.stop and not self._is_open_pair(code):
                continue
            one = self.areas[dual.tails[edge]]
            other = self.areas[dual.tails[edge] ^ dual.spans[edge]]
            if abs(one) == abs(other):
                found.append(-edge if one == other else edge)
        return found

    def _is_open_pair(self, code: int) -> bool:
        one, other = self.halves[code], self.halves[code ^ 1]
        return one != 0 and not self.values[one] and not self.values[other]

    def _checked(self, dual: Network) -> Network:
        network = self.network
        if dual is None or dual.first_edge != network.first_edge:
            raise ValueError("the dual must number its edges as the graph does")
        if not network.stop <= dual.stop <= self.variable_count + 1:
            raise ValueError("the dual's edges must be variables, and include the graph's")
        return dual

    def by_connectivity(self) -> list[int]:
        """The nodes that are walled off from some part of the loop, negated."""
        if self.network.has_several:
            return []
        self._find_areas(self.network, NOT_FALSE)
        home = 0  # the area that has the loop; or -1 if two do, and so there is no answer
        for node in range(2, self.network.first_edge):
            if self.values[2 * node] > 0 and abs(self.areas[node]) != home:
                home = -1 if home else abs(self.areas[node])
        found = []
        for node in range(2, self.network.first_edge if home else 0):
            if not self.values[2 * node] and abs(self.areas[node]) != home:
                found.append(-node)
        return found

    def bottlenecks(self, dual: Network) -> list[tuple[int, int, int, int]]:
        """Each is two undecided edges, and two nodes of the loop that only those edges connect.

        To find them, faces are joined into areas across false edges. The two edges of a bottleneck
        then lie between the same two areas.
        """
        if self.network.has_several:
            return []
        self._find_areas(self._checked(dual), FALSE_ONLY)
        network, found = self.network, []
        first_between: dict[int, int] = {}
        for edge in range(network.first_edge, network.stop):
            one = self.areas[dual.tails[edge]]
            other = self.areas[dual.tails[edge] ^ dual.spans[edge]]
            if self.values[2 * edge] or one == other:
                continue
            key = min(one, other)
            first = first_between.setdefault(key * network.first_edge + max(one, other), edge)
            if first != edge:
                here = self._nearest_on_loop(network.tails[edge], first, edge)
                head = network.tails[edge] ^ network.spans[edge]
                there = self._nearest_on_loop(head, first, edge) if here else 0
                if there:
                    found.append((first, edge, here, there))
        return found

    def _nearest_on_loop(self, start: int, one: int, other: int) -> int:
        """The first true node that can be reached without the edges `one` and `other`, or 0."""
        network = self.network
        self.wave_count += 1  # a fresh mark for the nodes that are seen
        self.queue[0], self.visits[start] = start, self.wave_count
        done, queued = 0, 1
        while done < queued:
            node = self.queue[done]
            if self.values[2 * node] > 0 and not self._owes_to_hidden(node):
                return node
            done += 1
            for index in range(network.starts[node], network.starts[node + 1]):
                edge = network.incident[index]
                beyond = node ^ network.spans[edge]
                if self.values[2 * edge] < 0 or self.visits[beyond] == self.wave_count:
                    continue
                if edge != one and edge != other:
                    self.queue[queued], self.visits[beyond] = beyond, self.wave_count
                    queued += 1
        return self._spend(done)

    def _owes_to_hidden(self, node: int) -> bool:
        """Whether a true node has no edge, and could be false but for the hidden constraints."""
        code = 2 * node
        if self.values[self.hidden] <= 0 or self.far_ends[node] != node:
            return False
        self._show(self.hidden, 0)
        self._show(code ^ 1, 1)
        broken = self._broken_among(self.first_watches[code ^ 1])
        self._show(code, 1)
        self._show(self.hidden, 1)
        return not broken

    def _broken_among(self, watch: int) -> int:
        length = self.length
        while watch:
            constraint = self.watches[watch]
            if self.values[self.switches[constraint]] > 0:
                self._apply(constraint)
                is_broken = self.conflict != 0
                self._retract(length)
                if is_broken:
                    return constraint
            watch = self.watches[watch + 1]
        return 0

    def _show(self, code: int, shown: int) -> int:
        self.values[code], self.values[code ^ 1] = shown, -shown
        self.listed[code], self.listed[code ^ 1] = shown, 0
        return 0

    def _retract(self, length: int) -> int:
        """Unlike `undo`, this leaves the paths alone, since an edge may only be hidden."""
        for index in range(length, self.length):
            self.listed[self.trail[index]] = 0
        self.length, self.conflict = length, 0
        return 0

    def _find_areas(self, graph: Network, passable: int) -> int:
        """Label each node with the first that it can reach. The sign changes at each true edge."""
        self._spend(graph.stop)
        for node in range(graph.first_edge):
            self.areas[node] = 0
        for first in range(2, graph.first_edge):
            if self.areas[first]:
                continue
            self.areas[first] = self.queue[0] = first
            done, queued = 0, 1
            while done < queued:
                node = self.queue[done]
                done += 1
                for index in range(graph.starts[node], graph.starts[node + 1]):
                    edge = graph.incident[index]
                    value, other = self.values[2 * edge], node ^ graph.spans[edge]
                    # One branch, not two: the processor cannot predict either.
                    if passable >> (value + 1) & (self.areas[other] == 0):
                        self.areas[other] = -self.areas[node] if value > 0 else self.areas[node]
                        self.queue[queued] = other
                        queued += 1
        return 0
