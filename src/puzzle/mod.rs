//! A checked puzzle, and the text that puzzles, positions and solutions are read from.

mod bundled;
mod file;
mod goals;
mod reach;
pub mod text;
mod tour_rules;
mod unsolvable;

use std::borrow::Cow;
use std::path::Path;
use std::sync::{Arc, OnceLock};

pub(crate) use goals::NAMED_GOALS;
use text::meanings;
pub use tour_rules::TourRules;
pub(crate) use tour_rules::cells_by_step;
pub use unsolvable::Unsolvable;
use xxhash_rust::xxh3::Xxh3;

use crate::board::Board;
use crate::error::{Error, Result};
use crate::host::files;
use crate::slide::{Labels, Position, Solvability, Token};
use crate::words::counted;

/// Which game a puzzle is meant for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Game {
    /// Sliding the tokens to the goal.
    #[default]
    Slide,
    /// Visiting every cell once.
    Tour,
}

impl Game {
    /// Each game, with what puzzle files call it.
    pub const NAMES: &[(&str, Self)] = &[("slide", Self::Slide), ("tour", Self::Tour)];

    /// What puzzle files call it.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }
}

/// A board with its goal, checked and ready for any solver. Clones share their storage.
///
/// ```
/// let puzzle = movegraph::Puzzle::parse("[board]\ngrid = 'hex'\nradius = 1")?;
/// assert_eq!(puzzle.write_position(puzzle.goal()), "1 2/3 _ 4/5 6");
/// # Ok::<(), movegraph::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Puzzle {
    board: Board,
    tokens: Arc<SlidingSetup>,
    about: Arc<Metadata>,
}

#[derive(Clone, Debug, Default)]
struct Metadata {
    name: Option<String>,
    description: Option<String>,
    game: Game,
    tour: TourRules,
}

/// The sliding side of a puzzle. It is worked out on first use, which a tour never makes.
#[derive(Debug)]
struct SlidingSetup {
    labels: Labels,
    goal: OnceLock<Position>,
    start: Option<Position>,
    solvability: OnceLock<Solvability>,
    fingerprint: OnceLock<u128>,
}

impl SlidingSetup {
    /// With no `goal`, the labels are the numbers that the default one takes.
    fn new(labels: Labels, goal: Option<Position>, start: Option<Position>) -> Arc<Self> {
        let goal = goal.map_or_else(OnceLock::new, OnceLock::from);
        Arc::new(Self {
            labels,
            goal,
            start,
            solvability: OnceLock::new(),
            fingerprint: OnceLock::new(),
        })
    }
}

impl Puzzle {
    /// `board` with the default goal: 1, 2, 3… in reading order, and one blank.
    pub fn new(board: Board) -> Self {
        Self {
            tokens: SlidingSetup::new(Labels::Numbers(board.len() - 1), None, None),
            board,
            about: Arc::default(),
        }
    }

    /// Reads the text of a puzzle file. An error holds every mistake in it.
    pub fn parse(text: &str) -> Result<Self> {
        file::compile("puzzle", text)
    }

