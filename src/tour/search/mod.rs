//! The searches and proofs on a bare graph, which finding a tour and completing one both use.
//!
//! | module | what it has |
//! | --- | --- |
//! | `strides`, `hubs` | the compact graph, and the two vertices that make any tour a cycle |
//! | `cover` | covers by cycles (2-factors), and the merging of their cycles |
//! | `exact` | backtracking over edges |
//! | `sat` | clause learning, over edges or over cells at steps |
//! | `decomposition` | dynamic programming over a tree decomposition |
//! | `refute` | the proofs of no tour that fit in a sentence |

pub(super) mod cover;
pub(super) mod decomposition;
pub(super) mod exact;
pub(super) mod hubs;
#[cfg(test)]
mod oracle;
pub(super) mod refute;
pub(super) mod sat;
pub(super) mod strides;
