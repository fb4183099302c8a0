//! Nothing earned or begun is lost, and no help is forgotten.

use movegraph::levels::{Campaign, Generator, Request};
use movegraph::play::Command::*;
use movegraph::play::{LevelProgress, Message, Opening, SaveFault};
use movegraph::{Board, Limits, Puzzle};

use super::player::{Player, Store};

fn hex7(levels: usize, opening: Opening, stored: &[u8]) -> Player {
    Player::in_campaign("hex7", levels, 0, opening, stored)
}

#[test]
fn undo_brings_back_a_wiped_game_with_its_time() {
    for name in ["eight", "knight", "hidato"] {
        for wipes in [&[Retry][..], &[Shuffle], &[Shuffle, Retry, Shuffle]] {
            let mut player = Player::new(name, |_, _| ());
            assert!(!player.game().can_undo);
            if name == "eight" {
                player.stir()
            } else {
                player.on(Pick, "A4 B6 A4 B5")
            };
            let before = player.wait(5000).game();
            wipes.iter().for_each(|&wipe| _ = player.send(wipe).wait(1000));
            let wiped = player.game();
            assert!(wiped.can_undo && wiped.played != before.played, "{name}");
            assert_eq!((wiped.message, wiped.time.as_secs()), (Message::Replaced, 0));
            let back = player.send(Undo).game();
            assert_eq!((back.played, back.time), (before.played, before.time));
            assert_eq!(player.wait(1000).session.overview().other_games, []);
        }
    }
}

#[test]
fn help_is_not_forgotten_by_wiping_the_game_or_bringing_it_back() {
    let mut tour = Player::new("knight", |_, _| ());
    assert!(tour.on(Pick, "A1").send(Retry).send(Hint).send(Undo).game().is_hinted);

    let mut player = hex7(8, Opening::Level(4), b"");
    let hinted = player.send(Hint).game().played;
    assert!(!player.send(Shuffle).game().is_hinted);
    let mut player = hex7(8, Opening::Level(4), &player.export());
    while player.game().played != hinted {
        player.send(Shuffle);
    }
    assert!(player.game().is_hinted);
    assert!(!player.win().level.unwrap().medal.unwrap().is_earned);

    // Otherwise a level with one position could never earn its medal.
    player.send(Levels).send(PlayLevel(1)).win();
    player.send(Levels).send(PlayLevel(4));
    assert!((0..3).all(|_| !player.send(Shuffle).game().is_hinted));
}

#[test]
fn another_pack_keeps_the_medals_the_open_levels_and_the_game_in_hand() {
    let mut player = hex7(15, Opening::Level(8), b"");
    assert_eq!(player.win().level.unwrap().medal.unwrap().name, "Silver");
    let in_hand = player.send(Confirm).stir().game();
    let stored = player.export();

    for (levels, seed) in [(15, 9), (10, 0), (6, 9)] {
        let mut player = Player::in_campaign("hex7", levels, seed, Opening::Continue, &stored);
        assert_eq!((player.game().played, player.game().level), (in_hand.played.clone(), Some(9)));
        let map = player.send(Levels).map();
        let mut medals = map.medals.iter().chain(&map.earlier_medals);
        assert!(
            medals.any(|medal| (medal.name, medal.level, medal.is_earned) == ("Silver", 8, true))
        );
        assert_eq!(map.earlier_medals.is_empty(), levels == 15);
        assert!(map.levels.iter().take(9).all(|&level| level != LevelProgress::Locked));
    }
}

