//! A seed deals the positions that the last release dealt.
//!
//! A released save knows a level only by the position that was dealt for it, and
//! `levels/campaign/migrate.rs` finds that position by dealing again. If a deal changes, players lose
//! their stars. So never update `deals.txt`: it is what the release printed.

use crate::common::Engine;

/// A paragraph for each way to deal: a comment, the arguments of `engine shuffle`, and its output.
const DEALS: &str = include_str!("../released/deals.txt");

#[test]
fn every_way_to_deal_gives_the_released_positions() {
    let engine = Engine::new();
    for paragraph in DEALS.split("\n\n") {
        let [way, arguments, positions @ ..] = &Vec::from_iter(paragraph.lines())[..] else {
            panic!("{paragraph:?} is no deal");
        };
        let call = Vec::from_iter(["shuffle"].into_iter().chain(arguments.split(' ')));
        assert_eq!(Vec::from_iter(engine.run(&call).out.lines()), positions, "{way}");
    }
}
