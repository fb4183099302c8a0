//! Chooses the blank's way so that the next tokens of a long ear come along.
//!
//! On a board of long rings, each slide of a token costs a *lap*: the blank must walk round a whole
//! ring to get ahead of it again. That moves every token on the ring, and there are usually several
//! rings to choose from. So a way is charged for its slides, and credited for each of the tokens
//! that are loaded next, the *followers*, that it moves nearer to the ear. A way visits no cell
//! twice, so each token on it moves once, and these credits simply add up.
//!
//! Any way will do for the router, so nothing here bears on whether a solution is found.

use std::iter::successors;

use crate::graph::{BreadthFirst, Visit};
use crate::random::Random;
use crate::slide::Token;
use crate::solve::quick::workspace::Workspace;

/// How many followers count. A step nearer would save the first a whole lap, if it were kept. Later
/// ones are likelier to lose it again, so each counts for this percentage of the one before.
const FOLLOWERS: usize = 8;
const PERCENT_OF_LAST: isize = 80;

/// The search for a way visits at most this many times the cells of the longest that it allows.
const MOST_VISITS_PER_CELL: usize = 32;

/// The ways of the blank while one ear is filled.
pub(super) struct Detours {
    /// The ear's tokens, in the order of loading.
    train: Vec<Token>,
    /// A search of the older cells, from the end of the ear at which they are loaded.
    from_entry: BreadthFirst<usize>,
    /// The slides of a lap through the ear. No way is more than a lap longer than the shortest.
    lap: usize,
    /// Adds up to a lap to the charge for each way, so that no two attempts at an ear are alike.
    random: Random,
    /// By cell: whether it is on the way that is being tried.
    is_on_way: Vec<bool>,
}

impl Detours {
    /// For an ear that is loaded along `track`. The open cells must be those older than the ear.
    pub(super) fn new(space: &Workspace, track: &[usize], seed: u64) -> Self {
        let [entry, cells @ .., exit] = track else { unreachable!("a track has two ends") };
        let mut from_entry = BreadthFirst::new(&space.graph);
        from_entry.flood(&space.graph, &[*entry], |cell| cell < space.open);
        Self {
            train: cells.iter().rev().map(|&cell| space.goal[cell]).collect(),
            lap: cells.len() + from_entry.path_to(*exit).len(),
            from_entry,
            random: Random::new(seed),
            is_on_way: vec![false; space.graph.len()],
        }
    }

    /// Empties one of `cells` with the nearest blank, leaving the token on `held` where it is.
    /// Returns the cell emptied, or nothing if no blank can get there.
    pub(super) fn fetch_blank(
        &mut self,
        space: &mut Workspace,
        cells: &[usize],
        held: usize,
    ) -> Option<usize> {
        let mut nearest: Option<Visit<usize>> = None;
        // A way that strays further than this is more than a lap too long.
        let is_too_far = |visit: Visit<usize>| {
            nearest = nearest.or(space.tokens[visit.vertex].is_blank().then_some(visit));
            nearest.is_some_and(|blank| visit.depth > blank.depth + self.lap / 2)
        };
        let may_enter = |cell| cell < space.open && cell != held;
        space.search.find(&space.graph, cells, may_enter, is_too_far);
        let way = self.cheapest_way(space, nearest?, space.tokens[held]);
        space.walk_blank(&way);
        way.last().copied()
    }

    /// Searches depth first for the cheapest way from `blank` to a source of the workspace's last
    /// search. The first way that it tries is a shortest one.
    fn cheapest_way(
        &mut self,
        space: &Workspace,
        blank: Visit<usize>,
        leader: Token,
    ) -> Vec<usize> {
        let followers = self.followers(leader);
        let most_slides = blank.depth + self.lap;
        let (mut way, mut cheapest, mut least_charge) = (Vec::new(), Vec::new(), isize::MAX);
        // A cell to go on to, the slides that reach it, and their charge.
        let mut to_try = vec![(blank, 0, 0)];
        for _ in 0..MOST_VISITS_PER_CELL * most_slides {
            let Some((here, slides, charge)) = to_try.pop() else { break };
            way.drain(slides..).for_each(|cell: usize| self.is_on_way[cell] = false);
            way.push(here.vertex);
            self.is_on_way[here.vertex] = true;
            if here.depth == 0 {
                let charge = charge + self.random.below(self.lap) as isize;
                if charge < least_charge {
                    least_charge = charge;
                    cheapest.clone_from(&way);
                }
                continue;
            }
            let others = space.graph[here.vertex].iter().filter(|&&cell| cell != here.parent);
            for next in others.chain([&here.parent]).filter_map(|&cell| space.search.visit(cell)) {
                if !self.is_on_way[next.vertex] && slides + next.depth < most_slides {
                    let follower =
                        followers.iter().find(|(own, _)| *own == space.tokens[next.vertex]);
                    let credit = follower.map_or(0, |(_, worth)| {
                        worth * (self.distance(next.vertex) - self.distance(here.vertex))
                    });
                    to_try.push((next, slides + 1, charge + 1 - credit));
                }
            }
        }
        way.into_iter().for_each(|cell| self.is_on_way[cell] = false);
        cheapest
    }

    /// The tokens that are loaded after `leader`, each with the slides that a step of it is worth.
    fn followers(&self, leader: Token) -> Vec<(Token, isize)> {
        let tokens = self.train.iter().copied().skip_while(|&token| token != leader).skip(1);
        let worths = successors(Some(self.lap as isize), |last| Some(last * PERCENT_OF_LAST / 100));
        tokens.zip(worths).take(FOLLOWERS).collect()
    }

    /// The distance of `cell` from the ear's entry. It is 0 within the ear.
    fn distance(&self, cell: usize) -> isize {
        self.from_entry.visit(cell).map_or(0, |visit| visit.depth as isize)
    }
}
