//! Finding tours.
