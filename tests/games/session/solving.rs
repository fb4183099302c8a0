//! What a speed solver has of a game: runs, partial goals, reviews, averages and inverted arrows.

use movegraph::play::*;
use movegraph::text::Letters;
use movegraph::words::Phrasebook;
use movegraph::{Direction, Metric, Puzzle, Slide};
use serde_json::json;

use super::player::Player;

fn at(puzzle: Puzzle, position: &str) -> Player {
    Player::of(puzzle, |puzzle, options| {
        options.opening = Opening::Position(puzzle.read_position(position).unwrap())
    })
}

#[test]
fn slides_in_one_line_are_one_move_in_runs_as_verify_counts_them() {
    for (metric, minimum, moves) in [(Metric::Slide, 4, 4), (Metric::Run, 2, 2)] {
        let mut player =
            at(Puzzle::bundled("eight").unwrap().with_metric(metric), "_ 2 3/1 5 6/4 7 8");
        assert_eq!(player.answer_all().game().minimum, Some(Minimum::Exactly(minimum)));
        assert_eq!(player.on(Command::Pick, "A2 A1 C1").game().moves, moves);
        let Message::Victory(victory) = player.game().message else { panic!("it is not won") };
        assert_eq!(victory.shortest, Some(minimum..=minimum));
    }
}

#[test]
fn a_partial_goal_is_won_wherever_the_rest_stands() {
    let puzzle = Puzzle::bundled("eight").unwrap().with_goal("1 2 3/? ? ?/? ? ?").unwrap();
    let mut player = at(puzzle, "1 2 _/8 7 3/4 5 6");
    assert_eq!(player.answer_all().game().minimum, Some(Minimum::Exactly(1)));
    let marks = player
        .send(Command::ShowGoal)
        .game()
        .cells
        .iter()
        .filter(|cell| cell.mark == Some(Mark::Any))
        .count();
    assert_eq!(marks, 6);
    assert!(matches!(
        player.send(Command::ShowGoal).on(Command::Pick, "C2").game().message,
        Message::Victory(_)
    ));
}

#[test]
fn a_review_shows_each_move_that_lost_ground_on_the_board_as_it_was() {
    let mut player = Player::at("eight", "1 2 3/4 5 6/_ 7 8");
    player.on(Command::Pick, "A2 A1 B1 B2 B1 C1").send(Command::Review).answer_all();
    for (number, gap) in [(1, "A1"), (4, "B1"), (1, "A1")] {
        assert!(
            matches!(player.game().message, Message::Loss { number: own, wasted: 2, count: 2, .. } if own == number)
        );
        assert_eq!(player.view(gap).content, Content::Empty);
        player.send(Command::Next);
    }
    assert!(matches!(player.send(Command::Back).game().message, Message::Victory(_)));
    let (puzzle, transcript) = (player.session.puzzle(), player.session.transcript().unwrap());
    let (start, moves) = transcript.split_once('\n').unwrap();
    let replay =
        puzzle.replay(&puzzle.read_position(start).unwrap(), &puzzle.read_moves(moves).unwrap());
    assert_eq!((replay.slides.len(), &replay.position), (6, puzzle.goal()));
}

#[test]
fn an_average_leaves_out_the_best_and_the_worst_of_the_last_shuffles() {
    let mut player = Player::new("hex7", |_, _| ());
    let mut recent = Vec::new();
    for millis in [100, 9000, 1000, 2010, 3020, 500] {
        // The timer starts with a move, and runs on when that is taken back.
        let victory = player.stir().send(Command::Undo).wait(millis).win();
        let words = Phrasebook::default();
        let narrator = player.session.narrator(&words);
        let averages = narrator.averages(&victory);
        assert_eq!(averages == "Last 5: best 0:00.50, average 0:02.01.", millis == 500);
        assert!(narrator.game(&player.game()).remark.contains(" moves a second."));
        recent = victory.recent;
        player.send(Command::Shuffle);
    }
    assert!(matches!(recent[..], [RecentGames { games: 5, .. }]));
}

