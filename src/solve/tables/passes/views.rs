//! Chooses the views for a long pass, and with them its direction.
//!
//! With views of the way to the goal alone, the pass is a search from the start. With views of the way to
//! the start alone, it is a search from the goal. With some of each it is both searches, which share the
//! solutions by the [`Halfway`] rule. Any choice gives a complete pass, but their sizes differ severalfold,
//! and differently for each position.
//!
//! So the choice is made by hill climbing on [sampled](super::sampling) sizes. Each round drops the view that
//! is missed least, and tries every other in its place.

use std::cmp::Reverse;
use std::ops::ControlFlow::{self, Break, Continue};

use super::bands::PassSize;
use super::sampling::pass_size;
use crate::solve::search::{PassEnd, Poll};
use crate::solve::tables::cell_mask::ByCell;
use crate::solve::tables::kernel::{Halfway, MOST_NODE_BYTES, TableReading};
use crate::solve::tables::plan::{MOST_VIEWS, View};
use crate::solve::tables::pruning::most_choices;
use crate::solve::tiers::Damaged;

/// A pass of fewer nodes than this gains less than the choosing costs.
const SHORTEST_PASS: f64 = 3e6;

/// There is a round of climbing for each of these that the nodes of the pass reach.
const ROUND_THRESHOLDS: [f64; 3] = [1e7, 4e7, 1e8];

/// A sample's width is this times the square root of the pass's nodes, within these limits. Choosing then
/// takes 4% of a pass of 10^8 nodes, and less of a longer one. More does not pay, since the last pass of a
/// proof, which is the longest, usually ends early.
const WIDTH_PER_ROOT: f64 = 0.014;
const NARROWEST: usize = 16;
const WIDEST: usize = 2048;

/// The least of many samples is often just lucky. So this many are sampled again, so many times as wide.
const FINALISTS: usize = 3;
const FINAL_WIDENING: usize = 4;

/// At most so many views of each way are considered, besides the usual ones.
const MOST_CANDIDATES: usize = 12;

/// One more slide of estimate promises as much as this much affinity.
const AFFINITY_PER_SLIDE: i32 = 30;

/// The floor is moved only if one search is this many times the other.
const MOST_IMBALANCE: f64 = 4.0;

/// What a node takes besides its views, and what the halfway rule adds, in the time that one view takes.
const NODE_OVERHEAD: f64 = 3.0;
const HALFWAY_OVERHEAD: f64 = 0.5;

/// The places of the chosen views among those of the way to the goal, and of the way to the start.
pub(super) type Choice = [Vec<usize>; 2];

/// Work that breaks off if the pass ends meanwhile.
type UnlessEnded<T> = ControlFlow<PassEnd, T>;

/// The best way found to make a pass from `start`, unless the choice is not worth making.
/// `last` is the choice of the pass before, from which this one climbs on, and is replaced.
pub(super) fn choose(
    start: &TableReading,
    bound: u32,
    size: PassSize,
    last: &mut Choice,
    poll: Poll,
) -> UnlessEnded<Option<Trial>> {
    let puzzle = start.tables().plan().puzzle();
    if size.nodes < SHORTEST_PASS || !puzzle.is_a_permutation() {
        return Continue(None);
    }
    // A sample holds all the children of two depths, in lists that may be half empty.
    let bytes_per_width = 4 * most_choices(puzzle) * FINAL_WIDENING * MOST_NODE_BYTES;
    let width = ((WIDTH_PER_ROOT * size.nodes.sqrt()) as usize).clamp(NARROWEST, WIDEST);
    let width = (width as u64).min(size.memory / bytes_per_width as u64) as usize;
    if width < NARROWEST {
        return Continue(None);
    }
    let chooser = Chooser::new(start, bound, poll)?;
    let rounds = ROUND_THRESHOLDS.iter().filter(|&&nodes| nodes <= size.nodes).count();
    let best = chooser.climb(std::mem::take(last), width, rounds)?;
    last.clone_from(&best.choice);
    Continue(Some(best))
}

