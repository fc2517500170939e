"""Patterns: small pictures of clues and marks, from which more marks follow."""

from collections.abc import Mapping, Sequence

from loopsat.kernel.arrays import grown, zeros
from loopsat.kernel.propagator import Propagator

Spots = tuple[tuple[int, int], ...]
Template = tuple[Spots, Spots, Spots, Spots]
"""A pattern's clues, premises, conclusions and positions, each as pairs of an offset and a value.

The value is a kind for a clue, and a sign for a premise or a conclusion. Positions are listed only
if the pattern needs the loop to pass somewhere outside them.
"""

# A match is these five numbers, then the codes of its premises and of its conclusions.
TEMPLATE, ORIGIN, MIDDLE, END, NEXT_WAITING, HEAD = 0, 1, 2, 3, 4, 5


class Matcher:
    """Finds where the clues of each template stand, and then which of those places apply.

    A board's spots are numbered, with a margin as wide as any template. `literals` has each spot's
    literal.
    """

    def __init__(
        self, kernel: Propagator, literals: Sequence[int], templates: Sequence[Template]
    ) -> None:
        self.kernel = kernel
        self.codes: list[int] = zeros(len(literals))
        for spot in range(len(self.codes)):
            self.codes[spot] = self.kernel._code(literals[spot])
        # Part p of template t is the pairs in spots[parts[4 * t + p] : parts[4 * t + p + 1]].
        parts = [part for a, b, c, d in templates for part in (a, b, c, d)]
        self.parts: list[int] = zeros(len(parts) + 1)
        self.spots: list[int] = zeros(2 * sum(map(len, parts)))
        self.reach = stop = 0
        for index in range(len(parts)):
            for offset, value in parts[index]:
                self.spots[stop], self.spots[stop + 1] = offset, value
                self.reach, stop = max(self.reach, abs(offset)), stop + 2
            self.parts[index + 1] = stop
        self.matches: list[int] = zeros(1024)
        self.place({}, {})

    def place(self, kinds: Mapping[int, int], switches: Mapping[int, int]) -> None:
        """Keep each origin at which a template's clues stand, and its marks are possible.

        `kinds` has each spot's kind of clue, which is not 0, and `switches` the literal under which
        that holds.
        """
        self.kinds: list[int] = zeros(len(self.codes))
        self.switches: list[int] = zeros(len(self.codes))
        origins, size = zeros(len(kinds)), 0
        for spot, kind in kinds.items():
            if not self.reach <= spot < len(self.codes) - self.reach:
                raise ValueError("a template reaches past the margin")
            self.kinds[spot], self.switches[spot] = kind, self.kernel._code(switches.get(spot, 1))
            origins[size], size = spot, size + 1
        # A match waits for one of its premises, in a linked list for each code. 0 ends a list.
        self.first_waiting: list[int] = zeros(2 * self.kernel.capacity)
        self.stop = self.end = 1  # of the matches, and of the one being made
        for template in range(len(self.parts) // 4):
            self.kernel._spend(size)
            for index in range(size):
                if self._has_clues(template, origins[index]):
                    self._add_match(template, origins[index])

    def _has_clues(self, template: int, origin: int) -> bool:
        index, stop = self.parts[4 * template], self.parts[4 * template + 1]
        while index < stop and self.kinds[origin + self.spots[index]] == self.spots[index + 1]:
            index += 2
        return index == stop

    def _add_match(self, template: int, origin: int) -> int:
        match, first = self.stop, self.parts[4 * template]
        room = match + HEAD + self.parts[4 * template + 3] - first
        if room > len(self.matches):
            self.matches = grown(self.matches, 2 * room)
        self.end = match + HEAD
        if not self._add_marks(4 * template + 1, origin):
            return 0
        for index in range(first, self.parts[4 * template + 1], 2):  # last, as most are true
            self._push(self.switches[origin + self.spots[index]] or 2)
        middle = self.end
        if self._add_marks(4 * template + 2, origin) and self.end > middle:
            self.matches[match + TEMPLATE], self.matches[match + ORIGIN] = template, origin
            self.matches[match + MIDDLE], self.matches[match + END] = middle, self.end
            self._wait(match, self.matches[match + HEAD] if middle > match + HEAD else 2)
            self.stop = self.end
        return 0

    def _add_marks(self, part: int, origin: int) -> bool:
        """Append a part's marks to the match, less any that always hold. False if one never can."""
        for index in range(self.parts[part], self.parts[part + 1], 2):
            code = self.codes[origin + self.spots[index]] ^ (1 if self.spots[index + 1] < 0 else 0)
            if code == 3:
                return False
            self._push(code)
        return True

    def _push(self, code: int) -> int:
        if code != 2:
            self.matches[self.end] = code
            self.end += 1
        return 0

    def _wait(self, match: int, code: int) -> int:
        self.matches[match + NEXT_WAITING], self.first_waiting[code] = (
            self.first_waiting[code],
            match,
        )
        return 0

    def _first_untrue(self, start: int, stop: int) -> int:
        """The first code in `matches[start:stop]` that is not true, or 0 if all are."""
        for index in range(start, stop):
            if self.kernel.values[self.matches[index]] <= 0:
                return self.matches[index]
        return 0

    def _loop_outside(self, match: int) -> int:
        """The first true node outside a match, or 0. It is 1 if the pattern needs no such node."""
        part, origin = 4 * self.matches[match + TEMPLATE] + 3, self.matches[match + ORIGIN]
        start, stop = self.parts[part], self.parts[part + 1]
        for node in range(1 if start == stop else 2, self.kernel.network.first_edge):
            if self.kernel.values[2 * node] > 0:
                index = start
                while index < stop and self.codes[origin + self.spots[index]] != 2 * node:
                    index += 2
                if index == stop:
                    return node
        return 0

    def applicable(self) -> list[tuple[int, int, list[int], list[int]]]:
        """Where the premises hold and something is new: template, origin, premises and news."""
        kernel, found, match = self.kernel, [], 1
        while match < self.stop:
            middle, end = self.matches[match + MIDDLE], self.matches[match + END]
            is_ready = not self._first_untrue(match + HEAD, middle)
            node = self._loop_outside(match) if is_ready and self._first_untrue(middle, end) else 0
            if node:
                premises, news = [], []
                for index in range(match + HEAD, end):
                    if index < middle:
                        premises.append(kernel._literal(self.matches[index]))
                    elif kernel.values[self.matches[index]] <= 0:
                        news.append(kernel._literal(self.matches[index]))
                premises += [node] if node > 1 else []
                template, origin = self.matches[match + TEMPLATE], self.matches[match + ORIGIN]
                found.append((template, origin, premises, news))
            match = end
        return found

    def _fire(self, start: int) -> int:
        """Force what is `applicable`, given that nothing was when the trail ended at `start`."""
        self._wake(0)  # list 0 has the matches that lack only a true node outside them
        for index in range(start, self.kernel.settled):
            if self.kernel.trail[index] < len(self.first_waiting):
                self._wake(self.kernel.trail[index])
        return 0

    def _wake(self, code: int) -> int:
        following, self.first_waiting[code] = self.first_waiting[code], 0
        while following:
            match, following = following, self.matches[following + NEXT_WAITING]
            middle = self.matches[match + MIDDLE]
            awaited = self._first_untrue(match + HEAD, middle)
            if not awaited and self._loop_outside(match):
                awaited = code
                for index in range(middle, self.matches[match + END]):
                    self.kernel._force(self.matches[index], 0)
            self._wait(match, awaited)
        return 0
