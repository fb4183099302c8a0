//! No flag is accepted and ignored: each changes what its command does, or is refused.
//! The flags come from `--help`, so a new one fails until it is tried here.

#![cfg(unix)]

use crate::common::Engine;

/// A call for each thing that a command can do, where they use different flags.
const CALLS: &[&str] = &[
    "solve 3x3 position",
    "solve position",
    "solve 3x3 position --teach",
    "solve 3x3 position --all",
    "solve 3x3 position --algorithm astar",
    "solve 3x3 --scramble moves",
    "solve 3x3 --batch position",
    "verify 3x3 position moves",
    "verify 3x3 position moves --review",
    "shuffle 3x3 --seed 1",
    "shuffle 3x3 --seed 1 --distance 9",
    "census 3x3",
    "census tray.toml",
    "invent tray.toml --seed 1 --distance 3",
    "levels 3x3 --levels 4",
    "tour 6x6 --closed",
    "tour 6x6 --greedy",
    "tour 3x7 --quiet",
    "tour 6x6 --all-starts --greedy",
    "tour 6x6 --all-starts --greedy --json",
    "tour 3x4 --all",
    "tour 3x4 --uniform --seed 1",
    "tour clues.toml",
    "count 5x5",
    "clues 5x5 --seed 1",
    "levels 4x4 --game tour --levels 2",
    "render 5x5 --sheet sheet",
    "render 5x5 --sheet sheet --title Week",
    "check 3x3",
    "check clues.toml",
    "new",
    "studio 3x3 -o -",
    "list",
    "render 3x3",
    "render 3x3 --board",
    "render 3x3 position --solve",
    "render 3x3 position --solution moves",
    "render 6x6 --tour",
    "render clues.toml",
    "export 3x3 --levels 4",
    "export 3x3 --pack pack",
    "export 3x2 --daily --days 2",
    "export 3x3 --format dot",
    "export 3x3 --game tour",
    "tables build fifteen --memory 32M",
    "tables list",
    "tables clear",
    "schema",
    "completions bash",
    "play 3x3",
    "play 3x3 --game tour",
];

/// Values for each flag, of which one must make a difference.
const VALUES: &[(&str, &[&str])] = &[
    ("--algorithm", &["bfs", "quick"]),
    ("--at-most", &["1"]),
    ("--author", &["Someone"]),
    ("--batch", &["position"]),
    ("--blocks", &["free", "along"]),
    ("--count", &["2", "0"]),
    ("--days", &["2"]),
    ("--distance", &["2"]),
    ("--end", &["B2"]),
    ("--format", &["dot"]),
    ("--game", &["tour", "slide"]),
    ("--given", &["B2"]),
    ("--goal", &["snail", "abcdefgh_"]),
    ("--grade", &["easy"]),
    ("--grid", &["hex"]),
    ("--heuristic", &["none"]),
    ("--image", &["photo.gif"]),
    ("--kind", &["waypoints", "given"]),
    ("--letters", &["blank"]),
    ("--level", &["2"]),
    ("--levels", &["2"]),
    ("--metric", &["run"]),
    ("--moves", &["king", "knight"]),
    ("--output", &["file"]),
    ("--pack", &["pack"]),
    ("--paper", &["letter"]),
    ("--pattern", &["half"]),
    ("--per-page", &["1"]),
    ("--pick", &["tricky"]),
    ("--position", &["position"]),
    ("--rule", &["pohl", "warnsdorff"]),
    ("--scramble", &["D"]),
    ("--seed", &["2", "3", "4"]),
    ("--sheet", &["sheet"]),
    ("--since", &["2020-01-01"]),
    ("--solution", &["moves"]),
    ("--start", &["B2"]),
    ("--symmetry", &["half", "quarter"]),
    ("--theme", &["print", "candy"]),
    ("--title", &["Month"]),
    ("--walls", &["2"]),
    ("--waypoints", &["B2,A1,C3,A3"]),
    ("--weight", &["0"]),
    ("--wrap", &["both"]),
];

/// These bound what a command does, which a small call never comes near; `limits.rs` tries them.
/// `--full` asks for all that a pipe gets anyway. `--watch` never ends; `command.rs` tries it.
const BOUNDS: [&str; 6] = ["--help", "--time-limit", "--memory", "--threads", "--full", "--watch"];

/// `play` draws nothing without a terminal, so `play.rs` tries the flags that these calls take.
const PLAYED: [(&str, &str); 2] = [
    (
        "play 3x3",
        "--position --level --pack --game --moves --goal --start --end --closed --given --waypoints --seed --wrap --metric --blocks --letters --daily --kind",
    ),
    (
        "play 3x3 --game tour",
        "--moves --wrap --start --end --closed --given --waypoints --seed --pack --daily --kind",
    ),
];

fn engine() -> Engine {
    let engine = Engine::new();
    engine.write("position", "1 2 3/4 _ 5/7 8 6");
    engine.write("moves", "RD");
    engine.write("photo.gif", crate::common::GIF);
    let (board, clues) = ("board = { width = 6, height = 6, moves = 'knight' }", "A1");
    engine.write("clues.toml", format!("game = 'tour'\n{board}\ntour.given = '{clues}'"));
    let tokens = "blocks = 'free'\nstart = 'AAB/CD./C..'\ngoal = '???/???/?AA'";
    engine.write("tray.toml", format!("board = {{ width = 3, height = 3 }}\n[tokens]\n{tokens}"));
    engine.shell("engine levels 3x3 --levels 3 > pack; engine clues 5x5 --seed 1 > sheet");
    engine
}

