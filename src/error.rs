//! Bad input: what is wrong, where, and how to mend it.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};

use crate::words::{listed, printable, quoted};

/// The result of a call that checks its input.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Mistakes past this many are counted but not shown.
const SHOWN: usize = 50;

/// Every mistake found in one piece of input.
///
/// `Display` gives a line for each; [`Error::report`] also points into the file.
///
/// ```
/// let text = "[board]\r\nwidth = 3\r\nheight = 0";
/// let error = movegraph::Puzzle::parse(text).unwrap_err();
/// assert_eq!(&text[error.mistakes()[0].span.clone().unwrap()], "0");
/// ```
#[derive(Clone, Debug)]
pub struct Error {
    mistakes: Vec<Mistake>,
    file: Option<Box<SourceFile>>,
}

/// One thing that is wrong with some input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// What is wrong, as a lower-case clause with no control characters.
    pub cause: String,
    /// How to mend it.
    pub fix: Option<String>,
    /// The bytes at fault, in the text that was read.
    pub span: Option<Range<usize>>,
}

#[derive(Clone, Debug)]
struct SourceFile {
    name: String,
    text: String,
}

impl Error {
    /// One mistake. The cause is a lower-case clause with no full stop.
    pub fn new(cause: impl Into<String>) -> Self {
        let mistake = Mistake { cause: printable(&cause.into()), fix: None, span: None };
        Self { mistakes: vec![mistake], file: None }
    }

    /// All of `errors` as one, in the order of their spans, unless there are none.
    pub(crate) fn gather(errors: Vec<Self>) -> Result<()> {
        let mut mistakes: Vec<Mistake> = errors.into_iter().flat_map(|e| e.mistakes).collect();
        mistakes.sort_by_key(|mistake| mistake.span.as_ref().map(|span| span.start));
        if mistakes.is_empty() { Ok(()) } else { Err(Self { mistakes, file: None }) }
    }

    fn each(mut self, change: impl FnMut(&mut Mistake)) -> Self {
        self.mistakes.iter_mut().for_each(change);
        self
    }

    /// Says how to mend the mistake.
    #[must_use]
    pub fn fix(self, fix: impl Into<String>) -> Self {
        let fix = printable(&fix.into());
        self.each(|mistake| mistake.fix = Some(fix.clone()))
    }