#[test]
fn arrows_can_move_the_blank() {
    let mut player = Player::new("eight", |puzzle, options| {
        options.opening = Opening::Position(puzzle.read_position("1 2 3/4 5 6/_ 7 8").unwrap());
        options.letters = Letters::Blank;
    });
    assert_eq!(player.send(Command::Go(Direction::West)).game().moves, 0);
    assert_eq!(player.send(Command::Go(Direction::East)).view("B1").content, Content::Empty);
}

#[test]
fn the_table_of_times_goes_on_from_a_save_that_has_no_moves() {
    let mut player = Player::new("hex7", |puzzle, options| {
        let save = options.save.insert(Save::new(puzzle, options));
        let recent = [[7, 4000], [8, 1000], [9, 2000], [10, 3000], [11, 9000]];
        let best = json!({ "moves": 5, "millis": 1000 });
        let record =
            json!({ "passed": [], "levels": {}, "shuffle": best, "start": null, "recent": recent });
        let stored = json!({ "format": 3, "key": save.key(), "record": record, "games": [] });
        save.load(stored.to_string().as_bytes()).unwrap();
    });
    player.stir().send(Command::Undo).wait(10_000).win();
    let moves = player.game().moves;
    // A game that the engine plays out is in no table.
    player.send(Command::Shuffle).solve();

    let stored = player.export();
    let player = Player::new("hex7", |puzzle, options| {
        options.save.insert(Save::new(puzzle, options)).load(&stored).unwrap();
    });
    let (words, times) = (Phrasebook::default(), player.session.times().unwrap());
    let narrator = player.session.narrator(&words);
    let lines = |table: Table| Vec::from_iter(table.rows.iter().map(|row| row.join(" | ")));
    assert_eq!(
        lines(narrator.time_summary(&times)),
        ["Single | 0:10.00 | 0:01.00", "Avg of 5 | 0:04.66 | 0:03.00", "Avg of 12 | – | –"]
    );
    let list = lines(narrator.time_list(&times));
    let pace = moves as f64 / 10.0;
    assert_eq!(list[0], format!("13 | 0:10.00 | {moves} | {pace:.2} | 0:04.66 | –"));
    assert_eq!((list.len(), list[4].as_str()), (6, "9 | ★ 0:01.00 | – | – | – | –"));
}

#[test]
fn every_push_on_offer_is_made_whole_by_its_last_slide() {
    for name in ["eight", "hex19", "torus", "trefoil", "guarini"] {
        let mut player = Player::new(name, |_, _| ());
        let pushes = player.game().pushes;
        assert!(pushes.iter().any(|push| push.len() > 1) || name == "guarini", "{name}");
        for push in pushes {
            let played = player.send(Command::Slide(push[push.len() - 1])).game().played;
            assert!(matches!(played, Played::Slides { slides, .. } if slides == push), "{name}");
            assert_eq!(player.send(Command::Undo).game().moves, 0);
        }
    }
    let mut player = Player::at("eight", "_ 1 2/3 4 5/6 7 8");
    let blocked = Slide { from: player.cell("C2"), to: player.cell("B2") };
    assert_eq!(player.game().pushes.len(), 4);
    assert_eq!(player.send(Command::Slide(blocked)).game().moves, 0);
}

#[test]
fn a_command_closes_the_goal_and_is_obeyed_unless_it_aims_at_a_hidden_token() {
    let mut player = Player::at("eight", "_ 1 2/3 4 5/6 7 8");
    assert_eq!(player.send(Command::ShowGoal).send(Command::Go(Direction::West)).game().moves, 1);
    assert_eq!(player.send(Command::ShowGoal).on(Command::Pick, "C3").game().moves, 1);
    assert_eq!(player.send(Command::ShowGoal).send(Command::Undo).game().moves, 0);
    player.send(Command::ShowGoal);
    assert_eq!(player.session.handle(Command::Back, player.now), Flow::Stay);
    assert_ne!(player.game().message, Message::Goal);
}

#[test]
fn an_unfinished_game_is_listed_with_its_moves_in_runs() {
    let puzzle = Puzzle::bundled("eight").unwrap().with_metric(Metric::Run);
    let mut player = at(puzzle, "_ 1 2/3 4 5/6 7 8");
    player.on(Command::Pick, "C3 C1").send(Command::Levels);
    assert_eq!(player.session.overview().other_games[0].moves, 2);
}
