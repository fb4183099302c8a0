//! The binary's allocator: the system's, but it gives up, rather than abort, when the system
//! refuses memory or when the process would outgrow `--memory`.
//!
//! The library's searches plan for their memory limit and stay within it. This holds everything
//! else to it too, such as the text that is read and the analysis of a huge board.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::{AtomicI64, Ordering};

use super::emergency;

/// What the system's allocator adds to each allocation, roughly.
const OVERHEAD: i64 = 16;
/// A thread keeps count of up to this many bytes by itself, so that threads seldom share a word.
const BATCH: i64 = 16 << 10;

static HELD: AtomicI64 = AtomicI64::new(0);
static MOST: AtomicI64 = AtomicI64::new(i64::MAX);

thread_local! {
    static UNREPORTED: Cell<i64> = const { Cell::new(0) };
}

struct Limited;

#[global_allocator]
static ALLOCATOR: Limited = Limited;

/// Lets the process allocate this many bytes beyond those that it holds now.
pub(crate) fn limit(bytes: u64) {
    MOST.store(HELD.load(Ordering::Relaxed).saturating_add_unsigned(bytes), Ordering::Relaxed);
}

/// Has large blocks go back to the system as soon as they are freed. By default glibc keeps up to
/// 64 MB of them for reuse, which a small limit has no room for.
pub(crate) fn keep_nothing_freed() {
    // SAFETY: it takes no pointer, and may be called at any time.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 256 << 10);
    }
}

/// Notes that `change` more bytes are held, unless that is too many.
fn count(change: i64) {
    let unreported = UNREPORTED.get().saturating_add(change);
    if unreported.abs() < BATCH {
        return UNREPORTED.set(unreported);
    }
    UNREPORTED.set(0);
    let held = HELD.fetch_add(unreported, Ordering::Relaxed).saturating_add(unreported);
    if change > 0 && held > MOST.load(Ordering::Relaxed) && !emergency::has_begun() {
        emergency::give_up("the memory limit is too low for what this needs; raise --memory");
    }
}

fn size(layout: Layout) -> i64 {
    (layout.size() as i64).saturating_add(OVERHEAD)
}

/// `memory`, unless the system refused it.
fn granted(memory: *mut u8) -> *mut u8 {
    if memory.is_null() {
        emergency::give_up("the system refused more memory; allow more, or use a smaller board");
    }
    memory
}

// SAFETY: every call goes to `System` with the caller's arguments, and so under the same promises.
// Giving up ends the process, and never unwinds.
unsafe impl GlobalAlloc for Limited {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(size(layout));
        granted(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(size(layout));
        granted(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size as i64 - layout.size() as i64);
        granted(unsafe { System.realloc(memory, layout, size) })
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        count(-size(layout));
        unsafe { System.dealloc(memory, layout) }
    }
}
