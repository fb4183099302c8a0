//! Four arrow keys for the six directions of hexagons.
//!
//! Among flat-topped hexagons, Left could mean up-left or down-left. If only one of the two moves a token,
//! it means that one. Otherwise a second arrow, Up or Down, says which.

use movegraph::Direction::{self, *};
use movegraph::play::Session;

/// What an arrow key comes to.
pub(crate) enum Arrow {
    Goes(Direction),
    /// It needs a second arrow.
    Waits,
}

/// The two second arrows that can follow `first`, each with the direction that they make together.
pub(crate) fn seconds(first: Direction) -> Option<[(Direction, Direction); 2]> {
    match first {
        West => Some([(North, NorthWest), (South, SouthWest)]),
        East => Some([(North, NorthEast), (South, SouthEast)]),
        North => Some([(West, NorthWest), (East, NorthEast)]),
        South => Some([(West, SouthWest), (East, SouthEast)]),
        _ => None,
    }
}

/// What `arrow` means in `session`, after any arrow that was `waiting` for a second.
pub(crate) fn resolve(session: &Session, waiting: Option<Direction>, arrow: Direction) -> Arrow {
    let mut completions = waiting.and_then(seconds).into_iter().flatten();
    if let Some((_, slant)) = completions.find(|&(second, _)| second == arrow) {
        return Arrow::Goes(slant);
    }
    let geometry = session.puzzle().board().geometry();
    let has = |direction: Direction| geometry.directions().any(|own| own == direction);
    let slants = seconds(arrow).map(|pair| pair.map(|(_, slant)| slant));
    match slants.filter(|slants| !has(arrow) && has(slants[0])) {
        Some([a, b]) if session.can_steer(a) && session.can_steer(b) => Arrow::Waits,
        Some(slants) => {
            Arrow::Goes(slants.into_iter().find(|&slant| session.can_steer(slant)).unwrap_or(arrow))
        }
        None => Arrow::Goes(arrow),
    }
}
