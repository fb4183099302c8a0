//! The studio, used as an author would.

mod canvas;
mod keeping;
mod solving;

use movegraph::Puzzle;
use serde_json::Value;

use crate::browser::Point;
use crate::visitor::Visitor;

/// Keeps what is downloaded in `downloads`, since a headless browser has nowhere to put it.
const CATCH_DOWNLOADS: &str = "(() => {
    const [blobs, { createObjectURL }] = [new Map(), URL];
    window.downloads = [];
    URL.createObjectURL = (blob) => [createObjectURL(blob)].find((address) => blobs.set(address, blob));
    HTMLAnchorElement.prototype.click = function () {
        blobs.get(this.href).text().then((text) => downloads.push(text));
    };
})()";

/// Whether the studio's database has taken a draft's files.
const HAS_STORED_FILES: &str = "await new Promise((resolve) => {
    indexedDB.open('movegraph').onsuccess = ({ target: { result: database } }) => {
        database.transaction('files').objectStore('files').count().onsuccess = ({ target }) => resolve(target.result);
        database.close();
    };
})";

impl Visitor {
    /// Opens the studio of these arguments, with nothing stored.
    fn enter_studio(&mut self, args: &[&str]) -> &mut Self {
        assert_eq!(self.engine.run(&[&["studio", "-o", "page.html"], args].concat()).code, 0);
        self.with_storage("{}").eval(CATCH_DOWNLOADS);
        self
    }

    /// Goes from the editor to the page that has the new boards, the bundled puzzles and the drafts.
    fn leave_the_editor(&mut self) -> &mut Self {
        self.tap("#home").tap("[data-go='doors/make']")
    }

    fn file(&mut self) -> String {
        self.eval("document.querySelector('#text').value").as_str().unwrap().to_owned()
    }

    fn type_in(&mut self, selector: &str, text: &str) -> &mut Self {
        let field = format!(
            "Object.assign(document.querySelector({selector:?}), {{ value: {} }})",
            Value::from(text)
        );
        self.eval(&format!("{field}.dispatchEvent(new Event('input', {{ bubbles: true }}))"));
        self
    }

    fn tool(&mut self, name: &str) -> &mut Self {
        self.tap(&format!("#tools label:has([value={name}])"))
    }

    /// Opens the panel with this name, unless it is open.
    fn panel(&mut self, name: &str) -> &mut Self {
        let tab = format!("#tabs [value={name}]");
        if self.count(&format!("{tab}[aria-expanded=true]")) == 0 { self.tap(&tab) } else { self }
    }

    /// Drags over the slots that are shown at these indexes.
    fn draw(&mut self, slots: &[usize]) -> &mut Self {
        // The board is fitted to its room in the next frame after that has changed.
        self.eval("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))");
        let points = self.eval(&format!(
            "{slots:?}.map((index) => {{
                const box = document.querySelectorAll('#canvas .slot')[index].getBoundingClientRect();
                return [box.x + box.width / 2, box.y + box.height / 2];
            }})"
        ));
        self.browser.stroke(self.pointer, &serde_json::from_value::<Vec<Point>>(points).unwrap());
        self
    }

    /// Waits for every fact, since each one that arrives moves the buttons below it.
    fn knows_all(&mut self) -> &mut Self {
        self.until("!document.querySelector('#facts [aria-busy=true]')")
    }

    fn download(&mut self, button: &str) -> String {
        self.panel("share")
            .tap(button)
            .until("downloads.length > 0")
            .eval("downloads.pop()")
            .as_str()
            .unwrap()
            .to_owned()
    }

    fn link(&mut self, purpose: &str) -> String {
        let link = self
            .panel("share")
            .tap(&format!("#link-{purpose}"))
            .sees("#link", "")
            .eval("document.querySelector('#link').value");
        link.as_str().unwrap().to_owned()
    }

    /// Drops files onto the page, each given by its name and its text.
    fn drop_files(&mut self, files: &[(&str, &str)]) -> &mut Self {
        let files = serde_json::json!(files);
        self.drop(&format!("{files}.map(([name, text]) => new File([text], name))"))
    }

    /// Drops the list of `File`s that an expression makes.
    fn drop(&mut self, files: &str) -> &mut Self {
        self.eval(&format!(
            "document.ondrop({{ dataTransfer: {{ files: {files} }}, preventDefault() {{}} }}).then(() => 0)"
        ));
        self
    }

    fn follow(&mut self, link: &str) -> &mut Self {
        self.browser.navigate("about:blank");
        self.browser.navigate(link);
        self.until("document.body.dataset.state !== 'loading'")
    }
}

