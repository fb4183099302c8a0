//! Moves as text: `B2-B1 C2-B2`, or `R2U2LD` where a direction says it all.

use crate::board::{Cell, Direction, Grid, Point};
use crate::error::{Error, Result};
use crate::puzzle::Puzzle;
use crate::slide::{Position, Slide};
use crate::words::quoted;

/// The letters, each with the direction in which the token travels.
const LETTERS: [(char, Direction); 4] = [
    ('U', Direction::North),
    ('D', Direction::South),
    ('L', Direction::West),
    ('R', Direction::East),
];

/// No written solution is longer than this, so `R999999999` cannot keep a torus turning.
const MOST_SLIDES: usize = 100_000_000;

fn letter(direction: Direction) -> Option<char> {
    LETTERS.iter().find(|&&(_, own)| own == direction).map(|&(letter, _)| letter)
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
}

impl Move {
    /// The same move, if its letter named the blank's direction instead of the token's.
    #[must_use]
    pub fn mirrored(self) -> Self {
        match self {
            Self::Run { direction, count } => Self::Run { direction: direction.opposite(), count },
            Self::Slide(_) => self,
        }
    }

    fn slides(self) -> usize {
        if let Self::Run { count, .. } = self { count } else { 1 }
    }
}

/// What came of playing written moves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replay {
    /// The legal slides, up to any illegal one.
    pub slides: Vec<Slide>,
    /// The position after them.
    pub position: Position,
    /// What is wrong with the move that came next, if one did.
    pub illegal: Option<Illegal>,
}

/// Why a move is illegal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Illegal {
    /// It names a cell of a larger board.
    OffBoard,
    /// It leaves a cell that holds no token.
    NoToken(Slide),
    /// It enters a cell that is not blank.
    NotBlank(Slide),
    /// No edge joins its cells.
    NoEdge(Slide),
    /// There is no cell from which a token would travel this way into the blank.
    NoCell {
        /// The way.
        direction: Direction,
        /// The blank's cell.
        blank: Cell,
    },
}

impl Illegal {
    /// The move and its fault, in words that may change.
    pub fn explain(self, puzzle: &Puzzle) -> String {
        let name = |cell: Cell| puzzle.board().name(cell);
        let (slide, fault) = match self {
            Self::OffBoard => return "a cell is not on the board".to_owned(),
            Self::NoToken(slide) => (slide, format!("{} holds no token", name(slide.from))),
            Self::NotBlank(slide) => (slide, format!("{} is not blank", name(slide.to))),
            Self::NoEdge(slide) => {
                (slide, format!("no edge joins {} and {}", name(slide.from), name(slide.to)))
            }
            Self::NoCell { direction, blank } => {
                let way = letter(direction).map_or(direction.name().to_owned(), String::from);
                return format!(
                    "{way}: no token can travel that way into the blank on {}",
                    name(blank)
                );
            }
        };
        format!("{}: {fault}", puzzle.write_slides(&[slide]))
    }
}

impl Puzzle {
    /// Slides as `FROM-TO`, with spaces between them.
    pub fn write_slides(&self, slides: &[Slide]) -> String {
        let write = |slide: &Slide| {
            format!("{}-{}", self.board.name(slide.from), self.board.name(slide.to))
        };
        slides.iter().map(write).collect::<Vec<String>>().join(" ")
    }

    /// Whether a letter is enough to name a slide.
    fn has_letters(&self) -> bool {
        self.board.geometry().grid() == Some(Grid::Square)
            && self.board.moves_name() == Some("adjacent")
            && self.goal().blanks().count() == 1
    }

    /// Slides as letters, such as `R2U2LD`. That takes squares, adjacent moves and one blank.
    pub fn write_letters(&self, slides: &[Slide]) -> Option<String> {
        let lattice = self.board.lattice().filter(|_| self.has_letters())?;
        let letter_of = |slide: &Slide| {
            let makes =
                |direction: Direction| lattice.towards(slide.from, direction) == Some(slide.to);
            LETTERS.iter().find(|&&(_, direction)| makes(direction)).map(|&(letter, _)| letter)
        };
        let letters = slides.iter().map(letter_of).collect::<Option<Vec<char>>>()?;
        let write_run = |run: &[char]| match run.len() {
            1 => run[0].to_string(),
            count => format!("{}{count}", run[0]),
        };
        Some(letters.chunk_by(char::eq).map(write_run).collect())
    }

    /// How many straight runs `slides` make: tokens in a line that one push would move.
    pub fn count_runs(&self, slides: &[Slide]) -> usize {
        let Some(lattice) = self.board.lattice() else { return slides.len() };
        let goes = |slide: &Slide, offset: Point| {
            lattice.step(lattice.point(slide.from), offset) == Some(slide.to)
        };
        let continues = |first: &Slide, second: &Slide| {
            second.to == first.from
                && second.from != first.to
                && lattice
                    .offsets()
                    .iter()
                    .any(|&offset| goes(first, offset) && goes(second, offset))
        };
        slides.chunk_by(continues).count()
    }

