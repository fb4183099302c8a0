//! Levels and shuffles are at exactly their distance, repeat for a seed, and survive their file.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use crate::common::{Engine, assert_solves, distances, sliding_levels};
use movegraph::levels::{Campaign, Generator, Level, Request};
use movegraph::solve::{Algorithm, Solver};
use movegraph::{Board, Limits, Outcome, Puzzle, Stop};
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};
use serde_json::{Value, json};

fn bundled(name: &str) -> Puzzle {
    Puzzle::bundled(name).unwrap()
}

fn default_pack(puzzle: &Puzzle) -> Campaign {
    Generator::new(puzzle)
        .with_cache(None)
        .pack(&Request::default(), &Limits::default())
        .found()
        .unwrap()
}

fn level(puzzle: &Puzzle, distance: usize, count: usize, limits: &Limits) -> Outcome<Level> {
    Generator::new(puzzle).with_cache(None).level(distance, count, 0, limits)
}

/// Panics unless the level has so many different positions, each with a solution of its length.
fn assert_holds(puzzle: &Puzzle, level: &Level, count: usize) {
    let positions: HashSet<_> = level.problems.iter().map(|problem| &problem.position).collect();
    assert_eq!((positions.len(), level.problems.len()), (count, count));
    for problem in &level.problems {
        assert_eq!(problem.solution.len(), level.distance);
        assert_solves(puzzle, &problem.position, &problem.solution);
    }
}

#[test]
fn a_small_board_has_a_level_for_every_distance() {
    for puzzle in ["hex7", "wilson", "guarini"].map(bundled) {
        let (known, pack) = (distances(&puzzle), default_pack(&puzzle));
        assert_eq!(Some(&pack.levels().len()), known.values().max());
        for (distance, made) in (1..).zip(&sliding_levels(&pack)) {
            assert_holds(&puzzle, made, known.values().filter(|&&d| d == distance).count().min(3));
            assert!(made.problems.iter().all(|problem| known[&problem.position] == distance));
            assert_eq!(
                level(&puzzle, distance, 3, &Limits::default()).found().as_ref(),
                Some(made)
            );
        }
    }
    assert_eq!(["eight", "hex"].map(|name| default_pack(&bundled(name)).levels().len()), [31, 31]);
}

#[test]
fn a_large_board_has_proven_levels_whatever_the_limits() {
    let gaps = bundled("fifteen").with_goal("a a b b/c d e f/g h i j/k l _ _").unwrap();
    let wide = Puzzle::new(Board::rectangle(12, 12, "adjacent").unwrap());
    for (puzzle, distance) in [
        (bundled("fifteen"), 9),
        (bundled("fifteen"), 40),
        (bundled("hex19"), 22),
        (gaps, 18),
        (wide, 30),
    ] {
        let made = level(&puzzle, distance, 2, &Limits::default()).found().unwrap();
        assert_holds(&puzzle, &made, 2);
        let solver = Solver::new(&puzzle).with_cache(None);
        for problem in &made.problems {
            let shortest = solver.solve(&problem.position, Algorithm::IdaStar, &Limits::default());
            assert_eq!(shortest.found().unwrap().slides.len(), distance);
        }
        let frugal = Limits::default().threads(1).memory(16 << 20);
        assert_eq!(level(&puzzle, distance, 2, &frugal), Outcome::Found(made));
    }
    let last_level = |name| Generator::new(&bundled(name)).last_level(&Limits::default());
    assert_eq!(["fifteen", "hex19"].map(last_level), [60, 43].map(Outcome::Found));
}

#[test]
fn a_distance_out_of_reach_is_impossible_only_with_a_proof() {
    let limits = Limits::default();
    assert!(matches!(level(&bundled("eight"), 32, 1, &limits), Outcome::Impossible(_)));
    let large = Puzzle::new(Board::rectangle(5, 3, "adjacent").unwrap());
    let beyond = level(&large, 500, 1, &limits.clone().memory(16 << 20));
    assert!(matches!(beyond, Outcome::GaveUp(Stop::Method(_))), "{beyond:?}");
    assert_holds(
        &bundled("fifteen"),
        &level(&bundled("fifteen"), 5, 99, &limits).found().unwrap(),
        54,
    );
}

#[test]
fn a_faulty_pack_is_refused_with_its_fault() {
    let puzzle = bundled("eight");
    let good: Value = serde_json::from_str(&default_pack(&puzzle).to_json().unwrap()).unwrap();
    let third = &good["levels"][2]["positions"][0];
    for (path, value, fault) in [
        ("/format", json!(2), "newer engine"),
        ("/fingerprint", json!("0"), "another board or goal"),
        ("/levels", json!([]), "no levels"),
        ("/levels", json!(7), "not a level pack"),
        ("/levels/1/distance", json!(3), "level 2: its distance is 3"),
        ("/levels/1/positions", json!([]), "no positions"),
        ("/levels/0/positions/0", third.clone(), "3 slides, not 1"),
        ("/levels/0/positions/0/position", json!("1 2 3"), "level 1"),
        ("/levels/0/positions/0/solution", json!("A1-C3"), "illegal move"),
        ("/levels/4/positions/0/solution", json!(""), "does not reach the goal"),
    ] {
        let mut bad = good.clone();
        *bad.pointer_mut(path).unwrap() = value;
        let message = Campaign::read(&bad.to_string(), &puzzle).unwrap_err().to_string();
        assert!(message.contains(fault), "{path}: {message}");
    }
    assert!(Campaign::read(&good.to_string(), &bundled("hex")).is_err());
}

