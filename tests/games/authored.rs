//! An author's own game: its look, its words, its assets and its levels. The tests of the session,
//! the terminal and the browser play one.

#![cfg(unix)]

use crate::common::{Engine, GIF, TWO_BOARDS, WAV, distances};
use movegraph::levels::Campaign;
use movegraph::look::{Role, Scheme};
use movegraph::view::svg::Picture;
use movegraph::{Limits, Puzzle};

const STRIP: &str = "[board]\nwidth = 3\nheight = 2\n[tokens]\ngoal = 'red B B/H white _'\n";

fn with(rest: &str) -> Puzzle {
    Puzzle::parse(&format!("{STRIP}{rest}")).unwrap()
}

fn compose(puzzle: &Puzzle) -> movegraph::Result<Campaign> {
    Ok(Campaign::of(puzzle, &Limits::default())?.found().unwrap())
}

/// The colours of each token's shape and of its label, in reading order.
fn token_colours(puzzle: &Puzzle) -> Vec<[String; 2]> {
    let mut svg = Vec::new();
    Picture::Goal.write(&mut svg, puzzle).unwrap();
    let svg = String::from_utf8(svg).unwrap();
    let fill = |line: &str, nth| line.split("fill=\"").nth(nth).unwrap()[..7].to_owned();
    svg.lines()
        .filter(|line| line.starts_with("<g class=\"token\""))
        .map(|line| [fill(line, 1), fill(line, 2)])
        .collect()
}

#[test]
fn a_label_has_the_colour_that_it_names_or_is_given_and_can_be_read() {
    let colours =
        token_colours(&with("[look]\ncolours = { b = 'rgb(255 255 0)' }\nramp = ['navy']"));
    let (black, white) = ("#000000", "#ffffff");
    assert_eq!(
        colours,
        [
            ["#ff0000", white],
            ["#ffff00", black],
            ["#ffff00", black],
            ["#000080", white],
            [white, black]
        ]
    );
}

#[test]
fn a_background_brings_the_palette_that_suits_it() {
    let shade = |look: &str, scheme, role| {
        with(&format!("[look]\n{look}")).look().palette(scheme)[role].to_string()
    };
    let [dark_text, light_text] =
        [Scheme::Light, Scheme::Dark].map(|scheme| shade("", scheme, Role::Text));
    assert_ne!(dark_text, light_text);
    assert_eq!(shade("background = '#fff8e1'", Scheme::Dark, Role::Text), dark_text);
    assert_eq!(shade("background = 'navy'", Scheme::Light, Role::Text), light_text);
    let both = "background = 'ivory'\ntext = 'maroon'\ndark.background = 'black'";
    assert_eq!(
        [Scheme::Light, Scheme::Dark].map(|scheme| shade(both, scheme, Role::Text)),
        ["#800000", &light_text]
    );
    assert!(with("[look]\ntext = 'black'").remarks().warnings[0].contains("prefer a dark screen"));
    assert!(
        Puzzle::bundled_names().all(|name| Puzzle::bundled(name)
            .unwrap()
            .remarks()
            .warnings
            .is_empty())
    );
}

