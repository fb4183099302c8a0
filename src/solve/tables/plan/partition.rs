//! Splits the tokens into groups whose tables add up to a strong estimate.
//!
//! A table sees only the tokens of its own group getting in each other's way, and they do so most
//! when their homes are close. So simulated annealing looks for the groups with the greatest
//! *affinity*, a score for each pair of homes that a group holds.

use crate::random::Random;
use crate::solve::tables::cell_mask::{ByCell, CellMask, contains, count, image, members};
use crate::solve::tables::small_puzzle::SmallPuzzle;

/// The homes of each group, ascending. A group holds whole classes.
pub(super) type Partition = Vec<CellMask>;

/// The affinity of two homes side by side.
const ADJACENT: i32 = 64;
/// The affinity of two homes two steps apart, for each way between them.
const TWO_APART: i32 = 8;
/// Added for the only two homes beside the blank's, one of which every solution's last slide fills.
const BESIDE_BLANK: i32 = 64;

const RESTARTS: usize = 8;
/// The greatest loss of affinity that annealing accepts, at its start.
const FIRST_TOLERANCE: usize = 3 * ADJACENT as usize;

/// A good partition into groups of at most `size` tokens that is none of `known`. A larger class
/// is a group by itself.
pub(super) fn another(puzzle: &SmallPuzzle, size: usize, known: &[Partition]) -> Option<Partition> {
    let homes = puzzle.homes();
    let row = |&a: &CellMask| homes.iter().map(|&b| class_affinity(puzzle, a, b, known)).collect();
    let affinities: Vec<Vec<i32>> = homes.iter().map(row).collect();
    let mut random = Random::new(0);
    let best = (0..RESTARTS)
        .map(|_: usize| Annealer::new(homes, &affinities, size).anneal(&mut random))
        .filter(|found| !known.contains(&found.groups))
        .max_by_key(|found| found.merit(puzzle))?;
    Some(best.groups)
}

/// The different partitions that the goal's symmetries make of `partition`, itself first.
pub(super) fn images(puzzle: &SmallPuzzle, partition: &Partition) -> Vec<Partition> {
    let keeps_classes = |symmetry: &&ByCell| {
        let is_kept =
            |&homes: &CellMask| puzzle.homes().binary_search(&image(symmetry, homes)).is_ok();
        puzzle.homes().iter().all(is_kept)
    };
    let mut images = Vec::new();
    for symmetry in puzzle.symmetries().iter().filter(keeps_classes) {
        let mut groups: Partition = partition.iter().map(|&group| image(symmetry, group)).collect();
        groups.sort_unstable();
        if !images.contains(&groups) {
            images.push(groups);
        }
    }
    images
}

/// Takes the first of `candidates` that best keeps together what the `known` partitions part.
pub(super) fn take_most_novel(
    puzzle: &SmallPuzzle,
    candidates: &mut Vec<Partition>,
    known: &[Partition],
) -> Option<Partition> {
    let novelty = |(a, b): (usize, usize)| {
        let holds_both = |&&group: &&CellMask| contains(group, a) && contains(group, b);
        cell_affinity(puzzle, a, b, puzzle.lone_blank())
            >> known.iter().flatten().filter(holds_both).count()
    };
    let worth = |&place: &usize| {
        candidates[place].iter().copied().flat_map(pairs).map(novelty).sum::<i32>()
    };
    let best = (0..candidates.len()).rev().max_by_key(worth)?;
    Some(candidates.remove(best))
}

/// The affinity of the classes whose homes are `a` and `b`. So that a new partition sees what the
/// `known` ones miss, it falls by up to half as more of those keep the two together.
fn class_affinity(puzzle: &SmallPuzzle, a: CellMask, b: CellMask, known: &[Partition]) -> i32 {
    if a == b {
        return 0;
    }
    let with_b = |one: usize| {
        members(b).map(move |other| cell_affinity(puzzle, one, other, puzzle.lone_blank()))
    };
    let affinity: i32 = members(a).flat_map(with_b).sum();
    let holds_both = |&&group: &&CellMask| group & (a | b) == a | b;
    let together = known.iter().flatten().filter(holds_both).count();
    affinity - affinity * together as i32 / (2 * known.len().max(1)) as i32
}

/// The affinity within a group on `homes`, if a lone blank has its home on `blank`.
pub(super) fn group_affinity(puzzle: &SmallPuzzle, homes: CellMask, blank: Option<usize>) -> i32 {
    pairs(homes).map(|(a, b)| cell_affinity(puzzle, a, b, blank)).sum()
}

