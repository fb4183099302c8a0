//! The binary's allocator: the system's, except that a refusal, as under `ulimit -v`, is giving up
//! with exit code 3 instead of an abort. The library leaves that choice to its users.

use std::alloc::{GlobalAlloc, Layout, System};

struct ExitOnRefusal;

#[global_allocator]
static ALLOCATOR: ExitOnRefusal = ExitOnRefusal;

/// `memory`, unless the system refused it.
fn granted(memory: *mut u8) -> *mut u8 {
    const MESSAGE: &[u8] =
        b"gave up: the system refused more memory; allow more, or use a smaller board\n";
    if memory.is_null() {
        // SAFETY: `MESSAGE` is valid for its length. Neither call allocates or unwinds.
        unsafe {
            libc::write(libc::STDERR_FILENO, MESSAGE.as_ptr().cast(), MESSAGE.len());
            libc::_exit(3);
        }
    }
    memory
}

// SAFETY: every call goes to `System` with the caller's arguments, and so under the same promises.
unsafe impl GlobalAlloc for ExitOnRefusal {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        granted(unsafe { System.realloc(memory, layout, size) })
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        unsafe { System.dealloc(memory, layout) }
    }
}
