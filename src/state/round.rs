//! The state of one request, from the first keystroke to delivery.

use std::ops::Deref;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use askpanel_core::form::{AskId, Form};
use askpanel_core::kinds::Kind;
use askpanel_core::round::{RoundEvent, RoundSnapshot, RoundStatus};
use askpanel_core::values::DecimalMark;
use askpanel_core::{Answer, AskSet, Capabilities, Mode, Tier};
use askpanel_dialects::Request;
use askpanel_ui::browser::{focus, scroll};
use askpanel_ui::{Locale, use_locale};
use leptos::html::{Button, Div};
use leptos::prelude::*;
use send_wrapper::SendWrapper;
use serde_json::Value;

use super::connection::Connection;
use super::drafts::DraftStatus;
use super::field_state::FieldState;
use super::phase::Phase;
use crate::host::Submission;
use crate::parts::Parts;

static ROUNDS: AtomicUsize = AtomicUsize::new(0);

/// What a host decides about a round.
#[derive(Default)]
pub struct RoundOptions {
    /// Goes back with the answers.
    pub token: Option<String>,
    /// Beats the request's mode.
    pub mode: Option<Mode>,
    /// Part of the draft's key. Without one, no draft is kept.
    pub draft_scope: Option<String>,
    /// How the round stood when the page was served, from a server that keeps its draft.
    pub snapshot: Option<RoundSnapshot>,
    /// Whether the agent has a dialog of its own, in which the person may rather answer.
    pub can_hand_back: bool,
    /// Whether the host takes the panel away if the person gives up on delivering.
    pub can_leave: bool,
    /// Whether the panel is a chat's widget.
    pub is_in_chat: bool,
    /// Whether the panel is all that its document shows, so that keys with no focus are its own.
    pub owns_page: bool,
    /// Whether more of the request is to come. Nothing can be sent until it has.
    pub is_streaming: bool,
}

impl RoundOptions {
    pub(crate) fn mode_for(&self, set: &AskSet) -> Mode {
        let is_lone_confirm = matches!(set.asks(), [ask] if matches!(&ask.kind, Kind::Confirm(confirm) if confirm.consequence.as_deref().is_none_or(str::is_empty)));
        let by_itself = (self.is_in_chat && !self.is_streaming && is_lone_confirm).then_some(Mode::Quick);
        // A chat may ask for one mode throughout, but only a call's own view shows what it would do.
        self.mode.or(set.meta().mode).or(by_itself).filter(|_| set.calls().is_empty()).unwrap_or_default()
    }

    /// Whether the set is one choice in quick mode, and so needs no Submit.
    pub(crate) fn sends_on_click(&self, set: &AskSet) -> bool {
        let is_one_choice = matches!(set.asks(), [ask] if ask.kind.is_one_click());
        is_one_choice && self.mode_for(set) == Mode::Quick
    }
}

/// A handle on the state that a panel's views share, given by context.
#[derive(Clone, Copy)]
pub struct Round(StoredValue<Arc<RoundState>>);

/// Shared, so that a delivery can finish after its panel is gone. A request that grows gets a new one.
pub(super) struct RoundState {
    pub(super) request: Request,
    pub(super) options: RoundOptions,
    /// In the order of the asks. Each has a trigger of its own, so that a keystroke wakes one ask alone.
    pub(super) fields: Vec<FieldState>,
    /// Set in the browser only.
    pub(super) connection: OnceLock<SendWrapper<Connection>>,
    pub(super) shared: Arc<SharedState>,
}

impl Deref for RoundState {
    type Target = SharedState;

    fn deref(&self) -> &SharedState {
        &self.shared
    }
}

/// The part of a round's state that stays while its request grows.
pub(super) struct SharedState {
    pub(super) parts: Arc<Parts>,
    pub(super) form: ArcStoredValue<Form>,
    form_changed: ArcTrigger,
    asks_added: ArcTrigger,
    /// The form's, as far as the views have been told.
    visibility_revision: ArcRwSignal<usize>,
    /// Whether its asks came one by one.
    was_streamed: bool,
    /// In steps, the position of the ask that shows.
    pub(super) step_shown: ArcRwSignal<usize>,
    pub(super) phase: ArcRwSignal<Phase>,
    /// What is known of the round's life, without its entries.
    pub(super) snapshot: ArcRwSignal<RoundSnapshot>,
    /// The form as it was before it was delivered, or before the person started over.
    pub(super) previous_form: ArcStoredValue<Option<Form>>,
    /// The answers that were last sent or shown.
    pub(super) outgoing: ArcRwSignal<Vec<Answer>>,
    /// What was entered here, and is not among the answers that the round turned out to have.
    pub(super) unsent: ArcStoredValue<Vec<Value>>,
    /// Whether any attempt may have arrived unacknowledged. Nothing may then say "Not sent".
    pub(super) is_unconfirmed: AtomicBool,
    pub(super) draft_status: ArcRwSignal<DraftStatus>,
    pub(super) landmarks: Landmarks,
    locale: Locale,
    /// Keeps element ids apart where several panels share a document.
    pub(super) number: usize,
}

