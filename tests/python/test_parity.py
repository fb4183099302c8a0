"""Python gives what the command gives."""

import json
import shlex

import pytest

import movegraph as mg

NEAR = "1 2 3/4 5 6/_ 7 8"
MIDDLING = "4 1 3/7 2 6/5 8 _"

# The command's words, and the same question in Python.
QUESTIONS = {
    f"solve eight '{MIDDLING}' --algorithm astar --heuristic linear-conflict --steps": lambda: (
        mg.Puzzle("eight").solve(
            MIDDLING, algorithm="astar", heuristic="linear-conflict", steps=True
        )
    ),
    f"solve eight '{MIDDLING}' --weight 2 --letters blank --metric run": lambda: mg.Puzzle(
        "eight"
    ).solve(MIDDLING, weight=2, letters="blank", metric="run"),
    f"solve eight '{MIDDLING}' --all --count 2 --threads 1": lambda: mg.Puzzle("eight").solve(
        MIDDLING, all=True, count=2, threads=1
    ),
    "solve eight --scramble DRDR --teach": lambda: mg.Puzzle("eight").solve(
        scramble="DRDR", teach=True
    ),
    "solve 2x2 '2 1/3 _'": lambda: mg.Puzzle("2x2").solve([[2, 1], [3, 0]]),
    "solve 3x2 'a b _/c d e' --goal '? ? a/? ? ?' --algorithm bfs": lambda: mg.Puzzle(
        "3x2", goal="? ? a/? ? ?"
    ).solve("a b _/c d e", algorithm="bfs"),
    "solve 3x2 'AA./B..' --blocks free --goal '???/?AA' --algorithm bfs": lambda: mg.Puzzle(
        "3x2", blocks="free", goal="???/?AA"
    ).solve("AA./B..", algorithm="bfs"),
    f"verify eight '{NEAR}' DUL2 --review": lambda: mg.Puzzle("eight").verify(
        NEAR, "DUL2", review=True
    ),
    f"verify eight '{NEAR}' R2": lambda: mg.Puzzle("eight").verify(NEAR, "R2"),
    "census 3x2 --wrap horizontal": lambda: mg.Puzzle("3x2", wrap="horizontal").census(),
    "tour 6x5 --closed --seed 2": lambda: mg.Puzzle("6x5").tour(closed=True, seed=2),
    "tour 4x4 --longest --seed 1": lambda: mg.Puzzle("4x4").tour(longest=True, seed=1),
    "tour 3x3 --given '1 2 _/_ _ _/_ _ _'": lambda: mg.Puzzle("3x3").tour(
        given="1 2 _/_ _ _/_ _ _"
    ),
    "tour 3x3 --waypoints '1 _ _/_ _ _/_ _ 2' --seed 1": lambda: mg.Puzzle("3x3").tour(
        waypoints={"A3": 1, "C1": 2}, seed=1
    ),
    "tour 4x3 --all-starts": lambda: mg.Puzzle("4x3").tour(all_starts=True),
    "tour 4x3 --all --count 3": lambda: mg.Puzzle("4x3").tour(all=True, count=3),
    "tour 4x3 --uniform --count 2 --seed 5": lambda: mg.Puzzle("4x3").tour(
        uniform=True, count=2, seed=5
    ),
    "count 4x4 --moves king --start A1": lambda: mg.Puzzle("4x4").count(moves="king", start="A1"),
    "clues 4x4 --seed 3 --count 2 --grade easy": lambda: mg.Puzzle("4x4").clues(
        seed=3, count=2, grade="easy"
    ),
    "clues 4x4 --seed 3 --kind waypoints --walls 2 --grade easy": lambda: mg.Puzzle("4x4").clues(
        seed=3, kind="waypoints", walls=2, grade="easy"
    ),
    "check hidato": lambda: mg.Puzzle("hidato").check(),
    "check loyd": lambda: mg.Puzzle("loyd").check(),
}


def steady(fields):
    """`fields` without the time, and without the line that only Python's clues have."""
    return {name: value for name, value in fields.items() if name not in ("seconds", "text")}


@pytest.mark.parametrize("words", QUESTIONS)
def test_a_result_has_the_fields_of_the_json(words, engine_json):
    answer = QUESTIONS[words]()
    results = list(answer) if isinstance(answer, mg.Listing) else [answer]
    printed = engine_json(*shlex.split(words))
    assert [steady(result.to_dict()) for result in results] == list(map(steady, printed))
    for result, fields in zip(results, printed, strict=True):
        for name, value in steady(fields).items():
            attribute = getattr(result, name)
            if isinstance(value, str) and isinstance(attribute, int):
                assert attribute == int(value)
            else:
                assert json.loads(json.dumps(attribute, default=str)) == value, name


