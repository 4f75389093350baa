//! A review of hunks.

mod bar;
mod file;
mod hunk;
mod keys;
mod lines;
mod review;

use askpanel_core::Answer;
use askpanel_core::internal::{Input, Text, place};
use askpanel_core::kinds::CodeDiffSpec;
use leptos::prelude::*;
use review::Review;
use web_sys::{Element, Event, KeyboardEvent};

use crate::browser::{self, observe, timer};
use crate::panel::Field;
use crate::ui::{Window, block, request_text, set_style, show, span, tag};

/// Two columns of some 55 characters.
const SIDE_BY_SIDE_FROM_PX: i32 = 960;
const RESUME: &str = "askpanel-resume";

pub(super) fn widget(field: Field, spec: &CodeDiffSpec) -> AnyView {
    let review = Review::new(field, spec);
    let is_alone = field.round.owns_page() && field.round.set().asks().len() == 1;
    let root = tag("div", "ap-review")
        .with_flag("data-large", review.is_large)
        .with_flag("data-alone", is_alone)
        .with_live_flag("data-wraps", move || review.wraps.get())
        .on("keydown", move |event: &KeyboardEvent| keys::press(review, event))
        .on(RESUME, move |_: &Event| review.resume())
        .keeping(Box::new(
            is_alone.then(|| browser::keys::on_idle_page(Box::new(move |event| keys::press(review, event)))),
        ));

    let bar = tag("div", "ap-bar");
    let (root_element, bar_element): (Element, Element) = (root.element(), bar.element());
    // The lines wait for the width, which is known before the first paint.
    let is_measured = RwSignal::new(false);
    let measure = move || {
        set_style(&root_element, "--ap-bar-height", &format!("{}px", bar_element.client_height()));
        review.has_room.try_set(root_element.client_width() >= SIDE_BY_SIDE_FROM_PX);
        is_measured.try_set(true);
    };
    let measure_soon = measure.clone();
    // After a reload. A chat's page is the host's to scroll.
    let resumes = is_alone && !field.round.is_in_chat() && review.current.get_untracked() > 0;
    wasm_bindgen_futures::spawn_local(async move {
        measure_soon();
        if resumes && !is_measured.is_disposed() {
            review.resume();
        }
    });
    // Changing a size while sizes are being reported is an error.
    let observer = observe::size(&bar.element(), Box::new(move || timer::after(0, measure.clone())));

    let files = show(move || is_measured.get(), move || files(review));
    root.keeping(observer).holding(vec![bar.holding(bar::parts(review)), block("ap-files", vec![files])])
}

/// Takes the person to the first undecided hunk. Returns whether the ask is a review.
pub(crate) fn resume(field: Field) -> bool {
    // That hunk may not be in the document, and only the review can bring it there.
    let selector = format!("#{} .ap-review", field.id("ask"));
    let tell = || {
        field.round.element()?.query_selector(&selector).ok()??.dispatch_event(&Event::new(RESUME).ok()?).ok()
    };
    tell().is_some()
}

fn files(review: Review) -> AnyView {
    let outline = review.outline();
    let count = outline.file_heights.len();
    let window = Window {
        heights: outline.file_heights.clone(),
        is_pinned: Box::new(move |files| {
            review.is_pinned(outline.starts[files.start]..outline.starts[files.end])
        }),
        item: Box::new(move |at| file::file(review, at)),
    };
    window.view(0..count, review.is_large)
}

pub(super) fn shown_value(field: Field, input: &Input) -> AnyView {
    let counts = Text::HunksSummary.with("accepted", input.count(true)).with("rejected", input.count(false));
    span("ap-value", field.say(counts))
}

pub(super) fn shown_remarks(spec: &CodeDiffSpec, answer: &Answer) -> Vec<AnyView> {
    let remark = |(file, hunk, remark)| {
        block(
            "ap-summary-note",
            vec![span("ap-code", place(file, hunk)), request_text("ap-remark-text", Some(remark))],
        )
    };
    spec.remarks(answer).map(remark).collect()
}
