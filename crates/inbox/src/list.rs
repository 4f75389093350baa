//! The list beside the round.

use std::time::Duration;

use askpanel_core::round::{Closure, RoundStatus};
use askpanel_core::strings::Text;
use askpanel_ui::{Button, Emphasis, LongList, When, use_locale};
use icondata_lu::{LuBell, LuChevronsDown};
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen_futures::JsFuture;

use crate::state::Inbox;

const AGE_STEP: Duration = Duration::from_secs(30);

#[component]
pub(crate) fn RoundList(inbox: Inbox, #[prop(into)] on_choose: Callback<()>) -> impl IntoView {
    let (locale, clock) = (use_locale(), Trigger::new());
    let ticking = set_interval_with_handle(move || clock.notify(), AGE_STEP).ok();
    on_cleanup(move || ticking.iter().for_each(|ticking| ticking.clear()));
    let item = move |number| view! { <Row inbox number clock on_choose /> }.into_any();
    let status = move || match inbox.listing.get()? {
        Err(trouble) => Some(locale.say(trouble)),
        Ok(()) => inbox.open.read().is_empty().then(|| locale.say(Text::InboxEmpty)),
    };
    let go_on = move || {
        inbox.step(true);
        on_choose.run(());
    };
    view! {
        <div class="ap-inbox-head">
            <h2>{locale.say(Text::Inbox)}</h2>
            <NotifyToggle inbox />
            <Button icon=LuChevronsDown label=locale.say(Text::InboxNext) disabled=move || !inbox.has_other() on_press=go_on attr:aria-keyshortcuts="]" />
        </div>
        <p class="ap-inbox-status" role="status">{status}</p>
        <When holds=move || inbox.is_unopened.get()>
            <p class="ap-inbox-warning" role="alert">{locale.say(Text::InboxUnopened)}</p>
        </When>
        <div class="ap-inbox-list">
            <LongList keys=inbox.open item />
            <h3 hidden=move || inbox.closed.read().is_empty()>{locale.say(Text::NoLongerOpen)}</h3>
            <LongList keys=inbox.closed item />
            <h3 hidden=move || inbox.answered.read().is_empty()>{locale.say(Text::InboxAnswered)}</h3>
            <LongList keys=inbox.answered item />
        </div>
    }
    .into_any()
}

#[component]
fn NotifyToggle(inbox: Inbox) -> impl IntoView {
    let notifies = RwSignal::new(inbox.server.read_value().notifies()?);
    let toggle = move || {
        let toggling = JsFuture::from(inbox.server.read_value().toggle_notifying());
        spawn_local(async move { _ = notifies.try_set(toggling.await.is_ok_and(|is_on| is_on.is_truthy())) });
    };
    let label = use_locale().say(Text::InboxNotify);
    Some(
        view! { <Button emphasis=Emphasis::IconOnly icon=LuBell label pressed=notifies on_press=toggle /> }
            .into_any(),
    )
}

#[component]
fn Row(inbox: Inbox, number: usize, clock: Trigger, on_choose: Callback<()>) -> impl IntoView {
    let (round, locale) = (inbox.round(number)?, use_locale());
    let id = StoredValue::new(round.id.clone());
    let age = move || {
        clock.track();
        round.since_ms.map(|since_ms| inbox.server.read_value().age(since_ms))
    };
    let choose = move |_| {
        inbox.choose(id.get_value());
        on_choose.run(());
    };
    let (is_open, fate) = (
        round.is_open(),
        match round.status {
            RoundStatus::Closed(Closure::Withdrawn) => Some(Text::Withdrawn),
            RoundStatus::Closed(Closure::Expired) => Some(Text::ClosedExpired),
            RoundStatus::Closed(Closure::AskerGone) => Some(Text::AskerGone),
            RoundStatus::Failed => Some(Text::ReceiptFailed),
            _ => round.is_orphaned.then_some(Text::AskerGone),
        },
    );
    let title = if round.title.is_empty() { locale.say(Text::Questions) } else { round.title };
    let claimed = round.claimed_source.map(|source| locale.say(Text::SourceClaimed.with("source", source)));
    let row = view! {
        <button
            type="button"
            class="ap-inbox-row"
            data-round-id=round.id
            data-open=is_open
            aria-current=move || (*inbox.chosen.read() == *id.read_value()).then_some("true")
            on:click=choose
        >
            <span class="ap-inbox-title" dir="auto">{title}</span>
            <span dir="auto">{round.source}</span>
            <span>{age}</span>
            {claimed.map(|claimed| view! { <span class="ap-claimed" dir="auto">{claimed}</span> })}
            {fate.map(|fate| view! { <span class="ap-inbox-gone">{locale.say(fate)}</span> })}
        </button>
    };
    Some(row.into_any())
}
