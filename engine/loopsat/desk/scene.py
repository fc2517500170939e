"""What the page needs to show a draft, before anything is known about it."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

from loopsat.core.errors import InputError
from loopsat.core.geometry import Direction, is_side, side
from loopsat.core.puzzle import Puzzle
from loopsat.core.shapes import numeral
from loopsat.desk.draft import Draft
from loopsat.desk.edits import side_clue
from loopsat.desk.palette import palette_of
from loopsat.modelling.genre import Genre
from loopsat.modelling.layout import Layout, Sites
from loopsat.modelling.registry import all_genres, all_variants, genre_named
from loopsat.page.contents import picture
from loopsat.pictures.figure import rules_that_apply
from loopsat.pictures.svg import svg_elements


def scene(draft: Draft, rules: Sequence[str]) -> dict[str, Any]:
    """`rules` are the names of the setter's files."""
    board, genre = draft.board, draft.genre
    return {
        "draft": draft.to_json(),
        "isBlank": draft.is_blank,
        "picture": picture(board),
        "sides": [at for at in draft.sites if is_side(at)],
        "ruleSheet": rules_that_apply(genre, [board], board.flags),
        **_kit(genre, tuple(rules)),
    }


@lru_cache(maxsize=64)
def _kit(genre: Genre[Any], rules: Sequence[str]) -> dict[str, Any]:
    palette = palette_of(genre)
    variants = {variant.name: variant.summary for variant in all_variants()}
    variants |= dict.fromkeys(rules, "Your own rules.")
    partners = {each.name: each.title for each in all_genres() if each is not genre.base}
    flags = {k: genre.rules[name] for k, name in genre.flags.items()}
    named = {variant.flag_in(genre) for variant in all_variants()}
    return {
        "title": genre.title,
        "palette": [swatch(genre, clue) for clue in palette.shapes],
        "digits": palette.digits,
        "hasCellSites": Sites.CELLS in genre.sites,
        "hasWalls": bool(genre.layout) or side_clue(genre, "wall") is not None,
        "canBeMended": genre.placement.readable,
        "variants": {name: text for name, text in variants.items() if _can_take(genre, name)},
        "partners": {name: text for name, text in partners.items() if _can_take(genre, name)},
        "flags": {letter: text for letter, text in flags.items() if letter not in named},
    }


def _can_take(genre: Genre[Any], addition: str) -> bool:
    with suppress(InputError):
        return bool(genre_named(f"{genre.name}+{addition}"))
    return False


def swatch(genre: Genre[Any], clue: Any) -> dict[str, str]:
    """A clue on a button. Its look may depend on its place, so it is drawn where it fits."""
    palette, middle, board = palette_of(genre), (1, 1), Puzzle[Any](genre.name, 3, 3)
    sites = middle, side(middle, Direction.RIGHT), side(middle, Direction.DOWN)
    site = next((at for at in sites if palette.fits(board, at, clue)), middle)
    shapes = genre.draw_at(board.with_clues({site: clue}), site)
    if genre.layout is Layout.CLUES_OF_REGIONS:  # its corner would be too small to read
        shapes = numeral(genre.label(clue))
    return {"token": palette.token(clue), "svg": svg_elements(shapes)}
