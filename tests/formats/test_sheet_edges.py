"""A board in a spreadsheet, where an empty row or column at its edge leaves no trace."""

import pytest
from openpyxl import Workbook
from openpyxl.styles import Border, Side

import loopsat
from loopsat import InputError, load
from support.commands import UNIQUE, records, run
from support.corpus import corpus

THIN = Side("thin")


def saved(puzzle, path, borders="", corner=1, size_line=False):
    book = Workbook()
    sheet = book.active
    rows = [row.split() for row in loopsat.convert(puzzle, "grid")[0].splitlines()]
    if size_line:
        sheet.cell(corner, corner, f"{puzzle.width}x{puzzle.height}")
    for r, row in enumerate(rows[-puzzle.height :]):
        for c, token in enumerate(row):
            ends = {"top": r, "left": c, "bottom": puzzle.height - 1 - r, "right": len(row) - 1 - c}
            sides = {name: THIN for name, gap in ends.items() if borders == "all" or not gap}
            if token != "-" or borders:
                cell = sheet.cell(r + corner + size_line, c + corner)
                cell.value = None if token == "-" else int(token) if token.isdigit() else token
                cell.border = Border(**sides if borders else {})
    book.save(path)
    return path


def outcome(path, genre):
    try:
        return load(path, genre=genre)
    except InputError:
        return None


@pytest.mark.sampled
@pytest.mark.parametrize("genre", ["masyu", "yajilin", "slitherlink"])
def test_no_board_is_misread(genre, tmp_path):
    boards = [board.puzzle for board in loopsat.generate(genre, size=5, seed=1, count=8)]
    path, read = tmp_path / "board.xlsx", []
    for puzzle in boards:
        for corner in 1, 3:
            for borders in "all", "frame":
                assert load(saved(puzzle, path, borders, corner), genre=genre) == puzzle
            assert load(saved(puzzle, path, "", corner, size_line=True), genre=genre) == puzzle
            read.append(outcome(saved(puzzle, path, "", corner), genre))
            assert read[-1] in (puzzle, None)
    assert any(read)


@pytest.mark.parametrize("genre", ["masyu", "yajilin", "slitherlink"])
def test_nor_is_a_published_one(genre, tmp_path, stride):
    for record in corpus(genre)[:: 60 * stride]:
        puzzle = load(record["puzzle"])
        assert outcome(saved(puzzle, tmp_path / "board.xlsx"), genre) in (puzzle, None)


def test_an_empty_row_adds_no_column(tmp_path):
    assert load(saved(load(UNIQUE), tmp_path / "board.xlsx"), as_read=True) == load(UNIQUE)


def test_a_tally_is_no_puzzle_and_whole_numbers_stay_whole(tmp_path):
    book = Workbook()
    for row in ("ID", "Title", "Link"), (7.0, 2024.0, UNIQUE):
        book.active.append(row)
    for cell in book.active[2][:2]:
        cell.value, cell.data_type = f"{cell.value:.1f}", "n"  # as Google Sheets writes them
    tally = book.create_sheet("Votes")
    for row in (1, None, 3), (2, 0, None), (None, 3, 1):
        tally.append(row)
    book.save(tmp_path / "entries.xlsx")
    done = run("verify", tmp_path / "entries.xlsx", "--json")
    assert [(r["id"], r["title"]) for r in records(done.stdout)] == [("7", "2024")]
    assert (done.returncode, "skipped the sheet 'Votes'" in done.stderr) == (0, True)
