//! One set of questions, from the first keystroke to delivery.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use askpanel_core::internal::{Edit, Entry, Form, Message, Receipt, submission};
use askpanel_core::{Answer, AskSet, Tier};
use leptos::html::Div;
use leptos::prelude::*;
use web_sys::Element;

use super::drafts::Drafts;
use crate::browser::focus;
use crate::channels::Channel;
use crate::locale::Locale;

pub(crate) struct Setup {
    pub(crate) set: AskSet,
    pub(crate) token: Option<String>,
    pub(crate) tier: Tier,
    /// Without one, the answers are shown to copy.
    pub(crate) channel: Option<Channel>,
    /// Without one, no draft is kept.
    pub(crate) draft_scope: Option<String>,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Phase {
    Open,
    /// Submit found asks that need attention.
    Blocked,
    /// Declining would throw away something that was entered.
    ConfirmingDecline,
    Sending,
    /// The other side found fault. These reasons name no ask.
    Refused(Vec<String>),
    Failed(Message),
    Closed(Message),
    Sent,
    Copy,
}

impl Phase {
    /// The panel's `data-state`.
    pub(crate) fn state(&self) -> &'static str {
        match self {
            Self::Open | Self::Blocked | Self::ConfirmingDecline | Self::Refused(_) => "open",
            Self::Sending => "sending",
            Self::Failed(_) => "error",
            Self::Closed(_) => "closed",
            Self::Sent => "sent",
            Self::Copy => "copy",
        }
    }

    pub(crate) fn is_finished(&self) -> bool {
        matches!(self, Self::Sent | Self::Copy)
    }
}

/// A handle on the state that a panel's views share.
#[derive(Clone, Copy)]
pub(crate) struct Round {
    state: StoredValue<Rc<State>, LocalStorage>,
    phase: RwSignal<Phase>,
    pub(crate) root: NodeRef<Div>,
    pub(crate) locale: Locale,
    /// Keeps element ids apart where several panels share a document.
    pub(crate) serial: usize,
}

struct State {
    set: Arc<AskSet>,
    form: Rc<RefCell<Form>>,
    /// One for each ask, so that a keystroke wakes that ask alone.
    entry_changed: Vec<ArcTrigger>,
    form_changed: ArcTrigger,
    outgoing: RefCell<Vec<Answer>>,
    token: Option<String>,
    tier: Tier,
    channel: Option<Channel>,
    drafts: Option<Drafts>,
}

impl Round {
    pub(crate) fn new(setup: Setup, locale: Locale) -> Self {
        static SERIAL: AtomicUsize = AtomicUsize::new(0);
        let Setup { set, token, tier, channel, draft_scope } = setup;
        let set = Arc::new(set);
        let form = Rc::new(RefCell::new(Form::new(set.clone(), locale.decimal_mark())));
        let state = State {
            entry_changed: set.asks().iter().map(|_| ArcTrigger::new()).collect(),
            form_changed: ArcTrigger::new(),
            outgoing: RefCell::default(),
            drafts: draft_scope.map(|scope| Drafts::open(&scope, &set, form.clone())),
            set,
            form,
            token,
            tier,
            channel,
        };
        Self {
            state: StoredValue::new_local(Rc::new(state)),
            phase: RwSignal::new(Phase::Open),
            root: NodeRef::new(),
            locale,
            serial: SERIAL.fetch_add(1, Ordering::Relaxed),
        }
    }

    // Views may read the state freely, as they never outlive it.

