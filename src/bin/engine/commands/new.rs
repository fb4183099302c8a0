//! `engine new`.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use clap::ValueEnum;
use movegraph::Error;
use movegraph::studio::Draft;
use movegraph::words::printable;

use crate::flags::unwritable;
use crate::process::exit::{CommandResult, Exit};
use crate::process::output;

/// Start a puzzle file of your own, with comments that explain it
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  engine new flower.toml --grid hex\n  engine new garage.toml --grid blocks"
)]
pub(crate) struct Args {
    /// The file to create, which must not exist yet [default: print the text]
    file: Option<PathBuf>,
    /// The kind of board
    #[arg(long, value_enum, ignore_case = true, default_value_t = Starter::Square)]
    grid: Starter,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Starter {
    /// Squares
    Square,
    /// Hexagons in staggered rows
    Hex,
    /// Hexagons in staggered columns
    HexFlat,
    /// Rows of triangles
    Triangle,
    /// Layers of squares
    Layers,
    /// Named cells and edges, with no grid
    Graph,
    /// Squares, with blocks of several cells as in Klotski
    Blocks,
}

impl Starter {
    fn text(self, name: &str) -> String {
        let kind = self.to_possible_value().expect("no kind is hidden");
        Draft::starter(kind.get_name(), name).expect("each kind has a starter").text().to_owned()
    }
}

/// `path` as it can be typed in a shell.
fn shell_word(path: &str) -> String {
    let is_plain = path.chars().all(|c| c.is_alphanumeric() || "._-/\\:".contains(c));
    if is_plain { path.to_owned() } else { format!("'{}'", path.replace('\'', "'\\''")) }
}

pub(super) fn run(args: Args) -> CommandResult {
    let Some(mut path) = args.file.filter(|path| path.as_os_str() != "-") else {
        output::print(|out| out.write_all(args.grid.text("My puzzle").as_bytes()))?;
        return Ok(Exit::Done);
    };
    if path.extension().is_none() {
        path.set_extension("toml");
    }
    let shown = printable(&path.display().to_string());
    let mut file = File::create_new(&path).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => {
            Error::new(format!("{shown} already exists")).fix("choose another name")
        }
        _ => unwritable(&path, &error),
    })?;
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    if let Err(error) = file.write_all(args.grid.text(&name).as_bytes()) {
        // Half a starter would only block the next attempt.
        let _ = fs::remove_file(&path);
        return Err(unwritable(&path, &error).into());
    }
    output::print(|out| {
        let word = shell_word(&shown);
        writeln!(out, "Wrote {shown}. Draw your own board in it with any text editor, and run:")?;
        writeln!(out, "  engine check --watch {word}   # draws and checks it on every save")?;
        writeln!(out, "  engine play {word}            # plays it")
    })?;
    Ok(Exit::Done)
}
