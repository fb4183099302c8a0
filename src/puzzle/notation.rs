//! Solutions as text: `B2-B1 C2-B2`, or `R2U2LD` where a direction says it all.

use super::Puzzle;
use crate::board::{Cell, Direction, Grid, Lattice, Point};
use crate::error::{Error, Result};
use crate::slide::{Position, Slide};
use crate::words::quoted;

/// The letters, each with the direction in which the token travels.
const LETTERS: [(char, Direction); 4] = [
    ('U', Direction::North),
    ('D', Direction::South),
    ('L', Direction::West),
    ('R', Direction::East),
];

/// No written solution is longer than this, so a run such as `R999999999` cannot keep a torus turning.
const MOST_SLIDES: usize = 100_000_000;

/// One move as it was written, not yet known to be legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Written {
    Slide(Slide),
    /// A token travels this way into the blank, so many times.
    Run(char, usize),
}

/// What came of playing written moves.
#[derive(Debug)]
pub(crate) struct Replay {
    /// The legal slides, up to any illegal one.
    pub(crate) slides: Vec<Slide>,
    /// The position after them.
    pub(crate) position: Position,
    /// The move that came next, and why it is illegal.
    pub(crate) illegal: Option<String>,
}

impl Written {
    /// The same move, if its letter named the blank's direction instead of the token's.
    pub(crate) fn mirrored(self) -> Self {
        match self {
            Self::Run(letter, count) => {
                let opposite =
                    LETTERS.iter().position(|(known, _)| *known == letter).unwrap_or(0) ^ 1;
                Self::Run(LETTERS[opposite].0, count)
            }
            Self::Slide(_) => self,
        }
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

    /// The lattice, if a direction is enough to name a slide.
    fn lettered(&self) -> Option<&Lattice> {
        let lattice = self.board.lattice().filter(|lattice| lattice.grid() == Grid::Square)?;
        (lattice.moves_name() == Some("adjacent") && self.goal().blanks().count() == 1)
            .then_some(lattice)
    }

    /// Slides as letters, such as `R2U2LD`, where each of them has one.
    pub(crate) fn write_letters(&self, slides: &[Slide]) -> Option<String> {
        let lattice = self.lettered()?;
        let letter = |slide: &Slide| {
            let leads = |way: Direction| lattice.towards(slide.from, way) == Some(slide.to);
            LETTERS.iter().find(|(_, way)| leads(*way)).map(|(letter, _)| *letter)
        };
        let letters = slides.iter().map(letter).collect::<Option<Vec<char>>>()?;
        let run = |run: &[char]| {
            if run.len() == 1 { run[0].to_string() } else { format!("{}{}", run[0], run.len()) }
        };
        Some(letters.chunk_by(char::eq).map(run).collect())
    }

    /// How many straight runs `slides` make: tokens in a line that one push would move.
    pub(crate) fn count_runs(&self, slides: &[Slide]) -> usize {
        let continues = |a: &Slide, b: &Slide| {
            self.board.lattice().filter(|_| b.to == a.from && b.from != a.to).is_some_and(
                |lattice| {
                    let leads = |slide: &Slide, way: Point| {
                        lattice.step(lattice.point(slide.from), way) == Some(slide.to)
                    };
                    lattice.offsets().iter().any(|&way| leads(a, way) && leads(b, way))
                },
            )
        };
        slides.chunk_by(continues).count()
    }

    /// Reads moves in either notation.
    pub(crate) fn read_moves(&self, text: &str) -> Result<Vec<Written>> {
        let lines = text.lines().map(|line| line.split('#').next().unwrap_or(line));
        let words = lines
            .flat_map(|line| line.split(|c: char| c.is_whitespace() || ",;[]()\"'".contains(c)));
        let mut moves = Vec::new();
        for word in words.filter(|word| !word.is_empty()) {
            match word.split_once(['-', '–']) {
                Some((from, to)) => moves.push(Written::Slide(Slide {
                    from: self.board.cell(from)?,
                    to: self.board.cell(to)?,
                })),
                None => moves.extend(self.read_letters(word)?),
            }
        }
        let length =
            |written: &Written| if let Written::Run(_, count) = written { *count } else { 1 };
        if moves.iter().map(length).fold(0, usize::saturating_add) > MOST_SLIDES {
            return Err(Error::new("the solution has over 100,000,000 slides")
                .fix("check the numbers after its letters"));
        }
        Ok(moves)
    }

    fn read_letters(&self, word: &str) -> Result<Vec<Written>> {
        let refusal = |fix: &str| Error::new(format!("{} is not a move", quoted(word))).fix(fix);
        if self.lettered().is_none() {
            return Err(refusal(
                "write each slide as FROM-TO; letters need squares, adjacent moves and one blank",
            ));
        }
        let (mut runs, mut rest) = (Vec::new(), word);
        while let Some(first) = rest.chars().next() {
            let (letter, tail) = (first.to_ascii_uppercase(), &rest[first.len_utf8()..]);
            let digits;
            (digits, rest) =
                tail.split_at(tail.find(|c: char| !c.is_ascii_digit()).unwrap_or(tail.len()));
            let count = if digits.is_empty() { 1 } else { digits.parse().unwrap_or(usize::MAX) };
            if count == 0 || LETTERS.iter().all(|(known, _)| *known != letter) {
                return Err(refusal(
                    "write slides as FROM-TO, such as B2-B1, or as letters and counts, such as R2U2LD",
                ));
            }
            runs.push(Written::Run(letter, count));
        }
        Ok(runs)
    }

    /// Plays `moves` from `start` for as long as they are legal.
    pub(crate) fn replay(&self, start: &Position, moves: &[Written]) -> Replay {
        let mut replay = Replay { slides: Vec::new(), position: start.clone(), illegal: None };
        let mut blank = start.blanks().next().unwrap_or_default();
        for &written in moves {
            let count = if let Written::Run(_, count) = written { count } else { 1 };
            for _ in 0..count {
                match self.legal_slide(&replay.position, blank, written) {
                    Ok(slide) => {
                        replay.position.apply(slide);
                        replay.slides.push(slide);
                        blank = slide.from;
                    }
                    Err(why) => return Replay { illegal: Some(why), ..replay },
                }
            }
        }
        replay
    }

    /// The slide that `written` means with the blank on `blank`, or why it is illegal.
    fn legal_slide(
        &self,
        position: &Position,
        blank: Cell,
        written: Written,
    ) -> Result<Slide, String> {
        let name = |cell: Cell| self.board.name(cell);
        let slide = match written {
            Written::Slide(slide) => slide,
            Written::Run(letter, _) => {
                let way = LETTERS
                    .iter()
                    .find(|(known, _)| *known == letter)
                    .map(|(_, way)| way.opposite());
                let from = self
                    .board
                    .lattice()
                    .zip(way)
                    .and_then(|(lattice, way)| lattice.towards(blank, way));
                let edge = || {
                    format!(
                        "{letter}: no token can travel that way into the blank on {}",
                        name(blank)
                    )
                };
                Slide { from: from.ok_or_else(edge)?, to: blank }
            }
        };
        let why = if position.allows(&self.board, slide) {
            return Ok(slide);
        } else if position[slide.from].is_blank() {
            format!("{} holds no token", name(slide.from))
        } else if !position[slide.to].is_blank() {
            format!("{} is not blank", name(slide.to))
        } else {
            format!("no edge joins {} and {}", name(slide.from), name(slide.to))
        };
        Err(format!("{}: {why}", self.write_slides(&[slide])))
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
