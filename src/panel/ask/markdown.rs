//! Markdown in a request's sentences, and what an ask has under its help.

use askpanel_core::Ending;
use askpanel_diff::reveal;
use askpanel_markdown::Document;
use askpanel_ui::browser::timer;
use askpanel_ui::{Icon, Markdown, RequestText, css};
use icondata_lu::LuExternalLink;
use leptos::prelude::*;

use crate::parts::{Addition, AskSlot, Part};
use crate::state::Field;
use crate::widgets::Prose;

const PROSE: Prose = Prose {
    view: |text| Document::prose(text).map(|document| view! { <Markdown document /> }.into_any()),
    plain: |text| Some(Document::prose(text)?.plain_text()),
};

/// A set's `markdown`, and an ask's `details` and `link`. It also names the rules that cannot be checked.
pub const MARKDOWN: Part = Part {
    css: &[css::MARKDOWN, css::SYNTAX],
    adds: &[Addition::Prose(PROSE), Addition::InAsk(AskSlot::BelowHelp, details)],
};

fn details(field: Field) -> Option<AnyView> {
    let (details, link, unchecked) =
        field.with_ask(|ask| (ask.meta.details.clone(), ask.meta.link.clone(), ask.unchecked()));
    (details.is_some() || link.is_some() || unchecked.is_some()).then(|| {
        view! {
            <RequestText class="ap-help" text=unchecked.map(|unchecked| field.say(unchecked)) />
            {details.map(|text| view! { <div class="ap-details"><Markdown document=Document::parse(&text) /></div> })}
            {link.map(|url| view! { <Link field url /> })}
        }
        .into_any()
    })
}

/// It shows its address, as the person must see where it leads.
#[component]
fn Link(field: Field, url: String) -> impl IntoView {
    let (round, address) = (field.round(), reveal(&url));
    let on_click = move |_| {
        if round.capabilities().reply_on_dismissal {
            // Later, as a link that is inert or gone by then does not open.
            timer::after(0, move || round.send_declined(Some(Ending::Opened)));
        }
    };
    view! {
        <a class="ap-button ap-normal ap-outlink" href=url target="_blank" rel="noopener noreferrer" on:click=on_click>
            <Icon icon=LuExternalLink />
            <span class="ap-code">{address}</span>
        </a>
    }
    .into_any()
}
