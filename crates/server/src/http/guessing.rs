//! Slows down a caller who keeps trying secrets that open nothing.
//!
//! A right secret always works. Otherwise one guesser would shut out all who share their address, as an office does.

use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::Request;
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use governor::{Quota, RateLimiter};
use tokio::time::sleep;

use super::caller::address;
use super::guard::has_key;

const MISSES_A_MINUTE: NonZeroU32 = NonZeroU32::new(30).expect("it is not zero");
const DELAY: Duration = Duration::from_secs(1);
const TIDY_INTERVAL: Duration = Duration::from_secs(60);

/// Past the limit, a 404 comes late and as a 429. A caller who has an API key is not limited.
pub fn limit_guessing(routes: Router, api_keys: Arc<[String]>) -> Router {
    let misses = Arc::new(RateLimiter::keyed(Quota::per_minute(MISSES_A_MINUTE)));
    let to_tidy = misses.clone();
    tokio::spawn(async move {
        loop {
            sleep(TIDY_INTERVAL).await;
            to_tidy.retain_recent();
            to_tidy.shrink_to_fit();
        }
    });
    routes.route_layer(middleware::from_fn(move |request: Request, next: Next| {
        let (misses, is_trusted) = (misses.clone(), has_key(request.headers(), &api_keys));
        let caller = address(request.headers(), request.extensions());
        let response = Box::pin(next.run(request));
        async move {
            let mut response = response.await;
            if response.status() == StatusCode::NOT_FOUND && !is_trusted && misses.check_key(&caller).is_err()
            {
                sleep(DELAY).await;
                *response.status_mut() = StatusCode::TOO_MANY_REQUESTS;
                response
                    .headers_mut()
                    .insert(header::RETRY_AFTER, HeaderValue::from(60 / MISSES_A_MINUTE.get()));
            }
            response
        }
    }))
}
