//! The ways in which slides can rearrange the tokens of one orbit.

use rustc_hash::FxHashSet;

use super::multinomial::FactoredCount;
use super::permutation::{is_odd, rotations};
use crate::random::Random;
use crate::slide::Token;
use crate::slide::goal::fill;

/// A group of permutations of the places in an orbit's sequence.
#[derive(Clone, Debug)]
pub(super) enum PermutationGroup {
    /// The tokens keep their order.
    Trivial,
    /// The rotations: the tokens keep their order round a ring.
    Cyclic,
    /// The 120 permutations of Wilson's exception, each as the old place of every new one.
    Wilson(Vec<[u8; 6]>),
    /// The even permutations. If two tokens are equal, these give every order, since exchanging
    /// the two is odd and changes nothing.
    Alternating,
    /// Every permutation.
    Symmetric,
}

impl PermutationGroup {
    /// Whether one of the permutations turns `goal` into `tokens`, which hold the same labels.
    pub(super) fn allows(&self, goal: &[Token], tokens: &[Token]) -> bool {
        match self {
            Self::Trivial => goal == tokens,
            Self::Cyclic => rotations(goal, tokens).next().is_some(),
            Self::Wilson(permutations) => {
                permutations.iter().any(|permutation: &[u8; 6]| apply(permutation, goal) == tokens)
            }
            Self::Alternating => has_equal_tokens(goal) || is_odd(goal) == is_odd(tokens),
            Self::Symmetric => true,
        }
    }

    /// What one of the permutations makes of `tokens`, with the `wanted` ones in their places.
    pub(super) fn image_with(
        &self,
        tokens: &[Token],
        wanted: &[Option<Token>],
    ) -> Option<Vec<Token>> {
        let fits = |image: &[Token]| {
            let mut places = wanted.iter().zip(image);
            places.all(|(wanted, &token)| wanted.is_none_or(|wanted| wanted == token))
        };
        match self {
            Self::Trivial => fits(tokens).then(|| tokens.to_vec()),
            Self::Cyclic => {
                let twice = tokens.repeat(2);
                let Some(named) = wanted.iter().position(Option::is_some) else {
                    return Some(tokens.to_vec());
                };
                let may_fit = |image: &&[Token]| wanted[named] == Some(image[named]) && fits(image);
                twice.windows(tokens.len()).find(may_fit).map(<[Token]>::to_vec)
            }
            Self::Wilson(permutations) => {
                let image = |permutation: &[u8; 6]| apply(permutation, tokens);
                permutations.iter().map(image).find(|image| fits(image)).map(Vec::from)
            }
            Self::Alternating | Self::Symmetric => {
                let mut image = fill(wanted, tokens).ok()?;
                if !self.allows(tokens, &image) {
                    // Exchanging two tokens on wildcards mends the parity.
                    let mut open = (0..wanted.len()).filter(|&at: &usize| wanted[at].is_none());
                    image.swap(open.next()?, open.next()?);
                }
                Some(image)
            }
        }
    }

    /// Multiplies `count` by the number of distinct sequences that the group makes of `goal`.
    pub(super) fn count_images(&self, goal: &[Token], count: &mut FactoredCount) {
        match self {
            Self::Trivial => {}
            Self::Cyclic => count.multiply(goal.len() / rotations(goal, goal).count()),
            Self::Wilson(permutations) => {
                let image = |permutation: &[u8; 6]| apply(permutation, goal);
                let images: FxHashSet<[Token; 6]> = permutations.iter().map(image).collect();
                count.multiply(images.len());
            }
            Self::Alternating | Self::Symmetric => {
                count.multiply_by_multinomial(sorted(goal).chunk_by(Token::eq).map(<[Token]>::len));
                if matches!(self, Self::Alternating) && !has_equal_tokens(goal) {
                    count.divide(2);
                }
            }
        }
    }

    /// Applies a uniformly drawn permutation of the group. Every sequence comes from equally many
    /// permutations (a coset of the stabiliser), so the result is uniform as well.
    pub(super) fn scramble(&self, tokens: &mut [Token], random: &mut Random) {
        match self {
            Self::Trivial => {}
            Self::Cyclic => tokens.rotate_left(random.below(tokens.len())),
            Self::Wilson(permutations) => {
                let image = apply(&permutations[random.below(permutations.len())], tokens);
                tokens.copy_from_slice(&image);
            }
            Self::Alternating | Self::Symmetric => {
                let was_odd = random.shuffle(tokens);
                if was_odd && matches!(self, Self::Alternating) {
                    tokens.swap(0, 1);
                }
            }
        }
    }
}

fn apply(permutation: &[u8; 6], tokens: &[Token]) -> [Token; 6] {
    permutation.map(|place: u8| tokens[usize::from(place)])
}

pub(super) fn sorted(tokens: &[Token]) -> Vec<Token> {
    let mut tokens = tokens.to_vec();
    tokens.sort_unstable();
    tokens
}

fn has_equal_tokens(tokens: &[Token]) -> bool {
    sorted(tokens).windows(2).any(|pair| pair[0] == pair[1])
}
