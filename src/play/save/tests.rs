use std::convert::Infallible;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::board::Cell;
use crate::play::rules::{SlideGame, TourGame};

fn empty(name: &str) -> Save {
    let puzzle = Puzzle::bundled(name).unwrap();
    Save::new(&puzzle, &Options::new(&puzzle))
}

/// A game for `save`, after some moves.
fn game(save: &Save, moves: usize) -> SavedGame {
    let puzzle = &save.puzzle;
    let played = if let Some(rules) = &save.tour {
        let mut game = TourGame::new(puzzle.board(), rules);
        (0..moves).for_each(|_| assert!(game.visit(game.choices()[0])));
        SavedMoves::of_touring(&game)
    } else {
        let mut game = SlideGame::new(puzzle, puzzle.read_position("8 6 7/2 5 4/3 _ 1").unwrap());
        for _ in 0..moves {
            let run =
                (0..9).find_map(|index| game.choices_from(Cell::new(index)).pop()).unwrap().run;
            game.play(&run);
        }
        SavedMoves::of_sliding(puzzle, &game)
    };
    SavedGame {
        origin: Origin::Shuffle,
        task: None,
        played,
        millis: 1234,
        hinted: false,
        wiped: false,
    }
}

/// Loads from `store` and stores to it, as a front end does.
fn sync(save: &mut Save, store: &mut Vec<u8>) {
    if !store.is_empty() {
        save.load(store).unwrap();
    }
    let Ok(()) = save.store(|bytes| {
        bytes.clone_into(store);
        Ok::<(), Infallible>(())
    });
}

#[test]
fn the_key_follows_the_board_and_goal_and_not_the_name() {
    assert_eq!(empty("fifteen").key(), empty("loyd").key());
    assert_ne!(empty("fifteen").key(), empty("magic").key());
    let closed = TourRules { closed: true, ..TourRules::default() };
    let open = empty("knight");
    let options = Options { tour: Some(closed), ..Options::new(&open.puzzle) };
    assert_ne!(open.key(), Save::new(&open.puzzle, &options).key());
}

#[test]
fn the_documented_file_is_read() {
    let manual = include_str!("../../../docs/playing.md");
    let json = manual.split("```json").nth(1).unwrap().split("```").next().unwrap();
    let mut save = empty("eight");
    save.load(json.as_bytes()).unwrap();
    assert!(save.record().has_mastered(1) && save.record().has_passed(2));
    assert_eq!(save.games().next().unwrap().sliding(&save.puzzle).unwrap().moves(), 3);
}

#[test]
fn a_game_continued_twice_is_kept_twice_and_one_that_ends_goes() {
    let ([mut we, mut they], store) = ([empty("eight"), empty("eight")], &mut Vec::new());
    let [old, ours, theirs] = [1, 2, 3].map(|moves| game(&we, moves));
    we.replace_game(None, Some(old.clone()));
    sync(&mut we, store);
    sync(&mut they, store);
    we.replace_game(Some(&old), Some(ours.clone()));
    they.replace_game(Some(&old), Some(theirs.clone()));
    sync(&mut we, store);
    sync(&mut they, store);
    assert!(they.games().eq([&theirs, &ours]));

    we.replace_game(Some(&ours), None);
    sync(&mut we, store);
    sync(&mut they, store);
    assert!(we.games().eq([&theirs]) && they.games().eq([&theirs]));
}

#[test]
fn bests_set_at_once_are_merged_figure_by_figure() {
    let (mut windows, store) = ([empty("eight"), empty("eight")], &mut Vec::new());
    for (save, (moves, millis)) in windows.iter_mut().zip([(3, 900), (5, 700)]) {
        for origin in [Origin::Shuffle, Origin::Start, Origin::Level(3), Origin::Level(5)] {
            save.add_victory(origin, Some(Score { moves, millis }), false);
        }
        sync(save, store);
    }
    let record = windows[1].record();
    assert!(record.has_passed(3) && record.has_passed(5));
    for origin in [Origin::Shuffle, Origin::Start, Origin::Level(3)] {
        assert_eq!(record.best(origin), Some(Score { moves: 3, millis: 700 }));
    }
}

/// What is put in the place of some bytes of a sound file: mostly things that keep it JSON.
fn splice() -> impl Strategy<Value = Vec<u8>> {
    let pieces =
        ["", "0", "7", "63", "4294967295", "18446744073709551615", "-1", "_", "[]", "null"];
    let piece = prop::sample::select(pieces.to_vec()).prop_map(|piece| piece.as_bytes().to_vec());
    prop_oneof![4 => piece, 1 => prop::collection::vec(any::<u8>(), 0..8)]
}

proptest! {
    #![proptest_config(Config {
        cases: 2000,
        rng_seed: RngSeed::Fixed(15),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn an_altered_file_is_refused_or_else_plays_and_reads_back(
        name in prop::sample::select(vec!["eight", "knight"]),
        moves in 0..6_usize,
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..3_usize, splice()), 0..3),
    ) {
        let (mut sound, mut bytes) = (empty(name), Vec::new());
        sound.add_victory(Origin::Level(3), Some(Score { moves: 3, millis: 900 }), false);
        sound.replace_game(None, Some(game(&sound, moves)));
        sync(&mut sound, &mut bytes);
        for (at, length, new) in &edits {
            let at = at.index(bytes.len());
            bytes.splice(at..bytes.len().min(at + length), new.iter().copied());
        }
        let read = sound.read(&bytes);
        prop_assert!(!edits.is_empty() || read.as_ref() == Ok(&sound.contents));
        if let Ok(contents) = read {
            prop_assert!(contents.record.next_level() >= 1);
            prop_assert_eq!(sound.read(&serde_json::to_vec(&contents).unwrap()), Ok(contents));
        }
    }
}
