//! `-o` replaces nothing that the user did not mean it to, and fails before the work.

#![cfg(unix)]

use crate::common::Engine;

#[test]
fn a_failed_write_leaves_the_old_file_whole() {
    let engine = Engine::new();
    engine.write("old.svg", "precious");
    let ran = engine.shell("ulimit -f 1; engine render 30x30 -o old.svg");
    assert!(ran.code == 2 && ran.err.contains("cannot write old.svg"), "{ran:?}");
    assert_eq!(engine.read("old.svg"), "precious");
    assert_eq!(engine.shell("ls -A").out, "old.svg\n");
}

#[test]
fn output_under_a_misleading_name_is_refused() {
    let engine = Engine::new();
    for (command, words) in [
        ("levels 2x2 -o mine.toml", "a puzzle file's name"),
        ("render 2x2 -o picture.PNG", "writes SVG"),
        ("render hidato -o book.pdf", "print it to PDF"),
        ("render hidato --per-page 1 -o book.PDF", "print it to PDF"),
        ("render 2x2 -o nowhere/picture.svg", "folder does not exist"),
        ("export 2x2 -o game.pdf", "not .pdf"),
        ("export 2x2 --format dot -o game.html", "not .html"),
        ("levels 2x2 -o pack.svg", "writes JSON"),
        ("render 2x2 -o pictures/", "folder's name"),
        ("render 2x2 -o .", "is a folder"),
        ("export 2x2 -o graph.dot --levels 3", "a graph has no use"),
    ] {
        let ran = engine.run(&command.split(' ').collect::<Vec<_>>());
        assert!(ran.code == 2 && ran.err.contains(words), "{command}: {ran:?}");
    }
    assert_eq!(std::fs::read_dir(engine.folder.path()).unwrap().count(), 0);
}

#[test]
fn an_open_descriptor_is_added_to() {
    for (name, redirection) in
        [("-", ""), ("/dev/stdout", ""), ("/dev/stderr", "2"), ("/dev/fd/3", "3")]
    {
        let engine = Engine::new();
        engine.write("log", "kept\n");
        engine.shell(&format!("engine export 2x1 --format dot -o {name} {redirection}>> log"));
        assert!(engine.read("log").starts_with("kept\ngraph"), "{name}");
    }
}

#[test]
fn no_input_is_replaced_under_any_name() {
    for (call, words) in [
        ("render board -o board", "own input"),
        ("render - -o board < board", "own input"),
        ("render board -o link.svg", "own input"),
        ("render board -o hard.svg", "own input"),
        ("render 2x2 position -o position", "own input"),
        ("render 2x2 --goal position -o ./position", "own input"),
        ("render 2x2 '1 2 _ 3' --solution moves -o moves", "own input"),
        ("export 2x2 --pack pack -o pack", "own input"),
        ("render 2x2 -o to-puzzle.svg", "puzzle file's name"),
        ("render 2x2 -o locked.svg", "read-only"),
    ] {
        let engine = Engine::new();
        engine.shell(
            "engine new > board; echo 1 2 _ 3 > position; echo L > moves; engine levels 2x2 > pack
             ln -s board link.svg; ln board hard.svg; cp board p.toml; ln -s p.toml to-puzzle.svg
             echo old > locked.svg; chmod a-w locked.svg",
        );
        let before = engine.shell("cksum *").out;
        let ran = engine.shell(&format!("engine {call}"));
        assert!(ran.code == 2 && ran.err.contains(words), "{call}: {ran:?}");
        assert_eq!(engine.shell("cksum *").out, before, "{call}");
    }
}

#[test]
fn a_link_stays_a_link_and_a_file_keeps_its_mode() {
    let engine = Engine::new();
    let ran = engine.shell(
        "echo old > real.svg; chmod 640 real.svg; ln -s real.svg link.svg; ln -s new.svg ahead.svg
         engine render 2x2 -o link.svg && engine render 2x2 -o ahead.svg && ls -l | cut -c1-7",
    );
    assert_eq!(ran.out.lines().filter(|line| line.starts_with('l')).count(), 2, "{ran:?}");
    assert!(
        ran.out.ends_with("-rw-r--\n") && engine.shell("find real.svg -perm 640").out.len() > 1
    );
    assert!(["real.svg", "new.svg"].iter().all(|name| engine.read(name).contains("<svg")));
}

#[test]
fn the_destination_is_checked_before_the_work() {
    // Each would give up if it began.
    for call in ["levels 4x3", "export 4x3", "render 30x30 --tour", "render loyd --solve"] {
        let ran = Engine::new().shell(&format!("engine {call} --memory 1 -o absent/x"));
        assert!(ran.code == 2 && ran.err.contains("folder does not exist"), "{call}: {ran:?}");
    }
}

#[test]
fn names_cannot_command_the_terminal() {
    let engine = Engine::new();
    let text = r#"name = "a\u202eb"
        board = { cells = ["c\u202e", "d"], edges = [["c\u202e", "d"]] }
        tokens = { goal = "t\u202e _", start = "_ t\u202e" }"#;
    engine.write("p.toml", text);
    for call in [
        &["check", "p.toml"][..],
        &["solve", "p.toml"],
        &["levels", "2x2", "-o", "a\x1b[2J\u{202e}.json"],
        &["levels", "2x2", "-o", "a\x1b[2J\u{202e}.toml"],
        &["solve", "2x2", "--algorithm", "\x1b[2J\u{202e}"],
    ] {
        let ran = engine.run(call);
        let all = ran.out + &ran.err;
        assert!(
            all.contains(r"\u{202e}") && !all.contains(['\x1b', '\u{202e}']),
            "{call:?}: {all}"
        );
    }
    assert_eq!(
        engine.shell("engine solve p.toml > report; engine verify p.toml report report").code,
        0
    );
}
