//! Triangles, layers and graphs with no places of their own.

use std::collections::BTreeSet;

use crate::common::Engine;
use movegraph::view::text;
use movegraph::{Board, BoardBuilder, Cell, Direction, Grid, Puzzle, Wrap};

fn parse(keys: &str) -> Puzzle {
    Puzzle::parse(&format!("[board]\n{keys}")).unwrap()
}

fn distance(board: &Board, a: Cell, b: Cell) -> f64 {
    let ([ax, ay], [bx, by]) = (board.centre(a), board.centre(b));
    (ax - bx).hypot(ay - by)
}

#[test]
fn triangles_move_across_sides_or_corners_and_leap_as_far_every_way() {
    for shape in ["width = 7\nheight = 4", "radius = 2", "map = \"  v^v\\n.v^v^\\n ^v\""] {
        let board = parse(&format!("grid = 'triangle'\n{shape}")).board().clone();
        let corners = |cell| {
            let place = |at: [f64; 2]| {
                [0, 1].map(|i| ((board.centre(cell)[i] + at[i]) * 1e3).round() as i64)
            };
            BTreeSet::from_iter(board.geometry().outline(cell).unwrap().into_iter().map(place))
        };
        let [king, knight] = ["king", "knight"].map(|moves| board.with_moves(moves).unwrap());
        for (a, b) in board.cells().flat_map(|a| board.cells().map(move |b| (a, b))) {
            let shared = corners(a).intersection(&corners(b)).count();
            assert_eq!(
                (board.is_edge(a, b), king.is_edge(a, b)),
                (shared == 2, shared == 1 || shared == 2),
                "{shape}"
            );
            assert_eq!(
                knight.is_edge(a, b),
                (distance(&board, a, b) - 7_f64.sqrt()).abs() < 1e-9,
                "{shape}"
            );
        }
        assert_eq!(
            board.geometry().is_inverted(board.cells().next().unwrap()),
            shape.starts_with("map")
        );
    }
    assert_eq!(BoardBuilder::hexagon(Grid::Triangle, 3).build().unwrap().len(), 54);
    let wrapped = |width| {
        BoardBuilder::rectangle(Grid::Triangle, width, 4)
            .wrap(Wrap { horizontal: true, vertical: true })
            .build()
    };
    assert_eq!(wrapped(6).unwrap().edges().count(), 36);
    assert!(wrapped(5).is_err());
}

#[test]
fn a_leap_lies_in_any_plane_and_a_king_has_26_moves() {
    for (moves, legs) in [
        ("adjacent", &[[0, 0, 1]][..]),
        ("knight", &[[0, 1, 2]]),
        ("0,1/1,1", &[[0, 0, 1], [0, 1, 1]]),
        ("king", &[[0, 0, 1], [0, 1, 1], [1, 1, 1]]),
    ] {
        let board =
            BoardBuilder::rectangle(Grid::Square, 4, 3).depth(3).moves(moves).build().unwrap();
        let place = |cell: Cell| [cell.index() % 4, cell.index() / 4 % 3, cell.index() / 12];
        for (a, b) in board.cells().flat_map(|a| board.cells().map(move |b| (a, b))) {
            let mut way = [0, 1, 2].map(|axis| place(a)[axis].abs_diff(place(b)[axis]));
            way.sort();
            assert_eq!(board.is_edge(a, b), legs.contains(&way), "{moves}");
        }
        assert_eq!(board.moves_name(), Some(moves).filter(|moves| !moves.contains(',')));
        assert!(board.cells().all(|cell| board.cell(&board.name(cell)).unwrap() == cell));
        assert_eq!(board.cell("b3.2").unwrap().index(), 13);
        assert!(
            ["B3", "B3.0", "B3.4", "B3.+1", "B3.2.1"].iter().all(|name| board.cell(name).is_err())
        );
    }
}

