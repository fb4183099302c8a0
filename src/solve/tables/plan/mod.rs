//! Which tables make up a tier, and how each group of tokens finds its own.

mod cost;
mod partition;
mod pool;

use std::collections::BTreeSet;
use std::sync::Arc;

pub(super) use cost::BuildCost;
use partition::{Partition, group_affinity};

use super::cell_mask::{ByCell, CellMask, count, image, lowest, set_of};
use super::label_orders::order_on;
use super::small_puzzle::{BLANK, SmallPuzzle};

/// The most views, and the most groups in all of them together, that a search node can hold.
pub(super) const MOST_VIEWS: usize = 4;
pub(super) const MOST_GROUPS: usize = 32;

/// A further partition is added only while all the tables stay within so many bytes. A second
/// repays far more than a third.
const BYTES_FOR_TWO: f64 = 5e8;
const BYTES_FOR_MORE: f64 = 5e7;
/// The more groups a partition has, the more it misses that another would see.
const MANY_GROUPS: usize = 4;
const BYTES_FOR_MORE_OF_MANY_GROUPS: f64 = 2e8;

/// What one table measures the way to. Groups that a symmetry of the board maps onto each other share it.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Pattern {
    /// Ascending. There is just one unless the puzzle's goal has wildcards.
    pub goals: Vec<PatternGoal>,
}

impl Pattern {
    /// How many tokens bear each label.
    pub(crate) fn label_counts(&self) -> Vec<usize> {
        self.goals[0].homes.iter().copied().map(count).collect()
    }
}

/// Where a pattern's tokens stand in a solved position.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct PatternGoal {
    /// The homes of each label, the rarest labels first.
    pub homes: Vec<CellMask>,
    /// Where the blank may be.
    pub region: CellMask,
}

impl PatternGoal {
    /// The cells that the tokens occupy.
    pub(crate) fn occupied(&self) -> CellMask {
        self.homes.iter().sum()
    }

    /// The order of the labels.
    pub(crate) fn order(&self) -> u16 {
        order_on(&self.homes)
    }
}

/// Some classes of tokens, and how to see them as a pattern.
#[derive(Clone)]
pub(crate) struct TokenGroup {
    pub pattern: usize,
    /// The symmetry that takes the group's homes to the pattern's.
    pub symmetry: ByCell,
    /// The class that plays each of the pattern's labels.
    pub classes: Vec<u8>,
}

/// A partition with its tables: groups whose entries add up to a lower bound on the distance to one target.
#[derive(Clone)]
pub(crate) struct View {
    /// Each class is in exactly one.
    pub groups: Vec<TokenGroup>,
    /// How well the groups keep together the tokens that get in each other's way.
    pub affinity: i32,
}

impl View {
    /// Whether `other` groups the tokens in the same way.
    pub(crate) fn has_groups_of(&self, other: &Self) -> bool {
        let classes = |group: &TokenGroup| set_of(group.classes.iter().copied().map(usize::from));
        let groups = |view: &Self| BTreeSet::from_iter(view.groups.iter().map(classes));
        groups(self) == groups(other)
    }
}

/// The partitions, groups and patterns of one tier.
///
/// No pattern has over 65,535 orders. The kernel's safety rests on that.
#[derive(Clone)]
pub(crate) struct TierPlan {
    puzzle: Arc<SmallPuzzle>,
    partitions: Vec<Partition>,
    /// By partition.
    views: Vec<View>,
    patterns: Vec<Pattern>,
}

impl TierPlan {
    /// Orders of more tokens would outgrow 16 bits.
    pub(crate) const LARGEST_GROUP: usize = 8;

    /// Plans groups of at most `size` tokens, unless they are too many or not worth their bytes.
    pub(crate) fn new(puzzle: &Arc<SmallPuzzle>, size: usize) -> Option<Self> {
        assert!((2..=Self::LARGEST_GROUP).contains(&size));
        let empty = Self {
            puzzle: Arc::clone(puzzle),
            partitions: Vec::new(),
            views: Vec::new(),
            patterns: Vec::new(),
        };
        let mut plan = empty.with_another_partition(size)?;
        while let Some(larger) = plan.with_another_partition(size) {
            plan = larger;
        }
        // If larger groups are no fewer, one of them is tiny, and they gain too little for a large
        // file.
        let tokens = puzzle.token_count();
        let saves_a_group = tokens.div_ceil(size) < tokens.div_ceil(size - 1);
        let is_worth_having = saves_a_group || plan.cost().bytes <= BYTES_FOR_TWO;
        if !is_worth_having {
            return None;
        }
        let with_pool = plan.is_worth_a_pool().then(|| plan.with_pool(size)).flatten();
        Some(with_pool.unwrap_or(plan))
    }

    pub(crate) fn puzzle(&self) -> &SmallPuzzle {
        &self.puzzle
    }

