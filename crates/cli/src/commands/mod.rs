pub mod ask;
mod asking;
pub mod convert;
pub mod last;
pub mod mcp;
pub mod render;
pub mod review;
pub mod serve;
mod storage;
pub mod validate;

use std::time::Duration;

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    // Far longer, and adding it to a clock could overflow.
    let longest = Duration::from_secs(u32::MAX.into());
    duration
        .filter(|duration| !duration.is_zero())
        .map(|duration| duration.min(longest))
        .ok_or("expected a number of seconds above 0")
}
