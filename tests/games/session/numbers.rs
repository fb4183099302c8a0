//! Given steps, played as on paper. The board is `hidato`:
//!
//! ```text
//! 7     22  _ 32  _  _
//! 6   _  _ 18  _  _  _ 35
//! 5   _  _  _  _  _  _ 37
//! 4   1  _ 25     _  _  _
//! 3   6  _  _ 27  _ 39  _
//! 2   _  7  _  _ 12  _  _
//! 1      _  9 44  _  _
//!     A  B  C  D  E  F  G
//! ```

use movegraph::play::Command::*;
use movegraph::play::Content::{Empty, Fixed, Written};
use movegraph::play::{Conflict, Content, Message, Reason, Save};
use movegraph::{Direction, Puzzle};

use super::player::Player;

fn hidato() -> Player {
    Player::new("hidato", |_, _| ())
}

fn contents<const N: usize>(player: &Player, names: [&str; N]) -> [Content; N] {
    names.map(|name| player.view(name).content)
}

#[test]
fn a_count_goes_on_or_back_from_any_clue_and_through_those_in_its_way() {
    let mut player = hidato();
    player.on(Pick, "D1 E1 F1 F1");
    assert_eq!(contents(&player, ["D1", "E1", "F1"]), [Fixed(44), Written(43), Written(42)]);
    player.on(Pick, "D3").send(Reverse).on(Pick, "C3");
    assert_eq!(contents(&player, ["C3"]), [Written(26)]);
    assert_eq!(player.game().message, Message::CountOn { step: 24 });
    assert_eq!(player.on(Pick, "A3").game().message, Message::CountOn { step: 5 });
}

#[test]
fn a_line_writes_as_it_goes_passes_clues_and_is_drawn_back() {
    let mut player = hidato();
    player.on(Pick, "A3").on(Trace, "B2 B1 C1 C2 F7 D2");
    assert_eq!(
        contents(&player, ["B1", "C2", "F7", "D2"]),
        [Written(8), Written(10), Empty, Written(11)]
    );
    player.on(Trace, "C2 C3");
    assert_eq!(contents(&player, ["D2", "C3"]), [Empty, Written(11)]);
}

#[test]
fn any_number_goes_in_any_cell_and_conflicts_show_at_once() {
    let mut player = hidato();
    player.on(Pick, "G2").send(Digit(2));
    assert_eq!(player.game().message, Message::Conflict(Conflict::TooFar { steps: [1, 2] }));
    player.send(Digit(5));
    assert_eq!(player.game().message, Message::Conflict(Conflict::Twice { step: 25 }));
    assert_eq!(["G2", "C4", "A4"].map(|name| player.view(name).has_conflict), [true, true, false]);
    assert_eq!(contents(player.send(Undo), ["G2"]), [Empty], "two digits are one edit");

    player.send(Write(41)).send(Go(Direction::North)).send(Digit(4)).send(Digit(0));
    player.on(Pick, "G2").send(Erase).on(Pick, "A4").send(Erase).send(Write(2));
    assert_eq!(contents(&player, ["G2", "G3", "A4"]), [Empty, Written(40), Fixed(1)]);

    let stored = player.export();
    let resumed = Player::new("hidato", |puzzle, options| {
        options.save.insert(Save::new(puzzle, options)).load(&stored).unwrap();
    });
    assert_eq!(contents(&resumed, ["G2", "G3"]), [Empty, Written(40)]);
}

#[test]
fn hints_rub_out_what_is_wrong_and_deduce_all_the_rest() {
    let (mut player, mut rubbed_out) = (hidato(), Vec::new());
    player.on(Pick, "G2").send(Write(2));
    loop {
        match player.send(Hint).answer_all().game().message {
            Message::RubOut { cell, step } => {
                rubbed_out.push(step);
                player.send(Pick(cell)).send(Erase);
            }
            Message::Write { cell, step, reason } if reason != Reason::Choice => {
                assert_eq!(
                    player.send(Pick(cell)).game().cells[cell.index()].content,
                    Written(step)
                );
            }
            Message::Victory(_) => break,
            other => panic!("{other:?}"),
        }
    }
    assert_eq!((rubbed_out, player.game().line.len()), (vec![2], 43));
    let overview = player.session.overview();
    assert_eq!([overview.starts_toured, overview.starts_unaided], [1, 0]);
}

#[test]
fn rub_out_takes_the_number_that_the_hint_marks() {
    let hinted = || {
        let mut player = hidato();
        player.on(Pick, "G2").send(Write(2)).send(HideCursor).on(Pick, "F2").send(Write(42));
        let Message::RubOut { cell, .. } = player.send(Hint).answer_all().game().message else {
            panic!("there is nothing to rub out")
        };
        let other = if cell == player.cell("G2") { "F2" } else { "G2" };
        (player, cell.index(), other)
    };
    let (mut player, marked, other) = hinted();
    player.on(Pick, other).send(Hint).answer_all().send(Erase);
    assert!(player.game().cells[marked].content == Empty && player.view(other).content != Empty);

    let (mut player, marked, other) = hinted();
    player.on(Pick, other).send(Erase);
    assert!(player.game().cells[marked].content != Empty && player.view(other).content == Empty);
}

#[test]
fn a_path_that_an_earlier_release_saved_becomes_numbers() {
    let player = Player::new("hidato", |puzzle: &Puzzle, options| {
        let save = options.save.insert(Save::new(puzzle, options));
        let stored = serde_json::json!({
            "format": 1, "key": save.key(),
            "record": { "passed": [], "levels": {}, "shuffle": null, "start": null },
            "games": [{ "origin": "start", "start": "", "moves": [[19], [12], [13]], "millis": 9, "hinted": false }],
        });
        save.load(stored.to_string().as_bytes()).unwrap();
    });
    assert_eq!(contents(&player, ["A4", "A5", "B5"]), [Fixed(1), Written(2), Written(3)]);
}
