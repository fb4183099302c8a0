"""What Python costs: one call against the same in Rust, and a batch against `engine solve --batch`.

cargo build --release --bin engine --example benchmark
pip install ./src/python
python examples/benchmark/python.py [FOLDER]

FOLDER holds the release build, and is `target/release` by default.
"""

import os
import pathlib
import re
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Sequence

import movegraph as mg

# As in `calls.rs`.
POSITIONS, ROUNDS = 1000, 20
BATCH_ROUNDS = 3


def microseconds_a_call(puzzle: mg.Puzzle, positions: Sequence[mg.Position | str]) -> float:
    """The time to solve a position and read its length, in the fastest round."""
    rounds = timeit.repeat(
        lambda: [puzzle.solve(position).length for position in positions], number=1, repeat=ROUNDS
    )
    return 1e6 * min(rounds) / len(positions)


def calls(build: pathlib.Path) -> None:
    printed = subprocess.check_output([build / "examples" / "benchmark", "calls"], encoding="utf-8")
    in_rust = map(float, re.findall(r"([\d.]+) µs a call", printed))
    puzzle = mg.Puzzle("eight")
    positions = list(puzzle.shuffle(count=POSITIONS, seed=0))
    cases = {"a Position": positions, "text": [str(position) for position in positions]}
    for (case, inputs), rust in zip(cases.items(), in_rust, strict=True):
        python = microseconds_a_call(puzzle, inputs)
        print(f"3x3 from {case}: {python:.1f} µs, Rust {rust:.1f} µs, {python - rust:.1f} µs more")


def batch(build: pathlib.Path) -> None:
    """Both sides begin with no tables in memory, and with the same tables in the cache."""
    lines = [str(position) for position in mg.Puzzle("fifteen").shuffle(count=POSITIONS, seed=0)]
    command = [build / "engine", "solve", "fifteen", "--batch", "-"]
    subprocess.run(
        [build / "engine", "tables", "build", "fifteen"], capture_output=True, check=True
    )
    in_command, in_python = [], []
    for _ in range(BATCH_ROUNDS):
        began = time.perf_counter()
        subprocess.run(command, input="\n".join(lines).encode(), capture_output=True, check=True)
        between = time.perf_counter()
        solutions = [answer.moves for answer in mg.Puzzle("fifteen").solve_batch(lines)]
        in_python.append(time.perf_counter() - between)
        in_command.append(between - began)
        assert None not in solutions
    python, engine = min(in_python), min(in_command)
    print(f"1,000 4x4: {python:.2f} s, the command {engine:.2f} s, {python / engine:.2f} times")


if __name__ == "__main__":
    folder = pathlib.Path(sys.argv[1] if len(sys.argv) > 1 else "target/release")
    with tempfile.TemporaryDirectory() as cache:
        os.environ["XDG_CACHE_HOME"] = cache
        calls(folder)
        batch(folder)
