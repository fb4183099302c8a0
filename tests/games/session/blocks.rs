//! Sliding blocks, and tokens of one cell that are dragged.

use movegraph::Direction::{East, South, West};
use movegraph::play::Command::*;
use movegraph::play::*;
use movegraph::words::Phrasebook;
use movegraph::{Metric, Puzzle};

use super::player::{Player, Store};

fn puzzle(start: &str, goal: &str, rest: &str) -> Puzzle {
    let (width, height) =
        (start.split('/').next().unwrap().split(' ').count(), start.split('/').count());
    let board = format!("[board]\nwidth = {width}\nheight = {height}");
    let tokens = format!("[tokens]\nblocks = 'free'\nstart = '{start}'\ngoal = '{goal}'");
    Puzzle::parse(&format!("{board}\n{tokens}\n{rest}")).unwrap()
}

/// A reaches its goal in one drag, round a corner.
fn bend() -> Player {
    Player::of(puzzle("A x B/_ _ _", "? ? ?/? ? A", ""), |_, _| {})
}

fn klotski() -> Player {
    Player::new("klotski", |_, _| {})
}

impl Player {
    fn headline(&self) -> String {
        self.session.narrator(&Phrasebook::default()).game(&self.game()).headline
    }

    fn marked(&self, mark: Mark) -> Vec<String> {
        let (board, cells) = (self.session.puzzle().board(), self.game().cells);
        let marked = board.cells().filter(|cell| cells[cell.index()].mark == Some(mark));
        marked.map(|cell| board.name(cell).to_string()).collect()
    }

    /// The slides made, and the moves that they count for.
    fn counts(&self) -> (usize, usize) {
        (self.game().played.count(), self.game().moves)
    }
}

#[test]
fn a_hint_tells_the_whole_drag_takes_the_cursor_and_stays_while_it_is_followed() {
    let mut player = bend();
    player.on(PointAt, "C2").send(Hint).answer_all();
    assert_eq!(player.headline(), "Move A ↓ → →");
    assert_eq!(player.marked(Mark::Hint), ["A2", "C1"]);
    assert_eq!(player.send(Go(South)).headline(), "Move A → →");
    player.send(Go(East)).send(Go(East));
    assert!(player.headline().starts_with("Solved in 1 move"));
    assert_eq!(player.session.transcript().unwrap(), "A x B/_ _ _\nA down 1 right 2\n");

    let mut player = bend();
    player.send(Hint).answer_all().on(PointAt, "C2").send(Go(South)).answer_all();
    assert_eq!((player.game().route, player.marked(Mark::Hint)), (vec![], vec![]));
}

#[test]
fn a_pick_holds_a_block_until_a_place_is_picked() {
    let mut player = klotski();
    player.on(Pick, "B2");
    assert_eq!(
        (player.marked(Mark::Current), player.marked(Mark::Target).join(" ")),
        (vec!["B2".into()], "B1 C1".into())
    );
    assert!(player.headline().contains("the block moves onto it"));
    assert_eq!(player.on(Pick, "C1").counts(), (2, 1));
    assert_eq!(player.send(Undo).counts(), (0, 0));
    assert_eq!(player.send(Redo).counts(), (2, 1));
}

#[test]
fn a_traced_block_follows_by_the_cell_that_was_gripped_and_stops_where_it_is_blocked() {
    let mut player =
        Player::of(puzzle("A A _ _ B/_ x x x x", "? ? ? ? ?/B ? ? ? ?", ""), |_, _| {});
    assert_eq!(player.on(PointAt, "A2").on(Trace, "B2").counts(), (1, 1));
    assert_eq!(player.on(Trace, "E2").counts(), (2, 1));
    assert_eq!(player.on(Trace, "A2").counts(), (0, 0));
    assert_eq!(player.on(PointAt, "B2").on(Trace, "B2").counts(), (0, 0));
    assert_eq!(player.on(Trace, "C2").counts(), (1, 1));
}

#[test]
fn one_search_serves_a_whole_shortest_solution_of_klotski() {
    let mut player = klotski();
    player.answer_all();
    for left in (1..=81).rev() {
        assert_eq!(player.game().minimum, Some(Minimum::Exactly(left)));
        assert_eq!(player.send(Step).wait(0).game().moves, 82 - left);
    }
    assert!(player.headline().starts_with("Solved in 81 moves"));
}

