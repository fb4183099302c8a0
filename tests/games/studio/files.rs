//! How files come into the studio, which `id` each draft has, and where the studio's own file lies.

use std::fs;

use serde_json::{Value, json};

use super::{Author, upload};
use crate::common::Engine;

const GAME: &str =
    "board = { width = 2, height = 2 }\nlevels = [{ puzzle = 'more/comb.toml', distance = 1 }]";
const COMB: &str = "board = { grid = 'hex', radius = 1 }\nlook.pictures.1 = 'bee.svg'";

fn picture(id: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' id='{id}'/>")
}

fn paths(author: &Author) -> Vec<&str> {
    author.files.as_object().unwrap().keys().map(String::as_str).collect()
}

#[test]
fn a_game_opens_with_its_files_in_whatever_order_they_are_dropped() {
    let bee = picture("bee");
    let mut files =
        [("comb.toml", COMB), ("bee.svg", &bee), ("README.txt", "Hi!"), ("hive.toml", GAME)];
    for turn in 0..8 {
        if turn == 4 {
            files.reverse()
        } else {
            files.rotate_left(1)
        }
        let mut author = Author::opening(&files);
        assert_eq!(author.text, GAME);
        assert_eq!(paths(&author), ["README.txt", "more/bee.svg", "more/comb.toml"]);
        assert_eq!(author.overview()["mistakes"], json!([]));
        assert_eq!(author.overview()["files"], json!(["more/bee.svg", "more/comb.toml"]));
    }
}

#[test]
fn a_file_that_a_level_wants_joins_the_draft_and_replaces_its_older_version() {
    let mut author = Author::of(GAME);
    author.receive(&[("comb.toml", COMB)]);
    let intake = author.receive(&[("comb.toml", "board = { width = 3, height = 1 }")]);
    assert_eq!((&intake["isNew"], &*author.text), (&json!(false), GAME));
    assert_eq!(author.overview()["files"], json!(paths(&author)));
    assert_eq!(author.overview()["mistakes"], json!([]));
}

#[test]
fn two_pictures_of_one_name_are_both_kept() {
    let [red, green, blue] = ["red", "green", "blue"].map(picture);
    let board = "board = { width = 2, height = 2 }\n";
    let mut author =
        Author::of(&format!("{board}look.pictures = {{ 1 = 'a/i.svg', 2 = 'b/i.svg' }}"));
    author.receive(&[("i.svg", &red), ("i.svg", &green)]);
    assert_eq!(author.receive(&[("i.svg", &red)])["unused"], json!([]));
    assert_eq!(paths(&author), ["a/i.svg", "b/i.svg"]);

    let mut author = Author::of(&format!("{board}look.pictures.1 = 'i.svg'"));
    author.receive(&[("i.svg", &red)]);
    assert_eq!(author.receive(&[("i.svg", &green)])["unused"], json!(["i-2.svg"]));
    let mut name_for = |label: &str, picture: &str| -> Value {
        let path = ["look", "pictures", label];
        author.call(json!({ "nameFor": [path, upload("i.svg", picture)] })).unwrap()
    };
    assert_eq!([name_for("2", &blue), name_for("2", &red)], ["i-3.svg", "i.svg"]);
    assert_eq!(name_for("1", &blue), "i.svg", "a new version of the picture that only 1 has");
}

#[test]
fn a_new_game_gets_an_id_of_its_own_and_an_opened_one_stays_who_it_is() {
    for call in
        [json!({ "starter": "hex" }), json!({ "bundled": "orrery" }), json!({ "bundled": "3x3" })]
    {
        let [one, other] = [(); 2].map(|()| Author::starting(call.clone()).values()["id"].take());
        let id = one.as_str().unwrap();
        assert!(one != other && id.len() == 16 && u64::from_str_radix(id, 16).is_ok(), "{id}");
    }
    let levels = "board = { width = 3, height = 2 }\nlevels = [{ distance = 1 }]";
    for identity in ["", "author = 'Me'\n", "name = 'Old'\n", "name = 'Old'\nid = 'mine'\n"] {
        let text = format!("{identity}{levels}");
        let mut author = Author::opening(&[("renamed.toml", &text)]);
        assert_eq!(author.text, text);
        let id = author.values()["id"].take();
        author.edit(json!({ "addLevel": ["distance", 2] })).edit(json!({ "cells": [0] }));
        assert_eq!(author.values()["id"], id);
    }
}

/// Runs `engine studio` where the only program is a `firefox` in `folder`, so nothing is opened.
fn run_studio(engine: &Engine, folder: &str) -> (Option<i32>, String) {
    fs::create_dir_all(engine.path(folder)).unwrap();
    engine.write(&format!("{folder}/firefox"), "");
    let mut command = engine.command(&["studio"]);
    let ran =
        command.env("HOME", engine.path("")).env("PATH", engine.path(folder)).output().unwrap();
    (ran.status.code(), String::from_utf8([ran.stdout, ran.stderr].concat()).unwrap())
}

#[test]
#[cfg(target_os = "linux")]
fn the_page_stays_where_firefox_knows_it_unless_a_snap_must_read_it() {
    let (engine, visible) = (Engine::new(), "movegraph-studio.html");
    let says = |said: &str, name: &str| said.contains(engine.path(name).to_str().unwrap());
    let released = "cache/movegraph/tables/studio.html";
    let (code, said) = run_studio(&engine, "usr/bin");
    assert!(code == Some(0) && says(&said, released) && !engine.path(visible).exists(), "{said}");

    for _ in 0..2 {
        let (code, said) = run_studio(&engine, "snap/bin");
        assert!(code == Some(0) && says(&said, visible) && says(&said, released), "{said}");
        assert_eq!(engine.read(visible), engine.read(released));
    }

    assert_eq!(engine.run(&["studio", "hex", "-o", visible]).code, 0);
    let own = engine.read(visible);
    let (code, said) = run_studio(&engine, "snap/bin");
    assert!(code == Some(2) && said.contains("your own") && engine.read(visible) == own, "{said}");
}
