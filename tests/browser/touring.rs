//! Tours, given steps and waypoints.

use crate::visitor::Visitor;

fn a_tour_is_stuck_rescued_and_won(visitor: &mut Visitor) {
    visitor.on_phone().visit("knight").touch("B3 A8 D4 D4 C2").sees("#moves", "^3/");
    // Only a drag from the head draws, so this one would scroll.
    visitor.touch("H1-E1").touch("A1").sees("#moves", "^4/").sees("#message", "^Stuck");
    visitor.tap("#hint").sees("#message", "No tour goes on from here. Undo 2 moves");
    visitor.tap("#undo").tap("#undo").sees("#message", "goes on through the marked cell");

    visitor.on_desktop().press("ArrowRight").sees("#cursor", "^E4").sees(".cursor", "");
    visitor.press("t").sees("#moves", "^0/").press("u").sees("#moves", "^2/");
    visitor.press("p + + + +").sees("#message", "All 64 cells").tap("#open-menu");
    visitor.sees("#record", "1 start, 0 without a hint");
}

fn a_tour_keeps_its_end_and_draws_its_closing_line(visitor: &mut Visitor) {
    let file = "game = 'tour'\n[board]\nwidth = 3\nheight = 2\n[tour]\nend = 'A1'\nclosed = true";
    visitor.engine.write("ring.toml", file);
    visitor.on_phone().visit("ring.toml").touch("A2 B2");
    assert_eq!(visitor.labels(), ["1", "2", "1", "6", "1", "_"], "B1 has one exit, as A1 is kept");
    visitor.touch("B2-C2-C1-B1-A1").sees("#remark", "closed");
    assert_eq!(visitor.count(".line"), 6);
}

fn given_steps_are_played_as_on_paper(visitor: &mut Visitor) {
    visitor.on_phone().visit("hidato").sees("#guide", "share a side or a corner");
    visitor.touch("A3-B2-B1-C1-C2-D2").sees("#moves", "^17/");
    visitor.touch("D1 E1 E1").sees("#moves", "^18/");
    let labels = visitor.labels();
    assert_eq!([39, 34, 35, 42].map(|cell| labels[cell].as_str()), ["8", "10", "11", "43"]);
    assert_eq!([visitor.count(".fixed"), visitor.count(".written")], [14, 4]);

    visitor
        .touch("B6")
        .tap("#number")
        .tap("#numbers :nth-child(43)")
        .sees("#message", "43 is on the board twice");
    assert_eq!(visitor.count(".conflict"), 2);
    visitor
        .tap("#erase")
        .sees("#moves", "^18/")
        .on_desktop()
        .press("4 0")
        .sees("#message", "too far");
    visitor.reload().sees("#moves", "^19/").press("Backspace u u u u u u").sees("#moves", "^16/");
    visitor.press("t h").sees("#message", r"^\d+ goes in the marked cell: no other");
    visitor.press("p + + + +").sees("#message", "All 44 cells");
}

fn a_campaign_of_clues_is_played_level_by_level(visitor: &mut Visitor) {
    visitor.on_phone().visit("4x4 --game tour --moves king --levels 2").sees("#round", "^1/2");
    visitor.press("p + + + +").sees("#message", "Level 1 passed! ★☆☆").tap("#onward");
    visitor.sees("#round", "^2/2").tap("#open-levels").sees("#map-message", "1 of 2");
}

fn one_stroke_with_a_step_back_wins_a_level_of_waypoints(visitor: &mut Visitor) {
    let level = |wall: &str| format!("[[levels]]\nwaypoints = '1 _ _/_ _ _/_ _ 2 walls {wall}'\n");
    let levels = ["A3-A2", "A3-B3"].map(level).concat();
    let file = format!("game = 'tour'\n[board]\nwidth = 3\nheight = 3\n{levels}");
    visitor.engine.write("lines.toml", file);
    visitor.on_phone().visit("lines.toml").tap("#begin");
    visitor.touch("B2").sees("#message", "must begin on 1");
    // The finger jumps whole rows, and strays to B1 and back.
    visitor.touch("A3-C3-C2-B2-B1-B2-A2-A1-C1").sees("#message", "Level 1 passed! ★★★");
    assert_eq!([".line", ".waypoint.reached", ".visited"].map(|own| visitor.count(own)), [8, 2, 0]);

    visitor.tap("#onward").sees("#round", "^2/2").on_desktop();
    visitor.press("ArrowRight").sees("#message", "A wall is in the way");
    visitor.press("ArrowDown ArrowRight h").sees("#message", "went wrong after the marked cell");
    visitor.press("ArrowLeft").sees("#moves", "^2/").sees("#message", "^Go to the marked cell");
}

fn a_phone_shows_every_layer_of_a_cube(visitor: &mut Visitor) {
    visitor.on_phone().visit("cube").until("document.querySelector('#zoom').hidden");
    let [first, last] = ["A4.1", "D1.4"].map(|name| visitor.middle_of_named(name));
    assert!((last[0] - first[0] - (last[1] - first[1])).abs() < 1.0, "the layers fill a square");
    visitor.touch("A4.1 B4.3").sees("#moves", "^2/64");
}

in_every_browser! {
    a_phone_shows_every_layer_of_a_cube,
    a_tour_is_stuck_rescued_and_won,
    a_tour_keeps_its_end_and_draws_its_closing_line,
    given_steps_are_played_as_on_paper,
    a_campaign_of_clues_is_played_level_by_level,
    one_stroke_with_a_step_back_wins_a_level_of_waypoints,
}
