"""What the genres of several lines share: clues that say which line is which."""

from loopsat.authoring import Position, Truth, Vocabulary, all_of


def is_number(clue: object) -> bool:
    """A number, a ?, or a cipher's letter for one. A clue that a setter adds is no pin."""
    number = getattr(clue, "clue", clue)
    return type(number) is int or number == "?"


def kept_apart(board: Vocabulary, cell: Position) -> Truth:
    """The line through a pin has that pin's name, and no other name."""
    others = {name: at for at, name in board.pins.items() if name not in (None, board.pins[cell])}
    strangers = (~board.belongs(cell, other) for other in others.values())
    return board.visits(cell).implies(board.belongs(cell, cell)) & all_of(strangers)
