//! A line among waypoints. The usual board has one answer, which runs up and down its columns:
//!
//! ```text
//! 3   1 3 _
//! 2   _ _ _
//! 1   2 _ 4
//!     A B C
//! ```

use movegraph::Direction::{East, North, NorthWest, South, SouthEast, West};
use movegraph::Puzzle;
use movegraph::play::Command::*;
use movegraph::play::{Command, Content, Mark, Message, Played, Refusal};
use movegraph::words::Phrasebook;

use super::player::{Player, Store};

const USUAL: &str = "1 3 _/_ _ _/2 _ 4";

fn puzzle(board: &str, waypoints: &str) -> Puzzle {
    Puzzle::parse(&format!("game = 'tour'\n[board]\n{board}\n[tour]\nwaypoints = '{waypoints}'"))
        .unwrap()
}

fn square(waypoints: &str) -> Player {
    Player::of(puzzle("width = 3\nheight = 3", waypoints), |_, _| ())
}

impl Player {
    /// The names of the line's cells.
    fn line(&self) -> String {
        let Played::Line(cells) = self.game().played else { panic!("there are no waypoints") };
        let board = self.session.puzzle().board();
        Vec::from_iter(cells.into_iter().map(|cell| board.name(cell))).join(" ")
    }

    fn is_told(&self) -> String {
        let telling = self.session.narrator(&Phrasebook::default()).game(&self.game());
        format!("{} {}", telling.headline, telling.remark).trim_end().to_owned()
    }
}

#[test]
fn each_refused_move_is_explained_and_changes_nothing() {
    let mut player = square(&format!("{USUAL} walls B2-C2"));
    let mut refusal = |command: Command| {
        let before = player.line();
        let message = player.send(command).game().message;
        let Message::Refused(refusal) = message else { return None };
        assert_eq!(player.line(), before);
        Some(refusal)
    };
    let cell = |name: &str| square(USUAL).cell(name);
    assert_eq!(refusal(Pick(cell("B2"))), Some(Refusal::NotFirst));
    assert_eq!(refusal(Pick(cell("A3"))), None);
    assert_eq!(refusal(Go(East)), Some(Refusal::OutOfTurn { next: 2 }));
    assert_eq!(refusal(Go(North)), Some(Refusal::NoMove));
    assert_eq!(refusal(Pick(cell("C2"))), Some(Refusal::NoMove));
    assert_eq!([South, South, East, North].map(|way| refusal(Go(way))), [None; 4]);
    assert_eq!(refusal(Go(West)), Some(Refusal::Visited));
    for command in [Go(East), Pick(cell("C2")), Trace(cell("C2"))] {
        assert_eq!(refusal(command), Some(Refusal::Wall));
    }
    assert_eq!(player.send(Go(North)).game().message, Message::DrawLine { next: Some(4) });
}

#[test]
fn the_line_stops_on_the_last_number_and_tells_what_is_left_over() {
    let mut player = square("1 _ 2/_ _ _/_ _ _");
    player.on(Pick, "A3 C3");
    assert_eq!(player.game().message, Message::CellsLeftOver { left: 6 });
    assert_eq!(player.send(Go(South)).game().message, Message::Refused(Refusal::PastLast));
    assert_eq!(player.send(Go(West)).line(), "A3 B3");
}

#[test]
fn going_back_rubs_out_and_a_pick_cuts_back() {
    let mut player = square(USUAL);
    assert_eq!(player.on(Pick, "A3").on(Trace, "A2 A1 B1 B2 B1").line(), "A3 A2 A1 B1");
    assert_eq!(player.view("A1").content, Content::Waypoint(2));
    assert!(player.view("A2").can_drag && !player.view("C3").can_drag);
    assert_eq!(player.on(Pick, "A2").line(), "A3 A2");
    assert_eq!(player.game().message, Message::DrawLine { next: Some(2) });
    assert_eq!(player.send(Redo).send(Redo).send(Undo).line(), "A3 A2 A1");
}

