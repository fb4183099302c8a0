//! The colour of each token.

use crate::look::{Colour, Theme};
use crate::puzzle::Puzzle;
use crate::slide::Token;

/// For the blocks that the goal names. The first is a warm red.
const VIVID: [u32; 6] = [0xdc3a2c, 0xf2a413, 0x8a3fe0, 0x13a046, 0x1668e8, 0xe0409a];

/// For the other blocks. None is near red, and a white label can be read on each.
const CALM: [u32; 12] = [
    0x5b84b1, 0x6f9a62, 0x8a7fb8, 0x9a8468, 0x3f948f, 0x6b7c8f, 0x9a7aa0, 0x4f9abf, 0x868f4c,
    0x626eae, 0x7a8fc4, 0x4c8a6c,
];

/// By token: its label's colour, or else the one that the theme gives it.
pub(crate) fn token_colours(puzzle: &Puzzle) -> Vec<Colour> {
    let usual = if puzzle.has_blocks() { block_colours(puzzle) } else { ramp_colours(puzzle) };
    let colour =
        |(index, usual)| puzzle.look().colour(&puzzle.label(Token::new(index))).unwrap_or(usual);
    usual.into_iter().enumerate().map(colour).collect()
}

/// By token: its place on the ramp.
fn ramp_colours(puzzle: &Puzzle) -> Vec<Colour> {
    let (ramp, count) = (puzzle.look().ramp(), puzzle.label_count());
    let colour = |rank: usize| Colour::along(&ramp, rank.min(count), count);
    ranks_in_goal(puzzle).into_iter().map(colour).collect()
}

/// By token: a vivid colour if the goal names it, and else a calm one. They are dealt in the order of the
/// labels, so that a block keeps its colour wherever it starts, and whichever others the goal names.
fn block_colours(puzzle: &Puzzle) -> Vec<Colour> {
    const GREY: Colour = Colour::hex(0x8c8f96);
    let (look, goal) = (puzzle.look(), puzzle.shown_goal());
    let mut blocks = Vec::from_iter((1..=puzzle.label_count()).map(Token::new));
    blocks.retain(|&token| !puzzle.is_fixed(token));
    blocks.sort_by_key(|&token| puzzle.label(token));
    let named = Vec::from_iter(blocks.iter().filter(|token| goal.tokens().contains(token)));

    let ramp = look.ramp();
    let mut colours = vec![GREY; puzzle.label_count() + 1];
    for (rank, token) in blocks.iter().enumerate() {
        let on_ramp = Colour::along(&ramp, rank, blocks.len());
        colours[token.index()] = match look.theme() {
            _ if !look.ramp.is_empty() => on_ramp,
            Theme::Classic => Colour::hex(CALM[rank % CALM.len()]),
            Theme::Print => on_ramp.mixed(Colour::WHITE, 0.6),
            _ => on_ramp.mixed(GREY, 0.3),
        };
    }
    for (rank, token) in named.iter().enumerate() {
        colours[token.index()] = match VIVID.get(rank) {
            Some(&rgb) if look.theme() != Theme::Print => Colour::hex(rgb),
            _ => Colour::along(&ramp, rank, named.len()),
        };
    }
    colours
}

/// By token: how many others first appear before it in the goal. Coloured by this, the goal is one
/// smooth sweep, and a token far from home stands out.
fn ranks_in_goal(puzzle: &Puzzle) -> Vec<usize> {
    let (mut ranks, mut ranked) = (vec![usize::MAX; puzzle.label_count() + 1], 0);
    for token in puzzle.goal().tokens().iter().filter(|token| !token.is_blank()) {
        if ranks[token.index()] == usize::MAX {
            ranks[token.index()] = ranked;
            ranked += 1;
        }
    }
    ranks
}
