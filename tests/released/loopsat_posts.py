"""A plug-in package, as the manual of the last release shows. Only CHANGELOG.md may change it."""

from loopsat.authoring import (
    Bits,
    Direction,
    Genre,
    Loop,
    LoopEncoding,
    Notation,
    Occupancy,
    Overlay,
    Rule,
    SmallNumbers,
    Tokens,
    Violation,
    exactly,
    step,
)


class Posts(Genre):
    name = "posts"
    title = "Posts"
    rules = {
        "post": "The loop avoids every post.",
        "field": "The loop visits every other cell.",
    }
    example = "posts/3/3/10"
    placement = Occupancy("#")
    notation = Notation(link_names=("posts",), link=Bits("#"), grid=Tokens({"#": "p"}))

    def board_rules(self, board):
        for cell in board.puzzle.clues:
            yield Rule("post", cell, [[-board.visits(cell)]])
        yield Rule("field", None, [[-vacant] for vacant in board.vacant().values()])

    def clue_rules(self, board, cell, clue):
        return []

    def check(self, puzzle, drawing):
        for cell in puzzle.cells():
            if drawing.visits(cell) == (cell in puzzle.clues):
                yield Violation("post" if cell in puzzle.clues else "field", cell, "wrong here")

    def true_clues(self, puzzle, answer, cell):
        return [] if answer.visits(cell) else ["#"]

    def is_clue(self, clue):
        return clue == "#"

    def label(self, clue):
        return "#"


class Fences(Genre):
    name = "fences"
    title = "Fences"
    rules = {"number": "A number counts the sides of its cell that are on the loop."}
    example = "fences/1/1/4"
    line = Loop(on_grid_lines=True)
    placement = Overlay({0: 0.1, 1: 0.3, 2: 0.3, 3: 0.3})
    notation = Notation(link_names=("fences",), link=SmallNumbers())

    def clue_rules(self, board, cell, clue):
        yield Rule("number", cell, counts=[exactly(clue, board.sides(cell))])

    def check(self, puzzle, drawing):
        for cell, number in puzzle.clues.items():
            if self.true_clues(puzzle, drawing, cell) != [number]:
                yield Violation("number", cell, "another number of sides")

    def true_clues(self, puzzle, answer, cell):
        far = step(step(cell, Direction.DOWN), Direction.RIGHT)
        near = sum(answer.has_line(cell, way) for way in (Direction.DOWN, Direction.RIGHT))
        return [near + sum(answer.has_line(far, way) for way in (Direction.UP, Direction.LEFT))]

    def is_clue(self, clue):
        return clue in range(5)

    def label(self, clue):
        return str(clue)


class EveryCut(LoopEncoding):
    lazy = True

    def cuts(self, loops):
        for loop, other in zip(loops, [*loops[1:], loops[0]]):
            self.expect(len(self.graph.edges_along(loop)))
            anchored = any(set(anchor).isdisjoint(loop) for anchor in self.anchors)
            yield [-loop[0], *([] if anchored else [-other[0]]), *self.graph.boundary(loop)]
