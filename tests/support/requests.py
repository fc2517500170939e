"""Random requests, such as the editor's page sends."""

import json

from loopsat.design.request import CLUE_SYMMETRIES
from loopsat.desk.draft import Draft
from loopsat.desk.edits import EDITS
from loopsat.desk.palette import palette_of
from loopsat.modelling.pattern import LEVELS
from loopsat.modelling.registry import all_variants
from support.boards import GENRES, VARIANTS

WAYS = "UP", "DOWN", "LEFT", "RIGHT"
ADDITIONS = [*GENRES, *(variant.name for variant in all_variants())]


def edited(draft, name, /, **request):
    """By way of JSON, as the page has it."""
    sent = json.loads(json.dumps({"draft": draft.to_json(), **request}))
    return EDITS[name](Draft.from_json(sent.pop("draft")), **sent)


def some_edit(draft, random):
    at, board = random.choice([*draft.sites] or [(0, 0)]), draft.board
    side = random.randrange(board.height), random.randrange(board.width + 1) - 0.5
    tool = random.choice(["wall", "wall", "line", "cross", "hole", "lock"])
    palette = palette_of(draft.genre)
    token = palette.token(random.choice([*palette.clues, None]))
    common = [
        ("cycle", {"at": at, "by": random.randint(1, 9)}),
        ("put", {"at": at, "token": token or None}),
        ("choose", {"at": at, "token": token}),
        ("type", {"at": at, "keys": "".join(random.choices("0123?wbxSGA", k=2))}),
        ("point", {"at": at, "way": random.choice(WAYS)}),
        ("paint", {"tool": tool, "places": [at, side, side[::-1]]}),
        ("extend", {"way": random.choice(WAYS), "by": random.choice([1, -1])}),
        ("symmetry", {"name": random.choice(["", *CLUE_SYMMETRIES])}),
    ]
    rare = [
        ("genre", {"name": random.choice([*GENRES, *VARIANTS])}),
        ("genre", {"name": f"{board.genre}+{random.choice(ADDITIONS)}"}),
        ("resize", {"width": random.randint(0, 7), "height": random.randint(0, 7)}),
        ("flags", {"flags": random.choice(["", *draft.genre.flags])}),
        ("blank", {}),
    ]
    return random.choice(common * 5 + rare)


def some_question(draft, random):
    level = random.choice(LEVELS)
    return random.choice(
        [
            ("findings", {"level": level}),
            ("candidates", {"at": random.choice([*draft.sites] or [(0, 0)])}),
            ("fixes", {"level": random.choice([level, None]), "only_adds": random.random() < 0.5}),
            ("export", {"to": random.choice(["link", "penpa", "svg", "certificate"])}),
            ("play", {}),
        ]
    )
