"""Solving on many machines, with Dask. It needs the extra `dask`.

Each worker needs the same release of this package. A task takes one of a worker's threads, and the
worker keeps its tables from one task to the next. Scheduling and retries are Dask's.
"""

# Much of Dask has no type annotations.
# mypy: allow-untyped-calls

from __future__ import annotations

import collections
import functools
import time
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, Unpack

from . import _native, _remarks
from ._position import Position, position_on, text_on
from ._puzzle import Puzzle
from ._questions.sliding import check_batch
from ._results.sliding import Solution
from ._setup import Setup
from ._types import Board, SolveKeywords

try:
    import distributed
except ModuleNotFoundError as missing:
    missing.add_note("movegraph.dask needs Dask: pip install 'dask[distributed]'")
    raise

if TYPE_CHECKING:
    from distributed import Client, Future

__all__ = ["solve", "solve_batch"]

# How often Dask runs a task again after it raises. Tasks of a worker that dies are not counted here.
_RETRIES = 2
# How long the search sleeps while no part has an answer.
_PAUSE_SECONDS = 0.01
# A batch has about so many chunks for each thread, so that a slow chunk holds up few others.
_CHUNKS_PER_THREAD = 16
_LARGEST_CHUNK = 1000


def solve(
    client: Client,
    puzzle: Puzzle,
    position: Board | None = None,
    *,
    part_nodes: int | None = None,
    **keywords: Unpack[SolveKeywords],
) -> Solution:
    """Solve one hard position, with the long passes of its search spread over the workers.

    The keywords are those of `Puzzle.solve`, but by default there is no time limit. `threads` and
    `memory` are for the rest of the search, which runs in this process.

    The answer is optimal only if every part of every pass was searched. If Dask gives up on a part,
    you get a warning, and the best solution so far with its lower bound.

    Args:
        part_nodes: About how many nodes one task searches. The default takes about a second.
    """
    setup, flags = puzzle._asked(keywords, part_nodes=part_nodes)
    start = position_on(setup, position)
    workers = _Workers(client, start)
    report = _native.solve_on_cluster(start._read(), workers, flags)
    if workers.failure is not None:
        _remarks.warn(f"the cluster failed to search a part: {workers.failure!r}")
    return Solution(setup, report, start._goal)


def solve_batch(
    client: Client,
    puzzle: Puzzle,
    positions: Iterable[Board],
    *,
    heuristic: str | None = None,
    **keywords: Unpack[SolveKeywords],
) -> Iterator[Solution]:
    """Solve many positions on the workers, and give the answers in order as they become ready.

    The keywords are those of `Puzzle.solve_batch`. The limits are for each task, which by default has
    one thread. If Dask gives up on a task, the iterator raises its exception.
    """
    check_batch(positions, heuristic)
    setup, flags = puzzle._asked(keywords, heuristic=heuristic)
    # A bad keyword raises here, and not on a worker.
    _native.solve_batch(setup.native, [], 1, flags)
    progress = flags.pop("progress", None)
    flags["threads"] = flags.get("threads") or 1
    lines = [text_on(setup, position) for position in positions]
    size = min(len(lines) // (_CHUNKS_PER_THREAD * _threads(client)) + 1, _LARGEST_CHUNK)
    chunks = [
        _Chunk(first + 1, lines[first : first + size]) for first in range(0, len(lines), size)
    ]
    waiting = collections.deque(
        _start(client, functools.partial(_solve_chunk, setup, flags), chunks)
    )

    def answers(total: int) -> Iterator[Solution]:
        done = 0
        while waiting:
            for report in waiting.popleft().result():
                done += 1
                yield Solution(setup, report)
            if progress is not None:
                progress("solving positions", done, total)

    return answers(len(lines))


class _Chunk:
    """Some positions of a batch, and the number of the first. Dask would look inside a tuple."""

    def __init__(self, first: int, lines: list[str]) -> None:
        self.first = first
        self.lines = lines


def _solve_chunk(setup: Setup, flags: dict[str, Any], chunk: _Chunk) -> list[str]:
    reports = _native.solve_batch(setup.native, chunk.lines, chunk.first, flags)
    return [report.json() for report in reports]


def _search_part(start: Position, part: str) -> str:
    return _native.search_part(start._read(), part)


def _threads(client: Client) -> int:
    return max(1, sum(client.nthreads().values()))


def _start(client: Client, task: functools.partial[Any], inputs: list[Any]) -> list[Future[Any]]:
    """Submit `task` for each of `inputs`. Dask starts them in that order."""
    futures: list[Future[Any]] = client.map(task, inputs, pure=False, retries=_RETRIES)
    return futures


class _Workers:
    """The cluster as the engine sees it: `native/cluster.rs` calls these methods."""

    def __init__(self, client: Client, start: Position) -> None:
        self._client = client
        self._task = functools.partial(_search_part, start)
        self.failure: BaseException | None = None

    def threads(self) -> int:
        return _threads(self._client)

    def search(self, parts: list[str]) -> Iterator[str | None]:
        """The answers to `parts` as they come, and `None` while there is none. A failure ends it.

        When the engine drops this generator its futures go too, and so Dask forgets their tasks.
        """
        try:
            futures = distributed.as_completed(
                _start(self._client, self._task, parts),
                loop=self._client.loop,
                with_results=True,
                raise_errors=False,
            )
            while not futures.is_empty():
                if futures.has_ready():
                    future, answer = next(futures)
                    # Without an answer, `result` raises what went wrong.
                    yield answer if isinstance(answer, str) else future.result()
                else:
                    time.sleep(_PAUSE_SECONDS)
                    yield None
        except Exception as error:  # noqa: BLE001
            self.failure = error
