//! The fewest turns from each line state to a solved one, for each of a tier's mergings of the labels.
//!
//! A turn changes that number by at most one, so it is kept modulo 3, at two bits. A search knows
//! it for the state that it comes from, and finds it for its start by walking down to the goal.

use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::merging::Plan;
use super::ranks::Ranks;
use super::turns::{DigitMoves, Lines};
use crate::host::Budget;
use crate::host::cpu::{prefetch, with_best_instructions};
use crate::host::store::{Store, TableFile};
use crate::outcome::Stop;
use crate::puzzle::Puzzle;

/// The low bits of the marks of 64 line states, and then their high bits. A *mark* is one more than
/// the turns modulo 3, or 0 for a state that cannot be solved.
type Marks = [u64; 2];

/// All that the tables of one tier depend on.
pub(super) struct TableShape {
    pub puzzle: Puzzle,
    pub lines: Arc<Lines>,
    pub digit_bits: usize,
    pub moves: DigitMoves,
    /// By table and cell: the class of the token whose home that is.
    pub mergings: Vec<Vec<u8>>,
    ranks: Ranks,
}

pub(super) struct LineTables {
    pub shape: TableShape,
    /// An array of [`Marks`] for each table, by line and then by rank. Each line begins a new word.
    store: Store,
}

impl TableShape {
    pub(super) fn new(puzzle: &Puzzle, lines: &Arc<Lines>, plan: &Plan) -> Self {
        Self {
            puzzle: puzzle.clone(),
            lines: Arc::clone(lines),
            digit_bits: plan.digit_bits,
            moves: lines.digit_moves(plan.digit_bits),
            mergings: plan.mergings(puzzle),
            ranks: Ranks::new(plan),
        }
    }

    /// The tables in `file`, if that is sound.
    pub(super) fn open(
        self,
        file: &TableFile,
        budget: &Budget,
    ) -> Result<Option<LineTables>, Stop> {
        let words = self.lines.cells.len() * self.ranks.size().div_ceil(64);
        let has_table =
            |store: &Store, table| store.array::<Marks>(table).map(<[Marks]>::len) == Some(words);
        let is_whole =
            |store: &Store| (0..self.mergings.len()).all(|table| has_table(store, table));
        let store = Store::open(self.key(), file, budget)?.filter(is_whole);
        Ok(store.map(|store| LineTables { shape: self, store }))
    }

    pub(super) fn build(self, budget: &Budget) -> Result<LineTables, Stop> {
        let marks = (0..self.mergings.len()).map(|table| self.marks(table, budget));
        let marks: Vec<Vec<Marks>> = marks.collect::<Result<_, _>>()?;
        let store = self.store(&marks, budget)?;
        Ok(LineTables { shape: self, store })
    }

    fn store(&self, marks: &[Vec<Marks>], budget: &Budget) -> Result<Store, Stop> {
        let arrays = Vec::from_iter(marks.iter().map(|marks| bytemuck::cast_slice(marks)));
        Store::new(self.key(), &format!("runs of {}", self.puzzle.name()), &arrays, budget)
    }

    /// Searches breadth-first from the solved states. Each thread fills in one line of the next
    /// layer at a time, which keeps its writes in a small part of the memory.
    fn marks(&self, table: usize, budget: &Budget) -> Result<Vec<Marks>, Stop> {
        let Self { lines, ranks, moves, .. } = self;
        let words = ranks.size().div_ceil(64);
        let mut marks: Vec<Marks> = vec![[0; 2]; lines.cells.len() * words];
        let (mut layer, mut next) = (vec![0; marks.len()], vec![0; marks.len()]);
        for (line, code) in self.solved(table) {
            next[line * words + ranks.rank(code) / 64] |= 1 << (ranks.rank(code) % 64);
        }
        let mut done = 0;
        for mark in (1..=3).cycle() {
            let before = done;
            for (([low, high], layer), next) in marks.iter_mut().zip(&mut layer).zip(&mut next) {
                *layer = std::mem::take(next) & !(*low | *high);
                *low |= *layer * (mark & 1);
                *high |= *layer * (mark >> 1);
                done += u64::from(u64::count_ones(*layer));
            }
            if done == before {
                break;
            }
            budget.report("building lookup tables", done, 64 * marks.len() as u64);
            let fill = |_: &mut (), (line, next): (usize, &mut [u64])| {
                for (number, turn) in lines.turns.iter().enumerate().filter(|(_, t)| t.to == line) {
                    budget.check()?;
                    let layer = &layer[turn.from * words..][..words];
                    with_best_instructions(
                        #[inline(always)]
                        || make_turn(ranks, moves, number, layer, next),
                    );
                }
                Ok(())
            };
            budget.share(next.chunks_mut(words).enumerate(), || (), fill)?;
        }
        Ok(marks)
    }