#[test]
fn every_mistake_in_a_look_or_a_level_is_placed_and_has_a_fix() {
    for (rest, at, cause) in [
        ("[look]\ntheme = 'papr'", "'papr'", "`paper`"),
        ("[look]\nbackground = 'red;}body{display:none'", "'red;", "is not a colour"),
        ("[look]\naccent = 'url(https://example.org/x)'", "'url(", "is not a colour"),
        ("[look]\naccent = 'transparent'", "'transparent'", "see-through"),
        ("[look]\ncolours = { Q = 'red' }", "'red'", "no token has the label `Q`"),
        ("[look]\ncolours = 'red'", "'red'", "needs a table"),
        ("[look]\nimage = 'a.png'", "'a.png'", "same label"),
        ("[look]\nmusic = '../a.ogg'", "'../", "outside"),
        ("[look]\nmusic = 'a\\..\\..\\b.ogg'", "'a\\", "outside"),
        ("[look]\ncover = '/etc/passwd'", "'/etc", "outside"),
        ("[look]\ncover = 'https://example.org/a.png'", "'https", "an address"),
        ("[look]\npreview = 'javascript:alert(1)'", "'java", "whole address"),
        ("[look]\nwords = { udno = 'x' }", "'x'", "`undo`"),
        ("[look]\nwords = { task = '{steps}' }", "'{steps}'", "{moves}"),
        ("[look]\nwords = { task = 'Do {moves' }", "'Do", "braces"),
        ("[[levels]]\ntitle = 'x'", "[[levels]]", "what to solve"),
        ("[[levels]]\ndistance = 2\nposition = 'x'", "2", "both"),
        ("[[levels]]\ndistance = 2\nstart = 'A1'", "'A1'", "both"),
        ("[[levels]]\nposition = 'red B B/H _ _'", "", "`white`"),
        ("[[levels]]\ndistance = 0", "0", "from 1 up"),
        ("[[levels]]\ndistance = 1\npass = 'all'", "'all'", "`any`"),
        ("[[levels]]\nstart = 'A1'\nseed = 1", "1", "`seed` chooses"),
        ("[[levels]]\npuzzle = 'hex8'", "'hex8'", "`hex"),
        ("[[levels]]\npuzzle = '../other.toml'", "'../", "outside"),
        ("[[levels]]\npuzzle = '9000x9000'\ndistance = 1", "[[levels]]", "cells to play on"),
        ("[puzzles.a]\ngame = 'tour'", "[puzzles.a]", "no `board`"),
    ] {
        let text = format!("{STRIP}{rest}");
        let error = Puzzle::parse(&text).expect_err(rest);
        let mistake = &error.mistakes()[0];
        let is_placed = text[mistake.span.clone().unwrap()].starts_with(at);
        assert!(
            is_placed && mistake.fix.is_some() && error.to_string().contains(cause),
            "{rest}: {}",
            error.report()
        );
    }
    let language = |tag: &str| Puzzle::parse(&format!("language = '{tag}'\n{STRIP}"));
    assert!(language("French").is_err() && language("fr\" onload=\"x").is_err());
    assert!(language("pt-BR").unwrap().remarks().warnings[0].contains("speak English"));
}

#[test]
fn only_pictures_and_sound_of_the_files_own_folder_are_embedded() {
    let engine = Engine::new();
    assert_eq!(engine.shell("mkdir -p game/art && ln -s ../secret.gif game/link.gif && ln -s .. game/up && mkfifo game/pipe.gif").code, 0);
    for name in ["secret.gif", "game/art/head.gif"] {
        engine.write(name, GIF);
    }
    engine.write("game/hum.wav", WAV);
    engine.write("game/notes.gif", "a password");
    engine.write("game/huge.gif", [GIF, &vec![0; 8 << 20]].concat());
    let export = |look: &str| {
        engine.write("game/game.toml", format!("{STRIP}[look]\n{look}"));
        engine.run(&["export", "game/game.toml", "--levels", "2"])
    };
    for (look, cause) in [
        ("cover = 'link.gif'", "outside"),
        ("cover = 'up/secret.gif'", "outside"),
        ("cover = 'pipe.gif'", "not a file"),
        ("cover = 'notes.gif'", "not an image"),
        ("music = 'game.toml'", "not a sound"),
        ("cover = 'huge.gif'", "8,388,608"),
        ("pictures.H = 'gone.gif'", "cannot read"),
    ] {
        let ran = export(look);
        assert!(
            ran.code == 2 && ran.err.contains(cause) && ran.out.is_empty(),
            "{look}: {}",
            ran.err
        );
        assert_eq!(engine.run(&["check", "game/game.toml"]).code, 2, "{look}");
        assert_eq!(engine.run(&["census", "game/game.toml"]).code, 0, "{look}");
    }
    let ran = export("music = 'hum.wav'\npictures = { H = 'art/head.gif', B = 'art/head.gif' }");
    assert!(
        crate::common::matches(
            "note: embedded `art/head.gif` (...)\nnote: embedded `hum.wav` (...)",
            &ran.err
        ),
        "{}",
        ran.err
    );
    assert_eq!(
        ["data:image/gif", "data:audio/wav"].map(|kind| ran.out.matches(kind).count()),
        [1, 1]
    );
    engine
        .write("game/art/own.svg", "<svg xmlns='http://www.w3.org/2000/svg'/><!-- drawn today -->");
    engine.write("game/own.toml", format!("{STRIP}[look]\npictures.H = 'art/own.svg'"));
    assert!(
        engine
            .run(&["render", "game/own.toml", "-o", "game/art/own.svg"])
            .err
            .contains("own input")
    );
    assert!(engine.run(&["render", "game/own.toml"]).out.contains("data:image/svg+xml"));
    let picture = engine.run(&["render", "game/game.toml"]).out;
    assert_eq!(
        ["data:image/gif", "class=\"picture\"", "data:audio"]
            .map(|text| picture.matches(text).count()),
        [1, 3, 0]
    );
}

