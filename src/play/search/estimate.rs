//! What is known of the moves that remain, kept up as the player moves.

use serde::{Deserialize, Serialize};

use crate::puzzle::Puzzle;
use crate::slide::Slide;

/// Bounds on one position's distance from the goal: a proven least, and the best solution known.
///
/// A slide changes the distance by one at most, so what was known before it is nearly as good
/// after it. A player who keeps to a shortest solution never waits for a search.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Estimate {
    least: usize,
    /// A solution, backwards: the next slide is the last.
    solution: Option<Vec<Slide>>,
    /// Its moves.
    length: usize,
    /// The slides that led here, each with the bound that held before it, for a player who turns
    /// back.
    path: Vec<(Slide, usize)>,
}

impl Estimate {
    pub(crate) fn new(puzzle: &Puzzle, least: usize, mut solution: Vec<Slide>) -> Self {
        let length = puzzle.length(&solution);
        solution.reverse();
        Self { least, solution: Some(solution), length, path: Vec::new() }
    }

    pub(crate) fn at_least(least: usize) -> Self {
        Self { least, ..Self::default() }
    }

    /// No solution is shorter than this.
    pub(crate) fn least(&self) -> usize {
        self.least
    }

    /// The length of the best solution known.
    pub(crate) fn most(&self) -> Option<usize> {
        self.solution.as_ref().map(|_| self.length)
    }

    pub(crate) fn is_exact(&self) -> bool {
        self.most() == Some(self.least)
    }

    /// The first slide of the best solution known.
    pub(crate) fn next(&self) -> Option<Slide> {
        self.solution.as_ref()?.last().copied()
    }

    /// The slides of that solution's first move.
    pub(crate) fn next_move(&self, puzzle: &Puzzle) -> Option<Vec<Slide>> {
        puzzle.metric().moves(puzzle.board(), &self.forwards()).next().map(<[Slide]>::to_vec)
    }

    fn forwards(&self) -> Vec<Slide> {
        self.solution.iter().flatten().rev().copied().collect()
    }

    /// Becomes the estimate of the position after `slides`.
    pub(crate) fn follow(&mut self, puzzle: &Puzzle, slides: &[Slide]) {
        slides.iter().for_each(|&slide| self.follow_one(puzzle, slide));
        self.length = puzzle.length(&self.forwards());
    }

    fn follow_one(&mut self, puzzle: &Puzzle, slide: Slide) {
        let before = self.least;
        self.least = before.saturating_sub(1);
        match self.path.pop_if(|(last, _)| *last == slide.reversed()) {
            Some((_, known)) => self.least = self.least.max(known),
            None => self.path.push((slide, before)),
        }
        if puzzle.is_searched_as_blocks() {
            self.least = self.least.max(self.bound_before_last_move(puzzle).saturating_sub(1));
        }
        if let Some(solution) = &mut self.solution
            && solution.pop_if(|next| *next == slide).is_none()
        {
            solution.push(slide.reversed());
        }
    }

    /// The best bound that held at any point of the last drag. Each of those is just one move from here.
    fn bound_before_last_move(&self, puzzle: &Puzzle) -> usize {
        let mut moves = self.path.chunk_by(|&(last, _), &(next, _)| {
            puzzle.metric().extends(puzzle.board(), &[last], next)
        });
        moves.next_back().into_iter().flatten().map(|&(_, bound)| bound).max().unwrap_or(0)
    }

    /// Takes the better of each bound from another estimate of the same position.
    pub(crate) fn learn(&mut self, other: Self) {
        self.least = self.least.max(other.least);
        if other.most().is_some_and(|theirs| self.most().is_none_or(|ours| theirs < ours)) {
            (self.solution, self.length) = (other.solution, other.length);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::census::Distances;
    use crate::random::Random;
    use crate::{Cell, Puzzle};

    #[test]
    fn turning_back_restores_what_was_known() {
        let [right, wrong, worse] = [(1, 0), (2, 0), (3, 2)]
            .map(|(from, to)| Slide { from: Cell::new(from), to: Cell::new(to) });
        let puzzle = Puzzle::bundled("eight").unwrap();
        let mut estimate = Estimate::new(&puzzle, 1, vec![right]);
        let bounds = [wrong, worse, worse.reversed(), wrong.reversed()].map(|slide| {
            estimate.follow(&puzzle, &[slide]);
            (estimate.least(), estimate.most().unwrap())
        });
        assert_eq!(bounds, [(0, 2), (0, 3), (0, 2), (1, 1)]);
        assert_eq!(estimate.next(), Some(right));
    }

    #[test]
    fn the_bounds_hold_wherever_the_player_wanders() {
        for &(_, metric) in crate::Metric::NAMES {
            wander(Puzzle::bundled("hex7").unwrap().with_metric(metric));
        }
    }

    fn wander(puzzle: Puzzle) {
        let distances = Distances::new(&puzzle, &Default::default()).found().unwrap();
        let (mut position, mut random) = (puzzle.goal().clone(), Random::new(1));
        let mut estimate = Estimate::new(&puzzle, 0, Vec::new());
        for step in 0..500 {
            let slides: Vec<Slide> = position.slides(puzzle.board()).collect();
            let slide = slides[random.below(slides.len())];
            position.apply(slide);
            estimate.follow(&puzzle, &[slide]);
            let distance = distances.distance(&position).unwrap();
            assert!((estimate.least()..=estimate.most().unwrap()).contains(&distance));
            if step % 7 == 0 {
                estimate.learn(Estimate::new(
                    &puzzle,
                    distance,
                    distances.solve(&position).unwrap(),
                ));
                assert!(estimate.is_exact());
            }
        }
        while let Some(slide) = estimate.next() {
            assert!(position.allows(puzzle.board(), slide));
            position.apply(slide);
            estimate.follow(&puzzle, &[slide]);
        }
        assert_eq!(&position, puzzle.goal());
    }
}
