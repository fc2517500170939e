"""Each command's parameters, with its help as the docstring. The API carries it out."""

import click

from loopsat.api.options import (
    DEALT_COUNT,
    DEALT_SIZE,
    DEFAULT_BENCH_TIMEOUT,
    DEFAULT_COUNT_LIMIT,
    DEFAULT_DIAGNOSIS_LIMIT,
    DESK_PORT,
    DESK_TIMEOUT,
)
from loopsat.cli import options
from loopsat.cli.options import (
    AID_SWITCHES,
    APPEARANCE,
    ARCHIVE,
    AS_READ,
    CERTIFY,
    FILE,
    FOLDER,
    JSON,
    METHOD,
    PRESOLVE,
    RULES,
    SWITCHES,
    WORKERS,
    Parameters,
    answer,
    choice,
    flag,
    inputs,
    listed,
    number,
    option,
    output,
    parsed,
    timeout,
)

DEFAULT_EFFORT = 10


def solve() -> Parameters:
    """Show an answer to each puzzle.

    The status is 1 if a puzzle has none.
    """
    return [
        flag("--first", "Stop at the first answer, with no word on whether there are more."),
        *verify(),
    ]


def verify() -> Parameters:
    """Prove that each puzzle has exactly one answer.

    The status is 1 if a puzzle has none or several. Two of several are shown, with their
    differences marked.
    """
    return [*inputs(), timeout(), *METHOD, *SWITCHES, *AID_SWITCHES, PRESOLVE, *ARCHIVE]


def count() -> Parameters:
    """Count each puzzle's answers."""
    words = "Stop counting answers here. With inf, count exactly, without listing them."
    limit = parsed("--limit", "N", options.limit, words, DEFAULT_COUNT_LIMIT)
    shares = flag("--shares", "Count exactly, and give each line's share of the answers.")
    return [
        *inputs(),
        limit,
        shares,
        timeout(),
        *METHOD,
        *SWITCHES,
        *AID_SWITCHES,
        PRESOLVE,
        *ARCHIVE,
    ]


def sample() -> Parameters:
    """Draw answers of each puzzle, uniformly at random.

    The status is 1 if a puzzle has none.
    """
    return [
        *inputs(),
        number("--count", "Answers to draw. They may repeat.", 1),
        number("--seed", "The same seed gives the same answers.", least=0),
        timeout(),
        *APPEARANCE,
        output(),
        *WORKERS,
    ]


def generate() -> Parameters:
    """Make new puzzles of a GENRE, each proven unique."""
    same = "The same seed gives the same boards. Without it, one is picked and shown."
    return [
        click.Argument(["genre"]),
        options.size(10),
        number("--seed", same, least=0),
        number("--count", "Boards to make.", 1),
        option(
            "--theme",
            "A part-made puzzle. Its clues and walls stay, and each ? gets a real clue.",
            metavar="PUZZLE",
        ),
        RULES,
        AS_READ,
        flag("--no-extra-clues", "Add no clue to those of the theme."),
        choice("--difficulty", "The level, as grade gives it."),
        option("--score", "The range of the score, as grade gives it.", metavar="LOW-HIGH"),
        listed("--require", "TECHNIQUE", "A technique that the board must need."),
        listed("--forbid", "TECHNIQUE", "A technique that it must not need."),
        choice("--basis", "What to rate by.", "deduction"),
        option("--clues", "The share of cells that are clues.", metavar="SHARE"),
        choice("--symmetry", "Of the clues' places."),
        option(
            "--effort",
            f"Search longer for fewer clues. Without a number, {DEFAULT_EFFORT}.",
            type=click.IntRange(min=0),
            is_flag=False,
            flag_value=DEFAULT_EFFORT,
            metavar="[N]",
        ),
        option("--flags", "Optional rules, as `loopsat genres` lists them.", metavar="LETTERS"),
        listed("--only", "KIND", "Use only these clues, such as black, white or 1,2,3."),
        flag("--unknowns", "Show ? for each number that is not needed."),
        answer("Find clues that force this loop"),
        CERTIFY,
        flag("--data", "With --json: add the clues and regions as plain data."),
        timeout(float("inf")),
        *METHOD,
        *SWITCHES,
        *APPEARANCE,
        output(),
        *WORKERS,
        options.RESUME,
    ]


def genres() -> Parameters:
    """List the genres and the variants, with their rules."""
    return [click.Argument(["names"], nargs=-1, metavar="[GENRE]..."), RULES, JSON]


def check() -> Parameters:
    """Judge a drawn answer, and name each broken rule.

    ANSWER is a file, text or - that holds the drawing. Leave it out if PUZZLE has the drawing, as
    a pzprv3 file can. Of an unfinished drawing, check says whether it can still be completed. The
    status is 0 only for a finished, correct answer.
    """
    arguments = click.Argument(["puzzle"]), click.Argument(["answer"], required=False)
    return [
        *arguments,
        options.GENRE,
        RULES,
        AS_READ,
        timeout(),
        *METHOD,
        PRESOLVE,
        *APPEARANCE,
        output(),
    ]


