"""The questions about tours, and those about a puzzle as a whole."""

from __future__ import annotations

import os
from typing import Literal, Unpack, overload

from .. import _native
from .._documents import check_output
from .._results.listing import Listing
from .._results.sliding import Levels
from .._results.tours import Check, Clues, Count, Starts, Tour
from .._setup import text_of
from .._types import (
    CluesKeywords,
    CountKeywords,
    EitherGameKeywords,
    LevelsKeywords,
    NumberKeywords,
    Path,
    TourKeywords,
)
from .base import Base


class TourQuestions(Base):
    """The methods of `Puzzle` that take the keywords of a tour."""

    @overload
    def tour(self, **keywords: Unpack[TourKeywords]) -> Tour: ...
    @overload
    def tour(self, *, all: Literal[True], **keywords: Unpack[TourKeywords]) -> Listing[Tour]: ...
    @overload
    def tour(
        self, *, uniform: Literal[True], **keywords: Unpack[TourKeywords]
    ) -> Listing[Tour]: ...
    @overload
    def tour(self, *, all_starts: Literal[True], **keywords: Unpack[TourKeywords]) -> Starts: ...
    def tour(
        self,
        *,
        all: bool = False,
        uniform: bool = False,
        all_starts: bool = False,
        **keywords: Unpack[TourKeywords],
    ) -> Tour | Listing[Tour] | Starts:
        """Find a path that visits every cell once, or prove that there is none.

        A size has a knight's moves here, or adjacent ones with `waypoints`.

        Args:
            start, end: The first and the last cell.
            closed: End one move from the start.
            given: Steps that the tour must have, as a board with gaps or as a list of its first cells.
            waypoints: Numbers that the tour meets in order, written likewise.
            symmetry: Only a tour whose drawing has the symmetry `half`, `quarter` or `mirror`.
            longest: A longest path or cycle, whether or not there is a tour.
            rule, greedy: How the first walk picks its next cell, and whether to follow that rule alone.
            all, uniform: Give a `Listing` of every tour, or of exactly uniform draws; `count` of them.
            all_starts: Give `Starts`, which says how far each start gets.

        >>> Puzzle("6x6").tour(closed=True)
        <Tour status='found' length=36 closed=True>
        >>> Puzzle("3x3").tour().status
        'impossible'
        >>> len(list(Puzzle("4x3").tour(all=True)))
        16
        """
        setup, flags = self._asked(keywords, all=all, uniform=uniform, all_starts=all_starts)
        rules = {name: flags[name] for name in NumberKeywords.__optional_keys__ & flags.keys()}
        if all or uniform:
            stream = _native.tours(setup.native, flags)
            return Listing(stream, lambda report: Tour(setup, report, tour=rules))
        report = _native.tour(setup.native, flags)
        return Starts(setup, report) if all_starts else Tour(setup, report, tour=rules)

    def count(self, *, symmetry: str | None = None, **keywords: Unpack[CountKeywords]) -> Count:
        """Count the tours exactly. The keywords are those of `tour`.

        >>> Puzzle("6x5").count(closed=True).undirected
        8
        """
        setup, flags = self._asked(keywords, symmetry=symmetry)
        return Count(setup, _native.count(setup.native, flags))

    def clues(
        self,
        *,
        count: int = 1,
        grade: str = "medium",
        kind: str = "given",
        walls: int = 0,
        pattern: Path | None = None,
        seed: int | None = None,
        **keywords: Unpack[CluesKeywords],
    ) -> Listing[Clues]:
        """Give `count` partly numbered boards, each with exactly one answer.

        A size has a king's moves here, or adjacent ones for waypoints. The time limit is for each board.

        Args:
            grade: Which deductions it takes: `easy`, `medium` or `hard`.
            kind: Whether the numbers are `given` steps or `waypoints`.
            walls: Add up to so many walls to a puzzle of waypoints.
            pattern: Where the clues stand: `half`, `quarter`, `mirror`, `rim`, or a drawing of `x` and `.`.

        >>> hidato = Puzzle("4x4", moves="king")
        >>> [clues] = hidato.clues(grade="easy", seed=1)
        >>> hidato.tour(given=clues).path == clues.path
        True
        """
        drawing = None if pattern is None else text_of(pattern)
        setup, flags = self._asked(
            keywords, count=count, grade=grade, kind=kind, walls=walls, pattern=drawing, seed=seed
        )
        return Listing(_native.clues(setup.native, flags), lambda report: Clues(setup, report))

    def levels(
        self,
        *,
        levels: int | None = None,
        count: int | None = None,
        pick: str | None = None,
        game: str | None = None,
        kind: str | None = None,
        seed: int | None = None,
        output: Path | None = None,
        **keywords: Unpack[LevelsKeywords],
    ) -> Levels:
        """Make a pack of so many `levels`, each with `count` puzzles. Level N is N moves from the goal.

        With `game="tour"` the levels are those of `clues`, rising in grade. `output` also writes the
        pack to a file. If a limit cut the pack short, a file that exists stays as it is.

        >>> pack = Puzzle("eight").levels(levels=3, count=1)
        >>> [level["distance"] for level in pack.levels]
        [1, 2, 3]
        """
        check_output(output, (".json",))
        setup, flags = self._asked(
            keywords, levels=levels, count=count, pick=pick, game=game, kind=kind, seed=seed
        )
        pack = Levels(setup, _native.levels(setup.native, flags))
        if output and pack.levels and (pack.status == "found" or not os.path.exists(output)):
            pack.save(output)
        return pack

    def check(self, **keywords: Unpack[EitherGameKeywords]) -> Check:
        """Examine the board, and prove the file's levels. With `given` or `waypoints`, grade those.

        >>> Puzzle("eight").check().reachable
        181440
        """
        setup, flags = self._asked(keywords)
        return Check(setup, _native.check(setup.native, flags))
