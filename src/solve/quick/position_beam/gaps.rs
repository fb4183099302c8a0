//! The guide for a lone blank in corridors: how far apart the homes of neighbouring tokens are.
//!
//! A walk through a corridor moves every token in it, so distances from home jump about and tell
//! little. But it keeps the tokens in their order, and changes only who is next to whom at the
//! corridor's ends. This is the gap heuristic of pancake sorting, with each gap counted by its
//! size.

use super::{BeamGuide, Tokens};
use crate::graph::Adjacency;

pub(super) struct Gaps {
    edges: Vec<[u8; 2]>,
    /// By the two tokens on an edge: the fewest cells between a home of each. It is 0 for a blank.
    gaps: Vec<[u8; 256]>,
}

impl Gaps {
    pub(super) fn new(graph: &Adjacency<usize>, distances: &[Vec<u32>], goal: &Tokens) -> Self {
        let mut gaps = vec![[u8::MAX; 256]; 256];
        for (a, row) in goal.iter().zip(distances) {
            for (b, &distance) in goal.iter().zip(row) {
                let between = if *a == 0 || *b == 0 { 0 } else { distance.saturating_sub(1) };
                let gap = &mut gaps[usize::from(*a)][usize::from(*b)];
                *gap = between.min((*gap).into()) as u8;
            }
        }
        let edges_of =
            |a: usize| graph[a].iter().filter(move |&&b| a < b).map(move |&b| [a as u8, b as u8]);
        Self { edges: (0..graph.len()).flat_map(edges_of).collect(), gaps }
    }
}

impl BeamGuide for Gaps {
    fn change(&self, before: &Tokens, after: &Tokens, _: &[u8]) -> i32 {
        let gap = |position: &Tokens, edge: [u8; 2]| {
            let [a, b] = edge.map(|cell: u8| usize::from(position[usize::from(cell)]));
            i32::from(self.gaps[a][b])
        };
        self.edges.iter().map(|&edge: &[u8; 2]| gap(after, edge) - gap(before, edge)).sum()
    }
}
