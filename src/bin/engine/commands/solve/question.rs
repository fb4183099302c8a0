//! What is asked of each position: a solution by some method, or every shortest one.

use movegraph::report::SolveOptions;
use movegraph::solve::{Algorithm, Heuristic};

use crate::flags::one_of;

#[derive(Clone, Copy, clap::Args)]
pub(super) struct QuestionFlags {
    /// How to search [default: auto]
    #[arg(long, value_name = "A", value_enum, ignore_case = true)]
    algorithm: Option<Method>,
    /// The estimate for astar, greedy or idastar, which is then the default algorithm. With
    /// --threads 1, every run counts the same nodes
    #[arg(long, value_name = "H", ignore_case = true, value_parser = one_of(Heuristic::NAMES))]
    heuristic: Option<Heuristic>,
    /// Multiply the estimate of astar by W, for a solution at most W times as long as the shortest
    #[arg(long, value_name = "W", allow_negative_numbers = true)]
    weight: Option<f64>,
    /// Count the shortest solutions, and list the first few
    #[arg(long)]
    all: bool,
    /// How many of them to list [default: 10]
    #[arg(long, value_name = "N")]
    count: Option<usize>,
    /// Find any solution of at most N moves, or prove that there is none
    #[arg(long, value_name = "N")]
    at_most: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Method {
    /// Optimal when the limits allow, else the best solution found
    Auto,
    /// Breadth-first search: optimal, and hungry for memory
    Bfs,
    /// Depth-first search: a very long solution, for teaching
    Dfs,
    /// Greedy best-first search: follows the estimate alone, for teaching
    Greedy,
    /// A*: optimal, unless --weight is over 1
    Astar,
    /// IDA* with pattern databases: optimal, and the fastest proof
    Idastar,
    /// Any solution, on boards of any size
    Quick,
}

impl QuestionFlags {
    pub(super) fn options(self) -> SolveOptions {
        let Self { algorithm, heuristic, weight, all, count, at_most } = self;
        let algorithm = algorithm.map(|method| match method {
            Method::Auto => Algorithm::Auto,
            Method::Bfs => Algorithm::Bfs,
            Method::Dfs => Algorithm::Dfs,
            Method::Greedy => Algorithm::Greedy,
            Method::Astar => Algorithm::AStar,
            Method::Idastar => Algorithm::IdaStar,
            Method::Quick => Algorithm::Quick,
        });
        SolveOptions {
            algorithm,
            heuristic,
            weight,
            all,
            count,
            at_most,
            ..SolveOptions::default()
        }
    }
}
