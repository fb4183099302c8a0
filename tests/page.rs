//! The exported page: what the file holds, and the game as a browser plays it.

#![cfg(all(feature = "cli", unix))]

mod browser;
mod common;

use browser::Browser;
use common::Engine;
use movegraph::{Cell, Position, Puzzle, Slide};
use serde_json::{Value, json};

/// A picture of one pixel.
const GIF: &[u8] =
    b"GIF89a\x01\0\x01\0\x80\0\0\xff\x80\0\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;";

const MARKUP: &str = r#"
name = "</script><i>{{script}}"
description = "<!--<script>"
[board]
cells = ["<i>", "&amp", "c"]
edges = [["<i>", "&amp"], ["&amp", "c"], ["c", "<i>"]]
[tokens]
goal = "<b>& <script> _"
"#;

/// Exports a page as `name`, and returns the data that it holds.
fn export(engine: &Engine, name: &str, args: &[&str]) -> Value {
    let ran = engine.run(&[&["export", "--seed", "1", "-o", name], args].concat());
    assert_eq!(ran.code, 0, "{args:?}: {ran:?}");
    let page = engine.read(name);
    let (_, rest) = page.split_once(r#"id="data">"#).unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

/// Where on the screen the middle of a cell is.
fn middle(browser: &mut Browser, cell: Cell) -> [f64; 2] {
    let point = browser.evaluate(&format!(
        "{{ const [x, y] = JSON.parse(document.querySelector('#data').textContent).board.centres[{}];
            const picture = document.querySelector('#stage svg');
            picture.scrollIntoView({{ block: 'nearest', behavior: 'instant' }});
            const point = new DOMPoint(x, y).matrixTransform(picture.getScreenCTM());
            [point.x, point.y] }}",
        cell.index()
    ));
    serde_json::from_value(point).unwrap()
}

fn click(browser: &mut Browser, cell: Cell) {
    let point = middle(browser, cell);
    browser.click(point);
}

/// The position that the tokens on screen make.
fn shown(browser: &mut Browser, puzzle: &Puzzle) -> Position {
    let labels = browser.evaluate(
        "JSON.parse(document.querySelector('#data').textContent).board.centres.map((centre) =>
            document.querySelector(`#stage .token[transform='translate(${centre.join(' ')})']`)?.textContent ?? '_'
         ).join(' ')",
    );
    puzzle.read_position(labels.as_str().unwrap()).unwrap()
}

/// Makes best moves with `play` until the goal is shown, checking each count of moves remaining.
fn win(browser: &mut Browser, puzzle: &Puzzle, mut play: impl FnMut(&mut Browser, Slide)) {
    let distances = common::distances(puzzle);
    let mut position = shown(browser, puzzle);
    for remaining in (1..=distances[&position]).rev() {
        assert_eq!(browser.text("#remaining"), remaining.to_string());
        let after = |slide: Slide| {
            let mut next = position.clone();
            next.apply(slide);
            (slide, next)
        };
        let (slide, next) = position
            .slides(puzzle.board())
            .map(after)
            .find(|(_, next)| distances[next] < remaining)
            .unwrap();
        play(browser, slide);
        position = next;
        assert_eq!(shown(browser, puzzle), position);
    }
    assert!(browser.text("#message").starts_with("Victory"));
}

/// The key for a slide, out of a grid of keys that lie as the directions do.
fn key<'a>(puzzle: &Puzzle, slide: Slide, keys: [[&'a str; 3]; 3]) -> &'a str {
    let [from, to] = [slide.from, slide.to].map(|cell| puzzle.board().centre(cell));
    let [column, row] = [0, 1].map(|axis| (to[axis].total_cmp(&from[axis]) as isize + 1) as usize);
    keys[row][column]
}

/// Asks for a hint and returns the cells that it names.
fn hint(browser: &mut Browser, puzzle: &Puzzle) -> Vec<Cell> {
    browser.press("h");
    let message = browser.text("#message");
    message.split([' ', '.']).filter_map(|word| puzzle.board().cell(word).ok()).collect()
}

