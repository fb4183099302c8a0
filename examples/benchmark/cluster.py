"""One 5x5 position on two Dask workers of one thread, against `engine solve` on two threads.

cargo build --release
pip install "./src/python[dask]"
python examples/benchmark/cluster.py POSITION [FOLDER]

The goal of POSITION has the blank first. FOLDER holds the release build, and is `target/release` by
default. Both sides find their tables in the cache, and this builds them there if need be.
"""

import json
import pathlib
import statistics
import subprocess
import sys
import time

from distributed import Client, get_task_stream

import movegraph as mg
from movegraph import dask

WORKERS = 2


def on_threads(engine: pathlib.Path, position: str) -> tuple[int, float]:
    """The proven length, and the seconds that the command took."""
    puzzle = ["twenty-four", "--goal", "blank-first"]
    subprocess.run([engine, "tables", "build", *puzzle], capture_output=True, check=True)
    limits = ["--threads", str(WORKERS), "--time-limit", "0"]
    began = time.perf_counter()
    printed = subprocess.check_output([engine, "solve", *puzzle, position, *limits, "--json"])
    seconds, answer = time.perf_counter() - began, json.loads(printed)
    print(f"threads: {answer['length']} moves, {answer['nodes']:,} nodes, {seconds:.1f} s")
    return answer["length"], seconds


def on_workers(position: str) -> tuple[int | None, float]:
    """The same on a cluster. It also prints how long the parts took."""
    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with Client(n_workers=WORKERS, **options) as client, get_task_stream(client) as tasks:
        began = time.perf_counter()
        answer = dask.solve(client, mg.Puzzle("twenty-four", goal="blank-first"), position)
        seconds = time.perf_counter() - began
    spells = (spell for task in tasks.data for spell in task["startstops"])
    parts = [spell["stop"] - spell["start"] for spell in spells if spell["action"] == "compute"]
    print(f"workers: {answer.length} moves, {answer.nodes:,} nodes, {seconds:.1f} s")
    if parts:
        print(
            f"{len(parts)} parts: {sum(parts):.1f} s in all, a median of "
            f"{statistics.median(parts):.2f} s, the longest {max(parts):.2f} s; "
            f"{seconds - sum(parts) / WORKERS:.1f} s was not shared"
        )
    return answer.length if answer.optimal else None, seconds


if __name__ == "__main__":
    folder = pathlib.Path(sys.argv[2] if len(sys.argv) > 2 else "target/release")
    length, threaded = on_threads(folder / "engine", sys.argv[1])
    proven, spread = on_workers(sys.argv[1])
    assert proven == length
    print(f"the workers took {spread / threaded:.2f} times as long")
