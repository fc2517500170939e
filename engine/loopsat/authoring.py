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
    cells_at,
    heading,
    is_side,
    place_name,
    side,
    step,
)
from loopsat.core.puzzle import Puzzle
from loopsat.core.regions import Region, areas
from loopsat.core.shapes import (
    GREY,
    INK,
    PAPER,
    Circle,
    Polygon,
    Shape,
    Stroke,
    Text,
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
    Codes,
    ColouredArrows,
    Letters,
    Number,
    Numbers,
    SmallNumbers,
    Triples,
)
from loopsat.formats.link_reader import LinkReader
from loopsat.formats.pzprv3_blocks import FileReader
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
from loopsat.modelling.layout import Layout, Occupancy, Overlay, Sites
from loopsat.modelling.line import CrossingLoop, CrossingPath, DirectedLoop, Loop, OpenPath
from loopsat.modelling.notation import Notation, Scheme, TathamGame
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
    "Circle",
    "Clause",
    "Codes",
    "ColouredArrows",
    "Count",
    "CrossingLoop",
    "CrossingPath",
    "DirectedLoop",
    "Direction",
    "Drawing",
    "FileReader",
    "Genre",
    "GridArrows",
    "InputError",
    "KanpenArrows",
    "Label",
    "Layout",
    "Letters",
    "LinkReader",
    "Loop",
    "LoopEncoding",
    "LoopPropagator",
    "Notation",
    "Number",
    "NumberTokens",
    "Numbers",
    "Occupancy",
    "OpenPath",
    "Overlay",
    "Pattern",
    "PenpaArrows",
    "Polygon",
    "Position",
    "Puzzle",
    "Pzprv3Arrows",
    "Region",
    "RootedEncoding",
    "Rule",
    "Scheme",
    "Shape",
    "Sites",
    "SmallNumbers",
    "Stroke",
    "Symmetry",
    "TathamGame",
    "Text",
    "Tokens",
    "Triples",
    "Violation",
    "areas",
    "arrow_numeral",
    "cells_at",
    "corner_numeral",
    "crescent",
    "disc",
    "exactly",
    "frame",
    "heading",
    "is_side",
    "numeral",
    "place_name",
    "side",
    "step",
    "tile",
]
