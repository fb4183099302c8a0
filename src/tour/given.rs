//! Completing a partly numbered tour, as in Hidato and Numbrix.

use super::exact::{ExactSearch, TourVerdict};
use super::hubs::WithHubs;
use super::path::CellOrder;
use super::refute::{self, Survey, because, rectangles};
use super::sat::Formula;
use super::strides::{NONE, StrideGraph, VertexId};
use super::{Ends, Halt, Request, Tour, exact, outcome};
use crate::board::{Board, Cell};
use crate::error::{Error, Result};
use crate::host::{Budget, Limits};
use crate::outcome::{Outcome, Stop};
use crate::random::Random;
use crate::words::counted;

/// The branches of the first turn of searching. Each later one gets half as many again.
const BRANCHES: u64 = 8;
/// In clause learning's units of work: one branch, for each cell; and writing one option down.
const BRANCH_WORK: u64 = 64;
const OPTION_WORK: u64 = 64;
/// A formula with more options than this is of no use.
const MOST_OPTIONS: u64 = 1 << 21;

/// A tour that agrees with a partly numbered board.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Completion {
    /// The tour.
    pub tour: Tour,
    /// Whether no other tour agrees with the board, or the limit that left that unknown.
    pub unique: Result<bool, Stop>,
}

/// Completes a partly numbered board, or proves that impossible; a full board is thereby checked.
///
/// `given` holds each cell's step from 1 in reading order, or 0 where that is unknown. It is an
/// error if it has the wrong length, or a step that is too large or stands twice.
///
/// ```
/// use movegraph::{Board, Limits, tour};
///
/// let board = Board::rectangle(3, 2, "adjacent")?;
/// let given = [1, 0, 3, 0, 0, 0];
/// let outcome = tour::complete(&board, &given, &tour::Request::default(), &Limits::default())?;
/// let completion = outcome.found().unwrap();
/// assert_eq!(completion.tour.cells().last(), Some(board.cell("A1")?));
/// assert_eq!(completion.unique, Ok(true));
/// # Ok::<(), movegraph::Error>(())
/// ```
pub fn complete(
    board: &Board,
    given: &[u32],
    request: &Request,
    limits: &Limits,
) -> Result<Outcome<Completion>> {
    Ok(outcome(fill(board, pins_of(board, given)?, request, &limits.start())))
}

/// A completion that begins with `prefix`.
pub(super) fn complete_from(
    board: &Board,
    given: &[u32],
    prefix: &[Cell],
    request: &Request,
    limits: &Limits,
) -> Result<Outcome<Tour>> {
    let mut pins = pins_of(board, given)?;
    let completion = check_path(board, prefix).and_then(|()| {
        for (step, &cell) in prefix.iter().enumerate() {
            pin(board, &mut pins, step, cell)?;
        }
        fill(board, pins, request, &limits.start())
    });
    Ok(outcome(completion).map(|completion| completion.tour))
}

/// The cell of each step from the first, where `given` tells it.
fn pins_of(board: &Board, given: &[u32]) -> Result<Vec<Option<Cell>>> {
    if given.len() != board.len() {
        let cause =
            format!("{} for {}", counted(given.len(), "step"), counted(board.len(), "cell"));
        return Err(Error::new(cause).fix("give 0 for each unknown step"));
    }
    let mut pins = vec![None; board.len()];
    for (cell, &step) in board.cells().zip(given).filter(|&(_, &step)| step > 0) {
        if pins.get_mut(step as usize - 1).is_none_or(|pin| pin.replace(cell).is_some()) {
            let cause = format!("{} cannot be step {step}", board.name(cell));
            return Err(Error::new(cause)
                .fix(format!("use each step from 1 to {} at most once", board.len())));
        }
    }
    Ok(pins)
}

