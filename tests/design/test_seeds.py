"""The same seed and the same version give the same board."""

from hashlib import sha256

import pytest

import loopsat

# If a digest changes, raise the generator's VERSION. Then replace this number and the digests.
VERSION = 4
BOARDS = [
    ("masyu", {"size": 8}, "d51abc7064f0"),
    ("masyu", {"size": 7, "difficulty": "hard", "symmetry": "half-turn"}, "c59bc7cd6872"),
    ("slitherlink", {"size": 6, "difficulty": "medium"}, "bf64c0608513"),
    ("yajilin", {"size": 7, "effort": 1}, "50f6c488a633"),
    ("koburin", {"size": 6}, "db3f51f81942"),
    ("simple-loop", {"size": 6}, "bd617fd5ad9a"),
    ("balance-loop", {"size": 6}, "3c38e61b3692"),
    ("country-road", {"size": 6, "difficulty": "easy"}, "bd26011c68f7"),
    ("double-back", {"size": 6}, "fe7a62013a74"),
    ("masyu", {"theme": "- - - - - -\n- ? ? - ? -\n" * 3}, "a56fe7541ec5"),
]


@pytest.mark.parametrize(("genre", "options", "digest"), BOARDS)
def test_seeded_boards_change_only_with_the_version(genre, options, digest):
    boards = list(loopsat.generate(genre, seed=1, count=2, **options))
    links = " ".join(loopsat.convert(board.puzzle)[0] for board in boards)
    found = boards[0].to_json()["generator_version"], sha256(links.encode()).hexdigest()[:12]
    assert found == (VERSION, digest)
