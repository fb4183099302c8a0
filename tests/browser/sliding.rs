//! The sliding game and its campaign.

use movegraph::solve::{Algorithm, Solver};
use movegraph::{Direction, Limits, Slide};

use crate::browser::Pointer;
use crate::common::GIF;
use crate::visitor::Visitor;

const MARKUP: &str = r#"
name = "</script><i>{{script}}"
description = "<!--<script>"
[board]
cells = ["<i>", "&amp", "c"]
edges = [["<i>", "&amp"], ["&amp", "c"], ["c", "<i>"]]
[tokens]
goal = "<b>& <script> _"
"#;

fn direction(visitor: &Visitor, slide: Slide) -> Direction {
    visitor.puzzle.board().geometry().direction(slide.from, slide.to).unwrap()
}

fn a_campaign_is_played_by_keys_to_its_medals_and_its_ending(visitor: &mut Visitor) {
    let by_arrows = |visitor: &mut Visitor, slide: Slide| {
        let name = direction(visitor, slide).name();
        visitor.press(&format!("Arrow{}{}", name[..1].to_uppercase(), &name[1..]));
    };
    visitor.on_desktop().visit("eight --levels 9").win_by(by_arrows);
    visitor.sees("#message", "Level 1 passed").press("n").sees("#round", "^2/9");
    visitor
        .win_by(by_arrows)
        .sees("#award", "Tin medal")
        .tap("#award-onward")
        .sees("#round", "^3/");

    visitor.press("l").tap("#levels :nth-child(9)").sees("#map-message", "Level 9 is locked");
    visitor.press("ArrowLeft ArrowLeft ArrowLeft Enter").sees("#round", "^6/");
    for _ in 6..9 {
        visitor.win_by(by_arrows).tap("#award-onward");
    }
    visitor.win().sees("#award", "Diamond medal").tap("#award-onward");
    visitor.sees("#map-message", "6 of 9 passed");
    assert_eq!(visitor.count("#medals .earned"), 5);

    visitor.tap("#levels :nth-child(3)").win().tap("#award-onward").win().tap("#award-onward");
    visitor.win().sees("#award", "Campaign complete");
}

fn too_many_moves_or_a_hint_earn_no_medal(visitor: &mut Visitor) {
    visitor.on_desktop().visit("eight --levels 8").play_level(4);
    let start = visitor.position();
    let there = start.slides(visitor.puzzle.board()).next().unwrap();
    visitor.stroke(&[there.from]).stroke(&[there.to]).sees("#message", "out of reach");
    visitor.press("h").sees("#message", "out of reach.*Ask again");
    assert_eq!(visitor.count(".mark.hint, #hinted:not([hidden])"), 0);
    visitor.win().sees("#message", "Level 4 is not passed").tap("#onward").sees("#moves", "^0$");

    visitor.press("h").sees("#message", "^Move").press("n n n").sees("#hinted", "hinted");
    assert_eq!(visitor.position(), start);
    visitor
        .win()
        .sees("#remark", "earns no medal")
        .tap("#open-levels")
        .sees("#map-message", "1 of 8");
    assert_eq!(visitor.count("#medals .earned"), 0);
}

fn a_shuffled_fifteen_has_its_minimum_and_hints_wherever_it_goes(visitor: &mut Visitor) {
    visitor.on_phone().visit("fifteen --levels 2").tap("#open-levels").tap("#shuffle");
    let first = visitor.sees("#round", "Free").position();
    visitor.tap("#new").stir(true).sees("#moves", "^1$");
    let solver = Solver::new(&visitor.puzzle).with_cache(None);
    let solution = solver.solve(&visitor.position(), Algorithm::IdaStar, &Limits::default());
    let minimum = solution.found().unwrap().slides.len();
    visitor.sees("#minimum", &format!("^{minimum}$")).tap("#hint");

    let hint = visitor.sees("#message", r"^Move \d+ [←↑→↓]$").text("#message");
    let token = visitor.puzzle.token(hint.split(' ').nth(1).unwrap());
    let (cell, _) = visitor.position().iter().find(|&(_, own)| Some(own) == token).unwrap();
    visitor.stroke(&[cell]).sees("#minimum", &format!("^{}$", minimum - 1));
    visitor.tap("#solve").tap("#faster").press("+ + +").sees("#message", "^Solved");

    visitor.visit("fifteen --levels 2").tap("#open-levels").tap("#shuffle").sees("#round", "Free");
    assert_ne!(visitor.position(), first, "every visit has shuffles of its own");
}

