//! How well each two pieces fit side by side.
//!
//! The measure is Mahalanobis gradient compatibility (Gallagher, 2012): the colour should change across a
//! seam as it does just inside each piece, give or take what is usual there. It is taken twice, of the
//! colours and of their changes along the seam (Son, Hays and Cooper, 2016). The plain difference of the
//! colours counts too, since across wide grout a texture says little.
//!
//! All of this is relative to how much the colours change inside the two pieces. Otherwise any two smooth sides
//! would fit well, such as the sky on the picture's left and right, and it would be joined there and cut in the middle.

use super::photo::{Area, Photo, Rgb, distance, mean, minus, spread};

/// How many colours are taken along a side, and how many pixels each is the mean of.
const SAMPLES: usize = 40;
const PIXELS_IN_A_SAMPLE: usize = 4;
/// The changes along a side are between means of so many samples, since finer detail does not last across a seam.
const SAMPLES_IN_A_STRETCH: usize = 4;
/// The variance of the noise in a colour. Without it, a flat side would refuse every neighbour alike.
const NOISE: f32 = 4.0;
/// The share of the change towards a side that is expected to go on beyond it: of that at the same place, and of
/// the mean along the side.
const LOCAL_TREND: f32 = 0.3;
const MEAN_TREND: f32 = 0.2;
/// A neighbour that is half as dissimilar is taken to be 2 to this power times as likely.
const SHARPNESS: i32 = 3;

/// A number for each piece followed by each other one: by axis, the first piece and the second.
pub(super) type Table = [Vec<Vec<f32>>; 2];

/// The colours along one side of a piece, and how they are expected to go on beyond it.
struct Border {
    colours: Vec<Rgb>,
    expected: Vec<Rgb>,
    /// The inverse covariance of the change of colour towards the side.
    precision: [Rgb; 3],
}

impl Border {
    /// `inner` has the colours a little way inside the piece.
    fn new(colours: Vec<Rgb>, inner: &[Rgb]) -> Self {
        let changes = Vec::from_iter(colours.iter().zip(inner).map(|(&a, &b)| minus(a, b)));
        let gradient = mean(changes.iter().copied());
        let covariance = [0, 1, 2].map(|row| {
            let deviations = changes.iter().map(|&change| minus(change, gradient));
            let mut products = mean(deviations.map(|own| own.map(|part| part * own[row])));
            products[row] += NOISE;
            products
        });
        let continued = |(colour, change): (&Rgb, &Rgb)| {
            [0, 1, 2].map(|channel| {
                colour[channel] + LOCAL_TREND * change[channel] + MEAN_TREND * gradient[channel]
            })
        };
        let expected = colours.iter().zip(&changes).map(continued).collect();
        Self { colours, expected, precision: inverse(covariance) }
    }

    /// The mean Mahalanobis distance of the colours of `other` from those that this side expects.
    fn surprise(&self, other: &Self) -> f32 {
        mean_distance(&self.expected, &other.colours, |expected, found| {
            let error = minus(found, expected);
            dot(error, self.precision.map(|row| dot(row, error))).max(0.0).sqrt()
        })
    }
}

/// One side of a piece.
struct Side {
    border: Border,
    /// The same for the changes of colour along the side.
    changes: Border,
    /// How much the colours differ from those a seam's width inside the piece.
    variation: f32,
}

impl Side {
    /// The side at which `piece` begins along `axis`, or else ends. Its neighbour's is `seam` pixels away.
    fn new(photo: &Photo, piece: Area, axis: usize, is_end: bool, seam: f32) -> Self {
        let line = |depth: f32| {
            let along = if is_end { piece[axis][1] - depth } else { piece[axis][0] + depth };
            let places = spread(piece[1 - axis], SAMPLES * PIXELS_IN_A_SAMPLE);
            let pixels = Vec::from_iter(places.map(|across| photo.pixel(axis, along, across)));
            means(&pixels, PIXELS_IN_A_SAMPLE)
        };
        let changes = |line| {
            let stretches = means(line, SAMPLES_IN_A_STRETCH);
            Vec::from_iter(stretches.windows(2).map(|two| minus(two[1], two[0])))
        };
        let (outer, inner) = (line(0.5), line(0.5 + seam / 2.0));
        Self {
            changes: Border::new(changes(&outer), &changes(&inner)),
            variation: mean_distance(&outer, &line(0.5 + seam), distance),
            border: Border::new(outer, &inner),
        }
    }

