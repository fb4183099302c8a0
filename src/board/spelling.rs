//! How a cell's name is spelt among other words: in double quotes if it holds a space or a mark.

use std::borrow::Cow;

use crate::caps;
use crate::error::{Error, Result};
use crate::words::quoted;

/// These separate things in positions and solutions, or are kept for later use.
const RESERVED: &str = ",;/|+-#:?[]()\"'";

/// Whether `c` cannot stand in a bare word.
fn is_barred(c: char) -> bool {
    c.is_whitespace() || c.is_control() || c == '\u{feff}' || RESERVED.contains(c)
}

/// Whether `word` can be written bare, as a label must be. Messages call it a `what`.
pub(crate) fn check_word(word: &str, what: &str) -> Result<()> {
    caps::LABEL.admit(word.chars().count() as u64)?;
    let cause = match word.chars().find(|&c| is_barred(c)) {
        Some(c) => format!("the {what} {} holds {c:?}", quoted(word)),
        None if word.is_empty() => format!("a {what} is empty"),
        None => return Ok(()),
    };
    Err(Error::new(cause)
        .fix(format!("write it without spaces, control characters or any of {RESERVED}")))
}

pub(crate) fn needs_quotes(name: &str) -> bool {
    name.contains(is_barred)
}

/// `name` as it stands among other words. Within quotes, a quote is doubled, as in CSV.
pub(crate) fn written(name: String) -> String {
    if needs_quotes(&name) { format!("\"{}\"", name.replace('"', "\"\"")) } else { name }
}

/// The name that a [`written`] word stands for.
pub(crate) fn unquoted(word: &str) -> Cow<'_, str> {
    let inner = word.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inner.map_or(word.into(), |inner| inner.replace("\"\"", "\"").into())
}

/// The names in a `list` of [`written`] ones with a space between each two.
pub(crate) fn names_in(list: &str) -> impl Iterator<Item = Cow<'_, str>> {
    let mut is_quoted = false;
    let separates = move |c: char| {
        is_quoted ^= c == '"';
        c == ' ' && !is_quoted
    };
    list.split(separates).map(unquoted)
}

/// The name of a Python tuple of numbers and strings, if `text` is one: `(0, 1)` is `0_1`.
pub(crate) fn tuple_name(text: &str) -> Option<String> {
    fn item(text: &str) -> Option<&str> {
        let string = text.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\''));
        string.or_else(|| text.parse::<f64>().is_ok().then_some(text))
    }
    let inner = text.strip_prefix('(')?.strip_suffix(')').filter(|inner| inner.contains(','))?;
    let items = inner.split(',').map(|item| item.trim_matches([' ', '(', ')']));
    let items: Option<Vec<&str>> = items.filter(|item| !item.is_empty()).map(item).collect();
    Some(items?.join("_")).filter(|name| !name.is_empty())
}
