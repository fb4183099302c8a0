//! Limits, signals, and a system that refuses memory, threads or room. No test here reads a clock:
//! each gives work that would otherwise take far longer than anyone waits.

#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Stdio};

use crate::common::Engine;
use movegraph::solve::{Algorithm, Solver};
use movegraph::{Board, Limits, Outcome, Puzzle, Stop};
use serde_json::Value;

const HARD: &str = "3 5 15 7/12 2 1 9/6 8 14 4/10 13 11 _";

#[test]
fn input_past_a_limit_is_refused_in_little_memory() {
    let engine = Engine::new();
    std::fs::File::create(engine.path("huge.toml")).unwrap().set_len(1 << 32).unwrap();
    engine.write(
        "sparse.toml",
        format!("[board]\nmap = '''\n{}{}o'''", "o".repeat(100_000), "\n".repeat(100_000)),
    );
    engine.write("long.txt", "1 2 3 ".repeat(500_000));
    engine.write("word.txt", "a".repeat(9 << 20));
    engine.write("walls.toml", format!("[board]\nwalls = [{}]", "[[[1]]],".repeat(800_000)));
    for (command, words) in [
        ("solve 3x3 long.txt", "too many words"),
        ("solve 3x3 word.txt", "too many bytes"),
        ("check walls.toml", "too many words"),
        ("verify 2x2 '1 2 3 _' R100000001", "too many slides"),
        ("check huge.toml", "bytes in a file"),
        ("solve 3x3 /dev/zero", "bytes in a file"),
        ("solve 3x3 --batch /dev/zero", "does not end"),
        ("check sparse.toml", "bounding box"),
        ("tour 100000x100000", "bounding box"),
        ("shuffle 10000x10000", "anything but finding a tour"),
        ("count 10000x10000", "anything but finding a tour"),
    ] {
        let ran = engine.shell(&format!("ulimit -v 1000000; engine {command}"));
        assert!(ran.code == 2 && ran.err.contains(words), "{command}: {ran:?}");
    }
}

#[test]
fn running_out_of_memory_is_giving_up() {
    let ran = Engine::new().shell("ulimit -v 200000; engine check 3000x3000");
    assert!(ran.code == 3 && ran.err.contains("gave up: the system refused"), "{ran:?}");
}

#[test]
fn under_json_every_command_says_why_it_has_no_result() {
    let engine = Engine::new();
    for (command, status) in [
        ("tour 10x10 --all-starts --memory 1", "gave-up"),
        ("census 4x4", "gave-up"),
        ("levels 2x2 --levels 7", "impossible"),
        ("shuffle 1x1", "impossible"),
    ] {
        let answer = engine.run(&command.split(' ').chain(["--json"]).collect::<Vec<_>>()).json();
        assert!(answer["status"] == status && answer["reason"].is_string(), "{command}: {answer}");
    }
}