def test_a_batch_answers_in_order_and_goes_on_after_a_bad_position(engine_json, tmp_path):
    lines = [MIDDLING, "1 1", "2 1 3/4 5 6/7 8 _", NEAR]
    (tmp_path / "batch.txt").write_text("\n".join(lines))
    printed = engine_json(
        "solve", "eight", "--batch", tmp_path / "batch.txt", "--algorithm", "astar"
    )
    answers = list(mg.Puzzle("eight").solve_batch(lines, algorithm="astar"))
    assert [answer.status for answer in answers] == ["solved", "invalid", "impossible", "solved"]
    assert [steady(answer.to_dict()) for answer in answers] == list(map(steady, printed))


@pytest.mark.parametrize(
    ("command", "name", "keywords"),
    [
        ("shuffle", "hex7", {"count": 3, "seed": 1}),
        ("shuffle", "3x2", {"count": 2, "seed": 1, "distance": 6, "metric": "run"}),
        ("invent", "traffic", {"seed": 1, "distance": 3}),
    ],
)
def test_a_seed_gives_the_same_positions(command, name, keywords, engine_json):
    printed = engine_json(command, name, *(f"--{key}={value}" for key, value in keywords.items()))
    positions = list(getattr(mg.Puzzle(name), command)(**keywords))
    assert len(positions) == len(printed)
    for position, fields in zip(positions, printed, strict=True):
        assert {name: getattr(position, name) for name in fields} == fields


@pytest.mark.parametrize(
    "keywords", [{"pick": "tricky"}, {"game": "tour"}, {"game": "tour", "kind": "waypoints"}]
)
def test_a_pack_is_the_commands(keywords, engine, tmp_path):
    flags = [f"--{key}={value}" for key, value in keywords.items()]
    printed = json.loads(engine("levels", "4x4", "--levels=2", "--count=1", *flags))
    pack = mg.Puzzle("4x4").levels(levels=2, count=1, output=tmp_path / "pack.json", **keywords)
    assert json.loads((tmp_path / "pack.json").read_text()) == printed
    assert {name: getattr(pack, name) for name in printed} == printed


DOCUMENTS = {
    "render klotski": lambda: mg.Puzzle("klotski").render(),
    "render hex7 --board --theme print": lambda: mg.Puzzle("hex7").render(
        board=True, theme="print"
    ),
    f"render eight '{NEAR}' --solve": lambda: mg.Puzzle("eight").render(NEAR, solve=True),
    f"render eight '{NEAR}' --solution L2": lambda: mg.Puzzle("eight").solve(NEAR)._repr_svg_(),
    f"render eight '{NEAR}'": lambda: mg.Puzzle("eight").position(NEAR)._repr_svg_(),
    "render 5x5 --tour --seed 1": lambda: mg.Puzzle("5x5").tour(seed=1)._repr_svg_(),
    "render 4x3 --tour --all --count 2": lambda: mg.Puzzle("4x3").render(
        tour=True, all=True, count=2
    ),
    "render 3x2 --sheet '1 2 3/6 5 _' --answers": lambda: mg.Puzzle("3x2").render(
        sheet=["1 2 3/6 5 _"], answers=True
    ),
    f"render eight --sheet '{NEAR}' --sheet hidato --title Both": lambda: mg.Puzzle("eight").render(
        sheet={mg.Puzzle("eight"): [NEAR], mg.Puzzle("hidato"): None}, title="Both"
    ),
    "export hex7 --format dot": lambda: mg.Puzzle("hex7").export(format="dot"),
    "export 3x2 --levels 3 --seed 2": lambda: mg.Puzzle("3x2").export(levels=3, seed=2),
}


@pytest.mark.parametrize("words", DOCUMENTS)
def test_a_document_is_the_commands(words, engine):
    is_the_same = DOCUMENTS[words]() == engine(*shlex.split(words))
    assert is_the_same


def test_a_page_takes_a_pack_or_days(tmp_path):
    puzzle = mg.Puzzle("3x2")
    pack = puzzle.levels(levels=2)
    page = puzzle.export(tmp_path / "game.html", pack=pack)
    assert (tmp_path / "game.html").read_text(encoding="utf-8") == page
    assert len({page, puzzle.export(levels=3), puzzle.export(daily=True, days=2)}) == 3
