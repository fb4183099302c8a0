//! A lower bound that is cheap on any board.
//!
//! [`HomeDistances`](super::HomeDistances) keeps a board of distances for each label, which is
//! 400 MB on 100x100, so that a search can follow the sum slide by slide. This is asked about one
//! position, and must answer on any board whatever the limits. So it keeps nothing, and searches
//! only as far as it must and has time for. That also lets it give each token a home of its own.

use std::time::Duration;

use super::BlockEstimate;
use crate::board::Cell;
use crate::graph::{Adjacency, BreadthFirst, Matcher, Visit};
use crate::host::{Budget, Limits};
use crate::puzzle::Puzzle;
use crate::slide::{LabelCells, Position, Token};

/// How many cells the searches may visit in all: enough for any board of 10,000 cells.
const MOST_VISITS: usize = 200_000_000;

/// The same for the matchings, which then take about a second.
const MOST_MATCHING_VISITS: usize = 50_000_000;

/// What a bound may take where no time is left.
pub(crate) const BOUND_TIME: Duration = Duration::from_millis(100);

/// No solution is shorter than this: the sum of the tokens' distances from home.
///
/// A slide moves one token one step. Where a label repeats, its homes are matched with its tokens
/// in the way that gives the least sum. The tokens that the goal does not name are matched with the
/// wildcards likewise. On a board of thousands of cells that is no plain rectangle, or whose labels
/// repeat, the bound may fall short of that sum. In runs, the sum is divided by the length of the
/// longest run. For blocks, drags and straight moves, each token counts its moves on an empty board.
pub fn lower_bound(puzzle: &Puzzle, position: &Position) -> usize {
    lower_bound_within(puzzle, position, &Limits::default().start())
}

/// The same, in a quarter of the time left, so that most of it goes into a solution.
pub(crate) fn lower_bound_before_solving(
    puzzle: &Puzzle,
    position: &Position,
    budget: &Budget,
) -> usize {
    let share = budget.remaining().map(|left| BOUND_TIME.max(left / 4));
    lower_bound_within(
        puzzle,
        position,
        &share.map_or(budget.rest(), |time| budget.rest().time(time)).start(),
    )
}

/// The same, with one slide for each misplaced token that `budget` leaves no time to measure.
pub(crate) fn lower_bound_within(puzzle: &Puzzle, position: &Position, budget: &Budget) -> usize {
    if !puzzle.is_searched_as_blocks() {
        return fewest_slides(puzzle, position, budget).div_ceil(puzzle.pushes().longest());
    }
    match puzzle.block_rules() {
        Some(rules) => {
            BlockEstimate::new(&rules).sum(&rules.set.read(position).unwrap_or_default())
        }
        None => position
            .iter()
            .filter(|&(cell, token)| !token.is_blank() && !puzzle.is_home(cell, token))
            .count(),
    }
}

fn fewest_slides(puzzle: &Puzzle, position: &Position, budget: &Budget) -> usize {
    let (board, goal) = (puzzle.board(), puzzle.goal());
    if let Some((width, _)) = board.plain_size("adjacent")
        && !puzzle.has_wildcards()
        && puzzle.label_count() + goal.blanks().count() == board.len()
    {
        return manhattan_distance(goal, position, width);
    }
    let (named, unnamed): (Vec<LabelCells>, Vec<LabelCells>) = (puzzle.target())
        .cells_by_label(position)
        .into_iter()
        .partition(|label| !label.homes.is_empty());
    let graph = Adjacency::of(board);
    let mut meter = DistanceMeter::new(&graph, budget);
    let mut bound: u64 =
        named.iter().map(|label| meter.cost_of_matching(&label.homes, &label.tokens)).sum();
    if !unnamed.is_empty() {
        let mut tokens = Vec::from_iter(unnamed.into_iter().flat_map(|label| label.tokens));
        tokens.sort_unstable();
        let wildcards = board.cells().filter(|&cell| puzzle.target().wanted(cell).is_none());
        bound += meter.cost_of_matching(&tokens, &Vec::from_iter(wildcards));
    }
    usize::try_from(bound).unwrap_or(usize::MAX)
}

/// The sum on a plain rectangle whose tokens all differ, which takes no search.
fn manhattan_distance(goal: &Position, position: &Position, width: usize) -> usize {
    let mut homes = vec![0; goal.tokens().len() + 1];
    goal.iter().for_each(|(home, token)| homes[token.index()] = home.index());
    let distance = |(cell, token): (Cell, Token)| {
        let (here, home) = (cell.index(), *homes.get(token.index())?);
        Some((here % width).abs_diff(home % width) + (here / width).abs_diff(home / width))
    };
    let tokens = position.iter().filter(|(_, token)| !token.is_blank());
    tokens.filter_map(distance).fold(0, usize::saturating_add)
}

/// Searches that share their allowances of visits.
struct DistanceMeter<'a> {
    graph: &'a Adjacency<Cell>,
    budget: &'a Budget,
    search: BreadthFirst<Cell>,
    visits_left: usize,
    /// Made when it is first needed.
    matcher: Option<Matcher<'a, Cell>>,
    matching_visits_left: usize,
}

impl<'a> DistanceMeter<'a> {
    fn new(graph: &'a Adjacency<Cell>, budget: &'a Budget) -> Self {
        Self {
            graph,
            budget,
            search: BreadthFirst::new(graph),
            visits_left: MOST_VISITS,
            matcher: None,
            matching_visits_left: MOST_MATCHING_VISITS,
        }
    }

    /// The least sum of distances from each of `seekers` to a different one of `targets`. If that takes
    /// too long to find, each counts its nearest, which others may share. Both lists are ascending.
    fn cost_of_matching(&mut self, seekers: &[Cell], targets: &[Cell]) -> u64 {
        if self.visits_left > 0 && self.budget.check().is_err() {
            (self.visits_left, self.matching_visits_left) = (0, 0);
        }
        let mut nearest = self.sum(targets, seekers);
        if seekers.len() == 1 {
            return nearest;
        }
        if seekers.len() == targets.len() {
            nearest = nearest.max(self.sum(seekers, targets));
        }
        self.least_matching(seekers, targets).unwrap_or(nearest)
    }

    fn least_matching(&mut self, seekers: &[Cell], targets: &[Cell]) -> Option<u64> {
        let mut spend = |visits: usize| {
            self.matching_visits_left = self.matching_visits_left.saturating_sub(visits);
            let may_go_on = self.matching_visits_left > 0 && self.budget.check().is_ok();
            may_go_on.then_some(()).ok_or(())
        };
        spend(0).ok()?;
        let matcher = self.matcher.get_or_insert_with(|| Matcher::new(self.graph));
        Some(matcher.nearest(seekers, targets, spend).ok()??.length)
    }

    /// The sum of the distances to each of `targets` from the nearest of `sources`. When the visits
    /// run out, the targets not yet found count as far away as the search has come.
    fn sum(&mut self, sources: &[Cell], targets: &[Cell]) -> u64 {
        let mut sum = 0;
        let mut unfound = targets.len() as u64;
        let mut depth = 0;
        let is_done = |visit: Visit<Cell>| {
            depth = visit.depth as u64;
            self.visits_left = self.visits_left.saturating_sub(1);
            if targets.binary_search(&visit.vertex).is_ok() {
                sum += depth;
                unfound -= 1;
            }
            unfound == 0 || (self.visits_left == 0 && depth > 0)
        };
        self.search.find(self.graph, sources, |_| true, is_done);
        sum + unfound * depth
    }
}
