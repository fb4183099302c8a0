//! A* and IDA* for any puzzle, guided by censuses of it with merged labels.
//!
//! Each table keeps a few of the labels that the goal names, and makes one class of all the other
//! tokens. It counts every move, also those that only bring a blank round, which with wildcards
//! are most of them. The estimate is the greatest of the tables' and of the tokens' distances.

use std::time::Duration;

use super::pattern::{CellsByToken, MOST_CELLS, PatternTable};
use super::upgrades::Upgrades;
use super::{Method, Task};
use crate::census;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::puzzle::Puzzle;
use crate::random::Random;
use crate::slide::{Position, Slide, Token};
use crate::solve::a_star::AStar;
use crate::solve::estimate::Estimate;
use crate::solve::ida::any_estimate::PlainIdaStar;
use crate::solve::{Effort, HomeDistances};

/// By tier: the most entries of one table.
const TABLE_ENTRIES: [u64; 4] = [1 << 16, 1 << 20, 1 << 24, 1 << 28];
const MOST_TABLES: usize = 6;

/// How many placings a build visits in the time of one node, and in a second.
const WORK_PER_NODE: u64 = 10;
const WORK_PER_SECOND: f64 = 2e7;

pub struct MergedSolver {
    puzzle: Puzzle,
    tiers: Vec<TierPlan>,
    tables: Upgrades<Vec<PatternTable>>,
}

#[derive(Default)]
struct TierPlan {
    /// By table: the labels that it keeps.
    kept: Vec<Vec<usize>>,
    /// Of all the tables: the entries, and the placings that a build visits times their blanks.
    entries: u64,
    work: u64,
}

impl MergedSolver {
    /// The tokens that the goal of `puzzle` does not name must have one label, the last.
    pub fn new(puzzle: &Puzzle) -> Self {
        let mut tiers: Vec<TierPlan> = Vec::new();
        for entries in TABLE_ENTRIES.into_iter().filter(|_| puzzle.board().len() <= MOST_CELLS) {
            let plan = TierPlan::new(puzzle, entries);
            let labels = |plan: &TierPlan| plan.kept.iter().map(Vec::len).max();
            if labels(&plan) > tiers.last().and_then(labels) {
                tiers.push(plan);
            }
        }
        Self { puzzle: puzzle.clone(), tiers, tables: Upgrades::new() }
    }

    /// See [`GeneralSolver::reach`](super::GeneralSolver::reach).
    pub fn reach(&self) -> f64 {
        if self.tiers.len() > 2 { 1e9 } else { 1e5 }
    }

    /// Counts the first tier as paid for.
    pub fn hasten_tables(&self) {
        self.tables.record_nodes(self.tiers.first().map_or(0, |plan: &TierPlan| plan.work));
    }

    /// A shortest solution, unless it is longer than the `task` wants.
    pub fn prove(
        &self,
        mut task: Task,
        distances: &HomeDistances,
        budget: &Budget,
        effort: &mut Effort,
    ) -> Result<Option<Vec<Slide>>, Stop> {
        let puzzle = &self.puzzle;
        loop {
            let (tables, next_tier) = self.tables.current();
            let tables = tables.as_deref().map_or(&[][..], Vec::as_slice);
            let budget = &budget.beside(tables.iter().map(PatternTable::bytes).sum());
            let next = self.tiers.get(next_tier).filter(|plan: &&TierPlan| plan.fits(budget));
            let upgrade = |plan: &TierPlan| {
                self.tables.upgrade(next_tier, budget, &mut || plan.build(puzzle, budget))
            };
            let price = next.map_or(u64::MAX, |plan: &TierPlan| plan.work / WORK_PER_NODE);
            let nodes_left = self.tables.nodes_before(price);
            if let Some(plan) = next.filter(|_| nodes_left == 0) {
                upgrade(plan)?;
                continue;
            }

            let starts = (!tables.is_empty()).then(|| CellsByToken::starts(puzzle));
            let greatest = |position: &Position| {
                let by_distance = Estimate::Distance(distances).of(puzzle, position, budget)?;
                let Some(starts) = starts else { return Ok(by_distance) };
                let cells = CellsByToken::new(position, starts);
                let by_table = tables.iter().map(|table: &PatternTable| table.estimate(&cells));
                Ok(by_table.fold(by_distance, usize::max))
            };
            let estimate = match tables {
                [] => Estimate::Distance(distances),
                _ => Estimate::Custom(&greatest),
            };
            let before = effort.nodes;
            let allowance = task.allowance.min(before.saturating_add(nodes_left));
            let Task { position, most, .. } = task;
            let end = match task.method {
                Method::IdaStar => PlainIdaStar { puzzle, estimate, budget, allowance }
                    .solve(position, most, effort),
                _ => AStar::new(puzzle, estimate, budget)
                    .within(allowance.saturating_sub(before))
                    .add_to(effort, position, most),
            };
            self.tables.record_nodes(effort.nodes - before);
            match end {
                Ok(slides) => return Ok(slides),
                Err(Stop::Memory { .. }) if task.method == Method::Best => {
                    task.method = Method::IdaStar
                }
                Err(stop) => task.go_on_after(stop, effort)?,
            }
        }
    }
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
                plan.work += census::arrangements(sizes) * counts[0] as u64;
                plan.kept.push(kept);
            }
            if is_exact {
                break;
            }
        }
        plan
    }

    /// Whether it takes at most half of the memory and of the time left.
    fn fits(&self, budget: &Budget) -> bool {
        let seconds = self.work as f64 / WORK_PER_SECOND;
        budget.fit(2 * self.entries).is_ok()
            && budget.remaining().is_none_or(|left: Duration| seconds < left.as_secs_f64() / 2.0)
    }

    fn build(&self, puzzle: &Puzzle, budget: &Budget) -> Result<Vec<PatternTable>, Stop> {
        let mut tables: Vec<PatternTable> = Vec::new();
        for kept in &self.kept {
            let held = tables.iter().map(PatternTable::bytes).sum();
            tables.push(PatternTable::new(puzzle, kept, &budget.beside(held))?);
        }
        Ok(tables)
    }
}
