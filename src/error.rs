//! Bad input: what is wrong, where, and how to mend it.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::words::{listed, printable, quoted};

/// The result of a call that checks its input.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Mistakes past this many are counted but not shown.
const SHOWN: usize = 50;

/// Every mistake found in one piece of input.
///
/// `Display` gives a line for each; [`Error::report`] also points into the file.
#[derive(Clone, Debug)]
pub struct Error {
    mistakes: Vec<Mistake>,
    file: Option<Box<File>>,
}

#[derive(Clone, Debug)]
struct Mistake {
    cause: String,
    fix: Option<String>,
    span: Option<Range<usize>>,
}

#[derive(Clone, Debug)]
struct File {
    name: String,
    text: String,
}

impl Error {
    /// One mistake. The cause is a lower-case clause with no full stop.
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        let mistake = Mistake { cause: printable(&cause.into()), fix: None, span: None };
        Self { mistakes: vec![mistake], file: None }
    }

    /// All of `errors` as one, in the order of their places, unless there are none.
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
    pub(crate) fn fix(self, fix: impl Into<String>) -> Self {
        let fix = printable(&fix.into());
        self.each(|mistake| mistake.fix = Some(fix.clone()))
    }

    /// Suggests the one of `known` that `found` most resembles, or else lists them.
    pub(crate) fn suggest<'a>(self, found: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        // Comparing costs the product of the lengths, so a huge vocabulary gets only its start.
        let known: Vec<&str> = known.into_iter().take(1000).collect();
        let found = quoted(found).trim_matches('`').to_lowercase();
        let distance = |word: &&str| strsim::osa_distance(&found, &word.to_lowercase());
        match known.iter().copied().min_by_key(distance) {
            Some(word)
                if distance(&word) <= found.chars().count() / 3 + usize::from(found.len() > 3) =>
            {
                self.fix(format!("did you mean `{word}`?"))
            }
            Some(_) => self.fix(format!("use one of {}", listed(known.into_iter().map(quoted)))),
            None => self,
        }
    }

    /// Says what was being read, as in "the goal".
    pub(crate) fn context(self, what: impl fmt::Display) -> Self {
        let what = printable(&what.to_string());
        self.each(|mistake| mistake.cause = format!("{what}: {}", mistake.cause))
    }

    /// Points at some bytes of the input.
    pub(crate) fn at(self, span: Range<usize>) -> Self {
        self.each(|mistake| mistake.span = Some(span.clone()))
    }

    /// Moves the places from a quoted text to the input around it, in which the quotation takes
    /// up `span`. The text starts at `start`, if it stands there letter for letter.
    pub(crate) fn within(self, span: Range<usize>, start: Option<usize>) -> Self {
        self.each(|mistake| {
            let moved = mistake.span.take().zip(start).map(|(at, by)| at.start + by..at.end + by);
            mistake.span = Some(moved.unwrap_or(span.clone()));
        })
    }

    /// Attaches the input that the places refer to.
    pub(crate) fn in_file(mut self, name: &str, text: &str) -> Self {
        self.file = Some(Box::new(File { name: printable(name), text: text.to_owned() }));
        self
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
        let snippet =
            self.file.as_ref().zip(mistake.span.as_ref()).map(|(file, span)| file.snippet(span));
        Group::with_title(Level::ERROR.primary_title(&mistake.cause))
            .elements(snippet)
            .elements(mistake.fix.iter().map(|fix| Level::HELP.message(fix)))
    }
}

impl File {
    /// The line on which `span` starts, with the span marked.
    fn snippet(&self, span: &Range<usize>) -> Snippet<'_, annotate_snippets::Annotation<'_>> {
        let text = self.text.as_str();
        let boundary = |at: usize| {
            (0..=at.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0)
        };
        let start = boundary(span.start);
        let first = text[..start].rfind('\n').map_or(0, |at| at + 1);
        let last = text[start..].find('\n').map_or(text.len(), |at| start + at);
        let end = boundary(span.end).clamp(start, last);
        Snippet::source(&text[first..last])
            .path(&self.name)
            .line_start(text[..first].matches('\n').count() + 1)
            .annotation(AnnotationKind::Primary.span(start - first..end - first))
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
