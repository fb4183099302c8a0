//! How many positions lie at each distance.
