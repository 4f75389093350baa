//! The state of one set of questions, from the first keystroke to delivery.

mod actions;

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use askpanel_core::internal::{DecimalMark, Entry, Form, IS_LEAN, Request};
use askpanel_core::{Answer, AskSet, Mode, Tier};
use leptos::prelude::*;
use web_sys::Element;

use super::Phase;
use super::drafts::Drafts;
use super::rescue::Rescue;
use super::setup::{Listener, Setup};
use crate::browser::focus;
use crate::channels::Channel;
use crate::locale::Locale;

/// A handle on the state that a panel's views share.
#[derive(Clone, Copy)]
pub(crate) struct Round {
    state: StoredValue<Rc<State>, LocalStorage>,
    phase: RwSignal<Phase>,
    step: Option<RwSignal<usize>>,
    pub(crate) locale: Locale,
    /// Keeps element ids apart where several panels share a document.
    pub(crate) serial: usize,
}

struct State {
    root: OnceCell<(Element, Rescue)>,
    request: Request,
    owns_page: bool,
    form: Rc<RefCell<Form>>,
    /// One for each ask, so that a keystroke wakes that ask alone.
    entry_changed: Vec<ArcTrigger>,
    form_changed: ArcTrigger,
    outgoing: RefCell<Vec<Answer>>,
    /// Counts deliveries, so that the end of one that was overtaken changes nothing.
    attempts: Cell<usize>,
    token: Option<String>,
    tier: Tier,
    channel: Option<Channel>,
    drafts: Option<Drafts>,
    on_change: Option<Listener>,
}

impl Round {
    pub(crate) fn new(setup: Setup, locale: Locale) -> Self {
        static SERIAL: AtomicUsize = AtomicUsize::new(0);
        let Setup { request, mode, owns_page, token, tier, channel, draft_scope, draft_store, on_change } =
            setup;
        let set = request.set.clone();
        let form = Rc::new(RefCell::new(Form::new(set.clone(), decimal_mark(&set, locale))));
        let state = State {
            root: OnceCell::new(),
            entry_changed: set.asks().iter().map(|_| ArcTrigger::new()).collect(),
            form_changed: ArcTrigger::new(),
            outgoing: RefCell::default(),
            attempts: Cell::new(0),
            drafts: draft_scope.map(|scope| Drafts::open(&scope, &set, form.clone(), draft_store)),
            on_change,
            request,
            owns_page,
            form,
            token,
            tier,
            channel,
        };
        Self {
            state: StoredValue::new_local(Rc::new(state)),
            phase: RwSignal::new(Phase::Open),
            step: (mode.or(set.meta().mode) == Some(Mode::Steps)).then(|| RwSignal::new(0)),
            locale,
            serial: SERIAL.fetch_add(1, Ordering::Relaxed),
        }
    }

    // Views may read the state freely, as they never outlive it.

    pub(crate) fn set(self) -> Arc<AskSet> {
        self.state.get_value().request.set.clone()
    }

    /// In steps mode, the position of the ask that shows. One past the last is the review.
    #[inline]
    pub(crate) fn step(self) -> Option<RwSignal<usize>> {
        self.step.filter(|_| !IS_LEAN)
    }

    pub(crate) fn owns_page(self) -> bool {
        self.state.get_value().owns_page
    }

    pub(crate) fn phase(self) -> Phase {
        self.phase.get()
    }

    pub(crate) fn form<T>(self, read: impl FnOnce(&Form) -> T) -> T {
        let state = self.state.get_value();
        state.form_changed.track();
        read(&state.form.borrow())
    }

    pub(crate) fn entry<T>(self, index: usize, read: impl FnOnce(&Entry) -> T) -> T {
        let state = self.state.get_value();
        state.entry_changed[index].track();
        read(&state.form.borrow().entries()[index])
    }

    pub(crate) fn is_in_chat(self) -> bool {
        self.state.get_value().tier == Tier::Apps
    }

    pub(crate) fn follow_locale(self) {
        self.state.get_value().form.borrow_mut().set_decimal_mark(decimal_mark(&self.set(), self.locale));
    }

    /// The answers that were last sent or shown.
    pub(crate) fn outgoing(self) -> Vec<Answer> {
        self.state.get_value().outgoing.borrow().clone()
    }

    pub(crate) fn outgoing_json(self) -> String {
        let state = self.state.get_value();
        format!("{:#}", state.submission())
    }

    pub(super) fn attach(self, root: Element) {
        let state = self.state.get_value();
        state.root.get_or_init(|| (root.clone(), Rescue::on(&root, state.token.as_deref())));
        // What a draft has restored.
        state.keep_all();
    }

    pub(crate) fn element(self) -> Option<Element> {
        self.state.try_get_value()?.root.get().map(|(root, _)| root.clone())
    }

    pub(crate) fn focus(self, selector: &str) {
        if let Some(root) = self.element() {
            focus::after_render(root, selector.to_owned());
        }
    }
}

impl State {
    fn keep(&self, index: usize) {
        self.root.get().iter().for_each(|(_, rescue)| rescue.keep(&self.form.borrow(), index, self.tier));
    }

    fn keep_all(&self) {
        let form = self.form.borrow();
        let entered = form.entries().iter().enumerate().filter(|(_, entry)| **entry != Entry::default());
        entered.for_each(|(index, _)| self.keep(index));
    }

    fn submission(&self) -> serde_json::Value {
        self.request.submission(self.token.as_deref(), &self.outgoing.borrow())
    }

    fn changed(&self) {
        self.form_changed.notify();
        self.drafts.iter().for_each(Drafts::save_soon);
        if let Some(on_change) = &self.on_change {
            let answers = self.form.borrow().answers_so_far(self.tier);
            on_change(answers);
        }
    }

    fn all_changed(&self) {
        self.entry_changed.iter().for_each(Notify::notify);
        self.changed();
    }
}

/// Asking the browser is slow, so a set without numbers does not.
fn decimal_mark(set: &AskSet, locale: Locale) -> DecimalMark {
    let has_numbers = set.asks().iter().any(|ask| ask.kind.as_number().is_some());
    if has_numbers { locale.decimal_mark() } else { DecimalMark::Point }
}
