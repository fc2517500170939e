"""PDF and PNG, as PDFium and Pillow read them back."""

import json
import re
from dataclasses import replace
from io import BytesIO
from itertools import combinations
from pathlib import Path

import pytest

import loopsat
from loopsat.api.pictures import render
from loopsat.modelling.registry import all_genres
from loopsat.pictures.gallery import LAYOUTS
from loopsat.pictures.views import figure_of
from support.commands import MULTIPLE, NONE, UNIQUE, run

pdfium = pytest.importorskip("pypdfium2", reason="needs the extra `print`")
Image = pytest.importorskip("PIL.Image", reason="needs the extra `print`")

EXAMPLES = [loopsat.load(genre.example) for genre in all_genres()]
SMALL = loopsat.load(UNIQUE)
WIDE_FONT = Path("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")


def texts(pdf):
    pages = pdfium.PdfDocument(pdf)
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pages]


def ring(width):
    """A board of any width with one answer."""
    return loopsat.Puzzle("masyu", width, 2, flags=frozenset("f"))


def test_a_png_has_each_mark_where_it_belongs():
    puzzle = loopsat.load("b . .\n. . w\n. . .\n. . .", genre="masyu")
    image = Image.open(BytesIO(render(puzzle, to="png", cell=100)[0])).convert("L")
    assert image.size == (400, 500)
    centres = [(100, 100), (300, 200), (100, 400)]
    assert [image.getpixel(centre) for centre in centres] == [0, 255, 255]
    assert image.getpixel((333, 200)) == image.getpixel((267, 200)) == 0  # the white pearl's rim


def test_a_large_png_is_scaled_unless_its_size_was_asked_for(monkeypatch):
    monkeypatch.setattr("loopsat.pictures.printer.MAX_PIXELS", 10_000)
    data, (warning,) = render(SMALL, to="png")
    assert Image.open(BytesIO(data)).size == (100, 100)
    assert "scaled down to 25" in warning
    with pytest.raises(loopsat.InputError, match="a cell of at most 25"):
        render(SMALL, to="png", cell=26)


@pytest.mark.parametrize(
    ("paper", "size"),
    [
        ("a4", (595, 842)),
        ("Letter", (612, 792)),
        ("6 x 9 in", (432, 648)),
        ("148x210mm", (420, 595)),
    ],
)
def test_a_book_has_rules_puzzles_and_answers(paper, size):
    graded = loopsat.grade(SMALL)
    data, warnings = render([*EXAMPLES, graded, ring(4)], to="pdf", paper=paper, title="Loops")
    pages = texts(data)
    whole = " ".join(pages)
    assert ["without a rating" in warning for warning in warnings] == [True]
    assert pages[0].startswith(f"Loops {len(EXAMPLES) + 2} puzzles")
    for genre in all_genres():
        assert f"How to play {genre.title}" in whole
        assert all(rule in whole for rule in [*genre.rules_in_force().values()][:2])
    assert "marked “full loop”: The loop visits every cell." in whole
    assert "unknown colour" not in whole
    assert f"{len(EXAMPLES) + 1} Masyu 3\u00d73 {graded.rating.level.title()}" in whole
    assert "Masyu 4\u00d72, full loop" in whole
    assert pages[-1].startswith("Answer")
    assert all(page.endswith(f"Loops {number}") for number, page in enumerate(pages, 1))
    for page in pdfium.PdfDocument(data):
        assert tuple(map(round, page.get_size())) == size
        assert pdfium.raw.FPDF_PAGEOBJ_IMAGE not in {item.type for item in page.get_objects()}


