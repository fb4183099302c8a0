//! The words for a session's messages.

use movegraph::Puzzle;
use movegraph::play::{
    Conflict, GameFrame, LevelResult, LevelsFrame, Message, Played, Reason, Score, Victory,
};
use movegraph::words::counted;
use ratatui::style::Color;
use ratatui::text::Line;

use super::draw::text::{self, headed};

/// The line under the map of levels.
pub(super) fn of_levels(map: &LevelsFrame) -> Line<'static> {
    let level = map.cursor;
    match &map.message {
        Message::MeasuringCampaign => "Measuring the campaign…".into(),
        Message::MakingLevel => format!("Making level {level}… Esc gives up.").into(),
        Message::Trouble(clause) => text::complaint(clause),
        Message::Task { moves, best } => {
            let task = format!("reach the goal in {}.", counted(*moves, "move"));
            let best = best.map(|best| format!(" Your best: {}.", text::score(best)));
            headed(&format!("Level {level}:"), Color::Cyan, &(task + &best.unwrap_or_default()))
        }
        Message::Par { moves, best } => {
            let task = format!("reach the goal. Par is {}.", counted(*moves, "move"));
            let best = best.map(|best| format!(" Your best: {}.", text::score(best)));
            headed(&format!("Level {level}:"), Color::Cyan, &(task + &best.unwrap_or_default()))
        }
        Message::TourTask { grade, best } => {
            let task = grade
                .map_or("visit every cell once.".to_owned(), |grade| format!("{}.", grade.name()));
            let best = best.map(|best| format!(" Your best: {}.", text::time(best.time())));
            headed(&format!("Level {level}:"), Color::Cyan, &(task + &best.unwrap_or_default()))
        }
        _ => Line::default(),
    }
}

/// The lines under a board.
pub(super) fn of_game(puzzle: &Puzzle, frame: &GameFrame) -> Vec<Line<'static>> {
    match (&frame.message, &frame.played) {
        (Message::Victory(victory), Played::Slides { .. }) => sliding_victory(frame, victory),
        (Message::Victory(victory), _) => touring_victory(frame, victory),
        (message, Played::Numbers(_)) => {
            let about = (*message == Message::ChooseNumber).then(|| text::about(puzzle));
            [numbering(puzzle, message)].into_iter().chain(about).collect()
        }
        (message, Played::Path(path)) => {
            let about = path.is_empty().then(|| text::about(puzzle));
            [touring(puzzle, message)].into_iter().chain(about).collect()
        }
        (message, _) => vec![sliding(puzzle, message)],
    }
}

fn hint(words: &str) -> Line<'static> {
    headed("Hint:", Color::Magenta, words)
}

/// The messages that all games have.
fn either(puzzle: &Puzzle, message: &Message) -> Line<'static> {
    match *message {
        Message::Trouble(ref clause) => text::complaint(clause),
        Message::Resumed => "Resumed where you left off.".into(),
        Message::Replaced => "A fresh start. u brings the last game back.".into(),
        Message::Autoplay { is_paused, pace } => {
            let (head, does) = if is_paused {
                ("Paused.", "plays on")
            } else {
                ("Playing the solution.", "pauses")
            };
            headed(
                head,
                Color::Magenta,
                &format!("p {does}, . steps, + and - set the pace ({pace})."),
            )
        }
        Message::Searching => hint("searching…"),
        _ => text::about(puzzle),
    }
}

fn sliding(puzzle: &Puzzle, message: &Message) -> Line<'static> {
    match *message {
        Message::Goal => headed("This is the goal.", Color::Cyan, "g returns to the game."),
        Message::PickBlank => "Pick the blank to fill: each is marked ?".into(),
        // `engine solve` gives the whole argument.
        Message::Unsolvable(ref reason) => {
            headed("No solution:", Color::Red, &format!("{}.", reason.summary))
        }
        Message::OffShortest => {
            headed("Off the shortest way.", Color::Yellow, "u undoes, t starts again.")
        }
        Message::HintWithheld => {
            headed("Off the shortest way.", Color::Yellow, "u undoes; h again gives a hint anyway.")
        }
        Message::Task { moves, .. } => {
            format!("Reach the goal in {}.", counted(moves, "move")).into()
        }
        Message::Par { moves, .. } => {
            format!("Reach the goal. Par is {}.", counted(moves, "move")).into()
        }
        Message::NoHint => hint("no solution was found in time."),
        Message::Slide { token, direction, is_proven, is_off_shortest, .. } => {
            let key = direction.and_then(|direction| puzzle.board().geometry().key(direction));
            let key = key.map_or(String::new(), |key| format!(" ({key})"));
            let way = direction.map_or("to the cell marked *", |direction| direction.name());
            let doubt = match is_proven {
                _ if is_off_shortest => " The level stays out of reach.",
                true => "",
                false => " It is not proven the best.",
            };
            hint(&format!("slide {} {way}{key}.{doubt}", puzzle.label(token)))
        }
        _ => either(puzzle, message),
    }
}

