//! Cuts text into rows of fields, whatever separates them. It knows nothing of the board.

use std::ops::Range;

use crate::error::{Error, Result};

/// Separators of fields, from the loosest binding to the tightest; whitespace is tighter still.
const SEPARATORS: [char; 4] = ['|', ';', ',', '\t'];
const BRACKETS: [char; 4] = ['[', ']', '(', ')'];
const QUOTES: [char; 2] = ['"', '\''];

/// More rows than this above a board are not a title.
pub(super) const TITLE_ROWS: usize = 16;

/// What a spreadsheet writes in place of a value that it cannot work out.
const SPREADSHEET_ERRORS: [&str; 9] =
    ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#SPILL!", "#ERROR!"];

/// Refuses `text` if it begins with one of the [`SPREADSHEET_ERRORS`], and so is neither a comment nor a name.
pub(crate) fn check_for_spreadsheet_error(text: &str) -> Result<()> {
    match SPREADSHEET_ERRORS.iter().find(|&error| text.starts_with(error)) {
        None => Ok(()),
        Some(error) => Err(Error::new(format!("a cell holds a spreadsheet's error, `{error}`"))
            .fix("mend that cell's formula, and save the sheet again")
            .at(0..error.len())),
    }
}

/// Fields side by side. An empty one stood between two separators.
#[derive(Clone, Debug, Default)]
pub(super) struct Row<'a> {
    pub(super) fields: Vec<&'a str>,
    /// The text that it was cut from, with its spacing.
    pub(super) text: &'a str,
    /// The number of its line.
    pub(super) line: usize,
    /// In a drawn box, the number of rules above it.
    pub(super) band: Option<usize>,
}

impl<'a> Row<'a> {
    /// The fields that are not empty.
    pub(super) fn words(&self) -> impl Iterator<Item = &'a str> + Clone {
        self.fields.iter().copied().filter(|field| !field.is_empty())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.words().next().is_none()
    }

    /// Whether it looks like the files that a terminal shows beneath a board. They rise, but begin again at each
    /// layer, and among hexagons each comes twice.
    fn is_of_files(&self) -> bool {
        let is_file = |field: &&str| matches!(field.as_bytes(), [b'A'..=b'Z']);
        self.text.starts_with("   ")
            && matches!(self.fields[..], ["A", _, ..])
            && self.fields.iter().all(is_file)
            && self.fields.is_sorted_by(|a, b| a <= b || *b == "A")
    }

    /// Whether it is the `.1 .2` that a terminal shows beneath the files of layers.
    fn is_of_layers(&self) -> bool {
        (1..).zip(&self.fields).all(|(layer, field)| *field == format!(".{layer}"))
    }

    /// The number that begins it, if that is set off from the rest as a terminal sets off a rank.
    fn rank(&self) -> Option<usize> {
        let first = self.fields.first().filter(|_| self.fields.len() > 1)?;
        let is_set_off = self.text.trim_start().starts_with(&format!("{first}  "));
        first.parse().ok().filter(|&rank| rank > 0 && is_set_off)
    }
}

/// Where a `#` begins a comment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Comments {
    Anywhere,
    /// For labels such as `C#`.
    BetweenWords,
    /// For blocks, among which `#` is a cell too. A comment has a space after its sign, and then some words.
    BeforeWords,
}

impl Comments {
    /// `line` up to its comment, and the comment.
    pub(super) fn split(self, line: &str) -> Result<(&str, &str)> {
        let is_between = |at: usize| {
            let last = line[..at].chars().next_back();
            last.is_none_or(|c| c.is_whitespace() || c == '/' || SEPARATORS.contains(&c))
        };
        let mut signs = line.match_indices('#').map(|(at, _)| at);
        let has_words_after = |at: usize| {
            let rest = line[at..].trim_start_matches('#');
            let mut words = rest.split(|c: char| !c.is_alphanumeric());
            rest.starts_with(char::is_whitespace) && words.any(|word| word.chars().count() > 2)
        };
        let start = signs.find(|&at| match self {
            Self::Anywhere => true,
            Self::BetweenWords => is_between(at),
            Self::BeforeWords => is_between(at) && has_words_after(at),
        });
        let (content, comment) = line.split_at(start.unwrap_or(line.len()));
        check_for_spreadsheet_error(comment)
            .map_err(|error| error.within(0..0, Some(content.len())))?;
        Ok((content, comment))
    }
}

/// Text as rows of fields, less its comments, empty lines and the rules of a box.
#[derive(Clone, Debug, Default)]
pub(super) struct Sheet<'a> {
    /// The whole text. Fields are slices of it, unless a parser had to rewrite them.
    pub(super) text: &'a str,
    pub(super) rows: Vec<Row<'a>>,
    pub(super) comments: Vec<&'a str>,
    /// Those of the JSON object that it came from.
    pub(super) unread_keys: Vec<String>,
    /// Whether its files and ranks, which are dropped, showed a board that is no rectangle of squares.
    pub(super) is_of_another_shape: bool,
}

