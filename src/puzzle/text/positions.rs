//! Fields as labels: a position, a goal that defines the labels, or both in one text.

use std::cmp::Ordering;

use serde_json::Value;

use super::fitting::{self, Blame, Fit, Meaning};
use super::sheet::{self, Comments, Sheet};
use super::source::{self, GOAL_KEYS, POSITION_KEYS, SheetRequest, Source};
use super::{Reading, blocks};
use crate::board::{Board, check_word};
use crate::error::{Error, Result};
use crate::puzzle::{NAMED_GOALS, Puzzle, WILDCARD};
use crate::slide::{Goal, Labels, Position, Token, means_blank};
use crate::words::{counted, listed, printable, quoted};

/// What titles call the two boards.
const START_WORDS: [&str; 5] = ["start", "initial", "scrambled", "shuffled", "from"];
const GOAL_WORDS: [&str; 4] = ["goal", "target", "final", "solved"];

/// Reads a position of `puzzle` in any of the spellings that people and programs use.
pub fn read_position(puzzle: &Puzzle, text: &str) -> Result<Reading<Position>> {
    if puzzle.has_blocks() {
        return blocks::position(puzzle, text);
    }
    position(puzzle, Source::Text(text))?.certain()
}

/// Reads another goal for `puzzle`: a position, `blank-first` or `snail`. A goal with new labels
/// leaves the puzzle without a start. One with `?` for a wildcard keeps the puzzle's tokens.
pub fn read_goal(puzzle: &Puzzle, text: &str) -> Result<Reading<Puzzle>> {
    match named_goal(puzzle, text) {
        _ if puzzle.has_blocks() => blocks::with_goal(puzzle, text),
        Some(named) => named.map(Reading::new),
        None => goal_of(puzzle, Source::Text(text)),
    }
}

/// Reads a position to solve, which may come with its goal: two boards, of which the goal is the
/// second unless a title says otherwise. The puzzle that comes back has that goal.
///
/// Where `puzzle` has blocks, the position may have other ones. The puzzle that comes back then has those.
///
/// ```
/// let eight = movegraph::Puzzle::bundled("eight")?;
/// let text = "start: 2 8 3/1 6 4/7 _ 5\ngoal: 1 2 3/8 _ 4/7 6 5";
/// let (puzzle, start) = movegraph::text::read_start(&eight, text)?.value;
/// assert_eq!(puzzle.write_position(puzzle.goal()), "1 2 3/8 _ 4/7 6 5");
/// assert_eq!(puzzle.write_position(&start), "2 8 3/1 6 4/7 _ 5");
/// # Ok::<(), movegraph::Error>(())
/// ```
pub fn read_start(puzzle: &Puzzle, text: &str) -> Result<Reading<(Puzzle, Position)>> {
    let request = request(puzzle, POSITION_KEYS);
    source::check_length(text, request.cells)?;
    if let Some(Value::Object(mut object)) = source::json(text)
        && let Some((key, goal)) = source::take(&mut object, &GOAL_WORDS)
    {
        let goal =
            read_goal(puzzle, &goal.as_str().map_or_else(|| goal.to_string(), str::to_owned));
        let goal = goal.map_err(|error| error.unplaced().context(format!("in `{key}`")))?;
        let rest = Value::Object(object).to_string();
        if puzzle.has_blocks() {
            return blocks::level(&goal.value, Source::Text(&rest));
        }
        let start = read_position(&goal.value, &rest)?;
        return Ok(paired(goal, start));
    } else if puzzle.has_blocks() {
        return blocks::level(puzzle, Source::Text(text));
    }
    Source::Text(text).read(request, &|sheet: Sheet| {
        let alone = position_in(puzzle, sheet.clone()).and_then(Fit::certain);
        // A goal after a caption would pass for prose, and be noted as skipped.
        let may_hold_more = !alone.as_ref().is_ok_and(|alone| alone.notes.is_empty());
        match may_hold_more.then(|| two_boards(puzzle, &sheet)).flatten() {
            Some(both) => Ok(both),
            None => Ok(alone?.map(|start| (puzzle.clone(), start))),
        }
    })
}

pub(super) fn request(puzzle: &Puzzle, keys: &'static [&'static str]) -> SheetRequest {
    fitting::request(puzzle.board(), comments(puzzle), keys)
}

/// Where comments begin in text that holds the labels of `puzzle`.
pub(super) fn comments(puzzle: &Puzzle) -> Comments {
    if puzzle.tokens.labels.has_hash_sign() { Comments::BetweenWords } else { Comments::Anywhere }
}

pub(crate) fn position(puzzle: &Puzzle, source: Source) -> Result<Fit<Position>> {
    source.read(request(puzzle, POSITION_KEYS), &|sheet: Sheet| position_in(puzzle, sheet))
}

