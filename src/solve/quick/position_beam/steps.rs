//! The steps of a search over whole positions. Each walks a blank along a path.

use std::ops::Range;

use super::{MOST_CELLS, Tokens};
use crate::graph::Adjacency;

pub(super) type StepNumber = u16;

pub(super) struct BlankSteps {
    /// By step, sorted. The reverse of each is a step too.
    paths: Vec<Vec<u8>>,
    /// By cell: the steps that begin there.
    leaving: Vec<Range<StepNumber>>,
}

impl BlankSteps {
    /// A step for each slide.
    pub(super) fn single(graph: &Adjacency<usize>) -> Self {
        Self::between(graph, |_| true)
    }

    /// A step for each way through a corridor. A lone blank that turns back in one only undoes its
    /// slides, so it need stop nowhere but at junctions, and at the `ends` of the search.
    pub(super) fn through_corridors(graph: &Adjacency<usize>, ends: &[usize]) -> Self {
        Self::between(graph, |cell: usize| graph[cell].len() != 2 || ends.contains(&cell))
    }

    fn between(graph: &Adjacency<usize>, is_a_stop: impl Fn(usize) -> bool) -> Self {
        let path_by = |first: usize, second: usize| {
            let mut path = vec![first, second];
            while let [.., behind, here] = path[..]
                && !is_a_stop(here)
            {
                path.extend(graph[here].iter().find(|&&next: &&usize| next != behind));
            }
            Vec::from_iter(path.into_iter().map(|cell: usize| cell as u8))
        };
        let (mut paths, mut leaving) = (Vec::new(), Vec::new());
        for cell in 0..graph.len() {
            let first = paths.len();
            if is_a_stop(cell) {
                paths.extend(graph[cell].iter().map(|&next: &usize| path_by(cell, next)));
            }
            paths[first..].sort_unstable();
            leaving.push(first as StepNumber..paths.len() as StepNumber);
        }
        Self { paths, leaving }
    }

    pub(super) fn path(&self, step: StepNumber) -> &[u8] {
        &self.paths[usize::from(step)]
    }

    pub(super) fn reverse(&self, step: StepNumber) -> StepNumber {
        let back = Vec::from_iter(self.path(step).iter().rev().copied());
        self.paths.binary_search(&back).expect("edges go both ways") as StepNumber
    }

    /// Only a lone blank takes long steps, so the first slide decides.
    pub(super) fn is_legal(&self, step: StepNumber, position: &Tokens) -> bool {
        let path = self.path(step);
        position[usize::from(path[0])] == 0 && position[usize::from(path[1])] != 0
    }

    pub(super) fn make(&self, step: StepNumber, position: &mut Tokens) {
        for pair in self.path(step).windows(2) {
            position.swap(pair[0].into(), pair[1].into());
        }
    }

    /// Shows `visit` each legal step, with the position after it.
    pub(super) fn for_each_from(
        &self,
        before: &Tokens,
        mut visit: impl FnMut(StepNumber, &Tokens),
    ) {
        let mut buffer = [0; MOST_CELLS];
        let after = &mut buffer[..before.len()];
        let blanks = before.iter().zip(&self.leaving).filter(|&(&token, _)| token == 0);
        for step in blanks.flat_map(|(_, steps)| steps.clone()) {
            if self.is_legal(step, before) {
                after.copy_from_slice(before);
                self.make(step, after);
                visit(step, after);
            }
        }
    }
}
