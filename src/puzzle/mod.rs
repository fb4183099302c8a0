//! A checked puzzle, and the text that puzzles, positions and solutions are read from.

mod blocks;
mod bundled;
mod file;
mod fingerprint;
mod goals;
mod grade;
mod graph_file;
mod migrate;
mod name;
mod objective;
mod portable;
mod presentation;
mod reach;
pub mod text;
mod tour_rules;
mod unsolvable;

use std::borrow::Cow;
use std::path::Path;
use std::sync::{Arc, OnceLock};

pub(crate) use blocks::{Mark, Pairing, marks_of};
pub(crate) use bundled::BUNDLED_PICTURES;
use file::Place;
pub(crate) use fingerprint::GameIdentity;
pub(crate) use goals::NAMED_GOALS;
pub use grade::Grade;
use graph_file::FileGraph;
use migrate::FormerLabels;
pub use name::PuzzleName;
pub(crate) use portable::PortablePuzzle;
use presentation::Presentation;
pub(crate) use presentation::{CampaignPlan, LevelPlan, TaskPlan};
use text::{Move, Reading, positions};
pub use tour_rules::{ClueKind, TourRules};
pub(crate) use tour_rules::{cells_by_step, cells_by_waypoint};
pub use unsolvable::Unsolvable;

use crate::board::{Board, Cell};
use crate::error::{Error, Result};
use crate::host::files;
use crate::look::Folder;
use crate::slide::{BlockSet, Goal, Labels, Metric, Position, RunTable, Solvability, Token};
use crate::words::counted;

/// What to say of a goal that has no blank.
const NO_BLANK: &str = "the goal has no blank, so nothing can move; write `_` for an empty cell";

/// How a goal says that anything may stand on a cell.
const WILDCARD: &str = "?";

/// Which game a puzzle is meant for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Game {
    /// Sliding the tokens to the goal.
    #[default]
    Slide,
    /// Visiting every cell once.
    Tour,
}

impl Game {
    /// Each game, with what puzzle files call it.
    pub const NAMES: &[(&str, Self)] = &[("slide", Self::Slide), ("tour", Self::Tour)];

    /// What puzzle files call it.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }
}

/// A board with its goal, checked and ready for any solver. Clones share their storage.
///
/// ```
/// let puzzle = movegraph::Puzzle::parse("[board]\ngrid = 'hex'\nradius = 1")?;
/// assert_eq!(puzzle.write_position(puzzle.goal()), "1 2/3 _ 4/5 6");
/// # Ok::<(), movegraph::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Puzzle {
    board: Board,
    tokens: Arc<SlidingSetup>,
    metric: Metric,
    about: Arc<Metadata>,
}

#[derive(Clone, Debug, Default)]
struct Metadata {
    name: Option<String>,
    description: Option<String>,
    game: Game,
    tour: TourRules,
    presentation: Presentation,
    /// What the reader of the puzzle's file skipped or filled in.
    notes: Vec<String>,
    warnings: Vec<String>,
}

/// The sliding side of a puzzle. It is worked out on first use, which a tour never makes.
#[derive(Debug)]
struct SlidingSetup {
    labels: Labels,
    goal: OnceLock<Goal>,
    start: Option<Position>,
    blocks: Option<Arc<BlockSet>>,
    /// The placements of one-cell tokens. Drags and straight moves need them, since those are
    /// searched as blocks.
    placements: OnceLock<Option<Arc<BlockSet>>>,
    former: Option<FormerLabels>,
    has_letters: OnceLock<bool>,
    solvability: OnceLock<Solvability>,
    runs: OnceLock<RunTable>,
    /// By metric.
    fingerprints: [OnceLock<u128>; Metric::NAMES.len()],
}

impl SlidingSetup {
    /// With no `goal`, the labels are the numbers that the default one takes.
    fn new(labels: Labels, goal: Option<Goal>) -> Self {
        Self {
            labels,
            goal: goal.map_or_else(OnceLock::new, OnceLock::from),
            start: None,
            blocks: None,
            placements: OnceLock::new(),
            former: None,
            has_letters: OnceLock::new(),
            solvability: OnceLock::new(),
            runs: OnceLock::new(),
            fingerprints: Default::default(),
        }
    }

    /// A copy without what was worked out from the board, and so without blocks.
    fn afresh(&self) -> Self {
        let copy = Self::new(self.labels.clone(), self.goal.get().cloned());
        Self { start: self.start.clone(), former: self.former.clone(), ..copy }
    }
}

impl Puzzle {
    /// `board` with the default goal: 1, 2, 3… in reading order, and one blank.
    pub fn new(board: Board) -> Self {
        Self {
            tokens: Arc::new(SlidingSetup::new(Labels::Numbers(board.len() - 1), None)),
            board,
            metric: Metric::default(),
            about: Arc::default(),
        }
    }

