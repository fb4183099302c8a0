//! Shortens a schedule by large-neighbourhood search.
//!
//! A step takes a few tokens off the board: one that makes a detour, and some that it meets. It puts them
//! back one by one, each on its shortest route. If they then make more slides than before, the old routes
//! return. Routes that are only as good as the old ones stay, so the schedule keeps changing even while it
//! gets no shorter.

use super::planner::Planner;
use super::schedule::{FOREVER, Step, TokenId};
use crate::outcome::Stop;
use crate::slide::Slide;

/// A step replans at most this many tokens. Larger groups seldom all find a route, and gain no
/// more.
const LARGEST_GROUP: usize = 3;

/// How many tokens are drawn at random to find one that makes a detour.
const DRAWS: usize = 64;

/// Tokens meet if they come within this many slides of each other.
const REACH: usize = 4;

/// The first round takes at most this much work, which is under two seconds.
const LONGEST_FIRST_ROUND: u64 = 16_000_000;

/// A round has paid if it saves more than one slide in this many.
const SLIDES_PER_SAVING: usize = 2000;

/// How long to go on. Work comes in rounds, each as long as all before it, until one does not pay.
#[derive(Clone, Copy)]
pub(in crate::solve) struct Patience {
    /// The work of the first round, for each slide of the schedule.
    work_per_slide: u64,
    most_work: u64,
    /// A longer solution would hardly be changed.
    pub(super) most_slides: usize,
}

impl Patience {
    /// At most about half a second.
    pub(in crate::solve) const BRIEF: Self =
        Self { work_per_slide: 200, most_work: 4_000_000, most_slides: 100_000 };

    /// For as long as it pays.
    pub(in crate::solve) const THOROUGH: Self =
        Self { work_per_slide: 20_000, most_work: u64::MAX, most_slides: 2_000_000 };
}

/// The slides of a complete schedule, once they number `bound`, or patience or a limit has run out.
pub(super) fn shorten(mut planner: Planner, bound: usize, patience: Patience) -> Vec<Slide> {
    let first_round = patience.work_per_slide * planner.schedule.len() as u64;
    let (began, mut work) = (planner.work(), first_round.min(LONGEST_FIRST_ROUND));
    loop {
        let length = planner.schedule.len();
        planner.budget.report(&format!("shortening {length} slides"), 0, 0);
        let round = run_until(&mut planner, bound, began + work.min(patience.most_work));
        if round.is_err() || length - planner.schedule.len() <= length / SLIDES_PER_SAVING {
            return planner.schedule.slides();
        }
        work *= 2;
    }
}

/// Makes steps until the schedule has `bound` slides, or the planner has done so much `work` in all.
fn run_until(planner: &mut Planner, bound: usize, work: u64) -> Result<(), Stop> {
    while planner.schedule.len() > bound && planner.work() < work {
        planner.between_steps()?;
        let group = choose_group(planner);
        replan(planner, &group);
    }
    Ok(())
}

/// A token that makes a detour, if one is drawn, and some that it meets, in any order.
fn choose_group(planner: &mut Planner) -> Vec<TokenId> {
    let tokens = planner.starts.len();
    let mut first = planner.random.below(tokens);
    for _ in 0..DRAWS {
        if planner.detour(first) == 0 {
            first = planner.random.below(tokens);
        }
    }
    let mut group = vec![first];
    for _ in 0..planner.random.below(LARGEST_GROUP) {
        let other = met_by(planner, first).filter(|other| !group.contains(other));
        group.extend(other);
    }
    planner.random.shuffle(&mut group);
    group
}

/// A token that is near `token` at some moment, or just before or after it.
fn met_by(planner: &mut Planner, token: TokenId) -> Option<TokenId> {
    let route = planner.schedule.route(token);
    let at_rest = Step { time: FOREVER, ..*route.last()? };
    let Step { cell, time } = *route.get(planner.random.below(route.len() + 1)).unwrap_or(&at_rest);
    let cell = planner.near(cell, REACH);
    let stays = planner.schedule.stays(cell);
    let now = stays.partition_point(|stay| stay.until < time);
    let around = &stays[now.saturating_sub(1)..stays.len().min(now + 2)];
    Some(around.get(planner.random.below(around.len().max(1)))?.token)
}

/// Gives the tokens of `group` new routes, in that order, unless those would be longer in all.
fn replan(planner: &mut Planner, group: &[TokenId]) {
    let length = planner.schedule.len();
    let take_out = |&token: &TokenId| {
        (planner.schedule.remove(token), planner.aims[token], planner.distances[token])
    };
    let before = Vec::from_iter(group.iter().map(take_out));
    group[1..].iter().for_each(|&other| trade_aims(planner, group[0], other));

    let distances: usize = group.iter().map(|&token| planner.distances[token]).sum();
    let spare = (length - planner.schedule.len()).checked_sub(distances);
    let insert = |spare: usize, &token: &TokenId| Some(spare - planner.insert(token, spare).ok()?);
    if spare.and_then(|spare| group.iter().try_fold(spare, insert)).is_some() {
        return;
    }
    for &token in group {
        planner.schedule.remove(token);
    }
    for (&token, (route, aim, distance)) in group.iter().zip(before) {
        planner.schedule.insert(token, route);
        (planner.aims[token], planner.distances[token]) = (aim, distance);
    }
}

/// Lets two tokens of one label trade their aims: always if that brings them nearer, and every other time
/// if it costs at most 2 slides, which it may save in detours.
fn trade_aims(planner: &mut Planner, a: TokenId, b: TokenId) {
    let Planner { position, starts, aims, distances, aim_distances, random, .. } = planner;
    if position[starts[a]] != position[starts[b]] {
        return;
    }
    let for_a = aim_distances.between(starts[a], aims[b]);
    let for_b = aim_distances.between(starts[b], aims[a]);
    let (kept, traded) = (distances[a] + distances[b], for_a + for_b);
    if traded < kept || (traded <= kept + 2 && random.below(2) == 0) {
        aims.swap(a, b);
        (distances[a], distances[b]) = (for_a, for_b);
    }
}
