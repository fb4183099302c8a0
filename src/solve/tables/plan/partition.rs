//! Splits the tokens into groups whose tables add up to a strong estimate.
//!
//! A table sees only the tokens of its own group getting in each other's way, and they do so most
//! when their homes are close. So annealing looks for the groups with the most close pairs.

use crate::random::Random;
use crate::solve::tables::small_puzzle::{Cells, Shape, image, members};

/// The homes of each group, ascending. A group holds whole classes.
pub type Partition = Vec<Cells>;

const RESTARTS: usize = 8;

/// How well two homes go together: side by side; two steps apart, for each way between them;
/// and the only two beside the blank's home, one of which makes every solution's last slide.
const ADJACENT: i32 = 64;
const NEARBY: i32 = 8;
const BESIDE_BLANK: i32 = 64;

/// A good partition into groups of at most `size` tokens that is none of `known`. A larger class
/// is a group by itself.
pub fn another(shape: &Shape, size: usize, known: &[Partition]) -> Option<Partition> {
    // A pair that the known partitions already keep together is worth down to half as much.
    let pair = |a: Cells, b: Cells| -> i32 {
        let pairs = members(a).flat_map(|a| members(b).map(move |b| (a, b)));
        let worth: i32 = pairs.filter(|_| a != b).map(|(a, b)| affinity(shape, a, b)).sum();
        let kept = known.iter().flatten().filter(|&group| group & (a | b) == a | b).count();
        worth - worth * kept as i32 / (2 * known.len().max(1)) as i32
    };
    let row = |&a: &Cells| shape.classes.iter().map(|&b| pair(a, b)).collect();
    let affinities: Vec<Vec<i32>> = shape.classes.iter().map(row).collect();
    let mut random = Random::new(0);
    let found = (0..RESTARTS).map(|_| Grouping::new(shape, &affinities).anneal(size, &mut random));
    // A partition that the board's symmetries turn into others gives more estimates for free.
    let merit = |(score, partition): &(i32, Partition)| {
        score * (25 + images(shape, partition).len().ilog2().min(2) as i32)
    };
    let best = found.filter(|(_, partition)| !known.contains(partition)).max_by_key(merit);
    best.map(|(_, partition)| partition)
}

/// The different partitions that the goal's symmetries make of `partition`, itself first.
pub fn images(shape: &Shape, partition: &Partition) -> Vec<Partition> {
    let mut images = Vec::new();
    for symmetry in &shape.symmetries {
        let kept = |&class| shape.classes.binary_search(&image(symmetry, class)).is_ok();
        if shape.classes.iter().all(kept) {
            let mut groups: Partition = partition.iter().map(|&g| image(symmetry, g)).collect();
            groups.sort_unstable();
            if !images.contains(&groups) {
                images.push(groups);
            }
        }
    }
    images
}

fn affinity(shape: &Shape, a: usize, b: usize) -> i32 {
    let between = shape.near(a) & shape.near(b);
    let close = match shape.near(a) >> b & 1 {
        1 => ADJACENT,
        _ => NEARBY * between.count_ones() as i32,
    };
    let ways_home = shape.lone_blank().map_or(0, |home| shape.near(home));
    let guards = ways_home == 1 << a | 1 << b;
    close + BESIDE_BLANK * i32::from(guards)
}

/// An assignment of classes to groups, some of which may be empty.
struct Grouping<'a> {
    classes: &'a [Cells],
    affinities: &'a [Vec<i32>],
    group_of: Vec<usize>,
    homes: Vec<Cells>,
    /// By group and class: the class's affinity to the group's members.
    pull: Vec<Vec<i32>>,
    score: i32,
}

impl<'a> Grouping<'a> {
    /// Each class by itself.
    fn new(shape: &'a Shape, affinities: &'a [Vec<i32>]) -> Self {
        Self {
            classes: &shape.classes,
            affinities,
            group_of: (0..shape.classes.len()).collect(),
            homes: shape.classes.clone(),
            pull: affinities.to_vec(),
            score: 0,
        }
    }

    /// Moves and swaps classes at random, and accepts ever smaller losses.
    fn anneal(mut self, size: usize, random: &mut Random) -> (i32, Partition) {
        let classes = self.classes.len();
        let steps = 4 * classes * classes * size;
        let mut best = (0, self.homes.clone());
        for step in 0..steps {
            let (a, b) = (random.below(classes), random.below(classes));
            let (here, there) = (self.group_of[a], self.group_of[b]);
            if here == there {
                continue;
            }
            let fits = |group: usize, change: Cells| {
                (self.homes[group] ^ change).count_ones() as usize <= size
            };
            let gain = |class: usize, from: usize, to: usize| {
                self.pull[to][class] - self.pull[from][class]
            };
            let tolerated = random.below(1 + 3 * ADJACENT as usize * (steps - step) / steps) as i32;
            let both = self.classes[a] | self.classes[b];
            if fits(there, self.classes[a]) && gain(a, here, there) >= -tolerated {
                self.shift(a, there);
            } else if fits(here, both)
                && fits(there, both)
                && gain(a, here, there) + gain(b, there, here) - 2 * self.affinities[a][b]
                    >= -tolerated
            {
                self.shift(a, there);
                self.shift(b, here);
            }
            if self.score > best.0 {
                best = (self.score, self.homes.clone());
            }
        }
        best.1.retain(|&homes| homes != 0);
        best.1.sort_unstable();
        best
    }

    fn shift(&mut self, class: usize, to: usize) {
        let from = std::mem::replace(&mut self.group_of[class], to);
        self.score += self.pull[to][class] - self.pull[from][class];
        for (group, sign) in [(from, -1), (to, 1)] {
            self.homes[group] ^= self.classes[class];
            for (pull, affinity) in self.pull[group].iter_mut().zip(&self.affinities[class]) {
                *pull += sign * affinity;
            }
        }
    }
}
