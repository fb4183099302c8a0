//! The file of a campaign by grade.

use std::io::Write;

use serde::{Deserialize, Serialize};

use super::Campaign;
use crate::board::Cell;
use crate::error::{Error, Result};
use crate::host::Limits;
use crate::levels::clues::{self, Clues, Grade};
use crate::puzzle::{ClueKind, Game, Puzzle, text};
use crate::tour::{Problem, Tour};
use crate::words::{json_mistake, quoted};

/// The version of the file that this release writes, and the newest that it reads.
pub(super) const FORMAT: u64 = 1;
pub(super) const REWRITE: &str = "write a pack for this puzzle with `engine levels --game tour`";

#[derive(Deserialize, Serialize)]
struct PackFile {
    format: u64,
    game: String,
    puzzle: String,
    fingerprint: String,
    seed: u64,
    levels: Vec<Vec<FileClues>>,
}

/// Both boards are in reading order, and so outlast a renaming of the cells.
#[derive(Deserialize, Serialize)]
struct FileClues {
    grade: Grade,
    /// It has either these steps or the waypoints.
    #[serde(skip_serializing_if = "Option::is_none")]
    given: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    waypoints: Option<String>,
    answer: String,
}

pub(super) fn write(campaign: &Campaign, out: &mut dyn Write) -> serde_json::Result<()> {
    let puzzle = &campaign.puzzles[0];
    let spell = |Clues { given, tour, grade, kind, .. }| FileClues {
        grade,
        given: (kind == ClueKind::Given).then(|| puzzle.write_given(&given)),
        waypoints: (kind == ClueKind::Waypoints).then(|| puzzle.write_given(&given)),
        answer: puzzle.write_given(&tour.steps()),
    };
    let level = |level| campaign.clues_of(level).into_iter().map(spell).collect();
    let file = PackFile {
        format: FORMAT,
        game: Game::Tour.name().to_owned(),
        puzzle: puzzle.name(),
        fingerprint: puzzle.fingerprint_text(),
        seed: campaign.seed,
        levels: campaign.levels.iter().map(level).collect(),
    };
    serde_json::to_writer_pretty(out, &file)
}

pub(super) fn read(json: &str, puzzle: &Puzzle) -> Result<Campaign> {
    let file: PackFile = serde_json::from_str(json).map_err(|error| {
        Error::new(format!("this is not a pack of tours: {}", json_mistake(&error))).fix(REWRITE)
    })?;
    if file.fingerprint != puzzle.fingerprint_text() {
        let name = quoted(&file.puzzle);
        return Err(Error::new(format!("this pack is for another board or other moves: {name}"))
            .fix(format!("name that puzzle with its --moves, or {REWRITE}")));
    }
    if file.levels.is_empty() || file.levels.iter().any(Vec::is_empty) {
        return Err(Error::new("this pack has no levels, or an empty one").fix(REWRITE));
    }
    let level = |(number, level): (usize, &Vec<FileClues>)| {
        let read: Result<Vec<Clues>> = level.iter().map(|clues| clues.read(puzzle)).collect();
        // Drops the span, which is within one JSON string and not within the file.
        read.map_err(|error| Error::new(format!("level {number}: {error}")).fix(REWRITE))
    };
    let levels = (1..).zip(&file.levels).map(level).collect::<Result<Vec<_>>>()?;
    Ok(Campaign::of_clues(puzzle, &levels, file.seed))
}

/// The kind of the first clues in `json`, if that is a pack of tours.
pub(super) fn kind(json: &str) -> Option<ClueKind> {
    let file: PackFile = serde_json::from_str(json).ok()?;
    let has_waypoints = file.levels.first()?.first()?.waypoints.is_some();
    Some(if has_waypoints { ClueKind::Waypoints } else { ClueKind::Given })
}

impl FileClues {
    fn read(&self, puzzle: &Puzzle) -> Result<Clues> {
        match (&self.given, &self.waypoints) {
            (Some(steps), None) => self.read_steps(steps, puzzle),
            (None, Some(waypoints)) => self.read_waypoints(waypoints, puzzle),
            _ => Err(Error::new("a puzzle needs either `given` or `waypoints`")),
        }
    }

    fn read_waypoints(&self, line: &str, puzzle: &Puzzle) -> Result<Clues> {
        let bare = Puzzle::new(puzzle.board().clone());
        let own = text::read_waypoints(&bare, &line.replace('/', " "))?.value;
        let (shown, answer) = (quoted(line), puzzle.read_given(&self.answer.replace('/', " "))?);
        if !own.board().is_same(puzzle.board()) {
            return Err(Error::new(format!("{shown} has walls or holes that the board lacks")));
        }
        let limits = Limits::default().time(clues::SEARCH_TIME);
        let found = Problem::new(own.board(), own.tour())?.complete(None, &limits)?.found();
        let only = found.filter(|found| found.unique == Ok(true) && found.tour.steps() == answer);
        let only = only.ok_or_else(|| {
            Error::new(format!("its answer was not proven to be the only one of {shown}"))
        })?;
        let numbers = own.tour().waypoints.clone().unwrap_or_default();
        Ok(Clues { kind: ClueKind::Waypoints, ..Clues::of_steps(numbers, only.tour, self.grade) })
    }

    fn read_steps(&self, line: &str, puzzle: &Puzzle) -> Result<Clues> {
        let read = |text: &str| puzzle.read_given(&text.replace('/', " "));
        let (given, answer) = (read(line)?, read(&self.answer)?);
        let keeps = |cell: Cell| [0, answer[cell.index()]].contains(&given[cell.index()]);
        let is_a_puzzle = given.contains(&0) && given.iter().any(|&step| step > 0);
        let tour = Tour::of_steps(puzzle.board(), &answer)
            .filter(|_| is_a_puzzle && puzzle.board().cells().all(keeps));
        let shown = quoted(line);
        let tour =
            tour.ok_or_else(|| Error::new(format!("its answer does not complete {shown}")))?;
        match clues::has_one_answer(puzzle.board(), &given)? {
            Some(true) => Ok(Clues::of_steps(given, tour, self.grade)),
            Some(false) => Err(Error::new(format!("{shown} has several answers"))),
            None => Err(Error::new(format!("{shown} was not proven to have only one answer"))),
        }
    }
}
