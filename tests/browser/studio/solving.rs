//! The doors and "Solve mine", used as someone with a puzzle in hand would.

use movegraph::solve::{Algorithm, Solver};
use movegraph::{Limits, Puzzle};

use crate::browser::Point;
use crate::visitor::Visitor;

/// A screenshot of a 3x3 picture of waves, with a margin and grout. `HOMES` has the home of the piece on
/// each cell, and the gap's is 8.
const SCREENSHOT: &str = "[await new Promise((resolve) => {
    const canvas = Object.assign(document.createElement('canvas'), { width: 196, height: 196 });
    const context = canvas.getContext('2d');
    const image = context.createImageData(196, 196);
    image.data.fill(255);
    HOMES.forEach((home, cell) => {
        for (let y = 1; y < 59 && home !== 8; y++) for (let x = 1; x < 59; x++) {
            const [u, v] = [home % 3 * 60 + x, Math.floor(home / 3) * 60 + y];
            const waves = [u / 23 + v / 61, v / 19 - u / 47, u * v / 4000];
            const at = (8 + Math.floor(cell / 3) * 60 + y) * 196 + 8 + cell % 3 * 60 + x;
            image.data.set(waves.map((phase) => 120 + 100 * Math.sin(phase)), 4 * at);
        }
    });
    context.putImageData(image, 0, 0);
    canvas.toBlob((blob) => resolve(new File([blob], 'shot.png', { type: 'image/png' })));
})]";

impl Visitor {
    fn begin_to_enter(&mut self, kind: &str) -> &mut Self {
        self.on_phone().enter_studio(&[]).tap("[data-go='doors/solve']");
        self.tap(&format!("#kinds [value={kind}]"))
    }

    /// Chooses the columns and then the rows in the element with this `id`.
    fn choose_size(&mut self, id: &str, size: [usize; 2]) -> &mut Self {
        self.sees(&format!("#{id}"), "").eval(&format!(
            "document.querySelectorAll('#{id} select').forEach((list, axis) =>
                Object.assign(list, {{ value: {size:?}[axis] }}).onchange())"
        ));
        self
    }

    /// Presses the browser's own button, which keeps the place. To open the address again need not.
    fn refresh(&mut self) -> &mut Self {
        self.browser.refresh();
        self.until("document.body.dataset.state !== 'loading'")
    }

    fn tap_keys(&mut self, numbers: &[u32]) -> &mut Self {
        numbers
            .iter()
            .fold(self, |visitor, key| visitor.tap(&format!("#entry-keys [value='{key}']")))
    }

    /// Drags over these cells of the entry.
    fn mark(&mut self, cells: &[usize]) -> &mut Self {
        let points = self.sees("#entry-board .slot", "").eval(&format!(
            "{cells:?}.map((cell) => document.querySelectorAll('#entry-board .slot')[cell].getBoundingClientRect())
                .map((box) => [box.x + box.width / 2, box.y + box.height / 2])"
        ));
        self.browser.stroke(self.pointer, &serde_json::from_value::<Vec<Point>>(points).unwrap());
        self
    }

    /// Taps through all the steps, and returns what `read` finds at each.
    fn follow_steps(&mut self, mut read: impl FnMut(&mut Self) -> String) -> Vec<String> {
        let count = self.sees("#guide-count", "^Step 1 of").count("#guide-list li");
        assert_eq!(self.eval("document.documentElement.scrollWidth <= innerWidth"), true);
        let steps = Vec::from_iter((1..=count).map(|step| {
            let found = read(self.sees("#guide-count", &format!("^Step {step} of {count}$")));
            self.tap("#guide-next");
            found
        }));
        self.sees("#guide-count", "Solved");
        steps
    }

    /// Checks that `steps` such as `8 left` or `B right 2, down 1` solve the puzzle in the fewest moves, as
    /// the page must also say.
    fn check_steps(&mut self, puzzle: &Puzzle, steps: &[String]) {
        let (start, geometry) = (puzzle.start().unwrap(), puzzle.board().geometry());
        let mut position = start.clone();
        for step in steps {
            let (label, legs) = step.split_once(' ').unwrap();
            for leg in legs.split(", ") {
                let (way, length) = leg.split_once(' ').unwrap_or((leg, "1"));
                for _ in 0..length.parse().unwrap() {
                    let slide = puzzle.slides(&position).into_iter().find(|slide| {
                        puzzle.label(position[slide.from]) == label
                            && geometry.direction(slide.from, slide.to).unwrap().name() == way
                    });
                    puzzle.apply(&mut position, slide.expect(step));
                }
            }
        }
        assert!(puzzle.is_solved(&position), "{steps:?}");
        let shortest = Solver::new(puzzle).attempt(start, Algorithm::Bfs, &Limits::default()).0;
        assert_eq!(steps.len(), shortest.found().unwrap().length);
        self.sees("#guide-verdict", &format!("^{} moves, the fewest possible", steps.len()));
    }
}

