//! A tier's arrays, checked against its plan.
//!
//! The store holds the pruning automaton, then each pattern's table, then three arrays for each
//! index.

use super::indexer::{
    IndexArrays, IndexSizes, IndexSlices, Indexer, PIECE_CELLS, region_row_bytes,
};
use crate::host::Budget;
use crate::host::store::{Store, TableFile};
use crate::outcome::Stop;
use crate::solve::tables::plan::{Pattern, TierPlan};
use crate::solve::tables::pruning::{self, AUTOMATON_FORMAT, SlideTransition};

// SAFETY: a transition is 8 bytes of integers, with no padding between them.
unsafe impl bytemuck::Zeroable for SlideTransition {}
// SAFETY: as above.
unsafe impl bytemuck::Pod for SlideTransition {}
const _: () = assert!(size_of::<SlideTransition>() == 8);

const CHECKED: &str = "the arrays were checked when the tables were made";

/// The tables of one tier, with its automaton and its indexes.
pub struct Tables {
    plan: TierPlan,
    store: Store,
    /// By pattern.
    indexes: Vec<StoredIndex>,
}

/// An index in the store.
#[derive(Clone, Copy)]
struct StoredIndex {
    sizes: IndexSizes,
    first_array: usize,
}

impl StoredIndex {
    fn slices<'a>(&self, store: &'a Store) -> Option<IndexSlices<'a>> {
        Some(IndexSlices {
            row_shares: store.array(self.first_array)?,
            region_rows: store.array(self.first_array + 1)?,
            reorderings: store.array(self.first_array + 2)?,
        })
    }
}

impl Tables {
    /// Stands for everything that the arrays depend on, and for how their bytes are read.
    pub fn key(plan: &TierPlan) -> u64 {
        let puzzle = plan.puzzle();
        let index_format = [PIECE_CELLS, region_row_bytes(puzzle.len()), plan.entry_bits()];
        let format = index_format.into_iter().chain(AUTOMATON_FORMAT);
        let mut words: Vec<u64> = format.map(|number: usize| number as u64).collect();
        words.push(puzzle.fingerprint());
        for Pattern { homes, region } in plan.patterns() {
            words.extend([homes.len() as u64, *region]);
            words.extend(homes);
        }
        xxhash_rust::xxh3::xxh3_64(bytemuck::cast_slice(&words))
    }

    /// Copies newly built arrays into a store: a table for each pattern, and an index for each of
    /// the plan's distinct label counts.
    pub fn assemble(
        plan: &TierPlan,
        title: &str,
        automaton: &[SlideTransition],
        tables: &[Vec<u64>],
        indexes: &[IndexArrays],
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let mut arrays: Vec<&[u8]> = vec![bytemuck::cast_slice(automaton)];
        arrays.extend(tables.iter().map(|table: &Vec<u64>| bytemuck::cast_slice(table)));
        for index in indexes.iter().map(IndexArrays::slices) {
            arrays.push(bytemuck::cast_slice(index.row_shares));
            arrays.push(index.region_rows);
            arrays.push(bytemuck::cast_slice(index.reorderings));
        }
        let store = Store::new(Self::key(plan), title, &arrays, budget)?;
        Ok(Self::checked(plan, store).expect("the arrays were built from this plan"))
    }

    /// Maps a cache file, unless it is damaged or was made for another plan.
    pub fn open(plan: &TierPlan, file: &TableFile, budget: &Budget) -> Result<Option<Self>, Stop> {
        let store = Store::open(Self::key(plan), file, budget)?;
        Ok(store.and_then(|store: Store| Self::checked(plan, store)))
    }

    /// The only constructor. It reads everything but the entries once.
    fn checked(plan: &TierPlan, store: Store) -> Option<Self> {
        if !pruning::is_well_formed(plan.puzzle(), store.array(0)?) {
            return None;
        }
        let patterns = plan.patterns();
        let mut indexes = vec![None; patterns.len()];
        for (number, counts) in plan.distinct_label_counts().into_iter().enumerate() {
            let sizes = IndexSizes::new(plan.puzzle(), &counts);
            let index = StoredIndex { sizes, first_array: 1 + patterns.len() + 3 * number };
            let segments = sizes.check(index.slices(&store)?)?;
            let table_bits = segments * (sizes.segment_entries() * plan.entry_bits()) as u64;
            for pattern in
                (0..patterns.len()).filter(|&at: &usize| patterns[at].label_counts() == counts)
            {
                if store.array::<u8>(1 + pattern)?.len() as u64 != table_bits / 8 {
                    return None;
                }
                indexes[pattern] = Some(index);
            }
        }
        let indexes = indexes.into_iter().collect::<Option<Vec<StoredIndex>>>()?;
        Some(Self { plan: plan.clone(), store, indexes })
    }

    pub fn plan(&self) -> &TierPlan {
        &self.plan
    }

    /// All that they hold, as it goes into a cache file.
    pub fn bytes(&self) -> &[u8] {
        self.store.bytes()
    }

    pub(super) fn automaton(&self) -> &[SlideTransition] {
        self.store.array(0).expect(CHECKED)
    }

    pub(super) fn entries(&self, pattern: usize) -> &[u8] {
        self.store.array(1 + pattern).expect(CHECKED)
    }

    pub(super) fn indexer(&self, pattern: usize) -> Indexer<'_> {
        let index = self.indexes[pattern];
        let slices = index.slices(&self.store).expect(CHECKED);
        // SAFETY: these slices passed with these sizes in `checked`, and the store never changes.
        unsafe { Indexer::new(index.sizes, slices) }
    }
}
