//! `engine studio`.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::{env, fs};

use movegraph::solve::Cache;
use movegraph::studio::{self, Draft};
use movegraph::words::printable;
use movegraph::{Error, PuzzleName};

use crate::flags::{Contents, Destination, Inputs, OutputFlag, unwritable};
use crate::process::exit::{CommandResult, Exit};
use crate::process::output;

/// Open the studio in your browser: play, have your own puzzle solved, or make one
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

/// Browsers that come as snaps, under the names of their commands.
const SNAP_BROWSERS: [&str; 5] = ["firefox", "chromium", "brave", "opera", "vivaldi"];

/// Ends the page that this command opens, to tell it from a file of the user's own.
const SIGNATURE: &str = "<!-- `engine studio` wrote this file, and replaces it each time. -->\n";

pub(super) fn run(args: Args, inputs: &mut Inputs) -> CommandResult {
    let draft = args.puzzle.map(|name| match PuzzleName::new(&name) {
        PuzzleName::File(path) => inputs.file(path, Draft::load),
        PuzzleName::Size(_) | PuzzleName::Bundled(_) => Draft::bundled(&name.to_string_lossy()),
    });
    let draft = draft.transpose()?;
    if args.output.is_given() {
        args.output.check(STUDIO, inputs)?.write(|out| studio::write(out, draft.as_ref()))?;
        return Ok(Exit::Done);
    }
    let path = place_for_page()?;
    Destination::File(path.clone()).write(|out| {
        studio::write(out, draft.as_ref())?;
        out.write_all(SIGNATURE.as_bytes())
    })?;
    if open::that_detached(&path).is_err() {
        output::warn("no browser could be started, so open the file yourself");
    }
    output::print(|out| writeln!(out, "The studio is {}", shown(&path)))?;
    Ok(Exit::Done)
}

/// Where to write the page that is opened. Firefox keeps drafts by the page's path, so that path
/// must not change for anyone who has used it.
///
/// It is in the cache, unless the browser may be a snap. A snap reads neither hidden folders nor the
/// temporary one, so it never opened that page and has no drafts there to lose.
fn place_for_page() -> Result<PathBuf, Error> {
    let folder = Cache::standard().map_or_else(env::temp_dir, |cache| cache.folder().to_owned());
    let cached = folder.join("studio.html");
    let Some(home) = env::home_dir().filter(|_| has_snap_browser()) else {
        fs::create_dir_all(&folder).map_err(|error| unwritable(&cached, &error))?;
        return Ok(cached);
    };
    let visible = home.join("movegraph-studio.html");
    match fs::read(&visible) {
        Ok(page) if page.ends_with(SIGNATURE.as_bytes()) => {}
        Err(error) if error.kind() == ErrorKind::NotFound => {}
        _ => {
            let cause = format!("will not replace {}: it is a file of your own", shown(&visible));
            return Err(Error::new(cause).fix("rename it, or write the studio elsewhere with -o"));
        }
    }
    if cached.exists() {
        output::note(&format!(
            "if you made drafts in a Firefox that was not installed as a snap, it still has them at {}",
            shown(&cached)
        ));
    }
    Ok(visible)
}

fn has_snap_browser() -> bool {
    env::split_paths(&env::var_os("PATH").unwrap_or_default())
        .filter(|folder| folder.ends_with("snap/bin"))
        .any(|folder| SNAP_BROWSERS.iter().any(|name| folder.join(name).exists()))
}

fn shown(path: &Path) -> String {
    printable(&path.display().to_string())
}
