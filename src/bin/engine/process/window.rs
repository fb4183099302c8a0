//! The terminal that stdout may be: its width and its colours. What goes to a pipe or a file is left as it is.

use std::env;
use std::io::{self, IsTerminal};

use anstyle::Style;
use ratatui::crossterm::terminal;
use unicode_width::UnicodeWidthStr;

/// The width of a terminal that reports none.
const USUAL_COLUMNS: u16 = 80;

/// Whether a person reads stdout.
pub(crate) fn is_terminal() -> bool {
    io::stdout().is_terminal()
}

/// The width of stdout, if it is a terminal.
pub(crate) fn columns() -> Option<usize> {
    let reported = || terminal::size().ok().map(|(columns, _)| columns).filter(|&width| width > 0);
    is_terminal().then(|| reported().unwrap_or(USUAL_COLUMNS).into())
}

pub(crate) fn has_colour() -> bool {
    is_terminal()
        && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// `text` in `style`, if stdout has colours.
pub(crate) fn paint(text: &str, style: Style) -> String {
    if has_colour() { format!("{style}{text}{style:#}") } else { text.to_owned() }
}

/// Writes `caption` and then `items`, each after a space. On a terminal, lines break between items, and the later
/// lines are indented as far as the caption reaches.
pub(crate) fn write_list(
    out: &mut dyn io::Write,
    caption: &str,
    items: impl Iterator<Item = impl AsRef<str>>,
) -> io::Result<()> {
    let (columns, indent) = (columns().unwrap_or(usize::MAX), visible_width(caption));
    let mut used = indent;
    write!(out, "{caption}")?;
    for item in items {
        let width = item.as_ref().width() + 1;
        if used > indent && used + width >= columns {
            write!(out, "\n{:indent$}", "")?;
            used = indent;
        }
        write!(out, " {}", item.as_ref())?;
        used += width;
    }
    writeln!(out)
}

/// `text` with its lines broken between words, if stdout is a terminal.
pub(crate) fn wrapped(text: &str) -> String {
    let Some(columns) = columns() else { return text.to_owned() };
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.width() + 1 + word.width() < columns => *line += &format!(" {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    lines.join("\n")
}

/// The columns that `text` takes, not counting the codes that [`paint`] has added.
pub(crate) fn visible_width(text: &str) -> usize {
    let mut pieces = text.split('\x1b');
    let first = pieces.next().map_or(0, str::width);
    first
        + pieces
            .map(|piece| piece.split_once('m').map_or(0, |(_, rest)| rest.width()))
            .sum::<usize>()
}
