//! Vectors of 32-bit numbers, and the portable one, which has a single lane.

use std::ops::{Add, BitAnd, BitOr, Mul, Shl, Shr, Sub};

use super::prefetch;

/// No vector is wider.
pub(crate) const MOST_LANES: usize = 16;

/// Numbers that are worked on side by side. Arithmetic wraps, and shifts must be by less than 32.
pub(crate) trait Lanes:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Shl<Output = Self>
    + Shr<Output = Self>
{
    const WIDTH: usize;

    /// `value` in every lane.
    fn splat(value: u32) -> Self;

    /// The first of `values`.
    fn load(values: &[u32; MOST_LANES]) -> Self;

    /// Overwrites the first of `values`.
    fn store(self, values: &mut [u32; MOST_LANES]);

    /// In each lane, the four bytes that lie its own value times `SCALE` bytes beyond `base`.
    ///
    /// # Safety
    /// They must be readable, and every lane below 2^31.
    unsafe fn gather<const SCALE: i32>(self, base: *const u8) -> Self;

    /// In each lane, that one of `table`.
    ///
    /// # Safety
    /// Every lane must be below `USED`, which is at most 32.
    #[inline(always)]
    unsafe fn select<const USED: usize>(self, table: &[u32; 32]) -> Self {
        // SAFETY: the caller's promise.
        unsafe { self.gather::<4>(table.as_ptr().cast()) }
    }

    /// A bit for each lane that is at most that of `other`. All must be below 2^31.
    fn at_most(self, other: Self) -> u32;

    /// Moves the lanes whose bits are in `kept` to the front. What follows them is arbitrary.
    fn compress(self, kept: u32) -> Self;

    /// Asks for what [`Self::gather`] would read.
    #[inline(always)]
    fn prefetch<const SCALE: i32>(offsets: &[u32; MOST_LANES], base: *const u8) {
        for &offset in &offsets[..Self::WIDTH] {
            prefetch(base.wrapping_add(offset as usize * SCALE as usize));
        }
    }
}

/// Implements the operators of [`Lanes`] for a wrapper, given what each does to the things wrapped.
macro_rules! operators {
    ($lanes:ident: $($operator:ident $method:ident $work:expr;)*) => {$(
        impl std::ops::$operator for $lanes {
            type Output = Self;

            #[inline(always)]
            #[allow(unused_unsafe, reason = "only intrinsics need it")]
            fn $method(self, other: Self) -> Self {
                // SAFETY: a vector exists only where the processor has its instructions.
                Self(unsafe { $work(self.0, other.0) })
            }
        }
    )*};
}
#[cfg(target_arch = "x86_64")]
pub(super) use operators;

#[derive(Clone, Copy)]
pub(super) struct OneLane(u32);

operators! { OneLane:
    Add add u32::wrapping_add;
    Sub sub u32::wrapping_sub;
    Mul mul u32::wrapping_mul;
    BitAnd bitand u32::bitand;
    BitOr bitor u32::bitor;
    Shl shl u32::wrapping_shl;
    Shr shr u32::wrapping_shr;
}

impl Lanes for OneLane {
    const WIDTH: usize = 1;

    #[inline(always)]
    fn splat(value: u32) -> Self {
        Self(value)
    }

    #[inline(always)]
    fn load(values: &[u32; MOST_LANES]) -> Self {
        Self(values[0])
    }

    #[inline(always)]
    fn store(self, values: &mut [u32; MOST_LANES]) {
        values[0] = self.0;
    }

    #[inline(always)]
    unsafe fn gather<const SCALE: i32>(self, base: *const u8) -> Self {
        // SAFETY: the caller's promise.
        Self(unsafe { base.add(self.0 as usize * SCALE as usize).cast::<u32>().read_unaligned() })
    }

    #[inline(always)]
    fn at_most(self, other: Self) -> u32 {
        (self.0 <= other.0).into()
    }

    #[inline(always)]
    fn compress(self, _: u32) -> Self {
        self
    }
}
