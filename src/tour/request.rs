//! The ends of a tour, and the choices that steer the search for it.

use crate::board::{Board, Cell};
use crate::outcome::{Halt, because};
use crate::puzzle::TourRules;

/// The ends of a tour, and how to search for it. The default allows any tour. A cell of a larger
/// board may cause a panic.
#[derive(Clone, Copy, Debug, Default)]
pub struct Request {
    pub(super) start: Option<Cell>,
    pub(super) end: Option<Cell>,
    pub(super) closed: bool,
    pub(super) rule: Option<Rule>,
    pub(super) seed: Option<u64>,
}

impl From<&TourRules> for Request {
    /// The ends that `rules` ask for. A request holds no given steps, waypoints or fixed edges: see
    /// [`Problem`](crate::tour::Problem).
    fn from(rules: &TourRules) -> Self {
        Self::default().start(rules.start).end(rules.end).closed(rules.closed)
    }
}

impl Request {
    /// The first cell.
    #[must_use]
    pub fn start(self, start: impl Into<Option<Cell>>) -> Self {
        Self { start: start.into(), ..self }
    }

    /// The last cell.
    #[must_use]
    pub fn end(self, end: impl Into<Option<Cell>>) -> Self {
        Self { end: end.into(), ..self }
    }

    /// Whether the last cell must be one move from the first.
    #[must_use]
    pub fn closed(self, closed: bool) -> Self {
        Self { closed, ..self }
    }

    /// The rule of the first walk. Without one, a large lattice is tiled instead, which is faster.
    #[must_use]
    pub fn rule(self, rule: impl Into<Option<Rule>>) -> Self {
        Self { rule: rule.into(), ..self }
    }

    /// Breaks ties at random. With or without a seed, the tour is the same on every platform, unless
    /// it comes out of a count, whose order of edges rests on floating point.
    #[must_use]
    pub fn seed(self, seed: impl Into<Option<u64>>) -> Self {
        Self { seed: seed.into(), ..self }
    }

    /// Whether only the end is fixed. The searches work from the start, and so find such a tour
    /// backwards.
    pub(super) fn is_backwards(&self) -> bool {
        self.start.is_none() && self.end.is_some()
    }

    /// Whether the reverse of a tour that meets the request meets it too, and is another. One fixed
    /// end gives a path its direction. A cycle needs two.
    pub(super) fn is_met_both_ways(&self, board: &Board) -> bool {
        let ends = self.start.iter().chain(&self.end).count();
        board.len() > 1 && ends < if self.closed { 2 } else { 1 }
    }

    /// The same request or, if it [is backwards](Self::is_backwards), that for its tours' reverses.
    pub(super) fn forwards(&self) -> Self {
        if self.is_backwards() { self.start(self.end).end(None) } else { *self }
    }
}

/// How a walk picks its next cell. A cell's *exits* are its moves to cells not yet visited.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rule {
    /// The fewest exits; then the best next move with the fewest; then the farthest from the
    /// centre.
    #[default]
    Lookahead,
    /// The same, but by each cell's fixed number of moves, which is never updated.
    Static,
    /// The fewest exits; then the first found.
    Warnsdorff,
    /// The fewest exits; then the least sum of the exits' exits.
    Pohl,
    /// The fewest exits; then the farthest from the centre.
    Roth,
}

impl Rule {
    /// Every rule, with its name.
    pub const NAMES: &[(&str, Self)] = &[
        ("lookahead", Self::Lookahead),
        ("static", Self::Static),
        ("warnsdorff", Self::Warnsdorff),
        ("pohl", Self::Pohl),
        ("roth", Self::Roth),
    ];
}

/// Where a search's path must start and end. Unlike a request, it can offer several last cells,
/// as the rest of a half-walked closed tour needs. There is an `end` only with a `start`.
pub(super) struct Ends {
    pub start: Option<Cell>,
    /// The cells on one of which the tour must end.
    pub end: Option<Vec<Cell>>,
    pub closed: bool,
}

impl Ends {
    pub(super) const ANY_CLOSED: Self = Self { start: None, end: None, closed: true };

    /// The ends of `request`, unless they contradict one another.
    pub(super) fn new(board: &Board, request: &Request) -> Result<Self, Halt> {
        let Request { start, end, closed, .. } = *request;
        if closed && board.len() < 3 {
            return because("a closed tour needs at least three cells");
        }
        if let (Some(start), Some(end)) = (start, end) {
            let (first, last) = (board.written_name(start), board.written_name(end));
            if start == end && board.len() > 1 {
                return because(format!(
                    "a tour visits {first} once, so it cannot both start and end there"
                ));
            }
            if closed && !board.closes(start, end) {
                return because(format!(
                    "a closed tour ends one move from its start, \
                     but {last} is not one move from {first}"
                ));
            }
        }
        Ok(Self { start, end: end.map(|end| vec![end]), closed })
    }
}
