//! `engine export`.

use super::common::Run;

/// Not built yet
#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_: Args) -> Run {
    Err(crate::Error::new("`export` is not built yet").into())
}
