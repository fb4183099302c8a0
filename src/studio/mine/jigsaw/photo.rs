//! The pixels of a picture, and rectangles among them.

/// Red, green and blue, each from 0 to 255.
pub(super) type Rgb = [f32; 3];

/// Where something begins and ends along one axis, in pixels.
pub(crate) type Span = [f32; 2];

/// A rectangle, as its span across and its span down.
pub(crate) type Area = [Span; 2];

pub(crate) struct Photo {
    /// The width and the height.
    size: [usize; 2],
    /// Row by row, four bytes a pixel, as a browser's canvas has them.
    rgba: Vec<u8>,
}

impl Photo {
    /// None unless the bytes make one or more whole rows.
    pub(crate) fn new(width: usize, rgba: Vec<u8>) -> Option<Self> {
        let height = (rgba.len() / 4).checked_div(width)?;
        (height > 0 && 4 * width * height == rgba.len())
            .then_some(Self { size: [width, height], rgba })
    }

    pub(super) fn length(&self, axis: usize) -> usize {
        self.size[axis]
    }

    /// The pixel that lies `along` an axis and `across` it, or else the nearest one.
    pub(super) fn pixel(&self, axis: usize, along: f32, across: f32) -> Rgb {
        let point = if axis == 0 { [along, across] } else { [across, along] };
        let [x, y] = [0, 1].map(|axis| (point[axis] as usize).min(self.size[axis] - 1));
        [0, 1, 2].map(|channel| f32::from(self.rgba[4 * (y * self.size[0] + x) + channel]))
    }

    /// How far the colours in `area` lie from their mean, on average.
    pub(super) fn roughness(&self, [across, down]: Area) -> f32 {
        const SAMPLES: usize = 16;
        let row = |y| spread(across, SAMPLES).map(move |x| self.pixel(0, x, y));
        let colours = Vec::from_iter(spread(down, SAMPLES).flat_map(row));
        let middle = mean(colours.iter().copied());
        colours.iter().map(|&colour| distance(colour, middle)).sum::<f32>() / colours.len() as f32
    }
}

/// The middles of so many equal parts of a span.
pub(super) fn spread([start, end]: Span, count: usize) -> impl Iterator<Item = f32> {
    (0..count).map(move |index| start + (end - start) * (index as f32 + 0.5) / count as f32)
}

pub(super) fn minus(a: Rgb, b: Rgb) -> Rgb {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

pub(super) fn distance(a: Rgb, b: Rgb) -> f32 {
    minus(a, b).into_iter().map(f32::abs).sum()
}

pub(super) fn mean(colours: impl Iterator<Item = Rgb>) -> Rgb {
    let add = |(sum, count): (Rgb, f32), colour: Rgb| {
        ([0, 1, 2].map(|channel| sum[channel] + colour[channel]), count + 1.0)
    };
    let (sum, count) = colours.fold(([0.0; 3], 0.0), add);
    sum.map(|total| total / count)
}
