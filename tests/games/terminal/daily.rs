//! A daily puzzle, in two time zones whose dates always differ.

use super::screen::Terminal;
use crate::common::Engine;

#[test]
fn the_local_date_chooses_the_day_and_its_game_is_kept() {
    let engine = Engine::new();
    let args = ["3x2", "--daily", "--seed", "4"];
    let mut west = Terminal::with_variable(&engine, &args, "TZ", "WEST+12");
    west.shows("Streak: 0").lacks("solve").press("h").shows("(hinted)");
    let day = west.between("3x2 · ", "\n");
    west.quit();

    let mut east = Terminal::with_variable(&engine, &args, "TZ", "EAST-12");
    east.shows("Streak: 0").lacks(day.trim()).press("l").shows("Today's puzzle is waiting");
    east.press("\x1b[D")
        .press("\r")
        .shows(day.trim())
        .shows("(hinted)")
        .shows("A new day has begun");
    east.press("p++++").shows("does not count").press("k").shows("Your result is copied");
    east.press("o").shows("Moves: 0").lacks("waiting").quit();
}
