//! What is asked of each position: a solution by some method, or every shortest one.

use movegraph::report::SolveQuestion;
use movegraph::solve::{Algorithm, Heuristic};
use movegraph::{Error, Result};

use crate::flags::one_of;

/// How many solutions `--all` lists, unless `--count` says otherwise.
const LISTED: usize = 10;

#[derive(Clone, Copy, clap::Args)]
pub(super) struct QuestionFlags {
    /// How to search
    #[arg(long, value_name = "A", value_enum, ignore_case = true, default_value_t = Method::Auto)]
    algorithm: Method,
    /// Guide astar, or else idastar, by this alone; on one thread the nodes then always repeat
    #[arg(long, value_name = "H", ignore_case = true, value_parser = one_of(Heuristic::NAMES))]
    #[arg(conflicts_with = "teach")]
    heuristic: Option<Heuristic>,
    /// Count the shortest solutions, and list the first few
    #[arg(long, conflicts_with_all = ["algorithm", "heuristic", "teach", "steps"])]
    all: bool,
    /// How many of them to list [default: 10]
    #[arg(long, value_name = "N")]
    count: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Method {
    /// Optimal when the limits allow, else the best solution found
    Auto,
    /// Breadth-first search: optimal, and hungry for memory
    Bfs,
    /// A*: optimal
    Astar,
    /// IDA* with pattern databases: optimal, and the fastest proof
    Idastar,
    /// Any solution, on boards of any size
    Quick,
}

impl QuestionFlags {
    pub(super) fn question(self) -> Result<SolveQuestion> {
        let algorithm = match self.algorithm {
            Method::Auto => Algorithm::Auto,
            Method::Bfs => Algorithm::Bfs,
            Method::Astar => Algorithm::AStar,
            Method::Idastar => Algorithm::IdaStar,
            Method::Quick => Algorithm::Quick,
        };
        if self.all {
            Ok(SolveQuestion::AllShortest(self.count.unwrap_or(LISTED)))
        } else if self.count.is_some() {
            Err(Error::new("--count is for the solutions that --all lists").fix("add --all"))
        } else {
            SolveQuestion::new(algorithm, self.heuristic)
        }
    }
}
