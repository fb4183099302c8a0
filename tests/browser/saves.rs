//! What the page keeps, whatever happens to it.

use crate::launch::Kind;
use crate::visitor::Visitor;

const RELEASED: &str = include_str!("../released/page-storage.json");
const RELEASED_BY_BOARD: &str = include_str!("../released/40d2821/page-storage.json");

fn is_checked(visitor: &mut Visitor, id: &str) -> bool {
    visitor.eval(&format!("document.querySelector('#{id}').checked")) == true
}

fn toggle(visitor: &mut Visitor, id: &str) {
    visitor.tap("#open-menu").tap(&format!("#{id}")).tap("#menu [data-icon=close]");
}

/// Waits until the menu offers the game that another tab has stored. A browser passes one tab's writes on
/// to another a moment later.
fn hear_of(visitor: &mut Visitor, game: &str) {
    if visitor.browser.kind == Kind::WebKit {
        // WebKit sends no storage event to a local file that a window has loaded a second time.
        visitor.eval("setInterval(() => dispatchEvent(new Event('storage')), 100)");
    }
    visitor
        .until(&format!("document.querySelector('#other-games').textContent.includes({game:?})"));
}

/// Chooses a file with this text, as the import button has the player do.
fn import(visitor: &mut Visitor, text: &str) {
    visitor.eval(&format!(
        "(() => {{
            const [chooser, chosen] = [document.querySelector('#import-file'), new DataTransfer()];
            chosen.items.add(new File([{text:?}], 'progress.json'));
            chooser.files = chosen.files;
            chooser.dispatchEvent(new Event('change'));
        }})()"
    ));
}

fn two_tabs_keep_both_games_both_settings_and_their_own_medals(visitor: &mut Visitor) {
    visitor.on_desktop().visit("eight --levels 8").play_level(2).win().sees("#award", "Copper");
    visitor.browser.switch_to(1);
    visitor.on_desktop().reload().play_level(3).press("h").win().sees("#remark", "earns no medal");
    toggle(visitor, "sound");
    let second = visitor.play_level(5).stir(true).sees("#moves", "^1$").position();

    visitor.browser.switch_to(0);
    hear_of(visitor, "level 5");
    let first =
        visitor.tap("#award-stay").play_level(4).stir(true).sees("#moves", "^1$").position();
    toggle(visitor, "show-minimum");
    visitor.browser.switch_to(1);
    hear_of(visitor, "level 4");
    visitor.browser.navigate("about:blank");
    visitor.browser.switch_to(0);

    visitor.reload();
    assert_eq!(["sound", "show-minimum"].map(|id| is_checked(visitor, id)), [true, false]);
    assert_eq!(visitor.play_level(4).position(), first);
    visitor.tap("#open-menu").tap("#other-games button").sees("#round", "^5/");
    assert_eq!(visitor.position(), second);
    visitor.tap("#open-levels").sees("#map-message", "2 of 8 passed");
    assert_eq!(visitor.count("#medals .earned"), 1);
}

fn a_changed_pack_keeps_what_was_earned_and_begun(visitor: &mut Visitor) {
    visitor.on_desktop().visit("hex7").play_level(8).win().sees("#award", "Silver");
    let in_hand = visitor.tap("#award-onward").stir(true).sees("#moves", "^1$").position();
    for args in ["hex7 --seed 5", "hex7 --levels 10", "hex7 --levels 4", "hex7"] {
        assert_eq!(visitor.export(args).reload().sees("#round", "^9").position(), in_hand);
        visitor.tap("#open-levels").sees("#medals li:has(.earned)", "^8Silver");
        assert_eq!(visitor.count("#levels .locked:nth-child(-n + 9)"), 0);
    }
}

fn a_wiped_game_comes_back(visitor: &mut Visitor) {
    visitor.on_desktop().visit("eight --levels 8").play_level(5).stir(true).sees("#time", "0:01");
    let in_hand = visitor.position();
    for wipe in ["#new", "#retry"] {
        visitor.tap(wipe).sees("#moves", "^0$").tap("#undo").sees("#moves", "^1$");
        assert_eq!(visitor.position(), in_hand);
    }
    assert_eq!(visitor.press("r r u").play_level(5).position(), in_hand);
    visitor
        .tap("#new")
        .sees("#moves", "^0$")
        .reload()
        .play_level(5)
        .tap("#undo")
        .sees("#moves", "^1$");
    assert_eq!(visitor.position(), in_hand);
}

