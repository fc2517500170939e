"""Reasons as the steps that a person would tell.

Nobody tells of a tally, a passage or a nameless variable. Such a literal stays unsaid, and a step
that needs it rests on its grounds instead. Reasons with the same words are told as one.
"""

from collections import ChainMap
from collections.abc import Iterable, Iterator, MutableMapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from loopsat.core.geometry import Position, beside
from loopsat.deduction import techniques
from loopsat.deduction.knowledge import Knowledge
from loopsat.deduction.reasons import LOOP, Reason
from loopsat.deduction.steps import Step, Stop
from loopsat.deduction.techniques import Technique
from loopsat.deduction.wording import COMPLETE, RUN, Sentences
from loopsat.modelling.board import CARRIED_RULE, SHAPE_RULE
from loopsat.modelling.rules import PATH_RULE, TRUE

Grounds = MutableMapping[int, Reason]

_TOLD_OUTRIGHT = techniques.EARLY_LOOP, techniques.AT_A_GLANCE
MOST_TIES_SPELT_OUT = 6


class Telling(NamedTuple):
    """A reason with its words, and the steps of its chain."""

    technique: Technique
    reason: Reason
    why: str
    links: tuple[Step, ...]

    @property
    def topic(self) -> object:
        """A key that is equal for tellings which can be merged into one step."""
        reason = self.reason
        stands_alone = self.links or reason.colours or not reason.conclusions
        if stands_alone or (self.technique is techniques.EARLY_LOOP and self.why != COMPLETE):
            return object()
        return self.why, reason.area, reason.routine


class Narrator:
    def __init__(self, knowledge: Knowledge) -> None:
        self._model, self._value = knowledge.model, knowledge.kernel.value
        self._sentences = Sentences(knowledge)
        self._marks, self._first_pair = knowledge.marks, knowledge.pairs.first
        self._carried = set(self._model.board.carried)
        self._given = {TRUE, *self._model.grid.closure}
        self._unsaid: Grounds = {}
        self._headings: dict[Position, int] = {}

    def steps(self, technique: Technique, reasons: Iterable[Reason]) -> Iterator[Step]:
        """The reasons must come in their order, each as soon as it is learned."""
        said = map(self._directed, self._said(reasons, self._unsaid, is_supposed=False))
        tellings = (self._telling(technique, reason, self._unsaid) for reason in said)
        for _, group in groupby(tellings, lambda telling: telling.topic):
            whole = _as_one([*group])
            step = self._step(whole)
            if not step.conclusions:
                step = replace(step, text=self._sentences.ending(whole.why, whole.reason))
            yield step

    def _said(
        self, reasons: Iterable[Reason], unsaid: Grounds, is_supposed: bool
    ) -> Iterator[Reason]:
        for reason in reasons:
            hidden = [lit for lit in reason.conclusions if self._is_unsaid(lit, is_supposed)]
            if not reason.rules or (is_supposed and reason.chain):
                hidden = []
            unsaid.update(dict.fromkeys(hidden, reason))
            rest = [lit for lit in reason.conclusions if lit not in (*hidden, *self._given)]
            if rest or not reason.conclusions:
                yield _grounded(reason._replace(conclusions=rest), unsaid)

    def _is_unsaid(self, literal: int, is_supposed: bool) -> bool:
        """Whether a person would leave a literal untold. A direction waits for its line."""
        if (fact := self._sentences.facts.get(literal)) is None:
            return abs(literal) < self._first_pair and literal not in self._given
        if fact.kind == "heading" and not is_supposed:
            return self._value(self._model.grid.line(*fact.at)) <= 0
        return abs(literal) in self._carried

    def _telling(self, technique: Technique, reason: Reason, unsaid: Grounds) -> Telling:
        chain = self._chain(reason.chain, unsaid)
        if technique is techniques.ONE_RULE:
            technique = _technique_of(reason)
        if chain and technique in _TOLD_OUTRIGHT:
            why = self._sentences.otherwise(reason, [telling.reason for telling in chain])
            return Telling(technique, reason._replace(chain=()), why, ())
        is_what_if = bool(chain) and not chain[0].reason.rules
        topics = [*map(self._topic_in_a_what_if, chain)] if is_what_if else _runs_of_ties(chain)
        links = tuple(self._link(group, is_what_if) for group in _grouped(chain, topics))
        return Telling(technique, reason, self._sentences.why(technique, reason, links), links)

    def _chain(self, links: Sequence[Reason], known: Grounds) -> list[Telling]:
        unsaid: Grounds = ChainMap({}, known)
        said = self._said(links, unsaid, is_supposed=True)
        return [self._telling(techniques.ONE_RULE, link, unsaid) for link in said]

    def _directed(self, reason: Reason) -> Reason:
        """A direction is told once for a piece of line. To follow it on from there is routine."""
        for literal in reason.conclusions if self._model.line.is_directed else ():
            kind, ends = self._sentences.facts.get(literal, ("", ()))
            if kind != "heading":
                continue
            near = self._heading_along(ends)
            self._headings |= dict.fromkeys(ends, literal)
            if reason.rules[0][0] == CARRIED_RULE:
                premises = dict.fromkeys([*reason.premises, *near])
                reason = reason._replace(premises=[*premises], routine=bool(near))
        return reason

    def _heading_along(self, ends: Sequence[Position]) -> list[int]:
        """The nearest direction told so far on the piece of line through a gap, if any."""
        for at in (piece := [*ends]):
            if at in self._headings:
                return [self._headings[at]]
            onward = (to for to in beside(at) if self._value(self._model.grid.line(at, to)) > 0)
            piece += (to for to in onward if to not in piece)
        return []

    def _topic_in_a_what_if(self, link: Telling) -> object:
        """A run of links that only follow the lines, and note their shapes, is told as one."""
        conclusions, rules, *_ = link.reason
        if not (rules and conclusions) or link.links:
            return link.topic
        is_a_shape = rules[0][0] == SHAPE_RULE and abs(conclusions[0]) not in self._marks
        return RUN if rules[0][0] == PATH_RULE or is_a_shape else link.topic

    def _link(self, parts: Sequence[Telling], is_what_if: bool) -> Step:
        whole = _as_one(parts)
        if is_what_if or len(parts) == 1:
            return self._step(whole, self._stops(parts) if is_what_if else ())
        why = self._sentences.passed_on([part.reason for part in parts])
        return replace(self._step(whole), text=self._sentences.sentence(why, parts[-1].reason))

    def _stops(self, parts: Sequence[Telling]) -> Iterator[Stop]:
        shown = 0
        for technique, reason, *_ in parts:
            for literal in reason.conclusions if reason.rules else ():
                if abs(literal) in self._marks or abs(literal) in self._model.grid.position:
                    premises = [*reason.premises, -literal]
                    broken = reason._replace(conclusions=(), premises=premises, chain=())
                    kind = techniques.NESTED_WHAT_IF if reason.chain else technique
                    breach = Telling(kind, broken, self._sentences.why(kind, broken, ()), ())
                    yield Stop(self._sentences.facts[-literal], shown, self._step(breach))
            shown += len(reason.conclusions)

    def _step(self, telling: Telling, stops: Iterable[Stop] = ()) -> Step:
        technique, reason, why, links = telling
        premises = self._sentences.said(reason.premises)
        sides = reason.colours or {
            at[0]: kind == "inside" for kind, at in premises if kind in ("inside", "outside")
        }
        colours = [tuple(at for at, side in sides.items() if side == s) for s in (False, True)]
        return Step(
            technique.name,
            self._sentences.sentence(why, reason),
            self._sentences.said(reason.conclusions),
            tuple(reason.rules),
            premises,
            reason.routine,
            links,
            tuple(reason.area or self._region_of(reason)),
            (colours[0], colours[1]),
            tuple(stops),
        )

    def _region_of(self, reason: Reason) -> Sequence[Position]:
        """The region that a reason is about, if it cites the rule or number of just one."""
        regions = self._model.puzzle.regions
        routine = PATH_RULE, SHAPE_RULE, CARRIED_RULE
        places = {
            at for name, at in reason.rules if at and at in regions.number and name not in routine
        }
        if reason.chain or len(places) != 1:
            return ()
        return region if (region := regions.at(*places))[0] in places else ()


