"""Why literals hold: the rules and the known literals that they need, and the steps between."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from loopsat.core.geometry import Position
from loopsat.deduction.knowledge import Knowledge
from loopsat.deduction.local_rules import Rank
from loopsat.deduction.patterns import Match
from loopsat.kernel.propagator import ENDLESS
from loopsat.modelling.board import CARRIED_RULE
from loopsat.modelling.graph import OUTSIDE
from loopsat.modelling.rules import FALSE, LOOP_RULE, PATH_RULE, TRUE, Label
from loopsat.modelling.tactic import Finding

LOOP: Label = LOOP_RULE, None
MOST_BOTTLENECKS = 6  # that are compared, since each takes a walk over the board


class Reason(NamedTuple):
    """With no `conclusions`, the premises break the rules. With no `rules`, it is a supposition.

    A `chain` leads from the premises to the conclusions. `area` has the positions that the reason
    speaks of, and `colours` some squares, each with the side of the loop that it is on. `unsaid`
    has the premises that a person would not mark, once their own grounds stand in their place.
    """

    conclusions: Sequence[int]
    rules: Sequence[Label] = ()
    premises: Sequence[int] = ()
    chain: Sequence["Reason"] = ()
    area: Sequence[Position] = ()
    colours: Mapping[Position, bool] = {}
    match: Match | None = None
    words: str = ""
    routine: bool = False
    unsaid: Sequence[int] = ()


def credited(knowledge: Knowledge, cause: int, literals: Sequence[int]) -> dict[int, list[int]]:
    """Group the literals that a cause forces under the plainest cause that also forces each."""
    kernel, rules, grid = knowledge.kernel, knowledge.rules, knowledge.grid
    rank = Rank.PATH if cause in grid.edges else rules[cause].rank
    shares: dict[int, list[int]] = {}
    for literal in literals:
        is_seen = rank > Rank.PATH and abs(literal) < grid.stop
        near = kernel.woken_by([-literal]) if is_seen else []
        rivals = (c for c in near if rules[c].rank < rank and not rules.is_in_a_table(c))
        plainest = next((rival for rival in rivals if literal in kernel.forced_by(rival)), cause)
        shares.setdefault(plainest, []).append(literal)
    return shares


def of_each_case(
    knowledge: Knowledge, cause: int, conclusions: Sequence[int], supposed: Container[int] = ()
) -> list[Reason]:
    """As `of_cause`, but conclusions that rest on different marks get separate reasons."""
    if len(conclusions) < 2 or not knowledge.rules[cause].has_cases:
        return [of_cause(knowledge, cause, conclusions, supposed)]
    cases: dict[tuple[int, ...], list[int]] = {}
    for literal in conclusions:
        premises = knowledge.kernel.premises(cause, [literal], supposed)
        cases.setdefault(tuple(premises), []).append(literal)
    return [of_cause(knowledge, cause, cases[key], supposed) for key in sorted(cases, key=len)]


def of_cause(
    knowledge: Knowledge, cause: int, conclusions: Sequence[int], supposed: Container[int] = ()
) -> Reason:
    """Why one of the kernel's causes forces some literals in the present state.

    `supposed` literals are the first to be left out, since each one kept needs a reason of its own.
    """
    if cause in knowledge.grid.edges:
        premises = knowledge.kernel.loop_premises(cause)
    else:
        premises = knowledge.kernel.premises(cause, conclusions, supposed)
    return in_lines(knowledge, Reason(conclusions, knowledge.rules[cause].labels, premises))


def in_lines(knowledge: Knowledge, reason: Reason) -> Reason:
    """The reason with each passage among its premises replaced by the lines that force it."""
    tables = knowledge.rules.tables
    if not tables or tables.keys().isdisjoint(reason.premises):
        return reason
    rules, premises = [*reason.rules], []
    for literal in reason.premises:
        if table := tables.get(literal):
            premises += knowledge.kernel.premises(table, [literal], tables)
            rules += knowledge.rules[table].labels
        else:
            premises.append(literal)
    return reason._replace(rules=[*dict.fromkeys(rules)], premises=[*dict.fromkeys(premises)])


def of_patterns(knowledge: Knowledge, matches: Iterable[Match]) -> Iterator[Reason]:
    """A reason for each match. Each is made on demand, and concludes only what is still new."""
    model = knowledge.model
    for match in matches:
        news = knowledge.news(match.conclusions)
        if not news:
            continue
        picture, place_of = match.picture, match.place_of
        rules = [(r.name, r.place) for at in picture.clues for r in model.clue_rules[place_of(at)]]
        if picture.names:
            rules += [(rule.name, None) for rule in model.board_rules if rule.place is None]
        within = [at for at in map(place_of, sorted(picture.positions)) if at in model.grid.node_at]
        rules += [(PATH_RULE, at) for at in within] + [LOOP] * match.pattern.needs_more_loop
        yield Reason(news, rules, match.premises, area=[*map(place_of, picture.names)], match=match)


def of_findings(knowledge: Knowledge, findings: Iterable[Finding]) -> Iterator[Reason]:
    own = [(CARRIED_RULE, None)] * knowledge.model.line.is_directed + [LOOP]
    for words, rules, premises, conclusions, area in findings:
        if news := knowledge.news(conclusions):
            yield Reason(news, [*rules, *own], premises, area=area, words=words)


def of_closings(knowledge: Knowledge, literals: Sequence[int]) -> Iterator[Reason]:
    if not (closings := knowledge.kernel.closings()):
        yield of_what_if(knowledge, -literals[0])  # the only path may not close, because of a clue
    for cause, group in groupby(closings, itemgetter(1)):
        if news := knowledge.news(literal for literal, _ in group):
            yield of_cause(knowledge, cause, news)
            return


def of_glances(knowledge: Knowledge, failures: Mapping[int, int]) -> list[Reason]:
    """The reasons for the failures of the lowest owner that break the same rule as its first."""
    first, found = min(failures.values()), []
    for literal in (literal for literal, owner in failures.items() if owner == first):
        with knowledge.glances.heeding(first):
            found.append(of_what_if(knowledge, literal))
    return [each for each in found if each.chain[-1].rules[0] == found[0].chain[-1].rules[0]]


def of_packed_count(knowledge: Knowledge, _literals: Sequence[int]) -> Iterator[Reason]:
    kernel, grid, start = knowledge.kernel, knowledge.grid, knowledge.kernel.length
    edge, cause = kernel.crowded_edges()[0]
    ends = grid.ends[edge]
    kernel.record(ends)
    _, rules, premises, *_ = of_cause(knowledge, cause, [FALSE])
    kernel.undo(start)
    area = [grid.position[end] for end in ends]
    rules = [*rules, *((PATH_RULE, at) for at in area)]
    yield Reason(
        [-edge], rules, [literal for literal in premises if literal not in ends], area=area
    )


def of_quickest_failure(knowledge: Knowledge, literals: Sequence[int]) -> Iterator[Reason]:
    what_ifs = (of_what_if(knowledge, -literal) for literal in literals)
    yield _turned_round(knowledge, min(what_ifs, key=lambda r: (len(r.chain), len(r.premises))))


def _turned_round(knowledge: Knowledge, what_if: Reason) -> Reason:
    """If a what-if rules out one direction of a drawn line, conclude the other direction."""
    arcs = knowledge.model.board.arcs
    for a, b in (ends for ends, arc in arcs.items() if -arc in what_if.conclusions):
        premises = dict.fromkeys([*what_if.premises, knowledge.grid.line(a, b)])
        rules = [*what_if.rules, (CARRIED_RULE, min(a, b))]
        return what_if._replace(conclusions=[arcs[b, a]], rules=rules, premises=[*premises])
    return what_if


def of_what_if(knowledge: Knowledge, supposition: int) -> Reason:
    """The supposition must lead to a contradiction."""
    start = knowledge.kernel.length
    knowledge.kernel.assume([supposition], True)
    return of_conflict(knowledge, start)


def of_conflict(knowledge: Knowledge, start: int) -> Reason:
    """The chain from the supposition at `start` on the trail to the conflict, which it undoes.

    A literal on the way that has no cause was found by a what-if of its own.
    """
    (supposition, _, _), *steps, (clash, cause, horizon) = knowledge.kernel.history(start)
    supposed = {supposition, *(literal for literal, _, _ in steps)}
    knowledge.kernel.undo(horizon)
    _, rules, premises, *_ = of_cause(knowledge, cause, [clash], supposed)
    broken = Reason((), rules, [*premises, -clash] if clash != FALSE else premises)
    links = _links(
        knowledge, steps, broken.premises, supposed, lambda lit: of_what_if(knowledge, -lit)
    )
    knowledge.kernel.undo(start)
    return _joined([-supposition], [Reason([supposition]), *links, broken])


def of_pairs(knowledge: Knowledge, colouring: bool) -> Iterator[Reason]:
    kernel, start = knowledge.kernel, knowledge.kernel.length
    marks = set(knowledge.follow_pairs(ENDLESS, colouring))
    _, *steps = kernel.history(start)
    last = [(literal, cause) for literal, cause, _ in steps if literal in marks]
    if first_cause := last[0][1]:
        goals = [literal for literal, cause in last if cause == first_cause]
    else:
        goals = [
            min(marks, key=lambda mark: (len(kernel.curve(knowledge.pairs.dual, abs(mark))), mark))
        ]
    supposed = {literal for literal, _, _ in steps}
    links = _links(knowledge, steps, goals, supposed, lambda lit: _of_colours(knowledge, lit))
    kernel.undo(start)
    colours = {square: side for link in links for square, side in link.colours.items()}
    yield _joined(goals, links)._replace(colours=colours)


def _links(
    knowledge: Knowledge,
    steps: Sequence[tuple[int, int, int]],
    goals: Iterable[int],
    supposed: Container[int],
    of_uncaused: Callable[[int], Reason],
) -> list[Reason]:
    """Those of the trail's steps that lead to some goals. It undoes the trail as it goes back."""
    wanted, links = set(goals), []
    in_order = sorted(steps, key=itemgetter(2))  # carried literals may have passed the others
    for (cause, horizon), group in groupby(reversed(in_order), itemgetter(1, 2)):
        if literals := [literal for literal, _, _ in group if literal in wanted][::-1]:
            knowledge.kernel.undo(horizon)
            shares = credited(knowledge, cause, literals).items() if cause else ()
            new = [link for share in shares for link in of_each_case(knowledge, *share, supposed)]
            for link in new[::-1] or map(of_uncaused, literals):
                links.append(link)
                wanted.update(link.premises)
    return links[::-1]