fn position_in(puzzle: &Puzzle, sheet: Sheet) -> Result<Fit<Position>> {
    fitting::fit(puzzle.board(), sheet, &AsPosition(puzzle))
}

/// `puzzle` with the goal that `text` names, if it is the name of one.
pub(crate) fn named_goal(puzzle: &Puzzle, text: &str) -> Option<Result<Puzzle>> {
    let name = NAMED_GOALS.into_iter().find(|name| name.eq_ignore_ascii_case(text.trim()))?;
    let unfit = || {
        Error::new(format!("only a rectangle of squares has a `{name}` goal"))
            .fix("write the goal out")
    };
    Some(puzzle.named_goal(name).map(|goal| ending_at(puzzle, goal)).ok_or_else(unfit))
}

fn ending_at(puzzle: &Puzzle, goal: Position) -> Puzzle {
    puzzle.rearranged(Goal::exactly(goal))
}

/// A goal of the puzzle's own tokens that may have wildcards.
pub(crate) fn pattern(puzzle: &Puzzle, source: Source) -> Result<Fit<Goal>> {
    source.read(request(puzzle, GOAL_KEYS), &|sheet: Sheet| pattern_in(puzzle, sheet))
}

fn pattern_in(puzzle: &Puzzle, sheet: Sheet) -> Result<Fit<Goal>> {
    fitting::fit(puzzle.board(), sheet, &AsPattern(puzzle))
}

fn goal_of(puzzle: &Puzzle, source: Source) -> Result<Reading<Puzzle>> {
    let (Source::Text(text) | Source::Parsed(_, text)) = source;
    match text.contains(WILDCARD).then(|| pattern(puzzle, source)) {
        Some(Ok(goal)) => Ok(goal.certain()?.map(|goal| puzzle.rearranged(goal))),
        // The question mark may stand in a comment.
        Some(Err(error)) => full_goal_of(puzzle, source).or(Err(error)),
        None => full_goal_of(puzzle, source),
    }
}

fn full_goal_of(puzzle: &Puzzle, source: Source) -> Result<Reading<Puzzle>> {
    // The puzzle's own labels come first, since a box or a title could pass for new ones.
    let request = request(puzzle, GOAL_KEYS);
    match source.read(request, &|sheet: Sheet| position_in(puzzle, sheet)) {
        Ok(goal) => Ok(goal.certain()?.map(|goal| ending_at(puzzle, goal))),
        Err(_) => Ok(with_labels(puzzle, labels(puzzle.board(), source)?.certain()?)),
    }
}

/// The start and the goal in `sheet`, if it can be cut in two such boards.
fn two_boards(puzzle: &Puzzle, sheet: &Sheet) -> Option<Reading<(Puzzle, Position)>> {
    let rows = sheet.rows.len();
    sheet.cuts_between_boards().find_map(|cut| {
        let (first, second) = (sheet.part(0..cut), sheet.part(cut..rows));
        let (start, goal, which) = match names_the_goal(sheet, cut) {
            true => (second, first, "first"),
            false => (first, second, "second"),
        };
        let goal = goal_in(puzzle, goal)?;
        let start = position_in(&goal.value, start).ok()?.certain().ok()?;
        let written = quoted(&goal.value.write_goal());
        let mut both = paired(goal, start);
        both.notes.push(format!("the {which} of the two boards is taken as the goal: {written}"));
        Some(both)
    })
}

/// `puzzle` with the goal in `sheet`. Only a blank tells new labels from a line of a box.
fn goal_in(puzzle: &Puzzle, sheet: Sheet) -> Option<Reading<Puzzle>> {
    if let Ok(goal) = position_in(puzzle, sheet.clone()) {
        return Some(goal.certain().ok()?.map(|goal| ending_at(puzzle, goal)));
    } else if sheet.text.contains(WILDCARD)
        && let Ok(goal) = pattern_in(puzzle, sheet.clone())
    {
        return Some(goal.certain().ok()?.map(|goal| puzzle.rearranged(goal)));
    }
    let labels = fitting::fit(puzzle.board(), sheet, &AsLabels).ok()?.certain().ok()?;
    Some(with_labels(puzzle, labels)).filter(|goal| goal.value.goal().blanks().next().is_some())
}

