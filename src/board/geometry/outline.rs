//! The outline of several squares or hexagons together, such as a block's.

use std::collections::{BTreeMap, BTreeSet};

use super::{Geometry, Point};
use crate::board::Cell;

/// A closed line along the sides of cells. It has a corner wherever a side ends, even if it goes straight on.
/// The cells lie on its right, so it runs clockwise round a shape and anticlockwise round a hole.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Contour(pub(crate) Vec<[f64; 2]>);

impl Contour {
    /// The same line, `distance` further inside the cells. A negative distance lies outside them.
    pub(crate) fn inset(&self, distance: f64) -> Self {
        let moved = |[before, at, after]: [[f64; 2]; 3]| {
            // The two sides meet again on the bisector of their normals.
            let [[ax, ay], [bx, by]] = [inward(before, at), inward(at, after)];
            let reach = distance / (1.0 + ax * bx + ay * by);
            [at[0] + (ax + bx) * reach, at[1] + (ay + by) * reach]
        };
        Self(self.corners().map(moved).collect())
    }

    /// The corners at which it turns, each between the corners before and after it.
    pub(crate) fn turns(&self) -> impl Iterator<Item = [[f64; 2]; 3]> {
        self.corners().filter(|&[before, at, after]| turn(before, at, after).abs() > 0.01)
    }

    /// The two ends of each side.
    pub(crate) fn sides(&self) -> impl Iterator<Item = [[f64; 2]; 2]> {
        self.corners().map(|[_, at, after]| [at, after])
    }

    /// For each of the [sides](Self::sides), the centre that a cell beyond it would have.
    pub(crate) fn centres_beyond(&self) -> impl Iterator<Item = [f64; 2]> {
        self.sides().map(|[from, to]| {
            let inward = inward(from, to);
            [0, 1].map(|axis| (from[axis] + to[axis] - inward[axis]) / 2.0)
        })
    }

    fn corners(&self) -> impl Iterator<Item = [[f64; 2]; 3]> {
        let count = self.0.len();
        (0..count).map(move |at| [at + count - 1, at, at + 1].map(|index| self.0[index % count]))
    }
}

impl Geometry<'_> {
    /// The contours of the cells that have these `centres`: one round each part, and one round each hole.
    /// Squares that meet only at a corner are kept apart.
    pub(crate) fn contours(self, centres: &[[f64; 2]]) -> Vec<Contour> {
        let Some(grid) = self.grid() else { return Vec::new() };
        let mut corners = grid.tessellation().corners();
        if turn(corners[0], corners[1], corners[2]) < 0.0 {
            corners.reverse();
        }
        // Each cell is walked clockwise. Two cells walk a common side opposite ways, and it cancels out.
        let (mut places, mut sides) = (BTreeMap::new(), BTreeSet::new());
        for [x, y] in centres {
            let own = Vec::from_iter(corners.iter().map(|[right, down]| [x + right, y + down]));
            for (index, &place) in own.iter().enumerate() {
                let (from, to) = (key(place), key(own[(index + 1) % own.len()]));
                places.insert(from, place);
                if !sides.remove(&(to, from)) {
                    sides.insert((from, to));
                }
            }
        }
        let (mut contours, mut unwalked) = (Vec::new(), sides.clone());
        while let Some(&first) = unwalked.first() {
            let (mut contour, mut side) = (Vec::new(), first);
            while unwalked.remove(&side) {
                let (from, at) = side;
                contour.push(places[&from]);
                let onward = sides.range((at, [i64::MIN; 2])..=(at, [i64::MAX; 2]));
                let rightness = |to: &[i64; 2]| turn(places[&from], places[&at], places[to]);
                let sharpest = onward.max_by(|a, b| rightness(&a.1).total_cmp(&rightness(&b.1)));
                side = sharpest.copied().unwrap_or(first);
            }
            contours.push(Contour(contour));
        }
        contours
    }

    /// The centres of `cells`, which hang together, as if the board went on past any seam. The first stays
    /// where it is.
    pub(crate) fn unwrapped_centres(self, cells: &[Cell]) -> Vec<[f64; 2]> {
        let mut centres = Vec::from_iter(cells.iter().map(|&cell| self.0.centre(cell)));
        let Some(lattice) = self.0.lattice().filter(|lattice| lattice.wrap().any()) else {
            return centres;
        };
        let mut unplaced = BTreeMap::from_iter(cells.iter().copied().zip(0..).skip(1));
        let mut unvisited = Vec::from_iter(cells.first().map(|&cell| lattice.point(cell)));
        while let Some(point) = unvisited.pop() {
            for offset in lattice.sides().map(|side| side.offset) {
                let next = lattice.step(point, offset);
                if let Some(index) = next.and_then(|next| unplaced.remove(&next)) {
                    centres[index] = lattice.centre(point + offset);
                    unvisited.push(point + offset);
                }
            }
        }
        centres
    }

    /// The shifts that lay a board on itself and on each of its neighbours, if it wraps.
    pub(crate) fn repeats(self) -> Vec<[f64; 2]> {
        let Some(lattice) = self.0.lattice() else { return vec![[0.0; 2]] };
        let steps = |period: i32| if period == 0 { vec![0] } else { vec![0, -period, period] };
        let Point { x, y, .. } = lattice.period();
        let shifts = steps(y).into_iter().flat_map(|y| steps(x).into_iter().map(move |x| (x, y)));
        shifts.map(|(x, y)| lattice.grid().tessellation().centre(Point::new(x, y))).collect()
    }
}

