//! Ordinary boards, drawn at random, and those on which the engine does worst.

use std::time::Duration;

use movegraph::levels::{Generator, Request};
use movegraph::solve::{Algorithm, Solver};
use movegraph::{Limits, Puzzle};
use rand::rngs::Xoshiro256PlusPlus;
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
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let count = if options.long { 120 } else { 18 };
    let trials = (0..count).map(|number: usize| trial(number, &mut random));
    let mut trials = trials.collect::<Result<Vec<Trial>>>()?;
    let proven = trials.iter().filter(|trial| trial.length == trial.bound).count();
    println!("  {proven} of {count} uniform positions proven within 5 s");

    trials.sort_by(|a: &Trial, b: &Trial| b.campaign_seconds.total_cmp(&a.campaign_seconds));
    for Trial { board, campaign_seconds, levels, .. } in &trials[..WORST] {
        report(&format!("levels: {board}"), *campaign_seconds, &format!("{levels} levels"));
    }
    trials.sort_by_key(|trial: &Trial| std::cmp::Reverse(100 * trial.length / trial.bound));
    for Trial { board, solving_seconds, length, bound, .. } in &trials[..WORST] {
        report(
            &format!("auto: {board}"),
            *solving_seconds,
            &format!("{length} slides, at least {bound}"),
        );
    }
    Ok(())
}

/// A campaign that takes over 30 s counts as having no levels.
fn trial(number: usize, random: &mut impl RngExt) -> Result<Trial> {
    let (board, puzzle) = draw(number, random)?;
    let within =
        |seconds: u64| Limits::default().time(Duration::from_secs(seconds)).memory(2 << 30);
    let generator = Generator::new(&puzzle).with_cache(None);
    let (pack, campaign_seconds) = timed(|| generator.pack(&Request::default(), &within(30)));
    let position = puzzle.shuffles(number as u64)?.next().ok_or("shuffles never end")?;
    let solver = Solver::new(&puzzle).with_cache(None);
    let (outcome, solving_seconds) = timed(|| solver.solve(&position, Algorithm::Auto, &within(5)));
    let solution = outcome.found().ok_or_else(|| format!("{board} was not solved"))?;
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
    let map = |is_cell: &dyn Fn(usize, usize) -> bool| {
        let row = |y: usize| (0..width).map(|x| if is_cell(x, y) { 'o' } else { '.' }).collect();
        format!("map = '''\n{}'''", (0..height).map(row).collect::<Vec<String>>().join("\n"))
    };
    let (kind, keys, fewest_blanks) = match number % 6 {
        0 => ("squares", map(&|_, _| true), 1),
        1 => ("knights", map(&|_, _| true) + "\nmoves = 'knight'", 1),
        2 => ("hexagons", format!("grid = 'hex'\nwidth = {width}\nheight = {height}"), 1),
        3 => ("rooms", map(&|x, y| x != width / 2 || y == 1), 3),
        4 => ("tubes", map(&|x, y| y == 0 || x % 2 == 0), height + 2),
        _ => (
            "streets",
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
