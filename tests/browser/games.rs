//! An author's own game, and what solvers ask of a page.

use movegraph::Puzzle;

use crate::common::{TWO_BOARDS, WAV, two_boards_revised};
use crate::visitor::Visitor;

fn two_boards_are_played_to_the_ending_and_a_new_version_keeps_the_progress(visitor: &mut Visitor) {
    visitor.engine.write("hive.toml", TWO_BOARDS);
    visitor.on_phone().visit("hive.toml").sees("#title", "by The Beekeepers").tap("#begin");
    visitor.sees("#about", "First flight").sees("#guide", "a neighbour of the gap").win();
    visitor.sees("#message", "Level 1 passed! ★★★").tap("#onward").sees("#round", "^2/3");

    let squares = std::mem::replace(&mut visitor.puzzle, Puzzle::bundled("hex7").unwrap());
    visitor.touch("A2 A3").sees("#moves", "^2$").win().sees("#message", "★★☆").tap("#onward");
    visitor.puzzle = squares;
    visitor.sees("#about", "Home").touch("A1 A2 B2 B1").sees("#award", "Campaign complete");
    visitor
        .sees("#credits", "Honey from the meadow")
        .tap("#award-onward")
        .sees("#map-message", "3 of 3");

    visitor.engine.write("hive.toml", two_boards_revised());
    visitor.export("hive.toml").reload().tap("#begin").sees("#about", "Waggle").tap("#open-levels");
    assert_eq!(visitor.sees("#map-message", "3 of 4").stars(), ",★★★,★★☆,★★★");
}

/// Writes a game on a 3x2 board whose levels have these titles and tasks, and exports it.
fn publish<'a>(visitor: &'a mut Visitor, name: &str, levels: &[(&str, &str)]) -> &'a mut Visitor {
    let level = |(title, task): &(&str, &str)| format!("[[levels]]\ntitle = '{title}'\n{task}\n");
    let levels = String::from_iter(levels.iter().map(level));
    let file = format!("name = '{name}'\nboard = {{ width = 3, height = 2 }}\n{levels}");
    visitor.engine.write("game.toml", file);
    visitor.export("game.toml")
}

fn two_games_on_one_site_keep_their_own_progress(visitor: &mut Visitor) {
    let levels = [("Level 1", "distance = 2"), ("Level 2", "distance = 5")];
    publish(visitor.on_desktop(), "One", &levels).with_storage("{}").tap("#begin").win();
    visitor.sees("#message", "Level 1 passed");

    publish(visitor, "Two", &levels)
        .reload()
        .tap("#begin")
        .sees("#round", "^1/2")
        .tap("#open-levels");
    assert_eq!(visitor.sees("#levels .locked", "Level 2").stars(), ",");

    publish(visitor, "One", &levels)
        .reload()
        .tap("#begin")
        .sees("#round", "^2/2")
        .tap("#open-levels");
    assert_eq!(visitor.sees("#map-message", "1 of 2").stars(), "★★★,");
}

fn a_game_exported_again_with_a_new_level_changes_no_other(visitor: &mut Visitor) {
    let [first, new, second] = ["First", "New", "Second"].map(|title| (title, "distance = 9"));
    publish(visitor.on_desktop(), "Grows", &[first, second]).with_storage("{}").tap("#begin");
    let dealt = visitor.sees("#moves", "^0$").position();
    visitor.win().press("n").sees("#round", "^2/2");
    let in_hand = visitor.stir(true).sees("#moves", "^1$").position();

    publish(visitor, "Grows", &[new, first, second]).reload().tap("#begin").sees("#round", "^3/3");
    assert_eq!(visitor.sees("#moves", "^1$").position(), in_hand);
    assert_eq!(visitor.play_level(2).position(), dealt);
    assert_eq!(visitor.tap("#open-levels").sees("#map-message", "1 of 3").stars(), ",★★★,");
}

fn music_waits_for_a_touch_and_stays_muted(visitor: &mut Visitor) {
    // A test machine has no speakers, so only the requests can be seen.
    const LISTEN: &str = "(() => {
        const music = document.querySelector('audio');
        window.asked = [];
        for (const call of ['play', 'pause'])
            Object.getPrototypeOf(Object.getPrototypeOf(music))[call] = () => Promise.resolve(asked.push(call));
        return music.loop && music.paused;
    })()";
    visitor.engine.write("hum.wav", WAV);
    visitor.engine.write("hum.toml", "board = { width = 2, height = 2 }\nlook.music = 'hum.wav'");
    assert_eq!(visitor.on_desktop().visit("hum.toml").eval(LISTEN), true);
    visitor
        .tap("#begin")
        .until("asked.at(-1) === 'play'")
        .tap("#mute")
        .until("asked.at(-1) === 'pause'");
    visitor.reload().eval(LISTEN);
    assert_eq!(
        visitor.tap("#begin").stir(true).until("asked.length > 0").eval("asked.includes('play')"),
        false
    );
}

