//! One pass of iterative-deepening A* (Korf, 1985): a depth-first search that holds only its path.

use super::pass::{Cost, Estimate, POLL_INTERVAL, PassEnd, Poll};
use super::watcher::{Child, Watcher};
use crate::host::Budget;
use crate::outcome::Stop;
use crate::slide::Rules;

/// A path is checked against the memory limit each time it grows by so many moves. Only an estimate that
/// is far too high lets it get that long.
const MOVES_PER_MEMORY_CHECK: usize = 1 << 12;

/// A move on the path, with what is needed to go on from the position before it.
struct Step<R: Rules, C> {
    made: R::Move,
    cursor: R::Cursor,
    estimate: C,
}

/// Looks for a solution of at most `bound` moves, given that there is none shorter.
pub(crate) fn pass<R: Rules>(
    rules: &R,
    guide: &impl Estimate<R>,
    state: R::State,
    bound: usize,
    budget: &Budget,
    poll: Poll,
) -> Result<PassEnd<Vec<R::Move>>, Stop> {
    watched_pass(rules, guide, (), state, bound, budget, poll)
}

/// Looks for a solution among the paths on which no depth plus estimate is beyond `bound`.
pub(crate) fn watched_pass<R: Rules, C: Cost>(
    rules: &R,
    guide: &impl Estimate<R, C>,
    mut watcher: impl Watcher<R>,
    mut state: R::State,
    bound: C,
    budget: &Budget,
    poll: Poll,
) -> Result<PassEnd<Vec<R::Move>, C>, Stop> {
    let (mut cursor, mut estimate) = (R::Cursor::default(), guide.of(&state, budget)?);
    watcher.begin(estimate.to_f64())?;
    if rules.is_solved(&state) {
        watcher.solved(0);
        return Ok(PassEnd::Solved(Vec::new()));
    }
    watcher.expand(0);
    let mut path: Vec<Step<R, C>> = Vec::new();
    let (mut next_bound, mut unpolled) = (C::MAX, 0);
    let mut search = || loop {
        let Some(made) = rules.next_move(&state, &mut cursor) else {
            let Some(last) = path.pop() else { return Ok(PassEnd::Refuted { next_bound }) };
            rules.unmake(&mut state, last.made);
            (cursor, estimate) = (last.cursor, last.estimate);
            continue;
        };
        if path.last().is_some_and(|last| rules.is_redundant(last.made, made)) {
            continue;
        }
        unpolled += 1;
        if unpolled == POLL_INTERVAL && poll(std::mem::take(&mut unpolled)).is_break() {
            return Ok(PassEnd::Interrupted);
        }
        let (depth, after) =
            (path.len() + 1, guide.after(rules, &mut state, estimate, made, budget)?);
        let child = Child { parent: depth - 1, slot: depth, estimate: after.to_f64() };
        watcher.generate(rules, &state, made, child)?;
        let total = after.plus(depth);
        if total > bound {
            next_bound = if total < next_bound { total } else { next_bound };
            continue;
        }
        if depth.is_multiple_of(MOVES_PER_MEMORY_CHECK) {
            // While the path doubles its room it holds three times its length, and a cursor may hold more.
            budget.fit(4 * depth as u64 * size_of::<Step<R, C>>() as u64 + watcher.bytes())?;
        }
        rules.make(&mut state, made);
        path.push(Step { made, cursor: std::mem::take(&mut cursor), estimate });
        watcher.frontier(depth + 1);
        estimate = after;
        if estimate.may_be_solved() && rules.is_solved(&state) {
            watcher.solved(depth);
            return Ok(PassEnd::Solved(path.iter().map(|step| step.made).collect()));
        }
        watcher.expand(depth);
    };
    let end = search();
    let _ = poll(unpolled);
    end
}
