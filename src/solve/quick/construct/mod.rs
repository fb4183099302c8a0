//! The methods that always succeed.

pub(super) mod fill_ear_many_blanks;
pub(super) mod fill_ear_one_blank;
pub(super) mod many_blanks;
pub(super) mod one_blank;
pub(super) mod parity;
pub(super) mod path_or_ring;
pub(super) mod router;
pub(super) mod small_core;
pub(super) mod stages;
pub(super) mod three_cycles;
