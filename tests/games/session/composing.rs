//! An author's campaign, from one version to the next.

use std::collections::HashSet;

use movegraph::levels::Campaign;
use movegraph::play::Command::*;
use movegraph::play::{Content, Frame, Message, Opening, SaveFault};
use movegraph::{Limits, Puzzle};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};

use super::player::{Player, Store};

const POND: &str = "name = 'Pond'";
const NEAR: &str = "position = '1 2 3/4 _ 5'";
const FAR: &str = "position = '4 1 2/5 _ 3'";
const EASY: &str = "puzzle = 'king'\ngrade = 'easy'";

/// A game with these top-level keys, and these titles and tasks.
fn game(top: &str, levels: &[(&str, &str)]) -> Puzzle {
    let level = |(title, task): &(&str, &str)| format!("[[levels]]\ntitle = '{title}'\n{task}\n");
    let levels = String::from_iter(levels.iter().map(level));
    let king = "puzzles.king.board = { width = 4, height = 4, moves = 'king' }";
    Puzzle::parse(&format!("{top}\nboard = {{ width = 3, height = 2 }}\n{king}\n{levels}")).unwrap()
}

fn stars(store: &mut Store, puzzle: &Puzzle) -> Vec<u8> {
    store.play(puzzle, |player| player.send(Levels).map().stars)
}

/// What each level of `puzzle` deals.
fn deals(puzzle: &Puzzle) -> Vec<String> {
    let campaign = Campaign::of(puzzle, &Limits::default()).unwrap().found().unwrap();
    let mut clues = campaign.clues().into_iter();
    let deals = campaign.levels().iter().map(|level| match level.problems().next() {
        Some(problem) => puzzle.write_position(&problem.position),
        None => format!("{:?}", clues.next().unwrap().given),
    });
    deals.collect()
}

#[test]
fn a_game_is_known_by_its_id_or_else_by_its_name_and_author() {
    let (by_ann, with_id) = ("name = 'Pond'\nauthor = 'Ann'", "name = 'Pond'\nid = 'one'");
    for (first, second, is_the_same) in [
        (POND, POND, true),
        (POND, "name = 'Lake'", false),
        (by_ann, "name = 'Pond'\nauthor = 'Bo'", false),
        (with_id, "name = 'Lake'\nauthor = 'Bo'\nid = 'one'", true),
        (with_id, "name = 'Pond'\nid = 'two'", false),
        (POND, with_id, true),
        ("", "", true),
    ] {
        let mut store = Store::default();
        store.play(&game(first, &[("Level 1", NEAR)]), Player::win);
        let found = stars(&mut store, &game(second, &[("Level 1", NEAR)]));
        assert_eq!(found, [if is_the_same { 3 } else { 0 }], "{first}, then {second}");
    }
}

#[test]
fn games_that_state_no_identity_do_not_pass_each_others_levels() {
    let (mut store, [one, two]) =
        (Store::default(), [NEAR, FAR].map(|task| game("", &[("Level 1", task)])));
    store.play(&one, Player::win);
    assert_eq!([stars(&mut store, &two), stars(&mut store, &one)], [[0], [3]]);
}

#[test]
fn the_task_decides_before_the_title() {
    for (levels, expected) in [
        (&[("Level 1", "distance = 2"), ("Level 2", NEAR), ("Level 3", FAR)][..], &[0, 3, 0][..]),
        (&[("Level 1", FAR)], &[0]),
        (&[("Level 1", FAR), ("Level 2", NEAR)], &[0, 3]),
        (&[("Level 1", "distance = 2"), ("Level 2", FAR)], &[3, 0]),
    ] {
        let mut store = Store::default();
        store.play(&game(POND, &[("Level 1", NEAR), ("Level 2", FAR)]), Player::win);
        assert_eq!(stars(&mut store, &game(POND, levels)), expected, "{levels:?}");
    }
}