/// Whether the titles say that the board in the rows before `cut` is the goal. One that mentions
/// both boards says nothing.
fn names_the_goal(sheet: &Sheet, cut: usize) -> bool {
    let title_of = |own: &[&str], other: &[&str]| {
        let title = sheet.text.split(['\n', '\r', '[', ']']).find(|title| {
            let title = title.to_lowercase();
            let mentions = |words: &[&str]| words.iter().any(|word| title.contains(word));
            mentions(own) && !mentions(other)
        });
        Some(sheet::span(sheet.text, title?)?.start)
    };
    let within_first =
        sheet::span(sheet.text, sheet.rows[(cut - 1) / 2].text).map_or(0, |span| span.end);
    match (title_of(&GOAL_WORDS, &START_WORDS), title_of(&START_WORDS, &GOAL_WORDS)) {
        (None, None) => false,
        (goal, start) => goal.unwrap_or(within_first) < start.unwrap_or(within_first),
    }
}

fn paired(mut goal: Reading<Puzzle>, start: Reading<Position>) -> Reading<(Puzzle, Position)> {
    let start = goal.absorb(start);
    goal.map(|puzzle| (puzzle, start))
}

struct AsPosition<'a>(&'a Puzzle);

impl AsPosition<'_> {
    fn unknown(&self, field: &str) -> Error {
        let error = Error::new(format!("no token is labelled {}", quoted(field)));
        match &self.0.tokens.labels {
            Labels::Numbers(count) => {
                error.fix(format!("use the numbers 1 to {count}, and `_` for a blank"))
            }
            Labels::Words { words, .. } => error.suggest(field, words.iter().map(String::as_str)),
        }
    }

    /// The token in `field`, which may be a digit if all the fields `are_digits`.
    fn token(&self, field: &str, are_digits: bool, blame: Blame) -> Result<Token> {
        let token = self.0.token(field).or_else(|| self.by_digit(field).filter(|_| are_digits));
        token.ok_or_else(|| blame(self.unknown(field), field))
    }

    /// The token whose number is the digit in `field`, where `A` is 10.
    fn by_digit(&self, field: &str) -> Option<Token> {
        let number = usize::from_str_radix(field, 36).ok()?;
        self.0.token(&number.to_string()).filter(|token| !token.is_blank())
    }
}

impl Meaning for AsPosition<'_> {
    type Meant = Position;
    const NOUN: &'static str = "label";
    const IS_COUNTED: bool = true;

    fn knows(&self, field: &str) -> bool {
        self.0.token(field).is_some()
    }

    fn interpret(&self, fields: &[&str], blame: Blame) -> Result<Position> {
        let are_digits = fields.iter().all(|field| field.len() <= 1);
        let token = |field: &&str| self.token(field, are_digits, blame);
        let position = Position::new(fields.iter().map(token).collect::<Result<_>>()?);
        check_counts(self.0, &position)?;
        Ok(position)
    }
}

struct AsPattern<'a>(&'a Puzzle);

impl Meaning for AsPattern<'_> {
    type Meant = Goal;
    const NOUN: &'static str = "label";
    const IS_COUNTED: bool = false;

    fn knows(&self, field: &str) -> bool {
        field == WILDCARD || self.0.token(field).is_some()
    }

    fn interpret(&self, fields: &[&str], blame: Blame) -> Result<Goal> {
        let are_digits = fields.iter().all(|field| field.len() <= 1);
        let wanted = |&field: &&str| {
            let token = || AsPosition(self.0).token(field, are_digits, blame);
            (field != WILDCARD).then(token).transpose()
        };
        let wanted: Vec<Option<Token>> = fields.iter().map(wanted).collect::<Result<_>>()?;
        Goal::of_pattern(&wanted, self.0.goal()).map_err(|token| {
            let label = quoted(&self.0.label(token));
            Error::new(format!("{label} stands more often than the puzzle has it"))
                .fix("a goal with `?` takes the puzzle's tokens; write `?` for the others")
        })
    }
}

/// Checks that `position`, whose tokens are all of `puzzle`, has as many of each as the goal.
pub(crate) fn check_counts(puzzle: &Puzzle, position: &Position) -> Result<()> {
    let wanted = puzzle.goal().tally();
    let mut found = position.tally();
    found.resize(wanted.len(), 0);
    if found == wanted {
        return Ok(());
    }
    let describe = |index: usize| {
        let label = quoted(&puzzle.label(Token::new(index)));
        match (found[index], wanted[index]) {
            (0, 1) => format!("{label} is missing"),
            (found, wanted) => {
                format!("{label} stands {} instead of {wanted}", counted(found, "time"))
            }
        }
    };
    let those = |order: Ordering| {
        let differs = |&index: &usize| found[index].cmp(&wanted[index]) == order;
        listed((0..found.len()).filter(differs).map(describe))
    };
    let (extra, lacking) = (those(Ordering::Greater), those(Ordering::Less));
    Err(Error::new(format!("{extra}, and {lacking}"))
        .fix("use each label as often as the goal does"))
}

