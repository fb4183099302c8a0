//! Finds the rows of a sheet that are the board.
//!
//! 1. The board's rows stand together. Above them may be titles, a size line and empty rows; below
//!    them, prose and empty rows. Whatever is skipped, is noted.
//! 2. A drawn box holds no size line, and where its cells may be empty, so may its rows.
//! 3. The layouts are tried from the most literal on, and the first that makes sense is taken.
//! 4. If that layout makes sense in two ways, the text is ambiguous.

use std::ops::Range;

use super::layouts::{FieldLayout, Fields, Outline, characters};
use super::sheet::{Comments, Row, Sheet, TITLE_ROWS};
use super::source::SheetRequest;
use super::{Reading, size};
use crate::board::{Board, Point};
use crate::error::{Error, Result};
use crate::words::{counted, listed_first, quoted};

/// The most ranges of rows that are tried as the board. Only a sheet of empty rows has more.
const MOST_PLACES: usize = 64;

/// Makes an error point at a field.
pub(super) type Blame<'a> = &'a dyn Fn(Error, &str) -> Error;

/// What the fields of a text should be.
pub(super) trait Meaning {
    type Meant: PartialEq;
    /// What one field is called in messages.
    const NOUN: &'static str;
    /// Whether the fields must be a known set of labels, so that a row or a gap that was misread
    /// cannot pass.
    const IS_COUNTED: bool;
    /// Whether a row that is one word is most likely a character for each cell. Only messages depend on it.
    const IS_DRAWN: bool = false;

    /// Whether `field` could stand for a cell, as opposed to being part of a title.
    fn knows(&self, field: &str) -> bool;

    /// Interprets one field for each cell.
    fn interpret(&self, fields: &[&str], blame: Blame) -> Result<Self::Meant>;
}

/// What a sheet means.
pub(crate) struct Fit<T> {
    pub(super) reading: Reading<T>,
    /// Why the sheet could also mean something else, if it could.
    pub(super) ambiguity: Option<Error>,
}

impl<T> Fit<T> {
    /// The reading, if it is the only one.
    pub(crate) fn certain(self) -> Result<Reading<T>> {
        self.ambiguity.map_or(Ok(self.reading), Err)
    }

    /// The first reading, with a warning if there is another. Puzzle files must go on opening.
    pub(crate) fn tolerated(mut self) -> Reading<T> {
        self.reading.warnings.extend(self.ambiguity.map(|error| error.to_string()));
        self.reading
    }
}

/// How to make a sheet for `board`.
pub(super) fn request(
    board: &Board,
    comments: Comments,
    keys: &'static [&'static str],
) -> SheetRequest {
    let volume = |Point { x, y, z }: Point| x as u64 * y as u64 * z as u64;
    let area = board.lattice().map(|lattice| volume(lattice.extent()));
    SheetRequest { cells: area.unwrap_or(board.len() as u64), comments, keys }
}

/// What `sheet` means, by the first reading of it that fits `board`.
pub(super) fn fit<M: Meaning>(board: &Board, sheet: Sheet, meaning: &M) -> Result<Fit<M::Meant>> {
    let outline = Outline::new(board);
    let boxed_rows = sheet.rows.iter().filter(|row| row.band.is_some()).count();
    let tall = (boxed_rows > outline.lengths.len()).then(|| sheet.with_tall_cells()).flatten();
    let mut sheet = tall.unwrap_or(sheet);
    sheet.drop_rule_of_markdown(outline.lengths.len());
    size::strip_game_id(board, &mut sheet.rows)?;
    Fitting { outline, sheet: &sheet, meaning }.fit()
}

struct Fitting<'a, M> {
    outline: Outline<'a>,
    sheet: &'a Sheet<'a>,
    meaning: &'a M,
}

/// Some rows of the sheet that may be the board.
struct Place<'a> {
    range: Range<usize>,
    /// The rows in that range, less any that only space the others out.
    rows: Vec<&'a Row<'a>>,
}

