//! The scene of a tour with given steps: what each command does.

mod display;
mod selection;

use selection::{Count, Selection};

use super::context::{Context, Deal, Destination};
use super::round::Round;
use super::rules::{Edit, NumberGame};
use super::save::{SavedMoves, StartHash};
use super::scene::Scene;
use super::search::{Deduction, Finding, Query};
use super::{Command, Conflict, Frame, Message};
use crate::board::Cell;
use crate::outcome::Halt;
use crate::puzzle::TourRules;

#[derive(Debug)]
pub(super) struct Numbering {
    round: Round,
    game: NumberGame,
    /// Those of the game, which take a search to find.
    conflicts: Vec<(Conflict, [Cell; 2])>,
    selection: Option<Selection>,
    /// The cell whose number is being typed, so that the next digit adds to it.
    typing: Option<Cell>,
    /// The hint for the numbers as they stand.
    advice: Option<Result<Deduction, Halt>>,
    /// The tour that autoplay is writing.
    solution: Option<Vec<Cell>>,
}

impl Numbering {
    /// The saved game of the `deal`, or else the clues alone.
    pub(super) fn new(rules: &TourRules, deal: Deal, context: &mut Context) -> Self {
        let board = context.puzzle.board();
        let resumed = deal.saved.as_ref().and_then(|saved| saved.numbering(board, rules));
        let game = resumed.unwrap_or_else(|| NumberGame::new(board, rules));
        let mut round = Round::new(deal, context);
        round.set_start(StartHash::of_tour(&context.puzzle, rules, None), context);
        Self {
            round,
            conflicts: game.conflicts(),
            selection: game.edits().last().map(|edit| Selection::at(&game, edit.cell)),
            game,
            typing: None,
            advice: None,
            solution: None,
        }
    }

    /// Makes the edit that `change` makes, if it makes one, and selects its cell.
    fn play(
        &mut self,
        context: &mut Context,
        change: impl FnOnce(&mut NumberGame) -> Option<Edit>,
    ) {
        let Some(Edit { cell, .. }) = change(&mut self.game) else { return };
        self.conflicts = self.game.conflicts();
        self.advice = None;
        self.selection = Some(Selection::at(&self.game, cell));
        self.round.moved(context.now);
        self.round.move_cursor(Some(cell));
        if self.game.is_won() {
            self.selection = None;
            self.round.win_tour(self.game.holders(1)[0], context);
        }
    }

    /// Plays as the player says, which takes the game back from autoplay.
    fn take_over(
        &mut self,
        context: &mut Context,
        change: impl FnOnce(&mut NumberGame) -> Option<Edit>,
    ) {
        self.round.autoplay.stop();
        self.solution = None;
        self.play(context, change);
    }

    /// The cell that a number would be written in.
    fn focus(&self) -> Option<Cell> {
        self.round.cursor.or(self.selection.map(|selection| selection.cell))
    }

    /// Where the count from the selected number has come to, if it can go on.
    fn count(&self) -> Option<Count> {
        self.selection?.count(&self.game)
    }

    fn write(&mut self, number: usize, context: &mut Context) {
        if let Some(cell) = self.focus() {
            self.take_over(context, |game: &mut NumberGame| game.write(cell, number));
        }
    }

    /// The cell whose number `Erase` rubs out: the one that a hint says to, or else the focus.
    fn erasable(&self) -> Option<Cell> {
        match self.hint() {
            Some(Message::RubOut { cell, .. }) => Some(cell),
            _ => self.focus(),
        }
    }

    fn erase(&mut self, context: &mut Context) {
        if let Some(cell) = self.erasable() {
            self.take_over(context, |game| game.write(cell, 0));
        }
    }

    /// Adds a digit to the number that is being typed, or else begins another. However many digits
    /// a number has, it is one edit.
    fn type_digit(&mut self, digit: usize, typing: Option<Cell>, context: &mut Context) {
        let Some(cell) = self.focus() else { return };
        let so_far = self.game.number(cell).filter(|_: &usize| typing == Some(cell));
        match so_far.map(|number: usize| 10 * number + digit) {
            Some(longer) if longer <= self.game.numbers().len() => {
                self.take_over(context, |game: &mut NumberGame| game.amend(cell, longer));
            }
            _ if digit > 0 => self.write(digit, context),
            _ => return,
        }
        self.typing = Some(cell);
    }

    /// Writes in `cell` the number that the hint or else the count has for it. If neither has one,
    /// selects the cell.
    fn pick(&mut self, cell: Cell, context: &mut Context) {
        if let Some(Message::Write { cell: hinted, step, .. }) = self.hint()
            && hinted == cell
        {
            return self.take_over(context, |game: &mut NumberGame| game.write(cell, step));
        }
        match self.count().filter(|_| self.targets(context).contains(&cell)) {
            Some(count) => self.count_on(cell, count.next, context),
            None => self.select(cell),
        }
    }

    /// Follows a line that is drawn from the selected cell into `cell`: on to the next number, or
    /// back over the last one written.
    fn trace(&mut self, cell: Cell, context: &mut Context) {
        let Some(selection) = self.selection else { return };
        let Some(number) = self.game.number(selection.cell) else { return };
        if !context.puzzle.board().is_edge(selection.cell, cell) {
            return;
        }
        let next = selection.after(number);
        match self.game.number(cell) {
            None if self.game.lacks(next) => self.count_on(cell, next, context),
            Some(other) if other.abs_diff(number) == 1 => {
                let last = self.game.edits().last().map(|edit| (edit.cell, edit.before));
                let turns_back = other != next && last == Some((selection.cell, 0));
                if turns_back {
                    self.take_over(context, NumberGame::undo);
                }
                let counts_down = if turns_back { selection.counts_down } else { other < number };
                self.selection = Some(Selection { cell, counts_down });
            }
            _ => {}
        }
    }

