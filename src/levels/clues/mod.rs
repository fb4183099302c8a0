//! Partly numbered boards with exactly one completion.
