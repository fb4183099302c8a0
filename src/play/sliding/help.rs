//! The scene of the sliding game: hints and playing the solution out, and what they cost.

use super::Sliding;
use super::adviser::Adviser;
use crate::play::context::Context;
use crate::play::round::Round;
use crate::play::rules::SlideGame;
use crate::play::scene::Scene;
use crate::play::{Command, Message};

/// How far a request for a hint has come, short of being granted. A hint costs a level its medal,
/// so a player whose level is already out of reach is told that first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum HintRequest {
    None,
    /// A search has yet to tell whether the level can still be passed.
    Waiting,
    /// It cannot, and the player knows.
    Withheld,
}

impl Sliding {
    pub(super) fn request_hint(&mut self, context: &mut Context) {
        // The hint may well be for another token than the one in hand.
        self.held.clear();
        if self.round.is_hinted || self.hint_request == HintRequest::Withheld {
            return self.give_help(Command::Hint, context);
        }
        self.round.note = None;
        self.hint_request = HintRequest::Waiting;
        self.answer_hint_request(context);
    }

    /// Grants or withholds a hint that waits, if enough is known by now.
    pub(super) fn answer_hint_request(&mut self, context: &mut Context) {
        if self.hint_request != HintRequest::Waiting {
            return;
        }
        if self.is_off_shortest() {
            self.hint_request = HintRequest::Withheld;
            self.round.note = Some(Message::HintWithheld);
        } else if !self.may_be_off_shortest() || !self.is_searching(context) {
            self.give_help(Command::Hint, context);
        }
    }

    pub(super) fn give_help(&mut self, command: Command, context: &mut Context) {
        self.round.ask_help(command, context);
        if self.round.is_hinted {
            self.hint_request = HintRequest::None;
        }
        self.point_at_hint();
    }

    /// Where directions move only the token under the cursor, puts a cursor that shows on the hinted token.
    pub(super) fn point_at_hint(&mut self) {
        if let Some(hint) = self.hint().filter(|_| self.game.is_dragged() && self.held.is_empty()) {
            self.round.move_cursor(Some(hint.from));
        }
    }

    /// Whether this is a level, and it is proven that it cannot be passed from here.
    pub(super) fn is_off_shortest(&self) -> bool {
        // The first move of a solution costs nothing if it goes on with the player's last.
        let free = usize::from(self.game.can_extend_last_move());
        let least = |adviser: &Adviser| adviser.present().least().saturating_sub(free);
        self.adviser.as_ref().is_some_and(|adviser| self.overruns(least(adviser)))
    }

    fn may_be_off_shortest(&self) -> bool {
        let most = self.adviser.as_ref().and_then(|adviser| adviser.present().most());
        self.overruns(most.unwrap_or(usize::MAX))
    }

    /// Whether this is a level, and so many `more` moves would be too many to pass it.
    fn overruns(&self, more: usize) -> bool {
        let most = self.terms.and_then(|terms| terms.most);
        most.is_some_and(|most: usize| self.game.moves().saturating_add(more) > most)
    }

    /// Makes the solution's next move, if one is known and due.
    pub(super) fn autoplay(&mut self, context: &mut Context) {
        let Some(adviser) = &self.adviser else { return self.round.autoplay.stop() };
        let is_ready =
            self.round.autoplay.has_begun() || adviser.is_settled(&self.game, context.now);
        let next = match self.game.is_dragged() {
            true => adviser.present().next_move(self.game.puzzle()),
            false => adviser.present().next().map(|slide| vec![slide]),
        };
        match next {
            Some(slides) if is_ready && self.round.autoplay.take_turn(context.now) => {
                self.play(context, |game: &mut SlideGame| game.play(&slides));
            }
            // The hint tells the player that no solution was found.
            None if !self.is_searching(context) => self.round.ask_help(Command::Hint, context),
            _ => {}
        }
    }

    /// Whether anything on show needs a solution of the present position.
    pub(super) fn wants_solution(&self, context: &Context) -> bool {
        let Round { autoplay, wants_hint, .. } = &self.round;
        let is_asked = *wants_hint || self.hint_request == HintRequest::Waiting;
        (context.shows_minimum || is_asked || autoplay.is_on()) && !autoplay.outruns_searches()
    }

    pub(super) fn is_searching(&self, context: &Context) -> bool {
        !self.queries(context).is_empty()
    }
}
