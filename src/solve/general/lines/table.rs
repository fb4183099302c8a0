//! The fewest turns from each line state to a solved one, for one merging of the labels.
//!
//! A turn changes that number by at most one, so it is kept modulo 3, at two bits. A search knows
//! it for the state that it comes from, and finds it for its start by walking down to the goal.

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

pub struct LineTable {
    /// By cell: the class of the token whose home that is.
    pub classes: Vec<u8>,
    /// The solved states, each as its line and code.
    solved: Vec<(usize, u64)>,
    ranks: Ranks,
    /// One array of [`Marks`], by line and then by rank. Each line begins a new word.
    store: Store,
}

/// All that a table depends on.
pub struct Source<'a> {
    pub puzzle: &'a Puzzle,
    pub lines: &'a Lines,
    pub plan: &'a Plan,
    pub classes: Vec<u8>,
}

impl Source<'_> {
    /// The table in `file`, if that is sound.
    pub fn open(&self, file: &TableFile, budget: &Budget) -> Result<Option<LineTable>, Stop> {
        let ranks = Ranks::new(self.plan);
        let words = self.lines.cells.len() * ranks.size().div_ceil(64);
        let is_whole = |store: &Store| store.array::<Marks>(0).map(<[Marks]>::len) == Some(words);
        let store = Store::open(self.key(), file, budget)?.filter(is_whole);
        Ok(store.map(|store: Store| self.table(ranks, store)))
    }

    /// Searches breadth-first from the solved states. Each thread fills in one line of the next
    /// layer at a time, which keeps its writes in a small part of the memory.
    pub fn build(&self, title: &str, budget: &Budget) -> Result<LineTable, Stop> {
        let (lines, ranks) = (self.lines, Ranks::new(self.plan));
        let moves = lines.digit_moves(self.plan.digit_bits);
        let words = ranks.size().div_ceil(64);
        let mut marks: Vec<Marks> = vec![[0; 2]; lines.cells.len() * words];
        let (mut layer, mut next) = (vec![0; marks.len()], vec![0; marks.len()]);
        for (line, code) in self.solved() {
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
            budget.report("building tables of runs", done, 64 * marks.len() as u64);
            let fill = |_: &mut (), (line, next): (usize, &mut [u64])| {
                for (number, turn) in lines.turns.iter().enumerate().filter(|(_, t)| t.to == line) {
                    budget.check()?;
                    let layer = &layer[turn.from * words..][..words];
                    with_best_instructions(
                        #[inline(always)]
                        || make_turn(&ranks, &moves, number, layer, next),
                    );
                }
                Ok(())
            };
            budget.share(next.chunks_mut(words).enumerate(), || (), fill)?;
        }
        drop((layer, next));
        let store = Store::new(self.key(), title, &[bytemuck::cast_slice(&marks)], budget)?;
        Ok(self.table(ranks, store))
    }

    fn table(&self, ranks: Ranks, store: Store) -> LineTable {
        LineTable { classes: self.classes.clone(), solved: self.solved(), ranks, store }
    }

    fn solved(&self) -> Vec<(usize, u64)> {
        let home = self.puzzle.goal().blanks().next().expect("there is one blank");
        let code = |line: usize| self.lines.code(line, &self.classes, home, self.plan.digit_bits);
        self.lines.through(home).map(|line: usize| (line, code(line))).collect()
    }

    fn key(&self) -> u64 {
        xxh3_64_with_seed(&self.classes, self.puzzle.fingerprint() as u64)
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

impl LineTable {
    /// The contents of its file.
    pub fn bytes(&self) -> &[u8] {
        self.store.bytes()
    }

    /// Damages the table, as a file with a right checksum and wrong contents would.
    #[cfg(test)]
    pub fn erase(&mut self, budget: &Budget) {
        let zeros = vec![0; size_of_val(self.reader().marks)];
        self.store = Store::new(0, "", &[&zeros], budget).unwrap();
    }

    pub fn reader(&self) -> TableReader<'_> {
        let marks = self.store.array(0).expect("it was checked when the table was opened");
        TableReader { ranks: &self.ranks, per_line: self.ranks.size().next_multiple_of(64), marks }
    }

    /// The fewest turns that solve a state, unless the table is damaged and leads nowhere.
    pub fn turns(&self, lines: &Lines, moves: &DigitMoves, mut state: (usize, u64)) -> Option<u16> {
        /// No board that has a table needs as many. Sums of two stay within 16 bits.
        const MOST_TURNS: u16 = 30_000;
        let reader = self.reader();
        let mark = |(line, code): (usize, u64)| reader.mark(reader.index(line, code));
        for turns in 0..MOST_TURNS {
            if self.solved.contains(&state) {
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
pub struct TableReader<'a> {
    ranks: &'a Ranks,
    per_line: usize,
    marks: &'a [Marks],
}

impl TableReader<'_> {
    /// Where a state's mark is. That is fetched into the cache meanwhile.
    #[inline(always)]
    pub fn index(self, line: usize, code: u64) -> usize {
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
    pub fn turns_after(self, index: usize, before: u16) -> u16 {
        // Of `before - 1`, `before` and `before + 1`, it is the one that has this mark.
        let rise = (self.mark(index) + 3 - before % 3) % 3;
        (before + rise).saturating_sub(1)
    }
}
