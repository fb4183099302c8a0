//! Draws a sliding game or a tour.

use movegraph::play::{CellView, Content, GameFrame, Mark, Message, Minimum, Played};
use movegraph::{Board, Cell, Puzzle, TourRules};
use ratatui::buffer::Buffer;
use ratatui::text::Line;

use super::draw::text::{self, figure, key};
use super::draw::{CellLook, Demands, GameLayout, Shown, Tone};
use super::input::{ARROWS, steering_help};
use super::messages;

/// The room that `frame` needs, which is of the `tour` with these rules, or else of the sliding game.
pub(super) fn demands(puzzle: &Puzzle, tour: Option<&TourRules>, frame: &GameFrame) -> Demands {
    let board = puzzle.board().clone();
    let Some(rules) = tour else {
        let goal = board.cells().map(|cell| CellLook::of_goal(puzzle, cell, Tone::Quiet));
        let widest = CellLook::widest(goal);
        // A label needs room for one mark, though it may have one on each side.
        return Demands {
            text: widest + 1,
            goal_text: Some(widest),
            keys: sliding_keys(&board, false),
            board,
        };
    };
    // A number has a mark before it, and a fixed one has brackets too.
    let has_fixed = board.cells().any(|cell| rules.fixed_step(&board, cell).is_some());
    let text = board.len().to_string().len() as u16 + if has_fixed { 3 } else { 1 };
    Demands { board, text, goal_text: None, keys: touring_keys(frame) }
}

fn sliding_keys(board: &Board, is_level: bool) -> Vec<Line<'static>> {
    let mut keys = match steering_help(board) {
        Some(steering) => vec![steering, key("Tab Enter", "pick")],
        None => vec![key(format!("{ARROWS} Tab"), "point"), key("Enter", "slide")],
    };
    let others = [
        ("u", "undo"),
        ("y", "redo"),
        ("t", "retry"),
        ("h", "hint"),
        ("p", "solve"),
        ("m", "minimum"),
        ("g", "goal"),
        ("l", "levels"),
        ("Esc", if is_level { "back" } else { "menu" }),
        ("r/Alt+R", "shuffle"),
        ("x/Alt+X", "quit"),
    ];
    keys.extend(others.map(|(keys, does)| key(keys, does)));
    keys
}

fn touring_keys(frame: &GameFrame) -> Vec<Line<'static>> {
    let own: &[(&str, &str)] = match frame.pencil.is_some() {
        true => &[("Enter", "pick"), ("0-9", "write"), ("Del", "rub out"), ("v", "reverse")],
        false => &[("Enter", "visit")],
    };
    let others = [
        ("u", "undo"),
        ("y", "redo"),
        ("h", "hint"),
        ("p", "solve"),
        ("Esc", if frame.level.is_some() { "levels" } else { "menu" }),
        ("r/Alt+R", "new game"),
        ("x/Alt+X", "quit"),
    ];
    let keys = own.iter().chain(&others).map(|&(keys, does): &(&str, &str)| key(keys, does));
    [key(format!("{ARROWS} Tab"), "point")].into_iter().chain(keys).collect()
}

pub(super) fn draw(buffer: &mut Buffer, layout: &GameLayout, puzzle: &Puzzle, frame: &GameFrame) {
    let is_tour = !matches!(frame.played, Played::Slides { .. });
    let goal_look = |cell: Cell| CellLook::of_goal(puzzle, cell, Tone::Quiet);
    let look = |cell: Cell| {
        let view = frame.cells[cell.index()];
        let look = if is_tour { touring_look(view) } else { sliding_look(puzzle, view) };
        CellLook { has_cursor: frame.cursor == Some(cell), ..look }
    };
    let shown = Shown {
        title: match frame.level.zip(frame.campaign_length) {
            Some((level, length)) => format!("{} · Level {level} of {length}", puzzle.name()),
            None => puzzle.name(),
        },
        keys: if is_tour {
            touring_keys(frame)
        } else {
            sliding_keys(puzzle.board(), frame.level.is_some())
        },
        look: if frame.message == Message::Goal { &goal_look } else { &look },
        goal_look: &goal_look,
        counter: counter(frame),
        message: messages::of_game(puzzle, frame),
    };
    layout.draw(buffer, shown);
}

fn sliding_look(puzzle: &Puzzle, CellView { content, mark, .. }: CellView) -> CellLook {
    let Content::Token { token, is_home } = content else {
        return match mark {
            Some(Mark::Hint) => CellLook::new("*", Tone::Special),
            Some(_) => CellLook::new("?", Tone::Open),
            None => CellLook::new("", Tone::Empty),
        };
    };
    let (sign, tone) = match mark {
        Some(Mark::Current) => ('»', Tone::Special),
        Some(Mark::Hint) => ('*', Tone::Special),
        Some(_) => ('›', Tone::Open),
        None => (' ', if is_home { Tone::Done } else { Tone::Plain }),
    };
    let tick = if is_home { '✓' } else { ' ' };
    CellLook::new(format!("{sign}{}{tick}", puzzle.label(token)), tone)
}

fn touring_look(CellView { content, mark, has_conflict, .. }: CellView) -> CellLook {
    let (number, unmarked) = match content {
        Content::Visited(step) | Content::Written(step) => (step.to_string(), Tone::Done),
        Content::Fixed(step) => (format!("({step})"), Tone::Plain),
        Content::Exits(exits) => (exits.to_string(), Tone::Open),
        _ => (String::new(), Tone::Empty),
    };
    match mark {
        Some(Mark::Hint) => CellLook::new(format!("*{number}"), Tone::Special),
        _ if has_conflict => CellLook::new(format!("!{number}"), Tone::Wrong),
        Some(Mark::Current) => CellLook::new(format!("»{number}"), Tone::Special),
        Some(_) => CellLook::new(format!("+{number}"), Tone::Open),
        None => CellLook::new(number, unmarked),
    }
}

fn counter(frame: &GameFrame) -> Vec<Line<'static>> {
    let moves = frame.played.count();
    let mut counter = vec![match frame.played {
        Played::Path(_) => figure("Visited", format!("{moves} of {}", frame.cells.len())),
        Played::Numbers(_) => figure("Filled", format!("{moves} of {}", frame.cells.len())),
        _ => figure("Moves", moves),
    }];
    counter.extend(frame.minimum.map(|minimum| figure("Minimum left", moves_left(minimum))));
    counter.push(figure("Time", text::time(frame.time)));
    counter.extend(frame.is_hinted.then(|| "(hinted)".into()));
    counter
}

/// The minimum, or as much of it as is known.
fn moves_left(minimum: Minimum) -> String {
    match minimum {
        Minimum::Exactly(moves) => moves.to_string(),
        Minimum::Bounded { least, most, is_searching } => {
            let caveat = if is_searching { "searching" } else { "bounds only" };
            match most {
                Some(most) => format!("{least} to {most} ({caveat})"),
                None => format!("{least} or more ({caveat})"),
            }
        }
        _ => "no solution".to_owned(),
    }
}
