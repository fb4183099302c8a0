//! Plays the compass puzzle to victory by its hints, and writes the game as an animated picture.
//!
//!     cargo run --no-default-features --example play > game.svg

use std::error::Error;
use std::io;

use movegraph::play::{Command, Frame, Message, Options, Played, Searcher, Session};
use movegraph::view::svg::Picture;
use movegraph::{Limits, Puzzle};

fn main() -> Result<(), Box<dyn Error>> {
    let puzzle = Puzzle::bundled("hex")?;
    let mut options = Options::new(&puzzle);
    options.seed = movegraph::host::fresh_seed();
    let mut session = Session::new(&puzzle, options)?;
    let searcher = Searcher::new(&puzzle).with_cache(None);
    let clock = Limits::default().start();

    let game = loop {
        // A front end would run these on another thread, and go on drawing.
        while let Some(search) = session.searches().pop() {
            session.answer(searcher.run(search, &Limits::default()));
        }
        let Frame::Game(game) = session.frame() else { return Err("no game is open".into()) };
        let command = match game.message {
            Message::Victory(_) => break game,
            Message::Slide { slide, .. } => Command::Pick(slide.from),
            Message::NoHint | Message::Unsolvable(_) => return Err("there is no hint".into()),
            _ => Command::Hint,
        };
        session.handle(command, clock.elapsed());
    };

    let Played::Slides { start, slides } = &game.played else { return Err("it is a tour".into()) };
    eprintln!("won {} in {} moves", puzzle.write_position(start), slides.len());
    Picture::Position(start, slides).write(&mut io::stdout().lock(), &puzzle)?;
    Ok(())
}
