use super::*;

const SIZE: [usize; 2] = [4, 3];
/// In pixels: a piece with its grout, and the page around the board.
const PITCH: usize = 50;
const MARGIN: usize = 30;
/// The piece on each cell of the finished picture. The gap's home is not the last cell.
const ORDER: [usize; 12] = [7, 2, 11, 4, 0, 9, 5, 1, 10, 3, 8, 6];
const GAP: usize = 9;

fn waves(x: f32, y: f32) -> [f32; 3] {
    [x / 23.0 + y / 61.0, y / 19.0 - x / 47.0, x * y / 4000.0]
        .map(|phase| 120.0 + 100.0 * phase.sin())
}

/// A scrambled `picture` on a white page, with so many pixels of grout round each piece.
fn screenshot(picture: fn(f32, f32) -> [f32; 3], grout: usize) -> Photo {
    let [width, height] = SIZE.map(|count| count * PITCH + 2 * MARGIN);
    let colour = |x: usize, y: usize| {
        let [x, y] = [x.checked_sub(MARGIN)?, y.checked_sub(MARGIN)?];
        let is_inside = |at: usize| (grout..PITCH - grout).contains(&(at % PITCH));
        let piece = y / PITCH * SIZE[0] + x / PITCH;
        let is_shown = x / PITCH < SIZE[0] && piece != GAP && is_inside(x) && is_inside(y);
        let home = ORDER.iter().position(|&own| own == piece).filter(|_| is_shown)?;
        let [x, y] = [(home % SIZE[0], x), (home / SIZE[0], y)]
            .map(|(cell, at)| (cell * PITCH + at % PITCH) as f32);
        Some(picture(x, y).map(|channel| channel as u8))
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
            propose(&screenshot(waves, grout), SLOPPY_CROP, SIZE, |_, _| true);
        assert_eq!((gap, &order[..]), (GAP, &ORDER[..]), "grout {grout}");
        let corner = (MARGIN + grout) as f32;
        assert!(
            pieces[0].iter().all(|[start, _]| (corner..corner + 3.0).contains(start)),
            "{pieces:?}"
        );
    }
}

#[test]
fn a_picture_is_not_joined_at_its_smooth_sides() {
    // Ripples down the middle, before a sky that is nearly the same on the left as on the right.
    let tower = |x: f32, y: f32| {
        let strength = (1.0 - (x - 100.0).abs() / 80.0).max(0.0);
        let sky = 60.0 + y + 0.06 * x;
        waves(2.0 * x, 2.0 * y).map(|ripple| sky + strength * (ripple - sky))
    };
    assert_eq!(propose(&screenshot(tower, 2), SLOPPY_CROP, SIZE, |_, _| true).order, ORDER);
}

#[test]
fn the_gap_is_last_where_nothing_else_tells() {
    let photo = Photo::new(40, vec![0; 4 * 40 * 40]).unwrap();
    let Proposal { gap, order, .. } = propose(&photo, [[0.0, 40.0]; 2], SIZE, |_, _| true);
    assert_eq!(order.last(), Some(&gap));
}

#[test]
fn an_order_that_cannot_be_reached_is_passed_over() {
    let proposal = propose(&screenshot(waves, 0), SLOPPY_CROP, SIZE, |_, order| order != ORDER);
    assert_ne!(proposal.order, ORDER);
}

#[test]
fn a_blank_photo_still_gets_every_piece_once() {
    let photo = Photo::new(20, vec![0; 4 * 20 * 20]).unwrap();
    let mut order = propose(&photo, [[0.0, 20.0]; 2], [2, 2], |_, _| false).order;
    order.sort_unstable();
    assert_eq!(order, [0, 1, 2, 3]);
}
