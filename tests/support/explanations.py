"""Explanations that several tests read."""

from functools import cache

import loopsat
from support.boards import CLASSICS, example

# Boards with techniques and wordings that the others lack.
RARE = {
    "masyu": [
        "mashu/7/7/0b02060001i903400",
        "mashu/7/7/00o9019i093099400",
        "mashu/7/7/000ab20i300040010",
        "mashu/7/7/i0i01202400043000",
        "mashu/6/6/i003i3i30309",
    ],
    "haisu": ["haisu/4/4/1411bn8h7gh1i1m1g"],
    "pipelink": ["pipelink/5/5/jcjakbqdh"],
    "slitherlink": ["slither/7/7/j8322c8cdg326b685871adcb"],
}


@cache
def explained(genre):
    chosen = [loopsat.explain(loopsat.load(link)) for link in RARE.get(genre, ())]
    if genre not in CLASSICS:
        return [loopsat.explain(example(genre)), *chosen]
    boards = [
        *loopsat.generate(genre, size=7, seed=1, count=6),
        *loopsat.generate(genre, size=7, seed=2, count=3, difficulty="medium"),
    ]
    return [*(loopsat.explain(board.puzzle) for board in boards), *chosen]
