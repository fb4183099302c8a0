//! The moves of blocks as text: `C down 2`, or `CD2`, or `C+2`.

use std::fmt::Write;

use super::notation::{Move, Way, runs_of, word_for};
use super::replay::{Illegal, Replay};
use crate::board::Direction;
use crate::caps;
use crate::puzzle::Puzzle;
use crate::slide::{Position, Slide, Token};

/// The direction that `word` names, as [`word_for`] writes it or as an arrow.
fn direction_of(puzzle: &Puzzle, word: &str) -> Option<Direction> {
    let is_it = |&direction: &Direction| {
        word.eq_ignore_ascii_case(word_for(direction)) || word.chars().eq([direction.arrow()])
    };
    puzzle.board().geometry().directions().find(is_it)
}

/// Reads the moves of blocks, a word at a time.
pub(super) struct BlockWords<'a> {
    puzzle: &'a Puzzle,
    pub moves: Vec<Move>,
    /// The block that was named last, and whether a direction has followed.
    block: Option<(Token, bool)>,
    /// Whether a number would count the slides of the last move.
    takes_count: bool,
}

impl<'a> BlockWords<'a> {
    pub(super) fn new(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, moves: Vec::new(), block: None, takes_count: false }
    }

    /// After a comma or at the end of a line, a number is a label.
    pub(super) fn end_phrase(&mut self) {
        self.takes_count = false;
    }

    /// Adds a move that was read elsewhere.
    pub(super) fn add(&mut self, made: Move) {
        self.moves.push(made);
        (self.block, self.takes_count) = (None, false);
    }

    /// Takes in `word`, and says whether it makes sense there.
    pub(super) fn read(&mut self, word: &str) -> bool {
        if std::mem::take(&mut self.takes_count)
            && let (Ok(number @ 1..), Some(Move::Block { count, .. })) =
                (word.parse(), self.moves.last_mut())
        {
            *count = number;
        } else if let Some((direction, (token, _))) =
            direction_of(self.puzzle, word).zip(self.block)
        {
            self.steer(token, [(Way::Towards(direction), 1)]);
            self.takes_count = true;
        } else if let Some(token) = self.token(word) {
            self.moves.push(Move::Token(token));
            self.block = Some((token, false));
        } else if let Some((token, ways)) = self.label_and_ways(word) {
            self.block = None;
            self.steer(token, ways);
        } else if let Some((ways, (token, _))) = ways_of(word).zip(self.block) {
            self.steer(token, ways);
        } else {
            return false;
        }
        true
    }

    /// Moves `token` these `ways`, in the place of its bare label.
    fn steer(&mut self, token: Token, ways: impl IntoIterator<Item = (Way, usize)>) {
        if self.block.replace((token, true)) == Some((token, false)) {
            self.moves.pop();
        }
        self.moves.extend(ways.into_iter().map(|(way, count)| Move::Block { token, way, count }));
    }

    fn token(&self, word: &str) -> Option<Token> {
        self.puzzle.token(word).filter(|&token| !token.is_blank() && !self.puzzle.is_fixed(token))
    }

    /// What a word such as `AR2` or `A+2` says.
    fn label_and_ways(&self, word: &str) -> Option<(Token, Vec<(Way, usize)>)> {
        let mut cuts = word.char_indices().skip(1).take(caps::LABEL.most as usize);
        cuts.find_map(|(at, _)| self.token(&word[..at]).zip(ways_of(&word[at..])))
    }
}

/// What a word such as `R2U`, `+2` or `-` says.
fn ways_of(word: &str) -> Option<Vec<(Way, usize)>> {
    let signs = [("+", Way::Forwards), ("-", Way::Backwards), ("−", Way::Backwards)];
    if let Some((count, way)) =
        signs.into_iter().find_map(|(sign, way)| Some((word.strip_prefix(sign)?, way)))
    {
        let count =
            if count.is_empty() { 1 } else { count.parse().ok().filter(|&count| count > 0)? };
        return Some(vec![(way, count)]);
    }
    let way = |run: Option<Move>| match run? {
        Move::Run { direction, count } => Some((Way::Towards(direction), count)),
        _ => None,
    };
    runs_of(word).map(way).collect()
}

