//! A position with its entries read whole, from which a search can start.

use std::sync::Arc;

use super::Tables;
use super::node::Placing;
use crate::slide::{Position, Slide};
use crate::solve::tables::cell_mask::{ByCell, CellMask, count, lowest, members};
use crate::solve::tables::label_orders::order_on;
use crate::solve::tables::plan::{MOST_PARTITIONS, TokenGroup};
use crate::solve::tables::pruning::SlideTransition;
use crate::solve::tables::small_puzzle::BLANK;
use crate::solve::tiers::Damaged;

/// A solvable position, as one tier's tables see it.
#[derive(Clone)]
pub(crate) struct TableReading {
    tables: Arc<Tables>,
    classes: ByCell,
    /// By group. Each is valid.
    placings: Vec<Placing>,
    /// By partition: the sum of its entries.
    estimates: [u32; MOST_PARTITIONS],
}

impl TableReading {
    /// Reads a solvable position of the tables' puzzle.
    pub(crate) fn new(tables: &Arc<Tables>, position: &Position) -> Result<Self, Damaged> {
        Self::of_classes(tables, tables.plan().puzzle().classes(position))
    }

    /// Reads the position that `slides` lead to.
    pub(crate) fn after(&self, slides: &[SlideTransition]) -> Result<Self, Damaged> {
        let mut classes = self.classes;
        for slide in slides {
            classes.swap(slide.from.into(), slide.to.into());
        }
        Self::of_classes(&self.tables, classes)
    }

    fn of_classes(tables: &Arc<Tables>, classes: ByCell) -> Result<Self, Damaged> {
        let mut placings = Vec::new();
        let mut estimates = [0; MOST_PARTITIONS];
        for group in tables.plan().groups() {
            let (placing, entry) = read_group(tables, group, &classes).ok_or(Damaged)?;
            estimates[group.partition] += entry;
            placings.push(placing);
        }
        Ok(Self { tables: Arc::clone(tables), classes, placings, estimates })
    }

    pub(crate) fn tables(&self) -> &Arc<Tables> {
        &self.tables
    }

    pub(crate) fn group_count(&self) -> usize {
        self.placings.len()
    }

    /// No solution is shorter than this. It is 0 only for a solved position, even if the tables are damaged.
    pub(crate) fn estimate(&self) -> usize {
        self.estimates.into_iter().fold(0, u32::max) as usize
    }

    /// The slide that `transition` stands for, in the puzzle's own cells.
    pub(crate) fn slide(&self, transition: SlideTransition) -> Slide {
        self.tables.plan().puzzle().original_slide(transition.from, transition.to)
    }

    pub(super) fn classes(&self) -> &ByCell {
        &self.classes
    }

    /// By group.
    pub(super) fn placings(&self) -> &[Placing] {
        &self.placings
    }

    /// By partition.
    pub(super) fn estimates(&self) -> &[u32] {
        &self.estimates[..self.tables.plan().partition_count()]
    }
}

/// The valid placing of `group` and its whole entry, unless the tables are damaged. Panics unless
/// `classes` has the group's tokens and the goal's number of blanks.
fn read_group(tables: &Tables, group: &TokenGroup, classes: &ByCell) -> Option<(Placing, u32)> {
    let puzzle = tables.plan().puzzle();
    let cells_by_class = puzzle.cells_by_class(classes, &group.symmetry);
    let cells_of = |class: u8| cells_by_class[usize::from(class)];
    let is_whole =
        |&class: &u8| count(cells_of(class)) == count(puzzle.homes()[usize::from(class)]);
    assert!(
        group.classes.iter().all(is_whole) && count(cells_of(BLANK)) == count(puzzle.blank_homes()),
        "a position holds the tokens of its puzzle's goal"
    );
    let cells_by_label: Vec<CellMask> = group.classes.iter().copied().map(cells_of).collect();
    let (occupied, blank) = (cells_by_label.iter().sum(), lowest(cells_of(BLANK)));
    let index = tables.index(group.pattern);
    let (segment, order) = (index.segment(puzzle, occupied, blank), order_on(&cells_by_label));
    if segment >= index.segment_count() {
        return None;
    }
    let spot = PatternSpot { occupied, blank, segment, order };
    let (entry, last_bits) = whole_entry(tables, group.pattern, spot)?;
    Some((Placing::new(segment, order, last_bits), entry))
}

/// Where a pattern's tokens stand, on the board and in its table.
#[derive(Clone, Copy)]
struct PatternSpot {
    occupied: CellMask,
    blank: usize,
    segment: usize,
    order: u16,
}

/// An entry, and the last two bits that the table has for it. It is recovered by counting the slides
/// to one of the pattern's goals: some slide always lowers the entry, and the last bits show which.
fn whole_entry(tables: &Tables, pattern: usize, mut spot: PatternSpot) -> Option<(u32, u32)> {
    let (plan, index, entries) = (tables.plan(), tables.index(pattern), tables.entries(pattern));
    let (puzzle, pattern, bits) = (plan.puzzle(), &plan.patterns()[pattern], plan.entry_bits());
    let goals = pattern.goals.iter().map(|goal| (goal.occupied(), goal.order(), goal.region));
    let (goals, homes) = (Vec::from_iter(goals), pattern.goals[0].occupied());
    let last_bits = |spot: &PatternSpot| {
        let bit = usize::from(spot.order) * bits;
        let code =
            entries[spot.segment * (index.segment_entries() * bits / 32) + bit / 32] >> (bit % 32);
        match puzzle.odd_cells() {
            Some(odd_cells) => {
                2 * (code % 2) + ((spot.occupied ^ homes) & odd_cells).count_ones() % 2
            }
            None => code % 4,
        }
    };
    let first_bits = last_bits(&spot);
    let mut options = Vec::new();
    // No sound table is nearly this deep.
    for slides in 0..u32::from(u16::MAX) {
        let region = puzzle.region(spot.occupied, spot.blank);
        if goals.contains(&(spot.occupied, spot.order, region)) {
            return Some((slides, first_bits));
        }
        // All the options are listed before any entry is read, so that their cache misses overlap.
        for from in members(spot.occupied) {
            for to in members(puzzle.neighbours(from) & region) {
                let step = index.steps[spot.segment * puzzle.edge_count() + puzzle.edge(from, to)];
                let order = index.reordered(step.reordering())[usize::from(spot.order)];
                let occupied = spot.occupied ^ 1 << from ^ 1 << to;
                options.push(PatternSpot { occupied, blank: from, segment: step.segment(), order });
            }
        }
        let lower = first_bits.wrapping_sub(slides + 1) % 4;
        spot = options.drain(..).find(|option: &PatternSpot| last_bits(option) == lower)?;
    }
    None
}
