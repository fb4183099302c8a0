"""The results of `tour`, `count`, `clues` and `check`."""

import json
from collections.abc import Iterator
from typing import Any, Literal, TypedDict

from .. import _native
from .._documents import MOST_DRAWN
from .._setup import Spelt
from .._types import Cell, Status
from .fields import Field, Result, as_cell, as_cells, as_int, as_moves


class Start(TypedDict):
    """How many cells are visited from one start, and whether that is a tour."""

    start: Cell
    length: int
    status: Status


class ClueFacts(TypedDict):
    """How many answers some clues have, and the grade of the only one."""

    answers: Literal["none", "one", "several", "unknown"]
    reason: str | None
    grade: str | None
    beyond_hard: bool


def _as_starts(result: Result, starts: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return [start | {"start": as_cell(result, start["start"])} for start in starts]


class Tour(Result):
    """What `Puzzle.tour` found. In a notebook it draws its path.

    The `status` is `found`, `impossible` or `gave-up`.
    """

    _shown = ("length", "closed")

    path = Field[list[Cell]](as_cells, absent=list)
    """The cells in order. With no tour, it is the longest path that was found, if any."""
    closed = Field[bool]()
    """Whether the path ends one move from its start."""
    length = Field[int]()
    """How many cells the path has."""
    cells = Field[int]()
    """How many the board has."""
    board = Field[str | None]()
    """The puzzle's name, and its moves. One tour of many does not tell them."""
    unique = Field[bool | None]()
    """With given steps or waypoints, whether the tour is the only one, if that is known."""
    other_path = Field[list[Cell] | None](as_cells)
    """A second tour through them."""
    optimal = Field[bool | None]()
    """With `longest`, whether it is proven that no path is longer."""
    upper_bound = Field[int | None]()
    """With `longest`, the most cells that a path can have."""
    warnings = Field[list[str]](absent=list)
    """Why the input may have been meant otherwise than it was read."""

    def _field(self, name: str) -> Any:
        # The summary has all but the paths, so a huge path is never spelt for another field's sake.
        if name not in ("path", "other_path") and (summary := self._cheap_fields()):
            return summary.get(name)
        value = super()._field(name)
        # The command's line for one tour of many leaves these out.
        return len(self.path) if value is None and name in ("length", "cells") else value

    def __iter__(self) -> Iterator[Cell]:
        """The cells of `path` one by one, which takes no memory even on a huge board."""
        chunks = None if isinstance(self._report, str) else self._report.cells()
        if chunks is None:
            yield from self.path
            return
        for chunk in chunks:
            yield from self._setup.path(json.loads(chunk.json()))

    def _repr_svg_(self) -> str | None:
        # With no picture, a notebook shows the `repr`, which says why there is no tour.
        if self.status != "found" or self.cells > MOST_DRAWN:
            return None
        return _native.draw_path(self._setup.native, self._field("path"), self._tour)


class Starts(Result):
    """What `Puzzle.tour` found with `all_starts`. The `status` is `found` if any start has a tour."""

    board = Field[str | None]()
    """The puzzle's name, and its moves."""
    starts = Field[list[Start]](_as_starts, absent=list)
    """How far each start gets."""


class Count(Result):
    """What `Puzzle.count` counted. The `status` is `counted` or `gave-up`."""

    _shown = ("directed", "undirected")

    directed = Field[int | None](as_int)
    """The number of tours, if a tour and its reverse are two."""
    undirected = Field[int | None](as_int)
    """The number of tours, if they are one."""
    puzzle = Field[str]()
    """The puzzle's name."""
    start = Field[Cell | None](as_cell)
    """The first cell of the tours that were counted, if that was fixed."""
    end = Field[Cell | None](as_cell)
    """The last one, likewise."""
    closed = Field[bool]()
    """Whether only closed tours were counted."""
    symmetry = Field[str | None]()
    """The symmetry that they have."""


class Clues(Result, Spelt):
    """A partly numbered board with exactly one answer. `given=` or `waypoints=` takes it as it is."""

    _shown = ("grade", "text")

    text = Field[str]()
    """The numbers and any walls, as the line that the command prints. It is also the `str`."""
    given = Field[str | None]()
    """The numbers, if they are steps."""
    waypoints = Field[str | None]()
    """The numbers, if they are waypoints."""
    walls = Field[list[tuple[Cell, Cell]] | None](as_moves)
    """With waypoints, the pairs of cells that a new wall parts."""
    grade = Field[str]()
    """The deductions that it takes."""
    path = Field[list[Cell]](as_cells)
    """The answer."""

    def __str__(self) -> str:
        return self.text

    def _repr_svg_(self) -> str:
        kind = "waypoints" if self.given is None else "given"
        return _native.picture(self._setup.native, {kind: self.text})


class Flaw(TypedDict):
    """Something about a puzzle that its author probably did not intend."""

    kind: Literal["cut-off", "frozen", "stuck", "ring", "shut-in", "unsolvable", "no-tour"]
    cells: list[Cell]
    message: str


def _as_flaws(result: Result, flaws: list[Any]) -> list[Flaw]:
    return [
        Flaw(kind=flaw["kind"], cells=as_cells(result, flaw["cells"]), message=flaw["message"])
        for flaw in flaws
    ]


class Check(Result):
    """What `Puzzle.check` tells of a puzzle. The `status` is `found`, unless its levels fail."""

    _shown = ("name", "parts", "reachable", "clues", "warning")

    status = Field[Status](absent=lambda: "found")

    name = Field[str]()
    """The puzzle's name."""
    cells = Field[list[Cell]](as_cells)
    """The cells, in reading order."""
    coordinates = Field[list[list[float]]]()
    """The `[x, y]` of each cell's centre. `y` runs down, and the nearest cells are 1 apart."""
    edges = Field[list[tuple[Cell, Cell]]](as_moves)
    """The pairs of cells that a move joins."""
    parts = Field[list[int]]()
    """How many cells each connected part has."""
    colours = Field[list[int] | None]()
    """How many cells each colour has, if the board is bipartite."""
    cut_cells = Field[list[Cell]](as_cells)
    """The cells without which a part would fall into several."""
    flaws = Field[list[Flaw]](_as_flaws, absent=list)
    """What is wrong with the puzzle, in plain words and with the cells concerned."""
    reachable = Field[int | None](as_int)
    """How many positions can reach the goal, unless there are wildcards or over 10,000 cells."""
    clues = Field[ClueFacts | None]()
    """What the given steps or the waypoints allow."""
    levels = Field[list[dict[str, Any]]](absent=list)
    """For each level of its file: `title`, `puzzle`, `par`, `proven`, `grade` and `pass`."""
    warning = Field[str | None]()
    """Why the start cannot reach the goal, if it cannot."""
    warnings = Field[list[str]](absent=list)
    """Why the file may have been meant otherwise than it was read."""
