//! Carries the states across the board, one edge at a time.
//!
//! A state either skips the edge and keeps its pattern, or takes it, which adds a constant to the
//! pattern. Both keep the patterns sorted. So a step is a merge of two streams over the same
//! chunks: it hashes no pattern, reads and writes memory in order, and splits between threads at
//! any pattern.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use num_bigint::BigUint;

use super::pairing::{MOST_ENDS, PairingMemo};
use super::plan::{Degrees, SweepStep, too_wide};
use super::states::{Chunk, ChunkWriter};
use crate::host::Budget;
use crate::outcome::Stop;

/// How much a thread reads at a time.
const TASK_BYTES: u64 = 512 << 10;

/// The number of ways to choose edges that make one cycle through every cell.
pub(super) fn sweep(steps: &[SweepStep], budget: &Budget) -> Result<BigUint, Stop> {
    let (memo, live) = (PairingMemo::new(), AtomicU64::new(0));
    let mut chunks = vec![Chunk::first(&live)];
    for (done, step) in steps.iter().enumerate() {
        budget.report("counting", done as u64, steps.len() as u64);
        let writer = || ChunkWriter::new(&memo, &live);
        let written = budget.share(divide(chunks, step).into_iter(), writer, |writer, task| {
            budget.check()?;
            // The allocator holds on to some of what is freed.
            budget.fit(live.load(Relaxed) / 8 * 9 + memo.bytes())?;
            task.run(step, writer)
        })?;
        chunks = written.into_iter().flatten().collect();
    }
    // Every cell has left the frontier, so there is at most one state.
    Ok(chunks.iter().flat_map(|chunk| chunk.buckets(|_| true)).map(|bucket| bucket.count()).sum())
}

/// The patterns in a range after a step, and the chunks that lead to them. A chunk is freed with
/// the last task that holds it.
struct SweepTask<'a> {
    patterns: Range<Degrees>,
    skipping: Vec<Arc<Chunk<'a>>>,
    taking: Vec<Arc<Chunk<'a>>>,
}

/// Cuts a step into tasks of about equal work.
fn divide<'a>(chunks: Vec<Chunk<'a>>, step: &SweepStep) -> Vec<SweepTask<'a>> {
    let chunks: Vec<_> = chunks.into_iter().map(Arc::new).collect();
    let skipping: Vec<_> = chunks.iter().map(|chunk| chunk.least_pattern()).collect();
    let taking: Vec<_> = skipping.iter().map(|&pattern| step.take(pattern)).collect();
    let sizes = chunks.iter().map(|chunk| chunk.bytes()).cycle();
    let mut starts: Vec<_> = skipping.iter().chain(&taking).copied().zip(sizes).collect();
    starts.sort();

    let (mut cuts, mut work) = (vec![Degrees::EMPTY], 0);
    for (pattern, bytes) in starts {
        if work >= TASK_BYTES {
            cuts.push(pattern);
            work = 0;
        }
        work += bytes;
    }
    cuts.push(Degrees::BEYOND);
    let overlapping = |starts: &[Degrees], cut: &[Degrees]| {
        let first = starts.partition_point(|&start| start <= cut[0]).saturating_sub(1);
        chunks[first..starts.partition_point(|&start| start < cut[1]).max(first)].to_vec()
    };
    let task = |cut: &[Degrees]| SweepTask {
        patterns: cut[0]..cut[1],
        skipping: overlapping(&skipping, cut),
        taking: overlapping(&taking, cut),
    };
    cuts.windows(2).map(task).collect()
}

impl<'a> SweepTask<'a> {
    fn run(self, step: &SweepStep, writer: &mut ChunkWriter<'a>) -> Result<Vec<Chunk<'a>>, Stop> {
        let skips = |pattern| self.patterns.contains(&pattern) && step.may_skip(pattern);
        let takes = |pattern| self.patterns.contains(&step.take(pattern)) && step.may_take(pattern);
        let mut skipping = self.skipping.iter().flat_map(|chunk| chunk.buckets(skips)).peekable();
        for taken in self.taking.iter().flat_map(|chunk| chunk.buckets(takes)) {
            let pattern = step.take(taken.pattern);
            while let Some(kept) = skipping.next_if(|kept| kept.pattern < pattern) {
                writer.copy(step.retire(kept.pattern), kept);
            }
            let kept = skipping.next_if(|kept| kept.pattern == pattern);
            let change = step.change(taken.pattern);
            if change.ends_after() > MOST_ENDS {
                return Err(too_wide());
            }
            writer.merge(step.retire(pattern), kept.unwrap_or_default(), taken, change);
        }
        for kept in skipping {
            writer.copy(step.retire(kept.pattern), kept);
        }
        Ok(writer.finish())
    }
}
