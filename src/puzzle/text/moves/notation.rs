//! Moves as text: `B2-B1 C2-B2`, or `R2U2LD` where a direction says it all, or the tokens' labels.

use std::fmt::Write;

use crate::board::{Direction, Grid};
use crate::error::{Error, Result, choice_named};
use crate::puzzle::Puzzle;
use crate::slide::{Position, Slide, Token};

/// The directions that have letters, each with its letter and its other spellings.
const LETTERS: [(Direction, char, &str, char); 4] = [
    (Direction::North, 'U', "up", '↑'),
    (Direction::South, 'D', "down", '↓'),
    (Direction::West, 'L', "left", '←'),
    (Direction::East, 'R', "right", '→'),
];

pub(super) fn letter(direction: Direction) -> Option<char> {
    LETTERS.iter().find(|&&(own, ..)| own == direction).map(|&(_, letter, ..)| letter)
}

/// What a block's move calls `direction`, in one word.
pub(super) fn word_for(direction: Direction) -> &'static str {
    match direction {
        Direction::PreviousLayer => "previous-layer",
        Direction::NextLayer => "next-layer",
        _ => direction.name(),
    }
}

/// The runs in a word such as `R2U`, `left` or `↑↑`, with `None` at the first that is no run.
pub(super) fn runs_of(word: &str) -> impl Iterator<Item = Option<Move>> {
    let named = LETTERS.iter().find(|(_, _, name, _)| name.eq_ignore_ascii_case(word));
    let mut rest = if named.is_some() { &word[..1] } else { word };
    std::iter::from_fn(move || {
        let first = rest.chars().next()?;
        let after_letter = &rest[first.len_utf8()..];
        rest = after_letter.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &after_letter[..after_letter.len() - rest.len()];
        let count = if digits.is_empty() { 1 } else { digits.parse().unwrap_or(usize::MAX) };
        let spelt = LETTERS.iter().find(|&&(_, letter, _, arrow)| {
            count > 0 && (letter == first.to_ascii_uppercase() || arrow == first)
        });
        Some(spelt.map(|&(direction, ..)| Move::Run { direction, count }))
    })
}

/// Whose direction a letter names. Programs are about evenly divided.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Letters {
    /// The token's, so `L` fills the blank from the right.
    #[default]
    Token,
    /// The blank's, so `L` fills the blank from the left.
    Blank,
}

impl Letters {
    /// Each convention, with what the command calls it.
    pub const NAMES: &[(&str, Self)] = &[("token", Self::Token), ("blank", Self::Blank)];

    /// The way that a token travels when a letter says `direction`, and the other way round.
    pub fn turn(self, direction: Direction) -> Direction {
        if self == Self::Blank { direction.opposite() } else { direction }
    }
}

impl std::str::FromStr for Letters {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        choice_named("convention for letters", Self::NAMES, name)
    }
}

/// One move as it was written, not yet known to be legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Move {
    /// One slide, by its cells.
    Slide(Slide),
    /// Some slides in a row, each into the cell that the last one left.
    Run {
        /// The way that the tokens travel.
        direction: Direction,
        /// How many of them.
        count: usize,
    },
    /// One slide, by the label of its token.
    Token(Token),
    /// Some slides of one block, all the same way.
    Block {
        /// The block.
        token: Token,
        /// The way that it travels.
        way: Way,
        /// How many cells.
        count: usize,
    },
}

/// The way that a block is told to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Way {
    /// This direction.
    Towards(Direction),
    /// `+`: right or down, whichever it can go.
    Forwards,
    /// `-`: left or up.
    Backwards,
}

impl Way {
    /// Whether a slide in `direction` goes this way.
    pub(super) fn includes(self, direction: Direction) -> bool {
        let [right, down] = direction.signs();
        match self {
            Self::Towards(own) => own == direction,
            Self::Forwards => (down, right) > (0, 0),
            Self::Backwards => (down, right) < (0, 0),
        }
    }

    /// As a solution writes it.
    pub(super) fn word(self) -> &'static str {
        match self {
            Self::Towards(direction) => word_for(direction),
            Self::Forwards => "+",
            Self::Backwards => "-",
        }
    }
}

impl Move {
    /// The same move, if its letter named the blank's direction instead of the token's.
    #[must_use]
    pub fn mirrored(self) -> Self {
        match self {
            Self::Run { direction, count } => Self::Run { direction: direction.opposite(), count },
            Self::Slide(_) | Self::Token(_) | Self::Block { .. } => self,
        }
    }

    pub(super) fn slides(self) -> usize {
        if let Self::Run { count, .. } | Self::Block { count, .. } = self { count } else { 1 }
    }
}

