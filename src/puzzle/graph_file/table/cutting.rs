//! Cuts the text of a table into rows of fields.
//!
//! A table has one separator. It is one that divides most rows, and of several, one that leaves some
//! name at both ends of edges. So the tab in `a<TAB>b,c` among rows with commas is part of a name.

use std::cmp::Reverse;

use super::Hint;
use super::rows::{NameSet, Row, is_whole, names_in, plain, shares_with_next};
use crate::board::spelling;
use crate::caps;
use crate::error::{Error, Result};
use crate::puzzle::graph_file::{all_lines, lines, on_line};
use crate::puzzle::text::check_for_spreadsheet_error;

/// Where several fit alike, the earliest is taken.
const SEPARATORS: [char; 5] = ['\t', ';', ',', '|', ' '];
/// How many rows are sampled to choose the separator.
const SAMPLE: usize = 1000;

pub(super) struct Table {
    pub(super) rows: Vec<Row>,
    /// Whether spaces separate the fields.
    pub(super) is_spaced: bool,
    /// Whether commas separate the fields, or the file's name says that a spreadsheet could have
    /// written it.
    pub(super) is_csv: bool,
    /// Whether the file's name or form says that each row is a cell and its neighbours.
    pub(super) holds_neighbours: bool,
    /// Whether the first row has an edge's data in braces, and so is no header.
    pub(super) begins_with_an_edge: bool,
}

impl Table {
    pub(super) fn cut(text: &str, hint: Hint) -> Result<Self> {
        let Tidied { text: tidy, lines_with_data } = Tidied::new(text);
        let lists = without_colons(&tidy);
        let tidy = lists.as_ref().unwrap_or(&tidy);
        let separator = separator(tidy, hint);
        let mut rows = rows(tidy, separator, usize::MAX)?;
        drop_empty_columns(&mut rows);

        let has_data = |row: &Row| lines_with_data.binary_search(&row.line).is_ok();
        // NetworkX heads its lists of neighbours, and no other table, with the time.
        let is_dated = lines(text).take(2).any(|(_, line)| line.starts_with("# GMT "));
        // NetworkX never quotes a name, so a name that holds the separator is split into several
        // fields.
        let heads = if is_dated { names_in(&rows, &[0]) } else { NameSet::default() };
        let is_broken = |row: &&Row| match has_data(row) {
            true => row.width() != 2,
            false => is_dated && !row.filled_from(1).all(|name| heads.contains(&plain(name))),
        };
        if let Some(row) = rows.iter().find(is_broken) {
            let error = Error::new(format!("the names in {} cannot be told apart", row.quoted()))
                .fix("put each in double quotes, or save the graph as GraphML");
            return on_line(row.line, Err(error));
        }
        Ok(Self {
            is_spaced: separator == ' ',
            is_csv: separator == ',' || hint == Hint::Spreadsheet,
            holds_neighbours: hint == Hint::Neighbours || lists.is_some() || is_dated,
            begins_with_an_edge: rows.first().is_some_and(has_data),
            rows,
        })
    }
}

/// A text made fit for a reader of CSV, line for line. Its comments are gone, and so is the data that
/// NetworkX writes in braces. A tuple such as `(0, 1)` is in quotes.
struct Tidied {
    text: String,
    /// The lines that had data in braces, in ascending order.
    lines_with_data: Vec<usize>,
}

impl Tidied {
    fn new(text: &str) -> Self {
        let is_an_error = |field: &str| check_for_spreadsheet_error(field).is_err();
        // A line such as `#b,c` is no comment if `#b` is a name elsewhere, as in `a,#b`.
        let is_a_tag = |field: &str| {
            field.strip_prefix('#').is_some_and(|rest| rest.starts_with(char::is_alphanumeric))
                && !is_an_error(field)
        };
        let has_tags = lines(text).any(|(_, line)| {
            let mut fields = line.split(SEPARATORS).filter(|field| !field.is_empty());
            fields.next().is_some_and(|first| first != "#" && !first.starts_with('%'))
                && fields.next().is_some_and(is_a_tag)
        });
        let is_a_comment = |line: &str| {
            let is_a_name = has_tags && is_a_tag(line);
            (line.starts_with(['#', '%']) && !is_a_name && !is_an_error(line))
                || line.starts_with("```")
                || line.trim_start_matches('"').starts_with("sep=")
        };
        let mut tidied =
            Self { text: String::with_capacity(text.len()), lines_with_data: Vec::new() };
        let mut is_quoted = false;
        for (number, line) in all_lines(text) {
            if is_quoted || !is_a_comment(line.trim_start()) {
                tidied.add_line(number, line, &mut is_quoted);
            }
            tidied.text.push('\n');
        }
        tidied
    }

    fn add_line(&mut self, number: usize, line: &str, is_quoted: &mut bool) {
        let ends_in_a_brace = line.trim_end().ends_with('}');
        let mut rest = line;
        while let Some(c) = rest.chars().next() {
            let before = &line[..line.len() - rest.len()];
            let begins_a_field = !*is_quoted && (before.is_empty() || before.ends_with(SEPARATORS));
            match c {
                '{' if begins_a_field && ends_in_a_brace && !before.is_empty() => {
                    return self.lines_with_data.push(number);
                }
                '#' if begins_a_field && before.ends_with(' ') && rest.starts_with("# ") => return,
                '(' if begins_a_field && let Some(tuple) = tuple(rest) => {
                    self.open_quote();
                    self.text.extend([tuple, "\""]);
                    rest = &rest[tuple.len()..];
                    continue;
                }
                '"' if begins_a_field => self.open_quote(),
                c => self.text.push(c),
            }
            // A quote within a bare field, as in `5" disk`, opens nothing. A doubled one opens again.
            *is_quoted ^= c == '"' && (*is_quoted || begins_a_field || before.ends_with('"'));
            rest = &rest[c.len_utf8()..];
        }
    }

