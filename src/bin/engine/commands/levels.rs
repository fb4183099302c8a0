//! `engine levels`.

use movegraph::levels::{Difficulty, Pick, Request};
use movegraph::report::{LevelsQuestion, LevelsReport};
use movegraph::words::{counted, printable};
use movegraph::{Error, Game, Puzzle, Result};

use crate::flags::{
    Argument, Contents, EndFlags, GameFlag, Inputs, KindFlag, LimitFlags, OutputFlag, PUZZLE_HELP,
    PuzzleFlags, SeedFlag, one_of,
};
use crate::process::exit::{CommandResult, Exit};
use crate::process::output::{note, remark};
use crate::process::supervisor;

const PACK: Contents = Contents { clause: "`levels` writes JSON", endings: &["json"] };

/// Write a pack of levels as JSON, in which level N takes exactly N moves
///
/// `play --pack` and `export --pack` read the file. With --game tour, the levels are puzzles of
/// `engine clues` from easy to hard, and a size such as 7x7 gets king's moves. Without --seed,
/// every run writes the same pack.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  engine levels hex -o hex.json\n  engine levels fifteen --levels 40 --count 5 --pick tricky\n  engine levels 7x7 --game tour -o hidato.json"
)]
pub(crate) struct Args {
    #[arg(help = PUZZLE_HELP)]
    puzzle: Argument,
    /// How many levels to write [default: one for each distance from the goal on a small board,
    /// else up to 60; 12 for tours]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    levels: Option<u32>,
    /// How many positions each level has, or fewer if no more exist
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    #[arg(default_value_t = Request::DEFAULT_POSITIONS as u32)]
    count: u32,
    /// Which positions: any, or `tricky` ones, which have few shortest solutions and make a token
    /// move away from its home. Either value also prints how hard each level is [default: uniform, with no report]
    #[arg(long, value_name = "HOW", ignore_case = true, value_parser = one_of(Pick::NAMES))]
    pick: Option<Pick>,
    /// Print JSON, as this command always does
    #[arg(long, hide = true)]
    json: bool,
    #[command(flatten)]
    game: GameFlag,
    #[command(flatten)]
    kind: KindFlag,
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

pub(super) fn run(args: Args, inputs: &mut Inputs) -> CommandResult {
    args.limits.enforce();
    let puzzle = open(&args, inputs)?;
    let destination = args.output.check(PACK, inputs)?;
    let mut question = LevelsQuestion::default();
    question.game = args.game.game.unwrap_or(Game::Slide);
    question.kind = args.kind.kind.unwrap_or_default();
    question.levels = args.levels.map(|last| last as usize);
    question.count = Some(args.count as usize);
    question.pick = args.pick;
    question.seed = args.seed.seed;
    let LevelsReport { pack, stop, note: shortage, .. } =
        question.ask(&puzzle, &args.limits.rest(None))?.into_result()?;
    supervisor::has_result();
    shortage.iter().for_each(|shortage| note(shortage));

    let levels = pack.levels().len();
    if let Some(stop) = stop {
        return destination.write_unfinished((levels, stop), |out| pack.write_json(out));
    }
    destination.write(|out| pack.write_json(out))?;
    if let Some(path) = args.output.path() {
        let path = printable(&path.display().to_string());
        remark(&format!("wrote {} to {path}", counted(levels, "level")));
        if args.pick.is_some() {
            tell_difficulties(pack.difficulties());
        }
    }
    Ok(Exit::Done)
}

/// The puzzle, under the flags of the game that is asked for.
fn open(args: &Args, inputs: &mut Inputs) -> Result<Puzzle> {
    if args.game.game == Some(Game::Tour) {
        args.flags.refuse_for_tours()?;
        let (setup, kind) = (args.flags.setup(&args.puzzle, inputs)?, args.kind.kind);
        return args.ends.options().puzzle_for_new_clues(&setup, kind.unwrap_or_default(), inputs);
    }
    let mut of_tours =
        args.ends.options().end_flags().into_iter().chain([("--kind", args.kind.kind.is_some())]);
    if let Some((flag, _)) = of_tours.find(|&(_, is_given)| is_given) {
        return Err(Error::new(format!("the sliding game has no {flag}"))
            .fix("leave it out, or add --game tour"));
    }
    match args.game.game {
        Some(_) => args.flags.open(&args.puzzle, inputs),
        None => args.flags.open_sliding(&args.puzzle, inputs),
    }
}

/// Tells the measures of each level's positions, as a table.
fn tell_difficulties(levels: &[Vec<Difficulty>]) {
    remark("level  detour  shortest solutions  decoys");
    for (number, level) in (1..).zip(levels) {
        let detour = span(level, |one| Some(one.detour as u64));
        let shortest = span(level, |one| one.shortest);
        let decoys = span(level, |one| Some(one.decoys as u64));
        remark(&format!("{number:>5}  {detour:>6}  {shortest:>18}  {decoys:>6}"));
    }
}

/// The least and the greatest of one `measure` in a level, with `?` for what was not counted.
fn span(level: &[Difficulty], measure: fn(&Difficulty) -> Option<u64>) -> String {
    let values = || level.iter().map(|one| measure(one).unwrap_or(u64::MAX));
    let [least, most] = [values().min(), values().max()].map(|value| match value {
        Some(u64::MAX) | None => "?".to_owned(),
        Some(value) => value.to_string(),
    });
    if least == most { least } else { format!("{least}-{most}") }
}
