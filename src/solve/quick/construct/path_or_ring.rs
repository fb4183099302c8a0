//! Paths and rings, on which tokens never pass each other. These solutions are shortest.
//!
//! A ring is unrolled into an endless line, on which the goal repeats lap after lap. Since the
//! tokens keep their order, they take consecutive homes on that line, so all that is left to choose
//! is the home of the first. Then every token goes straight to its own, and no slide is wasted.

use crate::outcome::Stop;
use crate::slide::Token;
use crate::slide::solvability::rotations;
use crate::solve::quick::workspace::Workspace;

/// Solves a workspace whose cells are numbered along a path.
pub(super) fn solve_path(space: &mut Workspace) -> Result<(), Stop> {
    slide_home(space, &UnrolledGoal::new(space), 0)
}

/// Solves a workspace whose cells are numbered round a ring.
pub(super) fn solve_ring(space: &mut Workspace) -> Result<(), Stop> {
    let goal = UnrolledGoal::new(space);
    let places = token_places(&space.tokens);
    let slides_with = |first_home: i64| -> u64 {
        let distance = |(home, &place): (i64, &i64)| goal.home(home).abs_diff(place);
        (first_home..).zip(&places).map(distance).sum()
    };
    // The fewest slides so far, and the first token's home that gives them.
    let mut best = (u64::MAX, 0);
    let per_lap = places.len() as i64;
    for rotation in rotations(&without_blanks(&space.goal), &without_blanks(&space.tokens)) {
        space.check_limits()?;
        for lap in -1..=1 {
            let first_home = lap * per_lap - rotation as i64;
            best = best.min((slides_with(first_home), first_home));
        }
    }
    let (_, first_home) = best;
    slide_home(space, &goal, first_home)
}

/// The goal's tokens on the endless line. Places 0 to `cells - 1` are the cells themselves.
struct UnrolledGoal {
    homes: Vec<i64>,
    cells: i64,
}

impl UnrolledGoal {
    fn new(space: &Workspace) -> Self {
        Self { homes: token_places(&space.goal), cells: space.graph.len() as i64 }
    }

    /// The place of a home. They are numbered along the line, so that 0 is the first from place 0.
    fn home(&self, number: i64) -> i64 {
        let per_lap = self.homes.len() as i64;
        self.homes[number.rem_euclid(per_lap) as usize] + number.div_euclid(per_lap) * self.cells
    }

    fn cell(&self, place: i64) -> usize {
        place.rem_euclid(self.cells) as usize
    }
}

/// Slides the tokens to consecutive homes, from `first_home` on.
///
/// A token that is held up waits for the one in its way, which is bound in the same direction. So
/// whenever a token has moved, the one behind it gets another turn.
fn slide_home(space: &mut Workspace, goal: &UnrolledGoal, first_home: i64) -> Result<(), Stop> {
    let mut places = token_places(&space.tokens);
    let mut to_try: Vec<usize> = (0..places.len()).collect();
    while let Some(token) = to_try.pop() {
        let home = goal.home(first_home + token as i64);
        let mut place = places[token];
        let direction = (home - place).signum();
        while place != home && space.is_blank(goal.cell(place + direction)) {
            space.slide(goal.cell(place), goal.cell(place + direction));
            place += direction;
        }
        if place != places[token] {
            places[token] = place;
            let behind = (token as i64 - direction).rem_euclid(places.len() as i64);
            to_try.push(behind as usize);
            space.check_limits()?;
        }
    }
    Ok(())
}

fn token_places(tokens: &[Token]) -> Vec<i64> {
    (0..tokens.len() as i64).filter(|&place: &i64| !tokens[place as usize].is_blank()).collect()
}

fn without_blanks(tokens: &[Token]) -> Vec<Token> {
    tokens.iter().copied().filter(|token| !token.is_blank()).collect()
}
