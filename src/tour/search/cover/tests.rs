//! Covers, against enumeration and against counting afresh.

use super::splay::SplayForest;
use super::*;
use crate::board::Board;
use crate::graph::Graph;
use crate::host::Limits;
use crate::random::Random;
use crate::tour::search::hubs::{HubGraph, WithHubs};
use crate::tour::search::oracle::{all_covers, on_random_graphs};
use crate::tour::search::strides::{StrideGraph, VertexId};

#[test]
fn a_cover_is_completed_whenever_one_exists() {
    on_random_graphs(3000, |graph, random, budget| {
        let covers = all_covers(graph);
        let mut cover = Cover::new(graph);
        let completed =
            complete(graph, &mut cover, &mut TrailSearch::new(graph), random, budget).unwrap();
        assert_eq!(completed.is_ok(), !covers.is_empty());

        let mut by_blossoms = Cover::new(graph);
        while let Some(loose) = graph.vertices().find(|&vertex| by_blossoms.is_loose(vertex))
            && let Some(trail) =
                blossom::augmenting_trail(graph, &by_blossoms, loose, budget).unwrap()
        {
            by_blossoms.switch(&trail);
        }
        let is_known = |ours: &Cover| {
            covers.iter().any(|known| {
                graph.vertices().all(|a| known.bonds(a).iter().all(|&b| ours.is_bonded(a, b)))
            })
        };
        assert_eq!([is_known(&cover), is_known(&by_blossoms)], [!covers.is_empty(); 2]);

        if completed.is_ok() {
            let usable = UsableEdges::new(graph, &cover, budget).unwrap();
            assert!(covers.iter().all(|other| {
                graph.vertices().all(|a| other.bonds(a).iter().all(|&b| usable.allows(a, b)))
            }));
        }
    });
}

#[test]
fn splay_trees_count_cycles_as_a_fresh_count_does() {
    let (budget, mut random, vertices) = (Limits::default().start(), Random::new(1), 40);
    let board = Board::rectangle(vertices - 2, 1, "adjacent").unwrap();
    let graph = StrideGraph::whole(&board, &budget).unwrap();
    let graph = WithHubs::new(&graph, Vec::new(), Vec::new());
    let mut cover = Cover::new(&graph);
    cover.bond_path(&[graph.tail()].into_iter().chain(0..graph.tail()).collect::<Vec<VertexId>>());
    let mut forest = SplayForest::new(&cover, &budget).unwrap();
    for _ in 0..5000 {
        let [a, c] = [(); 2].map(|()| random.below(vertices) as VertexId);
        let [b, d] = [a, c].map(|vertex| cover.bonds(vertex)[random.below(2)]);
        if a != c && b != d && !cover.is_bonded(a, c) && !cover.is_bonded(b, d) {
            cover.switch(&[a, c, d, b, a]);
            forest.switch(&[a, c, d, b, a]);
            let cycles = cover.cycles(&budget).unwrap();
            assert_eq!(forest.cycle_count(), cycles.lengths.len());
            assert_eq!(
                forest.are_joined(a, b),
                cycles.cycle_of[a as usize] == cycles.cycle_of[b as usize]
            );
        }
    }
}
