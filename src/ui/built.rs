//! DOM that is built already, as a Leptos view.

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::rc::Rc;

use leptos::prelude::*;
use leptos::tachys::html::attribute::Attribute;
use leptos::tachys::html::attribute::any_attribute::AnyAttribute;
use leptos::tachys::hydration::Cursor;
use leptos::tachys::view::{Position, PositionState};
use send_wrapper::SendWrapper;
use web_sys::{Element, Node};

/// What stands in the document. It can be replaced.
pub(super) type Slot = Rc<RefCell<Box<dyn Mountable>>>;

pub(super) fn slot(content: impl Mountable + 'static) -> Slot {
    Rc::new(RefCell::new(Box::new(content)))
}

pub(super) fn replace(slot: &Slot, mut new: Box<dyn Mountable>) {
    slot.borrow().insert_before_this(&mut *new);
    // Removing what has focus fires events at once, so the slot must not be borrowed then.
    slot.replace(new).unmount();
}

/// `kept` is dropped with the view: children, listeners and effects.
pub(super) fn view(slot: Slot, kept: Vec<Box<dyn Any>>) -> AnyView {
    let is_inert = kept.is_empty();
    let built = SendWrapper::new(Built { slot, _kept: kept.into() });
    if is_inert { Finished::<true>(built).into_any() } else { Finished::<false>(built).into_any() }
}

/// Appends a view, and returns what must be kept of it. Most elements never change, and need nothing.
pub(super) fn append(parent: &Element, child: AnyView) -> Option<Box<dyn Any>> {
    let kind = child.as_type_id();
    if kind == TypeId::of::<()>() {
        return None;
    }
    let mut state = child.build();
    state.mount(parent, None);
    let is_inert = [TypeId::of::<Finished<true>>(), TypeId::of::<String>()].contains(&kind);
    (!is_inert).then(|| Box::new(state) as Box<dyn Any>)
}

struct Built {
    slot: Slot,
    _kept: Box<[Box<dyn Any>]>,
}

impl Mountable for Built {
    fn unmount(&mut self) {
        self.slot.borrow_mut().unmount();
    }

    fn mount(&mut self, parent: &Element, marker: Option<&Node>) {
        self.slot.borrow_mut().mount(parent, marker);
    }

    fn insert_before_this(&self, child: &mut dyn Mountable) -> bool {
        self.slot.borrow().insert_before_this(child)
    }

    fn elements(&self) -> Vec<Element> {
        self.slot.borrow().elements()
    }
}

struct Finished<const IS_INERT: bool>(SendWrapper<Built>);

impl<const IS_INERT: bool> Render for Finished<IS_INERT> {
    type State = Built;

    fn build(self) -> Built {
        self.0.take()
    }

    fn rebuild(self, state: &mut Built) {
        let mut built = self.build();
        state.insert_before_this(&mut built);
        state.unmount();
        *state = built;
    }
}

impl<const IS_INERT: bool> AddAnyAttr for Finished<IS_INERT> {
    type Output<New: Attribute> = Self;

    fn add_any_attr<New: Attribute>(self, _: New) -> Self::Output<New> {
        self
    }
}

/// A view must have this. A panel is rendered in the browser only, so there is no HTML to write or adopt.
impl<const IS_INERT: bool> RenderHtml for Finished<IS_INERT> {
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
