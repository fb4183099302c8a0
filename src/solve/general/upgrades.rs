//! The tables in use, which give way to the next tier once the searching done with them would have
//! paid for it. Work is counted in nodes, so one thread always upgrades alike.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use crate::host::Budget;
use crate::host::threads::{lock, wait_for_lock};
use crate::outcome::Stop;

/// Shared by all the searches of one solver.
pub struct Upgrades<Tables> {
    /// With the number of the next tier.
    in_use: Mutex<(Option<Arc<Tables>>, usize)>,
    /// Since the last change of tier.
    nodes_spent: AtomicU64,
    /// Held by the thread that builds.
    building: Mutex<()>,
}

impl<Tables> Upgrades<Tables> {
    pub fn new() -> Self {
        Self { in_use: Mutex::new((None, 0)), nodes_spent: 0.into(), building: Mutex::default() }
    }

    /// The tables in use, and the number of the next tier.
    pub fn current(&self) -> (Option<Arc<Tables>>, usize) {
        lock(&self.in_use).clone()
    }

    pub fn record_nodes(&self, nodes: u64) {
        self.nodes_spent.fetch_add(nodes, Relaxed);
    }

    /// The nodes still to spend before a tier at this `price` is due.
    pub fn nodes_before(&self, price: u64) -> u64 {
        price.saturating_sub(self.nodes_spent.load(Relaxed))
    }

    /// Begins again from the first tier, unless another search has already dropped the `damaged` tables.
    pub fn reject(&self, damaged: &Arc<Tables>) {
        let mut in_use = lock(&self.in_use);
        if in_use.0.as_ref().is_some_and(|tables| Arc::ptr_eq(tables, damaged)) {
            *in_use = (None, 0);
        }
    }

    /// Takes the tables that `build` makes for `tier`, unless another search has dealt with that
    /// tier. If they outgrow the memory, the tier is passed over.
    pub fn upgrade(
        &self,
        tier: usize,
        budget: &Budget,
        build: &mut dyn FnMut() -> Result<Tables, Stop>,
    ) -> Result<(), Stop> {
        let _turn = wait_for_lock(&self.building, budget)?;
        let (old, next) = self.current();
        if next <= tier {
            let tables = match build() {
                Ok(tables) => Some(Arc::new(tables)),
                Err(Stop::Memory { .. }) => old,
                Err(stop) => return Err(stop),
            };
            *lock(&self.in_use) = (tables, tier + 1);
            self.nodes_spent.store(0, Relaxed);
        }
        Ok(())
    }
}
