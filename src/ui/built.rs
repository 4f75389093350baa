//! DOM that is built already, as a Leptos view.

use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

use leptos::prelude::*;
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
    Finished(SendWrapper::new(Built { slot, _kept: kept })).into_any()
}

struct Built {
    slot: Slot,
    _kept: Vec<Box<dyn Any>>,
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

struct Finished(SendWrapper<Built>);

impl Render for Finished {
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
