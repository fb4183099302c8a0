//! Text that the engine once took for something else, or refused: its right reading, and what is
//! said of it.

use crate::common::Engine;
use movegraph::levels::{Campaign, Generator};
use movegraph::text::{self, Reading};
use movegraph::{Board, Puzzle};

fn rectangle(width: usize, height: usize, moves: &str) -> Puzzle {
    Puzzle::new(Board::rectangle(width, height, moves).unwrap())
}

/// The value, then each note after `note:` and each warning after `warning:`.
fn told<T>(reading: movegraph::Result<Reading<T>>, show: impl Fn(T) -> String) -> String {
    let Reading { value, notes, warnings, .. } = match reading {
        Ok(reading) => reading,
        Err(error) => return format!("refused: {error}"),
    };
    let notes = notes.iter().map(|note| format!(" note: {note}"));
    show(value)
        + &String::from_iter(notes.chain(warnings.iter().map(|text| format!(" warning: {text}"))))
}

/// Each text must be told as its pattern, in which `...` stands for anything.
#[track_caller]
fn assert_told(cases: &[(&str, &str)], tell: impl Fn(&str) -> String) {
    for (text, pattern) in cases {
        assert!(
            crate::common::matches(pattern, &tell(text)),
            "{text:?}\nis {}\nnot {pattern}",
            tell(text)
        );
    }
}

fn given(puzzle: &Puzzle, text: &str) -> String {
    let steps = |puzzle: Puzzle| {
        String::from_iter(puzzle.tour().given.iter().flatten().map(u32::to_string))
    };
    told(text::read_given(puzzle, text), steps)
}

fn tall_box(rows: [&str; 3]) -> String {
    let band = |row: &str| format!("-------\n| | | |\n|{row}|\n| | | |\n");
    rows.map(band).concat() + "-------"
}

#[test]
fn a_row_with_no_givens_is_a_row_and_a_box_holds_no_size_line() {
    let king = rectangle(3, 3, "king");
    let (empty, four_rows) =
        (" | | ", "+-+\n|3| | |\n+-+\n|1| | |\n+-+\n| | | |\n+-+\n| | |9|\n+-+");
    assert_told(
        &[
            (&tall_box([empty, "3| | ", "2|8|9"]), "000300289"),
            (
                &format!("side 3\n{}", tall_box(["3| | ", empty, empty])),
                "300000000 note: ...`side 3`",
            ),
            (four_rows, "refused: the rows make 3x4..."),
            ("1\t\t\n\t\t\n7\t\t9\n", "100000709"),
            ("1.0,,\n,,\n7.0,,9.0", "100000709"),
            ("Monday,,\n,,\n1,,\n,,\n7,,9\n,,", "100000709 note: ...`Monday`"),
            ("1,,\n,,\n,5,\n7,,9", "refused: the rows make 3x4..."),
            (",,\n1,,\n7,,9\n,,", "refused: the board could be in either of two places..."),
            ("3,,\n,,\n7,,9\n,,", "refused: the board could be in either of two places..."),
            (",1,,\n,,5,\n,,,", "refused: the board could be in either of two places..."),
            ("1,,\n,#DIV/0!,\n7,,9", "refused: a cell holds a spreadsheet's error, `#DIV/0!`..."),
            ("1 _ _ # 4\n_ _ _\n7 _ 9", "100000709 note: ...`# 4`"),
            ("1 _ _\n_ _\n7 _ 9", "refused: row 2 has 2 steps..."),
        ],
        |text| given(&king, text),
    );
}

