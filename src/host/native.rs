//! The platform where there is an operating system. `wasm.rs` has the same items.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use etcetera::BaseStrategy;
use memmap2::{Mmap, MmapMut};
use rand::TryRng;
use rand::rngs::SysRng;
use sysinfo::{MemoryRefreshKind, Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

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

/// The bytes that this process may use: the least of the physical memory, what its control groups
/// allow, and `ulimit -v`.
pub fn memory() -> u64 {
    static MEMORY: LazyLock<u64> = LazyLock::new(|| {
        let allowed = memory_of_machine().unwrap_or(u64::MAX);
        #[cfg(unix)]
        let allowed = rlimit::Resource::AS.get_soft().map_or(allowed, |most| allowed.min(most));
        allowed
    });
    *MEMORY
}

fn memory_of_machine() -> Option<u64> {
    let (mut system, own) = (System::new().ok()?, Pid::from_u32(std::process::id()));
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let nothing = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, nothing);
    let groups = system.process(own).and_then(Process::cgroup_limits);
    Some(groups.map_or(system.total_memory(), |groups| groups.total_memory))
        .filter(|&bytes| bytes > 0)
}

/// Opens a file so that it can be read and its dates can be set. Only Windows asks for the second.
pub(super) fn open_to_read_and_date(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(windows)]
    {
        const GENERIC_READ: u32 = 0x8000_0000;
        const FILE_WRITE_ATTRIBUTES: u32 = 0x100;
        let access = GENERIC_READ | FILE_WRITE_ATTRIBUTES;
        std::os::windows::fs::OpenOptionsExt::access_mode(&mut options, access);
    }
    options.read(true).open(path)
}

/// Lets every user read `file`, and none write to it.
#[cfg(unix)]
pub(super) fn share_read_only(file: &File) -> io::Result<()> {
    file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o444))
}

/// Windows lets nobody write to a mapped file anyway.
#[cfg(not(unix))]
pub(super) fn share_read_only(_: &File) -> io::Result<()> {
    Ok(())
}
