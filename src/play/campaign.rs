//! The rules of a campaign, in which level N is a position N moves from the goal.
//!
//! A level is passed only in its minimum number of moves. The terminal and the exported page
//! both take their unlocking and their medals from here.

/// The classic campaign, that of the 3x3 board, opens 18 of its 31 levels from the start.
const CLASSIC_OPEN: usize = 18;
const CLASSIC_LENGTH: usize = 31;

const MEDAL_NAMES: [&str; 8] =
    ["Tin", "Copper", "Bronze", "Silver", "Gold", "Platinum", "Ruby", "Diamond"];

/// A milestone, earned by passing its level without a hint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Medal {
    pub(crate) name: &'static str,
    pub(crate) level: usize,
}

/// The highest level that a player may skip straight to in a campaign of `length` levels.
/// Each later level opens when the one before it is passed.
pub(crate) fn open_levels(length: usize) -> usize {
    (length.min(CLASSIC_LENGTH) * CLASSIC_OPEN).div_ceil(CLASSIC_LENGTH)
}

/// The medals of a campaign of `length` levels, evenly spaced, with the finest on the last level.
/// There are eight, or one a level where there are fewer levels than that.
pub(crate) fn medals(length: usize) -> Vec<Medal> {
    let count = MEDAL_NAMES.len().min(length);
    let names = &MEDAL_NAMES[MEDAL_NAMES.len() - count..];
    (1..)
        .zip(names)
        .map(|(rank, &name)| Medal { name, level: (length * rank).div_ceil(count) })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn levels(length: usize) -> Vec<usize> {
        medals(length).iter().map(|medal| medal.level).collect()
    }

    #[test]
    fn short_campaigns_open_the_same_share() {
        assert_eq!([0, 1, 6, 15, 31, 60].map(open_levels), [0, 1, 4, 9, 18, 18]);
    }

    #[test]
    fn medals_rise_evenly_to_the_last_level() {
        assert_eq!(levels(31), [4, 8, 12, 16, 20, 24, 28, 31]);
        assert_eq!(levels(0), [0; 0]);
        for length in 1..100 {
            let levels = levels(length);
            assert_eq!(levels.len(), length.min(8));
            assert!(levels.is_sorted_by(|a, b| a < b));
            let diamond = Medal { name: "Diamond", level: length };
            assert_eq!(medals(length).last(), Some(&diamond));
        }
    }
}
