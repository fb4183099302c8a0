"""Solve, grade and tour puzzles that are graphs of cells.

The methods of a `Puzzle` are the commands of `engine`, their keywords are its flags, and a result has
the fields of its JSON.

>>> import movegraph as mg
>>> answer = mg.Puzzle("eight").solve("8 6 7/2 5 4/3 _ 1")
>>> answer.status, answer.length, answer.optimal
('solved', 31, True)

Bad input raises `ValueError`. `impossible` and `gave-up` are statuses of a result.
"""

from . import _native
from ._documents import Document, NoAnswerError, Picture
from ._native import InputWarning, bundled_names
from ._position import Position, Shuffle
from ._puzzle import Puzzle
from ._results.fields import Result
from ._results.listing import Listing
from ._results.sliding import Census, Levels, Solution, Verification
from ._results.tours import Check, Clues, Count, Starts, Tour

__version__ = _native.VERSION

__all__ = [
    "Census",
    "Check",
    "Clues",
    "Count",
    "Document",
    "InputWarning",
    "Levels",
    "Listing",
    "NoAnswerError",
    "Picture",
    "Position",
    "Puzzle",
    "Result",
    "Shuffle",
    "Solution",
    "Starts",
    "Tour",
    "Verification",
    "bundled_names",
]
