//! Where the lines, commas and comments of a TOML text are, and how to add to it or cut from it
//! without touching a comment.
//!
//! An *entry* is an item of a list, a key with its value, or a table from its header to its last
//! value. A *line* ends only outside a string, so a comment may always stand above one.

use std::ops::Range;

use toml_parser::Source;
use toml_parser::lexer::TokenKind::{
    self, Comma, Comment, MlBasicString, MlLiteralString, Newline,
};

/// In bytes.
pub(super) type Span = Range<usize>;

/// Puts a text in the place of a span.
pub(super) struct Splice(pub(super) Span, pub(super) String);

impl Splice {
    fn insert(at: usize, text: impl Into<String>) -> Self {
        Self(at..at, text.into())
    }

    fn delete(span: Span) -> Self {
        Self(span, String::new())
    }
}

const SPACES: [char; 2] = [' ', '\t'];
/// A list that grows past this many bytes on one line goes on in the next.
const LONGEST_LINE: usize = 100;

/// Valid TOML whose lines all end in `\n`.
#[derive(Clone)]
pub(super) struct Layout {
    text: String,
    /// All but the spaces.
    lexemes: Vec<(TokenKind, Span)>,
}

impl Layout {
    pub(super) fn new(text: String) -> Self {
        let lexemes = Source::new(&text)
            .lex()
            .filter(|token| !matches!(token.kind(), TokenKind::Whitespace | TokenKind::Eof))
            .map(|token| (token.kind(), token.span().start()..token.span().end()))
            .collect();
        Self { text, lexemes }
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    /// The text after `splices`. What two of them delete is deleted once.
    pub(super) fn spliced(&self, mut splices: Vec<Splice>) -> String {
        splices.sort_by_key(|Splice(span, _)| (span.start, span.end));
        let (mut text, mut done) = (String::new(), 0);
        for Splice(span, new) in splices {
            text += &self.text[done..span.start.max(done)];
            text += &new;
            done = span.end.max(done);
        }
        text + &self.text[done..]
    }

    /// Copies the comments inside `span` to lines of their own above it, since it is about to go.
    /// That includes those in a string of several lines, such as a position.
    pub(super) fn rescue_comments(&self, span: &Span) -> Option<Splice> {
        let inside = self.after(span.start).take_while(|(_, own)| own.end <= span.end);
        let texts = inside.filter_map(|(kind, own)| match kind {
            Comment => Some(&self.text[own]),
            MlBasicString | MlLiteralString => Some(&self.text[own.start..own.end - "'''".len()]),
            _ => None,
        });
        let comments = texts.flat_map(str::lines).filter_map(|line| line.get(line.find('#')?..));
        let lines: String =
            comments.flat_map(|comment| [self.indent(span.start), comment, "\n"]).collect();
        (!lines.is_empty()).then(|| Splice::insert(self.line_start(span.start), lines))
    }

    /// Adds a line below the one that holds `at`.
    pub(super) fn add_line(&self, at: usize, line: &str) -> Splice {
        Splice::insert(self.line_end(at), format!("{}{line}\n", self.indent(at)))
    }

    /// Adds the first key of the top level: below the comments that open the file, and above any table.
    pub(super) fn add_first_line(&self, line: &str) -> Splice {
        match self.after(0).find(is_syntax) {
            Some((_, header)) => {
                Splice::insert(self.start_of_comments_above(header.start), format!("{line}\n\n"))
            }
            None => Splice::insert(self.text.len(), format!("{line}\n")),
        }
    }

    /// Adds a table below the line that holds `at`, and below any comments that end that paragraph.
    pub(super) fn add_table(&self, at: usize, table: &str) -> Splice {
        let mut end = self.line_end(at);
        while self.is_comment_line(end) {
            end = self.line_end(end);
        }
        let at = if self.is_blank_line(end) { end } else { self.line_end(at) };
        Splice::insert(at, format!("{}{table}\n", if at == 0 { "" } else { "\n" }))
    }

    /// Adds a last entry to the list or inline table at `brackets`, in the style of the others.
    pub(super) fn add_entry(&self, brackets: &Span, entry: &str) -> Vec<Splice> {
        let close = brackets.end - 1;
        let (kind, last) = self.before(close).find(is_syntax).expect("a bracket was opened");
        let (comma_before, comma_after) = match kind {
            _ if last.start == brackets.start => ("", ""),
            Comma => ("", ","),
            _ => (",", ""),
        };
        let deeper = format!("{}  ", self.indent(brackets.start));
        let line = self.line_start(last.start);
        let (at, before, after) = if self.line_start(close) > line {
            let indent = if line <= brackets.start { &deeper } else { self.indent(last.start) };
            (self.line_end(last.end), indent.to_owned(), "\n")
        } else if last.start == brackets.start {
            (last.end, String::new(), "")
        } else if self.text.as_bytes()[close] == b']' && close - line + entry.len() > LONGEST_LINE {
            (last.end, format!("\n{deeper}"), "")
        } else {
            (last.end, " ".to_owned(), "")
        };
        vec![
            Splice::insert(last.end, comma_before),
            Splice::insert(at, format!("{before}{entry}{comma_after}{after}")),
        ]
    }

    /// Cuts out an entry with its comma, and its line if that is then empty. The comments around it stay.
    pub(super) fn cut(&self, entry: &Span) -> Vec<Splice> {
        let end = self.end_with_comma(entry);
        let spaced_start = self.text[..entry.start].trim_end_matches(SPACES).len();
        let spaced_end = self.text.len() - self.text[end..].trim_start_matches(SPACES).len();
        let span = match self.text.as_bytes()[spaced_end] {
            b'\n' if self.starts_line(entry.start) => spaced_start..spaced_end + 1,
            b'\n' => spaced_start..spaced_end,
            b']' | b'}' => match self.before(entry.start).find(|(kind, _)| *kind != Newline) {
                Some((kind, previous)) if kind != Comment => previous.end..end,
                _ => entry.start..end,
            },
            _ => entry.start..spaced_end,
        };
        self.comma_of(entry).into_iter().chain([span]).map(Splice::delete).collect()
    }

    /// Cuts out an entry with its [own comments](Self::own_comments) and the empty line above them.
    pub(super) fn cut_with_comments(&self, entry: &Span) -> Vec<Splice> {
        let Some([above, beside]) = self.own_comments(entry) else { return self.cut(entry) };
        let mut lines = above.start..beside.end + 1;
        if self.text[..lines.start].ends_with("\n\n") {
            // Without the empty line, a comment above it would become the next entry's own.
            let parts_comment_from_next = self.is_comment_line(self.line_start(lines.start - 2))
                && !self.is_blank_line(lines.end);
            lines.start -= usize::from(!parts_comment_from_next);
        }
        self.comma_of(entry).into_iter().chain([lines]).map(Splice::delete).collect()
    }

    /// If an entry shares no line with another: the lines of comment directly above it, and the
    /// rest of its last line. Either may be empty.
    pub(super) fn own_comments(&self, entry: &Span) -> Option<[Span; 2]> {
        let end = self.end_with_comma(entry);
        let (kind, newline) = self.after(end).find(|(kind, _)| *kind != Comment)?;
        let above = self.start_of_comments_above(entry.start)..self.line_start(entry.start);
        (kind == Newline && self.starts_line(entry.start)).then_some([above, end..newline.start])
    }

    /// Where a key such as `look.colours.red` starts, given where its last part does.
    pub(super) fn start_of_dotted_key(&self, last_part: usize) -> usize {
        use TokenKind::{Atom, BasicString, Dot, LiteralString};
        self.before(last_part)
            .take_while(|(kind, _)| matches!(kind, Atom | BasicString | LiteralString | Dot))
            .last()
            .map_or(last_part, |(_, first)| first.start)
    }

    /// Comments that open the file are the file's, so none of them counts.
    fn start_of_comments_above(&self, at: usize) -> usize {
        let mut start = self.line_start(at);
        while start > 0 {
            let above = self.line_start(start - 1);
            if !self.is_comment_line(above) {
                return start;
            }
            start = above;
        }
        self.line_start(at)
    }

    /// The comma after an entry, or else the one before it.
    fn comma_of(&self, entry: &Span) -> Option<Span> {
        let neighbours =
            [self.after(entry.end).find(is_syntax), self.before(entry.start).find(is_syntax)];
        neighbours.into_iter().flatten().find(|(kind, _)| *kind == Comma).map(|(_, comma)| comma)
    }

    fn end_with_comma(&self, entry: &Span) -> usize {
        match self.after(entry.end).next() {
            Some((Comma, comma)) => comma.end,
            _ => entry.end,
        }
    }

    fn starts_line(&self, at: usize) -> bool {
        self.before(at).next().is_none_or(|(kind, _)| kind == Newline)
    }

    fn is_comment_line(&self, start: usize) -> bool {
        matches!(self.after(start).next(), Some((Comment, _)))
    }

    /// The end of the text counts as one.
    fn is_blank_line(&self, start: usize) -> bool {
        self.after(start).next().is_none_or(|(kind, _)| kind == Newline)
    }

    fn line_start(&self, at: usize) -> usize {
        self.before(at).find(|(kind, _)| *kind == Newline).map_or(0, |(_, newline)| newline.end)
    }

    /// Where the next line starts.
    fn line_end(&self, at: usize) -> usize {
        let newline = self.after(at).find(|(kind, _)| *kind == Newline);
        newline.map_or(self.text.len(), |(_, newline)| newline.end)
    }

    fn indent(&self, at: usize) -> &str {
        let line = &self.text[self.line_start(at)..];
        &line[..line.len() - line.trim_start_matches(SPACES).len()]
    }

    /// The nearest first.
    fn before(&self, at: usize) -> impl Iterator<Item = (TokenKind, Span)> {
        let count = self.lexemes.partition_point(|(_, span)| span.end <= at);
        self.lexemes[..count].iter().rev().cloned()
    }

    fn after(&self, at: usize) -> impl Iterator<Item = (TokenKind, Span)> {
        let skipped = self.lexemes.partition_point(|(_, span)| span.start < at);
        self.lexemes[skipped..].iter().cloned()
    }
}

fn is_syntax((kind, _): &(TokenKind, Span)) -> bool {
    !matches!(kind, Comment | Newline)
}
