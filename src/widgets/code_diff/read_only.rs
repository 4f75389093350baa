//! Lines that are only read: coloured and wrapped, with hidden characters spelled out, and none folded away.

use askpanel_core::kinds::Hunk;
use askpanel_diff::{Listing, Row, run_rows};
use askpanel_ui::{BoxedList, Keyed, Lexers};
use leptos::prelude::*;

use super::line::line;
use super::whole_file::colors_of;

const LINES_IN_A_BOX: usize = 400;

/// `path` tells the language.
#[component]
pub(crate) fn ReadOnlyLines(path: String, hunk: Hunk) -> impl IntoView {
    let has_colors = (expect_context::<Lexers>().load_colors)();
    let (listing, hunk) = (Listing::new(&hunk), StoredValue::new(hunk));
    let last_number = listing.lines.iter().flat_map(|line| line.numbers).flatten().max();
    let number_width = last_number.map(|last| format!("calc({}ch + 12px)", last.to_string().len()));
    let rows = StoredValue::new(run_rows(&hunk.read_value(), &listing.lines, 0..listing.lines.len(), false));
    let listing = StoredValue::new(listing);
    let item = move |at: usize| match &rows.read_value()[at] {
        Row::Whole(cell) => line(&hunk.read_value(), &listing.read_value(), cell, None, Signal::stored(None)),
        Row::Pair(_) | Row::Fold(_) => ().into_any(),
    };
    let painted = move |has_colors: bool| {
        if has_colors && listing.read_value().is_within_budget {
            for (side, text) in hunk.read_value().sides().into_iter().enumerate() {
                listing.write_value().paint(side, colors_of(&path, text).unwrap_or_default());
            }
        }
        view! { <BoxedList keys=Vec::from_iter(0..rows.read_value().len()) box_size=LINES_IN_A_BOX item /> }
            .into_any()
    };
    view! {
        <div class="ap-lines" dir="ltr" data-wraps style=("--ap-number-width", number_width)>
            <Keyed key=move || has_colors.get() view=painted />
        </div>
    }
    .into_any()
}
