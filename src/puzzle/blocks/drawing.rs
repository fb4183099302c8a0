//! Makes a puzzle of blocks from drawings of its start and its goal, or says what is wrong with them.

use std::sync::Arc;

use crate::board::{Board, Cell, check_word};
use crate::error::{Error, Result};
use crate::puzzle::text::Reading;
use crate::puzzle::{Puzzle, SlidingSetup, WILDCARD};
use crate::slide::{
    Block, BlockSet, Blocks, Goal, Labels, Metric, Position, Shape, ShapeFault, Token,
};
use crate::words::{counted, listed, printable, quoted};

/// The label of the cells that nothing enters.
const FIXED: &str = "x";

/// What a drawing has on one cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Blank,
    /// Nothing enters it.
    Fixed,
    /// In a goal: anything may stand there.
    Any,
    Label(String),
}

impl Mark {
    /// How the engine writes it.
    pub(crate) fn text(&self) -> &str {
        match self {
            Self::Blank => "_",
            Self::Fixed => FIXED,
            Self::Any => WILDCARD,
            Self::Label(label) => label,
        }
    }
}

/// What the `fields` of a drawing mean.
///
/// `_`, `.` and `-` are blanks. Failing those, the blank is `o`, or else `0`, or else `x`. Beside another blank,
/// `o` and `0` are labels, and `x` is like `#`: a cell that nothing enters.
pub(crate) fn marks_of(fields: &[impl AsRef<str>]) -> Vec<Mark> {
    let fields = || fields.iter().map(AsRef::as_ref);
    let is_plain_blank = |field: &str| field.chars().all(|c| "_.-·".contains(c));
    let has_plain_blank = fields().any(|field| is_plain_blank(field) || field == WILDCARD);
    let blank = ["o", "0", FIXED]
        .into_iter()
        .find(|&mark| !has_plain_blank && fields().any(|field| field == mark));
    let mark = |field: &str| match field {
        _ if is_plain_blank(field) || Some(field) == blank => Mark::Blank,
        FIXED | "#" => Mark::Fixed,
        WILDCARD => Mark::Any,
        _ => Mark::Label(printable(field)),
    };
    fields().map(mark).collect()
}

/// How the blocks of a goal are found among those of a start.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pairing {
    /// The two were written together, so a block with the goal's label and shape is the one.
    ByLabel,
    /// The start is another level, whose labels may mean nothing. A block counts only if it could reach the
    /// goal on an empty board.
    ByReach,
}

/// A block as it is drawn.
struct Drawn<'a> {
    label: &'a str,
    shape: Shape,
    anchor: Cell,
}

impl Puzzle {
    /// The same puzzle with all the cells of each label as one block, or with [`Blocks::None`] as so many
    /// tokens. Where that is a change, the metric becomes the usual one: drags for blocks, and else slides.
    ///
    /// ```
    /// use movegraph::{Blocks, Metric, Puzzle};
    ///
    /// let file = "[board]\nwidth = 3\nheight = 2\n[tokens]\nstart = 'A A _/B _ _'\ngoal = '? ? ?/? A A'";
    /// let puzzle = Puzzle::parse(file)?.with_blocks(Blocks::Free)?;
    /// assert_eq!((puzzle.metric(), puzzle.slides(puzzle.start().unwrap()).len()), (Metric::Drag, 2));
    /// # Ok::<(), movegraph::Error>(())
    /// ```
    pub fn with_blocks(&self, blocks: Blocks) -> Result<Self> {
        if blocks == Blocks::None {
            let metric = if self.has_blocks() { Metric::Slide } else { self.metric };
            return Ok(self.with_setup(self.tokens.afresh()).with_metric(metric));
        }
        let start = self.start().map(|start| self.marks(start));
        Ok(self.of_drawings(blocks, start.as_deref(), &self.goal_marks(), Pairing::ByLabel)?.value)
    }

    pub(crate) fn marks(&self, position: &Position) -> Vec<Mark> {
        marks_of(&Vec::from_iter(position.tokens().iter().map(|&token| self.label(token))))
    }

    pub(crate) fn goal_marks(&self) -> Vec<Mark> {
        marks_of(&Vec::from_iter(self.board.cells().map(|cell| self.goal_label(cell))))
    }

    /// The position that `marks` draw, and its puzzle. That is this one if the blocks are its own, and else
    /// another level on the same board.
    pub(crate) fn level_of(&self, marks: &[Mark]) -> Result<Reading<(Self, Position)>> {
        if let Some(position) = self.own_position(marks) {
            return Ok(Reading::new((self.clone(), position)));
        }
        let level =
            self.of_drawings(self.blocks(), Some(marks), &self.goal_marks(), Pairing::ByReach)?;
        Ok(level.map(|level| {
            let start = level.start().expect("it was made of one").clone();
            (level.without_levels(), start)
        }))
    }

