//! Negotiation is tested alone, because on small boards the complete searches answer before it.

use super::Negotiation;
use super::router::Router;
use super::tolls::{Cost, Tolls};
use crate::board::Board;
use crate::graph::{Adjacency, Graph};
use crate::host::Limits;
use crate::outcome::Stop;
use crate::puzzle::Puzzle;
use crate::random::Random;
use crate::tour::search::strides::{NONE, VertexId};
use crate::tour::{self, Request};

type Moves = Adjacency<VertexId>;

fn board(keys: &str) -> Board {
    Puzzle::parse(&format!("[board]\n{keys}")).unwrap().board().clone()
}

/// The steps of a random tour that are `is_given`.
fn random_pins(board: &Board, closed: bool, is_given: impl Fn(usize) -> bool) -> Vec<VertexId> {
    let (request, limits) = (Request::default().closed(closed), Limits::default());
    let tour = tour::find(board, &request, &limits).found().unwrap();
    let tour = tour::scramble(board, tour, &request, &mut Random::new(1), &limits.start()).unwrap();
    let cells = tour.cells().map(|cell| cell.index() as VertexId);
    cells.enumerate().map(|(step, cell)| if is_given(step) { cell } else { NONE }).collect()
}

/// Every path that keeps `pins` and has as many steps, by plain backtracking.
fn all_paths(moves: &Moves, pins: &[VertexId]) -> Vec<Vec<VertexId>> {
    let mut paths = Vec::from_iter(moves.vertices().map(|cell| vec![cell]));
    let mut found = Vec::new();
    while let Some(path) = paths.pop() {
        let head = path[path.len() - 1];
        if ![NONE, head].contains(&pins[path.len() - 1]) {
            continue;
        }
        if path.len() == pins.len() {
            found.push(path);
        } else {
            let onward = moves.neighbours(head).filter(|cell| !path.contains(cell));
            paths.extend(onward.map(|cell| [&path[..], &[cell]].concat()));
        }
    }
    found
}

/// Up to two completions, each found within `work`, checked, and different.
fn complete_twice(moves: &Moves, pins: &[VertexId], closed: bool, work: u64) -> Vec<Vec<VertexId>> {
    let (mut search, mut found) = (Negotiation::new(moves, pins, closed, 0), Vec::new());
    while found.len() < 2
        && let Some(tour) = search.search(work, &Limits::default().start()).unwrap()
    {
        assert!(moves.vertices().all(|cell| tour.contains(&cell)) && tour.len() == moves.len());
        assert!(tour.windows(2).all(|step| moves[step[0]].contains(&step[1])));
        assert!(!closed || moves[tour[0]].contains(&tour[tour.len() - 1]));
        assert!(tour.iter().zip(pins).all(|(&cell, pin)| [NONE, cell].contains(pin)));
        assert!(!found.contains(&tour));
        search.exclude(tour.clone());
        found.push(tour);
    }
    found
}

#[test]
fn the_router_does_as_well_as_the_cheapest_path() {
    let moves = Moves::of(Board::rectangle(4, 4, "king").unwrap().adjacency());
    let (mut random, budget) = (Random::new(1), Limits::default().start());
    let (mut router, mut tolls) = (Router::new(moves.clone(), 4), Tolls::new(moves.len()));
    for _ in 0..100 {
        tolls.draw_noise(&mut random);
        let [from, to] = [(); 2].map(|()| random.below(moves.len()) as VertexId);
        let to = Some(to).filter(|_| random.below(3) > 0);
        let mut walk = vec![NONE; 1 + random.below(4)];
        let pins = [&[from], &walk[..], to.as_slice()].concat();
        let cost = |path: &Vec<VertexId>| -> Cost {
            path[1..=walk.len()].iter().map(|&cell| tolls.of(cell)).sum()
        };
        let Some(least) = all_paths(&moves, &pins).iter().map(cost).min() else { continue };

        router.reroute(from, &mut walk, to, &mut tolls, &budget).unwrap();
        let whole = [&[from], &walk[..], to.as_slice()].concat();
        assert!(whole.windows(2).all(|step| moves[step[0]].contains(&step[1])));
        tolls.leave(&walk);
        assert!(tolls.enter(&walk) <= least, "{whole:?}");
        tolls.leave(&walk);
    }
}

#[test]
fn small_boards_have_the_completions_that_enumeration_finds() {
    let (mut random, mut seen) = (Random::new(2), [0; 3]);
    for keys in [
        "width = 4\nheight = 4",
        "width = 3\nheight = 3\nmoves = 'king'",
        "grid = 'hex'\nwidth = 4\nheight = 3",
    ] {
        let board = board(keys);
        let moves = Moves::of(board.adjacency());
        for (closed, every) in [false, true].into_iter().flat_map(|c| [3, 4, 6, 16].map(|e| (c, e)))
        {
            let first = if closed { 0 } else { random.below(3) };
            let mut pins = random_pins(&board, closed, |step| step % every == first);
            if !closed && every < 6 {
                pins.swap(first, first + every);
            }
            let mut tours = all_paths(&moves, &pins);
            tours.retain(|tour| !closed || moves[tour[0]].contains(&tour[tour.len() - 1]));
            let found = complete_twice(&moves, &pins, closed, 200_000);
            assert_eq!(found.len(), tours.len().min(2), "{keys} {pins:?}");
            seen[found.len()] += 1;
        }
    }
    assert!(!seen.contains(&0), "{seen:?}");
}

#[test]
fn large_boards_are_completed_twice_within_fixed_work() {
    // An open tour here has neither end given.
    for (keys, closed, every) in [
        ("width = 20\nheight = 20", false, 9),
        ("width = 12\nheight = 12", true, 12),
        ("width = 15\nheight = 15\nmoves = 'king'", false, 15),
        ("width = 12\nheight = 12\nmoves = 'king'", true, 48),
        ("grid = 'hex'\nradius = 6", false, 8),
        ("width = 10\nheight = 10\nmoves = 'knight'", true, 10),
    ] {
        let (board, first) = (board(keys), if closed { 0 } else { 5 });
        let pins = random_pins(&board, closed, |step| step % every == first);
        let found = complete_twice(&Moves::of(board.adjacency()), &pins, closed, 40_000_000);
        assert_eq!(found.len(), 2, "{keys}");
    }
}

#[test]
fn a_search_that_cannot_end_obeys_the_budget() {
    // Of the three cells in a row, the middle one cannot begin a tour.
    let moves = Moves::new([vec![1], vec![0, 2], vec![1]]);
    let mut search = Negotiation::new(&moves, &[1, NONE, NONE], false, 0);
    assert_eq!(search.search(1000, &Limits::default().start()), Ok(None));
    let cancelled = Limits::default().cancel_when(|| true).start();
    assert_eq!(search.search(u64::MAX, &cancelled), Err(Stop::Cancelled));
}
