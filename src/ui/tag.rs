//! Every element of a panel, as one type of view.
//!
//! `view!` makes a type for each shape of markup, and the code to build and patch it is compiled for
//! each. The page carries the renderer twice within 1 MiB, and has no room for that.

use std::any::Any;

use gloo_events::{EventListener, EventListenerOptions};
use leptos::prelude::*;
use leptos::tachys::html::attribute::any_attribute::AnyAttribute;
use leptos::tachys::hydration::Cursor;
use leptos::tachys::view::{Position, PositionState};
use send_wrapper::SendWrapper;
use wasm_bindgen::{JsCast, UnwrapThrowExt};
use web_sys::{Element, Event, HtmlElement, Node};

type Follower = Box<dyn Fn(&Element)>;

/// An element that is being put together.
pub(crate) struct Tag {
    built: Built,
    followers: Vec<Follower>,
}

pub(crate) fn tag(name: &str, class: &str) -> Tag {
    let element = match name {
        "svg" => document().create_element_ns(Some("http://www.w3.org/2000/svg"), name),
        _ => document().create_element(name),
    };
    let built = Built { element: element.unwrap_throw(), kept: Vec::new() };
    Tag { built, followers: Vec::new() }.with_some("class", Some(class).filter(|class| !class.is_empty()))
}

/// Sets an attribute, or with `None` removes it.
pub(crate) fn set_attribute(element: &Element, name: &str, value: Option<&str>) {
    let _ = match value {
        Some(value) => element.set_attribute(name, value),
        None => element.remove_attribute(name),
    };
}

/// Unlike a `style` attribute, this needs no `unsafe-inline`.
pub(crate) fn set_style(element: &Element, name: &str, value: &str) {
    let _ = element.unchecked_ref::<HtmlElement>().style().set_property(name, value);
}

impl Tag {
    pub(crate) fn element<T: JsCast>(&self) -> T {
        self.built.element.clone().unchecked_into()
    }

    pub(crate) fn with(self, name: &str, value: &str) -> Self {
        set_attribute(&self.built.element, name, Some(value));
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
        value.into_iter().for_each(|value| set_style(&self.built.element, name, value));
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
        let listener = EventListener::new_with_options(&self.built.element, name, options, handle);
        self.keeping(Box::new(listener))
    }

    /// Drops a value together with the element.
    pub(crate) fn keeping(mut self, value: Box<dyn Any>) -> Self {
        self.built.kept.push(value);
        self
    }

    pub(crate) fn text(self, text: &str) -> AnyView {
        self.built.element.set_text_content(Some(text));
        self.view()
    }

    pub(crate) fn holding(self, children: Vec<AnyView>) -> AnyView {
        let mut children: Vec<_> = children.into_iter().map(Render::build).collect();
        children.iter_mut().for_each(|child| child.mount(&self.built.element, None));
        self.keeping(Box::new(children)).view()
    }

    pub(crate) fn view(self) -> AnyView {
        let Self { mut built, followers } = self;
        if !followers.is_empty() {
            let element = built.element.clone();
            let follow = move |_| followers.iter().for_each(|follower| follower(&element));
            built.kept.push(Box::new(RenderEffect::new(follow)));
        }
        Finished(SendWrapper::new(built)).into_any()
    }
}

struct Built {
    element: Element,
    /// Children, listeners and effects.
    kept: Vec<Box<dyn Any>>,
}

impl Mountable for Built {
    fn unmount(&mut self) {
        self.element.unmount();
    }

    fn mount(&mut self, parent: &Element, marker: Option<&Node>) {
        self.element.mount(parent, marker);
    }

    fn insert_before_this(&self, child: &mut dyn Mountable) -> bool {
        self.element.insert_before_this(child)
    }

    fn elements(&self) -> Vec<Element> {
        vec![self.element.clone()]
    }
}

struct Finished(SendWrapper<Built>);

impl Render for Finished {
    type State = Built;

    fn build(self) -> Built {
        self.0.take()
    }

    /// Replaces the element, so what must keep focus belongs in a follower and not in a `part`.
    fn rebuild(self, state: &mut Built) {
        let mut built = self.build();
        state.insert_before_this(&mut built);
        state.unmount();
        *state = built;
    }
}

leptos::tachys::no_attrs!(Finished);

/// A view must have this. A panel is rendered in the browser only, so there is no HTML to write or adopt.
impl RenderHtml for Finished {
    type AsyncOutput = Self;
    type Owned = Self;

    const MIN_LENGTH: usize = 0;

    fn dry_resolve(&mut self) {}

    async fn resolve(self) -> Self {
        self
    }

    fn to_html_with_buf(self, _: &mut String, _: &mut Position, _: bool, _: bool, _: Vec<AnyAttribute>) {}

    fn hydrate<const FROM_SERVER: bool>(self, _: &Cursor, _: &PositionState) -> Built {
        self.build()
    }

    fn into_owned(self) -> Self {
        self
    }
}
