"""A compiled puzzle with what only Python knows of it: its flags, and a graph's own nodes.

This is also where Python's values become the text that the engine reads.
"""

from __future__ import annotations

import functools
import json
import os
import threading
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any

from . import _native
from ._types import Cell, Move

PUZZLE_FLAGS = frozenset({"moves", "wrap", "goal", "blocks", "metric"})

# How many puzzles with other flags keep their tables, and how many unpickled ones do.
_KEPT = 8


class Spelt:
    """One of this package's values whose `str` the engine reads back, such as a position."""

    __slots__ = ()


def _plain(value: Any) -> Any:
    """`value` in a form that `json` can write."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Iterable) and not isinstance(value, bytes | set | frozenset):
        return list(value)
    raise TypeError(f"a {type(value).__name__} is no text, list or array")


_encode = json.JSONEncoder(default=_plain, ensure_ascii=False).encode


def text_of(value: object) -> str:
    """The text of a string or of a `pathlib.Path`'s file, or a list or an array as JSON."""
    if isinstance(value, str | Spelt):
        return str(value)
    if isinstance(value, os.PathLike):
        return _native.read_file(value)
    try:
        return _encode(value)
    except (TypeError, RecursionError) as error:
        raise ValueError(f"cannot read that: {error}") from None


class Setup:
    """One puzzle under one set of flags. Positions and results refer to it."""

    def __init__(
        self,
        native: _native.Puzzle,
        nodes: Sequence[Hashable] | None = None,
        flags: Mapping[str, Any] | None = None,
    ) -> None:
        self.native = native
        self.nodes = nodes
        self.flags = dict(flags or {})
        self._variants: dict[str, Setup] = {}
        if nodes is not None:
            self._names = dict(zip(nodes, native.cells(), strict=True))
            self._nodes = {name: node for node, name in self._names.items()}

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self.native.recipe(), self.nodes, self.flags)

    def under(self, keywords: dict[str, Any]) -> Setup:
        """This puzzle under the flags among `keywords`, which are taken out of those."""
        if PUZZLE_FLAGS.isdisjoint(keywords):
            return self
        taken = {name: keywords.pop(name) for name in sorted(PUZZLE_FLAGS.intersection(keywords))}
        flags = self.flags | {name: value for name, value in taken.items() if value is not None}
        if "goal" in flags:
            flags["goal"] = self.text(flags["goal"])
        if flags == self.flags:
            return self
        key = repr(flags)
        variant = self._variants.get(key)
        if variant is None:
            if len(self._variants) >= _KEPT:
                self._variants.clear()
            variant = Setup(self.native.with_flags(flags), self.nodes, flags)
            self._variants[key] = variant
        return variant

    def cells(self) -> list[Cell]:
        """The cells, in reading order."""
        return self.native.cells() if self.nodes is None else list(self.nodes)

    def cell(self, name: str) -> Cell:
        """The cell that the engine calls `name`."""
        return name if self.nodes is None else self._nodes[name]

    def path(self, names: list[str]) -> list[Cell]:
        """The cells with these `names`."""
        return names if self.nodes is None else [self._nodes[name] for name in names]

    def moves(self, pairs: Iterable[Sequence[str]]) -> list[Move]:
        """`pairs` of names as pairs of cells."""
        if self.nodes is None:
            return [(source, target) for source, target in pairs]
        return [(self._nodes[source], self._nodes[target]) for source, target in pairs]

    def name(self, cell: Cell) -> str:
        """What the engine calls `cell`."""
        if self.nodes is None:
            return str(cell)
        try:
            return self._names[cell]
        except (KeyError, TypeError):
            raise ValueError(f"the graph has no node {cell!r}") from None

    def text(self, board: object) -> str:
        """`board` as text. A `dict` is by cell, and the cells that it leaves out are empty."""
        if type(board) is str:
            return board
        if not isinstance(board, Mapping):
            return text_of(board)
        by_name = {self.name(cell): value for cell, value in board.items()}
        values = [by_name.pop(name, "_") for name in self.native.cells()]
        if by_name:
            raise ValueError(f"the board has no cell {next(iter(by_name))!r}")
        return text_of(values)

    def solution_text(self, solution: object) -> str:
        """`solution` as text. In a list, each pair is a move from one cell to another."""
        if self.nodes is None or isinstance(solution, str) or not isinstance(solution, Iterable):
            return text_of(solution)
        return text_of(
            [
                [self.name(cell) for cell in move] if isinstance(move, tuple | list) else move
                for move in solution
            ]
        )

    def with_tour_spelt(self, keywords: dict[str, Any]) -> dict[str, Any]:
        """`keywords`, with the ends and the numbers of a tour as text."""
        spelt = dict(keywords)
        for flag in ("start", "end"):
            if spelt.get(flag) is not None:
                spelt[flag] = self.name(spelt[flag])
        for flag in ("given", "waypoints"):
            numbers = spelt.get(flag)
            # The engine could not tell a list of nodes that are numbers from a list of steps.
            if self.nodes is not None and isinstance(numbers, list | tuple):
                if len(set(map(self.name, numbers))) < len(numbers):
                    raise ValueError(f"{flag} has a node twice; a tour visits each once")
                numbers = {node: step for step, node in enumerate(numbers, 1)}
            if numbers is not None:
                spelt[flag] = self.text(numbers)
        return spelt


# Without this, two threads could each open the puzzle, and each build its tables.
_reopening = threading.Lock()


@functools.lru_cache(maxsize=_KEPT)
def _reopened(recipe: str, flags: tuple[tuple[str, Any], ...]) -> _native.Puzzle:
    """A worker that is sent one puzzle again and again opens it once, and so keeps its tables."""
    native = _native.Puzzle.restore(recipe)
    return native.with_flags(dict(flags)) if flags else native


def _restore(recipe: str, nodes: Sequence[Hashable] | None, flags: dict[str, Any]) -> Setup:
    with _reopening:
        native = _reopened(recipe, tuple(sorted(flags.items())))
    return Setup(native, nodes, flags)
