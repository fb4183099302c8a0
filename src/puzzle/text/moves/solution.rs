//! Reads a solution.
//!
//! Any slide may be `FROM-TO`. The other words of a solution are all directions or all labels.
//! Around the moves may stand a report, as `engine solve` prints one, or a line that counts them.

use serde_json::Value;

use super::blocks::BlockWords;
use super::notation::{Move, runs_of};
use crate::board::{Board, spelling};
use crate::caps;
use crate::error::{Error, Result};
use crate::puzzle::Puzzle;
use crate::puzzle::text::masked::Masked;
use crate::puzzle::text::sheet::{self, Comments};
use crate::puzzle::text::source::JsonField;
use crate::puzzle::text::{Reading, positions, source};
use crate::slide::{Slide, Token};
use crate::words::{listed_first, quoted};

/// What the moves are called in a report or a JSON object.
const CAPTIONS: &[&str] = &["moves", "solution", "letters", "tokens"];

/// What may stand between the cells of a slide.
const DASHES: [char; 2] = ['-', '–'];

/// Reads moves of `puzzle`: as `FROM-TO`, as directions such as `R2U` or `left`, or as the labels
/// of the tokens to push. Directions are the tokens'; see [`Move::mirrored`]. A block's move may also be
/// `A right 2`, `AR2` or `A+2`.
pub fn read_moves(puzzle: &Puzzle, text: &str) -> Result<Reading<Vec<Move>>> {
    if text.trim_start_matches('\u{feff}').trim_start().starts_with(['[', '{']) {
        caps::JSON_MOVES.admit(source::most_fields(text))?;
    }
    if let Some(json) = source::json(text) {
        let JsonField { key, value: moves, .. } = source::field(json, CAPTIONS)?;
        let are_tokens = key == "tokens";
        let text = words_of_json(puzzle.board(), &moves);
        let masked = &Masked::new(puzzle.board(), &text);
        let section = Section { puzzle, masked, text: masked.text(), are_tokens };
        return section.read().map_err(Error::unplaced);
    }
    let masked = &Masked::new(puzzle.board(), text);
    let text = masked.text();
    let whole = Section { puzzle, masked, text, are_tokens: false };
    let sections = sections(whole);
    let Some(first) = sections.first() else { return whole.read() };
    // One caption may stand before the number of moves, and the next before the moves.
    let is_no_more_than_a_count = |section: &Section| {
        let mut words = section.words();
        words.next().is_none_or(|word| word.parse::<usize>().is_ok()) && words.next().is_none()
    };
    let is_passed_over = !first.are_tokens && is_no_more_than_a_count(first);
    let section = sections.get(1).filter(|_| is_passed_over).unwrap_or(first);
    let span = sheet::span(text, section.text).unwrap_or_default();
    let mut reading =
        section.read().map_err(|error| error.within(span.clone(), Some(span.start)))?;
    if sheet::lines(&text[..span.start]).count() > 1 || !text[span.end..].trim().is_empty() {
        let caption = sheet::lines(&text[..span.start]).last().unwrap_or_default().trim();
        reading.notes.push(format!("only what follows {} is read as moves", quoted(caption)));
    }
    Ok(reading)
}

/// Moves in JSON as words. A pair within a list is a slide.
fn words_of_json(board: &Board, moves: &Value) -> String {
    let word = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let cell = |value: &Value| {
        let name = word(value);
        board.named(&name).map_or(name, |cell| board.written_name(cell))
    };
    let of_move = |value: &Value| match value.as_array().map(Vec::as_slice) {
        Some([from, to]) => format!("{}-{} ", cell(from), cell(to)),
        _ => word(value) + " ",
    };
    moves.as_array().map_or_else(|| word(moves), |moves| moves.iter().map(of_move).collect())
}

/// What follows each of [`CAPTIONS`] in the `whole` text, up to the next line with any caption.
fn sections<'a>(whole: Section<'a>) -> Vec<Section<'a>> {
    let text = whole.text;
    let captioned = |line: &'a str| {
        let (caption, rest) = line.split_once(':').filter(|(caption, _)| !caption.contains('#'))?;
        Some((caption.trim(), sheet::span(text, line)?.start, sheet::span(text, rest)?.start))
    };
    let mut captions = sheet::lines(text).filter_map(captioned).peekable();
    let mut sections = Vec::new();
    while let Some((caption, _, start)) = captions.next().filter(|_| sections.len() < 2) {
        if CAPTIONS.iter().any(|known| known.eq_ignore_ascii_case(caption)) {
            let end = captions.peek().map_or(text.len(), |&(_, line_start, _)| line_start);
            let are_tokens = caption.eq_ignore_ascii_case("tokens");
            sections.push(Section { text: &text[start..end], are_tokens, ..whole });
        }
    }
    sections
}

