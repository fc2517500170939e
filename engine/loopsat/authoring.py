"""Everything needed to write a rule, a clue, a genre or an encoding. See docs/extending.md."""

from loopsat.core.answer import Drawing, Sketch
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
    cells_round,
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
    bar,
    corner_numeral,
    crescent,
    disc,
    frame,
    numeral,
    pointer,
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
from loopsat.modelling.composer import Composer, Composition, Solve
from loopsat.modelling.facts import Fact
from loopsat.modelling.genre import Genre
from loopsat.modelling.layout import Layout, Occupancy, Overlay, Sites
from loopsat.modelling.line import CrossingLoop, CrossingPath, DirectedLoop, Loop, OpenPath
from loopsat.modelling.notation import Notation, Scheme, TathamGame
from loopsat.modelling.part import Part
from loopsat.modelling.pattern import Pattern
from loopsat.modelling.rules import FALSE, TRUE, Clause, Count, Label, Rule, Violation, exactly
from loopsat.modelling.strands import CrossingLoops, Loops, Paths
from loopsat.modelling.tactic import Finding, Tactic, Value
from loopsat.modelling.variation import Parts, Stage, variant
from loopsat.solving.encodings.base import LoopEncoding
from loopsat.solving.encodings.eager import RootedEncoding
from loopsat.solving.encodings.propagation import LoopPropagator
from loopsat.vocabulary.clues import CLUE_CELL, Claim, Clues, Look, Symbols
from loopsat.vocabulary.encoder import Encoder
from loopsat.vocabulary.expressions import Ordinal, Quantity, Truth, all_of, any_of, combined, count
from loopsat.vocabulary.numbers import Measures
from loopsat.vocabulary.own_clues import measure, symbol
from loopsat.vocabulary.own_rules import Cases, rule, stated
from loopsat.vocabulary.words import Vocabulary, turns_exactly_if

__all__ = [
    "CLUE_CELL",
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
    "Cases",
    "Circle",
    "Claim",
    "Clause",
    "Clues",
    "Codes",
    "ColouredArrows",
    "Composer",
    "Composition",
    "Count",
    "CrossingLoop",
    "CrossingLoops",
    "CrossingPath",
    "DirectedLoop",
    "Direction",
    "Drawing",
    "Encoder",
    "Fact",
    "FileReader",
    "Finding",
    "Genre",
    "GridArrows",
    "InputError",
    "KanpenArrows",
    "Label",
    "Layout",
    "Letters",
    "LinkReader",
    "Look",
    "Loop",
    "LoopEncoding",
    "LoopPropagator",
    "Loops",
    "Measures",
    "Notation",
    "Number",
    "NumberTokens",
    "Numbers",
    "Occupancy",
    "OpenPath",
    "Ordinal",
    "Overlay",
    "Part",
    "Parts",
    "Paths",
    "Pattern",
    "PenpaArrows",
    "Polygon",
    "Position",
    "Puzzle",
    "Pzprv3Arrows",
    "Quantity",
    "Region",
    "RootedEncoding",
    "Rule",
    "Scheme",
    "Shape",
    "Sites",
    "Sketch",
    "SmallNumbers",
    "Solve",
    "Stage",
    "Stroke",
    "Symbols",
    "Symmetry",
    "Tactic",
    "TathamGame",
    "Text",
    "Tokens",
    "Triples",
    "Truth",
    "Value",
    "Violation",
    "Vocabulary",
    "all_of",
    "any_of",
    "areas",
    "arrow_numeral",
    "bar",
    "cells_at",
    "cells_round",
    "combined",
    "corner_numeral",
    "count",
    "crescent",
    "disc",
    "exactly",
    "frame",
    "heading",
    "is_side",
    "measure",
    "numeral",
    "place_name",
    "pointer",
    "rule",
    "side",
    "stated",
    "step",
    "symbol",
    "tile",
    "turns_exactly_if",
    "variant",
]
