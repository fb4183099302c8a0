"""What `render` and `export` return: text that a notebook shows in its own way."""

import contextlib
import os
import pathlib
from collections.abc import Iterator

from . import _native
from ._types import Path, Status

# A notebook would hang on a picture of more cells, or of more slides.
MOST_DRAWN = 10_000


class NoAnswerError(Exception):
    """There is no picture, page or graph to return, since its search is impossible or gave up."""

    def __init__(self, status: Status, reason: str) -> None:
        super().__init__(status, reason)
        self.status = status
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.status}: {self.reason}"


@contextlib.contextmanager
def needing_an_answer() -> Iterator[None]:
    """Raise `NoAnswerError` if the engine has no answer."""
    try:
        yield
    except _native.Halt as halt:
        raise NoAnswerError(*halt.args) from None


class Document(str):
    """The text of a file. It is a `str`, but its `repr` is short."""

    __slots__ = ()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {len(self):,} characters>"

    def save(self, path: Path) -> None:
        """Write it to the file at `path`, in UTF-8."""
        pathlib.Path(path).write_bytes(self.encode())


class Picture(Document):
    """The text of an SVG picture. A notebook draws it."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)


def ending(path: Path | None) -> str:
    """How the name of `path` ends, such as `.svg`."""
    return "" if path is None else pathlib.Path(path).suffix.lower()


def check_output(path: Path | None, endings: tuple[str, ...]) -> None:
    """Check, before the work, that `path` names a file of this kind in a folder that exists."""
    if path is None:
        return
    if ending(path) not in endings:
        raise ValueError(f"will not write {os.fspath(path)}: end its name in {endings[0]}")
    if not pathlib.Path(path).parent.is_dir():
        raise ValueError(f"cannot write {os.fspath(path)}: its folder does not exist")
