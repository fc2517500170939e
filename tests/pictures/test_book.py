"""Books from plans, as PDFium reads them back."""

import json
import re
from ctypes import c_float, c_int
from itertools import combinations
from pathlib import Path

import pytest

import loopsat
from loopsat.batch.plan import Plan
from loopsat.core.geometry import SYMMETRIES
from loopsat.modelling.symmetry import transformed
from support.boards import example
from support.commands import MULTIPLE, UNIQUE, records, run

pdfium = pytest.importorskip("pypdfium2", reason="needs the extra `print`")

GOLDEN = Path(__file__).parents[1] / "golden" / "plan-v1.toml"
HEAD = 'title = "Loops"\npaper = "6x9in"\nseed = 1\n'
KDP = HEAD + 'printer = "kdp"\n'
MASYU = 'genre = "masyu"\nsize = 5\n'


def chapter(keys, title="One"):
    return f"[[chapter]]\ntitle = {json.dumps(title)}\n{keys}\n"


def given(*puzzles):
    return f"puzzles = {json.dumps(puzzles)}"


def texts(pdf):
    pages = pdfium.PdfDocument(pdf)
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pages]


@pytest.fixture
def make(tmp_path):
    def made(text, **options):
        (tmp_path / "plan.toml").write_text(text, encoding="utf-8")
        done = loopsat.run("book", tmp_path / "plan.toml", output=tmp_path / "book.pdf", **options)
        return done, tmp_path / "book.pdf"

    return made


@pytest.fixture(scope="module")
def every_genre(tmp_path_factory):
    folder = tmp_path_factory.mktemp("book")
    keys = {g.title: given(loopsat.convert(example(g.name), "json")[0]) for g in loopsat.genres()}
    keys["Moon-or-Sun"] = 'genre = "moon-or-sun"\nsize = 6'  # its example repeats a loop
    plan = HEAD + "".join(chapter(text, title) for title, text in keys.items())
    plan += chapter(MASYU + f"count = 15\ntext = {json.dumps('Words and words. ' * 400)}", "More")
    (folder / "plan.toml").write_text(plan)
    done = loopsat.run("book", folder / "plan.toml", output=folder / "book.pdf")
    assert done.status == 0
    return done.records, folder / "book.pdf"


def test_the_golden_plan_makes_its_book(tmp_path):
    assert loopsat.book(GOLDEN, tmp_path / "book.pdf") == ()
    title, back, contents, preface, *rest = pages = texts(tmp_path / "book.pdf")
    assert title == "Loops A few of them The Loop Press"
    assert back.startswith("© The Loop Press First edition 4 puzzles")
    assert contents.startswith("Contents Preface 4 Fresh 5")
    assert preface.startswith("Preface One paragraph, on two lines. And another.")
    whole = " ".join(rest)
    assert whole.count("by The house") == whole.count("Masyu 6\u00d75 Easy") == 2
    assert re.search("Slitherlink 6\u00d76 Tricky .*Fence.* by A guest", whole)
    assert len(pages) % 2 == 0
    assert pdfium.PdfDocument(tmp_path / "book.pdf")[0].get_size() == (432, 648)


def test_every_page_reference_is_true(every_genre):
    found, pdf = every_genre
    pages = texts(pdf)
    for record in found:
        number, page, answer_page = record["number"], record["page"], record["answer_page"]
        title = re.escape(next(g.title for g in loopsat.genres() if g.name == record["genre"]))
        assert re.search(
            rf"\b{number} {title} \S+ (\w+ )?Answer: p. {answer_page}\b", pages[page - 1]
        )
        assert re.search(rf"\b{number} p. {page}\b", pages[answer_page - 1])
    marks = [(m.get_title(), m.get_dest().get_index()) for m in pdfium.PdfDocument(pdf).get_toc()]
    assert len(marks) == 2 * len(loopsat.genres()) + 2
    for title, index in marks:
        assert title in pages[index]
        assert f"{title} {index + 1} " in " ".join(pages[2:5])
    (rules,) = (index for title, index in marks if title == "How to play Masyu")
    assert f"see Masyu on page {rules + 1}." in " ".join(pages)
    assert " ".join(pages).count("ords") == 800  # a long text runs on, and none is lost


