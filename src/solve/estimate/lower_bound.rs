//! A lower bound that is cheap on any board.
//!
//! [`HomeDistances`](super::HomeDistances) keeps a board of distances for each label, which is
//! 400 MB on 100x100, so that a search can follow the sum slide by slide. This is asked about one
//! position, and must answer on any board whatever the limits. So it keeps nothing, and searches
//! only as far as it must and has time for. That also lets it measure from the homes to the tokens.

use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::board::Cell;
use crate::graph::{Adjacency, BreadthFirst, Visit};
use crate::host::{Budget, Limits};
use crate::puzzle::Puzzle;
use crate::slide::{Position, Token};

/// How many cells the searches may visit in all: enough for any board of 10,000 cells.
const MOST_VISITS: usize = 200_000_000;

/// What a bound may take where no time is left.
pub(crate) const BOUND_TIME: Duration = Duration::from_millis(100);

/// No solution is shorter than this: the sum of the tokens' distances from home.
///
/// A slide moves one token one step. Where a label repeats, each of its tokens must reach some
/// home and each of its homes be reached by some token, so the larger of those two sums holds. On
/// a board of over 10,000 cells that is no plain rectangle, some misplaced tokens may count only
/// one slide each. With wildcards only the homes that the goal names count. In runs, the sum is
/// divided by the length of the longest run.
pub fn lower_bound(puzzle: &Puzzle, position: &Position) -> usize {
    lower_bound_within(puzzle, position, &Limits::default().start())
}

/// The same, in a quarter of the time left, so that most of it goes into a solution.
pub(crate) fn lower_bound_before_solving(
    puzzle: &Puzzle,
    position: &Position,
    budget: &Budget,
) -> usize {
    let share = budget.remaining().map(|left: Duration| BOUND_TIME.max(left / 4));
    lower_bound_within(
        puzzle,
        position,
        &share.map_or(budget.rest(), |time| budget.rest().time(time)).start(),
    )
}

/// The same, with one slide for each misplaced token that `budget` leaves no time to measure.
pub(crate) fn lower_bound_within(puzzle: &Puzzle, position: &Position, budget: &Budget) -> usize {
    fewest_slides(puzzle, position, budget).div_ceil(puzzle.pushes().longest())
}

fn fewest_slides(puzzle: &Puzzle, position: &Position, budget: &Budget) -> usize {
    let (board, goal) = (puzzle.board(), puzzle.goal());
    if let Some((width, _)) = board.plain_size("adjacent")
        && !puzzle.has_wildcards()
        && puzzle.label_count() + goal.blanks().count() == board.len()
    {
        return manhattan_distance(goal, position, width);
    }
    let mut labels: FxHashMap<Token, LabelCells> = FxHashMap::default();
    let is_token = |(_, token): &(Cell, Token)| !token.is_blank();
    for (cell, token) in position.iter().filter(is_token) {
        labels.entry(token).or_default().tokens.push(cell.index());
    }
    let is_named = |&(cell, _): &(Cell, Token)| puzzle.target().wanted(cell).is_some();
    for (cell, token) in goal.iter().filter(is_token).filter(is_named) {
        labels.entry(token).or_default().homes.push(cell.index());
    }
    let mut meter = DistanceMeter::new(puzzle);
    let mut bound = 0;
    for LabelCells { tokens, homes } in labels.values().filter(|cells| !cells.homes.is_empty()) {
        if meter.visits_left > 0 && budget.check().is_err() {
            meter.visits_left = 0;
        }
        let to_homes = meter.sum(tokens, homes);
        let is_all = tokens.len() == 1 || tokens.len() > homes.len();
        bound += if is_all { to_homes } else { to_homes.max(meter.sum(homes, tokens)) };
    }
    usize::try_from(bound).unwrap_or(usize::MAX)
}

/// The sum on a plain rectangle whose tokens all differ, which takes no search.
fn manhattan_distance(goal: &Position, position: &Position, width: usize) -> usize {
    let mut homes = vec![0; goal.tokens().len() + 1];
    goal.iter().for_each(|(home, token): (Cell, Token)| homes[token.index()] = home.index());
    let distance = |(cell, token): (Cell, Token)| {
        let (here, home) = (cell.index(), *homes.get(token.index())?);
        Some((here % width).abs_diff(home % width) + (here / width).abs_diff(home / width))
    };
    let tokens = position.iter().filter(|(_, token): &(Cell, Token)| !token.is_blank());
    tokens.filter_map(distance).fold(0, usize::saturating_add)
}

/// Where one label's tokens are, and where they belong. Both are ascending.
#[derive(Default)]
struct LabelCells {
    tokens: Vec<usize>,
    homes: Vec<usize>,
}

/// Breadth-first searches that share one allowance of visits.
struct DistanceMeter {
    graph: Adjacency<usize>,
    search: BreadthFirst<usize>,
    visits_left: usize,
}

impl DistanceMeter {
    fn new(puzzle: &Puzzle) -> Self {
        let graph = Adjacency::of(puzzle.board());
        Self { search: BreadthFirst::new(&graph), graph, visits_left: MOST_VISITS }
    }

    /// The sum of the distances to each of `targets` from the nearest of `sources`. When the visits
    /// run out, the targets not yet found count as far away as the search has come.
    fn sum(&mut self, sources: &[usize], targets: &[usize]) -> u64 {
        let mut sum = 0;
        let mut unfound = targets.len() as u64;
        let mut depth = 0;
        let is_done = |visit: Visit<usize>| {
            depth = visit.depth as u64;
            self.visits_left = self.visits_left.saturating_sub(1);
            if targets.binary_search(&visit.vertex).is_ok() {
                sum += depth;
                unfound -= 1;
            }
            unfound == 0 || (self.visits_left == 0 && depth > 0)
        };
        self.search.find(&self.graph, sources, |_: usize| true, is_done);
        sum + unfound * depth
    }
}
