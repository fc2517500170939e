"""The public surface, one promise a line. What the manual does not show is no promise.

To list it anew: python tests/test_surface.py
"""

import inspect
import re
from enum import Enum
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_origin

import click
from pysat.formula import CNF
from pysat.solvers import Solver

import loopsat
from loopsat import authoring
from loopsat.cli.main import main
from loopsat.deduction.grades import Rating
from loopsat.deduction.steps import Step
from loopsat.modelling.registry import genre_named
from loopsat_models.arrows import Arrow
from loopsat_models.masyu import Pearl
from support.commands import MULTIPLE, NONE, UNIQUE, records, run

GOLDEN = Path(__file__).parent / "golden" / "surface.txt"
ROOT = Path(__file__).parent.parent
CAN_PRINT = bool(find_spec("reportlab"))
SQUARE = "┌┐.\n└┘.\n..."
MET_IN_VALUES = Rating, Step, Arrow, Pearl

PAGES = [*ROOT.glob("docs/**/*.md"), ROOT / "README.md"]
CODE = re.compile("```.*?```|`[^`]+`", re.DOTALL)
SHOWN = {
    word
    for page in PAGES
    for code in CODE.findall(page.read_text(encoding="utf-8"))
    for word in re.findall(r"\w+", code)
}
LISTED = set(GOLDEN.read_text(encoding="utf-8").splitlines())


def is_shown(line):
    """Whether a promise about Python was made before, or is made by `help()` or the manual."""
    if line in LISTED or re.match(r"loopsat\.[a-z_]+\(\)", line):
        return True
    names = re.sub(r"=.*| is a .*|\b(argument|keyword|item)( \d+)?\b", "", line)
    return SHOWN.issuperset({*re.findall(r"\w+", names)} - {cls.__name__ for cls in MET_IN_VALUES})


def parameters(name, function):
    yield f"{name}()"
    named = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    for place, parameter in enumerate(named, 1):
        kind = "keyword" if parameter.kind > parameter.VAR_POSITIONAL else f"argument {place}"
        plain = parameter.replace(annotation=parameter.empty)
        yield f"{name}() {kind} " + re.sub(" at 0x[0-9a-fA-F]+", "", str(plain))


def members(name, cls):
    if issubclass(cls, Enum):
        yield from (f"{name}.{member.name} = {member.value!r}" for member in cls)
    elif issubclass(cls, Exception):
        yield from (f"{name} is a {base.__name__}" for base in cls.__mro__[1:-3])
    elif issubclass(cls, tuple) and hasattr(cls, "_fields"):
        yield from (f"{name} item {index} {field}" for index, field in enumerate(cls._fields))
    for base in cls.__mro__:
        if not base.__module__.startswith("loopsat"):
            continue
        for attribute in {*vars(base), *inspect.get_annotations(base)}:
            value = getattr(cls, attribute, None)
            if attribute.startswith("_") or isinstance(value, cls):
                continue
            if inspect.isroutine(value) and not isinstance(value, cached_property):
                yield from parameters(f"{name}.{attribute}", value)
            else:
                yield f"{name}.{attribute}"
    made_by_users = cls.__name__ in ("Puzzle", "Answer", "Sketch", *authoring.__all__)
    if made_by_users and getattr(cls.__init__, "__module__", "").startswith("loopsat"):
        yield from parameters(name, cls.__init__)


def python_names():
    values = {f"{m.__name__}.{n}": getattr(m, n) for m in (loopsat, authoring) for n in m.__all__}
    values |= {cls.__name__: cls for cls in MET_IN_VALUES}
    for name, value in values.items():
        yield name
        if name.startswith("loopsat.authoring.") and name.split(".")[-1] in loopsat.__all__:
            continue
        if inspect.isfunction(value):
            yield from parameters(name, value)
        elif inspect.isclass(value) and not get_origin(value):
            yield from members(name, value)


