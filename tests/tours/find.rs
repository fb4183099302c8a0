//! Tours: found whenever one exists, refuted with a reason when none does, and completed.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use crate::common::Engine;
use movegraph::tour::{self, Request, Rule, Tour};
use movegraph::{Board, Cell, Limits, Outcome, Puzzle, Stop, TourRules};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

fn board(keys: &str) -> Board {
    Puzzle::parse(&format!("[board]\n{keys}")).unwrap().board().clone()
}

fn rectangle(width: usize, height: usize, moves: &str) -> Board {
    Board::rectangle(width, height, moves).unwrap()
}

fn graph(size: usize, edges: &[(usize, usize)]) -> Board {
    Board::from_edges(&(0..size).map(|cell| format!("v{cell}")).collect::<Vec<_>>(), edges).unwrap()
}

fn dice(seed: u64) -> impl FnMut(usize) -> usize {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    move |sides| (random.next_u64() % sides as u64) as usize
}

fn is_move(board: &Board, from: Cell, to: Cell) -> bool {
    board.neighbours(from).any(|cell| cell == to)
}

/// A request, kept in the open so that answers can be checked against it.
#[derive(Clone, Copy, Debug, Default)]
struct Ask {
    start: Option<Cell>,
    end: Option<Cell>,
    closed: bool,
}

const OPEN: Ask = Ask { start: None, end: None, closed: false };
const CLOSED: Ask = Ask { closed: true, ..OPEN };

impl Ask {
    fn named(board: &Board, start: &str, end: &str) -> Self {
        Self { start: board.cell(start).ok(), end: board.cell(end).ok(), closed: false }
    }

    fn request(self) -> Request {
        Request::default().start(self.start).end(self.end).closed(self.closed)
    }

    fn admits(self, board: &Board, cells: &[Cell]) -> bool {
        let (first, last) = (cells[0], cells[cells.len() - 1]);
        self.start.is_none_or(|start| start == first)
            && self.end.is_none_or(|end| end == last)
            && (!self.closed || (cells.len() > 2 && is_move(board, last, first)))
    }

    /// The cells of `tour`, once it is seen to be what was asked for.
    fn replay(self, board: &Board, tour: &Tour) -> Vec<Cell> {
        let cells: Vec<Cell> = tour.cells().collect();
        let mut sorted = cells.clone();
        sorted.sort_unstable();
        assert!(sorted.into_iter().eq(board.cells()));
        assert!(cells.windows(2).all(|step| is_move(board, step[0], step[1])));
        assert!(self.admits(board, &cells), "{self:?}");
        assert_eq!(tour.is_closed(), CLOSED.admits(board, &cells));
        cells
    }

    /// The tour, replayed, or the reason why there is none.
    fn find(self, board: &Board) -> Result<Vec<Cell>, String> {
        match tour::find(board, &self.request(), &Limits::default()) {
            Outcome::Found(tour) => Ok(self.replay(board, &tour)),
            Outcome::Impossible(reason) => Err(reason),
            Outcome::GaveUp(stop) => panic!("{stop}"),
        }
    }
}

/// Every directed tour, by plain backtracking.
fn all_tours(board: &Board) -> Vec<Vec<Cell>> {
    let (mut tours, mut paths): (_, Vec<Vec<Cell>>) =
        (Vec::new(), board.cells().map(|cell| vec![cell]).collect());
    while let Some(path) = paths.pop() {
        let onward = board.neighbours(path[path.len() - 1]).filter(|cell| !path.contains(cell));
        paths.extend(onward.map(|cell| [&path[..], &[cell]].concat()));
        tours.extend((path.len() == board.len()).then_some(path));
    }
    tours
}

/// Sparse graphs, a third of them two-coloured, and some small lattices.
fn small_boards() -> impl Iterator<Item = Board> {
    let random = (0..240).map(|seed| {
        let mut roll = dice(seed);
        let size = 1 + roll(11);
        let mut edges: Vec<_> =
            (1..size).map(|cell| (cell, cell - 1 - roll(cell.min(3)))).collect();
        edges.extend((0..roll(14)).map(|_| (roll(size), roll(size))));
        edges.retain(|(a, b)| seed % 3 > 0 || (a + b) % 2 == 1);
        graph(size, &edges)
    });
    let lattices = [
        (3, 4, "knight"),
        (3, 7, "knight"),
        (4, 4, "adjacent"),
        (3, 5, "adjacent"),
        (2, 6, "adjacent"),
        (3, 3, "king"),
    ];
    random.chain(lattices.map(|(width, height, moves)| rectangle(width, height, moves)))
}

