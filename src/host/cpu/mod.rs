//! What only some processors can do. Nothing here changes a result.
//!
//! Code is compiled once for each [`InstructionSet`], and the best is chosen at run time. Only
//! inlined code is copied, so mark the work and all that it calls `#[inline(always)]`.

mod lanes;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(crate) use lanes::{Lanes, MOST_LANES};

/// Asks the processor to bring `address` into its cache.
#[inline(always)]
pub(crate) fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch is only a hint, whatever the address, and every x86-64 has it.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch is only a hint, whatever the address.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly));
    }
    let _ = address;
}

/// Work that is written once for vectors of any width.
pub(crate) trait VectorWork {
    type Output;

    fn run<L: Lanes>(self) -> Self::Output;
}

/// Instructions that this processor has been seen to have.
#[derive(Clone, Copy, Debug)]
pub(crate) struct InstructionSet(Extension);

#[derive(Clone, Copy, Debug)]
enum Extension {
    None,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl InstructionSet {
    /// All that this processor has: the portable one first, and the best last.
    pub(crate) fn available() -> impl Iterator<Item = Self> {
        let extensions = [
            (Extension::None, true),
            #[cfg(target_arch = "x86_64")]
            (Extension::Avx2, x86::has_avx2()),
            #[cfg(target_arch = "x86_64")]
            (Extension::Avx512, x86::has_avx512()),
        ];
        extensions
            .into_iter()
            .filter_map(|(extension, is_there)| is_there.then_some(Self(extension)))
    }

    pub(crate) fn best() -> Self {
        Self::available().last().unwrap_or(Self(Extension::None))
    }

    #[inline(always)]
    pub(crate) fn run<W: VectorWork>(self, work: W) -> W::Output {
        match self.0 {
            Extension::None => work.run::<lanes::OneLane>(),
            // SAFETY: a set is made only once the processor has been seen to have it.
            #[cfg(target_arch = "x86_64")]
            Extension::Avx2 => unsafe { x86::with_avx2(work) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Extension::Avx512 => unsafe { x86::with_avx512(work) },
        }
    }
}

/// Runs a copy of `work` that the compiler has made for the best instructions that there are.
#[inline(always)]
pub(crate) fn with_best_instructions<T>(work: impl FnOnce() -> T) -> T {
    struct PlainWork<F>(F);

    impl<T, F: FnOnce() -> T> VectorWork for PlainWork<F> {
        type Output = T;

        #[inline(always)]
        fn run<L: Lanes>(self) -> T {
            self.0()
        }
    }

    InstructionSet::best().run(PlainWork(work))
}
