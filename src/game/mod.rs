//! One game in play.
