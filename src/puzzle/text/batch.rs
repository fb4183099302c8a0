//! A stream of positions, or of other lines of text.

use std::io::{self, BufRead, BufReader, Read};

use super::sheet::{self, Comments};
use crate::error::Result;
use crate::host::files;
use crate::puzzle::Puzzle;
use crate::{caps, words};

/// One line of a batch.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BatchLine {
    /// Its number, from 1.
    pub number: usize,
    /// Its text, for [`Puzzle::read_position`](crate::Puzzle::read_position), unless it is too long
    /// or is not text. The lines after it are still read.
    pub text: Result<String>,
}

/// The lines of `source` that hold more than a comment or a rule, each as soon as it has come.
///
/// ```
/// let lines = movegraph::text::batch_lines("# two\n1 2/3 _\n\n_ 1/3 2".as_bytes());
/// let numbers: Vec<usize> = lines.map(|line| line.unwrap().number).collect();
/// assert_eq!(numbers, [2, 4]);
/// ```
pub fn batch_lines(source: impl Read) -> impl Iterator<Item = io::Result<BatchLine>> {
    lines_with_content(Comments::Anywhere, source)
}

/// As [`batch_lines`], for the positions of `puzzle`. Among blocks, a line may begin with a `#`
/// that is a cell and not a comment.
pub fn batch_lines_for<R: Read>(
    puzzle: &Puzzle,
    source: R,
) -> impl Iterator<Item = io::Result<BatchLine>> + use<R> {
    lines_with_content(
        if puzzle.has_blocks() { Comments::BeforeWords } else { Comments::Anywhere },
        source,
    )
}

fn lines_with_content(
    comments: Comments,
    source: impl Read,
) -> impl Iterator<Item = io::Result<BatchLine>> {
    let is_void = move |line: &BatchLine| {
        line.text.as_deref().is_ok_and(|text| sheet::is_void(text, comments))
    };
    all_lines(source).filter(move |line| !line.as_ref().is_ok_and(is_void))
}

/// Every line of `source`, each as soon as it has come.
pub(super) fn all_lines(source: impl Read) -> impl Iterator<Item = io::Result<BatchLine>> {
    let source = OneLineEnding { source: files::decoded(source), is_after_return: false };
    let mut source = BufReader::with_capacity(1 << 16, source);
    (1..).map_while(move |number| read_line(&mut source, number).transpose())
}

/// Turns CR and CRLF into LF. It never waits to see what follows a CR.
struct OneLineEnding<R> {
    source: R,
    is_after_return: bool,
}

impl<R: Read> Read for OneLineEnding<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let (read, mut kept) = (self.source.read(buffer)?, 0);
            for index in 0..read {
                let byte = buffer[index];
                if !(std::mem::replace(&mut self.is_after_return, byte == b'\r') && byte == b'\n') {
                    buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                    kept += 1;
                }
            }
            if kept > 0 || read == 0 {
                return Ok(kept);
            }
        }
    }
}

/// The next line, unless `source` has ended.
fn read_line(source: &mut impl BufRead, number: usize) -> io::Result<Option<BatchLine>> {
    let mut bytes = Vec::new();
    let mut length = source.take(caps::LINE.most + 1).read_until(b'\n', &mut bytes)? as u64;
    if length > caps::LINE.most && !bytes.ends_with(b"\n") {
        length += source.take(caps::FILE.most).skip_until(b'\n')? as u64;
        if length > caps::FILE.most {
            let most = words::bytes(caps::LINE.most);
            return Err(io::Error::other(format!(
                "line {number} does not end, and a line may have {most}"
            )));
        }
    }
    let text = caps::LINE.admit(length).and_then(|()| files::text(bytes));
    Ok((length > 0).then_some(BatchLine { number, text }))
}
