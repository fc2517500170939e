"""The techniques of every genre, from the simplest up, and the two ways to climb them.

To explain and to grade, we look for the lowest rung that helps. To test a level, any order will do.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from loopsat.deduction import reasons
from loopsat.deduction.knowledge import Knowledge
from loopsat.deduction.reasons import Reason
from loopsat.kernel.climber import Climber
from loopsat.kernel.propagator import ENDLESS
from loopsat.modelling.genre import Genre
from loopsat.modelling.pattern import LEVELS
from loopsat.modelling.tactic import Tactic


class Technique(NamedTuple):
    """`cost` is what it adds to the score each time that nothing simpler helps."""

    name: str
    level: str
    cost: int


ONE_RULE = Technique("one-rule", "easy", 0)
EARLY_LOOP = Technique("early-loop", "easy", 1)
PACKED_COUNT = Technique("packed-count", "medium", 4)
PAIR = Technique("pair", "medium", 6)
CONNECTIVITY = Technique("connectivity", "medium", 5)
BOTTLENECK = Technique("bottleneck", "medium", 5)
PAIR_CHAIN = Technique("pair-chain", "medium", 10)
WAYS_IN = Technique("ways-in", "medium", 12)
COLOURING = Technique("inside-outside", "medium", 20)
NEIGHBOURING_RULES = Technique("neighbouring-rules", "hard", 10)
SHORT_WHAT_IF = Technique("short-what-if", "hard", 15)
LONG_WHAT_IF = Technique("long-what-if", "expert", 40)
NESTED_WHAT_IF = Technique("nested-what-if", "expert", 60)

AT_A_GLANCE = Technique("at-a-glance", "easy", 2)
TWO_RULES = Technique(NEIGHBOURING_RULES.name, "medium", 8)
"""In a genre that lists no patterns, these two stand in for its easy and its medium patterns."""

BRIEF_WHAT_IF = Technique("brief-what-if", "medium", 8)
"""Where a line crosses or ends, three waves stand in for pairs and parity."""

SHORT_WAVES = 6
_PATTERN = "pattern"  # which stands for all of a genre's own


class Opening(NamedTuple):
    """All that one technique finds in one state, and the reasons for the plainest of it."""

    technique: Technique
    literals: list[int]
    reasons: Callable[[], Iterable[Reason]] = tuple


class Rung(NamedTuple):
    """A technique on the ladder. `find` needs a kernel that has finished propagating.

    `waves` is how far a what-if looks ahead. The kernel's `Climber` has its own code for each rung,
    except for one that `is_foreign`, for which it calls back to `find`.
    """

    technique: Technique
    find: Callable[[Knowledge], Opening | None]
    waves: int = 0
    is_foreign: bool = False


def _general(
    technique: Technique,
    finder: Callable[[Knowledge], list[int]],
    reasoner: Callable[[Knowledge, Sequence[int]], Iterable[Reason]],
) -> Rung:
    def find(knowledge: Knowledge) -> Opening | None:
        if literals := finder(knowledge):
            return Opening(technique, literals, lambda: reasoner(knowledge, literals))
        return None

    return Rung(technique, find)


def _patterns(level: str) -> Rung:
    """The genre's patterns of one level. The first that applies is used wherever it does."""

    def find(knowledge: Knowledge) -> Opening | None:
        if not (matches := knowledge.patterns.matches(level)):
            return None
        first = matches[0].pattern
        alike = [match for match in matches if match.pattern.name == first.name]
        return Opening(
            Technique(first.name, first.level, first.cost),
            [literal for match in alike for literal in match.conclusions],
            lambda: reasons.of_patterns(knowledge, alike),
        )

    return Rung(Technique(_PATTERN, level, 0), find)


def _tactic(tactic: Tactic) -> Rung:
    technique = Technique(tactic.name, tactic.level, tactic.cost)

    def find(knowledge: Knowledge) -> Opening | None:
        found = [*tactic.find(knowledge.model.board, knowledge.kernel.value)]
        if news := knowledge.news(lit for finding in found for lit in finding.conclusions):
            return Opening(technique, news, lambda: reasons.of_findings(knowledge, found))
        return None

    return Rung(technique, find, is_foreign=True)


def _glance(knowledge: Knowledge) -> Opening | None:
    if not (failures := knowledge.glances.failures()):
        return None
    literals = [-literal for literal in failures]
    return Opening(AT_A_GLANCE, literals, lambda: reasons.of_glances(knowledge, failures))


def _pairs(technique: Technique, most_waves: int, colouring: bool = False) -> Rung:
    def finder(knowledge: Knowledge) -> list[int]:
        length = knowledge.kernel.length
        marks = knowledge.follow_pairs(most_waves, colouring)
        knowledge.kernel.undo(length)
        return marks

    return _general(technique, finder, lambda knowledge, _: reasons.of_pairs(knowledge, colouring))


def _what_if(technique: Technique, most_waves: int) -> Rung:
    def finder(knowledge: Knowledge) -> list[int]:
        with knowledge.directions_in_doubt():
            return knowledge.kernel.quickest_failures(most_waves, True)

    return _general(technique, finder, reasons.of_quickest_failure)._replace(waves=most_waves)


