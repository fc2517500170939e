"""certify and audit as a user runs them."""

import json
import subprocess
import sys
from pathlib import Path

from loopsat import audit
from support.commands import MULTIPLE, NONE, UNIQUE, records, run

GOLDEN = Path(__file__).parents[1] / "golden" / "certificates"


def test_certify_then_audit_in_worker_processes(tmp_path):
    links = [UNIQUE, "https://puzz.link/p?yajilin/6/6/20d21b42i40c21l11", MULTIPLE, NONE]
    lines = "".join(json.dumps({"id": "../same", "puzzle": link}) + "\n" for link in links)
    folder = tmp_path / "new" / "proofs"
    made = run("certify", "-", "--output", folder, "--dimacs", "--json", "--jobs", 2, stdin=lines)
    assert made.returncode == 1
    assert [r["verdict"] for r in records(made.stdout)] == ["unique", "unique", "multiple", "none"]
    paths = [record["certificate"] for record in records(made.stdout)]
    assert paths[2:] == [None, None]
    assert [json.loads(Path(path).read_text())["puzzle"] for path in paths[:2]] == links[:2]
    assert len(list(folder.iterdir())) == 6

    checked = run("audit", tmp_path, "--json", "--jobs", 2)
    assert checked.returncode == 0
    assert [(r["puzzle"], r["valid"]) for r in records(checked.stdout)] == [
        (link, True) for link in links[:2]
    ]


def test_audit_names_the_puzzle_and_sets_the_status(tmp_path):
    data = audit(GOLDEN / "masyu.json").certificate.to_json()
    valid = run("audit", GOLDEN / "masyu.json", "--brief")
    assert (valid.returncode, data["puzzle"] in valid.stdout) == (0, True)

    (forged := tmp_path / "forged.json").write_text(json.dumps(data | {"cuts": []}))
    invalid = run("audit", forged)
    assert (invalid.returncode, "Invalid: lemma" in invalid.stdout) == (1, True)

    (tmp_path / "empty").mkdir()
    mixed = run("audit", forged, tmp_path / "missing.json", tmp_path / "empty", "--json")
    assert mixed.returncode == 2
    assert [record["verdict"] for record in records(mixed.stdout)] == ["invalid", "error", "error"]
    assert run("audit", forged, "--timeout", 1e-9).returncode == 3


def test_certify_refuses_to_write_among_its_inputs(tmp_path):
    result = run("certify", tmp_path, "--output", tmp_path / "proofs")
    assert (result.returncode, "part of the input" in result.stderr) == (2, True)


def test_audit_runs_with_every_solver_out_of_reach(tmp_path):
    for path in GOLDEN.iterdir():
        audit(path).certificate.save(tmp_path / path.name)
    program = (
        "import sys;"
        "sys.modules.update(dict.fromkeys(['pysat', 'pysolvers', 'pycard', 'ortools']));"
        "from loopsat.cli.main import main; main()"
    )
    command = [sys.executable, "-c", program, "audit", tmp_path, "--brief"]
    result = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    assert result.returncode == 0, result.stderr
    assert result.stdout.count("Valid:") == len(list(GOLDEN.iterdir()))