fn puzzle([width, height]: [usize; 2], tokens: &str) -> Puzzle {
    Puzzle::parse(&format!(
        "board = {{ width = {width}, height = {height} }}\ntokens = {{ {tokens} }}"
    ))
    .unwrap()
}

/// The step that is shown, without its verb.
fn shown_step(visitor: &mut Visitor) -> String {
    visitor.text("#guide-words").split_once(' ').unwrap().1.to_owned()
}

fn numbers_are_tapped_in_mended_and_solved(visitor: &mut Visitor) {
    let is_barred = "document.querySelector('#entry-solve').disabled";
    visitor.begin_to_enter("numbers").choose_size("entry-size", [4, 2]);
    visitor.tap("#entry-tools [value=finished]").mark(&[0]).tap("#entry-tools [value=tiles]");
    visitor.tap_keys(&[4, 1, 7]).refresh().tap("#entry-undo").tap_keys(&[2, 3]);
    visitor.refresh().sees("#entry-solve", "4 cells to go").until(is_barred);
    visitor
        .tap_keys(&[6, 5, 7, 0])
        .sees("#entry-advice", "cannot be solved.*swapped")
        .until(is_barred);
    visitor.mark(&[4]).press("5").tap("#entry-solve");

    let steps = visitor.follow_steps(|visitor| {
        let step = shown_step(visitor);
        let label = step.split(' ').next().unwrap();
        assert_eq!(visitor.text("#guide-piece text"), label);
        assert_eq!(visitor.text("#guide-board .token:not(.waiting)"), label);
        step
    });
    visitor.check_steps(
        &puzzle([4, 2], "goal = '_ 1 2 3/4 5 6 7', start = '4 1 2 3/5 6 7 _'"),
        &steps,
    );
    visitor.press("ArrowLeft").refresh().sees("#guide-count", "^Step 4 of 4");
    assert_eq!(visitor.eval("localStorage.length"), 0, "no draft is made");
}

fn a_large_board_zooms_and_follows_the_typing(visitor: &mut Visitor) {
    let chosen = "document.querySelector('#entry-board .chosen').getBoundingClientRect()";
    let width = format!("{chosen}.width");
    visitor
        .begin_to_enter("numbers")
        .sees("#entry-solve", "16 cells")
        .until("document.querySelector('#entry-zoom').hidden");
    let fitted = visitor.choose_size("entry-size", [12, 12]).eval(&width).as_f64().unwrap();
    (0..4).for_each(|_| _ = visitor.tap("#entry-zoom [value=in]"));
    assert!(visitor.eval(&width).as_f64().unwrap() > 2.0 * fitted);

    // The keyboard is on a button, which the spaces between the numbers must not press.
    visitor.tap("#entry-clear");
    "1 2 3 ".chars().for_each(|key| visitor.browser.press(&key.to_string()));
    visitor.sees("#entry-solve", "141 cells").tap("#entry-erase").sees("#entry-solve", "142 cells");
    let shown = format!(
        "((box) => document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2).ariaLabel)({chosen})"
    );
    assert_eq!(visitor.eval(&shown), "C12");
    assert!(visitor.eval(&width).as_f64().unwrap() > 2.0 * fitted);
}

fn a_tray_of_blocks_is_drawn_and_solved(visitor: &mut Visitor) {
    visitor.begin_to_enter("blocks").choose_size("entry-size", [4, 3]);
    visitor.mark(&[0, 1, 5, 4]).mark(&[2, 3]).mark(&[10]).sees("#entry-solve", "set the goal");
    visitor.tap("#entry-tools [value=goal]").mark(&[5, 11]).tap("#entry-solve");
    let steps = visitor.follow_steps(shown_step);
    let tokens =
        "blocks = 'free', start = 'A A B B/A A _ _/_ _ C _', goal = '? ? ? ?/? ? A A/? ? A A'";
    visitor.check_steps(&puzzle([4, 3], tokens), &steps);
}

