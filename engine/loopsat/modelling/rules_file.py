"""A setter's own rules, from a Python file. A file is run only if the user names it."""

import ast
import os
import re
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from functools import partial, wraps
from inspect import isfunction, isgenerator
from pathlib import Path
from traceback import walk_tb
from types import ModuleType
from typing import Annotated, Any, TypeVar

from loopsat.core.errors import InputError, OutOfBudgetError, quoted
from loopsat.core.options import Option
from loopsat.core.words import listed
from loopsat.modelling.genre import Genre
from loopsat.modelling.notation import clue_or_none
from loopsat.modelling.part import Part
from loopsat.modelling.variation import Parts, Stage, Variant

RulesFiles = Annotated[
    str | os.PathLike[str] | Iterable[str | os.PathLike[str]] | None,
    Option("A Python file of your own rules, or several. It is run.", "FILE.py..."),
]

T = TypeVar("T")

FILE_NAME = re.compile(r"[\w.-]+\.py(@[0-9a-f]{8})?")
MAX_BYTES = 1_000_000
_MODULE = "loopsat_rules_"


@dataclass(frozen=True)
class RulesFile:
    """A loaded file. Its `name` has a digest, so no stored puzzle is judged under changed rules."""

    name: str
    path: str
    source: bytes
    parts: Parts

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker is sent the source, since it may not have the file."""
        return _loaded, (self.path, self.source)

    @property
    def variant(self) -> Variant:
        return Variant(self.name, "", partial(_with_own_parts, self.parts), stage=Stage.SETTER)


LOADED: dict[str, RulesFile] = {}


def paths_of(paths: RulesFiles) -> list[str | os.PathLike[str]]:
    return [paths] if isinstance(paths, str | os.PathLike) else [*(paths or ())]


def with_rules(function: Callable[..., T]) -> Callable[..., T]:
    """The function, wrapped so that to send it to another process loads the same files there."""
    return partial(_call_with_files, tuple(LOADED.values()), function) if LOADED else function


def _call_with_files(_files: object, function: Callable[..., T], *arguments: Any) -> T:
    return function(*arguments)


def load_rules(paths: RulesFiles) -> tuple[str, ...]:
    """Run the files, and give the names that then stand for them in the name of a genre."""
    names = []
    for path in paths_of(paths):
        try:
            with Path(path).open("rb") as file:
                source = file.read(MAX_BYTES + 1)
        except OSError as error:
            raise InputError(f"cannot read the rules {path}: {error.strerror}") from None
        if len(source) > MAX_BYTES:
            raise InputError(f"the rules {path} are over the limit of {MAX_BYTES:,} bytes")
        names.append(_loaded(str(path), source).name)
    return tuple(names)


def rules_file_named(name: str) -> RulesFile:
    """Without a digest, a name stands for the version that was given last."""
    file_name = name.partition("@")[0]
    versions = [file for known, file in LOADED.items() if known.startswith(f"{file_name}@")]
    if name in LOADED or (versions and name == file_name):
        return LOADED.get(name, versions[-1])
    if versions:
        raise InputError(
            f"it was stored under another version of {file_name}. To judge it under this one, "
            f"remove {name.removeprefix(file_name)} from the name of its genre"
        )
    raise InputError(f"it needs a setter's rules: if you trust that file, give --rules {file_name}")


def _loaded(path: str, source: bytes) -> RulesFile:
    from hashlib import sha256

    code = (line.rstrip() for line in source.splitlines() if line.strip()[:1] not in b"#")
    digest = sha256(b"\n".join(code)).hexdigest()[:8]
    name = re.sub(r"[^\w.-]", "-", Path(path).stem) + f".py@{digest}"
    file = LOADED.pop(name, None) or RulesFile(name, path, source, _parts(path, source, digest))
    LOADED[name] = file
    return file


def _parts(path: str, source: bytes, digest: str) -> Parts:
    module = sys.modules[_MODULE + digest] = ModuleType(_MODULE + digest)
    try:
        code = compile(source, path, "exec")
    except (SyntaxError, ValueError) as error:
        place = f"{path}:{getattr(error, 'lineno', None) or 1}"
        raise InputError(f"{place}: this is not Python: {getattr(error, 'msg', error)}") from None
    guarded(exec)(code, vars(module))
    parts = []
    for value in vars(module).values():
        is_own = getattr(value, "__module__", None) == module.__name__
        if is_own and isinstance(value, type) and issubclass(value, Part):
            for name, member in [*vars(value).items()]:
                if isfunction(member):
                    setattr(value, name, guarded(member))
            parts += [] if value.__subclasses__() else [guarded(value)()]
        elif is_own and isinstance(value, Part):
            parts.append(value)
    if not parts:
        raise InputError(f"{path} has no rule: write @rule(...) above each function that is one")
    _refuse_idle_functions(path, source)
    return list(dict.fromkeys(parts))


def _refuse_idle_functions(path: str, source: bytes) -> None:
    """Refuse an unused function, which is probably a rule that lacks its decorator."""
    tree = ast.parse(source)
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    for node in tree.body:
        if isinstance(node, ast.FunctionDef) and not (node.decorator_list or node.name in used):
            raise InputError(
                f"{path}:{node.lineno}: {node.name} is never used: write @rule(...) above it, or "
                "remove it"
            )


def guarded(function: Callable[..., Any]) -> Callable[..., Any]:
    """Wrap a setter's function, so that a mistake in it becomes an InputError with its line."""

    @wraps(function, updated=())
    def call(*arguments: Any, **keywords: Any) -> Any:
        try:
            result = function(*arguments, **keywords)
            return list(result) if isgenerator(result) else result
        except OutOfBudgetError:
            raise
        except (Exception, SystemExit) as error:
            places = [
                f"{frame.f_code.co_filename}:{line}"
                for frame, line in walk_tb(error.__traceback__)
                if frame.f_globals.get("__name__", "").startswith(_MODULE)
            ]
            if not places or str(error).startswith(places[-1].rpartition(":")[0]):
                raise
            kind = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
            raise InputError(f"{places[-1]}: {kind}{error}{_did_you_mean(error)}") from None

    return call


