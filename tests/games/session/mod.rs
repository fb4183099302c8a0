//! The play layer, driven as a front end would, with a clock and searches under the test's control.

mod blocks;
mod chapters;
mod composing;
mod daily;
mod fairness;
mod keeping;
mod numbers;
pub mod player;
mod solving;
mod waypoints;

use std::time::Duration;

use movegraph::levels::{Campaign, Generator, Level, Problem, Request};
use movegraph::play::*;
use movegraph::{Board, Direction, Limits, Obstacle, Puzzle, TourRules};
use player::Player;

const HARDEST: &str = "8 6 7/2 5 4/3 _ 1";
const LEFT: Command = Command::Go(Direction::West);

#[test]
fn the_timer_runs_from_the_first_move_to_the_last() {
    let mut player = Player::at("eight", "1 2 3/4 5 6/_ 7 8");
    assert_eq!(player.wait(9000).game().time, Duration::ZERO);
    assert_eq!(player.send(LEFT).wait(1500).game().time.as_millis(), 1500);
    assert_eq!(player.send(LEFT).wait(9000).game().time.as_millis(), 1500);
    assert_eq!(player.send(Command::Retry).wait(9000).game().time, Duration::ZERO);
}

#[test]
fn a_late_answer_is_dropped_and_the_minimum_is_never_wrong() {
    let mut player = Player::at("eight", HARDEST);
    assert!(matches!(
        player.game().minimum,
        Some(Minimum::Bounded { most: None, is_searching: true, .. })
    ));
    assert_eq!(player.answer_all().game().minimum, Some(Minimum::Exactly(31)));

    let mut player = Player::at("eight", "1 2 3/4 5 6/7 _ 8");
    player.answer_all().send(Command::Go(Direction::South));
    let outdated = player.session.searches().remove(0);
    let before = player.send(Command::Go(Direction::South)).game();
    player.session.answer(player.searcher.run(outdated, &Limits::default()));
    assert_eq!(player.game(), before);
    assert_eq!(player.answer_all().game().minimum, Some(Minimum::Exactly(3)));
}

#[test]
fn a_hidden_minimum_asks_for_no_search_until_a_hint_does() {
    let mut player = Player::at("eight", "1 2 3/4 5 6/7 _ 8");
    player.answer_all().send(Command::ToggleMinimum).send(Command::Go(Direction::South));
    assert_eq!((player.session.searches().len(), player.game().minimum), (0, None));
    assert_eq!(player.send(Command::Hint).session.searches().len(), 1);
    let message = player.answer_all().game().message;
    assert!(matches!(
        message,
        Message::Slide { direction: Some(Direction::North), is_proven: true, .. }
    ));
}

#[test]
fn autoplay_waits_three_seconds_for_a_proof_and_then_keeps_its_pace() {
    let mut player = Player::new("twenty-four", |_, _| ());
    player.wait(0).answer_first().send(Command::Autoplay);
    let moves = [2999, 1, 499, 1].map(|millis| player.wait(millis).game().played.count());
    assert_eq!(moves, [0, 1, 1, 2]);
    assert_eq!(player.send(Command::Autoplay).wait(9000).game().played.count(), 2);
    assert!(!player.session.is_moving() && player.game().is_hinted);
}

#[test]
fn searches_that_all_give_up_end_in_saying_so() {
    let mut player =
        Player::of(Puzzle::new(Board::rectangle(30, 30, "adjacent").unwrap()), |_, _| ());
    player.send(Command::Autoplay);
    while let Some(search) = player.session.searches().pop() {
        player.session.answer(player.searcher.run(search, &Limits::default().memory(1)));
    }
    assert_eq!(player.wait(1).game().message, Message::NoHint);
    assert!(!player.session.is_moving());
}

#[test]
fn an_unsolvable_start_gives_its_reason_as_data() {
    let player = Player::new("loyd", |_, _| ());
    let Message::Unsolvable(reason) = player.game().message else { panic!("it seems solvable") };
    assert!(matches!(reason.obstacle, Obstacle::Parity { swapped: Some(_), .. }));
    assert!(player.session.searches().is_empty());
}

