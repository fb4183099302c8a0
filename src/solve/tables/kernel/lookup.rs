//! Reading the tables: following one group's entry from slide to slide.

use crate::solve::tables::kernel::indexer::{Block, Layout};
use crate::solve::tables::plan::{MOST_VIEWS, order_on};
use crate::solve::tables::small_puzzle::{BLANK, ByCell, Cells, MOST_CELLS, members};
use crate::solve::tables::{Tables, entry_bits};

/// Where a group's tokens stand, as its pattern sees them, and the entry for that.
#[derive(Clone, Copy, Default)]
#[repr(C, packed(4))]
pub struct Placing {
    pub set: Cells,
    pub order: u16,
    pub slides: u16,
}

/// One group's window on its table.
///
/// Following a slide takes three steps, each of which fetches what the next will read:
/// [`Lookup::slide`], [`Aim::fetch`] and [`Decoder::change`].
pub struct Lookup<'a> {
    pub group: usize,
    symmetry: ByCell,
    layout: Layout<'a>,
    table: Table<'a>,
}

struct Table<'a> {
    entries: &'a [u8],
    /// The bits from one order to the next, and from one block to the next.
    entry_bits: usize,
    block_bits: usize,
}

/// A block and an order of a table, on their way from memory.
#[derive(Clone, Copy)]
pub struct Aim<'a> {
    table: &'a Table<'a>,
    block: Block<'a>,
    order: &'a u16,
}

impl<'a> Aim<'a> {
    pub const NONE: Self = Self {
        table: &Table { entries: &[0], entry_bits: 0, block_bits: 0 },
        block: Block::NONE,
        order: &0,
    };

    /// Returns the order, and starts to fetch the entry.
    #[inline(always)]
    pub fn fetch(&self) -> (u16, Entry<'a>) {
        let Table { entries, entry_bits, block_bits } = *self.table;
        let bit = self.block.number() * block_bits + usize::from(*self.order) * entry_bits;
        let byte = &entries[bit / 8];
        prefetch(byte);
        (*self.order, Entry { byte, shift: bit as u8 })
    }
}

/// An entry on its way from memory.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    byte: &'a u8,
    shift: u8,
}

impl Entry<'_> {
    pub const NONE: Self = Self { byte: &0, shift: 0 };

    /// The bits that the table keeps. If it keeps one, a neighbour's bit comes with it.
    #[inline(always)]
    fn code(self) -> usize {
        usize::from(self.byte >> (self.shift % 8) & 3)
    }
}

impl<'a> Lookup<'a> {
    /// Slides the group's token from one cell of the board to another. Returns the new set.
    ///
    /// # Safety
    /// `placing` must be one of this group's, and the slide must be legal for one of its tokens.
    #[inline(always)]
    pub unsafe fn slide(&'a self, placing: &Placing, from: u8, to: u8) -> (Cells, Aim<'a>) {
        // SAFETY: the cells are on the board, and a symmetry keeps the slide legal.
        unsafe {
            let seen = |cell: u8| usize::from(*self.symmetry.get_unchecked(usize::from(cell)));
            self.slide_in_pattern(placing, seen(from), seen(to))
        }
    }

