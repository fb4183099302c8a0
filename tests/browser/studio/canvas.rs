//! The editor as a canvas: its view, its keys, its verdict, its strip of levels and its text.

use crate::browser::Point;
use crate::visitor::Visitor;

const SIX: &str = "[board]\nwidth = 3\nheight = 2\n";

impl Visitor {
    /// The middle and the width, in the window, of the slot that is shown at this index.
    fn slot_box(&mut self, index: usize) -> (Point, f64) {
        let found = self.eval(&format!(
            "(() => {{
                const box = document.querySelectorAll('#canvas .slot')[{index}].getBoundingClientRect();
                return [[box.x + box.width / 2, box.y + box.height / 2], box.width];
            }})()"
        ));
        serde_json::from_value(found).unwrap()
    }

    fn sees_verdict(&mut self, sign: &str, text: &str) -> &mut Self {
        self.sees(&format!("#verdict[data-sign={sign}]"), text)
    }
}

fn is_near([ax, ay]: Point, [bx, by]: Point, pixels: f64) -> bool {
    (ax - bx).hypot(ay - by) <= pixels
}

fn the_view_zooms_and_pans_and_stays_through_an_edit(visitor: &mut Visitor) {
    visitor.on_desktop().enter_studio(&["4x4"]).sees("#chart", "");
    let (home, width) = visitor.press("v").slot_box(5);
    assert!(4.0 * width > 450.0, "the board is only {} wide", 4.0 * width);

    // The point under the wheel stays where it is.
    let [x, y] = home;
    visitor.eval(&format!(
        "document.querySelector('#canvas').dispatchEvent(new WheelEvent('wheel', {{ deltaY: -100, clientX: {x}, clientY: {y} }}))"
    ));
    let (middle, zoomed) = visitor.slot_box(5);
    assert!(is_near(middle, home, 1.0) && zoomed > 1.1 * width, "{middle:?} {zoomed}");

    let file = visitor.file();
    visitor.browser.stroke(visitor.pointer, &[home, [x + 60.0, y + 30.0]]);
    assert!(is_near(visitor.slot_box(5).0, [x + 60.0, y + 30.0], 2.0));
    assert_eq!(visitor.file(), file);
    assert_ne!(visitor.press("e").draw(&[5, 6]).file(), file);
    assert!(is_near(visitor.slot_box(5).0, [x + 60.0, y + 30.0], 2.0));

    assert!(visitor.press("-").slot_box(5).1 < zoomed);
    let (middle, fitted) = visitor.press("v f").slot_box(5);
    assert!(is_near(middle, home, 1.0) && (fitted - width).abs() < 1.0);
}

fn a_phone_pinches_enters_a_start_and_steps_through_its_answer(visitor: &mut Visitor) {
    visitor.on_phone().enter_studio(&["3x2"]).tool("start").tap("#enter");
    for (label, cell) in (1..).zip([0, 1, 2, 4, 5]) {
        visitor.sees("#advice", &format!("your {label} stands")).draw(&[cell]);
    }
    visitor.sees_verdict("good", "2 moves, proven").tap("#verdict-watch").tap("#step-on");
    visitor.sees("#advice", "Move 1 of 2").tap("#step-done");
    assert_eq!(visitor.eval("document.documentElement.scrollWidth <= innerWidth"), true);

    if visitor.browser.has_touch() {
        let (file, (first, width), (last, _)) =
            (visitor.file(), visitor.slot_box(0), visitor.slot_box(2));
        let middle = visitor.slot_box(1).0;
        visitor.browser.pinch([first, last], [first, middle]);
        assert!((visitor.slot_box(0).1 - width / 2.0).abs() < 3.0);
        assert_eq!(visitor.file(), file);
    }
}

fn a_graph_shows_its_names_and_its_cells_are_dragged(visitor: &mut Visitor) {
    let graph = "[board]\nedges = [['elm', 'oak'], ['oak', 'yew'], ['yew', 'ash']]\n\
                 at = [[0, 0], [2, 0], [2, 2], [0, 2]] # a square\n";
    visitor.on_desktop().enter_studio(&["2x2"]).drop_files(&[("wood.toml", graph)]);
    let file = visitor.sees("#canvas .names", "(?=[^]*elm)(?=[^]*ash)").file();
    let ((from, _), (still, _), (far, _)) =
        (visitor.slot_box(0), visitor.slot_box(1), visitor.slot_box(2));
    let centre = [0, 1].map(|axis| (from[axis] + far[axis]) / 2.0);
    visitor.browser.stroke(visitor.pointer, &[from, centre]);
    assert_eq!(visitor.file(), file.replace("[0, 0]", "[1, 1]"));
    assert!(
        is_near(visitor.slot_box(1).0, still, 2.0) && is_near(visitor.slot_box(0).0, centre, 3.0)
    );
    assert_eq!(visitor.tap("#undo").file(), file);
    visitor.tool("goal").sees("#canvas .cell-names", "elmoakyewash");
}

