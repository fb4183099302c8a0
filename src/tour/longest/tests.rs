//! Each method alone, against every cycle of small random graphs. In a whole search, another method
//! would often hide its mistakes.

use super::branch::BranchAndCut;
use super::cuts::Solution;
use super::region::Region;
use super::relaxation::Relaxation;
use super::walk::first_cycle;
use super::worm::Worm;
use crate::graph::{Adjacency, Graph, cut_vertices, parts};
use crate::host::Limits;
use crate::random::Random;
use crate::tour::search::strides::VertexId;

/// Sparse regions with every kind of stem. One in three is bipartite.
fn random_regions(count: usize) -> impl Iterator<Item = Region> {
    let mut random = Random::new(1);
    let draw = move || {
        let (cells, closed) = (5 + random.below(8) as VertexId, random.below(2) == 0);
        let is_bipartite = random.below(3) == 0;
        let pairs = (0..cells).flat_map(|a| (0..a).map(move |b| (a, b)));
        let pairs = pairs.filter(|(a, b)| !is_bipartite || (a + b) % 2 == 1);
        let edges = Vec::from_iter(
            pairs.filter(|_| random.below(cells as usize) < 3 + 2 * usize::from(is_bipartite)),
        );
        let is_edge = |a: VertexId, b: VertexId| edges.contains(&(a.max(b), a.min(b)));
        let moves = Adjacency::new((0..cells).map(|a| (0..cells).filter(move |&b| is_edge(a, b))));
        if parts(&moves).len() > 1 || closed && !cut_vertices(&moves).is_empty() {
            return None;
        }
        let end = if closed { moves[0][0] } else { cells - 1 };
        let ends = [[None, None], [Some(0), None], [Some(0), Some(end)]][random.below(3)];
        Some(Region::new(moves, ends, closed))
    };
    std::iter::repeat_with(draw).flatten().take(count)
}

/// Every cycle that contains the stem. It starts with the stem, or else with its least vertex.
fn every_cycle(region: &Region) -> Vec<Vec<VertexId>> {
    let is_free = region.stem.is_empty();
    let mut paths = match is_free {
        true => Vec::from_iter(region.vertices().map(|first| vec![first])),
        false => vec![region.stem.clone()],
    };
    let mut cycles = Vec::new();
    while let Some(path) = paths.pop() {
        let (first, last) = (path[0], path[path.len() - 1]);
        let is_new = |next: &VertexId| !path.contains(next) && (!is_free || *next > first);
        paths.extend(
            region.neighbours(last).filter(is_new).map(|next| [&path[..], &[next]].concat()),
        );
        cycles.extend((path.len() >= 3 && region.is_edge(first, last)).then_some(path));
    }
    cycles
}

fn assert_is_among(cycles: &[Vec<VertexId>], region: &Region, worm: &mut Worm) {
    let mut cycle = worm.cycle();
    assert_eq!(region.length(cycle.len()), worm.length(region));
    let first = region.stem.first().or(cycle.iter().min()).copied();
    let at = cycle.iter().position(|&vertex| Some(vertex) == first).unwrap();
    cycle.rotate_left(at);
    let is_forwards = cycles.contains(&cycle);
    cycle[1..].reverse();
    assert!(is_forwards || cycles.contains(&cycle), "{cycle:?}");
}

#[test]
fn each_method_lengthens_the_shortest_cycle_to_the_longest() {
    let budget = Limits::default().start();
    for region in random_regions(200) {
        let cycles = every_cycle(&region);
        let shortest = cycles.iter().min_by_key(|cycle| cycle.len()).unwrap();
        let longest = region.length(cycles.iter().map(Vec::len).max().unwrap());

        let mut worm = Worm::new(&region, &first_cycle(&region, &budget).unwrap(), 0);
        assert_is_among(&cycles, &region, &mut worm);

        worm = Worm::new(&region, shortest, 0);
        worm.lengthen(&region, longest, 100_000, &budget).unwrap();
        assert_is_among(&cycles, &region, &mut worm);
        assert_eq!(worm.length(&region), longest);

        worm = Worm::new(&region, shortest, 0);
        let mut tree = BranchAndCut::new(&region, region.len(), &mut worm, 0, &budget).unwrap();
        while tree.bound() > worm.length(&region) {
            tree.search(&region, &mut worm, 0, 1, &budget).unwrap();
            assert!(tree.bound().max(worm.length(&region)) >= longest);
        }
        assert_is_among(&cycles, &region, &mut worm);
    }
}

#[test]
fn no_cut_excludes_a_cycle_longer_than_the_best() {
    let (mut random, budget, mut checked) = (Random::new(2), Limits::default().start(), 0);
    for region in random_regions(100) {
        let (relaxation, best) = (Relaxation::new(&region), random.below(region.len()));
        let program = relaxation.program(&region);
        let mut constraints = program.constraints;
        for _ in 0..5 {
            let any = |_| [0.0, 0.0, 0.5, 1.0, 1.0][random.below(5)];
            let values = Vec::from_iter(program.ranges.iter().map(any));
            let solution = Solution { relaxation: &relaxation, values: &values };
            constraints.extend(solution.broken_cuts(&region, best, &mut random, &budget).unwrap());
        }
        for cycle in every_cycle(&region).iter().filter(|cycle| region.length(cycle.len()) > best) {
            let mut values = vec![0; program.ranges.len()];
            for (&a, &b) in cycle.iter().zip(cycle.iter().cycle().skip(1)) {
                (values[a as usize], values[relaxation.edge_variable(a, b)]) = (1, 1);
            }
            for constraint in &constraints {
                let sum: i32 = constraint.terms.iter().map(|&(at, by)| by * values[at]).sum();
                assert!(
                    (constraint.range[0]..=constraint.range[1]).contains(&sum),
                    "{constraint:?}"
                );
            }
            checked += constraints.len() - region.len();
        }
    }
    assert!(checked > 10_000, "{checked}");
}
