//! The exact search, against enumeration.

use super::*;
use crate::board::Board;
use crate::host::Limits;
use crate::tour::search::hubs::WithHubs;
use crate::tour::search::oracle::{all_tours, assert_finds_two, on_random_graphs, random_pins};

#[test]
fn the_search_agrees_with_enumeration_with_and_without_pins() {
    on_random_graphs(3000, |graph, random, budget| {
        let (pins, pinned_tours) = random_pins(graph, random);
        for (mut exact, tours) in [
            (ExactSearch::new(graph), all_tours(graph)),
            (ExactSearch::new(graph).with_pins(&pins, false), pinned_tours),
        ] {
            assert_finds_two(&tours, |known| {
                exact.exclude(known.cloned().unwrap_or_default());
                exact.search(u64::MAX, &mut Random::new(0), budget).unwrap()
            });
        }
    });
}

/// The fewest nodes in which the search proves that a graph has no closed tour. A pruning rule that
/// stops working changes no answer, but it changes this.
fn nodes_to_refute(cells: usize, edges: &[(usize, usize)]) -> usize {
    let budget = Limits::default().start();
    let names: Vec<String> = (0..cells).map(|cell| format!("v{cell}")).collect();
    let board = Board::from_edges(&names, edges).unwrap();
    let cells = StrideGraph::whole(&board, &budget).unwrap();
    let graph = WithHubs::new(&cells, vec![0], cells.neighbours(0).collect());
    let is_refuted_in = |nodes| {
        let verdict = ExactSearch::new(&graph).search(nodes, &mut Random::new(0), &budget);
        matches!(verdict, Ok(TourVerdict::NoTour))
    };
    (0..5000).collect::<Vec<u64>>().partition_point(|&nodes| !is_refuted_in(nodes))
}

#[test]
fn a_cut_vertex_is_seen_without_branching() {
    let clique =
        |first: usize| (first..first + 5).flat_map(move |a| (first..a).map(move |b| (a, b)));
    assert_eq!(nodes_to_refute(9, &clique(0).chain(clique(4)).collect::<Vec<_>>()), 1);
}

/// With 6k + 5 spokes it has no closed tour, and no simple reason why.
#[test]
fn a_generalised_petersen_graph_takes_its_pinned_nodes() {
    let spokes = 17;
    let edges_at = |at| {
        [(at, (at + 1) % spokes), (at, spokes + at), (spokes + at, spokes + (at + 2) % spokes)]
    };
    let edges: Vec<_> = (0..spokes).flat_map(edges_at).collect();
    assert_eq!(nodes_to_refute(2 * spokes, &edges), 315);
}
