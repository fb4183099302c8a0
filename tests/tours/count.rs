//! Counts of tours, against walking every tour and against published numbers.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use crate::common::Engine;
use movegraph::count::{Count, tours};
use movegraph::tour::Request;
use movegraph::{Board, Cell, Limits, Outcome, Progress, Stop};
use num_bigint::BigUint;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn request(start: Option<Cell>, end: Option<Cell>, closed: bool) -> Request {
    Request::default().start(start).end(end).closed(closed)
}

fn count(board: &Board, request: &Request) -> Count {
    tours(board, request, &Limits::default()).found().unwrap()
}

fn knight(width: usize, height: usize) -> Board {
    Board::rectangle(width, height, "knight").unwrap()
}

fn graph(cells: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> Board {
    let names: Vec<_> = (0..cells).map(|cell| format!("c{cell}")).collect();
    let edges: Vec<_> = edges.into_iter().filter(|(a, b)| a != b).collect();
    Board::from_edges(&names, &edges).unwrap()
}

/// The first and the last cell of every directed tour.
fn walk_every_tour(board: &Board) -> Vec<(Cell, Cell)> {
    let mut paths: Vec<Vec<Cell>> = board.cells().map(|cell| vec![cell]).collect();
    let mut ends = Vec::new();
    while let Some(path) = paths.pop() {
        let last = path[path.len() - 1];
        ends.extend((path.len() == board.len()).then_some((path[0], last)));
        let onward = board.neighbours(last).filter(|next| !path.contains(next));
        paths.extend(onward.map(|next| [&path[..], &[next]].concat()));
    }
    ends
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_graph_agrees_with_walking_every_tour(
        (cells, edges, a, b) in (1..10usize).prop_flat_map(|cells| (
            Just(cells),
            prop::collection::vec((0..cells, 0..cells), cells..4 * cells),
            0..cells,
            0..cells,
        ))
    ) {
        let board = graph(cells, edges);
        let [a, b] = [a, b].map(|index| board.cells().nth(index));
        let walked = walk_every_tour(&board);
        for (start, end) in [(None, None), (a, None), (None, b), (a, b)] {
            for closed in [false, true] {
                // A cycle is counted as the tours of it that begin on one cell.
                let first = start.or(board.cells().next().filter(|_| closed && end.is_none()));
                let expected = walked.iter().filter(|&&(from, to)| {
                    let closes = cells > 2 && board.neighbours(from).any(|near| near == to);
                    first.is_none_or(|cell| cell == from) && end.is_none_or(|cell| cell == to) && (closes || !closed)
                });
                let counted = count(&board, &request(start, end, closed)).directed;
                prop_assert_eq!(counted, expected.count().to_string(), "{:?}", (start, end, closed));
            }
        }
    }
}

#[test]
fn published_counts_come_out() {
    let (open, closed) = (Request::default(), request(None, None, true));
    for (width, height, directed) in [(3, 4, "16"), (4, 4, "0"), (5, 5, "1728"), (5, 6, "37568")] {
        assert_eq!(count(&knight(width, height), &open).directed, directed);
    }
    for (width, height, cycles) in
        [(6, 6, "9862"), (7, 7, "0"), (3, 20, "1448416"), (6, 7, "1067638")]
    {
        assert_eq!(count(&knight(width, height), &closed).undirected, cycles);
    }
    // The zebra's frontier has too many open ends for the tables of pairings.
    assert_eq!(count(&Board::rectangle(10, 10, "zebra").unwrap(), &closed).undirected, "80320");
    for threads in [1, 5] {
        let count = tours(&knight(8, 6), &closed, &Limits::default().threads(threads));
        assert_eq!(count.found().unwrap().undirected, "55488142");
    }
}

#[test]
fn counts_never_overflow() {
    // A grid of 3 by 2n cells has 2^(n-1) cycles, and a complete graph has n! directed tours.
    let strip = Board::rectangle(3, 600, "adjacent").unwrap();
    let cycles = count(&strip, &request(None, None, true)).undirected;
    assert_eq!(cycles, (BigUint::from(1u8) << 299u32).to_string());
    let complete = graph(14, (0..14).flat_map(|a| (0..a).map(move |b| (a, b))));
    assert_eq!(
        count(&complete, &Request::default()).directed,
        (1..=14u64).product::<u64>().to_string()
    );
}

#[test]
fn limits_are_kept() {
    let closed = request(None, None, true);
    let give_up = |board: &Board, limits: Limits| match tours(board, &closed, &limits) {
        Outcome::GaveUp(stop) => stop,
        other => panic!("{other:?}"),
    };
    assert!(matches!(
        give_up(&knight(6, 8), Limits::default().memory(1 << 20)),
        Stop::Memory { .. }
    ));
    assert_eq!(
        give_up(&knight(8, 8), Limits::default().cancel(Arc::new(true.into()))),
        Stop::Cancelled
    );
    for side in [100, 2000] {
        assert!(matches!(give_up(&knight(side, side), Limits::default()), Stop::Method(_)));
    }
}

/// Limits that set a flag once the halves are being joined.
fn watching_the_join() -> (Limits, Arc<AtomicBool>) {
    let is_joining = Arc::new(AtomicBool::new(false));
    let flag = Arc::clone(&is_joining);
    let watch =
        move |progress: Progress| _ = flag.fetch_or(progress.task == "joining halves", Relaxed);
    (Limits::default().progress(watch), is_joining)
}

#[test]
fn symmetric_boards_are_halved() {
    let grid = |side| Board::rectangle(side, side, "adjacent").unwrap();
    let closed = request(None, None, true);
    let corners = request(grid(11).cells().next(), grid(11).cells().last(), false);
    for (board, request, undirected) in [
        (knight(6, 6), Request::default(), "3318960"),
        (knight(5, 30), closed, "202407848349722353779265745190616"),
        (grid(10), closed, "467260456608"),
        (grid(11), corners, "1445778936756068"),
    ] {
        let (limits, is_joining) = watching_the_join();
        assert_eq!(tours(&board, &request, &limits).found().unwrap().undirected, undirected);
        assert!(is_joining.load(Relaxed), "{undirected}");
    }
}

#[test]
fn the_join_can_be_cancelled() {
    let (board, closed) = (knight(6, 7), request(None, None, true));
    let (limits, is_joining) = watching_the_join();
    assert_eq!(
        tours(&board, &closed, &limits.cancel(is_joining)),
        Outcome::GaveUp(Stop::Cancelled)
    );
}

#[test]
fn the_command_counts_or_gives_up() {
    let engine = Engine::new();
    let corner = engine.run(&["count", "5x5", "--start", "a1", "--json"]).json();
    assert_eq!([&corner["directed"], &corner["undirected"]], ["304", "304"]);
    let text = engine.run(&["count", "6x6", "--closed"]).out;
    assert!(text.contains("19,724") && text.contains("9,862"), "{text}");
    assert_eq!(engine.run(&["count", "101x101", "--closed"]).code, 0);
    assert_eq!(engine.run(&["count", "5x5", "--start", "Z9"]).code, 2);
    let cramped = engine.run(&["count", "6x8", "--memory", "1M", "--json"]);
    assert_eq!((cramped.code, &cramped.json()["status"]), (3, &"gave-up".into()));
}
