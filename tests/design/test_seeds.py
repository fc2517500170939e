"""The same seed and the same version give the same board."""

from hashlib import sha256

import pytest

import loopsat

# If a digest changes, raise the generator's VERSION. Then replace this number and the digests.
VERSION = 5
BOARDS = [
    ("masyu", {"size": 8}, "4184ef0af255"),
    ("masyu", {"size": 7, "difficulty": "hard", "symmetry": "half-turn"}, "c59bc7cd6872"),
    ("slitherlink", {"size": 6, "difficulty": "medium"}, "bf64c0608513"),
    ("yajilin", {"size": 7, "effort": 1}, "a6880d2ee3c5"),
    ("koburin", {"size": 6}, "50437d341b43"),
    ("simple-loop", {"size": 6}, "6a0a646b38e7"),
    ("balance-loop", {"size": 6}, "5adef1aa53bf"),
    ("country-road", {"size": 6, "difficulty": "easy"}, "bd26011c68f7"),
    ("double-back", {"size": 6}, "e9be0c9b9028"),
    ("masyu", {"theme": "- - - - - -\n- ? ? - ? -\n" * 3}, "a56fe7541ec5"),
]


@pytest.mark.parametrize(("genre", "options", "digest"), BOARDS)
def test_seeded_boards_change_only_with_the_version(genre, options, digest):
    boards = list(loopsat.generate(genre, seed=1, count=2, **options))
    links = " ".join(loopsat.convert(board.puzzle)[0] for board in boards)
    found = boards[0].to_json()["generator_version"], sha256(links.encode()).hexdigest()[:12]
    assert found == (VERSION, digest)
