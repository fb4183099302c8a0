//! Carries the states across the board, one edge at a time.
//!
//! A state either skips the edge and keeps its degrees, or takes it, which adds a constant to them.
//! Both keep the buckets sorted. So a step is a merge of two streams over the same chunks: it
//! hashes no degrees, reads and writes memory in order, and splits between threads at any bucket.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use num_bigint::BigUint;

use super::pairing::{MOST_ENDS, PairingMemo};
use super::plan::{Degrees, SweepStep, too_wide};
use super::states::Chunk;
use super::writer::ChunkWriter;
use crate::host::Budget;
use crate::host::cpu::with_best_instructions;
use crate::outcome::Stop;

/// How much a thread reads at a time.
const TASK_BYTES: u64 = 512 << 10;

/// The states at one point of a sweep: those that have taken an even number of odd edges, and the
/// others. Most networks have no odd edges.
pub(super) type Stage<'a> = [Vec<Arc<Chunk<'a>>>; 2];

pub(super) fn first_stage(live_bytes: &AtomicU64) -> Stage<'_> {
    [vec![Arc::new(Chunk::initial(live_bytes))], Vec::new()]
}

/// The number of ways to choose edges that make one cycle through every vertex, and of which an
/// even number are odd edges, unless that `is_odd`.
pub(super) fn count_cycles(
    steps: &[SweepStep],
    is_odd: bool,
    budget: &Budget,
) -> Result<BigUint, Stop> {
    let memo = PairingMemo::new();
    let live_bytes = AtomicU64::new(0);
    let stage = carry(first_stage(&live_bytes), steps, 0..steps.len(), &memo, &live_bytes, budget)?;
    // Every vertex has left the frontier, so there is at most one state.
    let buckets = stage[usize::from(is_odd)].iter().flat_map(|chunk| chunk.buckets(|_| true));
    Ok(buckets.map(|bucket| bucket.count(0)).sum())
}

/// The states after the `steps` in a `range`, given the `stage` before them.
pub(super) fn carry<'a>(
    mut stage: Stage<'a>,
    steps: &[SweepStep],
    range: Range<usize>,
    memo: &PairingMemo,
    live_bytes: &'a AtomicU64,
    budget: &Budget,
) -> Result<Stage<'a>, Stop> {
    for done in range {
        budget.report("counting", done as u64, steps.len() as u64);
        stage = advance(stage, &steps[done], memo, live_bytes, budget)?;
    }
    Ok(stage)
}

/// The memory that chunks of this many `live_bytes` take. An eighth is added, since the allocator
/// holds on to some of what is freed.
pub(super) fn bytes_held(live_bytes: &AtomicU64) -> u64 {
    live_bytes.load(Relaxed) / 8 * 9
}

/// The states after `step`. Those before it are freed as it goes, unless the caller keeps them.
pub(super) fn advance<'a>(
    stage: Stage<'a>,
    step: &SweepStep,
    memo: &PairingMemo,
    live_bytes: &'a AtomicU64,
    budget: &Budget,
) -> Result<Stage<'a>, Stop> {
    let [even, odd] = [0, 1].map(|parity: usize| {
        divide(&stage[parity], &stage[parity ^ usize::from(step.is_odd)], step)
    });
    drop(stage);
    let run = |tasks: Vec<SweepTask<'a>>| run_tasks(tasks, step, memo, live_bytes, budget);
    Ok([run(even)?, run(odd)?])
}

fn run_tasks<'a>(
    tasks: Vec<SweepTask<'a>>,
    step: &SweepStep,
    memo: &PairingMemo,
    live_bytes: &'a AtomicU64,
    budget: &Budget,
) -> Result<Vec<Arc<Chunk<'a>>>, Stop> {
    if tasks.is_empty() {
        return Ok(Vec::new());
    }
    let new_writer = || ChunkWriter::new(memo, live_bytes);
    let written = budget.share(tasks.into_iter(), new_writer, |writer, task| {
        budget.check()?;
        budget.fit(bytes_held(live_bytes) + memo.bytes())?;
        with_best_instructions(
            #[inline(always)]
            || task.merge_streams(step, writer),
        )
    })?;
    Ok(written.into_iter().flatten().map(Arc::new).collect())
}

