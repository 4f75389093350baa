//! The comments of the last review, each with what has come of it.

use askpanel_core::review::{Anchor, Thread};
use askpanel_core::strings::Text;
use askpanel_diff::reveal;
use askpanel_ui::RequestText;
use leptos::prelude::*;

use crate::state::Field;

pub(in crate::widgets) fn threads<'a>(
    field: Field,
    threads: impl IntoIterator<Item = &'a Thread>,
) -> Vec<AnyView> {
    threads
        .into_iter()
        .map(|thread| view! { <EarlierComment field thread=thread.clone() /> }.into_any())
        .collect()
}

#[component]
fn EarlierComment(field: Field, thread: Thread) -> impl IntoView {
    let (state, word) = match thread {
        Thread { changed: true, .. } => ("changed", Text::ThreadChanged),
        Thread { reply: Some(_), .. } => ("answered", Text::ThreadAnswered),
        Thread { path: Some(_), hunk: None, .. } => ("open", Text::ThreadElsewhere),
        _ => ("open", Text::ThreadOpen),
    };
    let place = thread.path.as_deref().map(|path| match thread.lines {
        Some(lines) => format!("{}:{}", reveal(path), Anchor { lines, ..Anchor::default() }.line_range()),
        None => reveal(path),
    });
    let quote = thread.quote;
    let reply = thread.reply.map(|text| {
        view! { <div class="ap-reply"><span class="ap-comment-place">{field.say(Text::ThreadReply)}</span><RequestText text /></div> }
    });
    view! {
        <div class="ap-comment ap-thread" role="note" data-thread=state>
            <div class="ap-thread-head">
                <span class="ap-comment-place">{field.say(Text::EarlierComment)}</span>
                <RequestText class="ap-code" text=place />
                <span class="ap-thread-state">{field.say(word)}</span>
            </div>
            {quote.map(|quote| view! { <q class="ap-excerpt" dir="auto">{quote}</q> })}
            <RequestText text=thread.text />
            {reply}
        </div>
    }
}
