//! The exact search, against enumeration.

use super::ExactSearch;
use crate::random::Random;
use crate::tour::oracle::{all_tours, assert_finds_two, on_random_graphs, random_pins};

#[test]
fn the_search_agrees_with_enumeration_with_and_without_pins() {
    on_random_graphs(3000, |graph, random, budget| {
        let (pins, pinned_tours) = random_pins(graph, random);
        for (mut exact, tours) in [
            (ExactSearch::new(graph), all_tours(graph)),
            (ExactSearch::new(graph).with_pins(&pins, false), pinned_tours),
        ] {
            assert_finds_two(&tours, |known| {
                exact.exclude(known.cloned().unwrap_or_default());
                exact.search(u64::MAX, &mut Random::new(0), budget).unwrap()
            });
        }
    });
}