fn searches_that_run_on_unwanted_hold_nothing_up(visitor: &mut Visitor) {
    // The first two searches never reach their workers, which so seem busy for ever.
    visitor.on_desktop().visit("eight --levels 1").eval(
        "(() => {
            const { postMessage, terminate } = Worker.prototype;
            Object.assign(window, { stuck: [], ended: [] });
            Worker.prototype.postMessage = function (message) {
                if (typeof message === 'string' && stuck.length < 2) stuck.push(this);
                else postMessage.call(this, message);
            };
            Worker.prototype.terminate = function () {
                ended.push(stuck.indexOf(this));
                terminate.call(this);
            };
        })()",
    );
    visitor.tap("#open-levels").tap("#shuffle").until("stuck.length === 1");
    visitor.tap("#new").until("stuck.length === 2").tap("#new").sees("#minimum", r"^\d+$");
    assert_eq!(visitor.eval("ended.join()"), "1", "only the first worker keeps its tables");
}

fn a_hex_page_is_played_by_touch_and_by_the_places_of_keys(visitor: &mut Visitor) {
    visitor.engine.write("photo.gif", GIF);
    visitor.on_phone().visit("hex --levels 12 --image photo.gif").play_level(7);
    assert_eq!(visitor.count("#stage .token [href='#photo']"), 8);
    let mut lengths = [1, 2].into_iter().cycle();
    visitor.win_by(|visitor, slide| {
        // A tap and a swipe in turn.
        visitor.stroke(&[slide.from, slide.to][..lengths.next().unwrap()]);
    });

    for typed in [["й", "ц", "у", "ф", "ы", "в"], ["a", "z", "e", "q", "s", "d"]] {
        visitor.reload().play_level(7).win_by(|visitor, slide| {
            let key = visitor.puzzle.board().geometry().key(direction(visitor, slide)).unwrap();
            let (typed, place) = (typed["qweasd".find(key).unwrap()], key.to_ascii_uppercase());
            let event =
                format!("new KeyboardEvent('keydown', {{ key: '{typed}', code: 'Key{place}' }})");
            visitor.eval(&format!("document.dispatchEvent({event})"));
        });
    }
}

fn a_run_stops_at_the_goal(visitor: &mut Visitor) {
    visitor
        .engine
        .write("run.toml", "[board]\ngrid = 'hex'\nradius = 1\n[tokens]\nstart = '1 2/_ 3 4/5 6'");
    visitor
        .on_desktop()
        .visit("run.toml --levels 2")
        .touch("C2")
        .sees("#message", "Solved in 1 move ");
}

fn knights_go_where_they_are_dropped_or_pointed(visitor: &mut Visitor) {
    visitor.on_phone().visit("guarini");
    let start = visitor.position();
    visitor.touch("A3-B2 A3-A2 B3-B1");
    assert_eq!(visitor.position(), start);
    // The finger sets out towards the other legal cell, and a button is tapped at once.
    visitor.touch("A3-C2-B1").sees("#moves", "^1$");
    assert_eq!(visitor.labels()[7], "B");
    visitor.tap("#undo").sees("#moves", "^0$").touch("A3-B3-C2").tap("#undo").sees("#moves", "^0$");

    visitor.on_desktop().press("] Enter").sees("#message", "marked cell").press("] Enter");
    visitor
        .sees("#moves", "^1$")
        .press("u")
        .win_by(|visitor, slide| _ = visitor.stroke(&[slide.from, slide.to]));
}

