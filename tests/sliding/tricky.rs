//! The measures of a position, tricky picks and a board's shares agree with enumeration.

use std::collections::{HashMap, HashSet};

use crate::common::{Engine, assert_solves};
use movegraph::levels::{Campaign, Difficulty, Generator, Pick, Request, Survey};
use movegraph::{Board, Limits, Metric, Position, Puzzle, Slide};
use serde_json::Value;

/// Distance, detour, shortest solutions and decoys.
type Measures = (usize, usize, Option<u64>, usize);

fn measures(of: &Difficulty) -> Measures {
    (of.distance, of.detour, of.shortest, of.decoys)
}

fn rectangle(width: usize, height: usize, moves: &str) -> Puzzle {
    Puzzle::new(Board::rectangle(width, height, moves).unwrap())
}

fn small_puzzles() -> Vec<Puzzle> {
    vec![
        rectangle(3, 2, "adjacent"),
        rectangle(4, 2, "adjacent").with_metric(Metric::Run),
        rectangle(3, 2, "king"),
        rectangle(3, 3, "adjacent").with_goal("a a b/b c c/d _ _").unwrap(),
        rectangle(3, 2, "adjacent").with_goal("1 2 ?/? ? ?").unwrap(),
        rectangle(4, 3, "knight").with_goal("a a a a/b b b b/c c c _").unwrap(),
    ]
}

fn generator(puzzle: &Puzzle) -> Generator {
    Generator::new(puzzle).with_cache(None).with_pick(Pick::Tricky)
}

/// The positions that are one move, in the puzzle's metric, from `start`.
fn neighbours(puzzle: &Puzzle, start: &Position) -> Vec<Position> {
    let (mut found, mut open) = (Vec::new(), vec![(start.clone(), Vec::<Slide>::new())]);
    while let Some((position, begun)) = open.pop() {
        for slide in position.slides(puzzle.board()) {
            if begun.is_empty() || puzzle.metric().extends(puzzle.board(), &begun, slide) {
                let mut after = position.clone();
                after.apply(slide);
                found.push(after.clone());
                open.push((after, [&begun[..], &[slide]].concat()));
            }
        }
    }
    found
}

/// The sum of the tokens' distances from home.
fn sum(puzzle: &Puzzle, position: &Position) -> usize {
    let from_home = |(cell, token)| {
        let (mut ball, mut radius) = (HashSet::from([cell]), 0);
        while !ball.iter().any(|&cell| puzzle.target().admits(cell, token)) {
            ball.extend(ball.clone().into_iter().flat_map(|cell| puzzle.board().neighbours(cell)));
            radius += 1;
        }
        radius
    };
    position.iter().filter(|(_, token)| !token.is_blank()).map(from_home).sum()
}

/// The measures of every position, by breadth-first search from the solved ones.
fn enumerate(puzzle: &Puzzle) -> HashMap<Position, Measures> {
    let mut solved = vec![puzzle.goal().clone()];
    if puzzle.has_wildcards() {
        let mut all = vec![Vec::new()];
        for &token in puzzle.goal().tokens() {
            let insert = |order: Vec<_>| {
                (0..=order.len()).map(move |at| [&order[..at], &[token], &order[at..]].concat())
            };
            all = all.into_iter().flat_map(insert).collect();
        }
        solved = all.into_iter().map(|order| puzzle.position(order).unwrap()).collect();
        solved.retain(|position| puzzle.is_solved(position));
    }
    let mut layer: HashMap<Position, u64> = solved.into_iter().map(|one| (one, 1)).collect();
    let (mut known, mut distance) = (HashMap::new(), 0);
    while !layer.is_empty() {
        known.extend(
            layer.iter().map(|(one, &ways)| (one.clone(), (distance, ways, sum(puzzle, one)))),
        );
        for (position, ways) in std::mem::take(&mut layer) {
            for next in neighbours(puzzle, &position) {
                if !known.contains_key(&next) {
                    *layer.entry(next).or_default() += ways;
                }
            }
        }
        distance += 1;
    }
    let measure = |(position, &(distance, ways, sum)): (&Position, &(usize, u64, usize))| {
        let is_decoy = |next: &&Position| known[*next].2 < sum && known[*next].0 >= distance;
        let decoys = neighbours(puzzle, position).iter().filter(is_decoy).count();
        (position.clone(), (distance, distance.saturating_sub(sum), Some(ways), decoys))
    };
    known.iter().map(measure).collect()
}