fn the_saves_of_a_released_page_are_taken_in_once(visitor: &mut Visitor) {
    visitor.on_desktop().export("knight").with_storage(RELEASED).sees("#moves", "^1/64");
    visitor.export("eight").with_storage(RELEASED).sees("#round", "^2/").sees("#moves", "^2$");
    assert_eq!(visitor.labels().join(" "), "_ 1 3 4 2 5 7 8 6");
    visitor.press("u u").win().reload().sees("#round", "^3/").tap("#open-levels");
    assert_eq!(visitor.count("#levels .passed"), 2);
    let is_untouched =
        format!("Object.entries({RELEASED}).every(([key, old]) => localStorage[key] === old)");
    assert_eq!(visitor.eval(&is_untouched), true);
}

fn a_game_takes_its_progress_from_the_released_save_of_its_board(visitor: &mut Visitor) {
    visitor.engine.write("door.toml", include_str!("../released/40d2821/puzzles/door.toml"));
    visitor.on_desktop().export("door.toml").with_storage(RELEASED_BY_BOARD);
    for _ in 0..2 {
        visitor.tap("#begin").sees("#round", "^2/3").sees("#moves", "^2$").tap("#open-levels");
        assert_eq!(visitor.sees("#levels .passed", "Near").stars(), "★★★,,");
        visitor.reload();
    }
}

fn a_released_campaign_of_clues_keeps_its_stars_and_its_game_in_hand(visitor: &mut Visitor) {
    const KEY: &str = "2bb6610a0970b5906b91a7f443b247f8-tour-2a96bc0468036543";
    let save = std::fs::read_to_string(format!("tests/released/40d2821/saves/{KEY}.json")).unwrap();
    visitor.on_desktop().export("4x4 --game tour --moves king --levels 3");
    visitor.with_storage(&format!("{{ 'movegraph:save:{KEY}': {save:?} }}")).sees("#round", "^2/3");
    assert_eq!(visitor.labels().join(" "), "_ _ _ _ _ 7 12 _ _ 2 14 16 1 4 3 _");
    assert_eq!(visitor.tap("#open-levels").sees("#map-message", "1 of 3").stars(), "★☆☆,,");
}

fn a_damaged_save_is_set_aside_and_a_newer_one_left_alone(visitor: &mut Visitor) {
    visitor.on_desktop().visit("eight --levels 8");
    let key = visitor.eval("Object.keys(localStorage).find((key) => !key.endsWith(':lineage'))");
    for (stored, notice) in
        [("{\"format\": 2, \"ke", "set aside"), ("{\"format\": 99}", "newer page")]
    {
        visitor.with_storage(&format!("{{ {key}: {stored:?} }}")).sees("#notice", notice).win();
        assert_eq!(
            visitor.eval(&format!("Object.values(localStorage).includes({stored:?})")),
            true
        );
    }
}

fn a_full_storage_is_told_and_progress_moves_by_file(visitor: &mut Visitor) {
    visitor.on_desktop().visit("eight --levels 8").eval(
        "(() => {
            for (let size = 1 << 22, name = 0; size > 0; name++) {
                try { localStorage.setItem(name, 'x'.repeat(size)); } catch { size >>= 1; }
            }
            const create = URL.createObjectURL;
            URL.createObjectURL = (blob) => create((window.lastBlob = blob));
            HTMLAnchorElement.prototype.click = () => (window.exported = window.lastBlob);
        })()",
    );
    visitor.play_level(2).win().tap("#award-onward").sees("#notice", "not being saved");
    let exported =
        visitor.stir(true).tap("#open-menu").tap("#export").eval("window.exported.text()");
    let exported = exported.as_str().unwrap();
    visitor.eval("localStorage.clear()");
    visitor
        .tap("#menu [data-icon=close]")
        .stir(true)
        .until("document.querySelector('#notice').hidden");

    visitor.with_storage("{}");
    import(visitor, &exported[1..]);
    visitor.sees("#notice", "is damaged");
    import(visitor, exported);
    visitor
        .sees("#notice", "was imported")
        .sees("#round", "^3/")
        .sees("#moves", "^1$")
        .reload()
        .tap("#open-levels")
        .sees("#medals li:has(.earned)", "Copper");
    visitor.tap("#levels :nth-child(3)").sees("#moves", "^1$").visit("hex7");
    import(visitor, exported);
    visitor.sees("#notice", "another puzzle");
}

in_every_browser! {
    two_tabs_keep_both_games_both_settings_and_their_own_medals,
    a_changed_pack_keeps_what_was_earned_and_begun,
    a_wiped_game_comes_back,
    the_saves_of_a_released_page_are_taken_in_once,
    a_game_takes_its_progress_from_the_released_save_of_its_board,
    a_released_campaign_of_clues_keeps_its_stars_and_its_game_in_hand,
    a_damaged_save_is_set_aside_and_a_newer_one_left_alone,
    a_full_storage_is_told_and_progress_moves_by_file,
}
