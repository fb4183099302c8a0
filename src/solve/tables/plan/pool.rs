//! The *pool*: further tables, so that a tier can estimate the way to any position, not only to the goal.
//!
//! With one blank and distinct tokens, a table knows cells and not labels. It measures the way for
//! whichever tokens a target has on the cells of its *shape*, or on an image of that shape under a
//! symmetry of the board. So any shapes that cover all the cells but the target's blank, each cell once,
//! give a lower bound on the distance to that target. Such a cover is a *view*.
//!
//! The goal's own tables seldom cover the board around another blank. The pool grows greedily: the
//! cell with the fewest or worst views gets the best partition that needs just one new table.

use std::cmp::Reverse;

use super::partition::{Partition, group_affinity};
use super::{
    BYTES_FOR_TWO, MOST_GROUPS, MOST_VIEWS, Pattern, PatternGoal, TierPlan, TokenGroup, View,
};
use crate::solve::tables::cell_mask::{ByCell, CellMask, contains, count, lowest, members, set_of};
use crate::solve::tables::small_puzzle::BLANK;

/// A tier that is built faster than this is soon replaced, so it makes no pass that would repay a pool.
const LEAST_SECONDS: f64 = 2.0;

/// With its pool, a tier takes at most this many times as long to build, and has at most so many tables.
const MOST_SLOWDOWN: f64 = 2.2;
const MOST_PATTERNS: usize = 32;

/// A cell is judged by so many of its best views. The first two are often each other's mirror images.
const VIEWS_WANTED: usize = 3;

/// A search for covers ends after so many steps. On 5x5 it is complete by then.
const MOST_STEPS: usize = 30_000;

/// Cells for which there is a table.
struct Shape<'a> {
    cells: CellMask,
    pattern: usize,
    /// Takes the cells to the pattern's.
    symmetry: &'a ByCell,
}

impl TierPlan {
    /// Whether this tier will make long passes. Where two groups can hold all the tokens, larger groups gain
    /// more than a pool.
    pub(super) fn is_worth_a_pool(&self) -> bool {
        self.puzzle.token_count() > 2 * Self::LARGEST_GROUP && self.cost().seconds >= LEAST_SECONDS
    }

    /// This plan with a pool of tables of at most `size` tokens, if it can afford a view for every blank.
    pub(crate) fn with_pool(&self, size: usize) -> Option<Self> {
        if !self.can_change_views() {
            return None;
        }
        let (puzzle, seconds) = (&self.puzzle, self.cost().seconds);
        let is_least_image =
            |&cell: &usize| puzzle.symmetries().iter().all(|turn| usize::from(turn[cell]) >= cell);
        let blanks = Vec::from_iter((0..puzzle.len()).filter(is_least_image));

        let is_affordable = |larger: &Self| {
            let cost = larger.cost();
            cost.seconds <= MOST_SLOWDOWN * seconds
                && cost.bytes <= BYTES_FOR_TWO
                && larger.patterns.len() <= MOST_PATTERNS
        };

        let mut plan = self.clone();
        loop {
            let service = |&blank: &usize| {
                let mut covers = plan.covers(blank, 0);
                covers.truncate(VIEWS_WANTED);
                (covers.len(), covers.last().map(|cover| cover.affinity), blank)
            };
            let (fewest_views, _, neediest) = blanks.iter().map(service).min()?;
            match plan.with_a_table_for(neediest, size).filter(is_affordable) {
                Some(larger) => plan = larger,
                None => return (fewest_views > 0).then_some(plan),
            }
        }
    }

    /// Whether the tables serve other targets than the goal, and a node can hold any views of them.
    fn can_change_views(&self) -> bool {
        let fits = |partition: &Partition| MOST_VIEWS * partition.len() <= MOST_GROUPS;
        self.puzzle.is_a_permutation() && self.partitions.iter().all(fits)
    }

    /// This plan with the one table, of at most `size` tokens, that gives `blank` the best new view.
    fn with_a_table_for(&self, blank: usize, size: usize) -> Option<Self> {
        let shapes = self.shapes(blank);
        let is_new = |&rest: &CellMask| rest != 0 && shapes.iter().all(|shape| shape.cells != rest);
        let cells = self.covers(blank, size).iter().map(|cover| cover.rest).find(is_new)?;
        let homes = members(cells).map(|cell| 1 << cell).collect();
        let goal = PatternGoal { homes, region: self.puzzle.region(cells, blank) };
        let mut larger = self.clone();
        larger.patterns.push(Pattern { goals: vec![goal] });
        Some(larger)
    }

