//! What this machine lets the process use.

use std::sync::LazyLock;

pub(crate) fn cores() -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
    *CORES
}

/// The least of the physical memory, the container's allowance and `ulimit -v`, in bytes.
pub(crate) fn memory() -> u64 {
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
