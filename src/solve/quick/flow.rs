//! Beam.

use super::Effort;
use super::yard::Yard;
use crate::limits::Stop;

pub(super) fn approach(_: &mut Yard, _: Effort) -> Result<(), Stop> {
    Ok(())
}
