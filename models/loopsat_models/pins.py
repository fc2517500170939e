"""What the genres of several lines share: clues that say which line is which."""

from loopsat.authoring import Position, Truth, Vocabulary, all_of


def kept_apart(board: Vocabulary, cell: Position) -> Truth:
    """The line of a pin is its own, and none of another name."""
    others = {name: at for at, name in board.pins.items() if name not in (None, board.pins[cell])}
    strangers = (~board.belongs(cell, other) for other in others.values())
    return board.visits(cell).implies(board.belongs(cell, cell)) & all_of(strangers)
