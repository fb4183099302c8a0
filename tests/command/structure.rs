//! The boundaries that `docs/architecture.md` draws, checked on the source's text.

use std::fs;
use std::path::{Path, PathBuf};

/// The library's modules, from the bottom up. Each may use only those before it.
const LAYERS: &str = "words error caps outcome random host look graph board slide puzzle tour census solve levels view play page report studio";

/// The same for the folders of the command.
const COMMAND_LAYERS: &str = "process flags terminal commands";

const MOST_FILES: usize = 14;

/// Every Rust file below `folder` but those of the front ends, with its code: no comments, and no tests.
fn sources(folder: &Path) -> Vec<(String, String)> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files =
        paths.filter(|path| !["bin", "python", "tests.rs"].iter().any(|end| path.ends_with(end)));
    let read = |path: PathBuf| match path.extension() {
        None => sources(&path),
        Some(extension) if extension != "rs" => Vec::new(),
        Some(_) => {
            let text = fs::read_to_string(&path).unwrap();
            let lines = text.lines().take_while(|&line| line != "mod tests {");
            let code = lines.filter(|line| !line.trim_start().starts_with("//"));
            let name = path.strip_prefix("src").unwrap().to_string_lossy().replace('\\', "/");
            vec![(name, code.collect::<Vec<_>>().join("\n"))]
        }
    };
    files.flat_map(read).collect()
}

/// Checks that each file in a layer below `root` imports only from its own layer and earlier ones.
fn assert_layered(root: &str, layers: &str) {
    let height = |path: &str| {
        let module = path.split(|c: char| !c.is_alphanumeric()).next().unwrap();
        layers.split(' ').position(|layer| layer == module)
    };
    for (file, code) in sources(&Path::new("src").join(root)) {
        let name = file.strip_prefix(root).unwrap();
        if name == "lib.rs" || name == "main.rs" {
            continue;
        }
        let own = height(name).unwrap_or_else(|| panic!("{file} is in no layer"));
        for rest in code.split("crate::").skip(1) {
            let line = rest.lines().next().unwrap();
            let paths =
                line.strip_prefix('{').map_or(vec![line], |group| group.split(", ").collect());
            let is_below = |path| height(path).is_some_and(|used| used <= own);
            assert!(paths.into_iter().all(is_below), "{file} uses crate::{line}");
        }
    }
}

#[test]
fn imports_run_downward_only() {
    assert_layered("", LAYERS);
    assert_layered("bin/engine/", COMMAND_LAYERS);
}

#[test]
fn no_folder_but_the_commands_is_crowded() {
    let is_source = |path: &PathBuf| path.extension().is_some_and(|end| end == "rs" || end == "js");
    let (mut folders, mut crowded) = (vec![PathBuf::from("src")], Vec::new());
    while let Some(folder) = folders.pop() {
        let paths =
            Vec::from_iter(fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path()));
        let files = paths.iter().filter(|path| is_source(path)).count();
        if files > MOST_FILES && !folder.ends_with("commands") {
            crowded.push((folder, files));
        }
        folders.extend(paths.into_iter().filter(|path| path.is_dir()));
    }
    assert!(crowded.is_empty(), "{crowded:?}");
}

#[test]
fn each_dependency_on_the_outside_stays_in_its_folder() {
    let platform = [
        "Instant",
        "SystemTime",
        "thread::",
        "Condvar",
        "std::fs",
        "std::env",
        "memmap2",
        "libc",
        "target_arch",
        "target_os",
        "target_family",
        "target_feature",
        "cfg(unix",
    ];
    for (file, code) in sources(Path::new("src")) {
        let lacks = |words: &[&str]| {
            words.iter().for_each(|word| assert!(!code.contains(word), "{file} has {word}"));
        };
        if !file.starts_with("host/") {
            lacks(&platform);
        }
        if !file.starts_with("puzzle/file/") && !file.starts_with("studio/") {
            lacks(&["toml::", "toml_edit", "toml_parser"]);
        }
        lacks(&["print!", "println!", "feature = \"cli\""]);
    }
}
