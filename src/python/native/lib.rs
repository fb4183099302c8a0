//! `movegraph._native`: the compiled half of the Python package, on the library's public API alone.
//!
//! Each function takes a puzzle and a `dict` of keywords, turns them into a question of
//! [`movegraph::report`], and hands back the answer as JSON. The Python half has the signatures,
//! the docstrings and the result types. `_native.pyi` declares what is here.

#![deny(unsafe_code)]
#![warn(unreachable_pub, clippy::undocumented_unsafe_blocks)]

#[expect(unsafe_code, reason = "an allocator")]
mod allocator;
mod cluster;
mod errors;
mod keywords;
mod position;
mod publish;
mod puzzle;
mod report;
mod sliding;
mod solve;
mod task;
mod tours;
mod work;

#[pyo3::pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        cluster::{search_part, solve_on_cluster},
        errors::{Halt, InputWarning},
        position::Position,
        publish::{book, draw_path, graphviz, page, picture},
        puzzle::{Puzzle, bundled_names, read_file},
        report::{Report, Stream},
        sliding::{census, invent, shuffle, verify},
        solve::{position_graph, search_tree, solve, solve_batch},
        tours::{check, clues, count, levels, tour, tours},
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.add("VERSION", env!("CARGO_PKG_VERSION"))
    }
}
