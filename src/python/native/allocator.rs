//! The module's allocator: the system's, but a refusal does not abort the interpreter.
//!
//! The searches plan for their memory limit. Other work does not, and Rust aborts the process if the
//! system refuses it memory. An allocator may not unwind, so a thread of ours that is refused sleeps
//! for ever instead, and whoever waits for it raises `MemoryError`. What that thread held is lost.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::Duration;

static REFUSALS: AtomicUsize = AtomicUsize::new(0);

struct Patient;

#[global_allocator]
static ALLOCATOR: Patient = Patient;

/// How many threads the system has refused memory so far.
pub(crate) fn refusals() -> usize {
    REFUSALS.load(Relaxed)
}

/// `memory`, unless the system refused it to a thread of ours.
fn granted(memory: *mut u8) -> *mut u8 {
    // Nobody waits for a thread of Python's. It does only small work here.
    // SAFETY: any thread may ask this, whether or not it holds the GIL.
    if memory.is_null() && unsafe { pyo3::ffi::PyGILState_GetThisThreadState() }.is_null() {
        REFUSALS.fetch_add(1, Relaxed);
        loop {
            thread::sleep(Duration::from_secs(3600));
        }
    }
    memory
}

// SAFETY: every call goes to `System` with the caller's arguments, and so under the same promises.
unsafe impl GlobalAlloc for Patient {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        granted(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        granted(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above.
        granted(unsafe { System.realloc(memory, layout, size) })
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(memory, layout) }
    }
}
