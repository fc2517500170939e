from contextlib import suppress

from fuzz.targets import TARGETS
from loopsat import InputError


def test_each_target_has_seeds_and_runs_its_first_seed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert [name for name, (_, seeds) in TARGETS.items() if not seeds] == []
    for target, seeds in TARGETS.values():
        with suppress(InputError):
            target(seeds[0])
