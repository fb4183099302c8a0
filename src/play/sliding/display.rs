//! The scene of the sliding game: what it shows.

use super::Sliding;
use super::adviser::Adviser;
use super::help::HintRequest;
use crate::board::{Cell, Direction};
use crate::play::campaign::Terms;
use crate::play::context::Context;
use crate::play::{CellView, Content, Frame, GameFrame, Mark, Message, Minimum, Played, Victory};
use crate::slide::{Position, Slide, Token};

impl Sliding {
    pub(super) fn display(&self, context: &Context) -> Frame {
        let (puzzle, message) = (&context.puzzle, self.message(context));
        let (slides, shown, marks) = match (self.reviewer.moment(&self.game), &message) {
            (Some((slides, position, played)), Message::Loss { slide, .. }) => {
                let mut marks = vec![(played.from, Mark::Current), (slide.from, Mark::Hint)];
                if let Some(route) = self.reviewer.better().filter(|_| self.game.is_dragged()) {
                    marks.extend(self.marks_at_end(&position, &route));
                }
                (slides, position, marks)
            }
            _ if self.shows_goal => {
                let wildcards =
                    puzzle.board().cells().filter(|&cell| puzzle.target().wanted(cell).is_none());
                (
                    self.game.runs().concat(),
                    puzzle.shown_goal(),
                    wildcards.map(|cell| (cell, Mark::Any)).collect(),
                )
            }
            _ => (self.game.runs().concat(), self.game.position().clone(), self.marks(context)),
        };
        let is_wanted = |cell: &Cell| puzzle.target().wanted(*cell) == Some(shown[*cell]);
        let view = |(cell, token): (Cell, Token)| match token {
            Token::BLANK => CellView::new(Content::Empty),
            _ => {
                let is_home =
                    is_wanted(&cell) && puzzle.cells_with(&shown, cell).iter().all(is_wanted);
                CellView::new(Content::Token { token, is_home })
            }
        };
        let mut cells: Vec<CellView> = shown.iter().map(view).collect();
        for (cell, mark) in marks {
            puzzle
                .cells_with(&shown, cell)
                .iter()
                .for_each(|cell| cells[cell.index()].mark = Some(mark));
        }
        for cell in self.game.movable() {
            cells[cell.index()].can_drag = !self.shows_goal;
        }
        let moves = puzzle.length(&slides);
        let played = Played::Slides { start: self.game.start().clone(), slides };
        let mut frame =
            self.round.frame(cells, played, message, !self.game.runs().is_empty(), context);
        if self.game.is_dragged() && !self.shows_goal {
            frame.slides = self.game.slides().collect();
            frame.route = self.reviewer.better().or_else(|| self.hinted_move()).unwrap_or_default();
        } else if !self.shows_goal {
            frame.pushes = self.game.pushes();
        }
        let (minimum, can_redo) = (self.minimum(context), self.game.can_redo());
        Frame::Game(Box::new(GameFrame { moves, minimum, can_redo, ..frame }))
    }

    /// The marked cells. Of two marks on one cell, the later counts.
    fn marks(&self, context: &Context) -> Vec<(Cell, Mark)> {
        let geometry = context.puzzle.board().geometry();
        let has_no_direction = |slide: &Slide| geometry.direction(slide.from, slide.to).is_none();
        let mut marks =
            Vec::from_iter(self.held.iter().map(|choice| (choice.target, Mark::Target)));
        if self.held.is_empty() {
            let is_hard_to_see = |slide: &Slide| {
                geometry.direction(slide.from, slide.to).is_none_or(Direction::changes_layer)
            };
            let slides = self.game.slides().filter(is_hard_to_see);
            marks.extend(slides.map(|slide| (slide.from, Mark::Movable)));
        }
        marks.extend(self.hint().map(|hint| (hint.from, Mark::Hint)));
        if let Some(route) = self.hinted_move().filter(|_| self.game.is_dragged()) {
            marks.extend(self.marks_at_end(self.game.position(), &route));
        } else {
            marks.extend(self.hint().filter(has_no_direction).map(|hint| (hint.to, Mark::Hint)));
        }
        marks.extend(self.held_cell().map(|cell| (cell, Mark::Current)));
        marks
    }

