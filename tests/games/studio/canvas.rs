//! What the editor shows at a glance, and the edits that only a canvas asks for.

use serde_json::{Value, json};

use super::Author;

const SIX: &str = "board = { width = 3, height = 2 }\n";

#[test]
fn each_level_has_its_own_picture_and_its_own_fault() {
    let levels = ["distance = 3", "distnce = 1", "position = '2 1 3/4 5 _'", "grade = 'easy'"];
    let text = levels
        .into_iter()
        .fold(format!("# 🐝\n{SIX}"), |text, level| text + "[[levels]]\n" + level + "\n");
    let mut author = Author::of(&text);
    assert_eq!(
        author.of_each_level("levels", "verdict"),
        ["solvable", "impossible", "impossible", "solvable"]
    );
    assert_eq!(author.ask("levels"), "4 levels, of which 2 cannot be played.");
    assert_eq!(author.of_each_level("levels", "summary"), ["par 3", "", "", "easy"]);
    let faults = author.of_each_level("levels", "fault");
    assert!(faults[0].is_null() && faults[2].to_string().contains("swap"), "{faults:?}");
    assert!(faults[1].to_string().contains("distnce"), "{faults:?}");

    // Before any search, a given position has its picture, and a dealt one has only its board.
    let [early, late] = ["levelPictures", "levels"].map(|ask| author.of_each_level(ask, "picture"));
    assert!(early[1].is_null() && early[2].is_string() && early[2] == late[2]);
    assert!(early[0].is_string() && early[0] != late[0]);

    let units = Vec::from_iter(text.encode_utf16());
    let offsets: Vec<usize> =
        serde_json::from_value(author.overview()["levelOffsets"].take()).unwrap();
    for (index, level) in levels.iter().enumerate() {
        let rest = String::from_utf16(&units[offsets[index]..]).unwrap();
        assert!(rest.starts_with(&format!("[[levels]]\n{level}")), "{rest}");
    }
}

#[test]
fn a_sound_level_can_be_played_among_broken_ones() {
    let levels = ["distnce = 1", "position = '2 1 3/4 5 _'", "title = 'Sound'\ndistance = 3"];
    let game = |levels: &[&str]| {
        levels.iter().fold(SIX.to_owned(), |text, level| text + "[[levels]]\n" + level + "\n")
    };
    let trial =
        |text: &str, index: usize| Author::of(text).call(json!({ "ask": { "trial": index } }));
    let page = trial(&game(&levels), 2).unwrap()["page"].take();
    assert!(page[0].as_str().unwrap().contains("Sound"));
    assert_eq!(page, trial(&game(&levels[2..]), 0).unwrap()["page"]);
    assert!(trial(&game(&levels), 0).unwrap_err().contains("distnce"));
    assert!(trial(&game(&levels), 1).unwrap_err().contains("swap"));
}

#[test]
fn the_board_follows_dark_mode_unless_it_is_drawn_for_print() {
    for (theme, changes) in [("classic", true), ("print", false)] {
        let overview = Author::of(&format!("{SIX}look.theme = '{theme}'")).overview();
        let palette = overview["board"]["palette"].as_array().unwrap();
        assert_eq!(palette.iter().any(|role| role[1] != role[2]), changes, "{theme}");
    }
}

#[test]
fn a_start_and_clues_each_get_a_verdict() {
    let mut author = Author::of(SIX);
    assert_eq!(author.overview()["verdict"], Value::Null);
    assert_eq!(author.edit(json!({ "swap": [4, 5] })).overview()["verdict"], "solvable");
    assert_eq!(author.edit(json!({ "swap": [0, 1] })).overview()["verdict"], "impossible");

    for (clue, verdict) in [([0, 1], "ambiguous"), ([1, 2], "unique"), ([3, 3], "impossible")] {
        let answer = author.edit(json!({ "give": clue })).call(json!({ "ask": "clues" }));
        assert_eq!(answer.unwrap()["verdict"], verdict);
    }
}

#[test]
fn clues_that_were_just_drawn_are_what_is_played() {
    let page =
        |author: &mut Author, ask: &str| author.call(json!({ "ask": ask })).unwrap()["page"].take();
    let mut alone = Author::of(SIX);
    assert_eq!(alone.edit(json!({ "give": [0, 1] })).values()["game"], "tour");
    assert_eq!(page(&mut alone, "trialOfClues"), page(&mut alone, "game"));

    // A game of levels stays what it is, and its clues can still be tried.
    let mut game = Author::of(&format!("{SIX}levels = [{{ distance = 2 }}]"));
    assert_eq!(game.edit(json!({ "give": [0, 1] })).values()["game"], Value::Null);
    assert_eq!(page(&mut game, "trialOfClues"), page(&mut alone, "game"));
}

#[test]
fn a_dragged_cell_changes_only_its_own_point_at_the_scale_of_the_file() {
    let edges = "[board]\nedges = [['a', 'b'], ['b', 'c']]\n";
    // The nearest two cells are 102.4 apart in a picture.
    let edit = json!({ "moveCell": [2, [51.2, 102.4]] });
    for (at, moved) in [
        ("[[0, 0], [1, 0], [2, 0]] # a row", "[[0, 0], [1, 0], [2.5, 1]] # a row"),
        (
            "{ c = [300, 50], a = [100, 50], b = [200, 50] }",
            "{ c = [350, 150], a = [100, 50], b = [200, 50] }",
        ),
    ] {
        let mut author = Author::of(&format!("{edges}at = {at}\n"));
        assert_eq!(author.edit(edit.clone()).text, format!("{edges}at = {moved}\n"));
        let refusal = author.attempt(json!({ "moveCell": [0, [100, 0]] })).err().unwrap();
        assert!(refusal.contains("`b` is in the way"), "{refusal}");
    }

    let mut author = Author::of(edges);
    let before = author.puzzle();
    let after = author.edit(json!({ "moveCell": [2, [500, 500]] })).puzzle();
    assert_eq!(author.values()["board"]["at"].as_array().unwrap().len(), 3);
    assert_eq!(before.fingerprint(), after.fingerprint());
    assert_eq!(author.call(json!({ "neighbours": 1 })).unwrap(), json!([0, 2]));
    assert!(Author::of(SIX).attempt(edit).is_err());
}

#[test]
fn the_text_is_coloured_whatever_its_mistakes() {
    let parts = [
        ("header", "[[levels]] "),
        ("comment", "# 🐝 = 1"),
        ("plain", "\n"),
        ("key", "a.'b'"),
        ("plain", " = [\n["),
        ("literal", "1.5"),
        ("plain", "], { "),
        ("key", "c"),
        ("plain", " = "),
        ("string", "'''#\n'''"),
        ("plain", ", "),
        ("key", "d"),
        ("plain", " = "),
        ("literal", "true"),
        ("plain", " }, "),
        ("literal", "2"),
        ("plain", "]\n"),
        ("key", "e"),
        ("plain", " = "),
        ("string", "\"open"),
    ];
    let text: String = parts.iter().map(|&(_, text)| text).collect();
    let lengths = parts.map(|(kind, text)| (kind, text.encode_utf16().count()));
    assert_eq!(Author::of(&text).call(json!("syntax")).unwrap(), json!(lengths));
}
