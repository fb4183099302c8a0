//! The studio loses none of an author's work, and lets out nothing that cannot be played.

use serde_json::{Value, json};

use crate::visitor::Visitor;

const SMALL: &str = "name = 'Small'\nboard = { width = 2, height = 2 }\n";
const GAME: &str = "name = 'Hive'\nboard = { width = 2, height = 2 }\nlevels = [{ puzzle = 'comb.toml', distance = 1 }]";
const COMB: &str = "board = { grid = 'hex', radius = 1 }";

impl Visitor {
    /// The texts of all the drafts, the oldest first.
    fn drafts(&mut self) -> Vec<String> {
        let texts = "Object.values(localStorage).map((draft) => JSON.parse(draft))
            .sort((a, b) => a.time - b.time).map((draft) => draft.text)";
        serde_json::from_value(self.eval(texts)).unwrap()
    }

    /// Answers the file dialog of the button that `selector` finds.
    fn choose_file(&mut self, selector: &str, name: &str, content: &str) -> &mut Self {
        self.sees(selector, "").eval(&format!(
            "(() => {{
                const [chooser, chosen] = [document.querySelector('#chooser'), new DataTransfer()];
                chooser.click = () => {{}};
                document.querySelector({selector:?}).click();
                chosen.items.add(new File([{}], {name:?}));
                chooser.files = chosen.files;
                return chooser.onchange().then(() => 0);
            }})()",
            json!(content)
        ));
        self
    }
}

fn a_link_or_a_file_opened_beside_its_own_draft_forks_on_the_first_change(visitor: &mut Visitor) {
    let link = visitor.on_desktop().enter_studio(&["2x2"]).type_in("#text", SMALL).link("edit");
    // Not even a reload may join the copy to the draft that it came from.
    assert_eq!(visitor.follow(&link).until("!location.hash").reload().file(), SMALL);
    assert_eq!(visitor.drafts(), [SMALL]);
    let linked =
        visitor.type_in("[data-path=name]", "Lin").type_in("[data-path=name]", "Linked").file();
    assert_eq!(visitor.drafts(), [SMALL, &linked]);

    visitor.drop_files(&[("small.toml", SMALL)]).until("document.title.startsWith('Small')");
    assert_eq!(visitor.drafts(), [SMALL, &linked]);
    let filed = visitor.type_in("[data-path=name]", "Filed").file();
    assert_eq!(visitor.drafts(), [SMALL, &linked, &filed]);
    assert_eq!(visitor.reload().file(), filed);
}

fn the_drafts_and_links_of_a_release_open_whole(visitor: &mut Visitor) {
    let released: Value = serde_json::from_str(include_str!("../../released/studio.json")).unwrap();
    let text =
        "# A comment to keep.\nname = \"Kept draft\"\n\n[board]\ngrid = \"hex\"\nradius = 1\n";
    visitor.on_desktop().enter_studio(&["2x2"]).with_storage(&released["storage"].to_string());
    visitor.leave_the_editor().sees("#drafts", "Kept draft").tap("#drafts button");
    assert_eq!(visitor.sees("#facts", "7 cells").file(), text);

    let page = visitor.with_storage("{}").eval("location.href");
    let link = format!("{}{}", page.as_str().unwrap(), released["link"].as_str().unwrap());
    assert_eq!(visitor.follow(&link).sees("#facts", "7 cells").file(), text);
    assert_eq!(visitor.drafts(), [text]);
}

fn two_pictures_of_one_name_are_both_kept(visitor: &mut Visitor) {
    let picture = |id: &str| format!("<svg xmlns='http://www.w3.org/2000/svg' id='{id}'/>");
    visitor.on_desktop().enter_studio(&["2x2"]).panel("look");
    for label in ["1", "2"] {
        visitor
            .choose_file(
                &format!("[aria-label='File for pictures {label}']"),
                "image.svg",
                &picture(label),
            )
            .sees(&format!("[aria-label='Reset pictures {label}']"), "");
    }
    assert!(visitor.file().contains(r#"{ 1 = "image.svg", 2 = "image-2.svg" }"#));
    let saved = ["last", "first"].map(|end| visitor.download(&format!("#companions :{end}-child")));
    assert_eq!(saved, ["1", "2"].map(picture));
}

fn a_link_to_play_works_or_is_refused(visitor: &mut Visitor) {
    let refuses = |visitor: &mut Visitor, reason: &str| {
        visitor.panel("share").tap("#link-play").sees("#link-news.refusal", reason);
        assert_eq!(visitor.eval("document.querySelector('#link').hidden"), true);
    };
    visitor.on_desktop().enter_studio(&["2x2"]);
    for (level, reason) in [("position = '2 1/3 _'", "swap"), ("distnce = 1", "cannot be made")] {
        refuses(visitor.type_in("#text", &format!("{SMALL}[[levels]]\n{level}")), reason);
    }
    visitor.drop_files(&[("comb.toml", COMB), ("hive.toml", GAME)]).sees("#levels", "par 1");
    assert_eq!(visitor.file(), GAME);
    refuses(visitor, "cannot carry the levels in comb.toml");

    let whole = format!("{}\npuzzles.comb.{COMB}", GAME.replace("comb.toml", "comb"));
    let link = visitor.type_in("#text", &whole).link("play");
    visitor
        .follow(&link)
        .until("document.querySelector('iframe')?.contentDocument?.querySelector('#begin')");
}

fn the_game_is_downloaded_though_its_author_types_on(visitor: &mut Visitor) {
    visitor.on_desktop().enter_studio(&["2x2"]).type_in("#text", SMALL).panel("share");
    // Both happen before any worker can answer.
    visitor.eval(
        "(() => {
            document.querySelector('#download-game').click();
            const text = document.querySelector('#text');
            text.value += 'auth';
            text.dispatchEvent(new Event('input'));
        })()",
    );
    visitor.sees("#download-news", "Small.html lacks the changes").until("downloads.length === 1");
    assert_eq!(visitor.eval("downloads[0].includes('<title>Small')"), true);
}

fn a_puzzle_that_cannot_be_drawn_shows_nothing_of_the_last_one(visitor: &mut Visitor) {
    let ring: String = (0..2600).map(|cell| format!("c{cell} c{}\n", (cell + 1) % 2600)).collect();
    visitor.on_desktop().enter_studio(&["2x2"]).sees("#facts", "2x2");
    visitor.drop_files(&[("ring.edgelist", &ring)]).sees("#facts", "2,600 edges");
    assert_eq!(visitor.sees("#undrawn", "too large").count("#canvas svg"), 0);
    assert_eq!(visitor.eval("document.title"), "ring · movegraph studio");

    // Within one draft, the board stays while a word is half typed.
    visitor
        .type_in("#text", SMALL)
        .type_in("#text", &format!("{SMALL}auth"))
        .sees("#canvas svg", "");
    visitor
        .drop_files(&[("broken.toml", "not = toml")])
        .until("!document.querySelector('#canvas svg')");
    assert_eq!(visitor.eval("document.querySelector('[data-path=name]').value"), "");
}

in_every_browser! {
    a_link_or_a_file_opened_beside_its_own_draft_forks_on_the_first_change,
    the_drafts_and_links_of_a_release_open_whole,
    two_pictures_of_one_name_are_both_kept,
    a_link_to_play_works_or_is_refused,
    the_game_is_downloaded_though_its_author_types_on,
    a_puzzle_that_cannot_be_drawn_shows_nothing_of_the_last_one,
}