    /// The product of the three measures, relative to the variation. Each factor has a floor, since two flat sides
    /// may match exactly.
    fn dissimilarity(&self, other: &Self) -> f32 {
        let both_ways = |a: &Border, b: &Border| a.surprise(b) + b.surprise(a) + 0.2;
        // The mean of the square roots lets a few outliers count for little.
        let root = |a, b| (distance(a, b) + 1.0).sqrt();
        let plain = mean_distance(&self.border.colours, &other.border.colours, root).powi(2);
        both_ways(&self.border, &other.border) * both_ways(&self.changes, &other.changes) * plain
            / (self.variation + other.variation + 4.0).powi(2)
    }
}

/// How badly the `pieces` fit one after another. Along each axis, true neighbours' outermost pixels are
/// `seams` pixels apart.
pub(super) fn dissimilarities(photo: &Photo, pieces: &[Area], seams: [f32; 2]) -> Table {
    [0, 1].map(|axis| {
        let [starts, ends] = [false, true].map(|is_end| {
            Vec::from_iter(
                pieces.iter().map(|&own| Side::new(photo, own, axis, is_end, seams[axis])),
            )
        });
        let row = |first: usize| {
            let entry = |second| match first == second {
                true => f32::INFINITY,
                false => ends[first].dissimilarity(&starts[second]),
            };
            (0..pieces.len()).map(entry).collect()
        };
        (0..pieces.len()).map(row).collect()
    })
}

/// The evidence that two pieces are neighbours: the logarithm of how many times likelier than usual that is.
///
/// "Usual" is halfway between the usual for these two sides and that for the whole picture. The first gives a
/// busy side and a plain one the same say. The second leaves little evidence for a side on the picture's
/// rim, which fits nothing.
pub(super) fn evidence(dissimilarities: &Table) -> Table {
    dissimilarities.each_ref().map(|table| {
        let count = table.len();
        let weight = |first: usize, second: usize| f64::from(table[first][second]).powi(-SHARPNESS);
        let mean = |of: &dyn Fn(usize) -> f64| (0..count).map(of).sum::<f64>() / count as f64;
        let after =
            Vec::from_iter((0..count).map(|first| mean(&|second| weight(first, second)).ln()));
        let before =
            Vec::from_iter((0..count).map(|second| mean(&|first| weight(first, second)).ln()));
        let overall = mean(&|piece| after[piece].midpoint(before[piece]));
        let entry = |first: usize, second: usize| {
            (weight(first, second).ln() - after[first].midpoint(before[second]).midpoint(overall))
                as f32
        };
        Vec::from_iter(
            (0..count).map(|first| (0..count).map(|second| entry(first, second)).collect()),
        )
    })
}

/// The mean of each run of so many colours.
fn means(colours: &[Rgb], count: usize) -> Vec<Rgb> {
    colours.chunks(count).map(|run| mean(run.iter().copied())).collect()
}

fn mean_distance(a: &[Rgb], b: &[Rgb], distance: impl Fn(Rgb, Rgb) -> f32) -> f32 {
    a.iter().zip(b).map(|(&a, &b)| distance(a, b)).sum::<f32>() / a.len() as f32
}

fn dot(a: Rgb, b: Rgb) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// The inverse of a symmetric matrix, by its cofactors.
fn inverse(matrix: [Rgb; 3]) -> [Rgb; 3] {
    // A grey picture's matrix is nearly singular, which takes double precision.
    let at = |row: usize, column: usize| f64::from(matrix[row % 3][column % 3]);
    let cofactor = |row: usize, column: usize| {
        at(row + 1, column + 1) * at(row + 2, column + 2)
            - at(row + 1, column + 2) * at(row + 2, column + 1)
    };
    let determinant: f64 = (0..3).map(|column| at(0, column) * cofactor(0, column)).sum();
    [0, 1, 2].map(|row| [0, 1, 2].map(|column| (cofactor(row, column) / determinant) as f32))
}