#[test]
fn an_authors_text_stays_text() {
    let (engine, text) = (Engine::new(), "\\\"><script>x</script>{{module}}\\u001b[2J");
    let top = ["name", "description", "author", "credits"]
        .map(|key| format!("{key} = \"{text}\"\n"))
        .concat();
    let rest = format!(
        "[look]\nwords.needs_script = \"</noscript><script>\"\n[[levels]]\ntitle = \"{text}\"\ntext = \"{text}\"\ndistance = 1"
    );
    engine.write("game.toml", format!("{top}{STRIP}{rest}"));
    let [page, plain] = ["game.toml", "hex7"].map(|name| engine.run(&["export", name]).out);
    assert_eq!(page.matches("<script").count(), plain.matches("<script").count());
    assert!(
        page.contains("og:title\" content=\"&quot;&gt;&lt;script")
            && page.len() < plain.len() + 20_000
    );
    assert!(!(page + &engine.run(&["check", "game.toml"]).out).contains('\x1b'));
}

#[test]
fn every_par_is_the_true_distance() {
    let puzzle = with("");
    let known: Vec<_> =
        distances(&puzzle).into_iter().filter(|&(_, distance)| distance > 0).collect();
    let level = |(position, _): &(_, usize)| {
        format!("[[levels]]\nposition = '{}'\n", puzzle.write_position(position))
    };
    let campaign = compose(&with(&String::from_iter(known.iter().map(level)))).unwrap();
    assert!(
        known.len() > 300
            && campaign
                .levels()
                .iter()
                .map(|level| level.par.map(|par| par.moves))
                .eq(known.iter().map(|&(_, distance)| Some(distance)))
    );
}

#[test]
fn check_reports_every_level_that_cannot_be_played() {
    let engine = Engine::new();
    engine.write(
        "ring.toml",
        "[board]\nwidth = 2\nheight = 2\n[[levels]]\npuzzle = 'game.toml'\ndistance = 1",
    );
    let levels = [
        "puzzle = 'ring.toml'\nposition = '2 1/3 _'\ntitle = 'Odd'",
        "puzzle = 'ring.toml'\ndistance = 6",
        "puzzle = 'ring.toml'\ndistance = 7",
        "position = 'red B B/H white _'",
        "puzzle = '3x3'\nstart = 'A2'",
        "puzzle = '3x3'\ngiven = '1 _ _/_ 2 _/_ _ _'",
    ];
    engine.write(
        "game.toml",
        format!("{STRIP}{}", levels.map(|level| format!("[[levels]]\n{level}\n")).concat()),
    );
    for command in ["check", "export"] {
        let ran = engine.run(&[command, "game.toml"]);
        let named = (1..=6).filter(|level| ran.err.contains(&format!("level {level} ")));
        assert!(ran.code == 2 && named.eq([1, 3, 4, 5, 6]) && ran.err.contains("`Odd`"), "{ran:?}");
    }
    engine.write("game.toml", TWO_BOARDS);
    let levels = engine.run(&["check", "game.toml", "--json"]).json()["levels"].take();
    assert_eq!([0, 1, 2].map(|level| levels[level]["par"].as_u64()), [Some(1), Some(2), None]);
}

#[test]
fn flags_that_a_files_levels_cannot_follow_are_refused() {
    let engine = Engine::new();
    engine.write("game.toml", TWO_BOARDS);
    for flag in [["--moves", "king"], ["--goal", "blank-first"], ["--metric", "run"]] {
        for command in ["check", "export"] {
            let ran = engine.run(&[&[command, "game.toml"], &flag[..]].concat());
            let is_told =
                ran.err.contains("[[levels]]") || ran.err.contains("--metric has no effect");
            assert!(ran.code == 2 && is_told, "{command} {flag:?}: {ran:?}");
        }
        assert_eq!(
            engine.run(&[&["export", "game.toml", "--levels", "1"], &flag[..]].concat()).code,
            0
        );
    }
}