#[test]
fn steps_from_zero_holes_and_lists_of_cells() {
    let square = rectangle(3, 2, "adjacent");
    assert_told(
        &[
            ("0 3 4/1 2 5", "145236 note: the tour is numbered from 0..."),
            ("1 4 5/2 3 0", "145230"),
            ("0 1 2/5 4 3", "012543 warning: the one `0` is read as an unknown step..."),
            ("0 _ _/_ 2 _", "000020 warning: the one `0`..."),
            ("1 __ ./__ 3 __", "10030 warning: `.` is read as a hole, which leaves 5 cells..."),
            ("1 . x/. . 5", "10005 warning: `x` is read as a hole..."),
            ("1 _ ./_ _ 6", "100006 warning: `.`, `_` are all read as unknown steps..."),
            ("1 . ./. 3 .", "100030"),
            ("a2 a1 b1 b2 c2 c1", "145236"),
            ("Tour: A2 -> A1 -> B1", "100230"),
            ("1. A2 2. A1", "100200"),
            ("A2-B2-C2-C1-B1-A1-A2", "123654"),
            ("A2 A1 A2", "refused: `A2` is both step 1 and step 3..."),
            ("A2 A1 Z9", "refused: the board has no cell `Z9`..."),
        ],
        |text| given(&square, text),
    );
    assert!(square.read_given("1 __ ./__ 3 __").unwrap_err().to_string().contains("holes"));
    let path = Puzzle::new(Board::from_edges(&["1", "2", "3"], &[(1, 2), (2, 0)]).unwrap());
    let cases = [
        ("3 1 2", "312"),
        ("2 3 1", "312 note: ...list of cells"),
        (r#"{"path": [2, 3]}"#, "012 note: ..."),
    ];
    assert_told(&cases, |text| given(&path, text));
}

#[test]
fn positions_with_gaps_digits_and_goals() {
    let show = |(puzzle, start): (Puzzle, _)| {
        format!("{} to {}", puzzle.write_position(&start), puzzle.write_position(puzzle.goal()))
    };
    let square = rectangle(2, 2, "adjacent");
    assert_told(
        &[
            (" 3  2\n 1", "3 2/1 _ to 1 2/3 _ note: a gap is read as a blank"),
            ("3 2\n  1", "3 2/_ 1 to 1 2/3 _ note: a gap..."),
            ("32 1", "3 2/_ 1 to 1 2/3 _ note: a gap..."),
            ("3 2/1", "refused: row 2 has 1 label..."),
            ("3 2\n1 _\n\n_ 1\n2 3", "3 2/1 _ to _ 1/2 3 note: the second of the two boards..."),
            (
                "Goal\n3 2\n1 _\nStart\n_ 1\n2 3",
                "_ 1/2 3 to 3 2/1 _ note: ...the first of the two...",
            ),
            ("start: 3 2 1 0\ngoal: 0 1 2 3", "3 2/1 _ to _ 1/2 3 note: ..."),
            ("b a/a _\na a/b _", "b a/a _ to a a/b _ note: the second..."),
            (r#"{"goal": [0, 1, 2, 3], "start": [[3, 2], [1, null]]}"#, "3 2/1 _ to _ 1/2 3"),
            ("Ziel:\n3 2 1 0\nStart:\n0 1 2 3", "_ 1/2 3 to 3 2/1 _ note: ..."),
            ("3 2 1 0\n(goal)\n0 1 2 3\n(start)", "_ 1/2 3 to 3 2/1 _ note: ..."),
            ("To the goal from:\n3 2 1 0\n\n0 1 2 3", "3 2/1 _ to _ 1/2 3 note: ..."),
            (
                "{'goal': [3, 2, 1, 0], 'start': [' ', '1', '2', '3']}",
                "_ 1/2 3 to 3 2/1 _ note: ...",
            ),
            (
                r#"{"Target": "blank-first", "start": "321_", "id": 7}"#,
                "3 2/1 _ to _ 1/2 3 note: ...`id`",
            ),
            ("[[3. 2.]\n [1.000e+00 0.]]", "3 2/1 _ to 1 2/3 _"),
            ("|3|2|\n|-|-|\n|1|-|", "3 2/1 _ to 1 2/3 _"),
            ("1 2/3 4/5 6/7 b", "refused: ..."),
            ("1 2 3 _\n1 2 _ 3\n_ 1 2 3", "refused: ..."),
            ("7 3 2 1 _", "3 2/1 _ to 1 2/3 _ note: skipped as no part of the board: `7`"),
        ],
        |text| told(text::read_start(&square, text), show),
    );
    let fifteen = Puzzle::bundled("fifteen").unwrap();
    assert_eq!(fifteen.read_position("123456789aBcDeF0").unwrap(), *fifteen.goal());
}

#[test]
fn a_goal_says_what_it_takes_for_blanks() {
    let file = |goal: &str| {
        let puzzle =
            Puzzle::parse(&format!("[board]\nwidth = 2\nheight = 2\n[tokens]\ngoal = {goal}"));
        let with_remarks = puzzle.map(|puzzle| puzzle.remarks().map(|()| puzzle));
        told(with_remarks, |puzzle| puzzle.write_position(puzzle.goal()))
    };
    assert_told(
        &[
            ("'Q./.P'", "Q _/_ P"),
            ("'Q./_P'", "Q ./_ P"),
            ("'Wo/oB'", "W o/o B warning: the goal has no blank...write `_`..."),
            ("'1 2 3 4'", "1 2/3 4 warning: the goal has no blank..."),
            ("'00/*1'", "_ _/* 1 warning: in the goal, `0` is a blank and `*` is a token..."),
            ("'w x y 0'", "w x/y _"),
            (r#"["\u00e9", "C#", 0x10, ""]"#, "é C#/16 _"),
            (r#"'["\u00e9", "b", "c", null]'"#, "é b/c _"),
            ("['1 2', '3 _'] # rows", "1 2/3 _"),
            ("[[1, 2], # 4\n[3, '_']]", "1 2/3 _"),
        ],
        file,
    );
    let square = rectangle(2, 2, "adjacent");
    assert_eq!(square.with_goal("1 2 3 4").unwrap().goal(), square.goal());
    let stuck = square.with_goal("Wo/oB").unwrap();
    assert!(stuck.obstacle(&stuck.read_position("Bo/oW").unwrap()).unwrap().contains("no blank"));
    let sharp = square.with_goal(r#"["C#", "C", "D", "_"]"#).unwrap();
    assert_eq!(sharp.read_position("C# C/D _ # as it should be").unwrap(), *sharp.goal());
}

#[test]
fn solutions_as_labels_words_and_reports() {
    let tell = |puzzle: &Puzzle, start: &str, text: &str| {
        let start = puzzle.read_position(start).unwrap();
        told(text::read_moves(puzzle, text), |moves| {
            puzzle.write_slides(&puzzle.replay(&start, &moves).slides)
        })
    };
    assert_told(
        &[
            ("1 3", "A1-A2 B1-A1"),
            ("Up, left", "A1-A2 B1-A1"),
            ("↑←", "A1-A2 B1-A1"),
            ("U # first\rB1-A1", "A1-A2 B1-A1"),
            ("U # L", "A1-A2 note: skipped as no part of the solution: `# L`"),
            ("2\n1 3", "A1-A2 B1-A1 note: skipped as the number of moves..."),
            ("3\n1 3", "refused: the first line, `3`, is not the number of moves..."),
            ("1\n3", "A1-A2 B1-A1 warning: the first line..."),
            (
                "Moves: 2\nSolution: U\nL\nTime: 3",
                "A1-A2 B1-A1 note: only what follows `Solution:`...",
            ),
            (r#"{"moves": [["A1", "A2"], ["B1", "A1"]]}"#, "A1-A2 B1-A1"),
            ("1. A1->A2 -> 2. B1->A1", "A1-A2 B1-A1"),
            ("U L'", "refused: a move has a prime..."),
            ("['U', 'L']", "A1-A2 B1-A1"),
            ("U 3", "refused: `3` is not a move..."),
        ],
        |text| tell(&rectangle(2, 2, "adjacent"), "_ 2/1 3", text),
    );
    let lettered = rectangle(2, 2, "adjacent").with_goal("L R/U _").unwrap();
    let cases =
        [("L", "B2-A2 warning: the words are read as directions..."), ("Tokens: L", "A1-A2")];
    assert_told(&cases, |text| tell(&lettered, "_ R/L U", text));
}

#[test]
fn a_position_implies_its_rectangle() {
    let engine = Engine::new();
    for (text, read) in [
        ("1 2 3/4 _ 5", "1 2 3/4 _ 5"),
        ("1 2 3 4 5 6 7 _ 8", "1 2 3/4 5 6/7 _ 8"),
        ("1234567_8", "1 2 3/4 5 6/7 _ 8"),
        ("3\n1 2 3\n4 5 6\n7 0 8", "1 2 3/4 5 6/7 _ 8"),
        ("3 2\n1 2\n3 4\n0 5", "1 2/3 4/_ 5"),
        ("3x2\n1 2 3 4 0 5", "1 2 3/4 _ 5"),
        ("2x3:1,2,3,4,0,5", "1 2/3 4/_ 5"),
        ("Day 4,,\n1,2,\n3,4,\n,5,", "1 2/3 4/_ 5"),
        ("1 2\n_ 3\n\n1 2\n3 _", "1 2/_ 3"),
        ("┌───┐\n│1 2│\n│_ 3│\n└───┘", "1 2/_ 3"),
    ] {
        engine.write("position", text);
        for argument in [text, "position"] {
            assert_eq!(
                engine.run(&["solve", argument, "--json"]).json()["position"],
                read,
                "{text:?}"
            );
        }
    }
    assert_eq!(engine.run(&["solve", "1", "2", "_", "3", "--json"]).json()["length"], 1);
    assert_eq!(
        engine.run(&["solve", "ba/a_", "--goal", "aa/b_", "--json"]).json()["status"],
        "solved"
    );
    assert!(engine.run(&["solve", "1 2 3 4 _ 5"]).err.contains("do not fill a square"));
    assert!(engine.run(&["solve", "1 2 3/4 5 6/7 b 8"]).err.contains("labelled `b`"));
    assert!(engine.run(&["solve", "eigth"]).err.contains("did you mean `eight`"));
}

#[test]
fn scrambles_and_letters_go_in_and_out() {
    let engine = Engine::new();
    let solve = |more: &[&str]| engine.run(&[&["solve", "3x3", "--json"], more].concat());
    let (token, blank) = (
        solve(&["--scramble", "R2D"]).json(),
        solve(&["--scramble", "L2U", "--letters", "blank"]).json(),
    );
    assert_eq!([&token["position"], &blank["position"]], ["1 2 3/_ 5 6/4 7 8"; 2]);
    assert_eq!([&token["letters"], &blank["letters"]], ["UL2", "DR2"]);
    assert_eq!(token["tokens"], serde_json::json!(["4", "7", "8"]));
    assert!(solve(&["--scramble", "L2U"]).err.contains("add --letters blank"));
    assert_eq!(
        engine.run(&["verify", "3x3", "1 2 3/_ 5 6/4 7 8", "DR2", "--letters", "blank"]).code,
        0
    );
    assert!(
        engine.run(&["solve", "guarini", "--letters", "blank"]).err.contains("--letters needs")
    );
}

#[test]
fn impossible_comes_with_any_doubt() {
    let answer = Engine::new()
        .run(&["tour", "3x2", "--moves", "adjacent", "--given", "1 0 2/_ _ _", "--json"])
        .json();
    assert!(
        answer["status"] == "impossible"
            && answer["reason"].as_str().unwrap().contains("count from 0"),
        "{answer}"
    );
}

#[cfg(unix)]
#[test]
fn whatever_the_engine_prints_it_reads_back() {
    let engine = Engine::new();
    engine.write("leaps.toml", "board = { width = 4, height = 3, moves = [[0, 1], [0, 2]] }");
    engine.write("line.toml", "[board]\ncells = ['a', 'b', 'c']\nedges = [['a', 'b'], ['b', 'c']]\nat = [[2, 0], [0, 0], [1, 0]]");
    for puzzle in
        ["eight", "hex", "hex7", "guarini", "wilson", "courtyard", "leaps.toml", "line.toml"]
    {
        let script = format!(
            "set -e; engine shuffle {puzzle} --distance 2 --seed 1 --json > start
             engine solve {puzzle} start > text; engine solve {puzzle} start --json > json
             engine solve {puzzle} --batch json; engine verify {puzzle} text json; engine verify {puzzle} json text
             for line in Moves Letters Tokens; do
               if grep $line: text > line; then cut -d: -f2 line | engine verify {puzzle} start -; fi
             done"
        );
        let ran = engine.shell(&script);
        assert_eq!(ran.code, 0, "{puzzle}: {ran:?}");
    }
    for puzzle in ["10x10", "hex-knight", "wilson"] {
        let tour = |more: &str| {
            engine.shell(&format!("engine tour {puzzle} {more} --json")).json()["path"].clone()
        };
        engine.shell(&format!(
            "engine tour {puzzle} --seed 5 > text; engine tour {puzzle} --seed 5 --json > json"
        ));
        assert!(tour("--seed 5").is_array());
        assert_eq!(
            [tour("--given text"), tour("--given json")],
            [tour("--seed 5"), tour("--seed 5")],
            "{puzzle}"
        );
    }
}

#[cfg(unix)]
#[test]
fn a_report_keeps_its_goal_and_tells_of_its_board() {
    let engine = Engine::new();
    for format in ["", "--json"] {
        engine.shell(&format!("engine solve 3x3 1_2345678 --goal blank-first {format} > report"));
        assert_eq!(engine.run(&["solve", "report", "--json"]).json()["length"], 1, "{format}");
    }
    assert!(engine.run(&["solve", "3x3", "--batch", "report"]).out.contains("another goal"));
    let ran = engine.shell("engine solve 3x3 1234_6785 --moves king | engine solve 3x3 - --json");
    assert!(ran.json()["reason"].as_str().unwrap().contains("king moves"), "{ran:?}");
}

#[cfg(unix)]
#[test]
fn a_report_of_another_board_is_refused_if_no_puzzle_is_named() {
    let engine = Engine::new();
    engine.write("hexagons.toml", "board = { grid = 'hex', width = 3, height = 3 }");
    engine.write("layers.toml", "board = { width = 2, height = 2, depth = 2 }");
    for question in [
        "guarini 'W B _/_ _ _/W _ B'",
        "torus '1 10 2 3/5 6 7 8/_ 9 11 4'",
        "hexagons.toml '1 2 5/4 3 6/7 8 _'",
        "layers.toml '3 2/5 4/1 6/_ 7'",
        "3x3 1234_6785 --moves king",
    ] {
        let ran = engine.shell(&format!("engine solve {question} | engine solve -"));
        assert!(ran.code == 2 && ran.err.contains("name its puzzle first"), "{question}: {ran:?}");
    }
    let same_flags = "engine solve 3x3 1234_6785 --moves king | engine solve - --moves king --json";
    assert_eq!(engine.shell(same_flags).json()["length"], 1);
    engine.write("titled", "My 3x3 grid, two moves from home\n1 2 3\n4 5 6\n_ 7 8");
    assert_eq!(engine.run(&["solve", "titled", "--json"]).json()["length"], 2);
}

#[test]
fn a_batch_takes_any_line_ending_and_hides_no_error() {
    let lines =
        text::batch_lines("a\rb\r\n\r\nc\n#N/A\n# d".as_bytes()).map(|line| line.unwrap().number);
    assert_eq!(Vec::from_iter(lines), [1, 2, 4, 5]);
}

#[test]
fn a_pack_opens_on_any_drawing_of_its_graph() {
    let path = Puzzle::new(Board::from_edges(&["x", "y", "z"], &[(0, 1), (1, 2)]).unwrap());
    let drawings = [rectangle(3, 1, "adjacent"), rectangle(1, 3, "adjacent"), path];
    for (number, written) in drawings.iter().enumerate() {
        let pack = Generator::new(written)
            .with_cache(None)
            .pack(&Default::default(), &Default::default())
            .found()
            .unwrap();
        let without_cells: String =
            pack.to_json().unwrap().lines().filter(|line| !line.contains("cells\":")).collect();
        for (other, read) in drawings.iter().enumerate() {
            assert_eq!(
                Campaign::read(&pack.to_json().unwrap(), read).unwrap().levels(),
                pack.levels()
            );
            if number < 2 || other == 2 {
                assert_eq!(
                    Campaign::read(&without_cells, read).unwrap().levels(),
                    pack.levels(),
                    "{number} {other}"
                );
            }
        }
    }
}

#[test]
fn a_packs_solution_moves_only_the_tokens_of_its_puzzle() {
    let guarini = Puzzle::bundled("guarini").unwrap();
    let pack = Generator::new(&guarini)
        .with_cache(None)
        .pack(&Default::default(), &Default::default())
        .found()
        .unwrap();
    let first = guarini.write_slides(&pack.levels()[0].problems().next().unwrap().solution);
    let error =
        Campaign::read(&pack.to_json().unwrap().replacen(&first, "3", 1), &guarini).unwrap_err();
    assert!(error.to_string().contains("level 1"), "{error}");
}

#[test]
fn a_pack_that_was_made_under_a_misread_label_opens() {
    let puzzle = |label: &str| {
        let file =
            format!("board = {{ width = 2, height = 2 }}\ntokens.goal = [{label}, 'b', 'c', '_']");
        Puzzle::parse(&file).unwrap()
    };
    let stored = r#"{"format": 1, "puzzle": "", "goal": "", "seed": 0,
        "fingerprint": "878d09a668447c8573b1c05128fec3bd",
        "levels": [{"distance": 1, "positions": [{"position": "\\u0430 b/_ c", "solution": "B1-A1"}]}]}"#;
    let (escaped, plain) = (puzzle(r#""\u0430""#), puzzle("'а'"));
    assert!(
        Campaign::read(stored, &escaped).is_ok() && escaped.fingerprint() == plain.fingerprint()
    );
}

#[test]
fn names_are_one_in_every_unicode_form() {
    for (name, other) in [("é", "E\u{301}"), ("e\u{301}", "É")] {
        assert_eq!(Board::from_edges(&["a", name], &[]).unwrap().cell(other).unwrap().index(), 1);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_path_need_not_be_unicode() {
    let ran = Engine::new().shell(
        r#"f=$(printf 'caf\351'); engine new $f.toml --grid hex; engine shuffle $f.toml --distance 3 > $f
           engine solve $f.toml $f > $f.txt && engine solve $f.toml --batch $f && engine verify $f.toml $f $f.txt"#,
    );
    assert_eq!(ran.code, 0, "{ran:?}");
}

#[test]
fn dashes_are_blanks_or_separators_or_rules() {
    let eight = rectangle(3, 3, "adjacent");
    assert_told(
        &[
            ("01 02 03\n04 -- 05\n06 07 08", "1 2 3/4 _ 5/6 7 8"),
            ("1 2 3/4 — 5/6 7 8", "1 2 3/4 _ 5/6 7 8"),
            ("1-2-3\r\n4-_-5\r\n6-7-8", "1 2 3/4 _ 5/6 7 8"),
            ("1-2-3-4-0-5-6-7-8", "1 2 3/4 _ 5/6 7 8"),
            ("123/4-5/678", "1 2 3/4 _ 5/6 7 8"),
            ("-- -- --\n1 2 3\n4 -- 5\n6 7 8\n-- -- --", "1 2 3/4 _ 5/6 7 8"),
        ],
        |text| told(text::read_position(&eight, text), |position| eight.write_position(&position)),
    );
    assert_eq!(given(&eight, "01 -- --\n-- -- --\n07 -- 09"), "100000709");
    for text in ["1-2-3/4-_-5/6-7-8", "1-2-3-4-0-5-6-7-8"] {
        assert_eq!(Engine::new().run(&["solve", text, "--json"]).json()["length"], 14, "{text}");
    }
}

#[test]
fn an_answer_beside_its_puzzle_is_skipped_and_another_puzzle_is_not() {
    let (puzzle, answer) = ("1 - -\n- - -\n7 - 9", "1 2 3\n6 5 4\n7 8 9");
    assert_told(
        &[
            (
                &format!("3x3\n[Puzzle]\n\n{puzzle}\n[Solution]\n\n{answer}\n[End]"),
                "100000709 ...the second of the two boards is skipped as the answer",
            ),
            (&format!("3 3\n{puzzle}\n\n3 3\n{answer}"), "100000709 ...the second..."),
            (&format!("{answer}\n\n{puzzle}"), "100000709 note: the first..."),
            (&format!("{puzzle}\n\n1 - -\n- 5 -\n7 - 9"), "refused..."),
            (&format!("{puzzle}\n\n1 2 3\n8 9 4\n7 6 5"), "refused..."),
        ],
        |text| given(&rectangle(3, 3, "adjacent"), text),
    );
}

#[test]
fn a_missing_number_is_the_home_of_the_gap_unless_a_puzzle_or_a_goal_is_named() {
    let (engine, position) = (Engine::new(), "1 2 3/5 6 _/7 8 9");
    let ran = engine.run(&["solve", position, "--json"]);
    assert!(ran.json()["length"] == 2 && ran.err.contains("`1 2 3/_ 5 6/7 8 9`"), "{ran:?}");
    for refused in [
        &["solve", "3x3", position][..],
        &["solve", position, "--goal", "snail"],
        &["solve", "1 2 3/5 5 _/7 8 9"],
    ] {
        assert_eq!(engine.run(refused).code, 2, "{refused:?}");
    }
}

#[test]
fn under_a_goal_with_wildcards_a_position_with_no_file_defines_the_tokens() {
    let engine = Engine::new();
    for (args, goal) in [
        (&["G R R/B _ G"][..], "? ? ?/? R ?"),
        (&["GRR/B*G"], "???/?R?"),
        (&["3x2", "G R R/B _ G"], "? ? ?/? R ?"),
        (&["green red red/blue _ green"], "? ? ?/? red ?"),
    ] {
        let ran = engine.run(&[&["solve", "--json", "--goal", goal], args].concat());
        assert_eq!(ran.json()["length"], 1, "{ran:?}");
    }
    assert_eq!(engine.run(&["verify", "3x2", "G R R/B _ G", "D", "--goal", "???/?R?"]).code, 0);
    let unknown = engine.run(&["solve", "G R R/B _ G", "--goal", "? ? ?/? Y ?"]);
    assert!(unknown.code == 2 && unknown.err.contains("`Y`"), "{unknown:?}");
}

#[test]
fn an_implied_size_wraps_and_heuristics_have_their_textbook_names() {
    let engine = Engine::new();
    let solve =
        |args: &[&str]| engine.run(&[&["solve", "--json", "--threads", "1"], args].concat()).json();
    assert_eq!(solve(&["1 2 3/4 5 6/_ 8 7", "--wrap", "horizontal"])["length"], 1);
    let nodes =
        |heuristic| solve(&["4 1 3/7 2 6/5 8 _", "--heuristic", heuristic])["nodes"].clone();
    assert_eq!(["manhattan", "hamming"].map(nodes), ["distance", "misplaced"].map(nodes));
    assert_ne!(nodes("manhattan"), nodes("hamming"));
}
