"""Graphs in and out: a board from NetworkX or from pairs, and a search as a NetworkX graph."""

from __future__ import annotations

import json
from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING, Any

from . import _native
from ._position import Position
from ._setup import Setup

if TYPE_CHECKING:
    import networkx


def setup_of_graph(graph: Any, nodes: Iterable[Hashable]) -> Setup:
    """The board whose cells are the nodes of `graph`, which is from NetworkX or is a list of pairs."""
    pairs = graph
    if hasattr(graph, "is_directed"):
        if graph.is_directed():
            raise ValueError(
                "the graph is directed, but every move goes both ways; pass graph.to_undirected()"
            )
        nodes, pairs = [*nodes, *graph.nodes], graph.edges()
    if hasattr(pairs, "tolist"):
        pairs = pairs.tolist()
    numbers = {node: number for number, node in enumerate(dict.fromkeys(nodes))}
    edges = []
    for pair in pairs:
        try:
            if isinstance(pair, str):
                raise TypeError
            first, second = (numbers.setdefault(node, len(numbers)) for node in pair)
        except (TypeError, ValueError):
            raise ValueError(f"{pair!r} is no edge; give pairs of hashable nodes") from None
        if first != second:
            edges.append((first, second))
    try:
        native = _native.Puzzle.of_graph([_name(node) for node in numbers], edges)
    except ValueError:
        # Two nodes are written alike, or one cannot be a name. Only pictures and messages show names.
        native = _native.Puzzle.of_graph([str(number) for number in numbers.values()], edges)
    return Setup(native, list(numbers))


def _name(node: Hashable) -> str:
    """What to call `node`. As in a graph file, `(0, 1)` is `0_1`."""
    return "_".join(map(_name, node)) if isinstance(node, tuple) else str(node)


def _networkx() -> Any:
    try:
        import networkx
    except ImportError as error:
        raise ImportError("this needs NetworkX: pip install networkx") from error
    return networkx


def tree_of(start: Position, report: _native.Report) -> networkx.DiGraph[int]:
    """The search tree in `report`."""
    nodes, goal = json.loads(report.json())
    tree: networkx.DiGraph[int] = _networkx().DiGraph(goal=goal)
    for number, (text, parent, moves, depth, estimate, expanded) in enumerate(nodes):
        position = Position(start._setup, text, start._goal)
        tree.add_node(number, position=position, depth=depth, estimate=estimate, expanded=expanded)
        if parent is not None:
            tree.add_edge(parent, number, moves=start._setup.moves(moves))
    return tree


def graph_of(start: Position, report: _native.Report) -> networkx.Graph[Position]:
    """The graph of positions in `report`."""
    texts, distances, edges = json.loads(report.json())
    positions = [Position(start._setup, text, start._goal) for text in texts]
    graph: networkx.Graph[Position] = _networkx().Graph(start=positions[0])
    for position, distance in zip(positions, distances, strict=True):
        graph.add_node(position, distance=distance)
    for source, target, moves in edges:
        before = positions[source]
        graph.add_edge(before, positions[target], source=before, moves=start._setup.moves(moves))
    return graph