#[test]
fn every_request_on_small_boards_agrees_with_backtracking() {
    for board in small_boards() {
        let mut tours = all_tours(&board);
        let mut seen = HashSet::new();
        tours.retain(|tour| seen.insert((tour[0], tour[tour.len() - 1])));
        let choices = || board.cells().map(Some).chain([None]);
        for (start, end) in choices().flat_map(|start| choices().map(move |end| (start, end))) {
            for ask in [false, true].map(|closed| Ask { start, end, closed }) {
                let exists = tours.iter().any(|tour| ask.admits(&board, tour));
                assert_eq!(
                    ask.find(&board).is_ok(),
                    exists,
                    "{ask:?} on {:?}",
                    board.edges().collect::<Vec<_>>()
                );
            }
        }
    }
}

#[test]
fn given_steps_and_prefixes_agree_with_backtracking() {
    let (mut roll, limits) = (dice(1), Limits::default());
    for board in small_boards() {
        let (tours, size) = (all_tours(&board), board.len());
        for _ in 0..12 {
            let mut model = tours
                .get(roll(tours.len() + 1))
                .cloned()
                .unwrap_or_else(|| board.cells().collect());
            if roll(3) == 0 {
                model.swap(roll(size), roll(size));
            }
            let ask =
                Ask { end: (roll(4) == 0).then(|| model[size - 1]), closed: roll(3) == 0, ..OPEN };
            let admitted = || tours.iter().filter(|tour| ask.admits(&board, tour));

            let prefix = &model[..roll(size + 1)];
            let found = tour::extend(&board, prefix, &ask.request(), &limits).found();
            assert_eq!(found.is_some(), admitted().any(|tour| tour.starts_with(prefix)));
            assert!(found.is_none_or(|tour| ask.replay(&board, &tour).starts_with(prefix)));

            let (mut given, share) = (vec![0; size], 1 + roll(5));
            (1..)
                .zip(&model)
                .filter(|_| roll(share) == 0)
                .for_each(|(step, cell)| given[cell.index()] = step);
            let fits = |tour: &[Cell]| {
                (1..).zip(tour).all(|(step, cell)| [0, step].contains(&given[cell.index()]))
            };
            let fitting = admitted().filter(|tour| fits(tour)).count();
            let found = tour::complete(&board, &given, &ask.request(), &limits).unwrap().found();
            assert_eq!(
                found.as_ref().map(|found| found.unique),
                (fitting > 0).then_some(Ok(fitting == 1)),
                "{given:?} {ask:?}"
            );
            assert!(found.is_none_or(|found| fits(&ask.replay(&board, &found.tour))));
        }
    }
}

#[test]
fn a_prefix_never_overrides_the_rules() {
    let (mut roll, mut verdicts) = (dice(2), [0; 2]);
    for board in small_boards() {
        let tours = all_tours(&board);
        for _ in 0..tours.len().min(12) {
            // The rules come from one tour and the prefix from another, so they often clash.
            let [model, walked] = [(); 2].map(|()| &tours[roll(tours.len())]);
            let prefix = &walked[..roll(board.len().min(4) + 1)];
            let mut given = vec![0; board.len()];
            let is_numbered = roll(2) == 0;
            for (step, cell) in (1..).zip(model).filter(|_| is_numbered && roll(4) == 0) {
                given[cell.index()] = step;
            }
            let ask = Ask { start: (roll(2) == 0).then(|| model[0]), closed: roll(4) == 0, ..OPEN };
            let mut rules = TourRules::default();
            (rules.start, rules.closed) = (ask.start, ask.closed);
            rules.given = is_numbered.then(|| given.clone());

            let fits = |tour: &[Cell]| {
                let agrees = |(step, cell): (u32, &Cell)| [0, step].contains(&given[cell.index()]);
                tour.starts_with(prefix) && ask.admits(&board, tour) && (1..).zip(tour).all(agrees)
            };
            let exists = tours.iter().any(|tour| fits(tour));
            match tour::solve(&board, &rules, prefix, None, &Limits::default()).unwrap() {
                Outcome::Found(tour) => assert!(fits(&ask.replay(&board, &tour))),
                other => assert!(!exists && matches!(other, Outcome::Impossible(_)), "{other:?}"),
            }
            verdicts[usize::from(exists)] += 1;
        }
    }
    assert!(verdicts.iter().all(|&count| count > 200), "{verdicts:?}");
}

