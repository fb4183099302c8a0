//! Makes a campaign of the `[[levels]]` in a puzzle file, and proves that each can be solved.

use rustc_hash::FxHashMap;

use super::clues::{Clues, Setter};
use super::composition::{KeyedTask, Task, key_of};
use super::{ComposedLevel, Composition, Generator, Level, Pick};
use crate::error::{Error, Result};
use crate::host::Limits;
use crate::outcome::{Outcome, Stop};
use crate::puzzle::{LevelPlan, Puzzle, TaskPlan, TourRules};
use crate::slide::Position;
use crate::solve::{Algorithm, Solution, Solver};
use crate::tour;
use crate::words::quoted;

const UNPROVEN: Stop = Stop::Method(
    "a level's par was not proven within the limits; raise them, or choose a nearer position",
);

impl Composition {
    /// The campaign in `puzzle`'s file, with each par proven. One file always gives the same
    /// levels. It is an error if the file [has none](Puzzle::has_levels), or if any cannot be solved.
    ///
    /// ```
    /// use movegraph::levels::Composition;
    ///
    /// let file = "[board]\nwidth = 3\nheight = 2\n\
    ///             [[levels]]\nposition = '1 2 3/_ 4 5'\n[[levels]]\npuzzle = 'hex7'\ndistance = 5";
    /// let made = Composition::of(&movegraph::Puzzle::parse(file)?, &Default::default())?;
    /// let campaign = made.found().unwrap();
    /// assert!(campaign.levels().iter().map(|level| level.par).eq([Some(2), Some(5)]));
    /// # Ok::<(), movegraph::Error>(())
    /// ```
    pub fn of(puzzle: &Puzzle, limits: &Limits) -> Result<Outcome<Self>> {
        if !puzzle.has_levels() {
            return Err(Error::new("the puzzle has no levels of its own")
                .fix("add `[[levels]]` to its file"));
        }
        let (plan, budget) = (puzzle.plan(), limits.start());
        let makers: Vec<Maker> = plan.puzzles.iter().map(Maker::new).collect();
        let (mut levels, mut mistakes, mut keys) = (Vec::new(), Vec::new(), Keys::default());
        for (number, level) in (1_usize..).zip(&plan.levels) {
            match makers[level.puzzle].level(level, &mut keys, &budget.rest())? {
                Outcome::Found(mut made) => {
                    let titled = |title: &String| {
                        keys.take(key_of(puzzle, &format!("{} {title}", puzzle.name())))
                    };
                    made.keys.extend(level.title.as_ref().map(titled));
                    levels.push(made);
                }
                Outcome::Impossible(reason) => {
                    let title = level
                        .title
                        .as_ref()
                        .map_or(String::new(), |title: &String| format!(" ({})", quoted(title)));
                    let cause = format!("level {number}{title} cannot be played: {reason}");
                    mistakes
                        .push(Error::new(cause).fix("change it in `[[levels]]`, or take it out"));
                }
                Outcome::GaveUp(stop) => {
                    return Error::gather(mistakes).map(|()| Outcome::GaveUp(stop));
                }
            }
        }
        Error::gather(mistakes)?;
        Ok(Outcome::Found(Self { puzzles: plan.puzzles.clone(), levels, open: 1 }))
    }
}

/// How often each key has been asked for.
#[derive(Default)]
struct Keys(FxHashMap<u64, u64>);

impl Keys {
    /// `key` the first time, and another each later time, so that no two levels share one.
    fn take(&mut self, key: u64) -> u64 {
        let earlier = self.0.entry(key).or_default();
        *earlier += 1;
        key.wrapping_add(*earlier - 1)
    }
}

/// Makes the levels of one puzzle, and keeps its tables between them.
struct Maker<'a> {
    puzzle: &'a Puzzle,
    solver: Solver,
    generator: Generator,
}

impl<'a> Maker<'a> {
    fn new(puzzle: &'a Puzzle) -> Self {
        Self {
            puzzle,
            solver: Solver::new(puzzle).with_cache(None),
            generator: Generator::new(puzzle).with_pick(Pick::Tricky),
        }
    }

    /// A level that the engine chooses is also known by what was asked for, since another release may
    /// choose otherwise.
    fn level(
        &self,
        plan: &LevelPlan,
        keys: &mut Keys,
        limits: &Limits,
    ) -> Result<Outcome<ComposedLevel>> {
        let (request, grade) = match &plan.task {
            TaskPlan::Distance(distance) => (Some(format!("distance {distance}")), None),
            TaskPlan::Clues(rules, grade) => {
                (Some(format!("{} {}", grade.name(), rules.spelling())), Some(*grade))
            }
            TaskPlan::Position(_) | TaskPlan::Tour(_) => (None, None),
        };
        let asked = request.map(|request: String| {
            keys.take(key_of(self.puzzle, &format!("{request} {}", plan.seed.unwrap_or(0))))
        });
        Ok(self.task(&plan.task, asked.unwrap_or(0), limits)?.map(|task: Task| {
            let KeyedTask { key, task } = task.keyed(self.puzzle);
            let key = keys.take(key);
            ComposedLevel {
                title: plan.title.clone(),
                text: plan.text.clone(),
                puzzle: plan.puzzle,
                par: if let Task::Slide(_, slides) = &task {
                    Some(self.puzzle.length(slides))
                } else {
                    None
                },
                grade,
                passes_on_any: plan.passes_on_any,
                keys: [key].into_iter().chain(asked).collect(),
                tasks: vec![KeyedTask { key, task }],
            }
        }))
    }

    fn task(&self, plan: &TaskPlan, seed: u64, limits: &Limits) -> Result<Outcome<Task>> {
        let board = self.puzzle.board();
        Ok(match plan {
            TaskPlan::Position(position) => self.proven(position, limits),
            TaskPlan::Distance(distance) => {
                self.generator.level(*distance, 1, seed, limits).map(|mut level: Level| {
                    let problem = level.problems.remove(0);
                    Task::Slide(problem.position, problem.solution)
                })
            }
            TaskPlan::Tour(rules) => {
                tour::solve(board, rules, &[], None, limits)?.map(|_| Task::Tour(rules.clone()))
            }
            TaskPlan::Clues(rules, grade) => {
                Setter::new(board, rules, seed)?.set(*grade, limits).map(|clues: Clues| {
                    Task::Tour(TourRules { given: Some(clues.given), ..rules.clone() })
                })
            }
        })
    }

    fn proven(&self, position: &Position, limits: &Limits) -> Outcome<Task> {
        if self.puzzle.is_solved(position) {
            return Outcome::Impossible("its position is solved already".to_owned());
        }
        // Which shortest solution is found must not depend on the machine, since a page holds it.
        match self.solver.solve(position, Algorithm::Auto, &limits.clone().threads(1)) {
            Outcome::Found(Solution { optimal: false, .. }) => Outcome::GaveUp(UNPROVEN),
            outcome => {
                outcome.map(|solution: Solution| Task::Slide(position.clone(), solution.slides))
            }
        }
    }
}
