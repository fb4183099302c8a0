//! The rules of a search over whole positions, whose moves are *steps*. Each walks a blank along a path.

use std::ops::Range;

use super::workspace::Workspace;
use crate::graph::Adjacency;
use crate::slide::{Rules, Token};

/// A position as the number of each cell's token, with 0 for a blank. Its key is the same bytes.
pub(super) type Tokens = [u8];

pub(super) type StepNumber = u16;

/// The open cells of `space`, which are at most 255, as they are and as they should be. A token's number is
/// one more than its first home.
pub(super) fn start_and_goal(space: &Workspace) -> [Vec<u8>; 2] {
    let number = |token: &Token| match space.goal.iter().position(|own| own == token) {
        Some(home) if !token.is_blank() => home as u8 + 1,
        _ => 0,
    };
    [&space.tokens, &space.goal].map(|all| all[..space.open].iter().map(number).collect())
}

pub(super) struct BlankSteps<'a> {
    goal: &'a Tokens,
    /// By step. The reverse of each is a step too.
    paths: Vec<Vec<u8>>,
    /// By cell: the steps that begin there.
    leaving: Vec<Range<StepNumber>>,
}

impl<'a> BlankSteps<'a> {
    /// A step for each slide.
    pub(super) fn single(graph: &Adjacency<usize>, goal: &'a Tokens) -> Self {
        Self::between(graph, goal, |_| true)
    }

    /// A step for each way through a corridor. A lone blank that turns back in one only undoes its
    /// slides, so it need stop nowhere but at junctions, and at the `ends` of the search.
    pub(super) fn through_corridors(
        graph: &Adjacency<usize>,
        goal: &'a Tokens,
        ends: &[usize],
    ) -> Self {
        Self::between(graph, goal, |cell: usize| graph[cell].len() != 2 || ends.contains(&cell))
    }

    fn between(
        graph: &Adjacency<usize>,
        goal: &'a Tokens,
        is_a_stop: impl Fn(usize) -> bool,
    ) -> Self {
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
            leaving.push(first as StepNumber..paths.len() as StepNumber);
        }
        Self { goal, paths, leaving }
    }

    pub(super) fn path(&self, step: StepNumber) -> &[u8] {
        &self.paths[usize::from(step)]
    }

    /// Makes the slides of `steps` in `space`.
    pub(super) fn play(&self, steps: &[StepNumber], space: &mut Workspace) {
        for pair in steps.iter().flat_map(|&step| self.path(step).windows(2)) {
            space.slide(pair[1].into(), pair[0].into());
        }
    }

    fn walk(&self, step: StepNumber, position: &mut Tokens) {
        for pair in self.path(step).windows(2) {
            position.swap(pair[0].into(), pair[1].into());
        }
    }
}

/// The next cell at which to look for a blank, and the steps from the last blank that are still to try.
#[derive(Default)]
pub(super) struct StepCursor {
    cell: usize,
    steps: Range<StepNumber>,
}

impl Rules for BlankSteps<'_> {
    type State = Vec<u8>;
    type Move = StepNumber;
    type Cursor = StepCursor;

    #[inline]
    fn next_move(&self, position: &Vec<u8>, cursor: &mut StepCursor) -> Option<StepNumber> {
        // Only a lone blank takes long steps, so the first slide decides.
        let is_legal = |&step: &StepNumber| position[usize::from(self.path(step)[1])] != 0;
        loop {
            if let Some(step) = cursor.steps.find(is_legal) {
                return Some(step);
            }
            let blank =
                cursor.cell + position[cursor.cell..].iter().position(|&token| token == 0)?;
            *cursor = StepCursor { cell: blank + 1, steps: self.leaving[blank].clone() };
        }
    }

    fn make(&self, position: &mut Vec<u8>, step: StepNumber) {
        self.walk(step, position);
    }

    fn unmake(&self, position: &mut Vec<u8>, step: StepNumber) {
        for pair in self.path(step).windows(2).rev() {
            position.swap(pair[0].into(), pair[1].into());
        }
    }

    fn is_solved(&self, position: &Vec<u8>) -> bool {
        position == self.goal
    }

    fn key(&self, position: &Vec<u8>) -> Vec<u64> {
        let mut key = vec![0; position.len().div_ceil(size_of::<u64>())];
        bytemuck::cast_slice_mut(&mut key)[..position.len()].copy_from_slice(position);
        key
    }

    #[inline]
    fn make_in_key(&self, key: &mut [u64], _: &Vec<u8>, step: StepNumber) {
        self.walk(step, bytemuck::cast_slice_mut(key));
    }

    #[inline]
    fn set_to_key(&self, position: &mut Vec<u8>, key: &[u64]) {
        position.copy_from_slice(&bytemuck::cast_slice(key)[..self.goal.len()]);
    }
}