#[test]
fn the_search_and_schwenks_theorem_agree() {
    for (short, long) in (1..=6).flat_map(|short| (short..=14).map(move |long| (short, long))) {
        let lattice = rectangle(long, short, "knight");
        let bare = graph(
            lattice.len(),
            &lattice.edges().map(|(a, b)| (a.index(), b.index())).collect::<Vec<_>>(),
        );
        assert_eq!(CLOSED.find(&bare).is_ok(), CLOSED.find(&lattice).is_ok(), "{long}x{short}");
        let has_none = (short < 3 && long > 1) || matches!((short, long), (3, 3 | 5 | 6) | (4, 4));
        assert_eq!(OPEN.find(&lattice).is_err(), has_none, "{long}x{short}");
    }
}

#[test]
fn theorems_about_rectangles_do_not_bind_those_with_extra_moves() {
    let odd = "width = 5\nheight = 5\nmoves = 'knight'";
    assert!(CLOSED.find(&board(odd)).is_err());
    for extra in ["wrap = 'both'", "links = [['A1', 'C3']]"] {
        assert!(CLOSED.find(&board(&format!("{odd}\n{extra}"))).is_ok(), "{extra}");
    }
}

#[test]
fn leapers_tour_the_squares_that_they_are_known_to() {
    for side in 2..=20 {
        let [giraffe, zebra] = ["giraffe", "zebra"].map(|moves| rectangle(side, side, moves));
        assert_eq!(OPEN.find(&giraffe).is_ok(), side >= 9 && side != 11, "{side}");
        assert_eq!(CLOSED.find(&giraffe).is_ok(), side >= 10 && side % 2 == 0, "{side}");
        assert_eq!(OPEN.find(&zebra).is_ok(), side == 10 || side >= 14, "{side}");
    }
    for radius in 2..=5 {
        let hexagon = board(&format!("grid = 'hex'\nradius = {radius}\nmoves = 'knight'"));
        assert_eq!(CLOSED.find(&hexagon).is_ok(), radius > 2);
    }
}

#[test]
fn narrow_boards_are_toured_from_every_start_that_can() {
    for (width, height) in [(40, 3), (30, 4), (21, 5), (8, 8)] {
        let board = rectangle(width, height, "knight");
        for start in board.cells() {
            let (x, y) = (start.index() % width, start.index() / width);
            let can =
                (height != 4 || y % 3 == 0) && (board.len().is_multiple_of(2) || (x + y) % 2 == 0);
            assert_eq!(Ask { start: Some(start), ..OPEN }.find(&board).is_ok(), can);
        }
    }
}

#[test]
fn each_kind_of_obstacle_is_named() {
    let bow_tie = graph(5, &[(0, 1), (1, 2), (2, 0), (2, 3), (3, 4), (4, 2)]);
    let net = graph(6, &[(0, 1), (1, 2), (2, 0), (0, 3), (1, 4), (2, 5)]);
    let theta = graph(5, &[(0, 1), (0, 2), (0, 3), (0, 4), (1, 2), (1, 3), (1, 4)]);
    let petersen = graph(
        10,
        &(0..5)
            .flat_map(|i| [(i, (i + 1) % 5), (i, i + 5), (i + 5, (i + 2) % 5 + 5)])
            .collect::<Vec<_>>(),
    );
    let strip = rectangle(5, 2, "king");
    let [odd, four, huge] =
        [(5, 5), (50, 4), (9999, 9999)].map(|(width, height)| rectangle(width, height, "knight"));
    for (board, ask, words) in [
        (&rectangle(3, 3, "knight"), OPEN, "disconnected"),
        (&rectangle(9999, 9999, "camel"), OPEN, "disconnected"),
        (&huge, CLOSED, "colours do not balance"),
        (&huge, Ask::named(&huge, "B1", ""), "B1 is on the wrong colour"),
        (&odd, Ask::named(&odd, "", "A2"), "A2 is on the wrong colour"),
        (&net, OPEN, "the dead end v3"),
        (&bow_tie, CLOSED, "way in is v2"),
        (&bow_tie, Ask::named(&bow_tie, "v2", ""), "way in is v2"),
        (&theta, CLOSED, "covered by separate cycles"),
        (&four, Ask::named(&four, "C2", ""), "leaves 51 pieces"),
        (&four, CLOSED, "Schwenk"),
        (&strip, Ask::named(&strip, "B1", "B2"), "both ends among them into at most 1"),
        (&petersen, CLOSED, "exhaustive"),
    ] {
        let reason = ask.find(board).unwrap_err();
        assert!(reason.contains(words), "{reason}");
    }
}