impl<'a, M: Meaning> Fitting<'a, M> {
    fn fit(&self) -> Result<Fit<M::Meant>> {
        let body = self.body();
        let places = self.places(&body);
        let blame = |error: Error, field: &str| self.sheet.blame(error, field);
        let mut misread = None;
        let is_offered = |layout: &FieldLayout| M::IS_COUNTED || *layout != FieldLayout::Aligned;
        for layout in FieldLayout::ALL.into_iter().filter(is_offered) {
            let mut readings = Vec::new();
            for (place, fields) in self.candidates(layout, &places) {
                match self.meaning.interpret(&fields, &blame) {
                    Ok(value) => readings.push((fields.contains(&""), place, value)),
                    // Gaps can pad any short row to the right length, so this layout's error would
                    // hide that the row is short.
                    Err(_) if layout == FieldLayout::Aligned => {}
                    Err(error) => misread = misread.or(Some(error)),
                }
                readings.dedup_by(|(.., a), (.., b)| a == b);
                // If some reading has a mark for every blank, empty fields are margin and not
                // blanks.
                if readings.iter().any(|&(has_empty_fields, ..)| !has_empty_fields) {
                    readings.retain(|&(has_empty_fields, ..)| !has_empty_fields);
                }
                readings.truncate(2);
            }
            let ambiguity = (readings.len() > 1).then(ambiguity);
            if let Some((_, place, value)) = readings.into_iter().next() {
                let reading = Reading { notes: self.notes(layout, place), ..Reading::new(value) };
                return Ok(Fit { reading, ambiguity });
            }
        }
        Err(misread.unwrap_or_else(|| self.misfit(body)))
    }