fn the_verdict_follows_each_edit_and_play_takes_new_clues(visitor: &mut Visitor) {
    let shows_given_steps = "[...document.querySelector('#trial iframe')?.contentDocument?.querySelectorAll('#stage text') ?? []]
        .map((text) => text.textContent).filter(Boolean).join() === '1,2'";
    visitor.on_desktop().enter_studio(&["3x2"]).sees_verdict("open", "No start yet");
    visitor.press("s").draw(&[4, 5]).sees_verdict("good", "Solvable.*1 move");
    visitor.draw(&[0, 1]).sees_verdict("bad", "Impossible.*swaps").tap("#undo");
    visitor.sees_verdict("good", "1 move").press("k").sees("#levels", "1. par 1");
    assert!(visitor.file().contains("pass = \"any\""), "any solve passes a kept start");

    visitor.press("n").draw(&[0]).sees_verdict("unsure", "Several answers");
    visitor.draw(&[1]).sees_verdict("good", "One answer").press("p").until(shows_given_steps);
}

fn a_flaw_is_marked_on_the_board_until_it_is_mended(visitor: &mut Visitor) {
    let dead_end = "[board]\nmap = '''\no o o o\n. o o o\n'''\n";
    visitor.on_desktop().enter_studio(&["2x2"]).drop_files(&[("nook.toml", dead_end)]);
    visitor.sees_verdict("open", "No start yet").press("e").sees_verdict("unsure", "A2 is stuck");
    let marked = "[...document.querySelectorAll('#canvas .flawed')].map((slot) => slot.ariaLabel)";
    assert_eq!(visitor.eval(marked), serde_json::json!(["A2"]));
    visitor.draw(&[0]).draw(&[4]).sees_verdict("open", "No start yet");
    assert_eq!(visitor.count("#canvas .flawed"), 0);
}

fn each_level_has_a_thumbnail_and_its_own_fault(visitor: &mut Visitor) {
    let levels = [
        "chapter = 'Dawn'\ndistance = 3",
        "titel = 'Two'\ndistance = 1",
        "position = '2 1 3/4 5 _'",
    ];
    let text =
        levels.into_iter().fold(SIX.to_owned(), |text, level| text + "[[levels]]\n" + level + "\n");
    visitor.on_desktop().enter_studio(&["2x2"]).type_in("#text", &text);
    visitor
        .sees(
            "#levels :nth-child(1)[data-verdict=solvable][data-chapter=Dawn]:has(img[src])",
            "par 3",
        )
        .sees("#levels :nth-child(2)[data-verdict=impossible]", "titel")
        .sees("#levels :nth-child(3)[data-verdict=impossible]:has(img[src])", "swapped");

    visitor.tap("#levels li:nth-child(2)").sees("#level-fault", "mean `title`").tap("#level-text");
    let caret = visitor.sees("#marks mark", "titel").eval("document.activeElement.selectionStart");
    assert_eq!(caret, text.find("[[levels]]\ntitel").unwrap());
    visitor.panel("levels").tap("#level-remove").tap("#level-earlier");
    visitor
        .sees("#levels li:first-child", "broken")
        .sees("#levels-summary", "2 levels, of which 1");
}

fn the_text_is_coloured_and_wraps_as_its_field_does(visitor: &mut Visitor) {
    let text = format!("# {}\nname = '{}'\n{SIX}", "A long comment. ".repeat(40), "x".repeat(90));
    visitor.on_desktop().enter_studio(&["2x2"]).panel("text").type_in("#text", &text);
    visitor.sees("#marks .syntax-header", r"^\[board\]$").sees("#marks .syntax-literal", "^3$");
    let lines = "[...document.querySelector('#marks').children].map((line) => line.textContent).join('\\n')";
    assert_eq!(visitor.eval(lines), text);
    let excess = visitor.eval(
        "(() => {
            const [field, marks] = ['#text', '#marks'].map((id) => document.querySelector(id));
            field.style.height = 0;
            return field.scrollHeight - marks.offsetHeight;
        })()",
    );
    // Firefox leaves a field's padding at its end out of the count.
    assert!(excess == 0 || excess == -60, "{excess}");

    // A letter that is typed in the text is no shortcut.
    visitor.eval("document.querySelector('#text').focus()");
    assert_eq!(visitor.press("w").file().len(), text.len() + 1);
    assert_eq!(visitor.count("#tools [value=waypoints]:checked"), 0);
}

in_every_browser! {
    the_view_zooms_and_pans_and_stays_through_an_edit,
    a_phone_pinches_enters_a_start_and_steps_through_its_answer,
    a_graph_shows_its_names_and_its_cells_are_dragged,
    the_verdict_follows_each_edit_and_play_takes_new_clues,
    a_flaw_is_marked_on_the_board_until_it_is_mended,
    each_level_has_a_thumbnail_and_its_own_fault,
    the_text_is_coloured_and_wraps_as_its_field_does,
}
