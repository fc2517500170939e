"""The same seed and the same version give the same board."""

from hashlib import sha256

import pytest

import loopsat

# If a digest changes, raise the generator's VERSION. Then replace this number and the digests.
VERSION = 8
BOARDS = [
    ("masyu", {"size": 8}, "04869aefc0a9"),
    ("masyu", {"size": 7, "difficulty": "hard", "symmetry": "half-turn"}, "e4a9fed4f3f6"),
    ("slitherlink", {"size": 6, "difficulty": "medium"}, "c9a051530758"),
    ("yajilin", {"size": 7, "effort": 1}, "0a2780b4d5d3"),
    ("koburin", {"size": 6}, "4c83f67f9805"),
    ("simple-loop", {"size": 6}, "b0b958b5d86f"),
    ("balance-loop", {"size": 6}, "6931e986e5b1"),
    ("country-road", {"size": 6, "difficulty": "easy"}, "6dfa590deb98"),
    ("double-back", {"size": 6}, "faceb98c86db"),
    ("masyu", {"theme": "- - - - - -\n- ? ? - ? -\n" * 3}, "f9b8d67de778"),
]


@pytest.mark.parametrize(("genre", "options", "digest"), BOARDS)
def test_seeded_boards_change_only_with_the_version(genre, options, digest):
    boards = list(loopsat.generate(genre, seed=1, count=2, **options))
    links = " ".join(loopsat.convert(board.puzzle)[0] for board in boards)
    found = boards[0].to_json()["generator_version"], sha256(links.encode()).hexdigest()[:12]
    assert found == (VERSION, digest)
