//! Every way to write a board gives the graph that geometry says it should.

use std::collections::BTreeSet;

use movegraph::{Board, BoardBuilder, Grid, Puzzle, Wrap};

fn board(keys: &str) -> Board {
    let puzzle = Puzzle::parse(&format!("[board]\n{keys}"));
    puzzle.unwrap_or_else(|error| panic!("{}", error.report())).board().clone()
}

fn names(board: &Board) -> String {
    board.cells().map(|cell| board.name(cell)).collect::<Vec<_>>().join(" ")
}

fn edges(board: &Board) -> BTreeSet<(usize, usize)> {
    let edges: Vec<_> = board.edges().map(|(a, b)| (a.index(), b.index())).collect();
    let distinct: BTreeSet<_> = edges.iter().copied().collect();
    assert_eq!(edges.len(), distinct.len(), "an edge stands twice");
    distinct
}

/// The pairs of cells that are drawn the square root of `squared` apart.
fn pairs_apart(board: &Board, squared: f64) -> BTreeSet<(usize, usize)> {
    let pairs = board.cells().flat_map(|a| board.cells().map(move |b| (a, b)));
    let apart = |&(a, b): &_| {
        let ([ax, ay], [bx, by]) = (board.centre(a), board.centre(b));
        a < b && ((ax - bx).powi(2) + (ay - by).powi(2) - squared).abs() < 1e-9
    };
    pairs.filter(apart).map(|(a, b)| (a.index(), b.index())).collect()
}

#[test]
fn a_leap_joins_the_cells_that_are_its_length_apart() {
    for grid in ["square", "hex", "hex-flat"] {
        let mut shapes =
            vec!["width = 7\nheight = 6", "width = 1\nheight = 5", "width = 5\nheight = 1"];
        shapes.extend(["radius = 3", "radius = 4"].into_iter().filter(|_| grid != "square"));
        for shape in shapes {
            for (a, b) in [(0, 1), (1, 1), (2, 1), (1, 3), (2, 3), (0, 2)] {
                let board = board(&format!("grid = '{grid}'\n{shape}\nmoves = [[{a}, {b}]]"));
                let squared = a * a + b * b + if grid == "square" { 0 } else { a * b };
                assert_eq!(
                    edges(&board),
                    pairs_apart(&board, squared.into()),
                    "{grid} {shape} {a},{b}"
                );
                assert!(board.cells().all(|cell| board.cell(&board.name(cell)).unwrap() == cell));
            }
        }
    }
}

#[test]
fn shapes_have_their_cells() {
    for grid in ["hex", "hex-flat"] {
        for radius in 0..9 {
            let hexagon = board(&format!("grid = '{grid}'\nradius = {radius}"));
            assert_eq!(
                (hexagon.len(), edges(&hexagon).len()),
                (3 * radius * (radius + 1) + 1, 3 * radius * (3 * radius + 1))
            );
        }
        for (width, height) in [(1, 1), (1, 4), (4, 1), (3, 4), (4, 3), (70, 3)] {
            assert_eq!(
                board(&format!("grid = '{grid}'\nwidth = {width}\nheight = {height}")).len(),
                width * height
            );
        }
    }
}

#[test]
fn cells_are_named_as_in_chess() {
    assert_eq!(names(&board("grid = 'hex'\nradius = 1")), "A3 B3 A2 B2 C2 A1 B1");
    assert_eq!(names(Puzzle::bundled("hex").unwrap().board()), "C3 B2 D2 A2 C2 E2 B1 D1 C1");
    assert_eq!(names(&board("map = '''\n..o\n.oo\n...'''")), "C3 B2 C2");
    let wide = board("width = 703\nheight = 1");
    for (name, index) in [("z1", 25), ("AA1", 26), ("zZ1", 701), ("AAA1", 702)] {
        assert_eq!(wide.cell(name).unwrap().index(), index);
    }
    for name in ["", "A", "1", "A0", "A2", "AAB1", "A-1", "A1x", "ZZZZZZZZ1", "A99999999999", "É1"]
    {
        assert!(wide.cell(name).is_err(), "{name}");
    }
}

#[test]
fn a_map_means_what_it_draws() {
    let same = |a: &str, b: &str| assert_eq!(edges(&board(a)), edges(&board(b)), "{a}");
    same("map = 'ooo'", "map = '    o o o'");
    same("map = '''\n\n  OO\n  oo\n\n'''", "width = 2\nheight = 2");
    same("grid = 'hex'\nmap = 'o o o'", "width = 3\nheight = 1");
    same("grid = 'hex'\nmap = '''\n o o\no o o\n o o'''", "grid = 'hex'\nradius = 1");
    same("grid = 'hex'\nmap = '''\no o\n o o'''", "grid = 'hex'\nwidth = 2\nheight = 2");
    assert!(edges(&board("map = 'o.o'")).is_empty());
    assert!(edges(&board("map = '''\no\n\no'''")).is_empty(), "lines are never compressed");
    assert_eq!(edges(&board("moves = [[0, 2]]\nmap = 'o.o'")).len(), 1, "leaps jump over gaps");
}

