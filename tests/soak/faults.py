"""Plant faults, one at a time, in a copy of the source, and see that the quick tests catch each."""

import argparse
import os
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from itertools import repeat
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
PYTEST = (sys.executable, "-m", "pytest", "-x", "-q", "--tb=no")
SECONDS = 300


class Fault(NamedTuple):
    file: str
    tests: str
    name: str
    old: str
    new: str

    def planted(self):
        source = (ROOT / self.file).read_text("utf-8")
        if (count := source.count(self.old)) != 1:
            sys.exit(f"{self.name}: {self.file} has {self.old!r} {count} times; mend faults.toml")
        changed = source.replace(self.old, self.new)
        compile(changed, self.file, "exec")  # any test would catch a syntax error
        return changed


def all_faults():
    groups = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))["group"]
    return [Fault(g["file"], g["tests"], *fault) for g in groups for fault in g["faults"]]


def failing_test(copy, tests):
    """The first test that fails, if any. The corpus is hidden, as most people do not have it."""
    env = os.environ | {
        "PYTHONPATH": os.pathsep.join([str(copy / "engine"), str(copy / "models")]),
        "LOOPSAT_CORPUS": str(copy / "no corpus"),
    }
    command = [*PYTEST, *shlex.split(tests)]
    run = subprocess.run(
        command, cwd=copy, env=env, capture_output=True, text=True, timeout=SECONDS
    )
    failed = re.search(r"^FAILED (\S+)", run.stdout, re.MULTILINE)
    if run.returncode and not failed:
        sys.exit(f"pytest {tests} did not run:\n{run.stdout}{run.stderr}")
    return failed and failed[1]


def catcher(tests, changes):
    """The first test to fail in a copy of the source, where some files have another text."""
    with TemporaryDirectory() as folder:
        copy = Path(folder)
        # Without its binaries, the kernel runs from its source.
        is_in_the_kernel = any("/kernel/" in file for file in changes)
        ignored = shutil.ignore_patterns("*.c", *["*.so", "*.pyd"] * is_in_the_kernel)
        for part in "engine", "models", "tests":
            shutil.copytree(ROOT / part, copy / part, ignore=ignored)
        shutil.copy(ROOT / "pyproject.toml", copy)
        for file, text in changes.items():
            (copy / file).write_text(text, "utf-8")
        return failing_test(copy, tests)


def main():
    parser = argparse.ArgumentParser(prog="python -m soak.faults", description=__doc__)
    parser.add_argument("pattern", nargs="?", default="", help="only faults whose names match")
    pattern = parser.parse_args().pattern
    faults = [fault for fault in all_faults() if re.search(pattern, fault.name)]
    if not faults:
        parser.error(f"no fault matches {pattern!r}")

    changes = [{each.file: each.planted()} for each in faults]
    tests, survivors = [each.tests for each in faults], 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        if failures := [*filter(None, pool.map(catcher, dict.fromkeys(tests), repeat({})))]:
            sys.exit(f"{failures[0]} fails with no fault planted")
        for fault, test in zip(faults, pool.map(catcher, tests, changes)):
            print(f"{fault.name}: {f'caught by {test}' if test else 'SURVIVED'}", flush=True)
            survivors += not test
    print(f"{len(faults)} faults, {survivors} survived")
    return int(survivors > 0)


if __name__ == "__main__":
    sys.exit(main())
