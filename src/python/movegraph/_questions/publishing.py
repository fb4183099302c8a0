"""`render` and `export`."""

from __future__ import annotations

import datetime
import os
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias, Unpack

from .. import _native
from .._documents import Document, Picture, check_output, ending, needing_an_answer
from .._position import text_on
from .._results.sliding import Levels, Solution
from .._setup import Setup
from .._types import Board, EitherGameKeywords, LimitKeywords, Path
from .base import Base
from .sliding import solution_text

Sheet: TypeAlias = Path | Levels | Iterable[Board]
"""Puzzles to print: a file, the text of one, a pack, or a list of clues or positions."""

_HTML = (".html", ".htm")
_DOT = (".dot", ".gv")


def _sheet_text(setup: Setup, sheet: Sheet) -> str:
    if isinstance(sheet, Levels):
        return sheet.to_json()
    if isinstance(sheet, str):
        return _native.read_file(sheet) if os.path.isfile(sheet) else sheet
    if isinstance(sheet, os.PathLike):
        return _native.read_file(sheet)
    return "\n".join(text_on(setup, line) for line in sheet)


def _refuse(subject: str, keywords: Mapping[str, Any]) -> None:
    """Check that none of the `keywords` is given, but for the limits."""
    for name in sorted(keywords.keys() - LimitKeywords.__optional_keys__):
        if keywords[name] is not None and keywords[name] is not False:
            raise ValueError(f"{name} has no effect on {subject}; leave it out")


class Publishing(Base):
    """The methods of `Puzzle` that write pictures and pages."""

    def render(
        self,
        position: Board | None = None,
        *,
        board: bool = False,
        solve: bool = False,
        solution: Board | Solution | None = None,
        letters: str | None = None,
        tour: bool = False,
        symmetry: str | None = None,
        longest: bool = False,
        all: bool = False,
        uniform: bool = False,
        count: int | None = None,
        seed: int | None = None,
        sheet: Sheet | Mapping[Any, Sheet | None] | None = None,
        answers: bool = False,
        theme: str | None = None,
        title: str | None = None,
        author: str | None = None,
        paper: str | None = None,
        per_page: int | None = None,
        output: Path | None = None,
        **keywords: Unpack[EitherGameKeywords],
    ) -> Document:
        """Draw `position`, or else the puzzle's start or its goal, as SVG. Or make a book, as HTML.

        Args:
            board: Draw the empty board, with its moves and the names of its cells.
            solve, solution: Animate a solution that the engine finds, or these moves.
            tour: Find a tour and draw it, under the keywords of `tour`.
            sheet, answers: Draw these partly numbered boards, with or without their answers.
            theme: Another theme than the puzzle's. `print` is black and white.
            title, author, paper, per_page: Make a book of the `sheet`, or else of the puzzle's own levels.
                Its sheet may also hold positions, or be a `dict` from each of several puzzles to its sheet.
            output: Also write the file. A name that ends in `.html` makes a book.

        Raises:
            NoAnswerError: If a solution or a tour is impossible, or the search for it gave up.

        >>> Puzzle("eight").render("1 2 3/4 5 6/_ 7 8", solve=True).startswith("<svg")
        True
        """
        setup, flags = self._asked(
            keywords,
            board=board,
            solve=solve,
            letters=letters,
            tour=tour,
            symmetry=symmetry,
            longest=longest,
            all=all,
            uniform=uniform,
            count=count,
            seed=seed,
            answers=answers,
            theme=theme,
        )
        flags["position"] = None if position is None else text_on(setup, position)
        flags["solution"] = None if solution is None else solution_text(setup, solution)
        pages = {"title": title, "author": author, "paper": paper, "per_page": per_page}
        is_a_book = ending(output) in _HTML or set(pages.values()) != {None}
        check_output(output, _HTML if is_a_book else (".svg",))
        with needing_an_answer():
            if is_a_book:
                document = _book(setup, sheet, flags, pages)
            elif isinstance(sheet, Mapping):
                raise ValueError("only a book takes several sheets; give it a title")
            else:
                flags["sheet"] = None if sheet is None else _sheet_text(setup, sheet)
                document = Picture(_native.picture(setup.native, flags))
        if output is not None:
            document.save(output)
        return document

    def export(
        self,
        output: Path | None = None,
        *,
        format: str | None = None,
        game: str | None = None,
        pack: Path | Levels | None = None,
        levels: int | None = None,
        daily: bool = False,
        days: int | None = None,
        since: datetime.date | str | None = None,
        kind: str | None = None,
        image: Path | None = None,
        letters: str | None = None,
        seed: int | None = None,
        **keywords: Unpack[EitherGameKeywords],
    ) -> Document:
        """Make a playable page, which is one HTML file, or the board's graph for Graphviz.

        Args:
            output: Also write the file.
            format: `html` or `dot`. The default is what the name of `output` says, or else `html`.
            game: Another game than the puzzle's: `slide` or `tour`.
            pack, levels: Play the levels of this pack, or make so many.
            daily, days, since, kind: A puzzle for each date, for so many days, from this date on.
            image: Cut the picture in this file over the tokens.
            letters: What a direction key moves: `token` or `blank`.

        Raises:
            NoAnswerError: If a limit was reached before all levels were made.

        >>> Puzzle("2x2").export().startswith("<!doctype html>")
        True
        >>> print(Puzzle("2x1").export(format="dot"))  # doctest: +ELLIPSIS
        graph "2x1" {...
          "A1" -- "B1";
        }
        <BLANKLINE>
        """
        setup, flags = self._asked(
            keywords,
            game=game,
            levels=levels,
            daily=datetime.datetime.now().astimezone().date() if daily else None,
            days=days,
            since=since,
            kind=kind,
            image=image,
            letters=letters,
            seed=seed,
        )
        flags["pack"] = None if pack is None else _sheet_text(setup, pack)
        format = format or ("dot" if ending(output) in _DOT else "html")
        if format not in ("html", "dot"):
            raise ValueError(f"format cannot be {format!r}; give 'html' or 'dot'")
        check_output(output, _DOT if format == "dot" else _HTML)
        if format == "dot":
            _refuse("a graph", flags)
            document = Document(_native.graphviz(setup.native))
        else:
            with needing_an_answer():
                document = Document(_native.page(setup.native, flags))
        if output is not None:
            document.save(output)
        return document


def _book(
    setup: Setup,
    sheet: Sheet | Mapping[Any, Sheet | None] | None,
    flags: dict[str, Any],
    pages: dict[str, Any],
) -> Document:
    _refuse("a book", flags)
    sheets: Iterable[tuple[Setup, Sheet | None]]
    if isinstance(sheet, Mapping):
        if any(not isinstance(puzzle, Base) for puzzle in sheet):
            raise ValueError("each key of a book's sheets must be a Puzzle")
        sheets = [(puzzle._setup, own) for puzzle, own in sheet.items()]
    else:
        sheets = [(setup, sheet)]
    chapters = [(of.native, None if own is None else _sheet_text(of, own)) for of, own in sheets]
    limits = {name: flags[name] for name in LimitKeywords.__optional_keys__ & flags.keys()}
    return Document(_native.book(setup.native, chapters, pages | limits))
