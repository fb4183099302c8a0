//! Graphviz's language, DOT, by recursive descent. Of the attributes, only `dir` matters here.
//!
//! The grammar is our own, since the one crate that has all of it is under the GPL. The others
//! refuse `a -- {b c}`, take `007` for three nodes, or recurse without a limit.

mod tokens;

use tokens::Token;

use super::{GraphDraft, Source, all_lines, on_line};
use crate::board::Cell;
use crate::caps;
use crate::error::{Error, Result};
use crate::words::quoted;

/// Whether `text` begins as a graph in DOT does.
pub(super) fn begins(text: &str) -> bool {
    Parser::new(text, &mut GraphDraft::default()).heading().is_ok()
}

pub(super) fn read(text: &str, draft: &mut GraphDraft) -> Result<Source> {
    let mut parser = Parser::new(text, draft);
    let read = parser.graph();
    let line = all_lines(&text[..text.len() - parser.rest.len()]).count();
    on_line(line.max(1), read).map(|()| "DOT")
}

struct Parser<'a> {
    /// The next token, and the text after it.
    token: Token,
    rest: &'a str,
    draft: &'a mut GraphDraft,
}

/// What a graph or a subgraph passes on to those within it.
#[derive(Clone, Copy)]
struct Scope {
    depth: u64,
    /// Whether `->` is drawn with one arrowhead, unless an edge says otherwise.
    is_one_way: bool,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, draft: &'a mut GraphDraft) -> Self {
        Self { token: Token::End, rest: text, draft }
    }

    fn graph(&mut self) -> Result<()> {
        self.heading()?;
        self.statements(Scope { depth: 0, is_one_way: true })?;
        if self.token != Token::End {
            return Err(Error::new("something follows the graph").fix("put one graph in each file"));
        }
        Ok(())
    }

    /// `[strict] (graph | digraph) [ID] {`
    fn heading(&mut self) -> Result<()> {
        self.advance()?;
        self.accept("strict")?;
        if !self.accept("digraph")? {
            self.expect("graph")?;
        }
        self.optional_id()?;
        self.expect("{")
    }

    /// The statements up to and with the closing brace. Returns the cells that they name.
    fn statements(&mut self, mut scope: Scope) -> Result<Vec<Cell>> {
        let mut cells = Vec::new();
        while !self.accept("}")? {
            if self.accept("edge")? {
                scope.is_one_way = self.attributes()?.unwrap_or(scope.is_one_way);
            } else if self.accept("node")? || self.accept("graph")? {
                self.attributes()?;
            } else if !self.accept(";")? {
                cells.extend(self.statement(scope)?);
            }
        }
        cells.sort_unstable();
        cells.dedup();
        Ok(cells)
    }

    /// `ID = ID`, or one or more groups of cells with edges between them. Returns its cells.
    fn statement(&mut self, scope: Scope) -> Result<Vec<Cell>> {
        let first = self.optional_id()?;
        if first.is_some() && self.accept("=")? {
            return self.id().map(|_| Vec::new());
        }
        let (mut groups, mut has_arrows) = (vec![self.group(first, scope)?], false);
        while let Token::Symbol(mark @ ("--" | "->")) = self.token {
            has_arrows |= mark == "->";
            self.advance()?;
            let first = self.optional_id()?;
            groups.push(self.group(first, scope)?);
        }
        let is_one_way = self.attributes()?.unwrap_or(scope.is_one_way) && has_arrows;
        for pair in groups.windows(2) {
            for &a in &pair[0] {
                pair[1].iter().try_for_each(|&b| self.draft.join(a, b, is_one_way))?;
            }
        }
        Ok(groups.concat())
    }

    /// The cells of a list of nodes whose `first` id has been read, or else of a subgraph.
    fn group(&mut self, first: Option<String>, scope: Scope) -> Result<Vec<Cell>> {
        let Some(first) = first else {
            if self.accept("subgraph")? {
                self.optional_id()?;
            }
            self.expect("{")?;
            caps::SUBGRAPHS.admit(scope.depth + 1)?;
            return self.statements(Scope { depth: scope.depth + 1, ..scope });
        };
        let mut cells = vec![self.draft.cell(&first)?];
        loop {
            if self.accept(":")? {
                // A port only says where an edge is drawn to.
                self.id()?;
            } else if self.accept(",")? {
                let id = self.id()?;
                cells.push(self.draft.cell(&id)?);
            } else {
                return Ok(cells);
            }
        }
    }

    /// Any lists of attributes. Returns whether they give an edge one arrowhead, if they say.
    fn attributes(&mut self) -> Result<Option<bool>> {
        let mut is_one_way = None;
        while self.accept("[")? {
            while !self.accept("]")? {
                let key = self.id()?;
                self.expect("=")?;
                let value = self.id()?;
                if key == "dir" {
                    is_one_way = Some(!matches!(&*value, "none" | "both"));
                }
                while self.accept(",")? || self.accept(";")? {}
            }
        }
        Ok(is_one_way)
    }

    fn id(&mut self) -> Result<String> {
        self.optional_id()?.ok_or_else(|| self.unexpected("a name"))
    }

    /// An id, if one is next. `+` joins strings.
    fn optional_id(&mut self) -> Result<Option<String>> {
        let mut id: Option<String> = None;
        while let Token::Id(part) = &self.token {
            id.get_or_insert_default().push_str(part);
            self.advance()?;
            if !self.accept("+")? {
                break;
            }
        }
        Ok(id)
    }

    fn expect(&mut self, symbol: &'static str) -> Result<()> {
        if self.accept(symbol)? { Ok(()) } else { Err(self.unexpected(&quoted(symbol))) }
    }

    /// Takes `symbol` if it is next, and returns whether it was.
    fn accept(&mut self, symbol: &'static str) -> Result<bool> {
        let is_next = self.token == Token::Symbol(symbol);
        if is_next {
            self.advance()?;
        }
        Ok(is_next)
    }

    fn advance(&mut self) -> Result<()> {
        tokens::next(&mut self.rest).map(|token| self.token = token)
    }

    fn unexpected(&self, wanted: &str) -> Error {
        let cause = match &self.token {
            Token::Id(id) => format!("{} stands where DOT needs {wanted}", quoted(id)),
            Token::Symbol(symbol) => format!("`{symbol}` is out of place in DOT"),
            Token::End => "the file ends before the graph does".to_owned(),
        };
        Error::new(cause).fix("write a whole graph, such as `graph { a -- b; b -- c }`")
    }
}
