//! One line of code. CSS draws numbers and signs from attributes, so copying code copies none of them.

use askpanel_core::kinds::Hunk;
use askpanel_core::review::SIDES;
use askpanel_core::strings::Text;
use askpanel_diff::{Cell, Change, Listing, Piece, PieceStyle};
use askpanel_ui::{SYNTAX_CLASSES, use_locale};
use leptos::prelude::*;

/// `column` is the side that it stands on, if there are two. `picked` is the value of its `data-picked`.
pub(super) fn line(
    hunk: &Hunk,
    listing: &Listing,
    cell: &Cell,
    column: Option<usize>,
    picked: Signal<Option<&'static str>>,
) -> AnyView {
    let (line, pieces) = (&listing.lines[cell.line], listing.pieces(hunk, cell));
    let (change, numbers) = (line.change, line.numbers);
    // A line that is too long for one row goes on in more.
    let goes_on = cell.range.start > line.range.start;
    let lacks_newline = line.lacks_newline && cell.range.end == line.range.end;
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
            data-side=column.map(|side| SIDES[side])
            data-goes-on=goes_on
            // Its old and its new number, as a comment names them.
            data-line=line.places.map(|place| place.map(|number| number.to_string()).unwrap_or_default()).join(",")
            data-picked=move || picked.get()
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
