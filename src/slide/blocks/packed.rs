//! The moves of blocks on a board of up to 128 cells, with every set as a mask of bits.
//!
//! This is the hot loop of an exhaustive search. It lists the same moves as [`BlockRules`](super::BlockRules), which is its
//! slow twin. A class has no more placements than the board has cells, so sets of those are masks too.

use std::hint::select_unpredictable;
use std::ops::{BitAnd, BitOr, BitXor, Not};
use std::sync::Arc;

use super::mirror::Mirror;
use super::set::{BlockSet, Field, Placement};
use crate::graph::KeyGraph;
use crate::slide::Metric;

/// The graph of the moves of `set`, if its cells and its keys are few enough.
pub(super) fn graph(
    set: &BlockSet,
    metric: Metric,
    mirror: Option<&Mirror>,
) -> Option<Arc<dyn KeyGraph>> {
    fn with_mask<M: Mask>(
        set: &BlockSet,
        metric: Metric,
        mirror: Option<&Mirror>,
    ) -> Option<Arc<dyn KeyGraph>> {
        Some(match set.key_words {
            1 => Arc::new(Packed::<M, 1>::new(set, metric, mirror)),
            2 => Arc::new(Packed::<M, 2>::new(set, metric, mirror)),
            3 => Arc::new(Packed::<M, 3>::new(set, metric, mirror)),
            4 => Arc::new(Packed::<M, 4>::new(set, metric, mirror)),
            _ => return None,
        })
    }
    match set.board.len() {
        ..=64 => with_mask::<u64>(set, metric, mirror),
        65..=128 => with_mask::<u128>(set, metric, mirror),
        _ => None,
    }
}

/// A set of small numbers.
trait Mask:
    Copy
    + Eq
    + Send
    + Sync
    + 'static
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
{
    const EMPTY: Self;

    fn only(number: usize) -> Self;

    /// Takes out the least member.
    fn pop(&mut self) -> Option<usize>;
}

macro_rules! impl_mask {
    ($($integer:ty)*) => {$(
        impl Mask for $integer {
            const EMPTY: Self = 0;

            fn only(number: usize) -> Self {
                1 << number
            }

            #[inline(always)]
            fn pop(&mut self) -> Option<usize> {
                let least = (*self != 0).then(|| self.trailing_zeros() as usize)?;
                *self &= *self - 1;
                Some(least)
            }
        }
    )*};
}

impl_mask!(u64 u128);

/// Placements are numbered here through all the classes, so that a bit of a key has its placement's number.
struct Packed<M, const WORDS: usize> {
    metric: Metric,
    placements: Vec<PackedPlacement<M, WORDS>>,
    /// By placement, `degree` for each.
    slides: Vec<PackedSlide<M>>,
    degree: usize,
    /// The bits of a key that stand for one placement each.
    bits: [u64; WORDS],
    numbers: Vec<NumberField>,
}

struct PackedPlacement<M, const WORDS: usize> {
    cells: M,
    /// The cells that its slides enter. Unless one of them is blank, it cannot move.
    rim: M,
    /// The bit of this placement among those of its class, and the number of the class's first
    /// placement.
    own: M,
    first_of_class: usize,
    /// What it adds to a key, and to that of the mirror image.
    codes: Codes<WORDS>,
}

#[derive(Clone, Copy)]
struct PackedSlide<M> {
    /// The cells of the placement that the slide leads to.
    cells: M,
    /// The bit of that placement among those of its class. It is empty in a slide that only pads
    /// the table.
    end: M,
    /// The slide that goes straight on from there, or the last of the table, which leads nowhere.
    onward: usize,
}

struct NumberField {
    word: usize,
    shift: usize,
    mask: u64,
    first_of_class: usize,
}

/// A key, and that of its mirror image. With no mirror they are the same.
#[derive(Clone, Copy)]
struct Codes<const WORDS: usize>([[u64; WORDS]; 2]);

impl<const WORDS: usize> Codes<WORDS> {
    #[inline(always)]
    fn toggled(self, other: Self) -> Self {
        Self([0, 1].map(|side| std::array::from_fn(|at| self.0[side][at] ^ other.0[side][at])))
    }

