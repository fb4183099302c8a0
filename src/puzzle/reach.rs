//! Which positions reach the goal: how many, a fair draw of them, and why another does not.

use super::{NAMED_GOALS, Puzzle};
use crate::board::Cell;
use crate::error::{Error, Result};
use crate::random::Random;
use crate::slide::solvability::{Cause, Obstacle};
use crate::slide::{Position, Solvability};
use crate::words::{counted, grouped};

impl Puzzle {
    /// Why `position` cannot reach the goal, if it cannot. The answer is exact on every board,
    /// and takes about linear time. Its wording may change.
    ///
    /// ```
    /// let puzzle = movegraph::Puzzle::bundled("eight")?;
    /// assert_eq!(puzzle.obstacle(&puzzle.read_position("1 2 3/4 5 6/_ 7 8")?), None);
    /// let reason = puzzle.obstacle(&puzzle.read_position("1 2 3/4 5 6/8 7 _")?);
    /// assert!(reason.unwrap().starts_with("tokens 7 and 8 are swapped"));
    /// # Ok::<(), movegraph::Error>(())
    /// ```
    pub fn obstacle(&self, position: &Position) -> Option<String> {
        if !self.owns(position) {
            return Some("the position does not hold the same tokens as the goal".to_owned());
        }
        let obstacle = self.solvability().check(position).err()?;
        let reaches = |name: &&str| {
            let goal = self.named_goal(name).filter(|goal| goal != self.goal());
            goal.is_some_and(|goal| Solvability::new(&self.board, &goal).check(position).is_ok())
        };
        let reason = self.explain(position, &obstacle);
        Some(match NAMED_GOALS.into_iter().filter(reaches).collect::<Vec<_>>()[..] {
            [] => reason,
            ref goals => format!("{reason}; it can reach the goal `{}`", goals.join("` or `")),
        })
    }

    /// How many positions can reach the goal, itself included, in decimal digits.
    ///
    /// ```
    /// assert_eq!(movegraph::Puzzle::bundled("eight")?.reachable(), "181440");
    /// # Ok::<(), movegraph::Error>(())
    /// ```
    pub fn reachable(&self) -> String {
        self.solvability().count().to_string()
    }

    /// Endless independent draws, uniform among the solvable positions other than the goal. A
    /// seed gives the same ones on every platform. A board on which nothing can move is an error.
    ///
    /// ```
    /// let puzzle = movegraph::Puzzle::bundled("fifteen")?;
    /// for position in puzzle.shuffles(7)?.take(3) {
    ///     assert!(puzzle.obstacle(&position).is_none() && position != *puzzle.goal());
    /// }
    /// # Ok::<(), movegraph::Error>(())
    /// ```
    pub fn shuffles(&self, seed: u64) -> Result<impl Iterator<Item = Position> + use<>> {
        self.board.check_storable()?;
        if !self.solvability().can_move() {
            return Err(Error::new("nothing can move on this board, so it has no shuffle")
                .fix("the goal needs a blank that is one move from a token"));
        }
        let (puzzle, mut random) = (self.clone(), Random::new(seed));
        Ok(std::iter::repeat_with(move || {
            Some(puzzle.solvability().sample(&mut random)).filter(|drawn| drawn != puzzle.goal())
        })
        .flatten())
    }

    /// Whether `position` is an arrangement of the goal's tokens, as one of another puzzle is not.
    fn owns(&self, position: &Position) -> bool {
        position.tally() == self.goal().tally()
    }

