//! The search for a route against a slow twin, and the planner's two stages by themselves.

use super::route_search::{Errand, RouteSearch};
use super::schedule::Schedule;
use super::{Patience, plan, shorten};
use crate::board::{Board, Cell};
use crate::graph;
use crate::host::Limits;
use crate::puzzle::Puzzle;
use crate::random::Random;
use crate::slide::{Position, Slide};

/// A board of 4x4 with so many different tokens, and a random walk from its goal.
fn walk(tokens: usize, length: usize, random: &mut Random) -> (Puzzle, Vec<Slide>) {
    let mut goal = Vec::from_iter((1..=tokens).map(|token| token.to_string()));
    goal.resize(16, "_".into());
    random.shuffle(&mut goal);
    let square = Puzzle::new(Board::rectangle(4, 4, "adjacent").unwrap());
    let puzzle = square.with_goal(&goal.join(" ")).unwrap();
    let mut position = puzzle.goal().clone();
    let slide = |_| {
        let slides = Vec::from_iter(position.slides(puzzle.board()));
        let slide = slides[random.below(slides.len())];
        position.apply(slide);
        slide
    };
    let slides = (0..length).map(slide).collect();
    (puzzle, slides)
}

/// The position after `slides`, which must be legal.
fn after(board: &Board, start: &Position, slides: &[Slide]) -> Position {
    let mut position = start.clone();
    for &slide in slides {
        assert!(position.allows(board, slide));
        position.apply(slide);
    }
    position
}

/// The fewest slides from `start` to `end` while the tokens on `others` make their `slides`, by finding
/// the fewest to every cell at every moment.
fn fewest_slides(
    board: &Board,
    [start, end]: [Cell; 2],
    others: &[Cell],
    slides: &[Slide],
) -> usize {
    let (mut others, mut fewest) = (others.to_vec(), vec![usize::MAX; board.len()]);
    fewest[start.index()] = 0;
    for slide in slides.iter().map(Some).chain([None]) {
        for _ in board.cells() {
            for cell in board.cells().filter(|cell| !others.contains(cell)) {
                let ways =
                    board.neighbours(cell).map(|from| fewest[from.index()].saturating_add(1));
                fewest[cell.index()] = ways.fold(fewest[cell.index()], usize::min);
            }
        }
        if let Some(slide) = slide {
            *others.iter_mut().find(|cell| **cell == slide.from).unwrap() = slide.to;
            fewest[slide.to.index()] = usize::MAX;
        }
    }
    fewest[end.index()]
}

#[test]
fn a_token_comes_back_on_its_shortest_route() {
    let mut random = Random::new(1);
    let mut detours = 0;
    for tokens in (4..14).cycle().take(60) {
        let (puzzle, slides) = walk(tokens, 60, &mut random);
        let (board, position) = (puzzle.board(), puzzle.goal());
        let starts = Vec::from_iter(board.cells().filter(|&cell| !position[cell].is_blank()));
        let mut schedule = Schedule::of_slides(board.len(), &starts, &slides);
        schedule.redraw_times(&mut random);

        let (start, end) = (starts[0], schedule.remove(0).pop().unwrap().cell);
        let fewest = fewest_slides(board, [start, end], &starts[1..], &schedule.slides());
        let distances = graph::distances(board.adjacency(), [end]);
        let distances = &Vec::from_iter(distances.into_iter().map(|far| far as u16));
        let errand = Errand { start, distances, most_detour: 100, most_nodes: usize::MAX };
        let route =
            RouteSearch::new(board.adjacency()).find(&schedule, &errand, &mut random).unwrap();
        assert_eq!(route.len() - 1, fewest);
        detours += fewest - usize::from(distances[start.index()]);

        schedule.insert(0, route);
        assert_eq!(after(board, position, &schedule.slides()), after(board, position, &slides));
    }
    assert!(detours > 0);
}

#[test]
fn both_stages_undo_a_long_walk_in_a_few_slides() {
    let (mut random, budget) = (Random::new(2), Limits::default().start());
    for tokens in 3..9 {
        let (puzzle, slides) = walk(tokens, 200, &mut random);
        let start = after(puzzle.board(), puzzle.goal(), &slides);
        let back = Vec::from_iter(slides.into_iter().rev().map(Slide::reversed));
        let bound = crate::solve::lower_bound(&puzzle, &start);
        let shortened = shorten(&puzzle, &start, &back, bound, Patience::BRIEF, &budget);
        for solution in [plan(&puzzle, &start, bound, &budget).unwrap(), shortened.unwrap()] {
            assert_eq!(&after(puzzle.board(), &start, &solution), puzzle.goal());
            assert!(solution.len() <= bound + 4, "{} against {bound}", solution.len());
        }
    }
}
