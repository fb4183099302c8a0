//! Reads `[[levels]]`, and finds the puzzles that they are played on.

use super::document::{TomlTable, TomlValue};
use super::{Place, board, tour_rules};
use crate::caps;
use crate::error::{Error, Result};
use crate::look::Folder;
use crate::puzzle::presentation::{CampaignPlan, LevelPlan, TaskPlan};
use crate::puzzle::text::source::Source;
use crate::puzzle::text::{Reading, blocks, positions};
use crate::puzzle::{ClueKind, Game, Grade, Puzzle, PuzzleName, TourRules};
use crate::words::quoted;

/// A level has at most one of these keys.
const TASKS: [&str; 5] = ["position", "distance", "given", "waypoints", "grade"];
const PASSES: [(&str, bool); 2] = [("shortest", false), ("any", true)];

/// What levels may be played on.
pub(super) struct Sources<'a> {
    pub(super) home: &'a Puzzle,
    /// The file's `[puzzles]`, by name. One is `None` if it has a mistake.
    pub(super) inner: Vec<(&'a str, Option<Puzzle>)>,
    pub(super) place: &'a Place,
}

/// The campaign in `levels`, less any level that has a mistake.
pub(super) fn plan(
    levels: TomlValue,
    sources: &Sources,
    remarks: &mut Reading<()>,
) -> CampaignPlan {
    let tables = levels
        .list("[[levels]], above each level", |level: TomlValue| Some((level, level.table()?)));
    let tables = tables
        .filter(|tables| levels.accept(caps::COMPOSED_LEVELS.admit(tables.len() as u64)).is_some());
    let (mut plan, mut opened, mut uses) =
        (CampaignPlan::default(), Vec::<(&str, Option<Puzzle>)>::new(), Vec::new());
    for (level, table) in tables.into_iter().flatten() {
        let source = table.get("puzzle");
        let Some(name) = source.map_or(Some(""), TomlValue::text) else { continue };
        let index = opened.iter().position(|&(own, _)| own == name).unwrap_or_else(|| {
            let puzzle =
                source.map_or(Some(sources.home.clone()), |source: TomlValue| sources.open(source));
            let is_playable = |puzzle: &Puzzle| {
                level.accept(caps::PLAYED_CELLS.admit(puzzle.board().len() as u64)).is_some()
            };
            opened.push((name, puzzle.filter(is_playable)));
            opened.len() - 1
        });
        let Some(puzzle) = &opened[index].1 else { continue };
        let mut own = puzzle.clone();
        let Some(task) = task(level, &table, &mut own, remarks) else { continue };
        let only_for_level = (!own.has_same_tokens(puzzle)).then_some(plan.levels.len());
        let usage =
            (index, only_for_level, !matches!(task, TaskPlan::Position(_) | TaskPlan::Distance(_)));
        if !uses.contains(&usage) {
            uses.push(usage);
            plan.puzzles.push(own);
        }
        plan.levels.push(LevelPlan {
            chapter: table.line("chapter"),
            title: table.line("title"),
            text: table.line("text"),
            puzzle: uses.iter().take_while(|&&own| own != usage).count(),
            task,
            seed: table.get("seed").and_then(|seed| seed.whole(0)),
            passes_on_any: table.get("pass").and_then(|pass| pass.choice(&PASSES)).unwrap_or(false),
        });
    }
    plan.home = Some(sources.home.clone());
    plan
}

