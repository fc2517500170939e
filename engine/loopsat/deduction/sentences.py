"""Reasons as steps, in plain English. Whatever a sentence says is true of the board just then."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from loopsat.core.geometry import Position, place_name
from loopsat.core.words import counted
from loopsat.deduction import techniques
from loopsat.deduction.knowledge import Knowledge
from loopsat.deduction.patterns import Match
from loopsat.deduction.places import MOST_PLACES, Places, places_in
from loopsat.deduction.reasons import LOOP, Reason
from loopsat.deduction.steps import Fact, Kind, Step, fact_table
from loopsat.deduction.techniques import Technique
from loopsat.modelling import terrain
from loopsat.modelling.board import CARRIED_RULE, INSIDE_RULE, SHAPE_RULE
from loopsat.modelling.graph import nearest_on_board
from loopsat.modelling.rules import PATH_RULE, TRUE, Label

_SIDES = "inside", "outside"
_SUPPOSITIONS: dict[Kind, str] = {
    "line": "a line on {}",
    "no line": "no line on {}",
    "shaded": "that {} is shaded",
    "unshaded": "that {} is not shaded",
}


class Narrator:
    def __init__(self, knowledge: Knowledge) -> None:
        self._model, self._pairs = knowledge.model, knowledge.pairs
        self._genre, self._places = self._model.genre, Places(self._model)
        self._facts = fact_table(self._model.board)
        self._ends = self._model.line.open_ends(self._model.puzzle)
        rows, columns = self._model.line.extent(self._model.puzzle)
        self._tips = {nearest_on_board(end, rows, columns) for end in self._ends}
        self._rules = {(rule.name, rule.place): rule for rule in self._model.rules()}
        self._terrain = terrain.rules_in_force(self._model.puzzle)
        self._texts = {**self._genre.rules, **self._terrain}
        owners = (part for part in self._genre.parts if part.has_clues and not part.is_about_clues)
        self._clue_rule_names = {name for part in owners for name in part.rules}
        self._unsaid: dict[int, Reason] = {}
        self._near: list[Position] = []  # the clues of this step, by which it names sides

    def step(self, technique: Technique, reason: Reason, routine: bool = False) -> Step:
        """The steps must come in their order."""
        reason = self._in_full(reason, self._unsaid)
        self._near = [at for name, at in reason.rules if at and name != PATH_RULE]
        return self._step(technique, reason, routine)

    def _in_full(self, reason: Reason, unsaid: dict[int, Reason]) -> Reason:
        """With the grounds of each nameless premise in its place. `unsaid` collects those."""
        if grounds := [unsaid[literal] for literal in reason.premises if literal in unsaid]:
            premises = (p for each in (reason, *grounds) for p in each.premises if p not in unsaid)
            rules = [label for each in (reason, *grounds) for label in each.rules[:1]]
            reason = reason._replace(
                premises=[*dict.fromkeys(premises)],
                rules=[*dict.fromkeys([*reason.rules, *rules])][:MOST_PLACES],
            )
        if reason.rules:
            unsaid |= dict.fromkeys(filter(self._is_nameless, reason.conclusions), reason)
        return reason

    def _is_nameless(self, literal: int) -> bool:
        return (
            self._model.grid.stop <= abs(literal) < self._pairs.first and literal not in self._facts
        )

    def _step(self, technique: Technique, reason: Reason, routine: bool = False) -> Step:
        chain = _merged([*self._without_passages(reason.chain)])
        links = tuple(self._step(_technique_of(link), link) for link in chain)
        conclusions, premises = self._said(reason.conclusions), self._said(reason.premises)
        sides = reason.colours or {
            f.at[0]: f.kind == "inside" for f in premises if f.kind in _SIDES
        }
        colours = [tuple(at for at, side in sides.items() if side == s) for s in (False, True)]
        text = self._sentence(technique, reason, links, conclusions, premises)
        return Step(
            technique.name,
            text.replace("he loop", "he path") if self._ends else text,
            conclusions,
            tuple(reason.rules),
            premises,
            routine,
            links,
            tuple(reason.area or self._region_of(reason)),
            (colours[0], colours[1]),
        )

    def _without_passages(self, chain: Sequence[Reason]) -> Iterator[Reason]:
        """A link that only closes a passage is told as part of those that rest on it."""
        unsaid: dict[int, Reason] = {}
        nameless = dict(self._unsaid) if chain else {}
        for link in chain:
            link = self._in_full(link, nameless)
            if link.rules and link.conclusions and all(map(self._is_nameless, link.conclusions)):
                continue
            for earlier in filter(None, map(unsaid.get, link.premises)):
                rules = dict.fromkeys([*earlier.rules, *link.rules])
                premises = dict.fromkeys([*link.premises, *earlier.premises])
                link = link._replace(rules=[*rules], premises=[*premises])
            if link.rules[:1] == [LOOP] and link.conclusions and not self._said(link.conclusions):
                unsaid |= dict.fromkeys(link.conclusions, link)
            else:
                yield link

    def _region_of(self, reason: Reason) -> Sequence[Position]:
        """The region whose rule or number a reason is, if it is just that."""
        name, place = reason.rules[0] if reason.rules and not reason.chain else (PATH_RULE, None)
        regions = self._model.puzzle.regions
        if not regions or name in (PATH_RULE, SHAPE_RULE, CARRIED_RULE) or place is None:
            return ()
        return regions.at(place) if regions.at(place)[0] == place else ()

    def _said(self, literals: Iterable[int]) -> tuple[Fact, ...]:
        facts, first = self._facts, self._pairs.first
        return tuple(
            facts.get(literal) or Fact(*self._pairs.meaning(literal))
            for literal in literals
            if literal in facts or abs(literal) >= first
        )

    def _sentence(
        self,
        technique: Technique,
        reason: Reason,
        links: Sequence[Step],
        conclusions: Sequence[Fact],
        premises: Sequence[Fact],
    ) -> str:
        if not reason.rules:
            return f"Suppose {self._supposed(conclusions)}."
        if not reason.conclusions:
            return f"Then {self._breach(reason, premises)}."
        if links and not links[0].rules:
            why = f"{links[0].text} {links[-1].text.removesuffix('.')}"
            return f"{why}. So {self._places.what_follows(conclusions, why, self._near)}."
        why = self._why(technique, reason, links, conclusions, premises)
        opening = why[0] if why[1].isdigit() else why[0].upper()  # r1c1 stays as it is
        what = self._places.what_follows(conclusions, why, self._near) or "that narrows the choices"
        return f"{opening}{why[1:]}{' So' if why.endswith('.') else ':'} {what}."

    def _supposed(self, facts: Sequence[Fact]) -> str:
        for kind, at in facts:
            if kind in _SUPPOSITIONS:
                where = self._places.gaps([at], self._near) if len(at) == 2 else place_name(at[0])
                return _SUPPOSITIONS[kind].format(where)
        return f"that {self._places.what_follows(facts) or 'it is otherwise'}"

    def _breach(self, reason: Reason, premises: Sequence[Fact]) -> str:
        name, place = label = reason.rules[0]
        kinds = [fact.kind for fact in premises]
        if label == LOOP:
            return f"{self._closing(reason, 's')} too early"
        if name == PATH_RULE and place:
            where = self._places.position(place)
            if place in self._ends:
                return f"the path cannot end at {where}"
            if kinds.count("line") > 2:
                return f"the line branches at {where}"
            if "shaded" in kinds or "off loop" in kinds:
                state = "shaded" if "shaded" in kinds else "off the loop"
                return f"a line runs into {where}, which is {state}"
            return f"the loop has no way through {where}"
        if name == INSIDE_RULE:
            return "the lines do not part the inside of the loop from the outside"
        if name == SHAPE_RULE and place:
            return f"the lines at {place_name(place)} cannot do as they must"
        if name == CARRIED_RULE and place:
            known = self._places.what_is_known(premises)
            if len(places_in(known)) > MOST_PLACES - 2:  # the supposition may name two more
                return f"the lines at {place_name(place)} cannot do as they must"
            return f"this cannot all hold: {known}"
        is_a_clue = place and not self._is_of_the_board(label)
        return f"{self._subject(reason)} {'cannot be met' if is_a_clue else 'is broken'}"

    def _closing(self, reason: Reason, ending: str, verb: str = "") -> str:
        """What a line does that meets its own other end."""
        grid = self._model.grid
        if any(literal in grid.edges and literal in grid.closure for literal in reason.premises):
            return f"the path {verb}end{ending}"
        return f"{'a' if self._ends else 'the'} loop {verb}close{ending}"

    def _why(
        self,
        technique: Technique,
        reason: Reason,
        links: Sequence[Step],
        conclusions: Sequence[Fact],
        premises: Sequence[Fact],
    ) -> str:
        if reason.match:
            return self._words_of(reason.match)
        lines = sum(fact.kind == "line" for fact in premises)
        match technique:
            case techniques.EARLY_LOOP:
                ends = Counter(end for fact in premises if fact.kind == "line" for end in fact.at)
                loose = {end for end, lines in ends.items() if lines % 2}
                if ends and loose == self._tips:
                    return "the loop is complete"
                otherwise = "otherwise " * any(fact.kind == "line" for fact in conclusions)
                return f"{otherwise}{self._closing(reason, '', 'would ')} too early"
            case techniques.PACKED_COUNT:
                one, other = map(place_name, reason.area)
                return f"{self._subject(reason)} needs {one} or {other} shaded"
            case techniques.WAYS_IN:
                return (
                    "the loop crosses the edge of the marked area an even number of times. It has "
                    f"{counted(lines, 'crossing')} so far, and one gap is left"
                )
            case techniques.CONNECTIVITY:
                return f"the marked area is walled off from the loop at {self._where(premises[0])}"
            case techniques.BOTTLENECK:
                return "the loop must enter and leave the marked area, and has just two ways"
            case techniques.COLOURING if not links or links[-1].technique == technique.name:
                same = conclusions[0].kind in ("no line", "both or neither")
                these = (
                    "beside this gap" if len(conclusions[0].at) == 2 else "beyond these two gaps"
                )
                sides = "on the same side" if same else "on different sides"
                return f"by colouring, the squares {these} are {sides} of the loop"
            case techniques.PAIR | techniques.PAIR_CHAIN | techniques.COLOURING:
                return self._why_by_pairs(reason, links)
            case techniques.NESTED_WHAT_IF | techniques.LONG_WHAT_IF:
                denied = self._said([-reason.conclusions[0]])
                return f"every way of going on from {self._supposed(denied)} breaks a rule"
        return self._why_by_one_rule(reason, conclusions, premises)

    def _why_by_pairs(self, reason: Reason, links: Sequence[Step]) -> str:
        pair = [fact for fact in links[-1].premises if len(fact.at) == 4][:1]
        known = self._places.what_follows(pair or links[-1].premises[:1], "", self._near)
        return f"{known}, and {self._subject(reason.chain[-1])} must allow for that"

    def _subject(self, reason: Reason) -> str:
        name, place = label = reason.rules[0]
        if place is None or self._is_of_the_board(label):
            return f'the rule "{self._texts.get(name, name).rstrip(".")}"'
        return self._places.position(place) if name == PATH_RULE else self._places.clue(label)

    def _is_of_the_board(self, label: Label) -> bool:
        """Whether it is a rule that a variant or the board brings, and no clue's own."""
        name, place = label
        own = (rule.name for rule in self._model.clue_rules.get(place or (-1, -1), ()))
        is_clues = name in own or name in self._clue_rule_names
        return (name in self._genre.added_rules or name in self._terrain) and not is_clues

    def _where(self, fact: Fact) -> str:
        return self._places.position(fact.at[0])

    def _words_of(self, match: Match) -> str:
        cells = map(match.place_of, match.picture.clues)
        clues = [self._places.clue((self._model.clue_rules[at][0].name, at)) for at in cells]
        names = {name: place_name(match.place_of(at)) for at, name in match.picture.names.items()}
        return match.pattern.words.format(*clues, **names)

    def _stubs_among(self, reason: Reason) -> int:
        return sum(literal in self._model.grid.closure for literal in reason.premises)

    def _why_by_one_rule(
        self, reason: Reason, conclusions: Sequence[Fact], premises: Sequence[Fact]
    ) -> str:
        name, place = label = reason.rules[0]
        if any(len(fact.at) == 4 for fact in (*conclusions, *premises)):
            return f"{'at' if name == PATH_RULE else 'by'} {self._subject(reason)}"
        if name == PATH_RULE and place:
            if len(reason.rules) > 1:
                return "the lines run on"
            where, lines = self._places.position(place), sum(f.kind == "line" for f in premises)
            if place in self._ends:
                return f"the path ends at {where}"
            if self._stubs_among(reason) and not premises:
                return f"the path crosses the border at {where}"
            if self._model.line.crosses and lines and [f.kind for f in conclusions] == ["on loop"]:
                return f"a line reaches {where}"
            if self._model.line.crosses and (lines := lines + self._stubs_among(reason)) > 1:
                if lines > 2:
                    return f"three lines meet at {where}, so it is a crossing"
                return f"{where} has two lines, and no room for a crossing"
            return _path_reason(where, premises, conclusions)
        if name == CARRIED_RULE:
            known = self._places.what_is_known(premises)
            return known or "by where the line begins and ends"
        if name == INSIDE_RULE:
            return _inside_reason(conclusions)
        if name == SHAPE_RULE and place:
            return f"by the lines at {place_name(place)}"
        own = [label for label in reason.rules if label[0] != PATH_RULE]
        if words := self._genre.pattern(self._model.puzzle, own, not premises):
            return words
        if place is None or self._is_of_the_board(label):
            return self._texts.get(name, f'by the rule "{name}"').removeprefix("But ")
        subject = self._places.clue(label)
        if (rule := self._rules.get(label)) is None:
            return f"by {subject}"
        is_clue = rule in self._model.clue_rules.get(place, ())
        opening = (
            ""
            if is_clue or name not in self._genre.rules
            else f"{self._genre.rules[name].rstrip('.')}, so "
        )
        if len(rule.counts) == 1 and not rule.clauses and rule.counts[0].when == TRUE:
            literals, low, high, _ = rule.counts[0].tidied()
            if sum(literal in reason.premises for literal in literals) == high:
                return f"{opening}{subject} allows no more"
            if sum(-literal not in reason.premises for literal in literals) == low:
                return f"{opening}{subject} needs all that are left"
            if len(own) > 1 and not set(literals).isdisjoint(reason.conclusions):
                return f"{subject} has just enough room"
        return f"by {subject}"


