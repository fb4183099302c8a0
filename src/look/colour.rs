//! A colour, and what can be read on it.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::words::quoted;

/// An opaque colour. It displays as `#rrggbb`, however it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour([u8; 3]);

impl Colour {
    pub(crate) const WHITE: Self = Self::hex(0xffffff);
    pub(crate) const BLACK: Self = Self::hex(0x000000);

    /// The least contrast at which WCAG holds large bold text, and small text, to be legible.
    pub(crate) const LARGE_TEXT: f64 = 3.0;
    pub(crate) const SMALL_TEXT: f64 = 4.5;

    pub(crate) const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue])
    }

    /// The colour that CSS calls `word`, in any letter case.
    pub(super) fn named(word: &str) -> Option<Self> {
        let known = csscolorparser::NAMED_COLORS.entries();
        known
            .into_iter()
            .find(|(name, _)| name.as_str().eq_ignore_ascii_case(word))
            .map(|(_, &rgb)| Self(rgb))
    }

    /// The colour of item `index`, from 0, of `count` that are spread along a `ramp` of one or more.
    pub(crate) fn along(ramp: &[Self], index: usize, count: usize) -> Self {
        let last = ramp.len() - 1;
        let place = (index * last) as f64 / count.saturating_sub(1).max(1) as f64;
        let stop = (place as usize).min(last.saturating_sub(1));
        ramp[stop].mixed(ramp[(stop + 1).min(last)], place - stop as f64)
    }

    /// Its red, green and blue.
    pub fn channels(self) -> [u8; 3] {
        self.0
    }

    /// White, or black where a white label could not be read on it.
    pub fn ink(self) -> Self {
        if self.contrast(Self::WHITE) >= Self::LARGE_TEXT { Self::WHITE } else { Self::BLACK }
    }

    /// The contrast ratio of WCAG, from 1 to 21.
    pub(crate) fn contrast(self, other: Self) -> f64 {
        let [one, other] = [self, other].map(|colour| colour.luminance() + 0.05);
        one.max(other) / one.min(other)
    }

    /// This colour with a `share` of another.
    pub(crate) fn mixed(self, other: Self, share: f64) -> Self {
        Self(std::array::from_fn(|channel: usize| {
            let [from, to] = [self, other].map(|colour| f64::from(colour.0[channel]));
            (from + (to - from) * share).round() as u8
        }))
    }

    /// The nearest to this colour, darker or lighter, in which small text can be read on `ground`.
    #[doc(hidden)]
    pub fn legible_on(self, ground: Self) -> Self {
        let is_dark = ground.contrast(Self::WHITE) > ground.contrast(Self::BLACK);
        let extreme = if is_dark { Self::WHITE } else { Self::BLACK };
        let mut shades = (0..20).map(|step: u8| self.mixed(extreme, f64::from(step) / 20.0));
        shades.find(|shade| shade.contrast(ground) >= Self::SMALL_TEXT).unwrap_or(extreme)
    }

    fn luminance(self) -> f64 {
        let [red, green, blue] = self.0.map(|channel: u8| match f64::from(channel) / 255.0 {
            dim @ ..=0.04045 => dim / 12.92,
            bright => ((bright + 0.055) / 1.055).powf(2.4),
        });
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }
}

impl FromStr for Colour {
    type Err = Error;

    /// Reads a colour as CSS writes it.
    fn from_str(text: &str) -> Result<Self> {
        match csscolorparser::parse(text).map(|colour| colour.to_rgba8()) {
            Ok([red, green, blue, u8::MAX]) => Ok(Self([red, green, blue])),
            Ok(_) => Err(Error::new(format!("the colour {} is see-through", quoted(text)))
                .fix("use an opaque one")),
            Err(_) => Err(Error::new(format!("{} is not a colour", quoted(text)))
                .fix(r##"write it as CSS does: "teal", "#0e8f83" or "rgb(14 143 131)""##)),
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}
