//! Everything that the library needs of the platform: a clock, threads, memory, entropy and files.
//!
//! Most programs need only [`Limits`].
//!
//! # WebAssembly
//!
//! `wasm32-unknown-unknown` has no operating system. There the library runs on one thread, keeps
//! its tables in memory, and imports two functions from the module `movegraph`:
//!
//! ```js
//! const imports = { movegraph: { milliseconds: () => performance.now(), random: Math.random } };
//! ```

mod budget;
pub(crate) mod cache;
pub(crate) mod cpu;
pub mod files;
pub(crate) mod limits;
pub(crate) mod pipeline;
#[cfg_attr(not(all(target_family = "wasm", target_os = "unknown")), path = "native.rs")]
#[cfg_attr(all(target_family = "wasm", target_os = "unknown"), path = "wasm.rs")]
mod platform;
pub(crate) mod store;
#[doc(hidden)]
pub mod threads;
pub(crate) mod work_pool;

pub use budget::Budget;
pub(crate) use limits::{Limits, Progress};
pub(crate) use platform::cores;
pub use platform::{fresh_seed, memory};