def test_margins_are_mirrored_round_a_gutter_and_no_words_collide(every_genre):
    for index, page in enumerate(pdfium.PdfDocument(every_genre[1])):
        objects = list(page.get_objects())
        left, right = (55, 35) if index % 2 == 0 else (35, 55)
        for x0, y0, x1, y1 in (item.get_bounds() for item in objects):
            assert left - 1 < x0 <= x1 < 432 - right + 1
            assert 25 < y0 <= y1 < 648 - 35
        words = [o.get_bounds() for o in objects if o.type == pdfium.raw.FPDF_PAGEOBJ_TEXT]
        for a, b in combinations(words, 2):
            assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]


def finest(pdf):
    """The thinnest line and the smallest type, in points, and the least inner margin."""
    lines, sizes, margins, raw = [], [], [], pdfium.raw
    for index, page in enumerate(pdfium.PdfDocument(pdf)):
        for item in page.get_objects():
            zoom, value, stroked = abs(item.get_matrix().a), c_float(), c_int()
            if item.type == raw.FPDF_PAGEOBJ_TEXT:
                raw.FPDFTextObj_GetFontSize(item, value)
                sizes.append(value.value * zoom)
            elif raw.FPDFPath_GetDrawMode(item, c_int(), stroked) and stroked:
                raw.FPDFPageObj_GetStrokeWidth(item, value)
                lines.append(value.value * zoom)
            left, _, right, _ = item.get_bounds()
            margins.append(page.get_width() - right if index % 2 else left)
    return min(lines), min(sizes), min(margins)


def test_a_default_book_has_no_line_or_type_too_fine_to_print(every_genre):
    line, size, _ = finest(every_genre[1])
    assert (line >= 0.75, size >= 7) == (True, True)


def test_type_that_has_to_be_small_is_named(make):
    plan = chapter('genre = "slitherlink"\nsize = 5\nper_page = 20')
    done, pdf = make(HEAD + plan)
    assert done.status == 0
    assert (
        f"warning: type is under 7 pt, down to {finest(pdf)[1]:.1f}, on page 4" in done.remarks[0]
    )
    assert make(KDP + plan)[0].status == 1


def test_the_gutter_grows_with_the_pages_unless_it_is_set(make):
    plan = 'title = "Thick"\npaper = "4x6in"\n' + chapter('text = "A page."') * 510 + chapter(MASYU)
    done, pdf = make(plan)
    assert finest(pdf)[2] >= 0.75 * 72
    assert "warning" not in str(done.remarks)
    assert "pages need 3 mm more gutter" in make('gutter = "7mm"\n' + plan)[0].remarks[0]


def test_a_book_for_kdp_is_bare_and_thick_enough_or_says_why_not(make, tmp_path):
    plan = chapter(MASYU + "count = 20")
    assert len(texts(make(HEAD + plan)[1])) < 24
    done, pdf = make(KDP + plan)
    document = pdfium.PdfDocument(pdf)
    assert (done.status, len(document) >= 24, [*document.get_toc()]) == (0, True, [])
    assert document.get_metadata_dict(skip_empty=True).keys() == {"CreationDate", "ModDate"}
    done, pdf = make(KDP + chapter(MASYU))
    assert done.status == 1
    assert done.remarks[0].startswith("not fit for KDP: KDP needs 24 pages, and the book has 6")
    with pytest.raises(loopsat.InputError, match="needs 24 pages"):
        loopsat.book(tmp_path / "plan.toml", pdf)


def test_every_genre_can_be_planned(tmp_path):
    chapters = (chapter(f'genre = "{genre.name}"\nkey = "cells"') for genre in loopsat.genres())
    (tmp_path / "plan.toml").write_text(HEAD + "".join(chapters))
    assert len(Plan(tmp_path / "plan.toml", print).chapters) == len(loopsat.genres())


MARKDOWN = """
    # Head
    Some **bold**, *slanted* and <b>plain</b> words, at [home](https://example.org).

    3. three
    4. four
       - inner

    | a | b |
    |---|---|
    | c | d |

    """


