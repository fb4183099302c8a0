//! Tables for any goal and metric: censuses of the puzzle with merged labels.
//!
//! Additive tables overestimate in runs, since one push moves tokens of several groups. Under a goal of
//! mostly wildcards they leave out most slides.
//!
//! Each table keeps a few of the labels that the goal names, and makes one class of all the other
//! tokens. It counts every move, also those that only bring a blank round, which with wildcards
//! are most of them. The estimate is the greatest of the tables' and of the tokens' distances.

mod pattern;

use std::rc::Rc;
use std::sync::Arc;

use pattern::{CellsByToken, MOST_CELLS, PatternTable};

use super::estimate::{GuidedSearch, HomeDistances, TokenEstimate};
use super::tiers::{Damaged, Deepening, Recipe, Start, TableSet, TierCost};
use crate::census;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::puzzle::Puzzle;
use crate::random::Random;
use crate::slide::{Position, Token};

/// By tier: the most entries of one table.
const TABLE_ENTRIES: [u64; 4] = [1 << 16, 1 << 20, 1 << 24, 1 << 28];
const MOST_TABLES: usize = 6;

/// How many placings a build visits in a second.
const VISITS_PER_SECOND: f64 = 2e7;

/// A tier is built late, since it is never cached and A* must begin again with it.
const PATIENCE: f64 = 2.0;

/// On a board that has these tables, any position is quick to prove if there are at most so many.
const QUICK_POSITIONS: u64 = 1 << 30;

/// The tiers of `puzzle`, smallest first. The tokens that its goal does not name must have one label.
pub(super) fn recipes(puzzle: &Puzzle) -> Vec<Box<dyn Recipe>> {
    let recipe = |plan: TierPlan| -> Box<dyn Recipe> {
        Box::new(MergedRecipe { puzzle: puzzle.clone(), plan })
    };
    plans(puzzle).into_iter().map(recipe).collect()
}

/// Roughly how many sequences of moves a proof of a second or less can rule out.
pub(super) fn reach(puzzle: &Puzzle) -> f64 {
    if plans(puzzle).len() > 2 { 1e9 } else { 1e5 }
}

/// Whether any position is proven in about a second.
pub(super) fn is_always_quick(puzzle: &Puzzle) -> bool {
    puzzle.board().len() <= MOST_CELLS
        && census::arrangements(puzzle.goal().tally()) <= QUICK_POSITIONS
}

/// Each keeps more labels in a table than the one before.
fn plans(puzzle: &Puzzle) -> Vec<TierPlan> {
    let mut plans: Vec<TierPlan> = Vec::new();
    for entries in TABLE_ENTRIES.into_iter().filter(|_| puzzle.board().len() <= MOST_CELLS) {
        let plan = TierPlan::new(puzzle, entries);
        let labels = |plan: &TierPlan| plan.kept.iter().map(Vec::len).max();
        if labels(&plan) > plans.last().and_then(labels) {
            plans.push(plan);
        }
    }
    plans
}

#[derive(Default)]
struct TierPlan {
    /// By table: the labels that it keeps.
    kept: Vec<Vec<usize>>,
    /// Of all the tables: the entries, and the placings that a build visits times their blanks.
    entries: u64,
    visits: u64,
}

impl TierPlan {
    /// Deals the named labels to the tables, each time those that have been dealt least often,
    /// for as long as a table stays within `most_entries`.
    fn new(puzzle: &Puzzle, most_entries: u64) -> Self {
        let (cells, counts) = (puzzle.board().len(), puzzle.goal().tally());
        let is_named = |&label: &usize| puzzle.target().spare(Token::new(label)) < counts[label];
        let named: Vec<usize> = (1..counts.len()).filter(is_named).collect();
        let counts_of = |kept: &[usize]| Vec::from_iter(kept.iter().map(|&label| counts[label]));
        let entries_of = |kept: &[usize]| {
            PatternTable::entries(cells, &counts_of(kept)).filter(|&all: &u64| all <= most_entries)
        };
        let (mut plan, mut random, mut dealt) =
            (Self::default(), Random::new(0), vec![0; cells + 1]);
        for _ in 0..MOST_TABLES {
            let mut order = named.clone();
            random.shuffle(&mut order);
            let mut kept = vec![Token::BLANK.index()];
            while let Some(place) = (0..order.len()).min_by_key(|&at: &usize| dealt[order[at]]) {
                kept.push(order.swap_remove(place));
                if entries_of(&kept).is_none() {
                    kept.pop();
                }
            }
            kept.iter().for_each(|&label: &usize| dealt[label] += 1);
            kept.sort_unstable();
            let Some(entries) = entries_of(&kept) else { break };
            let mut sizes = counts_of(&kept);
            sizes.push(cells - sizes.iter().sum::<usize>());
            // With one label left over, nothing is merged and the table is exact.
            let is_exact = kept.len() + 1 >= counts.len();
            if !plan.kept.contains(&kept) {
                plan.entries += entries;
                plan.visits += census::arrangements(sizes) * counts[0] as u64;
                plan.kept.push(kept);
            }
            if is_exact {
                break;
            }
        }
        plan
    }
}

struct MergedRecipe {
    puzzle: Puzzle,
    plan: TierPlan,
}

impl Recipe for MergedRecipe {
    fn file_name(&self) -> Option<String> {
        None
    }

    fn cost(&self) -> Option<TierCost> {
        Some(TierCost {
            seconds: self.plan.visits as f64 / VISITS_PER_SECOND,
            most_threads: 1,
            patience: PATIENCE,
            // They leave half of the memory to A*.
            peak_memory: 2 * self.plan.entries,
            bytes: self.plan.entries,
        })
    }

    fn build(&self, _: &dyn Fn() -> usize, budget: &Budget) -> Result<Arc<dyn TableSet>, Stop> {
        let mut tables: Vec<PatternTable> = Vec::new();
        for kept in &self.plan.kept {
            let held = tables.iter().map(PatternTable::bytes).sum();
            tables.push(PatternTable::new(&self.puzzle, kept, &budget.beside(held))?);
        }
        let (starts, distances) =
            (CellsByToken::starts(&self.puzzle), HomeDistances::new(&self.puzzle));
        Ok(Arc::new(MergedTables { tables, starts, distances }))
    }
}

struct MergedTables {
    tables: Vec<PatternTable>,
    /// From [`CellsByToken::starts`].
    starts: [u8; MOST_CELLS + 1],
    distances: HomeDistances,
}

impl MergedTables {
    fn greatest_entry(&self, position: &Position) -> usize {
        let cells = CellsByToken::new(position, self.starts);
        self.tables.iter().map(|table| table.estimate(&cells)).fold(0, usize::max)
    }
}

impl TableSet for MergedTables {
    fn memory(&self) -> u64 {
        self.tables.iter().map(PatternTable::bytes).sum()
    }

    fn estimate(self: Arc<Self>, position: &Position) -> Result<usize, Damaged> {
        Ok(self.greatest_entry(position))
    }

    fn search<'a>(self: Arc<Self>, start: Start<'a>) -> Result<Box<dyn Deepening + 'a>, Damaged> {
        let greatest = move |position: &Position, budget: &Budget| {
            Ok(self.distances.fewest_moves(position, budget)?.max(self.greatest_entry(position)))
        };
        Ok(Box::new(GuidedSearch::for_weak_estimate(
            start,
            TokenEstimate::Custom(Rc::new(greatest)),
        )))
    }
}
