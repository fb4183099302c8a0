//! What a solved position must look like.

use super::solvability::multinomial;
use super::{Position, Token};
use crate::board::{Board, Cell};
use crate::random::Random;

/// What must stand on each cell in the end. A cell may be a *wildcard*, written `?`, on which
/// anything may stand, a blank too.
///
/// The tokens and blanks that the other cells leave over are *spare*. Each way to lay them on the
/// wildcards gives one solved position.
///
/// ```
/// let puzzle = movegraph::Puzzle::bundled("eight")?.with_goal("1 2 3/? ? ?/? ? ?")?;
/// assert_eq!(puzzle.target().wanted(puzzle.board().cell("A3")?), puzzle.token("1"));
/// assert_eq!(puzzle.target().wanted(puzzle.board().cell("A1")?), None);
/// assert!(puzzle.is_solved(&puzzle.read_position("1 2 3/_ 8 7/6 5 4")?));
/// # Ok::<(), movegraph::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Goal {
    example: Position,
    /// By cell. Both lists are empty where there are no wildcards.
    is_wild: Vec<bool>,
    /// By [`Token::index`]: how many are spare.
    spare: Vec<usize>,
}

/// Where one label's tokens are, and the cells on which the goal wants it. Both are ascending.
#[derive(Clone, Default)]
pub(crate) struct LabelCells {
    pub tokens: Vec<Cell>,
    pub homes: Vec<Cell>,
}

impl Goal {
    /// The goal that only `position` meets.
    pub(crate) fn exactly(position: Position) -> Self {
        Self { example: position, is_wild: Vec::new(), spare: Vec::new() }
    }

    /// `example` with wildcards on some cells. They are dropped if they leave no choice.
    pub(crate) fn new(example: Position, is_wild: Vec<bool>) -> Self {
        let mut spare = vec![0; example.tally().len()];
        for (token, &is_wild) in example.tokens().iter().zip(&is_wild) {
            spare[token.index()] += usize::from(is_wild);
        }
        match spare.iter().filter(|&&count: &&usize| count > 0).count() {
            0 | 1 => Self::exactly(example),
            _ => Self { example, is_wild, spare },
        }
    }

    /// The goal with the `wanted` tokens, of which `tokens` holds the full set. Its example is as
    /// like `tokens` as it can be. The error is a token that is wanted too often.
    pub(crate) fn of_pattern(wanted: &[Option<Token>], tokens: &Position) -> Result<Self, Token> {
        let example = Position::new(fill(wanted, tokens.tokens())?);
        Ok(Self::new(example, wanted.iter().map(Option::is_none).collect()))
    }

    /// One solved position: the only one, unless there are wildcards. On those it may tear blocks apart.
    pub fn example(&self) -> &Position {
        &self.example
    }

    /// Whether any cell is a wildcard.
    pub fn has_wildcards(&self) -> bool {
        !self.is_wild.is_empty()
    }

    /// What must stand on `cell`, unless it is a wildcard.
    #[inline]
    pub fn wanted(&self, cell: Cell) -> Option<Token> {
        (self.is_wild.get(cell.index()) != Some(&true)).then(|| self.example[cell])
    }

    /// Whether `position` is solved.
    pub fn is_met_by(&self, position: &Position) -> bool {
        if !self.has_wildcards() {
            return *position == self.example;
        }
        position.tokens().len() == self.is_wild.len()
            && position
                .iter()
                .all(|(cell, token)| self.wanted(cell).is_none_or(|wanted| wanted == token))
    }

    /// Whether some solved position has `token` on `cell`.
    #[inline]
    pub fn admits(&self, cell: Cell, token: Token) -> bool {
        self.wanted(cell).map_or_else(|| self.spare(token) > 0, |wanted: Token| wanted == token)
    }

    /// How many of `token` end on wildcards.
    pub(crate) fn spare(&self, token: Token) -> usize {
        self.spare.get(token.index()).copied().unwrap_or(0)
    }

    /// For each label of `position`: its tokens and its homes.
    pub(crate) fn cells_by_label(&self, position: &Position) -> Vec<LabelCells> {
        let mut labels = vec![LabelCells::default(); position.tally().len()];
        for (cell, token) in position.iter().filter(|(_, token)| !token.is_blank()) {
            labels[token.index()].tokens.push(cell);
        }
        for (cell, token) in self.example.iter().filter(|(_, token)| !token.is_blank()) {
            if let Some(label) = self.wanted(cell).and(labels.get_mut(token.index())) {
                label.homes.push(cell);
            }
        }
        labels.retain(|label| !label.tokens.is_empty());
        labels
    }

