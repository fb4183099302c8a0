//! What the pages of release 0.1.0 stored, which had a format of their own.

use serde::Deserialize;
use xxhash_rust::xxh3::xxh3_64;

use crate::board::Cell;
use crate::play::campaign;
use crate::play::save::{Contents, Origin, Save, SaveFault, SavedGame, SavedMoves};
use crate::puzzle::TourRules;
use crate::slide::Token;

#[derive(Deserialize)]
struct PageSave {
    format: u64,
    /// The names of those that are on.
    settings: Vec<String>,
    /// The levels passed or, in a tour, the cells toured from.
    cleared: Vec<usize>,
    /// Those of them that took no hint.
    unaided: Vec<usize>,
    game: Option<PageGame>,
}

#[derive(Deserialize)]
struct PageGame {
    /// The start; none for a tour.
    opening: Vec<Token>,
    level: Option<usize>,
    /// For each run, its cells from the farthest token to the blank; for a tour, one cell.
    turns: Vec<Vec<u32>>,
    hinted: bool,
}

impl Save {
    /// The name under which those pages stored this save. They had no games with levels of their own.
    pub(crate) fn first_page_key(&self) -> Option<String> {
        let board = self.puzzle.board();
        let fingerprint =
            self.puzzle.former_fingerprint().unwrap_or_else(|| self.puzzle.fingerprint_text());
        let hash = |rules: &TourRules| {
            let fixed = |cell: Cell| Some([rules.fixed_step(board, cell)? - 1, cell.index()]);
            let numbers = board.cells().filter_map(fixed).flatten().chain([rules.closed.into()]);
            let bytes = numbers.flat_map(|number: usize| (number as u32).to_le_bytes());
            xxh3_64(&bytes.collect::<Vec<u8>>())
        };
        self.is_of_board().then(|| match &self.tour {
            Some(rules) => format!("tour:{fingerprint}:{:016x}", hash(rules)),
            None => format!("slide:{fingerprint}"),
        })
    }

    /// Adds what such a page stored, taking its campaign to have been as long as this one. Returns
    /// the names of the settings that were on.
    pub(crate) fn import_first_page(&mut self, text: &str) -> Result<Vec<String>, SaveFault> {
        let by_distance = self.campaign.as_ref().filter(|campaign| campaign.is_by_distance());
        let levels = by_distance.map_or(0, |campaign| campaign.levels().len());
        let old = serde_json::from_str(text).ok().filter(|old: &PageSave| old.format == 1);
        let PageSave { settings, cleared, unaided, game, .. } = old.ok_or(SaveFault::Damaged)?;
        let mut theirs = Contents::new(self.key().to_owned());
        for cleared in cleared {
            let is_unaided = unaided.contains(&cleared);
            match self.tour {
                Some(_) => theirs.record.add_tour(cleared, is_unaided),
                None => theirs.record.add_untimed_level(cleared, is_unaided),
            }
        }
        for medal in campaign::medals(levels, |level: usize| unaided.contains(&level)) {
            theirs.record.add_medal(medal);
        }
        // Those pages also kept a game that was over.
        let game = game.and_then(|game| self.old_game(game));
        theirs.games.extend(game.filter(|game| self.can_resume(game)));
        self.add(&theirs);
        Ok(settings)
    }

    fn old_game(
        &self,
        PageGame { opening, level, mut turns, hinted }: PageGame,
    ) -> Option<SavedGame> {
        let start = match self.tour {
            Some(_) => None,
            None => Some(self.puzzle.position(opening).ok()?),
        };
        let origin = match level {
            Some(level) => Origin::Level(level),
            None if start.is_none() || start.as_ref() == self.puzzle.start() => Origin::Start,
            None => Origin::Shuffle,
        };
        turns.iter_mut().for_each(|cells: &mut Vec<u32>| cells.reverse());
        let start = start.map(|start| SavedMoves::one_row(&self.puzzle, &start));
        let played = SavedMoves { start: start.unwrap_or_default(), moves: turns };
        Some(SavedGame { origin, task: None, played, millis: 0, hinted, wiped: false })
    }
}