def diagnose() -> Parameters:
    """Say what is wrong with each puzzle, and how to mend it.

    For several answers: what they share, and clues that leave one. For none: the clues that
    contradict each other, and changes that mend it. For one: the redundant clues. Every
    suggestion is proven unique.
    """
    intended = answer("The answer that suggestions must keep")
    limit = number("--limit", "Stop counting answers here.", DEFAULT_DIAGNOSIS_LIMIT)
    wishes = [
        choice("--difficulty", "The level that suggestions must have."),
        choice("--symmetry", "That the clues' places must have in suggestions."),
        listed("--lock", "CELLS", "Clues that must stay, or blanks, as in r1c1,r4c2."),
    ]
    return [*inputs(), intended, *wishes, limit, timeout(), *METHOD, *SWITCHES, PRESOLVE, *ARCHIVE]


def convert() -> Parameters:
    """Write puzzles in another format.

    A puzzle is refused if the format cannot hold one of its clues or rules. Losing a title or a
    drawn answer gives a warning.
    """
    solving = "With --to penpa: a link for solving, which tells the solver when the loop is right."
    to = choice("--to", "The format to write.", "link", of="format")
    return [*inputs(), to, flag("--answer-check", solving), timeout(), JSON, output()]


def explain() -> Parameters:
    """Solve each puzzle step by step, by the simplest reasoning.

    With --next it starts from the drawing in --answer, or from the one in the puzzle's file.
    """
    return [
        *inputs(),
        flag("--next", "Give one hint, or point at the mistake."),
        answer("With --next, what is drawn so far"),
        flag("--boards", "Show the board after each step."),
        timeout(),
        *METHOD,
        *ARCHIVE,
    ]


def grade() -> Parameters:
    """Rate each puzzle easy, medium, hard or expert."""
    words = "Rate by the reasoning needed, or by the share of clue cells."
    return [*inputs(), choice("--basis", words, "deduction"), timeout(), *METHOD, *ARCHIVE]


def certify() -> Parameters:
    """Write a proof of uniqueness that anyone can audit.

    The status is 1 if a puzzle has no answer or several.
    """
    return [
        *inputs(),
        option(
            "--output -o", "Write the certificates into this folder.", type=FOLDER, required=True
        ),
        flag(
            "--also-none", "Also prove that a puzzle has no answer, which then counts as success."
        ),
        flag("--dimacs", "Also write .cnf and .drat files for other checkers."),
        timeout(),
        *APPEARANCE,
        *WORKERS,
    ]


def audit() -> Parameters:
    """Check certificates, trusting no SAT solver.

    FILE is a certificate, or a folder whose .json files are certificates. The status is 1 if one
    is invalid, and 2 if a file cannot be read as a certificate.
    """
    files = click.Argument(["files"], required=True, metavar="FILE...", nargs=-1)
    words = "Write each valid certificate's formula and proof into this folder, for other checkers."
    dimacs = option("--dimacs", words, type=FOLDER)
    return [files, RULES, dimacs, timeout(each="certificate"), *APPEARANCE, output(), *WORKERS]


def render() -> Parameters:
    """Draw puzzles as SVG, PNG or PDF, or make a book of them.

    Several puzzles in a PDF make a book, with the rules and the answers. It takes only puzzles
    that are unique; others are named and left out. With {n} in the name of the output, each
    puzzle gets a file of its own.
    """
    font = "A TrueType font, for titles in PNG and PDF that go beyond Western European letters."
    return [
        *inputs(),
        choice("--show", "What to draw. A puzzle with several answers gets two.", "puzzle"),
        parsed("--steps", "FIRST-LAST", options.span, "Show only these steps."),
        output(),
        choice("--to", "The format, where the file's name does not tell.", "svg", of="picture"),
        parsed("--cell", "LENGTH", options.pixels, "A cell's side: 40 (pixels), 8mm or 24pt."),
        parsed("--line", "LENGTH", options.pixels, "The loop's weight; the grid follows it."),
        option("--title", "The title of the book or picture."),
        option("--paper", "For a book, or steps in a PDF.", "a4", type=options.Paper()),
        option("--per-page", "Puzzles on each page of a book.", type=int, metavar="N"),
        option("--font", font, type=click.Path()),
        timeout(),
        *METHOD,
    ]


def book() -> Parameters:
    """Make a whole book, fit to print, from a PLAN in TOML.

    \b
      title = "Loops"
      paper = "6x9in"

    \b
      [[chapter]]
      title = "Warming up"
      genre = "masyu"
      difficulty = "easy"
      count = 12

    A chapter takes the options of generate, or else puzzles = ["FILE", ...]. A given puzzle that
    is not unique, or repeats another, is named and left out, and the status is then 1.
    """
    reprint = "Also write a plan that holds these very puzzles, for a reprint."
    return [
        click.Argument(["plan"]),
        option("--output -o", "Write the PDF to this file.", type=FILE, required=True),
        option("--save", reprint, type=FILE),
        RULES,
        AS_READ,
        CERTIFY,
        flag("--json", "Print a record for each puzzle, with its pages."),
        timeout(each="given puzzle, and each certificate"),
        *WORKERS,
    ]