fn everything_is_in_sight_on_a_phone_either_way_up(visitor: &mut Visitor) {
    const IS_IN_SIGHT: &str =
        "[...document.querySelectorAll('#stage svg, #message, #guide, #actions button')]
        .every((element) => {
            const { left, top, right, bottom, height } = element.getBoundingClientRect();
            const talk = document.querySelector('#talk');
            return left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight
                && height > 10 && talk.scrollHeight <= talk.clientHeight;
        })";
    for args in ["hex --levels 3", "guarini", "knight", "hidato"] {
        visitor.on_desktop().visit(args);
        for (width, height) in [(390, 720), (360, 640), (640, 360), (1280, 800)] {
            visitor.browser.resize(width, height);
            visitor.until(&format!("innerHeight === {height}")).until(IS_IN_SIGHT);
        }
    }
    visitor.on_phone().visit("hex --levels 3").tap("#goal").sees("#message", "This is the goal");
    assert_eq!(&visitor.position(), visitor.puzzle.goal());
}

fn a_large_board_has_cells_to_touch_and_scrolls(visitor: &mut Visitor) {
    visitor.on_phone().visit("40x40 --levels 2");
    let cells: Vec<_> = visitor.puzzle.board().cells().collect();
    let [a, b] = [0, 1].map(|index| visitor.middle(cells[index])[0]);
    assert!(b - a > 35.0);
    let slide = visitor.position().slides(&visitor.puzzle.board().clone()).next().unwrap();
    let before = visitor.middle(slide.from);
    assert!(before[0] > 0.0 && before[0] < 390.0 + 110.0, "the blank is in sight");

    let [x, y] = visitor.middle(cells[35 * 40 + 35]);
    visitor.browser.stroke(Pointer::Finger, &[[x, y], [x + 30.0, y + 30.0], [x + 90.0, y + 90.0]]);
    visitor.sees("#moves", "^0$").sees("#zoom", "").eval("document.querySelector('#zoom').click()");
    let [a, b] = [0, 1].map(|index| visitor.middle(cells[index])[0]);
    assert!(b - a < 15.0);
}

fn sound_comes_back_after_it_is_suspended(visitor: &mut Visitor) {
    visitor.on_desktop().visit("eight --levels 8").play_level(5);
    visitor.tap("#open-menu").tap("#sound").tap("#menu [data-icon=close]");
    // A test machine has no speakers, so only the request can be seen.
    visitor.eval(
        "(() => {
            Object.defineProperty(AudioContext.prototype, 'state', { value: 'suspended' });
            AudioContext.prototype.resume = () => (window.isResumed = true);
        })()",
    );
    visitor.stir(true).until("window.isResumed");
}

fn markup_in_names_stays_text(visitor: &mut Visitor) {
    visitor.engine.write("markup.toml", MARKUP);
    visitor.on_desktop().visit("markup.toml").tap("#hint").sees("#message", "Move <");
    assert_eq!([visitor.text("title"), visitor.text("h1")], ["</script><i>{{script}}"; 2]);
    assert_eq!([visitor.count("body script"), visitor.count("b, i")], [3, 0]);
    visitor.win();
}

in_every_browser! {
    a_campaign_is_played_by_keys_to_its_medals_and_its_ending,
    too_many_moves_or_a_hint_earn_no_medal,
    a_shuffled_fifteen_has_its_minimum_and_hints_wherever_it_goes,
    searches_that_run_on_unwanted_hold_nothing_up,
    a_hex_page_is_played_by_touch_and_by_the_places_of_keys,
    a_run_stops_at_the_goal,
    knights_go_where_they_are_dropped_or_pointed,
    everything_is_in_sight_on_a_phone_either_way_up,
    a_large_board_has_cells_to_touch_and_scrolls,
    sound_comes_back_after_it_is_suspended,
    markup_in_names_stays_text,
}
