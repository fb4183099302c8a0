//! What one puzzle offers to speed up the general searches. This is the only place that asks what kind
//! of puzzle it is.
//!
//! | accelerator | offered by |
//! | --- | --- |
//! | a theorem: the parity of every solution | a board of two colours, or one blank among distinct tokens |
//! | additive [`tables`] | slides on up to 64 cells, if the goal names most tokens |
//! | tables of [`runs`] | runs with one blank and distinct tokens |
//! | [`merged`] tables | runs or wildcards otherwise, on up to 255 cells |
//! | ranks, and so a [`census`] | a puzzle with few enough positions |
//! | a construction, [`quick`] | any puzzle; on paths and rings it gives the fewest slides to one goal |
//! | replanning on a [`timeline`] | two blanks or more |
//!
//! A puzzle that is searched as [`blocks`](super::blocks) offers no tables and no ranks, and true blocks offer none of these.
//!
//! They all work on the *reduced* puzzle, in which the tokens that the goal does not name have one
//! label. That loses nothing: the same slides solve a position in both.

use std::borrow::Cow;
use std::sync::{Arc, Mutex, OnceLock};

use fixedbitset::FixedBitSet;

use super::cluster::Cluster;
use super::estimate::{GuidedSearch, HomeDistances, Method, TokenEstimate};
use super::tiers::{Recipe, Start, Tiers};
use super::{merged, runs, tables, timeline};
use crate::census::{self, Distances};
use crate::host::cache::Cache;
use crate::host::{Budget, threads};
use crate::outcome::Stop;
use crate::puzzle::Puzzle;
use crate::slide::solvability::is_odd;
use crate::slide::{Goal, Position, Token};

/// Additive tables hardly count the slides of the tokens that the goal leaves open, so they serve only
/// while those are at most this share of all. On 4x4 they are twice as fast as merged tables with 8
/// tokens open, and half as fast with 9.
const MOST_OPEN_SHARE: f64 = 0.55;

/// Shared by all the searches of one solver. Nearly everything is made when first needed.
pub(super) struct Accelerators {
    /// The reduced puzzle.
    pub puzzle: Puzzle,
    /// By the original puzzle's token: the reduced one's, unless they are the same.
    class_of: Option<Vec<Token>>,
    /// Whether the tokens' distances from home miss many of the moves. They do in runs, and where most
    /// slides are of tokens that the goal leaves open.
    has_weak_distances: bool,
    pub tiers: Tiers,
    /// Where long passes are searched, if not here.
    pub cluster: Option<Arc<dyn Cluster>>,
    distances: OnceLock<HomeDistances>,
    colouring: OnceLock<Option<FixedBitSet>>,
    position_count: OnceLock<u64>,
    reach: OnceLock<f64>,
    census: OnceLock<Distances>,
    taking_census: Mutex<()>,
}

impl Accelerators {
    pub(super) fn new(original: &Puzzle, cache: Option<Cache>) -> Self {
        // Blocks of one label would be one block. Their own rules merge those that the goal does not name.
        let class_of = (original.has_wildcards() && !original.has_blocks())
            .then(|| classes_of_named(original.target()));
        let puzzle = class_of.as_ref().map_or_else(
            || original.clone(),
            |class_of| original.with_numbered_goal(original.target().merged(class_of)),
        );
        let has_weak_distances = puzzle.has_long_moves()
            || original.has_wildcards()
                && (open_share(original) > MOST_OPEN_SHARE
                    || puzzle.target().solved_count() > tables::MOST_GOALS);
        let recipes = {
            let puzzle = puzzle.clone();
            move || -> Vec<Box<dyn Recipe>> {
                if puzzle.is_searched_as_blocks() {
                    return Vec::new();
                } else if !has_weak_distances {
                    return tables::recipes(&puzzle);
                }
                runs::recipes(&puzzle).unwrap_or_else(|| merged::recipes(&puzzle))
            }
        };
        Self {
            tiers: Tiers::new(Box::new(recipes), cache),
            cluster: None,
            puzzle,
            class_of,
            has_weak_distances,
            distances: OnceLock::new(),
            colouring: OnceLock::new(),
            position_count: OnceLock::new(),
            reach: OnceLock::new(),
            census: OnceLock::new(),
            taking_census: Mutex::default(),
        }
    }

