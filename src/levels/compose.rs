//! Makes a campaign of the `[[levels]]` in a puzzle file, and proves that each can be solved.

use rustc_hash::FxHashMap;

use super::clues::{Clues, Setter};
use super::composition::{KeyedTask, Task, key_of};
use super::{ComposedLevel, Composition, Generator, Level, Pick, Problem};
use crate::error::{Error, Result};
use crate::host::Limits;
use crate::outcome::{Outcome, Stop};
use crate::puzzle::{LevelPlan, Puzzle, TaskPlan, TourRules};
use crate::slide::Position;
use crate::solve::{Algorithm, Solution, Solver};
use crate::tour;
use crate::words::quoted;

const UNPROVEN: Stop = Stop::Method(
    "a level's par was not proven within the limits; a nearer position is proven sooner",
);
/// Seeds choose in turn among so many of the trickiest positions.
const CHOICES: u64 = 8;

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
        let mut makers: Vec<Maker> = plan.puzzles.iter().map(Maker::new).collect();
        let (mut levels, mut mistakes, mut keys) = (Vec::new(), Vec::new(), Keys::default());
        let requests: Vec<Option<u64>> = plan
            .levels
            .iter()
            .map(|level: &LevelPlan| request(level, &plan.puzzles[level.puzzle]))
            .collect();
        for (index, level) in plan.levels.iter().enumerate() {
            // Levels that ask for the same are told apart by their titles, and not by their order.
            let is_shared =
                requests.iter().filter(|&&other: &&Option<u64>| other == requests[index]).count()
                    > 1;
            let title = level.title.as_ref().map(|title: &String| key_of(puzzle, title));
            let asked = requests[index]
                .map(|key: u64| keys.take(key ^ title.filter(|_| is_shared).unwrap_or(0)));
            let reason =
                match makers[level.puzzle].task(level, asked.unwrap_or(0), &budget.rest())? {
                    Outcome::Found(task) => {
                        let (own, title) =
                            (&plan.puzzles[level.puzzle], title.map(|key: u64| keys.take(key)));
                        let KeyedTask { key, task } = task.keyed(own);
                        let task = KeyedTask { key: keys.take(key), task };
                        levels.push(composed(
                            level,
                            own,
                            [asked.unwrap_or(task.key)].into_iter().chain(title).collect(),
                            task,
                        ));
                        continue;
                    }
                    Outcome::Impossible(reason) => reason,
                    Outcome::GaveUp(stop @ Stop::Method(bound)) if stop != UNPROVEN => {
                        bound.to_owned()
                    }
                    Outcome::GaveUp(stop) => {
                        return Error::gather(mistakes).map(|()| Outcome::GaveUp(stop));
                    }
                };
            let title = level
                .title
                .as_ref()
                .map_or(String::new(), |title: &String| format!(" ({})", quoted(title)));
            let cause = format!("level {}{title} cannot be played: {reason}", index + 1);
            mistakes.push(Error::new(cause).fix("change it in `[[levels]]`, or take it out"));
        }
        Error::gather(mistakes)?;
        Ok(Outcome::Found(Self { puzzles: plan.puzzles.clone(), levels, open: 1 }))
    }
}

/// A key for a level that the engine chooses. It is known by what was asked for, and not by what was
/// chosen, since another release may choose otherwise.
fn request(plan: &LevelPlan, puzzle: &Puzzle) -> Option<u64> {
    let asked = match &plan.task {
        TaskPlan::Distance(distance) => format!("distance {distance}"),
        TaskPlan::Clues(rules, grade) => format!("{} {}", grade.name(), rules.spelling()),
        TaskPlan::Position(_) | TaskPlan::Tour(_) => return None,
    };
    Some(key_of(puzzle, &format!("{asked} {}", plan.seed.unwrap_or(0))))
}

fn composed(plan: &LevelPlan, puzzle: &Puzzle, keys: Vec<u64>, task: KeyedTask) -> ComposedLevel {
    ComposedLevel {
        title: plan.title.clone(),
        text: plan.text.clone(),
        puzzle: plan.puzzle,
        par: if let Task::Slide(_, slides) = &task.task {
            Some(puzzle.length(slides))
        } else {
            None
        },
        grade: if let TaskPlan::Clues(_, grade) = plan.task { Some(grade) } else { None },
        passes_on_any: plan.passes_on_any,
        keys,
        tasks: vec![task],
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
    /// The positions that it has chosen, with their distances.
    dealt: Vec<(usize, Position)>,
}

impl<'a> Maker<'a> {
    fn new(puzzle: &'a Puzzle) -> Self {
        Self {
            puzzle,
            solver: Solver::new(puzzle).with_cache(None),
            generator: Generator::new(puzzle).with_pick(Pick::Tricky),
            dealt: Vec::new(),
        }
    }

    fn task(&mut self, plan: &LevelPlan, seed: u64, limits: &Limits) -> Result<Outcome<Task>> {
        let board = self.puzzle.board();
        Ok(match &plan.task {
            TaskPlan::Position(position) => self.proven(position, limits),
            TaskPlan::Distance(distance) => {
                self.at_distance(*distance, plan.seed.unwrap_or(0), limits)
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

    /// A position at `distance`: where there is one, another than before, and another for each `seed`.
    fn at_distance(&mut self, distance: usize, seed: u64, limits: &Limits) -> Outcome<Task> {
        let (choice, earlier) = (
            (seed % CHOICES) as usize,
            self.dealt.iter().filter(|(own, _)| *own == distance).count(),
        );
        let level = self.generator.level(distance, 1 + choice + earlier, seed / CHOICES, limits);
        level.map(|Level { problems, .. }: Level| {
            let is_new =
                |problem: &&Problem| self.dealt.iter().all(|(_, dealt)| *dealt != problem.position);
            let Problem { position, solution } = problems
                .iter()
                .skip(choice)
                .chain(&problems)
                .find(is_new)
                .unwrap_or(&problems[0])
                .clone();
            self.dealt.push((distance, position.clone()));
            Task::Slide(position, solution)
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
