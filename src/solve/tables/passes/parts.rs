//! Cuts a pass into parts that other machines can search.
//!
//! A part is a stretch of the pass's [`Frontier`], so the first parts are the most promising. Its nodes do not
//! travel. Each machine makes the whole frontier again from its own tables, which is about a hundredth of the
//! work of one part, and checks that it has the same fingerprint. So the parts together search just the nodes
//! that one machine would, in the same views and the same direction.

use std::ops::ControlFlow::{self, Break, Continue};

use super::bands::{Frontier, PassSize, frontier_size};
use super::path::{conclude, roots};
use super::views::{self, Choice, Chooser};
use super::work_sharing::EarlyEnd;
use crate::solve::search::{PassEnd, Poll};
use crate::solve::tables::kernel::{MOST_GROUPS, TableReading, with_node_size};
use crate::solve::tiers::{Cut, Pass};

/// The subtrees of a frontier differ widely in size. A part has at least so many, which evens that out.
const LEAST_NODES_PER_PART: usize = 32;

/// Chooses the views for a pass from `start`, as [`views::choose`] does, and cuts it into so many `parts`.
pub(super) fn cut(
    start: &TableReading,
    last: &mut Choice,
    Pass { bound, forecast, memory, threads, poll, .. }: Pass,
    parts: usize,
) -> ControlFlow<PassEnd, Cut> {
    let chosen =
        views::choose(start, bound as u32, PassSize { nodes: forecast, memory }, last, poll)?;
    let (views, ends) = match chosen {
        Some(trial) => (Some((trial.choice, trial.floor)), trial.searches),
        None => (None, vec![start.clone()]),
    };
    let one_part = PassSize { nodes: forecast / parts as f64, memory };
    let frontier = frontier_size::<MOST_GROUPS>(one_part).max(LEAST_NODES_PER_PART * parts);
    match with_node_size!(ends[0].group_count(), fingerprint(&ends, bound, frontier, poll)) {
        Continue(fingerprint) => Continue(Cut { bound, parts, views, frontier, fingerprint }),
        Break(early) => Break(conclude(start, &ends, bound, Some(early), threads, poll)),
    }
}

/// Searches the part with this `number`, unless the tables of `start` do not give the same cut.
pub(super) fn search(
    start: &TableReading,
    cut: &Cut,
    number: usize,
    pass: Pass,
) -> Option<PassEnd> {
    let ends = match &cut.views {
        None => vec![start.clone()],
        Some((choice, floor)) => {
            let chooser = match Chooser::new(start, cut.bound as u32, pass.poll) {
                Continue(chooser) => Some(chooser).filter(|chooser| chooser.offers(choice))?,
                Break(end) => return Some(end),
            };
            let Ok(ends) = chooser.searches(choice, *floor) else {
                return Some(PassEnd::TablesDamaged);
            };
            ends
        }
    };
    let early = with_node_size!(ends[0].group_count(), search_stretch(&ends, cut, number, pass))?;
    Some(conclude(start, &ends, cut.bound, early, pass.threads, pass.poll))
}

fn fingerprint<const GROUPS: usize>(
    ends: &[TableReading],
    bound: usize,
    frontier: usize,
    poll: Poll,
) -> ControlFlow<(usize, EarlyEnd), u64> {
    Continue(Frontier::new(roots::<GROUPS>(ends, bound), frontier, poll)?.fingerprint())
}

/// Returns which search has ended early, if any; or `None` if the frontier is not the one that was cut.
fn search_stretch<const GROUPS: usize>(
    ends: &[TableReading],
    cut: &Cut,
    number: usize,
    Pass { threads, poll, .. }: Pass,
) -> Option<Option<(usize, EarlyEnd)>> {
    // The machine that cut the pass has counted these nodes. Counted again by each part, they would raise the
    // forecast of the next pass, and so its parts and its frontier, pass after pass.
    let uncounted = &|_| poll(0);
    let frontier = match Frontier::new(roots::<GROUPS>(ends, cut.bound), cut.frontier, uncounted) {
        Continue(frontier) => frontier,
        Break(early) => return Some(Some(early)),
    };
    let first_of = |part: usize| (part as u64 * frontier.len() as u64 / cut.parts as u64) as usize;
    (frontier.fingerprint() == cut.fingerprint)
        .then(|| frontier.search(first_of(number)..first_of(number + 1), threads, poll))
}
