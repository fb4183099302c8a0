//! The rules of the sliding game.

use std::iter::successors;

use super::history::History;
use crate::board::{Cell, Direction};
use crate::puzzle::Puzzle;
use crate::slide::{Metric, Position, Slide};

/// The slides that one key or click makes: a single token's, or those of a whole line of tokens,
/// starting with the one beside the blank. Undo takes back the run. How many moves it counts
/// for is the [metric](crate::Metric)'s to say.
///
/// Where tokens are [dragged](SlideGame::is_dragged), it is all the slides that one token makes in a row.
pub(crate) type Run = Vec<Slide>;

/// One thing that picking a token may mean.
#[derive(Clone, Debug)]
pub(crate) struct Choice {
    /// The blank that the player picks to say so.
    pub target: Cell,
    pub run: Run,
}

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
        self.slides().any(|next| metric.extends(board, last, next))
    }

    pub(crate) fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Whether a pick takes one token as far as it can go, and pushes no other.
    pub(crate) fn is_dragged(&self) -> bool {
        self.puzzle.is_searched_as_blocks()
    }

    /// The cells of the token on `cell`, with the one that names its slides first.
    pub(crate) fn cells_with(&self, cell: Cell) -> Vec<Cell> {
        self.puzzle.cells_with(&self.position, cell)
    }

    /// The slide of `run` that stands for it: the first of a drag, and else that of the token which pushes the others.
    pub(crate) fn leading_slide(&self, run: &[Slide]) -> Option<Slide> {
        if self.is_dragged() { run.first() } else { run.last() }.copied()
    }

    /// The cells that a token covers once it has made `run` from `position`.
    pub(crate) fn cells_after(&self, position: &Position, run: &[Slide]) -> Vec<Cell> {
        let Some((first, last)) = run.first().zip(run.last()) else { return Vec::new() };
        let mut after = position.clone();
        self.puzzle.apply(&mut after, Slide { from: first.from, to: last.to });
        self.puzzle.cells_with(&after, last.to)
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
        self.puzzle.slides(&self.position).into_iter().filter(move |_| in_play)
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

    /// What picking the token on `cell` may mean, with one choice for each blank that it could fill.
    pub(crate) fn choices_from(&self, cell: Cell) -> Vec<Choice> {
        if !self.is_dragged() {
            return self
                .runs_from(cell)
                .into_iter()
                .map(|run| Choice { target: run[0].to, run })
                .collect();
        }
        // Each blank stands for the shortest route that ends on it.
        let mut choices: Vec<Choice> = Vec::new();
        for run in self.puzzle.routes(&self.position, cell).into_iter().filter(|_| !self.is_won()) {
            for target in self.cells_after(&self.position, &run) {
                if self.position[target].is_blank()
                    && choices.iter().all(|known| known.target != target)
                {
                    choices.push(Choice { target, run: run.clone() });
                }
            }
        }
        choices
    }

    /// The route that brings `cell` of a dragged token nearest to `aim`, unless it is as near already. A token
    /// that leaps would jump about on its way, so it goes only if it can reach `aim` itself.
    pub(crate) fn route_towards(&self, cell: Cell, aim: Cell) -> Option<Run> {
        let board = self.puzzle.board();
        let part = self.cells_with(cell).iter().position(|&own| own == cell)?;
        let end = |run: &Run| self.cells_after(&self.position, run)[part];
        let distance = |cell: Cell| {
            let ([x, y], [aim_x, aim_y]) = (board.centre(cell), board.centre(aim));
            // Whole thousandths, so that rounding does not break ties, which go to the shorter route.
            ((x - aim_x).hypot(y - aim_y) * 1000.0).round() as u64
        };
        let leaps = board.geometry().directions().next().is_none();
        let routes = self.puzzle.routes(&self.position, cell).into_iter();
        routes
            .min_by_key(|run| distance(end(run)))
            .filter(|run| end(run) == aim || !leaps && distance(end(run)) < distance(cell))
    }

    /// The slides of the token on `cell`, or failing those, pushing the tokens between it and a blank in line.
    fn runs_from(&self, cell: Cell) -> Vec<Run> {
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
        if self.is_dragged() {
            return self.slides().flat_map(|slide| self.cells_with(slide.from)).collect();
        }
        self.pushes().iter().filter_map(|run| Some(run.last()?.from)).collect()
    }

    /// Every legal run of tokens that are not dragged: each slide, and each row of tokens in line with a blank.
    pub(crate) fn pushes(&self) -> Vec<Run> {
        let geometry = self.puzzle.board().geometry();
        let mut runs = Vec::from_iter(self.slides().map(|slide| vec![slide]));
        for blank in self.position.blanks().filter(|_| !self.is_won()) {
            for direction in geometry.directions() {
                let line = successors(Some(blank), |&cell| geometry.step(cell, direction));
                let row = line.skip(1).take_while(|&cell| !self.position[cell].is_blank());
                runs.extend(row.skip(1).filter_map(|cell| self.push(cell, direction.opposite())));
            }
        }
        runs
    }

    /// The legal run that a finger makes when it takes a token along `slide`.
    pub(crate) fn run_led_by(&self, slide: Slide) -> Option<Run> {
        match self.is_dragged() {
            true => self.slides().any(|legal| legal == slide).then(|| vec![slide]),
            false => self.pushes().into_iter().find(|run| run.last() == Some(&slide)),
        }
    }

    /// The run that pushes the token on `cell` one step in `direction`, if a blank lies that way.
    pub(crate) fn push(&self, cell: Cell, direction: Direction) -> Option<Run> {
        if self.is_dragged() {
            let from = self.cells_with(cell)[0];
            return self
                .slides_towards(direction)
                .into_iter()
                .find(|slide| slide.from == from)
                .map(|slide| vec![slide]);
        }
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
            if self.is_won() || !self.puzzle.allows(&self.position, slide) {
                break;
            }
            self.puzzle.apply(&mut self.position, slide);
            made.push(slide);
        }
        if !made.is_empty() {
            self.record(&made);
        }
        made
    }

    /// Adds `run` to the history. A token that is dragged further goes on with its last run. Wherever it comes
    /// back to a place, the loop is cut out, so that an unsteady finger costs no moves.
    fn record(&mut self, run: &[Slide]) {
        if !self.is_dragged() {
            return self.history.push(run.to_vec());
        }
        let goes_on = self
            .runs()
            .last()
            .is_some_and(|last| Metric::Drag.extends(self.puzzle.board(), last, run[0]));
        let mut whole = goes_on.then(|| self.history.forget_last()).flatten().unwrap_or_default();
        for &slide in run {
            match whole.iter().position(|earlier| earlier.from == slide.to) {
                Some(loop_start) => whole.truncate(loop_start),
                None => whole.push(slide),
            }
        }
        if !whole.is_empty() {
            self.history.push(whole);
        }
    }

    /// Takes back the last run. Returns the slides that did so.
    pub(crate) fn undo(&mut self) -> Run {
        let run = if self.is_won() { None } else { self.history.undo() };
        let back: Run = run.into_iter().flatten().rev().map(Slide::reversed).collect();
        back.iter().for_each(|&slide| self.puzzle.apply(&mut self.position, slide));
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
    fn the_slides_of_one_block_are_one_run_less_its_loops() {
        let mut game = game("klotski", "BAAC/BAAC/DEEF/DGHF/I..J");
        let steer = |game: &mut SlideGame, name: &str, direction| {
            let run = game.push(game.puzzle.board().cell(name).unwrap(), direction).unwrap();
            game.play(&run);
            (game.runs().concat().len(), game.moves())
        };
        assert_eq!(steer(&mut game, "B2", Direction::South), (1, 1));
        assert_eq!(steer(&mut game, "B1", Direction::East), (2, 1));
        assert_eq!(steer(&mut game, "C1", Direction::West), (1, 1));
        assert_eq!(steer(&mut game, "B1", Direction::North), (0, 0));
        assert_eq!(game.push(game.puzzle.board().cell("C4").unwrap(), Direction::South), None);

        let choices = game.choices_from(game.puzzle.board().cell("B2").unwrap());
        assert!(choices.iter().map(|choice| choice.run.len()).eq([1, 2]));
        game.play(&choices[1].run);
        assert_eq!((game.undo().len(), game.position()), (2, game.start()));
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
