//! `engine studio`.

use std::path::PathBuf;
use std::{env, fs};

use movegraph::solve::Cache;
use movegraph::studio::{self, Draft};
use movegraph::words::printable;

use crate::destination::{self, Contents, Destination, OutputFlag};
use crate::exit::{CommandResult, Exit};
use crate::input;
use crate::{output, remarks};

/// Draw a board in your browser, see at once what it is, and make a game of it
///
/// The studio is one HTML file that needs no server. With -o it is written there and not opened,
/// to keep or to put on any static host.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  engine studio
  engine studio mine.toml
  engine studio -o studio.html")]
pub(crate) struct Args {
    /// A puzzle or graph file, a bundled puzzle, or a size such as 4x4 [default: your last draft]
    puzzle: Option<PathBuf>,
    #[command(flatten)]
    output: OutputFlag,
}

const STUDIO: Contents = Contents { clause: "this writes a page", endings: &["html", "htm"] };

pub(super) fn run(args: Args) -> CommandResult {
    let draft = args.puzzle.map(|path: PathBuf| match path.to_str() {
        Some(word) if !path.is_file() && !word.contains(['.', '/', '\\']) => Draft::bundled(word),
        _ => input::file(&path, Draft::load),
    });
    let draft = draft.transpose()?;
    if args.output.is_given() {
        args.output.check(STUDIO)?.write(|out| studio::write(out, draft.as_ref()))?;
        return Ok(Exit::Done);
    }
    // It is always the same file, since Firefox keeps a storage for each, and the drafts are in that.
    let folder =
        Cache::standard().map_or_else(env::temp_dir, |cache: Cache| cache.folder().to_owned());
    let path = folder.join("studio.html");
    fs::create_dir_all(&folder).map_err(|error| destination::unwritable(&path, &error))?;
    Destination::File(path.clone()).write(|out| studio::write(out, draft.as_ref()))?;
    if open::that_detached(&path).is_err() {
        remarks::warn("no browser could be started, so open the file yourself");
    }
    output::print(|out| writeln!(out, "The studio is {}", printable(&path.display().to_string())))?;
    Ok(Exit::Done)
}
