//! Draws a sliding game or a tour.

use movegraph::play::{
    self, CellView, Content, GameFrame, Mark, Message, Minimum, Narrator, Played,
};
use movegraph::words::Phrasebook;
use movegraph::{Cell, Direction, Puzzle, Token, TourRules};
use ratatui::buffer::Buffer;
use ratatui::style::Stylize;
use ratatui::text::Line;
use rustc_hash::FxHashMap;
use unicode_width::UnicodeWidthStr;

use super::draw::text::{self, figure};
use super::draw::{BlockLooks, CellLook, Demands, GameLayout, Shown, Tone};
use super::input::keys::{self, Entry, Keymap};

/// The room that `frame` needs, which is of the `tour` with these rules, or else of the sliding game.
pub(super) fn demands(
    name: &str,
    narrator: Narrator,
    tour: Option<&TourRules>,
    frame: &GameFrame,
) -> Demands {
    let (puzzle, board) = (narrator.puzzle, narrator.puzzle.board());
    let last_waypoint = tour.and_then(|rules| rules.waypoints.iter().flatten().max());
    let widest_label = || puzzle.goal().tokens().iter().map(|&token| puzzle.label(token).width());
    let goal_text = tour.is_none().then(|| widest_label().max().unwrap_or(0));
    let text = match (tour, last_waypoint) {
        // A label needs room for one mark, though it may have one on each side. A block's needs both.
        (None, _) => goal_text.unwrap_or(0) + if puzzle.has_blocks() { 2 } else { 1 },
        // A waypoint has a mark before it. It has brackets instead, where they fit.
        (_, Some(last)) => last.to_string().len() + 1,
        // A number has a mark before it, and a fixed one has brackets too.
        (Some(rules), None) => {
            let has_fixed = board.cells().any(|cell| rules.fixed_step(board, cell).is_some());
            board.len().to_string().len() + if has_fixed { 3 } else { 1 }
        }
    };
    Demands {
        board: board.clone(),
        text: text as u16,
        goal_text: goal_text.map(|columns| columns as u16),
        has_line: last_waypoint.is_some(),
        has_blocks: tour.is_none() && puzzle.has_blocks(),
        title: title(name, narrator, frame),
        keys: key_line(narrator.words, &keys::usual_line(narrator, frame)),
        about: narrator.about(frame.level),
    }
}

fn title(name: &str, narrator: Narrator, frame: &GameFrame) -> String {
    let words = narrator.words;
    let level = frame.level.zip(frame.campaign_length).map(|(level, length)| {
        format!("{} {}", words.get("level"), count_of(words, level, length))
    });
    let level = narrator.day_title(frame.level).or(level);
    let parts = [Some(name), level.as_deref(), narrator.title(frame.level)];
    Vec::from_iter(parts.into_iter().flatten()).join(" · ")
}

/// `entries` as a line of keys, which always ends with the keys for help and for quitting.
fn key_line(words: &Phrasebook, entries: &[Entry]) -> Vec<Line<'static>> {
    let entries = entries.iter().map(|(keys, does)| (keys.as_str(), *does));
    text::keys(words, &Vec::from_iter(entries.chain([("?", "help"), ("x", "quit")])))
}

/// Draws `frame`. A `notice` answers the last key, where the frame does not.
pub(super) fn draw(
    buffer: &mut Buffer,
    layout: &GameLayout,
    narrator: Narrator,
    frame: &GameFrame,
    notice: Option<&str>,
) {
    let (puzzle, words, is_tour) =
        (narrator.puzzle, narrator.words, !matches!(frame.played, Played::Slides { .. }));
    let blocks = BlockLooks::of(puzzle).filter(|_| !is_tour);
    let goal_look = |cell: Cell| CellLook::of_goal(puzzle, blocks.as_ref(), cell, Tone::Quiet);
    let line = FxHashMap::from_iter(frame.line.iter().map(|step| (step.from, step.to)));
    let look = |cell: Cell| {
        let view = frame.cells[cell.index()];
        let look = match frame.played {
            Played::Slides { .. } => sliding_look(puzzle, view),
            Played::Line(_) => line_look(view, line.get(&cell).copied()),
            _ => touring_look(view),
        };
        let look = CellLook { has_cursor: frame.cursor == Some(cell), ..look };
        match (&blocks, view.content) {
            (Some(blocks), Content::Token { token, .. }) => blocks.in_play(cell, token, look),
            (Some(blocks), _) => blocks.in_play(cell, Token::BLANK, look),
            (None, _) => look,
        }
    };
    let news = text::day_news(narrator);
    let shown = Shown {
        keys: key_line(words, &keys::line(narrator, frame)),
        look: if frame.message == Message::Goal { &goal_look } else { &look },
        goal_look: &goal_look,
        counter: counter(narrator, frame),
        message: news.into_iter().chain(message(narrator, frame, notice)).collect(),
    };
    layout.draw(buffer, words, shown);
}

