//! Graphs from other programs are read as what they hold, or refused with the cause.

use movegraph::{Puzzle, Result};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Each file holds the path 1, 2, 3, 4 with a further edge from 2 to 4.
const FILES: [(&str, &str); 13] = [
    ("col", "c a comment\np edge 4 4\ne 1 2\ne 2 3\ne 3 4\ne 4 2\n"),
    ("col", "p 4 8\nc both ways\na 1 2\na 2 1\na 2 3\na 3 2\na 3 4\na 4 3\na 2 4\na 4 2\n"),
    ("HCP", "NAME : x\nDIMENSION : 4\nEDGE_DATA_SECTION\n1 2\n2 3\n3 4\n2 4\n-1\nEOF\n"),
    (
        "hcp",
        "DIMENSION: 4\nEDGE_DATA_FORMAT: ADJ_LIST\nEDGE_DATA_SECTION\n2 1 3 4 -1\n3 4 -1\n-1\n",
    ),
    ("edgelist", "# a comment\n1 2 {}\n2  3 {'weight': 2}\n3\t4\n2 4\n4 4\n"),
    ("csv", "Source,Target,Type\n1,2,Undirected\n2,3,Directed\n3,2,Directed\n3,4,\n2,4,\n,,\n"),
    ("csv", "\"Id\",\"Source\",\"Target\"\n7,\"1\",\"2\"\n8,2,3\n9,3,4\n10,2,4\n"),
    ("csv", "sep=,\nReport,2024\n\nfrom,to\n1,2\n2,3\n3,4\n2,4\n"),
    ("csv", "von;nach\n1;2\n2;3\n3;4\n2;4\n"),
    ("csv", "1, 2\n2, 3\n3, 4\n2, 4"),
    ("toml", "[board]\nedges = [[1, 2], [2, 3], ['3', 4], [4, 2]]\n"),
    (
        "json",
        r#"{"nodes": [{"id": 1}, {"id": "2"}, {"id": 3}, {"id": [4]}], "edges": [{"source": 1, "target": 2},
            {"source": 2, "target": 3}, {"source": 3, "target": [4]}, {"source": 2, "target": 4}]}"#,
    ),
    (
        "json",
        r#"{"nodes": [{"name": 1}, {"name": 2}, {"name": 3}, {"name": 4}], "links": [{"source": 0, "target": 1},
            {"source": 1, "target": 2}, {"source": 2, "target": 3}, {"source": 1, "target": 3}]}"#,
    ),
];

fn load(extension: &str, text: &str) -> Result<Puzzle> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("graph").with_extension(extension);
    std::fs::write(&path, text).unwrap();
    Puzzle::load(path)
}

fn edges(puzzle: &Puzzle) -> String {
    let board = puzzle.board();
    Vec::from_iter(board.edges().map(|(a, b)| format!("{}-{}", board.name(a), board.name(b))))
        .join(" ")
}

#[test]
fn every_format_gives_the_same_board_however_it_is_saved() {
    for (extension, text) in FILES {
        for text in [
            text.into(),
            text.replace('\n', "\r"),
            format!("\u{feff}\n{}", text.replace('\n', " \r\n")),
        ] {
            let puzzle = load(extension, &text).unwrap_or_else(|error| panic!("{text}: {error}"));
            assert_eq!((puzzle.board().len(), &*edges(&puzzle)), (4, "1-2 2-3 2-4 3-4"), "{text}");
        }
    }
    assert_eq!(edges(&load("g6", ">>graph6<<Cj\n").unwrap()), "0-1 1-2 1-3 2-3");
    assert_eq!(edges(&load("csv", "a,b\nb,c\n").unwrap()), "a-b b-c");
    assert_eq!(edges(&load("csv", "a,b\n1,2\n").unwrap()), "1-2");
    assert_eq!(load("csv", "a,b\n1,2\n").unwrap().remarks().notes, ["skipped the header `a b`"]);
    assert_eq!(
        edges(&load("edgelist", "source target\ntarget b\n").unwrap()),
        "source-target target-b"
    );
    for (extension, text, doubts) in
        [("csv", "u,v\na,b\n", 1), ("csv", "u,v\nv,b\n", 0), ("col", "p 3 2\ne 1 2", 1)]
    {
        assert_eq!(load(extension, text).unwrap().remarks().warnings.len(), doubts, "{text}");
    }
    assert_eq!(load("json", "[board]\nwidth = 2\nheight = 2").unwrap().board().len(), 4);
}

#[test]
fn a_faulty_file_is_refused_with_its_cause() {
    for (extension, text, cause) in [
        ("col", "p edge 3 3\ne 1 2\ne 2 3\n", "announces 3 edges, but 2 follow"),
        ("col", "p edge 3 1\ne 0 2\n", "line 2: there is no vertex 0"),
        ("col", "e 1 2\n", "out of place"),
        ("col", "p edge 99999999999 0\n", "too many cells"),
        ("col", "p sp 2 1\na 1 2 7\n", "from `1` to `2`, but none back"),
        ("hcp", "DIMENSION : 3\nEDGE_DATA_SECTION\n1 2\n2", "do not end"),
        ("hcp", "DIMENSION : 3\nEDGE_DATA_SECTION\n1 2\n", "do not end"),
        ("hcp", "DIMENSION : 3\nFIXED_EDGES_SECTION\n1 2\n", "no fixed edges"),
        ("csv", "0,1,1\n1,0,1\n1,1,0\n", "adjacency matrix"),
        ("csv", "Source,Target,Label,Type\na,b,\"x, y\",Directed\n", "none back"),
        ("edgelist", "New York Boston {}\n", "more than two names"),
        ("hcp", "DIMENSION : 3\nNODE_COORD_SECTION\n", "no `EDGE_DATA_SECTION`"),
        ("g6", "Cj\nCj\n", "several graphs"),
        ("g6", "K??", "not a whole graph"),
        ("edgelist", "a b\nc\n", "line 2: an edge has only one cell"),
        ("edgelist", "a b\nb A\n", "two cells are called"),
        ("edgelist", "# nothing\n", "no graph"),
        ("csv", "New York,Boston\n", "holds ' '"),
        ("csv", "Source,Target,Type\na,b,Directed\n", "none back"),
        (
            "json",
            r#"{"nodes": [{"id": 1}], "edges": [{"source": 1, "target": 2}]}"#,
            "`2`, which is no node",
        ),
        (
            "json",
            r#"{"directed": true, "nodes": [{}, {}], "links": [{"source": 0, "target": 1}]}"#,
            "none back",
        ),
        ("json", "[1, 2]", "not a graph in node-link JSON"),
    ] {
        let error = load(extension, text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_file_is_a_board_or_an_error_with_a_fix(
        (extension, text) in prop::sample::select([&FILES[..], &[("g6", "KBhOGQAOp@OH"), ("g6", "~??Cj")]].concat()),
        place in any::<prop::sample::Index>(),
        removed in 0..4usize,
        added in "[-0-9 ,?@~\n\"é]{0,2}",
    ) {
        let (mut text, start) = (text.to_owned(), place.index(text.len()));
        text.replace_range(start..text.len().min(start + removed), &added);
        match load(extension, &text) {
            Ok(puzzle) => prop_assert!(puzzle.board().edges().all(|(a, b)| a < b && b.index() < puzzle.board().len())),
            Err(error) => prop_assert!(error.report().contains("help:"), "{}", error.report()),
        }
    }
}
