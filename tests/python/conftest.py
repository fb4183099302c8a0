"""What the tests of the Python package share."""

import json
import os
import pathlib
import subprocess
from collections.abc import Callable, Iterator
from typing import Any

import pytest

ROOT = pathlib.Path(__file__).parents[2]


@pytest.fixture(autouse=True, scope="session")
def empty_cache(tmp_path_factory: pytest.TempPathFactory) -> Iterator[None]:
    """No test reads or writes the user's own tables."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def root() -> pathlib.Path:
    return ROOT


@pytest.fixture(scope="session")
def engine() -> Callable[..., str]:
    """Runs the command, which `cargo build` must have built, and gives what it printed."""
    program = pathlib.Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "debug" / "engine"

    def run(*arguments: object) -> str:
        ran = subprocess.run(
            [program, *map(str, arguments)], capture_output=True, encoding="utf-8", check=False
        )
        assert ran.stdout, ran.stderr
        return ran.stdout

    return run


@pytest.fixture(scope="session")
def engine_json(engine: Callable[..., str]) -> Callable[..., list[Any]]:
    """The same with `--json`, parsed line by line."""
    return lambda *arguments: list(map(json.loads, engine(*arguments, "--json").splitlines()))