    /// What a position of the original puzzle is in the reduced one.
    pub(super) fn reduce<'a>(&self, position: &'a Position) -> Cow<'a, Position> {
        self.class_of
            .as_ref()
            .map_or(Cow::Borrowed(position), |classes| Cow::Owned(position.merged(classes)))
    }

    pub(super) fn distances(&self) -> &HomeDistances {
        self.distances.get_or_init(|| HomeDistances::new(&self.puzzle))
    }

    /// The search to make until tables repay their cost.
    pub(super) fn search_without_tables<'a>(&'a self, start: Start<'a>) -> GuidedSearch<'a> {
        let estimate = TokenEstimate::Distance(self.distances());
        if self.has_weak_distances {
            GuidedSearch::for_weak_estimate(start, estimate)
        } else {
            GuidedSearch::new(start.puzzle, start.position, estimate, Method::IdaStar)
        }
    }

    /// Roughly how many sequences of moves a quick proof can rule out, with wildcards or in runs.
    pub(super) fn reach(&self) -> f64 {
        *self.reach.get_or_init(|| {
            runs::reach(&self.puzzle).unwrap_or_else(|| merged::reach(&self.puzzle))
        })
    }

    /// Whether the goal has wildcards and names so few tokens that any position is quick to prove.
    pub(super) fn is_always_quick(&self) -> bool {
        self.class_of.is_some() && merged::is_always_quick(&self.puzzle)
    }

    /// Whether the sum of the tokens' distances from home is good enough to steer by. In runs it
    /// does not count moves, and with wildcards it misses most slides of the spare tokens.
    pub(super) fn has_good_distance_sum(&self) -> bool {
        self.class_of.is_none() && !self.puzzle.has_long_moves()
    }

    /// Whether shortening a solution comes before proving: among many blanks, without additive tables.
    pub(super) fn favours_replanning(&self) -> bool {
        self.puzzle.board().len() > tables::MOST_CELLS && timeline::has_many_blanks(&self.puzzle)
    }

    /// Whether the construction gives a shortest solution. It aims at one goal, in few slides.
    pub(super) fn is_construction_shortest(&self) -> bool {
        let puzzle = &self.puzzle;
        !puzzle.has_wildcards()
            && !puzzle.has_long_moves()
            && puzzle.solvability().is_paths_and_rings()
    }

    /// The parity of the length of every solution, if they all have the same.
    ///
    /// On a board of two colours, a slide takes one blank to the other colour. And on any board, if all
    /// the tokens differ and there is one blank, a slide is a transposition.
    pub(super) fn parity(&self, position: &Position) -> Option<usize> {
        let (puzzle, goal) = (&self.puzzle, self.puzzle.goal());
        if puzzle.has_long_moves() || puzzle.target().spare(Token::BLANK) > 0 {
            return None;
        }
        let Some(odd_cells) = self.colouring.get_or_init(|| puzzle.board().colouring()) else {
            let is_odd = || is_odd(position.tokens()) != is_odd(goal.tokens());
            return (puzzle.is_a_permutation() && !puzzle.has_wildcards()).then(|| is_odd().into());
        };
        let blanks = position.blanks().chain(goal.blanks());
        Some(blanks.filter(|cell| odd_cells[cell.index()]).count() % 2)
    }

    /// The most positions that a search can meet, as far as 64 bits can say.
    pub(super) fn position_count(&self) -> u64 {
        *self.position_count.get_or_init(|| match self.puzzle.has_wildcards() {
            true => census::positions(&self.puzzle).unwrap_or(u64::MAX),
            false => u64::try_from(self.puzzle.solvability().count()).unwrap_or(u64::MAX),
        })
    }

    /// Whether [`Self::position_count`] costs nothing now.
    pub(super) fn has_counted_positions(&self) -> bool {
        self.position_count.get().is_some()
    }

    /// The distance of every position, if a census has been taken.
    pub(super) fn census(&self) -> Option<&Distances> {
        self.census.get()
    }

    /// The distance of every position. Only one thread works it out, and the others wait for it.
    pub(super) fn take_census(&self, budget: &Budget) -> Result<&Distances, Stop> {
        let _turn = threads::wait_for_lock(&self.taking_census, budget)?;
        if let Some(census) = self.census.get() {
            return Ok(census);
        }
        let census = Distances::all(&self.puzzle, budget)?;
        Ok(self.census.get_or_init(|| census))
    }
}

/// The share of the tokens that end on wildcards.
fn open_share(puzzle: &Puzzle) -> f64 {
    let open = puzzle.target().spare_tokens().into_iter().filter(|token| !token.is_blank());
    open.count() as f64 / (puzzle.board().len() - puzzle.goal().blanks().count()) as f64
}

/// By token: a class of its own if `goal` names it, in the order of their first homes, and else
/// one class after those.
fn classes_of_named(goal: &Goal) -> Vec<Token> {
    let mut classes = vec![None; goal.example().tally().len()];
    classes[Token::BLANK.index()] = Some(Token::BLANK);
    let mut unused = 1;
    for token in goal.example().iter().filter_map(|(cell, _)| goal.wanted(cell)) {
        if classes[token.index()].is_none() {
            classes[token.index()] = Some(Token::new(unused));
            unused += 1;
        }
    }
    classes.into_iter().map(|class| class.unwrap_or(Token::new(unused))).collect()
}
