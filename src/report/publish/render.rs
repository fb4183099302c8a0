//! `render`: a picture of a board, a position, a solution, tours or a sheet of puzzles.

use std::io::{self, Write};
use std::time::Duration;

use super::sheet::{self, Entry};
use crate::board::Cell;
use crate::error::{Error, Result};
use crate::host::{Budget, Limits};
use crate::look::{self, Theme};
use crate::puzzle::text::{self, Letters};
use crate::puzzle::{Game, Puzzle};
use crate::report::{
    DEFAULT_TIME, Failure, Listener, Remark, Setup, Text, TourListing, TourOptions, TourQuestion,
    letters_on, play, refuse,
};
use crate::slide::{Position, Slide};
use crate::solve::{Algorithm, Solver};
use crate::tour::Tour;
use crate::view::svg::{self, Picture};
use crate::words::counted;

/// What to draw.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Subject {
    /// The position, or else the puzzle's start or its goal. For a tour, the board with its numbers.
    #[default]
    Puzzle,
    /// The empty board, with its moves and the names of its cells.
    Board,
    /// The position, animated by a solution that is still to be found.
    Solved,
    /// The position, animated by these moves. They must be legal, but need not reach the goal.
    Moves(Text),
    /// A tour or a longest path; or with a listing, several tours.
    Tour(TourQuestion, Option<TourListing>),
    /// Partly numbered boards: one to a line, or a pack.
    Sheet(Text),
}

/// Which picture to make.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RenderQuestion {
    /// What to draw.
    pub subject: Subject,
    /// Another position than the puzzle's start.
    pub position: Option<Text>,
    /// Whose direction the letters of [`Subject::Moves`] name.
    pub letters: Option<Letters>,
    /// What a tour must keep to, or the numbers to draw on a board.
    pub tour: TourOptions,
    /// Whether a sheet has its answers filled in.
    pub answers: bool,
    /// Another theme than the puzzle's.
    pub theme: Option<Theme>,
}

/// A picture that is ready to write.
#[derive(Clone, Debug)]
pub struct Drawing {
    puzzle: Puzzle,
    content: Content,
}

#[derive(Clone, Debug)]
enum Content {
    Board,
    Clues,
    Goal,
    Position(Position, Vec<Slide>),
    Tour(Tour),
    Tours(Vec<Tour>),
    /// It is a cycle if it ends on its first cell.
    Path(Vec<Cell>),
    Sheet {
        entries: Vec<Entry>,
        has_answers: bool,
    },
}

impl RenderQuestion {
    /// The time limit, unless the user sets one. A listing of tours has none.
    pub fn default_time(&self) -> Option<Duration> {
        (!matches!(self.subject, Subject::Tour(_, Some(_)))).then_some(DEFAULT_TIME)
    }

    /// Finds all that the picture shows.
    pub fn ask(
        &self,
        setup: &Setup,
        limits: &Limits,
        listener: &mut impl Listener,
    ) -> Result<Drawing, Failure> {
        self.check()?;
        let budget = limits.start();
        let Drawing { puzzle, content } = match &self.subject {
            Subject::Sheet(text) => {
                let puzzle = setup.board("king")?;
                let entries = sheet::entries(&puzzle, &text.text, &budget, listener)?;
                Drawing { puzzle, content: Content::Sheet { entries, has_answers: self.answers } }
            }
            &Subject::Tour(question, listing) => {
                let puzzle = self.tour.puzzle(setup, listener)?;
                Drawing { content: tours(&puzzle, question, listing, &budget, listener)?, puzzle }
            }
            _ => self.one_board(setup, &budget, listener)?,
        };
        let themed = self.theme.map(|theme| puzzle.with_look(puzzle.look().with_theme(theme)));
        let drawing = Drawing { puzzle: themed.unwrap_or(puzzle), content };
        if drawing.has_tokens() {
            look::load(drawing.puzzle.look().token_assets())?;
        }
        Ok(drawing)
    }

    /// Checks that every field has an effect on the subject.
    fn check(&self) -> Result<()> {
        let subject = &self.subject;
        let (cause, fix) = if self.letters.is_some() && !matches!(subject, Subject::Moves(_)) {
            ("--letters is for the moves of --solution", "leave it out")
        } else if self.answers && !matches!(subject, Subject::Sheet(_)) {
            ("--answers is for the puzzles of --sheet", "leave it out")
        } else if self.theme == Some(Theme::Print) && self.is_animated() {
            ("a picture for print cannot play a solution", "leave out --theme")
        } else if matches!(subject, Subject::Tour(..)) {
            return Ok(());
        } else {
            return refuse("a picture without --tour", &self.tour.end_flags());
        };
        Err(Error::new(cause).fix(fix))
    }

    fn is_animated(&self) -> bool {
        matches!(self.subject, Subject::Solved | Subject::Moves(_))
    }

