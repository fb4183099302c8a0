//! Boards and solutions, written at random in every spelling that the manual lists. Each reads back
//! as what was written or is refused, and only the ambiguous may be refused.

use movegraph::text::{self, Letters};
use movegraph::{Board, Puzzle};
use rand::prelude::*;
use rand::rngs::SmallRng;

const CASES: u64 = 5000;

type Grid = Vec<Vec<String>>;

struct Writer(SmallRng);

impl Writer {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        *choices.choose(&mut self.0).unwrap()
    }

    fn one_in(&mut self, odds: u32) -> bool {
        self.0.random_ratio(1, odds)
    }

    fn puzzle(&mut self) -> (Puzzle, usize) {
        let (width, height) = (self.0.random_range(2..6), self.0.random_range(2..6));
        (Puzzle::new(Board::rectangle(width, height, "adjacent").unwrap()), width)
    }

    /// `numbers` in rows of `width`, where 0 is an empty cell. Also says whether it is beyond doubt
    /// where the board is: an empty field may be margin, and `10` may be a size or two characters.
    fn board(&mut self, numbers: &[usize], width: usize) -> (String, bool) {
        let height = numbers.len() / width;
        let form = self.0.random_range(0..8);
        let blank = match form {
            0..=2 if self.one_in(2) => "",
            4 => self.pick(&["null", "0", "\"_\"", "None"]),
            _ => self.pick(&["_", "__", "0", ".", "x", "*"]),
        };
        let style = if form == 4 { 0 } else { self.0.random_range(0..6) };
        let field = |&number: &usize| match (number, style) {
            (0, _) => blank.to_owned(),
            (_, 1) => format!("{number:02}"),
            (_, 2) => format!("{number}.0"),
            (_, 3) => format!("\"{number}\""),
            _ => number.to_string(),
        };
        let grid: Grid = numbers.chunks(width).map(|row| row.iter().map(field).collect()).collect();
        let mut lines = match form {
            0 | 1 => self.spreadsheet(&grid),
            2 => self.boxed(&grid),
            3 => vec![joined(&grid, self.pick(&[" ", ",", ", "]), self.pick(&["/", " / ", "; "]))],
            4 if self.one_in(2) => {
                vec![format!("[[{}]]", joined(&grid, ", ", self.pick(&["], [", "],\n ["])))]
            }
            4 => vec![format!("({})", joined(&grid, ", ", ", "))],
            5 if grid.concat().concat().len() == numbers.len() => {
                vec![joined(&grid, "", self.pick(&["", "/", "\n"]))]
            }
            6 => vec![joined(&grid, " ", " ")],
            _ => grid
                .iter()
                .map(|row| row.iter().map(|field| format!("{field:>5}")).collect())
                .collect(),
        };
        if self.one_in(4) {
            let sizes = [
                format!("{width}x{height}"),
                format!("{width} {height}"),
                numbers.len().to_string(),
            ];
            let side = (width == height).then(|| width.to_string());
            lines.insert(0, sizes.into_iter().chain(side).choose(&mut self.0).unwrap());
        }
        (
            self.page(
                lines,
                &["Puzzle 3", "hidoku with size 4", "Easy,,", "No. 2 of 12/3 (by me)", "# 1 2 3"],
            ),
            !blank.is_empty() && form != 5,
        )
    }

    fn spreadsheet(&mut self, grid: &Grid) -> Vec<String> {
        let separator = self.pick(&[",", ";", "\t"]);
        let [left, right, above, below] =
            [(); 4].map(|()| if self.one_in(4) { self.0.random_range(1..3) } else { 0 });
        let empty = vec![String::new(); grid[0].len()];
        let rows = std::iter::repeat_n(&empty, above)
            .chain(grid)
            .chain(std::iter::repeat_n(&empty, below));
        rows.map(|row| separator.repeat(left) + &row.join(separator) + &separator.repeat(right))
            .collect()
    }

    fn boxed(&mut self, grid: &Grid) -> Vec<String> {
        let (bar, rule) = self.pick(&[("|", "-----"), ("|", "+----"), ("│", "┼────")]);
        let line = |row: &[String]| {
            String::from_iter(row.iter().map(|field| format!("{bar}{field:^4}"))) + bar
        };
        let (padding, rule) =
            (line(&vec![String::new(); grid[0].len()]), rule.repeat(grid[0].len()));
        let (above, below, is_ruled) =
            self.pick(&[(0, 0, false), (0, 0, true), (1, 1, true), (1, 0, true), (0, 2, true)]);
        let mut lines = vec![rule.clone()];
        for row in grid {
            lines.extend(
                [vec![padding.clone(); above], vec![line(row)], vec![padding.clone(); below]]
                    .concat(),
            );
            lines.extend(is_ruled.then(|| rule.clone()));
        }
        lines.extend((!is_ruled).then_some(rule));
        lines
    }

    /// `lines` with perhaps one of `titles`, empty lines, and any line ending.
    fn page(&mut self, mut lines: Vec<String>, titles: &[&str]) -> String {
        if self.one_in(3) {
            lines.insert(0, self.pick(titles).to_owned());
        }
        while self.one_in(3) {
            lines.insert(
                self.0.random_range(0..=lines.len()),
                self.pick(&["", "  ", "# a remark"]).to_owned(),
            );
        }
        let text =
            self.pick(&["", "\u{feff}"]).to_owned() + &lines.join("\n") + self.pick(&["", "\n"]);
        text.replace('\n', self.pick(&["\n", "\r\n", "\r"]))
    }
}

