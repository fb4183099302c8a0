//! Graded levels.
