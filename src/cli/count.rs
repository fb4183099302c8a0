//! `engine count`.

use super::common::Run;

/// Not built yet
#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_: Args) -> Run {
    Err(crate::Error::new("`count` is not built yet").into())
}
