"""What solvers know by sight where the loop misses only shaded cells, which lie apart."""

from loopsat.authoring import Pattern

PATTERNS = (
    Pattern(
        "dead-end", "easy", 1,
        "{A} has only two ways out, so to shade {B} would leave it a dead end",
        """
          x              x
        x A   B   =>   x A   *
        """,
    ),
    Pattern(
        "corridor", "easy", 1,
        "{A} lies in a corridor, so to shade {B} would leave it a dead end",
        """
        x            x
        A   B   =>   A   *
        x            x
        """,
    ),
)  # fmt: skip
