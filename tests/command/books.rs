//! Books: their pages, their answers, their language, and what they refuse.

use crate::common::Engine;

/// The book that `render` writes with these arguments.
fn book(engine: &Engine, args: &str) -> String {
    let ran = engine.shell(&format!("engine render {args} -o book.html"));
    assert!(ran.code == 0 && !ran.err.contains("answer"), "{args}: {ran:?}");
    engine.read("book.html")
}

/// The pages of one `part` of a book.
fn pages<'a>(book: &'a str, part: &str) -> Vec<&'a str> {
    book.split("<section class=\"page ").filter(|page| page.starts_with(part)).collect()
}

fn counts(pages: &[&str], text: &str) -> Vec<usize> {
    pages.iter().map(|page| page.matches(text).count()).collect()
}

#[test]
fn a_book_has_numbered_pages_of_rules_puzzles_and_answers() {
    let engine = Engine::new();
    engine.shell("engine clues 5x5 --grade easy --count 5 --seed 1 > week");
    let book = book(&engine, "5x5 --sheet week --per-page 2 --paper letter --author Us");
    assert!(book.contains("size: Letter") && book.contains("<h1>5x5</h1>\n<p>by Us</p>"));
    let (puzzles, answers) = (pages(&book, "puzzles"), pages(&book, "answers"));
    assert_eq!(counts(&puzzles, "<svg"), [2, 2, 1]);
    assert_eq!(counts(&puzzles, "<i>Easy</i>"), [2, 2, 1]);
    assert_eq!(counts(&puzzles, "class=\"rings\""), [2, 2, 1]);
    assert_eq!(counts(&puzzles, "class=\"answer\""), [0, 0, 0]);
    assert_eq!(counts(&answers, "<text"), [5 * 25]);
    assert_eq!(counts(&pages(&book, "rules"), "<h2>"), [1]);
    let footers = book.split("<footer>").skip(1).map(|rest| rest.split('<').next().unwrap());
    assert_eq!(Vec::from_iter(footers), ["2", "3", "4", "5", "6"]);
    assert!(book.contains("<b>Answers</b><b>6</b>"));
}

#[test]
fn one_book_takes_several_sizes_and_kinds() {
    let engine = Engine::new();
    engine.shell(
        "engine clues 5x5 --seed 1 > lines; engine clues 6x5 --moves adjacent --seed 1 --json >> lines
         echo '1 _ _/2 _ _/_ _ 3 walls B3-B2' >> lines; echo '1 2 3/_ 4 5' >> lines
         engine levels hex7 --levels 2 --count 1 -o pack.json",
    );
    engine.write(
        "tray.toml",
        "board = { width = 3, height = 2 }\n[tokens]\nblocks = 'free'\nstart = 'AAB/...'\n\
         goal = '?AA/???'\n[[levels]]\ntitle = 'Jam'\nposition = 'AAB/...'",
    );
    let sheets = "--sheet lines --sheet hex7=pack.json --sheet tray.toml --sheet hidato";
    let book = book(&engine, &format!("5x5 {sheets}"));
    let [rules, puzzles, answers] =
        ["rules", "puzzles", "answers"].map(|part| pages(&book, part).concat());
    for (name, numbers) in [
        ("King’s path", "1, 8"),
        ("Number path", "2"),
        ("Waypoints", "3"),
        ("Sliding tiles", "4–6"),
        ("Sliding blocks", "7"),
    ] {
        assert!(rules.contains(&format!("<b>{name}</b><span>No. {numbers}</span>")), "{name}");
    }
    assert!(puzzles.contains("<b>7</b><span>Jam</span><i>Par 2</i>"));
    assert!(puzzles.contains("class=\"walls\"") && answers.contains("class=\"trail\""));
    assert!(
        answers.contains("<li>4←</li><li>5←</li>") && answers.contains("<li>B↓</li><li>A→</li>")
    );
    let mut ids = Vec::from_iter(book.split(" id=\"").skip(1).map(|rest| rest.split('"').next()));
    ids.sort();
    assert!(ids.windows(2).all(|pair| pair[0] != pair[1]) && !book.contains("#frame"));
}

#[test]
fn hexagons_have_their_own_rule_and_the_example_of_knights_names_its_cells() {
    let engine = Engine::new();
    engine.shell(
        "engine clues hex7 --seed 1 > comb; engine clues 4x4 --moves adjacent --seed 1 > grid",
    );
    let book = book(&engine, "4x4 --sheet grid --sheet hex7=comb --sheet guarini");
    let rules = pages(&book, "rules").concat();
    assert!(rules.contains("<b>Number path</b>") && rules.contains("<b>Honeycomb path</b>"));
    assert!(rules.contains("<figcaption>A3–C2") && rules.contains(">C2</text>"));
}

#[test]
fn a_book_has_the_language_of_its_file_and_keeps_text_as_text() {
    let engine = Engine::new();
    let file = |language: &str| {
        format!(
            "name = '<b>&'\nauthor = '<u>'\nlanguage = '{language}'\nboard = {{ width = 2, height = 2 }}\n\
             [tokens]\ngoal = '<a> b/c _'\n[[levels]]\ntitle = '<s>'\nposition = '_ <a>/c b'"
        )
    };
    engine.write("own.toml", file("de"));
    let german = book(&engine, "own.toml");
    assert!(german.contains("<h1>&lt;b&gt;&amp;</h1>") && german.contains("Lösungen"));
    assert!(german.contains("<li>&lt;a&gt;←</li>"));
    assert!(["<u>", "<s>", "<a>"].iter().all(|tag| !german.contains(tag)));
    engine.write("own.toml", file("he"));
    let hebrew = book(&engine, "own.toml --title '</title><script>'");
    assert!(hebrew.contains(r#"lang="he" dir="rtl""#) && !hebrew.contains("<script>"));
}

#[test]
fn what_cannot_be_printed_is_explained() {
    let engine = Engine::new();
    engine.shell("engine clues 5x5 --seed 1 > week");
    engine.write("empty", "# nothing\n");
    engine.write("stuck", "1 2/_ 3\n2 1/3 _\n");
    engine.write("wide.toml", "board = { width = 50, height = 1 }\ntour.given = 'A1'");
    for (args, code, words) in [
        ("5x5 --sheet week week", 2, "--sheet before each file"),
        ("5x5 --sheet week --per-page 60", 2, "ask for at most"),
        ("wide.toml", 2, "A4 is too small for puzzle 1"),
        ("5x5 --sheet empty", 2, "no puzzles"),
        ("5x5", 2, "no levels, clues or start"),
        ("5x5 --sheet missing.txt", 2, "there is no file"),
        ("hex7 --sheet week", 2, "line 1 of week"),
        ("2x2 --sheet stuck", 1, "line 2 of stuck"),
        ("5x5 --sheet week --answers", 2, "--answers"),
    ] {
        let ran = engine.shell(&format!("engine render {args} -o book.html"));
        assert!(ran.code == code && ran.err.contains(words), "{args}: {ran:?}");
        assert!(!engine.path("book.html").exists());
    }
}
