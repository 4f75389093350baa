//! Going to a hunk or a line, and keeping it in view.

use askpanel_core::form::Edit;
use askpanel_core::review::Anchor;
use askpanel_ui::browser::{focus, scroll, timer};
use leptos::html::Div;
use leptos::prelude::*;
use web_sys::{DomRect, HtmlElement};

use super::pick::Pick;
use super::state::{MountedHunk, Review, Toggle};
use crate::widgets::place;
/// A hunk with less than this on screen shows no line.
const LEAST_SEEN_PX: f64 = 24.0;

fn rectangle(part: NodeRef<Div>) -> Option<DomRect> {
    Some(focus::element_of(part)?.get_bounding_client_rect())
}

impl Review {
    fn make_current(self, hunk: usize) {
        self.turn(Toggle::FoldedFile(self.outline.locate(hunk).0), false);
        if self.earlier_verdict(hunk) == Some(true) {
            self.turn(Toggle::TakenOut(hunk), true);
        }
        self.current.set(hunk);
        self.is_past_end.set(false);
    }

    /// Goes to a hunk that the person has not chosen.
    pub(super) fn go_on_to(self, hunk: usize) {
        self.make_current(hunk);
        self.may_change.set_value(false);
        self.pick.set(None);
        self.once_mounted(hunk, move |mounted, element| {
            focus::in_place(&element);
            self.show(mounted, element);
        });
    }

    pub(super) fn go_to(self, hunk: usize) {
        self.go_on_to(hunk);
        self.may_change.set_value(true);
    }

    /// Goes to the next undecided hunk, if there is one.
    pub(super) fn go_on(self) {
        let current = self.current.get_untracked();
        self.go_on_to(self.unread_from(current).unwrap_or(current));
    }

    /// After a reload, goes back to where the person was. If that hunk is decided, it goes on to the next that is not.
    pub(super) fn resume(self) {
        let count = self.outline.hunk_count();
        let in_sight = move || {
            let (current, seen) = (self.current.get_untracked(), self.hunks_in_sight());
            if seen.contains(&current) { Some(current) } else { seen.into_iter().min() }
        };
        let kept = place::resume(count, move || self.current.get(), in_sight).filter(|hunk| *hunk < count);
        let kept = kept.map(|hunk| self.unread_from(hunk).filter(|next| *next >= hunk).unwrap_or(hunk));
        let start = self.current.get();
        if let Some(hunk) =
            kept.filter(|hunk| *hunk != start).or((self.decided(0..count) > 0).then_some(start))
        {
            scroll::prevent_restoration();
            self.go_on_to(hunk);
        }
    }

    pub(super) fn undo(self) {
        let Some(hunks) = self.next_undo() else { return };
        self.field.edit(Edit::Undo);
        // A decision on many hunks may have been made from far down among them, and the person stays there.
        let (current, seen) = (self.current.get_untracked(), self.hunks_in_sight());
        let here = if seen.contains(&current) { Some(current) } else { seen.into_iter().min() };
        let here = here.filter(|hunk| hunks.contains(hunk));
        self.go_to(here.unwrap_or(hunks.start));
    }

    /// Shows a line. With `awaits_comment`, the next letter starts a comment on it.
    pub(super) fn go_to_line(self, pick: Pick, awaits_comment: bool) {
        self.awaits_comment.set(awaits_comment);
        self.make_current(pick.hunk);
        self.pick.set(Some(pick));
        self.once_mounted(pick.hunk, move |_, element| {
            focus::in_place(&element);
            if let Ok(Some(line)) = element.query_selector("[data-picked=end]") {
                focus::reveal(&line);
                self.hold(line);
            }
        });
    }

    /// Keeps the first changed line in view, which the next key may decide on.
    pub(super) fn show_change(self, hunk: usize) {
        self.once_mounted(hunk, |_, element| {
            element
                .query_selector(".ap-added, .ap-removed")
                .into_iter()
                .flatten()
                .for_each(|line| focus::reveal(&line))
        });
    }

    pub(super) fn go_to_comment(self, anchor: Anchor) {
        self.make_current(anchor.hunk);
        self.pick.set(None);
        self.commenting.write_at(anchor);
    }

    /// Puts focus on a hunk, and scrolls nothing.
    pub(super) fn focus(self, hunk: usize) {
        self.once_mounted(hunk, |_, element| focus::in_place(&element));
    }

    /// Brings the current hunk back into view, and leaves focus alone.
    pub(super) fn show_current(self) {
        self.once_mounted(self.current.get_untracked(), move |mounted, element| self.show(mounted, element));
    }

    fn show(self, hunk: MountedHunk, element: HtmlElement) {
        focus::show_top(&element, self.covered_to(hunk) - 1.0);
        self.hold(element.into());
    }

    fn hold(self, element: web_sys::Element) {
        if let Some(files) = focus::element_of(self.files) {
            scroll::hold_still(element, files.into());
        }
    }

    /// Waits for the next render, which may be what brings the hunk into the document.
    pub(super) fn once_mounted(self, hunk: usize, action: impl FnOnce(MountedHunk, HtmlElement) + 'static) {
        timer::after_render(move || {
            let mounted = self.mounted().into_iter().find(|mounted| mounted.position == hunk);
            if let Some((mounted, element)) =
                mounted.and_then(|mounted| Some((mounted, focus::element_of(mounted.element)?)))
            {
                action(mounted, element);
            }
        });
    }

    /// Where what sticks above a hunk ends.
    fn covered_to(self, hunk: MountedHunk) -> f64 {
        [self.bar, hunk.file_head]
            .into_iter()
            .filter_map(rectangle)
            .map(|part| part.bottom())
            .fold(0.0, f64::max)
    }

    /// Those that show between what sticks to the top and what sticks to the bottom.
    pub(super) fn hunks_in_sight(self) -> Vec<usize> {
        let footer = rectangle(self.field.round().landmarks().footer).map(|footer| footer.top());
        let end = rectangle(self.files).map(|files| files.bottom());
        let bottom = footer.into_iter().chain(end).fold(scroll::window_height(), f64::min);
        let if_seen = |hunk: MountedHunk| {
            let whole = rectangle(hunk.element)?;
            let seen = whole.bottom().min(bottom) - whole.top().max(self.covered_to(hunk));
            (seen >= LEAST_SEEN_PX).then_some(hunk.position)
        };
        self.mounted().into_iter().filter_map(if_seen).collect()
    }
}
