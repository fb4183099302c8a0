//! Blocks and their moves as people write them.

use movegraph::text::{Illegal, read_start};
use movegraph::{Blocks, Metric, Puzzle};

use crate::common::Engine;

const KLOTSKI: &str = "B A A C/B A A C/D E E F/D G H F/I _ _ J";

/// The position and the goal that `text` is read as, and the notes.
fn level(name: &str, text: &str) -> Result<(String, String, Vec<String>), String> {
    let reading =
        read_start(&Puzzle::bundled(name).unwrap(), text).map_err(|error| error.to_string())?;
    let (puzzle, position) = reading.value;
    Ok((puzzle.write_position(&position), puzzle.write_goal(), reading.notes))
}

#[test]
fn a_drawing_is_read_in_every_usual_spelling() {
    for text in [
        KLOTSKI,
        "BAAC/BAAC/DEEF/DGHF/I..J",
        "BAACBAACDEEFDGHFIooJ",
        "\u{feff}BAAC\r\nBAAC\r\nDEEF\r\nDGHF\r\nI--J\r\n",
        "B,A,A,C\nB,A,A,C\nD,E,E,F\nD,G,H,F\nI,0,0,J",
        "sep=,\nB,A,A,C\nB,A,A,C\nD,E,E,F\nD,G,H,F\nI,,,J",
        "BAAC/BAAC/DEEF/DGHF/IxxJ",
        r#"["BAAC", "BAAC", "DEEF", "DGHF", "I__J"]"#,
        "Level 1\n######\n#BAAC#\n#BAAC#\n#DEEF#\n#DGHF#\n#I..J#\n##..##",
        "# the classic\nx x x x x x\nx B A A C x\nx B A A C x\nx D E E F x\nx D G H F x\nx I . . J x\nx x x x x x",
        "######/#BAAC#/#BAAC#/#DEEF#/#DGHF#/#I..J#/######",
        "81 BAACBAACDEEFDGHFIooJ 25955",
    ] {
        assert_eq!(level("klotski", text).map(|read| read.0).as_deref(), Ok(KLOTSKI), "{text}");
    }
    assert_eq!(
        level("klotski", "-AA-\n-AA-\n----\n----\n-BB-").unwrap().0,
        "_ A A _/_ A A _/_ _ _ _/_ _ _ _/_ B B _"
    );
    let walled = level("traffic", "ooxooooooOooAAoOoo#ooooooooXXooooooo").unwrap().0;
    assert_eq!(walled, "_ _ x _ _ _/_ _ _ O _ _/A A _ O _ _/x _ _ _ _ _/_ _ _ X X _/_ _ _ _ _ _");
    assert_eq!(level("traffic", &walled).unwrap().0, walled);
}

#[test]
fn the_block_for_the_goal_is_the_one_that_could_reach_it() {
    let rows = |third: &str| format!("AA..../....../{third}/....../....../......");
    let (_, goal, notes) = level("traffic", &rows("XX....")).unwrap();
    assert!(goal.contains("? X X/") && notes[0].starts_with("`X` is the only block"), "{notes:?}");
    assert!(
        level("traffic", "....../....../AA.XX./....../....../......").unwrap().1.contains("A A")
    );
    assert!(level("traffic", &rows("XX.YY.")).unwrap_err().starts_with("each of `X`"));
    assert!(level("traffic", &rows("XXX...")).unwrap_err().starts_with("no block could reach"));
    assert!(
        level("klotski", "BAAC/BAAC/DEEF/DsrF/s..r")
            .unwrap_err()
            .contains("`s` stands on B2 and on A1, which do not touch")
    );
    assert!(
        level("klotski", "BAAC/BAAC/DEEF/DGHF/I..J/KKLL")
            .unwrap_err()
            .starts_with("the rows make 4x6")
    );
    assert!(
        level("klotski", "BAAC/BAAC/DEF/DGHF/I..J").unwrap_err().starts_with("row 3 has 3 labels")
    );
    let klotski = Puzzle::bundled("klotski").unwrap();
    assert!(klotski.read_position("BAAC/DAAE/DFFE/GHHI/.JJ.").is_err());
}

