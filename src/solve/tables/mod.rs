//! Additive pattern databases, derived from the board's graph.
//!
//! [`shape`] reduces the puzzle to bit masks, [`partition`] and [`plan`] choose the groups of
//! tokens, [`layout`] numbers their placings, [`build`] fills the tables and [`pruning`] learns
//! which slides to skip. The result is one [`Store`], which the cache keeps between runs, and
//! [`ladder`] decides when a larger one is worth having.

mod build;
pub mod kernel;
pub mod plan;
pub mod pruning;
pub mod small_puzzle;
#[cfg(test)]
mod tests;
pub mod tiers;

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use build::Links;
use kernel::indexer::{Arrays, Layout};
use plan::Plan;
use pruning::Arrow;
use small_puzzle::Shape;

use crate::host::Budget;
use crate::host::store::Store;
use crate::outcome::Stop;

/// One tier of tables. Its store holds the automaton, then each pattern's table, then three
/// arrays for each layout.
pub struct Tables {
    pub shape: Arc<Shape>,
    pub plan: Arc<Plan>,
    layouts: Vec<Vec<usize>>,
    store: Store,
}

/// How many bits of each entry are kept.
fn entry_bits(shape: &Shape) -> usize {
    if shape.colour.is_some() { 1 } else { 2 }
}

/// Stands for everything that the tables' contents depend on.
fn key(shape: &Shape, plan: &Plan) -> u64 {
    let mut hasher = xxhash_rust::xxh3::Xxh3::with_seed(shape.fingerprint());
    plan.patterns.hash(&mut hasher);
    hasher.finish()
}

impl Tables {
    fn new(shape: &Arc<Shape>, plan: &Arc<Plan>, store: Store) -> Self {
        Self { shape: shape.clone(), plan: plan.clone(), layouts: plan.layouts(), store }
    }

    fn build(
        shape: &Arc<Shape>,
        plan: &Arc<Plan>,
        name: &str,
        threads: &dyn Fn() -> usize,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let cost = plan.cost(shape);
        let task = format!("building {} tables", plan.sizes());
        // Learning from one step of a walk takes about 100 ns, so this adds a twentieth.
        let effort = (cost.seconds * 5e5).min(8e6) as usize / pruning::width(shape);
        let automaton = pruning::automaton(shape, effort, budget)?;

        let mut entries = vec![Vec::new(); plan.patterns.len()];
        let (mut all_arrays, mut done) = (Vec::new(), 0);
        for counts in plan.layouts() {
            let arrays = Arrays::new(shape, &counts, budget)?;
            let layout = arrays.layout(shape, &counts);
            let links = Links::new(shape, &layout, budget)?;
            for (index, pattern) in plan.patterns.iter().enumerate() {
                if pattern.counts() != counts {
                    continue;
                }
                let held: usize = entries.iter().map(|table: &Vec<u64>| 8 * table.len()).sum();
                let report = |filled: usize, bytes: usize| {
                    let total = cost.entries as u64;
                    budget.report(&task, total.min((done + filled) as u64), total);
                    budget.fit((held + bytes) as u64)
                };
                let blank = pattern.region.trailing_zeros() as usize;
                // SAFETY: the layout was made for this pattern's tokens.
                let goal =
                    (unsafe { layout.block(pattern.set(), blank) }.number(), pattern.order());
                entries[index] =
                    build::fill(&layout, &links, entry_bits(shape), goal, threads, budget, report)?;
                done += links.blocks() * layout.orders();
            }
            all_arrays.push(arrays);
        }

        let mut parts: Vec<&[u8]> = vec![bytemuck::cast_slice(&automaton)];
        parts.extend(entries.iter().map(|table| bytemuck::cast_slice(table)));
        for Arrays { ranks, regions, shifts } in &all_arrays {
            parts.extend([bytemuck::cast_slice(ranks), &regions[..], bytemuck::cast_slice(shifts)]);
        }
        let title = format!("groups {} of {name}", plan.sizes());
        Ok(Self::new(shape, plan, Store::new(key(shape, plan), &title, &parts, budget)?))
    }

    /// The arrows of the [`pruning`] automaton.
    pub fn automaton(&self) -> &[Arrow] {
        self.store.array(0)
    }

    fn entries(&self, pattern: usize) -> &[u8] {
        self.store.array(1 + pattern)
    }

    fn layout(&self, pattern: usize) -> Layout<'_> {
        let counts = self.plan.patterns[pattern].counts();
        let first =
            1 + self.plan.patterns.len() + 3 * self.layouts.partition_point(|c| *c < counts);
        let store = &self.store;
        Layout::new(
            &self.shape,
            &counts,
            store.array(first),
            store.array(first + 1),
            store.array(first + 2),
        )
    }
}