    /// The board with its tokens, with its numbers, or bare.
    fn one_board(
        &self,
        setup: &Setup,
        budget: &Budget,
        listener: &mut impl Listener,
    ) -> Result<Drawing, Failure> {
        let (puzzle, position) = match &self.position {
            Some(text) => setup.start(text, listener).map(|(puzzle, at)| (puzzle, Some(at)))?,
            None => (setup.puzzle(listener)?, None),
        };
        let (is_bare, has_clues) = (self.subject == Subject::Board, self.tour.has_clues());
        let asks_for_tokens = position.is_some() || self.is_animated();
        if !asks_for_tokens && (is_bare || has_clues || puzzle.game() == Game::Tour) {
            let content = if is_bare && !has_clues { Content::Board } else { Content::Clues };
            return Ok(Drawing { puzzle: self.tour.apply(&puzzle, listener)?, content });
        }
        refuse("a picture of tokens", &self.tour.clue_flags())?;
        let content = match position.or_else(|| puzzle.start().cloned()) {
            Some(start) => {
                let slides = self.slides(&puzzle, &start, budget, listener)?;
                Content::Position(start, slides)
            }
            None if self.is_animated() => {
                let fix = "give one after the puzzle, or put a `start` in its file";
                return Err(Error::new("there is no position to play from").fix(fix).into());
            }
            None => Content::Goal,
        };
        Ok(Drawing { puzzle, content })
    }

    /// The slides that animate `start`.
    fn slides(
        &self,
        puzzle: &Puzzle,
        start: &Position,
        budget: &Budget,
        listener: &mut impl Listener,
    ) -> Result<Vec<Slide>, Failure> {
        match &self.subject {
            Subject::Moves(moves) => {
                let moves = moves.read(listener, |moves| text::read_moves(puzzle, moves))?;
                Ok(play(puzzle, start, moves, letters_on(puzzle, self.letters)?)?.slides)
            }
            Subject::Solved => {
                let outcome = Solver::new(puzzle).solve(start, Algorithm::Auto, &budget.rest());
                let solution = outcome.into_result()?;
                if !solution.optimal {
                    let length = counted(puzzle.length(&solution.slides), puzzle.metric().noun());
                    let note = format!("this solution of {length} is not proven shortest");
                    listener.hear(Remark::Note(note));
                }
                Ok(solution.slides)
            }
            _ => Ok(Vec::new()),
        }
    }
}

fn tours(
    puzzle: &Puzzle,
    question: TourQuestion,
    listing: Option<TourListing>,
    budget: &Budget,
    listener: &mut impl Listener,
) -> Result<Content, Failure> {
    let problem = question.problem(puzzle)?;
    if let Some(listing) = listing {
        puzzle.board().check_storable()?;
        return Ok(Content::Tours(sheet::tours(&problem, listing, &budget.rest())?));
    } else if !question.longest {
        return Ok(Content::Tour(problem.find(question.seed, &budget.rest()).into_result()?));
    }
    let longest = problem.longest(question.seed, &budget.rest())?.into_result()?;
    if longest.stop.is_some() {
        let cells = counted(longest.path.len(), "cell");
        listener.hear(Remark::Note(format!("this path of {cells} is not proven longest")));
    }
    Ok(Content::of_path(longest.path, puzzle.tour().closed))
}

impl Content {
    fn of_path(mut path: Vec<Cell>, is_a_cycle: bool) -> Self {
        path.extend(is_a_cycle.then_some(path[0]));
        Self::Path(path)
    }
}

impl Drawing {
    /// The `path` of a [`TourReport`](crate::report::TourReport) on its `puzzle`. If the path is empty,
    /// this is the board with its numbers.
    pub fn of_path(puzzle: &Puzzle, path: Vec<Cell>) -> Self {
        let (board, mut steps) = (puzzle.board(), vec![0; puzzle.board().len()]);
        (1..).zip(&path).for_each(|(step, cell)| steps[cell.index()] = step);
        let content = match (Tour::of_steps(board, &steps), &path[..]) {
            (Some(tour), _) => Content::Tour(tour),
            (None, []) => Content::Clues,
            (None, &[first, _, .., last]) if board.is_edge(last, first) => {
                Content::of_path(path, puzzle.tour().closed)
            }
            (None, _) => Content::Path(path),
        };
        Self { puzzle: puzzle.clone(), content }
    }

    /// Whether it shows tokens, so that a goal or blocks make a difference.
    pub fn has_tokens(&self) -> bool {
        matches!(self.content, Content::Goal | Content::Position(..))
    }

    /// Streams it as SVG.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let puzzle = &self.puzzle;
        let alone = |picture| vec![(String::new(), picture)];
        let pictures = match &self.content {
            Content::Board => alone(Picture::Board),
            Content::Clues => alone(Picture::of_clues(puzzle)),
            Content::Goal => alone(Picture::Goal),
            Content::Position(position, slides) => alone(Picture::Position(position, slides)),
            Content::Tour(tour) => alone(Picture::of_tour(puzzle, tour)),
            Content::Path(cells) => alone(Picture::Path(cells)),
            Content::Tours(tours) if tours.len() == 1 => alone(Picture::Tour(&tours[0])),
            Content::Tours(tours) => {
                let captions = (1_usize..).map(|number| number.to_string());
                captions.zip(tours.iter().map(Picture::Tour)).collect()
            }
            Content::Sheet { entries, has_answers } => {
                let (numbered, words) = ((1..).zip(entries), puzzle.words());
                numbered
                    .map(|(number, entry)| entry.picture(number, *has_answers, &words))
                    .collect()
            }
        };
        let pictures = pictures.iter().map(|(caption, picture)| (caption.as_str(), *picture));
        svg::write_sheet(out, puzzle, &Vec::from_iter(pictures))
    }
}
