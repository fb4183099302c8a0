//! Invents puzzles of blocks, by simulated annealing over the set of blocks.
//!
//! A set scores the distance of its hardest start. That is the last layer of one search outwards from every
//! solved arrangement, so the distance is proven. Each step adds, removes or replaces one block. It counts work
//! and reads no clock, so a seed always invents the same.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::board::Cell;
use crate::census::Listed;
use crate::error::{Error, Result};
use crate::host::{Budget, Limits};
use crate::outcome::{MethodLimit, Outcome, Stop};
use crate::puzzle::{Mark, Puzzle};
use crate::random::Random;
use crate::slide::solvability::Obstacle;
use crate::slide::{Block, BlockRules, BlockSet, Position, Shape, Token};

/// A step that loses this many moves is taken about one time in three. At 3, traffic jams take
/// twice as long to invent.
const TEMPERATURE: f64 = 1.5;
/// Sets with many positions are slow to search, and seldom hard. So a search ends beyond this many
/// times the positions of the set in hand, within these bounds.
const MOST_GROWTH: f64 = 1.25;
const POSITION_LIMITS: [u64; 2] = [1 << 12, 1 << 18];
/// Trying one placement for a solved arrangement is this many times quicker than meeting a position.
const TRIES_PER_POSITION: u64 = 4;
/// The annealing restarts from a new set after this many steps without a harder start.
const PATIENCE: usize = 600;
/// A step costs at least the work of this many positions.
const LEAST_STEP_WORK: u64 = 200;
/// How many positions are searched to find the hardest start, which takes a few seconds; and the
/// most for a start at a given distance.
const HARDEST_WORK: u64 = 1 << 24;
const MOST_WORK: u64 = 1 << 29;

/// A new start, on the puzzle that has its blocks.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Invention {
    /// The board and the goal that it was invented for, with the new blocks and the new start.
    pub puzzle: Puzzle,
    /// The start.
    pub position: Position,
    /// The fewest moves that solve it, which is proven.
    pub distance: usize,
}

/// Invents starts for a puzzle of blocks. It keeps the board, the goal and the blocks that the goal names, and
/// chooses the others from the shapes in the puzzle's start.
///
/// ```
/// use movegraph::{Limits, Puzzle, levels::Inventor};
///
/// let inventor = Inventor::new(&Puzzle::bundled("traffic")?)?;
/// let new = inventor.invent(Some(12), 1, &Limits::default()).found().unwrap();
/// assert_eq!(new.distance, 12);
/// # Ok::<(), movegraph::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Inventor {
    puzzle: Puzzle,
    set: Arc<BlockSet>,
    named: Vec<Block>,
    /// Every place of every shape.
    candidates: Vec<(Shape, Cell)>,
    /// How many other blocks the puzzle's start has.
    usual_count: usize,
}

/// A set of blocks, and its hardest start.
struct Trial {
    /// Indexes of candidates.
    others: Vec<usize>,
    /// How many positions the search of this set met.
    positions: u64,
    distance: usize,
    /// `None` if the set has no solved arrangement, or too many.
    start: Option<Position>,
}

impl Inventor {
    /// It is an error unless `puzzle` has blocks that its goal does not name.
    pub fn new(puzzle: &Puzzle) -> Result<Self> {
        let set = puzzle.block_set().ok_or_else(|| {
            Error::new("`invent` works only on puzzles of blocks")
                .fix("try `traffic` or `klotski`; for other tokens, `engine shuffle --distance` makes new starts")
        })?;
        let members = set.members(puzzle.origin()).unwrap_or_default().into_iter();
        let (named, others): (Vec<Block>, Vec<Block>) =
            members.partition(|block| set.is_named(block.token));
        if others.is_empty() || named.is_empty() {
            let cause = if named.is_empty() {
                "the goal names no block"
            } else {
                "the goal names every block, so there are no others to choose"
            };
            return Err(Error::new(cause)
                .fix("draw the blocks that matter in the goal, and write `?` on its other cells"));
        }
        let (board, mut candidates) = (puzzle.board(), Vec::new());
        for Block { shape, .. } in &others {
            let is_open =
                |cells: Vec<Cell>| cells.iter().all(|cell| !set.fixed_cells.contains(cell));
            let anchors =
                board.cells().filter(|&anchor| shape.cells(board, anchor).is_some_and(is_open));
            if candidates.iter().all(|(known, _)| known != shape) {
                candidates.extend(anchors.map(|anchor| (shape.clone(), anchor)));
            }
        }
        Ok(Self {
            puzzle: puzzle.clone(),
            set: Arc::clone(set),
            named,
            candidates,
            usual_count: others.len(),
        })
    }

