//! Every element of a panel, as one type of view.
//!
//! `view!` makes a type for each shape of markup, and the code to build and patch it is compiled for
//! each. The page carries the renderer twice within 1 MiB, and has no room for that.

use std::any::Any;
use std::rc::Rc;

use gloo_events::{EventListener, EventListenerOptions};
use leptos::prelude::*;
use wasm_bindgen::{JsCast, UnwrapThrowExt};
use web_sys::{Element, Event, HtmlElement};

use super::built;
use super::follow::{follow, together};
use crate::browser::dom::{self, set_attribute};

type Follower = Box<dyn Fn(&Element)>;

/// An element that is being put together.
pub(crate) struct Tag {
    element: Element,
    kept: Vec<Box<dyn Any>>,
    followers: Vec<Follower>,
}

pub(crate) fn tag(name: &str, class: &str) -> Tag {
    let element = match name {
        "svg" => dom::create_in("http://www.w3.org/2000/svg", name),
        _ => dom::create(name),
    };
    Tag { element, kept: Vec::new(), followers: Vec::new() }
        .with_some("class", Some(class).filter(|class| !class.is_empty()))
}

/// Unlike a `style` attribute, this needs no `unsafe-inline`.
pub(crate) fn set_style(element: &Element, name: &str, value: &str) {
    let _ = element.unchecked_ref::<HtmlElement>().style().set_property(name, value);
}

impl Tag {
    pub(crate) fn element<T: JsCast>(&self) -> T {
        self.element.clone().unchecked_into()
    }

    pub(crate) fn with(self, name: &str, value: &str) -> Self {
        set_attribute(&self.element, name, Some(value));
        self
    }

    pub(crate) fn with_some(self, name: &str, value: Option<&str>) -> Self {
        if let Some(value) = value { self.with(name, value) } else { self }
    }

    pub(crate) fn with_flag(self, name: &str, is_set: bool) -> Self {
        self.with_some(name, is_set.then_some(""))
    }

    pub(crate) fn with_live<T: AsRef<str>>(
        self,
        name: &'static str,
        value: impl Fn() -> Option<T> + 'static,
    ) -> Self {
        self.following(move |element| set_attribute(element, name, value().as_ref().map(T::as_ref)))
    }

    pub(crate) fn with_live_flag(self, name: &'static str, is_set: impl Fn() -> bool + 'static) -> Self {
        self.with_live(name, move || is_set().then_some(""))
    }

    pub(crate) fn with_style(self, name: &str, value: Option<&str>) -> Self {
        value.into_iter().for_each(|value| set_style(&self.element, name, value));
        self
    }

    /// Updates the element now, and again whenever what any of its followers read changes.
    pub(crate) fn following(self, update: impl Fn(&Element) + 'static) -> Self {
        self.add_follower(Box::new(update))
    }

    fn add_follower(mut self, follower: Follower) -> Self {
        self.followers.push(follower);
        self
    }

    pub(crate) fn on<E: JsCast>(self, name: &'static str, handle: impl Fn(&E) + 'static) -> Self {
        self.add_listener(name, Box::new(move |event| handle(event.unchecked_ref())))
    }

    fn add_listener(self, name: &'static str, handle: Box<dyn Fn(&Event)>) -> Self {
        let options = EventListenerOptions::enable_prevent_default();
        let listener = EventListener::new_with_options(&self.element, name, options, handle);
        self.keeping(Box::new(listener))
    }

    /// Drops a value together with the element.
    pub(crate) fn keeping(mut self, value: Box<dyn Any>) -> Self {
        self.kept.push(value);
        self
    }

    pub(crate) fn text(self, text: &str) -> AnyView {
        self.element.set_text_content(Some(text));
        self.view()
    }

    pub(crate) fn holding(mut self, children: Vec<AnyView>) -> AnyView {
        self.kept.extend(children.into_iter().filter_map(|child| built::append(&self.element, child)));
        self.view()
    }

    pub(crate) fn view(self) -> AnyView {
        let Self { element, mut kept, followers } = self;
        if !followers.is_empty() {
            let (element, followers) = (element.clone(), followers.into_boxed_slice());
            kept.push(follow(Rc::new(move || followers.iter().for_each(|follower| follower(&element)))));
        }
        built::view(built::slot(element), kept)
    }
}

/// A view whose live parts share one effect. They all run again when any has to.
pub(crate) fn as_one(build: &dyn Fn() -> AnyView) -> AnyView {
    let mut content = None;
    let effect = together(&mut || content = Some(build().build()));
    built::view(built::slot(content.unwrap_throw()), vec![Box::new(effect)])
}