/// `pins` holds the cell of each step from the first, where it is known.
fn fill(
    board: &Board,
    mut pins: Vec<Option<Cell>>,
    request: &Request,
    budget: &Budget,
) -> Result<Completion, Halt> {
    for (step, cell) in [(0, request.start), (board.len() - 1, request.end)] {
        cell.into_iter().try_for_each(|cell| pin(board, &mut pins, step, cell))?;
    }
    check_steps(board, pins.iter().copied())?;
    let request = request.start(pins[0]).end(pins[board.len() - 1]);
    let Some(first) = pins.iter().position(Option::is_some) else {
        // With nothing given, a tour's reverse is another.
        let order = super::order(board, &request, budget, &mut Vec::new())?;
        return Ok(Completion {
            tour: Tour::new(board, order, budget)?,
            unique: Ok(board.len() == 1),
        });
    };
    Ends::new(board, &request)?;
    if let Some(cells) = pins.iter().copied().collect::<Option<Vec<Cell>>>() {
        return Ok(Completion {
            tour: Tour::new(board, CellOrder::Listed(cells), budget)?,
            unique: Ok(true),
        });
    }
    // A closed tour can be counted from any of its steps, so count it from a known one.
    let shift = if request.closed { first } else { 0 };
    let graph = StrideGraph::whole(board, budget)?;
    let exact = prepare(&graph, &pins, shift, request.closed, budget)?;
    let random = Random::new(request.seed.unwrap_or(0));
    let mut team = Portfolio { graph: &graph, exact, formula: None, known: None, random, budget };
    let Some(path) = team.next()? else {
        return because("an exhaustive search found no tour through the given steps");
    };
    let mut cells = graph.cells_of(path);
    cells.rotate_right(shift);
    let tour = Tour::new(board, CellOrder::Listed(cells), budget)?;
    Ok(Completion { tour, unique: team.next().map(|other| other.is_none()) })
}

fn pin(board: &Board, pins: &mut [Option<Cell>], step: usize, cell: Cell) -> Result<(), Halt> {
    let clashes = |(at, pin): (usize, &Option<Cell>)| {
        Some((at, pin.filter(|&pin| (at == step) != (pin == cell))?))
    };
    if let Some((at, pin)) = pins.iter().enumerate().find_map(clashes) {
        let (name, pin) = (board.name(cell), board.name(pin));
        return because(format!("{name} cannot be step {}, as step {} is {pin}", step + 1, at + 1));
    }
    pins[step] = Some(cell);
    Ok(())
}

/// Names the first step of `path` that is no move, or that comes back to a cell.
pub(super) fn check_path(board: &Board, path: &[Cell]) -> Result<(), Halt> {
    check_steps(board, path.iter().copied().map(Some))?;
    let mut visited = vec![false; board.len()];
    match path.iter().position(|cell| std::mem::replace(&mut visited[cell.index()], true)) {
        Some(at) => because(format!(
            "step {} is wrong: {} is already visited",
            at + 1,
            board.name(path[at])
        )),
        None => Ok(()),
    }
}

/// Names the first known step that is not one move from a known step before it.
fn check_steps(
    board: &Board,
    pins: impl Iterator<Item = Option<Cell>> + Clone,
) -> Result<(), Halt> {
    for (step, pair) in (2..).zip(pins.clone().zip(pins.skip(1))) {
        if let (Some(from), Some(to)) = pair
            && !board.is_edge(from, to)
        {
            let (from, to) = (board.name(from), board.name(to));
            return because(format!(
                "step {step} is wrong: {to} is not one move from {from}, step {}",
                step - 1
            ));
        }
    }
    Ok(())
}

/// The exact search for `pins`, counted from the one at `shift`, unless a simple reason forbids.
fn prepare(
    graph: &StrideGraph,
    pins: &[Option<Cell>],
    shift: usize,
    closed: bool,
    budget: &Budget,
) -> Result<ExactSearch, Halt> {
    exact::fit(graph, budget)?;
    let Survey { colour, alternates, .. } = Survey::new(graph, &[], budget)?;
    let node = |pin: &Option<Cell>| pin.map_or(NONE, |cell| cell.index() as VertexId);
    let mut nodes: Vec<VertexId> = pins.iter().map(node).collect();
    nodes.rotate_left(shift);
    let (first, last) = (pins[shift], pins[(shift + pins.len() - 1) % pins.len()]);
    let ends = Ends { start: first.or(last), end: first.and(last).map(|last| vec![last]), closed };
    rectangles::check(graph.board, &ends)?;
    refute::pockets(&refute::route(graph, &ends, budget)?, &ends, budget)?;
    check_distances(graph, pins, alternates.then_some(&colour), budget)?;
    let known = nodes.iter().position(|&node| node != NONE).expect("a step is given");
    let suits = |step: usize, node: VertexId| {
        let same_colour = colour[node as usize] == colour[nodes[known] as usize];
        [NONE, node].contains(&nodes[step])
            && (!alternates || same_colour == (step % 2 == known % 2))
    };
    let starts = graph.nodes().filter(|&node| suits(0, node)).collect();
    let lasts: Vec<VertexId> =
        if closed { graph.neighbours(nodes[0]).collect() } else { graph.nodes().collect() };
    let lasts = lasts.into_iter().filter(|&node| suits(nodes.len() - 1, node)).collect();
    Ok(ExactSearch::new(&WithHubs::new(graph, starts, lasts)).numbered(&nodes, alternates))
}

