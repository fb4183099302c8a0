//! A daily campaign: what a date deals, streaks, midnight, and a date that goes back.

use movegraph::levels::clues::Grade;
use movegraph::levels::{Campaign, Date, Series};
use movegraph::play::*;
use movegraph::words::Phrasebook;
use movegraph::{Board, ClueKind, Game, Limits, Puzzle};

use super::player::Player;

const WAYPOINTS: &str = "game = 'tour'\nboard = { width = 6, height = 6 }\n\
    tour.waypoints = '1 _ _ _ _ 2/_ _ _ _ _ _/_ _ _ _ _ _/_ _ _ _ _ _/_ _ _ _ _ _/3 _ _ _ _ _'";

/// A day of March 2027, whose 1st is a Monday.
fn march(day: u8) -> Date {
    Date::new(2027, 3, day).unwrap()
}

fn rectangle(width: usize, height: usize, moves: &str) -> Puzzle {
    Puzzle::new(Board::rectangle(width, height, moves).unwrap())
}

fn deal(puzzle: &Puzzle, game: Game, [first, last]: [u8; 2], seed: u64) -> Campaign {
    // The threads must change nothing.
    let limits = Limits::default().threads(first.into());
    let days = march(first)..=march(last);
    let mut series = Series::new(puzzle);
    (series.game, series.seed) = (game, seed);
    Campaign::daily(puzzle, series, days, None, &limits).unwrap().found().unwrap()
}

/// A player on the day `today`, of a 3x2 board with these `days`, with what is `stored`, if anything is.
fn open(days: [u8; 2], today: u8, stored: &[u8]) -> Player {
    Player::of(rectangle(3, 2, "adjacent"), |puzzle, options| {
        options.campaign = Some(deal(puzzle, Game::Slide, days, 0));
        options.today = Some(march(today));
        if !stored.is_empty() {
            options.save.insert(Save::new(puzzle, options)).load(stored).unwrap();
        }
    })
}

impl Player {
    fn daily(&self) -> Daily {
        self.session.daily().unwrap()
    }

    fn wake_on(&mut self, day: u8) -> &mut Self {
        self.session.set_date(march(day));
        self.wait(0)
    }

    /// Solves the puzzle of `day` on that day, and tells the streak.
    fn keep(&mut self, day: u8) -> usize {
        self.wake_on(day).send(Command::Today).win();
        assert_eq!(self.daily().shown, march(day));
        self.daily().streak
    }

    /// Wins a game in which one move has been made.
    fn finish(&mut self) -> Daily {
        self.send(Command::Undo).win();
        self.daily()
    }

    fn share(&self) -> Option<String> {
        self.session.narrator(&Phrasebook::default()).share("Six")
    }
}

#[test]
fn a_date_has_one_puzzle_whatever_other_days_are_dealt() {
    let tokens = "blocks = 'free'\nstart = 'AAB/CD./...'\ngoal = '.../.DC/BAA'";
    let tray = format!("board = {{ width = 3, height = 3 }}\n[tokens]\n{tokens}");
    for (puzzle, game) in [
        (rectangle(3, 2, "adjacent"), Game::Slide),
        (Puzzle::parse(&tray).unwrap(), Game::Slide),
        (rectangle(5, 5, "king"), Game::Tour),
        (Puzzle::parse(WAYPOINTS).unwrap(), Game::Tour),
    ] {
        let [early, late] = [[1, 9], [8, 10]].map(|days| deal(&puzzle, game, days, 5));
        assert_eq!(early.levels()[7..], late.levels()[..2]);
        assert_eq!(late.days(), Some(march(8)..=march(10)));
        assert_ne!(deal(&puzzle, game, [8, 10], 6).levels(), late.levels());

        let (week, next_monday) = (&early.levels()[..7], &early.levels()[7]);
        let hardness =
            Vec::from_iter(week.iter().map(|day| (day.par.map(|par| par.moves), day.grade)));
        assert!(hardness.is_sorted() && hardness[0] < hardness[6], "{hardness:?}");
        assert_eq!((next_monday.par, next_monday.grade), (week[0].par, week[0].grade));
        if game == Game::Tour {
            assert_eq!([week[0].grade, week[6].grade], [Grade::Easy, Grade::Hard].map(Some));
            let has_waypoints = early.clues().iter().all(|clues| clues.kind == ClueKind::Waypoints);
            assert_eq!(has_waypoints, puzzle.tour().waypoints.is_some());
            assert_ne!(early.clues()[0].given, early.clues()[7].given);
        } else {
            assert!(week[0].problems().ne(next_monday.problems()));
        }
    }
}