#[test]
fn a_damaged_pack_is_refused_or_still_sound() {
    let puzzle = bundled("hex7");
    let json = default_pack(&puzzle).to_json().unwrap();
    let edit = (0..json.len(), 0..6usize, r#"[-0-9A-C_ /,:"{}\[\]\\é]{0,4}"#);
    let config = ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    let check = |(at, cut, text): (usize, usize, String)| {
        let damaged = format!("{}{text}{}", &json[..at], &json[(at + cut).min(json.len())..]);
        for level in Campaign::read(&damaged, &puzzle).iter().flat_map(sliding_levels) {
            for problem in &level.problems {
                prop_assert_eq!(problem.solution.len(), level.distance);
                assert_solves(&puzzle, &problem.position, &problem.solution);
            }
        }
        Ok(())
    };
    TestRunner::new(config).run(&edit, check).unwrap();
}

#[test]
fn the_commands_repeat_for_a_seed() {
    let engine = Engine::new();
    let shuffle = |puzzle, distance| {
        engine.run(&["shuffle", puzzle, "--distance", distance, "--seed", "1"]).out
    };
    assert_eq!(shuffle("eight", "18"), "1 8 6/5 3 2/4 7 _\n");
    assert_eq!(shuffle("fifteen", "30"), "1 6 11 2/5 14 10 3/_ 15 13 4/9 12 8 7\n");

    let uniform = ["shuffle", "hex", "--count", "5", "--seed", "9"];
    assert_eq!(engine.run(&uniform).out.lines().count(), 5);
    assert_eq!(engine.run(&uniform).out, engine.run(&uniform).out);

    assert_eq!(engine.run(&["levels", "hex", "-o", "hex.json"]).code, 0);
    assert_eq!(engine.read("hex.json"), default_pack(&bundled("hex")).to_json().unwrap());
    assert_ne!(engine.run(&["levels", "hex", "--seed", "1"]).out, engine.read("hex.json"));
}

#[test]
fn the_commands_say_when_there_are_too_few_positions() {
    let engine = Engine::new();
    let few = engine.run(&["shuffle", "eight", "--distance", "31", "--count", "3"]);
    assert!(few.code == 1 && few.out.lines().count() == 2 && few.err.contains("only 2"), "{few:?}");
    let none = engine.run(&["shuffle", "eight", "--distance", "32", "--json"]);
    assert_eq!((none.code, &none.json()["status"]), (1, &json!("impossible")));
    for call in
        [&["shuffle", "1x1"][..], &["levels", "1x1"], &["levels", "eight", "--levels", "32"]]
    {
        assert_eq!(engine.run(call).code, 1, "{call:?}");
    }
}

#[test]
fn a_limit_keeps_the_levels_already_made() {
    // By census, and by search.
    for (name, last_task, last_done) in [("eight", "census", 1000), ("fifteen", "distance 20", 0)] {
        let generator = Generator::new(&bundled(name)).with_cache(None);
        let limits = || {
            let flag = Arc::new(AtomicBool::new(false));
            Limits::default().cancel(Arc::clone(&flag)).progress(move |progress| {
                flag.fetch_or(progress.task == last_task && progress.done >= last_done, Relaxed);
            })
        };
        let request = Request::default().levels(31);
        let (pack, stop) = generator.attempt(&request, &limits()).found().expect(name);
        let made = pack.levels().len();
        assert!(stop == Some(Stop::Cancelled) && made < 31, "{name}: {made}");
        let whole = generator.pack(&request.levels(made), &Limits::default());
        assert_eq!(pack.levels(), whole.found().unwrap().levels());
        assert!(matches!(generator.pack(&request, &limits()), Outcome::GaveUp(Stop::Cancelled)));
    }
}

#[test]
fn an_unfinished_campaign_is_written_but_replaces_no_file() {
    let engine = Engine::new();
    // Keeping so many positions of each level soon takes all this memory.
    let call = "levels eight --count 30000 --memory 24M -o pack.json";
    let ran = engine.run(&Vec::from_iter(call.split(' ')));
    let made = Campaign::read(&engine.read("pack.json"), &bundled("eight")).unwrap().levels().len();
    assert!(ran.code == 3 && ran.err.contains(&format!("the first {made} levels")), "{ran:?}");
    engine.write("pack.json", "an older pack");
    let ran = engine.run(&Vec::from_iter(call.split(' ')));
    assert_eq!((ran.code, &*engine.read("pack.json")), (3, "an older pack"), "{ran:?}");
}
