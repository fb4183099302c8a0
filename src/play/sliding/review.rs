//! The scene of the sliding game: going through a finished game's moves that lost ground.

use crate::board::Direction;
use crate::play::rules::SlideGame;
use crate::play::search::Query;
use crate::play::{Command, Message};
use crate::slide::{Position, Slide};
use crate::solve::{Loss, Review};

#[derive(Debug, Default)]
pub(super) struct Reviewer {
    is_open: bool,
    /// It is kept once it is known.
    review: Option<Review>,
    /// That of the loss on show.
    index: usize,
}

impl Reviewer {
    /// Whether `command` is one of the review's. Any other closes it.
    pub(super) fn handle(&mut self, command: Command) -> bool {
        let count = self.review.as_ref().map_or(1, |review| review.losses.len().max(1));
        match command {
            Command::Review => self.is_open = !self.is_open,
            _ if !self.is_open => return false,
            Command::Next | Command::Go(Direction::East) => self.index = (self.index + 1) % count,
            Command::Previous | Command::Go(Direction::West) => {
                self.index = (self.index + count - 1) % count
            }
            _ => {
                self.is_open = false;
                return matches!(command, Command::Back | Command::Confirm);
            }
        }
        true
    }

    pub(super) fn query(&self, game: &SlideGame) -> Option<Query> {
        (self.is_open && self.review.is_none())
            .then(|| Query::Review { start: game.start().clone(), slides: game.runs().concat() })
    }

    pub(super) fn learn(&mut self, review: Review) {
        self.review = Some(review);
    }

    fn loss(&self) -> Option<&Loss> {
        self.review.as_ref().filter(|_| self.is_open)?.losses.get(self.index)
    }

    /// The slides of the move that would have been better than the loss on show.
    pub(super) fn better(&self) -> Option<Vec<Slide>> {
        Some(self.loss()?.better.clone())
    }

    /// If a loss is on show: the slides before it, the position that they lead to, and its leading slide.
    pub(super) fn moment(&self, game: &SlideGame) -> Option<(Vec<Slide>, Position, Slide)> {
        let (loss, mut slides, mut position) =
            (self.loss()?, game.runs().concat(), game.start().clone());
        let played = game.leading_slide(&slides[loss.slides.clone()])?;
        slides.truncate(loss.slides.start);
        slides.iter().for_each(|&slide| game.puzzle().apply(&mut position, slide));
        Some((slides, position, played))
    }

    pub(super) fn message(&self, game: &SlideGame) -> Option<Message> {
        let Some(review) = &self.review else { return self.is_open.then_some(Message::Reviewing) };
        let Some((&Loss { number, wasted, ref better, .. }, (_, position, _))) =
            self.loss().zip(self.moment(game))
        else {
            return self.is_open.then_some(Message::Flawless {
                is_proven: matches!(review.remaining[..], [Some(_), ..]),
            });
        };
        let (slide, index, count) =
            (game.leading_slide(better)?, self.index + 1, review.losses.len());
        let direction = game.puzzle().board().geometry().direction(slide.from, slide.to);
        Some(Message::Loss {
            number,
            wasted,
            index,
            count,
            slide,
            token: position[slide.from],
            direction,
        })
    }
}
