//! A position with its entries read whole, from which a search can start.

use std::sync::Arc;

use super::Tables;
use super::lookup::{EntryDecoder, GroupLookup, LocatedEntry, Placing};
use crate::slide::{Position, Slide};
use crate::solve::tables::cell_mask::{ByCell, CellMask, MOST_CELLS, count, lowest, members};
use crate::solve::tables::label_orders::order_on;
use crate::solve::tables::plan::{MOST_PARTITIONS, TokenGroup};
use crate::solve::tables::pruning::SlideTransition;
use crate::solve::tables::small_puzzle::BLANK;

/// The tables have contradicted themselves: their entries do not lead to the goal.
#[derive(Debug)]
pub struct Damaged;

/// A solvable position, as one tier's tables see it.
#[derive(Clone)]
pub struct TableReading {
    tables: Arc<Tables>,
    classes: ByCell,
    /// By group. Each is valid, and occupies the images of the cells that hold the group's classes.
    placings: Vec<Placing>,
    /// By partition: the sum of its entries.
    estimates: [u32; MOST_PARTITIONS],
}

impl TableReading {
    /// Reads a solvable position of the tables' puzzle.
    pub fn new(tables: &Arc<Tables>, position: &Position) -> Result<Self, Damaged> {
        Self::of_classes(tables, tables.plan().puzzle().classes(position))
    }

    /// Reads the position that `slides` lead to.
    pub fn after(&self, slides: &[SlideTransition]) -> Result<Self, Damaged> {
        let mut classes = self.classes;
        for slide in slides {
            classes.swap(slide.from.into(), slide.to.into());
        }
        Self::of_classes(&self.tables, classes)
    }

    fn of_classes(tables: &Arc<Tables>, classes: ByCell) -> Result<Self, Damaged> {
        let mut placings = Vec::new();
        let mut estimates = [0; MOST_PARTITIONS];
        for (group, lookup) in tables.plan().groups().iter().zip(GroupLookup::all(tables)) {
            let placing = read_group(tables, group, &lookup, &classes)?;
            estimates[group.partition] += u32::from(placing.entry);
            placings.push(placing);
        }
        Ok(Self { tables: Arc::clone(tables), classes, placings, estimates })
    }

    pub fn tables(&self) -> &Arc<Tables> {
        &self.tables
    }

    pub fn group_count(&self) -> usize {
        self.placings.len()
    }

    /// No solution is shorter than this. It is 0 only for the goal, even if the tables are damaged.
    pub fn estimate(&self) -> usize {
        self.estimates.into_iter().fold(0, u32::max) as usize
    }

    /// The slide that `transition` stands for, in the puzzle's own cells.
    pub fn slide(&self, transition: SlideTransition) -> Slide {
        self.tables.plan().puzzle().original_slide(transition.from, transition.to)
    }
}

/// A reading, with lookups into its own tables.
pub struct SearchStart<'a> {
    reading: &'a TableReading,
    lookups: Vec<GroupLookup<'a>>,
}

impl<'a> SearchStart<'a> {
    pub fn new(reading: &'a TableReading) -> Self {
        Self { reading, lookups: GroupLookup::all(&reading.tables) }
    }

    pub(super) fn tables(&self) -> &'a Tables {
        &self.reading.tables
    }

    /// By group.
    pub(super) fn lookups(&self) -> &[GroupLookup<'a>] {
        &self.lookups
    }

    pub(super) fn classes(&self) -> &ByCell {
        &self.reading.classes
    }

    /// By group.
    pub(super) fn placings(&self) -> &[Placing] {
        &self.reading.placings
    }

    /// By partition.
    pub(super) fn estimates(&self) -> [u32; MOST_PARTITIONS] {
        self.reading.estimates
    }
}

/// The placing of `group`, whose lookup is `lookup`. Panics unless `classes` has the group's tokens
/// and the goal's number of blanks.
fn read_group(
    tables: &Tables,
    group: &TokenGroup,
    lookup: &GroupLookup,
    classes: &ByCell,
) -> Result<Placing, Damaged> {
    let puzzle = tables.plan().puzzle();
    let mut cells_by_class: [CellMask; MOST_CELLS] = [0; MOST_CELLS];
    for (&class, image) in classes[..puzzle.len()].iter().zip(group.symmetry) {
        cells_by_class[usize::from(class)] |= 1 << image;
    }
    let cells_of = |class: u8| cells_by_class[usize::from(class)];
    let is_whole =
        |&class: &u8| count(cells_of(class)) == count(puzzle.homes()[usize::from(class)]);
    assert!(
        group.classes.iter().all(is_whole) && count(cells_of(BLANK)) == count(puzzle.blank_homes()),
        "a position holds the tokens of its puzzle's goal"
    );
    let cells_by_label: Vec<CellMask> = group.classes.iter().copied().map(cells_of).collect();
    let occupied = cells_by_label.iter().sum();
    let placing = Placing { occupied, order: order_on(&cells_by_label), entry: 0 };
    // SAFETY: the group has just been seen to have all its tokens, so the placing is valid.
    let entry = unsafe { whole_entry(tables, group, lookup, placing, lowest(cells_of(BLANK))) }?;
    Ok(Placing { entry, ..placing })
}

/// Recovers an entry from its last bits, by counting the slides to the pattern's goal. Some slide
/// always lowers the entry, and the last bits show which.
///
/// # Safety
/// `placing` must be valid for the group of `lookup`.
unsafe fn whole_entry(
    tables: &Tables,
    group: &TokenGroup,
    lookup: &GroupLookup,
    mut placing: Placing,
    mut blank: usize,
) -> Result<u16, Damaged> {
    let plan = tables.plan();
    let puzzle = plan.puzzle();
    let pattern = &plan.patterns()[group.pattern];
    let goal = (pattern.occupied(), pattern.order(), pattern.region);
    let decoder = EntryDecoder::new(plan.entry_bits());

    // Any stand-in with the same last two bits will do for following the changes.
    placing.entry = lookup.code(placing, blank);
    if let Some(odd_cells) = puzzle.odd_cells() {
        let parity = count((placing.occupied ^ pattern.occupied()) & odd_cells) % 2;
        placing.entry = placing.entry << 1 | parity as u16;
    }
    let mut options = Vec::new();
    // No sound table is nearly this deep.
    for slides in 0..u16::MAX {
        let region = puzzle.region(placing.occupied, blank);
        if (placing.occupied, placing.order, region) == goal {
            return Ok(slides);
        }
        // All the entries are located before any is read, so that their cache misses overlap.
        for from in members(placing.occupied) {
            for to in members(puzzle.neighbours(from) & region) {
                // SAFETY: a region has only free cells, and a slide keeps the placing valid.
                let (occupied, pending) = unsafe { lookup.slide_in_pattern(&placing, from, to) };
                let (order, located) = pending.locate();
                let lower = Placing { occupied, order, entry: placing.entry.wrapping_sub(1) };
                options.push((lower, from, located));
            }
        }
        let is_lower = |&(_, _, located): &(Placing, usize, LocatedEntry)| {
            decoder.change(placing.entry, located) < 0
        };
        (placing, blank, _) = options.drain(..).find(is_lower).ok_or(Damaged)?;
    }
    Err(Damaged)
}
