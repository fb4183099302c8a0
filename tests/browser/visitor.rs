//! A player at a browser, who knows only what the page shows.

use movegraph::census::Distances;
use movegraph::{Cell, Limits, Position, Puzzle, Slide};
use serde_json::Value;

use crate::browser::{Browser, Point, Pointer, Tapping};
use crate::common::Engine;
use crate::launch::{Kind, PATIENCE};

/// A site that shows the page in a frame that fills the window. Two files have different origins.
const HOST: &str = r#"<meta name="viewport" content="width=device-width, initial-scale=1">
<iframe src="framed.html" style="position:fixed;inset:0;width:100%;height:100%;border:0"></iframe>"#;

/// Erases all that a page or the studio can have stored.
const CLEAR_STORAGE: &str = "new Promise((onsuccess, onerror) => {
    sessionStorage.clear();
    localStorage.clear();
    Object.assign(indexedDB.deleteDatabase('movegraph'), { onsuccess, onerror, onblocked: onsuccess });
}).then(() => null)";

pub struct Visitor {
    pub browser: Browser,
    pub engine: Engine,
    /// That of the page.
    pub puzzle: Puzzle,
    pub pointer: Pointer,
}

impl Visitor {
    /// Runs a `scenario` in a `kind` of browser, if that is installed. The scenario has a folder of
    /// its own, and begins in one empty tab with nothing stored.
    pub fn run(kind: Kind, scenario: fn(&mut Self)) {
        let Some(browser) = Browser::take(kind) else { return };
        let (engine, puzzle) = (Engine::new(), Puzzle::bundled("hex7").unwrap());
        engine.write("page.html", "");
        let mut visitor = Self { browser, engine, puzzle, pointer: Pointer::Mouse };
        scenario(&mut visitor);
        visitor.browser.close_other_tabs();
        visitor.clear_storage();
        visitor.browser.give_back();
    }

    pub fn on_desktop(&mut self) -> &mut Self {
        self.browser.resize(1280, 800);
        self.pointer = Pointer::Mouse;
        self
    }

    pub fn on_phone(&mut self) -> &mut Self {
        self.browser.resize(390, 720);
        self.pointer = Pointer::Finger;
        self
    }

    /// Opens the page that these arguments export, with nothing stored.
    pub fn visit(&mut self, args: &str) -> &mut Self {
        self.export(args).with_storage("{}")
    }

    /// Replaces the page. It keeps its name, since Firefox has a storage for each file.
    pub fn export(&mut self, args: &str) -> &mut Self {
        let args: Vec<&str> = args.split(' ').collect();
        let ran = self.engine.run(&[&["export", "-o", "page.html"], &args[..]].concat());
        assert_eq!(ran.code, 0, "{args:?}: {ran:?}");
        let size = || {
            let (width, height) = args[0].split_once('x')?;
            movegraph::Board::rectangle(width.parse().ok()?, height.parse().ok()?, "adjacent").ok()
        };
        let named = Puzzle::bundled(args[0]).or_else(|_| Puzzle::load(self.engine.path(args[0])));
        self.puzzle = named.unwrap_or_else(|_| Puzzle::new(size().unwrap()));
        self
    }

    /// Opens the page with nothing stored but the entries of a JSON object.
    pub fn with_storage(&mut self, entries: &str) -> &mut Self {
        self.clear_storage();
        self.eval(&format!("void Object.assign(localStorage, {entries})"));
        self.reload()
    }

    /// Does so from an empty file in the page's place, since a running page would store its game again.
    fn clear_storage(&mut self) {
        let page = self.engine.read("page.html");
        self.engine.write("page.html", "");
        self.open("page.html");
        self.eval(CLEAR_STORAGE);
        self.engine.write("page.html", page);
    }

    /// Opens the page inside another site's, as itch.io shows it. All else then happens in that frame.
    pub fn in_a_foreign_frame(&mut self) -> &mut Self {
        self.engine.write("framed.html", self.engine.read("page.html"));
        self.engine.write("host.html", HOST);
        self.open("host.html");
        self.browser.enter_frame();
        self.until("document.body.dataset.scene !== 'loading'")
    }

    pub fn open(&mut self, file: &str) {
        self.browser.navigate(&format!("file://{}", self.engine.path(file).display()));
    }

    pub fn reload(&mut self) -> &mut Self {
        self.open("page.html");
        self.until("!Object.values(document.body.dataset).includes('loading')")
    }

    #[track_caller]
    pub fn eval(&mut self, expression: &str) -> Value {
        self.browser.evaluate(expression)
    }

