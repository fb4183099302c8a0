//! Setting partly numbered boards: one answer each, an honest grade, and campaigns of them.

use std::collections::BTreeSet;
use std::time::Duration;

use crate::common::Engine;
use movegraph::levels::Campaign;
use movegraph::levels::clues::{Grade, Pattern, Setter, grade};
use movegraph::play::{
    Command, Content, Frame, GameFrame, LevelProgress, Message, Opening, Options, Save, Session,
};
use movegraph::tour::Symmetry;
use movegraph::{Board, BoardBuilder, Cell, Grid, Limits, Outcome, Puzzle, TourRules};

/// The completions of `given` that go on from `path`, by plain backtracking.
fn completions(board: &Board, given: &[u32], path: &mut Vec<Cell>) -> usize {
    let step = path.len() as u32 + 1;
    let wanted = if given.contains(&step) { step } else { 0 };
    let next: Vec<Cell> =
        path.last().map_or(board.cells().collect(), |&last| board.neighbours(last).collect());
    let mut found = usize::from(path.len() == board.len());
    for cell in next {
        if given[cell.index()] == wanted && !path.contains(&cell) {
            path.push(cell);
            found += completions(board, given, path);
            path.pop();
        }
    }
    found
}

#[test]
fn every_puzzle_has_one_answer_and_the_grade_that_was_asked_for() {
    let square = |side, moves| BoardBuilder::rectangle(Grid::Square, side, side).moves(moves);
    let boards = [
        square(4, "king"),
        square(6, "adjacent"),
        square(5, "knight"),
        BoardBuilder::hexagon(Grid::Hex, 2),
        square(3, "adjacent").depth(3),
    ];
    for board in boards.map(|builder| builder.build().unwrap()) {
        let (mut setter, limits) =
            (Setter::new(&board, &TourRules::default(), 1).unwrap(), Limits::default());
        let mut clue_counts = Vec::new();
        for &(_, wanted) in Grade::NAMES {
            let puzzles =
                Vec::from_iter((0..4).map(|_| setter.set(wanted, &limits).found().unwrap()));
            for clues in &puzzles {
                assert_eq!(
                    completions(&board, &clues.given, &mut Vec::new()),
                    1,
                    "{:?}",
                    clues.given
                );
                assert!(
                    clues
                        .given
                        .iter()
                        .zip(clues.tour.steps())
                        .all(|(&clue, step)| [0, step].contains(&clue))
                );
                assert_eq!(
                    grade(&board, &clues.given, &limits).unwrap(),
                    Outcome::Found(Some(wanted))
                );
            }
            assert_eq!(BTreeSet::from_iter(puzzles.iter().map(|clues| &clues.given)).len(), 4);
            clue_counts.push(
                puzzles.iter().flat_map(|clues| &clues.given).filter(|&&step| step > 0).count(),
            );
        }
        assert!(clue_counts[0] > clue_counts[2], "{clue_counts:?}");
    }
}

#[test]
fn deductions_finish_no_board_that_has_two_answers_or_none() {
    let board = Board::rectangle(3, 3, "king").unwrap();
    let mut graded = 0;
    for cells in 0..9_usize.pow(4) {
        let mut given = [0; 9];
        for (place, step) in (0..).zip([1, 4, 6, 9]) {
            given[cells / 9_usize.pow(place) % 9] = step;
        }
        if grade(&board, &given, &Limits::default()).unwrap() != Outcome::Found(None) {
            assert_eq!(completions(&board, &given, &mut Vec::new()), 1, "{given:?}");
            graded += 1;
        }
    }
    assert!(graded > 100, "{graded}");
}

#[test]
fn the_tours_keep_their_ends_and_do_not_hug_the_rim() {
    let (board, mut rules) = (Board::rectangle(8, 8, "king").unwrap(), TourRules::default());
    let is_on_rim = |cell: &Cell| board.neighbours(*cell).count() < 8;
    (rules.start, rules.closed) = (board.cell("A1").ok(), true);
    let (mut setter, mut early_on_rim) = (Setter::new(&board, &rules, 2).unwrap(), 0);
    for _ in 0..20 {
        let tour = setter.set(Grade::Easy, &Limits::default()).found().unwrap().tour;
        assert!(tour.is_closed() && tour.cells().next() == rules.start);
        early_on_rim += tour.cells().take(32).filter(is_on_rim).count();
    }
    // Half of the 28 cells of the rim come in the first half, where Warnsdorff's rule takes nearly all.
    assert!((20 * 11..20 * 17).contains(&early_on_rim), "{early_on_rim}");
}