/// The fields of a goal that defines the labels, as they are written.
pub(crate) fn labels(board: &Board, source: Source) -> Result<Fit<Vec<String>>> {
    let request = fitting::request(board, Comments::Anywhere, GOAL_KEYS);
    source.read(request, &|sheet: Sheet| fitting::fit(board, sheet, &AsLabels))
}

/// As [`labels`], without parsing lists, so that an escape such as `\u00e9` is six characters of a
/// label.
pub(crate) fn unparsed_labels(board: &Board, text: &str) -> Option<Vec<String>> {
    let fit = fitting::fit(board, Sheet::cut(text, Comments::Anywhere).ok()?, &AsLabels).ok()?;
    let label = |field: String| if is_blank_in_a_goal(&field) { "_".to_owned() } else { field };
    Some(fit.reading.value.into_iter().map(label).collect())
}

struct AsLabels;

impl Meaning for AsLabels {
    type Meant = Vec<String>;
    const NOUN: &'static str = "label";
    const IS_COUNTED: bool = false;

    fn knows(&self, _: &str) -> bool {
        true
    }

    fn interpret(&self, fields: &[&str], blame: Blame) -> Result<Vec<String>> {
        let words = fields.iter().copied().filter(|field| !is_blank_in_a_goal(field));
        // Only a list can hold a `#`. After a label's first character it reads back from any text.
        let check = |word: &str| match word.split_once('#').filter(|(head, _)| !head.is_empty()) {
            Some(_) => check_word(&word.replace('#', "_"), "label"),
            None => check_word(word, "label"),
        };
        let faults = words.filter_map(|word| Some(blame(check(word).err()?, word)));
        Error::gather(faults.take(10).collect())?;
        Ok(fields.iter().copied().map(str::to_owned).collect())
    }
}

fn is_all(field: &str, mark: char) -> bool {
    field.chars().all(|c| c == mark)
}

pub(super) fn is_blank_in_a_goal(field: &str) -> bool {
    is_all(field, '_') || is_all(field, '0')
}

/// `puzzle` with a goal that has these fields. Where none is `_` or `0`, dots are the blanks.
pub(crate) fn with_labels(puzzle: &Puzzle, mut fields: Reading<Vec<String>>) -> Reading<Puzzle> {
    let written = || fields.value.iter().map(String::as_str);
    let are_dots_blank = !written().any(is_blank_in_a_goal);
    let is_blank =
        |field: &str| is_blank_in_a_goal(field) || (are_dots_blank && is_all(field, '.'));
    let words: Vec<String> = written().filter(|field| !is_blank(field)).map(printable).collect();
    let labels = Labels::new(words.iter().map(String::as_str));
    let token = |field: &str| labels.token(&printable(field), 0).filter(|_| !is_blank(field));
    let goal = Position::new(written().map(|field| token(field).unwrap_or(Token::BLANK)).collect());
    let doubts = [doubt_of_blanks(&fields.value, &goal), doubt_of_escapes(&fields.value)];
    fields.warnings.extend(doubts.into_iter().flatten());
    fields.map(|_| puzzle.relabelled(labels, Goal::exactly(goal)))
}

/// The warning for a goal that has no blank, or in which `0` may have been meant for a token.
fn doubt_of_blanks(fields: &[String], goal: &Position) -> Option<String> {
    if goal.blanks().next().is_none() {
        return Some(crate::puzzle::NO_BLANK.to_owned());
    }
    let is_zero = |field: &&String| !field.is_empty() && is_all(field, '0');
    let zero = fields.iter().find(is_zero)?;
    // Among other letters, `x` is just a letter.
    let letters = fields.iter().filter(|field| field.starts_with(char::is_alphabetic));
    let has_letters = letters.count() > 1;
    let is_rival = |field: &&String| {
        means_blank(field) && !is_zero(field) && !(has_letters && field.eq_ignore_ascii_case("x"))
    };
    let rival = fields.iter().find(is_rival)?;
    let other = match rival.as_str() {
        "" => "so is an empty field".to_owned(),
        _ if is_all(rival, '_') => format!("so is `{rival}`"),
        _ => format!("`{rival}` is a token"),
    };
    Some(format!(
        "in the goal, `{zero}` is a blank and {other}; if `{zero}` is meant for a token, give it \
         another label, and write `_` for a blank"
    ))
}

fn doubt_of_escapes(fields: &[String]) -> Option<String> {
    let escaped = fields.iter().find(|field| field.contains(r"\u"))?;
    Some(format!(
        "the label {} is read exactly as it is written; a backslash starts an escape only inside a list of JSON or TOML",
        quoted(escaped)
    ))
}
