//! Reading the tables: following one group's entry from slide to slide.

use super::layout::Layout;
use super::plan::{MOST_VIEWS, order_on};
use super::shape::{BLANK, ByCell, Cells, MOST_CELLS, members};
use super::{Tables, planes};

/// Where a group's tokens stand, as its pattern sees them, and the entry for that.
#[derive(Clone, Copy, Default, PartialEq, Debug)]
#[repr(C, packed(4))]
pub struct Placing {
    set: Cells,
    order: u16,
    pub slides: u16,
}

/// A placing whose entry is on its way from memory.
#[derive(Clone, Copy, Default)]
pub struct Pending<'a> {
    /// Still with the entry from before the slide.
    before: Placing,
    planes: &'a [u64],
}

impl Pending<'_> {
    /// The placing, and by how much the slide changed its entry: -1, 0 or 1.
    #[inline(always)]
    pub fn read(self) -> (Placing, i16) {
        let Placing { set, order, slides } = self.before;
        let bit = |plane: u64| (plane >> (order % 64)) as u16 & 1;
        let last_two = match *self.planes {
            [high] => bit(high) << 1 | !slides & 1,
            [low, high] => bit(high) << 1 | bit(low),
            _ => slides,
        };
        let change = (last_two.wrapping_sub(slides).wrapping_add(1) & 3) as i16 - 1;
        (Placing { set, order, slides: slides.wrapping_add_signed(change) }, change)
    }
}

/// One group's window on its table.
pub struct Lookup<'a> {
    symmetry: ByCell,
    layout: Layout<'a>,
    entries: &'a [u64],
    planes: usize,
}

impl<'a> Lookup<'a> {
    /// Slides the group's token from one cell of the board to another, and starts to fetch the
    /// new entry.
    #[inline(always)]
    pub fn slide(&self, placing: Placing, from: usize, to: usize) -> Pending<'a> {
        let seen = |cell: usize| usize::from(self.symmetry[cell % MOST_CELLS]) % MOST_CELLS;
        self.slide_in_pattern(placing, seen(from), seen(to))
    }

    #[inline(always)]
    fn slide_in_pattern(&self, placing: Placing, from: usize, to: usize) -> Pending<'a> {
        let Placing { set, order, slides } = placing;
        let order = self.layout.shifted(self.layout.shift(set, from, to))[usize::from(order)];
        let set = set ^ 1 << from ^ 1 << to;
        let word = self.layout.block(set, from) * self.layout.words() + usize::from(order / 64);
        let planes = &self.entries[word * self.planes..][..self.planes];
        prefetch(planes.as_ptr());
        Pending { before: Placing { set, order, slides }, planes }
    }
}

/// Asks the processor to bring `address` into its cache.
#[inline(always)]
pub fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch is only a hint, whatever the address, and every x86-64 has it.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch is only a hint, whatever the address.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly));
    }
    let _ = address;
}

/// The lookups of all groups.
pub struct Lookups<'a> {
    pub tables: &'a Tables,
    pub groups: Vec<Lookup<'a>>,
    /// By view and class: its group.
    pub group_of: Vec<ByCell>,
}

/// A position with all its entries read, from which a search can start.
#[derive(Clone, PartialEq, Debug)]
pub struct Reading {
    pub classes: ByCell,
    /// By group.
    pub placings: Vec<Placing>,
    /// By view.
    pub estimates: [u16; MOST_VIEWS],
}

impl Reading {
    /// No solution is shorter than this.
    pub fn estimate(&self) -> usize {
        self.estimates.into_iter().max().map_or(0, usize::from)
    }
}

impl<'a> Lookups<'a> {
    pub fn new(tables: &'a Tables) -> Self {
        let mut group_of = vec![[0; MOST_CELLS]; tables.plan.views];
        let mut groups = Vec::with_capacity(tables.plan.groups.len());
        for group in &tables.plan.groups {
            for &class in &group.classes {
                group_of[group.view][usize::from(class)] = groups.len() as u8;
            }
            groups.push(Lookup {
                symmetry: group.symmetry,
                layout: tables.layout(group.pattern),
                entries: tables.entries(group.pattern),
                planes: planes(&tables.shape),
            });
        }
        Self { tables, groups, group_of }
    }

    /// Reads the entries of a solvable position.
    pub fn read(&self, classes: ByCell) -> Reading {
        let on_board = &classes[..self.tables.shape.len()];
        let mut reading = Reading { classes, placings: Vec::new(), estimates: [0; MOST_VIEWS] };
        for (index, group) in self.tables.plan.groups.iter().enumerate() {
            let cells_of = |class: &u8| {
                let cells = on_board.iter().zip(group.symmetry).filter(|(c, _)| *c == class);
                cells.map(|(_, cell)| 1 << cell).sum()
            };
            let cells: Vec<Cells> = group.classes.iter().map(cells_of).collect();
            let mut placing =
                Placing { set: cells.iter().sum(), order: order_on(&cells), slides: 0 };
            placing.slides =
                self.walk_home(index, placing, cells_of(&BLANK).trailing_zeros() as usize);
            reading.estimates[group.view] += placing.slides;
            reading.placings.push(placing);
        }
        reading
    }

    /// Recovers a whole entry from its last bits: some slide always lowers it, until it is 0.
    fn walk_home(&self, group: usize, mut placing: Placing, mut blank: usize) -> u16 {
        let (shape, lookup) = (&self.tables.shape, &self.groups[group]);
        let pattern = &self.tables.plan.patterns[self.tables.plan.groups[group].pattern];
        let goal = (pattern.set(), pattern.order(), pattern.region);

        // Any stand-in with the same last two bits will do for following the changes.
        let word = lookup.layout.block(placing.set, blank) * lookup.layout.words()
            + usize::from(placing.order / 64);
        let bit = |plane| {
            (lookup.entries[word * lookup.planes + plane] >> (placing.order % 64)) as u16 & 1
        };
        placing.slides = match shape.colour {
            Some(colour) => bit(0) << 1 | ((placing.set ^ goal.0) & colour).count_ones() as u16 & 1,
            None => bit(1) << 1 | bit(0),
        };

        let mut pending = Vec::new();
        for slides in 0..u16::MAX {
            let region = shape.region(placing.set, blank);
            if (placing.set, placing.order, region) == goal {
                return slides;
            }
            pending.clear();
            for from in members(placing.set) {
                let slide = |to| (lookup.slide_in_pattern(placing, from, to), from);
                pending.extend(members(shape.near(from) & region).map(slide));
            }
            let lower = pending.iter().find(|(pending, _)| pending.read().1 < 0);
            let &(lower, from) = lower.expect("a solvable position has an entry");
            (placing, blank) = (lower.read().0, from);
        }
        unreachable!("no table on 64 cells is that deep")
    }
}
