"""Nagenawa: rectangles, which may cross, through so many cells of each region."""

from loopsat.authoring import CrossingLoops, Genre, Notation, Number, Numbers, NumberTokens
from loopsat_models.rectangles import Rectangles
from loopsat_models.regions import VisitedCells


class Nagenawa(Genre[Number]):
    name, title = "nagenawa", "Nagenawa"
    line = CrossingLoops()
    parts = Rectangles(), VisitedCells()
    example = "nagenawa/6/6/p5f77hkd781q1236h421"
    usual_clue_share, usual_region_size = 0.2, 3.8
    notation = Notation(
        link_names=("nagenawa",),
        link=Numbers(),
        pzprv3=NumberTokens("-"),
        pzprv3_walls=False,
        pzprv3_notes="after",
        penpa_tag="nagenawa",
    )
