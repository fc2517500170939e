"""The same seed and the same version give the same board."""

from hashlib import sha256

import pytest

import loopsat

# If a digest changes, raise the generator's VERSION. Then replace this number and the digests.
VERSION = 3
BOARDS = [
    ("masyu", {"size": 8}, "ea9cb9b60067"),
    ("masyu", {"size": 7, "difficulty": "hard", "symmetry": "half-turn"}, "c49ff8a0dac9"),
    ("slitherlink", {"size": 6, "difficulty": "medium"}, "1d0e1d46755b"),
    ("yajilin", {"size": 7, "effort": 1}, "2f477dc7227f"),
    ("koburin", {"size": 6}, "9ff7ca9f9aeb"),
    ("simple-loop", {"size": 6}, "a1f33832c17a"),
    ("balance-loop", {"size": 6}, "3725b1760b68"),
]


@pytest.mark.parametrize(("genre", "options", "digest"), BOARDS)
def test_seeded_boards_change_only_with_the_version(genre, options, digest):
    boards = list(loopsat.generate(genre, seed=1, count=2, **options))
    links = " ".join(loopsat.convert(board.puzzle)[0] for board in boards)
    found = boards[0].to_json()["generator_version"], sha256(links.encode()).hexdigest()[:12]
    assert found == (VERSION, digest)
