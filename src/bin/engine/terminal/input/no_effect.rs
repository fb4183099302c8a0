//! Says why a key did nothing. The session decides that it does nothing; this only finds the words.

use movegraph::Cell;
use movegraph::play::{Command, Content, GameFrame, Message, Narrator, Played};

use super::keys;

/// Whether the player can see no difference between two frames, apart from the clock and a cursor that has gone.
pub(crate) fn looks_the_same(before: &GameFrame, after: &GameFrame) -> bool {
    let mut after = after.clone();
    after.time = before.time;
    after.cursor = after.cursor.or(before.cursor);
    after == *before
}

/// Whether the board takes no moves, because it is won or shows the goal.
pub(crate) fn is_at_rest(frame: &GameFrame) -> bool {
    use Message::*;
    matches!(frame.message, Victory(_) | Reviewing | Flawless { .. } | Loss { .. } | Goal)
}

/// Why `command` left `frame` as it was, unless the screen already tells.
pub(crate) fn reason(narrator: Narrator, frame: &GameFrame, command: Command) -> Option<String> {
    use Command::*;
    let slides = matches!(frame.played, Played::Slides { .. });
    let key = match command {
        Back | HideCursor | PointAt(_) | Trace(_) | Today => return None,
        Copy if is_at_rest(frame) => return None,
        _ if matches!(frame.message, Message::Victory(_)) => "already_won",
        _ if is_at_rest(frame) => "no_key",
        Autoplay | Step if narrator.daily.is_some_and(|daily| !daily.can_solve) => "not_until_over",
        Hint | Autoplay | Step => return None,
        Faster | Slower if matches!(frame.message, Message::Autoplay { .. }) => return None,
        // The session itself explains what a line among waypoints may not do.
        Go(_) | Pick(_) | Confirm if matches!(frame.played, Played::Line(_)) => return None,
        Go(direction) if keys::arrows_steer(narrator.puzzle, frame) => {
            let key = if frame.cursor.is_some() { "chosen_cannot_go" } else { "cannot_go" };
            return Some(narrator.words.say(key, &[("arrow", &direction.arrow())]));
        }
        Go(_) => "at_the_edge",
        Next | Previous => "no_other_choice",
        Pick(cell) => return of_pick(narrator, frame, cell),
        Confirm => return of_pick(narrator, frame, frame.cursor?),
        Undo => "nothing_to_undo",
        Erase if frame.pencil.is_none() => "nothing_to_undo",
        Erase | Digit(_) if frame.pencil.is_some() => "choose_own_cell",
        Redo => "nothing_to_redo",
        Retry | Shuffle if !slides || command == Retry => "at_the_start",
        Review | Copy if slides => "not_until_won",
        _ => "no_key",
    };
    Some(narrator.words.get(key).to_owned())
}

fn of_pick(narrator: Narrator, frame: &GameFrame, cell: Cell) -> Option<String> {
    let key = match (&frame.played, frame.cells.get(cell.index())?.content) {
        (_, Content::Token { token, .. }) => {
            let label = narrator.puzzle.label(token);
            return Some(narrator.words.say("cannot_move", &[("label", &label)]));
        }
        (Played::Slides { .. }, _) => "pick_a_token",
        (Played::Path(_), Content::Visited(_)) => "already_visited",
        (Played::Path(_), _) => "pick_a_marked_cell",
        _ => return None,
    };
    Some(narrator.words.get(key).to_owned())
}
