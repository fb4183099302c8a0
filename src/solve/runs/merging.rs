//! Chooses the classes into which each table merges the tokens.
//!
//! A table cannot tell two tokens of one class apart. That costs least if their homes are close,
//! but some view must part every pair, or the search wanders among positions that all look solved.
//! So the mergings are chosen together, by threshold accepting: simulated annealing with no
//! floating point, and so the same on every platform.

use super::turns::{Lines, MOST_CODE_BITS};
use crate::board::Cell;
use crate::census;
use crate::graph;
use crate::puzzle::Puzzle;
use crate::random::Random;

/// A *view* is a table seen through a symmetry. A search always has so many.
pub(super) const VIEWS: usize = 4;

/// A pair that is merged costs the distance between its homes for each view, and this much more if
/// every view merges it.
const UNPARTED_COST: u32 = 48;

/// The first threshold, which falls to 0 in steps of 1, and the exchanges tried at each.
const FIRST_THRESHOLD: u32 = 24;
const EXCHANGES_PER_THRESHOLD: usize = 400;

/// The shape of one tier's tables.
pub(super) struct Plan {
    /// How many tokens each class has.
    pub sizes: Vec<usize>,
    pub digit_bits: usize,
    /// Of all the tables.
    pub entries: u64,
    /// By symmetry: the image of each cell.
    symmetries: Vec<Vec<Cell>>,
}

impl Plan {
    /// The largest tables that have at most so many entries, or else the smallest.
    pub(super) fn new(puzzle: &Puzzle, lines: &Lines, most_entries: u64) -> Self {
        let tokens = puzzle.board().len() - 1;
        let digit_bits = if 2 * tokens <= MOST_CODE_BITS { 2 } else { 1 };
        let copies = (VIEWS / lines.symmetries.len() * lines.cells.len()) as u64;
        let entries = |sizes: &[usize]| census::arrangements(sizes.to_vec()).saturating_mul(copies);
        // One large class gives a token to each of the others in turn.
        let mut sizes = vec![0; 1 << digit_bits];
        sizes[0] = tokens;
        for class in (1..sizes.len()).cycle() {
            let mut larger = sizes.clone();
            (larger[0], larger[class]) = (sizes[0] - 1, sizes[class] + 1);
            if larger[0] < larger[class] || entries(&larger) > most_entries {
                break;
            }
            sizes = larger;
        }
        let symmetries = lines.symmetries.iter().map(|symmetry| symmetry.cells.clone()).collect();
        Self { entries: entries(&sizes), sizes, digit_bits, symmetries }
    }

    /// View number `n` is table `n % table_count()`, seen through symmetry `n / table_count()`.
    pub(super) fn table_count(&self) -> usize {
        VIEWS / self.symmetries.len()
    }

    /// The memory that the tables hold, with their ranks.
    pub(super) fn bytes(&self) -> u64 {
        let half_code = (self.sizes.iter().sum::<usize>().div_ceil(2) * self.digit_bits) as u32;
        self.entries / 4 + (16 << half_code)
    }

    /// The same while they are copied into their store.
    pub(super) fn peak_bytes(&self) -> u64 {
        self.bytes() + self.entries / 4
    }

    /// By table and cell: the class of the token whose home that is.
    pub(super) fn mergings(&self, puzzle: &Puzzle) -> Vec<Vec<u8>> {
        let board = puzzle.board();
        let is_a_home = |&cell: &Cell| !puzzle.goal()[cell].is_blank();
        let homes: Vec<usize> = board.cells().filter(is_a_home).map(Cell::index).collect();
        let mut first = vec![0; board.len()];
        let classes = (0..).zip(&self.sizes).flat_map(|(class, &size)| vec![class; size]);
        homes.iter().zip(classes).for_each(|(&home, class): (&usize, u8)| first[home] = class);
        let from = |cell: Cell| graph::distances(board.adjacency(), [cell]);
        let distances: Vec<Vec<u32>> = board.cells().map(from).collect();

        // The cost of all the pairs that hold one of the `changed` homes.
        let cost = |mergings: &[Vec<u8>], changed: &[usize]| {
            let mut cost = 0;
            for (done, &a) in changed.iter().enumerate() {
                for &b in homes.iter().filter(|b: &&usize| !changed[..=done].contains(b)) {
                    let views = self.views_that_merge(mergings, a, b);
                    cost += views as u32 * distances[a][b].min(board.len() as u32);
                    cost += if views == VIEWS { UNPARTED_COST } else { 0 };
                }
            }
            cost
        };
        let (mut mergings, mut random) = (vec![first; self.table_count()], Random::new(0));
        let thresholds = (0..=FIRST_THRESHOLD).rev();
        for threshold in
            thresholds.flat_map(|each| std::iter::repeat_n(each, EXCHANGES_PER_THRESHOLD))
        {
            let table = random.below(mergings.len());
            let [a, b] = [(); 2].map(|()| homes[random.below(homes.len())]);
            if mergings[table][a] == mergings[table][b] {
                continue;
            }
            let is_changed = |&home: &usize| {
                self.symmetries.iter().any(|images| [a, b].contains(&images[home].index()))
            };
            let changed: Vec<usize> = homes.iter().copied().filter(is_changed).collect();
            let before = cost(&mergings, &changed);
            mergings[table].swap(a, b);
            if cost(&mergings, &changed) > before + threshold {
                mergings[table].swap(a, b);
            }
        }
        mergings
    }

    fn views_that_merge(&self, mergings: &[Vec<u8>], a: usize, b: usize) -> usize {
        let tables_that_merge = |images: &Vec<Cell>| {
            let (a, b) = (images[a].index(), images[b].index());
            mergings.iter().filter(|classes: &&Vec<u8>| classes[a] == classes[b]).count()
        };
        self.symmetries.iter().map(tables_that_merge).sum()
    }
}
