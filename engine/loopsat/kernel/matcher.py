"""Patterns: small pictures of clues and marks, from which more marks follow."""

from collections.abc import Sequence

from loopsat.kernel.arrays import grown, zeros
from loopsat.kernel.propagator import Propagator

Spots = tuple[tuple[int, int], ...]
Template = tuple[Spots, Spots, Spots]
"""Its clues, premises and conclusions, each as an offset and a kind of clue, or a sign."""


class Matcher:
    """Finds where the clues of each template stand, and then which of those places apply.

    A board's spots are numbered, with a margin as wide as any template. `literals` has each spot's
    literal, `kinds` its kind of clue, and `switches` the literal under which that holds.
    """

    def __init__(self, kernel: Propagator, literals: Sequence[int]) -> None:
        self.kernel = kernel
        self.codes: list[int] = zeros(len(literals))
        for spot in range(len(self.codes)):
            self.codes[spot] = self.kernel._code(literals[spot])
        # Each match: the template, its origin, where its conclusions begin and end, and its codes.
        self.matches: list[int] = zeros(1024)
        self.stop = self.end = 0  # of the matches, and of the one being made

    def clear(self) -> None:
        self.stop = 0

    def place(
        self,
        number: int,
        template: Template,
        origins: Sequence[int],
        kinds: dict[int, int],
        switches: dict[int, int],
    ) -> None:
        """Keep each origin at which the template's clues stand, and its marks are possible."""
        clues, premises, conclusions = template
        size = 4 + len(clues) + len(premises) + len(conclusions)
        self.kernel._spend(len(origins))
        for origin in origins:
            start = self.stop
            if start + size > len(self.matches):
                self.matches = grown(self.matches, 2 * start + size)
            self.end = start + 4
            if self._has_clues(origin, clues, kinds) and self._add(origin, premises):
                for offset, _ in clues if switches else ():  # last, as they are mostly true
                    self._push(self.kernel._code(switches.get(origin + offset, 1)))
                middle = self.end
                if self._add(origin, conclusions) and self.end > middle:
                    self.matches[start], self.matches[start + 1] = number, origin
                    self.matches[start + 2], self.matches[start + 3] = middle, self.end
                    self.stop = self.end

    def _has_clues(self, origin: int, clues: Spots, kinds: dict[int, int]) -> bool:
        for offset, kind in clues:  # noqa: SIM110, as a generator would not compile to a loop
            if kinds.get(origin + offset) != kind:
                return False
        return True

    def _add(self, origin: int, marks: Spots) -> bool:
        """False if one of them can never hold. Those that always do are left out."""
        for offset, sign in marks:
            if not 0 <= origin + offset < len(self.codes):
                raise ValueError("a template reaches past the margin")
            code = self.codes[origin + offset] ^ (1 if sign < 0 else 0)
            if code == 3:
                return False
            self._push(code)
        return True

    def _push(self, code: int) -> int:
        if code != 2:
            self.matches[self.end] = code
            self.end += 1
        return 0

    def applicable(self) -> list[tuple[int, int, list[int], list[int]]]:
        """Where the premises hold and something is new: template, origin, premises and news."""
        kernel, found, start = self.kernel, [], 0
        while start < self.stop:
            middle, end = self.matches[start + 2], self.matches[start + 3]
            index = start + 4
            while index < middle and kernel.values[self.matches[index]] > 0:
                index += 1
            while middle <= index < end and kernel.values[self.matches[index]] > 0:
                index += 1
            if middle <= index < end:
                premises, news = [], []
                for index in range(start + 4, end):
                    if index < middle:
                        premises.append(kernel._literal(self.matches[index]))
                    elif kernel.values[self.matches[index]] <= 0:
                        news.append(kernel._literal(self.matches[index]))
                found.append((self.matches[start], self.matches[start + 1], premises, news))
            start = end
        return found