fn count(browser: &mut Browser, selector: &str) -> Value {
    browser.evaluate(&format!("document.querySelectorAll({selector:?}).length"))
}

fn a_square_page_is_played_with_keys_and_mouse(engine: &Engine, browser: &mut Browser) {
    let puzzle = Puzzle::bundled("eight").unwrap();
    export(engine, "eight.html", &["eight"]);
    browser.open(&engine.path("eight.html"));
    assert_eq!([browser.text("#round"), browser.text("#moves")], ["1", "0 / 1"]);
    assert_eq!(count(browser, "#levels :enabled"), 18);

    browser.click_on("#sound");
    browser.click_on("#levels :nth-child(18)");
    let arrows = [["", "ArrowUp", ""], ["ArrowLeft", "", "ArrowRight"], ["", "ArrowDown", ""]];
    win(browser, &puzzle, |browser, slide| browser.press(key(&puzzle, slide, arrows)));
    browser.press("ArrowDown");
    assert_eq!(&shown(browser, &puzzle), puzzle.goal(), "a won game takes no more moves");
    assert_eq!(count(browser, "#levels :enabled"), 19);

    // A click in line with the blank slides a run, which is one turn to undo.
    browser.click_on("#levels :nth-child(4)");
    let opening = shown(browser, &puzzle);
    let cells: Vec<Cell> = puzzle.board().cells().collect();
    let blank = opening.tokens().iter().position(|token| token.is_blank()).unwrap();
    let (far, slides) =
        if blank % 3 == 1 { (blank + 1, 1) } else { (blank + 2 - 2 * (blank % 3), 2) };
    click(browser, cells[far]);
    assert_eq!(browser.text("#moves"), format!("{slides} / 4"));
    let moved = shown(browser, &puzzle);

    browser.open(&engine.path("eight.html"));
    assert_eq!(shown(browser, &puzzle), moved, "the game in hand is resumed");
    browser.click_on("#undo");
    assert_eq!((shown(browser, &puzzle), browser.text("#moves")), (opening, "0 / 4".into()));
    win(browser, &puzzle, |browser, slide| click(browser, slide.from));
    assert_eq!(browser.text("#medals .earned"), "Tin");
    browser.press("n");
    assert_eq!(browser.text("#round"), "5");
}

fn a_damaged_save_is_set_aside(engine: &Engine, browser: &mut Browser) {
    browser.evaluate("localStorage.setItem(localStorage.key(0), '{\"format\": 2}')");
    browser.open(&engine.path("eight.html"));
    assert!(browser.text("#message").contains("set aside"));
    assert_eq!(browser.evaluate("Object.values(localStorage).includes('{\"format\": 2}')"), true);
    assert_eq!(count(browser, "#medals .earned"), 0);
}

fn the_saves_of_a_released_page_are_resumed(engine: &Engine, browser: &mut Browser) {
    let storage = include_str!("released/page-storage.json");
    for name in ["eight", "knight"] {
        let file = format!("released-{name}.html");
        export(engine, &file, &[name]);
        browser.open(&engine.path(&file));
        browser
            .evaluate(&format!("localStorage.clear(), Object.assign(localStorage, {storage}), 0"));
        browser.open(&engine.path(&file));
        if name == "knight" {
            assert_eq!(browser.text("#moves"), "1 / 64");
            continue;
        }
        let puzzle = Puzzle::bundled(name).unwrap();
        assert_eq!(puzzle.write_position(&shown(browser, &puzzle)), "_ 1 3/4 2 5/7 8 6");
        assert_eq!([browser.text("#moves"), browser.text("#round")], ["2 / 2", "2"]);
        assert_eq!(count(browser, "#levels [data-badge='★']"), 1);
    }
    browser.evaluate("localStorage.clear()");
}

