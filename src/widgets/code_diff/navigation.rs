//! Going to a hunk or a line, and keeping it in view.

use askpanel_core::form::Edit;
use askpanel_core::review::Anchor;
use askpanel_ui::browser::storage::Area;
use askpanel_ui::browser::{focus, scroll, timer};
use leptos::html::Div;
use leptos::prelude::*;
use web_sys::{DomRect, HtmlElement};

use super::pick::Pick;
use super::state::{MountedHunk, Review, Toggle};

/// Holds the start of the page's address, the number of hunks and the current one, with spaces between.
const PLACE_KEY: &str = "askpanel-place:1";
/// A hunk with less than this on screen shows no line.
const LEAST_SEEN_PX: f64 = 24.0;

fn rectangle(part: NodeRef<Div>) -> Option<DomRect> {
    Some(focus::element_of(part)?.get_bounding_client_rect())
}

impl Review {
    fn make_current(self, hunk: usize) {
        self.turn(Toggle::FoldedFile(self.outline.locate(hunk).0), false);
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
        self.go_on_to(self.undecided_from(current).unwrap_or(current));
    }

    /// After a reload, goes back to the hunk that was current, unless that is decided and another is not.
    pub(super) fn resume(self) {
        // An inbox has many reviews at one path, and names each after the `#`.
        let address = window().location().href().unwrap_or_default();
        let page =
            format!("{} {} ", address.chars().take(200).collect::<String>(), self.outline.hunk_count());
        let stored = Area::Session.get(PLACE_KEY).and_then(|place| place.strip_prefix(&page)?.parse().ok());
        let is_fit = |hunk: &usize| {
            *hunk < self.outline.hunk_count()
                && (self.verdict(*hunk).is_none() || self.undecided_from(0).is_none())
        };
        let has_begun = stored.is_some() || self.decided(0..self.outline.hunk_count()) > 0;
        if let Some(hunk) = stored.filter(is_fit).or(has_begun.then(|| self.current.get())) {
            scroll::prevent_restoration();
            self.go_on_to(hunk);
        }
        let remember = move |hunk: &usize, _: Option<&usize>, _| {
            _ = Area::Session.set(PLACE_KEY, &format!("{page}{hunk}"))
        };
        Effect::watch(move || self.current.get(), remember, false);
    }

    pub(super) fn undo(self) {
        if let Some(hunk) = self.next_undo() {
            self.field.edit(Edit::Undo);
            self.go_to(hunk);
        }
    }

    pub(super) fn go_to_line(self, pick: Pick) {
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
