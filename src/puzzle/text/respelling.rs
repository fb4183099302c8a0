//! Other spellings of a text, to try when it makes no sense as it stands.
//!
//! Each takes as many bytes as the text, so a place in one is the same place in the other.

use super::sheet::is_rule;

/// `text` with typographic boxes, quotes, commas and invisible spaces in ASCII, and braces as
/// brackets, if it has any.
pub(super) fn in_ascii(text: &str) -> Option<String> {
    let plain = |c: char| match c {
        '│' | '┃' | '║' => Some(" | "),
        // The sides of triangles.
        '╱' | '╲' => Some("   "),
        '─'..='╿' => Some("---"),
        '“' | '”' | '‘' | '’' => Some("'''"),
        '{' => Some("["),
        '}' => Some("]"),
        '，' | '、' => Some(",  "),
        '\u{200b}' | '\u{feff}' => Some("   "),
        _ => None,
    };
    text.chars().find_map(plain)?;
    let pieces = text.split_inclusive(|_: char| true);
    Some(pieces.map(|piece| piece.chars().find_map(plain).unwrap_or(piece)).collect())
}

/// `text` with the two other meanings of a dash spelled out, if it has either: `1-2-3` becomes
/// `1 2 3`, and `-- -- --`, which would pass for the rule of a box, becomes a row of blanks.
pub(super) fn with_plain_dashes(text: &str) -> Option<String> {
    let respelled = |line: &str| {
        let is_row_of_blanks = is_rule(line) && line.split_whitespace().all(|word| word == "--");
        if is_row_of_blanks { line.replace("--", "- ") } else { without_joining_dashes(line) }
    };
    let plain: String = text.split_inclusive(['\n', '\r']).map(respelled).collect();
    (plain != text).then_some(plain)
}

/// `line` with a space for each dash that stands between two fields.
fn without_joining_dashes(line: &str) -> String {
    let is_in_field = |c: char| c.is_alphanumeric() || "_*.?".contains(c);
    let joins =
        |at: usize| line[..at].ends_with(is_in_field) && line[at + 1..].starts_with(is_in_field);
    line.char_indices().map(|(at, c)| if c == '-' && joins(at) { ' ' } else { c }).collect()
}