    fn own_position(&self, marks: &[Mark]) -> Option<Position> {
        let token = |mark: &Mark| match mark {
            Mark::Blank => Some(Token::BLANK),
            Mark::Fixed => self.exact_token(FIXED),
            Mark::Label(label) => self.exact_token(label),
            Mark::Any => None,
        };
        self.position(marks.iter().map(token).collect::<Option<_>>()?).ok()
    }

    /// The puzzle on this board with these drawings. With no `start`, the goal must show every block.
    pub(crate) fn of_drawings(
        &self,
        blocks: Blocks,
        start: Option<&[Mark]>,
        goal: &[Mark],
        pairing: Pairing,
    ) -> Result<Reading<Self>> {
        let (board, mut reading) = (&self.board, Reading::new(()));
        board.check_for_blocks()?;
        let origin = start.unwrap_or(goal);
        if origin.contains(&Mark::Any) {
            return Err(Error::new("a `?` does not show which blocks there are")
                .fix("give a start that has a block or `_` on every cell"));
        }
        let drawn = drawn_blocks(board, origin)?;
        let words = drawn
            .iter()
            .map(|block| block.label)
            .chain(origin.contains(&Mark::Fixed).then_some(FIXED));
        let labels = Labels::new(words);
        let token = |label: &str| labels.exact_token(label).expect("it is among the labels");
        let position = Position::new(Vec::from_iter(origin.iter().map(|mark| match mark {
            Mark::Label(label) => token(label),
            Mark::Fixed => token(FIXED),
            Mark::Blank | Mark::Any => Token::BLANK,
        })));

        let homes = drawn_blocks(board, goal).map_err(|error| error.context("in the goal"))?;
        let partners =
            reading.absorb(Matchmaker { board, blocks, pairing, drawn: &drawn }.pair(&homes)?);
        let leaves_blocks_out = partners.len() < drawn.len() && !goal.contains(&Mark::Any);
        if leaves_blocks_out && pairing == Pairing::ByLabel {
            reading.notes.push(
                "the goal does not show every block, so its blanks are read as `?`".to_owned(),
            );
        }
        let wanted = goal.iter().zip(origin).map(|marks| match marks {
            (Mark::Label(label), _) => {
                homes.iter().position(|home| home.label == label).map(|home| token(partners[home]))
            }
            (_, Mark::Fixed) => Some(token(FIXED)),
            (Mark::Blank, _) if !leaves_blocks_out => Some(Token::BLANK),
            _ => None,
        });
        let target = Goal::of_pattern(&Vec::from_iter(wanted), &position).map_err(|_| {
            Error::new("the goal has more blanks than the start")
                .fix("write `?` where anything may stand")
        })?;

        let fixed_cells =
            board.cells().filter(|cell| origin[cell.index()] == Mark::Fixed).collect();
        let fixed = (origin.contains(&Mark::Fixed).then(|| token(FIXED)), fixed_cells);
        let member = |Drawn { label, shape, anchor }| Block { token: token(label), shape, anchor };
        let members = Vec::from_iter(drawn.into_iter().map(member));
        let set = BlockSet::new(board, blocks, &members, fixed, &target).ok_or_else(|| {
            Error::new("the blocks can lie in too many ways to list")
                .fix("use fewer shapes, or a smaller board")
        })?;
        let (blocks, start) = (Some(Arc::new(set)), start.map(|_| position));
        let puzzle = self.with_setup(SlidingSetup {
            blocks,
            start,
            ..SlidingSetup::new(labels, Some(target))
        });
        Ok(reading.map(|()| {
            puzzle.with_metric(if self.has_blocks() { self.metric } else { Metric::Drag })
        }))
    }

    /// The warning for a puzzle that does not ask for blocks, but is drawn as if it had them.
    pub(in crate::puzzle) fn doubt_of_blocks(&self) -> Option<String> {
        let start = self
            .start()
            .filter(|_| self.has_wildcards() && self.board.check_for_blocks().is_ok())?;
        let marks = self.marks(start);
        let drawn = drawn_blocks(&self.board, &marks).ok()?;
        (drawn.iter().filter(|block| block.shape.size() > 1).count() > 1).then(|| {
            "the labels of `start` look like blocks, but each cell slides by itself; under `[tokens]`, write \
             `blocks = \"free\"` to keep them whole, or `blocks = \"none\"` to stop this warning".to_owned()
        })
    }
}

