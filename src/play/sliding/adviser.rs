//! The live minimum: which positions to search, and keeping the answers up with the player.

use std::time::Duration;

use crate::play::rules::SlideGame;
use crate::play::search::{Effort, Estimate, Query};
use crate::slide::{Position, Slide};

/// How long autoplay waits for a shortest solution before it settles for the best so far.
const PATIENCE: Duration = Duration::from_secs(3);

/// What is known of one position, and how far the searches for more have come.
#[derive(Debug)]
struct Inquiry {
    estimate: Estimate,
    /// That of the next search, unless every one has been tried.
    effort: Option<Effort>,
    /// When its first search was wanted.
    began: Option<Duration>,
}

impl Inquiry {
    fn new(estimate: Estimate) -> Self {
        Self { estimate, effort: Some(Effort::Quick), began: None }
    }

    /// The effort of the next search, unless none could add anything.
    fn next_effort(&self) -> Option<Effort> {
        self.effort.filter(|_| !self.estimate.is_exact())
    }

    fn query(&self, position: &Position) -> Option<Query> {
        Some(Query::Solution { effort: self.next_effort()?, position: position.clone() })
    }

    fn learn(&mut self, answer: Estimate) {
        self.estimate.learn(answer);
        self.effort = self.effort.and_then(Effort::harder);
    }
}

/// Knows how far a solvable game's start and its present position are from the goal.
///
/// Each move ends the search of the position that it leaves. The search of the start runs on
/// whatever the player does: the victory's summary needs it, and it builds the tables for the
/// others.
#[derive(Debug)]
pub(super) struct Adviser {
    start: Inquiry,
    present: Inquiry,
}

impl Adviser {
    /// `known` is about the start of `game`.
    pub(super) fn new(game: &SlideGame, known: Estimate) -> Self {
        Self { present: Inquiry::new(carried_through(game, &known)), start: Inquiry::new(known) }
    }

    pub(super) fn start(&self) -> &Estimate {
        &self.start.estimate
    }

    pub(super) fn present(&self) -> &Estimate {
        &self.present.estimate
    }

    pub(super) fn follow(&mut self, game: &SlideGame, slides: &[Slide]) {
        let mut estimate = std::mem::take(&mut self.present.estimate);
        estimate.follow(game.puzzle(), slides);
        self.present = Inquiry::new(estimate);
    }

    /// The searches that could add to what is known of the start and, if it `is_wanted`, of the
    /// present position.
    pub(super) fn queries(&self, game: &SlideGame, is_wanted: bool) -> Vec<Query> {
        let is_elsewhere = !game.is_won() && game.position() != game.start();
        let present = (is_wanted && is_elsewhere).then(|| self.present.query(game.position()));
        self.start.query(game.start()).into_iter().chain(present.flatten()).collect()
    }

    /// Takes in what a search found of `position`, which is the start or the present one.
    pub(super) fn learn(&mut self, game: &SlideGame, position: &Position, answer: Estimate) {
        if position == game.start() {
            self.start.learn(answer);
            self.present.estimate.learn(carried_through(game, self.start()));
        } else {
            self.present.learn(answer);
        }
    }

    /// Notes the time, from which [`Self::is_settled`] counts. The present position is being
    /// searched only if it `is_wanted`.
    pub(super) fn tick(&mut self, now: Duration, is_wanted: bool) {
        self.start.began.get_or_insert(now);
        self.present.began = is_wanted.then(|| self.present.began.unwrap_or(now));
    }

    /// Whether the best solution known is a shortest one, or no better is to be had soon.
    pub(super) fn is_settled(&self, game: &SlideGame, now: Duration) -> bool {
        let is_promising = |inquiry: &Inquiry| {
            let waited = now.saturating_sub(inquiry.began.unwrap_or(now));
            inquiry.next_effort().is_some() && waited < PATIENCE
        };
        let has_left_start = game.position() != game.start();
        let may_improve =
            is_promising(&self.start) || has_left_start && is_promising(&self.present);
        self.present().is_exact() || !may_improve
    }
}

/// What an estimate of the start of `game` says of its present position.
fn carried_through(game: &SlideGame, of_start: &Estimate) -> Estimate {
    let mut estimate = of_start.clone();
    estimate.follow(game.puzzle(), &game.runs().concat());
    estimate
}
