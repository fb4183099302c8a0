//! Which tables make up a tier, how the search reads them, and what they will cost.

mod partition;

use partition::{Partition, another, images};

use super::small_puzzle::{ByCell, Cells, Shape, image, members};
use crate::random::Random;
use crate::solve::tables::kernel::indexer::{choose, order_of, orders, row_bytes};

/// The most views, and the most groups in all views together, that a search node can hold.
pub const MOST_VIEWS: usize = 4;
pub const MOST_GROUPS: usize = 32;

/// A view that needs tables of its own is added only while all of them stay within so many bytes.
/// A second view repays far more than a third.
const ROOM_FOR_TWO: f64 = 5e8;
const ROOM_FOR_MORE: f64 = 5e7;

/// The goal of one table. Groups that a symmetry of the board maps onto each other share it.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pattern {
    /// The homes of each label, the rarest labels first.
    homes: Vec<Cells>,
    /// Where the blank may be.
    pub region: Cells,
}

impl Pattern {
    pub fn set(&self) -> Cells {
        self.homes.iter().sum()
    }

    /// How many tokens bear each label.
    pub fn counts(&self) -> Vec<usize> {
        self.homes.iter().map(|homes| homes.count_ones() as usize).collect()
    }

    /// The order of the labels in the goal.
    pub fn order(&self) -> u16 {
        order_on(&self.homes)
    }
}

/// The order in which labels stand, given the cells of each.
pub fn order_on(cells: &[Cells]) -> u16 {
    let label = |cell| cells.iter().take_while(|&cells| cells >> cell & 1 == 0).count() as u8;
    order_of(&members(cells.iter().sum()).map(label).collect::<Vec<_>>())
}

/// Some classes, and how to see them as a pattern.
#[derive(Clone)]
pub struct Group {
    pub view: usize,
    pub pattern: usize,
    /// The symmetry that takes the group's homes to the pattern's.
    pub symmetry: ByCell,
    /// The class that plays each of the pattern's labels.
    pub classes: Vec<u8>,
}

/// A *view* is a partition of the tokens into groups. A slide moves a token of one group only, so
/// the sum of a view's entries never exceeds the distance, and nor does the largest such sum.
#[derive(Clone, Default)]
pub struct Plan {
    pub views: usize,
    /// View by view.
    pub groups: Vec<Group>,
    pub patterns: Vec<Pattern>,
}

/// What building a tier takes, roughly.
#[derive(Clone, Copy, Default)]
pub struct Cost {
    /// Of one thread.
    pub seconds: f64,
    /// The most bytes in use at once.
    pub memory: f64,
    /// The size of the result.
    pub bytes: f64,
    pub entries: f64,
}

impl Plan {
    /// Plans groups of at most `size` tokens, unless they are too many or not worth their size.
    pub fn new(shape: &Shape, size: usize) -> Option<Self> {
        let mut plan = Self::default();
        let mut views: Vec<Partition> = Vec::new();
        // One group of all the tokens is exact, or nearly, and needs no second opinion.
        while views.first().is_none_or(|view| view.len() > 1)
            && views.len() < MOST_VIEWS
            && let room = if views.len() < 2 { ROOM_FOR_TWO } else { ROOM_FOR_MORE }
            && plan.cost(shape).bytes < room
            && plan.groups.len() + views.last().map_or(0, Vec::len) <= MOST_GROUPS
            && let Some(partition) = another(shape, size, &views)
        {
            let mut wider = plan.clone();
            for view in images(shape, &partition) {
                let fits = wider.groups.len() + view.len() <= MOST_GROUPS;
                if fits && views.len() < MOST_VIEWS && !views.contains(&view) {
                    wider.add(shape, &view);
                    views.push(view);
                }
            }
            if wider.views == plan.views || plan.views > 0 && wider.cost(shape).bytes > room {
                break;
            }
            plan = wider;
        }
        // Larger groups that are no fewer leave a runt, and gain too little for a large file.
        let tokens = shape.len() - shape.blanks.count_ones() as usize;
        let fewer = tokens.div_ceil(size) < tokens.div_ceil(size - 1);
        (plan.views > 0 && (fewer || plan.cost(shape).bytes <= ROOM_FOR_TWO)).then_some(plan)
    }

