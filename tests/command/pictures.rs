//! `engine render`, and `engine export` to Graphviz.

use std::collections::HashSet;

use crate::common::Engine;
use movegraph::Puzzle;

/// The pictures of docs/pictures, and the arguments of `engine render` that draw them.
const PUBLISHED: [(&str, &[&str]); 5] = [
    ("klotski.svg", &["klotski"]),
    ("hex-solution.svg", &["hex", "SW/NW W/N SE _/S E/NE", "--solution", HEX_SOLUTION]),
    ("hex19.svg", &["hex19"]),
    ("knight-tour.svg", &["knight", "--tour", "--start", "B3"]),
    ("hex-knight-tour.svg", &["hex-knight", "--tour", "--start", "F11"]),
];

/// One of the shortest solutions, spelled out so that the picture outlasts a change of solver.
const HEX_SOLUTION: &str = "D1-E2 C1-D1 C2-C1 D2-C2 D1-D2 C1-D1 B1-C1 B2-B1 \
                            A2-B2 B1-A2 C2-B1 C3-C2 B2-C3 A2-B2 B1-A2 C2-B1";

const MARKUP: &str = r#"
name = "</svg><script> \"quoted\" \\"
[board]
cells = ["<i>", "&amp", "back\\"]
edges = [["<i>", "&amp"], ["&amp", "back\\"]]
[tokens]
goal = "<b>& \uFFFF _"
"#;

fn render(engine: &Engine, args: &[&str]) -> String {
    let ran = engine.run(&[&["render"], args].concat());
    assert_eq!(ran.code, 0, "{args:?}: {ran:?}");
    assert_well_formed(&ran.out);
    ran.out
}

/// Every tag is closed in order, and every `&` begins an entity.
fn assert_well_formed(svg: &str) {
    let mut open = Vec::new();
    for tag in svg.split('<').skip(1).map(|rest| rest.split_once('>').unwrap().0) {
        match tag.strip_prefix('/') {
            Some(name) => assert_eq!(open.pop(), Some(name)),
            None if tag.ends_with('/') => {}
            None => open.push(tag.split(' ').next().unwrap()),
        }
    }
    assert!(open.is_empty() && svg.starts_with("<svg "));
    let entities = ["amp;", "lt;", "gt;", "quot;"];
    assert!(svg.split('&').skip(1).all(|rest| entities.iter().any(|name| rest.starts_with(name))));
}

/// Whatever stands between each `before` and the next `after`.
fn between<'a>(text: &'a str, before: &str, after: &str) -> Vec<&'a str> {
    text.split(before).skip(1).map(|rest| rest.split_once(after).unwrap().0).collect()
}

fn texts(svg: &str) -> Vec<&str> {
    between(svg, "<text", "</text>")
        .into_iter()
        .map(|text| text.split_once('>').unwrap().1)
        .collect()
}

/// The first group of this class, which holds no group itself.
fn layer<'a>(svg: &'a str, class: &str) -> &'a str {
    between(svg, &format!("<g class=\"{class}\""), "</g>").first().unwrap_or(&"")
}

#[test]
fn every_bundled_puzzle_is_drawn_with_its_names_and_its_tokens() {
    let engine = Engine::new();
    for name in Puzzle::bundled_names() {
        let puzzle = Puzzle::bundled(name).unwrap();
        let board = puzzle.board();
        let names: Vec<String> = board.cells().map(|cell| board.name(cell)).collect();
        assert_eq!(texts(&render(&engine, &[name, "--board"])), names);

        if let Some(start) = puzzle.start().filter(|_| puzzle.has_blocks()) {
            let blocks = start
                .tokens()
                .iter()
                .filter(|&&token| !token.is_blank() && !puzzle.is_fixed(token));
            let labels: HashSet<String> =
                blocks.map(|&token| puzzle.label(token).into_owned()).collect();
            let svg = render(&engine, &[name]);
            assert_eq!(texts(&svg).len(), labels.len(), "each block of {name} has one label");
            assert!(labels.iter().all(|label| texts(&svg).contains(&label.as_str())));
            continue;
        }
        let goal = puzzle.write_position(puzzle.goal());
        let labels: Vec<&str> = goal.split([' ', '/']).filter(|&label| label != "_").collect();
        assert_eq!(texts(&render(&engine, &[name, &goal])), labels);
        assert!(!texts(&render(&engine, &[name])).is_empty());
    }
}

