//! Builds a tier from its plan.

use super::fill::TableFiller;
use super::kernel::Tables;
use super::plan::TierPlan;
use super::pruning;
use super::segments::IndexArrays;
use crate::host::Budget;
use crate::outcome::Stop;

/// Learning from one step of a blank's walk takes about 100 ns, so this many for each second of
/// the build adds a twentieth to it.
const LEARNING_STEPS_PER_SECOND: f64 = 5e5;
const MOST_LEARNING_STEPS: f64 = 8e6;

/// `name` is the puzzle's, for the title. `threads` says how many may be used just now.
pub(super) fn build(
    plan: &TierPlan,
    name: &str,
    threads: &dyn Fn() -> usize,
    budget: &Budget,
) -> Result<Tables, Stop> {
    let puzzle = plan.puzzle();
    let cost = plan.cost();
    let task = "building lookup tables";

    let steps = (cost.seconds * LEARNING_STEPS_PER_SECOND).min(MOST_LEARNING_STEPS) as usize;
    let automaton = pruning::automaton(puzzle, steps / pruning::most_choices(puzzle), budget)?;

    let mut tables: Vec<Vec<u32>> = vec![Vec::new(); plan.patterns().len()];
    let mut indexes = Vec::new();
    let mut entries_done: u64 = 0;
    let mut bytes_held: u64 = 0;
    for counts in plan.distinct_label_counts() {
        let (arrays, links) = IndexArrays::new(puzzle, &counts, budget)?;
        let index = arrays.index();
        bytes_held += size_of_val(index.steps) as u64;
        let filler = TableFiller::new(plan, index, &links);
        for (pattern, table) in plan.patterns().iter().zip(&mut tables) {
            if pattern.label_counts() != counts {
                continue;
            }
            let report = |entries: u64, bytes: u64| {
                let total = cost.entries as u64;
                budget.report(task, total.min(entries_done + entries), total);
                budget.fit(bytes_held + bytes)
            };
            *table = filler.fill(pattern, threads, budget, report)?;
            entries_done += index.segment_count() as u64 * index.orders as u64;
            bytes_held += size_of_val(&table[..]) as u64;
        }
        indexes.push(arrays);
    }
    let title = format!("groups {} of {name}", plan.group_sizes());
    Tables::assemble(plan, &title, &automaton, &tables, &indexes, budget)
}
