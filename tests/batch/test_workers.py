import os
from importlib import import_module
from itertools import count, islice

import pytest

from loopsat import InputError
from loopsat.batch import workers
from loopsat.batch.workers import Workers
from support.commands import MULTIPLE, NONE, UNIQUE, records, run
from support.tasks import DEADLY, REFUSED, square

LOOPBACK = {
    "threads_per_worker": 1,
    "host": "127.0.0.1",
    "protocol": "tcp://",
    "dashboard_address": None,
    "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0", "dashboard": False},
}


@pytest.fixture(scope="module")
def scheduler():
    distributed = pytest.importorskip("distributed", reason="needs the extra 'cluster'")
    import dask

    with (
        dask.config.set({"distributed.scheduler.allowed-failures": 0}),
        distributed.LocalCluster(n_workers=2, **LOOPBACK) as cluster,
    ):
        yield cluster.scheduler_address


@pytest.fixture(params=["local", "cluster"])
def pool(request):
    if request.param == "local":
        return Workers(jobs=2)
    return Workers(scheduler=request.getfixturevalue("scheduler"))


def test_a_dead_worker_costs_only_its_own_item(pool):
    expected = ["died" if n == DEADLY else n * n for n in range(120)]
    assert list(pool.map(square, range(120), lambda _: "died")) == expected


def test_an_error_comes_after_the_results_before_it(pool):
    results = pool.map(square, range(REFUSED - 100, REFUSED + 100), None)
    assert len(list(islice(results, 100))) == 100
    with pytest.raises(InputError, match="refused"):
        next(results)


def test_input_is_read_only_a_little_ahead():
    items = count(REFUSED + 1)
    results = Workers(jobs=2).map(square, items, None)
    assert len(list(islice(results, 3000))) == 3000
    results.close()
    assert next(items) - REFUSED <= 3001 + 2 * workers.CHUNKS_AHEAD_PER_WORKER * workers.MAX_CHUNK


@pytest.mark.parametrize(
    "command",
    [
        ("verify", UNIQUE, MULTIPLE, "masyu/3/3/z", NONE),
        ("generate", "masyu", "--size", 4, "--count", 12, "--seed", 1),
    ],
)
def test_results_do_not_depend_on_who_does_the_work(command, pool):
    def results(*options):
        found = records(run(*command, "--json", *options).stdout)
        return [(r["id"], r["puzzle"], r["verdict"], r["solutions"]) for r in found]

    option = ("--scheduler", pool.scheduler) if pool.scheduler else ("--jobs", 2)
    assert results(*option) == results() != []


def test_a_benchmark_runs_on_any_workers(pool):
    option = ("--scheduler", pool.scheduler) if pool.scheduler else ("--jobs", 2)
    done = run("bench", UNIQUE, MULTIPLE, NONE, "--parity", "on,off", "--json", *option)
    expected = [verdict for verdict in ("unique", "multiple", "none") for _ in range(2)]
    assert [record["verdict"] for record in records(done.stdout)] == expected


@pytest.mark.parametrize("lost", ["all its workers", "the Dask scheduler"])
def test_a_broken_cluster_is_given_up(monkeypatch, lost):
    distributed = pytest.importorskip("distributed", reason="needs the extra 'cluster'")
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 1)
    impatient = import_module("dask").config.set({"distributed.comm.timeouts.connect": "2s"})
    with impatient, distributed.LocalCluster(n_workers=1, **LOOPBACK) as cluster:
        results = Workers(scheduler=cluster.scheduler_address).map(square, count(REFUSED + 1), None)
        next(results)
        cluster.scale(0) if "workers" in lost else cluster.sync(cluster.scheduler.close)
        with pytest.raises(InputError, match=f"lost {lost}"):
            list(islice(results, 10**6))


def test_a_cluster_is_sent_a_setters_rules(scheduler, tmp_path):
    (path := tmp_path / "own.py").write_text(
        "from loopsat.authoring import rule\n"
        '@rule("The loop misses r1c1.")\n'
        "def corner(board):\n"
        "    return ~board.visits((0, 0))\n"
    )
    done = run("verify", MULTIPLE, "--rules", path, "--scheduler", scheduler, "--json")
    assert [record["verdict"] for record in records(done.stdout)] == ["unique"]


@pytest.mark.parametrize(("trial", "long", "moves"), [(60, 0, False), (0, 60, False), (0, 0, True)])
def test_by_default_only_long_work_moves_to_other_cores(trial, long, moves, monkeypatch):
    monkeypatch.setattr(workers, "TRIAL_SECONDS", trial)
    monkeypatch.setattr(workers, "LONG_SECONDS", long)
    monkeypatch.setattr(workers, "_cores", lambda: 2)
    assert list(Workers(None).map(square, range(DEADLY), None)) == [n * n for n in range(DEADLY)]
    first, *_, last = Workers(None).map(lambda _: os.getpid(), range(9), None)
    assert (first, last != first) == (os.getpid(), moves)