#[test]
fn edges_walls_links_and_wraps_are_drawn() {
    let engine = Engine::new();
    let strokes = |svg: &str, class: &str| layer(svg, class).matches('M').count();
    assert_eq!(strokes(&render(&engine, &["wilson"]), "edges"), 8);
    assert_eq!(strokes(&render(&engine, &["knight"]), "edges"), 168);

    let edits = "walls = [['A1', 'B1'], ['A2', 'C2']]\nlinks = [['A1', 'C2']]";
    engine.write(
        "edited.toml",
        format!("[board]\nwidth = 3\nheight = 2\nwrap = 'horizontal'\n{edits}"),
    );
    let svg = render(&engine, &["edited.toml"]);
    assert_eq!(strokes(&svg, "walls"), 3, "a wall across the wrap shows on both sides");
    assert_eq!(layer(&svg, "links").matches('Q').count(), 1);
    assert_eq!(strokes(&svg, "wrap"), 4);
    assert_eq!(strokes(&svg, "edges"), 0);
}

#[test]
fn a_hole_is_filled_in_print() {
    let engine = Engine::new();
    let holes = |name| {
        let svg = render(&engine, &[name, "--theme", "print"]);
        between(&svg, r#"class="holes""#, "/>").concat()
    };
    let hole = holes("courtyard");
    assert!(hole.contains(r##"fill="#000000""##) && hole.matches('M').count() == 1, "{hole}");
    assert_eq!(holes("eight"), "");
}

#[test]
fn a_tour_is_the_one_that_tour_finds_coloured_by_progress() {
    let engine = Engine::new();
    let request = ["6x6", "--start", "B3", "--closed", "--seed", "4"];
    let svg = render(&engine, &[&request[..], &["--tour"]].concat());
    let found = engine.run(&[&["tour", "--json"], &request[..]].concat()).json();
    let starts = between(layer(&svg, "trail"), "d=\"M", "l");
    for (name, start) in found["path"].as_array().unwrap().iter().cycle().skip(35).zip(&starts) {
        let &[file, rank] = name.as_str().unwrap().as_bytes() else { panic!("{name}") };
        assert_eq!(
            *start,
            format!("{} {}", 64 * i32::from(file - b'A'), 64 * i32::from(b'6' - rank))
        );
    }
    assert_eq!(starts.len(), 36, "the closing move, and then the others");
    assert_eq!(
        between(layer(&svg, "trail"), "stroke=\"", "\"").iter().collect::<HashSet<_>>().len(),
        36
    );
    assert_eq!(texts(&svg), (1..=36).map(|step| step.to_string()).collect::<Vec<_>>());
}

#[test]
fn a_large_tour_takes_a_few_bytes_a_cell() {
    let svg = render(&Engine::new(), &["300x300", "--tour"]);
    let moves: usize =
        between(&svg, "<path stroke=", "/>").iter().map(|path| path.matches('l').count()).sum();
    assert_eq!(moves, 300 * 300 - 1);
    assert!(svg.len() < 10 * moves);
}

#[test]
fn an_animation_carries_each_token_to_its_place_in_the_goal() {
    let engine = Engine::new();
    let tokens = |svg: &str| -> HashSet<(String, String)> {
        let last_place = |token: &str| match between(token, "values=\"", "\"").first() {
            Some(places) => places.rsplit(';').next().unwrap().to_owned(),
            None => between(token, "translate(", ")")[0].to_owned(),
        };
        let tokens = between(svg, "<g class=\"token\"", "</g>");
        tokens.iter().map(|token| (texts(token)[0].to_owned(), last_place(token))).collect()
    };
    for args in [
        &["eight", "8 6 7/2 5 4/3 _ 1", "--solve"][..],
        &["guarini", "--solve"],
        &["torus", "1 2 3 4/5 6 7 8/_ 10 11 9", "--solution", "D1-A1"],
    ] {
        let (svg, puzzle) = (render(&engine, args), Puzzle::bundled(args[0]).unwrap());
        let goal = render(&engine, &[args[0], &puzzle.write_position(puzzle.goal())]);
        assert_eq!(tokens(&svg), tokens(&goal));
        for (times, places) in
            between(&svg, "keyTimes=\"", "\"").iter().zip(between(&svg, "values=\"", "\""))
        {
            let times: Vec<f64> = times.split(';').map(|time| time.parse().unwrap()).collect();
            assert!(times.is_sorted() && times[0] == 0.0 && times[times.len() - 1] == 1.0);
            assert_eq!(times.len(), places.split(';').count());
        }
    }
}

/// Writes `blocks.toml`, with these keys under `[board]`, and then `rest` under `[tokens]`.
fn write_blocks(engine: &Engine, board: &str, rest: &str) {
    engine.write("blocks.toml", format!("[board]\n{board}\n[tokens]\nblocks = 'free'\n{rest}"));
}

/// What each block's group holds, but for any picture.
fn blocks(svg: &str) -> Vec<&str> {
    between(svg, "<g class=\"token block\"", "</g>")
}

#[test]
fn the_named_block_is_red_and_its_exit_shows_in_the_rim() {
    let engine = Engine::new();
    let svg = render(&engine, &["klotski"]);
    let fills = Vec::from_iter(blocks(&svg).iter().map(|block| between(block, "fill=\"", "\"")[0]));
    assert_eq!(fills.iter().collect::<HashSet<_>>().len(), 10);
    assert_eq!((texts(&svg)[1], fills[1]), ("A", "#dc3a2c"));
    assert!(blocks(&svg).iter().all(|block| block.matches('Q').count() == 4), "all are rectangles");
    let gate = layer(&svg, "gate");
    assert!(gate.contains(fills[1]) && gate.contains("M166 294L96 294M96 294L26 294"), "{gate}");

    let print = render(&engine, &["klotski", "--theme", "print"]);
    assert_eq!(texts(&print), texts(&svg));
    let is_grey = |colour: &&str| colour[..2] == colour[2..4] && colour[..2] == colour[4..];
    assert!(between(&print, "=\"#", "\"").iter().all(is_grey));
}

#[test]
fn a_block_may_have_a_hole_and_a_colour_and_x_is_wall() {
    let engine = Engine::new();
    let tokens = "start = 'R R R x/R o R _/R R R x'\ngoal = '? ? ? ?/? o ? ?/? ? ? ?'";
    write_blocks(
        &engine,
        "width = 4\nheight = 3",
        &format!("{tokens}\n[look]\ncolours.o = '#123456'"),
    );
    let svg = render(&engine, &["blocks.toml"]);
    assert_eq!(texts(&svg), ["R", "o"]);
    assert_eq!(blocks(&svg)[0].matches('M').count(), 2);
    assert!(blocks(&svg)[1].contains(r##"fill="#123456""##));
    assert_eq!(between(layer(&svg, "masonry"), "d=\"", "\"")[0].matches('M').count(), 2);
    // An exit away from the rim is outlined over the blocks too.
    assert_eq!((layer(&svg, "gate"), svg.matches("class=\"exit\"").count()), ("", 2));
}

#[test]
fn a_block_stays_whole_across_a_seam_and_has_a_label_in_each_layer() {
    let engine = Engine::new();
    let tokens = "start = 'A _ _ A/_ _ _ _'\ngoal = '? ? ? ?/? A A ?'";
    write_blocks(&engine, "width = 4\nheight = 2\nwrap = 'horizontal'", tokens);
    let svg = render(&engine, &["blocks.toml"]);
    assert_eq!(between(blocks(&svg)[0], "translate(", ")"), ["192 0", "-256 0", "256 0"]);
    assert!(
        between(blocks(&svg)[0], " d=\"", "\"").iter().all(|body| body.matches('Q').count() == 4)
    );

    let tokens = "start = 'A _ _ _ A _ _ _'\ngoal = '? ? ? A ? ? ? A'";
    write_blocks(&engine, "width = 2\nheight = 2\ndepth = 2", tokens);
    let svg = render(&engine, &["blocks.toml"]);
    assert_eq!((blocks(&svg).len(), texts(&svg)), (1, vec!["A", "A"]));
}

#[test]
fn a_drag_is_animated_round_its_corner_without_a_stop() {
    let engine = Engine::new();
    let svg = render(&engine, &["klotski", "--solution", "G down 1 G right 1"]);
    assert_eq!(between(&svg, "values=\"", "\""), ["64 192;64 192;64 256;128 256;128 256"]);

    let tokens = "start = 'a _/b _'\ngoal = '? ?/? a'";
    for (metric, stops) in [("drag", "64 0"), ("straight", "64 0;64 0")] {
        let file =
            format!("board = {{ width = 2, height = 2 }}\n[tokens]\nmetric = '{metric}'\n{tokens}");
        engine.write("tokens.toml", file);
        let svg = render(&engine, &["tokens.toml", "--solve"]);
        assert_eq!(between(&svg, "values=\"", "\""), [format!("0 0;0 0;{stops};64 64;64 64")]);
    }
}

#[test]
fn what_cannot_be_drawn_leaves_the_old_file() {
    let engine = Engine::new();
    engine.write("old.svg", "old");
    for (args, code, complaint) in [
        (&["loyd", "--solve"][..], 1, "impossible"),
        (&["4x4", "--tour"], 1, "impossible"),
        (&["eight", "--solve"], 2, "no position"),
        (&["loyd", "--solution", "R U9"], 2, "slide 2 is illegal"),
        (&["knight", "--closed"], 2, "--tour"),
    ] {
        let ran = engine.run(&[&["render", "-o", "old.svg"], args].concat());
        assert!(ran.code == code && ran.err.contains(complaint), "{args:?}: {ran:?}");
    }
    assert_eq!(engine.read("old.svg"), "old");
}

#[test]
fn names_and_labels_stay_text() {
    let engine = Engine::new();
    engine.write("markup.toml", MARKUP);
    assert_eq!(texts(&render(&engine, &["markup.toml"])), ["&lt;b&gt;&amp;", "\u{fffd}"]);
    assert_eq!(
        texts(&render(&engine, &["markup.toml", "--board"])),
        ["&lt;i&gt;", "&amp;amp", "back\\"]
    );

    let dot = engine.run(&["export", "markup.toml", "--format", "dot"]).out;
    assert!(dot.starts_with(r#"graph "</svg><script> \"quoted\" \\" {"#), "{dot}");
    assert!(dot.contains(r#""&amp" -- "back\\";"#));
}

#[test]
fn a_dot_file_holds_every_cell_and_edge() {
    let engine = Engine::new();
    for name in ["hex", "knight", "torus", "wilson"] {
        assert_eq!(engine.run(&["export", name, "-o", "board.dot"]).code, 0);
        let (dot, puzzle) = (engine.read("board.dot"), Puzzle::bundled(name).unwrap());
        let board = puzzle.board();
        let edges =
            board.edges().map(|(a, b)| format!("  {:?} -- {:?};", board.name(a), board.name(b)));
        assert!(dot.lines().filter(|line| line.contains(" -- ")).eq(edges));
        assert_eq!(between(&dot, "pos=", "]").iter().collect::<HashSet<_>>().len(), board.len());
    }
}

#[test]
fn the_published_pictures_are_current() {
    let engine = Engine::new();
    for (file, args) in PUBLISHED {
        let path = format!("{}/docs/pictures/{file}", env!("CARGO_MANIFEST_DIR"));
        let svg = render(&engine, args);
        if std::env::var_os("MOVEGRAPH_REDRAW").is_some() {
            std::fs::write(&path, &svg).unwrap();
        }
        let published = std::fs::read_to_string(&path).unwrap();
        assert!(
            published.lines().eq(svg.lines()),
            "{file} is stale: run this test with MOVEGRAPH_REDRAW=1"
        );
    }
}