def _grounded(reason: Reason, unsaid: Grounds) -> Reason:
    """The reason with each unsaid premise replaced by that premise's own grounds."""
    rules, queue, seen = [*reason.rules], [*reason.premises], set(reason.premises)
    for literal in queue:
        if ground := unsaid.get(literal):
            closes = ground.rules[0] == LOOP and not reason.chain  # then cite the loop rule first
            rules = [LOOP] * closes + [*rules, *ground.rules]
            queue += (premise for premise in ground.premises if premise not in seen)
            seen.update(ground.premises)
    return reason._replace(
        rules=[*dict.fromkeys(rules)],
        premises=[literal for literal in queue if literal not in unsaid],
        unsaid=[literal for literal in queue if literal in unsaid],
    )


def _technique_of(reason: Reason) -> Technique:
    if reason.chain:
        return techniques.LONG_WHAT_IF
    if reason.rules[:1] == [LOOP]:
        return techniques.COLOURING if reason.colours else techniques.EARLY_LOOP
    return techniques.ONE_RULE


def _sources(chain: Sequence[Telling]) -> list[set[int]]:
    """For each link, the earlier ones that it rests on."""
    finder = {literal: k for k, link in enumerate(chain) for literal in link.reason.conclusions}
    return [{finder[p] for p in link.reason.premises if p in finder} for link in chain]


def _runs_of_ties(chain: Sequence[Telling]) -> list[object]:
    """In a long chain of pairs, links that only hand a tie on to each other share a topic."""
    topics: list[object] = [*range(len(chain))]
    sources = _sources(chain) if len(chain) > MOST_TIES_SPELT_OUT else []
    for index, (link, before) in enumerate(zip(chain[:-1], sources)):
        if len(before) == 1 and sum(before <= each for each in sources) == 1:
            source = min(before)
            if not link.reason.colours and not chain[source].reason.colours:
                topics[index] = topics[source]
    return topics


def _grouped(chain: Sequence[Telling], topics: Sequence[object]) -> Iterator[list[Telling]]:
    """The links by topic, each after those that it rests on. Mere runs of line are put off."""
    sources, waiting = _sources(chain), dict.fromkeys(range(len(chain)))

    def ready() -> Iterator[int]:
        last = len(chain) - 1 if len(waiting) > 1 else None
        return (k for k in waiting if k != last and waiting.keys().isdisjoint(sources[k]))

    while waiting:
        topic, group = topics[min(ready(), key=lambda k: topics[k] == RUN)], []
        while (index := next((k for k in ready() if topics[k] == topic), None)) is not None:
            del waiting[index]
            group.append(chain[index])
        yield group


def _as_one(parts: Sequence[Telling]) -> Telling:
    first, reasons = parts[0], [part.reason for part in parts]
    if len(parts) == 1:
        return first
    found = dict.fromkeys(literal for each in reasons for literal in each.conclusions)
    reason = first.reason._replace(
        conclusions=[*found],
        rules=[*dict.fromkeys(label for each in reasons for label in each.rules)],
        premises=[*dict.fromkeys(p for each in reasons for p in each.premises if p not in found)],
    )
    is_alike = all(part.why == first.why for part in parts)
    return first._replace(reason=reason, why=first.why if is_alike else RUN)
