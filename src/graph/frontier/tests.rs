use super::*;
use crate::Limits;

/// The corners of a cube of so many dimensions. A key repeats the corner's number in each word.
struct Hypercube {
    dimensions: u64,
    words: usize,
}

const MARK: u64 = 1 << 63;

impl KeyGraph for Hypercube {
    fn key_words(&self) -> usize {
        self.words
    }

    fn expand(&self, keys: &[u64], neighbours: &mut Vec<u64>) {
        for key in keys.chunks(self.words) {
            for bit in 0..self.dimensions {
                neighbours.extend(key.iter().map(|word| word ^ 1 << bit));
            }
        }
    }
}

fn from_corner(corner: u64, words: usize) -> Frontier {
    Frontier::new(Arc::new(Hypercube { dimensions: 17, words }), &vec![MARK | corner; words])
}

#[test]
fn the_layers_of_a_hypercube_are_binomial_and_alike_on_any_threads_and_memory() {
    let binomials = Vec::from_iter(
        (1..=18).scan(1, |next, k| Some(std::mem::replace(next, *next * (18 - k) / k))),
    );
    for words in [1, 2, 5] {
        let limits = [Limits::default().threads(1), Limits::default().threads(3).memory(12 << 20)];
        let [alone, together] = limits.map(|limits| {
            let mut frontier = from_corner(0, words);
            frontier.grow_until(|_| false, &limits.start()).unwrap();
            frontier
        });
        assert_eq!(alone.counts(), binomials);
        assert!(alone.keys().eq(together.keys()));
    }
}

#[test]
fn it_finds_a_wanted_key_and_the_way_back_and_meets_another_search() {
    let budget = Limits::default().threads(2).start();
    let (mut near, mut far) = (from_corner(0, 1), from_corner((1 << 17) - 1, 1));
    let wanted = [KeyPattern { mask: vec![0x1FF], value: vec![0x1FF] }];
    let found = std::iter::repeat_with(|| near.grow(&wanted, &budget).unwrap()).flatten().next();
    assert_eq!((&found, near.depth()), (&Some(vec![MARK | 0x1FF]), 8));
    let way = near.way_back(&found.unwrap(), 9);
    assert!(way.iter().map(|key| key[0].count_ones()).eq((1..=10).rev()));

    far.grow_until(|far| far.depth() == 8, &budget).unwrap();
    assert_eq!(near.meeting(&far), None);
    far.grow(&[], &budget).unwrap();
    assert_eq!(near.meeting(&far).unwrap()[0].count_ones(), 9);
}

#[test]
fn it_stops_before_it_outgrows_its_memory() {
    let mut frontier = from_corner(0, 2);
    let end = frontier.grow_until(|_| false, &Limits::default().memory(1 << 20).start());
    assert!(matches!(end, Err(Stop::Memory { .. })) && frontier.bytes() <= 1 << 20);
}
