//! Sends the store's pending webhooks, and tries each again until its receiver takes it.

use std::sync::Arc;
use std::time::Duration;

use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};
use ureq::Agent;

use super::message::Webhook;
use crate::rounds::Rounds;
use crate::store::{PendingWebhook, Store, StoreResult, milliseconds, now_ms};
use crate::telemetry;

const AT_ONCE: usize = 16;
const TIMEOUT: Duration = Duration::from_secs(15);
/// If a server dies while it sends, another takes over after this.
const CLAIM_TIME: Duration = Duration::from_secs(30);
const CHECK_INTERVAL: Duration = Duration::from_secs(1);
/// Under load, this gathers many events into one look at the store.
const PAUSE: Duration = Duration::from_millis(10);
const MAX_RETRY_DELAY_MS: i64 = 60 * 60 * 1000;
/// A webhook holds answers, so it is not kept for ever.
const GIVE_UP_AFTER_MS: i64 = 7 * 24 * 60 * 60 * 1000;

/// Returns once the server is stopping, and the attempts that are under way have ended.
pub async fn deliver_until_stopped(rounds: Rounds, webhook: Webhook) {
    let (webhook, agent, mut rings) =
        (Arc::new(webhook), crate::client::agent(TIMEOUT), rounds.rings.subscribe());
    let mut attempts = JoinSet::new();
    while !rounds.stopping.is_cancelled() {
        rings.mark_unchanged();
        while attempts.try_join_next().is_some() {}
        // A store that has failed says so in the log and at /health, and is tried again.
        for event in claim_due(&rounds.store, AT_ONCE - attempts.len()).await.unwrap_or_default() {
            attempts.spawn(attempt(rounds.store.clone(), webhook.clone(), agent.clone(), event));
        }
        if attempts.len() == AT_ONCE {
            attempts.join_next().await;
        } else {
            rounds.stopping.run_until_cancelled(timeout(CHECK_INTERVAL, rings.changed())).await;
            sleep(PAUSE).await;
        }
    }
    attempts.join_all().await;
}

async fn claim_due(store: &Store, count: usize) -> StoreResult<Vec<PendingWebhook>> {
    let now = now_ms();
    store.close_expired(now).await?;
    store.claim_webhooks(now, now + milliseconds(CLAIM_TIME), count).await
}

async fn attempt(store: Store, webhook: Arc<Webhook>, agent: Agent, event: PendingWebhook) {
    let failure = send(&webhook, &agent, &event).await.err();
    let (outcome, retry_at) = match failure {
        None => ("delivered", None),
        Some(_) if now_ms() - event.happened_at > GIVE_UP_AFTER_MS => ("abandoned", None),
        Some(_) => {
            ("failed", Some(now_ms() + retry_delay_ms(event.attempts, getrandom::u32().unwrap_or_default())))
        }
    };
    telemetry::webhook_attempted(&event.id, event.attempts, outcome, failure.as_deref());
    // If this fails, it is due again when its claim ends.
    let _ = store.settle_webhook(&event.id, retry_at).await;
}

/// The error says why it was not taken. It has no part of the URL, which may be secret.
async fn send(webhook: &Webhook, agent: &Agent, event: &PendingWebhook) -> Result<(), String> {
    let request = webhook.request(event).map_err(|error| error.to_string())?;
    // A redirect would turn the POST into a GET, whose success would lose the event.
    let (request, agent) = (agent.configure_request(request).max_redirects(0).build(), agent.clone());
    let send = move || {
        let mut response = agent.run(request)?;
        // Once the body is read, the connection can be used again.
        let _ = response.body_mut().with_config().limit(64 << 10).read_to_vec();
        Ok(response.status())
    };
    match tokio::task::spawn_blocking(send).await.map_err(|error| error.to_string())? {
        Ok(status) if status.is_success() => Ok(()),
        Ok(status) => Err(format!("the receiver answered {status}")),
        Err(ureq::Error::BadUri(_)) => Err("the URL is not valid".to_owned()),
        Err(error) => Err(error.to_string()),
    }
}

/// It doubles from a second up to an hour. Chance adds up to a quarter, so that retries do not all come at once.
fn retry_delay_ms(attempts: i64, chance: u32) -> i64 {
    let delay = (1000 << (attempts - 1).clamp(0, 20)).min(MAX_RETRY_DELAY_MS);
    delay + i64::from(chance) % (delay / 4)
}

#[cfg(test)]
mod tests {
    use super::retry_delay_ms;

    #[test]
    fn the_delay_doubles_up_to_an_hour() {
        assert_eq!(
            [1, 2, 3, 12, 13, 500].map(|attempts| retry_delay_ms(attempts, 0) / 1000),
            [1, 2, 4, 2048, 3600, 3600]
        );
        assert_eq!([249, 250].map(|chance| retry_delay_ms(1, chance)), [1249, 1000]);
    }
}