#[test]
fn a_review_shows_the_better_drag_and_where_it_ends() {
    let mut player = bend();
    player.on(PointAt, "C2").send(Go(South)).on(PointAt, "A2").send(Go(South));
    player.on(PointAt, "C1").on(Trace, "C2").on(PointAt, "A1").on(Trace, "C1");
    assert_eq!(player.game().moves, 4);
    player.send(Review).answer_all();
    assert!(player.headline().ends_with("better to slide the A ↓ → →"), "{}", player.headline());
    assert_eq!(player.marked(Mark::Hint), ["A2", "C1"]);
    assert_eq!(player.marked(Mark::Current), ["C2"]);
}

#[test]
fn a_start_that_cannot_be_solved_says_so_wherever_its_blocks_go() {
    let mut player = Player::of(puzzle("A A B/x x _/x x _", "B ? ?/? ? ?/? ? ?", ""), |_, _| {});
    for _ in 0..2 {
        assert_eq!(player.game().minimum, Some(Minimum::Unsolvable));
        assert!(player.headline().starts_with("This cannot be solved"));
        player.send(Hint).send(Autoplay).wait(0).send(Go(South));
    }
    assert_eq!(player.counts(), (2, 1));
    assert_eq!(player.send(Retry).game().minimum, Some(Minimum::Unsolvable));
}

#[test]
fn drags_come_back_after_a_restart() {
    let (mut store, puzzle) = (Store::default(), Puzzle::bundled("klotski").unwrap());
    let before = store
        .play(&puzzle, |player| player.on(Pick, "B2 C1").on(PointAt, "C2").send(Go(West)).game());
    store.play(&puzzle, |player| {
        assert_eq!(
            (player.game().played, player.game().message),
            (before.played, Message::Resumed)
        );
        assert_eq!(player.send(Undo).counts(), (2, 1));
        assert_eq!(player.send(Redo).send(Levels).session.overview().other_games[0].moves, 2);
    });
}

#[test]
fn shuffles_and_levels_by_distance_keep_the_blocks_whole() {
    let mut player = Player::of(puzzle("A A B/C _ _/_ _ _", "? ? ?/? ? ?/? A A", ""), |_, _| {});
    let start = player.game().cells;
    assert!((0..3).any(|_| player.send(Shuffle).game().cells != start));
    assert_eq!(player.solve().level, None);
    player.send(Levels).answer_all().send(PlayLevel(2)).answer_all();
    assert_eq!(player.game().minimum, Some(Minimum::Exactly(2)));
    assert!(player.solve().level.unwrap().is_passed);
}

#[test]
fn levels_with_the_same_shapes_under_other_labels_each_get_their_own_hints() {
    let levels = ["B C C/A _ _", "A B B/C _ _", "B B A/C _ _"]
        .map(|start| format!("[[levels]]\nposition = '{start}'"));
    let game = puzzle("A _ _/B C C", "? ? ?/? ? A", &levels.join("\n"));
    Store::default().play(&game, |player| {
        for level in 1..=3 {
            assert_eq!(player.game().level, Some(level));
            // Off the stored solution, only a search can tell the minimum.
            let slides = player.game().slides;
            let minima = slides.iter().map(|&slide| {
                let minimum = player.send(Slide(slide)).answer_all().game().minimum;
                player.send(Retry);
                minimum
            });
            assert!(
                Vec::from_iter(minima)
                    .iter()
                    .flatten()
                    .all(|minimum| matches!(minimum, Minimum::Exactly(_)))
            );
            player.solve();
            player.send(Confirm);
        }
    });
}

#[test]
fn the_first_levels_of_traffic_are_won_in_their_par_and_resumed() {
    let (mut store, traffic) = (Store::default(), Puzzle::bundled("traffic").unwrap());
    let before = store.play(&traffic, |player| {
        let result = player.solve().level.unwrap();
        assert_eq!((result.is_passed, result.par), (true, Some(player.game().moves)));
        player.send(Confirm).step().game()
    });
    let after = store.play(&traffic, |player| player.game());
    assert_eq!((after.level, after.cells, after.moves), (Some(2), before.cells, 1));
}

#[test]
fn knights_are_dragged_several_leaps_in_one_move() {
    let guarini = Puzzle::bundled("guarini").unwrap();
    for (metric, fewest, rule) in
        [(Metric::Drag, 7, "A whole drag"), (Metric::Straight, 16, "A straight drag")]
    {
        let mut player = Player::of(guarini.clone().with_metric(metric), |_, _| {});
        assert!(player.session.narrator(&Phrasebook::default()).about(None).contains(rule));
        assert_eq!(player.answer_all().game().minimum, Some(Minimum::Exactly(fewest)));
        assert!(player.send(Hint).headline().ends_with("to the marked cell."));
        assert_eq!(player.marked(Mark::Hint).len(), 2);
        player.solve();
        assert_eq!(player.game().moves, fewest);
    }
}