    /// A start that is exactly `distance` moves from the goal. With no distance, it is the hardest that a fixed
    /// amount of work finds.
    pub fn invent(
        &self,
        distance: Option<usize>,
        seed: u64,
        limits: &Limits,
    ) -> Outcome<Invention> {
        let most_work = if distance.is_some() { MOST_WORK } else { HARDEST_WORK };
        match self.invent_within(distance, most_work, seed, limits) {
            Outcome::Found(new) if distance.is_some_and(|wanted| new.distance != wanted) => {
                Outcome::GaveUp(Stop::Method(MethodLimit::LevelTries))
            }
            outcome => outcome,
        }
    }

    /// A start at `distance`, or else the hardest that is found by searching about `most_work` positions.
    pub(super) fn invent_within(
        &self,
        distance: Option<usize>,
        most_work: u64,
        seed: u64,
        limits: &Limits,
    ) -> Outcome<Invention> {
        if let Some(cell) = self.set.unreachable_home {
            let obstacle = Obstacle::OutOfReach { cell };
            return Outcome::Impossible(self.puzzle.summarise(self.puzzle.origin(), obstacle));
        }
        let budget = limits.clone().threads(1).start();
        let mut annealing = Annealing {
            inventor: self,
            distance,
            random: Random::new(seed),
            work: 0,
            budget: &budget,
        };
        annealing.run(most_work).into()
    }

    /// The named blocks and these `others`, unless they are too many.
    fn set_with(&self, others: &[usize]) -> Option<BlockSet> {
        let unused = (self.puzzle.label_count() + 1..).map(Token::new);
        let others = others.iter().zip(unused).map(|(&index, token)| {
            let (shape, anchor) = self.candidates[index].clone();
            Block { token, shape, anchor }
        });
        let members = Vec::from_iter(self.named.iter().cloned().chain(others));
        let BlockSet { board, blocks, fixed, fixed_cells, .. } = &*self.set;
        let covered: usize = members.iter().map(|block| block.shape.size()).sum();
        (covered + fixed_cells.len() < board.len()).then(|| {
            BlockSet::new(
                board,
                *blocks,
                &members,
                (*fixed, fixed_cells.clone()),
                self.puzzle.target(),
            )
        })?
    }

    /// `start` with letters for its new blocks, in reading order.
    fn labelled(&self, start: &Position, distance: usize) -> Invention {
        let puzzle = &self.puzzle;
        let letters = ('A'..='Z')
            .chain('a'..='n')
            .map(String::from)
            .chain((1..).map(|number: usize| number.to_string()));
        let mut unused = letters.filter(|label| {
            self.named.iter().all(|block| !puzzle.label(block.token).eq_ignore_ascii_case(label))
        });
        let mut labels = FxHashMap::default();
        let marks = Vec::from_iter(start.tokens().iter().map(|&token| match token {
            Token::BLANK => Mark::Blank,
            _ if puzzle.is_fixed(token) => Mark::Fixed,
            _ if self.set.is_named(token) => Mark::Label(puzzle.label(token).into_owned()),
            _ => Mark::Label(
                labels.entry(token).or_insert_with(|| unused.next().unwrap_or_default()).clone(),
            ),
        }));
        let (puzzle, position) =
            puzzle.level_of(&marks).expect("the blocks were laid by their own rules").value;
        Invention { puzzle: puzzle.starting_from(position.clone()), position, distance }
    }
}

struct Annealing<'a> {
    inventor: &'a Inventor,
    distance: Option<usize>,
    random: Random,
    work: u64,
    budget: &'a Budget,
}

