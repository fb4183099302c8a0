//! Tells the format of a file: by how it begins, or else by its extension, or else as a table.

use std::path::Path;

use super::table::Hint;
use super::{dot, graph6, lines};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    /// graph6 or sparse6.
    Graph6,
    Dimacs,
    Tsplib,
    NodeLink,
    /// GraphML or GEXF.
    Xml,
    Dot,
    Table(Hint),
    /// A format that the engine recognises but does not read. The error says how to convert it.
    Unread {
        name: &'static str,
        conversion: &'static str,
    },
}

const GML: Format = Format::Unread {
    name: "GML",
    conversion: "save it as GraphML; in NetworkX, `nx.write_graphml(nx.read_gml(old), new)`",
};
const PAJEK: Format = Format::Unread {
    name: "a Pajek network",
    conversion: "save it as GraphML; in NetworkX, `nx.write_graphml(nx.read_pajek(old), new)`",
};
const MATRIX_MARKET: Format = Format::Unread {
    name: "a Matrix Market file",
    conversion: "save it as CSV; in NumPy, `np.savetxt(new, scipy.io.mmread(old).toarray())`",
};
const DIGRAPH6: Format = Format::Unread {
    name: "digraph6",
    conversion: "moves go both ways; nauty's `underlyingg` drops the directions",
};
const MOVING_AI: Format = Format::Unread {
    name: "a MovingAI map",
    conversion: "copy its rows into the `map` of a puzzle file, with `o` for `.`, and `.` for `@` and `T`",
};

/// How many lines at the top of a file are looked at to tell its format.
const HEAD: usize = 8;

impl Format {
    /// The format of the file called `name`. `None` for a puzzle file.
    pub(super) fn of(name: &str, text: &str) -> Option<Self> {
        let extension = Path::new(name).extension().unwrap_or_default();
        let extension = extension.to_string_lossy().to_ascii_lowercase();
        if extension == "toml" {
            return None;
        }
        let head = lines(text).map(|(_, line)| line).filter(|line| !line.starts_with('#'));
        let head = Vec::from_iter(head.take(HEAD));
        let has_header =
            || head.first().is_some_and(|line| !line.starts_with(|c: char| c.is_ascii_digit()));
        Self::by_signature(text, &head).or_else(|| match &*extension {
            "g6" | "s6" | "graph6" | "sparse6" => Some(Self::Graph6),
            "col" | "clq" | "dimacs" if has_header() => Some(Self::Dimacs),
            "hcp" | "tsp" if has_header() => Some(Self::Tsplib),
            "json" => Some(Self::NodeLink),
            "graphml" | "gexf" => Some(Self::Xml),
            "dot" | "gv" => Some(Self::Dot),
            "gml" => Some(GML),
            _ if head.iter().any(|line| is_toml(line)) => None,
            "csv" | "tsv" => Some(Self::Table(Hint::Spreadsheet)),
            "adjlist" => Some(Self::Table(Hint::Neighbours)),
            "edgelist" => Some(Self::Table(Hint::None)),
            _ if head.is_empty() => None,
            _ => Some(Self::Table(Hint::None)),
        })
    }

    /// The format whose marks `text` has. `head` is its first lines, less those that begin with `#`.
    fn by_signature(text: &str, head: &[&str]) -> Option<Self> {
        let begins = |line: &str, start: &str| {
            line.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start))
        };
        let has = |start: &str| head.iter().any(|line| begins(line, start));
        let first = *head.first()?;
        let is_gml = |(place, line): (usize, &&str)| match line.strip_prefix("graph").map(str::trim)
        {
            Some("") => head.get(place + 1).is_some_and(|next| next.starts_with('[')),
            rest => rest.is_some_and(|rest| rest.starts_with('[')),
        };
        Some(match first {
            _ if head.iter().take(2).all(|line| graph6::is_a_graph(line)) => Self::Graph6,
            _ if begins(first, ">>digraph6")
                || first.strip_prefix('&').is_some_and(graph6::is_code) =>
            {
                DIGRAPH6
            }
            _ if ["<?xml", "<!--", "<graphml", "<gexf"]
                .iter()
                .any(|start| begins(first, start)) =>
            {
                Self::Xml
            }
            _ if first.starts_with('{') => Self::NodeLink,
            _ if dot::begins(text) => Self::Dot,
            _ if is_dimacs(text) => Self::Dimacs,
            _ if head.iter().any(|line| is_tsplib(line)) => Self::Tsplib,
            _ if head.iter().enumerate().any(is_gml) => GML,
            _ if has("*vertices") || has("*network") => PAJEK,
            _ if begins(first, "%%MatrixMarket") => MATRIX_MARKET,
            _ if begins(first, "type octile") => MOVING_AI,
            _ => return None,
        })
    }
}

/// Whether one of the first lines that are no comments is such as `p edge 5 7`.
fn is_dimacs(text: &str) -> bool {
    let lines = lines(text).map(|(_, line)| line).filter(|line| !line.starts_with(['c', 'C']));
    lines.take(HEAD).any(|line| match Vec::from_iter(line.split_whitespace().take(5))[..] {
        ["p", "edge" | "edges" | "col" | "clq" | "sp" | "max" | "min" | "tw", vertices, _] => {
            vertices.parse::<u64>().is_ok()
        }
        _ => false,
    })
}

fn is_tsplib(line: &str) -> bool {
    let key = line.split_once(':').map(|(key, _)| key.trim());
    key.is_some_and(|key| key.eq_ignore_ascii_case("DIMENSION"))
        || ["EDGE_DATA_", "TOUR_SECTION"].iter().any(|start| line.starts_with(start))
}

/// Whether `line` opens a table of TOML or sets a key, and is unlike a row with names such as `x=1`.
fn is_toml(line: &str) -> bool {
    let sets_a_key = line.split_once('=').is_some_and(|(key, value)| {
        let is_a_key = |c: char| c.is_alphanumeric() || "_-.".contains(c);
        !key.is_empty()
            && key.trim_end().chars().all(is_a_key)
            && value.starts_with([' ', '"', '\'', '{', '['])
    });
    sets_a_key || (line.starts_with('[') && !line.contains([',', ';']))
}
