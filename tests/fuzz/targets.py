"""Each reader as a function of bytes, with seeds. It may return, or raise one of our errors."""

import json
from contextlib import suppress
from dataclasses import replace
from itertools import product
from pathlib import Path
from random import Random

import loopsat
from loopsat import InputError, Sketch
from loopsat.batch.plan import Plan
from loopsat.core.budget import Budget
from loopsat.design.theme import read_theme
from loopsat.desk.analysts import QUESTIONS
from loopsat.desk.draft import Draft
from loopsat.desk.scene import scene
from loopsat.formats.answers import drawing_of
from loopsat.formats.json_puzzle import parse_json
from loopsat.formats.penpa.data import pack, unpack
from loopsat.formats.pieces import read_puzzle
from loopsat.formats.registry import portable_text, write_puzzle
from loopsat.formats.sources import entries
from loopsat.lab.benchmark import Benchmark
from loopsat.lab.solver_output import read_model
from loopsat.modelling.genre import violations
from loopsat.modelling.registry import all_genres, genre_of
from support.boards import CLASSICS, GENRES, example
from support.requests import edited, some_edit, some_question

GOLDEN = Path(__file__).parents[1] / "golden"
BREAK = b"\n=====\n"  # between two files in one input
INPUT, SECOND_INPUT = Path("input"), Path("second-input")  # in the fuzzer's working folder


def solved(genre):
    puzzle = example(genre)
    (answer,) = loopsat.solve(puzzle).solutions
    return replace(puzzle, sketch=Sketch(answer.lines, answer.shaded), title="Reed", author="Ann")


SOLVED = {genre: solved(genre) for genre in GENRES}


def written(*formats, puzzles=None):
    texts = []
    for puzzle, to in product(puzzles or SOLVED.values(), formats):
        for version in puzzle, example(puzzle.genre):
            with suppress(InputError):  # the format cannot hold it
                texts.append(write_puzzle(version, to)[0].encode())
    return texts


def grids(with_regions):
    puzzles = [puzzle for puzzle in SOLVED.values() if bool(puzzle.regions) == with_regions]
    texts = written("grid", puzzles=puzzles)
    return [text.replace(b" ", separator) for text in texts for separator in (b" ", b",")]


def golden(pattern):
    return [path.read_bytes() for path in sorted(GOLDEN.glob(pattern))]


def puzzles(data):
    """Whatever is read must be a puzzle that can be judged, written, and read again."""
    INPUT.write_bytes(data)
    for entry in entries([INPUT]):
        with suppress(InputError):
            assert_sound(entry.puzzle())


def assert_sound(puzzle):
    try:
        violations(genre_of(puzzle), puzzle, puzzle.sketch)
        assert read_puzzle(portable_text(puzzle)) == puzzle
    except InputError as error:
        raise AssertionError(f"a reader let a bad puzzle through: {error}") from error


def inside_penpa(data):
    """No mutation survives compression, so this packs the data after it is mutated."""
    board, _, answer = (part.decode(errors="replace") for part in data.partition(BREAK))
    puzzles(f"m=edit&p={pack(board)}{'&a=' + pack(answer) if answer else ''}".encode())


def penpa_insides():
    boards = [unpack(link.decode().partition("&p=")[2]).encode() for link in written("penpa")]
    return [*boards, boards[0] + BREAK + b'[["24"],["24,25,1"],[],[]]']


def answers(data):
    """The first byte picks the puzzle."""
    puzzle = SOLVED[GENRES[sum(data[:1]) % len(GENRES)]]
    INPUT.write_bytes(data[1:])
    violations(genre_of(puzzle), puzzle, drawing_of(puzzle, INPUT))


def answer_seeds():
    for number, puzzle in enumerate(SOLVED.values()):
        texts = written("grid", "json", "pzprv3", puzzles=[puzzle])
        record = json.dumps(loopsat.solve(puzzle).to_json()).encode()
        for text in *texts, texts[0].partition(b"[solution]\n")[2], record:
            yield bytes([number]) + text


def models(data):
    formula, _, model = data.partition(BREAK)
    INPUT.write_bytes(formula)
    SECOND_INPUT.write_bytes(model)
    read_model(INPUT, SECOND_INPUT)