/// The task of `level`. If the level has its own blocks or walls, `puzzle` is replaced by one that
/// has them.
fn task(
    level: TomlValue,
    table: &TomlTable,
    puzzle: &mut Puzzle,
    remarks: &mut Reading<()>,
) -> Option<TaskPlan> {
    let chosen: Vec<TomlValue> = TASKS.iter().filter_map(|key| table.get(key)).collect();
    let end = ["start", "end", "closed", "walls"].iter().find_map(|key| table.get(key));
    let clash = |one: TomlValue, other: TomlValue| {
        let cause = format!("a level cannot have both `{}` and `{}`", one.key(), other.key());
        other.reject(Error::new(cause).fix("keep one, or make two levels"))
    };
    match (&chosen[..], end, table.get("seed")) {
        (&[one, other, ..], ..) => return clash(one, other),
        (&[one], Some(end), _) if matches!(one.key(), "position" | "distance") => {
            return clash(one, end);
        }
        (.., Some(seed)) if table.get("distance").or(table.get("grade")).is_none() => {
            return seed.reject(
                Error::new("`seed` chooses among the levels of a `distance` or a `grade`")
                    .fix("leave it out"),
            );
        }
        _ => {}
    }
    if let (Some(kind), None) = (table.get("kind"), table.get("grade")) {
        return kind.reject(
            Error::new("`kind` says which clues the engine sets for a `grade`")
                .fix("add a `grade`, or leave it out"),
        );
    }
    if let Some(position) = table.get("position").filter(|_| puzzle.has_blocks()) {
        let (own, position) =
            remarks.absorb(position.read_board(|source| blocks::level(puzzle, source))?);
        *puzzle = own;
        return Some(TaskPlan::Position(position));
    } else if let Some(position) = table.get("position") {
        let position = position.read_board(|source: Source| positions::position(puzzle, source))?;
        return Some(TaskPlan::Position(remarks.absorb(position.tolerated())));
    } else if let Some(distance) = table.get("distance") {
        return Some(TaskPlan::Distance(distance.whole(1)?.try_into().unwrap_or(usize::MAX)));
    }
    // A level inherits the tour rules that it does not state from its puzzle, but never the
    // puzzle's clues beside its own.
    let own = TourRules {
        given: puzzle.tour().given.clone().filter(|_| chosen.is_empty()),
        waypoints: puzzle.tour().waypoints.clone().filter(|_| chosen.is_empty()),
        ..puzzle.tour().clone()
    };
    if let Some(grade) = table.get("grade")
        && let Some(kind) = table.get("kind")
        && kind.choice(ClueKind::NAMES)? == ClueKind::Waypoints
    {
        let walls = table.get("walls").map_or(Some(0), |walls: TomlValue| walls.whole(0))?;
        let (rules, walls) = (tour_rules(table, puzzle, own, remarks), walls.try_into());
        return Some(TaskPlan::Waypoints(
            rules,
            grade.choice(Grade::NAMES)?,
            walls.unwrap_or(usize::MAX),
        ));
    }
    let bare = puzzle.board();
    *puzzle =
        puzzle.with_walls(&board::edges(table, "walls", bare, |(a, b)| bare.can_be_walled(a, b)));
    let rules = tour_rules(table, puzzle, own, remarks);
    match (table.get("grade"), puzzle.start()) {
        (Some(grade), _) => Some(TaskPlan::Clues(rules, grade.choice(Grade::NAMES)?)),
        _ if end.is_some() || !chosen.is_empty() || puzzle.game() == Game::Tour => {
            Some(TaskPlan::Tour(rules))
        }
        (None, Some(start)) => Some(TaskPlan::Position(start.clone())),
        (None, None) => level.reject(Error::new("this level does not say what to solve").fix(
            "give it a `position` or a `distance`; or for a tour, `given`, `waypoints`, `grade` or `start`",
        )),
    }
}

impl Sources<'_> {
    /// The puzzle that `value` names: one of the file's own, another file, a size, or a bundled one.
    fn open(&self, value: TomlValue) -> Option<Puzzle> {
        let name = value.text()?;
        match self.inner.iter().find(|&&(own, _)| own == name) {
            Some((_, puzzle)) => puzzle.clone(),
            None => value.accept(self.outer(name)),
        }
    }

    fn outer(&self, name: &str) -> Result<Puzzle> {
        match PuzzleName::by_spelling(name) {
            size @ PuzzleName::Size(_) => size.open(),
            PuzzleName::File(_) => self.file(name),
            PuzzleName::Bundled(_) => Puzzle::bundled(name).map_err(|_| {
                let own = self.inner.iter().map(|&(own, _)| own);
                let known = own.chain(Puzzle::bundled_names().map(|name| name as &str));
                let cause = "is not in `[puzzles]`, and is not a file, a size or a bundled puzzle";
                Error::new(format!("{} {cause}", quoted(name))).suggest(name, known)
            }),
        }
    }

    fn file(&self, name: &str) -> Result<Puzzle> {
        Folder::check(name)?;
        let (folder, text) = (self.place.folder.of(name)?, self.place.folder.text(name)?);
        // The spans of that file's mistakes are in its own text, so they must not be shown in this
        // one.
        Puzzle::read(name, &text, &Place { folder, has_levels: false }).map_err(|error| {
            Error::new(format!("{} cannot be used: {}", quoted(name), error.mistakes()[0].cause))
                .fix("`engine check` on that file shows where")
        })
    }
}
