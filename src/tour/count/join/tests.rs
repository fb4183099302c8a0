//! Halved counts against the whole sweep and against backtracking.
//!
//! A count halves only what is slow to sweep, so these tests choose the half themselves.

use std::sync::atomic::AtomicU64;

use num_bigint::BigUint;

use super::Join;
use super::loops::LoopCounter;
use crate::board::{Board, Cell};
use crate::host::Limits;
use crate::outcome::Stop;
use crate::random::Random;
use crate::tour::count::involution::Involution;
use crate::tour::count::order::{half_sweep, order_edges};
use crate::tour::count::pairing::{MOST_ENDS, PairingMemo, is_one_loop, pairings};
use crate::tour::count::plan::{Degrees, plan_steps};
use crate::tour::count::states::{Bucket, RANK_BITS, RANK_MASK, upper_words};
use crate::tour::count::{network_for, sweep};

/// A graph of this many `cells` in which swapping some pairs of them is a symmetry. Every second
/// one is bipartite.
fn symmetric_graph(cells: usize, random: &mut Random) -> Board {
    let pairs = cells / 2 - random.below(2);
    let image = |cell: usize| if cell < 2 * pairs { cell ^ 1 } else { cell };
    let colour_bit = [0, 0, 1, 2][random.below(4)];
    let is_allowed = |a: usize, b: usize| a != b && (a ^ b) & colour_bit == colour_bit;
    let mut edges = Vec::new();
    for _ in 0..cells * (2 + colour_bit.min(1) * 2 + random.below(2)) / 2 {
        let (a, b) = (random.below(cells), random.below(cells));
        if is_allowed(a, b) && is_allowed(image(a), image(b)) {
            edges.extend([(a, b), (image(a), image(b))]);
        }
    }
    let names: Vec<String> = (0..cells).map(|cell| format!("c{cell}")).collect();
    Board::from_edges(&names, &edges).unwrap()
}

/// The tours that go on from `path`, and whose last cell `may_end`.
fn backtrack(board: &Board, path: &mut Vec<Cell>, may_end: &dyn Fn(Cell) -> bool) -> u64 {
    let last = path[path.len() - 1];
    let mut tours = u64::from(path.len() == board.len() && may_end(last));
    for next in board.neighbours(last) {
        if !path.contains(&next) {
            path.push(next);
            tours += backtrack(board, path, may_end);
            path.pop();
        }
    }
    tours
}

fn count_by_backtracking(board: &Board, ends: &[Cell], closed: bool) -> u64 {
    let from =
        |start: Cell, may_end: &dyn Fn(Cell) -> bool| backtrack(board, &mut vec![start], may_end);
    match *ends {
        [] if closed => from(Cell::new(0), &|last| board.is_edge(last, Cell::new(0))) / 2,
        [] => board.cells().map(|start| from(start, &|last| start < last)).sum(),
        [start] => from(start, &|_| true),
        _ => from(ends[0], &|last| last == ends[1]),
    }
}

/// Checks a random half under each involution, and returns how many were checked that have tours:
/// those with no fixed edge, and the others.
fn check_halves(
    board: &Board,
    ends: &[Cell],
    closed: bool,
    expected: &BigUint,
    random: &mut Random,
) -> [usize; 2] {
    let budget = Limits::default().threads(1).start();
    let network = network_for(board, ends, closed, &budget).unwrap();
    let Some(network) = network.and_then(|network| network.with_ends_by_colour(board)) else {
        assert_eq!(*expected, BigUint::ZERO);
        return [0, 0];
    };
    let mut checked = [0, 0];
    for involution in Involution::find(board, &network, 200, &budget) {
        let mut sequence: Vec<usize> = (0..network.edges.len()).collect();
        sequence.chunks_mut(16).for_each(|edges| _ = random.shuffle(edges));
        let near_side = half_sweep(&network, &involution, &involution.halve(&sequence));
        let count = super::count_cycles(&network, &involution, &near_side, &budget).unwrap();
        assert_eq!(count, *expected, "{ends:?} of {network:?} by {:?}", involution.vertices);
        let fixes_an_edge = 2 * near_side.len() > network.edges.len() + network.spokes.len();
        checked[usize::from(fixes_an_edge)] += usize::from(count > BigUint::ZERO);
    }
    checked
}

/// The count by a sweep of every edge, with nothing dropped for its colours.
fn count_by_whole_sweep(board: &Board, ends: &[Cell], closed: bool) -> BigUint {
    let budget = Limits::default().threads(1).start();
    network_for(board, ends, closed, &budget).unwrap().map_or(BigUint::ZERO, |network| {
        let edges = order_edges(board, &network, None, &budget).unwrap();
        sweep::count_cycles(&plan_steps(&network, &edges).unwrap(), false, &budget).unwrap()
    })
}