    /// Whichever of the two keys represents both, as in [`Mirror::folded`].
    #[inline(always)]
    fn folded(self) -> [u64; WORDS] {
        let [key, image] = self.0;
        let is_less =
            (0..WORDS).fold(false, |borrow, at| key[at].borrowing_sub(image[at], borrow).1);
        std::array::from_fn(|at| select_unpredictable(is_less, key[at], image[at]))
    }
}

impl<M: Mask, const WORDS: usize> Packed<M, WORDS> {
    fn new(set: &BlockSet, metric: Metric, mirror: Option<&Mirror>) -> Self {
        let ends_of = |at: Placement| &set.class(at).slides[at.number];
        let degree = set.placements().map(|at| ends_of(at).len()).fold(1, usize::max);
        let nowhere = PackedSlide {
            cells: M::EMPTY,
            end: M::EMPTY,
            onward: set.placements().count() * degree,
        };
        let mask = |at: Placement| {
            set.cells(at).iter().fold(M::EMPTY, |all, cell| all | M::only(cell.index()))
        };
        let code = |at: Placement| {
            let mut code = [0; WORDS];
            set.toggle(&mut code, at);
            code
        };
        let (placements, slides, numbers) = Default::default();
        let mut packed = Self { metric, placements, slides, degree, bits: [0; WORDS], numbers };
        for (index, from) in set.placements().enumerate() {
            let (class, first_of_class) = (set.class(from), index - from.number as usize);
            let slide_to = |&to: &u32| {
                let straight_on = || class.straight_on(&set.board, from.number, to);
                let next = (metric == Metric::Straight).then(straight_on).flatten();
                let place = next.and_then(|next| class.slides[to].binary_search(&next).ok());
                PackedSlide {
                    cells: mask(Placement { number: to, ..from }),
                    end: M::only(to as usize),
                    onward: place.map_or(nowhere.onward, |place| {
                        (first_of_class + to as usize) * degree + place
                    }),
                }
            };
            packed.slides.extend(ends_of(from).iter().map(slide_to));
            let reached = packed.slides[index * degree..]
                .iter()
                .fold(M::EMPTY, |all, slide| all | slide.cells);
            packed.slides.resize((index + 1) * degree, nowhere);
            packed.placements.push(PackedPlacement {
                cells: mask(from),
                rim: reached & !mask(from),
                own: M::only(from.number as usize),
                first_of_class,
                codes: Codes([from, mirror.map_or(from, |mirror| mirror.image(from))].map(code)),
            });
            match set.fields[from.class as usize] {
                Field::Bits { .. } => set.toggle(&mut packed.bits, from),
                Field::Number { word, shift, mask } if from.number == 0 => {
                    packed.numbers.push(NumberField { word, shift, mask, first_of_class })
                }
                Field::Number { .. } => {}
            }
        }
        packed.slides.push(nowhere);
        packed
    }

    /// Shows `visit` the number of each placement in `key`.
    #[inline(always)]
    fn unpack(&self, key: &[u64; WORDS], mut visit: impl FnMut(usize)) {
        for (word, (key, bits)) in key.iter().zip(self.bits).enumerate() {
            let mut set = key & bits;
            while let Some(bit) = set.pop() {
                visit(64 * word + bit);
            }
        }
        for field in &self.numbers {
            visit(
                field.first_of_class + (key[field.word] >> field.shift & field.mask) as usize - 1,
            );
        }
    }

    #[inline(always)]
    fn slides_of(&self, placement: usize) -> &[PackedSlide<M>] {
        &self.slides[placement * self.degree..][..self.degree]
    }

    /// Where one slide leads from `placement`, with the `others` in the way.
    #[inline(always)]
    fn neighbours(&self, placement: usize, others: M) -> M {
        let end = |slide: &PackedSlide<M>| {
            select_unpredictable(slide.cells & others == M::EMPTY, slide.end, M::EMPTY)
        };
        self.slides_of(placement).iter().fold(M::EMPTY, |ends, slide| ends | end(slide))
    }