#[test]
fn a_file_says_what_is_wrong_with_its_blocks() {
    let parse =
        |board: &str, tokens: &str| Puzzle::parse(&format!("[board]\n{board}\n[tokens]\n{tokens}"));
    let (square, blocks) =
        ("width = 3\nheight = 2", "blocks = 'free'\nstart = 'AAB/..B'\ngoal = '???/AA?'");
    for (board, tokens, words) in [
        ("grid = 'triangle'\nwidth = 3\nheight = 2", blocks, "blocks need squares or hexagons"),
        (&format!("{square}\nlinks = [['A1', 'C2']]"), blocks, "no links"),
        ("edges = [['a', 'b']]", "blocks = 'free'\ngoal = 'A _'", "blocks need squares"),
        (&format!("{square}\nwalls = [['A2', 'B2']]"), blocks, "runs through the block `A`"),
        (&format!("{square}\nwrap = 'vertical'"), blocks, "`B` reaches all the way round"),
        (square, &format!("{blocks}\nmetric = 'run'"), "no runs"),
        (square, "blocks = 'free'\nstart = 'AAB/..B'", "blocks need a `goal`"),
        (square, "blocks = 'free'\ngoal = '???/AA?'", "does not show which blocks"),
        (square, "blocks = 'free'\nstart = 'AAB/..B'\ngoal = '???/A??'", "draw the whole block"),
        (square, "blocks = 'free'\nstart = 'AAB/..B'\ngoal = '___/AA?'", "more blanks"),
    ] {
        let error = parse(board, tokens).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
    let puzzle = parse(square, blocks).unwrap();
    assert_eq!((puzzle.blocks(), puzzle.metric()), (Blocks::Free, Metric::Drag));
    assert_eq!(
        parse(square, "blocks = 'free'\nstart = 'AAB/..B'\ngoal = '.../AA.'").unwrap().write_goal(),
        "? ? ?/A A ?"
    );

    let warnings = |key: &str| {
        parse(square, &format!("{key}\nstart = 'A A B/_ _ B'\ngoal = '? ? ?/A A ?'"))
            .unwrap()
            .remarks()
            .warnings
    };
    assert!(
        warnings("")[0].contains("`blocks = \"free\"`") && warnings("blocks = 'none'").is_empty()
    );
    assert_ne!(puzzle.fingerprint(), puzzle.with_blocks(Blocks::Along).unwrap().fingerprint());
}

#[test]
fn moves_are_read_in_every_notation() {
    let (puzzle, start) = read_start(
        &Puzzle::bundled("traffic").unwrap(),
        "....../...B../AA.B../....../....../.CC...",
    )
    .unwrap()
    .value;
    let replay = |text: &str| puzzle.replay(&start, &puzzle.read_moves(text).unwrap());
    let solution = replay("B down 2, A right 4");
    assert!(puzzle.is_solved(&solution.position) && puzzle.length(&solution.slides) == 2);
    for text in [
        "B+2 A+4",
        "BD2, AR4",
        "bd2\nar2 ar2",
        "1. B down down\n2. A → 4",
        "B +2; A R4",
        "D5-D4 D3-D2 A+4",
    ] {
        assert_eq!(replay(text), solution, "{text}");
    }
    assert_eq!(replay("A+4").illegal.unwrap().explain(&puzzle), "A cannot go right");
    assert_eq!(replay("C up 1").illegal.unwrap().explain(&puzzle), "C cannot go up");
    assert!(matches!(replay("B").illegal, Some(Illegal::Ambiguous(_))));
    assert!(matches!(replay("A4-A3").illegal, Some(Illegal::NoRoom(_))));
    for text in ["Z+1", "A+0", "right 2", "A+99999999999"] {
        assert!(puzzle.read_moves(text).is_err(), "{text}");
    }
}

#[test]
fn the_command_takes_blocks_with_no_file_in_batches_and_from_its_own_reports() {
    let engine = Engine::new();
    let goal = "????/????/????/??AA";
    let length = |args: &[&str]| engine.run(&[args, &["--json"]].concat()).json()["length"].clone();
    for start in
        ["AAB./C.BE/CD.E/FF..", "AABoCoBECDoEFFoo", "######/#AAB.#/#C.BE#/#CD.E#/#FF.../######"]
    {
        assert_eq!(length(&["solve", start, "--blocks", "free", "--goal", goal]), 8, "{start}");
    }
    assert!(
        engine.run(&["solve", "AAB./C.BE/CD.E/FF..", "--blocks", "free"]).err.contains("--goal")
    );
    assert!(engine.run(&["solve", "klotski", "--metric", "run"]).err.contains("no runs"));
    assert!(engine.run(&["solve", "klotski", "--teach"]).err.contains("single tokens"));

    for format in ["", "--json"] {
        engine.shell(&format!("engine solve klotski BAAC/DAAE/.FF./GHIJ/GHIJ {format} > report"));
        assert_eq!(length(&["verify", "klotski", "report", "report"]), 32, "{format}");
    }
    let lines = engine.shell("engine invent traffic --distance 7 --count 3 --seed 1 | engine solve traffic --batch -").out;
    assert_eq!(lines.matches(r#""length":7,"#).count(), 3, "{lines}");
    engine.write("batch", "# a comment\n######/#BAAC#/#BAAC#/#DEEF#/#DGHF#/#I..J#/######\n");
    assert_eq!(length(&["solve", "klotski", "--batch", "batch"]), 81);
}
