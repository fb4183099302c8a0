//! The guide for repeated labels and several blanks.
//!
//! Measuring each token to the nearest of its homes lets them all claim the same one. Instead, a
//! label scores the *energy distance* between its tokens and its homes: the distances from every
//! token to every home, less those between the tokens. So homes attract tokens, and tokens repel
//! each other. For a label that stands once, it is just the distance from home.
//!
//! A dead end must also be filled from the bottom, so the slides in and out of it count again.

use super::{BeamGuide, Tokens};
use crate::graph::Adjacency;

/// What a slide that a dead end demands counts for.
const DEAD_END_WEIGHT: i32 = 2;

pub(super) struct EnergyDistance<'a> {
    goal: &'a Tokens,
    /// By cell and cell. Those in different parts are 0 apart, since no slide changes that.
    distances: Vec<Vec<i16>>,
    /// By token and cell: the sum of the distances to its homes.
    attractions: Vec<Vec<i32>>,
    /// The cells of each, from its bottom up to the last before a junction.
    dead_ends: Vec<Vec<usize>>,
    /// By cell: the number of its dead end.
    dead_end_of: Vec<Option<usize>>,
}

impl<'a> EnergyDistance<'a> {
    pub(super) fn new(graph: &Adjacency<usize>, distances: &[Vec<u32>], goal: &'a Tokens) -> Self {
        let near =
            |row: &Vec<u32>| row.iter().map(|&far| i16::try_from(far).unwrap_or(0)).collect();
        let distances: Vec<Vec<i16>> = distances.iter().map(near).collect();
        let mut attractions = vec![vec![0; goal.len()]; goal.len() + 1];
        for (&token, from_home) in goal.iter().zip(&distances) {
            let sums = attractions[usize::from(token)].iter_mut();
            sums.zip(from_home).for_each(|(sum, &distance)| *sum += i32::from(distance));
        }
        let bottoms = (0..goal.len()).filter(|&cell: &usize| graph[cell].len() == 1);
        let dead_ends = Vec::from_iter(bottoms.map(|bottom: usize| dead_end(graph, bottom)));
        let dead_end_of = |cell: usize| dead_ends.iter().position(|cells| cells.contains(&cell));
        let dead_end_of = (0..goal.len()).map(dead_end_of).collect();
        Self { goal, distances, attractions, dead_ends, dead_end_of }
    }

    /// The slides that take out of a dead end each token above a wrong one, and bring in the right.
    fn slides_demanded(&self, cells: &[usize], position: &Tokens) -> i32 {
        let [mut here, mut wanted] = [position, self.goal].map(|position| {
            let depths = (1..=cells.len() as i32).rev();
            let all = cells.iter().zip(depths).map(move |(&cell, depth)| (position[cell], depth));
            all.filter(|&(token, _): &(u8, i32)| token != 0).peekable()
        });
        while here.next_if(|a| wanted.next_if(|b| a.0 == b.0).is_some()).is_some() {}
        here.chain(wanted).map(|(_, depth): (u8, i32)| depth).sum()
    }
}

fn dead_end(graph: &Adjacency<usize>, bottom: usize) -> Vec<usize> {
    let mut cells = vec![bottom];
    while let Some(&next) = graph[cells[cells.len() - 1]].iter().find(|next| !cells.contains(next))
        && graph[next].len() == 2
    {
        cells.push(next);
    }
    cells
}

impl BeamGuide for EnergyDistance<'_> {
    fn change(&self, before: &Tokens, after: &Tokens, path: &[u8]) -> i32 {
        let (to, from) = (usize::from(path[0]), usize::from(path[1]));
        let token = before[from];
        let attractions = &self.attractions[usize::from(token)];
        let distances = self.distances[to].iter().zip(&self.distances[from]);
        let further =
            |(&other, (now, was)): (&u8, (&i16, &i16))| i16::from(other == token) * (now - was);
        // The sum takes in the token's own cell, which it is one move from afterwards.
        let spread = before.iter().zip(distances).map(further).sum::<i16>() - 1;
        let demand = self.dead_end_of[to].or(self.dead_end_of[from]).map_or(0, |number: usize| {
            let cells = &self.dead_ends[number];
            self.slides_demanded(cells, after) - self.slides_demanded(cells, before)
        });
        attractions[to] - attractions[from] - i32::from(spread) + DEAD_END_WEIGHT * demand
    }
}
