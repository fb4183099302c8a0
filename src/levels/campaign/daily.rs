//! Campaigns with one level for each date.
//!
//! A day's puzzle depends only on the puzzle, the seed and the date. It must not depend on which other
//! days are dealt, since pages that were exported on different days have to agree.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicU64, Ordering};

use serde_json::json;
use xxhash_rust::xxh3::xxh3_128;

use super::{Campaign, CampaignLevel, Kind, LevelId, Par, Task};
use crate::error::{Error, Result};
use crate::host::{Budget, Limits};
use crate::levels::clues::{Clues, Grade, Setter};
use crate::levels::{Date, Generator, Invention, Inventor, Problem, Request};
use crate::outcome::{Halt, MethodLimit, Outcome, Stop, because};
use crate::puzzle::{ClueKind, Game, LevelPlan, Puzzle, TaskPlan, TourRules};
use crate::random::Random;
use crate::solve::{Algorithm, Cache, Solver};
use crate::words::grouped;
use crate::{caps, census};

/// The grade of each day's clues, from Monday.
const GRADES: [Grade; 7] = {
    use Grade::{Easy, Hard, Medium};
    [Easy, Easy, Medium, Medium, Medium, Hard, Hard]
};

/// Where a census lists the positions, each weekday cycles through this many of them. At one a
/// week, that lasts five years.
const WEEKS_WITHOUT_REPEATS: usize = 260;

/// The positions that the search for one invention may meet. That is under a second's work.
const INVENTION_WORK: u64 = 1 << 22;

/// What a daily campaign asks on every day. Change the fields of [`Series::new`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Series {
    /// The game that is played.
    pub game: Game,
    /// What a tour's numbers say.
    pub kind: ClueKind,
    /// Chooses each day's puzzle, together with its date.
    pub seed: u64,
}

impl Series {
    /// The puzzle's own game, with seed 0. A tour has the kind of numbers that the puzzle has, or
    /// else its first level with any; by default they are given steps.
    pub fn new(puzzle: &Puzzle) -> Self {
        let kind_of = |rules: &TourRules| Some(rules.clues()?.0);
        let of_level = |level: &LevelPlan| match &level.task {
            TaskPlan::Tour(rules) => kind_of(rules),
            TaskPlan::Clues(..) => Some(ClueKind::Given),
            TaskPlan::Waypoints(..) => Some(ClueKind::Waypoints),
            TaskPlan::Position(_) | TaskPlan::Distance(_) => None,
        };
        let kind =
            kind_of(puzzle.tour()).or_else(|| puzzle.plan().levels.iter().find_map(of_level));
        Self { game: puzzle.game(), kind: kind.unwrap_or_default(), seed: 0 }
    }

    /// Saves are kept under this, so it must never change. A file's `id` outlasts a change to its board.
    fn hash(self, puzzle: &Puzzle) -> u128 {
        let kind = (self.game == Game::Tour).then(|| self.kind.name());
        let ends = kind.map(|_| ends_of(puzzle).spelling());
        let facts = match puzzle.id() {
            Some(id) => json!(["id", id, kind, self.seed]),
            None => json!(["board", puzzle.fingerprint_text(), ends, kind, self.seed]),
        };
        xxh3_128(facts.to_string().as_bytes())
    }
}