@pytest.mark.parametrize("per_page", [None, *LAYOUTS])
def test_nothing_leaves_the_margins_and_no_words_collide(per_page):
    wordy = [replace(puzzle, title="WIDE words " * 40, author="x" * 300) for puzzle in EXAMPLES]
    puzzles = [*wordy, ring(13), ring(2)] * 2
    data, _ = render(puzzles, to="pdf", per_page=per_page, title="Wm " * 200)
    for page in pdfium.PdfDocument(data):
        (width, height), words = page.get_size(), []
        for item in page.get_objects():
            left, bottom, right, top = box = item.get_bounds()
            assert 40 < left <= right < width - 40
            assert 30 < bottom <= top < height - 40
            words += [box] * (item.type == pdfium.raw.FPDF_PAGEOBJ_TEXT)
        for a, b in combinations(words, 2):
            assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]


def test_boards_of_mixed_sizes_are_each_printed_once_in_order():
    widths = [4, 4, 30, 4, 15, 15, 4, 4, 4, 4, 4, 4, 4, 70]
    whole = " ".join(texts(render(map(ring, widths), to="pdf")[0]))
    found = re.findall(r"(\d+) Masyu (\d+)\u00d72", whole)
    assert [(int(n), int(width)) for n, width in found] == list(enumerate(widths, 1))
    with pytest.raises(loopsat.InputError, match="too large for the book"):
        render([ring(71)], to="pdf")


@pytest.mark.parametrize("link", [MULTIPLE, NONE])
def test_python_refuses_a_book_with_a_flawed_puzzle(link, tmp_path):
    for flawed in loopsat.load(link), loopsat.solve(loopsat.load(link)):
        with pytest.raises(loopsat.InputError, match="puzzle 2 cannot go in a book"):
            render([SMALL, flawed], tmp_path / "book.pdf")
    assert list(tmp_path.iterdir()) == []


def test_the_command_names_what_it_leaves_out_and_carries_levels(tmp_path):
    records = [
        {"id": "good", "puzzle": UNIQUE, "rating": {"level": "fiendish"}},
        {"id": "loose", "puzzle": MULTIPLE},
        {"id": "plain", "puzzle": UNIQUE, "rating": 5},
    ]
    done = run("render", "-", "-o", tmp_path / "b.pdf", stdin="\n".join(map(json.dumps, records)))
    assert done.returncode == 1
    assert "loose: left out of the book: it has more than one answer" in done.stderr
    assert "1 of 2 puzzles came without a rating" in done.stderr
    page = texts(tmp_path / "b.pdf")[1]
    first, second = "1 Masyu 3\u00d73 Fiendish Answer: p. 3", "2 Masyu 3\u00d73 Answer: p. 3"
    assert page.startswith(f"Puzzles 1\u20132 {first} {second}")


def test_steps_flow_over_pages_and_none_is_lost():
    explanation = loopsat.explain(loopsat.load("slither/6/6/8dibdgddg1c362c7a"))
    pages = texts(render(explanation, to="pdf")[0])
    numbers = [int(number) for number in re.findall(r"\b(\d+)\. [A-Za-z]", " ".join(pages))]
    assert len(pages) > 1
    assert numbers == list(range(1, len(figure_of(explanation).panels) + 1))


def test_text_stays_text_and_what_cannot_be_drawn_is_named():
    puzzle = loopsat.Puzzle("masyu", 20, 2, title=") Tj \\ (é\x07\ud800 まש")
    data, (warning,) = render(puzzle, to="pdf")
    assert texts(data) == [r") Tj \ (é\x07\ud800 ??"]
    assert "ま ש" in warning


@pytest.mark.skipif(not WIDE_FONT.exists(), reason="needs the DejaVu fonts")
def test_a_font_adds_scripts_but_never_prints_one_backwards():
    data, (warning,) = render(SMALL, to="pdf", title="Петля ש", font=WIDE_FONT)
    assert texts(data) == ["Петля ?"]
    assert warning.endswith("ש; only SVG pictures can show them")


def test_a_bad_font_is_refused():
    with pytest.raises(loopsat.InputError, match="as a TrueType font"):
        render(SMALL, to="pdf", font=__file__)