    /// Writes `number` in `cell`, and goes on counting the same way.
    fn count_on(&mut self, cell: Cell, number: usize, context: &mut Context) {
        let before = self.selection;
        self.take_over(context, |game: &mut NumberGame| game.write(cell, number));
        self.selection = self.selection.and(before).map(|way| Selection { cell, ..way });
    }

    fn select(&mut self, cell: Cell) {
        self.round.note = None;
        // A player who turns to another number means that one, whichever the hint says to rub out.
        if matches!(self.hint(), Some(Message::RubOut { cell: marked, .. }) if marked != cell) {
            self.round.wants_hint = false;
        }
        if self.selection.is_none_or(|selection| selection.cell != cell) {
            self.selection = Some(Selection::at(&self.game, cell));
        }
    }

    /// The cells that `Next` goes round: those that can take the next number, or else the numbers
    /// from which a count can go on.
    fn choices(&self, context: &Context) -> Vec<Cell> {
        let targets = self.targets(context);
        let is_end = |&cell: &Cell| {
            let number = self.game.number(cell);
            number.is_some_and(|own: usize| self.game.lacks(own - 1) || self.game.lacks(own + 1))
        };
        if targets.is_empty() {
            context.puzzle.board().cells().filter(is_end).collect()
        } else {
            targets
        }
    }

    /// The cells in which a pick would write the next number, in reading order.
    fn targets(&self, context: &Context) -> Vec<Cell> {
        let Some(count) = self.count() else { return Vec::new() };
        let neighbours = context.puzzle.board().adjacency()[count.from].iter().copied();
        neighbours.filter(|&cell| self.game.number(cell).is_none()).collect()
    }

    /// Makes one edit towards the solution, if that is known and a move is due: it rubs out every
    /// number that differs, and then writes the missing ones in order.
    fn autoplay(&mut self, context: &mut Context) {
        if let Some(Err(_)) = self.advice {
            // The hint tells the player why there is nothing to play.
            return self.round.ask_help(Command::Hint, context);
        }
        let Some(tour) = &self.solution else { return };
        let differs = |&(step, cell): &(usize, Cell)| self.game.number(cell) != Some(step);
        let mut differing = (1..).zip(tour.iter().copied()).filter(differs);
        let is_wrong = |&(_, cell): &(usize, Cell)| self.game.number(cell).is_some();
        let rubbing_out =
            differing.clone().find(is_wrong).map(|(_, cell): (usize, Cell)| (0, cell));
        if let Some((number, cell)) = rubbing_out.or(differing.next())
            && self.round.autoplay.take_turn(context.now)
        {
            self.play(context, |game: &mut NumberGame| game.write(cell, number));
        }
    }

    fn played(&self) -> SavedMoves {
        SavedMoves::of_numbering(&self.game)
    }
}

impl Scene for Numbering {
    fn handle(&mut self, command: Command, context: &mut Context) -> Option<Destination> {
        use Command::*;
        let typing = self.typing.take();
        let is_on_board = |cell: Cell| cell.index() < self.game.numbers().len();
        match command {
            Back if self.round.autoplay.is_on() => self.round.autoplay.stop(),
            Back if self.focus().is_some() => (self.selection, self.round.cursor) = (None, None),
            Back => return Some(self.round.exit(context)),
            _ if let Some(next) = self.round.leave_tour(
                command,
                || SavedMoves::of_numbering(&self.game),
                context,
            ) =>
            {
                return Some(next);
            }
            _ if self.game.is_won() => {}
            Undo if self.game.edits().is_empty() => {
                return self.round.bring_back(&self.played(), context);
            }
            Undo => self.take_over(context, NumberGame::undo),
            Redo => self.take_over(context, NumberGame::redo),
            Hint | Autoplay | Step | Faster | Slower => self.round.ask_help(command, context),
            Write(number) => self.write(number, context),
            Erase => self.erase(context),
            Digit(digit) => self.type_digit(digit.into(), typing, context),
            Reverse => self.selection = self.selection.map(Selection::reversed),
            Trace(cell) if is_on_board(cell) => self.trace(cell, context),
            HideCursor => (self.selection, self.round.cursor) = (None, None),
            _ => {
                let (choices, focus) = (self.choices(context), self.focus());
                let cell = self.round.point(command, context.puzzle.board(), &choices, focus)?;
                self.pick(cell, context);
            }
        }
        None
    }

    fn tick(&mut self, context: &mut Context) {
        if self.is_moving() {
            self.autoplay(context);
        }
    }

    fn queries(&self, _: &Context) -> Vec<Query> {
        let is_wanted = self.round.wants_hint || self.is_moving() && self.solution.is_none();
        if !is_wanted || self.advice.is_some() {
            return Vec::new();
        }
        vec![Query::Deduction {
            rules: self.game.rules().clone(),
            numbers: self.game.numbers().to_vec(),
        }]
    }

    fn learn(&mut self, _: &Query, finding: Finding, _: &mut Context) -> Option<Destination> {
        if let Finding::Deduction(advice) = finding {
            self.solution = advice.as_ref().ok().map(|deduction| deduction.tour.clone());
            self.advice = Some(advice);
        }
        None
    }

    fn frame(&self, context: &Context) -> Frame {
        self.display(context)
    }

    fn complain(&mut self, clause: String) {
        self.round.note = Some(Message::Trouble(clause));
    }

    fn round(&self) -> Option<&Round> {
        Some(&self.round)
    }

    fn round_mut(&mut self) -> Option<&mut Round> {
        Some(&mut self.round)
    }

    fn flush(&mut self, context: &mut Context) {
        if !self.game.is_won() {
            self.round.save(self.played(), context);
        }
    }
}