#[test]
fn large_lattices_are_toured_in_little_memory() {
    let line = |y: usize| {
        (0..250)
            .map(|x| if (x / 2, y) == (60, 90) { '.' } else { 'o' })
            .chain(['\n'])
            .collect::<String>()
    };
    for (keys, start, end) in [
        ("width = 240\nheight = 240\nmoves = 'knight'", "DD77", "K201"),
        ("width = 231\nheight = 243\nmoves = 'giraffe'", "DE77", "K201"),
        ("width = 251\nheight = 251\nmoves = 'knight'\nwrap = 'both'", "DD77", "K201"),
        ("width = 250\nheight = 250\nwalls = [['CA50', 'CA51']]", "A1", "A250"),
        ("grid = 'hex'\nradius = 200\nmoves = 'knight'", "GS201", "FA100"),
        ("grid = 'hex-flat'\nwidth = 250\nheight = 230", "DD77", "K201"),
        (
            &format!("moves = 'knight'\nmap = '''\n{}'''", (0..250).map(line).collect::<String>()),
            "DD77",
            "K201",
        ),
    ] {
        let (board, seed) = (board(keys), keys.len() as u64);
        // The general method alone would need several times as much.
        let limits = Limits::default().memory(40 * board.len() as u64);
        let closed = Ask { closed: !keys.contains("giraffe"), ..Ask::named(&board, start, "") };
        for ask in [closed, Ask::named(&board, "", end), Ask::named(&board, start, end)] {
            let outcome = tour::find(&board, &ask.request().seed(seed), &limits);
            let Outcome::Found(tour) = outcome else {
                panic!("{outcome:?} for {ask:?} on {keys:.60}")
            };
            ask.replay(&board, &tour);
        }
    }
}

#[test]
fn boards_with_holes_are_repaired() {
    let mut roll = dice(3);
    for moves in ["knight", "king", "adjacent"] {
        // Holes come in pairs, which keeps the colours in balance, and stay apart and off the rim.
        let mut lines = vec![vec![b'o'; 80]; 80];
        for (x, y) in (1..15).flat_map(|x| (1..15).map(move |y| (5 * x, 5 * y))) {
            lines[y + roll(2)][x + roll(2)..][..2].fill(if roll(2) == 0 { b'.' } else { b'o' });
        }
        let map = String::from_utf8(lines.join(&b'\n')).unwrap();
        assert!(
            CLOSED.find(&board(&format!("moves = '{moves}'\nmap = '''\n{map}\n'''"))).is_ok(),
            "{moves}"
        );
    }
}

#[test]
fn every_rule_takes_a_cell_with_the_fewest_exits_and_is_recovered_from() {
    let (board, limits) = (rectangle(9, 10, "knight"), Limits::default());
    let mut walks = HashSet::new();
    for &(name, rule) in Rule::NAMES {
        let request = Request::default().rule(rule).start(board.cell("D5").unwrap());
        let walk = tour::walk(&board, &request, &limits).unwrap();
        for at in 1..=walk.len() {
            let onward = |cell| board.neighbours(cell).filter(|near| !walk[..at].contains(near));
            let exits = |cell| {
                if rule == Rule::Static {
                    board.neighbours(cell).count()
                } else {
                    onward(cell).count()
                }
            };
            assert_eq!(
                walk.get(at).copied().map(exits),
                onward(walk[at - 1]).map(exits).min(),
                "{name}"
            );
        }
        assert!(walks.insert(walk), "{name}");
        OPEN.replay(&board, &tour::find(&board, &request, &limits).found().unwrap());
    }
}

