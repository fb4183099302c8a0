//! One pass of IDA* with tables. A long one first chooses its [`views`], and may then run from the goal or
//! from both ends. A cluster can search it in [`parts`].

pub(super) mod bands;
mod beam;
mod parts;
mod path;
mod sampling;
#[cfg(test)]
mod tests;
mod views;
mod work_sharing;

use std::ops::ControlFlow::{self, Break, Continue};

use bands::PassSize;
use path::pass_from;
use views::Choice;
use work_sharing::ThreadShare;

use super::kernel::TableReading;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::solve::search::{PassEnd, Poll};
use crate::solve::tiers::{Cut, Deepening, Divisible, Pass, Shortener};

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
                let ends = chosen.map_or_else(|| vec![start.clone()], |trial| trial.searches);
                pass_from(start, &ends, bound, size, threads, poll)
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

    fn divisible(&mut self) -> Option<&mut dyn Divisible> {
        Some(self)
    }
}

impl Divisible for TableSearch {
    fn cut(&mut self, pass: Pass, parts: usize) -> ControlFlow<PassEnd, Cut> {
        parts::cut(&self.start, &mut self.choice, pass, parts)
    }

    fn search_part(&self, cut: &Cut, number: usize, pass: Pass) -> Option<PassEnd> {
        parts::search(&self.start, cut, number, pass)
    }
}
