//! One file of a review.

use askpanel_core::form::Edit;
use askpanel_core::strings::Text;
use askpanel_diff::{line_counts, reveal};
use askpanel_ui::browser::{focus, observe, timer};
use askpanel_ui::{Button, Emphasis, Icon, When, WindowedList, effect, live};
use icondata_lu::{LuCheck, LuChevronDown, LuCircleCheck, LuCircleDashed, LuCircleDot, LuCircleX, LuX};
use leptos::html::Div;
use leptos::prelude::*;

use super::earlier::earlier_badge;
use super::hunk::Hunk;
use super::pictures::pictures;
use super::state::{Review, Toggle};

const ONE_LINE_PX: i32 = 36;

#[component]
pub(super) fn File(review: Review, file: usize) -> impl IntoView {
    let (file_head, head_height) = (NodeRef::<Div>::new(), RwSignal::new(None));
    // A long path wraps, and what sticks below the head must know.
    effect(move || {
        let head = file_head.get()?;
        observe::size(&head.clone(), move || {
            let height = Some(head.offset_height()).filter(|height| *height > ONE_LINE_PX);
            if head_height.try_get_untracked().is_some_and(|known| known != height) {
                head_height.set(height);
            }
        })
    });
    view! {
        <div class="ap-file" style=("--ap-head-height", move || head_height.get().map(|height| format!("{height}px")))>
            <FileHead review file node_ref=file_head />
            <When holds=move || !review.is_on(Toggle::FoldedFile(file))>
                {pictures(review, file)}
                <WindowedList
                    range=review.outline.hunks_of(file)
                    heights=review.outline.hunk_heights
                    is_windowed=review.is_large
                    is_pinned=move |hunks| review.is_pinned(hunks)
                    item=move |position| view! { <Hunk review position file_head /> }.into_any()
                />
            </When>
        </div>
    }
    .into_any()
}

#[component]
fn FileHead(review: Review, file: usize, node_ref: NodeRef<Div>) -> impl IntoView {
    let (path, note) = review.with_file(file, |file| (reveal(&file.path), file.note.as_deref().map(reveal)));
    let (folded, fold_button) = (Toggle::FoldedFile(file), NodeRef::new());
    let hunks = move || review.outline.hunks_of(file);
    let toggle_fold = move || {
        review.turn(folded, !review.is_on(folded));
        // A head that was stuck goes back to where its file starts.
        timer::after_render(move || focus::element_of(fold_button).iter().for_each(focus::jump_to));
    };
    // Tab may come to a file's head from far away, and its hunks must follow.
    let on_focus = move |_| {
        review.may_change.set_value(false);
        review.pick.set(None);
        if !hunks().contains(&review.current.get()) {
            review.current.set(hunks().start);
        }
    };
    let decide_all = move |label: Text, icon, verdict: bool| {
        let decide = move || {
            review.current.set(hunks().start);
            review.decide(Edit::DecideAll(hunks(), verdict));
            if review.fold_if_done() {
                timer::after_render(move || {
                    focus::element_of(node_ref).iter().for_each(|head| focus::show_top(head, 0.0))
                });
            }
        };
        view! { <Button emphasis=Emphasis::Quiet icon label=review.field.say(label) on_press=decide /> }
            .into_any()
    };
    let is_generated = review.is_generated(file);
    let was_accepted = hunks().all(|hunk| review.earlier_verdict(hunk) == Some(true));
    // An open file has it at each hunk.
    let badge = was_accepted.then(
        || view! { <When holds=move || review.is_on(folded)>{earlier_badge(review, Some(true))}</When> },
    );
    // With one hunk, or in the only file, other buttons do the same.
    let verdicts = (is_generated || (2..review.outline.hunk_count()).contains(&hunks().len())).then(|| {
        view! {
            <div class="ap-tools">
                {decide_all(Text::AcceptFile, LuCheck, true)}
                {decide_all(Text::RejectFile, LuX, false)}
            </div>
        }
    });
    view! {
        <div class="ap-file-head" node_ref=node_ref on:focusin=on_focus>
            <Button
                emphasis=Emphasis::IconOnly
                icon=LuChevronDown
                action="fold"
                label=path.clone()
                expanded=move || !review.is_on(folded)
                node_ref=fold_button
                on_press=toggle_fold
            />
            <div class="ap-file-name">
                <span class="ap-code">{path}</span>
                {note.map(|note| view! { <span class="ap-badge">{note}</span> })}
                {is_generated.then(|| view! { <span class="ap-badge">{review.field.say(Text::Generated)}</span> })}
                {badge}
                <LineCounts review file />
                <VerdictMark review file />
            </div>
            {verdicts}
        </div>
    }
    .into_any()
}

#[component]
pub(super) fn LineCounts(review: Review, file: usize) -> impl IntoView {
    let sum = |[added, removed]: [usize; 2], [more, fewer]: [usize; 2]| [added + more, removed + fewer];
    let [added, removed] =
        review.with_file(file, |file| file.hunks.iter().map(line_counts).fold([0, 0], sum));
    let in_words = review.field.say(Text::LineCounts.with("added", added).with("removed", removed));
    view! {
        <span class="ap-counts" role="img" dir="ltr" aria-label=in_words>
            {(added > 0).then(|| view! { <span class="ap-more">{format!("+{added}")}</span> })}
            {(removed > 0).then(|| view! { <span class="ap-fewer">{format!("−{removed}")}</span> })}
        </span>
    }
    .into_any()
}

/// How far a file is decided, by shape as well as by colour.
#[component]
pub(super) fn VerdictMark(review: Review, file: usize) -> impl IntoView {
    let hunks = move || review.outline.hunks_of(file);
    let mark = move || {
        let (state, icon) = match review.shared_verdict(hunks()) {
            Some(true) => ("accepted", LuCircleCheck),
            Some(false) => ("rejected", LuCircleX),
            None if review.decided(hunks()) == hunks().len() => ("mixed", LuCircleDot),
            None => ("none", LuCircleDashed),
        };
        view! { <span class="ap-mark" data-mark=state><Icon icon /></span> }.into_any()
    };
    live(mark)
}
