//! Makes a campaign of the `[[levels]]` in a puzzle file, and proves that each can be solved.

use std::time::Duration;

use rustc_hash::FxHashSet;

use super::level::hash_on;
use super::{Campaign, CampaignLevel, Kind, LevelId, Par, Task, migrate};
use crate::error::{Error, Result};
use crate::host::{Budget, Limits};
use crate::levels::clues::Setter;
use crate::levels::{Generator, Pick, Problem};
use crate::outcome::{Outcome, Stop};
use crate::puzzle::{CampaignPlan, LevelPlan, Puzzle, TaskPlan};
use crate::slide::Position;
use crate::solve::{Algorithm, Cache, Solver};
use crate::tour;
use crate::words::quoted;

/// A level that any solve passes needs no proven par, so its search ends after this long.
const OPTIONAL_PROOF_TIME: Duration = Duration::from_secs(10);

/// How often a level may draw a puzzle, if it keeps getting that of an earlier level.
const MOST_DRAWS: u64 = 24;

impl Campaign {
    /// The campaign in `puzzle`'s file. One file always gives the same levels, and it touches no
    /// disk. It is an error if the file [has none](Puzzle::has_levels), if any cannot be solved, or
    /// if `puzzle` has been given other moves, another goal or other rules than its file's.
    ///
    /// ```
    /// use movegraph::levels::Campaign;
    ///
    /// let file = "[board]\nwidth = 3\nheight = 2\n\
    ///             [[levels]]\nposition = '1 2 3/_ 4 5'\n[[levels]]\npuzzle = 'hex7'\ndistance = 5";
    /// let made = Campaign::of(&movegraph::Puzzle::parse(file)?, &Default::default())?;
    /// let campaign = made.found().unwrap();
    /// assert!(campaign.levels().iter().map(|level| level.par.unwrap().moves).eq([2, 5]));
    /// # Ok::<(), movegraph::Error>(())
    /// ```
    pub fn of(puzzle: &Puzzle, limits: &Limits) -> Result<Outcome<Self>> {
        Ok(Self::attempt(puzzle, None, limits)?.0)
    }

    /// As [`Self::of`], but it keeps large tables in `cache`, and also tells how many levels it made.
    /// If it gave up, the next one is the level that it was working on.
    pub fn attempt(
        puzzle: &Puzzle,
        cache: Option<&Cache>,
        limits: &Limits,
    ) -> Result<(Outcome<Self>, usize)> {
        let (plan, budget) = (puzzle.checked_plan()?, limits.start());
        let mut makers = Makers::new(plan, cache);
        let (mut levels, mut mistakes) = (Vec::new(), Vec::new());
        for (number, level) in (1..).zip(&plan.levels) {
            match makers.make(level, &budget) {
                Ok(made) => levels.push(made),
                Err(Unmade::Mistake(mistake)) => {
                    let title = level.title.as_ref().map(|title| format!(" ({})", quoted(title)));
                    let title = title.unwrap_or_default();
                    mistakes
                        .push(mistake.context(format!("level {number}{title} cannot be played")));
                }
                Err(Unmade::Stopped(stop)) => {
                    return Error::gather(mistakes).map(|()| (Outcome::GaveUp(stop), levels.len()));
                }
            }
        }
        Error::gather(mistakes)?;
        let asks: Vec<u64> = makers.ids.iter().map(|id| id.task).collect();
        migrate::add_former_authored(&mut levels, plan, &asks, cache, &budget);
        let (kind, made) = (Kind::Authored(puzzle.game_identity()), levels.len());
        Ok((Outcome::Found(Self::new(kind, makers.puzzles, levels, 0)), made))
    }

    /// A campaign of only the level at `index` in `puzzle`'s file. The others need not be playable.
    pub(crate) fn of_one_level(
        puzzle: &Puzzle,
        index: usize,
        limits: &Limits,
    ) -> Result<Outcome<Self>> {
        let (plan, budget) = (puzzle.checked_plan()?, limits.start());
        let wanted = plan.levels.get(index).ok_or_else(|| Error::new("there is no such level"))?;
        let mut makers = Makers::new(plan, None);
        // What a level is dealt depends on the levels before it.
        plan.levels[..index].iter().for_each(|earlier| _ = makers.make(earlier, &budget));
        let (level, kind) =
            (makers.outcome(wanted, &budget)?, Kind::Authored(puzzle.game_identity()));
        Ok(level.map(|level| Self::new(kind, makers.puzzles, vec![level], 0)))
    }

