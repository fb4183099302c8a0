//! One pass of iterative-deepening A* (Korf, 1985): a depth-first search that holds only its path.

use super::pass::{Estimate, POLL_INTERVAL, PassEnd, Poll};
use crate::host::Budget;
use crate::outcome::Stop;
use crate::slide::Rules;

/// A move on the path, with what is needed to go on from the position before it.
struct Step<R: Rules> {
    made: R::Move,
    cursor: R::Cursor,
    estimate: usize,
}

/// Looks for a solution of at most `bound` moves, given that there is none shorter.
pub(crate) fn pass<R: Rules>(
    rules: &R,
    guide: &impl Estimate<R>,
    mut state: R::State,
    bound: usize,
    budget: &Budget,
    poll: Poll,
) -> Result<PassEnd<Vec<R::Move>>, Stop> {
    if rules.is_solved(&state) {
        return Ok(PassEnd::Solved(Vec::new()));
    }
    let mut path: Vec<Step<R>> = Vec::new();
    let (mut cursor, mut estimate) = (R::Cursor::default(), guide.of(&state, budget)?);
    let (mut next_bound, mut unpolled) = (usize::MAX, 0);
    let end = loop {
        let Some(made) = rules.next_move(&state, &mut cursor) else {
            let Some(last) = path.pop() else { break PassEnd::Refuted { next_bound } };
            rules.unmake(&mut state, last.made);
            (cursor, estimate) = (last.cursor, last.estimate);
            continue;
        };
        if path.last().is_some_and(|last| rules.is_redundant(last.made, made)) {
            continue;
        }
        unpolled += 1;
        if unpolled == POLL_INTERVAL && poll(std::mem::take(&mut unpolled)).is_break() {
            break PassEnd::Interrupted;
        }
        let after = guide.after(rules, &mut state, estimate, made, budget)?;
        let total = path.len() + 1 + after;
        if total > bound {
            next_bound = next_bound.min(total);
            continue;
        }
        rules.make(&mut state, made);
        path.push(Step { made, cursor: std::mem::take(&mut cursor), estimate });
        estimate = after;
        if estimate == 0 && rules.is_solved(&state) {
            break PassEnd::Solved(path.iter().map(|step| step.made).collect());
        }
    };
    let _ = poll(unpolled);
    Ok(end)
}
