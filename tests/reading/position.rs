//! One reader takes positions as users bring them, and refuses rather than guess.

use movegraph::{Board, Puzzle};

fn with_goal(keys: &str, goal: &str) -> Puzzle {
    Puzzle::parse(&format!("[board]\n{keys}\n[tokens]\ngoal = '{goal}'")).unwrap()
}

fn read(puzzle: &Puzzle, text: &str) -> String {
    match puzzle.read_position(text) {
        Ok(position) => puzzle.write_position(&position),
        Err(error) => format!("refused: {error}"),
    }
}

#[test]
fn every_spelling_gives_the_same_position() {
    let eight = Puzzle::bundled("eight").unwrap();
    for text in [
        "7 2 4 5 _ 6 8 3 1",
        "7 2 4 / 5 0 6 / 8 3 1\n",
        "7,2,4,5,,6,8,3,1",
        "7, 2, 4; 5, 0, 6; 8, 3, 1",
        "7 2 4 | 5 * 6 | 8 3 1",
        "7\t2\t4\r\n5\t\t6\r\n8\t3\t1\r\n",
        "7\t\t2\t\t4\n5\t\t.\t\t6\n8\t\t3\t\t1",
        "7 2 4\r5 X 6\r8 3 1",
        "\u{feff}7;2;4\n5;;6\n\"8\";3;1\n;;\n",
        "sep=;\n7;2;4\n5;0;6\n8;3;1",
        "7,2,4,,\n5,,6,,\n8,3,1,,",
        ",,,\n,7,2,4\n,5,,6\n,8,3,1",
        "7.0,2.0,4.0\n5.0,,6.0\n8.0,3.0,1.0",
        "Puzzle 1 of the week,,\n,,\n7,2,4\n5,,6\n8,3,1",
        "# a comment\n3\n7 2 4 # the top\n\n5 9 6\n8 3 1",
        "3 3\n07 02 04\n05 __ 06\n08 03 01",
        "3x3\n7\u{a0}2\u{a0}4\n5 - 6\n８ 3 1",
        "3x3:7,2,4,5,0,6,8,3,1",
        "12  7 2 4 5 0 6 8 3 1",
        "12: 7 2 4/5 0 6/8 3 1",
        "1. 724506831",
        "724506831",
        "```csv\n7,2,4\n5,0,6\n8,3,1\n```",
        "724/5_6/831",
        "724 5x6 831",
        "[[7, 2, 4],\n [5, null, 6],\n [8, 3, 1]]",
        "[\n 7,\n 2,\n 4,\n 5,\n 0,\n 6,\n 8,\n 3,\n 1\n]",
        "start = [['7', '2', '4'], ['5', '', '6'], ['8', '3', '1'],]",
        "((7, 2, 4), (5, None, 6), (8, 3, 1))",
        "[[7 2 4]\n [5 0 6]\n [8 3 1]]",
        "[7 2 4; 5 0 6; 8 3 1]",
        "+---+---+---+\n| 7 | 2 | 4 |\n+---+---+---+\n| 5 |   | 6 |\n+---+---+---+\n| 8 | 3 | 1 |\n+---+---+---+",
        "┌───────┐\n│ 7 2 4 │\n│ 5 _ 6 │\n│ 8 3 1 │\n└───────┘",
    ] {
        assert_eq!(read(&eight, text), "7 2 4/5 _ 6/8 3 1", "{text:?}");
    }
}

#[test]
fn what_does_not_fit_is_refused_with_its_cause() {
    let puzzle = with_goal("width = 3\nheight = 2", "1 2 3 4 5 _");
    for (text, words) in [
        ("", "0 labels"),
        ("1 2 3 4 5", "5 labels|6 cells"),
        ("1 2\n0 4\n5 3", "2x3|3x2"),
        ("1 2; 0 4; 5 3", "2x3|3x2"),
        ("[1 2; 0 4; 5 3]", "2x3|3x2"),
        ("12 04 53", "3 labels"),
        ("[[1, 2], [0, 4], [5, 3]]", "2x3"),
        ("1 2 3 4\n5 _", "row 1 has 4"),
        ("1 2 3\n1 2 3\n4 5 _", "3x3"),
        ("4\n1 2 3\n4 5 _", "3 rows"),
        ("2x3:1,2,3,4,5,0", "2x3"),
        ("1 2 3 4 4 _", "`4` stands 2 times|`5` is missing"),
        ("1 2 3 4 7 _", "`7`|1 to 5"),
    ] {
        let answer = read(&puzzle, text);
        assert!(
            words.split('|').chain(["refused"]).all(|word| answer.contains(word)),
            "{text:?}: {answer}"
        );
    }
}

