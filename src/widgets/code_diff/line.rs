//! One line of code. CSS draws numbers and signs from attributes, so copying code copies none of them.

use askpanel_core::internal::{Change, Piece, PieceStyle, Text};
use leptos::prelude::*;

use crate::locale::use_locale;
use crate::ui::SYNTAX_CLASSES;

#[component]
pub(super) fn Line(
    change: Change,
    /// In the old file and in the new.
    numbers: [Option<usize>; 2],
    pieces: Vec<Piece>,
    /// The side that it stands on, if there are two.
    column: Option<usize>,
    /// Whether it is the rest of a line that was too long for one row.
    goes_on: bool,
    lacks_newline: bool,
) -> impl IntoView {
    let locale = use_locale();
    let (class, spoken) = match change {
        Change::Kept => ("ap-line", None),
        Change::Removed => ("ap-line ap-removed", Some(Text::LineRemoved)),
        Change::Added => ("ap-line ap-added", Some(Text::LineAdded)),
    };
    let spoken = spoken.filter(|_| !goes_on).map(|text| locale.say(text));
    let number =
        |side: usize| numbers[side].filter(|_| !goes_on && column.is_none_or(|column| column == side));
    // Without the break, copying would drop an empty line.
    let code = match pieces.is_empty() {
        true => view! { <br /> }.into_any(),
        false => pieces.into_iter().map(piece).collect_view().into_any(),
    };
    view! {
        <div
            class=class
            data-side=column.map(|side| ["old", "new"][side])
            data-goes-on=goes_on
            // A screen reader needs an unchanged line only once.
            aria-hidden=(column == Some(0) && change == Change::Kept).then_some("true")
        >
            <span class="ap-gutter" aria-hidden="true" data-old=number(0) data-new=number(1)></span>
            {spoken.map(|text| view! { <span class="ap-unseen" data-text=text></span> })}
            <code>{code}</code>
            {lacks_newline.then(|| view! { <span class="ap-no-newline">{locale.say(Text::NoNewline)}</span> })}
        </div>
    }
    .into_any()
}

fn piece(Piece { text, style, is_changed }: Piece) -> AnyView {
    let class = match style {
        PieceStyle::Color(color) => SYNTAX_CLASSES.get(usize::from(color)).copied().unwrap_or_default(),
        PieceStyle::Blank if text == "\t" => "ap-tab",
        PieceStyle::Blank => "ap-spaces",
        PieceStyle::Hidden => "ap-hidden",
    };
    match (class, is_changed) {
        ("", false) => text.into_any(),
        (_, false) => view! { <span class=class>{text}</span> }.into_any(),
        (_, true) => view! { <mark class=class>{text}</mark> }.into_any(),
    }
}
