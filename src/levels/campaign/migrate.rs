//! What earlier releases stored of campaigns.
//!
//! A save of format 2 knows a level by hashes of what was dealt, and does not hold a game's clues.
//! Those releases let the other levels of a campaign decide what one deals. So this deals each
//! level again as they did, which lets a save's stars, bests and games in hand be recognised.

use rustc_hash::FxHashMap;

use super::level::{FormerLevel, hash_on};
use super::{Campaign, CampaignLevel, Task};
use crate::board::Board;
use crate::host::{Budget, Limits};
use crate::levels::clues::{Clues, Grade, Setter};
use crate::levels::{Generator, Pick};
use crate::puzzle::{CampaignPlan, LevelPlan, Puzzle, TaskPlan, TourRules};
use crate::slide::Position;
use crate::solve::Cache;

/// A level's `seed` chose in turn among this many of the trickiest positions.
const CHOICES: u64 = 8;

/// The first release's packs do not list their `cells`. This infers a rectangle from the rows of
/// their `goal`.
pub(super) fn unlisted_drawing(goal: &str, cells: usize) -> Option<Board> {
    let height = goal.split('/').count();
    Board::rectangle(cells / height, height, "adjacent").ok()
}

/// How a level of a clue pack with these `tasks` was known.
pub(super) fn level_of_pack(puzzle: &Puzzle, tasks: &[Task]) -> FormerLevel {
    let tasks: Vec<_> =
        tasks.iter().map(|task| (task.hash(puzzle), task.tour().cloned())).collect();
    FormerLevel { stars: vec![vec![tasks[0].0]], tasks }
}

/// Links each level of a `campaign` by grade to the level that had its number when an earlier
/// release made the same request. Those releases drew all the levels from one series of puzzles.
pub(crate) fn add_former_graded(campaign: &mut Campaign, count: usize, limits: &Limits) {
    let (puzzle, budget) = (&campaign.puzzles[0], limits.start());
    let Ok(mut setter) = Setter::new(puzzle.board(), puzzle.tour(), campaign.seed) else { return };
    let mut former = Vec::new();
    for (grade, share) in Grade::shares(campaign.levels.len()) {
        let mut made: Vec<Clues> =
            (0..share * count).map_while(|_| setter.set(grade, &budget.rest()).found()).collect();
        made.sort_by_cached_key(Clues::missing);
        let tasks: Vec<Task> =
            made.iter().map(|clues| Task::of_clues(clues, &TourRules::default())).collect();
        former.extend(tasks.chunks(count).map(|tasks| level_of_pack(puzzle, tasks)));
    }
    for (level, FormerLevel { stars, tasks }) in campaign.levels.iter_mut().zip(former) {
        level.former.stars.extend(stars);
        level.former.tasks.extend(tasks);
    }
}

/// Tells each of the `levels` that were made of `plan` how it was known. `asks` has the hash of what
/// each asks for. A level that cannot be dealt again within the `budget` still finds its stars.
pub(super) fn add_former_authored(
    levels: &mut [CampaignLevel],
    plan: &CampaignPlan,
    asks: &[u64],
    cache: Option<&Cache>,
    budget: &Budget,
) {
    let mut dealers: Vec<Dealer> = plan.puzzles.iter().map(|own| Dealer::new(own, cache)).collect();
    let mut keys = Keys::default();
    for (index, (level, own)) in levels.iter_mut().zip(&plan.levels).enumerate() {
        let (ask, dealer, former) = (asks[index], &mut dealers[own.puzzle], &mut level.former);
        let title = own.title.as_ref().map(|title| hash_on(dealer.puzzle, title));
        if let TaskPlan::Position(_) | TaskPlan::Tour(_) = own.task {
            let key = keys.take(ask);
            former.stars.push(vec![key]);
            former.tasks.push((key, level.tasks[0].tour().cloned()));
            continue;
        }
        // Only where several levels asked for the same did their titles count.
        let is_shared = asks.iter().filter(|&&other| other == ask).count() > 1;
        let key = keys.take(ask ^ title.filter(|_| is_shared).unwrap_or(0));
        former.stars.push(vec![key]);
        let mut seeds = vec![key];
        if let Some(title) = title {
            // Such levels may have been added or removed since. A title had stars of its own, which
            // tell whose the stars under the other form of the key are.
            let other = if is_shared { ask } else { ask ^ title };
            former.stars.push(vec![other, title]);
            let is_first = !asks[..index].contains(&ask);
            seeds.extend((is_shared && is_first && level.grade.is_some()).then_some(other));
        }
        let dealt = seeds.into_iter().filter_map(|seed| dealer.deal(own, seed, &budget.rest()));
        let dealt: Vec<Task> = dealt.collect();
        let known = |task: &Task| (keys.take(task.hash(dealer.puzzle)), task.tour().cloned());
        former.tasks.extend(dealt.iter().map(known));
    }
}

/// How often each key has been asked for.
#[derive(Default)]
struct Keys(FxHashMap<u64, u64>);

impl Keys {
    /// `key` the first time, and the next number each later time.
    fn take(&mut self, key: u64) -> u64 {
        let earlier = self.0.entry(key).or_default();
        *earlier += 1;
        key.wrapping_add(*earlier - 1)
    }
}

/// Deals the levels of one puzzle as those releases did.
struct Dealer<'a> {
    puzzle: &'a Puzzle,
    generator: Generator,
    /// The positions that it has chosen, with their distances.
    dealt: Vec<(usize, Position)>,
}

impl<'a> Dealer<'a> {
    fn new(puzzle: &'a Puzzle, cache: Option<&Cache>) -> Self {
        let generator = Generator::new(puzzle).with_cache(cache.cloned()).with_pick(Pick::Tricky);
        Self { puzzle, generator, dealt: Vec::new() }
    }

    /// What the engine chose for a level whose key was `key`.
    fn deal(&mut self, plan: &LevelPlan, key: u64, limits: &Limits) -> Option<Task> {
        match &plan.task {
            TaskPlan::Position(_) | TaskPlan::Tour(_) => None,
            // Those releases had no such puzzles.
            TaskPlan::Waypoints(..) => None,
            TaskPlan::Distance(_) if self.puzzle.is_searched_as_blocks() => None,
            TaskPlan::Distance(distance) => self.slide(*distance, plan.seed.unwrap_or(0), limits),
            TaskPlan::Clues(rules, grade) => {
                let mut setter = Setter::new(self.puzzle.board(), rules, key).ok()?;
                Some(Task::of_clues(&setter.set(*grade, limits).found()?, rules))
            }
        }
    }

    fn slide(&mut self, distance: usize, seed: u64, limits: &Limits) -> Option<Task> {
        let choice = (seed % CHOICES) as usize;
        let earlier = self.dealt.iter().filter(|(own, _)| *own == distance).count();
        let level = self.generator.level(distance, 1 + choice + earlier, seed / CHOICES, limits);
        let problems = level.found()?.problems;
        let mut in_turn = problems.iter().skip(choice).chain(&problems);
        let new = in_turn.find(|new| self.dealt.iter().all(|(_, dealt)| *dealt != new.position));
        let problem = new.unwrap_or(&problems[0]).clone();
        self.dealt.push((distance, problem.position.clone()));
        Some(Task::Slide(problem))
    }
}
