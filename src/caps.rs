//! The largest input that the engine takes. `docs/limits.md` lists these for users.

use crate::error::{Error, Result};
use crate::words::grouped;

/// One ceiling, and what it counts.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cap {
    pub(crate) most: u64,
    counts: &'static str,
}

pub(crate) const FILE: Cap = Cap { most: 128 << 20, counts: "bytes in a file" };
/// Parsed TOML takes some hundred bytes for each. A string is one, however long.
pub(crate) const LEXEMES: Cap =
    Cap { most: 6_000_000, counts: "words, punctuation marks and spaces in a puzzle file" };
pub(crate) const GRAPH_FILE: Cap = Cap { most: 16 << 20, counts: "bytes in a graph file" };
/// Each may stand for six edges.
pub(crate) const GRAPH6: Cap = Cap { most: 1 << 20, counts: "characters of graph6" };
pub(crate) const GRAPH_CELLS: Cap = Cap { most: 1_000_000, counts: "cells in a graph file" };
pub(crate) const GRAPH_EDGES: Cap = Cap { most: 8_000_000, counts: "edges in a graph file" };
pub(crate) const TABLE_FIELDS: Cap = Cap { most: 5_000_000, counts: "fields in a graph's table" };
/// The reader recurses once for each.
pub(crate) const SUBGRAPHS: Cap = Cap { most: 32, counts: "subgraphs within one another" };
pub(crate) const LINE: Cap = Cap { most: 32 << 20, counts: "bytes in a line of a batch" };
/// These two are beyond what the cells of a board may take.
pub(crate) const SPARE_BYTES: Cap =
    Cap { most: 8 << 20, counts: "bytes of other text around a board" };
pub(crate) const SPARE_FIELDS: Cap =
    Cap { most: 1_000_000, counts: "words and separators around a board" };
/// So that `R999999999` cannot keep a torus turning.
pub(crate) const SLIDES: Cap = Cap { most: 100_000_000, counts: "slides in a solution" };
pub(crate) const JSON_MOVES: Cap =
    Cap { most: 10_000_000, counts: "words and separators in a solution that is a list" };
pub(crate) const CELLS: Cap = Cap { most: 250_000_000, counts: "cells in a board's bounding box" };
pub(crate) const EDGES: Cap = Cap { most: 2_000_000_000, counts: "edges on a board" };
/// Only finding a tour can do without a stored graph.
pub(crate) const STORED_CELLS: Cap =
    Cap { most: 16_000_000, counts: "cells for anything but finding a tour" };
pub(crate) const STORED_EDGES: Cap =
    Cap { most: 64_000_000, counts: "edges for anything but finding a tour" };
/// Every way in which a block can lie is listed, with its cells.
pub(crate) const BLOCK_CELLS: Cap = Cap { most: 10_000, counts: "cells on a board with blocks" };
pub(crate) const PLACEMENTS: Cap = Cap { most: 1 << 20, counts: "cells in placements" };
/// No terminal shows more, and no finger hits them on a page.
pub(crate) const PLAYED_CELLS: Cap = Cap { most: 10_000, counts: "cells to play on" };
pub(crate) const LEVELS: Cap = Cap { most: 100_000_000, counts: "levels in a campaign" };
pub(crate) const PLAYED_LEVELS: Cap = Cap { most: 1_000_000, counts: "levels to play" };
pub(crate) const DAYS: Cap = Cap { most: 4000, counts: "days of a daily puzzle" };
pub(crate) const COMPOSED_LEVELS: Cap = Cap { most: 1000, counts: "levels in a puzzle file" };
pub(crate) const PICTURE: Cap = Cap { most: 8 << 20, counts: "bytes in a picture of `[look]`" };
pub(crate) const SOUND: Cap = Cap { most: 16 << 20, counts: "bytes of music" };
pub(crate) const ASSETS: Cap =
    Cap { most: 48 << 20, counts: "bytes of embedded pictures and music" };
pub(crate) const LEAPS: Cap = Cap { most: 16, counts: "leaps in `moves`" };
pub(crate) const LEAP: Cap = Cap { most: 1000, counts: "steps in a leap" };
pub(crate) const LABEL: Cap = Cap { most: 64, counts: "characters in a label" };
pub(crate) const NAME: Cap = Cap { most: 256, counts: "characters in a cell's name" };

impl Cap {
    pub(crate) fn admit(self, found: u64) -> Result<()> {
        if found <= self.most {
            return Ok(());
        }
        Err(Error::new(format!("too many {}: {}", self.counts, grouped(found)))
            .fix(format!("use at most {}", grouped(self.most))))
    }
}
