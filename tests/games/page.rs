//! The exported page: what the file holds. `tests/browser` plays it.

#![cfg(unix)]

use crate::common::{Engine, GIF, WAV};
use base64::prelude::{BASE64_STANDARD, Engine as _};
use movegraph::Puzzle;

#[test]
fn a_page_loads_nothing_else_and_is_the_same_for_a_seed() {
    let engine = Engine::new();
    for name in Puzzle::bundled_names() {
        // The whole campaign of `fifteen` is as long as any, and quick to make.
        let is_slow = ["twenty-four", "hex19", "torus", "courtyard"].contains(&name);
        let args = if is_slow { &["export", name, "--levels", "3"][..] } else { &["export", name] };
        let page = engine.run(args).out;
        assert!(page.starts_with("<!doctype html>"), "{name}");
        let addresses =
            ["://", "http://www.w3.org/2000/svg"].map(|text| page.matches(text).count());
        assert_eq!(addresses[0], addresses[1], "{name}");
    }
    let [one, again, other] =
        ["1", "1", "2"].map(|seed| engine.run(&["export", "hex7", "--seed", seed]).out);
    assert!(one == again && one != other);
}

#[test]
fn the_studio_loads_nothing_else() {
    let studio = Engine::new().run(&["studio", "-o", "-"]).out;
    assert!(studio.starts_with("<!doctype html>"));
    assert_eq!(studio.matches("://").count(), studio.matches("http://www.w3.org/2000/svg").count());
}

#[test]
fn a_page_and_the_studio_carry_the_licences_of_their_code() {
    for args in [&["export", "2x2"][..], &["studio", "-o", "-"]] {
        let html = Engine::new().run(args).out;
        for notice in
            ["The movegraph authors", "standard library", "serde_json", "is hereby granted"]
        {
            assert!(html.contains(notice), "{args:?} lacks {notice}");
        }
    }
}

#[test]
fn no_metadata_reaches_a_page_a_picture_or_the_studio() {
    let engine = Engine::new();
    let drawing =
        |inside: &str| format!(r#"<svg xmlns="http://www.w3.org/2000/svg">{inside}</svg>"#);
    assert_eq!(engine.shell("mkdir art").code, 0);
    engine.write("art/one.svg", drawing("<!-- private --><title>private</title>"));
    engine.write("hum.wav", [WAV, b"LIST\x08\0\0\0private."].concat());
    let look = r"look = { music = 'hum.wav', pictures = { 1 = 'art\one.svg' } }";
    engine.write("game.toml", format!("board = {{ width = 2, height = 2 }}\n{look}"));
    let [drawing, sound] =
        [drawing("").as_bytes(), WAV].map(|clean| BASE64_STANDARD.encode(clean) + "\"");
    for (command, has_music) in [("export", true), ("render", false), ("studio", true)] {
        let published = engine.run(&[command, "game.toml", "-o", "-"]).out;
        assert!(
            published.contains(&drawing) && published.contains(&sound) == has_music,
            "{command}"
        );
    }
}

#[test]
fn what_cannot_be_exported_is_refused_and_the_old_page_kept() {
    let engine = Engine::new();
    engine.write("page.html", "old");
    engine.write("photo.gif", GIF);
    engine.write("notes.jpg", "not a picture");
    assert_eq!(engine.run(&["levels", "hex7", "-o", "pack.json"]).code, 0);
    for (args, complaint) in [
        (&["eight", "--image", "notes.jpg"][..], "not an image"),
        (&["eight", "--image", "missing.jpg"], "cannot read"),
        (&["guarini", "--image", "photo.gif"], "same label"),
        (&["knight", "--image", "photo.gif"], "--game slide"),
        (&["eight", "--pack", "pack.json"], "pack"),
        (&["1x1"], "move"),
        (&["3x2", "--given", "1 _ _/_ 2 _"], "--moves king"),
        (&["3x2", "--moves", "king", "--given", "1 _ 2/_ _ _"], "no answer"),
        (&["3x3", "--moves", "knight", "--game", "tour"], "no tour"),
        (&["500x500"], "too many cells"),
    ] {
        let ran = engine.run(&[&["export", "-o", "page.html"], args].concat());
        assert!(ran.code == 2 && ran.err.contains(complaint), "{args:?}: {ran:?}");
    }
    assert_eq!(engine.read("page.html"), "old");
}
