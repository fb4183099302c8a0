//! The cache of tables: shared between runs, and never trusted.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use crate::common::Engine;
use movegraph::levels::Campaign;
use movegraph::page::{Page, PageOptions};
use movegraph::solve::{Algorithm, Cache, Solver};
use movegraph::{Limits, Puzzle};

/// The first of Korf's 100 instances, which takes 57 slides.
const KORF: &str = "14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3";

/// Enough for the smallest tables of the 15-puzzle that are worth a file, and for no larger ones.
const MEMORY: &str = "32M";
const BUILD: [&str; 6] = ["tables", "build", "fifteen", "--memory", MEMORY, "--json"];

fn files(engine: &Engine) -> Vec<PathBuf> {
    let list = engine.run(&["tables", "list", "--json"]).json();
    let file = |table: &serde_json::Value| PathBuf::from(table["file"].as_str().unwrap());
    list["tables"].as_array().unwrap().iter().map(file).collect()
}

/// Builds the tables, and returns the largest file.
fn build(engine: &Engine) -> PathBuf {
    assert_eq!(engine.run(&BUILD).code, 0);
    files(engine).into_iter().max_by_key(|file| fs::metadata(file).unwrap().len()).unwrap()
}

fn replace(file: &Path, bytes: &[u8]) {
    let _ = fs::remove_file(file);
    fs::write(file, bytes).unwrap();
}

fn assert_solves_korf(engine: &Engine) {
    let answer = engine
        .run(&["solve", "4x4", "--goal", "blank-first", KORF, "--memory", MEMORY, "--json"])
        .json();
    assert_eq!((answer["length"].as_u64(), answer["optimal"].as_bool()), (Some(57), Some(true)));
}

#[test]
fn tables_are_built_listed_and_cleared() {
    let engine = Engine::new();
    assert!(engine.run(&["tables", "list"]).out.starts_with("0 bytes of 8.0 GB"));
    let stranger = build(&engine).with_file_name("notes.txt");
    fs::write(&stranger, "mine").unwrap();
    assert!(engine.run(&["tables", "list"]).out.contains("groups 6-6-3 of Fifteen"));
    assert_eq!(engine.run(&["tables", "clear"]).code, 0);
    assert!(files(&engine).is_empty() && stranger.exists());
    assert!(engine.run(&["tables", "build", "9x9"]).out.contains("Nothing to cache"));
}

#[test]
fn a_later_solver_reuses_the_tables_even_for_a_turned_goal() {
    let folder = tempfile::tempdir().unwrap();
    let solver = |puzzle: &Puzzle| Solver::new(puzzle).with_cache(Some(Cache::new(folder.path())));
    let tasks = Arc::new(Mutex::new(String::new()));
    let heard = Arc::clone(&tasks);
    let limits = Limits::default()
        .memory(32 << 20)
        .progress(move |p| heard.lock().unwrap().push_str(p.task));

    let fifteen = Puzzle::bundled("fifteen").unwrap();
    assert!(!solver(&fifteen).build_tables(&limits).unwrap().found().unwrap().is_empty());
    assert!(std::mem::take(&mut *tasks.lock().unwrap()).contains("building lookup tables"));

    let turned = fifteen.with_goal("blank-first").unwrap();
    let outcome =
        solver(&turned).solve(&turned.read_position(KORF).unwrap(), Algorithm::IdaStar, &limits);
    assert_eq!(outcome.found().unwrap().slides.len(), 57);
    assert!(!tasks.lock().unwrap().contains("building"));
}

#[test]
fn damaged_and_foreign_files_are_detected_and_rebuilt() {
    let (engine, other) = (Engine::new(), Engine::new());
    let file = build(&engine);
    let sound = fs::read(&file).unwrap();
    let flipped = |at: usize| [&sound[..at], &[sound[at] ^ 1], &sound[at + 1..]].concat();
    other.run(&["tables", "build", "fifteen", "--goal", "snail", "--memory", MEMORY]);
    let foreign = fs::read(&files(&other)[0]).unwrap();
    let halved = sound[..sound.len() / 2].to_vec();
    for bytes in [Vec::new(), halved, flipped(256), flipped(sound.len() / 3), foreign] {
        replace(&file, &bytes);
        assert_solves_korf(&engine);
        assert!(fs::read(&file).ok().is_none_or(|now| now == sound), "a bad file was kept");
    }
    replace(&file, &flipped(5000));
    assert!(fs::read(build(&engine)).unwrap() == sound, "a rebuilt file differs");
}

