//! Runs the examples of the README and the manual, so that they cannot go stale.
//!
//! Each page gets an empty folder. A block fenced as `toml FILE` or `text FILE` is saved there
//! under that name. In a `console` block, each `$ ` line is run by the shell, and must print the
//! lines that follow it, where `...` stands for any text but never for all of it. It must exit with
//! 0, or else end in a comment such as `# exits 2`.

#![cfg(unix)]

use std::path::{Path, PathBuf};

use crate::common::{Engine, Ran, matches};

fn pages() -> Vec<PathBuf> {
    let docs = std::fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|end| end == "md"))
        .chain(["README.md".into()])
        .collect()
}

/// Runs one page, and returns how many commands it had.
fn run(page: &Path) -> usize {
    let (engine, text, mut commands) = (Engine::new(), std::fs::read_to_string(page).unwrap(), 0);
    for block in text.split("\n```").skip(1).step_by(2) {
        let (fence, body) = block.split_once('\n').unwrap();
        if let Some((_, file)) = fence.split_once(' ') {
            engine.write(file, format!("{body}\n"));
        }
        for example in format!("\n{body}").split("\n$ ").skip(1).filter(|_| fence == "console") {
            let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
            let program = command.split(' ').next().unwrap();
            if program == "parallel" && engine.shell("command -v parallel").code != 0 {
                std::io::Write::write_all(
                    &mut std::io::stderr(),
                    b"skipped an example: GNU parallel is not installed\n",
                )
                .unwrap();
                break;
            }
            assert!(expected.trim() != "...", "{}: `{command}` expects anything", page.display());
            let code = command.split_once("# exits ").map_or(0, |(_, code)| code.parse().unwrap());
            let Ran { code: exited, out: printed, .. } =
                engine.shell(&format!("exec 2>&1; {command}"));
            assert_eq!(exited, code, "{}: `{command}` printed\n{printed}", page.display());
            assert!(
                matches(expected, &printed),
                "{}: `{command}` printed\n{printed}\ninstead of\n{expected}",
                page.display()
            );
            commands += 1;
        }
    }
    commands
}

#[test]
fn every_example_prints_what_its_page_says() {
    let pages = pages();
    let commands: usize = std::thread::scope(|scope| {
        let runs: Vec<_> = pages.iter().map(|page| scope.spawn(|| run(page))).collect();
        runs.into_iter().map(|run| run.join().unwrap()).sum()
    });
    assert!(commands > 30, "only {commands} examples were found");
}

#[test]
fn every_link_leads_somewhere_and_the_readme_lists_every_page() {
    let readme = std::fs::read_to_string("README.md").unwrap();
    for page in pages() {
        assert!(
            page == Path::new("README.md") || readme.contains(page.to_str().unwrap()),
            "{page:?}"
        );
        let text = std::fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap());
        for link in links.filter(|link| !link.starts_with("https:")) {
            assert!(
                page.parent().unwrap().join(link).exists() || link.is_empty(),
                "{page:?} links to {link}"
            );
        }
    }
}