fn a_hex_page_is_played_by_touch_on_a_phone(engine: &Engine, browser: &mut Browser) {
    let puzzle = Puzzle::bundled("hex").unwrap();
    engine.write("photo.gif", GIF);
    export(engine, "hex.html", &["hex", "--image", "photo.gif"]);
    browser.resize(360, 640);
    browser.open(&engine.path("hex.html"));
    assert_eq!(browser.evaluate("document.documentElement.scrollWidth"), 360);
    assert_eq!(count(browser, "#stage .token [href='#photo']"), 8);

    browser.click_on("#levels :nth-child(8)");
    assert_eq!(hint(browser, &puzzle).len(), 2);
    let mut fingers = [1, 2].into_iter().cycle();
    win(browser, &puzzle, |browser, slide| {
        // A tap and a swipe in turn.
        let stroke = [slide.from, slide.to].map(|cell| middle(browser, cell));
        browser.touch(&stroke[..fingers.next().unwrap()]);
    });
    assert_eq!(count(browser, "#medals .earned"), 0, "a hinted level earns no medal");

    browser.resize(1200, 800);
    browser.press("r");
    let letters = [["q", "w", "e"], ["", "", ""], ["a", "s", "d"]];
    win(browser, &puzzle, |browser, slide| browser.press(key(&puzzle, slide, letters)));
}

fn several_blanks_are_played_with_the_cursor(engine: &Engine, browser: &mut Browser) {
    let puzzle = Puzzle::bundled("guarini").unwrap();
    export(engine, "guarini.html", &["guarini"]);
    browser.open(&engine.path("guarini.html"));
    assert_eq!(Some(&shown(browser, &puzzle)), puzzle.start());
    browser.press("ArrowRight");
    let mut cursor = 0;
    win(browser, &puzzle, |browser, slide| {
        for cell in [slide.from, slide.to] {
            while cursor != cell.index() {
                browser.press("ArrowRight");
                cursor = (cursor + 1) % 9;
            }
            browser.press("Enter");
            if count(browser, ".mark.chosen") == 0 {
                break;
            }
        }
    });
}

fn hints_follow_the_pack_where_no_table_fits(engine: &Engine, browser: &mut Browser) {
    let puzzle = Puzzle::bundled("torus").unwrap();
    assert_eq!(engine.run(&["levels", "torus", "--levels", "6", "-o", "pack.json"]).code, 0);
    let data = export(engine, "torus.html", &["torus", "--pack", "pack.json"]);
    assert!(data["game"]["table"].is_null());
    browser.open(&engine.path("torus.html"));
    assert_eq!(count(browser, "#levels button"), 6);
    browser.click_on("#levels :nth-child(4)");
    for remaining in ["4", "3", "2", "1"] {
        assert_eq!(browser.text("#remaining"), remaining);
        let from = hint(browser, &puzzle)[0];
        click(browser, from);
    }
    assert_eq!(&shown(browser, &puzzle), puzzle.goal());
}

fn hints_lead_to_a_full_tour(engine: &Engine, browser: &mut Browser) {
    for (name, opening) in [("knight", &["D4", "F5"][..]), ("hidato", &[])] {
        let puzzle = Puzzle::bundled(name).unwrap();
        export(engine, "tour.html", &[name]);
        browser.open(&engine.path("tour.html"));
        let mut path: Vec<Cell> =
            opening.iter().map(|name| puzzle.board().cell(name).unwrap()).collect();
        path.iter().for_each(|&cell| click(browser, cell));
        while path.len() < puzzle.board().len() {
            path.push(hint(browser, &puzzle)[0]);
            click(browser, path[path.len() - 1]);
        }
        assert!(
            path.windows(2)
                .all(|pair| puzzle.board().neighbours(pair[0]).any(|cell| cell == pair[1]))
        );
        assert!(puzzle.board().cells().all(|cell| path.contains(&cell)));
        assert!(browser.text("#message").starts_with("Victory"));
    }
}