    /// Suggests the one of `known` that `found` most resembles, or else lists them.
    #[must_use]
    pub(crate) fn suggest<'a>(self, found: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        // Comparing costs the product of the lengths, so a huge vocabulary gets only its start.
        let known: Vec<&str> = known.into_iter().take(1000).collect();
        let found = quoted(found).trim_matches('`').to_lowercase();
        let distance = |word: &str| strsim::osa_distance(&found, &word.to_lowercase());
        let most_typos = found.chars().count() / 3 + usize::from(found.len() > 3);
        match known.iter().copied().min_by_key(|word| distance(word)) {
            Some(word) if distance(word) <= most_typos => {
                self.fix(format!("did you mean `{word}`?"))
            }
            Some(_) => self.fix(format!("use one of {}", listed(known.into_iter().map(quoted)))),
            None => self,
        }
    }

    /// Says what was being read, as in "the goal".
    #[must_use]
    pub fn context(self, what: impl fmt::Display) -> Self {
        let what = printable(&what.to_string());
        self.each(|mistake| mistake.cause = format!("{what}: {}", mistake.cause))
    }

    /// Points at some bytes of the input.
    pub(crate) fn at(self, span: Range<usize>) -> Self {
        self.each(|mistake| mistake.span = Some(span.clone()))
    }

    /// Forgets the spans, for text that does not stand in the input as it was read.
    pub(crate) fn unplaced(self) -> Self {
        self.each(|mistake| mistake.span = None)
    }

    /// Moves the spans from a quoted text to the input around it, in which the quotation takes
    /// up `span`. The text starts at `start`, if it stands there letter for letter.
    pub(crate) fn within(self, span: Range<usize>, start: Option<usize>) -> Self {
        self.each(|mistake| {
            let moved = mistake.span.take().zip(start).map(|(at, by)| at.start + by..at.end + by);
            mistake.span = Some(moved.unwrap_or(span.clone()));
        })
    }

    /// Changes each end of every span, for input that was tidied before it was read.
    pub(crate) fn map_offsets(self, map: impl Fn(usize) -> usize) -> Self {
        self.each(|mistake| {
            mistake.span = mistake.span.take().map(|span| map(span.start)..map(span.end))
        })
    }

    /// Attaches the text that the spans refer to, for [`Self::report`] to quote.
    #[must_use]
    #[doc(hidden)]
    pub fn in_file(mut self, name: &str, text: &str) -> Self {
        self.file = Some(Box::new(SourceFile { name: printable(name), text: text.to_owned() }));
        self
    }

    /// The mistakes, of which there is at least one, in the order of their spans.
    pub fn mistakes(&self) -> &[Mistake] {
        &self.mistakes
    }

    /// The mistakes as a compiler would show them: file, line, a caret, the cause and a fix.
    pub fn report(&self) -> String {
        let mut groups: Vec<Group> =
            self.mistakes.iter().take(SHOWN).map(|m| self.group(m)).collect();
        if let Some(more @ 1..) = self.mistakes.len().checked_sub(SHOWN) {
            groups.push(Group::with_title(Level::ERROR.primary_title(format!("and {more} more"))));
        }
        let render = |group: Group| Renderer::plain().render(&[group]);
        groups.into_iter().map(render).collect::<Vec<String>>().join("\n\n")
    }

    fn group<'a>(&'a self, mistake: &'a Mistake) -> Group<'a> {
        let snippet = self
            .file
            .as_ref()
            .zip(mistake.span.as_ref())
            .and_then(|(file, span)| file.snippet(span));
        Group::with_title(Level::ERROR.primary_title(&mistake.cause))
            .elements(snippet)
            .elements(mistake.fix.iter().map(|fix| Level::HELP.message(fix)))
    }
}

/// The one of `choices` that has this `name`, in any letter case. `what` says what they are, for the error.
pub(crate) fn choice_named<T: Copy>(what: &str, choices: &[(&str, T)], name: &str) -> Result<T> {
    let chosen = choices.iter().find(|(own, _)| own.eq_ignore_ascii_case(name));
    chosen.map(|&(_, choice)| choice).ok_or_else(|| {
        Error::new(format!("there is no {what} called {}", quoted(name)))
            .suggest(name, choices.iter().map(|&(own, _)| own))
    })
}

impl SourceFile {
    /// The line on which `span` starts, with the span marked, unless that is very far along it.
    fn snippet(&self, span: &Range<usize>) -> Option<Snippet<'_, Annotation<'_>>> {
        /// Laying out a line takes many times its length.
        const REACH: usize = 1 << 16;
        let text = self.text.as_str();
        let boundary = |at: usize| {
            (0..=at.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0)
        };
        let start = boundary(span.start);
        let (from, to) = (boundary(start.saturating_sub(REACH)), boundary(start + REACH));
        let last_break = text[from..start].rfind(['\n', '\r']).map(|at| from + at + 1);
        let line_start = last_break.or((from == 0).then_some(0))?;
        let line_end = text[start..to].find(['\n', '\r']).map_or(to, |at| start + at);
        let line = text[line_start..line_end].trim_start_matches('\u{feff}');
        let within_line = |at: usize| at.min(line_end).saturating_sub(line_end - line.len());
        let before = &text[..line_start];
        let lines_before = before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
        let marked = within_line(start)..within_line(boundary(span.end).max(start));
        let snippet = Snippet::source(line).path(&self.name).line_start(lines_before + 1);
        Some(snippet.annotation(AnnotationKind::Primary.span(marked)))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (i, Mistake { cause, fix, .. }) in self.mistakes.iter().take(SHOWN).enumerate() {
            write!(f, "{}{cause}", if i > 0 { "\n" } else { "" })?;
            if let Some(fix) = fix {
                write!(f, "; {fix}")?;
            }
        }
        Ok(())
    }
}

impl std::error::Error for Error {}
