//! A campaign whose levels are chosen one by one: any tasks, on any boards, in any order.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::clues::{CluePack, Clues, Grade};
use crate::puzzle::{Puzzle, TourRules};
use crate::slide::{Position, Slide};

/// A campaign whose levels are chosen one by one. A player's progress is kept by what each level is,
/// and not by its number, so levels can be inserted and moved.
#[derive(Clone, Debug)]
pub struct Composition {
    pub(crate) puzzles: Vec<Puzzle>,
    pub(crate) levels: Vec<ComposedLevel>,
    /// So many levels can be played from the start.
    pub(crate) open: usize,
}

/// One level of a [`Composition`].
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ComposedLevel {
    /// What its author calls it.
    pub title: Option<String>,
    /// What its author says of it.
    pub text: Option<String>,
    /// Its index among the [puzzles](Composition::puzzles).
    pub puzzle: usize,
    /// The fewest moves that solve it, unless it is a tour.
    pub par: Option<usize>,
    /// How hard its clues are, if it has any and that is known.
    pub grade: Option<Grade>,
    /// Whether any solution passes it, and not only a shortest one.
    pub passes_on_any: bool,
    /// Progress is kept under each of these, and found under any.
    pub(crate) keys: Vec<u64>,
    /// What it deals, one after another. There is at least one, and all are of one kind.
    pub(crate) tasks: Vec<KeyedTask>,
}

/// A task, with a hash of it that names it in saves.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct KeyedTask {
    pub(crate) key: u64,
    pub(crate) task: Task,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Task {
    /// A position, with a shortest solution.
    Slide(Position, Vec<Slide>),
    Tour(TourRules),
}

impl Task {
    /// The task with its key, which stays the same in every release.
    pub(crate) fn keyed(self, puzzle: &Puzzle) -> KeyedTask {
        let text = match &self {
            Self::Slide(start, _) => puzzle.write_position(start).replace('/', " "),
            Self::Tour(rules) => rules.spelling(),
        };
        KeyedTask { key: key_of(puzzle, &text), task: self }
    }
}

/// A hash of `puzzle` and some `text` about it.
pub(crate) fn key_of(puzzle: &Puzzle, text: &str) -> u64 {
    xxh3_64(format!("{:032x} {text}", puzzle.fingerprint()).as_bytes())
}

impl Composition {
    /// The puzzles that the levels are played on.
    pub fn puzzles(&self) -> &[Puzzle] {
        &self.puzzles
    }

    /// The levels in order. There is at least one.
    pub fn levels(&self) -> &[ComposedLevel] {
        &self.levels
    }

    /// The task with this `key`, and the number of its level, from 1.
    pub(crate) fn find(&self, key: u64) -> Option<(usize, &Task)> {
        (1..).zip(&self.levels).find_map(|(number, level): (usize, &ComposedLevel)| {
            Some((number, &level.tasks.iter().find(|keyed: &&KeyedTask| keyed.key == key)?.task))
        })
    }
}

impl From<&CluePack> for Composition {
    /// The levels of `pack`, all of them open from the start.
    fn from(pack: &CluePack) -> Self {
        let task = |clues: &Clues| {
            Task::Tour(TourRules { given: Some(clues.given.clone()), ..TourRules::default() })
                .keyed(pack.puzzle())
        };
        let level = |puzzles: &Vec<Clues>| {
            let tasks: Vec<KeyedTask> = puzzles.iter().map(task).collect();
            let (grade, keys) = (Some(puzzles[0].grade), vec![tasks[0].key]);
            ComposedLevel {
                title: None,
                text: None,
                puzzle: 0,
                par: None,
                grade,
                passes_on_any: true,
                keys,
                tasks,
            }
        };
        let levels: Vec<ComposedLevel> = pack.levels().iter().map(level).collect();
        Self { puzzles: vec![pack.puzzle().clone()], open: levels.len(), levels }
    }
}