impl<'a> Sheet<'a> {
    pub(super) fn cut(text: &'a str, comments: Comments) -> Result<Self> {
        let mut cutter = Cutter { sheet: Self { text, ..Self::default() }, ..Cutter::default() };
        for (number, line) in lines(text).enumerate() {
            let place = |error: Error| error.within(0..0, span(text, line).map(|span| span.start));
            let (content, comment) = comments.split(line).map_err(place)?;
            cutter.sheet.comments.extend(Some(comment).filter(|comment| !comment.is_empty()));
            if is_rule(content) {
                cutter.rules += 1;
            } else if !is_fence(content) {
                content.split_inclusive(BRACKETS).for_each(|piece| cutter.add(piece, number));
            }
        }
        let mut sheet = cutter.finish();
        sheet.drop_files_and_ranks();
        sheet.drop_wrapped_tokens();
        Ok(sheet)
    }

    /// Drops the margins of each board that was copied from a terminal, such as the `2`, the `1` and the `A B` of:
    ///
    /// ```text
    /// 2  1 2
    /// 1  3 _
    ///    A B
    /// ```
    fn drop_files_and_ranks(&mut self) {
        let mut end = self.rows.len();
        while let Some(files) = self.rows[..end].iter().rposition(Row::is_of_files) {
            // Read upwards, ranks count from 1. Among flat hexagons each comes twice.
            let mut highest = 0;
            let is_next = |row: &&Row| {
                let rank = row.rank().filter(|&rank| rank == highest || rank == highest + 1);
                rank.inspect(|&rank| highest = rank).is_some()
            };
            end = files - self.rows[..files].iter().rev().take_while(is_next).count();
            if files - end > 1 {
                let has_layers = self.rows.get(files + 1).is_some_and(Row::is_of_layers);
                let names = &self.rows[files].fields;
                let is_full = |row: &Row| row.fields.len() == 1 + names.len();
                self.is_of_another_shape |=
                    !names.is_sorted_by(|a, b| a < b) || !self.rows[end..files].iter().all(is_full);
                self.rows.drain(files..=files + usize::from(has_layers));
                for row in &mut self.rows[end..files] {
                    row.text = &row.text.trim_start()[row.fields.remove(0).len()..];
                }
            }
        }
    }

    /// Drops the further lines of the `Tokens:` in a report of `solve` from a terminal, which look like a board.
    fn drop_wrapped_tokens(&mut self) {
        let find = |caption| self.rows.iter().position(|row| row.fields[0] == caption);
        if let (Some(tokens), Some(length)) = (find("Tokens:"), find("Length:"))
            && tokens < length
        {
            self.rows.drain(tokens + 1..length);
        }
    }

    /// Makes `error` point at `field`, if that stands in the text.
    pub(super) fn blame(&self, error: Error, field: &str) -> Error {
        match span(self.text, field) {
            Some(span) => error.at(span),
            None => error,
        }
    }

    /// Each row before which the sheet may be cut into two boards. The two have equally many rows, but
    /// for their titles.
    pub(super) fn cuts_between_boards(&self) -> impl Iterator<Item = usize> {
        let middle = self.rows.len() / 2;
        let (first, end) = (middle.saturating_sub(TITLE_ROWS), middle + TITLE_ROWS);
        (first.max(1)..end.min(self.rows.len())).filter(|&cut| {
            let [before, after] = [&self.rows[cut - 1], &self.rows[cut]];
            before.line < after.line || after.words().any(|word| word.ends_with(':'))
        })
    }

    /// The same sheet with some of its rows.
    pub(super) fn part(&self, rows: Range<usize>) -> Self {
        Self { text: self.text, rows: self.rows[rows].to_vec(), ..Self::default() }
    }

    /// The same sheet with one row for each band of its box, if the box's cells are several lines
    /// tall. They are if no band has more than one line that holds anything.
    pub(super) fn with_tall_cells(&self) -> Option<Self> {
        let mut rows = Vec::new();
        for band in self.rows.chunk_by(|a, b| a.band.is_some() && a.band == b.band) {
            let mut filled = band.iter().filter(|row| !row.is_empty());
            rows.push(filled.next().unwrap_or(&band[0]));
            if filled.next().is_some() {
                return None;
            }
        }
        (rows.len() < self.rows.len()).then(|| Self {
            text: self.text,
            rows: rows.into_iter().cloned().collect(),
            comments: self.comments.clone(),
            ..Self::default()
        })
    }

    /// Drops a Markdown table's `|-|-|`, which is no row of blanks if there are more than `height`.
    pub(super) fn drop_rule_of_markdown(&mut self, height: usize) {
        let is_in_table = |&y: &usize| self.rows[y].text.trim_start().starts_with('|');
        let table: Vec<usize> = (0..self.rows.len()).filter(is_in_table).collect();
        if table.len() > height && self.rows[table[1]].fields.iter().all(|&field| field == "-") {
            self.rows.remove(table[1]);
        }
    }
}

/// A sheet that is being cut.
#[derive(Default)]
struct Cutter<'a> {
    sheet: Sheet<'a>,
    /// Inside a list a row runs from bracket to bracket, however the lines break.
    unfinished: Row<'a>,
    open_brackets: usize,
    rules: usize,
}

