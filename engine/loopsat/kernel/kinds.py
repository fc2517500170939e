"""The kinds of constraint. They stand apart so that each compiled module can keep a C copy."""

CLAUSE = 0
COUNT = 1
CHAIN = 2
"""A count in which some neighbouring literals cannot both be true."""
TABLE = 3
PAIRS = 4
"""A table that also reads, and finds, what is known of pairs of its variables."""
