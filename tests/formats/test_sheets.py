"""Spreadsheets of submissions, and lines that must not vanish."""

import csv
import json
from zipfile import ZipFile

import openpyxl
import pytest

from loopsat import InputError, convert, load, load_all
from loopsat.formats import workbook
from loopsat.formats.sources import entries
from support.commands import MULTIPLE, UNIQUE, records, run

PENPA = convert(load(MULTIPLE), "penpa")[0]
HEADER = ["Title", "Author", "URL", "Notes"]
ROWS = [
    ["#1 Reed, again", "Zoë", UNIQUE, "see https://example.org/reed?lang=en"],
    ["Tide", "Ann", PENPA, 'two lines,\nand a "quote"'],
]
WANTED = [(load(UNIQUE), "#1 Reed, again", "Zoë", ()), (load(MULTIPLE), "Tide", "Ann", ())]


def found(source):
    return [(puzzle, puzzle.title, puzzle.author, puzzle.warnings) for puzzle in load_all(source)]


def saved(folder, rows, delimiter=",", encoding="utf-8"):
    with (folder / "sheet.csv").open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(rows)
    return folder / "sheet.csv"


def saved_workbook(folder, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(folder / "book.xlsx")
    return folder / "book.xlsx"


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize(
    "above",
    [
        [],
        [HEADER],
        [["Entries for May", "", "", ""], [""] * 4, HEADER],
        [["Puzzle name", "Your name", "Link to the puzzle", "Anything else?"]],
        [["Nom", "Par", "Adresse", "Remarques"]],
    ],
)
def test_titles_and_authors_are_kept_under_any_header(tmp_path, above, delimiter):
    rows = [*above, ROWS[0], [""] * 4, ROWS[1], [""] * 4]
    assert found(saved(tmp_path, rows, delimiter, "cp1252")) == WANTED


@pytest.mark.parametrize("order", [(2, 3, 1, 0), (3, 1, 2, 0)])
def test_columns_may_come_in_any_order(tmp_path, order):
    rows = [[row[column] for column in order] for row in (HEADER, *ROWS)]
    assert found(saved(tmp_path, rows)) == WANTED


def test_without_a_header_numbers_dates_and_addresses_are_no_title():
    row = f"7;2024-05-01 10:30;a@example.org;{UNIQUE};Masyu;3x3;Reed;Ann"
    assert found(row) == [(load(UNIQUE), "Reed", "Ann", ())]


def test_a_markdown_table_is_a_sheet():
    table = f"| Setter | Puzzle | Link |\n|---|---|---|\n| Ann | Reed | [play]({UNIQUE}) |"
    assert found(table) == [(load(UNIQUE), "Reed", "Ann", ())]


def test_a_cell_may_hold_a_grid_whose_genre_is_in_another(tmp_path):
    rows = [["Title", "Genre", "Puzzle"], ["Reed", "Koburin", "- 1\n- -"]]
    assert found(saved(tmp_path, rows)) == [(load("koburin/2/2/gbg"), "Reed", "", ())]


@pytest.mark.parametrize("header", [[HEADER], []])
@pytest.mark.parametrize(
    ("link", "cause"),
    [("", "this row has no puzzle"), ("https://short.example/a1", "never fetched")],
)
def test_a_row_without_its_puzzle_is_an_error(tmp_path, header, link, cause):
    bad, good = entries([saved(tmp_path, [*header, ["Fen", "Kim", link, ""], ROWS[0]])])
    assert (bad.title, good.puzzle()) == ("Fen", load(UNIQUE))
    with pytest.raises(InputError, match=cause):
        bad.puzzle()


@pytest.mark.parametrize("start", ["#1 ", "#1 Reed,Ann,", "# 1;", "//,", "#12: Reed "])
def test_a_numbered_line_is_no_comment(start):
    assert list(load_all(f"{start}{MULTIPLE}\n{UNIQUE}")) == [load(MULTIPLE), load(UNIQUE)]


@pytest.mark.parametrize(
    "text",
    [
        f"{UNIQUE}\n# {MULTIPLE}",
        f"{UNIQUE}\n// was {MULTIPLE}",
        f"Reed\n# from {MULTIPLE}\nb--\n---\n--b",
    ],
)
def test_a_puzzle_that_is_passed_over_gets_a_word(text):
    with pytest.warns(UserWarning, match="arg1:2: warning: skipped"):
        assert load(text) == load(UNIQUE)
    done = run("verify", "-", "--brief", stdin=text)
    assert (done.returncode, done.stderr.partition(" skipped")[0]) == (0, "stdin:2: warning:")


def test_links_of_different_kinds_on_one_line_are_all_read():
    line = ";".join([UNIQUE, PENPA, "3x3t0:i", UNIQUE])
    assert [puzzle.width * puzzle.height for puzzle in load_all(line)] == [9, 6, 9, 9]


def test_a_stray_quote_loses_no_row():
    assert len(found(f'Title,Link\n"Reed,{UNIQUE}\nTide,{MULTIPLE}')) == 2


def test_a_workbook_is_read_without_its_sheets_of_notes(tmp_path):
    path = saved_workbook(tmp_path, Notes=[["Send links by Friday"]], May=[HEADER, *ROWS])
    assert found(path) == WANTED
    assert [entry.id for entry in entries([path])] == [f"{path}:2", f"{path}:3"]


def test_a_workbook_may_hold_grids_and_hyperlinks(tmp_path):
    links = [["Title", "Link"], ["Reed", f'=HYPERLINK("{UNIQUE}","play")'], ["Tide", "play"]]
    path = saved_workbook(
        tmp_path, Grid=[["Slitherlink"], [3, "-", "-"], ["-", "-", 0]], Links=links
    )
    book = openpyxl.load_workbook(path)
    book["Links"]["B3"].hyperlink = PENPA
    book.save(path)
    assert [(entry.place, entry.puzzle()) for entry in entries([path])] == [
        (f"{path}:Grid:1", load("slither/3/2/dh0")),
        (f"{path}:Links:2", load(UNIQUE)),
        (f"{path}:Links:3", load(MULTIPLE)),
    ]


@pytest.mark.parametrize("limit", ["MAX_BYTES", "MAX_CELLS"])
def test_a_workbook_past_a_limit_is_refused(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(workbook, limit, 10_000 if limit == "MAX_BYTES" else 5)
    with pytest.raises(InputError, match="over the limit"):
        load(saved_workbook(tmp_path, May=[HEADER, *ROWS]))


def test_another_kind_of_zip_file_is_refused(tmp_path):
    with ZipFile(tmp_path / "links.zip", "w") as archive:
        archive.writestr("links.txt", UNIQUE)
    with pytest.raises(InputError, match="nor an xlsx workbook"):
        load(tmp_path / "links.zip")


@pytest.mark.parametrize("indent", [None, 2])
def test_a_json_list_holds_records_or_links(indent):
    text = json.dumps([{"id": "a", "puzzle": UNIQUE, "title": "Reed"}, MULTIPLE], indent=indent)
    assert [(entry.id, entry.title, entry.puzzle()) for entry in entries([text])] == [
        ("a", "Reed", load(UNIQUE)),
        ("arg1:1.2", "", load(MULTIPLE)),
    ]


def test_credits_survive_records_and_our_own_table(tmp_path):
    rows = [HEADER, ["=Reed", "Zoë", UNIQUE], ["Fen", "Kim", "masyu/2/2/z"]]
    table = tmp_path / "report.csv"
    graded = run("grade", saved(tmp_path, rows), "--json", "--csv", table).stdout
    assert "=Reed by Zoë" in run("render", "-", stdin=graded).stdout
    again = records(run("verify", table, "--json").stdout)
    assert [(r["id"], r["title"], r["author"], r["verdict"]) for r in again] == [
        (f"{tmp_path / 'sheet.csv'}:2", "=Reed", "Zoë", "unique"),
        (f"{tmp_path / 'sheet.csv'}:3", "Fen", "Kim", "error"),
    ]


def outcome(source, as_read=False):
    """Each entry's puzzle or "error", and the lines that got a warning."""
    remarks, results = [], []
    for entry in entries([source], remark=remarks.append, as_read=as_read):
        try:
            results.append(entry.puzzle())
        except InputError:
            results.append("error")
    return results, [remark.partition(": warning")[0].rpartition(":")[2] for remark in remarks]


U, M, SHORT = load(UNIQUE), load(MULTIPLE), "https://short.example/a1"


@pytest.mark.parametrize(
    ("header", "cell", "wanted"),
    [
        ("Title,Link,Notes", SHORT, "error"),
        ("Title,Link,Solution", "", "error"),
        ("Title,Puzzle,Notes", '"b--\n---\n--b"', U),
        ("Puzzle,Link,Notes", UNIQUE, U),
    ],
)
@pytest.mark.parametrize("words", ["", "like "])
def test_only_the_column_of_puzzles_holds_the_puzzle(header, cell, wanted, words):
    text = f"{header}\nFen,{cell},{words}{MULTIPLE}"
    assert (outcome(text)[0], outcome(text, as_read=True)[0]) == (["error"], [wanted])


@pytest.mark.parametrize(
    ("above", "errors", "warned"),
    [
        ("Fen,Kim,short.example/a1", 1, []),
        ("masyu/3x3/i02,Fen", 1, []),
        ("short.example/a1", 1, []),
        ("Fen,Kim,later\nOak,Lu,short.example/a1", 1, ["1"]),
        ("Fen,Kim,later\nOak,Lu,later", 0, ["1", "2"]),
        (f"{SHORT}\nTitle,Author,Link", 0, ["1"]),
        ("Title,Author,Link (e.g. https://puzz.link/...)", 0, []),
        ("# my entries, May", 0, []),
    ],
)
def test_no_row_above_the_first_puzzle_vanishes(above, errors, warned):
    assert outcome(f"{above}\nTide,Ann,{UNIQUE}") == (["error"] * errors + [U], warned)


@pytest.mark.parametrize(
    "grid", ["1,,\n,3,\n,,0", ",,\n1,,\n,3,", "1\t\t\n\t3\t", ",w,\nb,,", "# Koburin\n1,,\n,,0"]
)
def test_a_grid_below_a_sheet_is_read(grid):
    assert outcome(f"Fen,Kim,{UNIQUE}\n\n{grid}", True) == ([U, load(grid, as_read=True)], [])


def test_rows_numbered_in_advance_are_no_grid():
    assert outcome(f"No,Title,Link\n1,Fen,{UNIQUE}\n2,,\n3,,") == ([U], [])


@pytest.mark.parametrize(
    "text",
    [
        f'Link\tNotes\n{UNIQUE}\twell, "so\n{MULTIPLE}\t3" tall',
        f'Link\tNotes\n{UNIQUE}\t"so\n{MULTIPLE}\t3" tall',
        f'Link,Notes\n{UNIQUE},"a\n# was {PENPA}"\n{MULTIPLE},"b\nc"',
        f"Fen,Kim,{UNIQUE}\n# a remark, no more\n#2 Oak,Lu,{MULTIPLE}",
    ],
)
def test_quotes_and_comments_lose_no_row(text):
    assert outcome(text, as_read=True)[0] == [U, M]


@pytest.mark.parametrize("start", ["# flawed, ", "// flawed; ", "# Fen,Kim,", "#\t"])
def test_a_comment_with_a_delimiter_is_a_comment(start):
    assert outcome(f"{start}{MULTIPLE}\n{UNIQUE}") == ([U], ["1"])


@pytest.mark.parametrize("comment", ["# Puzzle, author", "# genre, size, link"])
def test_a_comment_above_a_grid_is_no_header(comment):
    assert outcome(f"{comment}\nb,,\n,,\n,,b", as_read=True) == ([U], [])


@pytest.mark.parametrize("form", ["link=@", "[url=@]Fen[/url]", '[{"link":"@"}]', '{"url":"@"}'])
def test_a_link_may_follow_a_key(form):
    assert outcome(form.replace("@", UNIQUE.rpartition("?")[2]) + "\n") == ([U], [])


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"{name},Title,Link\nKim Lu,Fen,@"
            for name in (
                *("Full name", "Name or handle", "Setter name / handle", "Discord username"),
                *("Authors", "Designer"),
            )
        ),
        "First name,Last name,Title,Link\nKim,Lu,Fen,@",
        "What is your name?,What is the title of your puzzle?,Paste your link here\nKim Lu,Fen,@",
        "2025/03/04 9:30:00 PM GMT+2,Fen,Kim Lu,@",
        "4 Mar 2025,Fen,Kim Lu,@",
        "Author,Title,Link\nAnn,Tide,@\nRound 2\nKim Lu,Fen,@",
        "| [Fen](@) | Kim Lu |",
        "| [play](@) | Fen | Kim Lu |",
    ],
)
def test_the_title_and_author_are_found(text):
    *_, last = entries([text.replace("@", UNIQUE) + "\n"], remark=lambda _: None)
    assert (last.puzzle(), last.title, last.author) == (U, "Fen", "Kim Lu")


@pytest.mark.parametrize("target", [MULTIPLE, PENPA])
def test_a_hyperlink_stays_in_its_column(tmp_path, target):
    rows = [HEADER, ["# Fen", "Kim", f'=HYPERLINK("{target}","play")', f"like {UNIQUE}"]]
    assert outcome(saved_workbook(tmp_path, May=rows), as_read=True) == ([M], [])
    book = openpyxl.load_workbook(path := saved_workbook(tmp_path, May=[HEADER[:2], ["A b", "C"]]))
    book["May"]["A2"].hyperlink = target
    book.save(path)
    assert found(path) == [(M, "A b", "C", ())]


def test_a_sheet_that_is_passed_over_gets_a_word(tmp_path):
    path = saved_workbook(tmp_path, May=[HEADER, *ROWS], June=[["Fen", "Kim", SHORT]])
    with pytest.warns(UserWarning, match="skipped the sheet 'June'"):
        assert found(path) == WANTED


@pytest.mark.parametrize("data", [b"", b"\xef\xbb\xbf"])
def test_an_empty_file_gets_no_word_about_decoding(tmp_path, data):
    (tmp_path / "empty.txt").write_bytes(data)
    assert "decoded" not in run("verify", tmp_path / "empty.txt").stderr
