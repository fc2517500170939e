"""Random boards under variants, hybrids and terrain, with their answers by brute force.

The main genres have a brute force of their own for that. For any other, the answers follow from
those of plain boards: a further rule filters them, and a vague number unites them.
"""

import json
from dataclasses import replace
from itertools import pairwise, permutations, product

import loopsat
from loopsat.modelling.registry import genre_named, genre_of
from loopsat_models.variants.cipher import Letter
from support import brute_force
from support import brute_variants as brute
from support.boards import CLASSICS, GENRES, planted_puzzle, with_a_random_clue
from support.brute_force import edges

ANYWHERE = [["full"], ["short"], ["sheep"]]
NUMBERS = [["liar"], ["off-by-one"], ["cipher"], ["cipher", "off-by-one"]]
PEARLS = [["alternating"], ["total"], ["grey"]]
SHADING = [["outside"], ["connected"], ["minesweeper"]]
CHOICES = {
    "masyu": [*ANYWHERE, *PEARLS, ["connected"]],
    "slitherlink": ANYWHERE + NUMBERS,
    "yajilin": ANYWHERE + NUMBERS + SHADING + [["cross-sum"]],
    "koburin": ANYWHERE + NUMBERS + SHADING,
    "yajilin+masyu": ANYWHERE + NUMBERS + SHADING + PEARLS,
    "masyu+koburin": ANYWHERE + NUMBERS + PEARLS,
}
CLASHES = {"liar", "cipher"}, {"liar", "off-by-one"}, {"minesweeper", "cross-sum"}


def blank_board(base, random):
    added = {name for each in random.sample(CHOICES[base], random.randint(0, 3)) for name in each}
    if any(clash <= added for clash in CLASHES):
        return blank_board(base, random)
    sizes = [(3, 3), (2, 4)] if base == "slitherlink" else [(4, 4), (4, 4), (3, 5)]
    board = brute.Board(
        [*base.split("+"), *sorted(added)],
        *sizes["liar" not in added and random.randrange(len(sizes))],
    )
    if random.random() < 0.4:
        board.holes = {*random.sample(sorted(board.cells), random.randint(1, 2))}
    if board.on_sides and random.random() < 0.4 and board.holes.isdisjoint([(1, 1), (1, 2)]):
        board.large = [(1, 1), (1, 2)]
    return board if board.loops() else blank_board(base, random)


def with_clues_of(board, loop, random):
    """Most of them are true of the loop, as the variants would have them."""
    names, tokens = board.names, {}
    missed = board.cells - {*board.large[1:]} - (set() if board.on_sides else {*loop})
    share = 1 if "liar" in names and board.on_sides else random.choice([0.3, 0.6, 1])
    chosen = [cell for cell in sorted(missed) if random.random() < share]
    liars = {*enumerate(random.sample(range(board.width), board.width))}
    for cell in chosen:
        if "sheep" in names and random.random() < 0.4:
            tokens[cell] = "WS"[brute.is_enclosed(cell, loop)]
        elif board.on_sides or board.shades:
            has_arrow = "yajilin" in names and not {"minesweeper", "cross-sum"} & {*names}
            arrow = random.choice("eswn") * has_arrow
            number = brute.truth(board, loop, missed - {*chosen}, cell, arrow)
            if "off-by-one" in names or ("liar" in names and cell in liars):
                number += random.choice([-1, 1]) if 0 < number < 4 else -1 if number else 1
            number = min(number, 4) if "koburin" in names else number  # a 5 would be refused
            is_letter = "cipher" in names and number < 3 and cell not in board.large
            tokens[cell] = ("AB"[number % 2] if is_letter else str(number)) + arrow
    for cell in loop if "masyu" in names else ():
        if (colour := brute.colour(loop, cell)) and ("total" in names or random.random() < 0.4):
            tokens[cell] = "w" if "grey" in names else colour
    lines = {random.choice(sorted(edges(loop), key=sorted))} if random.random() < 0.3 else set()
    others = sorted(edges(random.choice(board.loops())) - edges(loop), key=sorted)
    crosses = {*others[: random.random() < 0.3]}
    return replace(board, tokens=tokens, lines=lines, crosses=crosses)


def random_board(base, random):
    blank = blank_board(base, random)
    for loop in random.choices(blank.loops(), k=random.choice([1, 200, 200])):
        if brute.shading(board := with_clues_of(blank, loop, random), loop) is not None:
            break
    return board


def puzzle_of(board):
    record = {
        "format": "loopsat",
        "version": 4,
        "genre": "+".join(board.names),
        "width": board.width,
        "height": board.height,
        "clues": [[*cell, token] for cell, token in board.tokens.items()],
        "holes": [*board.holes],
        "large_cells": [board.large] if board.large else [],
        "given": {"lines": [*map(sorted, board.lines)], "crosses": [*map(sorted, board.crosses)]},
    }
    return loopsat.load(json.dumps(record))


def stack_of_a_main_genre(random):
    board = random_board(random.choice([*CHOICES]), random)
    return puzzle_of(board), brute.answers(board)


def lines_of(genre, loop):
    is_a_path = genre in ("haisu", "ice-barn", "icelom")
    return frozenset(map(frozenset, pairwise(loop))) if is_a_path else edges(loop)


