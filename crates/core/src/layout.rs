//! Which asks share a row where there is room for two columns.

use crate::kinds::{Kind, SelectDisplay};
use crate::{Ask, AskSet, Layout, Span};

/// The span of each ask. A half with no half beside it is widened, so that the grid has no hole.
pub fn spans(set: &AskSet) -> Vec<Span> {
    let layout = set.meta().layout.unwrap_or_default();
    let mut spans: Vec<Span> = set.asks().iter().map(|ask| wanted_span(ask, layout)).collect();
    for run in spans.split_mut(|span| *span == Span::Full) {
        if run.len() % 2 == 1 {
            run[run.len() - 1] = Span::Full;
        }
    }
    spans
}

fn wanted_span(ask: &Ask, layout: Layout) -> Span {
    let is_wide = match (layout, ask.meta.span) {
        (Layout::Single, _) => true,
        (_, Some(span)) => return span,
        (Layout::Grid, None) => matches!(ask.kind, Kind::CodeDiff(_)),
        (Layout::Auto, None) => needs_room(&ask.kind),
    };
    if is_wide { Span::Full } else { Span::Half }
}

fn needs_room(kind: &Kind) -> bool {
    match kind {
        Kind::CodeDiff(_) | Kind::Rank(_) | Kind::Unknown(_) => true,
        Kind::Text(text) => text.multiline,
        Kind::Select(select) => {
            matches!(select.display, SelectDisplay::Cards | SelectDisplay::Grid)
                || select.options.len() > 5
                || select.options.iter().any(|option| option.preview.is_some())
        }
        Kind::Rating(rating) => rating.max > 7 && !rating.is_typed(),
        Kind::Color(color) => color.palette.len() > 14,
        Kind::Confirm(_) | Kind::Number(_) | Kind::Slider(_) | Kind::Date(_) => false,
    }
}