    /// The solved states of a table, each as its line and code.
    fn solved(&self, table: usize) -> Vec<(usize, u64)> {
        let home = self.puzzle.goal().blanks().next().expect("there is one blank");
        let code =
            |line: usize| self.lines.code(line, &self.mergings[table], home, self.digit_bits);
        self.lines.through(home).map(|line| (line, code(line))).collect()
    }

    fn key(&self) -> u64 {
        xxh3_64_with_seed(&self.mergings.concat(), self.puzzle.fingerprint() as u64)
    }
}

/// Adds to `next` the states to which `turn` leads from those in `layer`.
#[inline(always)]
fn make_turn(ranks: &Ranks, moves: &DigitMoves, turn: usize, layer: &[u64], next: &mut [u64]) {
    ranks.for_each_code(
        layer,
        #[inline(always)]
        |code: u64| {
            let rank = ranks.rank(moves.apply(turn, code));
            next[rank / 64] |= 1 << (rank % 64);
        },
    );
}

impl LineTables {
    /// The contents of their file.
    pub(super) fn bytes(&self) -> &[u8] {
        self.store.bytes()
    }

    /// The contents of a file for them that has a right checksum, and no entries.
    #[cfg(test)]
    pub(super) fn erased(&self, budget: &Budget) -> Vec<u8> {
        let marks = vec![vec![[0; 2]; self.reader(0).marks.len()]; self.shape.mergings.len()];
        self.shape.store(&marks, budget).unwrap().bytes().to_vec()
    }

    pub(super) fn reader(&self, table: usize) -> TableReader<'_> {
        let marks = self.store.array(table).expect("it was checked when the tables were opened");
        let ranks = &self.shape.ranks;
        TableReader { ranks, per_line: ranks.size().next_multiple_of(64), marks }
    }

    /// The fewest turns that solve a state, unless the table is damaged and leads nowhere.
    pub(super) fn turns(&self, table: usize, mut state: (usize, u64)) -> Option<u16> {
        /// No board that has a table needs as many. Sums of two stay within 16 bits.
        const MOST_TURNS: u16 = 30_000;
        let (reader, solved) = (self.reader(table), self.shape.solved(table));
        let TableShape { lines, moves, .. } = &self.shape;
        let mark = |(line, code): (usize, u64)| reader.mark(reader.index(line, code));
        for turns in 0..MOST_TURNS {
            if solved.contains(&state) {
                return Some(turns);
            }
            // Marks run 1, 2, 3, 1…
            let nearer = (mark(state) + 1) % 3 + 1;
            let after = |turn: usize| (lines.turns[turn].to, moves.apply(turn, state.1));
            state =
                lines.turns_from[state.0].clone().map(after).find(|&next| mark(next) == nearer)?;
        }
        None
    }
}

/// A table's arrays, for a hot loop.
#[derive(Clone, Copy)]
pub(super) struct TableReader<'a> {
    ranks: &'a Ranks,
    per_line: usize,
    marks: &'a [Marks],
}

impl TableReader<'_> {
    /// Where a state's mark is. That is fetched into the cache meanwhile.
    #[inline(always)]
    pub(super) fn index(self, line: usize, code: u64) -> usize {
        let index = line * self.per_line + self.ranks.rank(code);
        prefetch(self.marks.as_ptr().wrapping_add(index / 64));
        index
    }

    #[inline(always)]
    fn mark(self, index: usize) -> u16 {
        let [low, high] = self.marks[index / 64].map(|word: u64| (word >> (index % 64)) as u16 & 1);
        2 * high + low
    }

    /// The turns of the state at `index`, which is one turn from a state that has `before`.
    #[inline(always)]
    pub(super) fn turns_after(self, index: usize, before: u16) -> u16 {
        // Of `before - 1`, `before` and `before + 1`, it is the one that has this mark.
        let rise = (self.mark(index) + 3 - before % 3) % 3;
        (before + rise).saturating_sub(1)
    }
}
