//! The live minimum: searches in the background, and keeps their answers up with the player.

use std::sync::Arc;
use std::time::Duration;

use super::job::Job;
use super::session::Session;
use crate::play::{Estimate, SlideGame};
use crate::solve::Algorithm;
use crate::{Position, Slide};

/// A first, brief search gives a player who keeps moving better bounds than the quick solution's.
const GLANCE: Duration = Duration::from_millis(400);
/// How long autoplay waits for a shortest solution before it settles for the best so far.
const PATIENCE: Duration = Duration::from_secs(3);

/// What is known of one position, and the search for more.
struct Inquiry {
    estimate: Estimate,
    /// `None` until the search is started.
    search: Option<Job<Estimate>>,
}

impl Inquiry {
    /// Starts the search, unless it has been started or has nothing to add.
    fn pursue(&mut self, session: &Session, position: &Position) {
        if self.search.is_some() || self.estimate.is_exact() {
            return;
        }
        let (solver, position) = (Arc::clone(&session.solver), position.clone());
        self.search = Some(Job::start(&session.limits, move |limits, send| {
            let time = limits.start().remaining().map_or(GLANCE, |time| time.min(GLANCE));
            let glance = limits.clone().time(time);
            for (algorithm, limits) in
                [(Algorithm::Quick, limits), (Algorithm::Auto, &glance), (Algorithm::Auto, limits)]
            {
                if let Some(solution) = solver.solve(&position, algorithm, limits).found() {
                    send(Estimate::new(solution.lower_bound, Some(solution.slides)));
                }
            }
        }));
    }

    /// Takes in the answers that have come. Returns whether any had.
    fn listen(&mut self) -> bool {
        let mut has_news = false;
        while let Some(answer) = self.search.as_mut().and_then(Job::answer) {
            self.estimate.learn(answer);
            has_news = true;
        }
        if self.estimate.is_exact() {
            self.search = None;
        }
        has_news
    }

    fn running(&self) -> Option<&Job<Estimate>> {
        self.search.as_ref().filter(|search| search.is_running())
    }
}

/// Knows how far a solvable game's start and its present position are from the goal.
///
/// Each move cancels the search of the position that it leaves. The search of the start runs on
/// whatever the player does: the summary needs it, and it builds the tables for the others.
pub(super) struct Adviser {
    start: Inquiry,
    present: Inquiry,
}

impl Adviser {
    pub(super) fn new(game: &SlideGame, known: Estimate) -> Self {
        let start = Inquiry { estimate: known, search: None };
        let mut adviser =
            Self { start, present: Inquiry { estimate: Estimate::default(), search: None } };
        adviser.restart(game);
        adviser
    }

    /// Forgets the present position for that of `game`, which has the same start.
    pub(super) fn restart(&mut self, game: &SlideGame) {
        self.present = Inquiry { estimate: self.by_way_of_start(game), search: None };
    }

    /// What the start's estimate says of the present position.
    fn by_way_of_start(&self, game: &SlideGame) -> Estimate {
        let mut estimate = self.start.estimate.clone();
        game.runs().iter().flatten().for_each(|&slide| estimate.follow(slide));
        estimate
    }

    pub(super) fn start(&self) -> &Estimate {
        &self.start.estimate
    }

    pub(super) fn present(&self) -> &Estimate {
        &self.present.estimate
    }

    pub(super) fn follow(&mut self, slides: &[Slide]) {
        slides.iter().for_each(|&slide| self.present.estimate.follow(slide));
        self.present.search = None;
    }

    /// Takes in answers, and starts a search of the present position if one is `wanted`.
    pub(super) fn tick(&mut self, session: &Session, game: &SlideGame, wanted: bool) {
        self.start.pursue(session, game.start());
        if self.start.listen() {
            self.present.estimate.learn(self.by_way_of_start(game));
        }
        if wanted && !game.is_won() && game.position() != game.start() {
            self.present.pursue(session, game.position());
        }
        self.present.listen();
    }

    pub(super) fn is_searching(&self) -> bool {
        self.start.running().or(self.present.running()).is_some()
    }

    /// Whether the best solution known is a shortest one, or none is to be had soon.
    pub(super) fn is_settled(&self) -> bool {
        let is_young =
            |inquiry: &Inquiry| inquiry.running().is_some_and(|job| job.age() < PATIENCE);
        self.present().is_exact() || !is_young(&self.start) && !is_young(&self.present)
    }
}