#[test]
fn a_level_out_of_reach_of_proof_has_an_unproven_par_or_is_named() {
    let engine = Engine::new();
    let shuffle = engine.run(&["shuffle", "7x7", "--seed", "1"]).out;
    let file = |pass: &str| {
        let deep = format!(
            "title = 'Deep'\npuzzle = '7x7'\nposition = '{}'\npass = '{pass}'",
            shuffle.trim()
        );
        engine.write("game.toml", format!("{STRIP}[[levels]]\ndistance = 1\n[[levels]]\n{deep}"));
    };
    file("any");
    let levels =
        engine.run(&["check", "game.toml", "--json", "--time-limit", "2"]).json()["levels"].take();
    assert_eq!([0, 1].map(|level| levels[level]["proven"].as_bool()), [Some(true), Some(false)]);
    file("shortest");
    let ran = engine.run(&["check", "game.toml", "--time-limit", "2"]);
    // The search may see that a proof is hopeless before its time is up.
    assert!([2, 3].contains(&ran.code) && ran.err.contains("level 2"), "{ran:?}");
}

#[test]
fn the_bundled_game_has_chapters_on_four_kinds_of_board_and_one_line_through_its_waypoints() {
    let campaign = compose(&Puzzle::bundled("orrery").unwrap()).unwrap();
    let lengths = Vec::from_iter(campaign.chapters().into_iter().map(|(_, levels)| levels.count()));
    assert_eq!(lengths, [5, 4, 5, 5, 4, 4, 4, 4, 4, 5, 4]);
    assert!(campaign.puzzles().iter().any(Puzzle::has_blocks));
    let file = std::fs::read_to_string("puzzles/orrery.toml").unwrap();
    let lines = file.lines().filter_map(|line| line.strip_prefix("waypoints = "));
    let answers = lines.map(|numbers| {
        let side = numbers.split('/').count();
        let (size, numbers) = (format!("{side}x{side}"), numbers.trim_matches('"'));
        Engine::new().run(&["tour", &size, "--waypoints", numbers, "--json"]).json()["unique"]
            .take()
    });
    assert_eq!(Vec::from_iter(answers), [true; 5]);
    let titles = String::from_iter(campaign.puzzles().iter().map(movegraph::view::text::title));
    assert!(
        ["square grid, adjacent", "hex grid", "triangle grid", "knight"]
            .iter()
            .all(|kind| titles.contains(kind)),
        "{titles}"
    );
}

#[test]
fn every_phrase_that_the_source_names_exists_and_every_phrase_is_used() {
    let source = Engine::new().shell(&format!("cd {}/src && cat view/book/*.rs play/*.rs play/daily/*.rs page/*.* page/*/*.rs page/script/*.[jt]s page/script/*/*.js bin/engine/terminal/*.rs bin/engine/terminal/*/*.rs", env!("CARGO_MANIFEST_DIR"))).out.to_lowercase();
    let words = movegraph::words::Phrasebook::default();
    // Some keys are put together: from a prefix, or from the name of a case in Rust.
    let is_used = |key: &str| {
        let stem = key.trim_start_matches("guide_").trim_start_matches("cell_");
        [format!("\"{key}\""), format!("\"{stem}\""), format!("::{}", key.replace('_', ""))]
            .iter()
            .any(|text| source.contains(text))
            || movegraph::levels::clues::Grade::NAMES.iter().any(|(name, _)| *name == key)
    };
    assert_eq!(
        Vec::from_iter(words.phrases().map(|(key, _)| key).filter(|key| !is_used(key))),
        [""; 0]
    );
    for opening in
        ["word(\"", "data-word=\"", "data-label=\"", "words.get(\"", "words.say(\"", "phrase(\""]
    {
        let keys = source.split(opening).skip(1).map(|rest| rest.split('"').next().unwrap());
        // A slot of the page is filled with a key.
        for key in keys.filter(|key| !key.starts_with("{{")) {
            assert!(words.phrases().any(|(own, _)| own == key), "{opening}{key}");
        }
    }
}
