"""Runs the examples in the docstrings and in the manual, so that they cannot go stale."""

import doctest
import importlib
import pkgutil
import re

import pytest

import movegraph as mg

MODULES = [
    "movegraph",
    *(module.name for module in pkgutil.walk_packages(mg.__path__, "movegraph.")),
]


@pytest.mark.parametrize("name", MODULES)
def test_a_modules_docstrings(name):
    module = importlib.import_module(name)
    assert doctest.testmod(module, extraglobs={"Puzzle": mg.Puzzle}).failed == 0


def test_the_manual(root, tmp_path, monkeypatch):
    """The blocks of the page are one session. A `pycon` block must also print what it shows."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    text = (root / "docs" / "python.md").read_text(encoding="utf-8")
    blocks = re.findall(r"^```(python|pycon)\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    names = {"__name__": "__main__"}
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    for language, block in blocks:
        if language == "python":
            exec(block, names)  # noqa: S102
        else:
            session = doctest.DocTestParser().get_doctest(block, names, "python.md", None, 0)
            assert runner.run(session, clear_globs=False).failed == 0
            names = session.globs
    assert (tmp_path / "heuristics.png").exists()
