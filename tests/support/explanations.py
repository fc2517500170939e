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
    "dotchi-loop": ["dotchi/8/8/1i4i8p00930gv027ouvvvpv0539000e33ai5acia6m4000"],
    "haisu": ["haisu/4/4/1411bn8h7gh1i1m1g"],
    "pipelink": ["pipelink/5/5/jcjakbqdh"],
    "slitherlink": ["slither/7/7/j8322c8cdg326b685871adcb"],
}
DRAFTS = {
    "castle-wall": ["castle/4/4/i211f"],
    "haisu": ["haisu/4/4/2331a50uh0g1i1j.k"],
    "maxi-loop": ["maxi/4/4/8p04s053./"],
    "reflect-link": ["reflect/4/4/d40f23d"],
    "slalom": [
        "slalom/d/4/4/4271413516214103/7",
        "slalom/d/3/4/11142527431332/3",
        "slalom/d/6/6/6282816151342827i/10",
    ],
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