#[test]
fn a_quick_stroke_skips_no_cell_on_its_way_out_or_back() {
    let mut player = square(USUAL);
    assert_eq!(player.on(Pick, "A3").on(Trace, "A1").line(), "A3 A2 A1");
    assert_eq!(player.on(Trace, "B2").line(), "A3 A2 A1 B1 B2", "it cuts the free corner");
    assert_eq!(player.on(Trace, "A1 A3").line(), "A3");
    player.on(Trace, "B1");
    assert_eq!(player.line(), "A3", "that cell is too far to tell the way");
    let Message::Victory(victory) = player.on(Trace, "A1 B1 B3 C2 C1").game().message else {
        panic!("{}", player.line());
    };
    assert!(!victory.is_closed && player.game().line.len() == 8);
}

#[test]
fn a_hint_gives_its_reason_or_the_cell_to_go_back_to() {
    let mut player = square(USUAL);
    assert_eq!(player.send(Hint).answer_all().view("A3").mark, Some(Mark::Hint));
    player.on(Pick, "A3").send(Hint).answer_all();
    assert_eq!(
        player.is_told(),
        "Go to the marked cell: the line has no other way on. → would join 1 to 3."
    );
    assert_eq!(player.view("A2").mark, Some(Mark::Hint));

    player.on(Pick, "A2 B2 B1").send(Hint).answer_all();
    assert_eq!(player.game().message, Message::CutBack { cell: player.cell("A2") });
    let next = player.on(Pick, "A2").answer_all().game().message;
    assert!(matches!(next, Message::LeadOn { cell, .. } if cell == player.cell("A1")), "{next:?}");
    player.on(Pick, "B2").solve();
    assert_eq!(player.line(), "A3 A2 A1 B1 B2 B3 C3 C2 C1");
}

#[test]
fn hexagons_have_their_letters_and_a_knight_has_a_cursor() {
    let mut player = Player::of(puzzle("grid = 'hex'\nradius = 1", "1 _/_ 2 _/_ _"), |_, _| ());
    assert_eq!(Command::of_key('c', player.session.sliding()), Some(Go(SouthEast)));
    assert_eq!(player.send(Go(East)).send(Go(SouthEast)).game().moves, 3);
    assert_eq!(player.send(Go(NorthWest)).game().moves, 2);

    let board = "width = 4\nheight = 3\nmoves = 'knight'";
    let mut player = Player::of(puzzle(board, "1 _ _ _/_ _ _ 2/_ _ _ _"), |_, _| ());
    player.on(Pick, "A3").on(Trace, "B3 B2");
    assert_eq!(player.game().message, Message::DrawLine { next: Some(2) });
    assert_eq!(player.view("C2").mark, Some(Mark::Target));
    assert_eq!(player.on(Trace, "C2").send(Go(West)).game().cursor, Some(player.cell("B2")));
    assert_eq!(player.line(), "A3 C2");
}

#[test]
fn levels_with_walls_of_their_own_are_saved_and_earn_stars() {
    let level =
        |wall: &str| format!("[[levels]]\nwaypoints = '1 _ _/_ _ _/_ _ 2'\nwalls = [{wall}]\n");
    let file = ["['A3', 'A2']", "['A3', 'B3']"].map(level).concat();
    let game = Puzzle::parse(&format!("game = 'tour'\n[board]\nwidth = 3\nheight = 3\n{file}"));
    let (game, mut store) = (game.unwrap(), Store::default());
    let stars = |player: &Player| match player.game().message {
        Message::Victory(victory) => victory.level.unwrap().stars,
        _ => None,
    };
    store.play(&game, |player| {
        assert_eq!(player.send(Go(South)).game().message, Message::Refused(Refusal::Wall));
        assert_eq!(stars(player.on(Trace, "C3 C2 A2 A1 C1")), Some(3));
        assert_eq!(player.send(Confirm).send(Go(South)).line(), "A3 A2");
    });
    store.play(&game, |player| {
        assert_eq!((player.game().level, player.line().as_str()), (Some(2), "A3 A2"));
        player.solve();
        assert_eq!(
            (stars(player), player.line().as_str()),
            (Some(1), "A3 A2 A1 B1 B2 B3 C3 C2 C1")
        );
    });
}
