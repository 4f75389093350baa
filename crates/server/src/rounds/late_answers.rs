//! Answers that come when the model no longer waits for them. It is woken with them once, or the person is told that it was not.
//!
//! Whoever hands the answers to the model sends the round's receipt, and nobody hands on answers that have one.

use std::time::Duration;

use askpanel_core::round::RoundStatus;

use super::options::COMMAND_ROUND_TTL;
use super::receipt::Receipt;
use super::round::Round;
use super::service::Rounds;
use super::waiting::WatchQuery;
use crate::store::SecretHash;

/// How long a model that was told to wait may take between two calls for the result.
const BETWEEN_CALLS: Duration = Duration::from_secs(20);
/// How long a call that is under way may take to return the result.
const WITHIN_CALL: Duration = Duration::from_millis(300);
/// How long it may take to wake a model.
const WAKING: Duration = Duration::from_secs(8);
/// A larger result, such as one with files, is left for the model to fetch.
const MAX_MESSAGE_BYTES: usize = 20_000;
const NOT_WOKEN: &str = "The agent was not waiting, and could not be woken. Tell it that you have answered, and it can fetch your answers.";

impl Rounds {
    /// Waits for the answers, and then for so much longer than their model may take to fetch them. Returns the round if
    /// they are still undelivered.
    async fn undelivered(&self, key: SecretHash, longer: Duration) -> Option<Round> {
        let round = self.wait(key, COMMAND_ROUND_TTL).await.ok()?;
        let fetching = if round.is_background { WITHIN_CALL } else { BETWEEN_CALLS };
        let any_change = WatchQuery { after: Some(self.record(key).await.ok()?.revision), writer: None };
        self.wait_for_change(key, &any_change, fetching + longer).await.ok()?;
        // A server that stops has not waited for long enough to know.
        (self.record(key).await.ok()?.status == RoundStatus::AwaitingReceipt && !self.stopping.is_cancelled())
            .then_some(round)
    }

    /// Returns the message that is to wake the model, once there are answers that it has not fetched.
    pub async fn message_to_wake(&self, key: SecretHash) -> Option<String> {
        let round = self.undelivered(key, Duration::ZERO).await?;
        round.record_in_history();
        let result = Some(round.result_json().into_text())
            .filter(|json| json.len() <= MAX_MESSAGE_BYTES && !round.has_files());
        let result = result.unwrap_or("Call elicit_result with its token for the answers.".to_owned());
        Some(format!("The person has answered in askpanel what you asked as {:?}.\n{result}", round.title))
    }

    /// Tells the person if nobody hands their answers on.
    pub async fn report_if_undelivered(self, key: SecretHash) {
        if self.undelivered(key, WAKING).await.is_some() {
            let _ = self.send_receipt(key, &Receipt::failed(NOT_WOKEN)).await;
        }
    }

    /// Tells the person that the model has the answers, if they wait to hear that.
    pub async fn mark_delivered(&self, key: SecretHash, round: &Round) {
        if round.status == RoundStatus::AwaitingReceipt {
            let _ = self.send_receipt(key, &Receipt::done("The agent has your answers.")).await;
        }
    }
}