#[test]
fn wrapping_joins_sides_and_counts_each_edge_once() {
    for (keys, count) in [
        ("width = 4\nheight = 3\nwrap = 'both'", 24),
        ("width = 4\nheight = 3\nwrap = 'horizontal'", 20),
        ("width = 4\nheight = 3\nwrap = 'vertical'", 21),
        ("width = 2\nheight = 3\nwrap = 'both'", 9),
        ("width = 1\nheight = 1\nwrap = 'both'", 0),
        ("width = 4\nheight = 4\nwrap = 'both'\nmoves = 'knight'", 32),
        ("grid = 'hex'\nwidth = 3\nheight = 4\nwrap = 'both'", 36),
        ("grid = 'hex-flat'\nwidth = 4\nheight = 3\nwrap = 'both'", 36),
    ] {
        assert_eq!(edges(&board(keys)).len(), count, "{keys}");
    }
}

#[test]
fn walls_and_links_edit_any_board() {
    let square = "width = 2\nheight = 2\nwalls = [['A1', 'b1']]\nlinks = [['A1', 'B2'], ['B2', 'A1'], ['A1', 'A2'], ['A1', 'A1']]";
    assert_eq!(edges(&board(square)), [(0, 1), (0, 2), (1, 2), (1, 3)].into());
    let graph = "cells = [1, 2, 3]\nedges = [[1, 2], [2, 3]]\nwalls = [[2, 1]]\nlinks = [[1, 3]]";
    assert_eq!(edges(&board(graph)), [(0, 2), (1, 2)].into());
}

#[test]
fn a_graph_is_drawn_where_at_says() {
    for at in ["[[10, 10], [10, 14], [12, 10]]", "{ c = [12, 10], a = [10, 10], B = [10, 14] }"] {
        let board = board(&format!("cells = ['a', 'b', 'c']\nedges = []\nat = {at}"));
        let centres: Vec<_> = board.cells().map(|cell| board.centre(cell)).collect();
        assert_eq!(centres, [[0.0, 0.0], [0.0, 2.0], [1.0, 0.0]]);
    }
}

#[test]
fn a_hundred_million_cells_need_no_edges() {
    let board = Board::rectangle(10_000, 10_000, "knight").unwrap();
    let corner = board.cell("NTP1").unwrap();
    assert_eq!((corner.index(), board.neighbours(corner).count()), (99_999_999, 2));
}

#[test]
fn the_builder_makes_the_boards_that_files_do_and_refuses_the_same() {
    let square = || BoardBuilder::rectangle(Grid::Square, 5, 4);
    let wrap = Wrap { horizontal: true, vertical: false };
    for (built, keys) in [
        (
            square().leaps(&[[2, 1], [0, 3]]).wrap(wrap),
            "width=5\nheight=4\nmoves=[[1,2],[0,3]]\nwrap='horizontal'",
        ),
        (
            square().wall("B1", "A1").link("A1", "E4"),
            "width=5\nheight=4\nwalls=[['A1','B1']]\nlinks=[['A1','E4']]",
        ),
        (
            BoardBuilder::hexagon(Grid::HexFlat, 3).moves("knight"),
            "grid='hex-flat'\nradius=3\nmoves='knight'",
        ),
        (BoardBuilder::map(Grid::Hex, " o o\no . o"), "grid='hex'\nmap=\" o o\\no . o\""),
    ] {
        let (built, read) = (built.build().unwrap(), board(keys));
        assert_eq!((names(&built), edges(&built)), (names(&read), edges(&read)), "{keys}");
    }
    for (builder, cause) in [
        (square().wall("A1", "C1"), "no move joins"),
        (square().link("A1", "F1"), "no cell `F1`"),
        (square().leaps(&[[1, u32::MAX]]), "steps in a leap"),
        (square().moves("kinght"), "did you mean `knight`"),
        (BoardBuilder::rectangle(Grid::Hex, 0, 3), "no cells"),
        (BoardBuilder::hexagon(Grid::Square, 1), "the grid is square"),
    ] {
        assert!(builder.build().unwrap_err().to_string().contains(cause), "{cause}");
    }
}
