//! A daily page, under a clock that the test sets.

use crate::visitor::Visitor;

/// Makes the page's local time whatever is stored under `clock`.
const CLOCK: &str = "<head><script>
    Date = class extends Date { constructor() { super(localStorage.clock); } };
</script>";

/// Exports a daily page, and opens it at a local `time`.
fn publish<'a>(visitor: &'a mut Visitor, args: &str, time: &str) -> &'a mut Visitor {
    let page = visitor.export(args).engine.read("page.html");
    visitor.engine.write("page.html", page.replacen("<head>", CLOCK, 1));
    visitor.with_storage(&format!("{{ clock: '{time}', published: Date.now() }}"))
}

/// Sets the clock to so many `days` from that of the export, at this `time` of day.
fn set_clock<'a>(visitor: &'a mut Visitor, days: i32, time: &str) -> &'a mut Visitor {
    visitor.eval(&format!(
        "(() => {{
            const date = new (Object.getPrototypeOf(Date))(Number(localStorage.published));
            date.setDate(date.getDate() + {days});
            localStorage.clock = date.toDateString() + ' {time}';
        }})()"
    ));
    visitor
}

fn three_days_are_played_across_a_midnight_and_keep_the_streak(visitor: &mut Visitor) {
    publish(visitor.on_phone(), "3x2 --daily --days 5", "2001-01-01T12:00");
    visitor.sees("#day-news", "The first puzzle is on");

    set_clock(visitor, 0, "09:00").reload().sees("#round", "^0$").sees("#guide", "until the board");
    assert_eq!(visitor.count("#solve"), 0);
    visitor.win().sees("#round", "^1$").sees("#share-line", r"^3x2 · \w+ \d+ .* moves · no hints$");
    visitor.tap("#share").sees("#remark", "Your result is copied");

    // The second day is begun before midnight, and finished after it.
    set_clock(visitor, 1, "23:59:50")
        .reload()
        .sees("#moves", "^0$")
        .stir(true)
        .sees("#moves", "^1$");
    let (day, position) = (visitor.text("#day"), visitor.position());
    set_clock(visitor, 2, "00:00:10").sees("#day-news", "A new day has begun").sees("#solve", "");
    assert_eq!((visitor.text("#day"), visitor.position()), (day.clone(), position));
    visitor.win().sees("#round", "^2$");

    visitor.tap("#today").sees("#moves", "^0$");
    assert_ne!(visitor.text("#day"), day);
    visitor.win().sees("#remark", "Streak: 3 days");
    visitor.reload().sees("#map-message", "Streak: 3 days").sees("#map-share-line", "no hints");
    assert_eq!([visitor.count("#levels button"), visitor.count("#levels .passed")], [10, 3]);

    set_clock(visitor, 9, "12:00").sees("#day-news", "The last puzzle was on");
    visitor
        .tap("#levels :nth-child(12)")
        .sees("#solve", "")
        .win()
        .sees("#remark", "does not count");
}

fn days_of_invented_blocks_share_one_picture_and_are_each_drawn(visitor: &mut Visitor) {
    let tokens = "blocks = 'free'\nstart = 'AAB/CD./...'\ngoal = '???/???/?AA'";
    visitor
        .engine
        .write("tray.toml", format!("board = {{ width = 3, height = 3 }}\n[tokens]\n{tokens}"));
    publish(visitor.on_desktop(), "tray.toml --daily --days 1", "9000-01-01T12:00");
    assert_eq!(visitor.count("template[data-game]"), 1);
    for day in 1..=3 {
        visitor.tap(&format!("#levels :nth-child({day})")).sees("#moves", "^0$").until(
            "JSON.parse(document.querySelector('#data').textContent).boards[document.body.dataset.board].sharedBlocks.length
                === new Set([...document.querySelectorAll('#stage .block:not(.unwanted)')].map((block) => block.getAttribute('transform'))).size",
        );
        visitor.press("p + + + +").sees("#share-line", "with hints · solved late").tap("#onward");
    }
}

in_every_browser! {
    three_days_are_played_across_a_midnight_and_keep_the_streak,
    days_of_invented_blocks_share_one_picture_and_are_each_drawn,
}
