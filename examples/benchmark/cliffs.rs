//! Boards drawn at random: ordinary ones, of which the worst are reported, and some of each kind
//! that is beyond the reach of a proof.

use std::time::Duration;

use movegraph::levels::{Generator, Request};
use movegraph::solve::{Algorithm, Solution, Solver};
use movegraph::{Limits, Puzzle};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use crate::{Options, Result, report, timed};

/// How many of the worst are reported, by each measure.
const WORST: usize = 4;

/// What one board came to.
struct Trial {
    board: String,
    campaign_seconds: f64,
    levels: usize,
    solving_seconds: f64,
    length: usize,
    bound: usize,
}

pub fn run(options: &Options) -> Result {
    ordinary_boards(options)?;
    boards_beyond_proof(options)
}

fn ordinary_boards(options: &Options) -> Result {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let count = if options.long { 120 } else { 18 };
    let trials = (0..count).map(|number: usize| trial(number, &mut random));
    let mut trials = trials.collect::<Result<Vec<Trial>>>()?;
    let proven = trials.iter().filter(|trial| trial.length == trial.bound).count();
    println!("  {proven} of {count} uniform positions proven within 5 s");

    trials.sort_by(|a, b| b.campaign_seconds.total_cmp(&a.campaign_seconds));
    for Trial { board, campaign_seconds, levels, .. } in &trials[..WORST] {
        report(&format!("levels: {board}"), *campaign_seconds, &format!("{levels} levels"));
    }
    trials.sort_by_key(|trial| std::cmp::Reverse(100 * trial.length / trial.bound));
    for Trial { board, solving_seconds, length, bound, .. } in &trials[..WORST] {
        report(
            &format!("auto: {board}"),
            *solving_seconds,
            &format!("{length} slides, at least {bound}"),
        );
    }
    Ok(())
}

fn boards_beyond_proof(options: &Options) -> Result {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    for number in 0..if options.long { 60 } else { 12 } {
        let (board, puzzle) = match number % 6 {
            0 => streets(&mut random),
            1 => sparse(SparseGoal::Numbered, &mut random),
            2 => sparse(SparseGoal::Colours, &mut random),
            3 => sparse(SparseGoal::Wildcards, &mut random),
            4 => runs(&mut random),
            _ => first_rows(&mut random),
        }?;
        let (Solution { length, lower_bound, .. }, seconds) = solve(&board, &puzzle, number)?;
        report(&board, seconds, &format!("{length} moves, at least {lower_bound}"));
    }
    Ok(())
}

fn within(seconds: u64) -> Limits {
    Limits::default().time(Duration::from_secs(seconds)).memory(2 << 30)
}

/// What `auto` makes of a uniform position in 5 s, and the seconds that it took.
fn solve(board: &str, puzzle: &Puzzle, seed: usize) -> Result<(Solution, f64)> {
    let position = puzzle.shuffles(seed as u64)?.next().ok_or("shuffles never end")?;
    let solver = Solver::new(puzzle).with_cache(None);
    let (outcome, seconds) = timed(|| solver.solve(&position, Algorithm::Auto, &within(5)));
    Ok((outcome.found().ok_or_else(|| format!("{board} was not solved"))?, seconds))
}

/// A campaign that takes over 30 s counts as having no levels.
fn trial(number: usize, random: &mut impl RngExt) -> Result<Trial> {
    let (board, puzzle) = draw(number, random)?;
    let generator = Generator::new(&puzzle).with_cache(None);
    let (pack, campaign_seconds) = timed(|| generator.pack(&Request::default(), &within(30)));
    let (solution, solving_seconds) = solve(&board, &puzzle, number)?;
    Ok(Trial {
        board,
        campaign_seconds,
        levels: pack.found().map_or(0, |pack| pack.levels().len()),
        solving_seconds,
        length: solution.slides.len(),
        bound: solution.lower_bound,
    })
}

/// A board of up to 100 cells, of each kind in turn, and a few words that tell it.
fn draw(number: usize, random: &mut impl RngExt) -> Result<(String, Puzzle)> {
    let (width, height) = (random.random_range(4..=9), random.random_range(4..=8));
    let map = |is_cell: &dyn Fn(usize, usize) -> bool| map(width, height, is_cell);
    let (kind, keys, fewest_blanks) = match number % 6 {
        0 => ("squares", map(&|_, _| true), 1),
        1 => ("knights", map(&|_, _| true) + "\nmoves = 'knight'", 1),
        2 => ("hexagons", format!("grid = 'hex'\nwidth = {width}\nheight = {height}"), 1),
        3 => ("rooms", map(&|x, y| x != width / 2 || y == 1), 3),
        4 => ("tubes", map(&|x, y| y == 0 || x % 2 == 0), height + 2),
        _ => (
            "two rings",
            map(&|x, y| [0, width / 2, width - 1].contains(&x) || [0, height - 1].contains(&y)),
            1,
        ),
    };
    let puzzle = Puzzle::parse(&format!("[board]\n{keys}"))?;
    let blanks = fewest_blanks + [0, 0, 1, 3][random.random_range(0..4)];
    let tokens = puzzle.board().len().saturating_sub(blanks).max(2);
    let labels = [2, 3, 5, tokens, tokens][random.random_range(0..5)].min(tokens);
    let label = |cell: usize| {
        if cell < tokens { format!("t{}", cell * labels / tokens) } else { "_".into() }
    };
    let goal = Vec::from_iter((0..puzzle.board().len()).map(label)).join(" ");
    Ok((
        format!("{kind} {width}x{height}, labels: {labels}, blanks: {blanks}"),
        puzzle.with_goal(&goal)?,
    ))
}

