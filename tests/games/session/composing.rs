//! An author's campaign, from one version to the next.

use std::collections::HashSet;

use movegraph::levels::Composition;
use movegraph::play::*;
use movegraph::{Limits, Puzzle};

use super::player::Player;

/// A game called `name` of these levels, with what is `stored`, if anything is.
fn version(name: &str, levels: &[&str], stored: &[u8]) -> Player {
    let levels = String::from_iter(levels.iter().map(|level| format!("[[levels]]\n{level}\n")));
    let puzzle =
        Puzzle::parse(&format!("name = '{name}'\nboard = {{ width = 3, height = 2 }}\n{levels}"))
            .unwrap();
    Player::of(puzzle, |puzzle, options| {
        options.composition = Composition::of(puzzle, &Limits::default()).unwrap().found();
        options.opening = Opening::Continue;
        if !stored.is_empty() {
            options.save.insert(Save::new(puzzle, None)).load(stored).unwrap();
        }
    })
}

#[test]
fn a_level_that_asks_for_the_same_as_another_has_its_own_progress() {
    let mut first = version("Pond", &["title = 'Old'\ndistance = 8"], &[]);
    first.win();
    for (name, levels, stars) in [
        ("Pond", ["title = 'New'\ndistance = 8", "title = 'Old'\ndistance = 8"], [0, 3]),
        ("Lake", ["title = 'Old'\ndistance = 9", "distance = 2"], [3, 0]),
        ("Pond", ["distance = 2", "title = 'Renamed'\ndistance = 8"], [0, 3]),
    ] {
        assert_eq!(
            version(name, &levels, &first.export()).send(Command::Levels).map().stars,
            stars,
            "{levels:?}"
        );
    }
}

#[test]
fn levels_at_one_distance_differ_and_so_do_seeds() {
    let (mut player, mut starts) = (version("Pond", &["distance = 8"; 5], &[]), HashSet::new());
    for _ in 0..5 {
        assert!(starts.insert(format!("{:?}", player.game().played)));
        player.win();
        player.send(Command::Confirm);
    }
    let start = |seed| {
        format!(
            "{:?}",
            version("Pond", &[&format!("distance = 8\nseed = {seed}")], &[]).game().played
        )
    };
    assert_eq!(HashSet::<String>::from_iter((0..5).map(start)).len(), 5);
}