    /// Reads the text of a puzzle file, which can then name no other file. An error holds every
    /// mistake in it.
    pub fn parse(text: &str) -> Result<Self> {
        Self::parse_in(text, &Folder::Nowhere, true)
    }

    /// As [`Self::parse`], for a text that may name the files of a `folder`. Its levels are read
    /// only if it `has_levels`.
    pub(crate) fn parse_in(text: &str, folder: &Folder, has_levels: bool) -> Result<Self> {
        file::compile("puzzle", text, &Place { folder: folder.clone(), has_levels })
    }

    /// Reads a puzzle file, in UTF-8 or UTF-16, or a graph file of another program. A puzzle with
    /// no name takes the file's.
    ///
    /// The spans of mistakes are in the text that [`files::read_file`] makes of it, which is UTF-8
    /// with no byte-order mark.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::load_with_text(path.as_ref()).map(|(puzzle, _)| puzzle)
    }

    /// What [`Self::load`] gives, with the text that it read.
    pub(crate) fn load_with_text(path: &Path) -> Result<(Self, String)> {
        let text = files::read_file(path)?;
        let folder = Folder::Disk(path.parent().unwrap_or(path).to_owned());
        Ok((Self::parse_file(&path.display().to_string(), &text, folder)?, text))
    }

    /// Reads the `text` of the file called `name`, which names the files of a `folder`.
    pub(crate) fn parse_file(name: &str, text: &str, folder: Folder) -> Result<Self> {
        Self::read(name, text, &Place { folder, has_levels: true })
    }

    /// Reads the text of a puzzle file or of a graph file, which can then name no other file.
    /// Messages call it `name`, whose extension tells the format where the text does not.
    ///
    /// ```
    /// let puzzle = movegraph::Puzzle::parse_any("roads.csv", "from,to\nElm End,Low Ford")?;
    /// assert_eq!(puzzle.remarks().notes, ["read 2 cells and 1 edge from a list of edges"]);
    /// # Ok::<(), movegraph::Error>(())
    /// ```
    pub fn parse_any(name: &str, text: &str) -> Result<Self> {
        Self::read_unnamed(name, text, &Place { folder: Folder::Nowhere, has_levels: true })
    }

    /// Reads one graph in graph6 or sparse6, as on a line of a [batch](text::PuzzleSource).
    pub fn parse_graph6(line: &str) -> Result<Self> {
        graph_file::read_graph6(line).map(Self::of_graph)
    }

    /// The graph in `text`, unless the file called `name` is meant for a puzzle file.
    pub(crate) fn read_graph(name: &str, text: &str) -> Option<Result<Self>> {
        Some(graph_file::read(name, text)?.map(Self::of_graph))
    }

    fn of_graph(Reading { value: graph, notes, warnings }: Reading<FileGraph>) -> Self {
        let tour = TourRules { fixed_edges: graph.fixed_edges, ..TourRules::default() };
        let about = Metadata { tour, notes, warnings, ..Metadata::default() };
        Self { about: Arc::new(about), ..Self::new(graph.board) }
    }

    /// Whether `text`, of the file called `name`, is a puzzle that a level can be played on.
    pub(crate) fn is_one(name: &str, text: &str) -> bool {
        Self::read(name, text, &Place { folder: Folder::Nowhere, has_levels: false }).is_ok()
    }

    /// The puzzle in the `text` of the file called `name`.
    fn read(name: &str, text: &str, place: &Place) -> Result<Self> {
        let mut puzzle = Self::read_unnamed(name, text, place)?;
        let stem = Path::new(name)
            .file_stem()
            .map(|stem| crate::words::printable(&stem.to_string_lossy()));
        let name = &mut Arc::make_mut(&mut puzzle.about).name;
        *name = name.take().or(stem);
        Ok(puzzle)
    }

    /// As [`Self::read`], but a puzzle with no name does not take the file's.
    fn read_unnamed(name: &str, text: &str, place: &Place) -> Result<Self> {
        // Almost any text can be read as a table of edges. If a level could name such a file, a
        // stranger's puzzle could publish private notes from its folder in a page.
        if !place.has_levels && graph_file::is_loose_text(name, text) {
            let cause = "a level's table of edges must end in `.csv` or `.edgelist`";
            return file::compile(name, text, place)
                .map_err(|_| Error::new(cause).fix("rename it"));
        }
        match Self::read_graph(name, text) {
            None => file::compile(name, text, place),
            // A puzzle file may have any name.
            Some(graph) => graph.or_else(|error| file::compile(name, text, place).or(Err(error))),
        }
    }

    /// The same board with another goal: a position, `blank-first` or `snail`. A goal with new
    /// labels leaves the puzzle without a start. One with `?` for a wildcard keeps the tokens.
    pub fn with_goal(&self, text: &str) -> Result<Self> {
        Ok(text::read_goal(self, text)?.value)
    }

    /// The same tokens and start, with another goal.
    fn rearranged(&self, goal: Goal) -> Self {
        if goal == *self.target() {
            return self.clone();
        }
        let tokens = SlidingSetup::new(self.tokens.labels.clone(), Some(goal));
        self.with_setup(SlidingSetup { start: self.tokens.start.clone(), ..tokens })
    }

    /// The same board with other tokens.
    fn relabelled(&self, labels: Labels, goal: Goal) -> Self {
        self.with_setup(SlidingSetup::new(labels, Some(goal)))
    }

    fn with_setup(&self, tokens: SlidingSetup) -> Self {
        Self { tokens: Arc::new(tokens), ..self.clone() }
    }

    /// The same puzzle with another start, which must be one of its positions.
    pub(crate) fn starting_from(&self, start: Position) -> Self {
        let blocks = self.tokens.blocks.clone();
        self.with_setup(SlidingSetup { start: Some(start), blocks, ..self.tokens.afresh() })
    }

    /// Whether `other` has this very set of tokens, as a clone does.
    #[doc(hidden)]
    pub fn has_same_tokens(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.tokens, &other.tokens)
    }

    /// The same cells and tokens with other named moves.
    pub fn with_moves(&self, moves: &str) -> Result<Self> {
        let moved =
            Self { board: self.board.with_moves(moves)?, ..self.with_setup(self.tokens.afresh()) };
        Ok(moved.with_blocks(self.blocks())?.with_metric(self.metric))
    }

    /// The same puzzle, with other rules for its tours.
    #[must_use]
    pub fn with_tour(&self, rules: TourRules) -> Self {
        let mut puzzle = self.clone();
        Arc::make_mut(&mut puzzle.about).tour = rules;
        puzzle
    }

    /// The same puzzle for a tour, with more `walls`. If there are any, it has the default tokens.
    #[must_use]
    pub fn with_walls(&self, walls: &[(Cell, Cell)]) -> Self {
        if walls.is_empty() {
            return self.clone();
        }
        Self { about: Arc::clone(&self.about), ..Self::new(self.board.with_walls(walls)) }
    }

    /// The same puzzle as a game of one tour that keeps `rules`, without its file's levels.
    pub(crate) fn for_one_tour(&self, rules: TourRules) -> Self {
        let mut puzzle = self.with_tour(rules).without_levels();
        Arc::make_mut(&mut puzzle.about).game = Game::Tour;
        puzzle
    }

    /// A whole rectangle with holes cut in it and the default goal, unless its file names cells.
    fn without_cells(&self, is_hole: impl Fn(Cell) -> bool) -> Option<Self> {
        let TourRules { start: None, end: None, .. } = self.tour() else { return None };
        let about = Metadata { name: Some(self.name()), ..Metadata::clone(&self.about) };
        Some(Self { about: Arc::new(about), ..Self::new(self.board.without_cells(is_hole)?) })
    }

    /// What the reader of the puzzle's file skipped or doubted.
    pub fn remarks(&self) -> Reading<()> {
        let Metadata { notes, warnings, .. } = &*self.about;
        Reading { value: (), notes: notes.clone(), warnings: warnings.clone() }
    }

    /// The puzzle's name, or else what its board is. It holds no control characters.
    pub fn name(&self) -> String {
        let by_board = || self.board.size_name().unwrap_or(format!("{} cells", self.board.len()));
        self.about.name.clone().unwrap_or_else(by_board)
    }

    /// What the author says of the puzzle, on one line.
    pub fn description(&self) -> Option<&str> {
        self.about.description.as_deref()
    }

    /// The game that the puzzle is meant for. Either can be played on any puzzle.
    pub fn game(&self) -> Game {
        self.about.game
    }

    /// What its tours must keep to.
    pub fn tour(&self) -> &TourRules {
        &self.about.tour
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The position to reach. Where the goal [has wildcards](Self::has_wildcards) this is only one
    /// of those that meet it, so ask [`Self::is_solved`] rather than compare with it.
    pub fn goal(&self) -> &Position {
        self.target().example()
    }

    /// Whether the goal is the one that [`Self::new`] gives the board.
    pub(crate) fn has_default_goal(&self) -> bool {
        matches!(self.tokens.labels, Labels::Numbers(_))
            && !self.has_wildcards()
            && *self.goal() == goals::numbered(&self.board)
    }

    /// The puzzle's tokens laid out as one of [`NAMED_GOALS`], where the board has that goal.
    pub(crate) fn named_goal(&self, name: &str) -> Option<Position> {
        goals::named(&self.board, self.goal(), name)
    }

    /// The fixed position to start from, if the puzzle has one.
    pub fn start(&self) -> Option<&Position> {
        self.tokens.start.as_ref()
    }

    /// The label of one of this puzzle's tokens, or `_` for a blank.
    pub fn label(&self, token: Token) -> Cow<'_, str> {
        self.tokens.labels.label(token)
    }

    /// The number of distinct labels, which is also the largest [`Token::index`].
    pub(crate) fn label_count(&self) -> usize {
        self.tokens.labels.len()
    }

    /// Whether there is one blank, and each token has a label of its own.
    pub(crate) fn is_a_permutation(&self) -> bool {
        self.label_count() + 1 == self.board.len() && self.goal().blanks().count() == 1
    }

    /// The analysis of which positions can reach [`Self::goal`]. It ignores wildcards.
    pub(crate) fn solvability(&self) -> &Solvability {
        self.tokens.solvability.get_or_init(|| Solvability::new(&self.board, self.goal()))
    }

    /// The token with this label, or [`Token::BLANK`] for `_`. Labels are read as in a position.
    pub fn token(&self, label: &str) -> Option<Token> {
        let former = || self.tokens.former.as_ref()?.tokens.get(label).copied();
        self.tokens.labels.token(label, self.board.len()).or_else(former)
    }

    /// The token whose label is exactly this, as the library wrote it.
    pub(crate) fn exact_token(&self, label: &str) -> Option<Token> {
        let former = || self.tokens.former.as_ref()?.tokens.get(label).copied();
        self.tokens.labels.exact_token(label).or_else(former)
    }

    /// The position with these tokens, in reading order. They must be the goal's, in any order.
    ///
    /// ```
    /// let puzzle = movegraph::Puzzle::bundled("eight")?;
    /// let mut tokens = puzzle.goal().tokens().to_vec();
    /// tokens.reverse();
    /// assert_eq!(puzzle.write_position(&puzzle.position(tokens.clone())?), "_ 8 7/6 5 4/3 2 1");
    /// tokens[0] = puzzle.token("8").unwrap();
    /// assert!(puzzle.position(tokens).is_err());
    /// # Ok::<(), movegraph::Error>(())
    /// ```
    pub fn position(&self, tokens: Vec<Token>) -> Result<Position> {
        if tokens.len() != self.board.len() {
            let (tokens, cells) =
                (counted(tokens.len(), "token"), counted(self.board.len(), "cell"));
            return Err(Error::new(format!("{tokens} for {cells}")).fix("give one for each cell"));
        }
        if tokens.iter().any(|token| token.index() > self.label_count()) {
            return Err(Error::new("a token is another puzzle's").fix("use those of the goal"));
        }
        let position = Position::new(tokens);
        positions::check_counts(self, &position)?;
        if self.block_set().is_some_and(|set| set.read(&position).is_none()) {
            return Err(Error::new("the tokens do not make the puzzle's blocks")
                .fix("use the blocks of its start"));
        }
        Ok(position)
    }

    /// Reads a position in any of the spellings that people and programs use. This and the other
    /// `read_` methods drop the remarks that their namesakes in [`text`] make.
    ///
    /// ```
    /// let puzzle = movegraph::Puzzle::bundled("eight")?;
    /// let position = puzzle.read_position("[[7, 2, 4], [5, null, 6], [8, 3, 1]]")?;
    /// assert_eq!(puzzle.write_position(&position), "7 2 4/5 _ 6/8 3 1");
    /// # Ok::<(), movegraph::Error>(())
    /// ```
    pub fn read_position(&self, text: &str) -> Result<Position> {
        Ok(text::read_position(self, text)?.value)
    }

    /// Reads a partly numbered board, or a list of cells: by cell, its step from 1, or 0 where that
    /// is unknown. Text that marks holes is for another board, which [`text::read_given`] makes.
    pub fn read_given(&self, text: &str) -> Result<Vec<u32>> {
        let given = text::read_given(self, text)?.value.tour().given.clone();
        given.filter(|given: &Vec<u32>| given.len() == self.board.len()).ok_or_else(|| {
            Error::new("the steps mark holes that the board does not have")
                .fix("mark every unknown step alike, or use a board with those holes")
        })
    }

    /// Reads moves in any notation.
    pub fn read_moves(&self, text: &str) -> Result<Vec<Move>> {
        Ok(text::read_moves(self, text)?.value)
    }

    /// A position on one line, with spaces between labels and `/` between rows.
    pub fn write_position(&self, position: &Position) -> String {
        self.write_cells(&|cell: Cell| self.label(position[cell]))
    }

    fn write_cells<'a>(&self, label: &dyn Fn(Cell) -> Cow<'a, str>) -> String {
        let (mut text, mut cells) = (String::new(), self.board.cells());
        for row in self.board.rows() {
            for cell in cells.by_ref().take(row) {
                text.push_str(&label(cell));
                text.push(' ');
            }
            text.pop();
            text.push('/');
        }
        text.pop();
        text
    }
}
