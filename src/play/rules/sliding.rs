//! The rules of the sliding game.

use std::iter::successors;

use super::history::History;
use crate::board::{Cell, Direction};
use crate::puzzle::Puzzle;
use crate::slide::{Position, Slide};

/// The slides that one key or click makes: a single token's, or those of a whole line of tokens,
/// starting with the one beside the blank. Undo takes back the run. How many moves it counts
/// for is the [metric](crate::Metric)'s to say.
pub(crate) type Run = Vec<Slide>;

/// A position in play. Once it is the goal, nothing changes it.
#[derive(Clone, Debug)]
pub(crate) struct SlideGame {
    puzzle: Puzzle,
    start: Position,
    position: Position,
    history: History<Run>,
}

impl SlideGame {
    pub(crate) fn new(puzzle: &Puzzle, start: Position) -> Self {
        Self { puzzle: puzzle.clone(), position: start.clone(), start, history: History::new() }
    }

    pub(crate) fn start(&self) -> &Position {
        &self.start
    }

    pub(crate) fn position(&self) -> &Position {
        &self.position
    }

    /// The runs that lead from the start to here.
    pub(crate) fn runs(&self) -> &[Run] {
        self.history.done()
    }

    /// The move counter.
    pub(crate) fn moves(&self) -> usize {
        self.puzzle.length(&self.runs().concat())
    }

    /// Whether some slide would go on with the last move, and so cost nothing.
    pub(crate) fn can_extend_last_move(&self) -> bool {
        let (metric, board, slides) =
            (self.puzzle.metric(), self.puzzle.board(), self.runs().concat());
        let last = metric.moves(board, &slides).last().unwrap_or_default();
        self.slides().any(|next: Slide| metric.extends(board, last, next))
    }

    pub(crate) fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub(crate) fn is_won(&self) -> bool {
        self.puzzle.is_solved(&self.position)
    }

    pub(crate) fn can_redo(&self) -> bool {
        self.history.ahead().is_some()
    }