fn a_game_speaks_its_language_and_lays_out_from_the_right(visitor: &mut Visitor) {
    let file = |top: &str| format!("{top}\nboard = {{ width = 3, height = 2 }}");
    visitor.engine.write("words.toml", file("language = 'ru'"));
    visitor
        .on_phone()
        .visit("words.toml")
        .play_level(2)
        .sees("#message", "2 хода")
        .play_level(5)
        .sees("#message", "5 ходов");

    visitor.engine.write("words.toml", file("language = 'he'\nlook.words = { undo = 'בטל' }"));
    let left_of = |one: &str, other: &str| {
        format!(
            "document.querySelector('{one}').getBoundingClientRect().x < document.querySelector('{other}').getBoundingClientRect().x"
        )
    };
    visitor.visit("words.toml").sees("#undo", "בטל").until(&left_of("#undo", "#hint")).win();
    visitor.on_desktop().press("l ArrowLeft").sees("#levels [aria-current=true]", "^3");
}

fn a_game_in_runs_to_a_partial_goal_is_reviewed_and_copied(visitor: &mut Visitor) {
    let tokens = "goal = '? ? r/? ? ?'\nstart = 'a r _/a a a'\nmetric = 'run'";
    visitor
        .engine
        .write("door.toml", format!("[board]\nwidth = 3\nheight = 2\n[tokens]\n{tokens}"));
    visitor
        .on_phone()
        .visit("door.toml")
        .sees("#goal", r"\?")
        .tap("#goal")
        .sees(".any", "")
        .tap("#goal");
    assert_eq!([visitor.count("#goal .token"), visitor.count(".any, .unwanted")], [1, 0]);
    visitor
        .touch("C1 A1")
        .sees("#moves", "^2$")
        .touch("C1 C2 B2")
        .sees("#message", r"Solved in 5 moves \(0:\d\d\.\d\d\)");
    visitor
        .tap("#review")
        .sees("#message", "Turn 1 cost 2 extra moves .1 of 2.")
        .sees(".arrow", "");
    visitor
        .tap("#next")
        .sees("#message", "Turn 2 cost")
        .tap("#back")
        .tap("#copy")
        .sees("#transcript", "^a r _/a a a\n");
}

fn the_bundled_game_shows_its_chapters_its_stars_and_par_in_the_place_of_the_minimum(
    visitor: &mut Visitor,
) {
    visitor.on_phone().visit("orrery").tap("#begin").sees("#chapter", "Wheels");
    visitor.sees("#minimum-title", "Par").puzzle =
        Puzzle::parse("[board]\nwidth=2\nheight=2").unwrap();
    visitor.touch("B1-B2").sees("#message", "★★★").tap("#open-levels");
    visitor.sees("#star-total", "★ 3/144").sees(".chapter", "^Wheels★ 3/15$");
    visitor.on_desktop().press("ArrowDown").sees("#map-message", "Level 7 ");
}

fn shuffles_fill_a_table_of_times(visitor: &mut Visitor) {
    visitor.on_phone().visit("2x2 --levels 1").tap("#open-levels").tap("#shuffle");
    for _ in 0..5 {
        visitor.win().press("n");
    }
    visitor.sees("#times-strip", r"Avg of 50:\d\d\.\d\d").tap("#times-strip");
    visitor.sees("#time-summary", "Single").sees("#time-list", "★");
    assert_eq!(visitor.count("#time-list tbody tr"), 5);
}

fn long_titles_and_texts_are_shown_whole(visitor: &mut Visitor) {
    let (name, text) = ("A very long name ".repeat(3), "And so the story goes on. ".repeat(14));
    let level = format!("[[levels]]\ntitle = '{name}{name}'\ntext = '{text}'\ndistance = 2");
    let file = format!("name = '{name}'\nboard = {{ width = 3, height = 2 }}\n{level}");
    visitor.engine.write("long.toml", file);
    visitor.on_phone().visit("long.toml").tap("#begin").until(
        "[...document.querySelectorAll('h1, #about, #talk')].every((own) =>
            own.scrollHeight <= own.clientHeight + 4 && own.scrollWidth <= own.clientWidth)",
    );
}

in_every_browser! {
    the_bundled_game_shows_its_chapters_its_stars_and_par_in_the_place_of_the_minimum,
    shuffles_fill_a_table_of_times,
    long_titles_and_texts_are_shown_whole,
    two_boards_are_played_to_the_ending_and_a_new_version_keeps_the_progress,
    two_games_on_one_site_keep_their_own_progress,
    a_game_exported_again_with_a_new_level_changes_no_other,
    music_waits_for_a_touch_and_stays_muted,
    a_game_speaks_its_language_and_lays_out_from_the_right,
    a_game_in_runs_to_a_partial_goal_is_reviewed_and_copied,
}
