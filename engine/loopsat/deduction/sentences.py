"""Steps in plain English."""

from collections.abc import Iterable, Sequence
from typing import Any

from loopsat.core.geometry import place_name
from loopsat.deduction.ladder import Technique
from loopsat.deduction.local_rules import PATH_RULE
from loopsat.deduction.reasons import leading_rules
from loopsat.deduction.steps import Fact, Kind
from loopsat.modelling.line import LOOP_RULE
from loopsat.modelling.model import Model
from loopsat.modelling.rules import Label

_PHRASES: dict[Kind, str] = {
    "shaded": "shade {}",
    "line": "draw {}",
    "no line": "rule out {}",
    "on loop": "the loop passes {}",
    "off loop": "the loop misses {}",
    "unshaded": "leave {} unshaded",
    "inside": "the square after {} is inside",
    "outside": "the square after {} is outside",
}
_SUPPOSITIONS: dict[Kind, str] = {
    "line": "without the line {}",
    "no line": "with a line {}",
    "shaded": "if {} were not shaded",
    "on loop": "if {} were shaded",
    "unshaded": "if {} were shaded",
    "off loop": "if the loop passed {}",
}


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def _where(fact: Fact) -> str:
    return "-".join(map(place_name, fact.at))


def what_follows(facts: Iterable[Fact]) -> str:
    places: dict[Kind, list[str]] = {kind: [] for kind in _PHRASES}
    for fact in sorted(facts):
        places.setdefault(fact.kind, []).append(_where(fact))
    if places["line"]:  # which makes these plain
        places["on loop"].clear()
    return "; ".join(_phrase(kind, at) for kind, at in places.items() if at)


def _phrase(kind: Kind, places: Sequence[str]) -> str:
    if kind in _PHRASES:
        return _PHRASES[kind].format(listed(places))
    return f"{'each of ' * (len(places) > 1)}{listed(places)} is {kind}"


def sentence(
    model: Model[Any],
    technique: Technique,
    rules: Sequence[Label],
    premises: Sequence[Fact],
    conclusions: Sequence[Fact],
) -> str:
    why = model.genre.pattern(model.puzzle, leading_rules(rules), not premises)
    if why is None or technique > Technique.NEIGHBOURING_RULES:
        why = _why(technique, rules, premises, conclusions)
    opening = why[0] if why[1].isdigit() else why[0].upper()  # r1c1 stays as it is
    return f"{opening}{why[1:]}: {what_follows(conclusions)}."


def _why(
    technique: Technique,
    rules: Sequence[Label],
    premises: Sequence[Fact],
    conclusions: Sequence[Fact],
) -> str:
    if technique is Technique.ONE_RULE:
        name, place = rules[0]
        if name == PATH_RULE and place:
            return _path_reason(place_name(place), premises, conclusions)
        return f"by {_named(rules[:1])}"
    if technique is Technique.INSIDE_OUTSIDE:
        crossed = listed([_where(fact) for fact in (*premises, *conclusions)])
        return f"a closed curve over {crossed} must cross the loop an even number of times"
    if technique is Technique.CONNECTIVITY:
        return f"this area is walled off from the loop at {_where(premises[0])}"
    if technique is Technique.EARLY_LOOP and list(rules) == [(LOOP_RULE, None)]:
        closed = len(conclusions) > 1 or all(
            sum(end in f.at for f in premises) == 2 for f in premises for end in f.at
        )
        return "the loop is complete" if closed else "the loop would close too early"

    supposition = _SUPPOSITIONS[conclusions[0].kind].format(_where(conclusions[0]))
    broken = leading_rules(label for label in rules if label[0] != LOOP_RULE)
    if technique is Technique.NESTED_WHAT_IF:
        clues = [label for label in broken if label[1] is not None]
        return f"{supposition}, every way of going on breaks {_named(clues) or 'the rules'}"
    if (LOOP_RULE, None) in rules:
        given = f", given {_named(broken)}" if broken else ""
        return f"{supposition}, the loop would close early or be stuck{given}"
    if broken:
        together = ("", "both ", "all ")[min(len(broken), 3) - 1]
        return f"{supposition}, {_named(broken)} could not {together}hold"
    places = [place_name(place) for _, place in rules if place]
    return f"{supposition}, the line would branch or end at {' or '.join(places)}"


def _path_reason(place: str, premises: Sequence[Fact], conclusions: Sequence[Fact]) -> str:
    kinds = [fact.kind for fact in premises]
    if kinds.count("line") == 2:
        return f"{place} has its two lines, so its other sides are closed"
    if "shaded" in kinds or "off loop" in kinds:
        return f"{place} is off the loop"
    if any(fact.kind == "line" for fact in conclusions):
        return f"the loop has only one way through {place}"
    return f"a line reaches {place}" if "line" in kinds else f"{place} is a dead end"


def _named(rules: Sequence[Label]) -> str:
    places: dict[str, list[str]] = {}
    for name, place in rules:
        places.setdefault(name, []).extend([place_name(place)] if place else [])
    return listed([_rule_at(name, sorted(at)) for name, at in places.items()])


def _rule_at(name: str, places: Sequence[str]) -> str:
    if not places:
        return f'the rule "{name}"'
    return f"the {name}{'s' * (len(places) > 1)} at {listed(places)}"