    /// The views of the way to `target`, the greatest affinity first. Only a permutation has any.
    pub(crate) fn views_to(&self, target: &ByCell) -> Vec<View> {
        let blank = target.iter().take_while(|&&class| class != BLANK).count();
        if !self.can_change_views() {
            return Vec::new();
        }
        let shapes = self.shapes(blank);
        let group = |shape: &Shape| {
            let mut cells = Vec::from_iter(members(shape.cells));
            cells.sort_by_key(|&cell| shape.symmetry[cell]);
            let classes = cells.into_iter().map(|cell| target[cell]).collect();
            TokenGroup { pattern: shape.pattern, symmetry: *shape.symmetry, classes }
        };
        let view = |cover: Cover| {
            let used = shapes.iter().filter(|shape| cover.shapes.contains(&shape.cells));
            View { groups: used.map(group).collect(), affinity: cover.affinity }
        };
        self.covers(blank, 0).into_iter().map(view).collect()
    }

    /// The different images of the patterns whose tables end with the blank able to reach `blank`.
    fn shapes(&self, blank: usize) -> Vec<Shape<'_>> {
        let mut shapes = Vec::new();
        for (pattern, Pattern { goals }) in self.patterns.iter().enumerate() {
            let (occupied, region) = (goals[0].occupied(), goals[0].region);
            for symmetry in self.puzzle.symmetries() {
                if contains(region, symmetry[blank].into()) {
                    let is_occupied = |&cell: &usize| contains(occupied, symmetry[cell].into());
                    let cells = set_of((0..self.puzzle.len()).filter(is_occupied));
                    shapes.push(Shape { cells, pattern, symmetry });
                }
            }
        }
        shapes.sort_by_key(|shape| shape.cells);
        shapes.dedup_by_key(|shape| shape.cells);
        shapes
    }

    /// The ways to cover the board around `blank` with shapes and one more group of at most `most_rest`
    /// cells, the greatest affinity first. None has more groups than the goal's first partition.
    fn covers(&self, blank: usize, most_rest: usize) -> Vec<Cover> {
        let affinity = |cells: CellMask| group_affinity(&self.puzzle, cells, Some(blank));
        let mut by_lowest_cell = vec![Vec::new(); self.puzzle.len()];
        for Shape { cells, .. } in self.shapes(blank) {
            by_lowest_cell[lowest(cells)].push((cells, affinity(cells)));
        }
        let mut search = CoverSearch {
            by_lowest_cell: &by_lowest_cell,
            most_groups: self.partitions[0].len(),
            most_rest,
            steps_left: MOST_STEPS,
            partial: Cover::default(),
            found: Vec::new(),
        };
        search.cover(self.puzzle.all_cells() ^ 1 << blank);
        let mut covers = search.found;
        covers.iter_mut().for_each(|cover| cover.affinity += affinity(cover.rest));
        covers.sort_by_key(|cover| Reverse(cover.affinity));
        covers
    }
}

/// Shapes that do not overlap, and the cells that they leave.
#[derive(Clone, Default)]
struct Cover {
    shapes: Partition,
    rest: CellMask,
    affinity: i32,
}

/// Backtracking for exact covers: the lowest open cell goes into a shape, or into the rest.
struct CoverSearch<'a> {
    /// The shapes, each with its affinity.
    by_lowest_cell: &'a [Vec<(CellMask, i32)>],
    most_groups: usize,
    most_rest: usize,
    steps_left: usize,
    partial: Cover,
    found: Vec<Cover>,
}

impl CoverSearch<'_> {
    fn cover(&mut self, open: CellMask) {
        let groups = self.partial.shapes.len() + usize::from(self.partial.rest != 0);
        if self.steps_left == 0 || groups > self.most_groups {
            return;
        }
        self.steps_left -= 1;
        if open == 0 {
            return self.found.push(self.partial.clone());
        }
        let cell = lowest(open);
        for &(shape, affinity) in &self.by_lowest_cell[cell] {
            if shape & !open == 0 {
                self.partial.shapes.push(shape);
                self.partial.affinity += affinity;
                self.cover(open ^ shape);
                self.partial.affinity -= affinity;
                self.partial.shapes.pop();
            }
        }
        if count(self.partial.rest) < self.most_rest {
            self.partial.rest ^= 1 << cell;
            self.cover(open ^ 1 << cell);
            self.partial.rest ^= 1 << cell;
        }
    }
}