impl Campaign {
    /// One level for each of the `days`. The week rises from Monday to Sunday: in distance from
    /// the goal, or in the grade of a tour's clues. Blocks are [invented](Inventor) where they can be.
    ///
    /// A date's level depends only on the puzzle and the `series`. Large tables are kept in `cache`.
    ///
    /// ```
    /// use movegraph::levels::{Campaign, Series};
    /// use movegraph::{Limits, Puzzle};
    ///
    /// let (puzzle, week) = (Puzzle::bundled("eight")?, "2027-01-04".parse()?..="2027-01-10".parse()?);
    /// let made = Campaign::daily(&puzzle, Series::new(&puzzle), week, None, &Limits::default())?;
    /// let campaign = made.found().unwrap();
    /// let pars = campaign.levels().iter().map(|level| level.par.unwrap().moves);
    /// assert!(pars.eq([8, 11, 13, 16, 19, 21, 24]));
    /// # Ok::<(), movegraph::Error>(())
    /// ```
    pub fn daily(
        puzzle: &Puzzle,
        series: Series,
        days: RangeInclusive<Date>,
        cache: Option<&Cache>,
        limits: &Limits,
    ) -> Result<Outcome<Self>> {
        let (first, last) = days.into_inner();
        if last < first {
            return Err(Error::new(format!("the last day, {last}, is before the first, {first}"))
                .fix("ask for one day or more"));
        }
        let count = last.days_since(first) + 1;
        if count as u64 > caps::DAYS.most {
            let (count, most) = (grouped(count), grouped(caps::DAYS.most));
            let cause = format!("too many days of a daily puzzle: {count}, from {first} to {last}");
            return Err(Error::new(cause).fix(format!(
                "use at most {most}; the past days count too, and are the last 7 unless --since says"
            )));
        }
        caps::PLAYED_CELLS.admit(puzzle.board().len() as u64)?;
        let dates = Vec::from_iter((0..count).filter_map(|index| first.plus_days(index)));
        let (seed, budget) = (series.seed, &limits.start());
        let dealer = match series.game {
            Game::Tour => Ok(Dealer::of_tours(puzzle, series.kind)?),
            Game::Slide => Dealer::of_sliding(puzzle, seed, cache, budget),
        };
        let days = dealer.and_then(|dealer| dealer.deal_all(puzzle, &dates, seed, budget));
        let kind = Kind::Daily { first, series: series.hash(puzzle) };
        Ok(Outcome::from(days).map(|days| Self::of_days(kind, puzzle, days, seed)))
    }

    fn of_days(kind: Kind, home: &Puzzle, days: Vec<Day>, seed: u64) -> Self {
        let (mut puzzles, mut levels) = (Vec::new(), Vec::new());
        for Day { invented, level } in days {
            if invented.is_some() || puzzles.is_empty() {
                puzzles.push(invented.unwrap_or_else(|| home.clone()));
            }
            levels.push(CampaignLevel { puzzle: puzzles.len() - 1, ..level });
        }
        Self::new(kind, puzzles, levels, seed)
    }

    /// The dates of its first level and its last, if it is [daily](Self::daily).
    pub fn days(&self) -> Option<RangeInclusive<Date>> {
        Some(self.date_of(1)?..=self.date_of(self.levels.len())?)
    }

    /// The date of level `number`, from 1, if it is daily and has that level.
    pub fn date_of(&self, number: usize) -> Option<Date> {
        let Kind::Daily { first, .. } = self.kind else { return None };
        self.level(number).and_then(|_| first.plus_days(number as i64 - 1))
    }

    /// If it is daily, a hash that is the same for every range of days of its puzzle and seed.
    pub(crate) fn series(&self) -> Option<u128> {
        if let Kind::Daily { series, .. } = self.kind { Some(series) } else { None }
    }
}

/// The rules of the puzzle's tour, less the clues that each day replaces.
fn ends_of(puzzle: &Puzzle) -> TourRules {
    TourRules { given: None, waypoints: None, ..puzzle.tour().clone() }
}

/// The moves of a day's puzzle. They rise evenly from a quarter of the `farthest` on Monday to three
/// quarters on Sunday.
fn distance_on(date: Date, farthest: usize) -> usize {
    (farthest * (3 + date.weekday())).div_ceil(12)
}

/// One day's level, with its own puzzle if it has other blocks than the campaign's.
struct Day {
    invented: Option<Puzzle>,
    level: CampaignLevel,
}

/// How the days of one puzzle are made.
enum Dealer {
    /// Numbers of this kind, for a tour with these ends.
    Clues(TourRules, ClueKind),
    /// New blocks. The `farthest` is the hardest start that one search has found.
    Invented { inventor: Inventor, farthest: usize },
    /// Positions from one census, as a campaign by distance.
    Listed(Campaign),
    /// A search for each day. The `farthest` is the last level of the default campaign.
    Searched { generator: Box<Generator>, farthest: usize },
}

impl Dealer {
    fn of_tours(puzzle: &Puzzle, kind: ClueKind) -> Result<Self> {
        let rules = ends_of(puzzle);
        rules.check(puzzle.board())?;
        Ok(Self::Clues(rules, kind))
    }

    fn of_sliding(
        puzzle: &Puzzle,
        seed: u64,
        cache: Option<&Cache>,
        budget: &Budget,
    ) -> Result<Self, Halt> {
        if let Ok(inventor) = Inventor::new(puzzle) {
            match inventor.invent_within(None, INVENTION_WORK, 0, &budget.rest()) {
                Outcome::GaveUp(Stop::Method(_)) => {}
                hardest => {
                    return Ok(Self::Invented {
                        inventor,
                        farthest: hardest.into_result()?.distance,
                    });
                }
            }
        }
        let generator = Generator::new(puzzle).with_cache(cache.cloned());
        if puzzle.is_searched_as_blocks() || census::is_feasible(puzzle) {
            let request = Request::default().positions(WEEKS_WITHOUT_REPEATS).seed(seed);
            return generator.pack(&request, &budget.rest()).into_result().map(Self::Listed);
        }
        match generator.campaign_length(budget)? {
            0 => because(generator.nothing_beyond(0)),
            farthest => Ok(Self::Searched { generator: Box::new(generator), farthest }),
        }
    }

