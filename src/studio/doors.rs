//! The screens on which the studio opens. Their pictures are drawn when the studio is written, so a
//! browser shows them before it has compiled the module.

use std::io::{self, Write};

use super::Draft;
use crate::host::Limits;
use crate::look::{Asset, Look};
use crate::page::embed;
use crate::puzzle::{Game, Puzzle};
use crate::report::TourQuestion;
use crate::view::markup::Escaped;
use crate::view::svg::Picture;

/// Writes `html/doors.html`. A slot there is `gallery`, or a kind of picture and the name of its puzzle.
pub(super) fn write(out: &mut dyn Write) -> io::Result<()> {
    let mut count = 0;
    embed::fill(out, include_str!("html/doors.html"), |out, slot| {
        let puzzle = match slot.split_once(' ') {
            None => return write_gallery(out),
            Some(("bundled", name)) => Puzzle::bundled(name),
            Some(("starter", kind)) => {
                Draft::starter(kind, kind).and_then(|draft| Puzzle::parse(draft.text()))
            }
            Some(("shuffled", name)) => shuffled(name),
            Some(("photo", name)) => shuffled(name).and_then(|puzzle| with_scenery(&puzzle)),
            Some(_) => unreachable!("doors.html has an unknown slot"),
        };
        count += 1;
        out.write_all(
            picture(&puzzle.map_err(io::Error::other)?, &format!("door{count}"))?.as_bytes(),
        )
    })
}

/// A button for each bundled puzzle. Whole games come first.
fn write_gallery(out: &mut dyn Write) -> io::Result<()> {
    let named = |name| Some((name, Puzzle::bundled(name).ok()?));
    let mut puzzles = Vec::from_iter(Puzzle::bundled_names().filter_map(named));
    puzzles.sort_by_key(|(_, puzzle)| (puzzle.look().cover.is_none(), !puzzle.has_levels()));
    for (name, puzzle) in puzzles {
        let picture = match &puzzle.look().cover {
            Some(cover) => {
                format!(r#"<img alt="" src="{}">"#, cover.address().map_err(io::Error::other)?)
            }
            None => picture(&puzzle, &format!("gallery-{name}"))?,
        };
        writeln!(
            out,
            r#"<button type="button" class="card" value="{name}"><span class="art" aria-hidden="true">{picture}</span><b>{}</b><small>{}</small></button>"#,
            Escaped(&puzzle.name()),
            Escaped(puzzle.description().unwrap_or_default())
        )?;
    }
    Ok(())
}

/// What a player first sees of `puzzle`. A board to tour that has no clues is shown with a tour.
fn picture(puzzle: &Puzzle, id: &str) -> io::Result<String> {
    if puzzle.game() == Game::Slide {
        return Picture::Position(puzzle.start().unwrap_or(puzzle.goal()), &[]).inline(puzzle, id);
    }
    let problem = TourQuestion::default().problem(puzzle).ok();
    let tour = problem
        .filter(|_| puzzle.tour().given.is_none())
        .and_then(|problem| problem.find(None, &Limits::default()).found());
    tour.as_ref()
        .map_or(Picture::of_clues(puzzle), |tour| Picture::of_tour(puzzle, tour))
        .inline(puzzle, id)
}

fn shuffled(name: &str) -> crate::error::Result<Puzzle> {
    let puzzle = Puzzle::bundled(name)?;
    Ok(puzzle.starting_from(puzzle.shuffles(1)?.next().expect("shuffles never end")))
}

fn with_scenery(puzzle: &Puzzle) -> crate::error::Result<Puzzle> {
    let image = Asset::image(include_bytes!("html/scenery.svg"), "scenery.svg")?;
    Ok(puzzle.with_look(Look { image: Some(image), ..puzzle.look().clone() }))
}
