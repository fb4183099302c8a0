//! The ways in which the tokens of one orbit can be rearranged.

use num_bigint::BigUint;
use rustc_hash::FxHashSet;

use crate::board::Cell;
use crate::graph::Adjacency;
use crate::random::Random;
use crate::slide::Token;

/// A group of permutations of an orbit's seats.
#[derive(Clone, Debug)]
pub(super) enum Group {
    /// The tokens keep their order.
    Fixed,
    /// The tokens keep their order round a ring.
    Rotations,
    /// The 120 permutations of Wilson's exception.
    Wilson(Vec<[u8; 6]>),
    /// The even permutations.
    Even,
    /// Every permutation.
    All,
}

impl Group {
    /// Wilson's group, found by walking the blank from `top` through the block's 840 positions.
    pub fn wilson(adjacency: &Adjacency<Cell>, top: Cell, seats: &[Cell]) -> Self {
        const BLANK: usize = 6;
        let cells = [seats, &[top]].concat();
        let start: [u8; 7] = std::array::from_fn(|seat| seat as u8);
        let mut seen = FxHashSet::from_iter([start]);
        let mut stack = vec![(start, BLANK)];
        let mut permutations = Vec::new();
        while let Some((position, blank)) = stack.pop() {
            if blank == BLANK {
                permutations.push(std::array::from_fn(|seat| position[seat]));
            }
            for next in (0..7).filter(|&next| adjacency[cells[blank]].contains(&cells[next])) {
                let mut after = position;
                after.swap(blank, next);
                if seen.insert(after) {
                    stack.push((after, next));
                }
            }
        }
        Self::Wilson(permutations)
    }

    /// Whether some member turns `goal` into `tokens`, which hold the same labels.
    pub fn allows(&self, goal: &[Token], tokens: &[Token]) -> bool {
        match self {
            Self::Fixed => goal == tokens,
            Self::Rotations => rotations(goal, tokens).next().is_some(),
            Self::Wilson(members) => members.iter().any(|member| apply(member, goal) == tokens),
            // Exchanging two equal tokens is odd and changes nothing, so it absorbs parity.
            Self::Even => has_twins(goal) || is_odd(goal) == is_odd(tokens),
            Self::All => true,
        }
    }

    /// Multiplies `count` by the number of distinct arrangements of `goal`.
    pub fn count(&self, goal: &[Token], count: &mut Fraction) {
        match self {
            Self::Fixed => {}
            Self::Rotations => count.over.push(goal.len() / rotations(goal, goal).count()),
            Self::Wilson(members) => {
                let distinct: FxHashSet<_> = members.iter().map(|m| apply(m, goal)).collect();
                count.over.push(distinct.len());
            }
            Self::Even | Self::All => {
                count.arrange(sorted(goal).chunk_by(Token::eq).map(<[Token]>::len));
                if matches!(self, Self::Even) && !has_twins(goal) {
                    count.under.push(2);
                }
            }
        }
    }

    /// Applies a uniform member. Every arrangement comes from equally many members (a coset of
    /// the stabiliser), so the result is uniform as well.
    pub fn scramble(&self, tokens: &mut [Token], random: &mut Random) {
        match self {
            Self::Fixed => {}
            Self::Rotations => tokens.rotate_left(random.below(tokens.len())),
            Self::Wilson(members) => {
                let after = apply(&members[random.below(members.len())], tokens);
                tokens.copy_from_slice(&after);
            }
            Self::Even | Self::All => {
                let odd = random.shuffle(tokens);
                if odd && matches!(self, Self::Even) {
                    tokens.swap(0, 1);
                }
            }
        }
    }
}

/// A whole number, kept as small factors until it is wanted.
#[derive(Default)]
pub(super) struct Fraction {
    over: Vec<usize>,
    under: Vec<usize>,
}

impl Fraction {
    /// Multiplies by the number of ways to arrange things that come in kinds of these sizes.
    pub fn arrange(&mut self, kinds: impl IntoIterator<Item = usize>) {
        let mut kinds: Vec<usize> = kinds.into_iter().collect();
        let total: usize = kinds.iter().sum();
        kinds.sort_unstable();
        let commonest = kinds.pop().unwrap_or(0);
        self.over.extend(commonest + 1..=total);
        self.under.extend(kinds.into_iter().flat_map(|size| 2..=size));
    }

    pub fn value(&self) -> BigUint {
        product(&self.over) / product(&self.under)
    }
}

/// Multiplies by halves, so that the large multiplications are few and balanced.
fn product(factors: &[usize]) -> BigUint {
    if factors.len() <= 16 {
        return factors.iter().map(|&factor| BigUint::from(factor)).product();
    }
    let (left, right) = factors.split_at(factors.len() / 2);
    product(left) * product(right)
}

fn apply(member: &[u8; 6], tokens: &[Token]) -> [Token; 6] {
    member.map(|seat| tokens[usize::from(seat)])
}

pub(super) fn sorted(tokens: &[Token]) -> Vec<Token> {
    let mut tokens = tokens.to_vec();
    tokens.sort_unstable();
    tokens
}

fn has_twins(tokens: &[Token]) -> bool {
    sorted(tokens).windows(2).any(|pair| pair[0] == pair[1])
}

/// Whether sorting these distinct values takes an odd number of exchanges.
pub(crate) fn is_odd<T: Ord>(values: &[T]) -> bool {
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_unstable_by_key(|&index| &values[index]);
    let mut odd = false;
    for index in 0..order.len() {
        while order[index] != index {
            let other = order[index];
            order.swap(index, other);
            odd = !odd;
        }
    }
    odd
}

/// Each amount by which `tokens`, rotated left, equal `goal` (Knuth, Morris and Pratt).
pub(crate) fn rotations<T: Eq>(goal: &[T], tokens: &[T]) -> impl Iterator<Item = usize> {
    let size = goal.len();
    let extend = move |border: &[usize], mut matched: usize, next: &T| {
        while matched == size || (matched > 0 && goal[matched] != *next) {
            matched = border[matched - 1];
        }
        matched + usize::from(goal[matched] == *next)
    };
    let mut border = vec![0; size];
    for end in 1..size {
        border[end] = extend(&border, border[end - 1], &goal[end]);
    }
    let mut matched = 0;
    let twice = tokens.iter().cycle().take((2 * size).saturating_sub(1));
    twice.enumerate().filter_map(move |(end, next)| {
        matched = extend(&border, matched, next);
        (matched == size).then(|| end + 1 - size)
    })
}