    /// Deals the `dates` on all threads, one day to a thread at a time.
    fn deal_all(
        &self,
        puzzle: &Puzzle,
        dates: &[Date],
        seed: u64,
        budget: &Budget,
    ) -> Result<Vec<Day>, Halt> {
        let done = AtomicU64::new(0);
        // The searches share one set of tables, but each invention has a census of its own.
        let shares = if matches!(self, Self::Invented { .. }) { budget.threads() } else { 1 };
        let deal = |(): &mut (), &date: &Date| {
            budget.check()?;
            budget.report("dealing days", done.fetch_add(1, Ordering::Relaxed), dates.len() as u64);
            let limits = budget.rest().memory(budget.memory() / shares as u64);
            let seed = Random::new(seed).next_u64().wrapping_add(date.number());
            match self.deal(puzzle, date, seed, &limits.threads(1).progress(|_| ())) {
                Err(Halt::GaveUp(stop)) => Err(stop),
                day => Ok(day),
            }
        };
        budget.share(dates.iter(), || (), deal)?.into_iter().collect()
    }

    /// The day of `date`, whose own seed is `seed`.
    fn deal(&self, puzzle: &Puzzle, date: Date, seed: u64, limits: &Limits) -> Result<Day, Halt> {
        let (invented, task) = match self {
            Self::Clues(rules, kind) => {
                let setter = Setter::new(puzzle.board(), rules, seed).expect("both were checked");
                // With no walls of their own, all the days share one board.
                let setter =
                    if *kind == ClueKind::Waypoints { setter.of_waypoints(0) } else { setter };
                (None, Task::of_clues(&set_clues(setter, date, &limits.start())?, rules))
            }
            Self::Invented { inventor, farthest } => {
                let aim = Some(distance_on(date, *farthest));
                let Invention { puzzle, position, .. } =
                    inventor.invent_within(aim, INVENTION_WORK, seed, limits).into_result()?;
                let solver = Solver::new(&puzzle).with_cache(None);
                let solution = solver.solve(&position, Algorithm::Auto, limits).into_result()?;
                if !solution.optimal {
                    limits.start().check()?;
                    return Err(Stop::Method(MethodLimit::LevelTries).into());
                }
                (Some(puzzle), Task::Slide(Problem::new(position, solution.slides)))
            }
            Self::Listed(Campaign { levels, .. }) => {
                let tasks = &levels[distance_on(date, levels.len()) - 1].tasks;
                // Weekdays that have the same distance begin at different places in its list.
                let turn = date.number() as usize / 7 + date.weekday() * tasks.len() / 7;
                (None, tasks[turn % tasks.len()].clone())
            }
            Self::Searched { generator, farthest } => {
                let level = generator.level(distance_on(date, *farthest), 1, seed, limits);
                (None, Task::Slide(level.into_result()?.problems.remove(0)))
            }
        };
        let (par, grade) = match &task {
            Task::Slide(problem) => {
                let moves = invented.as_ref().unwrap_or(puzzle).length(&problem.solution);
                (Some(Par::proven(moves)), None)
            }
            Task::Tour { grade, .. } => (None, *grade),
        };
        let (id, tasks) = (LevelId::of_task(date.number()), vec![task]);
        let level =
            CampaignLevel { par, grade, passes_on_any: true, id, tasks, ..Default::default() };
        Ok(Day { invented, level })
    }
}

/// Clues of the weekday's grade or, on a board that has none of that grade, of the next below.
fn set_clues(mut setter: Setter, date: Date, budget: &Budget) -> Result<Clues, Halt> {
    let grades = Grade::NAMES.iter().rev().map(|&(_, grade)| grade);
    for grade in grades.filter(|&grade| grade <= GRADES[date.weekday()]) {
        match setter.set(grade, &budget.rest()) {
            Outcome::GaveUp(Stop::Method(MethodLimit::ClueTries)) => {}
            clues => return clues.into_result(),
        }
    }
    Err(Stop::Method(MethodLimit::ClueTries).into())
}
