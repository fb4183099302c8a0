use super::*;

const SIZE: [usize; 2] = [4, 3];
/// In pixels: a piece with its grout, and the page around the board.
const PITCH: usize = 50;
const MARGIN: usize = 30;
/// The piece on each cell of the finished picture. The gap's home is not the last cell.
const ORDER: [usize; 12] = [7, 2, 11, 4, 0, 9, 5, 1, 10, 3, 8, 6];
const GAP: usize = 9;

/// A scrambled picture of waves on a white page, with so many pixels of grout round each piece.
fn screenshot(grout: usize) -> Photo {
    let [width, height] = SIZE.map(|count| count * PITCH + 2 * MARGIN);
    let colour = |x: usize, y: usize| {
        let [x, y] = [x.checked_sub(MARGIN)?, y.checked_sub(MARGIN)?];
        let is_inside = |at: usize| (grout..PITCH - grout).contains(&(at % PITCH));
        let piece = y / PITCH * SIZE[0] + x / PITCH;
        let is_shown = x / PITCH < SIZE[0] && piece != GAP && is_inside(x) && is_inside(y);
        let home = ORDER.iter().position(|&own| own == piece).filter(|_| is_shown)?;
        let [x, y] = [(home % SIZE[0], x), (home / SIZE[0], y)]
            .map(|(cell, at)| (cell * PITCH + at % PITCH) as f32);
        let waves = [x / 23.0 + y / 61.0, y / 19.0 - x / 47.0, x * y / 4000.0];
        Some(waves.map(|phase| (120.0 + 100.0 * phase.sin()) as u8))
    };
    let pixels = (0..width * height).flat_map(|index| {
        let [red, green, blue] = colour(index % width, index / width).unwrap_or([255; 3]);
        [red, green, blue, 255]
    });
    Photo::new(width, pixels.collect()).unwrap()
}

/// Each side is some pixels off.
const SLOPPY_CROP: Area = [[24.0, 226.0], [35.0, 186.0]];

#[test]
fn the_picture_and_the_gap_are_found_through_grout_and_a_sloppy_crop() {
    for grout in [0, 2] {
        let Proposal { pieces, gap, order } =
            propose(&screenshot(grout), SLOPPY_CROP, SIZE, |_, _| true);
        assert_eq!((gap, &order[..]), (GAP, &ORDER[..]), "grout {grout}");
        let corner = (MARGIN + grout) as f32;
        assert!(
            pieces[0].iter().all(|[start, _]| (corner..corner + 3.0).contains(start)),
            "{pieces:?}"
        );
    }
}

#[test]
fn an_order_that_cannot_be_reached_is_passed_over() {
    let proposal = propose(&screenshot(0), SLOPPY_CROP, SIZE, |_, order| order != ORDER);
    assert_ne!(proposal.order, ORDER);
}

#[test]
fn a_blank_photo_still_gets_every_piece_once() {
    let photo = Photo::new(20, vec![0; 4 * 20 * 20]).unwrap();
    let mut order = propose(&photo, [[0.0, 20.0]; 2], [2, 2], |_, _| false).order;
    order.sort_unstable();
    assert_eq!(order, [0, 1, 2, 3]);
}
