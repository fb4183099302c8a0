"""Searches on a real cluster of worker processes, on loopback."""

import collections
import os
import signal

import pytest
from distributed import Client, LocalCluster, SchedulerPlugin, WorkerPlugin

import movegraph as mg
from movegraph import dask

# Small enough to cut the passes of a 4x4 position into dozens of parts.
PART_NODES = 5_000


class Tally(SchedulerPlugin):
    """Counts the tasks that each worker finishes. It kills the worker that begins task `fatal`."""

    name = "tally"

    def __init__(self, pids, fatal=None):
        self.pids, self.fatal = pids, fatal
        self.begun, self.finished = 0, collections.Counter()

    def start(self, scheduler):
        self.scheduler = scheduler

    def transition(self, key, start, finish, *args, **details):
        if finish == "memory":
            self.finished[details.get("worker")] += 1
        elif finish == "processing":
            self.begun += 1
            if self.begun == self.fatal:
                os.kill(self.pids[self.scheduler.tasks[key].processing_on.address], signal.SIGKILL)


@pytest.fixture(scope="module")
def cluster():
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1"}
    with LocalCluster(**options, dashboard_address=None, scheduler_port=0) as cluster:
        yield cluster


@pytest.fixture
def client(cluster):
    with Client(cluster) as client:
        client.wait_for_workers(2)
        yield client


def tally(client, fatal=None):
    """The scheduler runs in this process, so the test can read the plugin itself."""
    scheduler, plugin = client.cluster.scheduler, Tally(client.run(os.getpid), fatal)
    plugin.start(scheduler)
    scheduler.plugins[plugin.name] = plugin
    return plugin


@pytest.fixture(scope="module")
def hard():
    """A puzzle, a position, and the length that one process proves."""
    puzzle = mg.Puzzle("fifteen")
    [position] = puzzle.shuffle(seed=3)
    return puzzle, position, puzzle.solve(position).length


def test_both_workers_share_one_search(client, hard):
    puzzle, position, length = hard
    tasks = tally(client)
    answer = dask.solve(client, puzzle, position, part_nodes=PART_NODES)
    assert (answer.length, answer.optimal) == (length, True)
    assert puzzle.verify(position, answer).status == "solved"
    assert len(tasks.finished) == 2
    shorter = dask.solve(client, puzzle, position, at_most=length - 1, part_nodes=PART_NODES)
    assert shorter.status == "impossible"


def test_the_answer_outlives_a_killed_worker(client, hard):
    puzzle, position, length = hard
    before, tasks = set(client.nthreads()), tally(client, fatal=5)
    answer = dask.solve(client, puzzle, position, part_nodes=PART_NODES)
    assert (answer.length, answer.optimal) == (length, True)
    assert tasks.begun > tasks.fatal
    assert len(before - set(client.nthreads())) == 1


class Refusal(WorkerPlugin):
    """Makes one part of every pass raise, each time that it is tried."""

    name = "refusal"

    def setup(self, worker):
        self.search = search = dask._native.search_part

        def refuse(start, part):
            if '"number":3' in part:
                raise OSError("no disk")
            return search(start, part)

        dask._native.search_part = refuse

    def teardown(self, worker):
        dask._native.search_part = self.search


def test_a_part_that_is_never_searched_costs_the_proof(client, hard):
    puzzle, position, length = hard
    client.register_plugin(Refusal())
    try:
        with pytest.warns(mg.InputWarning, match="no disk"):
            answer = dask.solve(client, puzzle, position, part_nodes=PART_NODES)
    finally:
        client.unregister_worker_plugin(Refusal.name)
    assert (answer.status, answer.optimal) == ("solved", False)
    assert answer.lower_bound < length <= answer.length


def test_a_search_that_cannot_be_cut_is_made_here(client):
    answer = dask.solve(client, mg.Puzzle("klotski"), part_nodes=1)
    assert (answer.length, answer.optimal) == (81, True)


def test_a_batch_gives_what_one_process_does(client):
    puzzle = mg.Puzzle("eight")
    positions = [*puzzle.shuffle(count=70, seed=1), "2 1 3/4 5 6/7 8 _", "nonsense"]

    def facts(answers):
        return [(it.line, it.status, it.length, it.optimal, it.reason) for it in answers]

    spread = facts(dask.solve_batch(client, puzzle, positions, metric="run"))
    assert spread == facts(puzzle.solve_batch(positions, metric="run"))
    assert [status for _, status, *_ in spread[-3:]] == ["solved", "impossible", "invalid"]
    with pytest.raises(ValueError, match="algorithm"):
        dask.solve_batch(client, puzzle, positions, algorithm="magic")
