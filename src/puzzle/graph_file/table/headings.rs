//! What the words of a header say of its columns.

use super::rows::Row;

/// What the two ends of an edge are called. A heading may hold further words, as `from_city` does.
const END_HEADINGS: [[&str; 2]; 7] = [
    ["source", "target"],
    ["from", "to"],
    ["src", "dst"],
    ["src", "dest"],
    ["source", "destination"],
    ["origin", "destination"],
    ["origin", "dest"],
];

/// The ends may also be one of these with 1 and with 2, as `node_1` and `node_2` are.
const NUMBERED_HEADINGS: [&str; 6] = ["node", "id", "vertex", "v", "var", "x"];

/// The columns that `header` calls the two ends of an edge.
pub(super) fn end_columns(header: &Row) -> Option<[usize; 2]> {
    let headings = Vec::from_iter(header.fields.iter().map(|field| words_of(field)));
    let find = |words: &[&str]| headings.iter().position(|heading| heading == words);
    let exact = END_HEADINGS.iter().map(|[a, b]| find(&[a]).zip(find(&[b])));
    let numbered = NUMBERED_HEADINGS.iter().map(|stem| find(&[stem, "1"]).zip(find(&[stem, "2"])));
    // `from_city` goes with `to_city`.
    let within = END_HEADINGS.iter().map(|[a, b]| {
        let first = headings.iter().position(|heading| heading.iter().any(|word| word == a))?;
        let other = headings[first].iter().map(|word| if word == a { b } else { word.as_str() });
        Some((first, find(&Vec::from_iter(other))?))
    });
    // Where a third column has such a heading too, they only number the columns.
    let has_third = |&(first, _): &(usize, usize)| find(&[&headings[first][0], "3"]).is_some();
    let numbered = numbered.map(|ends| ends.filter(|ends| !has_third(ends)));
    exact.chain(numbered).chain(within).flatten().next().map(<[usize; 2]>::from)
}

/// Whether `header` leaves the first column unnamed, as pandas and R do above the rows' numbers.
pub(super) fn has_index(header: &Row) -> bool {
    header.width() > 1 && matches!(header.field(0), "" | "Unnamed: 0" | "index")
}

/// Whether `header` calls its second column the neighbours.
pub(super) fn names_neighbours(header: &Row) -> bool {
    let is_it = |word: &String| ["neighbo", "adjacen"].iter().any(|start| word.starts_with(start));
    words_of(header.field(1)).iter().any(is_it)
}

/// The words of a heading, in lower case. `FromNodeId` has three.
fn words_of(heading: &str) -> Vec<String> {
    let (mut words, mut last) = (String::new(), ' ');
    for c in heading.chars() {
        if (last.is_lowercase() && c.is_uppercase()) || (last.is_alphabetic() && c.is_numeric()) {
            words.push(' ');
        }
        words.extend(if c.is_alphanumeric() { c } else { ' ' }.to_lowercase());
        last = c;
    }
    words.split_whitespace().map(str::to_owned).collect()
}
