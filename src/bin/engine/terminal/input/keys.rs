//! Which keys a game has, and how they are listed: a few above the board, and all behind `?`.
//!
//! Small letters are commands. A capital or a digit that is a token's label means that token. The
//! letters that steer among hexagons and layers give way to a number pad's digits if a token has one of
//! them for its label, so that `w` never means "up" beside a token called W.

use movegraph::play::{GameFrame, Message, Narrator, Played};
use movegraph::{Direction, Puzzle, Token};

pub(crate) const ARROWS: &str = "←↑↓→";

/// Some keys, and the key of the phrase that says what they do.
pub(crate) type Entry = (String, &'static str);

/// The keys that depend on the puzzle.
pub(crate) struct Keymap {
    /// The key of each direction that has no arrow.
    pub(crate) steering: Vec<(char, Direction)>,
    /// The tokens that one key names.
    labels: Vec<(char, Token)>,
}

impl Keymap {
    /// The keys of `puzzle`. Labels count only if `has_tokens`, which a line among waypoints has not.
    pub(crate) fn new(puzzle: &Puzzle, has_tokens: bool) -> Self {
        let tokens = if has_tokens { puzzle.goal().tokens() } else { &[] };
        let mut tokens = Vec::from_iter(tokens.iter().copied().filter(|token| !token.is_blank()));
        tokens.retain(|&token| !puzzle.is_fixed(token));
        let key_of = |&token: &Token| {
            let label = puzzle.label(token).parse::<char>().ok()?;
            label.is_ascii_alphanumeric().then_some((label, token))
        };
        let mut labels = Vec::from_iter(tokens.iter().filter_map(key_of));
        // Of two tokens `A` and `a`, the key means the first.
        labels.sort_unstable();

        let geometry = puzzle.board().geometry();
        let letters = geometry.directions().filter_map(|way| Some((geometry.key(way)?, way)));
        let letters = Vec::from_iter(letters);
        let digits = letters.iter().map(|&(_, way)| (number_pad_key(way), way)).collect();
        let is_label = |key: char| labels.iter().any(|(label, _)| label.eq_ignore_ascii_case(&key));
        let mut choices = [letters, digits].into_iter();
        let steering = choices.find(|keys| !keys.iter().any(|&(key, _)| is_label(key)));

        // Where there is a token 12, typing it must not move token 1. A block is only chosen by its key.
        if labels.len() < tokens.len() && !puzzle.has_blocks() {
            labels.clear();
        }
        Self { steering: steering.unwrap_or_default(), labels }
    }

    /// The token that the capital or digit `key` names.
    pub(crate) fn token(&self, key: char) -> Option<Token> {
        let named = self.labels.iter().find(|(label, _)| label.to_ascii_uppercase() == key);
        named.map(|&(_, token)| token)
    }

    pub(crate) fn direction(&self, key: char) -> Option<Direction> {
        let entry = self.steering.iter().find(|(own, _)| own.eq_ignore_ascii_case(&key));
        entry.map(|&(_, direction)| direction)
    }

    pub(crate) fn key(&self, direction: Direction) -> Option<char> {
        self.steering.iter().find(|&&(_, own)| own == direction).map(|&(key, _)| key)
    }

    /// "A-Z", "0-9" or both, if labels are keys.
    fn label_keys(&self) -> Option<String> {
        let has = |is_kind: fn(&char) -> bool| self.labels.iter().any(|(key, _)| is_kind(key));
        let kinds = [(has(char::is_ascii_alphabetic), "A-Z"), (has(char::is_ascii_digit), "0-9")];
        let used = kinds.into_iter().filter_map(|(is_used, keys)| is_used.then_some(keys));
        Some(Vec::from_iter(used).join(" ")).filter(|keys| !keys.is_empty())
    }

    /// Each steering key with its arrow, as in "q↖ w↑ e↗".
    fn steering_keys(&self) -> Option<String> {
        let keys = self.steering.iter().map(|(key, way)| format!("{key}{}", way.arrow()));
        Some(Vec::from_iter(keys).join(" ")).filter(|keys| !keys.is_empty())
    }
}

/// The digit that lies in `direction` from the 5 of a number pad.
fn number_pad_key(direction: Direction) -> char {
    match direction {
        Direction::NorthWest => '7',
        Direction::North => '8',
        Direction::NorthEast => '9',
        Direction::SouthWest => '1',
        Direction::South => '2',
        Direction::SouthEast => '3',
        Direction::West | Direction::PreviousLayer => '4',
        _ => '6',
    }
}

pub(crate) fn keymap(narrator: Narrator, frame: &GameFrame) -> Keymap {
    Keymap::new(narrator.puzzle, matches!(frame.played, Played::Slides { .. }))
}

/// Whether the arrows move tokens or a line, rather than the cursor.
pub(crate) fn arrows_steer(puzzle: &Puzzle, frame: &GameFrame) -> bool {
    matches!(frame.played, Played::Slides { .. } | Played::Line(_))
        && puzzle.board().geometry().directions().next().is_some()
}

pub(crate) fn entries(list: &[(&str, &'static str)]) -> Vec<Entry> {
    list.iter().map(|&(keys, does)| (keys.to_owned(), does)).collect()
}

/// The keys that make a move.
fn moving(narrator: Narrator, frame: &GameFrame) -> Vec<Entry> {
    let (puzzle, keymap) = (narrator.puzzle, keymap(narrator, frame));
    if !arrows_steer(puzzle, frame) {
        let mut keys = entries(&[(ARROWS, "point"), ("Enter", "pick")]);
        keys.extend(frame.pencil.map(|_| ("0-9".to_owned(), "write")));
        return keys;
    }
    // No arrow leads to another layer.
    let between_layers = keymap.steering_keys().filter(|_| puzzle.board().geometry().depth() > 1);
    let steering = between_layers.map_or(ARROWS.to_owned(), |keys| format!("{ARROWS} {keys}"));
    match frame.played {
        Played::Line(_) => vec![(steering, "draw")],
        _ if puzzle.is_searched_as_blocks() => {
            let choosing = keymap.label_keys().map_or("Tab".into(), |keys| format!("Tab {keys}"));
            vec![(choosing, "choose"), (steering, "slide")]
        }
        _ => vec![(steering, "slide")],
    }
}

/// The line of keys of a game in play, the most useful first.
pub(crate) fn usual_line(narrator: Narrator, frame: &GameFrame) -> Vec<Entry> {
    [moving(narrator, frame), entries(&[("h", "hint"), ("u", "undo")])].concat()
}

/// The line of keys at this moment.
pub(crate) fn line(narrator: Narrator, frame: &GameFrame) -> Vec<Entry> {
    match &frame.message {
        Message::Victory(victory) => {
            let (slides, is_daily) =
                (matches!(frame.played, Played::Slides { .. }), narrator.daily.is_some());
            let keys = [
                Some(("Enter", narrator.onward(victory))),
                is_daily.then_some(("k", "share")),
                slides.then_some(("i", "review")),
                (slides && !is_daily).then_some(("t", "retry")),
                (slides && victory.level.is_none()).then_some(("b", "times")),
            ];
            entries(&Vec::from_iter(keys.into_iter().flatten()))
        }
        &Message::Autoplay { is_paused, .. } => entries(&[
            ("p", if is_paused { "play" } else { "pause" }),
            ("Esc", "stop"),
            (".", "step"),
            ("+", "faster"),
            ("-", "slower"),
        ]),
        Message::Loss { .. } => entries(&[("←", "previous"), ("→", "next"), ("Esc", "back")]),
        Message::Goal | Message::Reviewing | Message::Flawless { .. } => {
            entries(&[("Esc", "back")])
        }
        _ => usual_line(narrator, frame),
    }
}

/// Every key of the game, in two columns: those that play, and the others.
pub(crate) fn all(narrator: Narrator, frame: &GameFrame) -> [Vec<Entry>; 2] {
    let (puzzle, keymap) = (narrator.puzzle, keymap(narrator, frame));
    let (slides, is_daily) =
        (matches!(frame.played, Played::Slides { .. }), narrator.daily.is_some());

    let mut playing = moving(narrator, frame);
    if arrows_steer(puzzle, frame) {
        let flat = keymap.steering_keys().filter(|_| puzzle.board().geometry().depth() == 1);
        playing.extend(flat.map(|keys| (keys, if slides { "slide" } else { "draw" })));
        playing.push(("Enter".into(), "pick"));
    }
    if !(slides && puzzle.is_searched_as_blocks()) {
        playing.extend(keymap.label_keys().map(|keys| (keys, "by_label")));
        playing.push(("Tab".into(), "cycle"));
    }
    if frame.pencil.is_some() {
        playing.extend(entries(&[("Del", "erase"), ("v", "count_down")]));
    }
    playing.extend(entries(&[("u", "undo"), ("y", "redo"), ("h", "hint")]));
    if narrator.daily.is_none_or(|daily| daily.can_solve) {
        playing.extend(entries(&[("p", "solve"), (".", "step")]));
    }

    let others = [
        slides.then_some(("g", "goal")),
        slides.then_some(("m", "minimum")),
        Some(("t", if slides { "retry" } else { "restart" })),
        (!is_daily).then_some(("r", if slides { "shuffle" } else { "new" })),
        (slides || frame.level.is_some())
            .then_some(("l", if is_daily { "days" } else { "levels" })),
        slides.then_some(("i", "review")),
        (slides && !is_daily).then_some(("b", "times")),
        (slides || is_daily).then_some(("k", if is_daily { "share" } else { "copy" })),
        Some(("Esc", if frame.level.is_some() { "back" } else { "menu" })),
        Some(("x", "quit")),
    ];
    [playing, entries(&Vec::from_iter(others.into_iter().flatten()))]
}
