//! The quick cases.

use crate::{Options, Result};

pub fn run(_: &Options) -> Result {
    Ok(())
}
