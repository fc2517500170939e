"""What Slitherlink solvers know by sight."""

from loopsat.authoring import Pattern

_CORNER = "no line can come from outside to one corner of {0}"
_THREES = "{0} and {1} are side by side"
_CHAIN = "{0} and {%d} end a diagonal of 2s, so each has its two far sides"

PATTERNS = (
    Pattern(
        "corner-three", "easy", 1,
        _CORNER + ", so it has both sides there",
        """
          x              x
        x .   .        x . - .
            3     =>     | 3
          .   .          .   .
        """,
    ),
    Pattern(
        "corner-one", "easy", 3,
        _CORNER + ", so it has neither side there",
        """
          x              x
        x .   .        x . x .
            1     =>     x 1
          .   .          .   .
        """,
    ),
    Pattern(
        "adjacent-threes", "easy", 1,
        _THREES + ", so the loop winds between them",
        """
                              x
        .   .   .         .   .   .
          3   3     =>    | 3 | 3 |
        .   .   .         .   .   .
                              x
        """,
        needs_more_loop=True,
    ),
    Pattern(
        "adjacent-threes", "easy", 1,
        _THREES + ", so each has its far side",
        """
                              x
        .   .   .         .   .   .
          3   3     =>    | 3   3 |
        .   .   .         .   .   .
                              x
        """,
    ),
    Pattern(
        "diagonal-threes", "easy", 1,
        "{0} and {1} touch at a corner, so each has its two far sides",
        """
        .   .             . - .
          3               | 3
        .   .   .   =>    .   .   .
              3                 3 |
            .   .             . - .
        """,
    ),
    Pattern(
        "line-to-three", "easy", 1,
        "a line arrives at {0}, so it gets just one side at that corner, and needs the far two",
        """
                         x
        - .   .        - .   .
            3     =>       3 |
          .   .          . - .
        """,
    ),
    Pattern(
        "line-to-one", "medium", 5,
        "a line must enter {0} at one corner, and that is its one side",
        """
          x              x
        - .   .        - .   .
            1     =>       1 x
          .   .          . x .
        """,
    ),
    Pattern(
        "line-to-two", "easy", 1,
        "a line arrives at {0}, so it gets just one side at that corner, and needs the other",
        """
                         x
        - .   .        - .   .
            2 x   =>       2 x
          .   .          . - .
        """,
    ),
    Pattern(
        "line-to-two", "easy", 1,
        "a line arrives at {0}, so it gets just one side at that corner, and needs the other",
        """
          |              |
          .   .        x .   .
            2 x   =>       2 x
          .   .          . - .
        """,
    ),
    Pattern(
        "corner-two", "medium", 6,
        _CORNER + ", so just one line comes from outside to each next corner",
        """
          x   x            x   x
        x .   .          x .   . -
            2       =>       2
          .   .            .   .
        """,
    ),
    Pattern(
        "corner-two", "medium", 6,
        _CORNER + ", so just one line comes from outside to each next corner",
        """
          x                x   x
        x .   . -        x .   . -
            2       =>       2
          .   .            .   .
        """,
    ),
    Pattern(
        "three-two-three", "medium", 3,
        _CHAIN % 2,
        """
        .   .                 . - .
          3                   | 3
        .   .   .             .   .   .
              2         =>          2
            .   .   .             .   .   .
                  3                     3 |
                .   .                 . - .
        """,
    ),
    Pattern(
        "three-two-three", "medium", 3,
        _CHAIN % 3,
        """
        .   .                     . - .
          3                       | 3
        .   .   .                 .   .   .
              2                         2
            .   .   .       =>        .   .   .
                  2                         2
                .   .   .                 .   .   .
                      3                         3 |
                    .   .                     . - .
        """,
    ),
    Pattern(
        "ones-on-an-edge", "medium", 5,
        "at one end no line can come between {0} and {1}, so none parts them",
        """
            x                 x
        .   .   .         .   .   .
          1   1     =>      1 x 1
        .   .   .         .   .   .
        """,
    ),
    Pattern(
        "three-and-one", "medium", 3,
        "at one end no line can come between {0} and {1}, so the 3 has its side there",
        """
            x                 x
        .   .   .         . - .   .
          3   1     =>      3   1 x
        .   .   .         .   . x .
        """,
    ),
    Pattern(
        "line-past-two", "medium", 4,
        "one line enters {0} at a corner, so one leaves it at the far one",
        """
          x                x
        - .   .          - .   .
            2       =>       2
          .   .            .   . -
              x                x
        """,
    ),
    Pattern(
        "line-past-two", "medium", 4,
        "one line enters {0} at a corner, so one leaves it at the far one",
        """
          x                x
        - .   .          - .   .
            2       =>       2
          .   . x          .   . x
                               |
        """,
    ),
)  # fmt: skip
