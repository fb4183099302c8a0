//! A position with its entries read whole, from which a search can start.

use std::sync::Arc;

use super::Tables;
use super::checked_tables::LocatedViews;
use super::halfway::Halfway;
use super::lookup::GroupOffsets;
use super::node::Placing;
use crate::slide::{Position, Slide};
use crate::solve::tables::cell_mask::{ByCell, CellMask, count, lowest, members};
use crate::solve::tables::label_orders::order_on;
use crate::solve::tables::plan::{MOST_VIEWS, TokenGroup, View};
use crate::solve::tables::pruning::SlideTransition;
use crate::solve::tables::small_puzzle::BLANK;
use crate::solve::tiers::Damaged;

/// A solvable position, as some views of one tier's tables see it.
#[derive(Clone)]
pub(crate) struct TableReading {
    tables: Arc<Tables>,
    /// They are located in `tables`.
    views: Arc<LocatedViews>,
    /// Only for one of the two searches that share a pass.
    halfway: Option<Halfway>,
    classes: ByCell,
    /// By group. Each is valid.
    placings: Vec<Placing>,
    /// By view: the sum of its entries.
    estimates: [u32; MOST_VIEWS],
}

impl TableReading {
    /// Reads a solvable position of the tables' puzzle, in the usual views.
    pub(crate) fn new(tables: &Arc<Tables>, position: &Position) -> Result<Self, Damaged> {
        Self::read(tables, tables.usual_views(), None, tables.plan().puzzle().classes(position))
    }

    /// Reads a solvable position in other views. With `halfway`, the last of them lie behind.
    pub(crate) fn in_views(
        tables: &Arc<Tables>,
        classes: &ByCell,
        views: Vec<View>,
        halfway: Option<Halfway>,
    ) -> Result<Self, Damaged> {
        Self::read(tables, tables.locate(views), halfway, *classes)
    }

    /// What one view makes of a position.
    pub(crate) fn estimate_in(
        tables: &Tables,
        view: &View,
        classes: &ByCell,
    ) -> Result<u32, Damaged> {
        view.groups
            .iter()
            .map(|group| Ok(read_group(tables, group, classes).ok_or(Damaged)?.1))
            .sum()
    }

    /// Reads the position that `slides` lead to.
    pub(crate) fn after(&self, slides: &[SlideTransition]) -> Result<Self, Damaged> {
        let mut classes = self.classes;
        for slide in slides {
            classes.swap(slide.from.into(), slide.to.into());
        }
        let halfway = self.halfway.map(|halfway| halfway.after(slides.len()));
        Self::read(&self.tables, Arc::clone(&self.views), halfway, classes)
    }

    fn read(
        tables: &Arc<Tables>,
        views: Arc<LocatedViews>,
        halfway: Option<Halfway>,
        classes: ByCell,
    ) -> Result<Self, Damaged> {
        let mut placings = Vec::new();
        let mut estimates = [0; MOST_VIEWS];
        for (view, estimate) in views.views.iter().zip(&mut estimates) {
            for group in &view.groups {
                let (placing, entry) = read_group(tables, group, &classes).ok_or(Damaged)?;
                *estimate += entry;
                placings.push(placing);
            }
        }
        Ok(Self { tables: Arc::clone(tables), views, halfway, classes, placings, estimates })
    }

    pub(crate) fn tables(&self) -> &Arc<Tables> {
        &self.tables
    }

    pub(crate) fn group_count(&self) -> usize {
        self.placings.len()
    }

    /// How many of its views, the first, are of the way to where the search is going.
    pub(crate) fn views_ahead(&self) -> usize {
        self.halfway.map_or(self.views.views.len(), |halfway| halfway.views_ahead())
    }

    /// No way to where the search is going is shorter. It is 0 only there, even if the tables are damaged.
    pub(crate) fn estimate(&self) -> usize {
        self.estimates.into_iter().take(self.views_ahead()).fold(0, u32::max) as usize
    }

    /// The slide that `transition` stands for, in the puzzle's own cells.
    pub(crate) fn slide(&self, transition: SlideTransition) -> Slide {
        self.tables.plan().puzzle().original_slide(transition.from, transition.to)
    }

    pub(crate) fn classes(&self) -> &ByCell {
        &self.classes
    }

    pub(super) fn offsets(&self) -> &GroupOffsets {
        &self.views.offsets
    }

    pub(super) fn halfway(&self) -> Option<Halfway> {
        self.halfway
    }

    /// By group.
    pub(super) fn placings(&self) -> &[Placing] {
        &self.placings
    }

    /// By view.
    pub(super) fn estimates(&self) -> &[u32] {
        &self.estimates[..self.views.views.len()]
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
    if segment >= index.segment_count() || usize::from(order) >= index.orders {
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
        spot = options.drain(..).find(|option| last_bits(option) == lower)?;
    }
    None
}
