//! What a review adds outside its own box.

use askpanel_core::form::Form;
use askpanel_core::kinds::Kind;
use askpanel_core::review::cautions_in;
use askpanel_core::strings::Text;
use askpanel_ui::{Button, Notice, Tone, When, use_locale};
use leptos::prelude::*;

use crate::state::{Field, use_round};

/// The warnings about a patch, if that is what an ask's help is.
pub(super) fn cautions(field: Field) -> Option<AnyView> {
    let cautions = field.with_ask(|ask| cautions_in(ask.help.as_ref()?))?;
    let lines =
        cautions.into_iter().map(|caution| view! { <span>{field.say(caution)}</span> }).collect_view();
    let notice = view! { <Notice tone=Tone::Warning title=field.say(Text::Warning)>{lines}</Notice> };
    Some(view! { <div class="ap-cautions">{notice}</div> }.into_any())
}

/// For a review that is all that is asked, once it has comments and still has undecided hunks.
#[component]
pub(super) fn SendComments() -> impl IntoView {
    let (round, locale) = (use_round(), use_locale());
    let undecided = Memo::new(move |_| {
        let field = (round.ask_count() == 1).then(|| round.field_at(0))?;
        let hunks =
            field.with_ask(|ask| if let Kind::CodeDiff(diff) = &ask.kind { diff.hunks().count() } else { 0 });
        let decided = field.with_entry(|entry| {
            // An edited hunk is more likely meant to be accepted.
            let has_open_edit = entry.review.rewritten().any(|hunk| entry.input.verdict(hunk).is_none());
            (entry.has_comments() && !has_open_edit)
                .then(|| entry.input.count(true) + entry.input.count(false))
        })?;
        hunks.checked_sub(decided).filter(|count| *count > 0)
    });
    let label = move || locale.say(Text::SendComments.with("count", undecided.get().unwrap_or(0)));
    view! {
        <When holds=move || undecided.read().is_some()>
            <Button label on_press=move || round.submit_after(Form::reject_undecided) />
        </When>
    }
    .into_any()
}