#[test]
fn the_reason_why_there_is_no_solution_follows_the_moves() {
    let mut player = Player::new("loyd", |_, _| ());
    let moved = player.send(Command::Go(Direction::South)).game().message;
    assert!(matches!(moved, Message::Unsolvable(reason) if !reason.summary.contains("14")));
}

#[test]
fn a_dropped_token_goes_where_it_was_dropped_or_nowhere() {
    let drop = |player: &mut Player, from: &str, on: &str, direction| {
        let command =
            Command::Drop { from: player.cell(from), on: Some(player.cell(on)), direction };
        player.send(command).game().played.count()
    };
    let mut knights = Player::new("guarini", |_, _| ());
    assert_eq!(drop(&mut knights, "A3", "B2", Some(Direction::SouthEast)), 0);
    assert_eq!(drop(&mut knights, "A3", "B1", Some(Direction::East)), 1);
    assert_ne!(knights.view("B1").content, Content::Empty);

    // A hint puts down a token that is waiting for its blank.
    knights.on(Command::Pick, "C1");
    assert!(matches!(knights.game().message, Message::PickBlank));
    knights.send(Command::Hint).answer_all();
    assert!(matches!(knights.game().message, Message::Slide { .. }));

    let mut eight = Player::at("eight", "_ 1 2/3 4 5/6 7 8");
    assert_eq!(
        ["C3", "A1", "B2", "A3"].map(|name| eight.view(name).can_drag),
        [true, true, false, false]
    );
    assert_eq!(drop(&mut eight, "B2", "A2", Some(Direction::West)), 0);
    assert_eq!(drop(&mut eight, "C3", "C3", Some(Direction::West)), 2);
}

#[test]
fn a_hint_says_first_that_the_level_is_out_of_reach_and_then_costs_nothing() {
    let level = || Player::in_campaign("eight", 6, 0, Opening::Level(3), b"");
    let Played::Slides { start, .. } = level().game().played else { panic!("it is a tour") };
    let (puzzle, mut granted) = (Puzzle::bundled("eight").unwrap(), 0);
    for slide in start.slides(puzzle.board()) {
        let mut player = level();
        player.send(Command::ToggleMinimum).send(Command::Pick(slide.from)).send(Command::Hint);
        let game = player.answer_all().game();
        if game.is_hinted {
            assert!(matches!(game.message, Message::Slide { is_off_shortest: false, .. }));
            granted += 1;
            continue;
        }
        assert_eq!(game.message, Message::HintWithheld);
        assert!(game.cells.iter().all(|cell| cell.mark.is_none()));
        let again = player.send(Command::Hint).game();
        assert!(
            again.is_hinted
                && matches!(again.message, Message::Slide { is_off_shortest: true, .. })
        );
    }
    assert_eq!(granted, 1);
}

#[test]
fn a_campaign_is_measured_made_won_and_goes_on() {
    let mut player = Player::new("hex7", |_, options| options.opening = Opening::Level(10));
    assert_eq!(player.map().message, Message::MeasuringCampaign);
    assert!(player.session.searches()[0].is_awaited());
    assert!(matches!(player.answer_first().map().message, Message::Locked { .. }));

    assert_eq!(player.send(Command::PlayLevel(8)).map().message, Message::MakingLevel);
    assert!(player.send(Command::Back).session.searches().is_empty());
    let result = player.send(Command::Confirm).answer_first().win().level.unwrap();
    assert!(result.is_passed && result.medal.is_some_and(|medal| medal.is_earned));
    assert_eq!(player.send(Command::Confirm).answer_first().game().level, Some(9));
    player.win();
    let map = player.send(Command::Back).map();
    assert_eq!(
        map.levels[8..11],
        [LevelProgress::Passed, LevelProgress::Open, LevelProgress::Locked]
    );
    assert_eq!((map.cursor, player.session.handle(Command::Back, player.now)), (10, Flow::Leave));
}

