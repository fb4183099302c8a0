//! Solving positions.

pub(crate) mod quick;
mod teach;