impl Annealing<'_> {
    fn run(&mut self, most_work: u64) -> Result<Invention, Stop> {
        let enough = self.distance.unwrap_or(usize::MAX);
        let mut best = (0, None);
        while best.0 < enough && self.work < most_work {
            let first =
                Vec::from_iter((0..self.inventor.usual_count).map(|_| self.any_candidate()));
            let mut current = self.try_set(first, POSITION_LIMITS[1])?;
            let (mut height, mut idle_steps) = (0, 0);
            while best.0 < enough && self.work < most_work && idle_steps < PATIENCE {
                self.budget.report(&format!("inventing beyond {} moves", best.0), self.work, 0);
                current = self.step(current)?;
                (height, idle_steps) = if current.distance > height {
                    (current.distance, 0)
                } else {
                    (height, idle_steps + 1)
                };
                if height > best.0 {
                    best = (height, current.start.clone());
                }
            }
        }
        match best {
            (distance @ 1.., Some(start)) => Ok(self.inventor.labelled(&start, distance)),
            _ => Err(Stop::Method(MethodLimit::LevelTries)),
        }
    }

    /// `current`, or a set that differs from it by one block.
    fn step(&mut self, current: Trial) -> Result<Trial, Stop> {
        let [least, most] = POSITION_LIMITS;
        let limit = match current.start {
            Some(_) => ((MOST_GROWTH * current.positions as f64) as u64).clamp(least, most),
            None => most,
        };
        let changed = self.changed(&current.others);
        let trial = self.try_set(changed, limit)?;
        Ok(if self.accepts(&current, &trial) { trial } else { current })
    }

    fn any_candidate(&mut self) -> usize {
        self.random.below(self.inventor.candidates.len())
    }

    /// `others` with one block more, one fewer, or one replaced.
    fn changed(&mut self, others: &[usize]) -> Vec<usize> {
        let (mut others, change) = (others.to_vec(), self.random.below(4));
        if change != 0 && !others.is_empty() {
            others.swap_remove(self.random.below(others.len()));
        }
        if change != 1 {
            others.push(self.any_candidate());
        }
        others
    }

    /// The rule of Metropolis. A set with no start is left only for one that has a start, or a more usual size.
    fn accepts(&mut self, current: &Trial, trial: &Trial) -> bool {
        let oddity = |trial: &Trial| trial.others.len().abs_diff(self.inventor.usual_count).max(2);
        if trial.start.is_none() {
            return current.start.is_none() && oddity(trial) <= oddity(current);
        }
        let gain = trial.distance as f64 - current.distance as f64;
        (self.random.next_u64() as f64) < u64::MAX as f64 * (gain / TEMPERATURE).exp()
    }

    /// Finds the hardest start of the set with these `others`, by a search of at most about `most`
    /// positions.
    fn try_set(&mut self, others: Vec<usize>, most: u64) -> Result<Trial, Stop> {
        self.budget.check()?;
        self.work += LEAST_STEP_WORK;
        let Some(census) = self.census(&others, most)? else {
            return Ok(Trial { others, positions: 0, distance: 0, start: None });
        };
        let positions = census.counts().iter().sum();
        self.work += positions;
        let distance = census.counts().len() - 1;
        let choice = self.random.below(census.counts()[distance] as usize);
        let start = Some(census.position(distance, choice));
        Ok(Trial { others, positions, distance, start })
    }

    fn census(&mut self, others: &[usize], most: u64) -> Result<Option<Listed>, Stop> {
        let Some(set) = self.inventor.set_with(others) else { return Ok(None) };
        let mut tries = most * TRIES_PER_POSITION;
        let solved = set.solved_keys(&mut tries, self.budget);
        self.work += most - tries / TRIES_PER_POSITION;
        let solved = match solved {
            Err(Stop::Method(_)) => return Ok(None),
            solved => solved?,
        };
        let rules = BlockRules::new(Arc::new(set), self.inventor.puzzle.metric());
        let Some(mut census) = Listed::of_solved(rules, &solved) else { return Ok(None) };
        let wanted = self.distance;
        census.grow_until(
            |layers| layers.len() > most || Some(layers.depth()) == wanted,
            &self.budget.rest().progress(|_| ()).start(),
        )?;
        Ok(Some(census))
    }
}
