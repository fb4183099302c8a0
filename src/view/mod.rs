//! A puzzle as text, as an SVG picture, in a printed book and as a graph for Graphviz.
//!
//! ```
//! use movegraph::view::{svg::Picture, text};
//!
//! let puzzle = movegraph::Puzzle::bundled("hex7")?;
//! assert_eq!(text::position(&puzzle, puzzle.goal()), " 1 2\n3 _ 4\n 5 6\n");
//! let mut svg = Vec::new();
//! Picture::Position(puzzle.goal(), &[]).write(&mut svg, &puzzle)?;
//! assert!(svg.starts_with(b"<svg"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod book;
pub mod dot;
pub(crate) mod markup;
pub mod svg;
pub mod text;
