//! The rows of an inbox, and the one that is shown.

use std::collections::{HashMap, HashSet};

use askpanel::panel::Round;
use askpanel_core::json::parse;
use askpanel_core::round::RoundStatus;
use askpanel_core::strings::{Message, Text};
use askpanel_ui::browser::timer;
use askpanel_ui::effect;
use js_sys::Promise;
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde_json::Value;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;

use crate::listed::Listed;
use crate::server::Server;

/// How long a round that has ended stays in view before the next may take its place, by what there is to read.
const AFTER_ANSWER_MS: u64 = 600;
const AFTER_CLOSING_MS: u64 = 1500;
const WITHOUT_RECEIPT_MS: u64 = 2500;

/// What stands beside the list.
#[derive(Clone, PartialEq)]
pub(crate) enum Shown {
    Round { id: String, envelope: String },
    Pause(Listed),
}

impl Shown {
    fn id(&self) -> &str {
        match self {
            Self::Round { id, .. } | Self::Pause(Listed { id, .. }) => id,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Inbox {
    pub(crate) server: StoredValue<Server, LocalStorage>,
    rows: StoredValue<HashMap<usize, Listed>>,
    /// The numbers of the rows that wait for the person.
    pub(crate) open: RwSignal<Vec<usize>>,
    pub(crate) answered: RwSignal<Vec<usize>>,
    /// Those that ended without answers, and have entries.
    pub(crate) closed: RwSignal<Vec<usize>>,
    /// `None` until the server has been asked, and then what keeps it from listing the rounds, if anything.
    pub(crate) listing: RwSignal<Option<Result<(), Message>>>,
    /// Whether the round that was last chosen could not be fetched.
    pub(crate) is_unopened: RwSignal<bool>,
    pub(crate) chosen: RwSignal<String>,
    /// Whether the chosen row came by itself, after the page had loaded.
    pub(crate) is_unasked: StoredValue<bool>,
    shown: RwSignal<Option<Shown>>,
    /// When the chosen row was opened. The next one is the first after that.
    chosen_since_ms: StoredValue<Option<f64>>,
    /// Whether the person is done with what is shown, so that a round which waits may take its place.
    is_free: StoredValue<bool>,
    /// The rounds that were left before their receipt came. One that then fails waits for the person again.
    unheard: StoredValue<HashSet<String>>,
    /// The step at which each questionnaire was left.
    steps: StoredValue<HashMap<String, usize>>,
}

async fn text_of(promise: Promise) -> Option<String> {
    JsFuture::from(promise).await.ok()?.as_string()
}

pub(crate) fn id_in_address() -> String {
    window().location().hash().unwrap_or_default().replace('#', "")
}

impl Inbox {
    pub(crate) fn follow(server: Server) -> Self {
        let inbox = Self {
            server: StoredValue::new_local(server.clone()),
            rows: StoredValue::default(),
            open: RwSignal::default(),
            answered: RwSignal::default(),
            closed: RwSignal::default(),
            listing: RwSignal::default(),
            is_unopened: RwSignal::default(),
            chosen: RwSignal::default(),
            is_unasked: StoredValue::default(),
            shown: RwSignal::default(),
            chosen_since_ms: StoredValue::default(),
            is_free: StoredValue::new(true),
            unheard: StoredValue::default(),
            steps: StoredValue::default(),
        };
        spawn_local(async move {
            let mut is_first = true;
            loop {
                let rows = text_of(server.next()).await.and_then(|text| parse(&text).ok());
                let listing = match &rows {
                    Some(Value::String(reason)) => Err(Text::FailedReason.with("reason", reason)),
                    Some(Value::Bool(_)) => Err(Text::InboxUnpaired.into()),
                    Some(_) => Ok(()),
                    None => Err(Text::InboxOffline.into()),
                };
                if inbox.listing.try_set(Some(listing)).is_some() {
                    return;
                }
                match rows {
                    Some(Value::Array(rows)) => {
                        inbox.take(rows.iter().map(Listed::read).collect());
                        if std::mem::take(&mut is_first) { inbox.open_first() } else { inbox.move_on() }
                    }
                    Some(Value::Bool(_)) => {
                        inbox.take(Vec::new());
                        inbox.shown.set(None);
                    }
                    _ => {}
                }
            }
        });
        inbox
    }

    fn take(self, rows: Vec<Listed>) {
        let (mut open, mut closed, mut answered) = (Vec::new(), Vec::new(), Vec::new());
        for row in &rows {
            let is_bad_news =
                row.status == RoundStatus::Failed && self.unheard.read_value().contains(&row.id);
            let list = match row.is_closed() {
                true => &mut closed,
                false if row.is_open() || is_bad_news => &mut open,
                false => &mut answered,
            };
            list.push(row.number);
        }
        self.rows.set_value(rows.into_iter().map(|row| (row.number, row)).collect());
        self.open.set(open);
        self.closed.set(closed);
        self.answered.set(answered);
        if matches!(&*self.shown.read_untracked(), Some(Shown::Pause(pause)) if self.row_named(&pause.id).is_none())
        {
            self.is_free.set_value(true);
            self.chosen.set(String::new());
        }
    }

    pub(crate) fn row(self, number: usize) -> Option<Listed> {
        self.rows.read_value().get(&number).cloned()
    }

    pub(crate) fn row_named(self, id: &str) -> Option<Listed> {
        self.rows.read_value().values().find(|row| row.id == id).cloned()
    }

    /// Shows what the page's address names, or else what has waited longest.
    fn open_first(self) {
        match id_in_address() {
            id if id.is_empty() => self.move_on(),
            // A notification's link may outlive its round. No other round that waits may then pass for that one.
            id => {
                let has_entries = self.row_named(&id).is_some_and(|row| row.is_closed());
                self.choose(id);
                self.is_free.set_value(self.open.read_untracked().is_empty() && !has_entries);
            }
        }
        self.is_unasked.set_value(false);
    }

    /// Shows the next round that waits, unless the person is busy with another.
    fn move_on(self) {
        let chosen = self.chosen.get_untracked();
        let is_done = |row: Listed| matches!(row.status, RoundStatus::Answered | RoundStatus::Done);
        let is_unwatched = document().hidden() && self.row_named(&chosen).is_some_and(is_done);
        if !self.is_free.get_value() && !is_unwatched {
            return;
        }
        let open = self.open.get_untracked().into_iter().filter_map(|number| self.row(number));
        let (pauses, rounds): (Vec<_>, Vec<_>) =
            open.filter(|row| row.id != chosen).partition(|row| row.kind.is_pause());
        let later = rounds.iter().find(|row| row.since_ms > self.chosen_since_ms.get_value());
        // A pause fills an empty page, and gives way to any round.
        let Some(next) = later.or(rounds.first()).or(pauses.first().filter(|_| chosen.is_empty())) else {
            return;
        };
        if self.row_named(&chosen).is_some_and(|row| row.status == RoundStatus::AwaitingReceipt) {
            self.unheard.write_value().insert(chosen);
        }
        self.choose(next.id.clone());
        self.is_free.set_value(next.kind.is_pause());
        self.is_unasked.set_value(true);
    }

    /// Puts a round back at its step, and moves on once it has ended well.
    pub(crate) fn attend(self, id: String, round: Round) {
        let (step, id) = (round.step_shown(), StoredValue::new(id));
        step.set(self.steps.read_value().get(&*id.read_value()).copied().unwrap_or(0));
        effect(move || self.steps.write_value().insert(id.get_value(), step.get()));
        // One that had ended already was opened to be read.
        if untrack(|| round.status()) != RoundStatus::Open {
            return;
        }
        let stay_ms = Memo::new(move |_| match round.status() {
            RoundStatus::Open | RoundStatus::Failed => None,
            _ if round.has_unsent_entries() => None,
            RoundStatus::Answered | RoundStatus::Done => Some(AFTER_ANSWER_MS),
            RoundStatus::Closed(_) => Some(AFTER_CLOSING_MS),
            RoundStatus::AwaitingReceipt => Some(WITHOUT_RECEIPT_MS),
        });
        effect(move || {
            self.is_free.set_value(false);
            let milliseconds = stay_ms.get()?;
            timer::after(milliseconds, move || {
                if stay_ms.try_get_untracked() == Some(Some(milliseconds)) {
                    self.is_free.set_value(true);
                    self.move_on();
                }
            });
            Some(())
        });
    }

    /// The place of the chosen row among the open ones.
    fn place(self) -> Option<usize> {
        let (rows, chosen) = (self.rows.read_value(), self.chosen.read());
        self.open.read().iter().position(|number| rows.get(number).is_some_and(|row| row.id == *chosen))
    }

    pub(crate) fn chosen_is_orphaned(self) -> bool {
        self.place().and_then(|place| self.row(self.open.read()[place])).is_some_and(|row| row.is_orphaned)
    }

    pub(crate) fn has_other(self) -> bool {
        self.open.read().len() > usize::from(self.place().is_some())
    }

    /// To the next open row or the one before, going round.
    pub(crate) fn step(self, is_forwards: bool) {
        let open = self.open.get();
        let place = self
            .place()
            .map_or(0, |place| (place + if is_forwards { 1 } else { open.len() - 1 }) % open.len());
        open.get(place).and_then(|number| self.row(*number)).into_iter().for_each(|row| self.choose(row.id));
    }

    pub(crate) fn choose(self, id: String) {
        let _ = window()
            .history()
            .and_then(|history| history.replace_state_with_url(&JsValue::NULL, "", Some(&format!("#{id}"))));
        let (row, earlier) =
            (self.row_named(&id), self.shown.read_untracked().as_ref().map(|shown| shown.id().to_owned()));
        self.chosen.set(id.clone());
        self.is_unopened.set(false);
        self.is_unasked.set_value(false);
        self.is_free.set_value(false);
        self.unheard.write_value().remove(&id);
        self.chosen_since_ms.set_value(row.as_ref().and_then(|row| row.since_ms));
        if earlier.as_ref() == Some(&id) {
            return;
        }
        if let Some(pause) = row.filter(|row| row.kind.is_pause()) {
            return self.shown.set(Some(Shown::Pause(pause)));
        }
        let loading = text_of(self.server.read_value().load(&id));
        spawn_local(async move {
            match loading.await {
                _ if self.chosen.try_get_untracked().as_ref() != Some(&id) => {}
                Some(envelope) => self.shown.set(Some(Shown::Round { id, envelope })),
                // It may have been answered in the terminal just now.
                None if self.is_unasked.get_value() || earlier.is_none() => {
                    self.is_unopened.set(!self.is_unasked.get_value());
                    self.is_free
                        .set_value(self.is_unasked.get_value() || self.open.read_untracked().is_empty());
                    self.chosen.set(String::new());
                }
                None => {
                    earlier.into_iter().for_each(|earlier| self.choose(earlier));
                    self.is_unopened.set(true);
                }
            }
        });
    }

    /// Nothing while another round is on its way, so that no key reaches the one that was left.
    pub(crate) fn shown(self) -> Option<Shown> {
        self.shown.get().filter(|shown| shown.id() == *self.chosen.read())
    }
}
