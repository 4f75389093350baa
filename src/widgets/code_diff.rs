use std::sync::Arc;

use askpanel_core::internal::{Change, Edit, Input, Line, Text, lines, reveal};
use askpanel_core::kinds::{CodeDiffSpec, DiffFile};
use icondata_lu::{LuCheck, LuFileCode, LuX};
use leptos::prelude::*;

use crate::panel::Field;
use crate::ui::{Button, Emphasis, block, icon, list, live, live_text, span};

pub(super) fn widget(field: Field, spec: &CodeDiffSpec) -> AnyView {
    let mut total = 0;
    let mut files = Vec::new();
    for file in &spec.files {
        files.push((Arc::new(file.clone()), total));
        total += file.hunks.len();
    }
    let count = files.len();
    let files = list(move || (0..count).collect(), move |at| file(field, files[at].0.clone(), files[at].1));
    vec![block("ap-files", vec![files]), (total > 1).then(|| tally(field, total)).into_any()].into_any()
}

fn tally(field: Field, total: usize) -> AnyView {
    let done = move || field.input(|input| input.count(true) + input.count(false));
    let words =
        live_text("ap-hint", move || field.say(Text::HunksDecided.with("done", done()).with("total", total)));
    let buttons = [(Text::AcceptRest, true), (Text::RejectRest, false)].map(|(text, verdict)| {
        Button::new(Emphasis::Normal, field.say(text), move || field.edit(Edit::DecideRest(verdict)))
            .disabled(move || done() == total)
            .view()
    });
    block("ap-row", vec![words, block("ap-buttons", buttons.into())])
}

/// `first` is the position of the file's first hunk among all of the ask's.
fn file(field: Field, file: Arc<DiffFile>, first: usize) -> AnyView {
    let path = block("ap-path", vec![icon(LuFileCode), span("ap-code", reveal(&file.path))]);
    let count = file.hunks.len();
    block(
        "ap-file",
        vec![path, list(move || (0..count).collect(), move |at| hunk(field, &file, at, first + at))],
    )
}

fn hunk(field: Field, file: &DiffFile, at: usize, position: usize) -> AnyView {
    let hunk = &file.hunks[at];
    let verdict = move || field.input(|input| input.verdict(position));
    let buttons = [(Text::Accept, "accept", LuCheck, true), (Text::Reject, "reject", LuX, false)];
    let buttons = buttons.map(|(text, action, symbol, accepts)| {
        Button::new(Emphasis::Normal, field.say(text), move || field.edit(Edit::Decide(position, accepts)))
            .icon(symbol)
            .action(action)
            .pressed(move || verdict() == Some(accepts))
            .view()
    });
    let header = hunk.header.as_deref().filter(|header| !header.is_empty()).map(reveal);
    let header = header.unwrap_or_else(|| field.say(Text::HunkNumber.with("number", at + 1)));

    let lines = lines(hunk);
    let digits =
        lines.iter().flat_map(|line| line.numbers).flatten().max().map_or(0, |last| last.to_string().len());
    let is_unchanged = lines.iter().all(|line| line.change == Change::Kept);
    let rows: Vec<Row> = lines.iter().map(Row::from).collect();
    let count = rows.len();
    view! {
        <div
            class="ap-hunk"
            role="group"
            aria-label=field.say(Text::HunkName.with("path", &file.path).with("number", at + 1))
            data-hunk-id=hunk.id.clone()
            data-verdict=live(move || verdict().map_or("none", |accepted| if accepted { "accepted" } else { "rejected" }))
        >
            {block("ap-hunk-head", vec![span("ap-code", header), block("ap-buttons", buttons.into())])}
            <div class="ap-lines" dir="ltr" data-numbered={digits > 0} style:--ap-digits=digits.to_string()>
                {list(move || (0..count).collect(), move |at| rows[at].view(field))}
                {is_unchanged.then(|| span("ap-unchanged", field.say(Text::HunkUnchanged)))}
            </div>
        </div>
    }
    .into_any()
}

struct Row {
    change: Change,
    numbers: [Option<usize>; 2],
    text: String,
    lacks_newline: bool,
}

impl From<&Line<'_>> for Row {
    fn from(line: &Line) -> Self {
        // A carriage return matters only where it may be the change.
        let text = if line.change == Change::Kept { line.text.trim_end_matches('\r') } else { line.text };
        Self {
            change: line.change,
            numbers: line.numbers,
            text: reveal(text),
            lacks_newline: line.lacks_newline,
        }
    }
}

impl Row {
    /// The gutter is drawn by CSS from attributes, so that copying code copies none of it.
    fn view(&self, field: Field) -> AnyView {
        let (class, spoken) = match self.change {
            Change::Kept => ("ap-line", None),
            Change::Removed => ("ap-line ap-removed", Some(Text::LineRemoved)),
            Change::Added => ("ap-line ap-added", Some(Text::LineAdded)),
        };
        let [old, new] = self.numbers.map(|number| number.map(|number| number.to_string()));
        view! {
            <div class=class>
                <span class="ap-gutter" aria-hidden="true" data-old=old data-new=new></span>
                {spoken.map(|text| span("ap-unseen", field.say(text)))}
                <code>
                    {self.text.clone()}
                    {self.lacks_newline.then(|| span("ap-no-newline", field.say(Text::NoNewline)))}
                </code>
            </div>
        }
        .into_any()
    }
}

pub(super) fn shown_value(field: Field, input: &Input) -> AnyView {
    let counts = Text::HunksSummary.with("accepted", input.count(true)).with("rejected", input.count(false));
    span("ap-value", field.say(counts))
}
