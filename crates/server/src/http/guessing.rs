//! Slows down a caller who keeps trying secrets that open nothing.
//!
//! A right secret always works. Otherwise one guesser would shut out all who share their address, as an office does.

use std::hash::{BuildHasher, RandomState};
use std::net::IpAddr;
use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::Request;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::Response;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use tokio::time::sleep;

use super::caller::address;

const MISSES_A_MINUTE: NonZeroU32 = NonZeroU32::new(30).expect("it is not zero");
const DELAY: Duration = Duration::from_secs(1);
const TIDY_INTERVAL: Duration = Duration::from_secs(60);

/// Who has asked, and a hash of the path.
pub(super) struct Guess(IpAddr, u64);

pub(super) struct GuessLimit {
    misses: DefaultKeyedRateLimiter<IpAddr>,
    /// The same wrong link again is no new guess. The page of a revoked device asks once a second.
    recent: DefaultKeyedRateLimiter<(IpAddr, u64)>,
    hasher: RandomState,
}

impl GuessLimit {
    pub(super) fn start() -> Arc<Self> {
        let limit = Arc::new(Self {
            misses: RateLimiter::keyed(Quota::per_minute(MISSES_A_MINUTE)),
            recent: RateLimiter::keyed(Quota::per_minute(NonZeroU32::MIN)),
            hasher: RandomState::new(),
        });
        tokio::spawn(limit.clone().forget_old_misses());
        limit
    }

    async fn forget_old_misses(self: Arc<Self>) {
        loop {
            sleep(TIDY_INTERVAL).await;
            self.misses.retain_recent();
            self.recent.retain_recent();
        }
    }

    pub(super) fn guess_in(&self, request: &Request) -> Guess {
        Guess(address(request.headers(), request.extensions()), self.hasher.hash_one(request.uri().path()))
    }

    /// Past the limit, a 404 comes late and as a 429.
    pub(super) async fn apply(&self, Guess(caller, path): Guess, response: &mut Response) {
        let is_miss =
            response.status() == StatusCode::NOT_FOUND && self.recent.check_key(&(caller, path)).is_ok();
        if is_miss && self.misses.check_key(&caller).is_err() {
            sleep(DELAY).await;
            *response.status_mut() = StatusCode::TOO_MANY_REQUESTS;
            response.headers_mut().insert(header::RETRY_AFTER, HeaderValue::from(60 / MISSES_A_MINUTE.get()));
        }
    }
}
