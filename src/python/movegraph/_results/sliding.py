"""The results of `solve`, `verify`, `census` and `levels`."""

import json
from typing import Any, TypedDict

from .._documents import MOST_DRAWN, Document
from .._position import Position
from .._setup import text_of
from .._types import Cell, Move, Path
from .fields import Field, Result, as_cells, as_int, as_moves, as_position, as_positions


class Stage(TypedDict):
    """One stage of a solution by hand: its moves, the cells that it completes, and where it ends."""

    name: str
    length: int
    slides: int
    optimal: bool
    cells: list[Cell]
    position: Position


class Loss(TypedDict):
    """A move that came no nearer to the goal, and a better one. Both numbers count from 1."""

    move: int
    slide: int
    wasted: int
    played: list[Move]
    better: list[Move]


class Shares(TypedDict):
    """The shares of positions that need a detour and that are tricky, and whether all were counted."""

    detour: float
    tricky: float
    exact: bool


def _as_solutions(result: Result, solutions: list[Any]) -> list[list[Move]]:
    return [as_moves(result, moves) for moves in solutions]


def _as_stages(result: Result, stages: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return [
        stage
        | {
            "cells": as_cells(result, stage["cells"]),
            "position": as_position(result, stage["position"]),
        }
        for stage in stages
    ]


def _as_losses(result: Result, losses: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return [
        loss | {key: as_moves(result, loss[key]) for key in ("played", "better")} for loss in losses
    ]


class Solution(Result):
    """What `Puzzle.solve` found. In a notebook it plays its moves.

    The `status` is `solved`, `impossible` or `gave-up`, or `invalid` for a bad position in a batch.
    """

    _shown = ("length", "optimal", "nodes")

    position = Field[Position](as_position)
    """The position, as it was read."""
    goal = Field[str | None]()
    """The goal, unless it is the board's default one."""
    metric = Field[str]()
    """What counts as one move."""
    length = Field[int | None]()
    """How many moves the solution has, in that metric."""
    moves = Field[list[Move] | None](as_moves)
    """The solution, slide by slide."""
    words = Field[list[str] | None]()
    """For blocks, each move as a person would say it."""
    letters = Field[str | None]()
    """The solution as directions, such as `R2U`, if the board has them."""
    tokens = Field[list[str] | None]()
    """The label that each slide moves, as text."""
    optimal = Field[bool](absent=bool)
    """Whether it is proven that no solution is shorter."""
    lower_bound = Field[int | None]()
    """No solution is shorter than this."""
    shortest = Field[int | None](as_int)
    """With `all`, how many shortest solutions there are."""
    solutions = Field[list[list[Move]] | None](_as_solutions)
    """With `all`, the first `count` of them."""
    heuristic = Field[str | None]()
    """The heuristic that was asked for."""
    nodes = Field[int]()
    """How many positions the search generated."""
    expanded = Field[int | None]()
    """How many it expanded. Only the searches of the textbooks count this."""
    frontier = Field[int | None]()
    """The most positions that waited to be expanded at one time, likewise."""
    seconds = Field[float]()
    """How long the search took."""
    stages = Field[list[Stage] | None](_as_stages)
    """With `teach`, the stages."""
    steps = Field[list[Position] | None](as_positions)
    """With `steps`, the position after each slide."""
    line = Field[int | None]()
    """In a batch, which position this is, counted from 1."""
    notes = Field[list[str]](absent=list)
    """In a batch, what the reader skipped."""
    warnings = Field[list[str]](absent=list)
    """Why the input may have been meant otherwise than it was read."""

    def _moves_text(self) -> str:
        if self.moves is None:
            raise ValueError(f"that answer has no moves: {self.reason}")
        return text_of(self._field("moves"))

    def _repr_svg_(self) -> str | None:
        # With no picture, a notebook shows the `repr`, which says why there is no solution.
        if self.moves is None or len(self.moves) > MOST_DRAWN:
            return None
        return self.position._svg(self._moves_text() if self.moves else None)


class Verification(Result):
    """What `Puzzle.verify` made of some moves. The `status` is `solved` or `wrong`."""

    _shown = ("length",)

    position = Field[Position](as_position)
    """The position before the moves."""
    metric = Field[str]()
    """What counts as one move."""
    length = Field[int]()
    """How many of the moves are legal, in that metric."""
    slides = Field[int]()
    """How many slides those are."""
    runs = Field[int]()
    """How many straight runs."""
    reached = Field[Position](as_position)
    """The position after them."""
    remaining = Field[list[int | None] | None]()
    """With `review`, the distance before each slide and after the last, where it is proven."""
    losses = Field[list[Loss] | None](_as_losses)
    """With `review`, the moves that lost ground."""
    unproven = Field[str | None]()
    """With `review`, why some distances are unknown."""
    impossible = Field[str | None]()
    """With `review`, the proof that the position has no solution, if it has none."""


class Census(Result):
    """What `Puzzle.census` counted. The `status` is `counted`, `impossible` or `gave-up`."""

    _shown = ("positions", "greatest")

    puzzle = Field[str]()
    """The puzzle's name."""
    metric = Field[str | None]()
    """What counts as one move."""
    counts = Field[list[int] | None]()
    """How many positions lie at each distance, from 0."""
    positions = Field[int | None]()
    """How many there are in all."""
    greatest = Field[int | None]()
    """The greatest distance."""
    mean = Field[float | None]()
    """The mean distance."""
    hardest = Field[list[Position] | None](as_positions)
    """Positions at the greatest distance."""
    shares = Field[Shares | None]()
    """How many of all positions are hard."""
    shares_by_distance = Field[list[Shares] | None]()
    """The same for each distance."""


class Levels(Result):
    """A pack from `Puzzle.levels`, which `Puzzle.export` and `Puzzle.render` take.

    The `status` is `found`, `impossible` or `gave-up`. One that gave up has the levels made until then.
    """

    _shown = ("puzzle",)

    format = Field[int | None]()
    """The version of the pack's format."""
    game = Field[str](absent=lambda: "slide")
    """Which game the levels are for."""
    kind = Field[str | None]()
    """For a tour, `waypoints` if the numbers are those."""
    puzzle = Field[str | None]()
    """The puzzle's name."""
    fingerprint = Field[str | None]()
    """What tells this puzzle from others."""
    goal = Field[str | None]()
    """The goal of the sliding game."""
    metric = Field[str | None]()
    """What counts as one move, unless that is a slide."""
    cells = Field[str | None]()
    """The names of the cells, with spaces between them."""
    seed = Field[int | None]()
    """The seed that chose the levels."""
    levels = Field[list[Any]](absent=list)
    """The levels, as the pack's file has them."""

    def to_json(self) -> Document:
        """The text of the pack's file."""
        pack = self.to_dict()
        if "levels" not in pack:
            raise ValueError(f"there are no levels: {self.reason}")
        del pack["status"], pack["reason"]
        return Document(json.dumps(pack, indent=2, ensure_ascii=False) + "\n")

    def save(self, path: Path) -> None:
        """Write the pack's file, for `engine play --pack`."""
        self.to_json().save(path)
