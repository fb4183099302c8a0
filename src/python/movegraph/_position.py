"""Positions."""

from __future__ import annotations

import functools
import itertools
import json
from collections.abc import Iterator, Sequence
from typing import Any, overload

from . import _native
from ._documents import MOST_DRAWN
from ._setup import Setup, Spelt
from ._types import Label, Status


@functools.total_ordering
class Position(Spelt, Sequence[Label]):
    """A token or a blank on every cell. `Puzzle.position` makes one.

    It is a sequence of labels in reading order, in which a number is an `int` and a blank is 0. It never
    changes, so it can go in a set or a heap. It is equal to its own text.

    >>> position = Puzzle("eight").position([[1, 2, 3], [4, 5, 6], [0, 7, 8]])
    >>> position
    <Position 1 2 3/4 5 6/_ 7 8>
    >>> position.index(0), position.rows[2]
    (6, (0, 7, 8))
    >>> position == "1 2 3/4 5 6/_ 7 8"
    True
    """

    __slots__ = ("_goal", "_labels", "_native", "_setup", "_text")

    def __init__(
        self,
        setup: Setup,
        text: str,
        goal: str | None = None,
        native: _native.Position | None = None,
    ) -> None:
        self._setup = setup
        self._text = text
        # The goal that came with it, if that is not the puzzle's.
        self._goal = goal
        # Most positions in a long answer are only printed, so each is read when it is first used.
        self._native = native
        self._labels: tuple[Label, ...] | None = None

    @staticmethod
    def _of(setup: Setup, native: _native.Position) -> Position:
        return Position(setup, native.text(), native.own_goal(), native)

    def _with_goal(self) -> str:
        """Its text, with any goal of its own."""
        if self._goal is None:
            return self._text
        return json.dumps({"position": self._text, "goal": self._goal})

    def _read(self) -> _native.Position:
        if self._native is None:
            self._native = self._setup.native.read(self._with_goal())
        return self._native

    @property
    def labels(self) -> tuple[Label, ...]:
        """What stands on each cell, in the order of `Puzzle.cells`."""
        if self._labels is None:
            self._labels = self._read().labels()
        return self._labels

    @property
    def rows(self) -> list[tuple[Label, ...]]:
        """The same, row by row."""
        labels = iter(self.labels)
        return [tuple(itertools.islice(labels, len(row.split()))) for row in self._text.split("/")]

    @overload
    def __getitem__(self, index: int) -> Label: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Label, ...]: ...
    def __getitem__(self, index: int | slice) -> Any:
        return self.labels[index]

    def __len__(self) -> int:
        return len(self.labels)

    def __iter__(self) -> Iterator[Label]:
        return iter(self.labels)

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<Position {self._text}>"

    def __hash__(self) -> int:
        return hash(self._text)

    def __eq__(self, other: object) -> bool:
        return self._text == str(other) if isinstance(other, Position | str) else NotImplemented

    def __lt__(self, other: Position) -> bool:
        return self._text < other._text if isinstance(other, Position) else NotImplemented

    def __reduce__(self) -> tuple[Any, ...]:
        return Position, (self._setup, self._text, self._goal)

    def _svg(self, solution: str | None = None) -> str | None:
        if self._setup.native.size() > MOST_DRAWN:
            return None
        keywords = {"position": self._with_goal(), "solution": solution}
        return _native.picture(self._setup.native, keywords)

    def _repr_svg_(self) -> str | None:
        return self._svg()


class Shuffle(Position):
    """A position from `Puzzle.shuffle` or `Puzzle.invent`, with the other fields of its JSON."""

    __slots__ = ("distance", "metric")

    status: Status = "found"

    def __init__(self, setup: Setup, text: str, distance: int | None, metric: str) -> None:
        super().__init__(setup, text)
        self.distance = distance
        """The fewest moves that solve it, if a distance was asked for."""
        self.metric = metric
        """How those are counted."""

    @property
    def position(self) -> Position:
        """The position itself."""
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Shuffle, (self._setup, self._text, self.distance, self.metric)


def position_on(setup: Setup, position: object) -> Position:
    """`position`, or if that is `None` the puzzle's start. One of another puzzle is read afresh."""
    if isinstance(position, Position) and position._setup is setup:
        return position
    if position is not None:
        return Position._of(setup, setup.native.read(text_on(setup, position)))
    start = setup.native.start()
    if start is None:
        raise ValueError("no position is given, and the puzzle has no `start`; `shuffle` makes one")
    return Position._of(setup, start)


def text_on(setup: Setup, position: object) -> str:
    """The text of `position`, which may be any `Board`."""
    return position._with_goal() if isinstance(position, Position) else setup.text(position)
