"""What the setter can do to a draft. A wall or a given line is named by the side that it is on."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace
from typing import Any

from loopsat.core.answer import Sketch
from loopsat.core.errors import InputError, must_be_among, quoted
from loopsat.core.geometry import (
    Direction,
    Position,
    Segment,
    beside,
    cells_at,
    is_side,
    outline,
    place_name,
    segment,
    side,
)
from loopsat.core.puzzle import Puzzle
from loopsat.core.regions import Regions
from loopsat.design.request import CLUE_SYMMETRIES, symmetry_group
from loopsat.design.theme import blank_board
from loopsat.desk.draft import Draft, check_editable
from loopsat.desk.palette import palette_of
from loopsat.modelling.genre import Genre
from loopsat.modelling.layout import Layout, Sites
from loopsat.modelling.registry import check_clues, genre_named
from loopsat.modelling.terrain import line_positions

EVERY_SIDE = Sites.INNER_SIDES | Sites.OUTER_SIDES


def placed(draft: Draft, site: Position, clue: Any) -> Draft:
    """Put a clue on a site, or remove one, and keep the symmetry.

    Each blank image of the site gets the clue too, or a blocker if the clue occupies its cell.
    """
    board, genre, changes = draft.board, draft.genre, {site: clue}
    is_of_a_region = genre.layout is Layout.CLUES_OF_REGIONS
    for move in symmetry_group(None if is_of_a_region else draft.symmetry, board):
        image = draft.sites.get(move.position(site, board.height, board.width), site)
        if clue is None:
            changes[image] = None
        elif image != site and image not in board.clues:
            blocker = genre.placement.blocker if genre.blocks(clue) else None
            changes[image] = genre.transformed(clue, move) if blocker is None else blocker
    mirrored, alone = board.with_clues(changes), board.with_clues({site: clue})
    is_one_too_many = _is_faulted(mirrored, changes) and not _is_faulted(alone, [site])
    return replace(draft, board=alone if is_one_too_many else mirrored)


def _is_faulted(board: Puzzle[Any], sites: Collection[Position]) -> bool:
    """Whether the genre objects to a clue on one of the sites, as it does to a second start."""
    try:
        check_clues(genre_named(board.genre), board)
    except InputError as error:
        return any(re.search(rf"{place_name(at)}\b", str(error)) for at in sites)
    return False


def _put(draft: Draft, at: Any, token: str | None) -> Draft:
    if token is None:
        return placed(draft, draft.site(at), None)
    return _placed_if_valid(draft, at, palette_of(draft.genre).clue(token))


def _chosen(draft: Draft, at: Any, token: str) -> Draft:
    old = draft.board.clues.get(draft.site(at))
    return _placed_if_valid(draft, at, palette_of(draft.genre).chosen(old, token))


def _placed_if_valid(draft: Draft, at: Any, clue: Any) -> Draft:
    site = draft.site(at)
    if clue is None or not palette_of(draft.genre).fits(draft.board, site, clue):
        raise InputError(f"that makes no {draft.genre.title} clue here")
    return placed(draft, site, clue)


def _typed(draft: Draft, at: Any, keys: str) -> Draft:
    if (site := draft.site(at)) in draft.board.large_cells.number and keys.isdecimal():
        return placed(draft, draft.shown_at(site), int(keys[-2:]))
    return _placed_if_valid(
        draft, at, palette_of(draft.genre).typed(draft.board.clues.get(site), keys[-8:])
    )


def _cycled(draft: Draft, at: Any, by: int) -> Draft:
    site, palette = draft.site(at), palette_of(draft.genre)
    ring = [None, *(clue for clue in palette.clues if palette.fits(draft.board, site, clue))]
    old = draft.board.clues.get(site)
    return placed(draft, site, ring[((ring.index(old) if old in ring else -1) + by) % len(ring)])


def _pointed(draft: Draft, at: Any, way: str) -> Draft:
    """Point a site's arrow one way. If arrows stand on sides, the side that way gets one."""
    site, direction, palette = draft.site(at), Direction[way], palette_of(draft.genre)
    if draft.genre.sites.has_sides and not is_side(site):
        site = draft.site(side(site, direction))
    return _placed_if_valid(draft, site, palette.pointed(draft.board.clues.get(site), direction))


