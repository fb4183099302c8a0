//! The code that reads the tables without checking its indexes.

pub mod expand;
pub mod indexer;
pub mod lookup;