fn touring(puzzle: &Puzzle, message: &Message) -> Line<'static> {
    let stuck = |why: &str| {
        headed("Stuck!", Color::Red, &format!("{why} u undoes; h says how far back to go."))
    };
    match *message {
        Message::ChooseStart { must_close: false } => "Choose a start.".into(),
        Message::ChooseStart { must_close: true } => {
            "Choose a start. The tour must end one move from it.".into()
        }
        Message::ChooseMove { has_fixed_steps: false } => "+3 is a legal move with 3 exits.".into(),
        Message::ChooseMove { has_fixed_steps: true } => {
            "+3 is a legal move with 3 exits; (7) must be step 7.".into()
        }
        Message::DeadEnd { last, left } => {
            let (last, left) = (puzzle.board().name(last), counted(left, "cell"));
            stuck(&format!("No legal move leads on from {last}, with {left} to go."))
        }
        Message::NotClosed => stuck("The path does not end one move from its start."),
        Message::Visit(_) => hint("the cell marked * leads to a full tour."),
        Message::Undo { moves, is_proven } => {
            let finding = if is_proven { "no tour goes on" } else { "no tour was found" };
            hint(&format!("{finding} from here. Undo {} to find one.", counted(moves, "move")))
        }
        Message::NoTour(ref reason) => hint(&format!("there is no tour: {reason}.")),
        Message::NoHint => hint("no tour was found in time."),
        _ => either(puzzle, message),
    }
}

fn numbering(puzzle: &Puzzle, message: &Message) -> Line<'static> {
    let conflict = |words: String| headed("Conflict:", Color::Red, &words);
    match *message {
        Message::ChooseNumber => "Pick a number to count from, or any cell. (7) is a clue.".into(),
        Message::CountOn { step } => format!("Pick a cell marked + to write {step}.").into(),
        Message::EnterNumber => "Type the cell's number.".into(),
        Message::Conflict(Conflict::Twice { step }) => conflict(format!("{step} stands twice.")),
        Message::Conflict(Conflict::TooFar { steps: [a, b] }) => {
            conflict(format!("{a} and {b} are too far apart."))
        }
        Message::Write { step, reason, .. } => {
            let why = match reason {
                Reason::OnlyCell => "no other is within its reach",
                Reason::OnlyNumber => "no other number can reach it",
                Reason::OthersFail => "anywhere else leads to a dead end",
                _ => "it is not forced, but a solution has it there",
            };
            hint(&format!("{step} goes in the cell marked *: {why}."))
        }
        Message::RubOut { step, .. } => {
            hint(&format!("no solution has all your numbers. Rub out the {step} marked *."))
        }
        _ => touring(puzzle, message),
    }
}

fn sliding_victory(frame: &GameFrame, victory: &Victory) -> Vec<Line<'static>> {
    let remark = match victory.shortest.clone().map(|bounds| bounds.into_inner()) {
        Some((least, _)) if least == frame.played.count() => "That is the minimum.".to_owned(),
        Some((least, most)) if least == most => format!("The minimum is {least}."),
        Some((least, most)) => format!("The minimum is between {least} and {most}."),
        None => String::new(),
    };
    let outlook = match victory.level {
        Some(result) => level_outlook(result),
        None => format!("{} Enter shuffles.", standing(frame, victory, text::score)).into(),
    };
    vec![headline(frame, "move", &remark), outlook]
}

fn touring_victory(frame: &GameFrame, victory: &Victory) -> Vec<Line<'static>> {
    let remark = if victory.is_closed { "The tour is closed." } else { "The tour is open." };
    let standing = standing(frame, victory, |best: Score| text::time(best.time()));
    let outlook =
        victory.level.map_or(format!("{standing} Enter starts another.").into(), level_outlook);
    vec![headline(frame, "cell", remark), outlook]
}

/// The first line of a victory, whose moves are each called a `noun`.
fn headline(frame: &GameFrame, noun: &str, remark: &str) -> Line<'static> {
    let (moves, time) = (counted(frame.played.count(), noun), text::time(frame.time));
    headed("Victory!", Color::Green, &format!("{moves} in {time}. {remark}"))
}

/// How a victory stands against the player's best.
fn standing(frame: &GameFrame, victory: &Victory, describe: impl Fn(Score) -> String) -> String {
    match victory.best.map(describe) {
        _ if frame.is_hinted => "A hinted game sets no best.".to_owned(),
        Some(best) if victory.is_new_best => format!("A new best: {best}."),
        Some(best) => format!("Your best: {best}."),
        None => String::new(),
    }
}

fn level_outlook(
    LevelResult { level, is_passed, is_last, medal, stars, .. }: LevelResult,
) -> Line<'static> {
    if !is_passed {
        return format!("Only the minimum passes level {level}. Enter tries again.").into();
    }
    let next = match is_last {
        true if stars.is_some() => "It is the last! Enter shows all the levels.".to_owned(),
        true => "It is the last! Enter shows your medals.".to_owned(),
        false => format!("Enter plays level {}.", level + 1),
    };
    match medal {
        Some(medal) if medal.is_earned => {
            let head = format!("◆ {} medal!", medal.name);
            headed(&head, Color::Yellow, &format!("Level {level} passed. {next}"))
        }
        Some(_) => {
            format!("Level {level} passed, but a hinted level earns no medal. {next}").into()
        }
        None => format!("Level {level} passed. {next}").into(),
    }
}
