"""`Puzzle`: how to make one, and the cheap calls on its positions."""

from __future__ import annotations

import os
from collections.abc import Hashable, Iterable
from typing import Any, Self

from . import _native
from ._documents import MOST_DRAWN
from ._graphs import setup_of_graph
from ._position import Position, position_on
from ._questions.publishing import Publishing
from ._questions.sliding import SlidingQuestions
from ._questions.tours import TourQuestions
from ._setup import Setup
from ._types import Board, Cell, Move, Path


class Puzzle(SlidingQuestions, TourQuestions, Publishing):
    """A board with its goal. Its methods are the commands of `engine`.

    Keep one for all of a puzzle's positions, since it keeps the solver's tables. Threads may share it.

    Args:
        name: A bundled puzzle, a size such as `"4x3"`, or the path of a puzzle file or a graph file.
        moves: Other moves: `adjacent`, `knight`, `king`, `camel`, `zebra`, `giraffe`, or leaps such as
            `"1,2/0,3"`. Without it, a size has the moves that are usual for each question.
        wrap: Join opposite sides of a size: `horizontal`, `vertical` or `both`.
        goal: Another goal, with `?` where anything may stand; or `blank-first` or `snail`.
        blocks: Whether the cells of one label move as a block: `free`, `along` or `none`.
        metric: What counts as one move: `slide`, `run`, `straight` or `drag`.

    A method also takes those keywords, for one call. All that search take `time_limit` in seconds,
    `memory`, `threads`, and `progress`: a function of the task, the steps done and the steps in all.

    >>> Puzzle("3x3", goal="blank-first").solve("1 _ 2/3 4 5/6 7 8").length
    1
    """

    def __init__(
        self,
        name: Path,
        *,
        moves: str | None = None,
        wrap: str | None = None,
        goal: Board | None = None,
        blocks: str | None = None,
        metric: str | None = None,
    ) -> None:
        if not isinstance(name, str | bytes | os.PathLike):
            raise TypeError(
                f"a puzzle's name cannot be of type {type(name).__name__}; give text such as "
                "'eight' or '3x3', or a path. For a graph, call Puzzle.from_graph"
            )
        setup = Setup(_native.Puzzle.open(name, isinstance(name, os.PathLike)))
        flags = {"moves": moves, "wrap": wrap, "goal": goal, "blocks": blocks, "metric": metric}
        self._setup = setup.under(flags)

    @classmethod
    def _of(cls, setup: Setup) -> Self:
        puzzle = cls.__new__(cls)
        puzzle._setup = setup
        return puzzle

    @classmethod
    def parse(cls, text: str, name: str = "puzzle.toml") -> Self:
        r"""The puzzle in the `text` of a puzzle file, or of a graph file whose `name` tells its format.

        >>> Puzzle.parse("[board]\ngrid = 'hex'\nradius = 1").goal
        <Position 1 2/3 _ 4/5 6>
        """
        return cls._of(Setup(_native.Puzzle.parse(name, text)))

    @classmethod
    def from_graph(
        cls,
        graph: Any,
        *,
        nodes: Iterable[Hashable] = (),
        goal: Board | None = None,
        metric: str | None = None,
    ) -> Self:
        """The puzzle on an undirected NetworkX graph, or on a list of pairs and any further `nodes`.

        The nodes may be any hashable values, and answers name them. Loops, repeated edges and weights
        play no part. The default goal has 1, 2, 3 and so on in the order of the nodes, and a blank last.

        >>> square = Puzzle.from_graph([((0, 0), "b"), ("b", 3), (3, 4.5), (4.5, (0, 0))])
        >>> square.tour(start=(0, 0), end=4.5).path
        [(0, 0), 'b', 3, 4.5]
        """
        return cls._of(setup_of_graph(graph, nodes).under({"goal": goal, "metric": metric}))

    @property
    def name(self) -> str:
        """The puzzle's name, or else what its board is."""
        return self._setup.native.name()

    @property
    def description(self) -> str | None:
        """What its author says of it."""
        return self._setup.native.description()

    @property
    def cells(self) -> list[Cell]:
        """The cells, in reading order."""
        return self._setup.cells()

    @property
    def goal(self) -> Position:
        """The position to reach. With wildcards it is only one of several, so ask `is_solved`."""
        return Position._of(self._setup, self._setup.native.goal())

    @property
    def start(self) -> Position | None:
        """The position to start from, if the puzzle has one."""
        start = self._setup.native.start()
        return None if start is None else Position._of(self._setup, start)

    def position(self, position: Board) -> Position:
        """Read text, a list, rows, a NumPy array, a `dict` by cell, or the file at a `pathlib.Path`.

        Every method that takes a position takes these too.

        >>> Puzzle("2x2").position({"A2": 1, "B2": 2, "B1": 3})
        <Position 1 2/_ 3>
        """
        return position_on(self._setup, position)

    def moves(self, position: Board) -> list[Move]:
        """Every legal slide, as the cell that the token leaves and the cell that it fills.

        >>> sorted(Puzzle("2x2").moves("1 2/_ 3"))
        [('A2', 'A1'), ('B1', 'A1')]
        """
        setup = self._setup
        moves = position_on(setup, position)._read().moves()
        return moves if setup.nodes is None else setup.moves(moves)

    def move(self, position: Board, move: Move) -> Position:
        """The position after one of its `moves`. An illegal one raises `ValueError`.

        >>> Puzzle("2x2").move("1 2/_ 3", ("B1", "A1"))
        <Position 1 2/3 _>
        """
        setup = self._setup
        try:
            source, target = move
        except (TypeError, ValueError):
            fix = "give a pair of cells, one of those that `moves` lists"
            raise ValueError(f"{move!r} is no move; {fix}") from None
        before = position_on(setup, position)
        after = before._read().after(setup.name(source), setup.name(target))
        return Position(setup, after.text(), before._goal, after)

    def is_solved(self, position: Board) -> bool:
        """Whether `position` meets the goal.

        >>> Puzzle("2x2").is_solved([1, 2, 3, 0])
        True
        """
        return position_on(self._setup, position)._read().is_solved()

    def __repr__(self) -> str:
        flags = "".join(f" {name}={value!r}" for name, value in self._setup.flags.items())
        return f"<Puzzle {self.name!r}{flags}>"

    def _repr_svg_(self) -> str | None:
        native = self._setup.native
        try:
            return _native.picture(native, {}) if native.size() <= MOST_DRAWN else None
        except ValueError:
            # A picture is missing, or only a position can tell which tokens there are.
            return None
