//! Which version of a save another tab had read when it wrote its own.
//!
//! A tab cannot lock the local storage, and sees another tab's writes a moment late. So tab B may write a
//! save that lacks the move which tab A has just stored. Merged against what A stored last, that would
//! look as if B had taken the game away. To tell the two apart, each tab stores beside the save the hashes
//! of the last versions that it has read or written. A then merges against the latest version that both know.

use std::collections::VecDeque;

use xxhash_rust::xxh3::xxh3_64;

/// A tab writes a few times a second at most, so this many versions cover a delay of seconds.
const MOST_VERSIONS: usize = 16;

/// The last texts of a save that this tab has read or written, each after its hash, from the oldest.
#[derive(Default)]
pub(super) struct Lineage(VecDeque<(String, String)>);

impl Lineage {
    pub(super) fn latest(&self) -> Option<&str> {
        self.0.back().map(|(_, text)| text.as_str())
    }

    pub(super) fn push(&mut self, text: String) {
        if self.0.len() == MOST_VERSIONS {
            self.0.pop_front();
        }
        self.0.push_back((hash(&text), text));
    }

    /// What to store beside `text`, the next version: all the hashes, with its own last.
    pub(super) fn hashes_up_to(&self, text: &str) -> String {
        String::from_iter(self.0.iter().map(|(hash, _)| format!("{hash} "))) + &hash(text)
    }

    /// The latest of our versions that the writer of `text` knew, by the `hashes` that are stored
    /// beside it. Hashes that end with another text's tell nothing: a page of an earlier release writes none.
    pub(super) fn common_version(&self, text: &str, hashes: &str) -> Option<&str> {
        let known = hashes.strip_suffix(&hash(text))?;
        self.0.iter().rfind(|(hash, _)| known.contains(hash)).map(|(_, text)| text.as_str())
    }
}

fn hash(text: &str) -> String {
    format!("{:016x}", xxh3_64(text.as_bytes()))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;
    use std::time::Duration;

    use crate::board::Direction;
    use crate::page::PageOptions;
    use crate::page::bridge::tab::{Event, Tab};
    use crate::page::bridge::{Refused, Setup, Storage};
    use crate::play::Command;
    use crate::puzzle::{Game, Puzzle};

    #[derive(Clone, Default)]
    struct Memory(BTreeMap<String, String>);

    impl Storage for Memory {
        fn get(&self, name: &str) -> Result<Option<String>, Refused> {
            Ok(self.0.get(name).cloned())
        }

        fn set(&mut self, name: &str, value: &str) -> Result<(), Refused> {
            self.0.insert(name.to_owned(), value.to_owned());
            Ok(())
        }
    }

    fn open(storage: &mut Memory) -> Tab {
        let file = "board = { width = 3, height = 3 }\ntokens.start = '2 3 1/4 5 6/7 8 _'";
        let puzzle = Puzzle::parse(file).unwrap();
        let setup = Setup::new(&puzzle, Game::Slide, None, &PageOptions::default());
        Tab::open(setup, puzzle.words(), None, 1, storage).unwrap()
    }

    fn send(tab: &mut Tab, event: Event, seconds: u64, storage: &mut Memory) {
        tab.handle(event, Duration::from_secs(seconds), storage).unwrap();
    }

    /// The time on each stored game, in seconds.
    fn timers(storage: &Memory) -> Vec<u64> {
        // The save's name is the shortest, and so comes first.
        let save: serde_json::Value = storage.0.values().next().unwrap().parse().unwrap();
        let games = save["games"].as_array().unwrap().iter();
        games.map(|game| game["millis"].as_u64().unwrap() / 1000).collect()
    }

    #[test]
    fn a_move_outlasts_the_write_of_a_tab_that_had_not_seen_it() {
        let go = |direction| Event::Command(Command::Go(direction));
        let mut storage = Memory::default();
        let [mut playing, mut closing] = [(); 2].map(|()| open(&mut storage));
        send(&mut playing, go(Direction::South), 0, &mut storage);
        send(&mut closing, go(Direction::East), 0, &mut storage);
        send(&mut playing, Event::StorageChanged, 0, &mut storage);

        let mut late = storage.clone();
        send(&mut playing, go(Direction::South), 1, &mut storage);
        send(&mut playing, go(Direction::East), 2, &mut storage);
        send(&mut closing, Event::Leave, 9, &mut late);
        storage = late;
        assert_eq!(timers(&storage), [0, 9]);
        send(&mut playing, Event::StorageChanged, 2, &mut storage);
        assert_eq!(timers(&storage), [9, 2]);

        // A tab that has seen the game may play on from it, and then the earlier version stays away.
        let mut next = open(&mut storage);
        send(&mut next, Event::Tick, 0, &mut storage);
        send(&mut next, go(Direction::East), 5, &mut storage);
        send(&mut playing, Event::StorageChanged, 2, &mut storage);
        assert_eq!(timers(&storage), [9, 7]);
    }
}