def test_a_text_is_markdown_but_plain_in_a_plan_of_version_1(make):
    plan = HEAD + chapter(f"text = {json.dumps(MARKDOWN + 'x' * 300)}") + chapter(MASYU)
    page = pdfium.PdfDocument(make(plan)[1])[3]
    lines = [" ".join(line.split()) for line in page.get_textpage().get_text_range().splitlines()]
    assert lines[1:3] == ["Head", "Some bold, slanted and <b>plain</b> words, at home"]
    assert lines[3:8] == ["(https://example.org).", "3. three", "4. four", "• inner", "a b"]
    assert "".join(lines).count("xxx") == 100
    assert max(item.get_bounds()[2] for item in page.get_objects()) < 432 - 55
    assert " ".join(MARKDOWN.split()) in texts(make("version = 1\n" + plan)[1])[3]


def test_a_tutorial_has_every_step_and_is_grey(make):
    link = "slither/6/6/8dibdgddg1c362c7a"
    done, pdf = make(HEAD + chapter(given(link, UNIQUE) + "\ntutorial = true"))
    pages, (taught, posed) = texts(pdf), done.records
    assert "Puzzle 1, step by step" in pages[taught["page"] - 1]
    assert "2 Masyu" in pages[posed["page"] - 1]
    whole = " ".join(pages)
    steps = [step for step in loopsat.explain(loopsat.load(link)).steps if not step.routine]
    assert [step.text for step in steps if step.text not in whole] == []
    red, green, blue = pdfium.PdfDocument(pdf)[taught["page"]].render().to_pil().split()[:3]
    assert red.tobytes() == green.tobytes() == blue.tobytes()
    assert finest(pdf)[1] >= 7


def test_references_headings_and_answers_can_be_left_out(make):
    def whole(keys):
        done, pdf = make(HEAD + keys + chapter(MASYU + "count = 9"))
        return " ".join(texts(pdf)), done.records[0]["answer_page"]

    assert re.search(r"Answer: p\. .*Puzzles \d.*Answers 1", whole("")[0])
    text, _ = whole("page-references = false\npage_headings = false\n")
    assert not re.search(r"p\. \d|Puzzles \d|Answers 1\u2013", text)
    text, page = whole("answers = false\n")
    assert ("Answer" in text, "at the back" in text, page) == (False, False, None)


def test_the_golden_round_has_its_keys_and_points_and_is_saved_whole(tmp_path):
    pdf, saved = tmp_path / "round.pdf", tmp_path / "saved.toml"
    done = loopsat.run("book", GOLDEN.with_name("plan-v2.toml"), output=pdf, save=saved)
    assert [(r["points"], r["key"]["kind"]) for r in done.records] == [
        (30, "cells"),
        (20, "inside"),
        (5, "segments"),
        (15, "segments"),
    ]
    assert done.records[0]["key"]["text"] == "LIIILX,LLLIIL"
    assert done.records[2]["rating"]["score"] <= done.records[3]["rating"]["score"]
    pages = texts(pdf)
    assert "worth 70 points in all" in pages[1]
    for record in done.records:
        assert (
            f"{record['points']} points Key: {record['key']['kind']}" in pages[record["page"] - 1]
        )
        assert (
            f"Key: {record['key']['text'].replace(',', ', ')}" in pages[record["answer_page"] - 1]
        )
    loopsat.book(saved, tmp_path / "again.pdf")
    assert (tmp_path / "again.pdf").read_bytes() == pdf.read_bytes()


def test_a_second_volume_can_exclude_the_first(make, tmp_path):
    first, _ = make(HEAD + chapter(MASYU + "count = 3"))
    (tmp_path / "first.jsonl").write_text("\n".join(map(json.dumps, first.records)))
    second, _ = make(HEAD + 'exclude = "first.jsonl"\n' + chapter(MASYU + "count = 3"))
    both = loopsat.run("verify", first.records, second.records, duplicates=True).records
    assert [(r["duplicate_of"], r["same_answer_as"]) for r in both] == [(None, None)] * 6


