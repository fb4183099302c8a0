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
    let stars = "[...document.querySelectorAll('#levels button')].map((level) => level.dataset.stars).join()";
    assert_eq!(visitor.sees("#map-message", "3 of 4").eval(stars), ",★★★,★★☆,★★★");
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
        .sees("#message", r"Solved in 5 moves and 0:\d\d\.\d\d");
    visitor.tap("#review").sees("#message", "Move 1 lost 2 moves .1 of 2.").sees(".arrow", "");
    visitor
        .tap("#next")
        .sees("#message", "Move 2 lost")
        .tap("#back")
        .tap("#copy")
        .sees("#transcript", "^a r _/a a a\n");
}

in_every_browser! {
    two_boards_are_played_to_the_ending_and_a_new_version_keeps_the_progress,
    music_waits_for_a_touch_and_stays_muted,
    a_game_speaks_its_language_and_lays_out_from_the_right,
    a_game_in_runs_to_a_partial_goal_is_reviewed_and_copied,
}
