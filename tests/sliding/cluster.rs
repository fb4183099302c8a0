//! A search whose long passes are cut into parts, against the same search in one piece.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use movegraph::solve::{Algorithm, Cluster, Part, PartAnswer, Solver};
use movegraph::{Limits, MethodLimit, Outcome, Position, Puzzle, Stop};
use serde_json::{Value, json};

use crate::common::assert_solves;

fn limits() -> Limits {
    Limits::default().threads(1)
}

/// One other solver, which gets the parts as JSON and takes the last first. `meddle` may change or lose an answer.
struct Neighbour {
    solver: Solver,
    meddle: fn(Value) -> Option<Value>,
    searched: AtomicUsize,
}

impl Cluster for Neighbour {
    fn threads(&self) -> usize {
        2
    }

    fn part_nodes(&self) -> u64 {
        5_000
    }

    fn search(&self, parts: Vec<Part>) -> Box<dyn Iterator<Item = Option<PartAnswer>> + '_> {
        Box::new(parts.into_iter().rev().map(|part| {
            let part = serde_json::from_value(json!(part)).unwrap();
            let answer = self.solver.search_part(&part, &limits()).unwrap().found().unwrap();
            self.searched.fetch_add(1, Relaxed);
            (self.meddle)(json!(answer)).map(|answer| serde_json::from_value(answer).unwrap())
        }))
    }
}

fn with_neighbour(puzzle: &Puzzle, meddle: fn(Value) -> Option<Value>) -> (Solver, Arc<Neighbour>) {
    let alone = || Solver::new(puzzle).with_cache(None);
    let neighbour = Arc::new(Neighbour { solver: alone(), meddle, searched: AtomicUsize::new(0) });
    (alone().with_cluster(neighbour.clone()), neighbour)
}

fn fifteen() -> (Puzzle, Vec<Position>) {
    let puzzle = Puzzle::bundled("fifteen").unwrap();
    let positions = puzzle.shuffles(3).unwrap().take(4).collect();
    (puzzle, positions)
}

#[test]
fn parts_prove_the_length_that_one_solver_does() {
    let (puzzle, positions) = fifteen();
    let (alone, (shared, neighbour)) =
        (Solver::new(&puzzle).with_cache(None), with_neighbour(&puzzle, Some));
    for position in &positions {
        let length = alone.solve(position, Algorithm::Auto, &limits()).found().unwrap().length;
        for algorithm in [Algorithm::Auto, Algorithm::IdaStar] {
            let solution = shared.solve(position, algorithm, &limits()).found().unwrap();
            assert_solves(&puzzle, position, &solution.slides);
            assert_eq!((solution.length, solution.optimal), (length, true));
        }
        assert!(matches!(
            shared.at_most(position, length - 1, &limits()).0,
            Outcome::Impossible(_)
        ));
    }
    assert!(neighbour.searched.load(Relaxed) > 50);
}

#[test]
fn no_pass_counts_unless_each_of_its_own_parts_has_answered() {
    let (puzzle, positions) = fifteen();
    let lose_one = |answer: Value| (answer["number"] != 3).then_some(answer);
    fn with(mut answer: Value, key: &str, value: Value) -> Option<Value> {
        answer[key] = value;
        Some(answer)
    }
    let meddlers: [fn(Value) -> Option<Value>; 4] = [
        lose_one,
        |answer| with(answer, "number", json!(0)),
        |answer| with(answer, "fingerprint", json!(1)),
        |answer| with(answer, "solution", json!([{ "from": 99, "to": 0 }])),
    ];
    for meddle in meddlers {
        let (solver, _) = with_neighbour(&puzzle, meddle);
        let outcome = solver.solve(&positions[0], Algorithm::IdaStar, &limits());
        assert_eq!(outcome, Outcome::GaveUp(Stop::Method(MethodLimit::LostPart)));
    }
}

#[test]
fn a_part_of_another_puzzle_or_another_cut_is_refused() {
    /// Keeps the first part that it is given, and answers none.
    struct Collector(std::sync::OnceLock<Part>);
    impl Cluster for Collector {
        fn threads(&self) -> usize {
            1
        }
        fn part_nodes(&self) -> u64 {
            5_000
        }
        fn search(&self, parts: Vec<Part>) -> Box<dyn Iterator<Item = Option<PartAnswer>> + '_> {
            self.0.get_or_init(|| parts[0].clone());
            Box::new(std::iter::empty())
        }
    }
    let ((puzzle, positions), collector) = (fifteen(), Arc::new(Collector(Default::default())));
    let solver = Solver::new(&puzzle).with_cache(None).with_cluster(collector.clone());
    solver.solve(&positions[0], Algorithm::IdaStar, &limits());
    let part = collector.0.get().unwrap();
    assert!(solver.search_part(part, &limits()).is_ok());
    assert!(Solver::new(&Puzzle::bundled("eight").unwrap()).search_part(part, &limits()).is_err());
    for (pointer, value) in [
        ("/tier", json!(99)),
        ("/number", json!(1 << 20)),
        ("/position", json!([1, 2, 3])),
        ("/cut/frontier", json!(3)),
        ("/cut/views", json!([[[99], []], 0])),
    ] {
        let mut changed = json!(part);
        *changed.pointer_mut(pointer).unwrap() = value;
        let changed = serde_json::from_value(changed).unwrap();
        assert!(solver.search_part(&changed, &limits()).is_err(), "{pointer}");
    }
}