    /// Where any number of slides in a straight line lead.
    #[inline(always)]
    fn lines(&self, placement: usize, others: M) -> M {
        let (own, mut ends) = (self.placements[placement].own, M::EMPTY);
        for mut slide in self.slides_of(placement) {
            while slide.cells & others == M::EMPTY && slide.end & !own != M::EMPTY {
                ends = ends | slide.end;
                slide = &self.slides[slide.onward];
            }
        }
        ends
    }
}

impl<M: Mask, const WORDS: usize> KeyGraph for Packed<M, WORDS> {
    fn key_words(&self) -> usize {
        WORDS
    }

    fn expand(&self, keys: &[u64], children: &mut Vec<u64>) {
        /// Each block covers at least one cell, and a board here has at most 128 cells.
        const MOST_BLOCKS: usize = 128;
        let (mut blocks, mut movers) = ([0; MOST_BLOCKS], [0; MOST_BLOCKS]);
        for key in keys.as_chunks().0 {
            let (mut count, mut occupied, mut codes) = (0, M::EMPTY, Codes([[0; WORDS]; 2]));
            self.unpack(key, |block| {
                blocks[count % MOST_BLOCKS] = block;
                count += 1;
                occupied = occupied | self.placements[block].cells;
                codes = codes.toggled(self.placements[block].codes);
            });
            // A branch on whether a block lies beside a blank would often be mispredicted. So every
            // block is written, and only those are counted.
            let mut moving = 0;
            for &block in &blocks[..count] {
                movers[moving % MOST_BLOCKS] = block;
                moving += usize::from(self.placements[block].rim & !occupied != M::EMPTY);
            }
            for &block in &movers[..moving] {
                let from = &self.placements[block];
                let (others, without) = (occupied ^ from.cells, codes.toggled(from.codes));
                let mut ends = match self.metric {
                    Metric::Straight => self.lines(block, others),
                    _ => self.neighbours(block, others),
                };
                let mut met = ends | from.own;
                while let Some(end) = ends.pop() {
                    let end = from.first_of_class + end;
                    children
                        .extend_from_slice(&without.toggled(self.placements[end].codes).folded());
                    if self.metric == Metric::Drag {
                        let further = self.neighbours(end, others) & !met;
                        (ends, met) = (ends | further, met | further);
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Puzzle;
    use crate::slide::Rules;

    #[test]
    fn it_lists_the_moves_of_the_plain_rules() {
        let wide = format!("AAB{}", "_".repeat(67));
        let wrapped = format!(
            "[board]\nwidth = 10\nheight = 7\nwrap = 'both'\n\
             [tokens]\nblocks = 'free'\nstart = '{wide}'\ngoal = '{}AA'",
            "?".repeat(68)
        );
        let bundled = ["klotski", "traffic", "honeycomb"].map(Puzzle::bundled);
        for puzzle in bundled.into_iter().chain([Puzzle::parse(&wrapped)]).map(Result::unwrap) {
            for metric in [Metric::Slide, Metric::Straight, Metric::Drag] {
                let rules = puzzle.with_metric(metric).block_rules().unwrap();
                let start = rules.key(&rules.state(puzzle.start().unwrap()).unwrap());
                let mirror = Mirror::find(&rules.set, metric, &start);
                let graphs = [
                    graph(&rules.set, metric, mirror.as_ref()).unwrap(),
                    rules.plain_graph(mirror.as_ref()),
                ];
                let mut key = start;
                for step in 0..200 {
                    let [fast, plain] = graphs.each_ref().map(|graph| {
                        let mut children = Vec::new();
                        graph.expand(&key, &mut children);
                        let mut children =
                            Vec::from_iter(children.chunks(key.len()).map(<[_]>::to_vec));
                        children.sort();
                        children
                    });
                    assert_eq!(fast, plain, "{} in {metric:?}", puzzle.name());
                    key = plain[step * 7 % plain.len()].clone();
                }
            }
        }
    }
}