#[test]
fn a_burst_of_moves_reaches_the_save_when_it_is_due_or_flushed() {
    let mut player = Player::at("eight", HARDEST);
    assert!(player.wait(0).stored().is_some());
    assert_eq!(player.send(LEFT).wait(299).stored(), None);
    assert!(player.wait(1).stored().is_some());
    player.send(Command::Go(Direction::South)).session.flush(Duration::from_secs(2));
    let stored = player.stored().unwrap();

    let resumed = Player::new("eight", |puzzle, options| {
        options.save.insert(Save::new(puzzle, options)).load(&stored).unwrap();
    });
    assert_eq!((resumed.game().played, resumed.game().time.as_secs()), (player.game().played, 2));
}

#[test]
fn what_belongs_to_another_puzzle_is_refused() {
    let [eight, hex7] = ["eight", "hex7"].map(|name| Puzzle::bundled(name).unwrap());
    let pack = Generator::new(&eight)
        .with_cache(None)
        .pack(&Request::default().levels(2), &Limits::default());
    let pack = pack.found();
    let mut rules = [TourRules::default(), TourRules::default()];
    rules[0].start = eight.board().cells().last();
    rules[1].given = Some(vec![1]);
    let changes: [&dyn Fn(&mut Options); 6] = [
        &|options| options.campaign = pack.clone(),
        &|options| options.save = Some(Save::new(&eight, &Options::new(&eight))),
        &|options| options.opening = Opening::Position(eight.goal().clone()),
        &|options| options.tour = Some(rules[0].clone()),
        &|options| options.tour = Some(rules[1].clone()),
        &|options| (options.tour, options.opening) = (Some(TourRules::default()), Opening::Levels),
    ];
    assert!([0, usize::MAX].iter().all(|&last| Campaign::by_distance(&hex7, last).is_err()));
    for (number, change) in changes.iter().enumerate() {
        let mut options = Options::new(&hex7);
        change(&mut options);
        assert!(Session::new(&hex7, options).is_err(), "change {number}");
    }
}

#[test]
fn an_answer_for_another_puzzle_is_dropped() {
    let [mut hex7, mut eight] = ["hex7", "eight"]
        .map(|name| Player::new(name, |_, options| options.opening = Opening::Levels));
    let search = hex7.session.searches().remove(0);
    eight.session.answer(hex7.searcher.run(search, &Limits::default()));
    assert_eq!(eight.map().message, Message::MeasuringCampaign);
    assert_eq!(
        [&mut hex7, &mut eight].map(|player| player.answer_all().map().levels.len()),
        [15, 31]
    );
}

#[test]
fn a_campaign_that_could_not_be_measured_is_tried_again() {
    let mut player = Player::new("eight", |_, options| options.opening = Opening::Levels);
    let search = player.session.searches().remove(0);
    player.session.answer(player.searcher.run(search, &Limits::default().memory(1)));
    assert!(matches!(player.map().message, Message::Trouble(_)));
    assert_eq!(player.send(Command::Confirm).answer_all().game().level, Some(1));
}

#[test]
fn a_victory_that_the_store_failed_to_take_or_lost_is_stored_again() {
    let mut player = Player::new("hex7", |_, options| options.opening = Opening::Level(1));
    player.answer_all().win();
    assert!(player.session.save().store(|_| Err(())).is_err());
    assert!(!player.session.save().has_changed());
    player.session.flush(player.now);
    assert!(player.session.save().has_changed());
    let stored = player.stored();
    assert_eq!(player.session.save().load(b"{"), Err(SaveFault::Damaged));
    assert!(stored.is_some() && player.stored() == stored);
}

#[test]
fn a_new_best_is_one_that_no_window_has_beaten() {
    let play = |stored: &[u8], millis: u64| {
        let mut player = Player::new("hex7", |puzzle, options| {
            let _ = options.save.insert(Save::new(puzzle, options)).load(stored);
        });
        let Played::Slides { start, .. } = player.game().played else { panic!("it is a tour") };
        let slide = start.slides(player.session.puzzle().board()).next().unwrap();
        player.send(Command::Pick(slide.from)).send(Command::Undo).wait(millis).win();
        player
    };
    let is_new_best = |player: &Player| matches!(player.game().message, Message::Victory(victory) if victory.is_new_best);
    let mut first = play(b"", 50_000);
    let stored = first.stored().unwrap();
    let [mut fast, mut slow, slowest] = [1000, 20_000, 60_000].map(|millis| play(&stored, millis));
    assert_eq!([&first, &fast, &slow, &slowest].map(is_new_best), [false, true, true, false]);
    slow.session.save().load(&fast.stored().unwrap()).unwrap();
    assert!(!is_new_best(&slow));
}