#[test]
fn an_import_adds_and_a_bad_one_changes_nothing() {
    let [mut here, mut there] = [2, 3].map(|level| hex7(8, Opening::Level(level), b""));
    for player in [&mut here, &mut there] {
        player.win();
        player.send(Confirm).stir();
    }
    let (ours, theirs) = (here.export(), there.export());
    let foreign = Player::new("eight", |_, _| ()).export();
    for (bytes, fault) in [
        (&theirs[..theirs.len() - 1], SaveFault::Damaged),
        (br#"{"format": 99}"#, SaveFault::Newer),
        (&foreign, SaveFault::Foreign),
    ] {
        assert_eq!((here.session.save().import(bytes), here.export()), (Err(fault), ours.clone()));
    }
    for _ in 0..2 {
        here.session.save().import(&theirs).unwrap();
    }
    assert_eq!(here.session.overview().other_games.len(), 1);
    assert_eq!(here.send(Resume(0)).game().played, there.game().played);
    assert_eq!(here.session.overview().other_games[0].level, Some(3));
    assert_eq!(here.send(Levels).map().levels[1..3], [LevelProgress::Passed; 2]);
}

#[test]
fn undo_brings_back_a_wiped_game_after_a_reload_or_the_map() {
    let level = |task| format!("board = {{ width = 3, height = 2 }}\n[[levels]]\n{task}");
    let games = ["distance = 6", "start = 'A1'"].map(|task| Puzzle::parse(&level(task)).unwrap());
    for puzzle in
        games.into_iter().chain(["guarini", "hidato"].map(|name| Puzzle::bundled(name).unwrap()))
    {
        for wipe in [Retry, Shuffle] {
            let mut store = Store::default();
            let before = store.play(&puzzle, |player| {
                let before = player.step().game().played;
                player.send(wipe);
                before
            });
            let back = store.play(&puzzle, |player| {
                assert_eq!(player.send(Levels).send(Continue).game().message, Message::Replaced);
                player.send(Undo).game().played
            });
            assert_eq!(back, before);
        }
    }

    // It comes back on its own level, and on no other.
    let mut player = hex7(8, Opening::Level(4), b"");
    let before = player.stir().game().played;
    assert!(!player.send(Shuffle).send(Levels).send(PlayLevel(3)).game().can_undo);
    assert_eq!(player.send(Levels).send(PlayLevel(4)).send(Undo).game().played, before);
}

#[test]
fn an_import_leads_a_new_player_to_the_game_in_hand() {
    let mut there = hex7(8, Opening::Level(4), b"");
    let (in_hand, theirs) = (there.stir().game().played, there.export());
    let [mut fresh, mut on_the_map, mut busy] = [(); 3].map(|()| hex7(8, Opening::Continue, b""));
    on_the_map.send(Levels);
    let own = busy.send(Levels).send(PlayLevel(3)).stir().game().played;
    for player in [&mut fresh, &mut on_the_map, &mut busy] {
        player.wait(1).session.import(&theirs).unwrap();
    }
    assert_eq!(fresh.game().played, in_hand);
    assert_eq!(on_the_map.send(Continue).game().played, in_hand);
    assert_eq!(busy.game().played, own);
}

#[test]
fn a_longer_campaign_keeps_the_levels_that_were_passed() {
    let (king, limits) = (Puzzle::new(Board::rectangle(4, 4, "king").unwrap()), Limits::default());
    let by_grade =
        |levels| Campaign::by_grade(&king, levels, 2, 0, &limits).unwrap().found().unwrap().0;
    let generator = Generator::new(&Puzzle::bundled("hex7").unwrap()).with_cache(None);
    let by_distance =
        |levels| generator.pack(&Request::default().levels(levels), &limits).found().unwrap();
    for [short, long] in [[6, 9].map(by_grade), [6, 9].map(by_distance)] {
        let (puzzle, mut store) = (short.puzzles()[0].clone(), Store::default());
        let tasks = |campaign: &Campaign| {
            let problems = campaign.levels().iter().flat_map(|level| level.problems());
            let clues = campaign.clues().into_iter().map(|clues| format!("{:?}", clues.given));
            Vec::from_iter(problems.map(|problem| format!("{:?}", problem.position)).chain(clues))
        };
        assert!(tasks(&short).iter().all(|task| tasks(&long).contains(task)));
        store.play_levels(&puzzle, Some(short), |player| {
            for _ in 0..4 {
                player.solve();
                player.send(Confirm);
            }
        });
        let map = store.play_levels(&puzzle, Some(long), |player| player.send(Levels).map());
        assert_eq!(
            map.levels.iter().filter(|&&own| own == LevelProgress::PassedWithHint).count(),
            4
        );
    }
}
