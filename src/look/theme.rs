//! The looks that come with the library.

use super::{Colour, Palette, Role, Scheme};

/// A whole look to start from, with a light palette and a dark one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Theme {
    /// Quiet, with tokens in a rainbow.
    #[default]
    Classic,
    /// An old book: cream and brown, with serifs.
    Paper,
    /// Greens, from moss to straw.
    Meadow,
    /// Pink and round.
    Candy,
    /// Neon and square, in letters of one width.
    Arcade,
    /// Black and white. Its pictures are still, with grid lines, and a tour is a bare line.
    Print,
}

/// The colours of a palette are in the order of [`Role`].
struct Design {
    light: [u32; Role::NAMES.len()],
    dark: [u32; Role::NAMES.len()],
    ramp: &'static [u32],
    font: &'static str,
}

const SANS: &str = "system-ui, Helvetica, Arial, sans-serif";
const SERIF: &str = "Charter, Georgia, Cambria, serif";

#[rustfmt::skip]
const DESIGNS: [Design; Theme::NAMES.len()] = [
    Design {
        //      ground    panel     text      faint     line      accent    good      bad       hint      board     cell      cell2     cell3     edge
        light: [0xf6f4ef, 0xffffff, 0x23283a, 0x5f6577, 0xdcd8ce, 0x4f55c9, 0x0b7a6e, 0xc22f3d, 0xe0a210, 0xffffff, 0xebe7dd, 0xd8d2c3, 0xc4bca9, 0x9a9686],
        dark:  [0x14161f, 0x1f2230, 0xeceef6, 0x9ba1b5, 0x343950, 0x9aa0ff, 0x4fd1bf, 0xff8a94, 0xffc83d, 0x1f2230, 0x30354b, 0x424863, 0x545b7a, 0x7a81a0],
        ramp: &[0x0e8f83, 0x2b7ad0, 0x6c54d4, 0xba429e, 0xde5048, 0xd07a08],
        font: SANS,
    },
    Design {
        light: [0xf1e6cf, 0xfaf3e2, 0x3a2a1a, 0x6e5a42, 0xcdb991, 0x8f2f1e, 0x3d6527, 0xa8231a, 0x1d6fa3, 0xfaf3e2, 0xe9d9b4, 0xcfb283, 0xb99a68, 0x96794d],
        dark:  [0x1e1710, 0x2b2218, 0xf0e3c8, 0xb9a582, 0x4d3d29, 0xe59a6b, 0xa9c77d, 0xf08d7e, 0x7cc4f0, 0x2b2218, 0x413323, 0x5a4630, 0x70583b, 0x9c8259],
        ramp: &[0x4f6b4a, 0x8a7430, 0xa5592c, 0x8f3535, 0x5f4062],
        font: SERIF,
    },
    Design {
        light: [0xe3efd9, 0xf7fbf1, 0x1d3320, 0x4b634b, 0xb9d1aa, 0x236b3a, 0x1c6b57, 0xb3342b, 0xe07b00, 0xf7fbf1, 0xd5e6c4, 0xb9d3a2, 0xa0c085, 0x76955f],
        dark:  [0x0e1b14, 0x17291e, 0xe5f2df, 0x9db89d, 0x2b4734, 0x86d68f, 0x6fdcb8, 0xff9486, 0xffc247, 0x17291e, 0x24402e, 0x32573f, 0x416e50, 0x6c9677],
        ramp: &[0x1f6f78, 0x24805a, 0x4b8a2c, 0x858410, 0xb36f16],
        font: "Optima, Candara, Noto Sans, sans-serif",
    },
    Design {
        light: [0xffe6f0, 0xfffafc, 0x4a1742, 0x80507a, 0xf6bdd6, 0xc2186f, 0x087568, 0xc01d2e, 0x6a3be0, 0xfffafc, 0xffe0ee, 0xf8c6de, 0xeeadcd, 0xc583a8],
        dark:  [0x27102b, 0x381a3e, 0xffeaf6, 0xd2a5cc, 0x5c2f64, 0xff8fc7, 0x6fe6cf, 0xff9a9a, 0xffe066, 0x381a3e, 0x4f2757, 0x683571, 0x80448b, 0xa873b1],
        ramp: &[0xff8fb8, 0xffb37a, 0xffe27a, 0x8fe6b4, 0x86ccff, 0xc4a3ff],
        font: "ui-rounded, Quicksand, Nunito, Comfortaa, system-ui, sans-serif",
    },
    Design {
        light: [0xdfe3f2, 0xf6f8ff, 0x14123a, 0x4c4c7a, 0x14123a, 0x5a18d6, 0x00694f, 0xbd0f45, 0xd4380d, 0xf6f8ff, 0xd3d8ee, 0xb9c0e2, 0xa2aad6, 0x6f76ad],
        dark:  [0x07061a, 0x100e2e, 0xe6f7ff, 0x8f9bd6, 0x3a3590, 0x22e6ff, 0x4dff9a, 0xff6b9a, 0xffffff, 0x100e2e, 0x1d1a4d, 0x2b276e, 0x39348c, 0x6660c9],
        ramp: &[0x22e6ff, 0x4dff9a, 0xf4f542, 0xffa33d, 0xff7ad9],
        font: "ui-monospace, Menlo, Consolas, DejaVu Sans Mono, monospace",
    },
    Design {
        light: [0xffffff, 0xffffff, 0x000000, 0x4a4a4a, 0x000000, 0x000000, 0x000000, 0x000000, 0x8a8a8a, 0xffffff, 0xececec, 0xd0d0d0, 0xb8b8b8, 0x000000],
        dark:  [0x000000, 0x000000, 0xffffff, 0xbbbbbb, 0xffffff, 0xffffff, 0xffffff, 0xffffff, 0xb0b0b0, 0x000000, 0x1c1c1c, 0x303030, 0x404040, 0xffffff],
        ramp: &[0x555555],
        font: SANS,
    },
];

impl Theme {
    /// Each theme, with what puzzle files call it.
    pub const NAMES: &[(&str, Self)] = &[
        ("classic", Self::Classic),
        ("paper", Self::Paper),
        ("meadow", Self::Meadow),
        ("candy", Self::Candy),
        ("arcade", Self::Arcade),
        ("print", Self::Print),
    ];

    /// What puzzle files call it.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    pub(super) fn palette(self, scheme: Scheme) -> Palette {
        let Design { light, dark, .. } = DESIGNS[self as usize];
        Palette(if scheme == Scheme::Light { light } else { dark }.map(Colour::hex))
    }

    pub(super) fn ramp(self) -> Vec<Colour> {
        DESIGNS[self as usize].ramp.iter().copied().map(Colour::hex).collect()
    }

    /// Its typefaces, as CSS lists them. None is embedded.
    pub(crate) fn font(self) -> &'static str {
        DESIGNS[self as usize].font
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_word_of_every_theme_can_be_read() {
        use Role::*;
        for (name, theme) in Theme::NAMES {
            for scheme in [Scheme::Light, Scheme::Dark] {
                let palette = theme.palette(scheme);
                assert_eq!(palette.scheme(), scheme);
                for words in [Text, Faint, Accent, Good, Bad] {
                    for ground in [Background, Panel, Board] {
                        let contrast = palette[words].contrast(palette[ground]);
                        assert!(
                            contrast >= 4.5,
                            "{name} {scheme:?}: {words:?} on {ground:?} is {contrast}"
                        );
                    }
                }
            }
        }
    }
}
