//! Where the blanks can stand, and which tokens can mix.
//!
//! A *frame* is a placement of the blanks. An *orbit* is a set of tokens that can take one
//! another's places. In every frame each orbit fills known cells, so a position is a frame and,
//! for each orbit, the sequence of its tokens. A slide leads to another frame and moves one token
//! to another place in its orbit's sequence.

use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;

use crate::board::{Board, Cell};
use crate::graph;
use crate::host::Budget;
use crate::outcome::Stop;

/// The board, with its cells renumbered in the order in which sequences list them.
#[derive(Debug)]
pub(super) struct Order {
    pub cells: Vec<Cell>,
    neighbours: Vec<Vec<usize>>,
}

impl Order {
    pub fn new(board: &Board) -> Self {
        let cells = traverse(board);
        let mut numbers = vec![0; cells.len()];
        for (number, cell) in cells.iter().enumerate() {
            numbers[cell.index()] = number;
        }
        let renumber = |&cell| board.neighbours(cell).map(|near| numbers[near.index()]).collect();
        Self { neighbours: cells.iter().map(renumber).collect(), cells }
    }

    /// Every slide, as (from, to), when the blanks stand on the zeros of `layout`.
    pub fn slides<'a>(&'a self, layout: &'a [u32]) -> impl Iterator<Item = (usize, usize)> + 'a {
        blanks(layout).flat_map(move |to| {
            let tokens = self.neighbours[to].iter().filter(|&&from| layout[from] != 0);
            tokens.map(move |&from| (from, to))
        })
    }
}

/// Breadth-first order keeps neighbours close, so that a slide passes few tokens. But a board with
/// a block that is a cycle needs depth-first order, which runs round the cycle: then its tokens
/// only ever rotate as a sequence.
fn traverse(board: &Board) -> Vec<Cell> {
    let one_block = board.parts().len() == 1 && board.cut_cells().is_empty();
    if one_block && board.edges().count() > board.len() {
        let corner = board.cells().min_by_key(|&cell| board.neighbours(cell).count());
        graph::breadth_first_order(board, corner.unwrap_or_default())
    } else {
        graph::depth_first_order(board)
    }
}

/// The cells that hold 0.
pub(super) fn blanks(layout: &[u32]) -> impl Iterator<Item = usize> + '_ {
    (0..layout.len()).filter(|&cell| layout[cell] == 0)
}

/// One placement of the blanks.
#[derive(Clone, Debug, Default)]
pub(super) struct Frame {
    /// For each cell, 0 for a blank, or else one more than the orbit of its token.
    pub layout: Vec<u32>,
    /// For each orbit that keeps a parity, whether its sequence is an odd permutation of the
    /// goal's.
    pub odd: Vec<bool>,
    pub shifts: Vec<Shift>,
}

/// What a slide does: it leads to `frame` and moves a token within the sequence of `orbit`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shift {
    pub frame: u64,
    pub orbit: usize,
    pub from: usize,
    pub to: usize,
}

impl Shift {
    pub fn new(layout: &[u32], (from, to): (usize, usize), frame: u64) -> Self {
        let place = |cell| layout[..cell].iter().filter(|&&mark| mark == layout[from]).count();
        let orbit = layout[from] as usize - 1;
        Self { frame, orbit, from: place(from), to: place(to) - usize::from(from < to) }
    }
}

/// What the slides can do to the sequence of an orbit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Freedom {
    /// They only rotate it.
    Rotations,
    /// Its parity follows from the frame.
    OneParity,
    Any,
}

/// Every frame that the goal can reach, the goal's own first.
#[derive(Debug)]
pub(super) struct Survey {
    pub frames: Vec<Frame>,
    /// The number of the frame that has these blanks.
    pub numbers: FxHashMap<Vec<usize>, usize>,
    pub orbits: Vec<Freedom>,
}

impl Survey {
    /// Surveys a board whose goal has a token on each cell that is `taken`.
    ///
    /// The tokens are numbered and carried along a spanning tree of the frames. Each slide outside
    /// the tree then closes a loop, and these loops generate every way of returning the blanks to
    /// where they began. So two tokens share an orbit exactly if a chain of loops joins them.
    pub fn new(order: &Order, taken: &[bool], budget: &Budget) -> Result<Self, Stop> {
        let goal: Vec<u32> = (1..).zip(taken).map(|(n, &taken)| n * u32::from(taken)).collect();
        let mut numbers = FxHashMap::from_iter([(blanks(&goal).collect::<Vec<_>>(), 0)]);
        let mut mixed = UnionFind::<u32>::new(goal.len() + 1);
        let mut carried = vec![goal];
        let mut targets: Vec<Vec<u64>> = Vec::new();
        let mut bytes = 0;
        while let Some(tokens) = carried.get(targets.len()).cloned() {
            let mut reached = Vec::new();
            for (from, to) in order.slides(&tokens) {
                let mut after = tokens.clone();
                after.swap(from, to);
                let number = *numbers.entry(blanks(&after).collect()).or_insert(carried.len());
                reached.push(number as u64);
                match carried.get(number) {
                    Some(before) => before.iter().zip(&after).for_each(|(&a, &b)| {
                        mixed.union(a, b);
                    }),
                    None => carried.push(after),
                }
            }
            bytes += 256 + 16 * tokens.len() as u64 + 48 * reached.len() as u64;
            targets.push(reached);
            budget.fit(bytes)?;
            budget.check()?;
        }

        let mut marks = FxHashMap::from_iter([(mixed.find(0), 0)]);
        let mut frames = Vec::with_capacity(carried.len());
        for (mut layout, targets) in carried.into_iter().zip(targets) {
            for token in &mut layout {
                let unused = marks.len() as u32;
                *token = *marks.entry(mixed.find_mut(*token)).or_insert(unused);
            }
            let slides = order.slides(&layout).zip(targets);
            let shifts = slides.map(|(slide, frame)| Shift::new(&layout, slide, frame)).collect();
            frames.push(Frame { layout, odd: Vec::new(), shifts });
            budget.check()?;
        }
        let orbits = classify(&mut frames, marks.len() - 1);
        Ok(Self { frames, numbers, orbits })
    }
}

/// Fills in the frames' parities, and finds the least freedom that allows every slide.
fn classify(frames: &mut [Frame], orbits: usize) -> Vec<Freedom> {
    let mut sizes = vec![0; orbits + 1];
    for &mark in &frames[0].layout {
        sizes[mark as usize] += 1;
    }
    let (mut rotates, mut keeps_parity) = (vec![true; orbits], vec![true; orbits]);
    frames[0].odd = vec![false; orbits];
    for number in 0..frames.len() {
        for Shift { frame, orbit, from, to } in frames[number].shifts.clone() {
            let passed = from.abs_diff(to);
            rotates[orbit] &= passed == 0 || passed + 1 == sizes[orbit + 1];
            let mut odd = frames[number].odd.clone();
            odd[orbit] ^= passed % 2 == 1;
            let known = &mut frames[frame as usize].odd;
            if known.is_empty() {
                *known = odd;
            } else {
                (0..orbits).for_each(|orbit| keeps_parity[orbit] &= known[orbit] == odd[orbit]);
            }
        }
    }
    let freedom = |orbit: usize| match (rotates[orbit], keeps_parity[orbit]) {
        (true, _) => Freedom::Rotations,
        (false, true) => Freedom::OneParity,
        (false, false) => Freedom::Any,
    };
    (0..orbits).map(freedom).collect()
}