def test_a_saved_plan_and_more_jobs_give_the_same_book(make, tmp_path):
    (tmp_path / "guests.csv").write_text(f'link,title,author\n{UNIQUE},"a ""b"" \\",Zoë\n', "utf-8")
    plan = HEAD + chapter(MASYU + 'count = 5\norder = "score"') + chapter(given("guests.csv"))
    (tmp_path / "elsewhere").mkdir()
    done, pdf = make(plan, save=tmp_path / "elsewhere/reprint.toml", certify=tmp_path / "proofs")
    first, scores = pdf.read_bytes(), [record["rating"]["score"] for record in done.records[:5]]
    assert scores == sorted(scores)
    assert len(set(scores)) > 1
    audited = [loopsat.audit(record["certificate"]) for record in done.records]
    assert [audit.puzzle for audit in audited] == [loopsat.load(r["puzzle"]) for r in done.records]
    assert all(audit.valid for audit in audited)
    assert make(plan, jobs=2)[1].read_bytes() == first
    assert "genre" not in (tmp_path / "elsewhere/reprint.toml").read_text("utf-8")
    loopsat.book(tmp_path / "elsewhere/reprint.toml", pdf)
    assert pdf.read_bytes() == first


def test_a_saved_plan_opens_however_long_a_files_title_was(make, tmp_path):
    (tmp_path / "long.csv").write_text(f"title,puzzle\n{'A long title. ' * 30},{UNIQUE}\n")
    _, pdf = make(HEAD + chapter(given("long.csv")), save=tmp_path / "saved.toml")
    loopsat.book(tmp_path / "saved.toml", tmp_path / "again.pdf")
    assert (tmp_path / "again.pdf").read_bytes() == pdf.read_bytes()


def test_chapters_with_one_seed_do_not_replay_each_other(make):
    done, _ = make(HEAD + chapter(MASYU + "seed = 7\ncount = 2") * 2)
    seeds = [record["seed"] for record in done.records]
    assert seeds[0] == 7
    assert min(seeds[2:]) > 1 << 40


def test_a_puzzles_warning_is_given_once(make):
    done, _ = make(HEAD + chapter(given("mashu/v:/6/6/36001399300b")))
    assert str(done.remarks).count("marked as a variant") == 1


def test_certificates_cannot_take_the_books_place(make, tmp_path):
    with pytest.raises(loopsat.InputError, match="a folder of its own"):
        make(HEAD + chapter(MASYU), certify=tmp_path / "book.pdf")
    assert not (tmp_path / "book.pdf").exists()


def test_no_board_or_answer_repeats(make):
    (first,) = loopsat.generate("masyu", size=4, seed=1, basis="deduction")
    tiny = 'genre = "masyu"\nsize = 4\ncount = 4\n'
    done, _ = make(HEAD + chapter(tiny) * 2 + chapter(given(loopsat.convert(first.puzzle)[0])))
    again = loopsat.run("verify", [record["puzzle"] for record in done.records], duplicates=True)
    assert [(r["duplicate_of"], r["same_answer_as"]) for r in again.records] == [(None, None)] * 9
    assert loopsat.load(done.records[-1]["puzzle"]) == first.puzzle


def test_unfit_puzzles_are_named_and_left_out(make, tmp_path):
    turned = loopsat.convert(transformed(loopsat.load(UNIQUE), SYMMETRIES[1]))[0]
    plan = HEAD + chapter(given(UNIQUE, turned)) + chapter(given(MULTIPLE), "Two")
    done, pdf = make(plan)
    assert (done.status, len(done.records)) == (1, 1)
    assert done.remarks[:3] == [
        "chapter 1, item 2: left out of the book: "
        "it repeats the board or the answer of chapter 1, item 1",
        "chapter 2, item 1: left out of the book: it has more than one answer",
        "chapter 2 is left out, as none of its puzzles is fit",
    ]
    assert "Two" not in " ".join(texts(pdf))
    with pytest.raises(loopsat.InputError, match="repeats the board"):
        loopsat.book(tmp_path / "plan.toml", pdf)


def test_a_chapter_that_cannot_be_made_is_named(make, tmp_path):
    with pytest.raises(loopsat.GenerationError, match="chapter 2: found only"):
        make(HEAD + chapter(MASYU) + chapter('genre = "masyu"\nsize = 3\ncount = 50'))
    assert not (tmp_path / "book.pdf").exists()


