//! Finds the seams between the pieces, near where a rough crop puts them.
//!
//! Scrambled pieces do not match, so the colour jumps all along a seam. Grout, a border or a bevel adds more
//! jumps beside it, in the same pattern at every seam. So the distance between seams is the one at which
//! the jumps repeat best, and a seam is as wide as the pattern that repeats.

use super::photo::{Area, Photo, Span, distance, spread};

/// How far a seam may be from where the crop puts it, as a share of a piece.
const MOST_SLIP: f32 = 0.35;
/// How far the jumps of one seam may lie from its highest, as a share of a piece.
const WIDEST_SEAM: f32 = 0.12;
/// A jump belongs to the seam if it has this share of the highest one's height.
const FAINTEST_JUMP: f32 = 0.15;
/// So many pixels beside a seam are blurred by it, once a picture has been scaled.
const BLUR: f32 = 1.0;
/// What a side of the board counts for, beside a seam. It has only half of a seam's pattern.
const SIDE_WEIGHT: f32 = 0.3;
/// How many lines of pixels are looked along.
const SCAN_LINES: usize = 200;

/// The pieces of one axis.
#[derive(Clone, Copy)]
pub(super) struct Seams {
    /// Where the first piece begins.
    start: f32,
    /// The length of a piece with one seam.
    pitch: f32,
    pub(super) width: f32,
}

impl Seams {
    /// The seams of `count` pieces along `axis`.
    pub(super) fn find(photo: &Photo, crop: Area, axis: usize, count: usize) -> Self {
        let (jumps, [start, end]) = (jumps(photo, axis, crop[1 - axis]), crop[axis]);
        let (middle, rough_pitch) = (start.midpoint(end), (end - start) / count as f32);
        let place = |pitch: f32, seam: usize| middle + pitch * (seam as f32 - count as f32 / 2.0);
        let jump = |at: f32| {
            let height = |at: f32| jumps.get(at as usize).copied().unwrap_or(0.0);
            height(at) * (1.0 - at.fract()) + height(at + 1.0) * at.fract()
        };
        let reach = (MOST_SLIP * rough_pitch) as i32;
        let offsets = || (-reach..=reach).map(|offset| offset as f32);

        let weight = |seam: usize| if seam == 0 || seam == count { SIDE_WEIGHT } else { 1.0 };
        let repetition = |pitch: f32| {
            let share = |seam, offset| weight(seam) * jump(place(pitch, seam) + offset).sqrt();
            let sum = |offset: f32| (0..=count).map(|seam| share(seam, offset)).sum::<f32>();
            offsets().map(|offset| sum(offset).powi(4)).sum::<f32>()
        };
        // Each step makes the board half a pixel longer.
        let pitches =
            (-4 * reach..=4 * reach).map(|step| rough_pitch + step as f32 / (2 * count) as f32);
        let pitch = greatest(pitches, repetition).unwrap_or(rough_pitch);

        // A geometric mean is high only where every seam has a jump.
        let shared = |offset: f32| {
            let root = |seam| jump(place(pitch, seam) + offset).powf(1.0 / (count - 1) as f32);
            (1..count).map(root).product::<f32>()
        };
        let peak = greatest(offsets(), shared).unwrap_or(0.0);
        let is_in_seam = |&offset: &f32| {
            (offset - peak).abs() <= WIDEST_SEAM * pitch
                && shared(offset) > FAINTEST_JUMP * shared(peak)
        };
        let first = offsets().find(is_in_seam).unwrap_or(0.0) - BLUR;
        let last = offsets().rfind(is_in_seam).unwrap_or(0.0) + BLUR;
        Self { start: place(pitch, 0) + last, pitch, width: last - first }
    }

    /// The span of a piece, without its seams.
    pub(super) fn piece(self, index: usize) -> Span {
        let start = self.start + self.pitch * index as f32;
        [start, start + self.pitch - self.width]
    }
}

fn greatest(choices: impl Iterator<Item = f32>, score: impl Fn(f32) -> f32) -> Option<f32> {
    let scored = choices.map(|choice| (score(choice), choice));
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, choice)| choice)
}

/// For each place along `axis`: how much more the colour changes just before it than at the places nearby.
fn jumps(photo: &Photo, axis: usize, across: Span) -> Vec<f32> {
    const NEARBY: usize = 12;
    // The square root makes a faint jump along a whole seam count for more than a strong, short edge.
    let change = |at: usize| {
        let pixel = |at: usize, line| photo.pixel(axis, at as f32, line);
        let on_line = |line| distance(pixel(at, line), pixel(at.saturating_sub(1), line)).sqrt();
        spread(across, SCAN_LINES).map(on_line).sum::<f32>()
    };
    let changes = Vec::from_iter((0..photo.length(axis)).map(change));
    let above_median = |at: usize| {
        let mut nearby =
            changes[at.saturating_sub(NEARBY)..changes.len().min(at + NEARBY + 1)].to_vec();
        nearby.sort_by(f32::total_cmp);
        (changes[at] - nearby[nearby.len() / 2]).max(0.0)
    };
    (0..changes.len()).map(above_median).collect()
}
