"""A puzzle's variables and labelled rules as data, which is all the page knows of its genre."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from loopsat.core.geometry import Position
from loopsat.modelling import terrain
from loopsat.modelling.board import CARRIED_RULE, INSIDE_RULE, Board
from loopsat.modelling.graph import nearest_on_board
from loopsat.modelling.model import Model
from loopsat.modelling.rules import FALSE, LOOP_RULE, PATH_RULE, TRUE, Count, Rule
from loopsat.modelling.strands import Loops


def rulebook(model: Model[Any]) -> dict[str, Any]:
    """Variables beyond lines and shading come in two kinds.

    One that a single placed rule uses is that rule's `own`, and the page searches for its value.
    Any other is `derived` from the marks, through the `definitions` and the `parity` clauses. Of
    those, the `carried` ones may also need the rules, since only they give a line its direction.
    """
    board, grid = model.board, model.grid
    drawn = {*range(grid.stop), *map(abs, board.shading.values())}

    def defining(*names: str) -> list[Count]:
        return _counts(*(rule for rule in board.variables.definitions if rule.name in names))

    names = {rule.name for rule in board.variables.definitions}
    # The page follows the lines with code of its own, and needs no definitions for that.
    definitions = defining(*names - {INSIDE_RULE, LOOP_RULE, PATH_RULE})
    defined = _variables([*definitions, *defining(INSIDE_RULE)]) - drawn
    carried = _variables(defining(CARRIED_RULE)) - drawn
    uses = Counter(v for rule in model.rules() for v in _variables(_counts(rule)) - drawn - defined)
    placed = _variables(_counts(*(rule for rule in model.rules() if rule.place)))
    own = {variable for variable in placed if uses[variable] == 1}
    shared = set(uses) - own

    definitions += [c for c in _counts(*model.rules()) if _variables([c]) & shared]
    return {
        **spots(model),
        "crosses": model.line.crosses,
        "tethers": line.tethering(model.puzzle) if isinstance(line := model.line, Loops) else None,
        "tips": list(_tips(model)),
        "given": [TRUE, *grid.closure],
        "givenMarks": given_literals(model),
        "derived": sorted(defined | shared),
        "carried": sorted(carried),
        "arcs": sorted(carried.intersection(board.arcs.values())),
        "definitions": definitions,
        "parity": defining(INSIDE_RULE),
        "rules": [
            rule | {"carries": not carried.isdisjoint(_variables(rule["counts"]))}
            for rule in _instances(model, own, shared)
        ],
    }


def spots(model: Model[Any]) -> dict[str, Any]:
    """The literals of all that can be marked."""
    board, grid = model.board, model.grid
    return {
        "nodes": [[node, position] for position, node in grid.node_at.items()],
        "edges": [[line, *map(board.visits, ends)] for ends, line in grid.lines.items()],
        "shading": [[literal, cell] for cell, literal in board.shading.items() if literal != FALSE],
    }


def given_literals(model: Model[Any]) -> list[int]:
    """The lines and crosses that the board has already."""
    crosses, lines = model.puzzle.given.crosses, model.grid.lines
    return sorted([*(lines[gap] for gap in model.given_lines), *(-lines[gap] for gap in crosses)])


def _tips(model: Model[Any]) -> Iterator[tuple[int, bool]]:
    """The first and the last position of each open line, and whether a stub there is level."""
    for end in model.line.open_ends(model.puzzle):
        tip = nearest_on_board(end, model.grid.rows, model.grid.columns)
        yield model.board.visits(tip), tip[0] == end[0]


def _instances(model: Model[Any], own: set[int], shared: set[int]) -> Iterator[dict[str, Any]]:
    """The rules as the page checks them. One with no place is split into its constraints."""
    places = _places(model.board)
    for rule in model.rules():
        counts = _counts(rule)
        if rule.place is None:
            for count in counts:
                at = {at for variable in _variables([count]) for at in places.get(variable, ())}
                yield {"name": rule.name, "at": sorted(at), "counts": [count]}
        else:
            is_of_a_clue = _is_of_a_clue(model, rule)
            yield {
                "name": rule.name,
                "at": [rule.place],
                "counts": counts,
                "ofClue": is_of_a_clue,
                "waits": is_of_a_clue and _waits_for_the_loop(model, rule),
                "area": None if is_of_a_clue else _area_of(model, rule, places),
                "shares": not shared.isdisjoint(_variables(counts)),
                "own": sorted(_variables(counts) & own),
            }


def _is_of_a_clue(model: Model[Any], rule: Rule) -> bool:
    """Whether the page shows a rule as that of the clue in its cell.

    That includes a board rule which only says what the clue is, or whether the line visits it.
    """
    if rule.place not in model.clue_rules:
        return False
    variables = _variables(_counts(rule)) - {TRUE}
    if rule in model.clue_rules[rule.place] or min(variables, default=0) >= model.grid.stop:
        return True
    is_added = rule.name in (*model.genre.added_rules, *terrain.rules_in_force(model.puzzle))
    return not is_added and variables <= {model.board.visits(rule.place)}


def only_forbids(model: Model[Any], cell: Position) -> bool:
    """Whether all that a clue says is true of an empty board, whatever the other variables are."""
    drawn = range(TRUE + 1, model.grid.stop)

    def holds(literals: Sequence[int], low: int) -> bool:
        return sum(literal == TRUE or -literal in drawn for literal in literals) >= low

    rules = [rule for rule in model.clue_rules[cell] if rule.place == cell]
    own = [r for r in model.board_rules if r.place == cell and _is_of_a_clue(model, r)]
    return all(holds(literals, low) for literals, low, *_ in _counts(*rules, *own))


def _waits_for_the_loop(model: Model[Any], rule: Rule) -> bool:
    """Whether a clue's rule is about inside and outside, and the clue has a count besides."""
    has_count = rule.place is not None and any(r.counts for r in model.clue_rules[rule.place])
    return has_count and not _variables(_counts(rule)).isdisjoint(model.board.inside.values())


def _area_of(
    model: Model[Any], rule: Rule, places: Mapping[int, Sequence[Position]]
) -> Sequence[Position] | None:
    """The cells of the region, gate or patch that a rule in its first cell is about, if any."""
    variables, regions = _variables(_counts(rule)) - {TRUE}, model.puzzle.regions
    reached = sorted({at for variable in variables for at in places.get(variable, ())})
    if rule.place is None or rule.name in model.genre.added_rules:
        return None
    if (
        rule.place in regions.number
        and regions.at(rule.place)[0] == rule.place
        and (rule.counts or {*reached} <= {*regions.at(rule.place)})
    ):
        return regions.at(rule.place)
    return reached if variables <= model.grid.position.keys() and reached[1:] else None


def _places(board: Board[Any]) -> dict[int, Sequence[Position]]:
    grid = board.grid
    return {
        **{node: [position] for position, node in grid.node_at.items()},
        **grid.segments,
        **{abs(literal): [cell] for cell, literal in board.shading.items() if literal != FALSE},
    }


def _counts(*rules: Rule) -> list[Count]:
    """A clause is a count of at least one, so the page needs only one kind of constraint."""
    clauses = [Count(clause, 1, len(clause)) for rule in rules for clause in rule.clauses]
    return [*clauses, *(count for rule in rules for count in rule.counts)]


def _variables(counts: Iterable[Count]) -> set[int]:
    return {abs(literal) for count in counts for literal in (*count.literals, count.when)}
