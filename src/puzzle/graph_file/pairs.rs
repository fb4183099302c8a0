//! The formats with an edge on each line: the names of its two cells, and then anything.

use super::{GraphDraft, lines, on_line};
use crate::error::{Error, Result};
use crate::words::quoted;

/// What the first two columns are called, where a row names them.
const HEADINGS: [[&str; 2]; 7] = [
    ["source", "target"],
    ["from", "to"],
    ["src", "dst"],
    ["node1", "node2"],
    ["node_1", "node_2"],
    ["id1", "id2"],
    ["id_1", "id_2"],
];

/// So many rows may stand above that one.
const MOST_TITLE_ROWS: usize = 5;

/// Any columns beyond so many are not looked at.
const MOST_COLUMNS: usize = 64;

/// As NetworkX writes it, with spaces between the columns.
pub(super) fn edge_list(text: &str, draft: &mut GraphDraft) -> Result<()> {
    read(text, draft, |c: char| c.is_whitespace() || c == ',')
}

/// As Gephi or a spreadsheet writes it.
pub(super) fn csv(text: &str, draft: &mut GraphDraft) -> Result<()> {
    read(text, draft, |c: char| matches!(c, ',' | ';' | '\t'))
}

fn read(text: &str, draft: &mut GraphDraft, is_separator: fn(char) -> bool) -> Result<()> {
    let rows = || {
        let split = |(number, line)| (number, fields(line, is_separator));
        let rows = lines(text).filter(|(_, line)| !line.starts_with(['#', '%'])).map(split);
        rows.filter(|(_, fields)| !fields.is_empty())
    };
    // Whether the names in two columns of a row stand in those of no later one, as headings do.
    let stands_alone = |place: usize, row: &[&str], (a, b): (usize, usize)| {
        let is_named =
            |name: Option<&&str>| name.is_some() && [row.get(a), row.get(b)].contains(&name);
        !rows().skip(place + 1).any(|(_, later)| is_named(later.get(a)) || is_named(later.get(b)))
    };
    let width = rows().count().min(MOST_COLUMNS);
    let is_of_a_matrix =
        |row: Vec<&str>| row.len() == width && row.iter().all(|field| ["0", "1"].contains(field));
    if width > 2 && rows().all(|(_, row)| is_of_a_matrix(row)) {
        return Err(Error::new("this looks like an adjacency matrix")
            .fix("save the graph as a list of edges"));
    }
    let named = rows().take(MOST_TITLE_ROWS + 1).enumerate().find_map(|(place, (_, row))| {
        let column =
            |heading: &str| row.iter().position(|field| field.eq_ignore_ascii_case(heading));
        let ends = HEADINGS.iter().find_map(|&[a, b]| column(a).zip(column(b)))?;
        stands_alone(place, &row, ends).then(|| (place, ends, column("type")))
    });
    let numbers = |(_, row): (usize, Vec<&str>)| {
        row.iter().take(2).filter(|field| field.parse::<u64>().is_ok()).count()
    };
    // Words above nothing but numbers are headings too.
    let has_other_header =
        rows().take(2).map(numbers).eq([0, 2]) && rows().skip(1).all(|row| numbers(row) == 2);
    let (titles, (source, target), kind) = named.unwrap_or((has_other_header.into(), (0, 1), None));
    for (_, title) in rows().take(titles) {
        draft.notes.push(format!("skipped the header {}", quoted(&title.join(" "))));
    }
    if let Some((_, first)) = rows().next().filter(|_| named.is_none() && titles == 0 && width > 1)
        && stands_alone(0, &first, (0, 1))
    {
        let first = quoted(&first.join(" "));
        draft.warnings.push(format!(
            "{first} is read as an edge that touches no other; if it is a header, call its columns `Source` and `Target`"
        ));
    }
    for (number, row) in rows().skip(titles + usize::from(named.is_some())) {
        // NetworkX writes an edge's data in braces, straight after its names.
        if is_separator(' ') && row.iter().position(|field| field.starts_with('{')) > Some(2) {
            let error =
                Error::new("there are more than two names").fix("write each name without spaces");
            return on_line(number, Err(error));
        }
        let mut cell = |column: usize| match row.get(column) {
            Some(name) => draft.known(name).map_or_else(|| draft.add_cell(name), Ok),
            None => {
                Err(Error::new("an edge has only one cell").fix("write two names on each line"))
            }
        };
        let (a, b) = (on_line(number, cell(source))?, on_line(number, cell(target))?);
        let kind = kind.and_then(|column: usize| row.get(column));
        draft.join(a, b, kind.is_some_and(|kind: &&str| kind.eq_ignore_ascii_case("directed")));
    }
    Ok(())
}

/// The fields of a line, without their quotes or the empty ones at its end.
fn fields(line: &str, is_separator: fn(char) -> bool) -> Vec<&str> {
    let mut is_quoted = false;
    let separates = move |c: char| {
        is_quoted ^= c == '"';
        !is_quoted && is_separator(c)
    };
    let fields = line.split(separates).map(|field: &str| field.trim().trim_matches('"'));
    // Where spaces separate, several are as good as one.
    let mut fields = Vec::from_iter(
        fields.filter(|field| !(field.is_empty() && is_separator(' '))).take(MOST_COLUMNS),
    );
    while fields.pop_if(|field: &mut &str| field.is_empty()).is_some() {}
    fields
}