/// A range of degrees after a step, and the chunks that lead there in each stream. A chunk is freed
/// with the last task that holds it.
struct SweepTask<'a> {
    range: Range<Degrees>,
    skipping: Vec<Arc<Chunk<'a>>>,
    taking: Vec<Arc<Chunk<'a>>>,
}

/// Cuts a step into tasks of about equal work. The states of some chunks skip the edge, and those of
/// the same or others take it.
fn divide<'a>(
    skippers: &[Arc<Chunk<'a>>],
    takers: &[Arc<Chunk<'a>>],
    step: &SweepStep,
) -> Vec<SweepTask<'a>> {
    if skippers.is_empty() && takers.is_empty() {
        return Vec::new();
    }
    // By chunk: where it begins in each stream.
    let skipping: Vec<Degrees> = skippers.iter().map(|chunk| chunk.first_degrees()).collect();
    let taking: Vec<Degrees> =
        takers.iter().map(|chunk| step.take(chunk.first_degrees())).collect();

    let sizes = skippers.iter().chain(takers).map(|chunk| chunk.bytes());
    let mut starts: Vec<(Degrees, u64)> =
        skipping.iter().chain(&taking).copied().zip(sizes).collect();
    starts.sort_unstable();
    let mut cuts = vec![Degrees::ZERO];
    let mut bytes_since_cut = 0;
    for (degrees, bytes) in starts {
        if bytes_since_cut >= TASK_BYTES {
            cuts.push(degrees);
            bytes_since_cut = 0;
        }
        bytes_since_cut += bytes;
    }
    cuts.push(Degrees::BEYOND);

    let overlapping = |chunks: &[Arc<Chunk<'a>>], starts: &[Degrees], range: &Range<Degrees>| {
        let first = starts.partition_point(|&start| start <= range.start).saturating_sub(1);
        let end = starts.partition_point(|&start| start < range.end);
        chunks[first..end.max(first)].to_vec()
    };
    let task = |range: Range<Degrees>| SweepTask {
        skipping: overlapping(skippers, &skipping, &range),
        taking: overlapping(takers, &taking, &range),
        range,
    };
    cuts.windows(2).map(|pair| task(pair[0]..pair[1])).collect()
}

impl<'a> SweepTask<'a> {
    #[inline(always)]
    fn merge_streams(
        self,
        step: &SweepStep,
        writer: &mut ChunkWriter<'a, '_>,
    ) -> Result<Vec<Chunk<'a>>, Stop> {
        let skips = |before: Degrees| self.range.contains(&before) && step.may_skip(before);
        let takes =
            |before: Degrees| self.range.contains(&step.take(before)) && step.may_take(before);
        let mut skip_stream =
            self.skipping.iter().flat_map(|chunk| chunk.buckets(skips)).peekable();
        for taking in self.taking.iter().flat_map(|chunk| chunk.buckets(takes)) {
            let degrees = step.take(taking.degrees);
            while let Some(skipping) = skip_stream.next_if(|bucket| bucket.degrees < degrees) {
                writer.copy(step.retire(skipping.degrees), skipping);
            }
            let skipping = skip_stream.next_if(|bucket| bucket.degrees == degrees);
            let change = step.pairing_change(taking.degrees);
            if change.ends_after() > MOST_ENDS {
                return Err(too_wide());
            }
            writer.merge(step.retire(degrees), skipping.unwrap_or_default(), taking, change);
        }
        for skipping in skip_stream {
            writer.copy(step.retire(skipping.degrees), skipping);
        }
        Ok(writer.finish())
    }
}