def play() -> Parameters:
    """Play fresh boards of a GENRE, or given puzzles, in a browser.

    --size, --seed, --count and --difficulty are for fresh boards. The page is one file that works
    offline. The status is 1 if a puzzle has several answers, which the page then says, or none, in
    which case it is left out.
    """
    return [
        *inputs("GENRE | INPUT..."),
        options.size(DEALT_SIZE),
        number("--seed", "The same seed gives the same boards.", least=0),
        number("--count", "Boards to make.", DEALT_COUNT),
        choice("--difficulty", "The level, as grade gives it."),
        output("Write the page to this file instead of opening it."),
        timeout(),
        *METHOD,
        *WORKERS,
    ]


def edit() -> Parameters:
    """Set a puzzle in the browser, and see at once what follows.

    It opens a blank board of a GENRE, a given PUZZLE, or else your last draft. The server listens
    only on this computer, until Ctrl-C. Drafts are kept in the browser, under the server's port.
    """
    return [
        click.Argument(["start"], required=False, metavar="[GENRE | PUZZLE]"),
        options.GENRE,
        RULES,
        AS_READ,
        options.size(10),
        flag("--no-browser", "Only print the address."),
        option("--port", "Or 0 for any.", DESK_PORT, type=click.IntRange(0, 65535), metavar="N"),
        timeout(DESK_TIMEOUT, each="question"),
    ]


def export() -> Parameters:
    """Write a puzzle as DIMACS or as a CP-SAT model.

    \b
      loopsat export puzzle.txt --encoding distance -o puzzle.cnf
      cadical puzzle.cnf | loopsat export puzzle.cnf --model -

    --backend cpsat asks for the CP-SAT model. The status is 1 if a second answer is asked of a
    puzzle that has no first, or if a model holds several loops.
    """
    where = "Write to this file instead of standard output. For several puzzles, a folder."
    model = (
        "Read a solver's output (- for standard input) as an answer. INPUT is then the exported "
        "DIMACS file."
    )
    return [
        *inputs(),
        choice("--question", "What the puzzle has if the formula is satisfiable.", "answer"),
        timeout(),
        *METHOD,
        *SWITCHES,
        *AID_SWITCHES,
        choice(
            "--presolve",
            "State only what is left once the kernel has fixed what it can.",
            "off",
            "switch",
        ),
        option("--output -o", where, type=click.Path()),
        option("--model", model, metavar="FILE"),
        flag("--json", "With --model, print a JSON object."),
        flag("--ascii", "With --model, draw in plain ASCII."),
    ]


def bench() -> Parameters:
    """Compare encodings and solvers on the same puzzles.

    \b
      loopsat bench puzzles.jsonl --sample 50 --plots plots
      loopsat bench puzzles.jsonl --encoding lazy-cut,distance --solver minicard,cadical195

    A LIST is names with commas between, or all. Every combination is run; with no LIST, every
    encoding. The status is 1 if two configurations disagree on a verdict, or a run fails.
    """
    varied = {
        "--encoding": "Single-loop encodings, each on its own back end unless --backend is given.",
        "--backend": "Back ends.",
        "--solver": "PySAT solvers, for the back end sat.",
        "--joining": "Whether lazy encodings join sub-loops: on, off, always.",
        "--parity": "Inside/outside clauses: auto, on, off.",
        "--cardinality": "Cardinality encodings.",
        **{name: f"{words} It is on or off." for name, words in options.AIDS.items()},
        "--presolve": "Whether the kernel first fixes what it can: on, off. By default it is off.",
    }
    return [
        *inputs(required=False),
        *(listed(name, "LIST", words) for name, words in varied.items()),
        option(
            "--solver-command",
            "An outside DIMACS solver, as in 'cadical {cnf}'. It may be given several times.",
            metavar="COMMAND",
            multiple=True,
        ),
        number("--sample", "Take N of the puzzles."),
        number("--seed", "The same seed gives the same sample and order.", 0, least=0),
        number("--repeats", "Times to make each run.", 1),
        flag("--first", "End each run at the first answer, with no search for a second."),
        flag("--shuffle", "Rename the variables and reorder the clauses, anew in each repeat."),
        timeout(DEFAULT_BENCH_TIMEOUT, each="run"),
        output("Store the runs in this file: JSON lines, or CSV for NAME.csv."),
        flag("--resume", "Continue an interrupted --output file."),
        option("--csv", "Also write the runs to this file as CSV, at the end.", type=FILE),
        flag("--json", "Print the runs, one JSON object a line."),
        option("--plots", "Draw cactus.png and scatter.png in this folder.", type=FOLDER),
        option("--from from_", "Run nothing, and report on these stored runs.", type=FILE),
        *WORKERS,
    ]
