"""The types of arguments, and the keywords that many methods share."""

from collections.abc import Callable, Iterable
from os import PathLike
from typing import Any, Literal, TypeAlias, TypedDict

Cell: TypeAlias = Any
"""A cell's name, such as `"B2"`. In a puzzle from a graph it is the graph's own node."""

Label: TypeAlias = Any
"""A token's label: an `int` if it is a number, 0 for a blank, and otherwise a `str`."""

Move: TypeAlias = tuple[Cell, Cell]
"""One slide: where the token stands, and the blank that it fills. A block goes by its first cell."""

Path: TypeAlias = str | PathLike[str]

Board: TypeAlias = Path | Iterable[Any]
"""Something on each cell: text, a `pathlib.Path`, a list, rows, a NumPy array or a `dict` by cell."""

Heuristic: TypeAlias = Callable[[tuple[Label, ...]], float]
"""An estimate of the moves that a position needs, from its labels in reading order."""

Status: TypeAlias = Literal[
    "solved", "found", "counted", "impossible", "wrong", "gave-up", "invalid"
]


class LimitKeywords(TypedDict, total=False):
    """What a call may spend, and how it reports."""

    time_limit: float | None
    """Seconds, or 0 for no limit. The default is the command's."""
    memory: int | str | None
    """Bytes, or a size such as `"512M"`. The default is half of the machine's, up to 8 GB."""
    threads: int | None
    """The default is every core."""
    progress: Callable[[str, int, int], object] | None
    """Is told the task, the steps done, and the steps in all or 0. If it raises, the call does."""


class MovesKeywords(LimitKeywords, total=False):
    """Those, and another board for this call alone. `Puzzle` describes the keywords."""

    moves: str | None
    wrap: str | None


class SlidingKeywords(MovesKeywords, total=False):
    """Those, and another goal, blocks or metric for this call alone."""

    goal: Board | None
    blocks: str | None
    metric: str | None


class SolveKeywords(SlidingKeywords, total=False):
    """Those, and how to solve. `Puzzle.solve` describes the keywords."""

    algorithm: str | None
    weight: float | None
    all: bool
    count: int | None
    at_most: int | None
    teach: bool
    steps: bool
    letters: str | None


class EndKeywords(TypedDict, total=False):
    """Where a tour begins and ends. Each overrides the puzzle's `[tour]`."""

    start: Cell | None
    end: Cell | None
    closed: bool | None


class NumberKeywords(EndKeywords, total=False):
    """Those, and numbers on the board: as a board, or as a list of cells in their order."""

    given: Board | None
    """Steps that the tour must have."""
    waypoints: Board | None
    """Numbers that the tour meets in order."""


class CluesKeywords(MovesKeywords, EndKeywords, total=False):
    """What `Puzzle.clues` shares with other methods."""


class LevelsKeywords(SlidingKeywords, EndKeywords, total=False):
    """What `Puzzle.levels` shares with other methods."""


class CountKeywords(MovesKeywords, NumberKeywords, total=False):
    """What `Puzzle.count` shares with other methods."""


class TourKeywords(CountKeywords, total=False):
    """Those, and which tour is wanted. `Puzzle.tour` describes the keywords."""

    symmetry: str | None
    longest: bool
    rule: str | None
    greedy: bool
    count: int | None
    seed: int | None


class EitherGameKeywords(SlidingKeywords, NumberKeywords, total=False):
    """What `check`, `render` and `export` share."""