impl<'a> Cutter<'a> {
    /// Takes in a `piece` of a line, which has a bracket at its end or none.
    fn add(&mut self, piece: &'a str, line: usize) {
        let content = piece.strip_suffix(BRACKETS).unwrap_or(piece);
        let is_listed = self.open_brackets > 0;
        let whole = self.sheet.text;
        // In a list, only a quoted field can be empty. The others are where a comma meets a
        // bracket, as in `], [`.
        let is_field = |field: &&str| {
            let is_quoted = |span: Range<usize>| whole[..span.start].ends_with(QUOTES);
            !is_listed || !field.is_empty() || span(whole, field).is_some_and(is_quoted)
        };
        // Tabs on a line of their own are an empty row of a spreadsheet.
        let is_whole_line = |part: &str| part.len() == piece.len() && part.contains('\t');
        let parts =
            content.split('/').filter(|part| !part.trim().is_empty() || is_whole_line(part));
        let rows = parts.flat_map(|part| split(part, 0).into_iter().map(move |row| (part, row)));
        for (index, (text, fields)) in rows.enumerate() {
            if !is_listed || index > 0 {
                self.end_row();
            }
            if self.unfinished.fields.is_empty() {
                let band = Some(self.rules).filter(|&rules: &usize| rules > 0);
                self.unfinished = Row { fields: Vec::new(), text, line, band };
            }
            self.unfinished.fields.extend(fields.into_iter().filter(is_field));
        }
        if content.len() < piece.len() {
            let change = if piece.ends_with(['[', '(']) { 1 } else { -1 };
            self.open_brackets = self.open_brackets.saturating_add_signed(change);
            self.end_row();
        }
    }

    fn end_row(&mut self) {
        let row = std::mem::take(&mut self.unfinished);
        self.sheet.rows.extend(Some(row).filter(|row| !row.fields.is_empty()));
    }

    fn finish(mut self) -> Sheet<'a> {
        self.end_row();
        // What follows the last rule is outside the box.
        let outside = self.sheet.rows.iter_mut().filter(|row| row.band == Some(self.rules));
        outside.for_each(|row| row.band = None);
        self.sheet
    }
}

/// The lines of `text`, however they end. CRLF gives an empty one as well.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.trim_start_matches('\u{feff}').split(['\n', '\r'])
}

/// Where `part` stands in `text`, if it is a slice of it.
pub(super) fn span(text: &str, part: &str) -> Option<Range<usize>> {
    let start = part.as_ptr().addr().checked_sub(text.as_ptr().addr())?;
    Some(start..start + part.len()).filter(|span: &Range<usize>| span.end <= text.len())
}

/// Whether `line` holds no more than a comment, a rule or separators.
pub(super) fn is_void(line: &str, comments: Comments) -> bool {
    let is_separator = |c: char| {
        c.is_whitespace() || c == '/' || [&SEPARATORS[..], &BRACKETS, &QUOTES].concat().contains(&c)
    };
    comments.split(line.trim_start_matches('\u{feff}')).is_ok_and(|(content, _)| {
        content.chars().all(is_separator) || is_rule(content) || is_fence(content)
    })
}

/// Whether `line` is a horizontal rule of a box.
pub(super) fn is_rule(line: &str) -> bool {
    line.chars().all(|c| c.is_whitespace() || "+-=|:".contains(c))
        && ["--", "+", ":-", "-:"].iter().any(|mark| line.contains(mark))
}

/// Whether `line` opens or closes a block of code in Markdown.
fn is_fence(line: &str) -> bool {
    let is_name = |language: &str| language.bytes().all(|byte: u8| byte.is_ascii_lowercase());
    line.strip_prefix("```").is_some_and(is_name)
}

/// The fields of `line`, which holds none of the separators before `level`.
fn split(line: &str, level: usize) -> Vec<Vec<&str>> {
    let Some(&separator) = SEPARATORS.get(level) else {
        // A space in quotes is one empty field.
        let words =
            line.split_whitespace().take(if unquoted(line) == " " { 1 } else { usize::MAX });
        return vec![words.map(unquoted).collect()];
    };
    if !line.contains(separator) {
        return split(line, level + 1);
    }
    let boxed = line.trim().strip_prefix('|').and_then(|rest| rest.strip_suffix('|'));
    let groups = boxed.unwrap_or(line).split(separator).map(|piece| {
        let fields = split(piece.trim(), level + 1).concat();
        if fields.is_empty() { vec![&piece[..0]] } else { fields }
    });
    grouped_in_rows(groups)
}

fn unquoted(word: &str) -> &str {
    word.trim_start_matches(QUOTES).trim_end_matches(QUOTES)
}

/// Groups of fields make a row each if all have several, as in `1 2; 3 _`, and else one row.
pub(super) fn grouped_in_rows<'a>(
    mut groups: impl Iterator<Item = Vec<&'a str>>,
) -> Vec<Vec<&'a str>> {
    let mut rows = Vec::new();
    while let Some(group) = groups.next() {
        if group.len() <= 1 {
            return vec![rows.into_iter().chain([group]).chain(groups).flatten().collect()];
        }
        rows.push(group);
    }
    rows
}