def _technique_of(link: Reason) -> Technique:
    if link.chain:
        return techniques.LONG_WHAT_IF
    if link.rules[:1] == [LOOP]:
        return techniques.COLOURING if link.colours else techniques.EARLY_LOOP
    return techniques.ONE_RULE


def _merged(chain: Sequence[Reason]) -> Iterator[Reason]:
    """In a what-if, a run of steps that only follow the lines is told as one."""

    def is_routine(link: Reason) -> bool:
        is_path = bool(link.rules) and link.rules[0][0] == PATH_RULE and not link.chain
        return is_path and bool(link.conclusions) and not chain[0].rules

    for routine, group in groupby(chain, is_routine):
        links = list(group)
        if not routine or len(links) == 1:
            yield from links
            continue
        found = [literal for link in links for literal in link.conclusions]
        premises = dict.fromkeys(p for link in links for p in link.premises if p not in found)
        yield Reason(found, [label for link in links for label in link.rules], [*premises])


def _path_reason(place: str, premises: Sequence[Fact], conclusions: Sequence[Fact]) -> str:
    kinds = [fact.kind for fact in premises]
    if kinds.count("line") == 2:
        return f"{place} has its two lines"
    if "shaded" in kinds or "off loop" in kinds:
        return f"{place} is off the loop"
    if any(fact.kind == "line" for fact in conclusions):
        return f"the loop has only one way through {place}"
    return f"a line reaches {place}" if "line" in kinds else f"{place} is a dead end"


def _inside_reason(conclusions: Sequence[Fact]) -> str:
    if conclusions[0].kind == "line":
        return "this gap has the inside of the loop on one side, and the outside on the other"
    if conclusions[0].kind == "no line":
        return "the two sides of this gap are both inside the loop, or both outside"
    return "only a line parts the inside of the loop from the outside"
