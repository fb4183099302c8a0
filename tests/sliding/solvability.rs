//! Deciding, counting and sampling, against enumeration.

use std::collections::HashMap;

use crate::graphs::Dice;
use movegraph::{Board, Position, Puzzle};

/// Equal counts, and every enumerated position accepted, leave little room; random arrangements
/// test the refusals.
fn agrees_with_enumeration(puzzle: &Puzzle, dice: &mut Dice) {
    let known = crate::common::distances(puzzle);
    let case = format!("{:?} {:?}", puzzle.board().edges().collect::<Vec<_>>(), puzzle.goal());
    assert_eq!(puzzle.reachable(), known.len().to_string(), "{case}");
    for position in known.keys() {
        assert_eq!(puzzle.obstacle(position), None, "{case} {position:?}");
    }
    for _ in 0..20 {
        let position = dice.position(puzzle);
        let reason = puzzle.obstacle(&position);
        assert_eq!(reason.is_none(), known.contains_key(&position), "{case} {position:?}");
    }
    match puzzle.shuffles(1) {
        Ok(shuffles) => assert!(shuffles.take(20).all(|drawn| known[&drawn] > 0), "{case}"),
        Err(_) => assert_eq!(known.len(), 1, "{case}"),
    }
}

#[test]
fn every_connected_graph_of_up_to_six_cells() {
    let mut dice = Dice(2);
    crate::graphs::small_puzzles()
        .iter()
        .for_each(|puzzle| agrees_with_enumeration(puzzle, &mut dice));
}

#[test]
fn seeded_larger_graphs() {
    let mut dice = Dice(3);
    let mut tried = 0;
    while tried < 400 {
        let (size, blanks) = (7 + dice.below(6), 1 + dice.below(5));
        let puzzle = crate::graphs::puzzle(&dice.graph(size), &dice.goal(size, blanks));
        if puzzle.reachable().parse::<u64>().unwrap() < 6000 {
            agrees_with_enumeration(&puzzle, &mut dice);
            tried += 1;
        }
    }
}

#[test]
fn every_theta_of_seven_cells() {
    let mut dice = Dice(4);
    for arms in [[0, 1, 4], [0, 2, 3], [1, 1, 3], [1, 2, 2]] {
        for _ in 0..10 {
            let puzzle = crate::graphs::puzzle(&crate::graphs::theta(arms), &dice.goal(7, 1));
            agrees_with_enumeration(&puzzle, &mut dice);
        }
    }
    assert_eq!(
        crate::graphs::puzzle(&crate::graphs::theta([1, 2, 2]), &[1, 2, 0, 3, 4, 5, 6]).reachable(),
        "840"
    );
}

#[test]
fn shuffles_are_uniform() {
    let lollipop = [(0, 1), (1, 2), (2, 0), (2, 3), (3, 4), (4, 5)];
    let pieces = [(0, 1), (1, 2), (2, 3), (3, 0), (4, 5), (5, 6)];
    for puzzle in [
        Puzzle::new(Board::rectangle(3, 2, "adjacent").unwrap()),
        crate::graphs::puzzle(&crate::graphs::theta([1, 2, 2]), &[1, 1, 2, 3, 4, 5, 0]),
        crate::graphs::puzzle(&lollipop, &[1, 0, 2, 0, 3, 4]),
        crate::graphs::puzzle(&pieces, &[1, 2, 3, 0, 0, 4, 0]),
    ] {
        let kinds = crate::common::distances(&puzzle).len() - 1;
        let mut seen: HashMap<Position, f64> = HashMap::new();
        for position in puzzle.shuffles(5).unwrap().take(50 * kinds) {
            *seen.entry(position).or_default() += 1.0;
        }
        assert_eq!(seen.len(), kinds);
        let chi_square: f64 = seen.values().map(|count| (count - 50.0).powi(2) / 50.0).sum();
        assert!(chi_square < kinds as f64 + 5.0 * (2.0 * kinds as f64).sqrt(), "{chi_square}");
    }
}

#[test]
fn a_seed_fixes_the_shuffle() {
    let puzzle = Puzzle::bundled("eight").unwrap();
    assert_eq!(
        puzzle.write_position(&puzzle.shuffles(1).unwrap().next().unwrap()),
        "8 2 1/4 6 7/5 _ 3"
    );
}

#[test]
fn a_frozen_board_has_no_shuffle() {
    let puzzle = Puzzle::new(Board::rectangle(2, 2, "knight").unwrap());
    assert!(puzzle.shuffles(1).err().unwrap().to_string().contains("nothing can move"));
    assert_eq!(puzzle.reachable(), "1");
}

#[test]
fn a_large_board_is_shuffled_and_decided() {
    let puzzle = Puzzle::new(Board::rectangle(400, 400, "adjacent").unwrap());
    assert_eq!(puzzle.obstacle(&puzzle.shuffles(1).unwrap().next().unwrap()), None);
}

#[test]
fn reasons_name_the_cause() {
    let rectangle = |w, h, moves| Puzzle::new(Board::rectangle(w, h, moves).unwrap());
    let bow_tie = [(0, 1), (1, 2), (2, 0), (2, 3), (3, 4), (4, 2)];
    let fork = [(0, 1), (0, 2), (0, 3), (3, 4), (4, 5)];
    for (puzzle, position, words) in [
        (
            rectangle(4, 4, "adjacent"),
            "1 2 3 4 5 6 7 8 9 10 11 12 13 15 14 _",
            "14 and 15 are swapped",
        ),
        (rectangle(4, 4, "adjacent"), "_ 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15", "0 inversions"),
        (rectangle(4, 4, "adjacent"), "_ 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15", "3 rows"),
        (rectangle(4, 4, "adjacent"), "_ 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15", "`blank-first`"),
        (rectangle(3, 3, "adjacent"), "1 2 3 8 _ 4 7 6 5", "7 inversions"),
        (rectangle(3, 3, "adjacent"), "1 2 3 8 _ 4 7 6 5", "`snail`"),
        (rectangle(2, 2, "adjacent"), "2 1 3 _", "1 inversion"),
        (rectangle(3, 3, "knight"), "2 1 3 4 5 6 7 8 _", "can only circle"),
        (rectangle(3, 3, "knight"), "1 2 3 4 _ 6 7 8 5", "has 0 blanks"),
        (rectangle(3, 3, "knight"), "5 2 3 4 1 6 7 8 _", "no moves lead there"),
        (rectangle(4, 1, "adjacent"), "2 1 3 _", "2 on A1 and token 1 on B1 can never change"),
        (
            crate::graphs::puzzle(&bow_tie, &[0, 1, 2, 3, 4]),
            "_ 3 2 1 4",
            "3 on v1 belongs on v3, but can never pass cell v2",
        ),
        (crate::graphs::puzzle(&bow_tie, &[0, 1, 1, 2, 2]), "_ 1 2 1 2", "shut in"),
        (
            crate::graphs::puzzle(&[(0, 1), (2, 3)], &[1, 2, 3, 0]),
            "3 2 1 _",
            "no blank can reach it",
        ),
        (crate::graphs::puzzle(&fork, &[0, 0, 1, 2, 3, 4]), "_ _ 4 2 3 1", "with 2 blanks"),
        (
            crate::graphs::puzzle(&crate::graphs::theta([1, 2, 2]), &[0, 1, 2, 3, 4, 5, 6]),
            "_ 2 1 3 4 5 6",
            "Wilson",
        ),
    ] {
        let reason = puzzle.obstacle(&puzzle.read_position(position).unwrap()).unwrap();
        assert!(reason.contains(words), "{reason}");
    }
}