#[test]
fn measures_picks_and_shares_agree_with_enumeration() {
    for puzzle in small_puzzles() {
        let (known, limits) = (enumerate(&puzzle), Limits::default());
        let (generator, name) = (generator(&puzzle), puzzle.write_goal());
        let mut all: Vec<_> = known.iter().collect();
        all.sort();
        for &(position, expected) in all.iter().step_by(all.len() / 100) {
            let measured = generator.difficulty(position, &limits).found().unwrap();
            assert_eq!(measures(&measured), *expected, "{name}");
        }

        let survey = Survey::new(&puzzle, &limits).found().unwrap();
        let pack = generator.pack(&Request::default().measured(), &limits).found().unwrap();
        let (mut picked_ways, mut usual_ways) = (0.0, 0.0);
        for (level, difficulties) in
            crate::common::sliding_levels(&pack).iter().zip(pack.difficulties())
        {
            let layer: Vec<_> = known.values().filter(|one| one.0 == level.distance).collect();
            let detours: Vec<_> = layer.iter().filter(|one| one.1 > 0).collect();
            let tricky = detours.iter().filter(|one| one.3 > 0).count();
            let shares = survey.shares[level.distance];
            let expected = [detours.len(), tricky].map(|count| count as f64 / layer.len() as f64);
            assert!(shares.is_exact && [shares.detour, shares.tricky] == expected, "{name}");

            let picked: Vec<_> = level.problems.iter().map(|one| known[&one.position]).collect();
            assert_eq!(Vec::from_iter(difficulties.iter().map(measures)), picked, "{name}");
            assert_eq!(picked.len(), layer.len().min(3));
            assert_eq!(picked.iter().filter(|one| one.1 > 0).count(), detours.len().min(3));
            if detours.len() >= 12 {
                picked_ways += picked.iter().map(|one| one.2.unwrap()).sum::<u64>() as f64 / 3.0;
                let ways = detours.iter().map(|one| one.2.unwrap()).sum::<u64>();
                usual_ways += ways as f64 / detours.len() as f64;
            }
            assert_eq!(
                generator.level(level.distance, 3, 0, &limits).found().as_ref(),
                Some(level)
            );
        }
        assert!(picked_ways < usual_ways, "{name}: {picked_ways} against {usual_ways}");
        let share = known.values().filter(|one| one.1 > 0).count() as f64 / known.len() as f64;
        assert!((survey.total().unwrap().detour - share).abs() < 1e-9, "{name}");
    }
}

#[test]
fn a_sample_estimates_the_shares() {
    let puzzle = rectangle(3, 3, "adjacent").with_goal("1 2 3/4 5 6/7 _ _").unwrap();
    let survey = Survey::new(&puzzle, &Limits::default()).found().unwrap();
    let (known, all) = (enumerate(&puzzle), survey.total().unwrap());
    let share =
        |is: fn(&&Measures) -> bool| known.values().filter(is).count() as f64 / known.len() as f64;
    assert!(!all.is_exact && survey.shares[3].is_exact);
    assert!((all.detour - share(|one| one.1 > 0)).abs() < 0.02);
    assert!((all.tricky - share(|one| one.1 > 0 && one.3 > 0)).abs() < 0.02);
}

