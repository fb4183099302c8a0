//! `render` and `export`: what to draw, and what a page is to hold.

mod days;
mod export;
mod pack;
mod render;
mod sheet;

pub use days::DailyOptions;
pub use export::{ExportQuestion, check_arrows};
pub use pack::{Pack, own_levels};
pub use render::{Drawing, RenderQuestion, Subject};
pub(super) use sheet::{MOST_PICTURES, check_count};
