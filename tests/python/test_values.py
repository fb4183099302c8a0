"""Positions, graphs, big numbers and pickles."""

import collections
import math
import pickle
import shutil

import networkx as nx
import numpy as np
import pytest

import movegraph as mg

NEAR = "1 2 3/4 5 6/_ 7 8"


def copied(value):
    return pickle.loads(pickle.dumps(value))


def test_a_position_is_read_from_any_container(tmp_path):
    eight, rows = mg.Puzzle("eight"), [[1, 2, 3], [4, 5, 6], [0, 7, 8]]
    (tmp_path / "position.txt").write_text(NEAR)
    spellings = [
        rows,
        np.array(rows),
        np.array(rows, dtype=np.uint8).ravel(),
        [np.array(row) for row in rows],
        list(np.array(rows).ravel()),
        (1, 2, 3, 4, 5, 6, None, 7, 8),
        iter("123456_78"),
        tmp_path / "position.txt",
        mg.Puzzle("3x3").position(NEAR),
    ]
    assert [eight.position(spelling) for spelling in spellings] == [NEAR] * len(spellings)
    assert np.array(eight.position(NEAR).rows).tolist() == rows


def test_labels_are_numbers_only_where_they_read_back():
    puzzle = mg.Puzzle("5x1", goal="7 07 a 7 _")
    assert puzzle.goal.labels == (7, "07", "a", 7, 0)
    assert puzzle.position(puzzle.goal.labels) == puzzle.goal


@pytest.mark.parametrize("name", ["3x2", "hex7"])
def test_a_search_of_ones_own_agrees_with_the_census(name):
    puzzle = mg.Puzzle(name, goal="a a b/b c _" if name == "3x2" else "a a/a _ b/b b")
    distances, queue = {puzzle.goal: 0}, collections.deque([puzzle.goal])
    while queue:
        position = queue.popleft()
        for move in puzzle.moves(position):
            if (after := puzzle.move(position, move)) not in distances:
                distances[after] = distances[position] + 1
                queue.append(after)
    assert list(collections.Counter(distances.values()).values()) == puzzle.census().counts
    assert dict(puzzle.position_graph().nodes(data="distance")) == distances


def test_another_level_of_blocks_can_be_played_and_pickled():
    traffic = mg.Puzzle("traffic")
    [position] = traffic.invent(distance=3, seed=2)
    answer = copied(traffic.solve(position))
    assert answer._repr_svg_().startswith("<svg")
    for move in answer.moves:
        assert move in traffic.moves(position)
        position = copied(traffic.move(position, move))
    assert mg.Puzzle("traffic").is_solved(position)


def test_a_goal_that_comes_with_a_position_stays_with_it():
    puzzle = mg.Puzzle("2x2")
    answer = copied(puzzle.solve("start: 1 2/3 _\ngoal: 1 2/_ 3"))
    assert (answer.length, answer.goal) == (1, "1 2/_ 3")
    assert puzzle.is_solved(puzzle.move(answer.position, answer.moves[0]))
    assert puzzle.solve("1 2/3 _").length == 0


def test_an_own_heuristic_sees_labels_and_is_never_called_optimal():
    def misplaced(labels):
        return sum(label not in (0, home) for home, label in enumerate(labels, 1))

    eight, position = mg.Puzzle("eight"), "4 1 3/7 2 6/5 8 _"
    mine = eight.solve(position, algorithm="astar", heuristic=misplaced)
    built_in = eight.solve(position, algorithm="astar", heuristic="misplaced")
    assert (mine.length, mine.expanded) == (built_in.length, built_in.expanded)
    assert (mine.optimal, built_in.optimal) == (False, True)
    tree = eight.search_tree(position, heuristic=misplaced)
    assert nx.is_arborescence(tree)
    assert all(node["estimate"] == misplaced(node["position"]) for node in tree.nodes.values())
    assert sum(node["expanded"] is not None for node in tree.nodes.values()) == mine.expanded