/// The parts of a panel that others focus or measure.
#[derive(Clone, Copy, Default)]
pub(crate) struct Landmarks {
    pub(crate) root: NodeRef<Div>,
    pub(crate) form: NodeRef<Div>,
    pub(crate) notice: NodeRef<Div>,
    pub(crate) footer: NodeRef<Div>,
    pub(crate) decline: NodeRef<Button>,
}

pub(crate) fn use_round() -> Round {
    expect_context()
}

impl Round {
    /// A round with nothing entered. It needs a [`Locale`] in context, and no browser.
    pub fn new(request: Request, options: RoundOptions, parts: Arc<Parts>) -> Self {
        let (set, locale) = (request.set.clone(), use_locale());
        let shared = Arc::new(SharedState {
            parts,
            form: ArcStoredValue::new(Form::new(set.clone(), decimal_mark(&set, locale))),
            form_changed: ArcTrigger::new(),
            asks_added: ArcTrigger::new(),
            visibility_revision: ArcRwSignal::new(0),
            was_streamed: options.is_streaming,
            step_shown: ArcRwSignal::new(0),
            phase: ArcRwSignal::new(if options.is_streaming { Phase::Streaming } else { Phase::Open }),
            snapshot: ArcRwSignal::default(),
            previous_form: ArcStoredValue::default(),
            outgoing: ArcRwSignal::default(),
            unsent: ArcStoredValue::default(),
            is_unconfirmed: AtomicBool::new(false),
            draft_status: ArcRwSignal::default(),
            landmarks: Landmarks::default(),
            number: ROUNDS.fetch_add(1, Ordering::Relaxed),
            locale,
        });
        let fields = set.asks().iter().map(FieldState::new).collect();
        Self(StoredValue::new(Arc::new(RoundState {
            request,
            options,
            fields,
            connection: OnceLock::new(),
            shared,
        })))
    }

    pub(super) fn replace_state(self, state: Arc<RoundState>) {
        self.0.set_value(state.clone());
        state.asks_added.notify();
    }

    /// For views, which never outlive their round.
    pub(super) fn state(self) -> Arc<RoundState> {
        self.0.get_value()
    }

    /// For timers and late events, which may.
    pub(super) fn try_state(self) -> Option<Arc<RoundState>> {
        self.0.try_get_value()
    }

    /// What is asked.
    pub fn ask_set(self) -> Arc<AskSet> {
        self.state().request.set.clone()
    }

    /// What the request's dialect can carry, and so what the panel offers.
    pub(crate) fn capabilities(self) -> Capabilities {
        self.ask_set().capabilities()
    }

    /// It is tracked, as it grows while the request is streaming.
    pub(crate) fn ask_count(self) -> usize {
        let state = self.state();
        state.asks_added.track();
        state.fields.len()
    }

    /// Has the caller run again whenever asks come or go.
    pub(crate) fn track_visibility(self) {
        self.state().visibility_revision.track();
    }

    /// The positions of the asks that are shown. They are tracked.
    pub(crate) fn shown_positions(self) -> Vec<usize> {
        self.track_visibility();
        let (count, state) = (self.ask_count(), self.state());
        let form = state.form.read_value();
        (0..count).filter(|position| !form.is_hidden(*position)).collect()
    }

    pub(crate) fn was_streamed(self) -> bool {
        self.state().was_streamed
    }

    /// In steps, the position of the ask that shows.
    pub fn step_shown(self) -> RwSignal<usize> {
        self.state().step_shown.clone().into()
    }

    pub(crate) fn parts(self) -> Arc<Parts> {
        self.state().parts.clone()
    }

    pub(crate) fn mode(self) -> Mode {
        self.state().options.mode_for(&self.ask_set())
    }

    pub(crate) fn is_quick(self) -> bool {
        self.mode() == Mode::Quick
    }

    pub(crate) fn sends_on_click(self) -> bool {
        self.state().options.sends_on_click(&self.ask_set())
    }

    /// Reads the form, and tracks every change to it.
    pub(crate) fn with_form<T>(self, read: impl FnOnce(&Form) -> T) -> T {
        let state = self.state();
        state.form_changed.track();
        read(&state.form.read_value())
    }

    pub(crate) fn phase(self) -> Phase {
        self.state().phase.get()
    }

    pub(crate) fn phase_untracked(self) -> Phase {
        self.state().phase.get_untracked()
    }