    /// Waits for `condition`. An error in the page's script fails the test.
    #[track_caller]
    pub fn until(&mut self, condition: &str) -> &mut Self {
        let text_on_failure = self.eval(&format!(
            "(async () => {{
                const deadline = performance.now() + {};
                const isBroken = () => /stopped on an error/.test(document.querySelector('#notice')?.textContent);
                while (!isBroken() && performance.now() < deadline) {{
                    if ({condition}) return null;
                    await new Promise((resolve) => setTimeout(resolve, 10));
                }}
                return document.body.innerText;
            }})()",
            PATIENCE.as_millis() / 2
        ));
        assert!(text_on_failure.is_null(), "no {condition} in {text_on_failure}");
        self
    }

    /// Waits until the element that `selector` finds is in sight, and its text matches `pattern`.
    #[track_caller]
    pub fn sees(&mut self, selector: &str, pattern: &str) -> &mut Self {
        self.until(&format!(
            "[...document.querySelectorAll({selector:?})].some((element) =>
                element.checkVisibility() && RegExp({pattern:?}).test(element.textContent))"
        ))
    }

    pub fn text(&mut self, selector: &str) -> String {
        let text = self.eval(&format!("document.querySelector({selector:?}).textContent"));
        text.as_str().unwrap().to_owned()
    }

    pub fn count(&mut self, selector: &str) -> u64 {
        self.eval(&format!("document.querySelectorAll({selector:?}).length")).as_u64().unwrap()
    }

    /// Presses each of some keys, which have spaces between them.
    pub fn press(&mut self, keys: &str) -> &mut Self {
        keys.split(' ').for_each(|key| self.browser.press(key));
        self
    }

    /// Taps or clicks the middle of the element that `selector` finds.
    #[track_caller]
    pub fn tap(&mut self, selector: &str) -> &mut Self {
        let middle = self.middle_of_element(selector);
        self.browser.stroke(self.pointer, &[middle]);
        self
    }

    /// The same twice, as quickly as can be.
    #[track_caller]
    pub fn double_tap(&mut self, selector: &str) -> &mut Self {
        let middle = self.middle_of_element(selector);
        let taps = [Tapping::Down(0, middle), Tapping::Up(0)].repeat(2);
        self.browser.tap_quickly(self.pointer, &taps);
        self
    }

    #[track_caller]
    fn middle_of_element(&mut self, selector: &str) -> Point {
        let middle = self.sees(selector, "").eval(&format!(
            "(() => {{
                const element = document.querySelector({selector:?});
                element.scrollIntoView({{ block: 'nearest' }});
                const box = element.getBoundingClientRect();
                return [box.x + box.width / 2, box.y + box.height / 2];
            }})()"
        ));
        serde_json::from_value(middle).unwrap()
    }

    pub fn play_level(&mut self, level: usize) -> &mut Self {
        self.tap("#open-levels").tap(&format!("#levels :nth-child({level})"));
        self.sees("#round", &format!("^{level}/"))
    }

    /// The stars of each level on the map, with commas between the levels.
    pub fn stars(&mut self) -> Value {
        self.eval("[...document.querySelectorAll('#levels button')].map((level) => level.dataset.stars).join()")
    }

    /// Where in the window the middle of a cell is.
    pub fn middle(&mut self, cell: Cell) -> Point {
        let point = self.eval(&format!(
            "(() => {{
                const centre = JSON.parse(document.querySelector('#data').textContent).boards[document.body.dataset.board].centres[{}];
                const toScreen = document.querySelector('#stage svg').getScreenCTM();
                const {{ x, y }} = new DOMPoint(...centre).matrixTransform(toScreen);
                return [x, y];
            }})()",
            cell.index()
        ));
        serde_json::from_value(point).unwrap()
    }

    /// The same for the cell with this name.
    pub fn middle_of_named(&mut self, name: &str) -> Point {
        self.middle(self.puzzle.board().cell(name).unwrap())
    }

    /// Presses on the first of `cells` and drags through the rest.
    pub fn stroke(&mut self, cells: &[Cell]) -> &mut Self {
        let points: Vec<Point> = cells.iter().map(|&cell| self.middle(cell)).collect();
        self.browser.stroke(self.pointer, &points);
        self
    }

    /// Makes a stroke for each word: `A1` is a tap, and `A1-B2-C2` a drag.
    pub fn touch(&mut self, strokes: &str) -> &mut Self {
        for names in strokes.split(' ') {
            let cells = names.split('-').map(|name| self.puzzle.board().cell(name).unwrap());
            self.stroke(&cells.collect::<Vec<Cell>>());
        }
        self
    }

    /// What each cell shows, with `_` for nothing.
    pub fn labels(&mut self) -> Vec<String> {
        let labels = self.eval(
            "JSON.parse(document.querySelector('#data').textContent).boards[document.body.dataset.board].centres.map((centre) =>
                document.querySelector(`#stage g[transform='translate(${centre.join(' ')})'] text`)?.textContent ?? '_')",
        );
        serde_json::from_value(labels).unwrap()
    }

    pub fn position(&mut self) -> Position {
        let labels = self.labels();
        let tokens = labels.iter().map(|label| self.puzzle.token(label).unwrap());
        self.puzzle.position(tokens.collect()).unwrap()
    }

    /// Makes a shortest solution with `play`, and checks the minimum before each move.
    pub fn win_by(&mut self, mut play: impl FnMut(&mut Self, Slide)) -> &mut Self {
        let distances = Distances::new(&self.puzzle, &Limits::default()).found().unwrap();
        let solution = distances.solve(&self.position()).unwrap();
        for (made, &slide) in solution.iter().enumerate() {
            play(self.sees("#minimum", &format!("^{}$", solution.len() - made)), slide);
        }
        self.sees("#actions .primary", "");
        assert_eq!(&self.position(), self.puzzle.goal());
        self
    }

    pub fn win(&mut self) -> &mut Self {
        self.win_by(|visitor, slide| _ = visitor.stroke(&[slide.from]))
    }

    /// Makes the first or the last of the slides that there are.
    pub fn stir(&mut self, is_first: bool) -> &mut Self {
        let slides: Vec<Slide> = self.position().slides(&self.puzzle.board().clone()).collect();
        self.stroke(&[slides[if is_first { 0 } else { slides.len() - 1 }].from])
    }
}
