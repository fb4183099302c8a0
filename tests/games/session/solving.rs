//! What a speed solver has of a game: runs, partial goals, reviews, averages and inverted arrows.

use movegraph::play::*;
use movegraph::text::Letters;
use movegraph::words::Phrasebook;
use movegraph::{Direction, Metric, Puzzle};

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
        recent = player.stir().send(Command::Undo).wait(millis).win().recent;
        let telling = player.session.narrator(&Phrasebook::default()).game(&player.game());
        assert_eq!(
            telling.remark.contains("Last 5: best 0:00.50, average 0:02.01."),
            millis == 500,
            "{telling:?}"
        );
        assert!(telling.remark.contains(" moves a second."));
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
