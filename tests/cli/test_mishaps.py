"""Full disks, closed pipes, read-only folders, signals and too little memory."""

import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

import loopsat
from support.commands import COMMAND, ENDLESS, MULTIPLE, UNIQUE, records, run

if sys.platform != "linux":
    pytest.skip("needs /dev/full and /proc", allow_module_level=True)

import resource

# One command for each way in which results reach a file.
WRITERS = {
    "verify": ("verify", UNIQUE, UNIQUE),
    "render": ("render", UNIQUE),
    "play": ("play", UNIQUE),
    "export": ("export", UNIQUE),
    "bench": ("bench", UNIQUE, "--encoding", "lazy-cut"),
}


@pytest.fixture
def old(tmp_path):
    (path := tmp_path / "old.svg").write_text("old")
    return path


def attempt(*arguments, prefix=(), cap=None, **streams):
    return subprocess.run(
        [*prefix, *COMMAND, *map(str, arguments)],
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams,
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=cap and (lambda: resource.setrlimit(cap[0], (cap[1], cap[1]))),
        text=True,
        timeout=120,
        check=False,
    )


@pytest.mark.parametrize("name", WRITERS)
def test_a_full_disk_leaves_the_old_file_and_names_it(name, old):
    done = attempt(*WRITERS[name], "-o", old, cap=(resource.RLIMIT_FSIZE, 100))
    assert (done.returncode, old.read_text()) == (2, "old")
    assert f"loopsat: cannot write {old}: File too large\n" in done.stderr
    assert all(str(path) in done.stderr for path in old.parent.iterdir())  # nothing left unsaid


def test_a_full_disk_leaves_no_half_page(tmp_path):
    done = attempt(*WRITERS["play"], "-o", tmp_path / "new", cap=(resource.RLIMIT_FSIZE, 100))
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])


def test_a_run_that_filled_the_disk_can_be_resumed(old):
    command = ("verify", *[UNIQUE] * 5, "--json", "-o", old)
    assert attempt(*command, cap=(resource.RLIMIT_FSIZE, 1500)).returncode == 2
    first = Path(f"{old}.part").read_text().splitlines()[0]
    assert run(*command, "--resume").returncode == 0
    assert (old.read_text().splitlines()[0], len(records(old.read_text()))) == (first, 5)


@pytest.mark.parametrize(("link", "status"), [(UNIQUE, 0), ("bad/1/1", 2)])
def test_a_full_standard_error_changes_neither_results_nor_status(link, status, old):
    with Path("/dev/full").open("w") as full:
        done = attempt("verify", UNIQUE, link, "--json", "-o", old, stderr=full)
    assert (done.returncode, len(records(old.read_text()))) == (status, 2)


@pytest.mark.parametrize(
    "command", [("--help",), ("genres",), WRITERS["verify"], WRITERS["export"]]
)
def test_a_closed_pipe_ends_quietly(command):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as pipe:
        done = attempt(*command, stdout=pipe)
    assert (done.returncode, done.stderr) == (141, "")


@pytest.fixture
def unprivileged():
    if os.geteuid() != 0:
        return ()
    prefix = ("setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override")
    if not shutil.which("setpriv") or subprocess.run([*prefix, "true"], check=False).returncode:
        pytest.skip("root can write anywhere, unless setpriv takes that away")
    return prefix


@pytest.mark.sampled
@pytest.mark.parametrize("locked", ["file", "folder"])
@pytest.mark.parametrize("name", WRITERS)
def test_what_is_read_only_is_refused(name, locked, old, unprivileged):
    (old if locked == "file" else old.parent).chmod(0o555)
    done = attempt(*WRITERS[name], "-o", old, prefix=unprivileged)
    assert (done.returncode, old.read_text()) == (2, "old")
    (line,) = done.stderr.splitlines()
    assert line.startswith(f"loopsat: cannot write {old}")
    assert line.endswith("read-only")


@pytest.mark.parametrize(
    "command", [("check",), ("diagnose", "--answer"), ("explain", "--next", "--answer")]
)
def test_a_drawing_is_never_overwritten(command, old):
    old.write_text(drawing := run("solve", UNIQUE, "--json").stdout)
    done = run(command[0], UNIQUE, *command[1:], old, "-o", old)
    assert (done.returncode, old.read_text()) == (2, drawing)


def test_an_unfinished_output_is_safe_as_an_input(old):
    (part := Path(f"{old}.part")).write_text(UNIQUE)
    assert (run("verify", part, "-o", old).returncode, part.read_text()) == (2, UNIQUE)


def test_a_puzzle_too_large_for_memory_costs_only_itself(monkeypatch):
    from click.testing import CliRunner

    from loopsat.cli.main import main

    def verify(puzzle, real=loopsat.verify, **how):
        return real(puzzle, **how) if puzzle.width == 3 else bytes(2**60)

    monkeypatch.setattr("loopsat.api.verdicts.verify", verify)
    done = CliRunner().invoke(main, ["verify", ENDLESS, UNIQUE, "--json"])
    assert [r.get("error") for r in records(done.stdout)] == ["arg1: out of memory", None]


def test_a_solver_that_cannot_load_is_not_taken_for_a_flawed_puzzle(tmp_path):
    (tmp_path / "pysolvers.py").write_text("raise ImportError('no room')")
    done = run("verify", MULTIPLE, env={"PYTHONPATH": str(tmp_path)})
    assert (done.returncode, done.stderr) == (2, "loopsat: cannot load a library: no room\n")


def living_members(group):
    members = []
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, _parent, its_group = path.read_text().rpartition(")")[2].split()[:3]
            members += [path.parent.name] * (int(its_group) == group and state != "Z")
    return members


def wait_until(condition):
    deadline = time.monotonic() + 25  # under the time for which an idle worker lingers
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@contextmanager
def counting_for_ever(old):
    command = ("count", UNIQUE, ENDLESS, ENDLESS, "--limit", 10**9, "-j", 2, "--json", "-o", old)
    with subprocess.Popen(
        [*COMMAND, *map(str, command)], stderr=subprocess.PIPE, text=True, start_new_session=True
    ) as process:
        try:
            part = Path(f"{old}.part")
            wait_until(lambda: part.exists() and part.stat().st_size)
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


@pytest.mark.parametrize(("sent", "status"), [(signal.SIGTERM, 143), (signal.SIGKILL, -9)])
def test_workers_end_with_the_command(sent, status, old):
    with counting_for_ever(old) as process:
        assert len(living_members(process.pid)) > 2
        process.send_signal(sent)
        assert process.wait(60) == status
        wait_until(lambda: not living_members(process.pid))
        if sent == signal.SIGTERM:
            assert process.stderr.read().splitlines() == [
                "loopsat: terminated",
                f"loopsat: {old} is as it was; the results so far are in {old}.part",
            ]
    assert (old.read_text(), len(records(Path(f"{old}.part").read_text()))) == ("old", 1)


def test_an_output_link_that_leads_in_a_circle_gets_a_message(tmp_path):
    circle = tmp_path / "circle"
    circle.symlink_to(circle)
    result = run("verify", "mashu/6/6/36001399300b", "-o", circle, "--csv", tmp_path / "table.csv")
    assert result.returncode == 2
    assert result.stderr.startswith(f"loopsat: cannot write {circle}: ")
