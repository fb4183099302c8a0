//! The paper, and boxes at fixed places on it. Lengths are in millimetres.

/// The blank edge of a page at its sides, and above and below, where the heading and the page's number stand.
const SIDE_MARGIN: f64 = 16.0;
const TOP_MARGIN: f64 = 25.0;
const BOTTOM_MARGIN: f64 = 21.0;

/// The size of a page.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    #[default]
    A4,
    /// 8.5 by 11 inches.
    Letter,
}

impl Paper {
    /// Every size, with its name.
    pub const NAMES: &[(&str, Self)] = &[("a4", Self::A4), ("letter", Self::Letter)];

    /// What a sentence, and CSS, call it.
    pub(super) fn title(self) -> &'static str {
        ["A4", "Letter"][self as usize]
    }

    fn size(self) -> [f64; 2] {
        [[210.0, 297.0], [215.9, 279.4]][self as usize]
    }

    /// The width and height that are left within the margins.
    pub(super) fn body(self) -> [f64; 2] {
        let [width, height] = self.size();
        [width - 2.0 * SIDE_MARGIN, height - TOP_MARGIN - BOTTOM_MARGIN]
    }

    /// The CSS that gives `book.css` these sizes.
    pub(super) fn style(self) -> String {
        let (name, [width, height]) = (self.title(), self.size());
        format!(
            "@page {{ size: {name}; margin: 0; }}\n\
             :root {{ --width: {width}mm; --height: {height}mm; --side: {SIDE_MARGIN}mm; \
             --top: {TOP_MARGIN}mm; --bottom: {BOTTOM_MARGIN}mm; }}\n"
        )
    }
}

/// The HTML within the margins of one page.
#[derive(Default)]
pub(super) struct Page(pub(super) String);

impl Page {
    /// Adds a box that holds `html`. Its corner is `x` from the side at which lines begin, and `y` from the top.
    pub(super) fn place(&mut self, [x, y]: [f64; 2], [width, height]: [f64; 2], html: &str) {
        self.0 += &format!(
            "<article style=\"inset-inline-start:{x:.2}mm;top:{y:.2}mm;width:{width:.2}mm;\
             height:{height:.2}mm\">\n{html}\n</article>\n"
        );
    }
}

/// The largest cell with which a figure of `size` cells fits in `room`.
pub(super) fn cell_to_fit(size: [f64; 2], room: [f64; 2]) -> f64 {
    (room[0] / size[0]).min(room[1] / size[1])
}
