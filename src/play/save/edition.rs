//! Carries a game's progress from one version of its file to the next.
//!
//! A save lists the levels of the version that was last played. A level with the same task and
//! title is the same level, wherever it now stands. The others that have gone are paired with those
//! that are new, one to one: first by task, which finds a retitled level, and then by title, which
//! finds an edited one. So renumbering "Level 1" as "Level 2" moves its stars with its puzzle.

use serde::{Deserialize, Serialize};

use super::{Contents, Origin};
use crate::levels::campaign::LevelId;

/// One version of a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Edition {
    /// The key of its own board, on which free play takes place.
    pub(super) board: String,
    pub(super) levels: Vec<LevelId>,
}

impl Contents {
    /// Makes this a save of the `new` edition. Levels are paired by title only if it `trusts_titles`.
    pub(super) fn revise(&mut self, new: &Edition, trusts_titles: bool) {
        let Some(old) = self.edition.replace(new.clone()) else { return };
        if old.board != new.board {
            self.record.forget_free_play();
            self.games.retain(|game| matches!(game.origin, Origin::Task(_)));
        }
        for (before, after) in successors(&old.levels, &new.levels, trusts_titles) {
            self.record.carry_standing(before.key, after.key);
            if before.task == after.task {
                self.record.carry_best(before.key, after.key);
            }
            for game in self.games.iter_mut().filter(|game| game.origin == Origin::Task(before.key))
            {
                game.origin = Origin::Task(after.key);
            }
        }
    }
}

/// Each level of `old` that `new` has in a changed form, with that form.
fn successors(old: &[LevelId], new: &[LevelId], trusts_titles: bool) -> Vec<(LevelId, LevelId)> {
    let only_in = |one: &[LevelId], other: &[LevelId]| -> Vec<LevelId> {
        one.iter().copied().filter(|level| !other.contains(level)).collect()
    };
    let (mut gone, mut added, mut pairs) = (only_in(old, new), only_in(new, old), Vec::new());
    let mut pair_by = |is_same: fn(LevelId, LevelId) -> bool| {
        added.retain(|&after| {
            let index = gone.iter().position(|&before| is_same(before, after));
            pairs.extend(index.map(|index| (gone.remove(index), after)));
            index.is_none()
        });
    };
    pair_by(|before, after| before.task == after.task);
    if trusts_titles {
        pair_by(|before, after| before.title.is_some() && before.title == after.title);
    }
    pairs
}