#[test]
fn beating_a_packs_solution_passes_its_level_and_claims_no_minimum() {
    let mut player = Player::new("eight", |puzzle, options| {
        let levels =
            [("1 2 3/4 5 6/7 _ 8", "L"), ("1 2 3/4 5 6/_ 7 8", "LL"), ("1 2 3/4 5 6/7 _ 8", "RLL")];
        let levels = levels.map(|(position, moves)| {
            let position = puzzle.read_position(position).unwrap();
            let slides = puzzle.replay(&position, &puzzle.read_moves(moves).unwrap()).slides;
            Level::new(slides.len(), vec![Problem::new(position, slides)])
        });
        options.campaign = Some(Campaign::of_levels(puzzle, levels.into()).unwrap());
        options.opening = Opening::Level(2);
    });
    assert_eq!(player.win().shortest, Some(2..=2));
    assert_eq!(player.send(Command::Confirm).win().shortest, None);
    assert_eq!(player.send(Command::Confirm).map().levels[2], LevelProgress::Passed);
}

#[test]
fn any_commands_keep_the_game_legal_and_its_save_readable() {
    use Command::*;
    use Direction::*;
    let larger = Board::rectangle(9, 9, "king").unwrap();
    let mut commands =
        vec![Next, Previous, Confirm, Confirm, Back, Undo, Redo, Retry, Shuffle, Hint];
    commands.extend([
        Autoplay,
        Step,
        Step,
        Faster,
        Slower,
        ToggleMinimum,
        ShowGoal,
        Levels,
        FreePlay,
    ]);
    commands.extend([0, 2, usize::MAX].into_iter().flat_map(|n| [PlayLevel(n), PointAtLevel(n)]));
    commands.extend([
        Erase,
        Reverse,
        PlayStart,
        PlayShuffle,
        Continue,
        Resume(0),
        Resume(usize::MAX),
    ]);
    commands.extend([Digit(0), Digit(4), Digit(255), Write(2), Write(usize::MAX)]);
    for from in larger.cells().step_by(10) {
        commands
            .extend([Trace(from), Drop { from, on: larger.cells().nth(3), direction: Some(East) }]);
    }
    commands.extend([North, South, East, West, NorthEast, SouthWest].map(Go));
    commands.extend(larger.cells().take(12).chain(larger.cells().last()).map(Pick));

    let mut state = 1_u64;
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % bound
    };
    for name in ["hex7", "guarini", "wilson", "hidato", "knight"] {
        let (mut player, mut most_moves) = (Player::new(name, |_, _| ()), 0);
        let puzzle = player.session.puzzle().clone();
        for _ in 0..3000 {
            player.send(commands[below(commands.len())]).wait(below(400) as u64);
            if below(2) == 0 {
                player.answer_all();
            }
            if let Some(stored) = player.stored() {
                Save::new(&puzzle, &Options::new(&puzzle)).load(&stored).unwrap();
            }
            let Frame::Game(game) = player.session.frame() else { continue };
            most_moves = most_moves.max(game.played.count());
            if let Played::Slides { start, slides } = &game.played {
                let moves: Vec<_> =
                    slides.iter().copied().map(movegraph::text::Move::Slide).collect();
                let replay = puzzle.replay(start, &moves);
                let is_won = matches!(game.message, Message::Victory(_));
                assert_eq!(replay.illegal, None);
                assert!(
                    game.message == Message::Goal || is_won == (replay.position == *puzzle.goal())
                );
            }
        }
        assert!(most_moves >= 5, "{name} was hardly played");
    }
}