/// A puzzle of each grade in `pattern`, once it is seen to have one answer and that grade. Each is the cells
/// that hold its clues.
fn clue_cells(board: &Board, pattern: &Pattern) -> Vec<Vec<bool>> {
    let (setter, limits) = (Setter::new(board, &TourRules::default(), 3), Limits::default());
    let mut setter = setter.unwrap().with_pattern(pattern).unwrap();
    let cells = |&(_, wanted): &(&str, Grade)| {
        let given = setter.set(wanted, &limits).found().unwrap().given;
        assert_eq!(completions(board, &given, &mut Vec::new()), 1, "{given:?}");
        assert_eq!(grade(board, &given, &limits).unwrap(), Outcome::Found(Some(wanted)));
        given.iter().map(|&step| step > 0).collect()
    };
    Grade::NAMES.iter().map(cells).collect()
}

#[test]
fn clues_in_a_pattern_keep_it_and_have_one_answer_and_their_grade() {
    let square = Board::rectangle(6, 6, "adjacent").unwrap();
    let hexagon = BoardBuilder::hexagon(Grid::Hex, 2).build().unwrap();
    for board in [&square, &hexagon] {
        for cells in clue_cells(board, &Pattern::Symmetric(Symmetry::Half)) {
            assert!(cells.iter().eq(cells.iter().rev()), "{cells:?}");
        }
    }
    for cells in clue_cells(&square, &Pattern::Symmetric(Symmetry::Mirror)) {
        assert!(cells.chunks(6).all(|row| row.iter().eq(row.iter().rev())), "{cells:?}");
    }
    let rim = Vec::from_iter(square.cells().map(|cell| square.neighbours(cell).count() < 4));
    assert_eq!(clue_cells(&square, &Pattern::Rim), vec![rim; 3]);
    let drawn = Pattern::read(&square, "x....x/.x..x./....../....../.x..x./x....x").unwrap();
    assert!(clue_cells(&square, &drawn).into_iter().all(|cells| Pattern::Drawn(cells) == drawn));
}

#[test]
fn a_pattern_that_allows_no_puzzle_is_explained() {
    let engine = Engine::new();
    for (call, code, words) in [
        ("3x3 --pattern .../.../...", 2, "fits backwards"),
        ("3x3 --pattern x../.x./..x", 2, "moves no clue"),
        ("2x4 --pattern rim", 2, "no cell to fill"),
        ("4x4 --wrap both --pattern rim", 2, "no rim"),
        ("4x3 --pattern quarter", 2, "to no cell"),
        ("3x3 --pattern x../..x", 2, "has 6 cells"),
        ("3x2 --pattern x./../.x", 2, "rows"),
        ("3x3 --pattern spiral", 2, "not a pattern"),
        ("4x3 --pattern x.../..../.... --grade easy", 3, "in that pattern"),
    ] {
        let ran = engine.shell(&format!("engine clues {call} --seed 1"));
        assert!(ran.code == code && ran.err.contains(words), "{call}: {ran:?}");
    }
}

#[test]
fn check_grades_given_clues_and_says_when_they_are_beyond_hard() {
    let engine = Engine::new();
    engine.shell("engine clues 5x5 --grade hard --seed 1 > hard");
    let clues = &engine.shell("engine check 5x5 --given hard --json").json()["clues"];
    assert_eq!((&clues["grade"], &clues["beyond_hard"]), (&"hard".into(), &false.into()));
    let call = "engine check 5x5 --given '_ 21 _ _ _/_ _ 25 _ 3/_ _ _ _ 6/_ 16 _ _ 1/_ _ 10 _ _'";
    assert!(engine.shell(call).out.contains("one, but beyond hard"));
    let clues = &engine.shell(&format!("{call} --json")).json()["clues"];
    assert_eq!((&clues["answers"], &clues["beyond_hard"]), (&"one".into(), &true.into()));
}

fn game(session: &Session) -> GameFrame {
    let Frame::Game(frame) = session.frame() else { panic!("the map is shown") };
    *frame
}

