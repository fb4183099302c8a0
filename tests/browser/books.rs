//! A book, as a browser lays it out.

use crate::visitor::Visitor;

/// How many grids, moves and paragraphs leave their box, and how many boxes leave their page's margins.
const OVERFLOWING: &str = "[...document.querySelectorAll('article, article :is(svg, li, p)')].filter((inner) => {
    const [a, b] = [inner, inner.parentElement.closest('article, .body')].map((e) => e.getBoundingClientRect());
    return a.left < b.left - 1 || a.top < b.top - 1 || a.right > b.right + 1 || a.bottom > b.bottom + 1;
}).length";

fn nothing_leaves_its_place_on_a_page(visitor: &mut Visitor) {
    visitor.engine.shell(
        "engine clues 9x4 --grade easy --count 3 --seed 1 > lines
         engine clues 4x9 --grade easy --count 3 --seed 1 >> lines
         engine shuffle 3x3 --count 2 --seed 1 >> lines",
    );
    for flags in ["--paper a4", "--paper letter --per-page 8"] {
        let call = format!("engine render 5x5 --sheet lines --sheet hidato {flags} -o page.html");
        assert_eq!(visitor.engine.shell(&call).code, 0);
        let address = format!("file://{}", visitor.engine.path("page.html").display());
        visitor.browser.navigate(&address);
        assert_eq!(visitor.count(".puzzles article"), 9);
        assert_eq!(visitor.eval(OVERFLOWING), 0, "{flags}");
    }
}

in_every_browser! {
    nothing_leaves_its_place_on_a_page,
}
