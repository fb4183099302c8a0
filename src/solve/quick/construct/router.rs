//! Takes one token to a cell, with no care for the other open tokens.
//!
//! The token follows a shortest path, and before each slide a blank is fetched to the cell ahead.
//! With one blank this always succeeds if the open cells are a block, since the blank can then walk
//! round the token. With several it succeeds if the open cells are one room. There the token sends
//! enough blanks ahead into each corridor to have one to spare at the far end, and at a junction it
//! can always step aside to let more of them by.
//!
//! Given some effort, a long ear is filled several times over, with the blank taking `detours`, and
//! the shortest attempt is kept.

use std::cmp::min_by_key;

use super::detours::Detours;
use crate::graph::{BreadthFirst, Visit};
use crate::outcome::Stop;
use crate::solve::quick::beam::BeamEffort;
use crate::solve::quick::ears::LONG_EAR;
use crate::solve::quick::workspace::Workspace;

/// A slide with detours takes about as long as this many steps of a beam.
const STEPS_PER_SLIDE: u64 = 6;

/// Routes tokens on one workspace, which is numbered in the order of growth.
pub(super) struct Router {
    /// A search from the target, as far as the token.
    from_target: BreadthFirst<usize>,
    /// By cell: whether a bridge joins it to an older one.
    hangs_by_bridge: Vec<bool>,
    effort: BeamEffort,
    /// Set only during an attempt in which the blank takes detours.
    detours: Option<Detours>,
}

impl Router {
    pub(super) fn new(space: &Workspace, hangs_by_bridge: Vec<bool>, effort: BeamEffort) -> Self {
        Self {
            from_target: BreadthFirst::new(&space.graph),
            hangs_by_bridge,
            effort,
            detours: None,
        }
    }

    /// Makes the shortest of some attempts to `fill` an ear, along each of its `tracks` in turn. The
    /// first takes no detours. The open cells must be those older than the ear, as they are after.
    pub(super) fn shortest_attempt(
        &mut self,
        space: &mut Workspace,
        tracks: &[Vec<usize>],
        fill: impl Fn(&mut Workspace, &mut Self, &[usize]) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let before = space.slides.len();
        fill(space, self, &tracks[0])?;
        let attempts = self.further_attempts(tracks[0].len() - 2, space.slides.len() - before);
        if attempts == 0 {
            return Ok(());
        }
        let mut shortest = space.take_back(before);
        for (seed, track) in (0..attempts).zip(tracks.iter().cycle()) {
            self.detours = Some(Detours::new(space, track, seed));
            fill(space, self, track)?;
            shortest = min_by_key(shortest, space.take_back(before), Vec::len);
        }
        self.detours = None;
        space.play(&shortest);
        Ok(())
    }

    /// How many attempts with detours an ear of this many `cells` is worth, if one took these
    /// `slides`.
    fn further_attempts(&self, cells: usize, slides: usize) -> u64 {
        if cells < LONG_EAR {
            return 0;
        }
        let (cells, slides) = (cells as u64, slides as u64);
        let affordable =
            (self.effort.steps_per_cell * cells).div_ceil(STEPS_PER_SLIDE * (slides + 1));
        // A shorter ear has fewer ways to be filled.
        affordable.min(self.effort.multiple * cells * cells)
    }

    /// Empties one of `cells`, leaving the token on `held` where it is. Returns the cell emptied, or
    /// nothing if no blank can get there.
    pub(super) fn fetch_blank(
        &mut self,
        space: &mut Workspace,
        cells: &[usize],
        held: usize,
    ) -> Option<usize> {
        match &mut self.detours {
            Some(detours) => detours.fetch_blank(space, cells, held),
            None => space.fetch_blank(cells, Some(held), |_| true),
        }
    }

    /// Brings to `home` the nearest token that belongs there.
    pub(super) fn bring_home(&mut self, space: &mut Workspace, home: usize) -> Result<(), Stop> {
        let at = space.nearest(home, space.goal[home]);
        self.route(space, at, home)
    }

    /// Takes the token on `at` to `target`.
    pub(super) fn route(
        &mut self,
        space: &mut Workspace,
        mut at: usize,
        target: usize,
    ) -> Result<(), Stop> {
        self.measure(space, at, target);
        while at != target {
            space.check_limits()?;
            let mut ahead = space.open_neighbours(at).to_vec();
            ahead.retain(|&next: &usize| self.distance(next) < self.distance(at));
            if let Some(next) = self.make_way(space, at, &ahead, target)? {
                space.slide(at, next);
                at = next;
            } else {
                at = retreat(space, at, ahead[0]);
                self.measure(space, at, target);
            }
        }
        Ok(())
    }

    /// Finds the distance to `target` from `at`, and from every open cell that is nearer.
    fn measure(&mut self, space: &Workspace, at: usize, target: usize) {
        let is_open = |cell: usize| cell < space.open;
        let is_token = |visit: Visit<usize>| visit.vertex == at;
        self.from_target.find(&space.graph, &[target], is_open, is_token);
    }

