//! A tier's arrays, checked against its plan.
//!
//! The store holds the pruning automaton, then each pattern's table, then three arrays for each
//! index. An array of padding comes last, since a vector reads each order as a whole word.

use std::sync::Arc;

use super::lookup::GroupOffsets;
use crate::host::Budget;
use crate::host::cpu::with_best_instructions;
use crate::host::store::{Store, TableFile};
use crate::outcome::Stop;
use crate::solve::tables::cell_mask::binomial;
use crate::solve::tables::label_orders::order_count;
use crate::solve::tables::plan::{PatternGoal, TierPlan, View};
use crate::solve::tables::pruning::{self, AUTOMATON_FORMAT, SlideTransition};
use crate::solve::tables::segments::{IndexArrays, SegmentIndex, SegmentStep};
use crate::solve::tables::small_puzzle::SmallPuzzle;

// SAFETY: a transition is 8 bytes of integers, with no padding between them.
unsafe impl bytemuck::Zeroable for SlideTransition {}
// SAFETY: as above.
unsafe impl bytemuck::Pod for SlideTransition {}
const _: () = assert!(size_of::<SlideTransition>() == 8);

// SAFETY: a step is one integer.
unsafe impl bytemuck::Zeroable for SegmentStep {}
// SAFETY: as above.
unsafe impl bytemuck::Pod for SegmentStep {}

/// Any offset into the store fits 32 bits.
const MOST_BYTES: u64 = u32::MAX as u64;

const CHECKED: &str = "the arrays were checked when the tables were made";

/// The tables of one tier, with its automaton and its indexes.
pub(crate) struct Tables {
    plan: TierPlan,
    store: Store,
    /// By pattern.
    indexes: Vec<StoredIndex>,
    usual_views: Arc<LocatedViews>,
}

/// Views, and where their arrays lie in the store of one tier.
pub(super) struct LocatedViews {
    pub(super) views: Vec<View>,
    pub(super) offsets: GroupOffsets,
}

impl LocatedViews {
    fn new(plan: &TierPlan, store: &Store, indexes: &[StoredIndex], views: Vec<View>) -> Arc<Self> {
        let arrays = |pattern: usize| {
            (indexes[pattern].read(store).expect(CHECKED), store.array(1 + pattern).expect(CHECKED))
        };
        Arc::new(Self { offsets: GroupOffsets::new(plan, &views, store.bytes(), arrays), views })
    }
}

/// An index in the store.
#[derive(Clone, Copy)]
struct StoredIndex {
    orders: usize,
    first_array: usize,
}

impl StoredIndex {
    fn read<'a>(&self, store: &'a Store) -> Option<SegmentIndex<'a>> {
        Some(SegmentIndex {
            orders: self.orders,
            first_segments: store.array(self.first_array)?,
            steps: store.array(self.first_array + 1)?,
            reorderings: store.array(self.first_array + 2)?,
        })
    }
}

/// Whether `index` has a segment for each set of so many `tokens`, a step for each segment and
/// edge, and an order for each reordering and order, and leads to no segment or order beyond them.
fn is_closed(index: SegmentIndex, puzzle: &SmallPuzzle, tokens: usize) -> bool {
    let SegmentIndex { orders, first_segments, steps, reorderings } = index;
    let (last_segment, last_reordering, last_order) = with_best_instructions(
        #[inline(always)]
        || {
            let (mut segment, mut reordering, mut order) = (0, 0, 0);
            for step in steps {
                segment = segment.max(step.segment() as u32);
                reordering = reordering.max(step.reordering() as u32);
            }
            for &reordered in reorderings {
                order = order.max(reordered);
            }
            (segment as usize, reordering as usize, usize::from(order))
        },
    );
    first_segments.len() as u64 == binomial(puzzle.len(), tokens) + 1
        && first_segments.is_sorted()
        && Some(steps.len()) == index.segment_count().checked_mul(puzzle.edge_count())
        && reorderings.len() == tokens * tokens * orders
        && last_segment < index.segment_count()
        && last_reordering < tokens * tokens
        && last_order < orders
}

impl Tables {
    /// Stands for everything that the arrays depend on, and for how their bytes are read.
    pub(crate) fn key(plan: &TierPlan) -> u64 {
        let puzzle = plan.puzzle();
        let index_format = [SegmentStep::REORDERING_BITS as usize, plan.entry_bits()];
        let format = index_format.into_iter().chain(AUTOMATON_FORMAT);
        let mut words: Vec<u64> = format.map(|number: usize| number as u64).collect();
        words.push(puzzle.fingerprint());
        for PatternGoal { homes, region } in plan.patterns().iter().flat_map(|each| &each.goals) {
            words.extend([homes.len() as u64, *region]);
            words.extend(homes);
        }
        xxhash_rust::xxh3::xxh3_64(bytemuck::cast_slice(&words))
    }

