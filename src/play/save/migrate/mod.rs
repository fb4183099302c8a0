//! Reads what earlier releases stored, and what a game stored before it had its present key.

mod first_page;

use super::{
    Contents, DealtTask, Origin, Save, SaveFault, SavedGame, SavedMoves, board_key, game_key,
};
use crate::levels::Campaign;
use crate::puzzle::Puzzle;

impl Save {
    /// Call this where the store has nothing under the [key](Self::key). It asks `fetch` for what is
    /// stored under each key that this progress may have had before, takes in the first that it can
    /// use, and tells which that was. Leave that entry as it is, since other games may share it.
    pub fn inherit(&mut self, mut fetch: impl FnMut(&str) -> Option<Vec<u8>>) -> Option<String> {
        let keys = [self.key_without_id(), self.shared_key(), self.key_of_misread_labels()];
        let mut keys = keys.into_iter().flatten();
        keys.find(|key| fetch(key).is_some_and(|bytes| self.import(&bytes).is_ok()))
    }

    /// The key of a game before its author gave it an `id`.
    fn key_without_id(&self) -> Option<String> {
        Some(game_key(self.identity()?.without_id?))
    }

    /// The key of a game's board, under which all the games on that board once shared a save.
    fn shared_key(&self) -> Option<String> {
        Some(self.edition.as_ref()?.board.clone())
    }

    fn key_of_misread_labels(&self) -> Option<String> {
        let fingerprint = self.puzzle.former_fingerprint().filter(|_| self.is_of_board())?;
        Some(board_key(fingerprint, self.tour.as_ref()))
    }

    /// Brings `contents` of any format and any former key up to date.
    pub(super) fn migrate(&self, contents: &mut Contents) -> Result<(), SaveFault> {
        let key = Some(std::mem::replace(&mut contents.key, self.key().to_owned()));
        match (&self.campaign, &self.edition) {
            (Some(campaign), _) if key.as_deref() == Some(self.key()) => {
                contents.claim_levels(campaign);
            }
            (None, _) if key.as_deref() == Some(self.key()) => {}
            (Some(campaign), Some(edition)) if key == self.shared_key() => {
                contents.keep_share_of(campaign);
                contents.edition = Some(edition.clone());
            }
            // It may be another game of the same name, whose titles mean nothing here.
            (_, Some(edition)) if key == self.key_without_id() => contents.revise(edition, false),
            _ if key == self.key_of_misread_labels() => {
                contents.games.iter_mut().for_each(|game| game.respell(&self.puzzle));
            }
            _ => return Err(SaveFault::Foreign),
        }
        Ok(())
    }
}

impl Contents {
    /// Gives each level of `campaign` what format 2 kept under its former hashes, and tells whether
    /// there was anything. The former entries stay, as another campaign may have them too.
    fn claim_levels(&mut self, campaign: &Campaign) -> bool {
        let mut has_claimed = false;
        for level in campaign.levels() {
            let (key, puzzle) = (level.id.key, &campaign.puzzles()[level.puzzle]);
            for hashes in &level.former.stars {
                if hashes.iter().all(|&hash| self.record.standing(hash).stars > 0) {
                    self.record.carry_standing(hashes[0], key);
                    has_claimed = true;
                }
            }
            for (task, rules) in &level.former.tasks {
                self.record.carry_best(*task, key);
                let games = self.games.iter_mut().filter(|game| game.task.is_none());
                for game in games.filter(|game| game.origin == Origin::Task(*task)) {
                    game.origin = Origin::Task(key);
                    game.task = Some(DealtTask::new(puzzle, level.par, rules.clone()));
                    has_claimed = true;
                }
            }
        }
        has_claimed
    }

    /// Cuts the save of a board down to what is the game's whose `campaign` this is: the records of
    /// its own tasks, the bests of free play and, if it was played at all, the free games in hand.
    fn keep_share_of(&mut self, campaign: &Campaign) {
        let was_played = self.claim_levels(campaign);
        let is_own = |key: u64| campaign.number_of(key).is_some();
        self.record.retain_levels(is_own);
        self.games.retain(|game| match game.origin {
            Origin::Task(key) => is_own(key),
            Origin::Level(_) => false,
            _ => was_played,
        });
    }
}

impl SavedGame {
    /// Writes the start's labels as `puzzle` does today.
    fn respell(&mut self, puzzle: &Puzzle) {
        if let Some(game) = self.sliding(puzzle) {
            self.played = SavedMoves::of_sliding(puzzle, &game);
        }
    }
}