    fn distance(&self, cell: usize) -> usize {
        self.from_target.visit(cell).map_or(usize::MAX, |visit: Visit<usize>| visit.depth)
    }

    /// Empties one of the cells `ahead` of the token on `at`, and returns it. This fails if the
    /// blanks that it needs are behind the token, and cannot get by until it has backed up.
    fn make_way(
        &mut self,
        space: &mut Workspace,
        at: usize,
        ahead: &[usize],
        target: usize,
    ) -> Result<Option<usize>, Stop> {
        let next = ahead[0];
        let is_at_junction = space.is_open_junction(at);
        // Of a bridge's two ends, the younger is the one that hangs by it.
        if is_at_junction && self.hangs_by_bridge[at.max(next)] {
            let needed = blanks_for_corridor(space, at, next, target);
            for _ in blanks_beyond(space, at, next, needed)..needed {
                space.check_limits()?;
                if !let_blank_by(space, at, next) {
                    return Ok(None);
                }
            }
        }
        if let Some(emptied) = self.fetch_blank(space, ahead, at) {
            return Ok(Some(emptied));
        }
        Ok((is_at_junction && let_blank_by(space, at, next)).then_some(next))
    }
}

/// How many blanks carry a token from `at` through the corridor that begins with `next`: one for
/// each slide, and one to spare if it comes to a junction before `target`.
fn blanks_for_corridor(space: &Workspace, mut at: usize, mut next: usize, target: usize) -> usize {
    let mut slides = 1;
    while next != target {
        let &[a, b] = space.open_neighbours(next) else { return slides + 1 };
        let onward = if a == at { b } else { a };
        (at, next) = (next, onward);
        slides += 1;
    }
    slides
}

/// How many blanks, up to the number `needed`, already lie beyond the bridge from `at` to `next`.
///
/// Those far beyond it are not counted if nearer ones can be spared: once the search has seen more
/// than enough blanks on all sides together, it goes only about twice as deep.
fn blanks_beyond(space: &mut Workspace, at: usize, next: usize, needed: usize) -> usize {
    let (mut beyond, mut on_all_sides) = (0, 0);
    let mut deepest = usize::MAX;
    let count_until_done = |visit: Visit<usize>| {
        if space.tokens[visit.vertex].is_blank() {
            on_all_sides += 1;
            beyond += usize::from(visit.source == next);
        }
        if on_all_sides > needed {
            deepest = deepest.min(2 * visit.depth + 4);
        }
        beyond == needed || visit.depth > deepest
    };
    let sides = space.graph.below(at, space.open);
    let may_enter = |cell: usize| cell < space.open && cell != at;
    space.search.find(&space.graph, sides, may_enter, count_until_done);
    beyond
}

/// Lets one blank by the token on the junction `at`, to the side of `next`: the token steps aside,
/// the blank walks through, and the token steps back. Returns false if there are too few blanks.
fn let_blank_by(space: &mut Workspace, at: usize, next: usize) -> bool {
    let Some([aside, blank]) = empty_two_neighbours(space, at, next) else { return false };
    let may_enter = |cell: usize| cell < space.open && cell != at;
    let is_full = |visit: Visit<usize>| !space.tokens[visit.vertex].is_blank();
    if let Some(full) = space.search.find(&space.graph, &[next], may_enter, is_full) {
        let path = [vec![blank, at], space.search.path_to(full.vertex)].concat();
        space.slide(at, aside);
        space.walk_blank(&path);
        space.slide(aside, at);
    }
    true
}

/// Empties two neighbours of the junction `at` other than `next`, with two blanks from elsewhere
/// than the side of `next`.
fn empty_two_neighbours(space: &mut Workspace, at: usize, next: usize) -> Option<[usize; 2]> {
    let mut others = open_neighbours_except(space, at, next);
    let first = space.fetch_blank(&others, Some(at), |_| true)?;
    others.retain(|&cell: &usize| cell != first);
    if let Some(second) = space.fetch_blank(&others, Some(at), |cell: usize| cell != first) {
        return Some([first, second]);
    }
    // Both blanks lie beyond one bridge, so the token steps forward to let one of them across.
    let second = others[0];
    space.fetch_blank(&[next], Some(at), |_| true)?;
    space.slide(at, next);
    space.walk_blank(&[first, at, second]);
    space.slide(next, at);
    space.empty(first, Some(at));
    Some([first, second])
}

/// Backs the token on `at` away from `blocked` and towards the blanks, as far as a junction, which
/// it returns.
fn retreat(space: &mut Workspace, mut at: usize, mut blocked: usize) -> usize {
    loop {
        let behind = open_neighbours_except(space, at, blocked);
        let next = space.fetch_blank(&behind, Some(at), |_| true);
        let next = next.expect("every blank is behind the token");
        space.slide(at, next);
        (blocked, at) = (at, next);
        if space.is_open_junction(at) {
            return at;
        }
    }
}

fn open_neighbours_except(space: &Workspace, cell: usize, except: usize) -> Vec<usize> {
    space.open_neighbours(cell).iter().copied().filter(|&next: &usize| next != except).collect()
}
