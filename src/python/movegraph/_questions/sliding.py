"""The questions about sliding tokens."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Unpack

from .. import _graphs, _native
from .._documents import needing_an_answer
from .._position import Position, Shuffle, position_on, text_on
from .._results.listing import Listing
from .._results.sliding import Census, Solution, Verification
from .._setup import Setup
from .._types import Board, Heuristic, SlidingKeywords, SolveKeywords
from .base import Base

if TYPE_CHECKING:
    import networkx


def solution_text(setup: Setup, solution: object) -> str:
    """The moves of a `Solution`, of a list or of a text."""
    if isinstance(solution, Solution):
        return solution._moves_text()
    if solution is None:
        raise TypeError("the solution is None; give a Solution, a list of moves or a text")
    return setup.solution_text(solution)


def _own(heuristic: str | Heuristic | None, keywords: dict[str, Any]) -> Heuristic | None:
    """`heuristic` if it is a function. A name goes among the `keywords`."""
    if callable(heuristic):
        return heuristic
    keywords["heuristic"] = heuristic
    return None


def check_batch(positions: object, heuristic: object) -> None:
    """Refuse the arguments that `solve` takes and a batch does not."""
    if isinstance(positions, str | os.PathLike | Position):
        raise TypeError("a batch takes a list of positions; for a text, use its splitlines()")
    if callable(heuristic):
        raise TypeError("a batch takes no function as its heuristic; call solve in a loop")


def _shuffles(setup: Setup, stream: _native.Stream) -> Listing[Shuffle]:
    def make(report: _native.Report) -> Shuffle:
        line = json.loads(report.json())
        return Shuffle(setup, line["position"], line["distance"], line.get("metric", "slide"))

    return Listing(stream, make)


class SlidingQuestions(Base):
    """The methods of `Puzzle` that slide tokens."""

    def solve(
        self,
        position: Board | None = None,
        *,
        scramble: Board | None = None,
        heuristic: str | Heuristic | None = None,
        **keywords: Unpack[SolveKeywords],
    ) -> Solution:
        """Solve `position`, or what the moves of `scramble` make of the goal, or the puzzle's start.

        Args:
            algorithm: `auto` is optimal if the limits allow, and else gives the best that it found.
                The others are `bfs`, `dfs`, `greedy`, `astar`, `idastar` and `quick`.
            heuristic: `none`, `misplaced`, `distance`, `linear-conflict` or `tables`. Or a function from
                the tuple of a position's labels to a number; its answer is never called optimal.
            weight: What `astar` multiplies its estimate by.
            all: Count the shortest solutions, and list the first `count`.
            at_most: Find any solution of so many moves or fewer. If there is none, the status is
                `impossible`.
            teach: Solve a rectangle as people do by hand, in `stages`.
            steps: Also give the position after each slide.
            letters: Whose direction a letter names: `token` or `blank`.

        >>> eight = Puzzle("eight")
        >>> eight.solve("1 2 3/4 5 6/_ 7 8").moves
        [('B1', 'A1'), ('C1', 'B1')]
        >>> eight.solve([2, 1, 3, 4, 5, 6, 7, 8, 0]).status
        'impossible'
        >>> mine = eight.solve(scramble="DR", heuristic=lambda labels: 0)
        >>> mine.length, mine.optimal
        (2, False)
        """
        flags: dict[str, Any] = dict(keywords)
        setup = self._setup.under(flags)
        if scramble is None:
            start = position_on(setup, position)
        elif position is None:
            asked = {"scramble": solution_text(setup, scramble), "letters": flags.get("letters")}
            start = Position._of(setup, setup.native.scrambled(asked))
        else:
            raise ValueError("scramble cannot be used with a position; leave one out")
        report = _native.solve(start._read(), _own(heuristic, flags), flags)
        return Solution(setup, report, start._goal)

    def solve_batch(
        self,
        positions: Iterable[Board],
        *,
        heuristic: str | None = None,
        **keywords: Unpack[SolveKeywords],
    ) -> Listing[Solution]:
        """Solve many positions on all threads, and give the answers in order as they become ready.

        The keywords are those of `solve`, and the time limit is for each position. A position that the
        engine cannot read gets the status `invalid`, and the rest go on.

        >>> [answer.length for answer in Puzzle("2x2").solve_batch(["1 2/_ 3", "_ 2/1 3"])]
        [1, 2]
        """
        check_batch(positions, heuristic)
        setup, flags = self._asked(keywords, heuristic=heuristic)
        lines = [text_on(setup, position) for position in positions]
        stream = _native.solve_batch(setup.native, lines, 1, flags)
        return Listing(stream, lambda report: Solution(setup, report))

    def verify(
        self,
        position: Board,
        solution: Board | Solution,
        *,
        review: bool = False,
        letters: str | None = None,
        **keywords: Unpack[SlidingKeywords],
    ) -> Verification:
        """Replay `solution`, and name its first illegal move. `review` finds those that lost ground.

        >>> Puzzle("eight").verify("1 2 3/4 5 6/_ 7 8", "L2").status
        'solved'
        >>> Puzzle("eight").verify("1 2 3/4 5 6/_ 7 8", [("B1", "A1")]).reached
        <Position 1 2 3/4 5 6/7 _ 8>
        """
        setup, flags = self._asked(keywords, review=review, letters=letters)
        start = position_on(setup, position)
        report = _native.verify(start._read(), solution_text(setup, solution), flags)
        return Verification(setup, report, start._goal)

    def shuffle(
        self,
        *,
        count: int = 1,
        distance: int | None = None,
        pick: str | None = None,
        seed: int | None = None,
        **keywords: Unpack[SlidingKeywords],
    ) -> Listing[Shuffle]:
        """Give `count` solvable positions: uniform ones, or distinct ones at exactly `distance`.

        `pick="tricky"` chooses hard ones at that distance. A `seed` repeats the positions.

        >>> [position] = Puzzle("eight").shuffle(distance=12, seed=1)
        >>> Puzzle("eight").solve(position).length
        12
        """
        setup, flags = self._asked(keywords, count=count, distance=distance, pick=pick, seed=seed)
        return _shuffles(setup, _native.shuffle(setup.native, flags))

    def invent(
        self,
        *,
        count: int = 1,
        distance: int | None = None,
        seed: int | None = None,
        **keywords: Unpack[SlidingKeywords],
    ) -> Listing[Shuffle]:
        """Give `count` new starts for a puzzle of blocks, each `distance` moves out or more.

        With no distance, each is the hardest that a few seconds of work find.

        >>> [start] = Puzzle("traffic").invent(distance=3, seed=1)
        >>> Puzzle("traffic").solve(start).length == start.distance >= 3
        True
        """
        setup, flags = self._asked(keywords, count=count, distance=distance, seed=seed)
        return _shuffles(setup, _native.invent(setup.native, flags))

    def census(self, *, all_starts: bool = False, **keywords: Unpack[SlidingKeywords]) -> Census:
        """Count the positions at each distance from the goal.

        For blocks those are the positions that the start can reach, or with `all_starts` every
        solvable arrangement.

        >>> Puzzle("2x2").census().counts
        [1, 2, 2, 2, 2, 2, 1]
        """
        setup, flags = self._asked(keywords, all_starts=all_starts)
        return Census(setup, _native.census(setup.native, flags))

    def search_tree(
        self,
        position: Board | None = None,
        *,
        algorithm: str | None = None,
        heuristic: str | Heuristic | None = None,
        weight: float | None = None,
        limit: int = 100_000,
        **keywords: Unpack[SlidingKeywords],
    ) -> networkx.DiGraph[int]:
        """The tree of one search, by default A*, as a NetworkX graph.

        The nodes are numbered from 0 as they were generated. Each has a `position`, a `depth`, an
        `estimate`, and as `expanded` its turn or `None`. Each edge has its slides as `moves`.
        `tree.graph["goal"]` is the node at which the search ended.

        Raises:
            NoAnswerError: If there is no solution, or the tree has over `limit` nodes.

        >>> tree = Puzzle("eight").search_tree("1 2 3/4 5 6/_ 7 8")
        >>> tree.nodes[tree.graph["goal"]]["depth"]
        2
        """
        setup, flags = self._asked(keywords, algorithm=algorithm, weight=weight, limit=limit)
        start = position_on(setup, position)
        with needing_an_answer():
            report = _native.search_tree(start._read(), _own(heuristic, flags), flags)
        return _graphs.tree_of(start, report)

    def position_graph(
        self,
        position: Board | None = None,
        *,
        limit: int = 200_000,
        **keywords: Unpack[SlidingKeywords],
    ) -> networkx.Graph[Position]:
        """All that `position` can reach, as a NetworkX graph. The default is the start, or the goal.

        Each node is a `Position`, and has its `distance` from the goal, or `None`. Each edge has its
        slides as `moves`, which lead away from its `source`.

        Raises:
            NoAnswerError: If there are over `limit` positions.

        >>> graph = Puzzle("2x2").position_graph()
        >>> len(graph), graph.nodes["1 2/_ 3"]["distance"]
        (12, 1)
        """
        setup, flags = self._asked(keywords, limit=limit)
        if position is None:
            start = Position._of(setup, setup.native.start() or setup.native.goal())
        else:
            start = position_on(setup, position)
        with needing_an_answer():
            report = _native.position_graph(start._read(), flags)
        return _graphs.graph_of(start, report)