fn joined(grid: &Grid, between_fields: &str, between_rows: &str) -> String {
    Vec::from_iter(grid.iter().map(|row| row.join(between_fields))).join(between_rows)
}

fn writers() -> impl Iterator<Item = Writer> {
    (0..CASES).map(|seed| Writer(SmallRng::seed_from_u64(seed)))
}

#[test]
fn a_position_always_reads_back() {
    for mut writer in writers() {
        let (puzzle, width) = writer.puzzle();
        let mut numbers = Vec::from_iter(0..puzzle.board().len());
        numbers.shuffle(&mut writer.0);
        let (text, _) = writer.board(&numbers, width);
        let (read_as, position) = text::read_start(&puzzle, &text)
            .unwrap_or_else(|error| panic!("{text:?}: {error}"))
            .value;
        assert!(
            position
                .tokens()
                .iter()
                .map(|&token| puzzle.label(token).parse().unwrap_or(0))
                .eq(numbers),
            "{text:?}"
        );
        assert_eq!(read_as.goal(), puzzle.goal(), "{text:?}");
        // With no puzzle, the first size that it can be read on is its own, unless it has no rows.
        let sizes = text::implied_sizes(&text).unwrap_or_default();
        let fits = |&(width, height): &(usize, usize)| {
            let board = Board::rectangle(width, height, "adjacent");
            board.is_ok_and(|board| text::read_start(&Puzzle::new(board), &text).is_ok())
        };
        let size = (width, puzzle.board().len() / width);
        let implied = sizes.into_iter().find(fits);
        assert!(
            implied == Some(size) || (implied.is_none() && size.0 != size.1),
            "{text:?}: {implied:?}"
        );
    }
}

#[test]
fn a_numbered_board_reads_back_unless_it_could_be_in_two_places() {
    let mut refused = 0;
    for mut writer in writers() {
        let (puzzle, width) = writer.puzzle();
        let mut numbers = Vec::from_iter(1..=puzzle.board().len());
        numbers.shuffle(&mut writer.0);
        let unknown = writer.0.random_range(2..numbers.len());
        let mut cells = Vec::from_iter(0..numbers.len());
        cells.shuffle(&mut writer.0);
        cells[..unknown].iter().for_each(|&cell| numbers[cell] = 0);
        let (text, is_clear) = writer.board(&numbers, width);
        match puzzle.read_given(&text) {
            Ok(steps) => assert!(steps.iter().map(|&step| step as usize).eq(numbers), "{text:?}"),
            Err(error) => {
                assert!(!is_clear && error.to_string().contains("two places"), "{text:?}: {error}");
                refused += 1;
            }
        }
    }
    assert!((1..CASES / 10).contains(&refused), "{refused}");
}

#[test]
fn a_solution_reads_back_or_is_refused() {
    let mut read = 0;
    for mut writer in writers() {
        let (puzzle, width) = writer.puzzle();
        let (start, mut slides) = (puzzle.goal(), Vec::new());
        let mut position = start.clone();
        for _ in 0..writer.0.random_range(2..12) {
            slides.push(position.slides(puzzle.board()).choose(&mut writer.0).unwrap());
            position.apply(slides[slides.len() - 1]);
        }
        let letters =
            slides.chunks(1).map(|slide| puzzle.write_letters_of(Letters::Token, slide).unwrap());
        let word = |letter: String| {
            ["Up", "down", "LEFT", "right"]["UDLR".find(&letter).unwrap()].to_owned()
        };
        let words: Vec<String> = match writer.0.random_range(0..5) {
            0 => slides.chunks(1).map(|slide| puzzle.write_slides(slide)).collect(),
            1 => letters.map(|letter| letter.to_lowercase()).collect(),
            2 => letters.map(word).collect(),
            3 => vec![puzzle.write_letters_of(Letters::Token, &slides).unwrap()],
            _ => puzzle
                .tokens_to_push(start, &slides)
                .unwrap()
                .map(|push| puzzle.write_move(push))
                .collect(),
        };
        let mut lines = vec![match writer.0.random_range(0..5) {
            0 => serde_json::to_string(&words).unwrap(),
            1 => format!("Solution: {}", words.join(" ")),
            _ => words.join(writer.pick(&[" ", ", ", ";", "\t"])),
        }];
        let heading = writer.pick(&[None, None, Some(slides.len()), Some(width)]);
        lines.splice(..0, heading.map(|number| number.to_string()));
        let text = writer.page(lines, &["Puzzle 3", "Solution:", "# 1 2 3"]);
        match puzzle.read_moves(&text) {
            Ok(moves) => {
                let replay = puzzle.replay(start, &moves);
                assert!(replay.slides == slides && replay.illegal.is_none(), "{text:?}");
                read += 1;
            }
            Err(error) => {
                assert!(heading.is_some() || text.contains("Puzzle"), "{text:?}: {error}")
            }
        }
    }
    assert!(read > CASES / 2, "{read}");
}
