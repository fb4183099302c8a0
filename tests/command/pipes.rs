//! The command as a whole: `check`, `verify`, batches and pipes.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::common::Engine;
use serde_json::{Value, json};

#[test]
fn check_explains_a_board() {
    let engine = Engine::new();
    let knight = engine.run(&["check", "knight"]).out;
    assert!(knight.contains("2 3 4 4 4 4 3 2\n3 4 6 6 6 6 4 3\n4 6 8 8 8 8 6 4\n"), "{knight}");

    engine.write("rooms.toml", "[board]\nmap = '''\noo.oo.o\nooooo.o'''");
    let facts = engine.run(&["check", "rooms.toml", "--json"]).json();
    assert_eq!(facts["parts"], json!([9, 2]));
    assert_eq!(facts["colours"], json!([5, 6]));
    assert_eq!(facts["cut_cells"], json!(["B1", "C1", "D1"]));
    assert_eq!(facts["edges"].as_array().unwrap().len(), 11);

    let reachable = |puzzle| engine.run(&["check", puzzle, "--json"]).json()["reachable"].clone();
    assert_eq!([reachable("wilson"), reachable("10001x1")], [json!("840"), Value::Null]);
    assert_eq!(engine.run(&["check", "hex", "--json"]).json()["colours"], Value::Null);
    assert!(
        engine.run(&["check", "loyd"]).out.contains("warning: the start cannot reach the goal")
    );
}

#[test]
fn watch_checks_again_on_every_save() {
    let engine = Engine::new();
    engine.write("p.toml", "[board]\nmap = 'oo'");
    let mut child = engine
        .command(&["check", "--watch", "--json", "p.toml"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut out = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut err = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(out.any(|line| line.contains(r#""cells":["A1","B1"]"#)));
    engine.write("p.toml", "[board]\nmpa = 'ooo'");
    assert!(err.any(|line| line.contains("did you mean `map`?")));
    engine.write("p.toml", "[board]\nmap = 'oooo'");
    assert!(out.any(|line| line.contains("D1")));
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn verify_counts_slides_and_runs_and_names_the_first_fault() {
    let engine = Engine::new();
    for (moves, code, words) in [
        ("L2", 0, "2 slides, or 1 straight run"),
        ("b1-a1, C1-B1", 0, "2 slides, or 1 straight run"),
        ("lrll", 0, "4 slides, or 3 straight runs"),
        ("L", 1, "not reached after 1 slide"),
        ("L3", 1, "move 3 is illegal"),
        ("C1-A1", 1, "no edge joins C1 and A1"),
        ("A1-B1", 1, "A1 holds no token"),
        ("R2", 1, "the blank's direction"),
        ("LQ", 2, "`LQ` is not a move"),
        ("B1-J9", 2, "`J9`"),
    ] {
        let ran = engine.run(&["verify", "3x3", "1 2 3/4 5 6/_ 7 8", moves]);
        assert!(
            ran.code == code && (ran.out.clone() + &ran.err).contains(words),
            "{moves}: {ran:?}"
        );
    }
}

#[test]
fn a_batch_answers_every_line_in_order() {
    let engine = Engine::new();
    engine.write(
        "batch.txt",
        b"# four positions\r\n1 2 _ 3\r\n1 2 2 _\r\n\r\n2 1 3 _\r\n\xff\r\n3 1 2 _",
    );
    let ran = engine.run(&["solve", "2x2", "--batch", "batch.txt", "--json"]);
    let answers = ran.out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let seen: Vec<_> =
        answers.map(|answer| json!([answer["line"], answer["status"], answer["length"]])).collect();
    let expected = json!([
        [2, "solved", 1],
        [3, "invalid", null],
        [5, "impossible", null],
        [6, "invalid", null],
        [7, "solved", 4]
    ]);
    assert_eq!((ran.code, json!(seen)), (2, expected));
}

#[test]
fn a_batch_answers_a_line_before_the_next_arrives() {
    let engine = Engine::new();
    let mut child = engine
        .command(&["solve", "2x2", "--batch", "-", "--json"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut input, mut answers) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (position, length) in [("1 2 _ 3", 1), ("3 1 2 _", 4)] {
        writeln!(input, "{position}").unwrap();
        assert_eq!(
            serde_json::from_str::<Value>(&answers.next().unwrap().unwrap()).unwrap()["length"],
            length
        );
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn every_help_has_an_example_and_every_shell_completes() {
    let engine = Engine::new();
    let help = engine.run(&["--help"]).out;
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let commands: Vec<_> = listed
        .filter(|line| !line.starts_with("   "))
        .filter_map(|line| line.split_whitespace().next())
        .filter(|&name| name != "help")
        .collect();
    assert!(commands.len() > 15);
    for command in commands.into_iter().chain(["tables build", "tables list", "tables clear"]) {
        let words: Vec<_> = command.split(' ').chain(["--help"]).collect();
        let help = engine.run(&words).out;
        assert!(
            help.split_once("Example")
                .is_some_and(|(_, rest)| rest.contains(&format!("engine {command}"))),
            "{command}"
        );
    }
    for shell in ["bash", "zsh", "fish"] {
        assert!(engine.run(&["completions", shell]).out.contains("time-limit"), "{shell}");
    }
}

#[cfg(unix)]
#[test]
fn a_closed_pipe_ends_quietly() {
    let engine = Engine::new();
    for command in [
        "engine shuffle 4x4 --count 100000000",
        "engine check 300x300",
        "engine tour 300x300",
        "engine render 300x300",
        "yes '1 2 _ 3' | engine solve 2x2 --batch -",
    ] {
        let ran = engine.shell(&format!("({command}; echo \"exit $?\" >&2) | head -c 9"));
        assert_eq!((ran.out.len(), ran.err.as_str()), (9, "exit 0\n"), "{command}");
    }
}