    pub(crate) fn set(self) -> Arc<AskSet> {
        self.state.get_value().set.clone()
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

    /// The answers that were last sent or shown.
    pub(crate) fn outgoing(self) -> Vec<Answer> {
        self.state.get_value().outgoing.borrow().clone()
    }

    pub(crate) fn outgoing_json(self) -> String {
        let state = self.state.get_value();
        format!("{:#}", submission(state.token.as_deref(), &state.outgoing.borrow()))
    }

    // Actions also come from timers and late events, which may find the panel gone.

    /// The state, while the person may still change or send their answers.
    fn editable(self) -> Option<Rc<State>> {
        let phase = self.phase.try_get_untracked()?;
        self.state.try_get_value().filter(|_| phase != Phase::Sending && !phase.is_finished())
    }

    pub(crate) fn edit(self, index: usize, edit: Edit) {
        let Some(state) = self.editable() else { return };
        let is_change = edit != Edit::Leave;
        state.form.borrow_mut().edit(index, edit);
        state.entry_changed[index].notify();
        if is_change {
            state.changed();
            // These phases offer to send or copy answers that are now out of date.
            if matches!(
                self.phase.get_untracked(),
                Phase::Failed(_) | Phase::Closed(_) | Phase::ConfirmingDecline
            ) {
                self.phase.set(Phase::Open);
            }
        }
    }

    pub(crate) fn submit(self) {
        let Some(state) = self.editable() else { return };
        let result = state.form.borrow_mut().submit(state.tier);
        match result {
            Ok(answers) => self.send(state, answers),
            Err(_) => {
                state.all_changed();
                self.enter(Phase::Blocked);
            }
        }
    }

    pub(crate) fn submit_without_open_asks(self) {
        let Some(state) = self.editable() else { return };
        state.form.borrow_mut().skip_open();
        state.all_changed();
        self.submit();
    }

    pub(crate) fn decline_all(self) {
        let Some(state) = self.editable() else { return };
        if state.form.borrow().entries().iter().all(|entry| entry.input.is_blank()) {
            self.confirm_decline();
        } else {
            self.enter(Phase::ConfirmingDecline);
        }
    }

    pub(crate) fn confirm_decline(self) {
        let Some(state) = self.editable() else { return };
        let answers = state.form.borrow().decline_all(state.tier);
        self.send(state, answers);
    }

    pub(crate) fn retry(self) {
        let Some(state) = self.editable() else { return };
        let answers = state.outgoing.take();
        self.send(state, answers);
    }

    /// Goes back to the form, with focus on `selector`.
    pub(crate) fn reopen(self, selector: &str) {
        self.phase.set(Phase::Open);
        self.focus(selector);
    }

    fn send(self, state: Rc<State>, answers: Vec<Answer>) {
        state.outgoing.replace(answers.clone());
        let Some(channel) = &state.channel else { return self.enter(Phase::Copy) };
        self.phase.set(Phase::Sending);
        let delivery = channel(answers);
        wasm_bindgen_futures::spawn_local(async move {
            let phase = match delivery.await {
                Receipt::Accepted => {
                    state.drafts.iter().for_each(Drafts::erase);
                    Phase::Sent
                }
                Receipt::Invalid(reasons) => {
                    let general = state.form.borrow_mut().refuse(&reasons);
                    state.all_changed();
                    Phase::Refused(general)
                }
                Receipt::Closed(cause) => Phase::Closed(cause),
                Receipt::Failed(cause) => Phase::Failed(cause),
            };
            self.enter(phase);
        });
    }

    /// Enters a phase that has a notice, and takes the person to it unless they have moved on.
    fn enter(self, phase: Phase) {
        self.phase.try_set(phase);
        if self.element().is_some_and(|root| focus::is_ours(&root)) {
            self.focus(".ap-notice");
        }
    }

    pub(crate) fn element(self) -> Option<Element> {
        self.root.try_get_untracked()?.map(Into::into)
    }

    pub(crate) fn focus(self, selector: &str) {
        if let Some(root) = self.element() {
            focus::after_render(root, selector.to_owned());
        }
    }
}

impl State {
    fn changed(&self) {
        self.form_changed.notify();
        self.drafts.iter().for_each(Drafts::save_soon);
    }

    fn all_changed(&self) {
        self.entry_changed.iter().for_each(Notify::notify);
        self.changed();
    }
}
