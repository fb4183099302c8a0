//! Counts the shortest solutions of a position in one depth-first search.
//!
//! It is the last pass of IDA*, run to its end, with the count of each position remembered under its
//! hash. Where the estimate is close to the distance, this is far quicker than
//! [`ShortestLayers`](super::ShortestLayers), which needs a proof for each position. It does not look
//! for moves that [lengthen](Rules::lengthens) one another.

use rustc_hash::FxHashMap;

use super::pass::Estimate;
use crate::host::Budget;
use crate::outcome::Stop;
use crate::slide::Rules;

/// The search gives up after entering so many positions, and so many more for each move.
const MOST_POSITIONS: usize = 1 << 13;
const POSITIONS_PER_MOVE: usize = 16;

/// A move, with the estimate and the hash of the position that it leads to.
struct Child<Move> {
    made: Move,
    estimate: usize,
    hash: u64,
}

/// A position on the search's path.
#[derive(Clone, Copy)]
struct Step<Move> {
    /// What led to it, unless it is the start.
    made: Option<Move>,
    hash: u64,
    /// Where its children begin among the untried ones.
    first_untried: usize,
    /// The solutions found from it so far.
    ways: u64,
}

/// The number of shortest solutions of `state`, which is at `distance`, unless they are too many or
/// the search is long. `hash_change` tells which bits of a Zobrist hash a move flips.
pub(crate) fn count_depth_first<R: Rules>(
    rules: &R,
    guide: &impl Estimate<R>,
    hash_change: impl Fn(&R::State, R::Move) -> u64,
    mut state: R::State,
    distance: usize,
    budget: &Budget,
) -> Result<Option<u64>, Stop> {
    let mut path = vec![Step { made: None, hash: 0, first_untried: 0, ways: 0 }];
    let mut untried = Vec::new();
    // By hash and moves made.
    let mut known: FxHashMap<(u64, usize), u64> = FxHashMap::default();
    let mut estimate = guide.of(&state, budget)?;
    for entered in 0..MOST_POSITIONS + POSITIONS_PER_MOVE * distance {
        budget.check_at(entered)?;
        let depth = path.len() - 1;
        path[depth].ways = u64::from(depth == distance && rules.is_solved(&state));
        let parent_hash = depth.checked_sub(1).map(|parent| path[parent].hash);
        let mut cursor = R::Cursor::default();
        while let Some(made) = rules.next_move(&state, &mut cursor) {
            let estimate = guide.after(rules, &mut state, estimate, made, budget)?;
            if depth + estimate < distance {
                let hash = path[depth].hash ^ hash_change(&state, made);
                untried.extend((Some(hash) != parent_hash).then_some(Child {
                    made,
                    estimate,
                    hash,
                }));
            }
        }
        // Backtracks until a move leads to a position that is not known yet.
        loop {
            let depth = path.len() - 1;
            let step = path[depth];
            let has_more = untried.len() > step.first_untried;
            let found = if let Some(child) = untried.pop_if(|_| has_more) {
                let Some(&ways) = known.get(&(child.hash, depth + 1)) else {
                    rules.make(&mut state, child.made);
                    estimate = child.estimate;
                    let (made, first_untried) = (Some(child.made), untried.len());
                    path.push(Step { made, hash: child.hash, first_untried, ways: 0 });
                    break;
                };
                ways
            } else if let Some(made) = step.made {
                rules.unmake(&mut state, made);
                known.insert((step.hash, depth), step.ways);
                path.pop();
                step.ways
            } else {
                return Ok(Some(step.ways));
            };
            let last = path.len() - 1;
            let Some(total) = path[last].ways.checked_add(found) else { return Ok(None) };
            path[last].ways = total;
        }
    }
    Ok(None)
}
