"""Telling the genre where a format does not say: from the title, or else from the clues."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from math import inf
from typing import Any, NamedTuple

from loopsat.core.errors import InputError
from loopsat.core.puzzle import Puzzle, as_guessed
from loopsat.core.words import listed
from loopsat.formats.clues import ForeignClueError
from loopsat.modelling.genre import Genre
from loopsat.modelling.registry import genres_by_letters

# Words that can stand beside a genre's name without making it the name of a variant.
_PLAIN = """a an the my this first another new small little mini tiny big large giant easy medium
hard expert daily classic standard normal regular plain usual example practice puzzle rules apply
no by x genre"""
_PLAIN_WORDS = frozenset(_PLAIN.split())
_LONGEST_NAME = 4  # words


class Mention(NamedTuple):
    """A genre's name in a text. It is `qualified` by a word beside it, as in Liar Slitherlink."""

    genre: Genre[Any]
    qualified: bool


def mentions(text: str) -> Iterator[Mention]:
    words, names = list(re.finditer(r"[^\W\d_]+", text.lower()[:2000])), genres_by_letters()

    def qualifies(index: int, left: int, gap: str) -> bool:
        if not 0 <= index < len(words) or words[index][0] in _PLAIN_WORDS:
            return False
        return re.fullmatch(gap, text[words[left].end() : words[left + 1].start()]) is not None

    start = 0
    while start < len(words):
        for end in range(min(start + _LONGEST_NAME, len(words)), start, -1):
            if genre := names.get("".join(word[0] for word in words[start:end])):
                before = qualifies(start - 1, start - 1, " +|-")
                yield Mention(genre, before or qualifies(end, end - 1, r" *[(\[]| +|-"))
                break
        start = end


def only_names(text: str, genre: Genre[Any]) -> bool:
    """Whether a text says no more than that the genre's usual rules hold."""
    words = [word for word in re.findall(r"[^\W_]+", text.lower()) if word not in _PLAIN_WORDS]
    return not words or genres_by_letters().get("".join(words)) is genre


def read_unnamed(
    read: Callable[[Genre[Any]], Puzzle[Any]],
    genres: Sequence[Genre[Any]],
    hints: Sequence[str] = (),
    is_usual: Callable[[Genre[Any]], bool] = lambda _: True,
    comments: Sequence[str] = (),
) -> Puzzle[Any]:
    """Read a puzzle as the genre that the first of the `hints` mentions, if that fits.

    Failing that, take the genre that leaves the fewest doubts, of those for which this `is_usual`
    spelling. A well-known one wins a tie, and any other tie is the user's to settle. Of the
    `comments`, only one that is just a name is a hint.
    """
    fits: dict[Genre[Any], Puzzle[Any]] = {}
    errors: dict[Genre[Any], InputError] = {}
    for genre in genres:
        try:
            fits[genre] = read(genre)
        except InputError as error:
            errors[genre] = error

    said = [(re.sub(r"\d", " ", text), genre) for text in comments for genre, _ in mentions(text)]
    hints = [*hints, *(text for text, genre in said if only_names(text, genre))]
    mentioned = [dict(mentions(hint)) for hint in hints]
    for named in mentioned:
        if len(fitting := [genre for genre in named if genre in fits]) == 1:
            if not named[genre := fitting[0]]:
                return fits[genre]
            if not genre.notation.gives_way or not any(map(is_usual, fits)):
                return _guessed(genre, fits)

    best = [genre for genre in fits if is_usual(genre)]
    named = next(filter(None, mentioned), {})
    if not best:
        raise next((errors[genre] for genre in named if genre in errors), _refusal(fits, errors))
    fewest = min(len(fits[genre].warnings) for genre in best)
    best = [genre for genre in best if len(fits[genre].warnings) == fewest]
    best = [genre for genre in best if genre.notation.well_known] or best
    if len(best) > 1:
        raise InputError(f"this could be {_either(best)}; say which with --genre")
    puzzle = _guessed(best[0], fits)
    if named and best[0] not in named:
        doubt = f"the clues are those of {best[0].title}, whatever the title says"
        return replace(puzzle, warnings=(*puzzle.warnings, doubt))
    return puzzle


def _guessed(genre: Genre[Any], fits: dict[Genre[Any], Puzzle[Any]]) -> Puzzle[Any]:
    if not (others := [other for other in fits if other is not genre]):
        return fits[genre]
    return as_guessed(
        fits[genre],
        f"the genre was guessed to be {genre.title}, but could be {_either(others)}; "
        "name it with --genre",
    )


def _refusal(fits: dict[Genre[Any], Any], errors: dict[Genre[Any], InputError]) -> InputError:
    """The error of the genre that came closest, put so that it does not blame that genre."""
    if not errors:
        return InputError("the genre cannot be told; name it with --genre")

    def distance(genre: Genre[Any]) -> tuple[bool, float, bool]:
        error = errors[genre]
        misfits = error.count if isinstance(error, ForeignClueError) else inf
        return bool(genre.layout), misfits, not genre.notation.well_known

    told = [genre for genre in errors if not genre.notation.gives_way]
    error = errors[min(told or errors, key=distance)]
    if not isinstance(error, ForeignClueError):
        return error
    if any(genre.notation.gives_way for genre in fits):
        place = error.without_genre.replace("goes with the other clues in no genre", "fits")
        return InputError(
            f"{place} only in {_either(list(fits))}; mend it, or say which with --genre"
        )
    advice = f"if it is {_either(list(fits))}, say so" if fits else "mend it, or name the genre"
    return InputError(f"{error.without_genre}; {advice} with --genre")


def _either(genres: Sequence[Genre[Any]]) -> str:
    return listed([genre.name for genre in genres], "or")