@pytest.mark.parametrize(
    ("plan", "message"),
    [
        (HEAD + "title = 5", "not valid TOML: .* line 4"),
        (HEAD + "[chapter]", r"chapter: begin each chapter with a line \[\[chapter"),
        (chapter(MASYU), "title: this is missing"),
        ("version = 3", "version: this loopsat reads plans up to version 2"),
        (HEAD + 'printer = "lulu"\n' + chapter(MASYU), "printer: unknown printer"),
        (KDP.replace("6x9", "9x6") + chapter(MASYU), "paper: KDP prints pages 4 to 8.5"),
        (HEAD + 'exclude = "none.jsonl"\n' + chapter(MASYU), "exclude: there is no file"),
        (HEAD.replace("6x9in", "6x9") + chapter(MASYU), "paper: unknown paper '6x9'"),
        (HEAD.replace("6x9in", "6x9mm") + chapter(MASYU), "paper: each side"),
        (HEAD + 'gutter = "9in"\n' + chapter(MASYU), "gutter: it can be 30 mm"),
        (HEAD + 'font = "none.ttf"\n' + chapter(MASYU), "the font .*none.ttf"),
        (HEAD + chapter('text = "Only"'), "1 to 5,000 puzzles, not 0"),
        *(
            (HEAD + chapter(MASYU) + chapter(keys), f"chapter 2: {message}")
            for keys, message in [
                ("", "genre: give a genre"),
                ('genre = "masu"', "genre: unknown genre"),
                (
                    MASYU + 'dificulty = "easy"',
                    "there is no key 'dificulty'; did you mean difficulty",
                ),
                (MASYU + 'paper = "a5"', "there is no key 'paper' here; put it above"),
                (MASYU + 'difficulty = "esy"', "difficulty: unknown difficulty 'esy'"),
                (MASYU + 'only = "red"\nsymmetry = "mirror"', "only: unknown kind"),
                (MASYU + 'count = "12"', "count: expected a whole number"),
                (MASYU + "count = true", "count: expected a whole number"),
                (MASYU + "count = 0", "count: it must be more than 0"),
                (MASYU + 'flags = "z"', "flags: "),
                (MASYU + 'key = "rows"', "key: unknown kind of key"),
                (MASYU + 'key = "cells"\nmarked = "r6"', "marked: r6 cannot be marked"),
                (MASYU + 'marked = "r1"', "marked: marked rows need a kind"),
                (MASYU + "points = [1, 2]", "points: the list has 2 numbers, for 1"),
                (MASYU + 'points = ["1"]', "points: expected a whole number"),
                ('text = "![a](b.png)"', "text: a text cannot hold a picture"),
                (f'text = "{"> " * 30}deep"', "text: its lists or quotes are nested"),
                (MASYU + 'order = "size"', "order: unknown order"),
                (MASYU + "per-page = 5", "per_page: boards a page"),
                (MASYU + 'solver = "x"', "solver: "),
                (MASYU + 'theme = "none.txt"', "theme: there is no file"),
                (MASYU + given(UNIQUE), "size: this is for new puzzles"),
                ('genre = "masyu"\nsize = "big"', "size: the size must be"),
                ('genre = "masyu"\nsize = 90', "size: a 90x90 board is too large"),
                (given(UNIQUE, "none.csv"), "puzzles: item 2: there is no file"),
                ("puzzles = [5]", "puzzles: item 1: expected"),
                ("puzzles = []", "puzzles: the list is empty"),
            ]
        ),
    ],
)
def test_a_mistake_is_named_with_its_key_before_any_work(make, monkeypatch, plan, message):
    monkeypatch.delattr("loopsat.batch.series.make_board")
    with pytest.raises(loopsat.InputError, match=f"plan.toml: .*{message}"):
        make(plan)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_plan_reads_however_it_was_saved(tmp_path, encoding):
    plan = 'title = "Écoles"\n' + chapter(given(UNIQUE))
    (tmp_path / "plan.toml").write_text(plan, encoding, newline="\r\n")
    loopsat.book(tmp_path / "plan.toml", tmp_path / "book.pdf")
    assert texts(tmp_path / "book.pdf")[0] == "Écoles"


def test_the_command_prints_records_and_spares_its_input(tmp_path):
    plan = tmp_path / "plan.toml"
    plan.write_text(text := HEAD + chapter(MASYU))
    refused = run("book", plan, "-o", tmp_path / "book.pdf", "--save", plan)
    assert (refused.returncode, plan.read_text()) == (2, text)
    (record,) = records(run("book", plan, "-o", tmp_path / "book.pdf", "--json").stdout)
    assert (record["number"], record["chapter"], record["verdict"]) == (1, "One", "unique")