/// A corner in whole sixths of a cell. They tell corners apart on every grid, whatever the rounding errors:
/// a hexagon's corners lie on multiples of 1/2 along one axis, and of 1/√12 along the other.
fn key(place: [f64; 2]) -> [i64; 2] {
    place.map(|along| (along * 6.0).round() as i64)
}

/// The unit vector that points to the right of the way from one place to another.
fn inward(from: [f64; 2], to: [f64; 2]) -> [f64; 2] {
    let [x, y] = [to[0] - from[0], to[1] - from[1]];
    let length = (x * x + y * y).sqrt();
    [-y / length, x / length]
}

/// The sine of the turn that a line makes `at` a corner. A turn to the right is positive.
fn turn(before: [f64; 2], at: [f64; 2], after: [f64; 2]) -> f64 {
    let [[ax, ay], [bx, by]] = [inward(before, at), inward(at, after)];
    ax * by - ay * bx
}

#[cfg(test)]
mod tests {
    use crate::Puzzle;

    /// The number of turns in each contour of a board's cells, from the fewest.
    fn turns(grid: &str, map: &str) -> Vec<usize> {
        let puzzle = Puzzle::parse(&format!("[board]\ngrid = '{grid}'\nmap = '''\n{map}'''"));
        let puzzle = puzzle.unwrap();
        let board = puzzle.board();
        let centres = Vec::from_iter(board.cells().map(|cell| board.centre(cell)));
        let contours = board.geometry().contours(&centres);
        let mut turns = Vec::from_iter(contours.iter().map(|contour| contour.turns().count()));
        turns.sort_unstable();
        turns
    }

    #[test]
    fn a_shape_has_a_contour_outside_and_one_round_each_hole() {
        assert_eq!(turns("square", "o o o\no o o"), [4]);
        assert_eq!(turns("square", "o .\no o"), [6]);
        assert_eq!(turns("square", "o o o\no . o\no o o"), [4, 4]);
        assert_eq!(turns("square", "o o .\no . o\no o o"), [10], "the hole opens at a corner");
        assert_eq!(turns("hex", " o o\no . o\n o o"), [6, 18]);
    }

    #[test]
    fn an_inset_lies_inside_on_every_grid() {
        for grid in ["square", "hex", "hex-flat"] {
            let size = if grid == "square" { "width = 3\nheight = 3" } else { "radius = 1" };
            let puzzle = Puzzle::parse(&format!("[board]\ngrid = '{grid}'\n{size}")).unwrap();
            let [contour] = &puzzle.board().geometry().contours(&[[0.0; 2]])[..] else { panic!() };
            for [[ax, ay], [bx, by]] in contour.inset(0.1).sides() {
                assert!(((ax + bx).hypot(ay + by) / 2.0 - 0.4).abs() < 1e-9, "{grid}");
            }
        }
    }
}