/// One way to make the pass, with its sampled size.
pub(super) struct Trial {
    pub choice: Choice,
    /// That of the search from the start, if there are two.
    pub floor: u32,
    pub searches: Vec<TableReading>,
    /// By search.
    sizes: Vec<f64>,
}

impl Trial {
    /// In the time that one view of one node takes.
    fn time(&self) -> f64 {
        let halfway = if self.searches.len() > 1 { HALFWAY_OVERHEAD } else { 0.0 };
        let per_node = NODE_OVERHEAD + halfway + view_count(&self.choice) as f64;
        self.sizes.iter().sum::<f64>() * per_node
    }
}

fn view_count([to_goal, to_start]: &Choice) -> usize {
    to_goal.len() + to_start.len()
}

pub(super) struct Chooser<'a> {
    start: &'a TableReading,
    /// The start, and the goal.
    ends: [&'a ByCell; 2],
    /// By end: the views of the way to the other. The usual ones come first, and then the most promising.
    views: [Vec<View>; 2],
    bound: u32,
    poll: Poll<'a>,
}

impl<'a> Chooser<'a> {
    pub(super) fn new(start: &'a TableReading, bound: u32, poll: Poll<'a>) -> UnlessEnded<Self> {
        let tables = start.tables();
        let ends = [start.classes(), &tables.plan().puzzle().goals()[0]];
        let ranked_views = |from: &ByCell, to: &ByCell, known: &[View]| {
            let is_new = |view: &View| !known.iter().any(|known| known.has_groups_of(view));
            let mut views = Vec::new();
            for view in tables.plan().views_to(to).into_iter().filter(is_new).take(MOST_CANDIDATES)
            {
                let estimate = unless_damaged(TableReading::estimate_in(tables, &view, from))?;
                views.push((AFFINITY_PER_SLIDE * estimate as i32 + view.affinity, view));
            }
            views.sort_by_key(|&(promise, _)| Reverse(promise));
            Continue(known.iter().cloned().chain(views.into_iter().map(|(_, view)| view)).collect())
        };
        let to_goal = ranked_views(ends[0], ends[1], tables.plan().usual_views())?;
        let views = [to_goal, ranked_views(ends[1], ends[0], &[])?];
        Continue(Self { start, ends, views, bound, poll })
    }

    /// The best choice after so many rounds, from the best of `known`, which may be empty, and a few others.
    pub(super) fn climb(&self, known: Choice, width: usize, rounds: usize) -> UnlessEnded<Trial> {
        let (usual, half) = (self.start.tables().plan().usual_views().len(), MOST_VIEWS / 2);
        let first_views = |counts: [usize; 2]| {
            [0, 1].map(|way| Vec::from_iter(0..counts[way].min(self.views[way].len())))
        };
        let mut openings = Vec::from([[usual, 0], [half, half], [0, MOST_VIEWS]].map(first_views));
        if !openings.contains(&known) {
            openings.push(known);
        }
        let mut best = self.best_of(openings, self.bound, width)?.expect("the usual views are one");
        // A view that has just been chosen, or has just kept its place, is not dropped in the next round.
        let mut settled = Vec::new();
        for _ in 0..rounds {
            let mut kept = best.choice.clone();
            if view_count(&kept) == MOST_VIEWS {
                let without = |(way, view): (usize, usize)| {
                    let mut fewer = best.choice.clone();
                    fewer[way].retain(|&other| other != view);
                    fewer
                };
                let unsettled = members(&best.choice).filter(|member| !settled.contains(member));
                let trials = self.trials(unsettled.map(without).collect(), best.floor, width)?;
                kept = trials.into_iter().next().map_or(kept, |trial| trial.choice);
            }
            let mut choices = vec![kept.clone()];
            for (way, views) in self.views.iter().enumerate() {
                for view in (0..views.len()).filter(|view| !kept[way].contains(view)) {
                    let mut more = kept.clone();
                    more[way].push(view);
                    choices.push(more);
                }
            }
            let other = self.best_of(choices, best.floor, width)?;
            best = other.filter(|other| other.time() < best.time()).unwrap_or(best);
            settled.extend(members(&best.choice).filter(|(way, view)| !kept[*way].contains(view)));
        }
        Continue(best)
    }

