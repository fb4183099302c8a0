//! The tables, against enumeration and against clause learning.

use super::*;
use crate::board::Board;
use crate::host::Limits;
use crate::tour::search::oracle::{all_tours, on_random_graphs, tour_of};
use crate::tour::search::sat::EdgeFormula;
use crate::tour::search::strides::StrideGraph;

#[test]
fn the_tables_agree_with_enumeration() {
    let (mut found, mut refuted) = (0, 0);
    on_random_graphs(3000, |graph, random, budget| {
        let (tours, verdict) = (all_tours(graph), search(graph, 1 << 40, random, budget).unwrap());
        assert!(tour_of(verdict).map_or(tours.is_empty(), |tour| tours.contains(&tour)));
        *(if tours.is_empty() { &mut refuted } else { &mut found }) += 1;
    });
    assert!(found > 300 && refuted > 300, "{found} and {refuted}");
}

#[test]
fn too_little_work_leaves_the_question_open() {
    let mut cut_short = 0;
    on_random_graphs(300, |graph, random, budget| {
        match search(graph, VERTEX_WORK * graph.len() as u64, random, budget).unwrap() {
            TourVerdict::Undecided => cut_short += 1,
            verdict => assert_eq!(tour_of(verdict).is_none(), all_tours(graph).is_empty()),
        }
    });
    assert!(cut_short > 30, "{cut_short}");
}

/// Alspach (1983): GP(n, 2) has a Hamiltonian cycle unless n leaves 5 when divided by 6.
#[test]
fn the_tables_and_the_formula_know_which_generalised_petersen_graphs_have_a_closed_tour() {
    let (budget, mut random) = (Limits::default().start(), Random::new(1));
    for n in 5..=30 {
        let names: Vec<String> = (0..2 * n).map(|cell| format!("v{cell}")).collect();
        let edges =
            (0..n).flat_map(|at| [(at, (at + 1) % n), (at, n + at), (n + at, n + (at + 2) % n)]);
        let board = Board::from_edges(&names, &edges.collect::<Vec<_>>()).unwrap();
        let cells = StrideGraph::whole(&board, &budget).unwrap();
        let graph = WithHubs::new(&cells, vec![0], cells.neighbours(0).collect());
        let by_tables = search(&graph, 1 << 40, &mut random, &budget);
        let by_formula =
            EdgeFormula::new(&graph, &budget).unwrap().search(&graph, 1 << 40, &budget);
        for verdict in [by_tables, by_formula] {
            let tour = tour_of(verdict.unwrap());
            assert_eq!(tour.map(|tour| tour.len()), (n % 6 != 5).then_some(2 * n), "{n}");
        }
    }
}
