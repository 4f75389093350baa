//! Which asks share a row where there is room for two columns.

use crate::kinds::Width;
use crate::{Ask, AskSet, Layout, Span};

/// The span of each ask. A half with no half beside it is widened, so that the grid has no hole.
pub fn spans(set: &AskSet) -> Vec<Span> {
    let layout = set.meta().layout.unwrap_or_default();
    let mut spans: Vec<Span> = set.asks().iter().map(|ask| wanted_span(ask, layout)).collect();
    let mut start = 0;
    // Only asks that come and go together may pair up.
    for branch in set.asks().chunk_by(|one, next| one.when == next.when) {
        for run in spans[start..start + branch.len()].split_mut(|span| *span == Span::Full) {
            if run.len() % 2 == 1 {
                run[run.len() - 1] = Span::Full;
            }
        }
        start += branch.len();
    }
    spans
}

fn wanted_span(ask: &Ask, layout: Layout) -> Span {
    let is_wide = match (layout, ask.meta.span) {
        (Layout::Single, _) => true,
        (_, Some(span)) => return span,
        (Layout::Grid, None) => ask.kind.width() == Width::Full,
        (Layout::Auto, None) => ask.kind.width() != Width::Half,
    };
    if is_wide { Span::Full } else { Span::Half }
}