impl Puzzle {
    /// One move as [`Self::read_moves`] reads it.
    pub fn write_move(&self, written: Move) -> String {
        match written {
            Move::Slide(Slide { from, to }) => {
                self.board.written_name(from) + "-" + &self.board.written_name(to)
            }
            Move::Token(token) => self.label(token).into_owned(),
            Move::Block { token, way, count } => {
                let gap = if matches!(way, Way::Towards(_)) { " " } else { "" };
                format!("{}{gap}{}{gap}{count}", self.label(token), way.word())
            }
            Move::Run { direction, count } => {
                let way = letter(direction).map_or(direction.name().to_owned(), String::from);
                if count == 1 { way } else { format!("{way}{count}") }
            }
        }
    }

    /// Slides as `FROM-TO`, with spaces between them.
    pub fn write_slides(&self, slides: &[Slide]) -> String {
        let write = |&slide: &Slide| self.write_move(Move::Slide(slide));
        slides.iter().map(write).collect::<Vec<String>>().join(" ")
    }

    /// Legal `slides` from `start` in the notation that is easiest to follow: words for blocks, else letters
    /// that name the directions of `whose`, else `FROM-TO`.
    pub fn write_briefly(&self, start: &Position, slides: &[Slide], whose: Letters) -> String {
        if self.has_blocks() {
            return self.describe_moves(start, slides).join(", ");
        }
        self.write_letters_of(whose, slides).unwrap_or_else(|| self.write_slides(slides))
    }

    /// Whether a letter is enough to name a slide: on squares, with adjacent moves and one blank.
    pub fn has_letters(&self) -> bool {
        *self.tokens.has_letters.get_or_init(|| {
            self.board.geometry().grid() == Some(Grid::Square)
                && self.board.moves_name() == Some("adjacent")
                && self.board.geometry().directions().count() == LETTERS.len()
                && self.goal().blanks().count() == 1
                && !self.has_blocks()
        })
    }

    /// Slides as letters such as `R2U2LD`, if the puzzle [has letters](Self::has_letters). They name
    /// the tokens' directions, or the blank's.
    pub fn write_letters_of(&self, whose: Letters, slides: &[Slide]) -> Option<String> {
        let lattice = self.board.lattice().filter(|_| self.has_letters())?;
        let letter_of = |slide: &Slide| {
            let makes = |&way: &Direction| lattice.towards(slide.from, way) == Some(slide.to);
            letter(whose.turn(LETTERS.map(|(way, ..)| way).into_iter().find(makes)?))
        };
        let (mut text, mut letters) = (String::new(), slides.iter().map(letter_of).peekable());
        while let Some(letter) = letters.next() {
            text.push(letter?);
            let repeats = std::iter::from_fn(|| letters.next_if_eq(&letter)).count();
            if repeats > 0 {
                write!(text, "{}", repeats + 1).ok()?;
            }
        }
        Some(text)
    }
}

#[cfg(test)]
mod tests {
    use crate::Puzzle;
    use crate::random::Random;

    #[test]
    fn both_notations_read_back() {
        let mut random = Random::new(1);
        for name in ["fifteen", "torus", "courtyard", "hex", "guarini", "wilson"] {
            let puzzle = Puzzle::bundled(name).unwrap();
            let (mut position, mut slides) = (puzzle.goal().clone(), Vec::new());
            for _ in 0..200 {
                let legal: Vec<_> = position.slides(puzzle.board()).collect();
                slides.push(legal[random.below(legal.len())]);
                position.apply(slides[slides.len() - 1]);
            }
            let letters = puzzle.write_letters_of(super::Letters::Token, &slides);
            assert_eq!(letters.is_some(), ["fifteen", "torus", "courtyard"].contains(&name));
            for text in letters.into_iter().chain([puzzle.write_slides(&slides)]) {
                let moves = puzzle.read_moves(&text.to_lowercase()).unwrap();
                assert_eq!(puzzle.replay(puzzle.goal(), &moves).slides, slides);
            }
        }
    }

    #[test]
    fn any_text_is_refused_or_replayed_legally() {
        let pieces = [
            "R",
            "l",
            "U",
            "d",
            "2",
            "0",
            "99999999999999999999",
            "-",
            "A1",
            "B1",
            "é",
            " ",
            ",",
            "#",
            "\n",
        ];
        let (puzzle, mut random) = (Puzzle::bundled("torus").unwrap(), Random::new(2));
        let mut replayed = 0;
        for _ in 0..20_000 {
            let text: String =
                (0..random.below(6)).map(|_| pieces[random.below(pieces.len())]).collect();
            let Ok(moves) = puzzle.read_moves(&text) else { continue };
            let mut position = puzzle.goal().clone();
            for slide in puzzle.replay(puzzle.goal(), &moves).slides {
                assert!(position.allows(puzzle.board(), slide), "{text:?}");
                position.apply(slide);
                replayed += 1;
            }
        }
        assert!(replayed > 1000);
    }
}