#[test]
fn seeds_repeat_and_differ() {
    let cells = |board: &Board, seed: u64| {
        let request = CLOSED.request().start(board.cell("B3").unwrap()).seed(seed);
        tour::find(board, &request, &Limits::default())
            .found()
            .unwrap()
            .cells()
            .collect::<Vec<Cell>>()
    };
    for board in [8, 240].map(|side| rectangle(side, side, "knight")) {
        assert_eq!((0..8).map(|seed| cells(&board, seed % 4)).collect::<HashSet<_>>().len(), 4);
    }
    let board = rectangle(6, 6, "knight");
    let names: Vec<String> = cells(&board, 7).into_iter().map(|cell| board.name(cell)).collect();
    assert_eq!(
        names.join(" "),
        "B3 A1 C2 E1 F3 E5 C6 A5 C4 A3 B1 D2 F1 E3 F5 D6 B5 D4 \
         E6 C5 A6 B4 A2 C3 D1 F2 E4 F6 D5 B6 A4 B2 D3 F4 E2 C1"
    );
}

/// A fault in a heuristic costs only time, so no test of the answers sees it. These figures change
/// whenever a search does: look at the benchmark, and then pin the new ones.
#[test]
fn each_search_takes_its_pinned_course() {
    let checksum = |tour: Tour| {
        tour.cells().fold(0_u32, |sum, cell| sum.wrapping_mul(31).wrapping_add(cell.index() as u32))
    };
    let find = |board: Board, request: Request| {
        checksum(tour::find(&board, &request, &Limits::default()).found().unwrap())
    };
    let by_rule: Vec<u32> = Rule::NAMES
        .iter()
        .map(|&(_, rule)| find(rectangle(12, 13, "knight"), Request::default().rule(rule)))
        .collect();
    let by_local_search = find(rectangle(20, 20, "zebra"), CLOSED.request());
    let by_tiles = find(rectangle(240, 240, "knight"), CLOSED.request());

    let (board, limits) = (rectangle(13, 13, "king"), Limits::default());
    let model = tour::find(&board, &Request::default().seed(5), &limits).found().unwrap();
    let [by_clauses, by_negotiation] = [4, 12].map(|every| {
        let mut given = vec![0; board.len()];
        (1..).zip(model.cells()).step_by(every).for_each(|(step, cell)| given[cell.index()] = step);
        let completion = tour::complete(&board, &given, &Request::default(), &limits).unwrap();
        checksum(completion.found().unwrap().tour)
    });

    assert_eq!(by_rule, [3900080582, 1837528006, 1889861894, 2329845574, 4025875590]);
    assert_eq!([by_local_search, by_tiles], [4165822976, 2425624832]);
    assert_eq!([by_clauses, by_negotiation], [2208681010, 2557458632]);
}

#[test]
fn limits_give_up_with_the_longest_path() {
    let (board, request) = (rectangle(200, 200, "knight"), CLOSED.request().rule(Rule::Warnsdorff));
    let attempt = tour::attempt(&board, &request, &Limits::default().memory(1_500_000));
    assert!(matches!(attempt.outcome, Outcome::GaveUp(Stop::Memory { .. })));
    assert!(
        attempt.longest.len() > 1000
            && attempt.longest.windows(2).all(|step| is_move(&board, step[0], step[1]))
    );
    for (limits, stop) in [
        (Limits::default().time(Duration::ZERO), Stop::Time),
        (Limits::default().cancel(Arc::new(true.into())), Stop::Cancelled),
    ] {
        assert!(
            matches!(tour::find(&board, &request, &limits), Outcome::GaveUp(found) if found == stop)
        );
    }
}

#[test]
fn sparse_and_dense_clues_are_both_completed() {
    for (side, moves, every) in
        [(12, "king", 4), (12, "knight", 3), (12, "adjacent", 9), (30, "knight", 450)]
    {
        let (board, limits) = (rectangle(side, side, moves), Limits::default());
        let model = tour::find(&board, &Request::default().seed(5), &limits).found().unwrap();
        let mut given = vec![0; board.len()];
        (1..).zip(model.cells()).step_by(every).for_each(|(step, cell)| given[cell.index()] = step);
        let found =
            tour::complete(&board, &given, &Request::default(), &limits).unwrap().found().unwrap();
        let cells = OPEN.replay(&board, &found.tour);
        assert!(cells.into_iter().step_by(every).eq(model.cells().step_by(every)));
    }
    for given in [&[1, 0][..], &[1, 1, 0], &[4, 0, 0]] {
        assert!(
            tour::complete(
                &rectangle(3, 1, "adjacent"),
                given,
                &Request::default(),
                &Limits::default()
            )
            .is_err()
        );
    }
}