    /// Each level of `puzzle`'s file with the puzzle that it is played on, or else its own fault. Each
    /// level has the whole of `limits`.
    pub(crate) fn each_level(
        puzzle: &Puzzle,
        limits: &Limits,
    ) -> Vec<Result<Outcome<(Puzzle, CampaignLevel)>>> {
        let mut makers = Makers::new(puzzle.plan(), None);
        let make = |level| {
            let outcome = makers.outcome(level, &limits.start())?;
            Ok(outcome.map(|made| (makers.puzzles[made.puzzle].clone(), made)))
        };
        puzzle.plan().levels.iter().map(make).collect()
    }
}

/// Makes the levels of one file, in their order.
struct Makers<'a> {
    by_puzzle: Vec<Maker<'a>>,
    /// Those of the levels so far.
    ids: Vec<LevelId>,
    /// Those of the file, and then one for each level that got walls.
    puzzles: Vec<Puzzle>,
}

impl<'a> Makers<'a> {
    fn new(plan: &'a CampaignPlan, cache: Option<&Cache>) -> Self {
        let by_puzzle = plan.puzzles.iter().map(|own| Maker::new(own, cache)).collect();
        Self { by_puzzle, ids: Vec::new(), puzzles: plan.puzzles.clone() }
    }

    fn make(&mut self, level: &LevelPlan, budget: &Budget) -> Result<CampaignLevel, Unmade> {
        let maker = &mut self.by_puzzle[level.puzzle];
        let ask = hash_of_ask(level, maker.puzzle);
        let id = LevelId::authored(ask, level.title.as_deref(), &self.ids);
        self.ids.push(id);
        maker.level(level, id, &mut self.puzzles, budget)
    }

    /// The same, with a mistake as an error and a limit as giving up.
    fn outcome(&mut self, level: &LevelPlan, budget: &Budget) -> Result<Outcome<CampaignLevel>> {
        match self.make(level, budget) {
            Ok(made) => Ok(Outcome::Found(made)),
            Err(Unmade::Stopped(stop)) => Ok(Outcome::GaveUp(stop)),
            Err(Unmade::Mistake(mistake)) => Err(mistake),
        }
    }
}

/// A hash of what a level asks for. Where the engine chooses the puzzle, that is the request and
/// not the choice, since another release may choose otherwise.
fn hash_of_ask(plan: &LevelPlan, puzzle: &Puzzle) -> u64 {
    let seed = plan.seed.unwrap_or(0);
    let text = match &plan.task {
        TaskPlan::Position(position) => puzzle.write_position(position).replace('/', " "),
        TaskPlan::Tour(rules) => rules.spelling(),
        TaskPlan::Distance(distance) => format!("distance {distance} {seed}"),
        TaskPlan::Clues(rules, grade) => format!("{} {} {seed}", grade.name(), rules.spelling()),
        TaskPlan::Waypoints(rules, grade, walls) => {
            format!("waypoints {} {walls} {} {seed}", grade.name(), rules.spelling())
        }
    };
    hash_on(puzzle, &text)
}

/// Why a level was not made.
enum Unmade {
    Mistake(Error),
    /// Time or memory ran out.
    Stopped(Stop),
}

impl Unmade {
    fn because(reason: impl Into<String>) -> Self {
        Self::Mistake(Error::new(reason).fix("change it in `[[levels]]`, or take it out"))
    }
}

impl From<Error> for Unmade {
    fn from(mistake: Error) -> Self {
        Self::Mistake(mistake)
    }
}

fn found<T>(outcome: Outcome<T>) -> Result<T, Unmade> {
    match outcome {
        Outcome::Found(answer) => Ok(answer),
        Outcome::Impossible(reason) => Err(Unmade::because(reason)),
        Outcome::GaveUp(Stop::Method(limit)) => Err(Unmade::because(limit.to_string())),
        Outcome::GaveUp(stop) => Err(Unmade::Stopped(stop)),
    }
}

/// Makes the levels of one puzzle, and keeps its tables between them.
struct Maker<'a> {
    puzzle: &'a Puzzle,
    solver: Solver,
    generator: Generator,
    /// The hashes of the tasks that it has drawn.
    drawn: FxHashSet<u64>,
}

impl<'a> Maker<'a> {
    fn new(puzzle: &'a Puzzle, cache: Option<&Cache>) -> Self {
        let generator = Generator::new(puzzle).with_cache(cache.cloned());
        Self {
            puzzle,
            // Which shortest solution is found must not depend on the cache, since a page holds it.
            solver: Solver::new(puzzle).with_cache(None),
            generator: generator.with_pick(Pick::Tricky).varied(),
            drawn: FxHashSet::default(),
        }
    }