/// The blocks that `marks` draw, in reading order.
fn drawn_blocks<'a>(board: &Board, marks: &'a [Mark]) -> Result<Vec<Drawn<'a>>> {
    let labelled = board.cells().zip(marks).filter_map(|(cell, mark)| match mark {
        Mark::Label(label) => Some((label.as_str(), cell)),
        _ => None,
    });
    let mut labelled = Vec::from_iter(labelled);
    labelled.sort_unstable();
    let mut groups = Vec::from_iter(labelled.chunk_by(|a, b| a.0 == b.0));
    groups.sort_by_key(|group| group[0].1);
    let block = |group: &[(&'a str, Cell)]| {
        let (label, cells) = (group[0].0, Vec::from_iter(group.iter().map(|&(_, cell)| cell)));
        check_word(label, "label")?;
        let (shape, anchor) =
            Shape::of(board, &cells).map_err(|fault| explain(board, label, fault))?;
        Ok(Drawn { label, shape, anchor })
    };
    groups.into_iter().map(block).collect()
}

fn explain(board: &Board, label: &str, fault: ShapeFault) -> Error {
    let label = quoted(label);
    match fault {
        ShapeFault::Apart(a, b) => Error::new(format!(
            "{label} stands on {} and on {}, which do not touch",
            board.name(a),
            board.name(b)
        ))
        .fix("give each block a label of its own"),
        ShapeFault::Walled(a, b) => Error::new(format!(
            "the wall between {} and {} runs through the block {label}",
            board.name(a),
            board.name(b)
        ))
        .fix("move the block, or take the wall away"),
        ShapeFault::Ring => {
            Error::new(format!("the block {label} reaches all the way round the board"))
                .fix("make it shorter, or the board larger")
        }
    }
}

/// Finds the block of a start that each block of a goal stands for.
struct Matchmaker<'a, 'b> {
    board: &'b Board,
    blocks: Blocks,
    pairing: Pairing,
    drawn: &'b [Drawn<'a>],
}

impl<'a> Matchmaker<'a, '_> {
    /// For each of the goal's blocks, the label of the start's block that must end there. Blocks
    /// that have the same label in both are paired first.
    fn pair(&self, homes: &[Drawn]) -> Result<Reading<Vec<&'a str>>> {
        let mut reading = Reading::new(Vec::new());
        let namesakes = Vec::from_iter(homes.iter().map(|home| self.namesake(home)));
        for (home, &namesake) in homes.iter().zip(&namesakes) {
            let is_free =
                |label: &&str| !namesakes.contains(&Some(label)) && !reading.value.contains(label);
            let partner = match namesake {
                Some(label) => label,
                None => self.only_candidate(home, is_free)?,
            };
            if namesake.is_none() {
                let (partner, own) = (quoted(partner), quoted(home.label));
                reading.notes.push(format!("{partner} is the only block that could reach the goal of {own}, so it must go there"));
            }
            reading.value.push(partner);
        }
        Ok(reading)
    }

    fn namesake(&self, home: &Drawn) -> Option<&'a str> {
        let suits = |block: &&Drawn| {
            block.label == home.label
                && block.shape == home.shape
                && (self.pairing == Pairing::ByLabel || self.could_reach(block, home))
        };
        Some(self.drawn.iter().find(suits)?.label)
    }

    fn only_candidate(&self, home: &Drawn, is_free: impl Fn(&&'a str) -> bool) -> Result<&'a str> {
        let label = quoted(home.label);
        if let Some(block) = self.drawn.iter().find(|block| block.label == home.label)
            && self.pairing == Pairing::ByLabel
        {
            let [own, wanted] = [block, home].map(|block| counted(block.shape.size(), "cell"));
            let cause = format!(
                "the block {label} has {own} in the start, and another shape of {wanted} in the goal"
            );
            return Err(
                Error::new(cause).fix("draw the whole block in the goal; blocks do not turn")
            );
        }
        let able = self.drawn.iter().filter(|block| self.could_reach(block, home));
        let candidates = Vec::from_iter(able.map(|block| block.label).filter(is_free));
        let in_another_case =
            candidates.iter().find(|own| own.to_lowercase() == home.label.to_lowercase());
        match (in_another_case, &candidates[..]) {
            (Some(partner), _) | (None, [partner]) => Ok(partner),
            (None, []) => Err(Error::new(format!(
                "no block could reach the goal of {label}, even on an empty board"
            ))
            .fix("draw a block of that shape, or give another goal")),
            (None, several) => {
                let several = listed(several.iter().copied().map(quoted));
                Err(Error::new(format!("each of {several} could reach the goal of {label}"))
                    .fix(format!("label the one that must go there {label}")))
            }
        }
    }

    fn could_reach(&self, block: &Drawn, home: &Drawn) -> bool {
        let reach = || block.shape.slides(self.board, self.blocks, &[]).reach(block.anchor);
        block.shape == home.shape && reach().contains(&home.anchor)
    }
}