def _joined(conclusions: Sequence[int], chain: Sequence[Reason]) -> Reason:
    within = {TRUE, *(literal for link in chain for literal in link.conclusions)}
    premises = {literal for link in chain for literal in link.premises} - within
    rules = dict.fromkeys(label for link in chain for label in link.rules)
    return Reason(conclusions, [*rules], sorted(premises, key=abs), chain)


def _of_colours(knowledge: Knowledge, literal: int) -> Reason:
    """The reason for a gap or pair: colour the faces from one side of it to the other, crossing
    only what is known."""
    faces, squares = knowledge.pairs.faces, list(knowledge.grid.squares)
    crossed = knowledge.kernel.curve(knowledge.pairs.dual, abs(literal))
    face, side = faces[abs(literal)][1], False
    sides = {face: side}
    for way in crossed:
        face, side = sum(faces[abs(way)]) - face, side != (way > 0)
        sides[face] = side
    outer = sides.pop(OUTSIDE, False)
    colours = {squares[face - OUTSIDE - 1]: side != outer for face, side in sides.items()}
    return Reason([literal], [LOOP], crossed, colours=colours)


def of_ways_in(knowledge: Knowledge, literals: Sequence[int]) -> Iterator[Reason]:
    """Of the areas whose border has just one undecided gap, the one with the shortest border."""
    grid = knowledge.grid
    borders = ((knowledge.kernel.curve(knowledge.dual, abs(lit)), lit) for lit in literals)
    border, literal = min(borders, key=lambda each: len(each[0]))
    closed = {*map(abs, border), abs(literal)}
    sides = (_area(knowledge, end, closed) for end in grid.ends[abs(literal)])
    area = [grid.position[node] for node in min(sides, key=len)]
    yield Reason([literal], [LOOP], border, area=area)


