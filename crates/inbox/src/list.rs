//! The list beside the round.

use std::time::Duration;

use askpanel_core::strings::Text;
use askpanel_ui::{Button, Emphasis, LongList, When, effect, use_locale};
use icondata_lu::{LuBell, LuChevronsDown, LuHistory};
use leptos::html;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen_futures::JsFuture;
use web_sys::{ScrollIntoViewOptions, ScrollLogicalPosition};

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
    // A phone has room for one of the two lists.
    let shows_past = RwSignal::new(false);
    let count = move || Some(inbox.open.read().len()).filter(|count| *count > 0);
    view! {
        <div class="ap-inbox-head">
            <h2>{locale.say(Text::Inbox)}<span class="ap-inbox-count">{count}</span></h2>
            <NotifyToggle inbox />
            <Button emphasis=Emphasis::IconOnly action="past" icon=LuHistory label=locale.say(Text::InboxPast) pressed=shows_past on_press=move || shows_past.set(!shows_past.get()) />
            <Button icon=LuChevronsDown label=locale.say(Text::InboxNext) disabled=move || !inbox.has_other() on_press=go_on attr:aria-keyshortcuts="]" />
        </div>
        <div class="ap-inbox-list" data-is-aside=shows_past>
            <p class="ap-inbox-status" role="status">{status}</p>
            <When holds=move || inbox.is_unopened.get()>
                <p class="ap-inbox-warning" role="alert">{locale.say(Text::InboxUnopened)}</p>
            </When>
            <LongList keys=inbox.open item />
        </div>
        <div class="ap-inbox-list ap-inbox-past" data-is-aside=move || !shows_past.get()>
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
    let (round, locale) = (inbox.row(number)?, use_locale());
    let id = StoredValue::new(round.id.clone());
    let age = move || {
        clock.track();
        round.since_ms.map(|since_ms| inbox.server.read_value().age(since_ms))
    };
    let choose = move |_| {
        inbox.choose(id.get_value());
        on_choose.run(());
    };
    let (is_chosen, node_ref) =
        (move || *inbox.chosen.read() == *id.read_value(), NodeRef::<html::Button>::new());
    // A row is built anew when its status changes, and that must not scroll the page.
    let mut was_chosen = untrack(is_chosen) && window().scroll_y() != Ok(0.0);
    effect(move || {
        let (row, is_chosen) = (node_ref.get()?, is_chosen());
        let options = ScrollIntoViewOptions::new();
        options.set_block(ScrollLogicalPosition::Nearest);
        (!std::mem::replace(&mut was_chosen, is_chosen) && is_chosen)
            .then(|| row.scroll_into_view_with_scroll_into_view_options(&options))
    });
    let (is_open, fate, kind) = (round.is_open(), round.fate(), locale.say(round.kind.to_text()));
    let title = if round.title.is_empty() { kind.clone() } else { round.title };
    let claimed = round.claimed_source.map(|source| locale.say(Text::SourceClaimed.with("source", source)));
    let row = view! {
        <button
            type="button"
            class="ap-inbox-row"
            data-round-id=round.id
            data-open=is_open
            data-kind=round.kind.as_str()
            aria-current=move || is_chosen().then_some("true")
            node_ref=node_ref
            on:click=choose
        >
            <span class="ap-inbox-title" dir="auto">{title}</span>
            <span class="ap-inbox-kind">{kind}</span>
            <span class="ap-inbox-source" dir="auto">{round.source}</span>
            <span>{age}</span>
            {claimed.map(|claimed| view! { <span class="ap-claimed" dir="auto">{claimed}</span> })}
            {fate.map(|fate| view! { <span class="ap-inbox-gone">{locale.say(fate)}</span> })}
        </button>
    };
    Some(row.into_any())
}
