"""Deriving a genre's members from its parts."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from loopsat.core.errors import InputError
from loopsat.modelling.layout import Layout, Occupancy, Overlay, Placement
from loopsat.modelling.mixture import Mixture
from loopsat.modelling.notation import Notation, clue_or_none
from loopsat.modelling.part import Part
from loopsat.modelling.pattern import Pattern, pictures_of

CLUE_METHODS = (
    *("is_clue", "clue_rules", "blocks", "label", "draw", "draw_at"),
    *("transformed", "true_clues", "kind", "restated"),
)


def assembled(
    parts: Sequence[Part[Any]], notation: Notation[Any], optional: Collection[str]
) -> dict[str, Any]:
    """The members of a genre's class, by name. `optional` names the rules that need a flag."""
    owners = [part for part in parts if part.has_clues]
    others = [part for part in parts if not part.has_clues]
    clue_rule_parts = [part for part in others if type(part).clue_rules is not Part.clue_rules]
    clues = (
        owners[0] if len(owners) == 1 and not clue_rule_parts else Mixture(owners, clue_rule_parts)
    )
    fills = any(part.fills_board and not {*part.rules} <= {*optional} for part in parts)
    placement = _placement(clues, owners, fills)
    has_own_blocker = any(owner.placement.occupies for owner in owners)
    bare_layout = Layout.CLUES_IN_REGIONS if owners else Layout.REGIONS_ALONE
    return {
        **{name: staticmethod(getattr(clues, name)) for name in CLUE_METHODS},
        "clue_part": clues,
        "rule_parts": others,
        "rules": _rule_sheet(parts),
        "rules_about_clues": {name for p in parts if p.is_about_clues for name in p.rules},
        "patterns": [each for part in parts for each in _patterns(part, clues)],
        "tactics": [each for part in parts for each in part.tactics],
        "sites": clues.sites,
        "layout": clues.layout or (bare_layout if any(p.layout for p in parts) else clues.layout),
        "placement": placement,
        "measures_large_cells": clues.measures_large_cells,
        "region_visits": next(filter(None, (part.region_visits for part in parts)), None),
        "fills_regions": any(part.fills_regions for part in parts),
        "composer": next(filter(None, (part.composer for part in parts)), None),
        "heeds_inner_walls": any(part.heeds_inner_walls for part in parts),
        "fills_board": fills,
        "clues_stand_alone": placement.occupies == has_own_blocker
        and all(part.clues_stand_alone and not part.is_about_clues for part in parts),
        "notation": replace(
            notation,
            grid=clues.notation.grid,
            stand_ins=clues.notation.stand_ins,
            penpa=clues.notation.penpa,
            shading=any(part.notation.shading for part in parts),
        ),
    }


def _rule_sheet(parts: Sequence[Part[Any]]) -> dict[str, str]:
    """If the two genres of a hybrid each have a rule of one name, its texts are joined."""
    texts: dict[str, dict[str, None]] = {}
    for part in parts:
        for name, text in part.rules.items():
            texts.setdefault(name, {})[text] = None
    return {name: " ".join(each) for name, each in texts.items()}


def _patterns(part: Part[Any], clues: Part[Any]) -> Sequence[Pattern]:
    """The part's patterns, less any whose tokens now spell the clues of another part."""
    if not isinstance(clues, Mixture):
        return part.patterns

    def is_own(token: str) -> bool:
        clue = clue_or_none(clues.notation.grid, token)
        return clue is not None and clues.owner(clue) is part

    return [p for p in part.patterns if all(map(is_own, pictures_of(p)[0].clues.values()))]


def _placement(clues: Part[Any], owners: Sequence[Part[Any]], fills: bool) -> Placement[Any]:
    """If a rule `fills` the board, then any clue that keeps the line out occupies its cell."""
    placements = [owner.placement for owner in owners]
    if not all(placement.readable for placement in placements):
        return Placement()
    generated = [owner.placement for owner in owners if owner.is_generated_alone] or placements
    mix = {clue: share for each in generated[::-1] for clue, share in each.mix.items()}
    if isinstance(clues, Mixture):
        mix = {clue: mix[clue] for clue in mix if clues.can_use(clues.owner(clue), clue)}
    looks_far = any(placement.looks_far for placement in placements)
    blanks = [each.blocker for each in placements] + [clue_or_none(clues.notation.grid, "?"), *mix]
    blockers = [clue for clue in blanks if clue is not None and clues.blocks(clue)]
    if not (any(each.occupies for each in placements) or (fills and blockers)):
        return Overlay(mix, looks_far=looks_far)
    if not blockers:
        raise InputError("these genres cannot be joined in this order, as their clues are alike")
    placement = Occupancy(blockers[0], mix=mix, looks_far=looks_far)
    placement.overlays = not all(clues.blocks(clue) for each in placements for clue in each.mix)
    return placement
