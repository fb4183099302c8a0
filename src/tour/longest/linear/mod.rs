//! Linear programs: solved in floating point, and bounded in exact arithmetic.
//!
//! The [`Simplex`] method only suggests a multiplier for each constraint. [`Program::bound`] turns
//! any multipliers into a true bound, so a rounding error can cost time but never a wrong proof.
//! The method uses only the four operations of arithmetic, which every platform rounds alike.
//!
//! The crate microlp would not do here: it gives no multipliers for an infeasible program, cannot be
//! cancelled, and reads a clock of its own.

mod inverse;
mod program;
mod simplex;
#[cfg(test)]
mod tests;

pub(super) use program::{Constraint, Program};
pub(super) use simplex::{Simplex, Status};
