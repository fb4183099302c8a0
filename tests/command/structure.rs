//! The boundaries that `docs/architecture.md` draws, checked on the source's text.

use std::fs;
use std::path::Path;

/// The library's modules, from the bottom up. Each may use only those before it.
const LAYERS: &str = "words error caps outcome random host look graph board slide puzzle tour census solve levels view play page studio";

/// Every Rust file of the library, with its code: no comments, and no tests.
fn library(folder: &Path) -> Vec<(String, String)> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = paths.filter(|path| !path.ends_with("bin") && !path.ends_with("tests.rs"));
    let read = |path: std::path::PathBuf| match path.extension() {
        None => library(&path),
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

#[test]
fn imports_run_downward_only() {
    let height = |path: &str| {
        let module = path.split(|c: char| !c.is_alphanumeric()).next().unwrap();
        LAYERS.split(' ').position(|layer| layer == module)
    };
    for (file, code) in library(Path::new("src")).iter().filter(|(file, _)| file != "lib.rs") {
        let own = height(file).unwrap_or_else(|| panic!("{file} is in no layer"));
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
    for (file, code) in library(Path::new("src")) {
        let lacks = |words: &[&str]| {
            words.iter().for_each(|word| assert!(!code.contains(word), "{file} has {word}"));
        };
        if !file.starts_with("host/") {
            lacks(&platform);
        }
        if !file.starts_with("puzzle/file/") {
            lacks(&["toml::"]);
        }
        lacks(&["print!", "println!", "feature = \"cli\""]);
    }
}
