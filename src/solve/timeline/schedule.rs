//! Who is where when: each token's route, and each cell's visitors.
//!
//! A slide takes no time. At its moment the token holds both cells, and no two stays on a cell share a
//! moment. So the slides are legal in the order of their times, and those with equal times are independent.

use crate::board::Cell;
use crate::random::Random;
use crate::slide::Slide;

/// Times mean nothing but their order. They are spread out, so that many others fit between any two.
pub(super) type Time = u64;

/// When a token's last stay ends.
pub(super) const FOREVER: Time = Time::MAX;

/// Slides are spread over the time up to this.
const HORIZON: Time = 1 << 62;

/// A redrawn delay is one of this many powers of 2. With equal delays, a first plan takes twice the
/// tries.
const DELAY_SCALES: usize = 6;

/// A token, numbered in the reading order of the starting position.
pub(super) type TokenId = usize;

/// A token's arrival on a cell.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub cell: Cell,
    pub time: Time,
}

/// A token's start, at time 0, and then a step for each of its slides.
pub(super) type Route = Vec<Step>;

/// The time that a token spends on a cell, with both ends included.
#[derive(Clone, Copy)]
pub(super) struct Stay {
    pub from: Time,
    pub until: Time,
    pub token: TokenId,
}

/// Routes that never collide. A token that has no route is off the board, and hinders nobody.
pub(super) struct Schedule {
    /// By token.
    routes: Vec<Route>,
    /// By cell, in order of time.
    stays: Vec<Vec<Stay>>,
    length: usize,
}

impl Schedule {
    /// The most that is held for each slide, while lists grow or the times are redrawn.
    pub(super) const BYTES_PER_SLIDE: u64 = 128;

    /// A schedule with no routes yet.
    pub(super) fn new(cells: usize, tokens: usize) -> Self {
        Self { routes: vec![Route::new(); tokens], stays: vec![Vec::new(); cells], length: 0 }
    }

    /// The schedule of legal `slides`, of tokens that begin on `starts`.
    pub(super) fn of_slides(cells: usize, starts: &[Cell], slides: &[Slide]) -> Self {
        let mut schedule = Self::new(cells, starts.len());
        let mut token_on = vec![0; cells];
        for (token, &cell) in starts.iter().enumerate() {
            token_on[cell.index()] = token;
            schedule.arrive(token, Step { cell, time: 0 });
        }
        for (time, slide) in (1..).zip(slides) {
            let token = token_on[slide.from.index()];
            token_on[slide.to.index()] = token;
            schedule.arrive(token, Step { cell: slide.to, time });
        }
        schedule
    }

    /// Adds a step to the route of `token`, later than all others on the two cells.
    fn arrive(&mut self, token: TokenId, step: Step) {
        if let Some(left) = self.routes[token].last() {
            let stay = self.stays[left.cell.index()].last_mut();
            stay.expect("the token is on its last cell").until = step.time;
            self.length += 1;
        }
        self.routes[token].push(step);
        self.stays[step.cell.index()].push(Stay { from: step.time, until: FOREVER, token });
    }

    /// The number of slides.
    pub(super) fn len(&self) -> usize {
        self.length
    }

    /// The route of `token`, which is empty while it is off the board.
    pub(super) fn route(&self, token: TokenId) -> &[Step] {
        &self.routes[token]
    }

    /// The stays on `cell`, in order of time.
    #[inline]
    pub(super) fn stays(&self, cell: Cell) -> &[Stay] {
        &self.stays[cell.index()]
    }

    /// Puts `token` on the board, with a `route` that collides with no other.
    pub(super) fn insert(&mut self, token: TokenId, route: Route) {
        let departures = route[1..].iter().map(|next| next.time).chain([FOREVER]);
        for (&Step { cell, time: from }, until) in route.iter().zip(departures) {
            let stays = &mut self.stays[cell.index()];
            let place = stays.partition_point(|stay| stay.until < from);
            debug_assert!(stays.get(place).is_none_or(|next| until < next.from));
            stays.insert(place, Stay { from, until, token });
        }
        self.length += route.len() - 1;
        self.routes[token] = route;
    }

    /// Takes `token` off the board, if it is on it, and returns its route.
    pub(super) fn remove(&mut self, token: TokenId) -> Route {
        let route = std::mem::take(&mut self.routes[token]);
        for step in &route {
            let stays = &mut self.stays[step.cell.index()];
            stays.remove(stays.partition_point(|stay| stay.until < step.time));
        }
        self.length -= route.len().saturating_sub(1);
        route
    }

    /// The slides, in order.
    pub(super) fn slides(&self) -> Vec<Slide> {
        self.timed_slides().into_iter().map(|(_, _, slide)| slide).collect()
    }

    fn timed_slides(&self) -> Vec<(Time, TokenId, Slide)> {
        let mut slides = Vec::with_capacity(self.length);
        for (token, route) in self.routes.iter().enumerate() {
            let slide = |pair: &[Step]| Slide { from: pair[0].cell, to: pair[1].cell };
            slides.extend(route.windows(2).map(|pair| (pair[1].time, token, slide(pair))));
        }
        slides.sort_unstable_by_key(|&(time, token, _)| (time, token));
        slides
    }

    /// Draws all times afresh, and keeps each cell's order of visitors. Slides that do not depend on each
    /// other may change places, which opens ways that were closed.
    ///
    /// Each slide comes a random delay after the last on either of its cells. Half of the draws go
    /// backwards in time, so that slides are as often late as early.
    pub(super) fn redraw_times(&mut self, random: &mut Random) {
        let mut slides = self.timed_slides();
        let is_backwards = random.below(2) == 0;
        if is_backwards {
            slides.reverse();
        }
        let mut last_used: Vec<Time> = vec![0; self.stays.len()];
        let mut end = 1;
        for (time, _, Slide { from, to }) in &mut slides {
            let delay = 1 << random.below(DELAY_SCALES);
            *time = last_used[from.index()].max(last_used[to.index()]) + delay;
            (last_used[from.index()], last_used[to.index()]) = (*time, *time);
            end = end.max(*time + 1);
        }
        if is_backwards {
            slides.reverse();
        }
        self.stays.iter_mut().for_each(Vec::clear);
        self.length = 0;
        for token in 0..self.routes.len() {
            if let Some(&start) = self.routes[token].first() {
                self.routes[token].clear();
                self.arrive(token, start);
            }
        }
        for (time, token, slide) in slides {
            let time = (HORIZON / end) * if is_backwards { end - time } else { time };
            self.arrive(token, Step { cell: slide.to, time });
        }
    }
}

/// The times between which a step may be made, both included.
pub(super) struct Window {
    pub cell: Cell,
    pub earliest: Time,
    pub latest: Time,
}

/// The route from `start` that makes each step within its window, early in the first and late in the last,
/// so that the token keeps an even pace where it is free to.
pub(super) fn paced_route(start: Cell, mut windows: Vec<Window>) -> Route {
    let mut next = HORIZON;
    for window in windows.iter_mut().rev() {
        window.latest = window.latest.min(next - 1).max(window.earliest);
        next = window.latest;
    }
    let parts = windows.len() as u128 + 1;
    let step = |(part, Window { cell, earliest, latest })| {
        let wait: u128 = u128::from(latest - earliest) * part / parts;
        Step { cell, time: earliest + wait as Time }
    };
    [Step { cell: start, time: 0 }].into_iter().chain((1..).zip(windows).map(step)).collect()
}
