//! What a process has only one of: its output, its memory, its clock, its signals and its exit.
//!
//! That state is in statics, each private to one file, because the allocator and the supervisor's
//! thread must be able to end the process at any moment. Nothing here knows a command or a flag.

pub(crate) mod allocator;
pub(crate) mod boards;
pub(crate) mod calendar;
pub(crate) mod emergency;
pub(crate) mod exit;
pub(crate) mod files;
pub(crate) mod output;
pub(crate) mod progress;
pub(crate) mod signals;
pub(crate) mod supervisor;
pub(crate) mod window;
