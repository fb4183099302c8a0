//! The same questions, as the command and a puzzle file ask them.

use serde_json::json;

use super::oracle;
use crate::common::Engine;

const HARDEST: &str = "8 6 7/2 5 4/3 _ 1";

#[test]
fn a_file_takes_the_tokens_of_a_wildcard_goal_from_its_start() {
    let board = "width = 3, height = 2";
    for goal in ["'? ? red/? ? ?'", "[['?', '?', 'red'], ['?', '?', '?']]"] {
        let door = oracle::puzzle(board, &format!("goal = {goal}, start = 'o o o/red _ _'"));
        assert_eq!(door.write_goal(), "? ? red/? ? ?");
        let (start, cell) = (door.start().unwrap(), |name| door.board().cell(name).unwrap());
        assert_eq!(door.write_position(start), "o o o/red _ _");
        let at_home = ["A2", "C2", "A1"].map(|name| door.is_home(cell(name), start[cell(name)]));
        assert_eq!(at_home, [true, false, false]);
    }
    assert_eq!(oracle::puzzle(board, "goal = '5 ? ?/? ? _'").write_goal(), "5 ? ?/? ? _");
    assert!(!oracle::puzzle(board, "goal = 'a b c/d e _ # solved?'").has_wildcards());
    assert!(!oracle::puzzle(board, "goal = '1 2 3/4 5 ?'").has_wildcards());
}

#[test]
fn an_answer_names_its_metric_and_goal_and_reads_back() {
    let engine = Engine::new();
    let runs = engine.run(&["solve", HARDEST, "--metric", "run", "--json"]).json();
    assert_eq!(
        [&runs["metric"], &runs["length"], &runs["lower_bound"]],
        [&json!("run"), &json!(20), &json!(20)]
    );
    engine.write("runs", runs.to_string());
    let verified =
        engine.run(&["verify", "3x3", "runs", "runs", "--metric", "run", "--json"]).json();
    assert_eq!([&verified["status"], &verified["length"]], [&json!("solved"), &json!(20)]);

    for format in [&["--json"][..], &[]] {
        let row = engine.run(&[&["solve", HARDEST, "--goal", "123??????"], format].concat());
        assert!(row.out.contains("1 2 3/? ? ?/? ? ?"), "{row:?}");
        engine.write("row", row.out);
        let verified = engine.run(&["verify", "3x3", "row", "row"]);
        assert_eq!(verified.code, 0, "{verified:?}");
    }
}

#[test]
fn nodes_under_a_heuristic_do_not_depend_on_the_cache() {
    let engine = Engine::new();
    let position = "9 15 _ 3/1 10 13 14/5 6 2 7/12 8 11 4";
    let nodes = || {
        let call = ["solve", position, "--heuristic", "tables", "--threads", "1", "--json"];
        engine.run(&call).json()["nodes"].as_u64().unwrap()
    };
    let easy = |heuristic| {
        let call = ["solve", "7 2 4/5 _ 6/8 3 1", "--heuristic", heuristic, "--json"];
        engine.run(&call).json()["nodes"].as_u64().unwrap()
    };
    assert!(["tables", "distance", "misplaced", "none"].map(easy).is_sorted_by(|a, b| a < b));
    let before = nodes();
    assert_eq!(engine.run(&["tables", "build", "4x4", "--memory", "32M"]).code, 0);
    assert_eq!(nodes(), before);
    let call =
        ["solve", position, "--algorithm=astar", "--heuristic=none", "--memory=9M", "--json"];
    let gave_up = engine.run(&call).json();
    assert!(gave_up["status"] == "gave-up" && gave_up["nodes"].as_u64() > Some(1000), "{gave_up}");
}

#[test]
fn a_review_of_an_unsolvable_position_proves_no_distance() {
    let answer = Engine::new().run(&["verify", "2x2", "2 1/3 _", "R", "--review", "--json"]).json();
    assert_eq!(answer["remaining"], json!([null, null]));
    assert!(answer["unproven"].is_string() && answer["impossible"] == answer["unproven"]);
    let text = Engine::new().run(&["verify", "2x2", "2 1/3 _", "R", "--review"]).out;
    assert!(
        text.contains("no moves can solve this position") && !text.contains("proven"),
        "{text}"
    );
}

#[test]
fn what_is_not_offered_is_refused() {
    let engine = Engine::new();
    for (call, words) in [
        ("solve 867254301 --count 3", "add --all"),
        ("solve 867254301 --all --algorithm bfs", "cannot be used with"),
        ("solve 867254301 --heuristic tables --algorithm quick", "take no heuristic"),
        ("solve 867254301 --heuristic distance --algorithm dfs", "take no heuristic"),
        ("solve 867254301 --weight 2 --algorithm greedy", "for A* alone"),
        ("solve 867254301 --weight -1", "at least 0"),
        ("solve 867254301 --weight nan", "must be finite"),
        ("solve 867254301 --weight 2 --teach", "cannot be used with --weight"),
        ("solve klotski --heuristic linear-conflict", "tokens of one cell"),
        ("solve guarini --heuristic linear-conflict", "squares or hexagons"),
        ("solve 867254301 --teach --goal 123??????", "no `?`"),
        ("solve 867254301 --goal 11???????", "`1` stands more often"),
        ("solve 3x3 867254301 --goal 1,2,?", "the board has 9 cells"),
        ("verify 3x3 867254301 L --time-limit 1", "--review"),
    ] {
        let ran = engine.run(&Vec::from_iter(call.split(' ')));
        assert!(ran.code == 2 && ran.err.contains(words), "{call}: {ran:?}");
    }
}
