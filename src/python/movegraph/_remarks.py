"""What the command prints on stderr: notes go to the log, and doubts become warnings."""

import inspect
import logging
import warnings

from ._native import InputWarning


def note(text: str) -> None:
    """Tell how the input was taken."""
    logging.getLogger("movegraph").info("%s", text)


def warn(text: str) -> None:
    """Warn of `text`, at the line that called into this package."""
    frame, level = inspect.currentframe(), 1
    while frame is not None and frame.f_globals.get("__name__", "").startswith("movegraph."):
        frame, level = frame.f_back, level + 1
    warnings.warn(text, InputWarning, stacklevel=level)
