//! Limits as users write them.

use std::time::Duration;

use crate::host;

/// A limit of so many `seconds`, unless they are negative or no number. Zero stands for no limit.
pub fn time_limit(seconds: f64) -> Option<Duration> {
    /// Some thirty years, which any clock can add to the present.
    const FOREVER: f64 = 1e9;
    // However short, a limit must not round to none.
    let rounded = if seconds > 0.0 { seconds.clamp(1e-9, FOREVER) } else { 0.0 };
    (seconds >= 0.0).then(|| Duration::from_secs_f64(rounded))
}

/// The bytes in a size such as `512M` or `4G`, if it is above zero.
pub fn read_memory(text: &str) -> Option<u64> {
    const UNITS: [char; 4] = ['K', 'M', 'G', 'T'];
    let text = text.to_ascii_uppercase();
    let text = text.trim_end_matches('B').trim_end_matches('I');
    let power = UNITS.iter().position(|&unit| text.ends_with(unit)).map_or(0, |index| index + 1);
    let number = text.strip_suffix(UNITS).unwrap_or(text).trim().parse::<f64>().ok()?;
    Some((number * 1024_f64.powi(power as i32)) as u64).filter(|&bytes| bytes > 0)
}

/// `bytes`, unless the machine has too few. An eighth of its memory is left for the program itself
/// and for what no search counts.
pub fn memory_within_reach(bytes: u64) -> u64 {
    bytes.min(host::memory() / 8 * 7)
}
