"""Reasons in plain English. A sentence is true of any board that has the premises of its step."""

from collections import Counter
from collections.abc import Iterable, Sequence

from loopsat.core.geometry import Position, place_name
from loopsat.core.words import counted, listed
from loopsat.deduction import techniques
from loopsat.deduction.knowledge import Knowledge
from loopsat.deduction.patterns import Match
from loopsat.deduction.places import Places
from loopsat.deduction.reasons import LOOP, Reason
from loopsat.deduction.steps import Step
from loopsat.deduction.techniques import Technique
from loopsat.modelling import terrain
from loopsat.modelling.board import CARRIED_RULE, INSIDE_RULE, SHAPE_RULE
from loopsat.modelling.facts import Fact, Kind, fact_table
from loopsat.modelling.graph import nearest_on_board
from loopsat.modelling.rules import LOOP_RULE, PATH_RULE, TRUE, Label

RUN, COMPLETE = "the lines run on", "the loop is complete"
MOST_CLUES = 3  # that a sentence names. The step's picture boxes all of them

_DRAWING = "line", "on loop"
_NO_CLUES = PATH_RULE, LOOP_RULE, CARRIED_RULE, INSIDE_RULE, SHAPE_RULE
_COLOURING = (
    "to cross a line is to pass between the inside of the loop and the outside, and to cross an "
    "empty gap is not. Coloured that way, the squares {} are {}"
)
_SUPPOSITIONS: dict[Kind, str] = {
    "line": "a line on {}",
    "no line": "no line on {}",
    "shaded": "that {} is shaded",
    "unshaded": "that {} is not shaded",
}