def _did_you_mean(error: BaseException) -> str:
    if not (isinstance(error, AttributeError) and error.name):
        return ""
    names = [name for name in dir(error.obj) if not name.startswith("_")]
    return "".join(f"; did you mean {name}?" for name in get_close_matches(error.name, names, 1))


def _with_own_parts(own: Parts, genre: Genre[Any]) -> Parts:
    """A genre's parts with a setter's. The setter's clues go first, and so win a doubtful token."""
    parts, added = list(genre.parts), []
    for new in own:
        if (name := new.replaces) is not None:
            if name not in (names := genre.rules.keys() - {*genre.flags.values()}):
                known = listed([quoted(str(each)) for each in genre.rules if each in names])
                raise InputError(f"it has no rule {quoted(name)} to replace, but only {known}")
            holders = [part for part in parts if name in part.rules]
            changes = {part: new.replacing(part) for part in holders}
            parts = [each for part in parts for each in changes.get(part, [part])]
        else:
            added.append(new)
    kinds = [part for part in added if part.has_clues]
    for index, new in enumerate(kinds):
        _refuse_taken_tokens(new, [*parts, *kinds[:index]])
    return list(dict.fromkeys([*kinds, *parts, *added]))


def _refuse_taken_tokens(new: Part[Any], others: Parts) -> None:
    """Refuse a token that the genre writes, which would silently take on the setter's meaning."""
    own = new.notation.grid
    for token in filter(None, map(own.write, new.placement.mix) if own else ()):
        for spelling in filter(None, (part.notation.grid for part in others)):
            clue = clue_or_none(spelling, token)
            if clue is not None and spelling.write(clue) == token:
                raise InputError(
                    f"it has a clue {quoted(token)} already. Give yours another token, a number a "
                    'prefix="t", or say which rule it replaces'
                )