def side_clue(genre: Genre[Any], tool: str) -> Any:
    """The clue that a genre has in place of a wall, or of a given line."""
    palette, board = palette_of(genre), Puzzle[Any](genre.name, 2, 2)
    level, upright = side((0, 0), Direction.DOWN), side((0, 0), Direction.RIGHT)
    for clue in palette.shapes if genre.sites.has_sides else ():
        fitting = [palette.fits(board, site, clue) for site in ((0, 0), level, upright)]
        if fitting != [False, True, True]:  # it must stand on either side, and not in a cell
            continue
        if tool == ("line" if genre.owner(clue).draws_lines else "wall"):
            return clue
    return None


def _painted(draft: Draft, tool: str, places: list[Any]) -> Draft:
    """One stroke of a tool. It erases if its first place has the mark already."""
    must_be_among("tool", tool, ("wall", "line", "cross", "hole", "lock"))
    board, genre, clue = draft.board, draft.genre, side_clue(draft.genre, tool)
    known = {at: at for at in _paintable(draft, tool)}
    moves = symmetry_group(None if tool == "lock" else draft.symmetry, board)
    images = (
        move.position(tuple(at), board.height, board.width) for at in places for move in moves
    )
    spots = [known[at] for at in images if at in known]
    if tool == "lock":
        return replace(draft, locked=_toggled(draft.locked, spots))
    if tool == "hole":
        holes = _toggled(board.holes, spots)
        return _rebuilt(draft, holes=holes, walls=_walls_kept(board, board.holes - holes))
    if clue is not None:
        marked = _toggled([at for at in spots if board.clues.get(at) == clue], spots)
        return replace(
            draft, board=board.with_clues({at: clue if at in marked else None for at in spots})
        )
    if tool == "wall":
        return _rebuilt(draft, walls=_toggled(board.walls, [*map(cells_at, spots)]))
    gaps = [outline(cells_at(at)) if genre.line.on_grid_lines else cells_at(at) for at in spots]
    lines, crosses = board.given.lines, board.given.crosses
    if tool == "line":
        given = Sketch(_toggled(lines, gaps), crosses=crosses.difference(gaps))
    else:
        given = Sketch(lines.difference(gaps), crosses=_toggled(crosses, gaps))
    return replace(draft, board=replace(board, given=given))


def _paintable(draft: Draft, tool: str) -> Iterable[Position]:
    board = draft.board
    if tool == "lock":
        return draft.sites
    if tool == "hole":
        return Puzzle(board.genre, board.width, board.height).cells()
    has_outer = draft.genre.line.on_grid_lines and tool != "wall"
    return (EVERY_SIDE if has_outer else Sites.INNER_SIDES).on(board)


def _walls_kept(board: Puzzle[Any], filled: Collection[Position]) -> list[Segment]:
    """A hole that is filled must not join regions which a wall parts."""
    number, walls = {**board.regions.number}, board.walls
    parted = {frozenset(map(number.get, wall)) for wall in board.regions.walls}
    for cell in sorted(filled):
        if near := [at for at in beside(cell) if at in number]:
            number[cell] = number[near[0]]
            walls += (segment(cell, at) for at in near if {number[cell], number[at]} in parted)
    return walls


def _toggled(marked: Collection[Any], spots: list[Any]) -> frozenset[Any]:
    old = frozenset(marked)
    return old.difference(spots) if spots and spots[0] in old else old.union(spots)