    /// Reads moves in either notation.
    pub fn read_moves(&self, text: &str) -> Result<Vec<Move>> {
        let is_separator = |c: char| c.is_whitespace() || ",;[]()\"'".contains(c);
        let lines = text.lines().map(|line| line.split('#').next().unwrap_or(line));
        let words = lines.flat_map(|line| line.split(is_separator)).filter(|word| !word.is_empty());
        let mut moves = Vec::new();
        for word in words {
            match word.split_once(['-', '–']) {
                Some((from, to)) => {
                    let (from, to) = (self.board.cell(from)?, self.board.cell(to)?);
                    moves.push(Move::Slide(Slide { from, to }));
                }
                None => moves.extend(self.read_letters(word)?),
            }
        }
        if moves.iter().copied().map(Move::slides).fold(0, usize::saturating_add) > MOST_SLIDES {
            return Err(Error::new("the solution has over 100,000,000 slides")
                .fix("check the numbers after its letters"));
        }
        Ok(moves)
    }

    fn read_letters(&self, word: &str) -> Result<Vec<Move>> {
        let refusal = |fix: &str| Error::new(format!("{} is not a move", quoted(word))).fix(fix);
        if !self.has_letters() {
            return Err(refusal(
                "write each slide as FROM-TO; letters need squares, adjacent moves and one blank",
            ));
        }
        let (mut runs, mut rest) = (Vec::new(), word);
        while let Some(first) = rest.chars().next() {
            let after_letter = &rest[first.len_utf8()..];
            rest = after_letter.trim_start_matches(|c: char| c.is_ascii_digit());
            let digits = &after_letter[..after_letter.len() - rest.len()];
            let count = if digits.is_empty() { 1 } else { digits.parse().unwrap_or(usize::MAX) };
            match LETTERS.iter().find(|(letter, _)| letter.eq_ignore_ascii_case(&first)) {
                Some(&(_, direction)) if count > 0 => runs.push(Move::Run { direction, count }),
                _ => {
                    return Err(refusal(
                        "write slides as FROM-TO, such as B2-B1, or as letters and counts, such as R2U2LD",
                    ));
                }
            }
        }
        Ok(runs)
    }

    /// Plays `moves` from `start`, one of this puzzle's positions, for as long as they are legal.
    ///
    /// ```
    /// use movegraph::{Puzzle, text::Illegal};
    ///
    /// let puzzle = Puzzle::bundled("eight")?;
    /// let start = puzzle.read_position("1 2 3/4 5 6/_ 7 8")?;
    /// let replay = puzzle.replay(&start, &puzzle.read_moves("L2 A3-C1")?);
    /// assert_eq!((replay.slides.len(), &replay.position), (2, puzzle.goal()));
    /// assert!(matches!(replay.illegal, Some(Illegal::NoEdge(_))));
    /// # Ok::<(), movegraph::Error>(())
    /// ```
    pub fn replay(&self, start: &Position, moves: &[Move]) -> Replay {
        let mut replay = Replay { slides: Vec::new(), position: start.clone(), illegal: None };
        let mut blank = start.blanks().next().unwrap_or_default();
        for written in
            moves.iter().flat_map(|&written| std::iter::repeat_n(written, written.slides()))
        {
            match self.legal_slide(&replay.position, blank, written) {
                Ok(slide) => {
                    replay.position.apply(slide);
                    replay.slides.push(slide);
                    blank = slide.from;
                }
                Err(illegal) => return Replay { illegal: Some(illegal), ..replay },
            }
        }
        replay
    }

    /// The first slide that `written` means with the blank on `blank`.
    fn legal_slide(
        &self,
        position: &Position,
        blank: Cell,
        written: Move,
    ) -> Result<Slide, Illegal> {
        let slide = match written {
            Move::Slide(slide) => slide,
            Move::Run { direction, .. } => {
                let lattice = self.board.lattice();
                let from = lattice.and_then(|lattice| lattice.towards(blank, direction.opposite()));
                Slide { from: from.ok_or(Illegal::NoCell { direction, blank })?, to: blank }
            }
        };
        if slide.from.max(slide.to).index() >= self.board.len() {
            Err(Illegal::OffBoard)
        } else if position.allows(&self.board, slide) {
            Ok(slide)
        } else if position[slide.from].is_blank() {
            Err(Illegal::NoToken(slide))
        } else if !position[slide.to].is_blank() {
            Err(Illegal::NotBlank(slide))
        } else {
            Err(Illegal::NoEdge(slide))
        }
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
            let letters = puzzle.write_letters(&slides);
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
