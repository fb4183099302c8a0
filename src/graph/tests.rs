//! Each algorithm against petgraph's or against brute force, on small random graphs.

use petgraph::algo::articulation_points::articulation_points;
use petgraph::algo::{bridges, connected_components, dijkstra};
use petgraph::graph::NodeIndex;
use petgraph::visit::EdgeRef;

use super::breadth_first::UNREACHABLE;
use super::traversal::to_petgraph;
use super::*;
use crate::random::Random;

fn from_edges(size: usize, edges: &[(usize, usize)]) -> Adjacency<usize> {
    let joined = |a, b| edges.contains(&(a, b)) || edges.contains(&(b, a));
    Adjacency::new((0..size).map(|a| (0..size).filter(move |&b| joined(a, b))))
}

/// From one vertex to `most`, and from no edges to most of them.
fn random_graphs(most: usize) -> impl Iterator<Item = Adjacency<usize>> {
    let mut random = Random::new(1);
    (0..400).map(move |_| {
        let (size, tenths) = (1 + random.below(most), random.below(8));
        let pairs = (0..size).flat_map(|a| (0..a).map(move |b| (a, b)));
        from_edges(size, &pairs.filter(|_| random.below(10) < tenths).collect::<Vec<_>>())
    })
}

#[test]
fn both_searches_find_the_distances() {
    for graph in random_graphs(12) {
        let oracle = dijkstra(&to_petgraph(&graph), NodeIndex::new(0), None, |_| 1);
        let mut search = BreadthFirst::new(&graph);
        // An earlier run must leave no trace.
        search.flood(&graph, &[graph.len() - 1], |_| true);
        search.flood(&graph, &[0], |_| true);
        for (vertex, distance) in distances(&graph, [0]).into_iter().enumerate() {
            let expected = oracle.get(&NodeIndex::new(vertex)).copied();
            assert_eq!(distance, expected.unwrap_or(UNREACHABLE));
            let path = search.visit(vertex).map(|_| search.path_back(vertex));
            assert_eq!(path.map(|path| path.len() as u32 - 1), expected);
        }
    }
}

#[test]
fn parts_are_connected_and_colours_alternate_wherever_they_can() {
    for graph in random_graphs(9) {
        let parts = parts(&graph);
        assert_eq!(parts.len(), connected_components(&to_petgraph(&graph)));
        assert_eq!(parts.concat().len(), graph.len());
        for part in &parts {
            let from_first = distances(&graph, [part[0]]);
            assert!(part.iter().all(|&vertex| from_first[vertex] != UNREACHABLE));
        }
        let alternates = |is_odd: &dyn Fn(usize) -> bool| {
            graph.vertices().all(|a| graph[a].iter().all(|&b| is_odd(a) != is_odd(b)))
        };
        match colouring(&graph) {
            Some(odd) => assert!(alternates(&|vertex| odd[vertex])),
            None => assert!((0..1 << graph.len()).all(|set| !alternates(&|v| set >> v & 1 == 1))),
        }
    }
}

#[test]
fn cut_vertices_bridges_and_blocks_agree_with_petgraph() {
    for graph in random_graphs(12) {
        let oracle = to_petgraph(&graph);
        let mut cuts: Vec<_> = articulation_points(&oracle).iter().map(|n| n.index()).collect();
        cuts.sort_unstable();
        assert_eq!(cut_vertices(&graph), cuts);

        let (mut forest, mut blocks) = (DepthFirstForest::new(&graph), Vec::new());
        for part in parts(&graph) {
            let start = forest.order().len();
            let Ok(()) = forest.grow(&graph, part[part.len() - 1], never_stop);
            blocks.extend(forest.blocks(&forest.order()[start..]));
        }
        let holding = |these: &[usize]| {
            blocks.iter().filter(|block| these.iter().all(|vertex| block.contains(vertex))).count()
        };
        assert!(graph.vertices().all(|vertex| (holding(&[vertex]) > 1) == cuts.contains(&vertex)));
        for edge in oracle.edge_references() {
            let (a, b) = (edge.source().index(), edge.target().index());
            assert_eq!(holding(&[a, b]), 1);
            assert_eq!(forest.is_bridge(a, b), bridges(&oracle).any(|e| e.id() == edge.id()));
        }
    }
}

#[test]
fn leaf_blocks_are_those_from_which_no_other_hangs() {
    for graph in random_graphs(12) {
        let (mut forest, mut blocks) = (DepthFirstForest::new(&graph), Vec::new());
        for part in parts(&graph) {
            let start = forest.order().len();
            let Ok(()) = forest.grow(&graph, part[part.len() / 2], never_stop);
            blocks.extend(forest.blocks(&forest.order()[start..]));
        }
        let is_leaf = |below: &&[usize]| blocks.iter().all(|other| !below.contains(&other[0]));
        assert!(forest.leaf_blocks().eq(blocks.iter().map(|block| &block[1..]).filter(is_leaf)));
    }
}

