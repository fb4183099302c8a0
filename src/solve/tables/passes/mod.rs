//! One pass of IDA* with tables. A long one first chooses its [`views`], and may then run from the goal or
//! from both ends.
//!
//! A node remembers only the first slides of the way to it. The rest are found by searching again
//! from where those end, which is next to no work, since most of the bound is used up by then.

pub(super) mod bands;
mod beam;
mod sampling;
#[cfg(test)]
mod tests;
mod views;
mod work_sharing;

use std::ops::ControlFlow::{Break, Continue};

use bands::PassSize;
use views::Choice;
use work_sharing::{EarlyEnd, ThreadShare};

use super::kernel::{NodeStack, TableReading, with_node_size};
use crate::host::Budget;
use crate::outcome::Stop;
use crate::slide::Slide;
use crate::solve::search::{PassEnd, Poll};
use crate::solve::tiers::{Deepening, Pass, Shortener};

/// The passes from one position.
pub(super) struct TableSearch {
    start: TableReading,
    /// The views that the last long pass chose.
    choice: Choice,
}

impl TableSearch {
    pub(super) fn new(start: TableReading) -> Self {
        Self { start, choice: Choice::default() }
    }

    /// Looks for a solution of `bound` slides, given that there is none shorter.
    pub(super) fn try_bound(
        &mut self,
        bound: usize,
        size: PassSize,
        threads: ThreadShare,
        poll: Poll,
    ) -> PassEnd {
        let Self { start, choice } = self;
        match views::choose(start, bound as u32, size, choice, poll) {
            Continue(chosen) => {
                let ends = chosen.as_deref().unwrap_or(std::slice::from_ref(start));
                pass_from(start, ends, bound, size, threads, poll)
            }
            Break(end) => end,
        }
    }
}

impl Deepening for TableSearch {
    fn estimate(&self, _: &Budget) -> Result<usize, Stop> {
        Ok(self.start.estimate())
    }

    fn pass(
        &mut self,
        Pass { bound, forecast, memory, threads, poll, .. }: Pass,
    ) -> Result<PassEnd, Stop> {
        Ok(self.try_bound(bound, PassSize { nodes: forecast, memory }, threads, poll))
    }

    fn beam(&self) -> Option<&dyn Shortener> {
        Some(&self.start)
    }
}

/// Makes a pass by these searches, each of which begins at `start` or at the goal.
fn pass_from(
    start: &TableReading,
    ends: &[TableReading],
    bound: usize,
    size: PassSize,
    threads: ThreadShare,
    poll: Poll,
) -> PassEnd {
    let search = |ends: &[TableReading], bound: usize, size: PassSize| {
        with_node_size!(ends[0].group_count(), search(ends, bound as u32, size, threads, poll))
    };
    if bound == 0 && ends[0].estimate() == 0 {
        return PassEnd::Solved(Vec::new());
    }
    let Some((number, mut end)) = search(ends, bound, size) else {
        return PassEnd::Refuted { next_bound: bound + 1 };
    };
    let mut slides: Vec<Slide> = Vec::new();
    let mut here = ends[number].clone();
    loop {
        let EarlyEnd::Goal(found) = end else { return PassEnd::Interrupted };
        slides.extend(found.iter().map(|&transition| here.slide(transition)));
        let Ok(further) = here.after(&found) else { return PassEnd::TablesDamaged };
        here = further;
        if slides.len() >= bound {
            break;
        }
        match search(std::slice::from_ref(&here), bound - slides.len(), PassSize::default()) {
            Some((_, next)) => end = next,
            None => return PassEnd::TablesDamaged,
        }
    }
    if ends[number].classes() != start.classes() {
        slides = slides.into_iter().rev().map(Slide::reversed).collect();
    }
    if here.estimate() == 0 { PassEnd::Solved(slides) } else { PassEnd::TablesDamaged }
}

fn search<const GROUPS: usize>(
    ends: &[TableReading],
    bound: u32,
    size: PassSize,
    threads: ThreadShare,
    poll: Poll,
) -> Option<(usize, EarlyEnd)> {
    let stacks = ends.iter().map(|end| NodeStack::<GROUPS>::new(end, bound)).collect();
    bands::search(stacks, size, threads, poll)
}
