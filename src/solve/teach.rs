//! The method that people use by hand.
