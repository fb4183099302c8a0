//! Every solved arrangement of a set of blocks, by backtracking.

use fixedbitset::FixedBitSet;

use super::set::{BlockSet, Placement};
use crate::host::Budget;
use crate::outcome::{MethodLimit, Stop};

impl BlockSet {
    /// The keys of all the solved positions, end to end. It stops if that takes more `tries` than are left.
    pub(crate) fn solved_keys(&self, tries: &mut u64, budget: &Budget) -> Result<Vec<u64>, Stop> {
        if self.unreachable_home.is_some() {
            return Ok(Vec::new());
        }
        let spare = (0..).zip(&self.classes).flat_map(|(number, class)| {
            std::iter::repeat_n(number, class.tokens.len() - class.homes.len())
        });
        // Large blocks fit in the fewest ways, so they go first.
        let mut spare: Vec<u32> = spare.collect();
        spare.sort_by_key(|&class| std::cmp::Reverse(self.classes[class as usize].shape.size()));
        let occupied = FixedBitSet::with_capacity(self.board.len());
        let key = vec![0; self.key_words];
        let mut packer = Packer { set: self, occupied, key, keys: Vec::new(), tries, budget };
        self.homes().for_each(|home| packer.toggle(home));
        packer.lay(&spare, 0)?;
        Ok(packer.keys)
    }
}

struct Packer<'a> {
    set: &'a BlockSet,
    /// By cell. This and the key are of the blocks laid so far.
    occupied: FixedBitSet,
    key: Vec<u64>,
    keys: Vec<u64>,
    tries: &'a mut u64,
    budget: &'a Budget,
}

impl Packer<'_> {
    /// Lays a block of each of the `classes` in every way, the first of them from placement `least` on.
    fn lay(&mut self, classes: &[u32], least: u32) -> Result<(), Stop> {
        *self.tries = self.tries.checked_sub(1).ok_or(Stop::Method(MethodLimit::Allowance))?;
        self.budget.check_at(*self.tries as usize)?;
        let Some((&class, rest)) = classes.split_first() else {
            self.keys.extend_from_slice(&self.key);
            // The list may be half empty, and the search that takes it makes a copy.
            return self.budget.fit(4 * size_of_val(&self.keys[..]) as u64);
        };
        let own = &self.set.classes[class as usize];
        for number in least..own.len() as u32 {
            let is_free = own.cells(number).iter().all(|cell| !self.occupied[cell.index()]);
            if is_free && !own.in_the_way[number as usize] {
                self.toggle(Placement { class, number });
                // The blocks of one class are laid in ascending order, so that no arrangement comes twice.
                self.lay(rest, if rest.first() == Some(&class) { number + 1 } else { 0 })?;
                self.toggle(Placement { class, number });
            }
        }
        Ok(())
    }

    fn toggle(&mut self, placement: Placement) {
        self.set.cells(placement).iter().for_each(|cell| self.occupied.toggle(cell.index()));
        self.set.toggle(&mut self.key, placement);
    }
}
