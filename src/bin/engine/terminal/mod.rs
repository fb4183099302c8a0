//! The game in the terminal. It draws a session's frames, forwards keys, runs the searches that the
//! session asks for, and keeps its save in a file. It holds no rule.

mod card;
mod chooser;
mod draw;
mod game;
mod help;
mod input;
mod jobs;
mod level_map;
mod player;
mod save_file;
mod screen;

use std::io;

use chooser::Chooser;
pub(crate) use jobs::SearchLimits;
use movegraph::levels::Campaign;
use movegraph::play::Options;
use movegraph::{Limits, Outcome, Puzzle};
use player::Player;
pub(crate) use player::{Leftovers, Opened};
use screen::Screen;

/// Plays from the session `first`, or else from the chooser, until the player quits. A chosen
/// puzzle is opened with `options_for` it. What the player should know about their saves, and any moves that
/// they copied, are added to `leftovers`, to be told once the terminal is theirs again.
pub(crate) fn play(
    mut first: Option<Opened>,
    options_for: impl Fn(&Puzzle) -> Options,
    limits: &SearchLimits,
    leftovers: &mut Leftovers,
) -> io::Result<()> {
    let mut screen = Screen::open()?;
    let mut last: Option<Puzzle> = None;
    loop {
        let opened = match first.take() {
            Some(opened) => opened,
            None => {
                let Some(puzzle) = screen.run(&mut Chooser::new(last.as_ref()))? else { break };
                // A bundled game's levels are proven at once, whatever a hint may take.
                let own = puzzle.has_levels().then(|| Campaign::of(&puzzle, &Limits::default()));
                let mut options = options_for(&puzzle);
                options.campaign =
                    own.transpose().map_err(io::Error::other)?.and_then(Outcome::found);
                Opened::new(&puzzle, options).map_err(io::Error::other)?
            }
        };
        let mut player = Player::new(opened, limits.clone(), screen.waker());
        let exit = screen.run(&mut player);
        last = Some(player.puzzle().clone());
        player.close(leftovers);
        if exit?.is_none() {
            break;
        }
    }
    screen.close();
    Ok(())
}
