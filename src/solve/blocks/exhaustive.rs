//! Breadth-first search of blocks: from the start, and from the goal too if that places every block.

use crate::graph::{Frontier, KeyPattern};
use crate::host::Budget;
use crate::outcome::{Halt, because};
use crate::slide::solvability::Obstacle;
use crate::slide::{BlockRules, Mirror, Rules, Slide};
use crate::words::counted;

pub(super) struct Exhaustive<'a> {
    rules: &'a BlockRules,
    start: Vec<u64>,
    mirror: Option<Mirror>,
    from_start: Frontier,
    from_goal: Option<Frontier>,
    /// The keys that stand for solved positions.
    goals: Vec<KeyPattern>,
}

impl<'a> Exhaustive<'a> {
    /// `start` is the key of a position that is not solved. A `mirror` must keep that or the goal.
    pub(super) fn new(rules: &'a BlockRules, start: Vec<u64>, mirror: Option<Mirror>) -> Self {
        let graph = rules.graph(mirror.as_ref());
        let from = |key: &[u64]| {
            Frontier::new(
                graph.clone(),
                &mirror.as_ref().map_or(key.to_vec(), |mirror| mirror.folded(key)),
            )
        };
        let mut goals = Vec::from_iter(
            rules.goal().cloned().into_iter().chain(mirror.as_ref().map(Mirror::goal)),
        );
        goals.dedup();
        let is_goal_whole = rules.set.classes.iter().all(|class| class.is_all_placed());
        let from_goal = rules.goal().filter(|_| is_goal_whole).map(|goal| from(&goal.value));
        Self { rules, from_start: from(&start), from_goal, start, mirror, goals }
    }

    fn ends(&self) -> impl Iterator<Item = &Frontier> {
        [&self.from_start].into_iter().chain(&self.from_goal)
    }

    /// No solution is shorter than this.
    pub(super) fn lower_bound(&self) -> usize {
        1 + self.ends().map(Frontier::depth).sum::<usize>()
    }

    pub(super) fn nodes(&self) -> u64 {
        self.ends().map(Frontier::nodes).sum()
    }

    /// About how many nodes the next layer takes.
    pub(super) fn forecast(&self) -> u64 {
        self.ends().map(Frontier::forecast).min().unwrap_or(0)
    }

    pub(super) fn bytes(&self) -> u64 {
        self.ends().map(Frontier::bytes).sum()
    }

    /// Adds a layer, and returns a shortest solution if that shows one.
    pub(super) fn advance(&mut self, budget: &Budget) -> Result<Option<Vec<Slide>>, Halt> {
        let from_start = &mut self.from_start;
        let Some(from_goal) = &mut self.from_goal else {
            let solved = from_start.grow(&self.goals, budget)?;
            self.check_for_exhaustion()?;
            return Ok(solved.map(|key| self.solution(&key, self.from_start.depth() + 1)));
        };
        match from_goal.forecast() < from_start.forecast() {
            true => from_goal.grow(&[], &budget.beside(from_start.bytes()))?,
            false => from_start.grow(&[], &budget.beside(from_goal.bytes()))?,
        };
        // Whole layers are added, so the two first meet in their last ones, and on a shortest solution.
        let meeting = from_start.meeting(from_goal);
        self.check_for_exhaustion()?;
        Ok(meeting.map(|key| self.solution(&key, self.from_start.depth())))
    }

    fn check_for_exhaustion(&self) -> Result<(), Halt> {
        let mirrors =
            if self.mirror.is_some() { ", with mirror images counted as one" } else { "" };
        if self.from_start.is_exhausted() {
            let positions = self.from_start.len();
            return because(Obstacle::exhaustion(positions) + mirrors);
        } else if let Some(from_goal) = self.from_goal.as_ref().filter(|end| end.is_exhausted()) {
            let positions = counted(from_goal.len() as usize, "position");
            return because(format!(
                "the goal can be reached from {positions} in all{mirrors}, and this is not one of them"
            ));
        }
        Ok(())
    }

    /// The solution through `key`, which lies at `depth` from the start.
    fn solution(&self, key: &[u64], depth: usize) -> Vec<Slide> {
        let mut keys = self.from_start.way_back(key, depth);
        keys.reverse();
        keys.extend(
            self.from_goal.iter().flat_map(|end| end.way_back(key, end.depth()).split_off(1)),
        );
        if let Some(mirror) = &self.mirror {
            self.unfold(mirror, &mut keys);
        }
        self.rules.slides_through(&keys)
    }

    /// Replaces each of `keys` by its image where need be, so that they lead from the start to the goal.
    fn unfold(&self, mirror: &Mirror, keys: &mut [Vec<u64>]) {
        keys[0].clone_from(&self.start);
        let mut state = self.rules.state_of_key(&self.start);
        for next in 1..keys.len() {
            if self.rules.move_between(&mut state, &keys[next - 1], &keys[next]).is_none() {
                keys[next] = mirror.reflected(&keys[next]);
            }
        }
        // If they end at the goal's image, then the mirror does not keep the goal, and so it keeps the start.
        if !self.goals[0].fits(&keys[keys.len() - 1]) {
            keys.iter_mut().for_each(|key| *key = mirror.reflected(key));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::text::{Move, read_blocks};
    use crate::slide::Rules;
    use crate::{Blocks, Limits, Metric, Puzzle};

    #[test]
    fn a_mirror_of_the_start_or_of_the_goal_changes_no_length() {
        let (board, budget) = (Puzzle::bundled("fifteen").unwrap(), Limits::default().start());
        let cases = [
            ("BAAC/BAAC/DEFG/....", "????/????/AA??/AA??"),
            ("BAAC/BAAC/DEFG/....", "????/????/??AA/??AA"),
            ("AABC/AABD/EEF./G...", "????/????/?AA?/?AA?"),
            ("CBAA/DBAA/.FEE/...G", "????/????/?AA?/?AA?"),
            (".AA./.AA./.DD./.EE.", "DD../EE../..AA/..AA"),
        ];
        for ((start, goal), metric) in
            cases.into_iter().zip([Metric::Drag, Metric::Straight].into_iter().cycle())
        {
            let puzzle =
                read_blocks(&board, Blocks::Free, start, goal).unwrap().value.with_metric(metric);
            let (rules, start) = (puzzle.block_rules().unwrap(), puzzle.start().unwrap());
            let key = rules.key(&rules.state(start).unwrap());
            let [plain, folded] = [None, Some(Mirror::find(&rules.set, metric, &key).unwrap())]
                .map(|mirror| {
                    let mut search = Exhaustive::new(&rules, key.clone(), mirror);
                    let slides = std::iter::repeat_with(|| search.advance(&budget).unwrap())
                        .flatten()
                        .next()
                        .unwrap();
                    let moves = Vec::from_iter(slides.iter().copied().map(Move::Slide));
                    assert!(puzzle.is_solved(&puzzle.replay(start, &moves).position), "{goal}");
                    (puzzle.length(&slides), search.nodes())
                });
            assert!(folded.0 == plain.0 && folded.1 <= plain.1, "{goal}: {folded:?} and {plain:?}");
        }
    }
}
