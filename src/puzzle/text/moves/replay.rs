//! Plays written moves, and names slides by their tokens.

use super::notation::{Move, Way, letter, runs_of};
use crate::board::{Board, Cell, Direction};
use crate::puzzle::Puzzle;
use crate::slide::{Position, Slide, Token};

/// With more blanks than this, a token seldom has just one slide, and looking takes long.
const MOST_BLANKS: usize = 64;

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
    /// No token with this label is a move from a blank.
    Blocked(Token),
    /// Tokens with this label have several slides, so the move says too little.
    Ambiguous(Token),
    /// The block cannot go this way.
    Stopped {
        /// The block.
        token: Token,
        /// The way.
        way: Way,
    },
    /// Some cell of the block that it would move cannot go along.
    NoRoom(Slide),
    /// It is written for another kind of token than the puzzle's.
    OtherKind,
}

impl Illegal {
    /// The move and its fault, in words that may change.
    pub fn explain(self, puzzle: &Puzzle) -> String {
        let name = |cell: Cell| puzzle.board().written_name(cell);
        let (slide, fault) = match self {
            Self::OffBoard => return "a cell is not on the board".to_owned(),
            Self::NoToken(slide) => (slide, format!("{} holds no token", name(slide.from))),
            Self::NotBlank(slide) => (slide, format!("{} is not blank", name(slide.to))),
            Self::NoEdge(slide) => {
                (slide, format!("no edge joins {} and {}", name(slide.from), name(slide.to)))
            }
            Self::NoRoom(slide) => (slide, "the block has no room there".to_owned()),
            Self::OtherKind => return "it is a move of another kind of puzzle".to_owned(),
            Self::Stopped { token, way } => {
                let way = match way {
                    Way::Towards(_) => way.word(),
                    Way::Forwards => "right or down",
                    Way::Backwards => "left or up",
                };
                return format!("{} cannot go {way}", puzzle.label(token));
            }
            Self::Blocked(token) if puzzle.has_blocks() => {
                return format!("{} cannot move", puzzle.label(token));
            }
            Self::Blocked(token) => {
                return format!("token {} has no move into a blank", puzzle.label(token));
            }
            Self::Ambiguous(token) => {
                return format!("token {} could make more than one slide", puzzle.label(token));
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
        if self.has_blocks() {
            return self.replay_blocks(start, moves);
        }
        let (mut player, mut slides) = (Replayer::new(&self.board, start), Vec::new());
        let mut singly = moves.iter().flat_map(|&made| std::iter::repeat_n(made, made.slides()));
        let played = singly.try_for_each(|written| {
            slides.push(player.legal_slide(written)?);
            player.apply(slides[slides.len() - 1]);
            Ok(())
        });
        Replay { slides, position: player.position, illegal: played.err() }
    }

    /// Legal `slides` from `start` as the tokens to push, which [`Self::read_moves`] reads back. A
    /// slide that its token's label does not settle stays a slide. If that is all of them, or if
    /// the labels would be taken for letters, there is nothing to tell.
    ///
    /// ```
    /// let puzzle = movegraph::Puzzle::bundled("eight")?;
    /// let start = puzzle.read_position("1 2 3/4 5 6/_ 7 8")?;
    /// let slides = puzzle.replay(&start, &puzzle.read_moves("L2")?).slides;
    /// let pushes = puzzle.tokens_to_push(&start, &slides).unwrap();
    /// assert!(pushes.map(|push| puzzle.write_move(push)).eq(["7", "8"]));
    /// # Ok::<(), movegraph::Error>(())
    /// ```
    pub fn tokens_to_push<'a>(
        &'a self,
        start: &'a Position,
        slides: &'a [Slide],
    ) -> Option<impl Iterator<Item = Move> + 'a> {
        let pushes = move || {
            let mut player = Replayer::new(&self.board, start);
            slides.iter().map(move |&slide| {
                let push = Move::Token(player.position[slide.from]);
                let is_clear = player.legal_slide(push).is_ok();
                player.apply(slide);
                if is_clear { push } else { Move::Slide(slide) }
            })
        };
        let is_no_letter = |token: Token| {
            !self.has_letters() || runs_of(&self.label(token)).any(|run| run.is_none())
        };
        let tells = |push: Move| matches!(push, Move::Token(token) if is_no_letter(token));
        (!self.has_blocks() && start.blanks().count() <= MOST_BLANKS && pushes().any(tells))
            .then(pushes)
    }
}

/// A position that knows where its blanks are.
struct Replayer<'a> {
    board: &'a Board,
    position: Position,
    blanks: Vec<Cell>,
    /// By blank cell: its place in `blanks`.
    places: Vec<u32>,
}

impl<'a> Replayer<'a> {
    fn new(board: &'a Board, start: &Position) -> Self {
        let (blanks, mut places) = (Vec::from_iter(start.blanks()), vec![0; start.tokens().len()]);
        (0..).zip(&blanks).for_each(|(place, cell): (u32, &Cell)| places[cell.index()] = place);
        Self { board, position: start.clone(), blanks, places }
    }

    fn apply(&mut self, slide: Slide) {
        let place = self.places[slide.to.index()];
        self.places[slide.from.index()] = place;
        self.blanks[place as usize] = slide.from;
        self.position.apply(slide);
    }

    /// The first slide that `written` means.
    fn legal_slide(&self, written: Move) -> Result<Slide, Illegal> {
        let slide = match written {
            Move::Slide(slide) => slide,
            Move::Token(token) => return self.only_slide_of(token),
            Move::Block { .. } => return Err(Illegal::OtherKind),
            Move::Run { direction, .. } => {
                let blank = self.blanks.first().copied().unwrap_or_default();
                let lattice = self.board.lattice();
                let from = lattice.and_then(|lattice| lattice.towards(blank, direction.opposite()));
                Slide { from: from.ok_or(Illegal::NoCell { direction, blank })?, to: blank }
            }
        };
        if slide.from.max(slide.to).index() >= self.board.len() {
            Err(Illegal::OffBoard)
        } else if self.position.allows(self.board, slide) {
            Ok(slide)
        } else if self.position[slide.from].is_blank() {
            Err(Illegal::NoToken(slide))
        } else if !self.position[slide.to].is_blank() {
            Err(Illegal::NotBlank(slide))
        } else {
            Err(Illegal::NoEdge(slide))
        }
    }

    fn only_slide_of(&self, token: Token) -> Result<Slide, Illegal> {
        let into =
            |&to: &Cell| self.board.adjacency()[to].iter().map(move |&from| Slide { from, to });
        let is_its = |slide: &Slide| self.position[slide.from] == token && !token.is_blank();
        let mut slides = self.blanks.iter().flat_map(into).filter(is_its);
        match (slides.next(), slides.next()) {
            (Some(slide), None) => Ok(slide),
            (Some(_), Some(_)) => Err(Illegal::Ambiguous(token)),
            (None, _) => Err(Illegal::Blocked(token)),
        }
    }
}