/// Text that holds moves and comments.
#[derive(Clone, Copy)]
struct Section<'a> {
    puzzle: &'a Puzzle,
    masked: &'a Masked<'a>,
    /// A part of the masked text.
    text: &'a str,
    /// Whether its caption says that its words are labels.
    are_tokens: bool,
}

/// What the words that are not `FROM-TO` stand for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Notation {
    Directions,
    Labels,
}

impl<'a> Section<'a> {
    fn read(self) -> Result<Reading<Vec<Move>>> {
        let mut reading = Reading::new(());
        if self.lines().any(has_a_prime) {
            return Err(Error::new("a move has a prime (`'`), which is a cube's notation")
                .fix("write the opposite direction instead"));
        }
        let comments = self.comments()?;
        if !comments.is_empty() {
            reading.notes.push(format!("skipped as no part of the solution: {comments}"));
        }
        let moves = match self.after_a_number() {
            _ if self.puzzle.has_blocks() => Reading::new(self.read_moves_of_blocks()?),
            Some((number, rest)) => self.read_after_a_number(number, rest)?,
            None => self.read_words()?,
        };
        let moves = reading.absorb(moves);
        Ok(reading.map(|()| moves))
    }

    fn read_moves_of_blocks(self) -> Result<Vec<Move>> {
        let mut reader = BlockWords::new(self.puzzle);
        for phrase in self.lines().flat_map(|line| line.split([',', ';'])) {
            for word in words(phrase).filter(|&word| !is_numbering(word) && word != "->") {
                if !reader.read(word) {
                    reader.add(Move::Slide(self.slide(word)?));
                }
            }
            reader.end_phrase();
        }
        caps::SLIDES.admit(
            reader.moves.iter().map(|made| made.slides() as u64).fold(0, u64::saturating_add),
        )?;
        Ok(reader.moves)
    }

    /// A number on the first line could be the count of the moves, a board's size or a token.
    fn read_after_a_number(self, number: usize, rest: Self) -> Result<Reading<Vec<Move>>> {
        let start = sheet::span(self.text, rest.text).map(|span| span.start);
        let mut moves = rest.read_words().map_err(|error| error.within(0..0, start))?;
        let is_count = number == moves.value.iter().copied().map(Move::slides).sum::<usize>();
        let is_a_word_a_line = rest.lines().all(|line| words(line).nth(1).is_none());
        let are_labels = moves.value.iter().all(|made| matches!(made, Move::Token(_)));
        if is_a_word_a_line
            && are_labels
            && let Ok(mut all) = self.read_words()
        {
            let doubt = format!(
                "the first line, `{number}`, is read as a token, but is also the number of \
                 those after it"
            );
            all.warnings.extend(is_count.then_some(doubt));
            return Ok(all);
        }
        if !is_count {
            let cause = format!("the first line, `{number}`, is not the number of moves after it");
            return Err(
                Error::new(cause).fix("remove it, or if it is a token, join it to the next line")
            );
        }
        moves.notes.push(format!("skipped as the number of moves: `{number}`"));
        Ok(moves)
    }

    /// The number that the first line holds alone, and the words after it, if there are any.
    fn after_a_number(self) -> Option<(usize, Self)> {
        let first = self.lines().find(|line| words(line).next().is_some())?;
        let rest = Self { text: &self.text[sheet::span(self.text, first)?.end..], ..self };
        rest.words().next()?;
        Some((first.trim_matches(is_separator).parse().ok()?, rest))
    }

    fn read_words(self) -> Result<Reading<Vec<Move>>> {
        let mut reading = Reading::new(Vec::new());
        // The moves are counted before they are stored, so that too many take no memory.
        let as_labels = self.count(Notation::Labels);
        let (notation, moves) = match (self.count(Notation::Directions), as_labels) {
            (_, as_labels) if self.are_tokens => (Notation::Labels, as_labels?),
            (Ok(moves), as_labels) => {
                if as_labels.is_ok() && self.words().any(|word| self.token(word).is_some()) {
                    let doubt = "the words are read as directions, but are also labels; put \
                                 `Tokens:` before them to name the tokens to push";
                    reading.warnings.push(doubt.to_owned());
                }
                (Notation::Directions, moves)
            }
            (Err(_), Ok(moves)) => (Notation::Labels, moves),
            // The reading that gets further is the one that was meant.
            (Err(first), Err(second)) => {
                let reach = |error: &Error| {
                    error.mistakes()[0].span.clone().map_or(usize::MAX, |span| span.start)
                };
                return Err(if reach(&second) > reach(&first) { second } else { first });
            }
        };
        reading.value.reserve_exact(moves);
        self.each_move(notation, |made: Move| {
            reading.value.push(made);
            Ok(())
        })?;
        Ok(reading)
    }