/// The lines under the counter. A `notice` takes the place of what the author says.
fn message(narrator: Narrator, frame: &GameFrame, notice: Option<&str>) -> Vec<Line<'static>> {
    let notice = notice.map(|notice| Line::from(notice.to_owned().yellow().bold()));
    let (mut telling, about) = (narrator.game(frame), narrator.about(frame.level));
    let is_at_the_start = frame.moves == 0 || frame.message == Message::ChooseNumber;
    match frame.message {
        Message::Quiet if notice.is_some() => return Vec::from_iter(notice),
        Message::Quiet if !about.is_empty() => return vec![about.italic().into()],
        Message::ChooseMove { .. } => {
            telling.headline = narrator.words.get("legend_path").to_owned()
        }
        Message::DrawLine { next: Some(1) } => {
            telling.headline = narrator.words.get("guide_line").to_owned()
        }
        Message::Victory(ref victory) if !victory.recent.is_empty() => {
            telling.remark += &format!(" {}", narrator.averages(victory));
        }
        Message::ChooseNumber => telling.remark = narrator.words.get("legend_numbers").to_owned(),
        Message::Slide { steer: Some(steer), .. } => {
            telling.remark.extend(hinted_keys(narrator.puzzle, frame, steer));
        }
        _ => {}
    }
    let has_text = matches!(frame.message, Message::Task { .. } | Message::Par { .. })
        && frame.puzzle.is_some();
    let about = (telling.tone == play::Tone::Plain && (is_at_the_start || has_text))
        .then(|| about.italic().into());
    [text::telling(telling)].into_iter().chain(notice.or(about)).collect()
}

/// The keys that make the hinted move, which begins with `first`, unless arrow keys make it.
fn hinted_keys(puzzle: &Puzzle, frame: &GameFrame, first: Direction) -> Option<String> {
    let (geometry, keymap) = (puzzle.board().geometry(), Keymap::new(puzzle, true));
    let rest = frame.route.iter().skip(1).map(|slide| geometry.direction(slide.from, slide.to));
    let keys = [Some(first)].into_iter().chain(rest).map(|way| keymap.key(way?).map(String::from));
    Some(format!("({})", keys.collect::<Option<Vec<String>>>()?.join(" ")))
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
    let text = format!("{sign}{}{tick}", puzzle.label(token));
    CellLook {
        is_held: mark == Some(Mark::Current),
        ..CellLook::of_token(puzzle, token, text, tone)
    }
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

/// A cell among waypoints. If the line goes on from it, `leads_to` is the next cell.
fn line_look(CellView { content, mark, .. }: CellView, leads_to: Option<Cell>) -> CellLook {
    let number = if let Content::Waypoint(number) = content { Some(number) } else { None };
    let marked = |sign: char| number.map_or(sign.to_string(), |number| format!("{sign}{number}"));
    let look = match (mark, number) {
        (Some(Mark::Hint), _) => CellLook::new(marked('*'), Tone::Special),
        (Some(Mark::Current), _) => CellLook::new(marked('●'), Tone::Special),
        (Some(_), _) => CellLook::new(marked('+'), Tone::Open),
        (None, Some(number)) => {
            let tone = if leads_to.is_some() { Tone::Done } else { Tone::Plain };
            CellLook::new(format!("({number})"), tone)
        }
        // Outlines stay faint, so that the line and the walls stand out.
        (None, None) => CellLook::new("", Tone::Empty),
    };
    CellLook { leads_to, ..look }
}

fn count_of(words: &Phrasebook, count: usize, total: usize) -> String {
    words.say("count_of", &[("count", &count), ("total", &total)])
}

fn counter(narrator: Narrator, frame: &GameFrame) -> Vec<Line<'static>> {
    let words = narrator.words;
    let of_cells = count_of(words, frame.moves, frame.cells.len());
    let mut counter = vec![match frame.played {
        Played::Path(_) | Played::Line(_) => figure(words.get("visited"), of_cells),
        Played::Numbers(_) => figure(words.get("filled"), of_cells),
        _ => figure(words.get("moves"), frame.moves),
    }];
    counter.extend(frame.minimum.map(|minimum| figure(words.get("minimum"), moves_left(minimum))));
    counter.push(figure(words.get("time"), words.clock(frame.time)));
    counter.extend(narrator.daily.map(|daily| figure(words.get("streak"), daily.streak)));
    counter.extend(frame.is_hinted.then(|| format!("({})", words.get("hinted")).into()));
    counter
}

/// The minimum, or as much of it as is known.
fn moves_left(minimum: Minimum) -> String {
    match minimum {
        Minimum::Exactly(moves) => moves.to_string(),
        Minimum::Bounded { least, most, is_searching } => {
            let bounds = most.map_or(format!("{least}+"), |most: usize| format!("{least}–{most}"));
            if is_searching { bounds + "…" } else { bounds }
        }
        _ => "∞".to_owned(),
    }
}
