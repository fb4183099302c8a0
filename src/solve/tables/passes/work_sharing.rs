//! Spreads a pass over threads: whenever one is idle, a busy one gives it half of its nodes.

use std::ops::ControlFlow::{self, Break, Continue};

use crate::host::cpu::InstructionSet;
use crate::host::work_pool::WorkPool;
use crate::solve::search::{POLL_INTERVAL, Poll};
use crate::solve::tables::kernel::NodeStack;
use crate::solve::tables::pruning::SlideTransition;

/// A pass that is still going after this many polls is worth starting threads for.
const POLLS_ALONE: usize = 4;

/// Says how many threads a pass may have just now.
pub(super) type ThreadShare<'a> = &'a dyn Fn() -> usize;

/// Why a search ended with nodes to spare.
pub(crate) enum EarlyEnd {
    /// It reached the bound, by a way that begins with these slides.
    Goal(Vec<SlideTransition>),
    Interrupted,
}

/// Searches everything below `stack`, unless it ends early.
pub(super) fn search<'a, const GROUPS: usize>(
    mut stack: NodeStack<'a, GROUPS>,
    threads: ThreadShare,
    poll: Poll,
) -> Option<EarlyEnd> {
    let mut polls = 0;
    while polls < POLLS_ALONE || threads() == 1 {
        if let Break(end) = search_and_poll(&mut stack, poll) {
            return end;
        }
        polls = polls.saturating_add(1);
    }
    let work = |mut stack: NodeStack<'a, GROUPS>, pool: &WorkPool<NodeStack<'a, GROUPS>>| {
        while !pool.is_closed() {
            if let Break(end) = search_and_poll(&mut stack, poll) {
                return end;
            }
            if pool.has_idle_thread() {
                pool.add(stack.split_off_half());
            }
        }
        None
    };
    let ends = WorkPool::run(stack, threads(), work);
    ends.into_iter().max_by_key(|end| matches!(end, EarlyEnd::Goal(_)))
}

/// Breaks with `None` if the stack is then empty.
pub(super) fn search_and_poll<const GROUPS: usize>(
    stack: &mut NodeStack<GROUPS>,
    poll: Poll,
) -> ControlFlow<Option<EarlyEnd>> {
    let progress = stack.search(POLL_INTERVAL, InstructionSet::best());
    let should_stop = poll(progress.generated).is_break();
    match progress.first_slides {
        Some(slides) => Break(Some(EarlyEnd::Goal(slides))),
        None if stack.is_empty() => Break(None),
        None if should_stop => Break(Some(EarlyEnd::Interrupted)),
        None => Continue(()),
    }
}
