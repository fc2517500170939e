"""genres."""

import json
import textwrap
from collections.abc import Iterator
from typing import Any

import click

import loopsat
from loopsat.cli import options
from loopsat.formats.link import PREFIX
from loopsat.formats.registry import formats_of
from loopsat.modelling.genre import Genre, can_place_clues
from loopsat.modelling.registry import genre_named

FINDINGS = "open areas, contradictions, redundant clues"


@click.command()
@click.argument("names", nargs=-1, metavar="[GENRE]...")
@options.as_json()
def genres(names: tuple[str, ...], as_json: bool) -> None:
    """List the genres, with their rules and what each supports."""
    for genre in [*map(genre_named, names)] or loopsat.genres():
        record = _record(genre)
        click.echo(json.dumps(record) if as_json else "\n".join(_lines(record)))


def _record(genre: Genre[Any]) -> dict[str, Any]:
    return {
        "name": genre.name,
        "title": genre.title,
        "rules": genre.rule_sheet(),
        "flags": {letter: genre.rules[name] for letter, name in genre.flags.items()},
        "generate": can_place_clues(genre),
        "play": True,  # the page knows no genre, and evaluates whatever rules one states
        "suggest": can_place_clues(genre),
        "formats": formats_of(genre),
        "example": PREFIX + genre.example,
    }


def _lines(record: dict[str, Any]) -> Iterator[str]:
    yield record["name"]
    flags = (f"With the flag {letter}: {text}" for letter, text in record["flags"].items())
    for text in *record["rules"], *flags:
        yield textwrap.fill(text, 80, initial_indent="  - ", subsequent_indent="    ")
    yield f"  Commands: all{'' if record['generate'] else ' but generate'}, play included"
    yield f"  Diagnose: {FINDINGS}{', suggested changes' * record['suggest']}"
    yield f"  Formats:  {', '.join(record['formats'])}"
    yield f"  Example:  {record['example']}\n"