    /// Each way in which one of `places` has this `layout`.
    fn candidates<'p>(
        &'p self,
        layout: FieldLayout,
        places: &'p [Place<'a>],
    ) -> impl Iterator<Item = (&'p Place<'a>, Fields<'a>)> {
        places.iter().flat_map(move |place| {
            // Where an empty field is a cell, an empty row is a row.
            let may_have_empty_cells = M::IS_COUNTED || place.rows.len() == place.range.len();
            let is_sound = move |fields: &Fields| may_have_empty_cells || !fields.contains(&"");
            let ways = self.outline.fields(layout, &place.rows).into_iter().filter(is_sound);
            ways.map(move |fields| (place, fields))
        })
    }

    /// The rows that must be part of the board. If none must, the range runs backwards.
    fn body(&self) -> Range<usize> {
        let rows = &self.sheet.rows;
        let lines = || rows.chunk_by(|a, b| a.line == b.line);
        let is_margin = |row: &Row| row.is_empty() && (M::IS_COUNTED || row.band.is_none());
        let is_prose = |rows: &[Row]| self.is_prose(rows.iter().flat_map(Row::words));
        let is_aside = |row: &Row| is_margin(row) || is_prose(std::slice::from_ref(row));
        let by_row = |line: &'a [Row<'a>]| {
            let is_all_prose = line.len() > 1 && is_prose(line);
            line.iter().map(move |row| (row, is_all_prose))
        };
        let mut titles = 0;
        let above = lines().flat_map(by_row).take_while(|&(row, is_all_prose)| {
            titles += usize::from(!row.is_empty());
            let is_size = || row.band.is_none() && size::is_size_line(self.outline.board, row);
            titles <= TITLE_ROWS && (is_all_prose || is_aside(row) || is_size())
        });
        let start = above.count();
        let below = lines().rev().flat_map(|line| by_row(line).rev());
        start..rows.len() - below.take_while(|&(row, is_prose)| is_prose || is_aside(row)).count()
    }

    /// Prose begins with a caption, or else at most half of its words could stand for cells. So
    /// could the numbers of a somewhat larger board, and numbers alone are never prose.
    fn is_prose(&self, mut words: impl Iterator<Item = &'a str> + Clone) -> bool {
        let is_caption = |word: &str| word.ends_with(':') && word.starts_with(char::is_alphabetic);
        let largest = 4.0 * self.outline.board.len() as f64;
        let is_a_field = |word: &str, largest: f64| {
            self.meaning.knows(word) || word.parse().is_ok_and(|number: f64| number <= largest)
        };
        let vote = |word: &str| if is_a_field(word, largest) { 1 } else { -1 };
        words.clone().next().is_some_and(is_caption)
            || (words.clone().map(vote).sum::<isize>() <= 0
                && !words.all(|word| is_a_field(word, f64::MAX)))
    }

    /// The places that leave out nothing of the `body`, from the top down.
    fn places(&self, body: &Range<usize>) -> Vec<Place<'a>> {
        let (rows, heights) = (&self.sheet.rows, self.outline.heights());
        let mut places = Vec::new();
        for top in (0..rows.len()).take(body.start + 1) {
            let bottoms = heights.iter().map(|height: &usize| top + height);
            for bottom in bottoms.filter(|bottom: &usize| (body.end..=rows.len()).contains(bottom))
            {
                places.push(Place { range: top..bottom, rows: rows[top..bottom].iter().collect() });
            }
            if top < body.end && (!rows[top].is_empty() || top == body.start) {
                let filled: Vec<&Row> =
                    rows[top..body.end].iter().filter(|row| !row.is_empty()).collect();
                let is_new = filled.len() < body.end - top || !heights.contains(&filled.len());
                places.extend(is_new.then_some(Place { range: top..body.end, rows: filled }));
            }
            if places.len() >= MOST_PLACES {
                break;
            }
        }
        places
    }

    /// What the writer should know of a reading.
    fn notes(&self, layout: FieldLayout, place: &Place) -> Vec<String> {
        let rows = &self.sheet.rows;
        let text = |row: &Row| row.words().take(60).collect::<Vec<&str>>().join(" ");
        let caption = layout.has_caption().then(|| place.rows[0].fields[0].to_owned());
        let holds_a_field = |comment: &&&str| {
            let mut words = comment.split(|c: char| c.is_whitespace() || "#|;,/".contains(c));
            words.any(|word| !word.is_empty() && self.meaning.knows(word))
        };
        let skipped = (rows[..place.range.start].iter().map(text))
            .chain(caption)
            .chain(rows[place.range.end..].iter().map(text))
            .chain(self.sheet.comments.iter().filter(holds_a_field).map(|text| text.to_string()))
            .chain(self.sheet.unread_keys.iter().cloned())
            .filter(|text| !text.is_empty());
        let skipped = listed_first(3, skipped.map(|text| quoted(&text)));
        let skipped =
            (!skipped.is_empty()).then(|| format!("skipped as no part of the board: {skipped}"));
        let gaps = (layout == FieldLayout::Aligned).then(|| "a gap is read as a blank".to_owned());
        skipped.into_iter().chain(gaps).collect()
    }

    /// Says how the rows of the `body` differ from the board's.
    fn misfit(&self, body: Range<usize>) -> Error {
        let rows = self.sheet.rows.get(body).filter(|rows| !rows.is_empty());
        let rows = rows.unwrap_or(&self.sheet.rows).iter();
        let rows: Vec<&Row> = rows.filter(|row| !M::IS_COUNTED || !row.is_empty()).collect();
        let as_drawn = |row: &&Row<'a>| match row.fields[..] {
            [word] if M::IS_DRAWN => Row { fields: characters(word), ..Row::clone(row) },
            _ => Row::clone(row),
        };
        let rows = Vec::from_iter(rows.iter().map(as_drawn));
        let rows = Vec::from_iter(&rows);
        let (noun, board, lengths) = (M::NOUN, self.outline.board, &self.outline.lengths);
        let found = rows.iter().map(|row| row.fields.len()).sum::<usize>();
        let cells = counted(board.len(), "cell");
        let mut one_each = format!("give one {noun} for each cell, with `_` for an empty one");
        if !self.sheet.comments.is_empty() {
            one_each += "; what follows a `#` is a comment";
        }
        if rows.len() <= 1 {
            let word = rows.first().filter(|_| found == 1).map(|row| quoted(row.fields[0]));
            let word = word.map_or(String::new(), |word| format!(", {word}"));
            let cause = format!("found {}{word}, but the board has {cells}", counted(found, noun));
            return Error::new(cause).fix(one_each);
        }
        if let Some((width, height)) = board.size()
            && rows.iter().all(|row| row.fields.len() == rows[0].fields.len())
            && (width, height) != (rows[0].fields.len(), rows.len())
        {
            let size = format!("{}x{}", rows[0].fields.len(), rows.len());
            let cause = format!(
                "the rows make {size} ({found} in all), but the board is {width}x{height} ({})",
                board.len()
            );
            let rows = counted(height, "row");
            return Error::new(cause)
                .fix(format!("write {rows} of {width}, or use the puzzle `{size}`"));
        }
        if rows.len() != lengths.len() {
            let cause = format!(
                "found {} in {}, but the board has {cells} in {}",
                counted(found, noun),
                counted(rows.len(), "row"),
                counted(lengths.len(), "row"),
            );
            return Error::new(cause).fix("write the board's rows, or everything on one line");
        }
        let at = (0..rows.len()).find(|&y: &usize| rows[y].fields.len() != lengths[y]).unwrap_or(0);
        let cause = format!(
            "row {} has {}, but that row of the board has {}",
            at + 1,
            counted(rows[at].fields.len(), noun),
            counted(lengths[at], "cell")
        );
        self.sheet.blame(Error::new(cause).fix(one_each), rows[at].fields[0])
    }
}

fn ambiguity() -> Error {
    Error::new("the board could be in either of two places in this text")
        .fix("remove the rows and columns around it, or write `_` for each empty cell")
}