def of_connectivity(knowledge: Knowledge, literals: Sequence[int]) -> Iterator[Reason]:
    grid, value = knowledge.grid, knowledge.kernel.value
    area = _area(knowledge, -literals[0], {-literal for literal in knowledge.kernel.literals()})
    elsewhere = next(node for node in grid.nodes if value(node) > 0 and node not in area)
    walls = [-edge for edge in sorted(grid.boundary(area))]
    unknown = [-node for node in area if not value(node)]
    places = sorted(set(map(grid.place.__getitem__, area)))
    yield in_lines(knowledge, Reason(unknown, [LOOP], [elsewhere, *walls], area=places))


def of_bottleneck(knowledge: Knowledge, _literals: Sequence[int]) -> Iterator[Reason]:
    """The smallest area that has only two ways in, with some of the loop on either side."""
    grid, found = knowledge.grid, []
    crosses = {-literal for literal in knowledge.kernel.literals()}
    for one, other, *witnesses in knowledge.kernel.bottlenecks(knowledge.dual)[:MOST_BOTTLENECKS]:
        for node in witnesses:
            area = _area(knowledge, node, crosses | {one, other})
            found.append((len(area), area, [one, other], witnesses))
    _, area, ways, witnesses = min(found)
    walls = [-edge for edge in sorted(grid.boundary(area)) if edge not in ways]
    yield Reason(ways, [LOOP], [*witnesses, *walls], area=[*map(grid.position.__getitem__, area)])


def _area(knowledge: Knowledge, start: int, closed: Container[int]) -> list[int]:
    grid, nodes, seen = knowledge.grid, [start], {start}
    for node in nodes:
        for edge in grid.network.edges_at(node):
            if (other := sum(grid.ends[edge]) - node) not in seen and edge not in closed:
                seen.add(other)
                nodes.append(other)
    return sorted(nodes)
