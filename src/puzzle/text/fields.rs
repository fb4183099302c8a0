//! Cuts text into rows of fields, whatever separates them. It knows nothing of the board.

/// Fields are slices of the text, so that a mistake can be pointed at. An empty one stood
/// between two separators.
pub(super) type Row<'a> = Vec<&'a str>;

/// Separators of fields, from the loosest binding to the tightest; whitespace is tighter still.
const SEPARATORS: [char; 4] = ['|', ';', ',', '\t'];
const BRACKETS: [char; 4] = ['[', ']', '(', ')'];
const QUOTES: [char; 2] = ['"', '\''];

/// The rows of `text`, without comments, empty lines and the rules of a box.
pub(super) fn rows(text: &str) -> Vec<Row<'_>> {
    let lines = text.trim_start_matches('\u{feff}').split(['\n', '\r']);
    let lines =
        lines.map(|line| line.split('#').next().unwrap_or(line)).filter(|line| !is_rule(line));
    let mut rows: Vec<Row> = Vec::new();
    let mut open_brackets: usize = 0;
    // Inside a list a row runs from bracket to bracket, however the lines break.
    let mut unfinished = Row::new();
    for piece in lines.flat_map(|line| line.split_inclusive(BRACKETS)) {
        let content = piece.strip_suffix(BRACKETS).unwrap_or(piece);
        let parts = content.split('/').filter(|part| !part.trim().is_empty());
        for (i, row) in parts.flat_map(|part| split(part, 0)).enumerate() {
            if open_brackets == 0 || i > 0 {
                rows.push(std::mem::take(&mut unfinished));
            }
            // In a list, only a quoted field can be empty. The others are where a comma meets a
            // bracket, as in `], [`.
            let is_quoted = |field: &str| text[..offset(text, field)].ends_with(QUOTES);
            unfinished.extend(
                row.into_iter()
                    .filter(|field| open_brackets == 0 || !field.is_empty() || is_quoted(field)),
            );
        }
        if content.len() < piece.len() {
            let change = if piece.ends_with(['[', '(']) { 1 } else { -1 };
            open_brackets = open_brackets.saturating_add_signed(change);
            rows.push(std::mem::take(&mut unfinished));
        }
    }
    rows.push(unfinished);
    rows.retain(|row| !row.is_empty());
    rows
}

/// Whether `line` holds no more than a comment, a rule or separators.
pub(super) fn is_void(line: &str) -> bool {
    rows(line).iter().flatten().all(|field| field.is_empty())
}

/// Where `field` starts in the `text` that it was cut from.
pub(super) fn offset(text: &str, field: &str) -> usize {
    field.as_ptr().addr() - text.as_ptr().addr()
}

/// Whether `line` is a horizontal rule of a box, or the fence of a block of code.
fn is_rule(line: &str) -> bool {
    if let Some(language) = line.strip_prefix("```") {
        return language.bytes().all(|byte| byte.is_ascii_lowercase());
    }
    line.chars().all(|c| c.is_whitespace() || "+-=|:".contains(c))
        && (line.contains("--") || line.contains('+'))
}

/// `text` with typographic boxes, quotes, commas and invisible spaces in ASCII, if it has any.
/// Each takes as many bytes as before, so places in one text are places in the other.
pub(super) fn in_ascii(text: &str) -> Option<String> {
    let plain = |c: char| match c {
        '│' | '┃' | '║' => Some(" | "),
        '─'..='╿' => Some("---"),
        '“' | '”' | '‘' | '’' => Some("'''"),
        '，' | '、' => Some(",  "),
        '\u{200b}' | '\u{feff}' => Some("   "),
        _ => None,
    };
    text.chars().find_map(plain)?;
    let pieces = text.split_inclusive(|_: char| true);
    Some(pieces.map(|piece| piece.chars().find_map(plain).unwrap_or(piece)).collect())
}

/// The fields of `line`, which holds none of the separators before `level`. They make one row,
/// or several where a separator stands between groups of fields, as in `1 2; 3 _`.
fn split(line: &str, level: usize) -> Vec<Row<'_>> {
    let Some(&separator) = SEPARATORS.get(level) else {
        return vec![
            line.split_whitespace()
                .map(|word| word.trim_start_matches(QUOTES).trim_end_matches(QUOTES))
                .collect(),
        ];
    };
    if !line.contains(separator) {
        return split(line, level + 1);
    }
    let boxed =
        line.trim().strip_prefix(SEPARATORS[0]).and_then(|rest| rest.strip_suffix(SEPARATORS[0]));
    let group = |piece| -> Row {
        let fields: Row = split(str::trim(piece), level + 1).concat();
        if fields.is_empty() { vec![&piece[..0]] } else { fields }
    };
    let groups: Vec<Row> = boxed.unwrap_or(line).split(separator).map(group).collect();
    if groups.iter().all(|group| group.len() > 1) { groups } else { vec![groups.concat()] }
}