    /// # Safety
    /// As for [`Self::slide`], with the cells as the pattern sees them.
    #[inline(always)]
    unsafe fn slide_in_pattern(
        &'a self,
        placing: &Placing,
        from: usize,
        to: usize,
    ) -> (Cells, Aim<'a>) {
        let (set, shift) =
            (placing.set & !(1 << from) | 1 << to, self.layout.shift(placing.set, from, to));
        // SAFETY: a legal slide turns a placing into another.
        let (block, order) =
            unsafe { (self.layout.block(set, from), self.layout.reorder(shift, placing.order)) };
        prefetch(block.first);
        prefetch(order);
        (set, Aim { table: &self.table, block, order })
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

/// Turns the bits that a table keeps into the change from the entry one slide earlier.
#[derive(Clone, Copy)]
pub struct Decoder([[i8; 4]; 4]);

impl Decoder {
    fn new(entry_bits: usize) -> Self {
        let change = |before: usize, code: usize| {
            let after = if entry_bits == 1 { code << 1 | !before & 1 } else { code };
            ((after + 5 - before) % 4) as i8 - 1
        };
        Self(std::array::from_fn(|before| std::array::from_fn(|code| change(before, code))))
    }

    /// -1, 0 or 1.
    #[inline(always)]
    pub fn change(&self, before: u16, entry: Entry) -> i8 {
        self.0[usize::from(before % 4)][entry.code()]
    }
}

/// The lookups of all groups.
pub struct Lookups<'a> {
    pub tables: &'a Tables,
    pub groups: Vec<Lookup<'a>>,
    pub decoder: Decoder,
}

/// A position with all its entries read, from which a search can start.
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
        let entry_bits = entry_bits(&tables.shape);
        let groups = tables.plan.groups.iter().enumerate().map(|(index, group)| {
            let (layout, entries) = (tables.layout(group.pattern), tables.entries(group.pattern));
            let table = Table { entries, entry_bits, block_bits: entry_bits * layout.stride() };
            Lookup { group: index, symmetry: group.symmetry, layout, table }
        });
        Self { tables, groups: groups.collect(), decoder: Decoder::new(entry_bits) }
    }

    /// By view and class: the lookup of the class's group.
    pub fn by_class(&self) -> Vec<[&Lookup<'a>; MOST_CELLS]> {
        let mut lookups = vec![[&self.groups[0]; MOST_CELLS]; self.tables.plan.views];
        for (group, lookup) in self.tables.plan.groups.iter().zip(&self.groups) {
            for &class in &group.classes {
                lookups[group.view][usize::from(class)] = lookup;
            }
        }
        lookups
    }

    /// Reads the entries of a solvable position.
    pub fn read(&self, classes: ByCell) -> Reading {
        let shape = &self.tables.shape;
        let mut reading = Reading { classes, placings: Vec::new(), estimates: [0; MOST_VIEWS] };
        for (index, group) in self.tables.plan.groups.iter().enumerate() {
            let mut cells_of: [Cells; MOST_CELLS] = [0; MOST_CELLS];
            for (&class, cell) in classes[..shape.len()].iter().zip(group.symmetry) {
                cells_of[usize::from(class)] |= 1 << cell;
            }
            let cells: Vec<Cells> =
                group.classes.iter().map(|&class| cells_of[usize::from(class)]).collect();
            let blanks = cells_of[usize::from(BLANK)];
            let counts = self.tables.plan.patterns[group.pattern].counts();
            assert!(
                blanks.count_ones() == shape.blanks.count_ones()
                    && cells.iter().map(|cells| cells.count_ones() as usize).eq(counts),
                "a position holds the tokens of its puzzle's goal"
            );
            let (set, order) = (cells.iter().sum(), order_on(&cells));
            // SAFETY: the group has just been seen to have all its tokens.
            let slides =
                unsafe { self.walk_home(index, set, order, blanks.trailing_zeros() as usize) };
            reading.estimates[group.view] += slides;
            reading.placings.push(Placing { set, order, slides });
        }
        reading
    }

    /// Recovers a whole entry from its last bits: some slide always lowers it, until it is 0.
    ///
    /// # Safety
    /// `set` and `order` must be those of a placing of the group, and `blank` a cell.
    unsafe fn walk_home(&self, group: usize, set: Cells, order: u16, mut blank: usize) -> u16 {
        let (shape, lookup) = (&self.tables.shape, &self.groups[group]);
        let pattern = &self.tables.plan.patterns[self.tables.plan.groups[group].pattern];
        let goal = (pattern.set(), pattern.order(), pattern.region);

        // SAFETY: the caller's promise.
        let block = unsafe { lookup.layout.block(set, blank) };
        let code = Aim { table: &lookup.table, block, order: &order }.fetch().1.code() as u16;
        // Any stand-in with the same last two bits will do for following the changes.
        let slides = match shape.colour {
            Some(colour) => code << 1 | ((set ^ goal.0) & colour).count_ones() as u16 & 1,
            None => code,
        };
        let (mut placing, mut around) = (Placing { set, order, slides }, Vec::new());
        for slides in 0..u16::MAX {
            let region = shape.region(placing.set, blank);
            if (placing.set, placing.order, region) == goal {
                return slides;
            }
            around.clear();
            for from in members(placing.set) {
                for to in members(shape.near(from) & region) {
                    // SAFETY: a token of the group slides to a free cell.
                    let (set, aim) = unsafe { lookup.slide_in_pattern(&placing, from, to) };
                    around.push((set, from, aim.fetch()));
                }
            }
            let lower = around
                .iter()
                .find(|(.., (_, entry))| self.decoder.change(placing.slides, *entry) < 0);
            let &(set, from, (order, _)) = lower.expect("a solvable position has an entry");
            (placing, blank) =
                (Placing { set, order, slides: placing.slides.wrapping_sub(1) }, from);
        }
        unreachable!("no table on 64 cells is that deep")
    }
}