#[test]
fn a_streak_grows_by_the_day_and_a_past_day_does_not_mend_it() {
    let mut player = open([1, 20], 2, &[]);
    assert_eq!([2, 3, 4].map(|day| player.keep(day)), [1, 2, 3]);
    assert_eq!(player.wake_on(5).daily().streak, 3, "today can still be solved");
    assert_eq!(player.wake_on(6).daily().streak, 0);
    assert_eq!(player.keep(6), 1);

    player.send(Command::Levels).send(Command::PlayLevel(5)).win();
    let daily = player.daily();
    assert_eq!((daily.streak, daily.longest_streak), (1, 3));
    assert!(player.share().unwrap().ends_with("solved late"));
    let map = player.send(Command::Confirm).map();
    assert_eq!((map.levels.len(), map.late, map.cursor), (6, vec![5], 6));
    player.send(Command::PlayLevel(7)).send(Command::FreePlay).send(Command::PlayShuffle).map();
}

#[test]
fn a_game_stays_in_hand_over_one_midnight_and_counts() {
    let mut player = open([1, 20], 3, &[]);
    player.keep(3);
    let before = player.wake_on(4).send(Command::Today).stir().game();
    assert_eq!(player.daily().news, None);
    assert_eq!(player.wake_on(5).game().played, before.played);
    assert_eq!((player.daily().news, player.daily().streak), (Some(DayNews::Overnight), 1));

    // A window that opens now shows today's puzzle, and still has yesterday's game.
    let stored = player.export();
    let mut other = open([1, 20], 5, &stored);
    assert_eq!((other.daily().shown, other.game().moves), (march(5), 0));
    assert_eq!(other.send(Command::Resume(0)).game().played, before.played);
    assert_eq!(other.finish().streak, 2);
    assert_eq!(other.keep(5), 3);

    // It does not count a day later, nor once its solution has been played.
    assert_eq!(player.wake_on(6).daily().news, Some(DayNews::TodayWaits));
    assert!(!player.finish().result.unwrap().counts);
    let mut peeker = open([1, 20], 5, &stored);
    peeker.send(Command::Resume(0)).solve();
    assert_eq!((peeker.daily().streak, peeker.daily().result.unwrap().counts), (0, false));
}

#[test]
fn a_day_that_was_only_looked_at_ends_at_midnight() {
    let mut player = open([1, 20], 3, &[]);
    assert_eq!(player.wake_on(4).daily().news, Some(DayNews::TodayWaits));
    assert!(!player.stir().finish().result.unwrap().counts);
}

#[test]
fn a_date_that_goes_back_loses_nothing_and_shows_no_future() {
    let mut player = open([1, 20], 3, &[]);
    assert_eq!([3, 4].map(|day| player.keep(day)), [1, 2]);
    let begun = player.wake_on(5).send(Command::Today).stir().game().played;
    assert_eq!(player.wake_on(4).game().played, begun);
    assert!(!player.daily().can_solve);
    assert_eq!(player.finish().streak, 3);
    assert_eq!(player.send(Command::Levels).map().levels.len(), 4);
    assert_eq!((player.wake_on(3).map().cursor, player.daily().streak), (3, 3));
    assert_eq!((player.wake_on(5).daily().news, player.keep(6)), (None, 4));
}

#[test]
fn there_is_no_solve_until_the_day_is_over_and_the_first_solve_is_shared() {
    let mut player = open([1, 20], 1, &[]);
    let game = player.send(Command::Autoplay).step().wait(5000).game();
    assert_eq!((game.moves, game.is_hinted, player.share()), (0, false, None));

    // Starting again hides neither the time nor the hint.
    player.send(Command::Hint).answer_all().stir().wait(60_000).send(Command::Retry);
    player.wait(5000).win();
    let line = "Six · Mon 1 Mar 2027 · 1:05 · 6 moves · with hints";
    assert_eq!(player.share().unwrap(), line);
    player.send(Command::Retry).win();
    assert_eq!(player.share().unwrap(), line);
    assert_eq!(player.wake_on(2).send(Command::Retry).step().game().moves, 1);
}

#[test]
fn the_days_begin_and_run_out() {
    let mut player = open([5, 7], 4, &[]);
    assert!(player.send(Command::Confirm).send(Command::Today).map().levels.is_empty());
    assert_eq!(player.daily().news, Some(DayNews::Begins(march(5))));
    assert_eq!(player.wake_on(8).daily().news, Some(DayNews::Ended(march(7))));
    assert_eq!(player.send(Command::Today).map().levels.len(), 3);
    assert_eq!(player.send(Command::PlayLevel(3)).daily().shown, march(7));
    player.win();
}

#[test]
fn progress_is_its_own_outlasts_other_days_and_merges() {
    let mut first = open([1, 9], 8, &[]);
    first.keep(8);
    first.wake_on(9).send(Command::Today).stir();
    let mut second = open([9, 20], 9, &first.export());
    assert_eq!((second.daily().streak, second.game().moves), (1, 1));

    // Each window solves a day that the other knows nothing of.
    first.finish();
    second.keep(10);
    second.session.save().load(&first.export()).unwrap();
    assert_eq!(second.daily().streak, 3);

    let mut plain = Player::of(rectangle(3, 2, "adjacent"), |_, _| {});
    assert_eq!(plain.session.import(&second.export()), Err(SaveFault::Foreign));
    assert_eq!(second.session.import(&plain.export()), Err(SaveFault::Foreign));
    assert!(!String::from_utf8(plain.export()).unwrap().contains("days"));
}