fn pairs(cells: CellMask) -> impl Iterator<Item = (usize, usize)> {
    members(cells).flat_map(move |a| members(cells & ((1 << a) - 1)).map(move |b| (a, b)))
}

fn cell_affinity(puzzle: &SmallPuzzle, a: usize, b: usize, blank: Option<usize>) -> i32 {
    let closeness = if contains(puzzle.neighbours(a), b) {
        ADJACENT
    } else {
        TWO_APART * count(puzzle.neighbours(a) & puzzle.neighbours(b)) as i32
    };
    let beside_blank = blank.map(|home: usize| puzzle.neighbours(home));
    if beside_blank == Some(1 << a | 1 << b) { closeness + BESIDE_BLANK } else { closeness }
}

struct ScoredPartition {
    groups: Partition,
    /// The sum of the affinities within the groups.
    score: i32,
}

impl ScoredPartition {
    /// The score, raised by 4% for two images and by 8% for four: each is an estimate for free.
    fn merit(&self, puzzle: &SmallPuzzle) -> i32 {
        let doublings = images(puzzle, &self.groups).len().ilog2().min(2);
        self.score * (25 + doublings as i32)
    }
}

/// An assignment of classes to groups, some of which may be empty.
struct Annealer<'a> {
    class_homes: &'a [CellMask],
    /// By class and class.
    affinities: &'a [Vec<i32>],
    most_tokens: usize,
    group_of: Vec<usize>,
    group_homes: Vec<CellMask>,
    /// By group and class: the class's affinity to all the group's members.
    group_affinities: Vec<Vec<i32>>,
    score: i32,
}

impl<'a> Annealer<'a> {
    /// Each class by itself.
    fn new(class_homes: &'a [CellMask], affinities: &'a [Vec<i32>], most_tokens: usize) -> Self {
        Self {
            class_homes,
            affinities,
            most_tokens,
            group_of: (0..class_homes.len()).collect(),
            group_homes: class_homes.to_vec(),
            group_affinities: affinities.to_vec(),
            score: 0,
        }
    }

    /// Moves and swaps classes at random, accepting ever smaller losses. Returns the best seen.
    fn anneal(mut self, random: &mut Random) -> ScoredPartition {
        let classes = self.class_homes.len();
        let steps = 4 * classes * classes * self.most_tokens;
        let mut best = ScoredPartition { groups: self.group_homes.clone(), score: 0 };
        for steps_left in (1..=steps).rev() {
            let (a, b) = (random.below(classes), random.below(classes));
            if self.group_of[a] == self.group_of[b] {
                continue;
            }
            let tolerance = random.below(1 + FIRST_TOLERANCE * steps_left / steps) as i32;
            self.move_or_swap(a, b, tolerance);
            if self.score > best.score {
                best = ScoredPartition { groups: self.group_homes.clone(), score: self.score };
            }
        }
        best.groups.retain(|&homes| homes != 0);
        best.groups.sort_unstable();
        best
    }

    /// Moves class `a` to the group of `b`, or else swaps the two, if that fits and loses at most
    /// `tolerance`.
    fn move_or_swap(&mut self, a: usize, b: usize, tolerance: i32) {
        let (group_a, group_b) = (self.group_of[a], self.group_of[b]);
        let fits = |group: usize, toggled: CellMask| {
            count(self.group_homes[group] ^ toggled) <= self.most_tokens
        };
        // Each gain counts the other class of the swap, which will have left.
        let swap_gain =
            || self.gain(a, group_b) + self.gain(b, group_a) - 2 * self.affinities[a][b];
        let both = self.class_homes[a] | self.class_homes[b];
        if fits(group_b, self.class_homes[a]) && self.gain(a, group_b) >= -tolerance {
            self.move_class(a, group_b);
        } else if fits(group_a, both) && fits(group_b, both) && swap_gain() >= -tolerance {
            self.move_class(a, group_b);
            self.move_class(b, group_a);
        }
    }

    /// What moving `class` to the group `to` would add to the score.
    #[inline(always)]
    fn gain(&self, class: usize, to: usize) -> i32 {
        self.group_affinities[to][class] - self.group_affinities[self.group_of[class]][class]
    }

    #[inline(always)]
    fn move_class(&mut self, class: usize, to: usize) {
        self.score += self.gain(class, to);
        let from = std::mem::replace(&mut self.group_of[class], to);
        for (group, sign) in [(from, -1), (to, 1)] {
            self.group_homes[group] ^= self.class_homes[class];
            let sums = &mut self.group_affinities[group];
            for (sum, affinity) in sums.iter_mut().zip(&self.affinities[class]) {
                *sum += sign * affinity;
            }
        }
    }
}
