//! A pack's file: JSON that holds a campaign by distance, or one by grade.

use std::io::{self, Write};

use serde::Deserialize;

use super::{Campaign, Kind, clue_pack, sliding_pack};
use crate::error::{Error, Result};
use crate::puzzle::{ClueKind, Game, Puzzle};

/// The part of the file that every version and both games share. Sliding packs name no `game`.
#[derive(Deserialize)]
struct PackHead {
    format: u64,
    game: Option<String>,
}

impl Campaign {
    /// The game that the pack in `json` says it is for, unless that is no pack.
    #[doc(hidden)]
    pub fn game_of_pack(json: &str) -> Option<Game> {
        serde_json::from_str::<PackHead>(json).ok().map(|head| head.game())
    }

    /// The kind of clues that the pack in `json` holds, if it is a pack of tours.
    #[doc(hidden)]
    pub fn clue_kind_of_pack(json: &str) -> Option<ClueKind> {
        clue_pack::kind(json)
    }

    /// Reads a pack's file, and checks it whole. It must be for `puzzle`. Each solution must reach
    /// the goal in its level's number of moves, and each partly numbered board must have its answer
    /// and no other. The grades, and that no solution is shorter, are taken on trust.
    pub fn read(json: &str, puzzle: &Puzzle) -> Result<Self> {
        let head: PackHead = serde_json::from_str(json).map_err(sliding_pack::malformed)?;
        match head.game() {
            Game::Slide => {
                head.check(sliding_pack::FORMAT, sliding_pack::REWRITE)?;
                sliding_pack::read(json, puzzle)
            }
            Game::Tour => {
                head.check(clue_pack::FORMAT, clue_pack::REWRITE)?;
                clue_pack::read(json, puzzle)
            }
        }
    }

    /// Streams the pack's file. It is an error if the levels are a puzzle file's own, or hold no
    /// positions.
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        match self.kind {
            Kind::ByGrade => clue_pack::write(self, out)?,
            Kind::ByDistance if !self.levels[0].tasks.is_empty() => sliding_pack::write(self, out)?,
            _ => {
                let cause = "only levels that were made by distance or by grade go into a pack";
                return Err(io::Error::new(io::ErrorKind::InvalidInput, cause));
            }
        }
        writeln!(out)
    }

    /// The text that [`Self::write_json`] writes.
    pub fn to_json(&self) -> Result<String> {
        let mut json = Vec::new();
        self.write_json(&mut json).map_err(|error| Error::new(error.to_string()))?;
        Ok(String::from_utf8(json).expect("JSON is text"))
    }
}

impl PackHead {
    fn game(&self) -> Game {
        if self.game.as_deref() == Some(Game::Tour.name()) { Game::Tour } else { Game::Slide }
    }

    /// Checks that the format is no later than the `newest` that this release reads.
    fn check(&self, newest: u64, rewrite: &str) -> Result<()> {
        if self.format <= newest {
            return Ok(());
        }
        let format = self.format;
        Err(Error::new(format!(
            "this pack has format {format}, and this engine reads up to {newest}"
        ))
        .fix(format!("get a newer engine, or {rewrite}")))
    }
}