    /// By cell: whether it is a wildcard. The list is empty if none is.
    pub(crate) fn wildcards(&self) -> &[bool] {
        &self.is_wild
    }

    /// The goal that is left when each token is replaced by its class.
    pub(crate) fn merged(&self, class_of: &[Token]) -> Self {
        Self::new(self.example.merged(class_of), self.is_wild.clone())
    }

    /// Whether a slide can turn some solved position into one that is not.
    pub(crate) fn can_be_left(&self, board: &Board) -> bool {
        // The spare tokens are of at least two kinds, so at least one is no blank, and any wildcard
        // may hold it.
        let may_hold_a_token = |cell: Cell| self.wanted(cell) != Some(Token::BLANK);
        let breaks = |from: Cell, to: Cell| {
            (self.wanted(from).is_some() || self.wanted(to).is_some())
                && may_hold_a_token(from)
                && self.admits(to, Token::BLANK)
        };
        board.edges().any(|(a, b)| breaks(a, b) || breaks(b, a))
    }

    /// How many positions meet the goal, or `u64::MAX` if there are more.
    pub(crate) fn solved_count(&self) -> u64 {
        u64::try_from(multinomial(self.spare.iter().copied())).unwrap_or(u64::MAX)
    }

    /// Whether few enough positions are solved for a search to start from them all.
    pub(crate) fn can_be_listed(&self) -> bool {
        self.solved_count() <= 1 << 16
    }

    /// Every solved position, once each.
    pub(crate) fn solved_positions(&self) -> impl Iterator<Item = Position> {
        let orders = std::iter::successors(Some(self.spare_tokens()), |order: &Vec<Token>| {
            next_permutation(order.clone())
        });
        orders.map(|order| self.completed_with(order))
    }

    /// A uniform draw from the solved positions.
    pub(crate) fn draw(&self, random: &mut Random) -> Position {
        let mut order = self.spare_tokens();
        random.shuffle(&mut order);
        self.completed_with(order)
    }

    /// The tokens and blanks that end on wildcards, in ascending order.
    pub(crate) fn spare_tokens(&self) -> Vec<Token> {
        listed(&self.spare).collect()
    }

    fn completed_with(&self, spare: Vec<Token>) -> Position {
        let mut tokens = self.example.tokens().to_vec();
        let wild = tokens.iter_mut().zip(&self.is_wild).filter(|(_, is_wild)| **is_wild);
        wild.zip(spare).for_each(|((place, _), token)| *place = token);
        Position::new(tokens)
    }
}

/// `tokens` in an order that has the `wanted` ones in their places, and leaves the others where
/// they are if it can. The error is a token that is wanted too often.
pub(super) fn fill(wanted: &[Option<Token>], tokens: &[Token]) -> Result<Vec<Token>, Token> {
    let mut left = vec![0_usize; tokens.iter().max().map_or(0, |last| last.index() + 1)];
    tokens.iter().for_each(|token| left[token.index()] += 1);
    let mut take = |token: Token| {
        let count = left.get_mut(token.index())?;
        *count = count.checked_sub(1)?;
        Some(token)
    };
    for &token in wanted.iter().flatten() {
        take(token).ok_or(token)?;
    }
    let keep = |(wanted, &token): (&Option<Token>, &Token)| wanted.or_else(|| take(token));
    let kept: Vec<Option<Token>> = wanted.iter().zip(tokens).map(keep).collect();
    let mut displaced = listed(&left);
    Ok(kept.into_iter().filter_map(|kept| kept.or_else(|| displaced.next())).collect())
}

/// Each token as often as `counts` says, in ascending order.
fn listed(counts: &[usize]) -> impl Iterator<Item = Token> {
    let copies = |(index, &count): (usize, &usize)| std::iter::repeat_n(Token::new(index), count);
    counts.iter().enumerate().flat_map(copies)
}

/// The next permutation of `tokens` in lexicographic order, unless this is the last.
fn next_permutation(mut tokens: Vec<Token>) -> Option<Vec<Token>> {
    let pivot = tokens.windows(2).rposition(|pair| pair[0] < pair[1])?;
    let successor = tokens.iter().rposition(|&token| token > tokens[pivot])?;
    tokens.swap(pivot, successor);
    tokens[pivot + 1..].reverse();
    Some(tokens)
}
