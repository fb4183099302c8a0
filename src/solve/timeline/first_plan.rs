//! A first plan: the tokens are put on an empty board one by one (prioritised planning).
//!
//! Where homes lie close together, the inner ones must be filled before the outer. So the token goes first
//! whose home lies deepest among the others, and of those the one that has farthest to go.
//!
//! An early route knows nothing of the tokens still to come, and may leave one of them no way. Then a token
//! is taken off the board again, near the place where the way is blocked, and has the next turn.

use std::cmp::Reverse;

use super::aims::Aim;
use super::planner::Planner;
use super::route_search::Blocked;
use super::schedule::TokenId;
use crate::board::Cell;
use crate::graph;
use crate::outcome::Stop;

/// The longest detour that a token may make at first. It grows by as much each time that the token
/// finds no route.
const DETOUR_PER_TRY: usize = 8;

/// How many nodes the searches may make for each token and each slide that it needs, and the most
/// in all. A plan for a board that is half full takes about 100 for each.
const NODES_PER_SLIDE: u64 = 1000;
const MOST_NODES: u64 = 200_000_000;

/// Gives every token an aim and a route, or returns `false` once that is taking too much work.
pub(super) fn insert_all(planner: &mut Planner) -> Result<bool, Stop> {
    planner.assign_aims()?;
    let tokens = planner.starts.len();
    let slides: u64 = planner.distances.iter().map(|&distance| 1 + distance as u64).sum();
    let allowance = MOST_NODES.min(NODES_PER_SLIDE * slides);
    let mut waiting = in_order(planner);
    waiting.reverse();
    let mut tries = vec![0; tokens];
    while let Some(token) = waiting.pop() {
        for failures in 0.. {
            planner.between_steps()?;
            // The allowance is paid out as tokens are placed, so that a hopeless plan ends early.
            let share = (tokens - waiting.len() + tokens / 8) as u64;
            if planner.nodes() > allowance * share / tokens as u64 {
                return Ok(false);
            }
            let most_detour = DETOUR_PER_TRY * (1 + tries[token]);
            let Err(blocked) = planner.insert(token, most_detour) else { break };
            tries[token] += 1;
            if let Some(other) = obstacle(planner, token, blocked, failures) {
                planner.schedule.remove(other);
                waiting.push(other);
            }
        }
    }
    Ok(true)
}

/// The tokens, from the first to insert to the last.
fn in_order(planner: &Planner) -> Vec<TokenId> {
    let mut is_home = vec![false; planner.graph.len()];
    planner.aims.iter().filter_map(|aim| aim.home()).for_each(|home| is_home[home.index()] = true);
    let others = (0..is_home.len()).filter(|&cell| !is_home[cell]).map(Cell::new);
    let depths = graph::distances(planner.graph, others);
    let mut tokens = Vec::from_iter(0..planner.starts.len());
    tokens.sort_by_key(|&token| {
        let depth = planner.aims[token].home().map_or(0, |home| depths[home.index()]);
        Reverse((depth, planner.distances[token]))
    });
    tokens
}

/// A token that may be in the way of `token`: the last to visit its home, or the first to visit its start.
/// The more `failures` there have been in a row, the farther from those cells it looks.
fn obstacle(
    planner: &mut Planner,
    token: TokenId,
    blocked: Blocked,
    failures: usize,
) -> Option<TokenId> {
    // A token that seems shut out from its home may as well be walled in at its start.
    let suspects_home =
        blocked == Blocked::ShutOut && (failures < 2 || planner.random.below(3) > 0);
    (failures..failures + 8).find_map(|reach| {
        let stay = match planner.aims[token] {
            Aim::Home(home) if suspects_home => {
                let cell = planner.near(home, reach);
                planner.schedule.stays(cell).last()
            }
            _ => {
                let cell = planner.near(planner.starts[token], reach);
                planner.schedule.stays(cell).first()
            }
        };
        Some(stay?.token)
    })
}
