//! Views that follow what they read.

use std::cell::RefCell;
use std::rc::Rc;

use leptos::prelude::*;

use super::follow::follow;
use super::{Tag, built, maybe, tag};

/// A value that is read again whenever what it read changes.
pub(crate) type Live<T> = Box<dyn Fn() -> T>;

pub(crate) fn live<T>(read: impl Fn() -> T + 'static) -> Live<T> {
    Box::new(read)
}

/// A view that is built again when its key changes, and so keeps focus until then. For an empty key there is none.
pub(crate) fn watch(key: impl Fn() -> String + 'static, view: impl Fn(&str) -> AnyView + 'static) -> AnyView {
    fn boxed(key: Live<String>, view: Box<dyn Fn(&str) -> AnyView>) -> AnyView {
        let slot = built::slot(().build());
        let (shown, parent, place) = (RefCell::new((String::new(), None)), Owner::current(), slot.clone());
        let update = move || {
            let key = key();
            if shown.borrow().0 == key {
                return;
            }
            let owner = parent.as_ref().map(Owner::child).unwrap_or_default();
            let content = owner.with(|| untrack(|| maybe((!key.is_empty()).then(|| view(&key))).build()));
            built::replace(&place, Box::new(content));
            shown.replace((key, Some(owner))).1.into_iter().for_each(|old: Owner| old.cleanup());
        };
        built::view(slot, vec![follow(Rc::new(update))])
    }
    boxed(live(key), Box::new(view))
}

/// A view that is built when `when` turns true, and left alone until it turns false.
pub(crate) fn show(when: impl Fn() -> bool + 'static, view: impl Fn() -> AnyView + 'static) -> AnyView {
    fn boxed(when: Live<bool>, view: Live<AnyView>) -> AnyView {
        watch(move || if when() { "shown" } else { "" }.to_owned(), move |_| view())
    }
    boxed(live(when), live(view))
}

pub(crate) fn live_text(class: &str, text: impl Fn() -> String + 'static) -> AnyView {
    follow_text(tag("span", class), Box::new(text))
}

/// Text whose changes a screen reader announces.
pub(crate) fn status(class: &str, text: impl Fn() -> String + 'static) -> AnyView {
    follow_text(tag("span", class).with("role", "status"), Box::new(text))
}

fn follow_text(span: Tag, text: Box<dyn Fn() -> String>) -> AnyView {
    let update = move |element: &web_sys::Element| {
        let text = Some(text());
        if element.text_content() != text {
            element.set_text_content(text.as_deref());
        }
    };
    span.following(update).view()
}