    /// A level that gets walls is played on a puzzle of its own, which is added to the campaign's `puzzles`.
    fn level(
        &mut self,
        plan: &LevelPlan,
        id: LevelId,
        puzzles: &mut Vec<Puzzle>,
        budget: &Budget,
    ) -> Result<CampaignLevel, Unmade> {
        let (board, generator) = (self.puzzle.board(), &self.generator);
        let mut walls = Vec::new();
        let (task, par, grade) = match &plan.task {
            TaskPlan::Position(position) => {
                let (problem, par) = self.solve(position, plan.passes_on_any, budget)?;
                (Task::Slide(problem), Some(par), None)
            }
            TaskPlan::Tour(rules) => {
                rules.check(board)?;
                let answer = found(tour::solve(board, rules, &[], None, &budget.rest())?)?.steps();
                (Task::Tour { rules: rules.clone(), answer, grade: None }, None, None)
            }
            &TaskPlan::Distance(distance) => {
                let task = draw_new(self.puzzle, &mut self.drawn, id.key, |seed| {
                    let mut level = found(generator.level(distance, 1, seed, &budget.rest()))?;
                    Ok(Task::Slide(level.problems.remove(0)))
                })?;
                (task, Some(Par::proven(distance)), None)
            }
            TaskPlan::Clues(rules, grade) => {
                let task = draw_new(self.puzzle, &mut self.drawn, id.key, |seed| {
                    let clues =
                        found(Setter::new(board, rules, seed)?.set(*grade, &budget.rest()))?;
                    Ok(Task::of_clues(&clues, rules))
                })?;
                (task, None, Some(*grade))
            }
            TaskPlan::Waypoints(rules, grade, most_walls) => {
                let task = draw_new(self.puzzle, &mut self.drawn, id.key, |seed| {
                    let mut setter = Setter::new(board, rules, seed)?.of_waypoints(*most_walls);
                    let clues = found(setter.set(*grade, &budget.rest()))?;
                    walls.clone_from(&clues.walls);
                    Ok(Task::of_clues(&clues, rules))
                })?;
                (task, None, Some(*grade))
            }
        };
        let puzzle = if walls.is_empty() {
            plan.puzzle
        } else {
            puzzles.push(self.puzzle.with_walls(&walls));
            puzzles.len() - 1
        };
        Ok(CampaignLevel {
            chapter: plan.chapter.clone(),
            title: plan.title.clone(),
            text: plan.text.clone(),
            puzzle,
            par,
            grade,
            passes_on_any: plan.passes_on_any,
            id,
            tasks: vec![task],
            ..CampaignLevel::default()
        })
    }

    /// A shortest solution of `position` or, if the level `passes_on_any`, the best that is found.
    fn solve(
        &self,
        position: &Position,
        passes_on_any: bool,
        budget: &Budget,
    ) -> Result<(Problem, Par), Unmade> {
        if self.puzzle.is_solved(position) {
            return Err(Unmade::because("its position is solved already"));
        }
        let limits =
            if passes_on_any { budget.rest_within(OPTIONAL_PROOF_TIME) } else { budget.rest() };
        // On several threads, which shortest solution is found would depend on the machine.
        let solution = found(self.solver.solve(position, Algorithm::Auto, &limits.threads(1)))?;
        if !solution.optimal && (!passes_on_any || budget.is_cancelled()) {
            budget.check().map_err(Unmade::Stopped)?;
            let (least, most) = (solution.lower_bound, solution.length);
            let cause = format!(
                "only a shortest solution passes it, but the shortest could not be proven: it has {least} to {most} moves"
            );
            return Err(Error::new(cause)
                .fix("add `pass = \"any\"`, or give a nearer position")
                .into());
        }
        let par = Par::of(&solution);
        Ok((Problem::new(position.clone(), solution.slides), par))
    }
}

/// The task that `draw` makes of `seed`. If an earlier level has `drawn` that task, the next seeds
/// are tried. That is the only way in which one level depends on another.
fn draw_new(
    puzzle: &Puzzle,
    drawn: &mut FxHashSet<u64>,
    seed: u64,
    mut draw: impl FnMut(u64) -> Result<Task, Unmade>,
) -> Result<Task, Unmade> {
    for attempt in 0..MOST_DRAWS {
        let task = draw(seed.wrapping_add(attempt))?;
        if drawn.insert(task.hash(puzzle)) {
            return Ok(task);
        }
    }
    // The board has too few such puzzles for each level to have its own, so this one repeats.
    draw(seed)
}
