"""Bad input raises, work can be followed and stopped, and nothing ends the interpreter."""

import itertools
import signal
import subprocess
import sys
import textwrap
import threading

import networkx as nx
import pytest

import movegraph as mg

EIGHT, NEAR = mg.Puzzle("eight"), "1 2 3/4 5 6/_ 7 8"

# What the message says, and a call that is wrong so.
MISTAKES = {
    "did you mean `eight`": lambda: mg.Puzzle("eihgt"),
    "did you mean `width`": lambda: mg.Puzzle.parse("[board]\nwidht = 3\nheight = 3"),
    "too many cells in": lambda: mg.Puzzle("100000x100000"),
    "anything but finding a tour": lambda: mg.Puzzle("5000x5000").census(),
    "in --goal": lambda: mg.Puzzle("eight", goal="1 2"),
    "16|labels": lambda: EIGHT.solve(mg.Puzzle("fifteen").goal),
    "`1` stands 2 times": lambda: EIGHT.solve([1, 1, 3, 4, 5, 6, 7, 8, 0]),
    "a set is no text": lambda: EIGHT.solve({1, 2}),
    "has no `start`": lambda: EIGHT.solve(),
    "one of 'auto'": lambda: EIGHT.solve(NEAR, algorithm="best"),
    "time_limit cannot be nan": lambda: EIGHT.solve(NEAR, time_limit=float("nan")),
    "threads cannot be 0": lambda: EIGHT.solve(NEAR, threads=0),
    "memory cannot be -1": lambda: EIGHT.solve(NEAR, memory=-1),
    "value cannot be None": lambda: EIGHT.solve(NEAR, heuristic=lambda labels: None),
    "value cannot be nan": lambda: EIGHT.solve(NEAR, heuristic=lambda labels: float("nan")),
    "the move is illegal": lambda: EIGHT.move(NEAR, ("C3", "A1")),
    "no cell `Z9`": lambda: EIGHT.move(NEAR, ("Z9", "A1")),
    "is no move": lambda: EIGHT.move(NEAR, 7),
    "count cannot be -1": lambda: EIGHT.shuffle(count=-1),
    "--pick tricky": lambda: EIGHT.shuffle(pick="tricky"),
    "all cannot be used with seed": lambda: EIGHT.tour(all=True, seed=1),
    "count has no effect without": lambda: EIGHT.tour(count=2),
    "board cannot be used with solve": lambda: EIGHT.render(board=True, solve=True),
    "end its name in .svg": lambda: EIGHT.render(output="eight.toml"),
    "no effect on a graph": lambda: EIGHT.export(format="dot", seed=0),
    "directed": lambda: mg.Puzzle.from_graph(nx.DiGraph([(0, 1)])),
    "is no edge": lambda: mg.Puzzle.from_graph([(0, 1, 2)]),
    "no cells": lambda: mg.Puzzle.from_graph([]),
    "no node '0'": lambda: mg.Puzzle.from_graph([(0, 1)]).tour(start="0"),
}


@pytest.mark.parametrize("message", MISTAKES)
def test_bad_input_is_a_value_error(message):
    with pytest.raises(ValueError, match=message):
        MISTAKES[message]()


def test_a_misuse_of_the_call_is_a_type_error():
    with pytest.raises(TypeError, match="list of positions"):
        EIGHT.solve_batch(NEAR)
    with pytest.raises(TypeError, match="solution is None"):
        EIGHT.verify(NEAR, None)
    with pytest.raises(TypeError, match="timelimit"):
        EIGHT.solve(NEAR, timelimit=1)
    with pytest.raises(TypeError, match="such as 'eight'"):
        mg.Puzzle(8)
    with pytest.raises(TypeError, match="from_graph"):
        mg.Puzzle(nx.path_graph(3))


def test_a_limit_is_a_status():
    assert mg.Puzzle("fifteen").census(memory="1M").status == "gave-up"
    assert mg.Puzzle("fifteen").census(memory=10**30).status == "gave-up"
    assert mg.Puzzle("8x8").count(time_limit=1e-9).status == "gave-up"
    with pytest.raises(mg.NoAnswerError, match="impossible"):
        mg.Puzzle("3x3").render(tour=True)
    with pytest.raises(mg.NoAnswerError, match="gave-up"):
        EIGHT.position_graph(limit=10)


@pytest.mark.parametrize("error", [ZeroDivisionError, KeyboardInterrupt])
def test_what_a_heuristic_raises_comes_out_of_the_call(error):
    calls = itertools.count()

    def heuristic(labels):
        if next(calls) == 5:
            raise error
        return EIGHT.solve(labels, algorithm="quick").lower_bound

    with pytest.raises(error):
        EIGHT.solve("8 6 7/2 5 4/3 _ 1", heuristic=heuristic)
    assert EIGHT.solve(NEAR).length == 2


class Enough(Exception):
    pass


def test_progress_comes_on_the_callers_thread_and_can_stop_the_work():
    heard = []

    def progress(task, done, total):
        heard.append((type(task), type(done), type(total), threading.current_thread()))
        raise Enough

    with pytest.raises(Enough):
        mg.Puzzle("4x3").census(progress=progress)
    assert heard == [(str, int, int, threading.main_thread())]


def blind_search(size):
    puzzle = mg.Puzzle(size)
    [position] = puzzle.shuffle(seed=1)
    return lambda: puzzle.solve(position, algorithm="idastar", heuristic="none")


# Each would take hours. The first is small enough to run on the caller's thread.
ENDLESS = {
    "a small search": blind_search("4x3"),
    "a large search": blind_search("5x5"),
    "a batch": lambda: list(
        mg.Puzzle("5x5").solve_batch(
            mg.Puzzle("5x5").shuffle(count=4, seed=1), algorithm="idastar", heuristic="none"
        )
    ),
    "a listing": lambda: sum(1 for _ in mg.Puzzle("8x8").tour(all=True)),
}


@pytest.mark.parametrize("work", ENDLESS)
def test_another_thread_runs_during_the_work_and_its_ctrl_c_stops_that(work):
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.3, signal.raise_signal, [signal.SIGINT])
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            ENDLESS[work]()
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, previous)


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_memory_that_the_system_refuses_is_a_memory_error():
    program = """
        import resource
        import movegraph as mg

        puzzle = mg.Puzzle("3900x3900")
        held = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (held + (100 << 20), resource.RLIM_INFINITY))
        try:
            puzzle.cells
        except MemoryError:
            print("refused")
    """
    ran = subprocess.run(
        [sys.executable, "-c", textwrap.dedent(program)],
        capture_output=True,
        text=True,
        check=False,
    )
    assert (ran.returncode, ran.stdout) == (0, "refused\n"), ran.stderr
