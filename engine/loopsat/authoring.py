"""Everything needed to write a genre or an encoding. See docs/extending.md."""

from loopsat.core.answer import Drawing
from loopsat.core.errors import InputError
from loopsat.core.geometry import (
    DOWN,
    LEFT,
    RIGHT,
    UP,
    Direction,
    Position,
    Symmetry,
    place_name,
    step,
)
from loopsat.core.puzzle import Puzzle
from loopsat.core.regions import Region
from loopsat.core.shapes import (
    GREY,
    INK,
    PAPER,
    Shape,
    Stroke,
    arrow_numeral,
    corner_numeral,
    crescent,
    disc,
    frame,
    numeral,
    tile,
)
from loopsat.formats.link_bodies import (
    ArrowNumbers,
    Bits,
    ColouredArrows,
    Letters,
    Number,
    Numbers,
    SmallNumbers,
    Triples,
)
from loopsat.formats.spellings import (
    GridArrows,
    KanpenArrows,
    NumberTokens,
    PenpaArrows,
    Pzprv3Arrows,
    Tokens,
)
from loopsat.modelling.board import Board
from loopsat.modelling.genre import Genre
from loopsat.modelling.layout import Layout, Occupancy, Overlay
from loopsat.modelling.line import CrossingLoop, Loop
from loopsat.modelling.notation import Notation, TathamGame
from loopsat.modelling.pattern import Pattern
from loopsat.modelling.rules import FALSE, TRUE, Clause, Count, Label, Rule, Violation, exactly
from loopsat.solving.encodings.base import LoopEncoding
from loopsat.solving.encodings.eager import RootedEncoding
from loopsat.solving.encodings.propagation import LoopPropagator

__all__ = [
    "DOWN",
    "FALSE",
    "GREY",
    "INK",
    "LEFT",
    "PAPER",
    "RIGHT",
    "TRUE",
    "UP",
    "ArrowNumbers",
    "Bits",
    "Board",
    "Clause",
    "ColouredArrows",
    "Count",
    "CrossingLoop",
    "Direction",
    "Drawing",
    "Genre",
    "GridArrows",
    "InputError",
    "KanpenArrows",
    "Label",
    "Layout",
    "Letters",
    "Loop",
    "LoopEncoding",
    "LoopPropagator",
    "Notation",
    "Number",
    "NumberTokens",
    "Numbers",
    "Occupancy",
    "Overlay",
    "Pattern",
    "PenpaArrows",
    "Position",
    "Puzzle",
    "Pzprv3Arrows",
    "Region",
    "RootedEncoding",
    "Rule",
    "Shape",
    "SmallNumbers",
    "Stroke",
    "Symmetry",
    "TathamGame",
    "Tokens",
    "Triples",
    "Violation",
    "arrow_numeral",
    "corner_numeral",
    "crescent",
    "disc",
    "exactly",
    "frame",
    "numeral",
    "place_name",
    "step",
    "tile",
]