    /// Every legal slide.
    pub(crate) fn slides(&self) -> impl Iterator<Item = Slide> + '_ {
        let in_play = !self.is_won();
        self.position.slides(self.puzzle.board()).filter(move |_| in_play)
    }

    /// The legal slides that send a token in `direction`, that into the blank opened last coming
    /// first.
    pub(crate) fn slides_towards(&self, direction: Direction) -> Vec<Slide> {
        let goes = |slide: &Slide| {
            self.puzzle.board().geometry().step(slide.from, direction) == Some(slide.to)
        };
        let opened = self.runs().last().and_then(|run| run.last()).map(|slide| slide.from);
        let mut slides: Vec<Slide> = self.slides().filter(goes).collect();
        slides.sort_by_key(|slide| Some(slide.to) != opened);
        slides
    }

    /// What picking the token on `cell` may mean, with one run for each blank that it could fill:
    /// its own slides, or failing those, pushing the tokens between it and a blank in line.
    pub(crate) fn runs_from(&self, cell: Cell) -> Vec<Run> {
        let mut runs: Vec<Run> =
            self.slides().filter(|slide| slide.from == cell).map(|slide| vec![slide]).collect();
        if runs.is_empty() && !self.is_won() && !self.position[cell].is_blank() {
            let directions = self.puzzle.board().geometry().directions();
            runs.extend(directions.filter_map(|direction| self.push(cell, direction)));
        }
        // On a torus two runs may end in one blank: keep the shorter.
        runs.sort_by_key(|run| (run[0].to, run.len()));
        runs.dedup_by_key(|run| run[0].to);
        runs
    }

    /// The cells of the tokens that a pick can move, some of them more than once.
    pub(crate) fn movable(&self) -> Vec<Cell> {
        let geometry = self.puzzle.board().geometry();
        let mut cells: Vec<Cell> = self.slides().map(|slide: Slide| slide.from).collect();
        let in_play = !self.is_won();
        for blank in self.position.blanks().filter(|_: &Cell| in_play) {
            for direction in geometry.directions() {
                let line = successors(Some(blank), |&cell: &Cell| geometry.step(cell, direction));
                cells.extend(
                    line.skip(1).take_while(|&cell: &Cell| !self.position[cell].is_blank()),
                );
            }
        }
        cells
    }

    /// The run that pushes the token on `cell` one step in `direction`, if a blank lies that way.
    pub(crate) fn push(&self, cell: Cell, direction: Direction) -> Option<Run> {
        let (mut run, mut from) = (Run::new(), cell);
        while !self.position[from].is_blank() {
            let to =
                self.puzzle.board().geometry().step(from, direction).filter(|&to| to != cell)?;
            run.push(Slide { from, to });
            from = to;
        }
        run.reverse();
        Some(run)
    }

    /// Makes `run` as far as it is legal and the goal is not reached. Returns the slides made.
    pub(crate) fn play(&mut self, run: &[Slide]) -> Run {
        let mut made = Run::new();
        for &slide in run {
            if self.is_won() || !self.position.allows(self.puzzle.board(), slide) {
                break;
            }
            self.position.apply(slide);
            made.push(slide);
        }
        if !made.is_empty() {
            self.history.push(made.clone());
        }
        made
    }

    /// Takes back the last run. Returns the slides that did so.
    pub(crate) fn undo(&mut self) -> Run {
        let run = if self.is_won() { None } else { self.history.undo() };
        let back: Run = run.into_iter().flatten().rev().map(Slide::reversed).collect();
        back.iter().for_each(|&slide| self.position.apply(slide));
        back
    }

    /// Makes again the last run taken back. Returns its slides.
    pub(crate) fn redo(&mut self) -> Run {
        let run = self.history.ahead().cloned().unwrap_or_default();
        self.play(&run)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(name: &str, position: &str) -> SlideGame {
        let puzzle = Puzzle::bundled(name).unwrap();
        SlideGame::new(&puzzle, puzzle.read_position(position).unwrap())
    }

    impl SlideGame {
        fn shown(&self) -> (String, usize) {
            (self.puzzle.write_position(&self.position), self.moves())
        }

        fn click(&mut self, name: &str) {
            let runs = self.runs_from(self.puzzle.board().cell(name).unwrap());
            assert_eq!(runs.len(), 1, "{runs:?}");
            self.play(&runs[0]);
        }
    }

    #[test]
    fn a_direction_is_the_way_that_the_token_goes() {
        let mut game = game("eight", "_ 1 2/3 4 5/6 7 8");
        assert_eq!(game.slides_towards(Direction::East), []);
        game.play(&game.slides_towards(Direction::West));
        assert_eq!(game.shown(), ("1 _ 2/3 4 5/6 7 8".into(), 1));
    }

    #[test]
    fn a_run_counts_each_slide_and_is_undone_whole() {
        let mut game = game("eight", "_ 1 2/3 4 5/6 7 8");
        assert!(game.runs_from(Cell::new(4)).is_empty());
        game.click("C3");
        assert_eq!(game.shown(), ("1 2 _/3 4 5/6 7 8".into(), 2));
        game.undo();
        assert_eq!(game.shown(), ("_ 1 2/3 4 5/6 7 8".into(), 0));
        game.redo();
        assert_eq!(game.shown(), ("1 2 _/3 4 5/6 7 8".into(), 2));
        game.undo();
        game.click("A2");
        assert_eq!(game.redo(), []);
    }

    #[test]
    fn a_run_on_a_torus_ends_even_where_the_line_has_no_blank() {
        let mut game = game("torus", "_ 1 2 3/4 5 6 7/8 9 10 11");
        assert!(game.runs_from(Cell::new(5)).is_empty());
        game.click("C3");
        assert_eq!(game.moves(), 2);
    }

    #[test]
    fn the_goal_ends_the_game_even_within_a_run() {
        let mut game = game("hex7", "1 2/_ 3 4/5 6");
        game.click("C2");
        assert_eq!(game.shown(), ("1 2/3 _ 4/5 6".into(), 1));
        assert!(game.is_won());
        assert_eq!((game.slides().count(), game.undo().len()), (0, 0));
    }
}