def _rebuilt(
    draft: Draft,
    *,
    genre: Genre[Any] | None = None,
    size: tuple[int, int] | None = None,
    offset: Position = (0, 0),
    holes: Iterable[Position] | None = None,
    walls: Iterable[Segment] | None = None,
) -> Draft:
    """The draft with another genre, size, holes or walls. All that still has a place stays."""
    old, genre = draft.board, genre or draft.genre
    width, height = size or (old.width, old.height)
    check_editable(width, height)

    def moved(at: Position) -> Position:
        return at[0] + offset[0], at[1] + offset[1]

    def gaps(segments: Iterable[Segment], ends: Collection[Position]) -> frozenset[Segment]:
        shifted = ((moved(a), moved(b)) for a, b in segments)
        return frozenset((a, b) for a, b in shifted if a in ends and b in ends)

    board: Puzzle[Any] = Puzzle(genre.name, width, height, title=old.title, author=old.author)
    holes = {*map(moved, old.holes if holes is None else holes)}.intersection(board.cells())
    board = replace(board, holes=frozenset(holes), flags=old.flags.intersection(genre.flags))
    cells, sites = {*board.cells()}, {*genre.sites.on(board)}

    def site_of(at: Position) -> Position:
        """A clue that can stand only on the border moves with it."""
        if not is_side(at) or Sites.INNER_SIDES in genre.sites or genre is not draft.genre:
            return moved(at)
        row, column = map(_on_the_border, at, moved(at), (height, width))
        return row, column

    large = [cells.intersection(map(moved, each)) for each in old.large_cells]
    is_alike = genre.line.on_grid_lines == draft.genre.line.on_grid_lines
    ends = {*line_positions(board, genre.line.on_grid_lines)} if is_alike else set()
    board = replace(
        board,
        clues={
            site_of(at): clue
            for at, clue in old.clues.items()
            if site_of(at) in sites and (genre is draft.genre or genre.is_clue(clue))
        },
        large_cells=Regions(filter(None, large) if genre.measures_large_cells else ()),
        given=Sketch(gaps(old.given.lines, ends), crosses=gaps(old.given.crosses, ends)),
    )
    if genre is draft.genre:
        kept = "display_flags", "variant", "doubts", "warnings", "as_read"
        board = replace(board, **{name: getattr(old, name) for name in kept})
    if genre.layout:
        fence = _outline_of(old) if old.walls and size else []  # or new cells would join regions
        walls = gaps([*(old.walls if walls is None else walls), *fence], cells)
        board = Layout.CLUES_IN_REGIONS.divided(board, walls)
    symmetry = draft.symmetry if _allows(board, draft.symmetry) else None
    return Draft(board, frozenset(sites.intersection(map(site_of, draft.locked))), symmetry)


def _on_the_border(old: float, shifted: float, length: int) -> Any:
    """One coordinate of a border side, on a board that now has so many rows or columns."""
    if old % 1 == 0:  # this one runs along the border
        return shifted
    return -0.5 if old < 0 else length - 0.5


def _outline_of(board: Puzzle[Any]) -> list[Segment]:
    return [*map(cells_at, Sites.OUTER_SIDES.on(Puzzle(board.genre, board.width, board.height)))]


def _allows(board: Puzzle[Any], symmetry: str | None) -> bool:
    return board.width == board.height or not (symmetry and CLUE_SYMMETRIES[symmetry].transpose)


def _resized(draft: Draft, width: int, height: int) -> Draft:
    return _rebuilt(draft, size=(int(width), int(height)))


def _extended(draft: Draft, way: str, by: int) -> Draft:
    """Add so many rows or columns at one edge, or remove them if `by` is negative."""
    (down, right), board, by = Direction[way], draft.board, int(by)
    size = board.width + by * abs(right), board.height + by * abs(down)
    return _rebuilt(draft, size=size, offset=(by * (down < 0), by * (right < 0)))


def _recast(draft: Draft, name: str) -> Draft:
    return _rebuilt(draft, genre=genre_named(name))


def _flagged(draft: Draft, flags: str) -> Draft:
    if unknown := {*flags}.difference(draft.genre.flags):
        raise InputError(f"{draft.genre.title} has no rule flag {quoted(min(unknown))}")
    return replace(draft, board=replace(draft.board, flags=frozenset(flags)))


def _blank(draft: Draft) -> Draft:
    board = blank_board(draft.genre, draft.board.width, draft.board.height)
    return Draft(replace(board, flags=draft.board.flags), symmetry=draft.symmetry)


EDITS: Mapping[str, Callable[..., Draft]] = {
    "show": lambda draft: draft,
    "put": _put,
    "choose": _chosen,
    "type": _typed,
    "cycle": _cycled,
    "point": _pointed,
    "paint": _painted,
    "resize": _resized,
    "extend": _extended,
    "genre": _recast,
    "flags": _flagged,
    "symmetry": lambda draft, name: replace(draft, symmetry=name or None),
    "blank": _blank,
}
