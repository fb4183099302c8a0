"""The iterator that long lists come in."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from .. import _native, _remarks
from .._types import Status

T_co = TypeVar("T_co", covariant=True)


class Listing(Iterator[T_co]):
    """Answers one by one. The engine works a little ahead, and stops when the listing is dropped.

    If there are fewer than were asked for, the listing ends early with an `InputWarning`. Its `status`
    and `reason` then say why.

    >>> import warnings
    >>> hardest = Puzzle("eight").shuffle(distance=31, count=5)
    >>> with warnings.catch_warnings(action="ignore"):
    ...     len(list(hardest))
    2
    >>> hardest.status
    'impossible'
    """

    def __init__(self, stream: _native.Stream, make: Callable[[_native.Report], T_co]) -> None:
        self._stream: _native.Stream | None = stream
        self._make = make
        self.status: Status = "found"
        """`found`, or once the listing has ended early, `impossible` or `gave-up`."""
        self.reason: str | None = None
        """Why it ended early."""

    def __next__(self) -> T_co:
        if self._stream is None:
            raise StopIteration
        try:
            report = next(self._stream)
        except StopIteration:
            self.close()
            raise
        except _native.Halt as halt:
            self.close()
            self.status, self.reason = halt.args
            _remarks.warn(f"the list ends early: {self.reason}")
            raise StopIteration from None
        except BaseException:
            self.close()
            self.status, self.reason = "gave-up", "the work was interrupted"
            raise
        return self._make(report)

    def close(self) -> None:
        """Stop the engine's work, and end the listing."""
        self._stream = None

    def __repr__(self) -> str:
        return f"<Listing status={self.status!r}; iterate over it, or pass it to list()>"
