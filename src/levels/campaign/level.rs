//! One level of a campaign, and the hashes by which saves know it. Those must never change.

use std::fmt;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::levels::Problem;
use crate::puzzle::{Grade, Puzzle, TourRules};
use crate::solve::Solution;

/// One level of a [`Campaign`](super::Campaign).
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CampaignLevel {
    /// The title of its chapter, if the author has written that on this level. The levels that follow
    /// belong to the same chapter, up to the first that names another.
    pub chapter: Option<String>,
    /// What its author calls it.
    pub title: Option<String>,
    /// What its author says of it.
    pub text: Option<String>,
    /// Its index among the campaign's [puzzles](super::Campaign::puzzles).
    pub puzzle: usize,
    /// The moves that solve it, unless it is a tour.
    pub par: Option<Par>,
    /// How hard its clues are, if it has any and that is known.
    pub grade: Option<Grade>,
    /// Whether any solution passes it, and not only a shortest one.
    pub passes_on_any: bool,
    pub(crate) id: LevelId,
    /// What it deals, one after another. With none, a search makes one whenever it is entered.
    pub(crate) tasks: Vec<Task>,
    pub(crate) former: FormerLevel,
}

impl CampaignLevel {
    /// Its positions, each with a solution in par. A tour has none.
    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.tasks.iter().filter_map(|task| match task {
            Task::Slide(problem) => Some(problem),
            Task::Tour { .. } => None,
        })
    }
}

/// The length of the shortest solution that is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Par {
    /// Its moves, in the puzzle's metric.
    pub moves: usize,
    /// Whether it is proven that no solution is shorter.
    #[serde(rename = "proven")]
    pub is_proven: bool,
}

impl Par {
    pub(crate) fn of(solution: &Solution) -> Self {
        Self { moves: solution.length, is_proven: solution.optimal }
    }

    pub(crate) fn proven(moves: usize) -> Self {
        Self { moves, is_proven: true }
    }

    /// No solution is shorter than this.
    pub(crate) fn lower_bound(self) -> usize {
        if self.is_proven { self.moves } else { 0 }
    }
}

impl fmt::Display for Par {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.moves, if self.is_proven { "" } else { " (unproven)" })
    }
}

/// One thing to solve.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Task {
    Slide(Problem),
    Tour {
        rules: TourRules,
        /// By cell: its step on a tour that keeps the rules.
        answer: Vec<u32>,
        grade: Option<Grade>,
    },
}

impl Task {
    /// The rules, if it is a tour.
    pub(crate) fn tour(&self) -> Option<&TourRules> {
        if let Self::Tour { rules, .. } = self { Some(rules) } else { None }
    }

    /// A hash of the task on its `puzzle`.
    pub(super) fn hash(&self, puzzle: &Puzzle) -> u64 {
        let text = match self {
            Self::Slide(problem) => puzzle.write_position(&problem.position).replace('/', " "),
            Self::Tour { rules, .. } => rules.spelling(),
        };
        hash_on(puzzle, &text)
    }
}

/// A hash of `puzzle` and some `text` about it.
pub(super) fn hash_on(puzzle: &Puzzle, text: &str) -> u64 {
    xxh3_64(format!("{:032x} {text}", puzzle.fingerprint()).as_bytes())
}

/// How a save knows a level: by what it asks and what it is called, and never by its number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LevelId {
    /// Progress is kept under this. No other level of the campaign has it.
    pub(crate) key: u64,
    /// A hash of what the level asks. With `title`, it finds the level again after an edit.
    pub(crate) task: u64,
    pub(crate) title: Option<u64>,
}

impl LevelId {
    /// The id of an author's level. The `earlier` levels matter only if one has the same `task` and
    /// `title`.
    pub(super) fn authored(task: u64, title: Option<&str>, earlier: &[Self]) -> Self {
        let title = title.map(|title| xxh3_64(title.as_bytes()));
        let twins = earlier.iter().filter(|id| (id.task, id.title) == (task, title)).count();
        let key = xxh3_64(format!("{task} {} {twins}", title.unwrap_or(0)).as_bytes());
        Self { key, task, title }
    }

    /// The id of a level that is known by its `task` alone.
    pub(super) fn of_task(task: u64) -> Self {
        Self { key: task, task, title: None }
    }
}

/// The hashes under which a save of format 2 has a level. [`migrate`](super::migrate) works them out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct FormerLevel {
    /// Lists of hashes. If the save has stars under every hash of a list, the level's stars are
    /// those under its first.
    pub(crate) stars: Vec<Vec<u64>>,
    /// What was dealt then: the hash that its best and its game in hand have, and a tour's rules.
    pub(crate) tasks: Vec<(u64, Option<TourRules>)>,
}