#[test]
fn a_second_level_of_one_kind_takes_nothing_from_the_first() {
    for task in ["distance = 4", EASY] {
        let [old, both] =
            [&[("Old", task)][..], &[("New", task), ("Old", task)]].map(|own| game(POND, own));
        let dealt = deals(&both);
        assert!(dealt[1] == deals(&old)[0] && dealt[0] != dealt[1], "{task}");
    }
    let mut store = Store::default();
    store.play(&game(POND, &[("Old", "distance = 4")]), Player::win);
    let both = game(POND, &[("New", "distance = 4"), ("Old", "distance = 4")]);
    let has_best = [1, 2].map(|level| {
        let map = store.play(&both, |player| player.send(Levels).send(PointAtLevel(level)).map());
        matches!(map.message, Message::Task { best: Some(_), .. })
    });
    assert_eq!(has_best, [false, true]);
}

#[test]
fn levels_at_one_distance_differ_and_so_do_seeds() {
    let twins = deals(&game(POND, &[("", "distance = 8"); 5]));
    assert_eq!(HashSet::<String>::from_iter(twins).len(), 5);
    let seeded = (0..5).map(|seed| format!("puzzle = 'eight'\ndistance = 8\nseed = {seed}"));
    let seeded = seeded.flat_map(|task| deals(&game(POND, &[("", &task)])));
    assert_eq!(HashSet::<String>::from_iter(seeded).len(), 5);
}

#[test]
fn a_game_in_hand_keeps_its_puzzle_and_its_par_when_its_level_is_edited() {
    let mut store = Store::default();
    let in_hand = store.play(&game(POND, &[("Gate", FAR)]), |player| player.stir().game());
    store.play(&game(POND, &[("Gate", NEAR)]), |player| {
        assert_eq!(player.game().played, in_hand.played);
        let result = player.send(Undo).win().level.unwrap();
        assert_eq!((result.par, result.stars), (Some(5), Some(3)));
        assert_eq!(player.send(Levels).map().message, Message::Task { moves: 1, best: None });
    });

    // A game that was only looked at gives way to the new puzzle.
    let mut store = Store::default();
    store.play(&game(POND, &[("Gate", FAR)]), |_| ());
    let edited = store.play(&game(POND, &[("Gate", NEAR)]), |player| player.game());
    assert_eq!(edited.message, Message::Task { moves: 1, best: None });
}

#[test]
fn a_game_outlasts_a_change_of_its_own_board() {
    let file = |width: usize| {
        let level = "[[levels]]\npuzzle = '2x2'\nposition = '1 2/_ 3'";
        Puzzle::parse(&format!("id = 'x'\nboard = {{ width = {width}, height = 2 }}\n{level}"))
            .unwrap()
    };
    let mut store = Store::default();
    store.play(&file(3), |player| {
        player.win();
        player.send(Levels).send(FreePlay).stir();
    });
    assert_eq!(stars(&mut store, &file(4)), [3]);
}

#[test]
fn another_games_progress_is_not_imported() {
    let [pond, lake] = [POND, "name = 'Lake'"].map(|top| game(top, &[("Level 1", NEAR)]));
    let exported = Store::default().play(&pond, Player::export);
    let imported = Store::default().play(&lake, |player| player.session.import(&exported));
    assert_eq!(imported, Err(SaveFault::Foreign));
}

#[test]
fn a_par_that_is_not_proven_is_not_told_as_the_minimum() {
    let wide = Puzzle::new(movegraph::Board::rectangle(7, 7, "adjacent").unwrap());
    let shuffle = wide.write_position(&wide.shuffles(1).unwrap().next().unwrap());
    let puzzle =
        game(POND, &[("Deep", &format!("puzzle = '7x7'\nposition = '{shuffle}'\npass = 'any'"))]);
    // With no time at all, only the quick method answers.
    let campaign = Campaign::of(&puzzle, &Limits::default().time(Default::default())).unwrap();
    let player = Player::of(puzzle, |_, options| {
        (options.campaign, options.opening) = (campaign.found(), Opening::Continue);
    });
    assert!(matches!(player.game().message, Message::Par { par, .. } if !par.is_proven));
    assert!(matches!(player.game().minimum, Some(movegraph::play::Minimum::Bounded { .. })));
}

