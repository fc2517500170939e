"""Hamiltonian-cycle instances: DIMACS `p edge`, and TSPLIB's `.hcp`. Nodes count from 1."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from loopsat.core.errors import InputError, quoted
from loopsat.core.graph_puzzle import GraphPuzzle, check_graph_size
from loopsat.core.puzzle import Puzzle
from loopsat.formats.format import Format, Lines

_PROBLEM = re.compile(r"\s*p\s+(?:edges?|col)\s+([0-9]{1,12})\s+([0-9]{1,12})\s*$")
_KEY = re.compile(r"\s*(NAME|COMMENT|DIMENSION|CAPACITY|(?:[A-Z_]+_)?(?:TYPE|FORMAT))\s*:(.*)")
_SECTION = re.compile(r"\s*(EDGE_DATA|FIXED_EDGES|DISPLAY_DATA|NODE_COORD)(?:_SECTION)?[\s:]*$")
_COMMENT = re.compile(r"\s*(c\b|$)")
_LONGEST_PREAMBLE = 1000  # lines

Numbered = list[tuple[int, str]]


def graph_ahead(lines: Lines) -> bool:
    """Whether a graph begins here. Comments and keys could begin anything, so look past them."""
    preamble = lines.until(lambda line: not (_COMMENT.match(line) or _KEY.match(line)))
    seen, after = list(islice(preamble, _LONGEST_PREAMBLE)), list(islice(lines.until(), 1))
    lines.put_back(*seen, *after)
    return any(_PROBLEM.match(line) or _SECTION.match(line) for _, line in after)


def _rest(first: str, lines: Lines) -> Iterator[str]:
    """The further lines of a graph: up to the word EOF, the next graph, or the end of the input."""
    has_begun = bool(_PROBLEM.match(first))
    for number, text in lines.until():
        if has_begun and _PROBLEM.match(text):
            lines.put_back((number, text))
            return
        has_begun |= bool(_PROBLEM.match(text))
        yield text
        if text.strip() == "EOF":
            return


def _read(text: str, _context: object) -> Puzzle[Any]:
    lines = [(n, line) for n, line in enumerate(text.splitlines(), 1) if not _COMMENT.match(line)]
    title, fixed = "", list[tuple[int, int]]()
    if problem := _PROBLEM.match(lines[0][1]):
        size, promised = map(int, problem.groups())
        check_graph_size(size)
        edges = [_dimacs_edge(number, line.split(), size) for number, line in lines[1:]]
    else:
        keys, sections = _parts(lines)
        check_graph_size(size := int(keys["DIMENSION"]))
        title, form = keys.get("NAME", ""), keys.get("EDGE_DATA_FORMAT", "EDGE_LIST")
        edges = list(_tsplib_edges(sections["EDGE_DATA"], size, form))
        fixed += _tsplib_edges(sections.get("FIXED_EDGES", [(0, "-1")]), size, "EDGE_LIST")
    graph = GraphPuzzle.of(range(1, size + 1), ((a, b) for a, b in edges if a != b), fixed)
    if missing := set(graph.fixed) - set(graph.edges):
        a, b = min(missing)
        raise InputError(f"the fixed edge from {a + 1} to {b + 1} is no edge of the graph")
    # Some files list each edge both ways.
    if problem and promised not in (len(edges), len(graph.edges)):
        raise InputError(f"the graph should have {promised:,} edges, but {len(edges):,} are listed")
    loops = [f"the edge from {a} to itself is left out" for a, b in edges if a == b]
    return replace(graph, title=title, warnings=tuple(loops[:1]))


def _dimacs_edge(number: int, words: Sequence[str], size: int) -> tuple[int, int]:
    if len(words) != 3 or words[0] != "e":
        found = quoted(" ".join(words))
        raise InputError(f"line {number} of the graph should be like 'e 1 2', not {found}")
    return _node(number, words[1], size), _node(number, words[2], size)


def _node(number: int, word: str, size: int) -> int:
    if not (re.fullmatch("[0-9]{1,12}", word) and 1 <= int(word) <= size):
        raise InputError(f"line {number} of the graph: {quoted(word)} is no node from 1 to {size}")
    return int(word)


def _parts(lines: Numbered) -> tuple[dict[str, str], dict[str, Numbered]]:
    """The keys of a TSPLIB file, and the lines of each section."""
    keys: dict[str, str] = {}
    sections: dict[str, Numbered] = {}
    for number, line in lines:
        if part := _KEY.match(line) or _SECTION.match(line):
            if part[1] in (*keys, *sections) and part[1] != "COMMENT":
                raise InputError(f"line {number} of the graph gives its {part[1]} a second time")
            if part.re is _KEY:
                keys[part[1]] = part[2].strip()
            else:
                sections[part[1]] = section = []
        elif not sections:
            raise InputError(f"line {number} of the graph: {quoted(line)} is out of place")
        else:
            section.append((number, line))
    if not re.match(r"HCP\b", kind := keys.get("TYPE", "HCP")):
        raise InputError(f"the graph's TYPE is {quoted(kind)}, and only HCP can be read")
    if "EDGE_DATA" not in sections or not re.fullmatch("[0-9]{1,12}", keys.get("DIMENSION", "")):
        raise InputError("the graph needs a DIMENSION, its number of nodes, and EDGE_DATA_SECTION")
    return keys, sections


def _tsplib_edges(lines: Numbered, size: int, form: str) -> Iterator[tuple[int, int]]:
    """The edges of a section, which ends with -1.

    An EDGE_LIST has two nodes in each line. An ADJ_LIST repeats a node, its neighbours, and -1.
    """
    if form not in ("EDGE_LIST", "ADJ_LIST"):
        raise InputError(f"the EDGE_DATA_FORMAT must be EDGE_LIST or ADJ_LIST, not {quoted(form)}")
    words = [(n, word) for n, line in lines for word in line.split()]
    lengths = Counter(number for number, _ in words)
    start = None
    for index, (number, word) in enumerate(words):
        if start is None and word in ("-1", "EOF"):
            for later, extra in (each for each in words[index + 1 :] if each[1] != "EOF"):
                raise InputError(f"line {later} of the graph: {quoted(extra)} follows its edges")
            return
        if form == "EDGE_LIST" and lengths[number] != 2:
            raise InputError(
                f"line {number} of the graph should have just two nodes; weights cannot be read, "
                "and lists of neighbours need EDGE_DATA_FORMAT : ADJ_LIST"
            )
        if start is None:
            start = _node(number, word, size)
        elif word == "-1" and form == "ADJ_LIST":
            start = None
        else:
            yield start, _node(number, word, size)
            start = start if form == "ADJ_LIST" else None
    raise InputError("the graph is cut short: its edges do not end with -1 or EOF")


def write_graph(graph: GraphPuzzle) -> str:
    """The graph as DIMACS, or as TSPLIB if it has fixed edges, which DIMACS cannot hold."""
    edges, fixed = ([f"{a + 1} {b + 1}" for a, b in each] for each in (graph.edges, graph.fixed))
    if not fixed:
        return "\ne ".join([f"p edge {graph.width} {len(edges)}", *edges])
    sections = "EDGE_DATA_SECTION", *edges, "-1", "FIXED_EDGES_SECTION", *fixed, "-1"
    return "\n".join([f"DIMENSION : {graph.width}", *sections, "EOF"])


GRAPH_FILE = Format(
    name="graph",
    noun="a graph",
    pattern=re.compile(rf"{_PROBLEM.pattern}|{_KEY.pattern}|{_SECTION.pattern}|\s*c\b"),
    rest=_rest,
    read=_read,
)
