//! The colours of a picture. The page's style sheet overrides all but those of progress.

use std::fmt;

pub(super) const PAPER: &str = "#ffffff";
pub(super) const BLACK: &str = "#000000";
pub(super) const BORDER: &str = "#dcd8ce";
pub(super) const INK: &str = "#23283a";
pub(super) const EDGE: &str = "#9a9686";
/// Cells, light to dark. A chequered hex board takes all three.
pub(super) const SHADES: [&str; 3] = ["#ebe7dd", "#d8d2c3", "#c4bca9"];

/// From teal through blue and violet to orange, each dark enough to bear white text.
const RAMP: [[u8; 3]; 6] =
    [[14, 143, 131], [43, 122, 208], [108, 84, 212], [186, 66, 158], [222, 80, 72], [208, 122, 8]];

/// A colour that tells how far along something is. It displays as `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Colour([u8; 3]);

impl Colour {
    /// The colour of item `index`, from 0, of `count`.
    pub(crate) fn of_progress(index: usize, count: usize) -> Self {
        let along = (index * (RAMP.len() - 1)) as f64 / count.saturating_sub(1).max(1) as f64;
        let stop = (along as usize).min(RAMP.len() - 2);
        Self(std::array::from_fn(|channel| {
            let [from, to] = [stop, stop + 1].map(|stop| f64::from(RAMP[stop][channel]));
            (from + (to - from) * (along - stop as f64)).round() as u8
        }))
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}
