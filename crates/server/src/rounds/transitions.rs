//! The events that change a round: saved entries, answers, a receipt, and closing.

use std::time::Duration;

use askpanel_core::form::{AskId, Form};
use askpanel_core::round::{Closure, ReceiptStatus, RoundEvent, RoundStatus};
use askpanel_core::tiers::Interview;
use askpanel_core::values::DecimalMark;
use askpanel_core::{draft, read_answers};
use axum::http::StatusCode;
use serde_json::{Value, json};

use super::credential::Credential;
use super::open::unknown_round;
use super::receipt::Receipt;
use super::round::{Round, Submission};
use super::service::Rounds;
use crate::api::ApiError;
use crate::store::{EventData, RoundRecord, SecretHash, Via, milliseconds, now_ms};

const ASKER_GONE: &str = "The agent that asked has stopped, and was not told. It gets your answers only if it asks for them again.";

impl Rounds {
    pub(super) async fn record(&self, key: SecretHash) -> Result<RoundRecord, ApiError> {
        self.store.record(key, now_ms()).await?.ok_or_else(unknown_round)
    }

    /// Saves entries, and returns the round's new revision. A closed round accepts them too, because a
    /// panel's last save may arrive late.
    pub async fn save_entries(
        &self,
        credential: Credential,
        writer: String,
        entries: Value,
    ) -> Result<i64, ApiError> {
        let (key, record) = (credential.key, self.authorized_record(credential).await?);
        if matches!(record.status, RoundStatus::Answered | RoundStatus::Done) {
            return Err(ApiError::new(StatusCode::CONFLICT, "this round has answers already"));
        }
        self.store.save_entries(key, &writer, &entries).await?.ok_or_else(|| {
            ApiError::new(StatusCode::PAYLOAD_TOO_LARGE, "the draft is over the limit of 32 MiB")
        })
    }

    /// Checks and stores `{answers}`, or a list of answers. It returns once they are on disk.
    pub async fn submit(&self, credential: Credential, answers: &Value, via: Via) -> Result<Round, ApiError> {
        self.submit_as(None, credential, answers, via).await
    }

    /// The same for a person whom the operator's proxy has named.
    pub async fn submit_as(
        &self,
        user: Option<String>,
        credential: Credential,
        answers: &Value,
        via: Via,
    ) -> Result<Round, ApiError> {
        let (key, mut round) = (credential.key, self.get_to_answer(credential).await?);
        let answers = read_answers(&round.request.set, answers)
            .map_err(|report| ApiError::from_report(StatusCode::UNPROCESSABLE_ENTITY, "", report))?;
        let answers = json!(answers);
        let (text, event) =
            (answers.to_string(), RoundEvent::Answer { expects_receipt: round.expects_receipt });
        round.submission = Some(Submission { answers, via: via.name().to_owned() });
        let now = now_ms();
        let is_stored = if let Via::Elicitation { is_provisional: true } = via {
            self.store.save_provisional_answers(key, &text, via.name(), now).await?
        } else {
            round.status = round.status.after(event).unwrap_or(round.status);
            if let Some(record) = &mut round.record {
                (record.answered_at, record.answered_by) = (Some(now), user.clone());
            }
            let data = EventData {
                answers: Some((text, via.name())),
                answered_by: user,
                result: round.has_webhook.then(|| round.result_json().into_text()),
                is_from_panel: matches!(via, Via::Panel),
                ..EventData::default()
            };
            self.store.apply(key, event, &data, now).await?
        };
        if is_stored {
            if round.expects_receipt && round.is_orphaned {
                let _ = self.send_receipt(key, &Receipt::failed(ASKER_GONE)).await;
            }
            return Ok(round);
        }
        let (sent, round) = (round.submission, self.get(key).await?);
        // The same answers a second time are a retry after a lost response.
        if round.submission.as_ref().zip(sent).is_none_or(|(stored, sent)| stored.answers != sent.answers) {
            return Err(ApiError::new(StatusCode::CONFLICT, "this round has other answers already"));
        }
        Ok(round)
    }

    pub async fn send_receipt(&self, key: SecretHash, receipt: &Receipt) -> Result<(), ApiError> {
        let mut data = EventData { receipt: Some(receipt.stored()), ..EventData::default() };
        if receipt.status == ReceiptStatus::Again {
            data.entries = entries_from_answers(&self.get(key).await?);
        }
        let (stored, event) = (data.receipt.clone(), RoundEvent::Receipt(receipt.status));
        if self.store.apply(key, event, &data, now_ms()).await? {
            return Ok(());
        }
        let record = self.record(key).await?;
        let reason = match record.status {
            // The same receipt again is a retry.
            status
                if record.receipt == stored && RoundStatus::AwaitingReceipt.after(event) == Some(status) =>
            {
                return Ok(());
            }
            RoundStatus::Closed(closure) => return Err(ApiError::closed(closure)),
            _ if !record.expects_receipt => r#"this round takes no receipt; open it with "receipt": true"#,
            RoundStatus::Open => "this round has no answers yet",
            _ => "this round has another receipt already",
        };
        Err(ApiError::new(StatusCode::CONFLICT, reason))
    }

    pub async fn update_interview(
        &self,
        key: impl Into<SecretHash>,
        old: &Interview,
        new: &Interview,
    ) -> Result<(), ApiError> {
        let (key, [old, new]) = (key.into(), [old, new].map(|interview| json!(interview).to_string()));
        self.store.update_interview(key, &old, &new).await
    }

    /// Closes the round, unless it has answers.
    pub async fn close(&self, key: impl Into<SecretHash>, closure: Closure) -> Result<(), ApiError> {
        self.store
            .apply(key.into(), RoundEvent::Close(closure), &EventData::default(), now_ms())
            .await
            .map(drop)
    }

    /// Withdraws the round. Returns `{pending: false, withdrawn: true}`, or the result if answers arrived first.
    pub async fn cancel(&self, key: SecretHash) -> Result<Value, ApiError> {
        self.close(key, Closure::Withdrawn).await?;
        match self.get(key).await {
            Err(ApiError { closure: Some(Closure::Withdrawn), .. }) => {
                Ok(json!({ "pending": false, "withdrawn": true }))
            }
            round => round.map(|round| round.result()),
        }
    }

    /// Ends a command's wait. If the store cannot be written, it deletes the command's lock, which every
    /// process reads as the round being closed.
    pub async fn release_asker(&self, key: SecretHash) -> Result<(), ApiError> {
        let Err(error) = self.close(key, Closure::Withdrawn).await else { return Ok(()) };
        let lock = self.record(key).await?.asker.and_then(|asker| self.store.locks.file(&asker).ok());
        lock.and_then(|lock| std::fs::remove_file(lock).ok()).ok_or(error)
    }

    /// Makes the round expire after `time` at the latest.
    pub async fn expire_within(&self, key: impl Into<SecretHash>, time: Duration) -> Result<(), ApiError> {
        self.store.expire_by(key.into(), now_ms() + milliseconds(time)).await
    }

    /// Runs the periodic purge now.
    pub async fn purge(&self) -> Result<(), ApiError> {
        self.store.purge(now_ms()).await
    }
}

/// Rebuilds the entries from a round's answers, because the last keystrokes before Submit are in no draft.
fn entries_from_answers(round: &Round) -> Value {
    let mut form = Form::new(round.request.set.clone(), DecimalMark::Point);
    let filled: Vec<AskId> = round.final_answers().map(|answers| form.prefill(answers)).unwrap_or_default();
    draft::entries(&form, &filled)
}
