"""A chapter's text in Markdown, set line by line so that it can run over pages."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from textwrap import dedent
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from loopsat.core.errors import InputError
from loopsat.core.shapes import INK, Colour, Shape, Stroke, Text
from loopsat.pictures.sheet import FAINT, LEADING, Layer, Sheet, below, column, row

# HTML stays text, and an indented line is no block of code.
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table").disable("code")
_DEEPEST = 12  # levels of its tokens; from 20 on, the parser drops text


class _Run(NamedTuple):
    text: str
    bold: bool = False
    italic: bool = False


def literal(text: str) -> str:
    """The Markdown for plain paragraphs, in which no sign has a meaning."""
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", re.sub(r"(?m)[^\S\n]+$", "", text))


def parsed(text: str) -> SyntaxTreeNode:
    tokens = _MARKDOWN.parse(dedent(text))
    if any(token.level > _DEEPEST for token in tokens):
        raise InputError("its lists or quotes are nested too deeply")
    if any(child.type == "image" for token in tokens for child in token.children or ()):
        raise InputError("a text cannot hold a picture")
    return SyntaxTreeNode(tokens)


@dataclass(frozen=True)
class Typesetter:
    """`measure` gives the width at size 1 of some text, bold or not and italic or not."""

    measure: Callable[[str, bool, bool], float]
    width: float
    size: float
    colour: Colour = INK

    def sheets(self, markdown: str) -> Iterator[Sheet]:
        return self._blocks(parsed(markdown).children)

    def _blocks(self, blocks: Iterable[SyntaxTreeNode]) -> Iterator[Sheet]:
        heading: list[Sheet] = []  # which stays on one page with the line after it
        for block in blocks:
            is_tight = block.type == "paragraph" and block.hidden
            space = self.size * (1.3 if block.type == "heading" else 0.2 if is_tight else 0.7)
            for number, line in enumerate(self._block(block)):
                heading.append(below(0 if number else space, line))
                if block.type != "heading":
                    yield column(heading, 0)
                    heading = []
        yield from heading

    def _block(self, block: SyntaxTreeNode) -> Iterator[Sheet]:
        match block.type:
            case "heading":
                larger = replace(self, size=self.size * {"h1": 1.4, "h2": 1.2}.get(block.tag, 1))
                yield from larger._lines(_runs(block, _Run("", bold=True)))
            case "bullet_list" | "ordered_list":
                yield from self._list(block)
            case "blockquote":
                inner = replace(self, width=self.width - 2 * self.size, colour=FAINT)
                yield from (line.indented(2 * self.size) for line in inner._blocks(block.children))
            case "table":
                yield from self._table([each for part in block.children for each in part.children])
            case "fence":
                yield from self._lines([_Run(block.content)])
            case "hr":
                rule = Stroke(((1, self.size / 2), (self.width - 1, self.size / 2)), 0.75, FAINT)
                yield Sheet(self.width, self.size, [Layer([rule])])
            case _:
                yield from self._lines(_runs(block, _Run("")))

    def _list(self, block: SyntaxTreeNode) -> Iterator[Sheet]:
        first, count = int(block.attrs.get("start", 1)), len(block.children)
        is_ordered = block.type == "ordered_list"
        signs = [f"{first + k}." if is_ordered else "•" for k in range(count)]
        indent = self.size * max(1.6, self.measure(signs[-1], False, False) + 0.6)
        inner = replace(self, width=self.width - indent)
        for sign, item in zip(signs, block.children):
            top, *rest = [*inner._blocks(item.children)] or [self._line([])]
            y = top.height - LEADING * self.size / 2
            mark = Text((indent - 0.5 * self.size, y), sign, self.size, self.colour, "end")
            yield Sheet(self.width, top.height, [Layer([mark]), *top.at(indent, 0)])
            yield from (line.indented(indent) for line in rest)

    def _table(self, rows: Sequence[SyntaxTreeNode]) -> Iterator[Sheet]:
        count = len(rows[0].children)
        cell = replace(self, width=(self.width + self.size) / count - self.size)
        for each in rows:
            cells = (_runs(c, _Run("", bold=c.type == "th")) for c in each.children)
            yield row(
                [column([*cell._lines(runs)] or [cell._line([])], 0) for runs in cells], self.size
            )

    def _lines(self, runs: Iterable[_Run]) -> Iterator[Sheet]:
        line: list[_Run] = []
        for word in self._words(runs):
            if line and (not word or self._span([*line, *word]) > self.width):
                yield self._line(line)
                line = []
            line += word
        if line:
            yield self._line(line)

    def _words(self, runs: Iterable[_Run]) -> Iterator[list[_Run]]:
        """Each has its space at its end. An empty one breaks the line."""
        word: list[_Run] = []
        for run in *runs, _Run(" "):
            for piece in re.findall(r"\n|[ \t]+|[^ \t\n]+", run.text):
                if piece.strip(" \t\n"):
                    word.append(run._replace(text=piece))
                    continue
                if self._span(word) > self.width:  # so it is broken anywhere
                    *signs, word = ([r._replace(text=sign)] for r in word for sign in r.text)
                    yield from signs
                if word:
                    yield [*word[:-1], word[-1]._replace(text=f"{word[-1].text} ")]
                if piece == "\n":
                    yield []
                word = []

    def _span(self, line: Sequence[_Run]) -> float:
        return self.size * sum(self.measure(*run) for run in _joined(line))

    def _line(self, line: Sequence[_Run]) -> Sheet:
        shapes: list[Shape] = []
        x, y = 0.0, LEADING * self.size / 2
        for run in _joined(line):
            shapes.append(Text((x, y), run.text, self.size, self.colour, "start", *run[1:]))
            x += self.size * self.measure(*run)
        return Sheet(self.width, 2 * y, [Layer(shapes)])


def _runs(node: SyntaxTreeNode, style: _Run) -> Iterator[_Run]:
    for child in node.children:
        bold, italic = style.bold or child.type == "strong", style.italic or child.type == "em"
        if child.children or child.type in ("inline", "link"):
            yield from (inner := [*_runs(child, _Run("", bold, italic))])
            address = _MARKDOWN.normalizeLinkText(str(child.attrs.get("href", "")))
            if address.removeprefix("mailto:") not in "".join(run.text for run in inner):
                yield style._replace(text=f" ({address})")
        else:
            breaks = {"softbreak": " ", "hardbreak": "\n"}
            yield style._replace(text=breaks.get(child.type, child.content))


def _joined(line: Iterable[_Run]) -> Iterator[_Run]:
    for style, runs in groupby(line, key=lambda run: run[1:]):
        yield _Run("".join(run.text for run in runs), *style)
