"""Entry points are read as importlib.metadata reads them."""

import sys
from importlib.metadata import entry_points
from zipfile import ZipFile

import pytest

from loopsat.core import plugins

read = plugins.registered.__wrapped__
UNTIDY = (
    "[console_scripts]\r\nother = a:b\r\n\r\n[trial.group]\r\n# off = a:b\r\n"
    "  two words=os.path : join [extra]\r\nplain = json:dumps \r\n\r\n[trialxgroup]\r\nno = a:b"
)


def by_importlib(group):
    return {point.name: point.value for point in reversed(entry_points(group=group))}


def install(folder, name, text):
    info = folder / f"{name}-1.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text(f"Name: {name}\nVersion: 1\n")
    (info / "entry_points.txt").write_bytes(text.encode())


@pytest.mark.parametrize("group", ["loopsat.genres", "console_scripts", "pytest11", "nothing"])
def test_installed_packages(group):
    assert read(group) == by_importlib(group)


def test_an_untidy_file_and_a_name_that_two_packages_register(tmp_path, monkeypatch):
    install(tmp_path / "first", "one", UNTIDY)
    install(tmp_path / "second", "two", "[trial.group]\nplain = json:loads\n")
    folders = [str(tmp_path / name) for name in ("missing", "first", "second")]
    monkeypatch.setattr(sys, "path", [*folders, *sys.path])
    found = read("trial.group")
    assert found == by_importlib("trial.group")
    assert [plugins.load(target).__name__ for target in found.values()] == ["dumps", "join"]


def test_a_copy_of_a_package_later_on_the_path_registers_nothing(tmp_path, monkeypatch):
    install(tmp_path / "new", "my_pack", "[trial.group]\nkept = json:dumps\n")
    install(tmp_path / "old", "My.Pack", "[trial.group]\ndropped = json:loads\n")
    monkeypatch.setattr(sys, "path", [str(tmp_path / "new"), str(tmp_path / "old"), *sys.path])
    assert read("trial.group") == by_importlib("trial.group") == {"kept": "json:dumps"}


def test_a_zipped_package_beside_an_installed_one(tmp_path, monkeypatch):
    with ZipFile(tmp_path / "app.zip", "w") as archive:
        archive.writestr("one-1.dist-info/METADATA", "Name: one\nVersion: 1\n")
        archive.writestr("one-1.dist-info/entry_points.txt", "[zipped]\nplain = json:dumps\n")
    install(tmp_path / "site", "two", "[zipped]\nother = json:loads\n")
    monkeypatch.syspath_prepend(tmp_path / "app.zip")
    monkeypatch.syspath_prepend(tmp_path / "site")
    assert read("zipped") == {"other": "json:loads", "plain": "json:dumps"}