    /// The views of the way to the goal that a search takes unless it chooses others.
    pub(crate) fn usual_views(&self) -> &[View] {
        &self.views
    }

    pub(crate) fn patterns(&self) -> &[Pattern] {
        &self.patterns
    }

    /// The different label counts of the patterns, ascending. Each needs an index of its own.
    pub(crate) fn distinct_label_counts(&self) -> Vec<Vec<usize>> {
        let mut all: Vec<Vec<usize>> = self.patterns.iter().map(Pattern::label_counts).collect();
        all.sort_unstable();
        all.dedup();
        all
    }

    /// How many bits of each entry are kept. [`super::fill`] says why they are enough.
    pub(crate) fn entry_bits(&self) -> usize {
        if self.puzzle.odd_cells().is_some() { 1 } else { 2 }
    }

    /// The sizes of the first partition's groups, as in `6-6-3`.
    pub(crate) fn group_sizes(&self) -> String {
        let mut sizes: Vec<usize> = self.partitions[0].iter().copied().map(count).collect();
        sizes.sort_unstable();
        sizes.iter().rev().map(usize::to_string).collect::<Vec<String>>().join("-")
    }

    /// This plan with a new partition, and with those images of it under the goal's symmetries
    /// that there is room for. They need no further tables.
    fn with_another_partition(&self, size: usize) -> Option<Self> {
        let likely_groups = self.partitions.last().map_or(0, Vec::len);
        let most_bytes = match (self.partitions.len(), likely_groups) {
            (..2, _) => BYTES_FOR_TWO,
            (_, ..MANY_GROUPS) => BYTES_FOR_MORE,
            _ => BYTES_FOR_MORE_OF_MANY_GROUPS,
        };
        // One group of all the tokens is exact, or nearly, and needs no second partition.
        let is_exact = self.partitions.first().is_some_and(|first| first.len() == 1);
        if is_exact || !self.has_room_for(likely_groups) || self.cost().bytes >= most_bytes {
            return None;
        }
        let partition = partition::another(&self.puzzle, size, &self.partitions)?;
        let mut larger = self.clone();
        let mut images = partition::images(&self.puzzle, &partition);
        while let Some(image) =
            partition::take_most_novel(&self.puzzle, &mut images, &larger.partitions)
        {
            if larger.has_room_for(image.len()) && !larger.partitions.contains(&image) {
                larger.add_view(image);
            }
        }
        let has_grown = larger.partitions.len() > self.partitions.len();
        let is_first = self.partitions.is_empty();
        (has_grown && (is_first || larger.cost().bytes <= most_bytes)).then_some(larger)
    }

    /// Whether a search node could hold another partition, of so many groups.
    fn has_room_for(&self, groups: usize) -> bool {
        let held: usize = self.partitions.iter().map(Vec::len).sum();
        self.partitions.len() < MOST_VIEWS && held + groups <= MOST_GROUPS
    }

    fn add_view(&mut self, partition: Partition) {
        let groups = partition.iter().map(|&homes| self.add_group(homes)).collect();
        let affinity = |&homes| group_affinity(&self.puzzle, homes, self.puzzle.lone_blank());
        self.views.push(View { groups, affinity: partition.iter().map(affinity).sum() });
        self.partitions.push(partition);
    }

    /// The group of the classes that live on `homes`. Its pattern is the least of its images, so groups
    /// that are images of each other get the same one. That is added, if it is new.
    fn add_group(&mut self, homes: CellMask) -> TokenGroup {
        let puzzle = &self.puzzle;
        let homes_of = |class: u8| puzzle.homes()[usize::from(class)];
        let all_classes = 0..puzzle.homes().len() as u8;
        let classes: Vec<u8> =
            all_classes.filter(|&class: &u8| homes_of(class) & homes != 0).collect();

        let seen_through = |symmetry: &ByCell| {
            let turned = |class: &u8| image(symmetry, homes_of(*class));
            let mut classes = classes.clone();
            classes.sort_by_key(turned);
            classes.sort_by_key(|class: &u8| count(turned(class)));
            let goal_in = |solved: &ByCell| {
                let cells = puzzle.cells_by_class(solved, symmetry);
                let homes = Vec::from_iter(classes.iter().map(|&class| cells[usize::from(class)]));
                let region = puzzle.region(homes.iter().sum(), lowest(cells[usize::from(BLANK)]));
                PatternGoal { homes, region }
            };
            let goals = BTreeSet::from_iter(puzzle.goals().iter().map(goal_in));
            (Pattern { goals: goals.into_iter().collect() }, *symmetry, classes)
        };
        let least = puzzle.symmetries().iter().map(seen_through).min();
        let (pattern, symmetry, classes) = least.expect("the identity is a symmetry");

        let known = self.patterns.iter().position(|known| *known == pattern);
        let pattern = known.unwrap_or_else(|| {
            self.patterns.push(pattern);
            self.patterns.len() - 1
        });
        TokenGroup { pattern, symmetry, classes }
    }
}
