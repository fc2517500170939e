"""Constraints, stored flat, with the list of those that each literal wakes.

Callers give literals as signed integers. Here they become codes: twice the variable, plus one if
it is negated. So `code ^ 1` is the negation, `code >> 1` the variable, and the code 2 is true.

A constraint holds while its switch, a literal, is true. It first acts when the switch turns true.
Constraints are numbered after the graph's nodes and edges, so one integer can name any cause.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from loopsat.kernel.arrays import grown, roomier, zeros
from loopsat.kernel.kinds import CHAIN, CLAUSE, COUNT, PAIRS, TABLE
from loopsat.kernel.network import Network
from loopsat.kernel.tables import MAX_VARIABLES, Shape, truth_table

Count = tuple[Sequence[int], int, int, int]
"""Literals, low, high and when."""

WORK_BETWEEN_CHECKS = 20_000  # literals read
WATCHES_PER_IDLE_LITERAL = 16  # with fewer, it pays to make the lists of watches anew


def literal_count(rules: Iterable[Any], variable_count: int) -> int:
    """The size of some rules. Raises ValueError, TypeError or OverflowError if one is malformed."""
    total = 0
    for _, _, clauses, counts in rules:
        if not len(clauses) + len(counts):  # which also refuses a generator, before it is used up
            continue
        for clause in clauses:
            total += len(clause)
            for literal in clause:
                _code_among(literal, variable_count)
        for literals, low, high, when in counts:
            if not isinstance(low, int) or not isinstance(high, int):
                raise TypeError("the bounds of a count must be whole numbers")
            total += len(literals)
            _code_among(when, variable_count)
            for literal in literals:
                _code_among(literal, variable_count)
    return total


def tabled(clauses: Iterable[Sequence[int]], counts: Iterable[Count]) -> tuple[list[int], Shape]:
    """The variables of some constraints, in order of appearance, and the constraints' shape.

    In a shape the variables are renumbered, so the same rule has the same shape at every place.
    """
    names, variables = {1: 1, -1: -1}, [1]
    shape = [(_renamed(clause, names, variables), 1, len(clause), 1) for clause in clauses]
    for literals, low, high, when in counts:
        renamed = _renamed(literals, names, variables)
        shape.append((renamed, low, high, _renamed((when,), names, variables)[0]))
    return variables[1:], tuple(shape)


def _renamed(
    literals: Iterable[int], names: dict[int, int], variables: list[int]
) -> tuple[int, ...]:
    renamed = []
    for literal in literals:
        if literal not in names:
            variables.append(abs(literal))
            names[abs(literal)], names[-abs(literal)] = len(variables), -len(variables)
        renamed.append(names[literal])
    return tuple(renamed)


def _code_among(literal: int, variable_count: int) -> int:
    number = literal if isinstance(literal, int) else 0  # C would round a float
    if 0 < number <= variable_count:
        return number << 1
    if -variable_count <= number < 0:
        return -number << 1 | 1
    raise ValueError(f"{literal!r} is not a literal: the variables are 1 to {variable_count}")


class Formula:
    """`check` is called now and then during long work, and may raise to stop it."""

    def __init__(self, network: Network, variable_count: int, check: Callable[[], object]) -> None:
        self.network, self.check, self.work = network, check, 0

        # By constraint. Its codes are members[starts[c] : starts[c + 1]].
        room = 2 * network.stop
        self.constraint_stop = network.stop
        self.kinds: list[int] = zeros(room)
        self.starts: list[int] = zeros(room)
        self.switches: list[int] = zeros(room)
        self.whens: list[int] = zeros(room)
        self.lows: list[int] = zeros(room)  # or, for a table, its first word
        self.highs: list[int] = zeros(room)  # or, for a table with pairs, its variables
        self.visits: list[int] = zeros(room, "q")  # the last wave in which it acted
        self.linked: list[int] = zeros(room)  # whether it is in the lists of watches
        self.owners: list[int] = zeros(room)

        self.members: list[int] = zeros(4 * room)
        self.links: list[int] = zeros(4 * room)  # see `add_count` and `add_pairs`
        self.words: list[int] = zeros(128, "Q")
        self.word_count = 0
        self.first_words: dict[tuple[int, ...], int] = {}

        # Linked lists. A watch is two entries, a constraint and the next watch. 0 ends a list.
        self.first_watches: list[int] = zeros(0)
        self.watches: list[int] = zeros(8 * room)
        self.watch_stop = 2
        self.halves: list[int] = zeros(0)  # at the two codes of a pair's variable: its two members

        self.variable_count = self.capacity = 0
        self.declare(max(variable_count, network.stop - 1))

    def declare(self, variable_count: int) -> None:
        """Allow literals of the variables up to this one."""
        if variable_count >= self.capacity:
            self._reserve(variable_count + 1 + self.capacity)
        self.variable_count = max(self.variable_count, variable_count)

    def _reserve(self, capacity: int) -> int:
        self.first_watches = grown(self.first_watches, 2 * capacity)
        self.halves = grown(self.halves, 2 * capacity)
        self.capacity = capacity
        return 0

    def _code(self, literal: int) -> int:
        return _code_among(literal, self.variable_count)

    def _spend(self, work: int) -> int:
        self.work += work
        if self.work > WORK_BETWEEN_CHECKS:
            self.work = 0
            self.check()  # Python code, so Ctrl-C is also seen here
        return 0

    def add_rules(self, rules: Iterable[Any], switch: int) -> None:
        """Each clause and each count of some rules, by itself."""
        for _, _, clauses, counts in rules:
            for clause in clauses:
                self._add(CLAUSE, clause, switch, 1)
            for count in counts:
                self.add_count(count, switch, True)

    def add_clause(self, literals: Iterable[int], switch: int) -> int:
        """Returns the constraint's number, as `add_count` and `add_table` do."""
        return self._add(CLAUSE, literals, switch, 1)

    def add_count(self, count: Count, switch: int, chained: bool) -> int:
        """Add a count. If `chained`, it uses any earlier clause that keeps two neighbours apart.

        Where two neighbouring members cannot both be true, the first has a 1 in `links`.
        """
        literals, low, high, when = count
        number = self._add(COUNT, literals, switch, when)
        start, stop = self.starts[number], self.starts[number + 1]
        size = stop - start
        self.lows[number] = 0 if low < 0 else size + 1 if low > size else low
        self.highs[number] = -1 if high < 0 else size if high > size else high
        for index in range(start, stop - 1 if chained else start):
            if self._are_apart(self.members[index], self.members[index + 1]):
                self.links[index], self.kinds[number] = 1, CHAIN
        return number

    def _are_apart(self, one: int, other: int) -> bool:
        watch = self.first_watches[one] if one > 3 else 0
        while watch:
            clause = self.watches[watch]
            start = self.starts[clause]
            if self.kinds[clause] == CLAUSE and self.starts[clause + 1] == start + 2:
                a, b = self.members[start] ^ 1, self.members[start + 1] ^ 1
                is_the_pair = (a == one and b == other) or (a == other and b == one)
                if is_the_pair and self.switches[clause] == 2:
                    return True
            watch = self.watches[watch + 1]
        return False

    def add_table(self, variables: Sequence[int], shape: Shape, switch: int) -> int:
        """Constraints on few variables as one, which finds all that they imply together."""
        if len(variables) > MAX_VARIABLES:
            raise ValueError(f"a table can have at most {MAX_VARIABLES} variables")
        first_word = self._first_word(truth_table(len(variables), shape))
        number = self._add(TABLE, variables, switch, 1)
        self.lows[number] = first_word
        return number

    def add_pairs(
        self,
        variables: Sequence[int],
        rows: tuple[int, ...],
        pairs: Iterable[tuple[int, int, int]],
        first: int,
        stride: int,
        switch: int,
        when: int,
    ) -> int:
        """A table of `allowed_rows`, with pairs of its variables: two indexes and a number.

        The variable `first + number` says that just one of the pair is true. Those that follow it
        at the `stride` say that neither is, and that both are. It acts only while `when` is true.
        """
        size, members = len(variables), [*variables]
        indexes: list[int] = []
        for one, other, pair in pairs:
            members += first + pair, first + pair + stride, first + pair + 2 * stride
            indexes += one, other, 0
        if len(rows) != size + 1 or min(indexes, default=0) < 0 or max(indexes, default=0) >= size:
            raise ValueError("the rows and the pairs must be those of the variables")
        first_word = self._first_word(rows)
        number = self._add(PAIRS, members, switch, when)
        self.lows[number], self.highs[number] = first_word, size
        start = self.starts[number]
        for place in range(start + size, self.starts[number + 1]):
            self.links[place] = indexes[place - start - size]
        for place in range(start + size, self.starts[number + 1], 3):
            self.halves[self.members[place]] = self.members[start + self.links[place]]
            self.halves[self.members[place] ^ 1] = self.members[start + self.links[place + 1]]
        return number

    def set_owner(self, constraint: int, owner: int) -> None:
        """Label a constraint with a number above 0, so that `Propagator.only` can select it."""
        if not self.network.stop <= constraint < self.constraint_stop:
            raise ValueError(f"{constraint} is not a constraint")
        self.owners[constraint] = owner

    def _first_word(self, words: tuple[int, ...]) -> int:
        first = self.first_words.get(words)
        if first is None:
            if self.word_count + len(words) > len(self.words):
                self.words = grown(self.words, 2 * len(self.words) + len(words), "Q")
            first = self.word_count
            for word in words:
                self.words[self.word_count] = word
                self.word_count += 1
            self.first_words[words] = first
        return first

    def _add(self, kind: int, literals: Iterable[int], switch: int, when: int) -> int:
        number = self.constraint_stop
        if number + 2 > len(self.kinds):
            self._make_room(roomier(number))
        start = stop = self.starts[number]
        for literal in literals:
            if stop == len(self.members):
                self.links = grown(self.links, roomier(stop))
                self.members = grown(self.members, roomier(stop))
            self.members[stop] = _code_among(literal, self.variable_count)
            stop += 1
        self._spend(1 + stop - start)
        self.switches[number] = _code_among(switch, self.variable_count)
        self.whens[number] = _code_among(when, self.variable_count)
        self.kinds[number], self.starts[number + 1] = kind, stop
        self.constraint_stop += 1
        self._link(number)
        return number

    def _link(self, constraint: int) -> int:
        self._watch(self.switches[constraint], constraint)
        if self.whens[constraint] != 2:
            self._watch(self.whens[constraint], constraint)
        for index in range(self.starts[constraint], self.starts[constraint + 1]):
            self._watch(self.members[index] ^ 1, constraint)
            if self.kinds[constraint] != CLAUSE:
                self._watch(self.members[index], constraint)
        self.linked[constraint] = 1
        return 0

    def focus(self, switches: Iterable[int]) -> None:
        """Promise that only these switches will be on, so that other clues need not be woken.

        The promise holds until the next call.
        """
        wanted, idle = zeros(2 * self.capacity), 0
        wanted[2] = 1
        for switch in switches:
            wanted[self._code(switch)] = 1
        for constraint in range(self.network.stop, self.constraint_stop):
            if self.linked[constraint] and not wanted[self._clue_of(constraint)]:
                idle += self.starts[constraint + 1] - self.starts[constraint]
        if WATCHES_PER_IDLE_LITERAL * idle > self.watch_stop:
            self.first_watches, self.watch_stop = zeros(2 * self.capacity), 2
            self.linked = zeros(len(self.kinds))
        for constraint in range(self.network.stop, self.constraint_stop):
            if not self.linked[constraint] and wanted[self._clue_of(constraint)]:
                self._link(constraint)

    def _clue_of(self, constraint: int) -> int:
        """The switch of a constraint's clue. Tables of pairs keep that in `when`.

        Their own switch is one that they all share.
        """
        is_pairs = self.kinds[constraint] == PAIRS
        return self.whens[constraint] if is_pairs else self.switches[constraint]

    def _make_room(self, room: int) -> int:
        self.starts, self.switches = grown(self.starts, room), grown(self.switches, room)
        self.lows, self.highs = grown(self.lows, room), grown(self.highs, room)
        self.whens, self.visits = grown(self.whens, room), grown(self.visits, room, "q")
        self.kinds, self.linked = grown(self.kinds, room), grown(self.linked, room)
        self.owners = grown(self.owners, room)
        return 0

    def _watch(self, code: int, constraint: int) -> int:
        watch = self.watch_stop
        if watch == len(self.watches):
            self.watches = grown(self.watches, 2 * roomier(watch // 2))
        self.watches[watch], self.watches[watch + 1] = constraint, self.first_watches[code]
        self.first_watches[code], self.watch_stop = watch, watch + 2
        return 0