    /// Copies newly built arrays into a store: a table for each pattern, and an index for each of
    /// the plan's distinct label counts.
    pub(crate) fn assemble(
        plan: &TierPlan,
        title: &str,
        automaton: &[SlideTransition],
        tables: &[Vec<u32>],
        indexes: &[IndexArrays],
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let mut arrays: Vec<&[u8]> = vec![bytemuck::cast_slice(automaton)];
        arrays.extend(tables.iter().map(|table: &Vec<u32>| bytemuck::cast_slice(table)));
        for index in indexes.iter().map(IndexArrays::index) {
            arrays.push(bytemuck::cast_slice(index.first_segments));
            arrays.push(bytemuck::cast_slice(index.steps));
            arrays.push(bytemuck::cast_slice(index.reorderings));
        }
        arrays.push(&[0; 4]);
        let store = Store::new(Self::key(plan), title, &arrays, budget)?;
        if store.bytes().len() as u64 > MOST_BYTES {
            return Err(Stop::Memory { needed: store.bytes().len() as u64 });
        }
        Ok(Self::checked(plan, store).expect("the arrays were built from this plan"))
    }

    /// Maps a cache file, unless it is damaged or was made for another plan.
    pub(crate) fn open(
        plan: &TierPlan,
        file: &TableFile,
        budget: &Budget,
    ) -> Result<Option<Self>, Stop> {
        let store = Store::open(Self::key(plan), file, budget)?;
        Ok(store.and_then(|store| Self::checked(plan, store)))
    }

    /// The only constructor. It reads everything but the entries once.
    fn checked(plan: &TierPlan, store: Store) -> Option<Self> {
        let bytes = store.bytes();
        if bytes.len() as u64 > MOST_BYTES
            || !pruning::is_well_formed(plan.puzzle(), store.array(0)?)
        {
            return None;
        }
        let patterns = plan.patterns();
        let mut indexes = vec![None; patterns.len()];
        for (number, counts) in plan.distinct_label_counts().into_iter().enumerate() {
            let first_array = 1 + patterns.len() + 3 * number;
            let stored = StoredIndex { orders: order_count(&counts), first_array };
            let index = stored.read(&store)?;
            let is_padded =
                index.reorderings.as_ptr_range().end.addr() + 2 <= bytes.as_ptr_range().end.addr();
            if !is_padded || !is_closed(index, plan.puzzle(), counts.iter().sum()) {
                return None;
            }
            let segment_bits = index.segment_entries() * plan.entry_bits();
            let table_bits = index.segment_count() as u64 * segment_bits as u64;
            for pattern in
                (0..patterns.len()).filter(|&at: &usize| patterns[at].label_counts() == counts)
            {
                if store.array::<u32>(1 + pattern)?.len() as u64 != table_bits / 32 {
                    return None;
                }
                indexes[pattern] = Some(stored);
            }
        }
        let indexes = indexes.into_iter().collect::<Option<Vec<StoredIndex>>>()?;
        let usual_views = LocatedViews::new(plan, &store, &indexes, plan.usual_views().to_vec());
        Some(Self { plan: plan.clone(), store, indexes, usual_views })
    }

    pub(crate) fn plan(&self) -> &TierPlan {
        &self.plan
    }

    /// All that they hold, as it goes into a cache file.
    pub(crate) fn bytes(&self) -> &[u8] {
        self.store.bytes()
    }

    pub(super) fn automaton(&self) -> &[SlideTransition] {
        self.store.array(0).expect(CHECKED)
    }

    pub(super) fn usual_views(&self) -> Arc<LocatedViews> {
        Arc::clone(&self.usual_views)
    }

    pub(super) fn locate(&self, views: Vec<View>) -> Arc<LocatedViews> {
        LocatedViews::new(&self.plan, &self.store, &self.indexes, views)
    }

    pub(super) fn entries(&self, pattern: usize) -> &[u32] {
        self.store.array(1 + pattern).expect(CHECKED)
    }

    pub(super) fn index(&self, pattern: usize) -> SegmentIndex<'_> {
        self.indexes[pattern].read(&self.store).expect(CHECKED)
    }
}
