//! What moves a round on: entries, answers, a receipt, or its end.

use std::time::Duration;

use askpanel_core::internal::{
    AskId, Closure, DecimalMark, Form, Interview, ReceiptStatus, RoundEvent, RoundStatus, draft,
};
use askpanel_core::read_answers;
use axum::http::StatusCode;
use serde_json::{Value, json};

use super::clock::{milliseconds, now_ms};
use super::key::{Key, Pass};
use super::opening::unknown_round;
use super::receipt::Receipt;
use super::round::{Round, Submission, Via};
use super::service::Rounds;
use super::store::{Change, Head};
use crate::refusal::Refusal;

impl Rounds {
    pub(super) async fn head(&self, key: Key) -> Result<Head, Refusal> {
        self.store.run(move |store| store.head(key, now_ms())).await?.ok_or_else(unknown_round)
    }

    async fn apply(&self, key: Key, event: RoundEvent, change: Change) -> Result<bool, Refusal> {
        let has_happened = self.store.run(move |store| store.apply(key, event, &change, now_ms())).await?;
        self.waiters.wake(key);
        Ok(has_happened)
    }

    /// Returns the round's new revision. A round that keeps its entries takes them also after its end, as the last may come late.
    pub async fn save_entries(&self, pass: Pass, writer: String, entries: Value) -> Result<i64, Refusal> {
        let (key, head) = (pass.key, self.head_to_answer(pass).await?);
        if matches!(head.status, RoundStatus::Answered | RoundStatus::Done) {
            return Err(Refusal::new(StatusCode::CONFLICT, "this round has answers already"));
        }
        let revision = self.store.run(move |store| store.save_entries(key, &writer, &entries)).await?;
        self.waiters.wake(key);
        revision.ok_or_else(|| {
            Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, "the draft is over the limit of 32 MiB")
        })
    }

    /// Takes `{answers}` or a list of them. It returns once they are durable.
    pub async fn submit(&self, pass: Pass, answers: &Value, via: Via) -> Result<Round, Refusal> {
        let (key, mut round) = (pass.key, self.get_to_answer(pass).await?);
        let answers = read_answers(&round.request.set, answers)
            .map_err(|report| Refusal::of(StatusCode::UNPROCESSABLE_ENTITY, "", report))?;
        let answers = json!(answers);
        let (text, event) =
            (answers.to_string(), RoundEvent::Answer { expects_receipt: round.expects_receipt });
        let is_stored = if let Via::Elicitation { is_provisional: true } = via {
            self.store.run(move |store| store.note_provisional(key, &text, via.name(), now_ms())).await?
        } else {
            round.status = round.status.after(event).unwrap_or(round.status);
            let is_from_panel = matches!(via, Via::Panel);
            self.apply(
                key,
                event,
                Change { answers: Some((text, via.name())), is_from_panel, ..Change::default() },
            )
            .await?
        };
        if is_stored {
            return Ok(Round {
                submission: Some(Submission { answers, via: via.name().to_owned() }),
                ..round
            });
        }
        let round = self.get(key).await?;
        // The same answers again are a retry whose first reply was lost.
        if round.submission.as_ref().is_none_or(|stored| stored.answers != answers) {
            return Err(Refusal::new(StatusCode::CONFLICT, "this round has other answers already"));
        }
        Ok(round)
    }

    pub async fn send_receipt(&self, key: Key, receipt: &Receipt) -> Result<(), Refusal> {
        let mut change = Change { receipt: Some(receipt.stored()), ..Change::default() };
        if receipt.status == ReceiptStatus::Again {
            change.entries = entries_of_answers(&self.get(key).await?);
        }
        let (stored, event) = (change.receipt.clone(), RoundEvent::Receipt(receipt.status));
        if self.apply(key, event, change).await? {
            return Ok(());
        }
        let head = self.head(key).await?;
        let reason = match head.status {
            // The same receipt again is a retry.
            status if head.receipt == stored && RoundStatus::AwaitingReceipt.after(event) == Some(status) => {
                return Ok(());
            }
            RoundStatus::Closed(closure) => return Err(Refusal::closed(closure)),
            _ if !head.expects_receipt => r#"this round takes no receipt; open it with "receipt": true"#,
            RoundStatus::Open => "this round has no answers yet",
            _ => "this round has another receipt already",
        };
        Err(Refusal::new(StatusCode::CONFLICT, reason))
    }

    pub async fn advance(
        &self,
        key: impl Into<Key>,
        old: &Interview,
        new: &Interview,
    ) -> Result<(), Refusal> {
        let (key, [old, new]) = (key.into(), [old, new].map(|interview| json!(interview).to_string()));
        self.store.run(move |store| store.advance(key, &old, &new)).await
    }

    /// Ends the round, unless it has answers.
    pub async fn close(&self, key: impl Into<Key>, closure: Closure) -> Result<(), Refusal> {
        self.apply(key.into(), RoundEvent::Close(closure), Change::default()).await.map(drop)
    }

    /// Withdraws it, and says how it stands: `{pending: false, withdrawn: true}`, or with answers that came first.
    pub async fn cancel(&self, key: Key) -> Result<Value, Refusal> {
        self.close(key, Closure::Withdrawn).await?;
        match self.get(key).await {
            Err(Refusal { closure: Some(Closure::Withdrawn), .. }) => {
                Ok(json!({ "pending": false, "withdrawn": true }))
            }
            round => round.map(|round| round.state()),
        }
    }

    /// Ends a command's wait, even on a full disk: without its lock, the command is taken to be gone, by itself too.
    pub async fn release_asker(&self, key: Key) -> Result<(), Refusal> {
        let Err(refusal) = self.close(key, Closure::Withdrawn).await else { return Ok(()) };
        let lock = self.head(key).await?.asker.and_then(|asker| self.presence.file(&asker).ok());
        lock.and_then(|lock| std::fs::remove_file(lock).ok()).ok_or(refusal)
    }

    /// Keeps a round for this long at most.
    pub async fn keep_for(&self, key: impl Into<Key>, time: Duration) -> Result<(), Refusal> {
        let key = key.into();
        self.store.run(move |store| store.expire_by(key, now_ms() + milliseconds(time))).await
    }

    /// Erases now what would go within the minute.
    pub async fn purge(&self) -> Result<(), Refusal> {
        self.store.run(|store| store.purge(now_ms())).await
    }
}

/// What a person would have entered to give a round's answers. The last keystrokes before Submit reach no draft.
fn entries_of_answers(round: &Round) -> Value {
    let mut form = Form::new(round.request.set.clone(), DecimalMark::Point);
    let filled: Vec<AskId> = round.final_answers().map(|answers| form.prefill(answers)).unwrap_or_default();
    draft::entries(&form, &filled)
}