#[test]
fn layers_have_keys_and_stand_side_by_side() {
    let puzzle = parse(r#"map = ["oo\noo", "o.\noo"]"#);
    assert_eq!(text::position(&puzzle, puzzle.goal()), "1 2   5\n3 4   6 _\n");
    let (board, geometry) = (puzzle.board(), puzzle.board().geometry());
    assert_eq!(
        geometry.step(board.cell("A1.1").unwrap(), Direction::NextLayer),
        board.cell("A1.2").ok()
    );
    assert_eq!(geometry.step(board.cell("B2.1").unwrap(), Direction::NextLayer), None);
    assert_eq!((geometry.key(Direction::PreviousLayer), puzzle.has_letters()), (Some('a'), false));
    for spelling in ["1 2/3 4/5/6 _", "1 2\n3 4\n\n5 .\n6 _", "1 2 3 4 5 6 _"] {
        assert_eq!(&puzzle.read_position(spelling).unwrap(), puzzle.goal(), "{spelling}");
    }
}

#[test]
fn what_is_drawn_as_text_reads_back() {
    for keys in [
        "grid = 'triangle'\nradius = 2",
        "grid = 'triangle'\nmap = '^ . ^ v'",
        "width = 3\nheight = 2\ndepth = 3",
        "edges = [[1, 2], [2, 3], [3, 4], [4, 1], [4, 5], [5, 1]]",
    ] {
        let puzzle = parse(keys);
        let position = puzzle.shuffles(1).unwrap().next().unwrap();
        assert_eq!(
            puzzle.read_position(&text::position(&puzzle, &position)).unwrap(),
            position,
            "{keys}"
        );
    }
}

#[test]
fn a_mistaken_shape_is_explained() {
    for (keys, words) in [
        ("grid = 'triangle'\nmap = '^ ^'", "must point down"),
        ("map = 'o v'", "not a mark"),
        ("grid = 'triangle'\nradius = 0", "at least 1"),
        ("grid = 'hex'\nradius = 1\ndepth = 2", "only squares"),
        ("map = ['oo', 'ooo']", "layer 2 is 3x1"),
        ("map = []", "no layers"),
        ("map = ['oo', 'oo']\ndepth = 3", "has 2 layers"),
        ("width = 9999\nheight = 9999\ndepth = 9999", "too many cells"),
        ("edges = [[1, 2]]\ndepth = 2", "needs a grid"),
        ("width = 3\nheight = 3\nmoves = '1,2,3'", "not a list of leaps"),
    ] {
        let report = Puzzle::parse(&format!("[board]\n{keys}")).unwrap_err().report();
        assert!(report.contains(words), "{keys}: {report}");
    }
}

#[test]
fn a_graph_is_laid_out_with_short_edges_and_its_cells_apart() {
    // The larger grid is sorted into columns and rows; the smaller is drawn by stress.
    for side in [6, 30] {
        let cells = side * side;
        let scrambled = |cell: usize| cell * 7 % cells;
        let grid = Board::rectangle(side, side, "adjacent").unwrap();
        let edges =
            Vec::from_iter(grid.edges().map(|(a, b)| (scrambled(a.index()), scrambled(b.index()))));
        let board =
            Board::from_edges(&Vec::from_iter((0..cells).map(|cell| format!("c{cell}"))), &edges)
                .unwrap();
        let pairs =
            board.cells().flat_map(|a| board.cells().filter(move |&b| a < b).map(move |b| (a, b)));
        assert!(
            (pairs.map(|(a, b)| distance(&board, a, b)).fold(f64::MAX, f64::min) - 1.0).abs()
                < 1e-9
        );
        let longest = board.edges().map(|(a, b)| distance(&board, a, b)).fold(0.0, f64::max);
        assert!(longest < 1.3, "{side}: {longest}");
    }
    for cells in [&["a"][..], &["a", "b", "c"]] {
        let board = Board::from_edges(cells, &[]).unwrap();
        assert!(
            board.cells().flat_map(|cell| board.centre(cell)).all(|at| (0.0..3.0).contains(&at))
        );
    }
}

#[test]
fn a_size_takes_layers_leaps_and_a_wrap() {
    let engine = Engine::new();
    let edges = |call: &str| {
        engine.shell(&format!("engine check {call} --json")).json()["edges"]
            .as_array()
            .unwrap()
            .len()
    };
    assert_eq!(
        [
            edges("2x2x2"),
            edges("4x4 --wrap both"),
            edges("4x4 --wrap vertical"),
            edges("4x4 --moves 1,2/0,3")
        ],
        [12, 32, 28, 32]
    );
    assert_eq!(
        engine.shell("engine solve 2x2x2 '1 2/3 4/5 6/_ 7' --json").json()["moves"][0][0],
        "B1.2"
    );
    assert_eq!(engine.shell("engine verify 2x2x2 '1 2/3 4/5 6/_ 7' B1.2-A1.2").code, 0);
}
