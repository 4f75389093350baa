//! Elements that never change, and so need none of the state that Leptos keeps to change them.

use std::cell::RefCell;

use leptos::attr::Attribute;
use leptos::attr::any_attribute::AnyAttribute;
use leptos::prelude::*;
use leptos::tachys::hydration::Cursor;
use leptos::tachys::view::{Mountable, Position, PositionState};
use wasm_bindgen::JsCast;
use web_sys::Element;

/// Builds a view of one element, and keeps that element alone. Leptos does the same for markup with no values in it.
///
/// The view's listeners and reactive values end with its state, so it must have none. A parent listens for it.
pub fn inert(view: impl IntoView + 'static) -> AnyView {
    Inert { view: view.into_any(), name: None }.into_any()
}

/// The same for one that has many copies. It is built once for each name, and cloned after that.
pub(crate) fn inert_copy(name: &'static str, view: impl IntoView + 'static) -> AnyView {
    Inert { view: view.into_any(), name: Some(name) }.into_any()
}

thread_local! {
    static ORIGINALS: RefCell<Vec<(&'static str, Element)>> = const { RefCell::new(Vec::new()) };
}

struct Inert {
    view: AnyView,
    name: Option<&'static str>,
}

fn element_of(state: impl Mountable) -> Element {
    state.elements().swap_remove(0)
}

impl Render for Inert {
    type State = Element;

    fn build(self) -> Element {
        let Some(name) = self.name else { return element_of(self.view.build()) };
        ORIGINALS.with_borrow_mut(|originals| {
            let at = originals.iter().position(|(known, _)| *known == name).unwrap_or_else(|| {
                originals.push((name, element_of(self.view.build())));
                originals.len() - 1
            });
            originals[at].1.clone_node_with_deep(true).expect("an element can be cloned").unchecked_into()
        })
    }

    fn rebuild(self, element: &mut Element) {
        let new = self.build();
        let _ = element.replace_with_with_node_1(&new);
        *element = new;
    }
}

impl AddAnyAttr for Inert {
    type Output<Added: Attribute> = Self;

    fn add_any_attr<Added: Attribute>(self, attribute: Added) -> Self {
        Self { view: self.view.add_any_attr(attribute).into_any(), name: None }
    }
}

impl RenderHtml for Inert {
    type AsyncOutput = Self;
    type Owned = Self;

    const MIN_LENGTH: usize = 0;

    fn dry_resolve(&mut self) {}

    async fn resolve(self) -> Self {
        self
    }

    fn to_html_with_buf(
        self,
        html: &mut String,
        position: &mut Position,
        escape: bool,
        marks: bool,
        more: Vec<AnyAttribute>,
    ) {
        self.view.to_html_with_buf(html, position, escape, marks, more);
    }

    fn hydrate<const FROM_SERVER: bool>(self, cursor: &Cursor, position: &PositionState) -> Element {
        element_of(self.view.hydrate::<FROM_SERVER>(cursor, position))
    }

    fn into_owned(self) -> Self {
        self
    }
}
