"""What Masyu solvers know by sight."""

from loopsat.authoring import Pattern

_NO_TURN = "going one way, the loop could turn neither before nor after {0}"

PATTERNS = (
    Pattern(
        "adjacent-blacks", "easy", 1,
        "{0} and {1} are side by side, so they are not joined",
        """
        b   b   =>   b x b
        """,
    ),
    Pattern(
        "three-whites", "easy", 1,
        "{0} is one of three in a row, so the loop crosses the row at each",
        """
        w   w   w   =>   w x w x w
        """,
    ),
    Pattern(
        "blocked-leg", "easy", 1,
        "a leg of {0} cannot go straight through a cell that has a line across it",
        """
            |            |
        b   .   =>   b x .
        """,
    ),
    Pattern(
        "line-to-whites", "easy", 1,
        "a line points at {0} and {1}, so that way the first would have no turn",
        """
        . - .   w   w   =>   . - . x w x w
        """,
    ),
    Pattern(
        "black-and-whites", "easy", 1,
        "a leg of {0} would leave {1} no turn, as another white follows",
        """
        b   .   w   w   =>   b x .   w   w
        """,
    ),
    Pattern(
        "diagonal-whites", "medium", 3,
        "{1} has whites on both diagonals of one side, so it points away",
        """
            .   w            .   w

            b   .   =>       b x .

            .   w            .   w
        """,
    ),
    Pattern(
        "no-turn", "medium", 3,
        _NO_TURN,
        """
        x       x        x       x
        .   w   .   =>   . x w x .
        x       x        x       x
        """,
    ),
    Pattern(
        "no-turn", "medium", 3,
        _NO_TURN,
        """
        x                x
        .   w   w   =>   . x w x w
        x                x
        """,
    ),
    Pattern(
        "no-turn", "medium", 3,
        _NO_TURN,
        """
        x                    x
        .   w   . - .   =>   . x w x . - .
        x                    x
        """,
    ),
    Pattern(
        "black-and-whites", "easy", 1,
        "a leg of {0} would leave {1} no turn, as a line runs on beyond it",
        """
        b   .   w   . - .   =>   b x .   w   . - .
        """,
    ),
)  # fmt: skip
