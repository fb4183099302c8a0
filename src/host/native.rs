//! The platform where there is an operating system. `wasm.rs` has the same items.

use std::fs::File;
use std::io;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use etcetera::BaseStrategy;
use memmap2::{Mmap, MmapMut};
use rand::TryRng;
use rand::rngs::SysRng;

/// The time since some fixed moment. It never goes back.
pub(super) fn now() -> Duration {
    static FIRST_CALL: LazyLock<Instant> = LazyLock::new(Instant::now);
    FIRST_CALL.elapsed()
}

pub(crate) fn cores() -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
    *CORES
}

/// An unpredictable seed, for a user who gave none.
pub fn fresh_seed() -> u64 {
    SysRng.try_next_u64().unwrap_or_else(|_| std::process::id().into())
}

/// The user's folder for files that can be made again.
pub(super) fn cache_home() -> Option<PathBuf> {
    let chosen = std::env::var_os("XDG_CACHE_HOME").map(PathBuf::from);
    let usual = || Some(etcetera::base_strategy::choose_native_strategy().ok()?.cache_dir());
    chosen.filter(|home| home.is_absolute()).or_else(usual)
}

/// A large, read-only run of bytes that starts on a page boundary.
pub(super) type Pages = Mmap;

/// `length` zeros, as `fill` then changes them. `None` if the system refuses the memory.
pub(super) fn new_pages<E>(
    length: usize,
    fill: impl FnOnce(&mut [u8]) -> Result<(), E>,
) -> Result<Option<Pages>, E> {
    let Ok(mut pages) = MmapMut::map_anon(length) else { return Ok(None) };
    #[cfg(target_os = "linux")]
    let _ = pages.advise(memmap2::Advice::HugePage);
    fill(&mut pages)?;
    Ok(pages.make_read_only().ok())
}

/// The bytes of `file`.
///
/// # Safety
/// Nobody may write to the file while the result lives.
pub(super) unsafe fn map_file(file: &File) -> io::Result<Pages> {
    // SAFETY: that is the caller's promise.
    let pages = unsafe { Mmap::map(file) }?;
    #[cfg(target_os = "linux")]
    let _ = pages.advise(memmap2::Advice::HugePage);
    Ok(pages)
}

/// The bytes that this process may use: the least of the physical memory, the container's
/// allowance and `ulimit -v`.
pub fn memory() -> u64 {
    /// What a machine that will not say is taken to have.
    const ASSUMED: u64 = 4 << 30;
    static MEMORY: LazyLock<u64> =
        LazyLock::new(|| memory_bounds().into_iter().flatten().min().unwrap_or(ASSUMED));
    *MEMORY
}

#[cfg(unix)]
fn memory_bounds() -> [Option<u64>; 4] {
    let mut limit = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: libc::RLIM_INFINITY };
    // SAFETY: `sysconf` takes no pointer, and `getrlimit` writes only to the `rlimit` it is given.
    let (pages, page) = unsafe {
        libc::getrlimit(libc::RLIMIT_AS, &mut limit);
        (libc::sysconf(libc::_SC_PHYS_PAGES), libc::sysconf(libc::_SC_PAGESIZE))
    };
    let read = |path: &str| std::fs::read_to_string(path).ok()?.trim().parse::<u64>().ok();
    [
        (pages > 0 && page > 0).then(|| pages as u64 * page as u64),
        (limit.rlim_cur != libc::RLIM_INFINITY).then_some(limit.rlim_cur as _),
        read("/sys/fs/cgroup/memory.max"),
        read("/sys/fs/cgroup/memory/memory.limit_in_bytes"),
    ]
}

#[cfg(not(unix))]
fn memory_bounds() -> [Option<u64>; 0] {
    []
}
