//! From what a user gave to the puzzle of a question: a size or a file, and the flags that change it.
//!
//! A front end only gathers the values and reads the files. So the command and Python take the same
//! defaults, and give the same messages.

mod limits;
mod puzzle;
mod remarks;
mod tour;

pub use limits::{memory_within_reach, read_memory, time_limit};
pub use puzzle::{Origin, Setup, letters_on};
pub use remarks::{Listener, Remark, Text};
pub use tour::TourOptions;

use crate::error::{Error, Result};

/// Checks that none of `flags` is given, since they could have no effect on `subject`. Each is a
/// name, and whether it is given.
pub fn refuse(subject: &str, flags: &[(&str, bool)]) -> Result<()> {
    match flags.iter().find(|&&(_, is_given)| is_given) {
        Some((flag, _)) => {
            Err(Error::new(format!("{flag} has no effect on {subject}")).fix("leave it out"))
        }
        None => Ok(()),
    }
}