fn a_stuck_tour_says_so(engine: &Engine, browser: &mut Browser) {
    let puzzle = Puzzle::bundled("knight").unwrap();
    export(engine, "tour.html", &["knight"]);
    browser.open(&engine.path("tour.html"));
    browser.press("t");
    for name in ["B3", "A8", "D4", "C2", "A1"] {
        click(browser, puzzle.board().cell(name).unwrap());
    }
    assert_eq!(browser.text("#moves"), "4 / 64", "A8 is no move from B3");
    assert!(browser.text("#message").starts_with("Stuck"));
    browser.press("u");
    assert_eq!([browser.text("#moves"), browser.text("#remaining")], ["3 / 64", "5"]);
    assert_eq!(hint(browser, &puzzle), [], "A1 is next or never, and leads nowhere");
    assert!(browser.text("#message").starts_with("No tour goes on"));
}

fn markup_in_names_stays_text(engine: &Engine, browser: &mut Browser) {
    let puzzle = Puzzle::parse(MARKUP).unwrap();
    engine.write("markup.toml", MARKUP);
    export(engine, "markup.html", &["markup.toml"]);
    browser.open(&engine.path("markup.html"));
    assert_eq!([browser.text("title"), browser.text("h1")], ["</script><i>{{script}}"; 2]);
    assert_eq!(hint(browser, &puzzle).len(), 2);
    assert_eq!([count(browser, "script"), count(browser, "b, i")], [2, 0]);
    win(browser, &puzzle, |browser, slide| click(browser, slide.from));
}

/// One browser plays every page, because starting it is the greater part of the work.
#[test]
fn pages_are_played_to_victory() {
    let Some(mut browser) = Browser::start("pages_are_played_to_victory") else { return };
    let engine = Engine::new();
    browser.resize(1200, 800);
    a_square_page_is_played_with_keys_and_mouse(&engine, &mut browser);
    a_damaged_save_is_set_aside(&engine, &mut browser);
    the_saves_of_a_released_page_are_resumed(&engine, &mut browser);
    a_hex_page_is_played_by_touch_on_a_phone(&engine, &mut browser);
    several_blanks_are_played_with_the_cursor(&engine, &mut browser);
    hints_follow_the_pack_where_no_table_fits(&engine, &mut browser);
    hints_lead_to_a_full_tour(&engine, &mut browser);
    a_stuck_tour_says_so(&engine, &mut browser);
    markup_in_names_stays_text(&engine, &mut browser);
}

#[test]
fn hex_is_one_small_file_with_its_table_and_every_level() {
    let engine = Engine::new();
    let game = export(&engine, "hex.html", &["hex"])["game"].take();
    let page = engine.read("hex.html");
    assert!(page.len() < 300_000, "{} bytes", page.len());
    assert!(game["table"].is_string());
    assert_eq!(
        [&game["levels"], &game["medals"]].map(|list| list.as_array().unwrap().len()),
        [31, 8]
    );
    assert_eq!(page.matches("://").count(), page.matches("http://www.w3.org/2000/svg").count());
    assert_eq!(engine.run(&["export", "hex", "--seed", "1"]).out, page);
}

#[test]
fn every_bundled_puzzle_exports_something_to_play() {
    let engine = Engine::new();
    for name in Puzzle::bundled_names() {
        let is_tour = ["knight", "hex-knight", "hidato"].contains(&name);
        let args = if is_tour { &[name][..] } else { &[name, "--levels", "3"] };
        let game = export(&engine, "page.html", args)["game"].take();
        let cells = Puzzle::bundled(name).unwrap().board().len();
        match game["kind"].as_str().unwrap() {
            "tour" => assert_eq!(game["solution"].as_array().unwrap().len(), cells, "{name}"),
            _ => assert_eq!(game["levels"][2][0]["level"], json!(3), "{name}"),
        }
        assert_eq!(game["start"]["obstacle"].is_string(), name == "loyd");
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
        (&["knight", "--levels", "3"], "--game slide"),
        (&["eight", "--pack", "pack.json"], "pack"),
        (&["1x1"], "move"),
        (&["500x500"], "too many cells"),
    ] {
        let ran = engine.run(&[&["export", "-o", "page.html"], args].concat());
        assert!(ran.code == 2 && ran.err.contains(complaint), "{args:?}: {ran:?}");
    }
    assert_eq!(engine.read("page.html"), "old");
}
