//! Counting tours.