    /// CSV knows a quote only straight after a separator, so the space goes from `a, "b"`.
    fn open_quote(&mut self) {
        let before = self.text.trim_end_matches(' ');
        if before.ends_with([',', ';', '\n']) {
            self.text.truncate(before.len());
        }
        self.text.push('"');
    }
}

/// The tuple that `text` begins with, if it is a whole field.
fn tuple(text: &str) -> Option<&str> {
    let mut depth = 0_usize;
    let (end, _) = text.char_indices().take(caps::NAME.most as usize).find(|&(_, c)| {
        depth = depth + usize::from(c == '(') - usize::from(c == ')');
        depth == 0
    })?;
    let (tuple, rest) = text.split_at(end + 1);
    let is_a_field = (rest.is_empty() || rest.starts_with(SEPARATORS)) && !tuple.contains('"');
    (is_a_field && spelling::tuple_name(tuple).is_some()).then_some(tuple)
}

/// If every line of `text` is one such as `a: b c` or `a: [b, c]`, the same as a plain table.
fn without_colons(text: &str) -> Option<String> {
    let separator = if text.contains(',') { "," } else { " " };
    let row = |line: &str| {
        let (name, list) =
            line.split_once(':').filter(|(name, _)| !name.contains([',', ';', '\t']))?;
        let is_a_list = list.is_empty() || list.starts_with([' ', '\t', '[']);
        is_a_list.then(|| [name, separator, &list.replace(['[', ']', '\'', ';'], "")].concat())
    };
    let rows = text
        .lines()
        .map(|line| if line.trim().is_empty() { Some(String::new()) } else { row(line) });
    Some(rows.collect::<Option<Vec<_>>>()?.join("\n"))
}

fn drop_empty_columns(rows: &mut [Row]) {
    let mut is_used = vec![false; rows.iter().map(Row::width).max().unwrap_or(0)];
    for row in &*rows {
        row.fields
            .iter()
            .zip(&mut is_used)
            .for_each(|(field, is_used)| *is_used |= !field.is_empty());
    }
    for row in rows {
        let mut is_used = is_used.iter();
        row.fields.retain(|_| is_used.next() == Some(&true));
    }
}

fn separator(text: &str, hint: Hint) -> char {
    let fitness = |&separator: &char| {
        let rows = rows(text, separator, SAMPLE).unwrap_or_default();
        let divided = rows.iter().filter(|row| row.width() > 1).count();
        let is_usual = separator != ' ' || hint != Hint::Spreadsheet;
        let is_numbered = rows.len() > 1 && is_whole(&rows[1..], 0);
        let joins = shares_with_next(&rows, 0) || (is_numbered && shares_with_next(&rows, 1));
        let divides_most = is_usual && divided > 0 && 2 * divided >= rows.len();
        let mut fields = rows.iter().flat_map(|row| &row.fields);
        let keeps_quotations = fields.all(|field| field.matches('"').count().is_multiple_of(2));
        Reverse((divided > 0, divides_most, joins, keeps_quotations, is_usual, divided))
    };
    SEPARATORS.into_iter().min_by_key(fitness).unwrap_or(',')
}

/// At most so many of the rows that are not empty.
fn rows(text: &str, separator: char, most: usize) -> Result<Vec<Row>> {
    let spaced = (separator == ' ').then(|| text.replace(['\t', '\u{a0}'], " "));
    let text = spaced.as_deref().unwrap_or(text);
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator as u8);
    let (mut reader, mut record) = (builder.from_reader(text.as_bytes()), csv::StringRecord::new());
    let (mut rows, mut count) = (Vec::new(), 0);
    let unreadable = |error| Error::new(format!("this is not CSV: {error}")).fix("save it again");
    while rows.len() < most && reader.read_record(&mut record).map_err(unreadable)? {
        // The reader's position is that of any empty lines before the record.
        let start = record.position().map_or((1, 0), |at| (at.line() as usize, at.byte() as usize));
        let line =
            start.0 + text.as_bytes()[start.1..].iter().take_while(|&&byte| byte == b'\n').count();
        if reader.position().byte() == text.len() as u64
            && record.iter().next_back().is_some_and(|last| last.ends_with('\n'))
        {
            return on_line(
                line,
                Err(Error::new("a quotation does not end").fix("close it with `\"`")),
            );
        }
        let fields =
            record.iter().map(str::trim).filter(|field| separator != ' ' || !field.is_empty());
        count += fields.clone().count() as u64;
        caps::TABLE_FIELDS.admit(count)?;
        let mut fields = Vec::from_iter(fields.map(str::to_owned));
        while fields.pop_if(|field| field.is_empty()).is_some() {}
        if !fields.is_empty() {
            rows.push(Row { line, fields });
        }
    }
    Ok(rows)
}
