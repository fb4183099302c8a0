//! A file of many graphs gives a line for each.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::common::{Engine, Ran};

/// The `field` of each line's answer.
fn each(ran: &Ran, field: &str) -> Value {
    ran.out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()[field].take()).collect()
}

#[test]
fn each_graph_is_answered_in_order_and_the_exit_is_the_worst() {
    let engine = Engine::new();
    engine.write("some.txt", ">>graph6<<Bw\r\nCj\r\n\r\n:CcKI\r\n");
    let tours = engine.run(&["tour", "some.txt", "--closed"]);
    assert_eq!((each(&tours, "status"), tours.code), (json!(["found", "impossible", "found"]), 1));
    assert_eq!((each(&tours, "line"), each(&tours, "edges")), (json!([1, 2, 4]), json!([3, 4, 6])));
    assert_eq!(tours.err, "note: read 3 graphs\n");
    let counts = engine.shell("cat some.txt | engine count - --closed");
    assert_eq!((each(&counts, "undirected"), counts.code), (json!(["1", "0", "3"]), 0));

    engine.write("cut.g6", "Bw\nK??\nC~\n");
    let cut = engine.run(&["tour", "cut.g6"]);
    assert_eq!((each(&cut, "status"), cut.code), (json!(["found", "invalid", "found"]), 2));
    assert!(engine.run(&["tour", "cut.g6", "--all"]).err.contains("takes no --all"));
}

#[test]
fn a_pipe_is_answered_before_it_ends() {
    let engine = Engine::new();
    let mut command = engine.command(&["count", "-", "--closed"]);
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let (mut graphs, mut answer) = (child.stdin.take().unwrap(), String::new());
    writeln!(graphs, "C~").unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut answer).unwrap();
    assert_eq!(serde_json::from_str::<Value>(&answer).unwrap()["undirected"], "3");
    drop(graphs);
    assert!(child.wait().unwrap().success());
}

#[test]
fn any_other_puzzle_still_comes_through_a_pipe() {
    let engine = Engine::new();
    for text in
        ["a b\\nb c\\nc a", "graph { a -- b -- c -- a }", "[board]\\nwidth = 2\\nheight = 2"]
    {
        let ran = engine.shell(&format!("printf '{text}' | engine count - --closed --json"));
        assert_eq!(ran.json()["undirected"], "1", "{text}");
    }
}
