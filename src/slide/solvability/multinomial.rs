//! Exact counts of arrangements, which can run to millions of digits.

use num_bigint::BigUint;

/// The number of ways to line up things that come in kinds of these sizes.
pub(crate) fn multinomial(sizes: impl IntoIterator<Item = usize>) -> BigUint {
    let mut count = FactoredCount::default();
    count.multiply_by_multinomial(sizes);
    count.value()
}

/// A whole number, kept as a fraction of small factors until it is wanted. It starts at 1.
#[derive(Default)]
pub(super) struct FactoredCount {
    numerator: Vec<usize>,
    denominator: Vec<usize>,
}

impl FactoredCount {
    pub(super) fn multiply(&mut self, factor: usize) {
        self.numerator.push(factor);
    }

    pub(super) fn divide(&mut self, divisor: usize) {
        self.denominator.push(divisor);
    }

    /// Multiplies by [`multinomial`]: the factorial of the total, over that of each size.
    pub(super) fn multiply_by_multinomial(&mut self, sizes: impl IntoIterator<Item = usize>) {
        let mut sizes: Vec<usize> = sizes.into_iter().collect();
        let total: usize = sizes.iter().sum();
        sizes.sort_unstable();
        // The largest factorial below the line cancels at once.
        let largest = sizes.pop().unwrap_or(0);
        self.numerator.extend(largest + 1..=total);
        self.denominator.extend(sizes.into_iter().flat_map(|size: usize| 2..=size));
    }

    pub(super) fn value(&self) -> BigUint {
        product(&self.numerator) / product(&self.denominator)
    }
}

/// Multiplies by binary splitting, so that the large multiplications are few and balanced.
fn product(factors: &[usize]) -> BigUint {
    const TOO_FEW_TO_SPLIT: usize = 16;
    if factors.len() <= TOO_FEW_TO_SPLIT {
        return factors.iter().copied().map(BigUint::from).product();
    }
    let (left, right) = factors.split_at(factors.len() / 2);
    product(left) * product(right)
}