/// Progress tells the nodes of each turn of the searches. The first has 8, and later ones more.
#[test]
fn large_boards_with_few_clues_are_completed_twice_in_the_first_turn() {
    for (side, moves, every, ask) in [(15, "king", 15, OPEN), (14, "king", 9, CLOSED)] {
        let board = rectangle(side, side, moves);
        let model = tour::find(&board, &ask.request().seed(5), &Limits::default()).found().unwrap();
        let mut given = model.steps();
        given.iter_mut().filter(|step| **step % every != 4).for_each(|step| *step = 0);
        let limits = Limits::default().progress(|turn| assert_eq!(turn.done, 8));
        let found =
            tour::complete(&board, &given, &ask.request(), &limits).unwrap().found().unwrap();
        let tours = [found.tour, found.other.unwrap()];
        assert_ne!(ask.replay(&board, &tours[0]), ask.replay(&board, &tours[1]));
        for tour in tours {
            assert!(
                tour.steps().into_iter().zip(&given).all(|(step, clue)| [0, step].contains(clue))
            );
        }
    }
}

#[test]
fn the_command_prints_a_board_that_it_reads_back_and_checks() {
    let engine = Engine::new();
    let ran = engine.run(&["tour", "--start", "b3"]);
    let parts: Vec<&str> = ran.out.split("\n\n").collect();
    assert!(
        parts[0].contains("01") && parts[1].starts_with("B3 A1 ") && parts[2].contains("close"),
        "{ran:?}"
    );
    engine.write("right.txt", parts[0]);
    assert_eq!(engine.run(&["tour", "--given", "right.txt", "--json"]).json()["unique"], true);
    engine.write("wrong.txt", parts[0].replace("20", "x").replace("41", "20").replace('x', "41"));
    let ran = engine.run(&["tour", "--given", "wrong.txt"]);
    assert!(ran.code == 1 && ran.out.contains("step 20 is wrong"), "{ran:?}");
}

#[test]
fn the_command_tells_each_outcome_apart() {
    let engine = Engine::new();
    engine.write(
        "loop.toml",
        "[board]\nwidth = 5\nheight = 5\nmoves = 'knight'\n[tour]\nclosed = true\nstart = 'C3'",
    );
    for (line, code, words) in [
        ("hidato", 0, "No other fits"),
        ("3x3 --moves king --given 1,_,_,_,_,_,_,_,_", 0, "not unique"),
        ("3x3 --moves adjacent --given 1,_,_,_,_,_,_,_,3", 1, "more than 2 moves apart"),
        ("3x3 --moves adjacent --given 1,3,_,_,_,_,_,_,_", 1, "wrong colour"),
        ("loop.toml", 1, "impossible"),
        ("loop.toml --closed=false", 0, "from C3"),
        ("loop.toml --closed=false --start A1", 0, "from A1"),
        ("4x4 --greedy", 3, "dead end at"),
        ("--greedy --all-starts", 0, "from 64 of 64 starts"),
        ("5x5 --all-starts", 0, "from 13 of 25 starts"),
        ("300x300 --rule roth --memory 100K", 3, "--memory"),
        ("--start J9", 2, "J9"),
        ("--rule best", 2, "pohl"),
        ("hidato --greedy", 2, "given"),
    ] {
        let args: Vec<&str> = ["tour"].into_iter().chain(line.split(' ')).collect();
        let ran = engine.run(&args);
        assert!(
            ran.code == code && [&ran.out, &ran.err].iter().any(|text| text.contains(words)),
            "{line}: {ran:?}"
        );
    }
    assert_eq!(engine.run(&["tour", "300x300", "--closed", "--quiet"]).out.lines().count(), 1);
    let stuck = engine.run(&["tour", "4x4", "--greedy", "--json"]).json();
    assert_eq!(stuck["status"], "gave-up");
    assert_eq!(stuck["length"], stuck["path"].as_array().unwrap().len());
}
