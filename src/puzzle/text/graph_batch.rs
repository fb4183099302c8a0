//! A stream of graphs, one to a line, as nauty writes them.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use super::batch::{BatchLine, all_lines};
use crate::caps;
use crate::host::files;
use crate::puzzle::graph_file;

/// A stream that holds either many graphs or one puzzle, once its first lines have told which.
///
/// ```
/// use movegraph::{Puzzle, text::PuzzleSource};
///
/// let PuzzleSource::Graphs(lines) = PuzzleSource::new("-", "Bw\nCj\n".as_bytes(), 1)? else { panic!() };
/// for (line, cells) in lines.zip([3, 4]) {
///     assert_eq!(Puzzle::parse_graph6(&line?.text?)?.board().len(), cells);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub enum PuzzleSource<'a> {
    /// Its lines that are not empty, each as soon as it has come, for
    /// [`Puzzle::parse_graph6`](crate::Puzzle::parse_graph6).
    Graphs(Box<dyn Iterator<Item = io::Result<BatchLine>> + 'a>),
    /// The whole stream, from its start.
    Other(Box<dyn Read + 'a>),
}

impl<'a> PuzzleSource<'a> {
    /// Looks at the start of `source`, which is a file called `name`. It is a batch if it is in graph6
    /// or sparse6, and has at least `least_graphs` lines.
    pub fn new(name: &str, source: impl Read + 'a, least_graphs: usize) -> io::Result<Self> {
        let (mut source, mut head) = (BufReader::new(files::decoded(source)), Vec::new());
        let (mut limited, mut lines) = (source.by_ref().take(caps::LINE.most), 0);
        while lines < least_graphs {
            let start = head.len();
            if limited.read_until(b'\n', &mut head)? == 0 {
                break;
            }
            let ended_by_returns = head[start..].split(|&byte| byte == b'\r');
            lines += ended_by_returns.filter(|line| !line.trim_ascii().is_empty()).count();
        }
        let is_a_batch =
            lines >= least_graphs && graph_file::is_graph6(name, &String::from_utf8_lossy(&head));
        let whole = Cursor::new(head).chain(source);
        if !is_a_batch {
            return Ok(Self::Other(Box::new(whole)));
        }
        let is_empty =
            |line: &BatchLine| line.text.as_ref().is_ok_and(|text| text.trim().is_empty());
        let lines = all_lines(whole).filter(move |line| !line.as_ref().is_ok_and(is_empty));
        Ok(Self::Graphs(Box::new(lines)))
    }
}
