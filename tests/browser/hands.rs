//! Taps as real hands make them, doubled and overlapping, and fingers that drag tokens.

use crate::browser::Tapping::{Down, Up};
use crate::visitor::Visitor;

/// The token on C2 can move. The one on B2 can only once that has.
const THUMBS: &str = "board = { width = 3, height = 3 }\ntokens.start = '2 3 1/4 5 6/7 8 _'";

fn a_double_tap_changes_the_screen_and_does_nothing_more(visitor: &mut Visitor) {
    for device in [Visitor::on_phone, Visitor::on_desktop] {
        device(visitor).visit("hex7 --levels 3").play_level(1).win().tap("#award-stay");
        visitor.double_tap("#onward").sees("#round", "^2/").sees("#moves", "^0$");
        // The button that took its place would have dealt a new game, or played the solution.
        assert_eq!(visitor.count("#undo:disabled, #hinted[hidden]"), 2);

        visitor.tap("#open-levels").double_tap("#levels :nth-child(2)").sees("#round", "^2/");
        assert_eq!(visitor.text("#moves"), "0");
    }
}

fn a_double_tap_on_a_dialog_moves_no_token_under_it(visitor: &mut Visitor) {
    visitor.engine.write("thumbs.toml", format!("author = 'Us'\n{THUMBS}"));
    visitor.on_phone().visit("thumbs.toml").sees("#moves", "^0$");
    // Puts the button over a token that can move.
    let [x, y] = visitor.middle_of_named("C2");
    let place = format!("position:fixed;left:{}px;top:{}px;width:60px", x - 30.0, y - 20.0);
    visitor.eval(&format!("document.querySelector('#begin').style.cssText = '{place}'"));
    visitor.double_tap("#begin").until("!document.querySelector('dialog[open]')");
    assert_eq!(visitor.text("#moves"), "0");
    visitor.touch("C2").sees("#moves", "^1$");
}

fn quick_taps_on_one_button_all_count(visitor: &mut Visitor) {
    visitor.engine.write("thumbs.toml", THUMBS);
    visitor.on_phone().visit("thumbs.toml").touch("C2 B2 A2").sees("#moves", "^3$");
    visitor.double_tap("#undo").sees("#moves", "^1$");
}

fn taps_that_overlap_both_move_in_the_order_in_which_they_began(visitor: &mut Visitor) {
    if !visitor.browser.has_touch() {
        return;
    }
    visitor.engine.write("thumbs.toml", THUMBS);
    for releases in [[0, 1], [1, 0]] {
        visitor.on_phone().visit("thumbs.toml");
        let [first, second] = ["C2", "B2"].map(|name| visitor.middle_of_named(name));
        let taps = [Down(0, first), Down(1, second), Up(releases[0]), Up(releases[1])];
        visitor.browser.tap_quickly(visitor.pointer, &taps);
        assert_eq!(visitor.sees("#moves", "^2$").labels().concat(), "2314_5786");
    }
}

fn a_finger_pushes_a_row_and_takes_it_back_and_travels_on(visitor: &mut Visitor) {
    visitor.engine.write("thumbs.toml", THUMBS);
    visitor.on_phone().visit("thumbs.toml").touch("A1-B1-A1");
    assert_eq!(visitor.sees("#moves", "^0$").labels().concat(), "23145678_");
    // The finger overshoots, which moves nothing more.
    visitor.touch("A1-C1");
    assert_eq!(visitor.sees("#moves", "^2$").labels().concat(), "231456_78");
    // It carries the 4 down, leaves it, and comes round to take the 5.
    visitor.touch("A2-A1-B1-B2-A2");
    assert_eq!(visitor.sees("#moves", "^4$").labels().concat(), "2315_6478");
    // It drags the gap.
    visitor.touch("B2-B3-C3-C1");
    assert_eq!(visitor.sees("#moves", "^8$").labels().concat(), "21653847_");
}

fn a_row_is_drawn_part_of_the_way_under_a_finger_that_rests(visitor: &mut Visitor) {
    visitor.engine.write("thumbs.toml", THUMBS);
    visitor.on_desktop().visit("thumbs.toml");
    let [[x, y], [next, _]] = ["A1", "B1"].map(|name| visitor.middle_of_named(name));
    // WebDriver cannot be asked anything in the middle of a gesture, so the page makes its own.
    visitor.eval(&format!(
        "(() => {{
            const stage = document.querySelector('#stage');
            stage.setPointerCapture = () => {{}};
            for (const [type, clientX] of [['pointerdown', {x}], ['pointermove', {x} + ({next} - {x}) / 4]])
                stage.dispatchEvent(new PointerEvent(type, {{ clientX, clientY: {y}, isPrimary: true }}));
        }})()"
    ));
    visitor.until(
        "[...document.querySelectorAll('.token.carried')].filter((token, index) =>
            Math.abs(token.transform.baseVal.getItem(0).matrix.e - PAGE.boards[0].centres[6 + index][0] - 16) < 1
        ).length === 2",
    );
    assert_eq!(visitor.text("#moves"), "0");
}

fn a_knight_leaps_on_for_as_long_as_the_finger_does(visitor: &mut Visitor) {
    let file = "board = { width = 3, height = 3, moves = 'knight' }
        tokens = { start = 'N _ _/_ _ _/_ _ _', goal = '_ _ _/_ _ _/_ _ N' }";
    visitor.engine.write("leap.toml", file);
    visitor.on_phone().visit("leap.toml --levels 1").touch("A3-B1-C3-A2-C1");
    visitor.sees("#message", "Solved in 4 moves");
}

fn the_back_button_closes_what_covers_the_game(visitor: &mut Visitor) {
    visitor.engine.write("thumbs.toml", THUMBS);
    visitor.on_phone().visit("thumbs.toml").touch("C2");
    for button in ["#goal", "#open-levels", "#open-menu"] {
        visitor.tap(button).until("history.state === 'spare'").eval("history.back()");
        visitor.until("!document.querySelector('dialog[open], [data-covered=true]')");
    }
    visitor.sees("#moves", "^1$").tap("#goal").tap("#undo").sees("#moves", "^0$");
}

in_every_browser! {
    a_finger_pushes_a_row_and_takes_it_back_and_travels_on,
    a_row_is_drawn_part_of_the_way_under_a_finger_that_rests,
    a_knight_leaps_on_for_as_long_as_the_finger_does,
    the_back_button_closes_what_covers_the_game,
    a_double_tap_changes_the_screen_and_does_nothing_more,
    a_double_tap_on_a_dialog_moves_no_token_under_it,
    quick_taps_on_one_button_all_count,
    taps_that_overlap_both_move_in_the_order_in_which_they_began,
}
