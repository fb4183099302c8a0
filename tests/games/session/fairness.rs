//! Stars, medals, bests and the ending go to those who have earned them.

use movegraph::levels::Campaign;
use movegraph::play::Command::*;
use movegraph::play::{Message, Opening, Played};
use movegraph::words::Phrasebook;
use movegraph::{Board, Limits, Puzzle};

use super::player::{Player, Store};

#[test]
fn a_level_stays_helped_after_solve_stop_and_restart() {
    for task in ["distance = 6", "start = 'A1'", "given = '1 _ _/_ _ _'"] {
        let file = format!("board = {{ width = 3, height = 2 }}\n[[levels]]\n{task}");
        let (puzzle, mut store) = (Puzzle::parse(&file).unwrap(), Store::default());
        let restarted = store.play(&puzzle, |player| player.step().send(Back).send(Retry).game());
        assert!(restarted.is_hinted, "{task}");
        assert!(store.play(&puzzle, |player| player.send(Shuffle).game().is_hinted), "{task}");
    }
}

#[test]
fn a_free_tour_stays_helped_from_the_same_first_cell() {
    let mut player = Player::new("knight", |_, _| ());
    player.on(Pick, "A1").send(Hint);
    assert!(!player.send(Retry).on(Pick, "D4").game().is_hinted);
    assert!(player.send(Retry).on(Pick, "A1").game().is_hinted);
}

#[test]
fn a_review_that_shows_better_moves_is_help_to_the_next_try() {
    for reviews in [false, true] {
        let mut player = Player::in_campaign("hex7", 8, 0, Opening::Level(4), b"");
        let Played::Slides { slides, .. } = player.stir().game().played else { panic!("a tour") };
        assert!(!player.send(Pick(slides[0].to)).win().level.unwrap().is_passed);
        if reviews {
            player.send(Review).answer_all().send(Back);
        }
        let medal = player.send(Confirm).win().level.unwrap().medal.unwrap();
        assert_eq!(medal.is_earned, !reviews);
    }
}

#[test]
fn a_replayed_shuffle_sets_no_best_and_is_in_no_average() {
    let mut player = Player::new("hex7", |_, _| ());
    let timed = |player: &mut Player, millis| player.stir().send(Undo).wait(millis).win();
    let fifth = (0..5).map(|_| timed(player.send(Shuffle), 9000)).last().unwrap();
    for _ in 0..5 {
        let replay = timed(player.send(Retry), 10);
        assert!(replay.is_replay && !replay.is_new_best);
    }
    let remark = player.session.narrator(&Phrasebook::default()).game(&player.game()).remark;
    assert!(remark.contains("tried this shuffle before"), "{remark}");
    assert!(timed(player.send(Shuffle).stir().send(Retry), 10).is_replay);

    let next = timed(player.send(Shuffle), 9000);
    assert_eq!((next.best.unwrap().millis, next.recent), (9000, fifth.recent));
}

#[test]
fn the_clock_of_a_resumed_game_runs_while_its_board_shows() {
    let (puzzle, mut store) = (Puzzle::bundled("guarini").unwrap(), Store::default());
    store.play(&puzzle, |player| _ = player.step().wait(2000));
    // The front end's clock may begin anywhere.
    let time = store.play(&puzzle, |player| {
        player
            .wait(1_000_000)
            .wait(3000)
            .send(Levels)
            .wait(60_000)
            .send(FreePlay)
            .wait(4000)
            .game()
            .time
    });
    assert_eq!(time.as_secs(), 9);
}

#[test]
fn the_ending_comes_with_the_last_level_that_was_missing() {
    let king = Puzzle::new(Board::rectangle(4, 4, "king").unwrap());
    let (campaign, _) =
        Campaign::by_grade(&king, 3, 1, 0, &Limits::default()).unwrap().found().unwrap();
    Store::default().play_levels(&king, Some(campaign), |player| {
        for (level, ends) in [(3, false), (1, false), (2, true), (3, false)] {
            let victory = player.send(Levels).send(PlayLevel(level)).solve();
            let words = Phrasebook::default();
            let narrator = player.session.narrator(&words);
            assert_eq!(narrator.award(&victory).is_some(), ends, "level {level}");
            assert_eq!(narrator.onward(&victory) == "next_level", level == 1);
        }
    });

    let mut player = Player::in_campaign("hex7", 2, 0, Opening::Level(2), b"");
    assert!(!player.win().level.unwrap().ends_campaign);
    assert!(matches!(player.send(Confirm).map().message, Message::Task { moves: 1, .. }));
    assert!(player.send(Continue).win().level.unwrap().ends_campaign);
}
