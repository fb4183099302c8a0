//! How a puzzle looks and sounds: the `[look]` table of its file.
//!
//! ```
//! use movegraph::look::{Role, Scheme};
//!
//! let file = "[board]\nwidth = 3\nheight = 1\n[tokens]\ngoal = 'red B _'\n\
//!             [look]\ntheme = 'paper'\naccent = '#06c'\ncolours = { B = 'black' }";
//! let puzzle = movegraph::Puzzle::parse(file)?;
//! let look = puzzle.look();
//! assert_eq!(look.palette(Scheme::Dark)[Role::Accent].to_string(), "#0066cc");
//! assert_eq!(look.colour("red").unwrap().to_string(), "#ff0000");
//! assert_eq!(look.colour("B").unwrap().ink().to_string(), "#ffffff");
//! # Ok::<(), movegraph::Error>(())
//! ```

mod asset;
mod clean;
mod colour;
mod palette;
mod theme;

use std::collections::BTreeMap;

pub use asset::Asset;
pub(crate) use asset::{Folder, Medium};
pub use colour::Colour;
pub use palette::{Palette, Role, Scheme};
pub use theme::Theme;

use crate::caps;
use crate::error::Result;

/// A theme, and whatever an author has put in the place of its parts.
#[derive(Clone, Debug, Default)]
pub struct Look {
    pub(crate) theme: Theme,
    /// Colours for both schemes, and those that the dark one has instead.
    pub(crate) roles: Vec<(Role, Colour)>,
    pub(crate) dark_roles: Vec<(Role, Colour)>,
    /// Empty for the theme's.
    pub(crate) ramp: Vec<Colour>,
    /// By label.
    pub(crate) colours: BTreeMap<String, Colour>,
    pub(crate) pictures: BTreeMap<String, Asset>,
    /// Cut over all the tokens.
    pub(crate) image: Option<Asset>,
    /// For the title screen.
    pub(crate) cover: Option<Asset>,
    pub(crate) music: Option<Asset>,
    /// The web address of a picture for a link's preview.
    pub(crate) preview: Option<String>,
}

impl Look {
    /// Its theme.
    pub fn theme(&self) -> Theme {
        self.theme
    }

    /// The same tokens and assets in another theme, with all of that theme's colours.
    #[must_use]
    pub fn with_theme(&self, theme: Theme) -> Self {
        Self { theme, roles: Vec::new(), dark_roles: Vec::new(), ramp: Vec::new(), ..self.clone() }
    }

    /// Whether it has the default theme's palettes.
    pub fn is_plain(&self) -> bool {
        self.theme == Theme::default() && self.roles.is_empty() && self.dark_roles.is_empty()
    }

    /// The colours for someone who prefers this `scheme`. A background of the author's own decides
    /// which of the theme's two palettes goes with it.
    pub fn palette(&self, scheme: Scheme) -> Palette {
        let has_background = |roles: &[(Role, Colour)]| {
            roles.iter().find(|(role, _)| *role == Role::Background).map(|&(_, colour)| colour)
        };
        let dark = if scheme == Scheme::Dark { &self.dark_roles[..] } else { &[] };
        let background = has_background(dark).or(has_background(&self.roles));
        let palette = self.theme.palette(background.map_or(scheme, Scheme::of));
        // Colours that were chosen for one background would not suit the other.
        let shared = if has_background(dark).is_some() { &[] } else { &self.roles[..] };
        shared.iter().chain(dark).fold(palette, Palette::with)
    }

    /// The colour of the tokens with this `label`, if it has one of its own or names one.
    pub fn colour(&self, label: &str) -> Option<Colour> {
        self.colours.get(label).copied().or_else(|| Colour::named(label))
    }

    /// The colours that the other tokens, and the steps of a tour, pass through from first to last.
    pub fn ramp(&self) -> Vec<Colour> {
        if self.ramp.is_empty() { self.theme.ramp() } else { self.ramp.clone() }
    }

    /// The pictures that a drawing of the tokens holds.
    pub fn token_assets(&self) -> impl Iterator<Item = &Asset> {
        self.pictures.values().chain(&self.image)
    }

    /// This look for a level of a `game`: the level keeps its own tokens' colours and pictures, and
    /// takes all else from the game.
    pub(crate) fn within(&self, game: &Self) -> Self {
        let mut look = Self { image: self.image.clone(), ..game.clone() };
        look.colours.extend(self.colours.clone());
        look.pictures.extend(self.pictures.clone());
        look
    }
}

/// Reads `assets`, and returns each different one once. It is an error if one cannot be used, or
/// if they are too large together.
pub fn load<'a>(assets: impl IntoIterator<Item = &'a Asset>) -> Result<Vec<&'a Asset>> {
    let (mut distinct, mut size) = (Vec::new(), 0);
    for asset in assets {
        if !distinct.contains(&asset) {
            size += asset.size().map_err(|error| error.context("in `[look]`"))?;
            caps::ASSETS.admit(size)?;
            distinct.push(asset);
        }
    }
    Ok(distinct)
}
