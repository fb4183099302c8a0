//! The vectors of x86-64.
//!
//! The two types are private, and work meets them only through [`with_avx2`] and [`with_avx512`].
//! So wherever one is used, the processor has its instructions.

use std::arch::x86_64::*;
use std::is_x86_feature_detected as has;

use super::lanes::operators;
use super::{Lanes, MOST_LANES, VectorWork};

pub(super) fn has_avx2() -> bool {
    has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt")
}

pub(super) fn has_avx512() -> bool {
    has_avx2() && has!("avx512f") && has!("avx512bw") && has!("avx512vl")
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
pub(super) fn with_avx2<W: VectorWork>(work: W) -> W::Output {
    work.run::<Avx2>()
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512vl")]
pub(super) fn with_avx512<W: VectorWork>(work: W) -> W::Output {
    work.run::<Avx512>()
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

operators! { Avx2:
    Add add _mm256_add_epi32;
    Sub sub _mm256_sub_epi32;
    Mul mul _mm256_mullo_epi32;
    BitAnd bitand _mm256_and_si256;
    BitOr bitor _mm256_or_si256;
    Shl shl _mm256_sllv_epi32;
    Shr shr _mm256_srlv_epi32;
}

/// By a set of eight lanes: their numbers, a byte for each.
static LANE_NUMBERS: [u64; 256] = {
    let (mut table, mut set) = ([0; 256], 1);
    while set < table.len() {
        table[set] = table[set & (set - 1)] << 8 | set.trailing_zeros() as u64;
        set += 1;
    }
    table
};

impl Lanes for Avx2 {
    const WIDTH: usize = 8;

    #[inline(always)]
    fn splat(value: u32) -> Self {
        // SAFETY: the processor has AVX2.
        Self(unsafe { _mm256_set1_epi32(value as i32) })
    }

    #[inline(always)]
    fn load(values: &[u32; MOST_LANES]) -> Self {
        // SAFETY: there are more values than lanes, and the processor has AVX2.
        Self(unsafe { _mm256_loadu_si256(values.as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, values: &mut [u32; MOST_LANES]) {
        // SAFETY: there are more values than lanes, and the processor has AVX2.
        unsafe { _mm256_storeu_si256(values.as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    unsafe fn gather<const SCALE: i32>(self, base: *const u8) -> Self {
        // SAFETY: the caller's promise, and the processor has AVX2.
        Self(unsafe { _mm256_i32gather_epi32::<SCALE>(base.cast(), self.0) })
    }

    #[inline(always)]
    unsafe fn select<const USED: usize>(self, table: &[u32; 32]) -> Self {
        // SAFETY: the caller's promise, and the processor has AVX2.
        unsafe {
            let (eights, _) = table.as_chunks::<8>();
            let mut chosen = _mm256_permutevar8x32_epi32(bytemuck::cast(eights[0]), self.0);
            for (number, &eight) in eights.iter().enumerate().take(USED.div_ceil(8)).skip(1) {
                let is_later = _mm256_cmpgt_epi32(self.0, Self::splat(8 * number as u32 - 1).0);
                let later = _mm256_permutevar8x32_epi32(bytemuck::cast(eight), self.0);
                chosen = _mm256_blendv_epi8(chosen, later, is_later);
            }
            Self(chosen)
        }
    }

    #[inline(always)]
    fn at_most(self, other: Self) -> u32 {
        // SAFETY: the processor has AVX2.
        let greater =
            unsafe { _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpgt_epi32(self.0, other.0))) };
        greater as u32 ^ 0xff
    }

    #[inline(always)]
    fn compress(self, kept: u32) -> Self {
        let numbers = LANE_NUMBERS[kept as usize % LANE_NUMBERS.len()] as i64;
        // SAFETY: the processor has AVX2.
        Self(unsafe {
            _mm256_permutevar8x32_epi32(self.0, _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(numbers)))
        })
    }
}

#[derive(Clone, Copy)]
struct Avx512(__m512i);

operators! { Avx512:
    Add add _mm512_add_epi32;
    Sub sub _mm512_sub_epi32;
    Mul mul _mm512_mullo_epi32;
    BitAnd bitand _mm512_and_si512;
    BitOr bitor _mm512_or_si512;
    Shl shl _mm512_sllv_epi32;
    Shr shr _mm512_srlv_epi32;
}

impl Lanes for Avx512 {
    const WIDTH: usize = 16;

    #[inline(always)]
    fn splat(value: u32) -> Self {
        // SAFETY: the processor has AVX-512.
        Self(unsafe { _mm512_set1_epi32(value as i32) })
    }

    #[inline(always)]
    fn load(values: &[u32; MOST_LANES]) -> Self {
        // SAFETY: there are as many values as lanes, and the processor has AVX-512.
        Self(unsafe { _mm512_loadu_epi32(values.as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, values: &mut [u32; MOST_LANES]) {
        // SAFETY: there are as many values as lanes, and the processor has AVX-512.
        unsafe { _mm512_storeu_epi32(values.as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    unsafe fn gather<const SCALE: i32>(self, base: *const u8) -> Self {
        // SAFETY: the caller's promise, and the processor has AVX-512.
        Self(unsafe { _mm512_i32gather_epi32::<SCALE>(self.0, base.cast()) })
    }

    #[inline(always)]
    unsafe fn select<const USED: usize>(self, table: &[u32; 32]) -> Self {
        let (halves, _) = table.as_chunks();
        let (low, high) = (Self::load(&halves[0]), Self::load(&halves[1]));
        // SAFETY: the processor has AVX-512.
        Self(unsafe { _mm512_permutex2var_epi32(low.0, self.0, high.0) })
    }

    #[inline(always)]
    fn at_most(self, other: Self) -> u32 {
        // SAFETY: the processor has AVX-512.
        unsafe { _mm512_cmple_epu32_mask(self.0, other.0) }.into()
    }

    #[inline(always)]
    fn compress(self, kept: u32) -> Self {
        // SAFETY: the processor has AVX-512. Zeroing the rest would wait for the register's last
        // value on some processors.
        Self(unsafe { _mm512_mask_compress_epi32(self.0, kept as u16, self.0) })
    }
}