/// Checks that each given step can be reached from the one before, and has the right colour.
fn check_distances(
    graph: &StrideGraph,
    pins: &[Option<Cell>],
    colour: Option<&[u8]>,
    budget: &Budget,
) -> Result<(), Halt> {
    let known: Vec<(usize, VertexId)> =
        (1..).zip(pins).filter_map(|(step, &pin)| Some((step, pin?.index() as VertexId))).collect();
    let mut reached = vec![0; graph.len()];
    for (&(from, a), &(to, b)) in known.iter().zip(&known[1..]) {
        budget.check()?;
        let pair = || format!("steps {from} ({}) and {to} ({})", graph.name(a), graph.name(b));
        if colour.is_some_and(|colour| {
            (colour[a as usize] == colour[b as usize]) != (from % 2 == to % 2)
        }) {
            return because(format!(
                "every move changes colour, so one of {} is on the wrong colour",
                pair()
            ));
        }
        let mut frontier = vec![a];
        for _ in from..to {
            frontier = frontier
                .into_iter()
                .flat_map(|node| graph.neighbours(node))
                .filter(|&node| std::mem::replace(&mut reached[node as usize], from) != from)
                .collect();
        }
        if reached[b as usize] != from {
            return because(format!(
                "{} are more than {} apart",
                pair(),
                counted(to - from, "move")
            ));
        }
    }
    Ok(())
}

/// Two complete searches that take turns. The one over edges does best with a few long gaps
/// between the given steps, and clause learning with many short ones.
struct Portfolio<'a> {
    graph: &'a StrideGraph<'a>,
    exact: ExactSearch,
    formula: Option<Formula>,
    /// The completion already found.
    known: Option<Vec<VertexId>>,
    random: Random,
    budget: &'a Budget,
}

impl Portfolio<'_> {
    /// A completion, other than the last one returned.
    fn next(&mut self) -> Result<Option<Vec<VertexId>>, Stop> {
        let task = if self.known.is_some() {
            "looking for another completion"
        } else {
            "completing the tour"
        };
        let mut branches = BRANCHES;
        loop {
            self.budget.report(task, branches, 0);
            match self.turn(branches)? {
                TourVerdict::Tour(path) => {
                    self.exact.exclude(path.clone());
                    self.formula.iter_mut().for_each(|formula| formula.exclude(&path));
                    return Ok(Some(self.known.insert(path).clone()));
                }
                TourVerdict::NoTour => return Ok(None),
                TourVerdict::Undecided => branches += branches / 2,
            }
        }
    }

    fn turn(&mut self, branches: u64) -> Result<TourVerdict, Stop> {
        let verdict = self.exact.run(branches, &mut self.random, self.budget)?;
        if !matches!(verdict, TourVerdict::Undecided) {
            return Ok(verdict);
        }
        let work = branches * BRANCH_WORK * self.graph.len() as u64;
        // The formula waits for a turn that is long enough to pay for writing it.
        if self.formula.is_none()
            && let Some(options) =
                self.exact.candidates((work / OPTION_WORK).min(MOST_OPTIONS) as usize)
        {
            self.budget.fit((options.len() * Formula::bytes(self.graph)) as u64)?;
            let formula = self.formula.insert(Formula::new(self.graph, options, self.budget)?);
            self.known.iter().for_each(|tour| formula.exclude(tour));
        }
        self.formula.as_mut().map_or(Ok(verdict), |formula| formula.run(work, self.budget))
    }
}