/// What the test knows of a level.
struct Known {
    title: String,
    task: &'static str,
    stars: u8,
    in_hand: Option<Vec<Content>>,
}

#[derive(Clone, Copy, Debug)]
enum Edit {
    Add(&'static str),
    Insert(&'static str),
    Move(Index),
    Retitle,
    Remove,
}

fn edit() -> impl Strategy<Value = Edit> {
    let task = || prop::sample::select(vec![FAR, "distance = 10", "distance = 13", EASY]);
    prop_oneof![
        task().prop_map(Edit::Add),
        task().prop_map(Edit::Insert),
        any::<Index>().prop_map(Edit::Move),
        Just(Edit::Retitle),
        Just(Edit::Remove),
    ]
}

fn board(player: &Player) -> Vec<Content> {
    player.game().cells.iter().map(|cell| cell.content).collect()
}

/// Wins the level on the screen, or else makes a move in it, and notes that in `known`.
fn play(player: &mut Player, known: &mut Known, wins: bool) {
    player.send(Retry);
    let victory = match (known.task == EASY, wins) {
        (true, true) => player.solve(),
        (false, true) => player.win(),
        (true, false) => return known.in_hand = Some(board(player.step())),
        (false, false) => return known.in_hand = Some(board(player.stir())),
    };
    (known.stars, known.in_hand) = (known.stars.max(victory.level.unwrap().stars.unwrap()), None);
}

proptest! {
    #![proptest_config(Config {
        cases: 12,
        rng_seed: RngSeed::Fixed(22),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn no_edit_changes_another_levels_puzzle_stars_or_game_in_hand(
        steps in prop::collection::vec((edit(), any::<Index>(), any::<Index>(), any::<bool>()), 12),
    ) {
        let (mut store, mut levels) = (Store::default(), Vec::<Known>::new());
        for (step, (edit, at, played, wins)) in steps.into_iter().enumerate() {
            let title = format!("Level of step {step}");
            let new = |task| Known { title: title.clone(), task, stars: 0, in_hand: None };
            let at = at.index(levels.len().max(1));
            match edit {
                Edit::Add(task) => levels.push(new(task)),
                Edit::Insert(task) => levels.insert(at, new(task)),
                _ if levels.len() < 2 => levels.push(new(EASY)),
                Edit::Move(to) => {
                    let level = levels.remove(at);
                    levels.insert(to.index(levels.len() + 1), level);
                }
                Edit::Retitle => levels[at].title = title,
                Edit::Remove => drop(levels.remove(at)),
            }
            let written = Vec::from_iter(levels.iter().map(|level| (level.title.as_str(), level.task)));
            let puzzle = game(POND, &written);

            // Each level deals what it would alone, unless by chance an earlier level has that.
            let dealt = deals(&puzzle);
            for (index, &level) in written.iter().enumerate() {
                let alone = deals(&game(POND, &[level])).remove(0);
                prop_assert!(dealt[index] == alone || dealt[..index].contains(&alone));
                prop_assert!(level.1 == FAR || !dealt[..index].contains(&dealt[index]));
            }
            store.play(&puzzle, |player| {
                assert!(player.send(Levels).map().stars.iter().eq(levels.iter().map(|own| &own.stars)));
                for (number, level) in (1..).zip(&levels) {
                    let is_resumed = match player.send(Levels).send(PlayLevel(number)).session.frame() {
                        Frame::Game(game) => game.message == Message::Resumed,
                        _ => false,
                    };
                    assert_eq!(is_resumed.then(|| board(player)), level.in_hand);
                }
                let index = played.index(levels.len());
                if let Frame::Game(_) = player.send(Levels).send(PlayLevel(index + 1)).session.frame() {
                    play(player, &mut levels[index], wins);
                }
            });
        }
    }
}