#[test]
fn engines_may_build_at_once() {
    let (engine, alone) = (Engine::new(), Engine::new());
    let builders = [(); 3].map(|()| engine.command(&BUILD).stdout(Stdio::null()).spawn().unwrap());
    assert!(builders.map(|mut builder| builder.wait().unwrap().success()) == [true; 3]);
    let sound = build(&alone);
    let shared = files(&engine);
    assert_eq!(shared.len(), files(&alone).len());
    let same_name = shared[0].with_file_name(sound.file_name().unwrap());
    assert!(fs::read(same_name).unwrap() == fs::read(sound).unwrap(), "the files differ");
}

#[cfg(unix)]
#[test]
fn files_are_read_only_for_all_and_an_unfinished_one_is_no_table() {
    let engine = Engine::new();
    let file = build(&engine);
    let mode = std::os::unix::fs::PermissionsExt::mode(&fs::metadata(&file).unwrap().permissions());
    assert_eq!(mode & 0o777, 0o444);
    // As an engine that is killed while saving leaves it.
    fs::rename(&file, file.with_extension("1.partial")).unwrap();
    assert!(engine.run(&["tables", "list"]).out.contains("unfinished"));

    assert_solves_korf(&engine);
    assert!(engine.run(&BUILD).code == 0 && file.exists());
    engine.run(&["tables", "clear"]);
    assert!(files(&engine).is_empty());
}

#[test]
fn an_unwritable_cache_still_gives_the_answer() {
    let engine = Engine::new();
    engine.write("cache", "a file where the folder should be");
    assert_solves_korf(&engine);
    let refused = engine.run(&BUILD);
    assert!(refused.code == 2 && refused.err.contains("XDG_CACHE_HOME"), "{refused:?}");
}

#[cfg(unix)]
#[test]
fn a_full_cache_is_left_without_half_a_file() {
    let engine = Engine::new();
    let ran = engine.shell(&format!("ulimit -f 64; engine {}", BUILD.join(" ")));
    assert!(ran.code == 2 && files(&engine).is_empty(), "{ran:?}");
}

#[test]
fn a_campaign_and_a_page_write_no_cache_unless_given_one() {
    const THIS_TEST: &str = "tables::a_campaign_and_a_page_write_no_cache_unless_given_one";
    const IS_CHILD: &str = "MOVEGRAPH_TEST_CHILD";
    // The environment says where the usual cache is, so the test runs in a process of its own.
    if std::env::var_os(IS_CHILD).is_none() {
        let (engine, program) = (Engine::new(), std::env::current_exe().unwrap());
        let mut child = engine.program(program.to_str().unwrap());
        let ran = child.args(["--exact", THIS_TEST]).env(IS_CHILD, "1").output().unwrap();
        assert!(ran.status.success() && engine.path("given").exists(), "{ran:?}");
        assert!(!engine.path("cache").exists());
        return;
    }
    let file =
        "[board]\nwidth = 4\nheight = 4\n[tokens]\nmetric = 'run'\n[[levels]]\ndistance = 24";
    let puzzle = Puzzle::parse(file).unwrap();

    // Given a cache, the level writes tables to it after so many checks of the limits.
    let (given, checks) = (Cache::new("given"), Arc::new(AtomicU64::new(0)));
    let (watched, counted) = (given.clone(), Arc::clone(&checks));
    let until_written = Limits::default().threads(1).cancel_when(move || {
        counted.fetch_add(1, Relaxed);
        watched.list().unwrap().iter().any(|file| file.path.extension().unwrap() == "table")
    });
    Campaign::attempt(&puzzle, Some(&given), &until_written).unwrap();
    assert!(!given.list().unwrap().is_empty());

    let a_little_longer = || {
        let (most, checks) = (checks.load(Relaxed) + 100, AtomicU64::new(0));
        Limits::default().threads(1).cancel_when(move || checks.fetch_add(1, Relaxed) > most)
    };
    Campaign::of(&puzzle, &a_little_longer()).unwrap();
    Page::new(&puzzle, PageOptions::default(), &a_little_longer()).unwrap();
}
