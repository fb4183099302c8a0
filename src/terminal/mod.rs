//! The game in the terminal: it draws and reads input, and leaves the rules to [`crate::play`].
//!
//! A [`screen::Screen`] runs one scene at a time: the chooser, the map of levels, a sliding game or
//! a tour. Each scene ends by naming a [`Route`] to the next.

mod adviser;
mod autoplay;
mod chooser;
mod draw;
mod guide;
mod input;
mod job;
mod level_map;
mod saves;
mod screen;
mod session;
mod sliding;
mod table;
mod touring;

use std::io;

use chooser::Chooser;
use level_map::LevelMap;
use screen::Screen;
pub(crate) use session::{Route, Session, Settings};
use sliding::Sliding;
use touring::Touring;

use crate::Puzzle;

/// Plays from `first`, or else from the chooser, until the player quits. What they should know
/// about their saves is added to `warnings`, to be told once the terminal is theirs again.
pub(crate) fn play(
    mut first: Option<(Session, Route)>,
    settings: &Settings,
    warnings: &mut Vec<String>,
) -> io::Result<()> {
    let mut screen = Screen::open()?;
    let mut last: Option<Puzzle> = None;
    loop {
        let (mut session, route) = match first.take() {
            Some(first) => first,
            None => {
                let Some(puzzle) = screen.run(Chooser::new(last.as_ref()))? else { break };
                let tour = settings.is_tour(&puzzle).then(|| puzzle.tour().clone());
                let mut session = Session::new(&puzzle, tour, None, settings);
                let route = session.latest();
                (session, route)
            }
        };
        let goes_on = follow(&mut screen, &mut session, route);
        last = Some(session.puzzle.clone());
        warnings.extend(session.saves.into_warnings());
        if !goes_on? {
            break;
        }
    }
    screen.close();
    Ok(())
}

/// Runs the scenes of one puzzle. Returns whether the player wants another.
fn follow(screen: &mut Screen, session: &mut Session, mut route: Route) -> io::Result<bool> {
    loop {
        let next = match route {
            Route::Chooser => return Ok(true),
            Route::Levels => screen.run(LevelMap::new(session, None))?,
            Route::Level(level) => screen.run(LevelMap::new(session, Some(level)))?,
            Route::Slide(deal) => screen.run(Sliding::new(session, *deal))?,
            Route::Tour => screen.run(Touring::new(session))?,
        };
        let Some(next) = next else { return Ok(false) };
        route = next;
    }
}