fn arrows_drag_a_car_to_its_exit_while_shift_is_held(visitor: &mut Visitor) {
    let drag = |from: usize, steps: usize| {
        format!(
            "(() => {{
                const send = (type, key, shiftKey) =>
                    document.activeElement.dispatchEvent(new KeyboardEvent(type, {{ key, shiftKey, bubbles: true }}));
                document.querySelectorAll('#entry-board .slot')[{from}].focus();
                for (let step = 0; step < {steps}; step++)
                    for (const type of ['keydown', 'keyup']) send(type, 'ArrowRight', true);
                send('keyup', 'Shift', false);
            }})()"
        )
    };
    visitor.begin_to_enter("cars").sees("#entry-advice", "each car").eval(&drag(12, 1));
    visitor.mark(&[9, 15]).tap("#entry-tools [value=goal]").eval(&drag(13, 4));
    assert_eq!(visitor.tap("#entry-solve").follow_steps(shown_step), ["B up 1", "A right 4"]);
}

fn a_scrambled_picture_is_put_together_and_solved(visitor: &mut Visitor) {
    let homes = [3, 0, 2, 6, 1, 5, 4, 8, 7];
    visitor.on_phone().enter_studio(&[]).drop(&SCREENSHOT.replace("HOMES", &format!("{homes:?}")));
    visitor
        .choose_size("crop-size", [3, 3])
        .tap("#crop-done")
        .sees("#entry-advice", "finished picture");
    visitor.mark(&[0]).mark(&[1]).sees("#entry-advice", "cannot be solved").tap("#entry-undo");
    visitor.tap("#entry-solve").sees("#guide-count", "^Step 1");

    // Before the first step the board shows the pieces in reading order, which tells each one's number.
    visitor.eval("void (window.faces = [...document.querySelectorAll('#guide-board image')].map((own) => own.href.baseVal))");
    let numbers = Vec::from_iter(homes.iter().filter(|&&home| home != 8).map(|home| home + 1));
    let steps = visitor.follow_steps(|visitor| {
        let index = visitor
            .eval("faces.indexOf(document.querySelector('#guide-piece image').href.baseVal)");
        shown_step(visitor)
            .replace("this piece", &numbers[index.as_u64().unwrap() as usize].to_string())
    });
    visitor.check_steps(&puzzle([3, 3], "start = '4 1 3/7 2 6/5 _ 8'"), &steps);
}

fn waypoints_are_tapped_in_and_joined_stretch_by_stretch(visitor: &mut Visitor) {
    visitor
        .begin_to_enter("waypoints")
        .choose_size("entry-size", [3, 3])
        .mark(&[0])
        .mark(&[2])
        .mark(&[7]);
    visitor
        .tap("#entry-solve")
        .sees("#entry-advice", "cannot be solved")
        .tap("#entry-undo")
        .mark(&[8]);
    visitor.tap("#entry-tools [value=walls]").mark(&[0, 1]).tap("#entry-solve");
    assert_eq!(
        visitor.follow_steps(shown_step),
        ["to 2: down 2, right 1, up 2, right 1", "to 3: down 2"]
    );
    visitor.sees("#guide-verdict", "only answer");
}

fn the_gallery_plays_a_game_and_back_leads_out_of_it(visitor: &mut Visitor) {
    let has_game =
        "document.querySelector('iframe')?.contentDocument?.querySelector('#stage .token')";
    visitor.on_phone().enter_studio(&[]).tap("[data-go='doors/play']");
    assert_eq!(visitor.count("#bundled .art > *"), Puzzle::bundled_names().count() as u64);
    visitor.tap("#bundled [value=hex7]").until(has_game).eval("history.back()");
    visitor
        .until("!document.querySelector('iframe')")
        .sees("#bundled", "Hex 7")
        .eval("history.back()");
    visitor.sees("#three-doors", "Solve mine");
}

in_every_browser! {
    numbers_are_tapped_in_mended_and_solved,
    a_large_board_zooms_and_follows_the_typing,
    a_tray_of_blocks_is_drawn_and_solved,
    arrows_drag_a_car_to_its_exit_while_shift_is_held,
    a_scrambled_picture_is_put_together_and_solved,
    waypoints_are_tapped_in_and_joined_stretch_by_stretch,
    the_gallery_plays_a_game_and_back_leads_out_of_it,
}
