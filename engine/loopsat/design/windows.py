"""A large board is edited a window at a time."""

from collections.abc import Collection, Iterator, Sequence, Set
from dataclasses import replace

from loopsat.core.geometry import Position, cells_at, window
from loopsat.core.regions import Regions
from loopsat.design.clue_kernel import Window
from loopsat.design.local_edits import Editor

MOST_POSITIONS_AT_ONCE = 200
RADIUS, SPOT_RADIUS = 5, 4  # edits begin away from a window's rim
REGION_RADIUS = 2  # how far outside a window the clue of a region within it mostly stands


class Windows:
    def __init__(self, editor: Editor, positions: Set[Position]) -> None:
        self._editor, self._positions = editor, positions
        # Where clues depend on each other, every test needs them all.
        self.are_used = len(positions) > MOST_POSITIONS_AT_ONCE and editor.genre.clues_stand_alone

    def over(
        self, spots: Sequence[Position], undecided: Collection[int] = ()
    ) -> Iterator[Sequence[Position]]:
        """Confine the editor to one window after another, and yield the spots of each.

        The windows spread out from one random spot, as a person's marks do. If windows are not
        used, all the spots come at once.
        """
        if not spots:
            return
        if not self.are_used:
            yield spots
            return
        (row, column), left = self._editor.random.choice(spots), {*spots}
        try:
            for spot in sorted(left, key=lambda at: (abs(at[0] - row) + abs(at[1] - column), at)):
                if spot in left:
                    inner = sorted(left & window([spot], SPOT_RADIUS) | {spot})
                    left.difference_update(inner)
                    self._editor.window = self._round(spot, undecided)
                    yield inner
        finally:
            self._editor.window = None

    def _round(self, spot: Position, undecided: Collection[int]) -> Window:
        """The window round a spot. With a symmetry, it has a part round each image of the spot."""
        request = self._editor.request
        centres = [cells_at(at)[1] for at in request.orbit_of.get(spot, [spot])]
        reach = window(centres, RADIUS + REGION_RADIUS * bool(request.genre.layout))
        sites = self._editor.within_reach(replace(request.blank, regions=Regions()), reach)
        return Window(window(centres, RADIUS) & self._positions, {*sites}, undecided)
