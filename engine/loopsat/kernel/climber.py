"""Applying techniques until none helps, and finding the clues that they can do without."""

from collections.abc import Callable, Sequence

from loopsat.kernel.matcher import Matcher
from loopsat.kernel.network import Network
from loopsat.kernel.propagator import ENDLESS
from loopsat.kernel.reasoner import Reasoner

MOST_WHAT_IFS_FOR_A_CLUE = 4
FEW_GROUPS = 4  # with more groups of clues off, only patterns and single rules are worth trying


class Climber:
    """Applies single rules, keeps paths from closing early, and uses these further techniques:

    `matchers`  patterns
    `waves`     what-ifs that look so many waves ahead
    `others`    techniques from outside the kernel, as a function that returns new literals
    `areas`     connectivity
    `dual`      bottlenecks, found in this dual graph
    `faces`     parity, in this dual graph, which may have edges for pairs too
    `crowding`  ruling out an edge whose two ends cannot both be on the loop
    """

    def __init__(
        self,
        kernel: Reasoner,
        matchers: Sequence[Matcher],
        waves: int,
        others: Callable[[], list[int]] | None = None,
        areas: bool = False,
        dual: Network | None = None,
        faces: Network | None = None,
        crowding: bool = False,
    ) -> None:
        self.kernel, self.matchers, self.waves = kernel, [*matchers], waves
        self.areas, self.dual, self.faces, self.crowding = areas, dual, faces, crowding
        self.others = others
        self.aims: list[int] = []  # a few literals to probe, `aim_waves` deep; see `spare`
        self.aim_waves = 0

    def climb(self) -> bool:
        """Learn all that follows. Says whether that decides every suspect, with no conflict."""
        return self._climb(0, True)

    def _climb(self, start: int, thorough: bool) -> bool:
        """As `climb`, where the patterns have already seen the trail up to `start`.

        Unless `thorough`, only single rules and patterns are used.
        """
        kernel = self.kernel
        kernel._run(ENDLESS, True)
        while not (kernel.conflict or kernel.is_decided()):
            length = kernel.length
            for matcher in self.matchers:
                matcher._fire(start)
            start = length
            if kernel.length == length and not kernel.conflict and not (thorough and self._step()):
                return False
            kernel._run(ENDLESS, True)
        return not kernel.conflict

    def _step(self) -> bool:
        """Take what the cheapest technique that helps has to say, if there is one."""
        kernel, gap = self.kernel, self.kernel.last_gap()
        found = [-gap] if gap and kernel._waves_to_fail(2 * gap, ENDLESS, True) else []
        if not found and self.faces is not None:
            found = kernel.by_parity(self.faces)
        if not found and self.crowding:
            found = [-edge for edge, _ in kernel.crowded_edges()]
        if not found and self.aims:
            found = [-literal for literal in self.aims if self._fails(kernel._code(literal))]
        if not found and self.dual is not None:
            found = [way for cut in kernel.bottlenecks(self.dual) for way in cut[:2]]
        if not found and self.areas:
            found = kernel.by_connectivity()
        if not found and self.others is not None:
            found = self.others()
        if not found and self.waves:
            kernel.reverse_suspects()  # since solving may spread in any direction
            return kernel.probe(self.waves, True)
        kernel.assume(found, True)
        return len(found) > 0

    def _fails(self, code: int) -> bool:
        kernel = self.kernel
        return not kernel.values[code] and kernel._waves_to_fail(code, self.aim_waves, True) > 0

    def spare(
        self, groups: Sequence[Sequence[int]], most: int, what_ifs: int, waves: int
    ) -> list[int]:
        """The indexes of groups of switches without which the board can still be solved.

        Each group is tried in turn, and at most `most` switches are dropped in all. Solving may use
        about `what_ifs` what-ifs of `waves` waves. A what-if is found when it is first needed, and
        its literal joins the `aims`. Once the allowance is spent, only the aims are probed.
        """
        self.groups: list[Sequence[int]] = [*groups]  # one that is spare is emptied
        self.room, self.what_ifs, self.aim_waves = most, what_ifs, waves
        try:
            self._thin(0, len(self.groups), 0)
        finally:
            self.aims = []
        return [index for index in range(len(self.groups)) if not self.groups[index]]

    def _thin(self, first: int, stop: int, start: int) -> int:
        """Test the groups from `first` to `stop`, which are all off, by halving the range.

        The tests in one half share all that follows from the other half's clues, which leaves each
        test only a little to do.
        """
        if self._climb(start, stop - first <= FEW_GROUPS) or (
            stop - first == 1 and self._climb_by_what_ifs()
        ):
            for index in range(first, stop):
                if len(self.groups[index]) <= self.room:
                    self.room -= len(self.groups[index])
                    self.groups[index] = ()
        elif stop - first > 1 and not self.kernel.conflict:
            middle = (first + stop) // 2
            self._thin_beside(first, middle, middle, stop)
            self._thin_beside(middle, stop, first, middle)
        return 0

    def _thin_beside(self, first: int, stop: int, first_on: int, stop_on: int) -> int:
        kernel, length = self.kernel, self.kernel.length
        if self.room > 0 and not kernel.conflict:
            for index in range(first_on, stop_on):
                for switch in self.groups[index]:
                    kernel._force(kernel._code(switch), 0)
            self._thin(first, stop, length)
        return 0 if kernel.conflict else kernel._undo(length)

    def _climb_by_what_ifs(self) -> bool:
        kernel = self.kernel
        aims: list[int] = []
        for rounds in range(1, MOST_WHAT_IFS_FOR_A_CLUE + 1 if self.what_ifs > 0 else 0):
            length = kernel.length
            found = [] if kernel.conflict else kernel.quickest_failures(self.aim_waves, True)
            if not found:
                break
            aims += [-literal for literal in found]
            kernel.assume(found, True)
            if self._climb(length, True):
                self.aims, self.what_ifs = self.aims + aims, self.what_ifs - rounds
                return True
        return False
