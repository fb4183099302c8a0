use std::fs;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::play::{Origin, Score, SlideGame, TourGame};
use crate::puzzle::TourRules;
use crate::{Cell, Puzzle};

fn subject(name: &str) -> Subject {
    let tour = (name == "knight").then(TourRules::default);
    Subject { puzzle: Puzzle::bundled(name).unwrap(), tour }
}

fn open(folder: &Path) -> Saves {
    Saves::open(Some(folder.to_owned()), subject("eight"))
}

fn path(folder: &Path) -> PathBuf {
    folder.join(subject("eight").key()).with_extension("json")
}

/// A game of `subject` after some moves.
fn game(subject: &Subject, moves: usize) -> SavedGame {
    let puzzle = &subject.puzzle;
    let course = if let Some(rules) = &subject.tour {
        let mut game = TourGame::new(puzzle.board(), rules);
        (0..moves).for_each(|_| assert!(game.visit(game.choices()[0])));
        Course::of_touring(&game)
    } else {
        let mut game = SlideGame::new(puzzle, puzzle.read_position("8 6 7/2 5 4/3 _ 1").unwrap());
        for _ in 0..moves {
            let run = (0..9).find_map(|index| game.runs_from(Cell::new(index)).pop()).unwrap();
            game.play(&run);
        }
        Course::of_sliding(puzzle, &game)
    };
    SavedGame { origin: Origin::Shuffle, course, millis: 1234, hinted: false }
}

fn pass(saves: &mut Saves, level: usize) {
    let score = Score { moves: level, millis: 5 };
    saves.update(|save| save.record.add(Origin::Level(level), score, false));
}

#[test]
fn the_key_follows_the_board_and_goal_and_not_the_name() {
    assert_eq!(subject("fifteen").key(), subject("loyd").key());
    assert_ne!(subject("fifteen").key(), subject("magic").key());
    let closed = Some(TourRules { closed: true, ..TourRules::default() });
    assert_ne!(subject("knight").key(), Subject { tour: closed, ..subject("knight") }.key());
}

#[test]
fn the_documented_file_is_read() {
    let manual = include_str!("../../../docs/playing.md");
    let json = manual.split("```json").nth(1).unwrap().split("```").next().unwrap();
    let save = Save::read(json.as_bytes(), &subject("eight")).unwrap();
    assert!(save.record.has_mastered(1) && save.record.has_passed(2));
    let game = save.games().next().unwrap().sliding(&subject("eight").puzzle).unwrap();
    assert_eq!(game.moves(), 3);
}

#[test]
fn games_at_once_keep_every_victory() {
    let folder = tempfile::tempdir().unwrap();
    std::thread::scope(|scope| {
        for first in 1..=4 {
            let mut saves = open(folder.path());
            scope.spawn(move || (first..=20).step_by(4).for_each(|level| pass(&mut saves, level)));
        }
    });
    let saves = open(folder.path());
    assert!((1..=20).all(|level| saves.save().record.has_mastered(level)));
}

#[test]
fn a_game_continued_twice_is_kept_twice() {
    let folder = tempfile::tempdir().unwrap();
    let [old, ours, theirs] = [1, 2, 3].map(|moves| game(&subject("eight"), moves));
    open(folder.path()).update(|save| save.replace(None, Some(old.clone())));
    let [mut we, mut they] = [open(folder.path()), open(folder.path())];
    we.update(|save| save.replace(Some(&old), Some(ours.clone())));
    they.update(|save| save.replace(Some(&old), Some(theirs.clone())));
    assert!(open(folder.path()).save().games().eq([&theirs, &ours]));
}

#[test]
fn every_damaged_save_is_set_aside() {
    let folder = tempfile::tempdir().unwrap();
    let path = path(folder.path());
    for (number, damage) in [(1, "{\"format\": 1, \"ke"), (2, "")] {
        fs::write(&path, damage).unwrap();
        let mut saves = open(folder.path());
        assert!(saves.take_warning().unwrap().ends_with(&format!("damaged-{number}")));
        pass(&mut saves, 1);
        assert_eq!(saves.take_warning(), None);
    }
    assert!(fs::read_to_string(path.with_extension("damaged-1")).unwrap().ends_with("ke"));
}

#[test]
fn a_newer_save_is_left_alone_and_play_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(path(folder.path()), "{\"format\": 2}").unwrap();
    let mut saves = open(folder.path());
    pass(&mut saves, 1);
    assert!(saves.save().record.has_passed(1));
    assert!(matches!(&saves.into_warnings()[..], [warning] if warning.contains("newer")));
    assert_eq!(fs::read_to_string(path(folder.path())).unwrap(), "{\"format\": 2}");
}

#[test]
fn a_victory_outlasts_a_failed_write() {
    let folder = tempfile::tempdir().unwrap();
    let (mut saves, obstacle) = (open(folder.path()), path(folder.path()).with_extension("new"));
    pass(&mut saves, 1);
    fs::create_dir(&obstacle).unwrap();
    pass(&mut saves, 2);
    assert!(saves.take_warning().unwrap().contains("not being saved"));
    fs::remove_dir(&obstacle).unwrap();
    pass(&mut saves, 3);
    assert!((1..=3).all(|level| open(folder.path()).save().record.has_passed(level)));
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
        let subject = subject(name);
        let mut sound = Save::new(subject.key());
        sound.record.add(Origin::Level(3), Score { moves: 3, millis: 900 }, false);
        sound.replace(None, Some(game(&subject, moves)));
        let mut bytes = serde_json::to_vec(&sound).unwrap();
        for (at, length, new) in &edits {
            let at = at.index(bytes.len());
            bytes.splice(at..bytes.len().min(at + length), new.iter().copied());
        }
        let read = Save::read(&bytes, &subject);
        prop_assert!(!edits.is_empty() || read == Ok(sound));
        if let Ok(save) = read {
            prop_assert!(save.record.next_level() >= 1);
            prop_assert_eq!(Save::read(&serde_json::to_vec(&save).unwrap(), &subject), Ok(save));
        }
    }
}