fn a_new_board_is_drawn_and_its_game_downloaded_and_played_to_the_ending(visitor: &mut Visitor) {
    // The slots of the first board are five by five. Its bottom row goes, and a cell comes on its right.
    visitor
        .on_desktop()
        .enter_studio(&[])
        .tap("[data-go='doors/make']")
        .tap("[data-starter=square]")
        .draw(&[16, 18])
        .sees("#facts", "3x2.*360 can");
    visitor.sees("#fact-census", "21 moves").draw(&[9]).sees("#facts", "7 cells");
    assert!(!visitor.text("#fact-census").contains("12.6"), "that is the older board's");
    visitor
        .tap("#undo")
        .sees("#fact-census", "12.6")
        .tool("goal")
        .type_in("#label", "red")
        .draw(&[0, 1]);
    for (distance, count) in [(2, 1), (7, 2)] {
        visitor
            .sees("#fact-census", "farthest")
            .tap(&format!("#chart :nth-child({distance})"))
            .tap("#positions .keep");
        visitor.sees("#levels", &format!("{count}. par {distance}"));
    }
    visitor
        .tap("#levels li:last-child")
        .type_in("[data-path='levels.1.title']", "The last")
        .type_in("[data-path=author]", "Me");
    let (game, file) = (visitor.download("#download-game"), visitor.download("#save"));
    assert!(file.contains("# A movegraph puzzle.") && file.contains("red red"), "{file}");
    visitor.engine.write("mine.toml", file);
    assert!(
        visitor.export("mine.toml").engine.read("page.html") == game,
        "is the studio's module stale?"
    );

    visitor.engine.write("page.html", game);
    visitor.with_storage("{}").sees("#title", "by Me").tap("#begin").win().tap("#onward");
    visitor.sees("#about", "The last").win().sees("#award", "Campaign complete");
}

fn every_bundled_puzzle_comes_through_an_edit_and_a_link(visitor: &mut Visitor) {
    visitor.on_desktop().enter_studio(&["eight"]);
    for name in Puzzle::bundled_names() {
        let bundled = std::fs::read_to_string(format!("puzzles/{name}.toml")).unwrap();
        let original = visitor.leave_the_editor().tap(&format!("#bundled [value='{name}']")).file();
        let but_id = |text: &str| {
            String::from_iter(text.split_inclusive('\n').filter(|line| !line.starts_with("id = ")))
        };
        assert!(original != bundled && but_id(&original) == but_id(&bundled), "{original}");
        assert!(name != "hex" || visitor.link("edit").split_once('#').unwrap().1.len() < 500);
        // A wall must not cut a block of any level, so a puzzle of blocks gets a new name instead.
        let has_blocks = Puzzle::bundled(name).unwrap().has_blocks();
        let edited = match has_blocks {
            true => visitor.type_in("[data-path=name]", "Mine").file(),
            false => visitor.tool("edges").draw(&[0, 1]).file(),
        };
        assert_ne!(edited, original);
        let [before, after] =
            [&original, &edited].map(|text| Puzzle::parse(text).unwrap().board().edges().count());
        assert_eq!(before.abs_diff(after), usize::from(!has_blocks), "{name}");
        assert!(
            original
                .lines()
                .filter(|line| line.starts_with('#'))
                .all(|comment| edited.contains(comment))
        );

        let link = visitor.link("edit");
        assert_eq!(visitor.tap("#undo").file(), original);
        visitor.eval(&format!("location.hash = {:?}", link.split_once('#').unwrap().1));
        assert_eq!(visitor.until("document.querySelector('#redo').disabled").file(), edited);
    }
}

fn work_survives_a_reload_a_second_tab_and_a_link(visitor: &mut Visitor) {
    let names = "Object.values(localStorage).map((draft) => JSON.parse(draft).name).sort().join()";
    let link = visitor.on_desktop().enter_studio(&["hex7"]).link("edit");
    visitor.type_in("[data-path=name]", "Mine").reload().sees("#facts", "7 cells");
    assert!(visitor.file().contains("name = \"Mine\""));

    visitor.browser.switch_to(1);
    visitor
        .on_desktop()
        .reload()
        .leave_the_editor()
        .tap("#drafts li:last-child button")
        .until("document.title.startsWith('Mine')");
    visitor
        .type_in("[data-path=name]", "Second")
        .follow(&link)
        .until("document.title.startsWith('Hex 7')");
    visitor.browser.navigate("about:blank");
    visitor.browser.switch_to(0);
    visitor.until(&format!("{names}.includes('Second')")).type_in("[data-path=name]", "First");
    assert_eq!(visitor.eval(names), "First,Hex 7,Second");

    visitor.follow(&link[..link.len() - 9]).sees("#notice", "cut short");
    visitor
        .follow(&link.replace("#edit", "#play"))
        .until("document.querySelector('iframe')?.contentDocument.querySelector('#stage .token')");
}