    fn explain(&self, position: &Position, obstacle: &Obstacle) -> String {
        let name = |cell: Cell| self.board.name(cell);
        let label = |cell: Cell| self.label(position[cell]);
        let token = |cell: Cell| format!("token {} on {}", label(cell), name(cell));
        match *obstacle {
            Obstacle::Blanks { cell, found, wanted } => format!(
                "the part of the board that holds {} has {} where the goal has {wanted}, and no \
                 move joins it to the rest",
                name(cell),
                counted(found, "blank"),
            ),
            Obstacle::Crowded { token: cell } => format!(
                "{} is shut in with more tokens labelled {} than the goal has places for there",
                token(cell),
                label(cell),
            ),
            Obstacle::Stranded { token: cell, home, cause } => {
                let (token, home) = (token(cell), name(home));
                match cause {
                    Cause::Apart => format!("{token} belongs on {home}, and no moves lead there"),
                    Cause::Frozen => {
                        format!("{token} belongs on {home}, but no blank can reach it")
                    }
                    Cause::Gate(gate) => {
                        format!("{token} belongs on {home}, but can never pass cell {}", name(gate))
                    }
                    Cause::Narrow { blanks } => format!(
                        "{token} belongs on {home}, but with {} it can never get past the tokens \
                         that belong on its other side",
                        counted(blanks, "blank"),
                    ),
                }
            }
            Obstacle::Order { tokens: [a, b] } => {
                format!("{} and {} can never change places", token(a), token(b))
            }
            // The ring of a 2x2 is a rectangle too, and its rotations are its even permutations.
            Obstacle::Ring { token } if self.board.plain_size("adjacent").is_some() => {
                self.explain_parity(position, token, None)
            }
            Obstacle::Ring { token: cell } => format!(
                "{} lies on a ring whose tokens can only circle, and their order round it is not \
                 the goal's",
                token(cell),
            ),
            Obstacle::Wilson { token: cell } => format!(
                "{} lies among seven cells that allow only 120 of the 720 orders of their tokens \
                 (Wilson's exception), and this is not one of them",
                token(cell),
            ),
            Obstacle::Parity { token: cell, swapped } => {
                self.explain_parity(position, cell, swapped)
            }
        }
    }

    fn explain_parity(
        &self,
        position: &Position,
        cell: Cell,
        swapped: Option<[Cell; 2]>,
    ) -> String {
        let at_home = position.blanks().eq(self.goal().blanks());
        let cause = match swapped.filter(|_| at_home) {
            Some(cells) => {
                let [a, b] = cells.map(|cell| position[cell]);
                format!("tokens {} and {} are swapped", self.label(a.min(b)), self.label(a.max(b)))
            }
            None => "the tokens are an odd number of swaps from the goal".to_owned(),
        };
        let board = if self.solvability().is_one_orbit() {
            "this board".to_owned()
        } else {
            format!("the part of the board around {}", self.board.name(cell))
        };
        let reason = format!("{cause}, and {board} allows only even permutations");
        match self.board.plain_size("adjacent") {
            Some((width, _)) => format!("{reason}: {}", self.count_inversions(position, width)),
            None => reason,
        }
    }

    /// The classic argument, for a rectangle with one blank and tokens that all differ.
    fn count_inversions(&self, position: &Position, width: usize) -> String {
        let mut ranks = vec![0; self.label_count() + 1];
        self.goal().iter().for_each(|(home, token)| ranks[token.index()] = home.index());
        let tokens = position.tokens().iter().filter(|token| !token.is_blank());
        let count = inversions(tokens.map(|token| ranks[token.index()]), self.board.len());
        let found = format!(
            "there {} (pairs out of the goal's order)",
            if count == 1 {
                "is 1 inversion".into()
            } else {
                format!("are {} inversions", grouped(count))
            },
        );
        if width % 2 == 1 {
            return format!("{found}, and on an odd width that must be even");
        }
        let row =
            |position: &Position| position.blanks().map(|cell| cell.index() / width).sum::<usize>();
        let rows = counted(row(position).abs_diff(row(self.goal())), "row");
        format!(
            "{found} and the blank is {rows} from home, and on an even width the sum must be even"
        )
    }
}

/// How many pairs of these distinct values, all below `bound`, are in falling order.
fn inversions(values: impl DoubleEndedIterator<Item = usize>, bound: usize) -> u64 {
    // A Fenwick tree counts the values met so far, from the right.
    let mut tree = vec![0_u32; bound + 1];
    let mut count = 0;
    for value in values.rev() {
        let mut below = value;
        while below > 0 {
            count += u64::from(tree[below]);
            below &= below - 1;
        }
        let mut node = value + 1;
        while node <= bound {
            tree[node] += 1;
            node += node & node.wrapping_neg();
        }
    }
    count
}
