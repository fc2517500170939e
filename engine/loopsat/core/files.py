"""Writing a file, whole or not at all."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from loopsat.core.errors import InputError


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Report an OSError as an InputError that names the file. That of a full disk names none."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def make_folder(folder: str | os.PathLike[str]) -> Path:
    try:
        Path(folder).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make the folder {folder}: {error.strerror}") from None
    return Path(folder)


def _real(path: str | os.PathLike[str]) -> Path:
    """The path with its symbolic links followed. `Path.resolve` would raise on a circle of them."""
    return Path(os.path.realpath(path))


def refuse_unless_writable(path: Path) -> None:
    """Call this before long work, and before a rename, which would replace a read-only file."""
    folder = _real(path).parent
    with writing(path):
        if path.exists() and not path.is_file():  # a device or a pipe is written in place
            return
        if not folder.is_dir():
            raise InputError(f"cannot write {path}: there is no such folder")
        if not os.access(folder, os.W_OK):
            raise InputError(f"cannot write {path}: its folder is read-only")
        if path.exists() and not os.access(path, os.W_OK):
            raise InputError(f"cannot write {path}: it is read-only")


def refuse_if_input(path: Path, sources: Iterable[str | os.PathLike[str]]) -> None:
    """Results must neither replace the input nor be read as more of it."""
    inputs = map(_real, filter(os.path.exists, sources))
    if any(map(_real(path).is_relative_to, inputs)):
        raise InputError(f"{path} is part of the input: write the results somewhere else")


def refuse_unless_writable_in(folder: Path) -> None:
    if not os.access(folder, os.W_OK):
        raise InputError(f"cannot write into {folder}: it is read-only")


def save(path: Path, data: bytes) -> None:
    """Write a temporary file and rename it, so that a failure leaves the old file as it was."""
    refuse_unless_writable(path)
    target = _real(path)
    draft = target.parent / f".{os.urandom(8).hex()}.part"
    try:
        with writing(path):
            if path.exists() and not path.is_file():  # renaming would replace a device or a pipe
                path.write_bytes(data)
                return
            draft.write_bytes(data)
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()
