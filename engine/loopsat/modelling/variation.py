"""A genre with variants, a setter's rules or a second genre added: masyu+alternating."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from enum import IntEnum, auto
from typing import Any

from loopsat.core.errors import InputError
from loopsat.modelling.genre import Genre
from loopsat.modelling.part import Part

Parts = Sequence[Part[Any]]


class Stage(IntEnum):
    """When a variant is applied. Stages come in this order, whatever the order of the names.

    CLUES adds or swaps kinds of clue, SETTER is for rules files, NUMBERS changes what numbers mean,
    LETTERS puts letters for them, and RULES adds rules.
    """

    CLUES = auto()
    SETTER = auto()
    NUMBERS = auto()
    LETTERS = auto()
    RULES = auto()


@dataclass(frozen=True)
class Variant:
    """A change to a genre's parts, as `variant` describes."""

    name: str
    summary: str
    change: Callable[[Genre[Any]], Parts]
    _: KW_ONLY
    stage: Stage = Stage.RULES
    flag_rule: str | None = None
    link_names: Mapping[str, str] = field(default_factory=dict)

    def flag_in(self, genre: Genre[Any]) -> str | None:
        flags = genre.flags.items() if genre.parts else ()
        return next((letter for letter, rule in flags if rule == self.flag_rule), None)


def variant(**details: Any) -> Callable[[Callable[[Genre[Any]], Parts]], Variant]:
    """Make a variant of a function that takes a genre and returns its new parts.

    The function's name and docstring are the variant's name and summary. It raises InputError to
    say why it makes no sense in a genre. Name it in the entry points `loopsat.variants`. Keywords:

    - `stage`: when it is applied, as a `Stage`.
    - `flag_rule`: the name of the optional rule by which some genres have it already.
    - `link_names`: any name that it has in links, with the genre that it then varies.
    """
    return lambda change: Variant(
        change.__name__.replace("_", "-"), change.__doc__ or "", change, **details
    )


def varied(
    base: Genre[Any], partners: Sequence[Genre[Any]], variants: Sequence[Variant]
) -> Genre[Any]:
    """The base genre, joined with any `partners` into a hybrid, and changed by the variants."""
    genres, words = [base, *partners], [each.name.partition("@")[0] for each in variants]
    title = " + ".join(genre.title for genre in genres) + f" ({', '.join(words)})" * bool(words)
    names = [*(genre.name for genre in genres), *(each.name for each in variants)]
    # A rule stays optional unless a variant, or one of the genres, always has it.
    always = {v.flag_rule for v in variants} | {r for g in genres for r in g.rules_in_force()}
    flags = {k: rule for g in genres[::-1] for k, rule in g.flags.items() if rule not in always}
    members: dict[str, Any] = {
        "name": "+".join(names),
        "title": title,
        "base": base,
        "line": base.line,
        "flags": flags,
        "notation": replace(base.notation, well_known=False, penpa_tag="", tatham=None),
        "usual_region_size": next((g for g in genres if g.layout), base).usual_region_size,
        **{k: getattr(base, k) for k in ("usual_clue_share", "usual_side", "usual_what_ifs")},
    }
    parts = list(base.as_parts())
    for partner in partners:
        _must_share_a_line(base, partner)
        parts += [part for part in partner.as_parts() if not any(map(part.repeats, parts))]
    plain_rules = {name for part in parts for name in part.rules}
    for each, word in sorted(zip(variants, words), key=lambda pair: pair[0].stage):
        try:
            changed = list(each.change(type("Draft", (Genre,), members | {"parts": parts})()))
        except InputError as error:
            raise InputError(f"{word} makes no sense in {base.title}: {error}") from None
        for part in changed if each.stage is Stage.CLUES else ():
            if part not in parts and (own := part.notation).link:  # the new clues need other links
                names_in_links = own.link_names or base.notation.link_names
                spellings = {"link_names": names_in_links, "link": own.link, "pzprv3": own.pzprv3}
                members["notation"] = replace(members["notation"], **spellings)
        parts = changed
    rules = {name for part in parts for name in part.rules}
    members["flags"] = {k: rule for k, rule in flags.items() if rule in rules}
    members |= {"parts": parts, "added_rules": rules - plain_rules}
    genre: Genre[Any] = type("Variation", (Genre,), members)()
    return genre


def _must_share_a_line(base: Genre[Any], partner: Genre[Any]) -> None:
    if replace(partner.line, on_points=base.line.on_points) != base.line:
        raise InputError(
            f"{base.title} and {partner.title} cannot be joined, as their lines are of different "
            "kinds"
        )
