"""What differs on Windows, as far as it can be simulated on any system."""

import os
import stat
from types import SimpleNamespace

import pytest

from loopsat import InputError
from loopsat.core import errors
from loopsat.lab import outside
from loopsat.lab.isolation import IsolatedProcess


def test_an_isolated_process_does_not_wait_for_requests_on_standard_input():
    """On Windows, the first import of numpy would hang on that."""
    process = IsolatedProcess()
    try:
        assert not process.call(lambda: stat.S_ISFIFO(os.fstat(0).st_mode), None)
        assert process.call(lambda: os.read(0, 1), None) == b""
    finally:
        process.close()


def words_of(command, platform, monkeypatch):
    monkeypatch.setattr(outside, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(outside, "shutil", SimpleNamespace(which=lambda program: program))
    return list(outside.command_of(command).words)


@pytest.mark.parametrize(
    ("platform", "command", "words"),
    [
        ("win32", r'"C:\Program Files\sat.exe" "{cnf}"', [r"C:\Program Files\sat.exe", "{cnf}"]),
        ("win32", r"C:\O'Hara\#1\sat.exe {cnf}", [r"C:\O'Hara\#1\sat.exe", "{cnf}"]),
        ("win32", r'sat --log="\\pc\my logs\" {cnf}', ["sat", "--log=\\\\pc\\my logs\\", "{cnf}"]),
        ("linux", r"my\ sat 'a b' #1 {cnf}", ["my sat", "a b", "#1", "{cnf}"]),
    ],
)
def test_a_solver_command_loses_its_quotes(platform, command, words, monkeypatch):
    assert words_of(command, platform, monkeypatch) == words


@pytest.mark.parametrize(("platform", "quote"), [("win32", '"'), ("linux", '"'), ("linux", "'")])
def test_an_unclosed_quote_is_refused(platform, quote, monkeypatch):
    with pytest.raises(InputError, match="cannot read"):
        words_of(quote + "sat {cnf}", platform, monkeypatch)


@pytest.mark.parametrize(
    ("python", "shown"),
    [
        (r"C:\venv\python.exe", r"C:\venv\python.exe"),
        (r"C:\Program Files\python.exe", r'"C:\Program Files\python.exe"'),
    ],
)
def test_the_command_for_a_missing_extra_is_quoted_for_cmd(python, shown, monkeypatch):
    monkeypatch.setattr(errors, "sys", SimpleNamespace(platform="win32", executable=python))
    message = str(errors.missing_extra("a plot", "plots"))
    assert f'run {shown} -m pip install "matplotlib>=' in message