#[test]
fn a_campaign_rises_is_played_to_its_end_and_is_resumed() {
    let puzzle = Puzzle::new(Board::rectangle(4, 4, "king").unwrap());
    let (pack, _) =
        Campaign::by_grade(&puzzle, 4, 1, 0, &Limits::default()).unwrap().found().unwrap();
    let grades = Vec::from_iter(pack.levels().iter().map(|level| level.grade.unwrap()));
    assert_eq!(grades, [Grade::Easy, Grade::Easy, Grade::Medium, Grade::Hard]);
    let mut stored = None::<String>;
    let open = |stored: &Option<String>| {
        let mut options = Options::new(&puzzle);
        (options.tour, options.campaign, options.opening) =
            (Some(TourRules::default()), Some(pack.clone()), Opening::Continue);
        let save = options.save.insert(Save::new(&puzzle, &options));
        stored.iter().for_each(|json| save.load(json.as_bytes()).unwrap());
        Session::new(&puzzle, options).unwrap()
    };
    for (number, clues) in (1..).zip(pack.clues()) {
        // Each number is written in a session of its own.
        let missing =
            (1..).zip(clues.tour.cells()).filter(|(_, cell)| clues.given[cell.index()] == 0);
        let mut last = None;
        for (step, cell) in missing {
            let mut session = open(&stored);
            assert_eq!(
                (game(&session).level, game(&session).cells[cell.index()].content),
                (Some(number), Content::Empty)
            );
            for command in [Command::HideCursor, Command::Pick(cell), Command::Write(step)] {
                session.handle(command, Duration::ZERO);
            }
            session.flush(Duration::ZERO);
            (stored, last) = (Some(session.save().export()), Some(game(&session).message));
        }
        let Some(Message::Victory(victory)) = last else { panic!("{last:?}") };
        let result = victory.level.unwrap();
        assert_eq!(
            (result.is_passed, result.stars, result.ends_campaign),
            (true, Some(3), number == 4)
        );
    }
    let Frame::Levels(map) = open(&stored).frame() else { panic!("the campaign is not done") };
    assert_eq!(map.levels, [LevelProgress::Passed; 4]);
}

#[test]
fn the_commands_set_check_print_and_export_puzzles() {
    let engine = Engine::new();
    let made = engine.shell("engine clues 5x5 --grade hard --count 3 --seed 1 | tee week");
    assert_eq!((made.code, made.out.lines().count()), (0, 3));
    let file = |given: &str| {
        format!("board = {{ width = 5, height = 5, moves = 'king' }}\ntour.given = '{given}'")
    };
    for (given, answers, grade) in [
        (made.out.lines().next().unwrap(), "one", "hard".into()),
        ("A1 B2", "several", serde_json::Value::Null),
        ("A1 C1", "none", serde_json::Value::Null),
    ] {
        engine.write("own.toml", file(given));
        let clues = &engine.run(&["check", "own.toml", "--json"]).json()["clues"];
        assert_eq!((&clues["answers"], &clues["grade"]), (&answers.into(), &grade));
    }
    let numbers = |call: &str| engine.shell(call).out.matches("<text").count() - 3;
    let clues = made.out.split([' ', '/', '\n']).filter(|word| word.parse::<u32>().is_ok()).count();
    assert_eq!(numbers("engine render 5x5 --sheet week --theme print"), clues);
    assert_eq!(numbers("engine render 5x5 --sheet week --theme print --answers"), 75);
    let sheet = engine.shell("engine render 5x5 --sheet - --theme print < week").out;
    for svg in [&sheet, &engine.shell("engine render 5x5 --sheet week --answers").out] {
        let groups = svg.lines().filter(|line| line.starts_with(r#"<g class="rings""#));
        assert_eq!(Vec::from_iter(groups.map(|rings| rings.matches('M').count())), [2, 2, 2]);
    }
    assert_eq!(
        sheet.matches("=\"#").count(),
        sheet.matches("=\"#000000").count() + sheet.matches("=\"#ffffff").count()
    );

    assert_eq!(
        engine.shell("engine levels 5x5 --game tour --levels 3 --count 1 -o pack.json").code,
        0
    );
    assert_eq!(numbers("engine render 5x5 --sheet pack.json --answers"), 75);
    assert!(
        engine
            .shell("engine export 5x5 --pack pack.json")
            .out
            .contains(r#"data-game="tour" data-levels="true""#)
    );
    engine.write(
        "bad.json",
        engine.read("pack.json").replacen(r#""answer": ""#, r#""answer": "_ "#, 1),
    );
    for call in [
        "export 5x5 --pack bad.json",
        "export 6x6 --pack pack.json",
        "export 5x5 --pack pack.json --game slide",
        "render 6x6 --sheet week",
    ] {
        assert_eq!(engine.shell(&format!("engine {call}")).code, 2, "{call}");
    }
    assert_eq!(
        [
            engine.shell("engine clues 3x3 --moves knight").code,
            engine.shell("engine clues 2x2 --grade hard").code
        ],
        [1, 3]
    );
}

#[test]
fn a_pack_with_several_answers_to_a_puzzle_is_refused() {
    let puzzle = Puzzle::new(Board::rectangle(5, 5, "king").unwrap());
    let json = include_str!("../released/40d2821/packs/5x5-clues.json");
    let loosened = json.replace("_ 16 1 _ _/_ 21 _ _ 5", "_ _ 1 _ _/_ _ _ _ _");
    let error = Campaign::read(&loosened, &puzzle).unwrap_err().to_string();
    assert!(error.contains("level 2") && error.contains("several answers"), "{error}");
}
