//! Why a position cannot reach the goal, as data and in words.

use std::borrow::Cow;
use std::fmt;

use super::{NAMED_GOALS, NO_BLANK, Puzzle};
use crate::board::Cell;
use crate::host::Budget;
use crate::outcome::{Outcome, Stop};
use crate::slide::solvability::{Cause, Obstacle, reachable_solved_position};
use crate::slide::{Position, Solvability};
use crate::words::{counted, grouped};

/// How many cells the search for a reachable solved position may visit when the caller gives no
/// limits. It takes about a second. The check that follows a keystroke allows fewer.
pub(super) const MOST_VISITS: usize = 1 << 24;
const QUICK_VISITS: usize = 1 << 16;

/// Why a position cannot reach the goal. It displays as one sentence that holds all of this.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unsolvable {
    /// The proof.
    pub obstacle: Obstacle,
    /// The proof as one lower-case clause, in words that may change.
    pub summary: String,
    /// On a plain rectangle, the classic count of inversions, with which to check it by hand.
    pub working: Option<String>,
    /// The named goals, such as `snail`, that the position can reach instead.
    pub reachable_goals: Vec<&'static str>,
}

impl fmt::Display for Unsolvable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.summary)?;
        if let Some(working) = &self.working {
            write!(f, ": {working}")?;
        }
        if !self.reachable_goals.is_empty() {
            write!(
                f,
                "; it can be solved if the goal is `{}`",
                self.reachable_goals.join("` or `")
            )?;
        }
        Ok(())
    }
}

impl Obstacle {
    /// The proof that consists of trying this many `positions`.
    pub(crate) fn exhaustion(positions: u64) -> String {
        match positions {
            1 => "nothing can move".to_owned(),
            _ => format!(
                "the goal is met by none of the {} positions that can be reached",
                grouped(positions)
            ),
        }
    }
}

impl Puzzle {
    /// Why `position` cannot reach the goal, if it cannot. The answer is exact on every board, and
    /// takes about linear time.
    ///
    /// The exception is a goal whose wildcards lie in many separate regions, on a board with cut
    /// cells or corridors. Each way to share the blanks among those is tried, and after about a
    /// second's work this gives `None`. So it does for blocks that can reach over 131,072 positions. A [`Solver`](crate::solve::Solver) goes on to its limits.
    ///
    /// ```
    /// use movegraph::{Obstacle, Puzzle};
    ///
    /// let puzzle = Puzzle::bundled("eight")?;
    /// assert_eq!(puzzle.unsolvable(&puzzle.read_position("1 2 3/4 5 6/_ 7 8")?), None);
    /// let reason = puzzle.unsolvable(&puzzle.read_position("1 2 3/4 5 6/8 7 _")?).unwrap();
    /// assert!(matches!(reason.obstacle, Obstacle::Parity { swapped: Some(_), .. }));
    /// assert!(reason.summary.starts_with("tokens 7 and 8 are swapped"));
    /// assert_eq!(reason.reachable_goals, ["snail"]);
    /// # Ok::<(), movegraph::Error>(())
    /// ```
    pub fn unsolvable(&self, position: &Position) -> Option<Unsolvable> {
        let is_ours = position.tally() == self.goal().tally();
        let obstacle = match is_ours {
            true if self.has_blocks() => self.check_blocks(position)?.err()?,
            true if self.has_wildcards() => {
                self.reachable_solved_position_within(position, MOST_VISITS).ok()?.err()?
            }
            true => self.solvability().check(position).err()?,
            false => Obstacle::OtherTokens,
        };
        let is_ours = is_ours && !self.has_wildcards() && !self.has_blocks();
        let is_reachable = |name: &&str| {
            let goal = self.named_goal(name).filter(|goal| is_ours && goal != self.goal());
            goal.is_some_and(|goal| Solvability::new(&self.board, &goal).check(position).is_ok())
        };
        let is_parity = matches!(obstacle, Obstacle::Parity { .. } | Obstacle::Ring { .. });
        let rectangle = self.board.plain_size("adjacent").filter(|_| is_parity);
        Some(Unsolvable {
            obstacle,
            summary: self.summarise(position, obstacle),
            working: rectangle.map(|(width, _)| self.count_inversions(position, width)),
            reachable_goals: NAMED_GOALS.into_iter().filter(is_reachable).collect(),
        })
    }

