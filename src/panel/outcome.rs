//! What came of the answers: that they were sent, and then what the asker's receipt says.

use askpanel_core::round::{RoundStatus, read_refusal};
use askpanel_core::strings::Text;
use askpanel_ui::{Keyed, Notice, RequestText, Tone, use_locale};
use leptos::prelude::*;
use serde_json::Value;

use super::copy_box::CopyBox;
use crate::state::use_round;

/// `detail` is what is said where no receipt has words of its own.
#[component]
pub(super) fn Outcome(detail: Text) -> impl IntoView {
    let (round, locale) = (use_round(), use_locale());
    let notice = move |(status, receipt): (RoundStatus, Value)| {
        let (tone, title, detail) = match status {
            RoundStatus::AwaitingReceipt => (Tone::Info, Text::Sent, Some(Text::ReceiptAwaited)),
            RoundStatus::Done => (Tone::Success, Text::ReceiptDone, Some(detail)),
            RoundStatus::Failed if receipt.is_null() => {
                (Tone::Warning, Text::NotConfirmed, Some(Text::ReceiptMissing))
            }
            RoundStatus::Failed => (Tone::Danger, Text::ReceiptFailed, None),
            RoundStatus::Open | RoundStatus::Answered | RoundStatus::Closed(_) => {
                (Tone::Success, Text::Sent, Some(detail))
            }
        };
        // Until the last receipt comes, the one before it is still there.
        let receipt =
            if matches!(status, RoundStatus::Done | RoundStatus::Failed) { receipt } else { Value::Null };
        let message = receipt["message"].as_str().filter(|message| !message.is_empty()).map(String::from);
        let errors = read_refusal(&receipt["errors"], &round.ask_set());
        let lines = message
            .or(detail.map(|detail| locale.say(detail)))
            .into_iter()
            .chain(errors.into_iter().map(|error| error.message));
        // The server has the answers, but a host may drop the message that tells the model so.
        let if_stuck = round
            .is_in_chat()
            .then(|| view! { <span class="ap-muted">{locale.say(Text::CopyIfStuck)}</span> });
        let lines = lines.map(|text| view! { <RequestText text /> }).collect_view();
        view! {
            <Notice tone title=locale.say(title) node_ref=round.landmarks().notice>
                {lines}
                {if_stuck}
                {(round.is_in_chat() || status == RoundStatus::Failed).then(|| view! { <CopyBox /> })}
            </Notice>
        }
        .into_any()
    };
    let shown = move || {
        round.with_snapshot(|snapshot| match snapshot.status {
            RoundStatus::AwaitingReceipt | RoundStatus::Done | RoundStatus::Failed => {
                (snapshot.status, snapshot.receipt.clone())
            }
            _ => (RoundStatus::Answered, Value::Null),
        })
    };
    view! { <Keyed key=shown view=notice /> }
}
