"""What every question needs of a puzzle. `Puzzle` puts the three groups of questions together."""

from typing import Any

from .._setup import Setup


class Base:
    """A puzzle with no questions."""

    _setup: Setup

    def _asked(self, shared: Any, **own: Any) -> tuple[Setup, dict[str, Any]]:
        """The puzzle under the flags among the `shared` keywords, and all the other keywords."""
        keywords = {**shared, **own}
        setup = self._setup.under(keywords)
        return setup, setup.with_tour_spelt(keywords)