    /// The marks on the blanks of `position` where the drag along `route` ends.
    fn marks_at_end(&self, position: &Position, route: &[Slide]) -> Vec<(Cell, Mark)> {
        let cells = self.game.cells_after(position, route).into_iter();
        cells.filter(|&cell| position[cell].is_blank()).map(|cell| (cell, Mark::Hint)).collect()
    }

    pub(super) fn hinted_move(&self) -> Option<Vec<Slide>> {
        self.adviser
            .as_ref()
            .filter(|_| self.round.wants_hint)?
            .present()
            .next_move(self.game.puzzle())
    }

    pub(super) fn hint(&self) -> Option<Slide> {
        self.game.leading_slide(&self.hinted_move()?)
    }

    pub(super) fn is_hint_proven(&self) -> bool {
        self.is_in_proven_drag
            || self.adviser.as_ref().is_some_and(|adviser| adviser.present().is_exact())
    }

    fn minimum(&self, context: &Context) -> Option<Minimum> {
        if !context.shows_minimum || self.game.is_won() {
            return None;
        }
        Some(match self.adviser.as_ref().map(Adviser::present) {
            None => Minimum::Unsolvable,
            Some(estimate) if estimate.is_exact() => Minimum::Exactly(estimate.least()),
            Some(estimate) => Minimum::Bounded {
                // A game that is not won needs a move, whatever else is known.
                least: estimate.least().max(1),
                most: estimate.most(),
                is_searching: self.is_searching(context),
            },
        })
    }

    fn message(&self, context: &Context) -> Message {
        if self.shows_goal {
            Message::Goal
        } else if self.game.is_won() {
            self.reviewer
                .message(&self.game)
                .unwrap_or_else(|| Message::Victory(self.victory(context)))
        } else if !self.held.is_empty() {
            Message::PickBlank
        } else {
            self.round.message().unwrap_or_else(|| self.advice(context))
        }
    }

    fn advice(&self, context: &Context) -> Message {
        if let Some(reason) = &self.unsolvable {
            return Message::Unsolvable(reason.clone());
        }
        if let Some(slide) = self.hint() {
            let direction = context.puzzle.board().geometry().direction(slide.from, slide.to);
            return Message::Slide {
                slide,
                token: self.game.position()[slide.from],
                direction,
                steer: direction.map(|direction| context.letters.turn(direction)),
                is_proven: self.is_hint_proven(),
                is_off_shortest: self.is_off_shortest(),
            };
        }
        if self.round.wants_hint || self.hint_request == HintRequest::Waiting {
            return if self.is_searching(context) { Message::Searching } else { Message::NoHint };
        }
        match self.terms {
            // This tells as much as the minimum does, so it hides with it.
            _ if context.shows_minimum && self.is_off_shortest() => Message::OffShortest,
            Some(Terms { most: Some(moves), .. }) => Message::Task { moves, best: None },
            Some(Terms { par: Some(par), .. }) => Message::Par { par, best: None },
            _ => Message::Quiet,
        }
    }

    fn victory(&self, context: &Context) -> Victory {
        let moves = self.game.moves();
        let start = self.adviser.as_ref().map(Adviser::start);
        let least = start.map_or(0, |start| start.least());
        let most = self
            .terms
            .and_then(|terms| Some(terms.par?.moves))
            .or(start.and_then(|start| start.most()));
        Victory {
            // A pack may have claimed too much.
            shortest: (least <= moves).then(|| least..=most.unwrap_or(moves).min(moves)),
            is_copied: self.is_copied,
            ..self.round.victory(moves, context)
        }
    }
}