@pytest.mark.parametrize(
    "nodes",
    [
        [3, 1, 0, 2, 4],
        [(0, 0), (0, 1), "0_1", 1, "1"],
        ["Elm End", "elm end", 'a "b"', "c-d", "é"],
        ["", " ", "\n", frozenset({1}), 2.5],
    ],
)
def test_answers_name_a_graphs_own_nodes(nodes):
    graph = nx.cycle_graph(nodes)
    puzzle = copied(mg.Puzzle.from_graph(graph))
    assert puzzle.cells == nodes
    tour = puzzle.tour(start=nodes[0], end=nodes[-1])
    assert tour.path == list(tour) == copied(tour).path == nodes
    assert puzzle.tour(given=nodes[1:3]).path == [*nodes[1:], nodes[0]]
    assert puzzle.tour(waypoints=[nodes[0], nodes[2], nodes[-1]]).path == nodes
    assert puzzle.count(start=nodes[1]).start == nodes[1]
    assert nx.utils.edges_equal(puzzle.check().edges, graph.edges)
    position = puzzle.move(puzzle.goal, (nodes[0], nodes[-1]))
    answer = puzzle.solve(position)
    assert answer.moves == [(nodes[-1], nodes[0])]
    assert puzzle.verify(position, answer.moves).status == "solved"
    assert all(shown._repr_svg_().startswith("<svg") for shown in (tour, answer, position, puzzle))


def test_a_graph_may_be_pairs_with_loops_repeats_and_lone_nodes():
    assert mg.Puzzle.from_graph(np.array([[0, 1], [1, 1], [1, 0]])).check().edges == [(0, 1)]
    assert mg.Puzzle.from_graph(nx.MultiGraph([(0, 1), (0, 1)])).check().edges == [(0, 1)]
    assert mg.Puzzle.from_graph([(0, 1)], nodes=[2]).tour().status == "impossible"


def test_big_counts_are_ints():
    facts = mg.Puzzle("50x40").check()
    assert facts.reachable == math.factorial(2000) // 2
    assert "e+5735" in repr(facts)


def test_a_pickle_holds_a_puzzles_files(root, tmp_path):
    folder = tmp_path / "game"
    shutil.copytree(root / "puzzles" / "pictures", folder / "pictures")
    (folder / "small.toml").write_text("[board]\nwidth = 2\nheight = 2")
    (folder / "mine.toml").write_text(
        "[board]\nwidth = 3\nheight = 2\n[look.pictures]\n1 = 'pictures/sun.svg'\n"
        "[[levels]]\npuzzle = 'small.toml'\ndistance = 2"
    )
    puzzle = mg.Puzzle(folder / "mine.toml")
    picture, page = puzzle.render(), puzzle.export()
    shutil.rmtree(folder)
    copy = copied(puzzle)
    assert "data:image/svg" in picture
    assert (copy.name, copy.render() == picture, copy.export() == page) == ("mine", True, True)


def test_results_and_flags_come_through_a_pickle():
    puzzle = copied(mg.Puzzle("3x2", goal="blank-first", metric="run"))
    [position] = puzzle.shuffle(distance=4, seed=1)
    assert (copied(position), copied(position).distance) == (position, 4)
    assert puzzle.solve(copied(position)).length == 4
    results = [
        puzzle.solve(position),
        puzzle.census(),
        puzzle.check(),
        puzzle.count(),
        puzzle.tour(moves="king"),
        puzzle.levels(levels=2),
    ]
    for result in results:
        assert (copied(result).to_dict(), repr(copied(result))) == (result.to_dict(), repr(result))


def test_a_listing_is_lazy_and_says_why_it_ends_early():
    assert len(next(mg.Puzzle("eight").shuffle(count=10**15))) == 9
    first = next(mg.Puzzle("6x6").tour(all=True))
    assert (len(first.path), first.length, first._repr_svg_()[:4]) == (36, 36, "<svg")
    farthest = mg.Puzzle("2x2").shuffle(distance=6, count=2)
    with pytest.warns(mg.InputWarning, match="only 1 position") as caught:
        assert len(list(farthest)) == 1
    assert (farthest.status, caught[0].filename) == ("impossible", __file__)


def test_a_doubt_is_a_warning_and_a_field():
    with pytest.warns(mg.InputWarning, match="no blank"):
        puzzle = mg.Puzzle("eight", goal="a b c/d e f/g h i")
    [doubt] = puzzle.solve(puzzle.goal).warnings
    assert "no blank" in doubt
    assert puzzle.check().warnings == [doubt]