impl Puzzle {
    /// Each move of legal `slides` from `start`, as a person would follow it: `C down 2`, or round a corner
    /// `G down 1 left 1`. A slide that has no direction, such as a knight's, is written as `FROM-TO`.
    ///
    /// ```
    /// let puzzle = movegraph::Puzzle::bundled("klotski")?;
    /// let start = puzzle.start().unwrap();
    /// let slides = puzzle.replay(start, &puzzle.read_moves("GDR, HL")?).slides;
    /// assert_eq!(puzzle.describe_moves(start, &slides), ["G down 1 right 1", "H left 1"]);
    /// # Ok::<(), movegraph::Error>(())
    /// ```
    pub fn describe_moves(&self, start: &Position, slides: &[Slide]) -> Vec<String> {
        let (geometry, mut position) = (self.board.geometry(), start.clone());
        let describe = |made: &[Slide]| {
            let mut text = self.label(position[made[0].from]).into_owned();
            made.iter().for_each(|&slide| self.apply(&mut position, slide));
            let directions = made.iter().map(|slide| geometry.direction(slide.from, slide.to));
            let Some(directions) = directions.collect::<Option<Vec<Direction>>>() else {
                return self.write_slides(made);
            };
            for line in directions.chunk_by(|a, b| a == b) {
                let _ = write!(text, " {} {}", word_for(line[0]), line.len());
            }
            text
        };
        self.metric.moves(&self.board, slides).map(describe).collect()
    }

    pub(super) fn replay_blocks(&self, start: &Position, moves: &[Move]) -> Replay {
        let (mut position, mut slides) = (start.clone(), Vec::new());
        let played = moves.iter().try_for_each(|&written| {
            let mut written = written;
            for _ in 0..written.slides() {
                let slide = self.slide_of_block(&position, written)?;
                if let Move::Block { way, .. } = &mut written {
                    // The first slide settles which way a sign means.
                    *way = self
                        .board
                        .geometry()
                        .direction(slide.from, slide.to)
                        .map_or(*way, Way::Towards);
                }
                self.apply(&mut position, slide);
                slides.push(slide);
            }
            Ok(())
        });
        Replay { slides, position, illegal: played.err() }
    }

    /// The first slide that `written` means.
    fn slide_of_block(&self, position: &Position, written: Move) -> Result<Slide, Illegal> {
        let (token, way) = match written {
            Move::Block { token, way, .. } => (token, Some(way)),
            Move::Token(token) => (token, None),
            Move::Slide(slide) => return self.slide_by_any_cell(position, slide),
            Move::Run { .. } => return Err(Illegal::OtherKind),
        };
        let goes = |slide: &Slide| {
            let direction = self.board.geometry().direction(slide.from, slide.to);
            position[slide.from] == token
                && way.is_none_or(|way| direction.is_some_and(|own| way.includes(own)))
        };
        match (&Vec::from_iter(self.slides(position).into_iter().filter(goes))[..], way) {
            (&[slide], _) => Ok(slide),
            ([], Some(way)) => Err(Illegal::Stopped { token, way }),
            ([], None) => Err(Illegal::Blocked(token)),
            _ => Err(Illegal::Ambiguous(token)),
        }
    }

    /// The slide of a block that takes one of its cells along `slide`.
    fn slide_by_any_cell(&self, position: &Position, slide: Slide) -> Result<Slide, Illegal> {
        if slide.from.max(slide.to).index() >= self.board.len() {
            return Err(Illegal::OffBoard);
        } else if position[slide.from].is_blank() {
            return Err(Illegal::NoToken(slide));
        }
        let offset = self
            .board
            .offset(slide.from, slide.to)
            .filter(|_| self.board.is_edge(slide.from, slide.to));
        let (offset, from) =
            (offset.ok_or(Illegal::NoEdge(slide))?, self.cells_with(position, slide.from)[0]);
        let whole = self.board.moved(from, offset).map(|to| Slide { from, to });
        whole.filter(|&whole| self.allows(position, whole)).ok_or(Illegal::NoRoom(slide))
    }
}