    /// The number of moves in this `notation`.
    fn count(self, notation: Notation) -> Result<usize> {
        let (mut moves, mut slides) = (0, 0_u64);
        self.each_move(notation, |made: Move| {
            moves += 1;
            slides = slides.saturating_add(made.slides() as u64);
            caps::SLIDES.admit(slides)
        })?;
        Ok(moves)
    }

    fn each_move(self, notation: Notation, mut take: impl FnMut(Move) -> Result<()>) -> Result<()> {
        let has_letters = self.puzzle.has_letters();
        self.words().try_for_each(|word| {
            if notation == Notation::Labels
                && let Some(token) = self.token(word)
            {
                take(Move::Token(token))
            } else if notation == Notation::Directions && has_letters && !word.contains(DASHES) {
                runs_of(word).try_for_each(|run| take(run.ok_or_else(|| self.unknown(word))?))
            } else {
                take(Move::Slide(self.slide(word)?))
            }
        })
    }

    /// The slide that `word` gives as `FROM-TO`.
    fn slide(self, word: &'a str) -> Result<Slide> {
        let board = self.puzzle.board();
        let halves = DASHES.into_iter().find_map(|dash| word.split_once(dash));
        let (from, to) = halves.ok_or_else(|| self.unknown(word))?;
        let to = to.strip_prefix('>').filter(|_| board.named(to).is_none()).unwrap_or(to);
        let cell = |name| {
            board
                .cell(&spelling::unquoted(self.original(name)))
                .map_err(|error| self.blame(error, word))
        };
        Ok(Slide { from: cell(from)?, to: cell(to)? })
    }

    fn blame(self, error: Error, word: &str) -> Error {
        error.at(sheet::span(self.text, word).unwrap_or_default())
    }

    /// `part` of the text as it was written.
    fn original(self, part: &'a str) -> &'a str {
        self.masked.original(self.masked.text(), part)
    }

    fn token(self, word: &str) -> Option<Token> {
        // A word such as `2.` numbers a move, and is not taken for a label.
        let may_be = word.len() as u64 <= 16 * caps::LABEL.most && !is_numbering(word);
        may_be.then(|| self.puzzle.token(word))?.filter(|token| !token.is_blank())
    }

    fn unknown(self, word: &'a str) -> Error {
        let board = self.puzzle.board();
        let example = board.edges().next().map_or("B2-B1".to_owned(), |(to, from)| {
            self.puzzle.write_move(Move::Slide(Slide { from, to }))
        });
        let rest = match self.puzzle.has_letters() {
            _ if self.puzzle.has_blocks() => ", or name a block and its way, such as `A down 2`",
            true => ", or else all as directions, such as R2U2LD or `left`, or all as labels",
            false => ", or as labels; directions need squares, adjacent moves and one blank",
        };
        let error = Error::new(format!("{} is not a move", quoted(self.original(word))));
        self.blame(error.fix(format!("write slides as FROM-TO, such as {example}{rest}")), word)
    }

    /// The comments that hold a move, as a list for a message.
    fn comments(self) -> Result<String> {
        let (rule, mut holding) = (positions::comments(self.puzzle), Vec::new());
        let is_move = |word| {
            let alone = Section { text: word, are_tokens: false, ..self };
            [Notation::Directions, Notation::Labels].into_iter().any(|way| alone.count(way).is_ok())
        };
        for line in sheet::lines(self.text) {
            let start = sheet::span(self.text, line).map(|span| span.start);
            let (_, comment) = rule.split(line).map_err(|error| error.within(0..0, start))?;
            if holding.len() <= 3 && comment.split('#').flat_map(words).any(is_move) {
                holding.push(quoted(self.original(comment)));
            }
        }
        Ok(listed_first(3, holding))
    }

    /// The lines, less their comments.
    fn lines(self) -> impl Iterator<Item = &'a str> {
        let rule: Comments = positions::comments(self.puzzle);
        sheet::lines(self.text).map(move |line| rule.split(line).map_or(line, |(moves, _)| moves))
    }

    fn words(self) -> impl Iterator<Item = &'a str> {
        let mut next_number = 1;
        self.lines().flat_map(words).filter(move |word| {
            let is_next_number =
                is_numbering(word) && word[..word.len() - 1].parse() == Ok(next_number);
            next_number += usize::from(is_next_number);
            !is_next_number && *word != "->"
        })
    }
}

/// Whether `word` is a number and a full stop.
fn is_numbering(word: &str) -> bool {
    word.strip_suffix('.').is_some_and(|number| number.parse::<usize>().is_ok())
}

/// Whether the first `'` of `line` ends a word, and so opens no quotation.
fn has_a_prime(line: &str) -> bool {
    line.split_once('\'').is_some_and(|(before, _)| before.ends_with(char::is_alphanumeric))
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '[' | ']' | '(' | ')' | '"' | '\'')
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_separator).filter(|word| !word.is_empty())
}
