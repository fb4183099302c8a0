//! The formula and its solver, against enumeration and a published count.

use super::*;
use crate::board::Board;
use crate::host::Limits;
use crate::tour::search::exact::ExactSearch;
use crate::tour::search::oracle::{
    all_tours, assert_finds_two, on_random_graphs, random_pins, tour_of,
};

#[test]
fn the_formula_agrees_with_enumeration() {
    on_random_graphs(3000, |graph, random, budget| {
        let (pins, tours) = random_pins(graph, random);
        let mut exact = ExactSearch::new(graph).with_pins(&pins, false);
        let Some(placements) = exact.placements(usize::MAX) else {
            return assert!(tours.is_empty());
        };
        let mut formula = Formula::new(graph.inner, placements, budget).unwrap();
        assert_finds_two(&tours, |known| {
            known.into_iter().for_each(|tour| formula.exclude(tour));
            formula.search(1 << 40, budget).unwrap()
        });
    });
}

#[test]
fn clause_learning_counts_the_tours_from_a_corner_of_5x5() {
    let (budget, board) = (Limits::default().start(), Board::rectangle(5, 5, "knight").unwrap());
    let graph = StrideGraph::whole(&board, &budget).unwrap();
    let later = (1..25).flat_map(|step| (1..25).map(move |vertex| VertexAtStep { step, vertex }));
    let placements = later.chain([VertexAtStep { step: 0, vertex: 0 }]).collect();
    let mut formula = Formula::new(&graph, placements, &budget).unwrap();
    let tours = std::iter::from_fn(|| {
        tour_of(formula.search(1 << 40, &budget).unwrap()).inspect(|tour| formula.exclude(tour))
    });
    assert_eq!(tours.count(), 304);
}

#[test]
fn the_formula_over_edges_agrees_with_enumeration_in_turns_of_any_length() {
    let (mut found, mut refuted) = (0, 0);
    on_random_graphs(3000, |graph, random, budget| {
        let (tours, mut formula) = (all_tours(graph), EdgeFormula::new(graph, budget).unwrap());
        let verdict = loop {
            match formula.search(graph, 1 << random.below(12), budget).unwrap() {
                TourVerdict::Undecided => {}
                verdict => break verdict,
            }
        };
        assert!(tour_of(verdict).map_or(tours.is_empty(), |tour| tours.contains(&tour)));
        *(if tours.is_empty() { &mut refuted } else { &mut found }) += 1;
    });
    assert!(found > 300 && refuted > 300, "{found} and {refuted}");
}

/// A wrong explanation rules out some cycles, and seldom all, so only a count shows it.
#[test]
fn the_theory_of_a_cycle_finds_the_published_numbers_of_closed_tours() {
    let budget = Limits::default().start();
    for (width, height, moves, published) in [
        (6, 6, "adjacent", 1072),
        (5, 6, "knight", 8),
        (3, 12, "knight", 176),
        (4, 4, "adjacent", 6),
    ] {
        let board = Board::rectangle(width, height, moves).unwrap();
        let graph = StrideGraph::whole(&board, &budget).unwrap();
        let mut solver = cycle::OneCycle::solver(crate::graph::Adjacency::of(&graph));
        let mut count = 0;
        while solver.solve(1 << 40, &budget).unwrap().unwrap() {
            let cycle = solver.theory();
            let bonds = graph.vertices().flat_map(|a| cycle.paths().bonds(a).map(|b| (a, b)));
            let edges = bonds.filter(|(a, b)| a < b).map(|(a, b)| cycle.edge(a, b).unwrap());
            let some_other = edges.map(Literal::no).collect();
            solver.require(some_other);
            count += 1;
        }
        assert_eq!(count, published, "{width}x{height}");
    }
}
