//! Parsers for the values of flags that several commands take.

use std::net::{IpAddr, Ipv4Addr};
use std::time::Duration;

use askpanel_server::origin_of;

pub fn address(text: &str) -> Result<IpAddr, &'static str> {
    if text == "localhost" {
        Ok(Ipv4Addr::LOCALHOST.into())
    } else {
        text.parse().or(Err("expected an IP address, or localhost"))
    }
}

pub fn base_url(text: &str) -> Result<String, &'static str> {
    let is_base = origin_of(text).is_some() && !text.contains(['?', '#']);
    is_base
        .then(|| text.trim_end_matches('/').to_owned())
        .ok_or("expected an http or https URL, without a query")
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    // The cap keeps a deadline from overflowing the clock.
    let longest = Duration::from_secs(u32::MAX.into());
    duration
        .filter(|duration| !duration.is_zero())
        .map(|duration| duration.min(longest))
        .ok_or("expected a number of seconds above 0")
}
