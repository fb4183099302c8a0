//! Sliding blocks, which follow a finger.

use movegraph::solve::{Algorithm, Solver};
use movegraph::{Cell, Limits, Position, Slide};

use crate::visitor::Visitor;

/// A is across the seam. It can go on to the right, and then down past the wall.
const SEAM: &str = "board = { width = 4, height = 2, wrap = 'horizontal' }
[tokens]\nblocks = 'free'\nstart = 'A _ _ A/x _ _ B'\ngoal = '? ? ? ?/? A A ?'";

impl Visitor {
    /// Waits until the block with this label is drawn with its anchor on the cell with this name.
    #[track_caller]
    fn sees_block(&mut self, label: &str, name: &str) -> &mut Self {
        let cell = self.puzzle.board().cell(name).unwrap().index();
        self.until(&format!(
            "document.querySelector(`#stage .block:not(.unwanted)[transform='translate(${{PAGE.boards[document.body.dataset.board].centres[{cell}].join(' ')}})'] text`)?.textContent === {label:?}"
        ))
    }

    /// Drags each block of a shortest solution along its route.
    fn win_by_dragging(&mut self, start: &Position) -> &mut Self {
        let (puzzle, limits) = (self.puzzle.clone(), Limits::default());
        let solution = Solver::new(&puzzle).with_cache(None).solve(start, Algorithm::Auto, &limits);
        for route in puzzle.metric().moves(puzzle.board(), &solution.found().unwrap().slides) {
            let onward = route.iter().map(|slide: &Slide| slide.to);
            self.stroke(&[route[0].from].into_iter().chain(onward).collect::<Vec<Cell>>());
        }
        self
    }
}

fn klotski_is_won_by_dragging(visitor: &mut Visitor) {
    visitor.on_phone().visit("klotski --levels 1").sees("#moves", "^0$");
    assert_eq!([visitor.count("#stage .block"), visitor.count("#goal .block")], [10, 1]);
    // Round a corner, in one move.
    visitor.touch("B2-B1-C1").sees_block("G", "C1").sees("#moves", "^1$");
    visitor.tap("#undo").sees_block("G", "B2").sees("#moves", "^0$");
    // The finger goes on to the far side, and J stops the block.
    visitor.touch("A1-D1").sees_block("I", "C1").sees_block("J", "D1").sees("#moves", "^1$");
    // A block can be held by any of its cells.
    visitor.touch("A2-A1").sees_block("D", "A2").sees("#moves", "^2$");

    let start = visitor.puzzle.start().unwrap().clone();
    visitor.tap("#retry").sees("#moves", "^0$").win_by_dragging(&start);
    visitor.sees("#message", "Solved in 81 ").sees_block("A", "B2");
}

fn a_hint_shows_a_route_and_a_reload_keeps_the_blocks(visitor: &mut Visitor) {
    visitor.on_desktop().visit("klotski --levels 1").sees("#minimum", "^81$");
    visitor.tap("#hint").sees(".arrow", "").sees(".destination", "");
    assert_eq!(visitor.count(".block[data-mark=hint]"), 1);

    // A tap marks the places of a block that has several.
    visitor.touch("B2").sees(".block[data-mark=current]", "G");
    assert_eq!(visitor.count(".mark"), 2);
    visitor.touch("C1").sees_block("G", "C1").sees("#moves", "^1$");
    visitor.reload().sees_block("G", "C1").sees("#moves", "^1$");

    visitor.press("g").sees_block("A", "B2");
    assert_eq!(visitor.count("#stage .block.unwanted"), 9);
    visitor.press("g").sees_block("A", "B5").press("u").sees_block("G", "B2");
    visitor.press("]").sees(".pointed-at", "G").press("ArrowDown ArrowRight").sees_block("G", "C1");
}

fn a_block_is_dragged_across_a_seam(visitor: &mut Visitor) {
    visitor.engine.write("seam.toml", SEAM);
    visitor.on_desktop().visit("seam.toml --levels 1").sees_block("A", "D2");
    visitor.touch("A2-B2").sees_block("A", "A2").touch("B2-C2-C1").sees("#message", "Solved in 1 ");
}

fn each_level_of_traffic_has_its_own_cars(visitor: &mut Visitor) {
    visitor.on_phone().visit("traffic --levels 2");
    if visitor.count("#title[open]") > 0 {
        visitor.tap("#begin");
    }
    visitor.play_level(1).tap("#solve").press("+ + + +").sees("#message", "Level 1");
    visitor.until("document.body.dataset.tone === 'victory'").tap("#onward").sees("#round", "^2/");
    visitor.tap("#solve").press("+ + + +").until("document.body.dataset.tone === 'victory'");
    assert_eq!(visitor.count("#stage .block.at-home"), 1);
    assert_eq!(visitor.count("#stage .block.unwanted"), 0);
}

in_every_browser! {
    klotski_is_won_by_dragging,
    a_hint_shows_a_route_and_a_reload_keeps_the_blocks,
    a_block_is_dragged_across_a_seam,
    each_level_of_traffic_has_its_own_cars,
}
