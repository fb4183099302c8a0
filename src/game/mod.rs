//! The rules of the games. Nothing here reads input, draws, searches or looks at a clock.

pub(crate) mod campaign;
mod heading;

pub(crate) use heading::Heading;
