//! What the test files share: the built binary in a folder of its own, and a plain BFS.

#![allow(dead_code, reason = "each test program uses some of this")]

use std::collections::HashMap;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use movegraph::levels::{Campaign, CampaignLevel, Level};
use movegraph::{Position, Puzzle, Slide};

/// The `engine` binary, with an empty folder to work, cache and save in.
pub struct Engine {
    pub folder: tempfile::TempDir,
}

/// How one call ended.
#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }
}

impl Engine {
    pub fn new() -> Self {
        Self { folder: tempfile::tempdir().unwrap() }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// Any program, set up to work in the folder.
    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.folder.path()).stdin(Stdio::null());
        command.env("XDG_CACHE_HOME", self.path("cache")).env("XDG_DATA_HOME", self.path("data"));
        command
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = self.program(env!("CARGO_BIN_EXE_engine"));
        command.args(args);
        command
    }

    pub fn run(&self, args: &[&str]) -> Ran {
        finish(&mut self.command(args))
    }

    /// Runs a line of shell in which `engine` is the binary.
    pub fn shell(&self, line: &str) -> Ran {
        let folder = std::path::Path::new(env!("CARGO_BIN_EXE_engine")).parent().unwrap();
        let path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap_or_default());
        finish(self.program("sh").args(["-c", line]).env("PATH", path))
    }
}

fn finish(command: &mut Command) -> Ran {
    let output = command.output().unwrap();
    let [out, err] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    Ran { code: output.status.code().unwrap_or(-1), out, err }
}

/// The distance of every position that reaches the goal, the slow and obvious way.
pub fn distances(puzzle: &Puzzle) -> HashMap<Position, usize> {
    let mut known = HashMap::from([(puzzle.goal().clone(), 0)]);
    let mut queue = std::collections::VecDeque::from([puzzle.goal().clone()]);
    while let Some(position) = queue.pop_front() {
        let distance = known[&position] + 1;
        for slide in position.slides(puzzle.board()) {
            let mut next = position.clone();
            next.apply(slide);
            known.entry(next).or_insert_with_key(|next| {
                queue.push_back(next.clone());
                distance
            });
        }
    }
    known
}

/// Panics unless `slides` are legal and lead from `start` to the goal.
pub fn assert_solves(puzzle: &Puzzle, start: &Position, slides: &[Slide]) {
    let mut position = start.clone();
    for &slide in slides {
        assert!(
            position.allows(puzzle.board(), slide),
            "{slide:?} from {}",
            puzzle.write_position(start)
        );
        position.apply(slide);
    }
    assert_eq!(&position, puzzle.goal(), "from {}", puzzle.write_position(start));
}

/// The levels of a campaign by distance, as a generator makes them one by one.
pub fn sliding_levels(campaign: &Campaign) -> Vec<Level> {
    let level =
        |own: &CampaignLevel| Level::new(own.par.unwrap().moves, own.problems().cloned().collect());
    campaign.levels().iter().map(level).collect()
}

/// Whether `text` is `pattern`, in which `...` stands for any text.
pub fn matches(pattern: &str, text: &str) -> bool {
    match pattern.split_once("...") {
        None => pattern.trim() == text.trim(),
        Some((head, tail)) => text.trim_start().strip_prefix(head.trim()).is_some_and(|rest| {
            (0..=rest.len()).filter_map(|skip| rest.get(skip..)).any(|rest| matches(tail, rest))
        }),
    }
}

/// A picture of one pixel.
pub const GIF: &[u8] =
    b"GIF89a\x01\0\x01\0\x80\0\0\xff\x80\0\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;";

/// A sound of four samples.
pub const WAV: &[u8] =
    b"RIFF(\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\x01\0\x08\0data\x04\0\0\0\x80\x80\x80\x80";

/// An author's game: a slide on squares, two on hexagons, and a tour of the squares.
pub const TWO_BOARDS: &str = r#"name = "Hive"
author = "The Beekeepers"
credits = ["Honey from the meadow"]
board = { width = 2, height = 2 }
[[levels]]
title = "First flight"
text = "Tap a neighbour of the gap."
position = "1 2/_ 3"
[[levels]]
title = "The comb"
puzzle = "hex7"
position = "_ 1/3 2 4/5 6"
pass = "any"
[[levels]]
title = "Home"
start = "A1"
"#;

/// The same in a later version: with a level put first, one renamed and one edited.
pub fn two_boards_revised() -> String {
    let revised = TWO_BOARDS.replacen(
        "[[levels]]",
        "[[levels]]\ntitle = 'Waggle'\ndistance = 3\n[[levels]]",
        1,
    );
    revised.replace("First flight", "Maiden flight").replace("_ 1/3 2 4/5 6", "1 _/3 2 4/5 6")
}