#[test]
fn halves_of_small_graphs_agree_with_backtracking() {
    let mut checked = [[0; 2]; 4];
    for seed in 0..400 {
        let random = &mut Random::new(seed);
        let board = symmetric_graph(4 + random.below(7), random);
        // The graph's symmetry swaps the first two cells, and may fix the last.
        let [first, second, last] = [0, 1, board.len() - 1].map(Cell::new);
        let requests: [(&[Cell], bool); 4] =
            [(&[], true), (&[], false), (&[first, second], false), (&[last], false)];
        for ((ends, closed), checked) in requests.into_iter().zip(&mut checked) {
            let expected = count_by_backtracking(&board, ends, closed).into();
            assert_eq!(count_by_whole_sweep(&board, ends, closed), expected);
            let [unfixed, fixed] = check_halves(&board, ends, closed, &expected, random);
            *checked = [checked[0] + unfixed, checked[1] + fixed];
        }
    }
    // A lone given end is its own image, so its spoke is a fixed edge.
    assert!(checked[..3].iter().all(|kinds| kinds[0] >= 10), "{checked:?}");
    assert!(checked.iter().all(|kinds| kinds[1] >= 10), "{checked:?}");
}

#[test]
fn halves_of_boards_agree_with_the_whole_sweep() {
    let random = &mut Random::new(0);
    for (width, height, moves) in
        [(3, 4, "king"), (3, 5, "adjacent"), (3, 7, "knight"), (4, 4, "adjacent"), (4, 5, "knight")]
    {
        let board = Board::rectangle(width, height, moves).unwrap();
        let corners = [0, board.len() - 1].map(Cell::new);
        let mut checked = 0;
        for (ends, closed) in [(&[][..], true), (&[], false), (&corners, false)] {
            let expected = count_by_whole_sweep(&board, ends, closed);
            checked += check_halves(&board, ends, closed, &expected, random).iter().sum::<usize>();
        }
        assert!(checked >= 3, "{width}x{height}");
    }
}

/// The upper ranks of up to this many `states`, and their limbs. Ranks come in runs, so that they
/// share digits, and limbs are large, so that their sums carry.
fn random_states(ends: usize, states: usize, planes: usize, random: &mut Random) -> [Vec<u32>; 2] {
    let runs = (0..states / 4).map(|_| random.next_u64() % pairings(ends));
    let mut ranks: Vec<u64> = runs.flat_map(|first| (first..pairings(ends)).take(4)).collect();
    ranks.sort_unstable();
    ranks.dedup();
    random.shuffle(&mut ranks);
    let upper = |rank: &u64| [0, 32].map(|shift| (rank >> RANK_BITS >> shift) as u32);
    let upper = ranks.iter().flat_map(|rank| upper(rank).into_iter().take(upper_words(ends)));
    let mut limbs: Vec<u32> = ranks.iter().map(|&rank| rank as u32 | !RANK_MASK).collect();
    limbs.resize_with(planes * ranks.len(), || u32::MAX - random.below(1000) as u32);
    [upper.collect(), limbs]
}

#[test]
fn loops_agree_with_testing_every_pair_of_states() {
    let (memo, budget) = (PairingMemo::new(), Limits::default().start());
    let random = &mut Random::new(0);
    for ends in (0..=18).step_by(2).chain([MOST_ENDS]) {
        let words = [2, 3].map(|planes| (random_states(ends, 60, planes, random), planes));
        let [near, far] = words.each_ref().map(|([upper_ranks, limbs], planes)| Bucket {
            degrees: Degrees::with_ends(ends),
            states: limbs.len() / planes,
            upper_ranks,
            limbs,
        });
        let mut expected = BigUint::ZERO;
        for (near_place, a) in near.ranks().enumerate() {
            for (far_place, _) in far.ranks().enumerate().filter(|&(_, b)| is_one_loop(a, b, ends))
            {
                expected += near.count(near_place) * far.count(far_place);
            }
        }
        // The swaps undo each other.
        let swaps = if ends >= 4 { vec![ends - 2, 1, 0, 0, 1, ends - 2] } else { Vec::new() };
        let mut counter = LoopCounter::new(&memo, &budget);
        counter.add_loops(&near, &far, &swaps, 2).unwrap();
        assert!(expected > BigUint::ZERO);
        assert_eq!(counter.take_total(), expected * 2_u8, "{ends} ends");
    }
}

#[test]
fn the_join_needs_memory_beside_its_buckets() {
    let live_bytes = AtomicU64::new(0);
    let [chunks, _] = sweep::first_stage(&live_bytes);
    let join =
        Join { near: &chunks, far: &chunks, slots: Vec::new(), is_mutual: true, bytes: 1000 };
    let within = |bytes| join.count(&PairingMemo::new(), &Limits::default().memory(bytes).start());
    assert!(matches!(within(1000), Err(Stop::Memory { .. })));
    assert_eq!(within(2000), Ok(1_u8.into()));
}