/// The key `map` of a board that has the cells for which `is_cell(x, y)` holds.
fn map(width: usize, height: usize, is_cell: impl Fn(usize, usize) -> bool) -> String {
    let row = |y: usize| (0..width).map(|x| if is_cell(x, y) { 'o' } else { '.' }).collect();
    format!("map = '''\n{}'''", (0..height).map(row).collect::<Vec<String>>().join("\n"))
}

/// Streets one cell wide, round a grid of blocks, with a few blanks.
fn streets(random: &mut impl RngExt) -> Result<(String, Puzzle)> {
    let (columns, rows) = (random.random_range(3..=5), random.random_range(1..=3));
    let (across, down) = (random.random_range(3..=5), random.random_range(3..=5));
    let (width, height) = (columns * across + 1, rows * down + 1);
    let map = map(width, height, |x, y| x % across == 0 || y % down == 0);
    let puzzle = Puzzle::parse(&format!("[board]\n{map}"))?;
    let blanks = [1, 1, 2, 3][random.random_range(0..4)];
    let mut goal = Vec::from_iter((1..=puzzle.board().len() - blanks).map(|n| n.to_string()));
    goal.resize(puzzle.board().len(), "_".into());
    Ok((
        format!("streets {width}x{height}, blocks: {columns}x{rows}, blanks: {blanks}"),
        puzzle.with_goal(&goal.join(" "))?,
    ))
}

#[derive(Clone, Copy, Debug)]
enum SparseGoal {
    Numbered,
    /// There are four labels.
    Colours,
    /// Only half of the tokens have a home.
    Wildcards,
}

/// An open square, or rooms with a door in each wall. Up to half of the cells hold a token, and the
/// homes are scattered.
fn sparse(kind: SparseGoal, random: &mut impl RngExt) -> Result<(String, Puzzle)> {
    let (side, has_rooms) = (6 * random.random_range(3..=4) - 1, random.random_bool(0.5));
    let is_wall = |x: usize, y: usize| has_rooms && x % 6 == 5 && y % 6 != 2;
    let board = format!("[board]\n{}", map(side, side, |x, y| !is_wall(x, y) && !is_wall(y, x)));
    let cells = Puzzle::parse(&board)?.board().len();
    let percent = [10, 30, 50][random.random_range(0..3)];
    let tokens = cells * percent / 100;
    let mut numbers = Vec::from_iter(0..cells);
    numbers.shuffle(random);
    let label = |number: usize| match kind {
        _ if number >= tokens => "_".into(),
        SparseGoal::Colours => format!("t{}", number % 4),
        _ => format!("t{number}"),
    };
    let wanted = |number: usize| match kind {
        SparseGoal::Wildcards if number >= tokens / 2 => "?".into(),
        _ => label(number),
    };
    let start = Vec::from_iter((0..cells).map(label)).join(" ");
    let goal = Vec::from_iter(numbers.into_iter().map(wanted)).join(" ");
    let plan = if has_rooms { "rooms" } else { "open" };
    Ok((
        format!("sparse {plan} {side}x{side}, {percent}% filled, {kind:?}").to_lowercase(),
        Puzzle::parse(&format!("{board}\n[tokens]\nstart = '{start}'\ngoal = '{goal}'"))?,
    ))
}

/// A numbered rectangle on which moves are counted in runs.
fn runs(random: &mut impl RngExt) -> Result<(String, Puzzle)> {
    let (width, height) = (random.random_range(5..=7), random.random_range(5..=6));
    let file = format!("[board]\nwidth = {width}\nheight = {height}\n[tokens]\nmetric = 'run'");
    Ok((format!("runs {width}x{height}"), Puzzle::parse(&file)?))
}

/// A numbered square of which only the first row or two must be put in order.
fn first_rows(random: &mut impl RngExt) -> Result<(String, Puzzle)> {
    let (side, rows) = (random.random_range(6..=9), random.random_range(1..=2));
    let mut goal = Vec::from_iter((1..=rows * side).map(|number: usize| number.to_string()));
    goal.resize(side * side, "?".into());
    let puzzle = Puzzle::parse(&format!("[board]\nwidth = {side}\nheight = {side}"))?;
    Ok((format!("wildcards {side}x{side}, rows named: {rows}"), puzzle.with_goal(&goal.join(" "))?))
}