fn the_keyboard_draws_and_mistakes_are_marked_and_files_are_dropped(visitor: &mut Visitor) {
    visitor
        .on_desktop()
        .enter_studio(&["2x2"])
        .tool("cells")
        .eval("document.querySelector('.slot[tabindex=\"0\"]').focus()");
    visitor.press("ArrowLeft Enter ArrowLeft Enter ArrowDown Enter").sees("#facts", "7 cells");
    assert!(visitor.file().contains("o o o o\no . o o"));

    visitor
        .type_in("#text", "name = '<img src=x onerror=alert(1)>'\n[board]\nwidht = 3\nheight = 2");
    visitor
        .tap("#verdict-mend")
        .sees("#marks mark", "^widht$")
        .sees("#mistakes", "Line 3: .*`width`")
        .tap("#undo")
        .panel("facts")
        .sees("#facts", "7 cells");

    visitor.drop(
        r"[new File([new Uint16Array([...'\ufeffa,b\r\nb,é\r\né,a'].map((letter) => letter.charCodeAt(0)))], 'ring.csv')]",
    );
    assert!(visitor.sees("#facts", "3 cells").file().contains(r#"["a", "b", "é"]"#));
    let text = visitor.file() + "[look]\npictures.1 = 'dot.svg'";
    visitor
        .tool("goal")
        .panel("text")
        .type_in("#text", &text)
        .sees("#mistakes", "no file `dot.svg`")
        .drop_files(&[("dot.svg", r#"<svg xmlns="http://www.w3.org/2000/svg"></svg>"#)]);
    visitor.until("document.querySelector('#canvas .picture')").until(HAS_STORED_FILES);
    visitor.reload().tool("goal").until("document.querySelector('#canvas .picture')");
}

fn blocks_and_their_goal_are_drawn_and_an_invention_is_taken(visitor: &mut Visitor) {
    let drawings = |visitor: &mut Visitor| {
        let puzzle = Puzzle::parse(&visitor.file()).unwrap();
        [puzzle.write_position(puzzle.start().unwrap()), puzzle.write_goal()]
    };
    visitor.on_desktop().enter_studio(&["4x3"]).type_in("[data-path='tokens.blocks']", "free");
    visitor.sees("#facts", "none yet").draw(&[0, 1, 5]).draw(&[2, 6]).draw(&[8, 9]).draw(&[11]);
    visitor.draw(&[3, 2]).sees("#notice", "`B` is in the way");
    visitor.tap("#pens [value=rubOut]").draw(&[8]).tap("#pens [value=close]").draw(&[8]);
    visitor.tool("start").draw(&[11, 10]).tool("goal").draw(&[2, 3]);
    assert_eq!(drawings(visitor), ["A A B _/_ A B _/x _ D _", "? ? ? B/? ? ? B/x ? ? ?"]);
    visitor
        .sees("#fact-solution", "^1 move, proven.*B right 1")
        .sees("#fact-reach", "can be reached");
    visitor
        .knows_all()
        .tap("#fact-solution button")
        .tap("#step-on")
        .sees("#advice", "1 of 1: B right 1");

    visitor.type_in("#invent-moves", "9999").knows_all().tap("#invent").tap("#give-up");
    visitor.until("document.querySelector('#give-up').hidden");
    visitor.type_in("#invent-moves", "3").tap("#invent").sees("#finding", "takes 3 moves");
    visitor.knows_all().tap("#positions .keep").sees("#levels", "1. par 3");
    visitor.knows_all().tap("#positions .take").sees("#fact-solution", "^3 moves, proven");
    visitor
        .knows_all()
        .tap("#hardest")
        .sees("#finding", "the hardest takes")
        .sees("#positions .take", "start");
}

fn waypoints_are_drawn_or_set_and_kept_as_a_level(visitor: &mut Visitor) {
    visitor.engine.write("own.toml", "[board]\nwidth = 4\nheight = 4\n");
    visitor.on_desktop().enter_studio(&["own.toml"]).tool("waypoints").draw(&[0]).draw(&[3]);
    visitor.sees("#fact-clues", "several answers").draw(&[5]).draw(&[5, 6]);
    assert!(visitor.file().contains("1 _ _ 2\n_ _ 3 _"), "{}", visitor.file());
    visitor.type_in("#waypoint-walls", "2").tap("#set-waypoints");
    visitor.sees("#fact-clues", "^They have one answer").tap("#verdict-keep");
    visitor.panel("levels").sees("#levels-summary", "^1 level, and all can be solved");
}

in_every_browser! {
    waypoints_are_drawn_or_set_and_kept_as_a_level,
    blocks_and_their_goal_are_drawn_and_an_invention_is_taken,
    a_new_board_is_drawn_and_its_game_downloaded_and_played_to_the_ending,
    every_bundled_puzzle_comes_through_an_edit_and_a_link,
    work_survives_a_reload_a_second_tab_and_a_link,
    the_keyboard_draws_and_mistakes_are_marked_and_files_are_dropped,
}