/// The long flags in the help of `call`'s command, and whether each takes a value.
fn flags(engine: &Engine, call: &str) -> Vec<(String, bool)> {
    let words = if call.starts_with("tables") { 2 } else { 1 };
    let help = engine.run(&call.split(' ').take(words).chain(["-h"]).collect::<Vec<_>>()).out;
    let flag = |line: &str| {
        let line = line.trim_start();
        let line = line
            .strip_prefix('-')
            .and_then(|_| line.get(line.find("--").filter(|&at| at < 5)?..))?;
        let name: String = line.chars().take_while(|&c| c == '-' || c.is_alphabetic()).collect();
        Some((name.clone(), line[name.len()..].starts_with(" <")))
    };
    // A description that runs over is indented further, and may begin with the name of another flag.
    help.lines().filter(|line| !line.starts_with("        ")).filter_map(flag).collect()
}

/// The exit code, and all that is printed but the times.
fn effect(engine: &Engine, call: &str) -> (i32, String) {
    let ran = engine.run(&call.split(' ').collect::<Vec<_>>());
    let timeless = |line: &str| match line.split_once(r#""seconds":"#) {
        Some((before, after)) => before.to_owned() + after.split_once(',').unwrap().1,
        None => line.split(" nodes in ").next().unwrap().to_owned(),
    };
    (ran.code, (ran.out + &ran.err).lines().map(timeless).collect())
}

#[test]
fn every_flag_of_every_command_does_something_or_says_that_it_cannot() {
    let (engine, mut ignored, mut tried) = (engine(), Vec::new(), 0);
    for call in CALLS {
        let plain = effect(&engine, call);
        assert!(plain.0 != 2 || call.starts_with("play"), "{call}: {plain:?}");
        for (flag, takes_a_value) in flags(&engine, call) {
            let is_played = |&(own, flags): &(&str, &str)| {
                own == *call && flags.split(' ').any(|own| own == flag)
            };
            // A batch that is not on a terminal is JSON anyway.
            let is_implied = (flag == "--json" && call.contains("--batch"))
                // These pictures are the same by right, and the last test here draws some that differ.
                || [("render 6x6 --tour", "--longest"), ("render 3x3 position --solve", "--metric")].contains(&(call, &flag))
                // These clues have several answers, closed or not.
                || (*call, &*flag) == ("check clues.toml", "--closed");
            if BOUNDS.contains(&&*flag) || PLAYED.iter().any(is_played) || is_implied {
                continue;
            }
            let values = VALUES.iter().find(|(name, _)| *name == flag).map(|(_, values)| *values);
            assert_eq!(values.is_some(), takes_a_value, "{call} {flag}");
            let with = |value: &&str| format!("{call} {flag} {value}").trim_end().to_owned();
            if values.unwrap_or(&[""]).iter().map(with).all(|call| effect(&engine, &call) == plain)
            {
                ignored.push(format!("{call} {flag}"));
            }
            tried += 1;
        }
    }
    assert!(ignored.is_empty() && tried > 250, "of {tried}: {ignored:#?}");
}

#[test]
fn every_command_is_walked() {
    let help = Engine::new().run(&["--help"]).out;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    for line in listed.take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   ")) {
        let command = line.split_whitespace().next().unwrap();
        assert!(
            command == "help" || CALLS.iter().any(|call| call.starts_with(command)),
            "{command}"
        );
    }
}

#[test]
fn a_flag_that_has_no_effect_is_refused() {
    let engine = engine();
    for call in [
        "shuffle 3x3 --metric run",
        "tour 6x6 --quiet --full",
        "tour 6x6 --all-starts --json --quiet",
        "tour clues.toml --rule pohl",
        "play 3x3 --game tour --goal snail",
        "export 3x3 --game tour --goal snail",
        "export 3x3 --format dot --seed 1",
        "export 3x3 --pack pack --seed 1",
        "export 3x3 --format dot --daily",
        "export 3x3 --days 3",
        "export 3x3 --daily --levels 3",
        "export 3x3 --daily --pack pack",
        "export 3x3 --daily --since 2027-02-29",
        "export 3x3 --daily --since 9999-01-01",
        "export 3x3 --daily --given B2",
        "play 3x3 --daily --given B2",
        "export 3x3 --daily --game slide --kind given",
        "export 3x3 --kind waypoints",
        "play --daily",
        "play 3x3 --daily --level 2",
        "play 3x3 --daily --position position",
        "play 3x3 --since 2020-01-01",
        "play 3x3 --level 2 --since 2020-01-01",
        "render 3x3 position --given B2",
        "render 3x3 --board --goal snail",
    ] {
        let ran = engine.run(&call.split(' ').collect::<Vec<_>>());
        let flag = call.split(' ').rfind(|word| word.starts_with("--")).unwrap();
        assert!(ran.code == 2 && ran.err.contains(flag) && ran.out.is_empty(), "{call}: {ran:?}");
    }
}

#[test]
fn a_surprise_is_explained() {
    let engine = engine();
    for (call, words) in [
        ("shuffle hidato", "is meant for a tour"),
        ("levels hidato --levels 1", "is meant for a tour"),
        ("tour 4x4 --all-starts", "the rule alone visits"),
        ("tour 3x3 --given A1-B1", "--moves king"),
        ("solve hex7 1/2 --letters blank", "error"),
    ] {
        assert!(effect(&engine, call).1.contains(words), "{call}");
    }
    let picture = |call| effect(&engine, call).1;
    assert!(picture("render 3x3 --board --given 1,_,_,_,_,_,_,_,9").contains(">9<"));
    assert!(picture("render 4x4 --tour --longest").contains(">15<"));
    assert_ne!(
        picture("render 3x3 8672543_1 --solve"),
        picture("render 3x3 8672543_1 --solve --metric run")
    );
    assert!(!picture("render 3x3 --board").contains(">9<"));
}