    fn add(&mut self, shape: &Shape, view: &Partition) {
        for &set in view {
            let region = shape.region(set, shape.blanks.trailing_zeros() as usize);
            let inside = |&class: &u8| shape.classes[usize::from(class)] & set != 0;
            let classes: Vec<u8> = (0..shape.classes.len() as u8).filter(inside).collect();
            let seen_through = |symmetry: &ByCell| {
                let homes = |&class: &u8| image(symmetry, shape.classes[usize::from(class)]);
                let mut classes = classes.clone();
                classes.sort_by_cached_key(|class| (homes(class).count_ones(), homes(class)));
                let homes = classes.iter().map(homes).collect();
                (Pattern { homes, region: image(symmetry, region) }, *symmetry, classes)
            };
            let least = shape.symmetries.iter().map(seen_through).min();
            let (pattern, symmetry, classes) = least.expect("the identity is a symmetry");
            let known = self.patterns.iter().position(|known| *known == pattern);
            let pattern = known.unwrap_or_else(|| {
                self.patterns.push(pattern);
                self.patterns.len() - 1
            });
            self.groups.push(Group { view: self.views, pattern, symmetry, classes });
        }
        self.views += 1;
    }

    /// The label counts of each layout that the patterns need.
    pub fn layouts(&self) -> Vec<Vec<usize>> {
        let mut layouts: Vec<_> = self.patterns.iter().map(Pattern::counts).collect();
        layouts.sort();
        layouts.dedup();
        layouts
    }

    /// The sizes of one view's groups, as in `6-6-3`.
    pub fn sizes(&self) -> String {
        let view = self.groups.iter().take_while(|group| group.view == 0);
        let mut sizes: Vec<_> = view.map(|g| self.patterns[g.pattern].set().count_ones()).collect();
        sizes.sort_by(|a, b| b.cmp(a));
        sizes.iter().map(u32::to_string).collect::<Vec<_>>().join("-")
    }

    pub fn cost(&self, shape: &Shape) -> Cost {
        let mut total = Cost::default();
        let mut scratch = 0f64;
        for counts in self.layouts() {
            let tokens = counts.iter().sum();
            let tables = self.patterns.iter().filter(|p| p.counts() == counts).count() as f64;
            let sets = choose(shape.len(), tokens) as f64;
            let (blocks, links) = sample(shape, tokens);
            let (blocks, links, orders) = (sets * blocks, sets * links, orders(&counts) as f64);
            let plane = blocks * 8.0 * (orders / 64.0).ceil();
            total.entries += tables * blocks * orders;
            // Nanoseconds, fitted to measurements: for each table, then for its layout.
            let filling = orders * (4.5 * blocks + 0.9 * links) + 150.0 * links;
            total.seconds += 1e-9 * (tables * filling + 450.0 * blocks + 900.0 * orders);
            total.bytes += tables * plane * super::entry_bits(shape) as f64;
            total.bytes +=
                sets * row_bytes(shape.len()) as f64 + 2.0 * orders * (tokens * tokens) as f64;
            // Two levels are listed at once, and together hold up to a third of the entries.
            scratch = scratch.max(plane + 0.7 * blocks * orders + 16.0 * (blocks + links));
        }
        total.memory = total.bytes + scratch.max(total.bytes);
        total
    }
}

/// The mean numbers of blocks and of links that a set of `tokens` cells has.
fn sample(shape: &Shape, tokens: usize) -> (f64, f64) {
    const SAMPLES: usize = 128;
    let mut random = Random::new(0);
    let (mut blocks, mut links) = (0, 0);
    for _ in 0..SAMPLES {
        let mut set: Cells = 0;
        while (set.count_ones() as usize) < tokens {
            set |= 1 << random.below(shape.len());
        }
        blocks += shape.regions(set).count();
        links += members(set).map(|cell| (shape.near(cell) & !set).count_ones()).sum::<u32>();
    }
    (blocks as f64 / SAMPLES as f64, f64::from(links) / SAMPLES as f64)
}