#[test]
fn a_label_wins_over_a_spelling_of_the_blank() {
    let puzzle = with_goal("width = 5\nheight = 1", "X * 5 None _");
    assert_eq!(read(&puzzle, "0 none 05 * x"), "_ None 5 * X");
    let pipes = with_goal("width = 2\nheight = 2", "┌ ─/│ _");
    assert_eq!(read(&pipes, "─ ┌\n_ │"), "─ ┌/_ │");
}

#[test]
fn letter_case_is_ignored_only_where_that_is_unambiguous() {
    let puzzle = with_goal("width = 4\nheight = 1", "ab AB É _");
    assert_eq!(read(&puzzle, "AB ab e\u{301} _"), "AB ab É _");
    assert!(read(&puzzle, "Ab ab É _").starts_with("refused"));
}

#[test]
fn a_spreadsheet_may_cover_the_holes_of_a_board() {
    let puzzle = with_goal("map = '''\noo.\n.oo'''", "1 2 3 _");
    assert_eq!(read(&puzzle, "3,,\n,1,2"), "3 _/1 2");
    assert_eq!(read(&puzzle, "3 _ .\n. 1 2"), "3 _/1 2");
}

#[test]
fn goals_can_be_named() {
    let goal = |size: &str, name: &str| {
        let puzzle = with_goal(size, name);
        puzzle.write_position(puzzle.goal())
    };
    assert_eq!(goal("width = 3\nheight = 3", "snail"), "1 2 3/8 _ 4/7 6 5");
    assert_eq!(goal("width = 4\nheight = 3", "Snail"), "1 2 3 4/10 11 _ 5/9 8 7 6");
    assert_eq!(goal("width = 1\nheight = 3", "snail"), "1/2/_");
    assert_eq!(goal("width = 2\nheight = 2", "blank-first"), "_ 1/2 3");
    assert!(Puzzle::bundled("hex").unwrap().with_goal("snail").is_err());
}

#[test]
fn a_new_goal_keeps_the_start_only_with_the_same_labels() {
    let loyd = Puzzle::bundled("loyd").unwrap();
    assert_eq!(loyd.with_goal("blank-first").unwrap().start(), loyd.start());
    assert_eq!(loyd.with_goal("aaaa/bbbb/cccc/ddd_").unwrap().start(), None);
}

#[test]
fn a_position_of_another_puzzle_reaches_no_goal() {
    let [eight, fifteen, guarini] =
        ["eight", "fifteen", "guarini"].map(|name| Puzzle::bundled(name).unwrap());
    for (puzzle, other) in
        [(&eight, &fifteen), (&fifteen, &eight), (&eight, &guarini), (&guarini, &eight)]
    {
        assert!(puzzle.obstacle(other.goal()).unwrap().contains("same tokens"));
    }
}

#[test]
fn a_board_copied_from_a_terminal_reads_without_its_files_and_ranks() {
    let bundled = ["eight", "fifteen", "hex19", "klotski"].map(Puzzle::bundled);
    let others = [
        "grid = 'hex-flat', radius = 2",
        "grid = 'triangle', width = 5, height = 2",
        "width = 3, height = 2, depth = 3",
        "grid = 'hex-flat', width = 4, height = 3",
        "grid = 'hex', width = 3, height = 2",
    ];
    let others = others.map(|board| Puzzle::parse(&format!("board = {{ {board} }}")));
    for puzzle in bundled.into_iter().chain(others).map(Result::unwrap) {
        let position = puzzle.shuffles(1).unwrap().next().unwrap();
        let (mut shown, label) = (Vec::new(), |cell| puzzle.label(position[cell]).into_owned());
        let plain = |_, text: &str| text.to_owned();
        movegraph::view::text::write_with_names(&mut shown, puzzle.board(), 2, false, label, plain)
            .unwrap();
        let shown = String::from_utf8(shown).unwrap();
        assert_eq!(puzzle.read_position(&shown).ok(), Some(position), "{shown}");
        // With no puzzle named, only a rectangle of squares may be taken for one.
        let size = match puzzle.name().as_str() {
            "Eight" => Some((3, 3)),
            "Fifteen" => Some((4, 4)),
            "Klotski" => Some((4, 5)),
            _ => None,
        };
        assert_eq!(
            movegraph::text::implied_sizes(&shown).ok().map(|sizes| sizes[0]),
            size,
            "{shown}"
        );
    }
    // These are labels, since no margin sets them off.
    let puzzle = Puzzle::new(Board::rectangle(2, 3, "adjacent").unwrap());
    let goal = puzzle.with_goal("2 _\n1 C\nA B").unwrap();
    assert_eq!(goal.write_position(goal.goal()), "2 _/1 C/A B");
}
