//! Estimates the size of a pass without making it, by Knuth's method (1975) with many probes at once.
//!
//! The tree is followed a depth at a time. Where a depth has too many nodes, each is kept with some
//! probability, and its *weight*, the number of nodes that it stands for, is divided by that. So the sum of
//! all weights is right on average, whatever the probabilities. It varies least if they follow the sizes of
//! the nodes' subtrees, which grow exponentially with the slack.

use std::ops::ControlFlow::{self, Continue};

use crate::random::Random;
use crate::solve::search::Poll;
use crate::solve::tables::kernel::{BeamNodes, TableReading, with_node_size};

/// One more of slack multiplies a subtree by about the blank's number of ways on, which is 2.2 on 5x5. On a
/// thin board it is taken to be this much.
const LEAST_GROWTH: f64 = 1.5;

/// The sample ends at a depth that adds less than this share to the total.
const NEGLIGIBLE: f64 = 0.002;

/// About how many nodes a pass from `start` expands, from `width` of them at each depth. The error falls with the
/// square root of the width. Breaks if `poll` does.
pub(super) fn pass_size(
    start: &TableReading,
    bound: u32,
    width: usize,
    poll: Poll,
) -> ControlFlow<(), f64> {
    with_node_size!(start.group_count(), sample(start, bound, width, poll))
}

fn sample<const GROUPS: usize>(
    start: &TableReading,
    bound: u32,
    width: usize,
    poll: Poll,
) -> ControlFlow<(), f64> {
    let Some(mut nodes) = BeamNodes::<GROUPS>::new(start, bound) else { return Continue(0.0) };
    let puzzle = start.tables().plan().puzzle();
    let growth = ((2 * puzzle.edge_count()) as f64 / puzzle.len() as f64 - 1.0).max(LEAST_GROWTH);
    let shrinkage: [f64; 64] = std::array::from_fn(|lost| growth.powi(-(lost as i32)));
    let shrunk = |lost: u32| shrinkage[(lost as usize).min(shrinkage.len() - 1)];
    let mut random = Random::new(width as u64);
    let (mut weights, mut waiting, mut total) = (vec![1.0], vec![0], 1.0);
    for _ in 0..bound {
        let mut child_weights = Vec::with_capacity(4 * waiting.len());
        while !waiting.is_empty() {
            let generated = nodes.expand(&mut waiting, |child| {
                child_weights.push(weights[child.origin().parent as usize]);
                child.keep_at(child_weights.len() - 1);
            });
            poll(generated as u64)?;
        }
        nodes.descend();
        weights = child_weights;
        let added: f64 = weights.iter().sum();
        total += added;
        if added < NEGLIGIBLE * total {
            break;
        }
        // The tightest view ahead decides, and the loosest behind; but the others count a little.
        let subtree = |place: u32| {
            let (ahead, behind) = nodes.slacks(place).split_at(start.views_ahead());
            let behind = behind.iter().map(|&slack| shrunk(bound.saturating_sub(slack)));
            let ahead: f64 = ahead.iter().map(|&slack| shrunk(slack)).sum();
            nodes.choices(place) as f64 * behind.reduce(|a, b| a + b).unwrap_or(1.0) / ahead
        };
        waiting = thin_out(&mut weights, subtree, width, &mut random);
    }
    Continue(total)
}

/// Chooses at most about `width` places by systematic sampling, and raises their weights to make up for the
/// others.
fn thin_out(
    weights: &mut [f64],
    subtree: impl Fn(u32) -> f64,
    width: usize,
    random: &mut Random,
) -> Vec<u32> {
    if weights.len() <= width {
        return (0..weights.len() as u32).collect();
    }
    let shares =
        Vec::from_iter((0..).zip(&*weights).map(|(place, weight)| weight * subtree(place)));
    let scale = width as f64 / shares.iter().sum::<f64>();
    let mut credit = random.next_u64() as f64 / u64::MAX as f64;
    let mut kept = Vec::with_capacity(width + 1);
    for (place, (weight, share)) in (0..).zip(weights.iter_mut().zip(shares)) {
        let probability = (scale * share).min(1.0);
        credit += probability;
        if credit >= 1.0 {
            credit -= 1.0;
            *weight /= probability;
            kept.push(place);
        }
    }
    kept
}