class Sentences:
    def __init__(self, knowledge: Knowledge) -> None:
        self._model, self._pairs = knowledge.model, knowledge.pairs
        self._genre, self._places = self._model.genre, Places(self._model)
        self.facts = fact_table(self._model.board)
        self._ends = self._model.line.open_ends(self._model.puzzle)
        rows, columns = self._model.line.extent(self._model.puzzle)
        self._tips = {nearest_on_board(end, rows, columns) for end in self._ends}
        self._rules = {(rule.name, rule.place): rule for rule in self._model.rules()}
        self._terrain = terrain.rules_in_force(self._model.puzzle)
        self._texts = {**self._genre.rules, **self._terrain}
        owners = (part for part in self._genre.parts if part.has_clues and not part.is_about_clues)
        self._clue_rule_names = {name for part in owners for name in part.rules}
        self._clue_labels = {r[:2] for rules in self._model.clue_rules.values() for r in rules}
        self._tallies = {v for t in self._model.board.tallies.values() for v in t.variables()}

    def said(self, literals: Iterable[int]) -> tuple[Fact, ...]:
        facts, first = self.facts, self._pairs.first
        return tuple(
            facts.get(literal) or Fact(*self._pairs.meaning(literal))
            for literal in literals
            if literal in facts or abs(literal) >= first
        )

    def sentence(self, why: str, reason: Reason) -> str:
        """The words of a reason, and then what follows from it."""
        text = why if why[1].isdigit() else why[0].upper() + why[1:]  # r1c1 stays as it is
        if reason.rules and reason.conclusions:
            what = self._places.what_follows(self.said(reason.conclusions), why, _near(reason))
            text += f"{' So' if why.endswith('.') else ':'} {what or 'that narrows the choices'}"
        if self._model.line.has_several:
            text = text.replace("he loop", "he line")
            if self._ends:  # among paths a loop is never allowed, early or late
                text = text.replace(" too early", "")
        return f"{text.replace('he loop', 'he path') if self._ends else text}."

    def why(self, technique: Technique, reason: Reason, links: Sequence[Step]) -> str:
        if not reason.rules:
            return f"suppose {self._supposed(reason.conclusions)}"
        if not reason.conclusions:
            is_nested = technique is techniques.NESTED_WHAT_IF
            return f"then {self._dead_end(reason) if is_nested else self._breach(reason)}"
        if links and not links[0].rules:
            return f"{links[0].text} {links[-1].text}"
        if reason.match or reason.words:
            return self._words_of(reason.match) if reason.match else reason.words
        return self._why_by_technique(technique, reason, links) or self._why_by_one_rule(reason)

    def otherwise(self, reason: Reason, chain: Sequence[Reason]) -> str:
        """The words for a conclusion whose opposite breaks a rule at once, by way of a `chain`."""
        *links, last = chain
        labels = [label for link in links for label in link.rules]
        if self._is_counted(reason):
            return f"otherwise, {self._miscount(reason)}"
        if clues := self._clues_among([*last.rules, *labels]):
            closing = f", or {self._closing(reason)} too early" * (LOOP in reason.rules)
            return f"otherwise {self._unmet(clues)}{closing}"
        places = [self._places.position(at) for name, at in labels if at and name == PATH_RULE]
        if LOOP in reason.rules:
            through = f" through {places[0]}" if places else ""
            return f"otherwise {self._closing(reason)} too early{through}"
        name, place = last.rules[0]
        if name == PATH_RULE and place:
            return f"otherwise the line branches or ends at {self._places.position(place)}"
        return f"otherwise {self._breach(last)}"

    def passed_on(self, run: Sequence[Reason]) -> str:
        """The words for a run of ties (facts about pairs), each following from the one before."""
        first, last = self._subject(run[0]), self._subject(run[-1])
        return f"from {first}, tie by tie, to {last}"

    def _unmet(self, clues: Sequence[str]) -> str:
        return f"{listed(clues)} cannot {('', 'both ', 'all ')[len(clues) - 1]}be met"

    def _supposed(self, literals: Sequence[int]) -> str:
        facts = self.said(literals)
        for kind, at in facts:
            if kind in _SUPPOSITIONS:
                where = self._places.gaps([at]) if len(at) == 2 else place_name(at[0])
                return _SUPPOSITIONS[kind].format(where)
        return f"that {self._places.what_follows(facts) or 'it is otherwise'}"

    def _dead_end(self, reason: Reason) -> str:
        clues = self._clues_among(reason.rules)
        return f"no way of going on {f'meets {listed(clues)}' if clues else 'obeys the rules'}"

    def _breach(self, reason: Reason) -> str:
        name, place = label = reason.rules[0]
        kinds = [fact.kind for fact in self.said(reason.premises)]
        if name != PATH_RULE and label != LOOP and self._is_counted(reason):
            return self._miscount(reason)
        if label == LOOP:
            return f"{self._closing(reason)} too early"
        if name == PATH_RULE and place:
            where = self._places.position(place)
            if place in self._ends:
                return f"the path cannot end at {where}"
            if kinds.count("line") > 2:
                return f"the line branches at {where}"
            if "shaded" in kinds or "off loop" in kinds:
                state = "shaded" if "shaded" in kinds else "off the loop"
                return f"a line runs into {where}, which is {state}"
            if self._model.line.crosses and len(reason.rules) > 1:
                return f"the line cannot go on at or beside {where}"
            if kinds.count("line") == 2:  # the third leads off the board
                return f"the line branches at {where}"
            return f"the loop has no way through {where}"
        if name == INSIDE_RULE:
            return "the lines do not part the inside of the loop from the outside"
        if name == SHAPE_RULE and place:
            return f"the lines at {place_name(place)} cannot do as they must"
        if name == CARRIED_RULE and place:
            return self._clash_along_the_line(reason, self._places.position(place))
        if place and not self._is_of_the_board(label):
            return f"{self._subject(reason)} cannot be met"
        return f"{self._subject(reason)} is broken{self._scene(reason, 'at')}"

    def _scene(self, reason: Reason, preposition: str) -> str:
        """Where a rule of the whole board breaks: at its own place, or else at a premise."""
        if place := reason.rules[0][1]:
            return f" {preposition} {place_name(place)}"
        facts = self.said(reason.premises)
        return f" {preposition} {self._where(facts[0])}" if facts else ""

    def ending(self, why: str, reason: Reason) -> str:
        """The last words on a puzzle that has no answer, which quote the rule that breaks."""
        name = reason.rules[0][0]
        if why.endswith("too early"):
            why += self._scene(reason, "through")
        rule = self._texts.get(name, "") if why.endswith("be met") else ""
        return f"{self.sentence(why.removeprefix('then '), reason)} {rule}".strip()

    def _closing(self, reason: Reason, would: bool = False) -> str:
        """The words for a line that meets its own other end, or that `would`."""
        grid = self._model.grid
        if any(literal in grid.edges and literal in grid.closure for literal in reason.premises):
            return "the path would end" if would else "the path ends"
        is_the_loop = not (self._ends or self._model.line.has_several)
        return f"{'the' if is_the_loop else 'a'} loop {'would close' if would else 'closes'}"

    def _why_by_technique(
        self, technique: Technique, reason: Reason, links: Sequence[Step]
    ) -> str | None:
        conclusions, premises = self.said(reason.conclusions), self.said(reason.premises)
        lines = sum(fact.kind == "line" for fact in premises)
        match technique:
            case techniques.EARLY_LOOP:
                ends = Counter(end for fact in premises if fact.kind == "line" for end in fact.at)
                loose = {end for end, lines in ends.items() if lines % 2}
                if ends and loose == self._tips and not self._model.line.has_several:
                    return COMPLETE
                otherwise = "otherwise " * any(fact.kind in _DRAWING for fact in conclusions)
                return f"{otherwise}{self._closing(reason, would=True)} too early"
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
                return _COLOURING.format(
                    these, "on the same side" if same else "on different sides"
                )
            case techniques.PAIR | techniques.PAIR_CHAIN | techniques.COLOURING:
                return self._why_by_pairs(reason, links)
            case techniques.NESTED_WHAT_IF | techniques.LONG_WHAT_IF:
                denied = self._supposed([-reason.conclusions[0]])
                return f"every way of going on from {denied} breaks a rule"
        return None

    def _why_by_pairs(self, reason: Reason, links: Sequence[Step]) -> str:
        pair = [fact for fact in links[-1].premises if len(fact.at) == 4][:1]
        known = self._places.what_follows(pair or links[-1].premises[:1], "", _near(reason))
        return f"{known}, and {self._subject(reason.chain[-1])} must allow for that"

    def _subject(self, reason: Reason) -> str:
        name, place = label = reason.rules[0]
        if place is None or self._is_of_the_board(label):
            text = self._texts.get(name, name).removeprefix("But ").rstrip(".")
            return f'the rule "{text[0].upper() + text[1:] if name in self._texts else text}"'
        return self._places.position(place) if name == PATH_RULE else self._places.clue(label)

    def _is_of_the_board(self, label: Label) -> bool:
        """Whether a rule comes from a variant or the terrain, and not from a clue."""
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

    def _why_by_one_rule(self, reason: Reason) -> str:
        conclusions, premises = self.said(reason.conclusions), self.said(reason.premises)
        name, place = label = reason.rules[0]
        if any(len(fact.at) == 4 for fact in (*conclusions, *premises)):
            return f"{'at' if name == PATH_RULE else 'by'} {self._subject(reason)}"
        if name == PATH_RULE and place:
            if len(reason.rules) > 1:
                return RUN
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
            return self._why_along_the_line(reason, conclusions)
        if name == INSIDE_RULE:
            return _inside_reason(conclusions)
        if name == SHAPE_RULE and place:
            shapes = [fact for fact in premises if len(fact.at) == 1 and "loop" not in fact.kind]
            return self._places.what_is_known(shapes) or f"by the lines at {place_name(place)}"
        own = [label for label in reason.rules if label[0] != PATH_RULE]
        if words := self._genre.wording(self._model.puzzle, label, premises, conclusions):
            return words
        if place is None or self._is_of_the_board(label):
            return self._texts.get(name, f'by the rule "{name}"').removeprefix("But ")
        subject = self._places.clue(label)
        if self._is_counted(reason):
            return self._why_along_the_line(reason, conclusions)
        if (rule := self._rules.get(label)) is None:
            return f"by {subject}"
        is_clue = rule in self._model.clue_rules.get(place, ())
        opening = ""
        if not is_clue and name in self._genre.rules:
            opening = f"{self._genre.rules[name].rstrip('.')}, so "
        if len(rule.counts) == 1 and not rule.clauses and rule.counts[0].when == TRUE:
            literals, low, high, _ = rule.counts[0].tidied()
            if sum(literal in reason.premises for literal in literals) == high:
                return f"{opening}{subject} allows no more"
            if sum(-literal not in reason.premises for literal in literals) == low:
                return f"{opening}{subject} needs all that are left"
            if len(own) > 1 and not set(literals).isdisjoint(reason.conclusions):
                return f"{subject} has just enough room"
        return f"by {subject}"

    def _clues_among(self, labels: Iterable[Label]) -> list[str]:
        own = (label for label in labels if label[1] and label[0] not in _NO_CLUES)
        subjects = (self._subject(Reason((), [label])) for label in dict.fromkeys(own))
        return [*dict.fromkeys(subjects)][:MOST_CLUES]

    def _is_counted(self, reason: Reason) -> bool:
        return not self._tallies.isdisjoint(map(abs, reason.unsaid))

    def _miscount(self, reason: Reason) -> str:
        """The words for a tally that comes out wrong, naming the clues that it is counted from."""
        clues = self._clues_among(label for label in reason.rules if label in self._clue_labels)
        if len(clues) < 2 or (CARRIED_RULE, self._model.board.start) in reason.rules:
            return f"counting along the line from the start, {self._unmet(clues or ['the rules'])}"
        return f"counting along the line, {self._unmet(clues)}"

    def _given_along_the_line(self, reason: Reason) -> str:
        is_shown = any(fact.kind == "heading" for fact in self.said(reason.premises))
        given = ["the direction shown"] * is_shown + self._clues_among(reason.rules)[:2]
        return listed(given) or "where the line begins and ends"

    def _astray(self, reason: Reason) -> str:
        clues = self._clues_among(reason.rules) or ["the rules"]
        return f"following the lines, {self._unmet(clues)}"

    def _why_along_the_line(self, reason: Reason, conclusions: Sequence[Fact]) -> str:
        if reason.routine and conclusions[0].kind == "heading":
            return "the line keeps its direction"
        if self._is_counted(reason):
            opening = "the other way round" if conclusions[0].kind == "heading" else "otherwise"
            return f"{opening}, {self._miscount(reason)}"
        given, kind = self._given_along_the_line(reason), conclusions[0].kind
        if self._model.line.has_several:
            return f"otherwise, {self._astray(reason)}"
        if not self._model.line.is_directed:
            return f"counted along the line, nothing else meets {given}"
        if kind == "no line":
            return f"given {given}, the loop can run neither way here"
        if kind == "heading":
            return f"by {given}"
        return f"given {given}, the loop has no other way in or out"

    def _clash_along_the_line(self, reason: Reason, place: str) -> str:
        given = self._given_along_the_line(reason)
        if self._model.line.has_several:
            return self._astray(reason)
        if not self._model.line.is_directed:
            return f"the line at {place} is too long or too short for {given}"
        return f"the loop cannot both enter and leave {place}, given {given}"


def _near(reason: Reason) -> list[Position]:
    """The clues by which a sentence names the sides of cells."""
    return [at for name, at in reason.rules if at and name != PATH_RULE]


def _path_reason(place: str, premises: Sequence[Fact], conclusions: Sequence[Fact]) -> str:
    kinds = [fact.kind for fact in premises]
    if kinds.count("line") == 2:
        return f"{place} has its two lines"
    if "shaded" in kinds or "off loop" in kinds:
        return f"{place} is off the loop"
    if any(fact.kind == "line" for fact in conclusions):
        return f"the loop has only one way through {place}"
    is_reached = "line" in kinds or conclusions[0].kind == "on loop"
    return f"a line reaches {place}" if is_reached else f"{place} is a dead end"


def _inside_reason(conclusions: Sequence[Fact]) -> str:
    if conclusions[0].kind == "line":
        return "this gap has the inside of the loop on one side, and the outside on the other"
    if conclusions[0].kind == "no line":
        return "the two sides of this gap are both inside the loop, or both outside"
    return "only a line parts the inside of the loop from the outside"