#[test]
fn the_symmetries_are_the_permutations_that_keep_the_edges() {
    fn extend(graph: &Adjacency<usize>, map: &[usize]) -> Vec<Vec<usize>> {
        let vertex = map.len();
        if vertex == graph.len() {
            return vec![map.to_vec()];
        }
        let fits = |image: &usize| {
            let agrees = |(a, b)| graph[vertex].contains(&a) == graph[*image].contains(b);
            !map.contains(image) && map.iter().enumerate().all(agrees)
        };
        let images = graph.vertices().filter(fits);
        images.flat_map(|image| extend(graph, &[map, &[image]].concat())).collect()
    }
    for graph in random_graphs(7) {
        assert_eq!(symmetries(&graph, || true).collect::<Vec<_>>(), extend(&graph, &[]));
    }
}

#[test]
fn petersens_graph_has_120_symmetries_unless_the_search_is_stopped() {
    let edges = (0..5).flat_map(|i| [(i, (i + 1) % 5), (i, i + 5), (i + 5, (i + 2) % 5 + 5)]);
    let graph = from_edges(10, &edges.collect::<Vec<_>>());
    assert_eq!(symmetries(&graph, || true).count(), 120);
    let mut choices = 0..20;
    assert!((1..20).contains(&symmetries(&graph, || choices.next().is_some()).count()));
}

#[test]
fn an_elimination_order_lists_the_neighbours_that_each_vertex_has_at_its_turn() {
    for graph in random_graphs(12) {
        let stored: Adjacency<u32> = Adjacency::of(&graph);
        let Ok(order) = eliminate(&stored, 11, || Ok::<u32, Infallible>(0));
        let mut arcs: Vec<(u32, u32)> =
            stored.vertices().flat_map(|a| stored[a].iter().map(move |&b| (a, b))).collect();
        for Elimination { vertex, mut neighbours } in order.unwrap() {
            arcs.sort_unstable();
            arcs.dedup();
            neighbours.sort_unstable();
            assert!(arcs.iter().filter(|arc| arc.0 == vertex).map(|arc| &arc.1).eq(&neighbours));
            arcs.extend(neighbours.iter().flat_map(|&a| neighbours.iter().map(move |&b| (a, b))));
            arcs.retain(|&(a, b)| a != b && a != vertex && b != vertex);
        }
        assert!(arcs.is_empty());
    }
}

#[test]
fn a_ring_can_be_eliminated_at_width_two_and_no_less() {
    let ring = Adjacency::new((0..50_u32).map(|at| [(at + 1) % 50, (at + 49) % 50]));
    let fits = |width| eliminate(&ring, width, || Ok::<u32, Infallible>(0)).unwrap().is_some();
    assert_eq!([1, 2].map(fits), [false, true]);
}

#[test]
fn each_cut_is_the_least_between_its_source_and_all_earlier_vertices() {
    let capacity = |a: usize, b: usize| ((a * b + a + b) % 4) as u32;
    for graph in random_graphs(8) {
        let arcs = || graph.vertices().flat_map(|a| graph[a].iter().map(move |&b| (a, b)));
        let border = |set: usize| -> u32 {
            let leaving = arcs().filter(|(a, b)| set >> a & 1 > set >> b & 1);
            leaving.map(|(a, b)| capacity(a, b)).sum()
        };
        let mut cuts = MinimumCuts::new(&graph, arcs().map(|(a, b)| capacity(a, b)).collect(), 0);
        for source in 1..graph.len() {
            let is_side = |set: &usize| set.trailing_zeros() as usize == source;
            let least = (0..1 << graph.len()).filter(is_side).map(border).min();
            let side = cuts.cut_below(source, 4).map(|side| side.iter().map(|at| 1 << at).sum());
            assert_eq!(side.filter(is_side).map(border), least.filter(|&least| least < 4));
        }
    }
}

/// The least sum of distances from `seekers` to different `targets`, by trying every way.
fn least_matching(graph: &Adjacency<usize>, seekers: &[usize], targets: &[usize]) -> Option<u64> {
    let Some((&seeker, others)) = seekers.split_first() else { return Some(0) };
    let from_seeker = distances(graph, [seeker]);
    let with = |&target: &usize| {
        let left = Vec::from_iter(targets.iter().copied().filter(|&other| other != target));
        Some(u64::from(from_seeker[target]) + least_matching(graph, others, &left)?)
    };
    targets.iter().filter(|&&target| from_seeker[target] != UNREACHABLE).filter_map(with).min()
}

#[test]
fn a_matching_has_the_least_sum_of_distances() {
    let mut random = Random::new(2);
    for graph in random_graphs(16) {
        let mut matcher = Matcher::new(&graph);
        // An earlier run must leave no trace, even if it was stopped.
        for is_stopped in [false, true, false] {
            let [seekers, targets] = [4, 5].map(|most| {
                let mut vertices = Vec::from_iter(graph.vertices());
                random.shuffle(&mut vertices);
                vertices.truncate(most);
                vertices
            });
            let on_search = |_| if is_stopped { Err(()) } else { Ok(()) };
            let Ok(found) = matcher.nearest(&seekers, &targets, on_search) else { continue };
            let least = least_matching(&graph, &seekers, &targets);
            assert_eq!(found.as_ref().map(|matching| matching.length), least);
            if let Some(matching) = found {
                let apart = |&(a, b): &(usize, usize)| u64::from(distances(&graph, [a])[b]);
                assert_eq!(Some(matching.pairs.iter().map(apart).sum()), least);
                let taken = |target: &&usize| matching.pairs.iter().any(|pair| pair.1 == **target);
                assert_eq!(targets.iter().filter(taken).count(), seekers.len());
            }
        }
    }
}