def _closing_lines(knowledge: Knowledge) -> list[int]:
    """A path stays open while there is more line elsewhere, or a clue that needs more."""
    kernel = knowledge.kernel
    found = [literal for literal, _ in kernel.closings()]
    if not found and (gap := kernel.last_gap()):
        length = kernel.length
        found = [] if kernel.assume([gap], True) else [-gap]
        kernel.undo(length)
    return found


def _crowded_edges(knowledge: Knowledge) -> list[int]:
    """No line joins two cells of which a count needs one shaded."""
    edges = knowledge.kernel.crowded_edges() if knowledge.model.board.shading else []
    return [-edge for edge, _ in edges]


def _ways_in(knowledge: Knowledge) -> list[int]:
    return knowledge.kernel.by_parity(knowledge.dual)


def _bottlenecks(knowledge: Knowledge) -> list[int]:
    return [way for cut in knowledge.kernel.bottlenecks(knowledge.dual) for way in cut[:2]]


_EARLY_LOOP = _general(EARLY_LOOP, _closing_lines, reasons.of_closings)
_CONNECTIVITY = _general(
    CONNECTIVITY, lambda k: k.kernel.by_connectivity(), reasons.of_connectivity
)
_WHAT_IFS = (
    _what_if(SHORT_WHAT_IF, SHORT_WAVES),
    _what_if(LONG_WHAT_IF, ENDLESS),
)
_GLANCE = Rung(AT_A_GLANCE, _glance, is_foreign=True)
_PLAIN_GEOMETRY = (
    _general(PACKED_COUNT, _crowded_edges, reasons.of_packed_count),
    _pairs(PAIR, 2),
    _general(WAYS_IN, _ways_in, reasons.of_ways_in),
    _CONNECTIVITY,
    _general(BOTTLENECK, _bottlenecks, reasons.of_bottleneck),
)
_LONG_GEOMETRY = _pairs(PAIR_CHAIN, ENDLESS), _pairs(COLOURING, ENDLESS, colouring=True)
_WITH_PATTERNS = (
    *(_patterns("easy"), _patterns("medium"), *_PLAIN_GEOMETRY, *_LONG_GEOMETRY),
    _what_if(NEIGHBOURING_RULES, 2),
)
_WITHOUT_PATTERNS = _GLANCE, *_PLAIN_GEOMETRY, _what_if(TWO_RULES, 2), *_LONG_GEOMETRY

# Pairs and parity need a graph that lies flat, with two lines or none at each position.
_OFF_THE_PLANE = _GLANCE, _CONNECTIVITY, _what_if(BRIEF_WHAT_IF, 3)
_AMONG_SEVERAL = [rung for rung in _OFF_THE_PLANE if rung is not _CONNECTIVITY]


def technique_levels(genre: Genre[Any]) -> dict[str, str]:
    """The level of each technique that a grade can name in a genre."""
    levels: dict[str, str] = {}
    for name, level, _ in *(rung.technique for rung in _ladder(genre)), NESTED_WHAT_IF:
        levels.setdefault(name, level)
    if levels.pop(_PATTERN, None):
        levels |= {pattern.name: pattern.level for pattern in genre.patterns}
    return levels


@lru_cache(maxsize=64)
def _ladder(genre: Genre[Any]) -> Sequence[Rung]:
    """Within a level, the genre's own tactics come before the general techniques."""
    general: Sequence[Rung] = _WITH_PATTERNS if genre.patterns else _WITHOUT_PATTERNS
    if not genre.line.has_inside:
        general = _AMONG_SEVERAL if genre.line.has_several else _OFF_THE_PLANE
    rungs = _EARLY_LOOP, *map(_tactic, genre.tactics), *general, *_WHAT_IFS
    return sorted(rungs, key=lambda rung: LEVELS.index(rung.technique.level))


def simplest(knowledge: Knowledge) -> Opening | None:
    """The lowest rung that helps once single rules are spent; None if only nesting would."""
    return _first_opening(knowledge, _ladder(knowledge.model.genre))


def _first_opening(knowledge: Knowledge, rungs: Iterable[Rung]) -> Opening | None:
    return next(filter(None, (rung.find(knowledge) for rung in rungs)), None)


def climber(knowledge: Knowledge, level: str) -> Climber:
    """A climber that takes the rungs up to a level, in any order.

    Facts about pairs stay on its trail, where a person would forget all but the marks. So once in a
    long while it solves a board that grades a level higher.
    """
    allowed = LEVELS[: LEVELS.index(level) + 1]
    rungs = [rung for rung in _ladder(knowledge.model.genre) if rung.technique.level in allowed]
    matchers = [each for name, each in knowledge.patterns.matchers.items() if name in allowed]
    waves = max(rung.waves for rung in rungs)  # any what-if finds what a glance does
    foreign = [rung for rung in rungs if rung.is_foreign and not (waves and rung is _GLANCE)]

    def others() -> list[int]:
        opening = _first_opening(knowledge, foreign)
        return opening.literals if opening else []

    basics = knowledge.kernel, matchers, waves, others if foreign else None, _CONNECTIVITY in rungs
    if _PLAIN_GEOMETRY[0] not in rungs:
        return Climber(*basics)
    pairs = knowledge.pairs
    pairs.load()
    knowledge.learn([pairs.switch], loops=True)
    return Climber(*basics, knowledge.dual, pairs.dual, bool(knowledge.model.board.shading))