    /// Reads a puzzle file, in UTF-8 or UTF-16. A puzzle with no name takes the file's.
    ///
    /// The spans of mistakes are in the text that [`files::read_file`] makes of it, which is UTF-8
    /// with no byte-order mark.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let mut puzzle = file::compile(&path.display().to_string(), &files::read_file(path)?)?;
        let stem = path.file_stem().map(|stem| crate::words::printable(&stem.to_string_lossy()));
        let name = &mut Arc::make_mut(&mut puzzle.about).name;
        *name = name.take().or(stem);
        Ok(puzzle)
    }

    /// The same board with another goal: a position, `blank-first` or `snail`. A goal with new
    /// labels leaves the puzzle without a start.
    pub fn with_goal(&self, text: &str) -> Result<Self> {
        let name = text.trim().to_lowercase();
        let rearranged = if NAMED_GOALS.contains(&name.as_str()) {
            let unfit = || {
                Error::new(format!("only a rectangle of squares has a `{name}` goal"))
                    .fix("write the goal out")
            };
            Ok(self.named_goal(&name).ok_or_else(unfit)?)
        } else {
            self.read_position(text)
        };
        let tokens = match rearranged {
            Ok(goal) => {
                SlidingSetup::new(self.tokens.labels.clone(), Some(goal), self.tokens.start.clone())
            }
            Err(_) => {
                let (labels, goal) = meanings::goal(&self.board, text)?;
                SlidingSetup::new(labels, Some(goal), None)
            }
        };
        Ok(Self { tokens, ..self.clone() })
    }

    /// The same cells and tokens with other named moves.
    pub fn with_moves(&self, moves: &str) -> Result<Self> {
        let SlidingSetup { labels, goal, start, .. } = &*self.tokens;
        let tokens = SlidingSetup::new(labels.clone(), goal.get().cloned(), start.clone());
        Ok(Self { board: self.board.with_moves(moves)?, tokens, about: self.about.clone() })
    }

    /// The puzzle's name, or else what its board is. It holds no control characters.
    pub fn name(&self) -> String {
        self.about.name.clone().unwrap_or_else(|| match self.board.size() {
            Some((width, height)) => format!("{width}x{height}"),
            None => format!("{} cells", self.board.len()),
        })
    }

    /// What the author says of the puzzle, on one line.
    pub fn description(&self) -> Option<&str> {
        self.about.description.as_deref()
    }

    /// The game that the puzzle is meant for. Either can be played on any puzzle.
    pub fn game(&self) -> Game {
        self.about.game
    }

    /// What its tours must keep to.
    pub fn tour(&self) -> &TourRules {
        &self.about.tour
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The position to reach.
    pub fn goal(&self) -> &Position {
        self.tokens.goal.get_or_init(|| goals::numbered(&self.board))
    }

    /// The puzzle's tokens laid out as one of [`NAMED_GOALS`], where the board has that goal.
    pub(crate) fn named_goal(&self, name: &str) -> Option<Position> {
        goals::named(&self.board, self.goal(), name)
    }

    /// The fixed position to start from, if the puzzle has one.
    pub fn start(&self) -> Option<&Position> {
        self.tokens.start.as_ref()
    }

    /// The label of one of this puzzle's tokens, or `_` for a blank.
    pub fn label(&self, token: Token) -> Cow<'_, str> {
        self.tokens.labels.label(token)
    }

    /// The number of distinct labels, which is also the largest [`Token::index`].
    pub(crate) fn label_count(&self) -> usize {
        self.tokens.labels.len()
    }

    pub(crate) fn solvability(&self) -> &Solvability {
        self.tokens.solvability.get_or_init(|| Solvability::new(&self.board, self.goal()))
    }

    /// The token with this label, or [`Token::BLANK`] for `_`. Labels are read as in a position.
    pub fn token(&self, label: &str) -> Option<Token> {
        self.tokens.labels.token(label, self.board.len())
    }

    /// The position with these tokens, in reading order. They must be the goal's, in any order.
    ///
    /// ```
    /// let puzzle = movegraph::Puzzle::bundled("eight")?;
    /// let mut tokens = puzzle.goal().tokens().to_vec();
    /// tokens.reverse();
    /// assert_eq!(puzzle.write_position(&puzzle.position(tokens.clone())?), "_ 8 7/6 5 4/3 2 1");
    /// tokens[0] = puzzle.token("8").unwrap();
    /// assert!(puzzle.position(tokens).is_err());
    /// # Ok::<(), movegraph::Error>(())
    /// ```
    pub fn position(&self, tokens: Vec<Token>) -> Result<Position> {
        if tokens.len() != self.board.len() {
            let (tokens, cells) =
                (counted(tokens.len(), "token"), counted(self.board.len(), "cell"));
            return Err(Error::new(format!("{tokens} for {cells}")).fix("give one for each cell"));
        }
        if tokens.iter().any(|token| token.index() > self.label_count()) {
            return Err(Error::new("a token is another puzzle's").fix("use those of the goal"));
        }
        let position = Position::new(tokens);
        meanings::check_counts(&self.tokens.labels, self.goal(), &position)?;
        Ok(position)
    }

    /// Reads a position in any of the spellings that people and programs use.
    ///
    /// ```
    /// let puzzle = movegraph::Puzzle::bundled("eight")?;
    /// let position = puzzle.read_position("[[7, 2, 4], [5, null, 6], [8, 3, 1]]")?;
    /// assert_eq!(puzzle.write_position(&position), "7 2 4/5 _ 6/8 3 1");
    /// # Ok::<(), movegraph::Error>(())
    /// ```
    pub fn read_position(&self, text: &str) -> Result<Position> {
        meanings::position(&self.board, &self.tokens.labels, self.goal(), text)
    }

    /// Reads a partly numbered board: by cell, its step from 1, or 0 where that is unknown.
    pub fn read_given(&self, text: &str) -> Result<Vec<u32>> {
        meanings::given(&self.board, text)
    }

    /// A position on one line, with spaces between labels and `/` between rows.
    pub fn write_position(&self, position: &Position) -> String {
        let (mut text, mut tokens) = (String::new(), position.tokens().iter());
        for row in self.board.rows() {
            for &token in tokens.by_ref().take(row) {
                text.push_str(&self.label(token));
                text.push(' ');
            }
            text.pop();
            text.push('/');
        }
        text.pop();
        text
    }

    /// Identifies the graph and the goal, however they were written down. Saved games and level
    /// packs hold it, so it is the same in every release.
    pub fn fingerprint(&self) -> u128 {
        *self.tokens.fingerprint.get_or_init(|| self.hash_graph_and_goal())
    }

    fn hash_graph_and_goal(&self) -> u128 {
        let mut hash = Xxh3::new();
        for (cell, token) in self.goal().iter() {
            hash.update(self.label(token).as_bytes());
            hash.update(b" ");
            let neighbours = &self.board.adjacency()[cell];
            for number in
                std::iter::once(neighbours.len()).chain(neighbours.iter().map(|cell| cell.index()))
            {
                hash.update(&(number as u32).to_le_bytes());
            }
        }
        hash.digest128()
    }
}
