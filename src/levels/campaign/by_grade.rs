//! Campaigns of partly numbered boards, which rise in grade.

use super::level::LevelId;
use super::{Campaign, CampaignLevel, Kind, Task, migrate};
use crate::caps;
use crate::error::Result;
use crate::host::Limits;
use crate::levels::clues::{Clues, Grade, Setter};
use crate::outcome::{MethodLimit, Outcome, Stop};
use crate::puzzle::{ClueKind, Puzzle, TourRules};
use crate::random::Random;
use crate::tour::Tour;

impl Campaign {
    /// How many levels a campaign [by grade](Self::by_grade) has, unless its maker says otherwise.
    pub(crate) const DEFAULT_GRADED_LEVELS: usize = 12;

    /// Sets this many `levels` of `count` partly numbered boards each, whose tours have the ends of
    /// the puzzle's. They rise through the grades in equal shares, and within a grade have ever
    /// fewer clues. With one `seed`, a longer campaign has every level of a shorter one.
    ///
    /// A board with too few puzzles of some grade has fewer levels. If time or memory runs out once
    /// there are some, it gives those and the reason.
    ///
    /// ```
    /// use movegraph::levels::{Campaign, clues::Grade};
    /// use movegraph::{Board, Limits, Puzzle};
    ///
    /// let puzzle = Puzzle::new(Board::rectangle(5, 5, "king")?);
    /// let (campaign, _) = Campaign::by_grade(&puzzle, 3, 1, 0, &Limits::default())?.found().unwrap();
    /// assert_eq!(campaign.levels()[2].grade, Some(Grade::Hard));
    /// assert_eq!(Campaign::read(&campaign.to_json()?, &puzzle)?.clues().len(), 3);
    /// # Ok::<(), movegraph::Error>(())
    /// ```
    pub fn by_grade(
        puzzle: &Puzzle,
        levels: usize,
        count: usize,
        seed: u64,
        limits: &Limits,
    ) -> Result<Outcome<(Self, Option<Stop>)>> {
        Self::of_kind_by_grade(puzzle, ClueKind::Given, levels, count, seed, limits)
    }

    /// As [`Self::by_grade`], with clues of either `kind`. Waypoints come with no walls, since all the
    /// levels share one board.
    pub fn of_kind_by_grade(
        puzzle: &Puzzle,
        kind: ClueKind,
        levels: usize,
        count: usize,
        seed: u64,
        limits: &Limits,
    ) -> Result<Outcome<(Self, Option<Stop>)>> {
        caps::LEVELS.admit((levels as u64).saturating_mul(count as u64))?;
        let (mut setter, budget) =
            (Setter::new(puzzle.board(), puzzle.tour(), seed)?, limits.start());
        if kind == ClueKind::Waypoints {
            setter = setter.of_waypoints(0);
        }
        let (mut made, mut stop) = (Vec::<Vec<Clues>>::new(), None);
        for (grade, share) in Grade::shares(levels) {
            // Each level has a seed of its own, so that it does not depend on how many there are.
            let mut seeds = Random::new(Random::new(seed).next_u64().wrapping_add(grade as u64));
            for _ in 0..share {
                setter.reseed(seeds.next_u64());
                let mut level = Vec::new();
                while level.len() < count.max(1) && stop.is_none() {
                    match setter.set(grade, &budget.rest()) {
                        Outcome::Found(clues) => level.push(clues),
                        Outcome::Impossible(reason) => return Ok(Outcome::Impossible(reason)),
                        Outcome::GaveUp(Stop::Method(MethodLimit::ClueTries)) => break,
                        Outcome::GaveUp(limit) => stop = Some(limit),
                    }
                }
                if level.is_empty() {
                    break;
                }
                made.push(level);
            }
        }
        if made.is_empty() {
            return Ok(Outcome::GaveUp(stop.unwrap_or(Stop::Method(MethodLimit::ClueTries))));
        }
        made.sort_by_cached_key(|level| {
            (level[0].grade, level.iter().map(Clues::missing).sum::<usize>() / level.len())
        });
        Ok(Outcome::Found((Self::of_clues(puzzle, &made, seed), stop)))
    }

    /// The campaign of `levels`, none of which is empty.
    pub(super) fn of_clues(puzzle: &Puzzle, levels: &[Vec<Clues>], seed: u64) -> Self {
        let level = |puzzles: &Vec<Clues>| {
            let tasks: Vec<Task> =
                puzzles.iter().map(|clues| Task::of_clues(clues, &TourRules::default())).collect();
            CampaignLevel {
                grade: Some(puzzles[0].grade),
                passes_on_any: true,
                id: LevelId::of_task(tasks[0].hash(puzzle)),
                former: migrate::level_of_pack(puzzle, &tasks),
                tasks,
                ..CampaignLevel::default()
            }
        };
        Self::new(Kind::ByGrade, vec![puzzle.clone()], levels.iter().map(level).collect(), seed)
    }

    /// Every partly numbered board that the engine has set or graded for it, in order.
    pub fn clues(&self) -> Vec<Clues> {
        self.levels.iter().flat_map(|level| self.clues_of(level)).collect()
    }

    pub(super) fn clues_of(&self, level: &CampaignLevel) -> Vec<Clues> {
        let board = self.puzzles[level.puzzle].board();
        let clues = |task: &Task| {
            let Task::Tour { rules, answer, grade } = task else { return None };
            let tour = Tour::of_steps(board, answer)?;
            let (kind, numbers) = rules.clues()?;
            Some(Clues { kind, ..Clues::of_steps(numbers.to_vec(), tour, (*grade)?) })
        };
        level.tasks.iter().filter_map(clues).collect()
    }
}

impl Task {
    /// The task of completing `clues`, for a tour with the ends that `rules` ask for.
    pub(super) fn of_clues(clues: &Clues, rules: &TourRules) -> Self {
        let rules = rules.with_clues(clues.kind, clues.given.clone());
        Self::Tour { rules, answer: clues.tour.steps(), grade: Some(clues.grade) }
    }
}
