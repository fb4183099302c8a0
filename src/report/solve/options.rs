//! The options of `solve`, which every front end fills in and none has to check.

use std::time::Duration;

use super::{SolveQuestion, SolveReport};
use crate::error::{Error, Result};
use crate::host::Limits;
use crate::outcome::Outcome;
use crate::puzzle::Puzzle;
use crate::puzzle::text::Letters;
use crate::report::setup::letters_on;
use crate::slide::Position;
use crate::solve::{Algorithm, Guide, Heuristic, OwnHeuristic, SearchTree, Solver, Weight};

/// How many solutions `all` lists, unless `count` says otherwise.
const LISTED: usize = 10;

/// What to ask of a position. Each field is the flag of `engine solve` with that name.
///
/// ```
/// use movegraph::report::SolveOptions;
/// use movegraph::solve::Solver;
/// use movegraph::{Limits, Puzzle};
///
/// let puzzle = Puzzle::bundled("eight")?;
/// let position = puzzle.read_position("7 2 4/5 _ 6/8 3 1")?;
/// let options = SolveOptions {
///     algorithm: Some("astar".parse()?),
///     heuristic: Some("linear-conflict".parse()?),
///     ..SolveOptions::default()
/// };
/// let report = options.ask(&puzzle, &Solver::new(&puzzle), position, &Limits::default())?;
/// assert_eq!(report.solution().map(|solution| solution.length), Some(20));
/// # Ok::<(), movegraph::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SolveOptions {
    /// How to search. The default is `auto`, or A* if there is a weight.
    pub algorithm: Option<Algorithm>,
    /// The one estimate that guides the search.
    pub heuristic: Option<Heuristic>,
    /// What A* multiplies its estimate by.
    pub weight: Option<f64>,
    /// Whether to count the shortest solutions, and list the first few.
    pub all: bool,
    /// How many of those to list. The default is 10.
    pub count: Option<usize>,
    /// The most moves that a solution may have. Any such solution will do.
    pub at_most: Option<usize>,
    /// Whether to solve in named stages, as people do by hand.
    pub teach: bool,
    /// Whether the report includes the position after each slide.
    pub steps: bool,
    /// Whose direction a letter names.
    pub letters: Option<Letters>,
}

impl SolveOptions {
    /// The question that the options put, unless they contradict each other. With `teach`, it is
    /// the default question, which [`Self::ask`] then answers in stages.
    pub fn question(&self) -> Result<SolveQuestion> {
        if let Some(most) = self.at_most {
            self.refuse_a_search("--at-most")?;
            let (all, count) = (("--all", self.all), ("--count", self.count.is_some()));
            exclude("--at-most", &[all, count, ("--teach", self.teach)])?;
            return Ok(SolveQuestion::AtMost(most));
        } else if self.all {
            self.refuse_a_search("--all")?;
            exclude("--all", &[("--teach", self.teach), ("--steps", self.steps)])?;
            return Ok(SolveQuestion::AllShortest(self.count.unwrap_or(LISTED)));
        } else if self.count.is_some() {
            return Err(
                Error::new("--count is for the solutions that --all lists").fix("add --all")
            );
        } else if self.teach {
            self.refuse_a_search("--teach")?;
        }
        SolveQuestion::new(self.algorithm_or(Algorithm::Auto)?, self.heuristic)
    }

    /// The same, and also an error if an option has no meaning on `puzzle`.
    pub fn question_on(&self, puzzle: &Puzzle) -> Result<SolveQuestion> {
        let question = self.question()?;
        self.heuristic.map_or(Ok(()), |heuristic| heuristic.check(puzzle))?;
        letters_on(puzzle, self.letters)?;
        Ok(question)
    }

    /// The time limit, unless the user sets one. A method that is asked for by name has none.
    #[doc(hidden)]
    pub fn default_time(&self) -> Option<Duration> {
        self.question().unwrap_or_default().default_time()
    }