def commands():
    context = click.Context(main)
    for name in main.list_commands(context):
        yield f"command {name}"
        for parameter in main.get_command(context, name).params:
            if isinstance(parameter, click.Argument):
                continue
            for spelling in *parameter.opts, *parameter.secondary_opts:
                line = f"command {name} {spelling}"
                yield line
                yield from (f"{line} {word}" for word in getattr(parameter.type, "choices", ()))


def keys(value, path=""):
    if isinstance(value, list):
        for item in value:
            yield from keys(item, f"{path}[]")
    elif isinstance(value, dict):
        for key, item in value.items():
            yield f"{path}.{key}"
            yield from keys(item, f"{path}.{key}")


def solved_formula(folder):
    formula, model = Path(folder, "formula.cnf"), Path(folder, "model.txt")
    loopsat.export(loopsat.load(UNIQUE), encoding="distance").save(formula)
    with Solver(bootstrap_with=CNF(from_file=formula)) as solver:
        assert solver.solve()
        model.write_text(f"s SATISFIABLE\nv {' '.join(map(str, solver.get_model()))} 0\n")
    return formula, model


def json_keys(folder):
    """From runs whose records, between them, fill every list."""
    formula, model = solved_formula(folder)
    for command, *arguments in (
        ("solve", UNIQUE, genre_named("haisu").example),
        ("verify", UNIQUE, "--key", "cells"),
        ("verify", UNIQUE, "https://puzz.link/p?mashu/0/0/", "--duplicates"),
        ("count", MULTIPLE, "--shares"),
        ("sample", MULTIPLE, "--seed", 1),
        ("generate", "masyu", "--size", 5, "--seed", 1),
        ("genres", "simple-loop"),
        ("check", UNIQUE, SQUARE),
        ("diagnose", UNIQUE, MULTIPLE, NONE),
        ("convert", UNIQUE, "--to", "grid"),
        ("explain", UNIQUE),
        ("explain", UNIQUE, "--next", "--answer", SQUARE),
        ("grade", UNIQUE),
        ("certify", UNIQUE, "--output", folder),
        ("audit", folder),
        ("export", formula, "--model", model),
        ("bench", UNIQUE, "--encoding", "lazy-cut"),
        *[("book", GOLDEN.with_name("plan-v1.toml"), "--output", Path(folder, "book.pdf"))]
        * CAN_PRINT,
    ):
        done = run(command, *arguments, "--json")
        assert done.stdout, done.stderr
        for record in records(done.stdout):
            yield from (f"record of {command} {key}" for key in keys(record))


def csv_columns(folder):
    """With their places, since a spreadsheet's formulas go by those."""
    table = Path(folder, "table.csv")
    for command in "verify", "bench":
        run(command, UNIQUE, "--encoding", "lazy-cut", "--csv", table)
        header = table.read_text(encoding="utf-8-sig").splitlines()[0]
        for place, column in enumerate(header.split(","), 1):
            yield f"table of {command} column {place:02} {column}"


def genres():
    for genre in loopsat.genres():
        yield f"genre {genre.name}"
        yield from (f"genre {genre.name} flag {flag}" for flag in genre.flags)


def surface():
    with TemporaryDirectory() as folder:
        return {
            *filter(is_shown, python_names()),
            *json_keys(folder),
            *commands(),
            *csv_columns(folder),
            *genres(),
        }


def test_the_surface_is_as_listed():
    listed, found = LISTED, surface()
    listed = {line for line in listed if CAN_PRINT or not line.startswith("record of book")}
    assert not (gone := sorted(listed - found)), (
        f"To remove or change a line breaks users, and needs a step in CHANGELOG.md: {gone}"
    )
    assert not (new := sorted(found - listed)), (
        f"To add is fine once listed, and it must then keep working. Run {__file__} to list {new}"
    )


if __name__ == "__main__":
    GOLDEN.write_text("\n".join(sorted(surface())) + "\n", encoding="utf-8")
