//! `engine levels`.

use movegraph::levels::{Campaign, Difficulty, Generator, Pick, Request};
use movegraph::words::{counted, printable};
use movegraph::{Error, Game, Stop};

use crate::destination::{Contents, Destination, OutputFlag};
use crate::exit::{CommandResult, Exit, need};
use crate::flags::{EndFlags, GameFlag, LimitFlags, PUZZLE_HELP, PuzzleFlags, SeedFlag, one_of};
use crate::input::Argument;
use crate::output::remark;
use crate::{remarks, supervisor};

const PACK: Contents = Contents { clause: "`levels` writes JSON", endings: &["json"] };

/// Write a level pack as JSON: level N is N moves from the goal, with shortest solutions
///
/// With --game tour the levels are those of `engine clues`, rising in grade, and a size has king's
/// moves. `play --pack` and `export --pack` read it. Without --seed the pack is always the same one.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  engine levels hex -o hex.json\n  engine levels fifteen --levels 40 --count 5 --pick tricky\n  engine levels 7x7 --game tour -o hidato.json"
)]
pub(crate) struct Args {
    #[arg(help = PUZZLE_HELP)]
    puzzle: Argument,
    /// The last level [default: the greatest distance on a small board, else up to 60; of tours, 12]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    levels: Option<u32>,
    /// How many positions each level has, where there are so many
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    #[arg(default_value_t = Request::DEFAULT_POSITIONS as u32)]
    count: u32,
    /// Which positions: `tricky` ones need a detour and have few shortest solutions. Either way it
    /// reports how hard each is [default: uniform, with no report]
    #[arg(long, value_name = "HOW", ignore_case = true, value_parser = one_of(Pick::NAMES))]
    pick: Option<Pick>,
    /// Print JSON, as this command always does
    #[arg(long, hide = true)]
    json: bool,
    #[command(flatten)]
    game: GameFlag,
    #[command(flatten)]
    ends: EndFlags,
    #[command(flatten)]
    flags: PuzzleFlags,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    output: OutputFlag,
    #[command(flatten)]
    limits: LimitFlags,
}

pub(super) fn run(args: Args) -> CommandResult {
    args.limits.enforce();
    if args.game.game == Some(Game::Tour) { tours(&args) } else { slides(&args) }
}

fn slides(args: &Args) -> CommandResult {
    if let Some((flag, _)) = args.ends.flags().into_iter().find(|&(_, is_given)| is_given) {
        return Err(Error::new(format!("the sliding game has no {flag}"))
            .fix("leave it out, or add --game tour")
            .into());
    }
    let puzzle = match args.game.game {
        Some(_) => args.flags.open(&args.puzzle)?,
        None => args.flags.open_sliding(&args.puzzle)?,
    };
    let destination = args.output.check(PACK)?;
    let last = args.levels.map(|last| last as usize);
    let request =
        Request::default().levels(last).positions(args.count as usize).seed(args.seed.seed);
    let request = args.pick.map_or(request, |pick: Pick| request.pick(pick).measured());
    let (pack, stop) = need(Generator::new(&puzzle).attempt(&request, &args.limits.rest(None)))?;
    let exit = finish(args, &destination, &pack, stop)?;
    if args.pick.is_some() && args.output.path().is_some() && stop.is_none() {
        report(pack.difficulties());
    }
    Ok(exit)
}

/// Tells the measures of each level's positions, as a table.
fn report(levels: &[Vec<Difficulty>]) {
    remark("level  detour  shortest solutions  decoys");
    for (number, level) in (1..).zip(levels) {
        let detour = span(level, |one: &Difficulty| Some(one.detour as u64));
        let shortest = span(level, |one: &Difficulty| one.shortest);
        let decoys = span(level, |one: &Difficulty| Some(one.decoys as u64));
        remark(&format!("{number:>5}  {detour:>6}  {shortest:>18}  {decoys:>6}"));
    }
}

/// The least and the greatest of one `measure` in a level, with `?` for what was not counted.
fn span(level: &[Difficulty], measure: fn(&Difficulty) -> Option<u64>) -> String {
    let values = || level.iter().map(|one: &Difficulty| measure(one).unwrap_or(u64::MAX));
    let [least, most] = [values().min(), values().max()].map(|value: Option<u64>| match value {
        Some(u64::MAX) | None => "?".to_owned(),
        Some(value) => value.to_string(),
    });
    if least == most { least } else { format!("{least}-{most}") }
}

fn tours(args: &Args) -> CommandResult {
    if args.pick.is_some() {
        let cause = "--pick chooses sliding positions, and the levels of a tour rise by grade";
        return Err(Error::new(cause).fix("leave it out").into());
    }
    args.flags.refuse_for_tours()?;
    let puzzle = args.flags.moves.open(&args.puzzle, "king")?;
    let puzzle = puzzle.with_tour(args.ends.rules_for_new_clues(&puzzle)?);
    let destination = args.output.check(PACK)?;
    let levels = args.levels.map_or(Campaign::DEFAULT_GRADED_LEVELS, |last: u32| last as usize);
    let (seed, limits) = (args.seed.seed.unwrap_or(0), args.limits.rest(None));
    let (pack, stop) =
        need(Campaign::by_grade(&puzzle, levels, args.count as usize, seed, &limits)?)?;
    if stop.is_none() && pack.levels().len() < levels {
        remarks::note(&format!(
            "this board has puzzles for only {}",
            counted(pack.levels().len(), "level")
        ));
    }
    finish(args, &destination, &pack, stop)
}

/// Writes a `pack`, which `stop` may have cut short.
fn finish(
    args: &Args,
    destination: &Destination,
    pack: &Campaign,
    stop: Option<Stop>,
) -> CommandResult {
    supervisor::has_result();
    let levels = pack.levels().len();
    if let Some(stop) = stop {
        return destination.write_unfinished((levels, stop), |out| pack.write_json(out));
    }
    destination.write(|out| pack.write_json(out))?;
    if let Some(path) = args.output.path() {
        remark(&format!(
            "wrote {} to {}",
            counted(levels, "level"),
            printable(&path.display().to_string())
        ));
    }
    Ok(Exit::Done)
}