    /// The quickest of `choices`.
    fn best_of(
        &self,
        choices: Vec<Choice>,
        floor: u32,
        width: usize,
    ) -> UnlessEnded<Option<Trial>> {
        let mut finalists = Vec::new();
        for trial in self.trials(choices, floor, width)?.into_iter().take(FINALISTS) {
            finalists.push(self.balanced(trial.choice, trial.floor, FINAL_WIDENING * width)?);
        }
        Continue(finalists.into_iter().min_by(|a, b| a.time().total_cmp(&b.time())))
    }

    /// A trial of each choice that a node can hold, the quickest first.
    fn trials(&self, choices: Vec<Choice>, floor: u32, width: usize) -> UnlessEnded<Vec<Trial>> {
        let mut trials = Vec::new();
        for choice in choices {
            if (1..=MOST_VIEWS).contains(&view_count(&choice)) {
                trials.push(self.balanced(choice, floor, width)?);
            }
        }
        trials.sort_by(|a, b| a.time().total_cmp(&b.time()));
        Continue(trials)
    }

    /// A trial of `choice`, with the floor moved on from `floor` for as long as that pays.
    fn balanced(&self, choice: Choice, floor: u32, width: usize) -> UnlessEnded<Trial> {
        // On two colours, all the scores of a pass have the same parity.
        let step = if self.start.tables().plan().puzzle().odd_cells().is_some() { 2 } else { 1 };
        let mut best = self.trial(choice, floor, width)?;
        loop {
            let floor = match best.sizes[..] {
                [forth, back] if forth > MOST_IMBALANCE * back => best.floor + step,
                [forth, back] if back > MOST_IMBALANCE * forth => best.floor.saturating_sub(step),
                _ => return Continue(best),
            };
            let moved = self.trial(best.choice.clone(), floor, width)?;
            if moved.time() >= best.time() {
                return Continue(best);
            }
            best = moved;
        }
    }

    fn trial(&self, choice: Choice, floor: u32, width: usize) -> UnlessEnded<Trial> {
        let searches = unless_damaged(self.searches(&choice, floor))?;
        let mut sizes = Vec::new();
        for search in &searches {
            sizes.push(self.sample(search, width)?);
        }
        Continue(Trial { choice, floor, searches, sizes })
    }

    /// Whether `choice` names some of its views, and no more than a node can hold.
    pub(super) fn offers(&self, choice: &Choice) -> bool {
        (1..=MOST_VIEWS).contains(&view_count(choice))
            && members(choice).all(|(way, view)| view < self.views[way].len())
    }

    /// A search from each end that has a view ahead. If there are two, that from the start has `floor`.
    pub(super) fn searches(
        &self,
        choice: &Choice,
        floor: u32,
    ) -> Result<Vec<TableReading>, Damaged> {
        let counts = choice.each_ref().map(Vec::len);
        let rules = (!counts.contains(&0)).then(|| Halfway::pair(self.bound, floor, counts));
        let views = |way: usize| choice[way].iter().map(move |&view| self.views[way][view].clone());
        let search = |end: usize| {
            let (views, rule) = (views(end).chain(views(1 - end)), rules.map(|rules| rules[end]));
            TableReading::in_views(self.start.tables(), self.ends[end], views.collect(), rule)
        };
        (0..2).filter(|&end| counts[end] > 0).map(search).collect()
    }

    fn sample(&self, search: &TableReading, width: usize) -> UnlessEnded<f64> {
        pass_size(search, self.bound, width, self.poll).map_break(|()| PassEnd::Interrupted)
    }
}

/// The way and the place of each view of `choice`.
fn members(choice: &Choice) -> impl Iterator<Item = (usize, usize)> {
    (0..2).flat_map(|way| choice[way].iter().map(move |&view| (way, view)))
}

fn unless_damaged<T>(result: Result<T, Damaged>) -> UnlessEnded<T> {
    result.map_or(Break(PassEnd::TablesDamaged), Continue)
}