#[test]
fn ctrl_c_ends_a_batch_that_waits_for_input() {
    let engine = Engine::new();
    let mut command = engine.command(&["solve", "2x2", "--batch", "-"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    writeln!(input, "1 2 _ 3").unwrap();
    let answer = BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
    assert!(answer.contains("solved"));
    engine.shell(&format!("kill -INT {}", child.id()));
    assert_eq!(child.wait().unwrap().code(), Some(3));
}

#[test]
fn work_that_cannot_look_at_its_limits_is_still_held_to_them() {
    let engine = Engine::new();
    for (call, words) in [
        ("shuffle 3000x3000 --memory 64M", "raise --memory"),
        ("shuffle 4000x4000 --time-limit 0.01", "raise --time-limit"),
    ] {
        let ran = engine.shell(&format!("engine {call} --json"));
        assert!(ran.code == 3 && ran.json()["reason"].as_str().unwrap().contains(words), "{ran:?}");
    }
    let ran = engine
        .shell("engine render 4000x4000 --board --time-limit 0.01 -o big.svg; echo $?; ls -A");
    assert_eq!(ran.out, "3\n");
}

#[test]
fn giving_up_tells_the_nodes_and_the_bound() {
    let engine = Engine::new();
    for algorithm in ["bfs", "astar"] {
        let answer = engine
            .run(&["solve", "4x4", HARD, "--algorithm", algorithm, "--memory", "8M", "--json"])
            .json();
        assert!(
            answer["status"] == "gave-up" && answer["nodes"].as_u64() > Some(10_000),
            "{answer}"
        );
        assert!(answer["lower_bound"].as_u64() >= Some(30), "{answer}");
    }
}

#[test]
fn the_library_stops_by_itself_within_a_small_memory() {
    let engine = Engine::new();
    for (size, status) in [("2x1000", "gave-up"), ("50x50", "solved")] {
        let call = format!(
            "engine shuffle {size} --seed 1 | engine solve {size} - --algorithm quick --memory 32M --json"
        );
        let answer = engine.shell(&call).json();
        // Only the command's own report holds the position.
        assert!(answer["status"] == status && answer["position"].is_string(), "{size}");
    }
    let huge = Puzzle::new(Board::rectangle(1000, 1000, "adjacent").unwrap());
    let outcome =
        Solver::new(&huge).solve(huge.goal(), Algorithm::Auto, &Limits::default().memory(1 << 20));
    assert!(matches!(outcome, Outcome::GaveUp(Stop::Memory { .. })));
}

#[test]
fn the_bound_of_a_huge_position_keeps_to_the_time() {
    let puzzle = Puzzle::new(Board::rectangle(200, 200, "knight").unwrap());
    let position = puzzle.shuffles(1).unwrap().next().unwrap();
    let (_, effort) = Solver::new(&puzzle).attempt(
        &position,
        Algorithm::Quick,
        &Limits::default().cancel_when(|| true),
    );
    // Every misplaced token counts, but there was no time to find that most are 60 leaps from home.
    assert!((39_000..1_000_000).contains(&effort.lower_bound), "{effort:?}");
}

#[test]
fn refused_memory_threads_or_room_still_give_an_answer() {
    let engine = Engine::new();
    let ran = engine.shell("ulimit -v 200000; engine check 3000x3000 --json");
    assert!(ran.code == 3 && ran.json()["status"] == "gave-up", "{ran:?}");

    engine.shell("engine shuffle fifteen --count 8 --seed 1 > batch");
    let ran = engine.shell("ulimit -f 100; engine solve fifteen --batch batch --memory 32M");
    assert_eq!((ran.code, ran.out.matches(r#""optimal":true"#).count()), (0, 8), "{ran:?}");
    assert_eq!(engine.shell("find . -name '*.partial'").out, "");
}

#[test]
fn without_threads_a_search_goes_on_and_a_batch_gives_up() {
    // No thread can have so large a stack.
    let (engine, refusal) = (Engine::new(), "export RUST_MIN_STACK=1000000000000000");
    engine.write("position", "8 6 7/2 5 4/3 _ 1");
    let ran = engine.shell(&format!("{refusal}; engine solve 3x3 position --json"));
    assert_eq!(ran.json()["length"], 31);
    let ran = engine.shell(&format!("{refusal}; engine solve 3x3 --batch position"));
    let reason = ran.json()["reason"].to_string();
    assert!(ran.code == 3 && reason.contains("refused a thread"), "{ran:?}");
}

/// Sends `signal` once the child has done what `/proc` shows in its `file` as `is_ready`.
fn signal_when(
    child: Child,
    signal: i32,
    file: &str,
    is_ready: impl Fn(&str) -> bool,
) -> std::process::Output {
    while !is_ready(&std::fs::read_to_string(format!("/proc/{}/{file}", child.id())).unwrap()) {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    Engine::new().shell(&format!("kill -{signal} {}", child.id()));
    child.wait_with_output().unwrap()
}

#[test]
fn a_signal_gets_the_best_so_far_and_then_its_own_exit() {
    let engine = Engine::new();
    let position = engine.run(&["shuffle", "5x5", "--seed", "3"]).out;
    let has_searched = |stat: &str| stat.split(' ').nth(13).unwrap().parse::<u32>().unwrap() > 100;
    for (signal, code, killer) in [(2, Some(0), None), (15, None, Some(15))] {
        let mut command =
            engine.command(&["solve", "5x5", &position, "--json", "--time-limit", "0"]);
        let ended = signal_when(
            command.stdout(Stdio::piped()).spawn().unwrap(),
            signal,
            "stat",
            has_searched,
        );
        let answer: Value = serde_json::from_slice(&ended.stdout).unwrap();
        assert!(answer["status"] == "solved" && answer["optimal"] == false, "{answer}");
        assert_eq!((ended.status.code(), ended.status.signal()), (code, killer));
    }
}

#[test]
fn ctrl_c_prints_json_whatever_is_under_way() {
    let engine = Engine::new();
    let catches_term = |status: &str| {
        let mask = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
        u64::from_str_radix(mask.trim(), 16).unwrap() & 0x4002 == 0x4002
    };
    for call in ["shuffle 4000x4000", "check 4000x4000", "solve 3x3 -"] {
        let mut command = engine.command(&call.split(' ').chain(["--json"]).collect::<Vec<_>>());
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let _open = child.stdin.take();
        let ended = signal_when(child, 2, "status", catches_term);
        let answer: Value = serde_json::from_slice(&ended.stdout).unwrap();
        assert!(answer["status"] == "gave-up" && !ended.status.success(), "{call}: {answer}");
    }
}
