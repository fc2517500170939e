"""What the words round a puzzle say of its genre and its rules: titles, comments, notes."""

import re
from collections.abc import Iterator
from typing import Any

from loopsat.core.errors import quoted
from loopsat.modelling.genre import Genre
from loopsat.modelling.registry import all_genres, genres_by_letters

# Words that say nothing about the rules.
_PLAIN = """easy medium hard expert daily classic standard normal regular plain usual example
practice puzzle rules apply no x genre"""
# Further words that can stand next to a genre's name in a title, and not name a variant.
_ORDINARY = """a an the s my this first another new small little mini tiny big large giant by for
simple tricky monday tuesday wednesday thursday friday saturday sunday"""
_VARIANTS = """variants? liars? full total toroidal torus cipher(ed)? sheep wolves alternat(e|ing)
minesweeper grey gray hex(agonal)? knapp off.by.one cross.sum connected inverted"""
_VARIANT = re.compile(rf"\b({'|'.join(_VARIANTS.split())})\b", re.IGNORECASE)
_RULE = re.compile(r"(?i)\b(rules?\W*:|(loop|line|cell|clue|number|pearl)s? (must|may|can|has to))")
# Other puzzles whose boards can look like those of a well-known genre.
_LOOKALIKES = """akari arukone cave corral creek fillomino hashi hitori kurodoko kuromasu kurotto
minesweeper numberlink nurikabe nurimisaki shakashaka shikaku sudoku tapa yajisan yinyang"""


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", text[:2000].lower())


def is_plain(text: str) -> bool:
    """Whether a text has only words that say nothing about the rules."""
    return set(_words(text)).issubset(_PLAIN.split())


def sole_genre_in(text: str) -> Genre[Any] | None:
    """The genre of a text that says little but its name, as `easy Koburin 6x6` does."""
    return genres_by_letters().get("".join(word for word in _words(text) if not is_plain(word)))


def mentions(text: str) -> Iterator[tuple[str, Genre[Any] | None]]:
    """The names of genres in a text, the longest first, each with its genre if we know it."""
    names: dict[str, Genre[Any] | None] = dict.fromkeys(_LOOKALIKES.split())
    names |= {"".join(_words(genre.title)): genre for genre in all_genres()}
    words, start = _words(text), 0
    while start < len(words):
        end = next((e for e in range(start + 4, start, -1) if "".join(words[start:e]) in names), 0)
        if end:
            yield " ".join(words[start:end]), names["".join(words[start:end])]
        start = end or start + 1


def has_qualifier(title: str, genre: Genre[Any]) -> bool:
    """Whether an unusual word stands next to the genre's name, as in Liar Slitherlink."""
    name = re.escape(genre.title)
    beside = re.findall(rf"(?i)(?:([^\W\d_]+)[ -]+)?\b{name}\b(?:[ ([-]+([^\W\d_]+))?", title[:200])
    words = {word.lower() for pair in beside for word in pair}
    return not words <= {"", *_PLAIN.split(), *_ORDINARY.split()}


def doubts_about_rules(*texts: str) -> Iterator[str]:
    """A doubt for each text that names a variant, or states a rule."""
    for text in texts:
        is_variant = _VARIANT.search(text) and any(genre for _, genre in mentions(text))
        if is_variant or (_RULE.search(text) and not sole_genre_in(text)):
            yield f"{quoted(text, 60)} may change the rules"
