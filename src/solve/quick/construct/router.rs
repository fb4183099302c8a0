//! Takes one token to a cell, with no care for the other open tokens.
//!
//! This always succeeds with one blank if no open cell disconnects the rest, since the blank can
//! then walk round the token. It succeeds with several if the open cells are one room. There the
//! token takes enough blanks into each corridor to have one to spare at the far end, and at a
//! junction it can always step aside to let more through.

use crate::outcome::Stop;
use crate::solve::quick::graph::Search;
use crate::solve::quick::workspace::{BLANK, Yard};

pub(crate) struct Router {
    /// Distances from the target.
    field: Search,
    /// Whether each cell hangs by a bridge from an earlier one.
    hangs: Vec<bool>,
}

impl Router {
    pub fn new(yard: &Yard, hangs: Vec<bool>) -> Self {
        Self { field: Search::new(&yard.graph), hangs }
    }

    pub fn route(&mut self, yard: &mut Yard, mut at: usize, target: usize) -> Result<(), Stop> {
        self.field.find(&yard.graph, &[target], |cell| cell < yard.open, |v| v.cell == at);
        while at != target {
            yard.poll()?;
            let depth = |cell| self.field.visit(cell).map_or(usize::MAX, |visit| visit.depth);
            let mut ahead = yard.near(at).to_vec();
            ahead.retain(|&next| depth(next) < depth(at));
            if let Some(next) = self.make_way(yard, at, &ahead, target)? {
                yard.slide(at, next);
                at = next;
            } else {
                at = retreat(yard, at, ahead[0]);
                self.field.find(&yard.graph, &[target], |cell| cell < yard.open, |v| v.cell == at);
            }
        }
        Ok(())
    }

    /// Empties one of the cells `ahead`, unless every blank is behind a bridge in the rear.
    fn make_way(
        &self,
        yard: &mut Yard,
        at: usize,
        ahead: &[usize],
        target: usize,
    ) -> Result<Option<usize>, Stop> {
        let (next, at_junction) = (ahead[0], yard.near(at).len() > 2);
        if at_junction && self.hangs[at.max(next)] {
            for _ in 0..shortfall(yard, at, next, blanks_needed(yard, at, next, target)) {
                yard.poll()?;
                if pump(yard, at, next).is_none() {
                    return Ok(None);
                }
            }
        }
        Ok(yard
            .fetch(ahead, Some(at), |_| true)
            .or_else(|| at_junction.then(|| pump(yard, at, next))?.map(|()| next)))
    }
}

/// How many blanks carry a token through the corridor from `at` by `next`: one for each step, and
/// one to spare at a junction.
fn blanks_needed(yard: &Yard, mut at: usize, mut next: usize, target: usize) -> usize {
    let mut steps = 1;
    while next != target {
        let &[a, b] = yard.near(next) else { return steps + 1 };
        (at, next) = (next, if a == at { b } else { a });
        steps += 1;
    }
    steps
}

/// How many blanks to send over the bridge from `at` to `next` to have `needed` there. Blanks far
/// beyond the bridge are not counted if nearer ones can be spared.
fn shortfall(yard: &mut Yard, at: usize, next: usize, needed: usize) -> usize {
    let (mut beyond, mut anywhere, mut reach) = (0, 0, usize::MAX);
    let (sides, open) = (yard.graph.below(at, yard.open), yard.open);
    yard.search.find(
        &yard.graph,
        sides,
        |cell| cell < open && cell != at,
        |visit| {
            if yard.tokens[visit.cell] == BLANK {
                anywhere += 1;
                beyond += usize::from(visit.source == next);
            }
            if anywhere > needed {
                reach = reach.min(2 * visit.depth + 4);
            }
            beyond == needed || visit.depth > reach
        },
    );
    needed - beyond
}

/// Passes one blank by the token on the junction `at`, to the side of `next`.
fn pump(yard: &mut Yard, at: usize, next: usize) -> Option<()> {
    let [aside, sink] = clear_two(yard, at, next)?;
    let enter = |cell| cell < yard.open && cell != at;
    let token = yard.search.find(&yard.graph, &[next], enter, |v| yard.tokens[v.cell] != BLANK);
    if let Some(token) = token {
        let mut way = yard.search.way_back(token.cell);
        way.extend([at, sink]);
        way.reverse();
        yard.slide(at, aside);
        yard.walk(&way);
        yard.slide(aside, at);
    }
    Some(())
}

/// Empties two neighbours of the junction `at` other than `next`, with two blanks from elsewhere
/// than the side of `next`.
fn clear_two(yard: &mut Yard, at: usize, next: usize) -> Option<[usize; 2]> {
    let mut others = yard.near(at).to_vec();
    others.retain(|&cell| cell != next);
    let first = yard.fetch(&others, Some(at), |_| true)?;
    others.retain(|&cell| cell != first);
    if let Some(second) = yard.fetch(&others, Some(at), |cell| cell != first) {
        return Some([first, second]);
    }
    // Both blanks lie beyond one bridge, so the token steps forward to let one of them across.
    yard.fetch(&[next], Some(at), |_| true)?;
    yard.slide(at, next);
    yard.walk(&[first, at, others[0]]);
    yard.slide(next, at);
    yard.empty(first, Some(at));
    Some([first, others[0]])
}

/// Backs the token on `at` away from `blocked`, towards the blanks and as far as a junction.
fn retreat(yard: &mut Yard, mut at: usize, mut blocked: usize) -> usize {
    loop {
        let mut ways = yard.near(at).to_vec();
        ways.retain(|&cell| cell != blocked);
        let next = yard.fetch(&ways, Some(at), |_| true).expect("every blank is behind the token");
        yard.slide(at, next);
        (blocked, at) = (at, next);
        if yard.near(at).len() > 2 {
            return at;
        }
    }
}