    pub(crate) fn is_in_steps(self) -> bool {
        self.mode() == Mode::Steps
    }

    pub(crate) fn is_in_chat(self) -> bool {
        self.state().options.is_in_chat
    }

    pub(crate) fn owns_page(self) -> bool {
        self.state().options.owns_page
    }

    /// Whether one ask is all that the page shows.
    pub(crate) fn is_alone(self) -> bool {
        self.owns_page() && self.ask_count() == 1
    }

    pub(crate) fn landmarks(self) -> Landmarks {
        self.state().landmarks
    }

    pub(crate) fn locale(self) -> Locale {
        self.state().locale
    }

    /// Reads numbers as the current language writes them. Those typed so far keep their meaning.
    pub(crate) fn follow_locale(self) {
        let state = self.state();
        let mark = decimal_mark(&state.request.set, state.locale);
        let changed = state.form.write_value().set_decimal_mark(mark);
        state.show_changes(&changed);
    }

    /// The answers that were last sent or shown, and their JSON. They are tracked.
    pub(crate) fn submission(self) -> Submission {
        let state = self.state();
        state.outgoing.track();
        state.submission()
    }

    /// What was entered here and not delivered, once the round has other answers.
    pub(crate) fn unsent(self) -> Vec<Value> {
        self.state().unsent.get_value()
    }

    /// What was begun in asks that have no answer yet.
    pub(crate) fn unfinished(self) -> Vec<Value> {
        self.with_form(|form| form.unfinished(self.state().tier()))
    }

    pub(crate) fn with_snapshot<T>(self, read: impl FnOnce(&RoundSnapshot) -> T) -> T {
        self.state().snapshot.with(read)
    }

    pub(crate) fn can_hand_back(self) -> bool {
        self.state().options.can_hand_back
    }

    pub(crate) fn is_unconfirmed(self) -> bool {
        self.state().is_unconfirmed.load(Ordering::Relaxed)
    }

    pub(crate) fn can_leave(self) -> bool {
        self.state().options.can_leave
    }

    pub(crate) fn draft_status(self) -> DraftStatus {
        self.state().draft_status.get()
    }

    /// How it stands, as far as its server has said or has taken its answers. It is tracked.
    pub fn status(self) -> RoundStatus {
        self.with_snapshot(|snapshot| match snapshot.status {
            RoundStatus::Open if self.phase() == Phase::Sent => {
                let answer = RoundEvent::Answer { expects_receipt: snapshot.expects_receipt };
                snapshot.status.after(answer).unwrap_or_default()
            }
            status => status,
        })
    }

    /// Whether it has ended without some of what was entered here. It is tracked.
    pub fn has_unsent_entries(self) -> bool {
        (self.phase().is_closed() && self.has_entries()) || !self.unsent().is_empty()
    }

    /// Whether the person has entered anything, be it only a note.
    pub fn has_entries(self) -> bool {
        self.with_form(|form| form.entries().any(|(_, entry)| !entry.is_empty()))
    }
}

impl RoundState {
    pub(super) fn tier(&self) -> Tier {
        if self.options.is_in_chat { Tier::Apps } else { Tier::Url }
    }

    pub(super) fn submission(&self) -> Submission {
        self.submission_of(self.outgoing.get_untracked())
    }

    pub(super) fn submission_of(&self, answers: Vec<Answer>) -> Submission {
        let json = self.request.submission(self.options.token.as_deref(), &answers);
        Submission { set: self.request.set.clone(), answers, json }
    }

    /// Wakes the views of the asks whose entries have changed.
    pub(super) fn show_changes(&self, changed: &[AskId]) {
        let form = self.form.read_value();
        for position in changed.iter().filter_map(|id| form.position(id)) {
            let field = &self.fields[position];
            field.changed.notify();
            if let Some(connection) = self.connection.get() {
                connection.backup.keep(position, form.backup_of(&field.id, self.tier()));
            }
        }
        if !changed.is_empty() {
            self.form_changed.notify();
        }
        if form.visibility_revision() != self.visibility_revision.get_untracked() {
            self.visibility_revision.set(form.visibility_revision());
            let cause =
                changed.first().and_then(|id| focus::element_of(self.fields[form.position(id)?].control));
            if let Some((cause, root)) = cause.zip(focus::element_of(self.landmarks.root)) {
                scroll::hold_above(cause, root);
            }
        }
    }
}

/// Asking the browser is slow, so a set without numbers does not.
fn decimal_mark(set: &AskSet, locale: Locale) -> DecimalMark {
    let has_numbers = set.asks().iter().any(|ask| ask.kind.is_numeric());
    if has_numbers { locale.decimal_mark() } else { DecimalMark::Point }
}