def answers(puzzle):
    """Each as its lines and its shading."""
    return {(lines_of(puzzle.genre, loop), shaded) for loop, shaded in brute_force.answers(puzzle)}


def named(puzzle, addition, **changes):
    return replace(puzzle, genre=f"{puzzle.genre}+{addition}", **changes)


def with_short_runs(puzzle, found, random):
    def is_short(lines):
        onward = (
            {frozenset((r + k * (r1 - r), c + k * (c1 - c)) for k in ks) for ks in ((1, 2), (2, 3))}
            for (r, c), (r1, c1) in map(sorted, lines)
        )
        return not any(map(lines.issuperset, onward))

    return named(puzzle, "short"), {answer for answer in found if is_short(answer[0])}


def with_a_given_mark(puzzle, found, random):
    gaps = sorted({tuple(sorted(line)) for lines, _ in found for line in lines})
    gap, is_line = random.choice(gaps or [((0, 0), (0, 1))]), random.random() < 0.5
    given = loopsat.Sketch(**{"lines" if is_line else "crosses": frozenset([gap])})
    return replace(puzzle, given=given), {a for a in found if (frozenset(gap) in a[0]) == is_line}


# In these, a hole is no more than a cell that the line cannot enter.
SPARSE = "masyu balance-loop geradeweg shingoki linesweeper tapa-like-loop numberlink reflect-link"


def with_a_hole(puzzle, found, random):
    hole = random.choice(puzzle.cells())
    if puzzle.genre not in SPARSE.split() or puzzle.flags or hole in puzzle.clues:
        return puzzle, found
    kept = {answer for answer in found if not any(hole in line for line in answer[0])}
    return replace(puzzle, holes=frozenset([hole])), kept


def with_vague_numbers(puzzle, random):
    """Up to two numbers are left, as letters or off by one."""
    places = [at for at, clue in puzzle.clues.items() if type(clue) is int]
    most = 1 if len(brute_force.loops_on(puzzle)) > 30 else 2  # or it would take long
    puzzle, places = puzzle.with_clues(dict.fromkeys(places[most:])), places[:most]
    if not places or (puzzle.genre == "country-road" and puzzle.flags):  # where 0 is special
        raise loopsat.InputError("it has no plain numbers")
    least = int(puzzle.genre in ("geradeweg", "country-road"))
    numbers = {*filter(genre_named(puzzle.genre).is_clue, range(least, len(puzzle.cells()) + 5))}
    if random.random() < 0.5:
        readings = permutations(numbers, len(places))
        letters = {at: Letter(letter, 1) for at, letter in zip(places, "AB")}
        varied = named(puzzle.with_clues(letters), "cipher")
    else:
        readings = product(*({puzzle.clues[at] + e for e in (-1, 1)} & numbers for at in places))
        varied = named(puzzle, "off-by-one")
    genre_of(varied)
    return varied, {a for r in readings for a in answers(puzzle.with_clues(dict(zip(places, r))))}


def with_a_partner(puzzle, random):
    """A second genre's clues go on the free places."""
    genre, partner = genre_named(puzzle.genre), genre_named(random.choice(GENRES))
    if partner.layout or partner.line != genre.line or genre.line.is_open or partner is genre:
        raise loopsat.InputError("they do not go together")
    other = loopsat.Puzzle(partner.name, puzzle.width, puzzle.height)
    for _ in range(random.randrange(4)):
        other = with_a_random_clue(other, random)
    other = other.with_clues(
        {at: None for at, clue in other.clues.items() if at in puzzle.clues or genre.is_clue(clue)}
    )
    pair = [(puzzle, genre, partner), (other, partner, genre)]
    for board, own, second in pair:
        demands_all = (
            second.fills_board or second.notation.shading or (second is genre and puzzle.flags)
        )
        if demands_all and any(map(own.blocks, board.clues.values())):
            raise loopsat.InputError("a clue cell would be exempt from the other's rule")
    if genre.notation.shading and partner.notation.shading:
        raise loopsat.InputError("they would share their shading")
    ice = {at: clue for at, clue in puzzle.clues.items() if clue == "ice" and partner.is_clue(clue)}
    theirs = dict(answers(other.with_clues(ice)))  # Barns and Ice Walk share their ice
    both = {(lines, shaded | theirs[lines]) for lines, shaded in answers(puzzle) if lines in theirs}
    return named(puzzle.with_clues(other.clues), partner.name), both


def plain_board(random):
    return (puzzle := planted_puzzle(random.choice([*GENRES, *CLASSICS]), random)), answers(puzzle)


def stack_of_any_genre(random):
    while True:
        base = planted_puzzle(random.choice(GENRES), random)
        try:
            change = random.choice([with_vague_numbers, with_a_partner, with_a_partner, None])
            puzzle, found = (
                change(base, random) if change else with_a_hole(base, answers(base), random)
            )
            for further in with_short_runs, with_a_given_mark:
                if random.random() < 0.3 and not (
                    further is with_short_runs and base.genre in ("ice-barn", "icelom")
                ):
                    puzzle, found = further(puzzle, found, random)
            genre_of(puzzle)
        except loopsat.InputError:  # the stack makes no sense, and is refused
            continue
        if puzzle != base:
            return puzzle, found
