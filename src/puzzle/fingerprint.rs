//! The hashes by which saves and packs know their puzzle or their game. They must never change.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use xxhash_rust::xxh3::{Xxh3, xxh3_128};

use super::{Game, Puzzle};
use crate::board::Cell;
use crate::slide::{Metric, Slide};

/// What makes a file with `[[levels]]` the same game from one version to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct GameIdentity {
    /// A hash of its `id`; else of its `name` and `author`; else of its author and its board.
    pub(crate) hash: u128,
    /// If it has an `id`, the hash that it had before it was given one.
    pub(crate) without_id: Option<u128>,
    /// Whether it has an `id` or a `name`. If not, other games on its board may have the same hash.
    pub(crate) is_stated: bool,
}

impl Puzzle {
    /// Identifies the graph, the goal, any blocks and the metric, however they were written down. Saved games
    /// and level packs hold it, so it is the same in every release.
    pub fn fingerprint(&self) -> u128 {
        *self.tokens.fingerprints[self.metric as usize].get_or_init(|| {
            // The spare tokens are added up, since their order means nothing.
            let spare = self.target().spare_tokens().into_iter();
            let spare = spare.map(|token| xxh3_128(self.label(token).as_bytes()));
            let named = self.hash_graph_and_goal(|cell: Cell| self.goal_label(cell));
            let in_slides = spare.fold(named, u128::wrapping_add);
            match self.metric {
                Metric::Slide if !self.has_blocks() => in_slides,
                Metric::Run => self.hash_runs(in_slides),
                _ => self.hash_metric_and_blocks(in_slides),
            }
        })
    }

    /// The fingerprint as saves and packs write it.
    pub(crate) fn fingerprint_text(&self) -> String {
        format!("{:032x}", self.fingerprint())
    }

    pub(crate) fn game_identity(&self) -> GameIdentity {
        let hash = |facts: Value| xxh3_128(facts.to_string().as_bytes());
        let (name, author) = (&self.about.presentation.stated_name, self.author());
        let tour = (self.game() == Game::Tour).then(|| self.tour().spelling());
        let without_id = hash(match name {
            Some(name) => json!(["name", name, author]),
            None => json!(["board", self.fingerprint_text(), tour, author]),
        });
        let by_id = self.id().map(|id| hash(json!(["id", id])));
        GameIdentity {
            hash: by_id.unwrap_or(without_id),
            without_id: by_id.and(Some(without_id)),
            is_stated: by_id.is_some() || name.is_some(),
        }
    }

    fn hash_metric_and_blocks(&self, fingerprint: u128) -> u128 {
        let mut hash = Xxh3::new();
        hash.update(&fingerprint.to_le_bytes());
        hash.update(self.metric.name().as_bytes());
        self.block_set().inspect(|set| set.hash(&mut hash));
        hash.digest128()
    }

    /// Adds to `fingerprint` which slides make runs, since one graph can be drawn with other lines.
    fn hash_runs(&self, fingerprint: u128) -> u128 {
        let pushes = self.pushes();
        let mut hash = Xxh3::new();
        hash.update(&fingerprint.to_le_bytes());
        for to in self.board.cells() {
            for &from in &self.board.adjacency()[to] {
                let next = pushes.line(Slide { from, to }).nth(1);
                let behind = next.map_or(u32::MAX, |next| next.from.index() as u32);
                hash.update(&behind.to_le_bytes());
            }
        }
        hash.digest128()
    }

    pub(super) fn hash_graph_and_goal<'a>(&self, label: impl Fn(Cell) -> Cow<'a, str>) -> u128 {
        let mut hash = Xxh3::new();
        for cell in self.board.cells() {
            hash.update(label(cell).as_bytes());
            hash.update(b" ");
            let neighbours = &self.board.adjacency()[cell];
            for number in
                std::iter::once(neighbours.len()).chain(neighbours.iter().map(|cell| cell.index()))
            {
                hash.update(&(number as u32).to_le_bytes());
            }
        }
        hash.digest128()
    }
}