    /// Checks the options, and searches from `position`. The `solver` must be that of `puzzle`.
    pub fn ask(
        &self,
        puzzle: &Puzzle,
        solver: &Solver,
        position: Position,
        limits: &Limits,
    ) -> Result<SolveReport> {
        let question = self.question_on(puzzle)?;
        Ok(self.presented(match self.teach {
            true => SolveReport::taught(puzzle, position, limits)?,
            false => question.ask(puzzle, solver, position, limits),
        }))
    }

    /// The same, guided by the caller's `own` heuristic. The default algorithm is then A*.
    pub fn ask_with_own(
        &self,
        puzzle: &Puzzle,
        solver: &Solver,
        position: Position,
        own: OwnHeuristic,
        limits: &Limits,
    ) -> Result<SolveReport> {
        let (algorithm, guide) = self.guided_search(puzzle, Some(own))?;
        Ok(self.presented(SolveReport::guided(puzzle, solver, position, algorithm, guide, limits)))
    }

    /// The tree of the search that the options choose, guided by the caller's `own` heuristic if
    /// there is one. The default algorithm is A*. It gives up beyond `most_nodes`.
    pub fn search_tree(
        &self,
        puzzle: &Puzzle,
        solver: &Solver,
        position: &Position,
        own: Option<OwnHeuristic>,
        most_nodes: usize,
        limits: &Limits,
    ) -> Result<Outcome<SearchTree>> {
        let (algorithm, guide) = self.guided_search(puzzle, own)?;
        solver.search_tree(position, algorithm, guide, most_nodes, limits)
    }

    /// The one search that the options choose, and what guides it.
    fn guided_search<'a>(
        &self,
        puzzle: &Puzzle,
        own: Option<OwnHeuristic<'a>>,
    ) -> Result<(Algorithm, Guide<'a>)> {
        let subject = if own.is_some() { "a heuristic of your own" } else { "a search tree" };
        let has_two_heuristics = own.is_some() && self.heuristic.is_some();
        exclude(
            subject,
            &[
                ("--all", self.all),
                ("--at-most", self.at_most.is_some()),
                ("--teach", self.teach),
                ("--heuristic", has_two_heuristics),
            ],
        )?;
        self.question_on(puzzle)?;
        let algorithm = self.algorithm_or(Algorithm::AStar)?;
        let guide = match own {
            Some(own) => algorithm.check_takes_heuristic().map(|()| Guide::Own(own))?,
            None => Guide::Named(self.heuristic.unwrap_or(algorithm.usual_heuristic())),
        };
        Ok((algorithm, guide))
    }

    /// The algorithm, with its weight. The `default` stands in for `auto`.
    fn algorithm_or(&self, default: Algorithm) -> Result<Algorithm> {
        match (self.algorithm.unwrap_or_default(), self.weight) {
            (Algorithm::Auto, None) => Ok(default),
            (algorithm, None) => Ok(algorithm),
            (Algorithm::Auto | Algorithm::AStar, Some(weight)) => {
                Ok(Algorithm::WeightedAStar(Weight::new(weight)?))
            }
            _ => Err(Error::new("--weight is for A* alone").fix("use --algorithm astar")),
        }
    }

    /// Refuses the options that choose a search, since `flag` has a search of its own.
    fn refuse_a_search(&self, flag: &str) -> Result<()> {
        let choices = [
            ("--algorithm", self.algorithm.is_some()),
            ("--heuristic", self.heuristic.is_some()),
            ("--weight", self.weight.is_some()),
        ];
        exclude(flag, &choices)
    }

    fn presented(&self, report: SolveReport) -> SolveReport {
        SolveReport { letters: self.letters.unwrap_or_default(), has_steps: self.steps, ..report }
    }
}

/// An error if any of the `others` is given beside `subject`.
fn exclude(subject: &str, others: &[(&str, bool)]) -> Result<()> {
    others.iter().find(|(_, is_given)| *is_given).map_or(Ok(()), |(other, _)| {
        Err(Error::new(format!("{subject} cannot be used with {other}")).fix("leave one out"))
    })
}