#[test]
fn a_large_board_has_detours_and_right_measures_whatever_the_limits() {
    let fifteen = || Puzzle::bundled("fifteen").unwrap();
    for (puzzle, first, last) in [
        (fifteen(), 7, 38),
        (Puzzle::bundled("hex19").unwrap(), 4, 14),
        (rectangle(9, 9, "adjacent"), 7, 18),
        (rectangle(5, 4, "adjacent").with_goal("abcdefghijklmnop____").unwrap(), 5, 11),
        (fifteen().with_metric(Metric::Run), 7, 12),
        (fifteen().with_goal("1 2 3 4/? ? ? ?/? ? ? ?/? ? ? ?").unwrap(), 6, 10),
    ] {
        let request = Request::default().levels(last).positions(2).seed(5).measured();
        let (generator, limits) = (generator(&puzzle), Limits::default());
        let pack = generator.pack(&request, &limits).found().unwrap();
        for (level, difficulties) in
            crate::common::sliding_levels(&pack).iter().zip(pack.difficulties()).skip(first - 1)
        {
            assert!(level.problems[0] != level.problems[1]);
            for (problem, quick) in level.problems.iter().zip(difficulties) {
                let exact = generator.difficulty(&problem.position, &limits).found().unwrap();
                assert!(exact.detour > 0, "{}: {exact:?}", puzzle.write_goal());
                assert_eq!(*quick, exact, "{}", puzzle.write_goal());
                if !puzzle.has_wildcards() {
                    assert_solves(&puzzle, &problem.position, &problem.solution);
                }
            }
        }
        let frugal = Limits::default().threads(1).memory(32 << 20);
        let alone = self::generator(&puzzle).level(last, 2, 5, &frugal).found();
        assert_eq!(alone.as_ref(), crate::common::sliding_levels(&pack).last());
    }
}

#[test]
fn a_pack_counts_slides_round_a_ring_as_the_solver_does() {
    // The first board has a census, and on the second the solver proves each distance.
    for (side, last) in [(3, 6), (4, 4)] {
        let file = format!("[board]\nwidth = {side}\nheight = {side}\nwrap = 'both'");
        let puzzle = Puzzle::parse(&file).unwrap().with_metric(Metric::Run);
        let (generator, limits) = (generator(&puzzle), Limits::default());
        let request = Request::default().levels(last).positions(4).measured();
        let pack = generator.pack(&request, &limits).found().unwrap();
        let problems = crate::common::sliding_levels(&pack).into_iter().flat_map(|of| of.problems);
        for (problem, measured) in problems.zip(pack.difficulties().concat()) {
            assert_eq!(generator.difficulty(&problem.position, &limits).found(), Some(measured));
        }
    }
}

#[test]
fn the_campaign_of_fifteen_rises_and_has_few_shortest_solutions() {
    let puzzle = Puzzle::bundled("fifteen").unwrap();
    let made = |pick| {
        let request = Request::default().levels(36).pick(pick).measured();
        let pack = generator(&puzzle).pack(&request, &Limits::default()).found().unwrap();
        assert_eq!(
            Campaign::read(&pack.to_json().unwrap(), &puzzle).unwrap().levels(),
            pack.levels()
        );
        pack.difficulties().concat()
    };
    let (tricky, uniform) = (made(Pick::Tricky), made(Pick::Uniform));
    let firsts: Vec<_> =
        tricky.chunk_by(|a, b| a.distance == b.distance).map(|of| of[0].detour).collect();
    assert!(firsts.is_sorted() && firsts[5] > 0 && firsts[35] > firsts[15], "{firsts:?}");
    let ways = |all: &[Difficulty]| all.iter().map(|one| one.shortest.unwrap()).sum::<u64>();
    assert!(ways(&tricky) < ways(&uniform), "{} against {}", ways(&tricky), ways(&uniform));
}

#[test]
fn the_commands_pick_and_report() {
    let engine = Engine::new();
    let run = |call: &str| engine.run(&call.split(' ').collect::<Vec<_>>());
    let level = &run("levels eight --levels 12 --pick tricky").json()["levels"][11]["positions"];
    let shuffled = run("shuffle eight --distance 12 --count 3 --seed 0 --pick tricky").out;
    for (made, line) in level.as_array().unwrap().iter().zip(shuffled.lines()) {
        assert!(made["position"] == line && made["difficulty"]["detour"].as_u64() > Some(0));
    }
    let report = run("levels eight --levels 12 --pick tricky -o pack.json").err;
    assert!(report.contains("shortest solutions") && report.lines().count() == 14, "{report}");

    let census: Value = run("census 2x2 --json").json();
    assert!(census["shares"]["tricky"] == 0.0 && census["shares_by_distance"][6]["exact"] == true);
    assert!(run("census 5x2").out.contains("estimate") && !run("census eight").out.contains('~'));
    for call in ["shuffle eight --pick tricky", "levels 5x5 --game tour --pick tricky"] {
        let refused = run(call);
        assert!(refused.code == 2 && refused.err.contains("--pick"), "{refused:?}");
    }
}