def runs(data):
    INPUT.write_bytes(data)
    repr(Benchmark.load(INPUT))


def certificates(data):
    INPUT.write_bytes(data)
    if audit := loopsat.audit(INPUT, timeout=1):
        assert loopsat.verify(audit.puzzle).solutions == tuple(filter(None, [audit.answer]))


def plans(data):
    INPUT.write_bytes(data)
    Plan(INPUT, lambda _: None)


def themes(data):
    """The first byte picks the genre."""
    INPUT.write_bytes(data[1:])
    assert_sound(read_theme(GENERATED[sum(data[:1]) % len(GENERATED)], INPUT, False).puzzle)


def theme_seeds():
    for number, genre in enumerate(GENERATED):
        for grid in written("grid", puzzles=[SOLVED[genre.name]]):
            yield bytes([number]) + grid.replace(b"- -", b"? -")


def requests(data):
    """The first byte picks a draft, each further one an edit, and all of them a question."""
    draft = Draft.of(SOLVED[GENRES[sum(data[:1]) % len(GENRES)]])
    for number, byte in enumerate(data[1:20]):
        name, request = some_edit(draft, Random(256 * number + byte))
        with suppress(InputError):
            draft = edited(draft, name, **request)
    ask_about(draft, Random(data))


def drafts(data):
    """A draft that the browser kept, or one that was saved as a file."""
    ask_about(Draft.from_json({"puzzle": parse_json(data.decode(errors="replace"))}), Random(data))


def ask_about(draft, random):
    assert Draft.from_json(json.loads(json.dumps(scene(draft, ())["draft"]))) == draft
    name, request = some_question(draft, random)
    for part in QUESTIONS[name](Budget(0.1), draft, **request):
        json.dumps(part, default=list)


def sheets():
    links = written("link", puzzles=map(SOLVED.get, CLASSICS))
    rows = b"".join(b'Reed,"Ann, B",%s\r\n' % link for link in links)
    return [(b"Title,Author,Link\r\n" + rows).replace(b",", each) for each in (b",", b";", b"\t")]


GENERATED = [genre for genre in all_genres() if genre.placement.readable]
KANPEN = [
    b"http://www.kanpen.net/yajilin.html?problem=2/3/._17_._/-4_._50_/",
    b"http://www.kanpen.net/masyu.html?problem=2/3/._1_._/2_._._/",
    *(
        b"http://www.kanpen.net/slitherlink.html?" + d
        for d in (b"problem=1/2/3_3_/", b"pzpr=2/1/33")
    ),
]
GRAPHS = [
    b"c a kite\np edge 4 5\ne 1 2\ne 2 3\ne 3 4\ne 4 1\ne 1 3\n",
    b"NAME : a\nTYPE : HCP\nDIMENSION : 3\nEDGE_DATA_SECTION\n1 2\n2 3\n3 1\n-1\nEOF\n",
    b"DIMENSION : 3\nEDGE_DATA_FORMAT : ADJ_LIST\nEDGE_DATA_SECTION\n1 2 3 -1\n2 3 -1\n-1\n",
]
TARGETS = {
    "link": (puzzles, written("link")),
    "grid": (puzzles, grids(with_regions=False)),
    "regions": (puzzles, grids(with_regions=True)),
    "pzprv3": (puzzles, written("pzprv3", "pzprv3-link")),
    "tatham": (puzzles, written("tatham")),
    "penpa-link": (puzzles, written("penpa", puzzles=map(SOLVED.get, CLASSICS))),
    "penpa": (inside_penpa, penpa_insides()),
    "kanpen": (puzzles, KANPEN),
    "json": (puzzles, written("json") + golden("puzzle*.json")),
    "graph": (puzzles, GRAPHS),
    "sheet": (puzzles, sheets()),
    "theme": (themes, list(theme_seeds())),
    "plan": (plans, golden("plan-*.toml")),
    "answer": (answers, list(answer_seeds())),
    "model": (models, [BREAK.join(golden("lab/export-v1.*"))]),
    "runs": (runs, golden("lab/bench-v*")),
    "certificate": (certificates, golden("certificates/*.json") + golden("certificate-*")),
    "request": (requests, [bytes([number]) * 6 for number in range(len(GENRES))]),
    "draft": (drafts, written("json")),
}