    /// [`Self::unsolvable`] as a sentence, whose wording may change.
    pub fn obstacle(&self, position: &Position) -> Option<String> {
        self.unsolvable(position).map(|reason| reason.to_string())
    }

    /// A solved position that `position` can reach, or the proof that there is none. It is not for blocks.
    pub(crate) fn destination(
        &self,
        position: &Position,
        budget: &Budget,
    ) -> Outcome<Cow<'_, Position>> {
        if let Err(stop) = self.fit(budget) {
            return Outcome::GaveUp(stop);
        }
        if !self.has_wildcards() || position.tally() != self.goal().tally() {
            let goal = Outcome::Found(Cow::Borrowed(self.goal()));
            return self.obstacle(position).map_or(goal, Outcome::Impossible);
        }
        match reachable_solved_position(&self.board, self.target(), position, &mut || {
            budget.check()
        }) {
            Ok(Ok(solved)) => Outcome::Found(Cow::Owned(solved)),
            Ok(Err(obstacle)) => Outcome::Impossible(self.summarise(position, obstacle)),
            Err(stop) => Outcome::GaveUp(stop),
        }
    }

    /// Whether `position` can be solved, in the time between two keystrokes. A goal with wildcards can make
    /// this give up. So do blocks, unless one could not reach its goal even on an empty board.
    pub(crate) fn quick_solvability(&self, position: &Position) -> Outcome<()> {
        if let Some(set) = self.block_set() {
            return set.unreachable_home.map_or(Outcome::GaveUp(Stop::Time), |cell| {
                Outcome::Impossible(self.summarise(position, Obstacle::OutOfReach { cell }))
            });
        } else if self.has_wildcards()
            && let Err(stop) = self.reachable_solved_position_within(position, QUICK_VISITS)
        {
            return Outcome::GaveUp(stop);
        }
        self.obstacle(position).map_or(Outcome::Found(()), Outcome::Impossible)
    }

    /// A solved position that `position` can reach, or the obstacle, if this many `visits` of cells
    /// can tell.
    pub(super) fn reachable_solved_position_within(
        &self,
        position: &Position,
        visits: usize,
    ) -> Result<Result<Position, Obstacle>, Stop> {
        let mut tries = 0..visits / self.board.len();
        let mut go_on = || tries.next().map(drop).ok_or(Stop::Time);
        reachable_solved_position(&self.board, self.target(), position, &mut go_on)
    }

    /// `obstacle` as one lower-case clause.
    pub(crate) fn summarise(&self, position: &Position, obstacle: Obstacle) -> String {
        let name = |cell: Cell| self.board.written_name(cell);
        let label = |cell: Cell| self.label(position[cell]);
        let token = |cell: Cell| format!("token {} on {}", label(cell), name(cell));
        match obstacle {
            Obstacle::OtherTokens => {
                "the position does not hold the same tokens as the goal".to_owned()
            }
            Obstacle::OutOfReach { cell } => format!(
                "the goal wants {} on {}, which it could not reach even on an empty board",
                self.goal_label(cell),
                name(cell),
            ),
            Obstacle::Exhausted { positions } => Obstacle::exhaustion(positions),
            _ if self.goal().blanks().next().is_none() => NO_BLANK.to_owned(),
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
                self.summarise_parity(position, token, None)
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
                self.summarise_parity(position, cell, swapped)
            }
            Obstacle::Unmet { cell } => format!(
                "slides cannot bring the tokens of the part of the board that holds {} into any \
                 order that the goal allows",
                name(cell),
            ),
        }
    }

    fn summarise_parity(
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
            format!("the part of the board around {}", self.board.written_name(cell))
        };
        format!("{cause}, and {board} allows only even permutations")
    }

    /// The classic argument, for a rectangle with one blank and tokens that all differ.
    fn count_inversions(&self, position: &Position, width: usize) -> String {
        let mut ranks = vec![0; self.label_count() + 1];
        self.goal().iter().for_each(|(home, token)| ranks[token.index()] = home.index());
        let tokens = position.tokens().iter().filter(|token| !token.is_blank());
        let count = inversions(tokens.map(|token| ranks[token.index()]), self.board.len());
        let verb = if count == 1 {
            "is 1 inversion".to_owned()
        } else {
            format!("are {} inversions", grouped(count))
        };
        let found = format!("there {verb} (pairs out of the goal's order)");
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
