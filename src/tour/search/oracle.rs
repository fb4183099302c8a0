//! Small random graphs, and their covers and tours by enumeration, for the tests of each search.
//!
//! Each search is tested alone, because through the public calls the quick ones answer first, and
//! would hide a fault in the thorough ones.

use super::cover::Cover;
use super::exact::TourVerdict;
use super::hubs::WithHubs;
use super::strides::{NONE, StrideGraph, VertexId};
use crate::board::Board;
use crate::graph::Graph;
use crate::host::{Budget, Limits};
use crate::random::Random;

/// Runs `check` on small random graphs, each with random sets of starts and ends.
pub(super) fn on_random_graphs(count: u64, mut check: impl FnMut(&WithHubs, &mut Random, &Budget)) {
    let budget = Limits::default().start();
    for seed in 0..count {
        let mut random = Random::new(seed);
        let size = 3 + random.below(7);
        let names: Vec<String> = (0..size).map(|cell| format!("v{cell}")).collect();
        let edges: Vec<_> = (0..size + random.below(2 * size))
            .map(|_| (random.below(size), random.below(size)))
            .collect();
        let board = Board::from_edges(&names, &edges).unwrap();
        let graph = StrideGraph::whole(&board, &budget).unwrap();
        let [starts, ends] =
            [(); 2].map(|()| graph.vertices().filter(|_| random.below(3) == 0).collect());
        check(&WithHubs::new(&graph, starts, ends), &mut random, &budget);
    }
}

/// Every complete cover that adds to `cover` only bonds from `first` on.
fn covers(
    graph: &WithHubs,
    cover: &mut Cover,
    first: (VertexId, VertexId),
    found: &mut Vec<Cover>,
) {
    let Some(a) = graph.vertices().find(|&vertex| cover.is_loose(vertex)) else {
        return found.push(cover.clone());
    };
    for b in graph.neighbours(a).filter(|&b| (a, b) >= first) {
        if cover.is_loose(b) && !cover.is_bonded(a, b) {
            cover.bond(a, b);
            covers(graph, cover, (a, b), found);
            cover.unbond(a, b);
        }
    }
}

pub(super) fn all_covers(graph: &WithHubs) -> Vec<Cover> {
    let mut found = Vec::new();
    covers(graph, &mut Cover::new(graph), (0, 0), &mut found);
    found
}

pub(super) fn all_tours(graph: &WithHubs) -> Vec<Vec<VertexId>> {
    let paths = all_covers(graph).into_iter().map(|cover| cover.path(graph));
    paths.filter(|path| path.len() == graph.inner.len()).collect()
}

pub(super) fn tour_of(verdict: TourVerdict) -> Option<Vec<VertexId>> {
    match verdict {
        TourVerdict::Tour(path) => Some(path),
        TourVerdict::NoTour => None,
        TourVerdict::Undecided => panic!("the search had no limit"),
    }
}

/// Checks that two searches in a row, the second without the first's tour, agree with `tours`.
pub(super) fn assert_finds_two(
    tours: &[Vec<VertexId>],
    mut search: impl FnMut(Option<&Vec<VertexId>>) -> TourVerdict,
) {
    let first = tour_of(search(None));
    let second = first.as_ref().and_then(|first| tour_of(search(Some(first))));
    let found: Vec<&Vec<VertexId>> = first.iter().chain(&second).collect();
    assert_eq!(found.len(), tours.len().min(2));
    assert!(found.iter().all(|tour| tours.contains(tour)) && (first.is_none() || first != second));
}

/// Pins for a few steps, mostly those of some tour, and the tours that keep them.
pub(super) fn random_pins(
    graph: &WithHubs,
    random: &mut Random,
) -> (Vec<VertexId>, Vec<Vec<VertexId>>) {
    let mut tours = all_tours(graph);
    let mut pins = tours.first().cloned().unwrap_or_else(|| graph.inner.vertices().collect());
    let steps = pins.len();
    pins.swap(random.below(steps), random.below(steps));
    pins.iter_mut().filter(|_| random.below(4) > 0).for_each(|pin| *pin = NONE);
    tours.retain(|tour| tour.iter().zip(&pins).all(|(&vertex, pin)| [NONE, vertex].contains(pin)));
    (pins, tours)
}
