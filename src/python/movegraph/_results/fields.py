"""What all results share: fields that are made from the engine's JSON when they are first read."""

from __future__ import annotations

import decimal
import json
import reprlib
from collections.abc import Callable
from typing import Any, ClassVar, Generic, Self, TypeVar, overload

from .. import _native
from .._position import Position
from .._setup import Setup
from .._types import Cell, Move, Status

T = TypeVar("T")


class Field(Generic[T]):
    """One field of the JSON, as `convert` makes it. A missing one is `None`, or what `absent` makes."""

    def __init__(
        self,
        convert: Callable[[Result, Any], Any] | None = None,
        absent: Callable[[], Any] | None = None,
    ) -> None:
        self._convert = convert
        self._absent = absent

    def __set_name__(self, owner: type[Result], name: str) -> None:
        self._name = name

    @overload
    def __get__(self, result: None, owner: type[Result]) -> Self: ...
    @overload
    def __get__(self, result: Result, owner: type[Result]) -> T: ...
    def __get__(self, result: Result | None, owner: type[Result]) -> Any:
        if result is None:
            return self
        value = result._field(self._name)
        if value is None:
            value = None if self._absent is None else self._absent()
        elif self._convert is not None:
            value = self._convert(result, value)
        # Python looks there first from now on.
        result.__dict__[self._name] = value
        return value


class _ShortRepr(reprlib.Repr):
    def __init__(self) -> None:
        super().__init__()
        self.maxstring = self.maxother = 200

    def repr_int(self, x: int, level: int) -> str:
        # Python refuses to write an `int` of thousands of digits.
        return repr(x) if x.bit_length() < 200 else f"{decimal.Decimal(x):.6e}"


_short = _ShortRepr().repr


class Result:
    """The answer to one question. Its attributes are the fields of the command's JSON.

    A field that does not apply is `None`.
    """

    status = Field[Status]()
    """How the question ended."""
    reason = Field[str | None]()
    """Why there is no answer, if there is none. The wording may change."""

    # The fields that `repr` shows, beside those two.
    _shown: ClassVar[tuple[str, ...]] = ()

    def __init__(
        self,
        setup: Setup,
        report: _native.Report | str,
        goal: str | None = None,
        tour: dict[str, Any] | None = None,
    ) -> None:
        self._setup = setup
        # After pickling it is the JSON itself.
        self._report = report
        # The goal that came with the position, and the tour's keywords. Pictures need them.
        self._goal = goal
        self._tour = tour or {}
        self._summary: dict[str, Any] | None = None
        self._fields: dict[str, Any] | None = None

    def _json(self) -> str:
        return self._report if isinstance(self._report, str) else self._report.json()

    def _cheap_fields(self) -> dict[str, Any]:
        if self._summary is None:
            self._summary = {} if isinstance(self._report, str) else self._report.summary()
        return self._summary

    def _field(self, name: str) -> Any:
        if self._fields is None:
            summary = self._cheap_fields()
            if name in summary:
                return summary[name]
            self._fields = self.to_dict()
        return self._fields.get(name)

    def to_dict(self) -> dict[str, Any]:
        """The command's JSON, parsed. It holds only plain values, so `json` or pandas can take it."""
        fields: dict[str, Any] = json.loads(self._json())
        return fields

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._setup, self._json(), self._goal, self._tour)

    def __repr__(self) -> str:
        values = ((name, getattr(self, name)) for name in ("status", *self._shown, "reason"))
        shown = (f"{name}={_short(value)}" for name, value in values if value is not None)
        return f"<{type(self).__name__} {' '.join(shown)}>"


def as_position(result: Result, text: str) -> Position:
    """A position of the result's puzzle."""
    return Position(result._setup, text, result._goal)


def as_positions(result: Result, texts: list[str]) -> list[Position]:
    """A list of them."""
    return [as_position(result, text) for text in texts]


def as_cell(result: Result, name: str) -> Cell:
    """A cell of the result's puzzle."""
    return result._setup.cell(name)


def as_cells(result: Result, names: list[str]) -> list[Cell]:
    """A list of them."""
    return result._setup.path(names)


def as_moves(result: Result, pairs: list[list[str]]) -> list[Move]:
    """A list of pairs of them."""
    return result._setup.moves(pairs)


def as_int(_: Result, digits: str) -> int:
    """A number of any size. `int` alone refuses thousands of digits."""
    return int(decimal.Decimal(digits))
