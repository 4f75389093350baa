//! The rounds of an inbox, and the one that is shown.

use std::collections::HashMap;

use askpanel_core::Source;
use askpanel_core::json::parse;
use askpanel_core::round::RoundStatus;
use askpanel_core::strings::{Message, Text};
use js_sys::Promise;
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde_json::Value;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;

use crate::server::Server;

#[derive(Clone, PartialEq)]
pub(crate) struct Listed {
    pub(crate) id: String,
    pub(crate) title: String,
    pub(crate) source: String,
    pub(crate) claimed_source: Option<String>,
    /// When it was opened, or answered.
    pub(crate) since_ms: Option<f64>,
    pub(crate) status: RoundStatus,
    pub(crate) is_orphaned: bool,
}

impl Listed {
    pub(crate) fn is_open(&self) -> bool {
        self.status == RoundStatus::Open
    }

    fn is_closed(&self) -> bool {
        matches!(self.status, RoundStatus::Closed(_))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Inbox {
    pub(crate) server: StoredValue<Server, LocalStorage>,
    /// By a number that a round keeps for as long as its row looks the same.
    rounds: StoredValue<HashMap<usize, Listed>>,
    pub(crate) open: RwSignal<Vec<usize>>,
    pub(crate) answered: RwSignal<Vec<usize>>,
    /// Those that ended without answers, and have entries.
    pub(crate) closed: RwSignal<Vec<usize>>,
    /// `None` until the server has been asked, and then what keeps it from listing the rounds, if anything.
    pub(crate) listing: RwSignal<Option<Result<(), Message>>>,
    /// Whether the round that was last chosen could not be fetched.
    pub(crate) is_unopened: RwSignal<bool>,
    pub(crate) chosen: RwSignal<String>,
    /// The id and the envelope of the round that is shown.
    shown: RwSignal<Option<(String, String)>>,
}

async fn text_of(promise: Promise) -> Option<String> {
    JsFuture::from(promise).await.ok()?.as_string()
}

fn listed(row: &Value) -> (usize, Listed) {
    let text = |key: &str| row[key].as_str().unwrap_or_default().to_owned();
    let source = Source::read(&row["source"]).unwrap_or_default().line();
    let number = row["number"].as_u64().unwrap_or_default() as usize;
    (
        number,
        Listed {
            id: text("id"),
            title: text("title"),
            source,
            claimed_source: Source::read(&row["claimedSource"]).map(|source| source.line()),
            since_ms: row["since"].as_f64(),
            status: RoundStatus::from_word(&text("status")).unwrap_or_default(),
            is_orphaned: row["isOrphaned"] == true,
        },
    )
}

impl Inbox {
    pub(crate) fn follow(server: Server) -> Self {
        let inbox = Self {
            server: StoredValue::new_local(server.clone()),
            rounds: StoredValue::default(),
            open: RwSignal::default(),
            answered: RwSignal::default(),
            closed: RwSignal::default(),
            listing: RwSignal::default(),
            is_unopened: RwSignal::default(),
            chosen: RwSignal::new(window().location().hash().unwrap_or_default().replace('#', "")),
            shown: RwSignal::default(),
        };
        spawn_local(async move {
            loop {
                let rounds = text_of(server.next()).await.and_then(|text| parse(&text).ok());
                let listing = match &rounds {
                    Some(Value::String(reason)) => Err(Text::FailedReason.with("reason", reason)),
                    Some(_) => Ok(()),
                    None => Err(Text::InboxOffline.into()),
                };
                if inbox.listing.try_set(Some(listing)).is_some() {
                    return;
                }
                rounds
                    .iter()
                    .filter_map(Value::as_array)
                    .for_each(|rows| inbox.take(rows.iter().map(listed).collect()));
            }
        });
        inbox
    }

    fn take(self, rounds: Vec<(usize, Listed)>) {
        let numbers = |belongs: fn(&Listed) -> bool| {
            rounds.iter().filter(|(_, round)| belongs(round)).map(|(number, _)| *number).collect()
        };
        self.open.set(numbers(Listed::is_open));
        self.closed.set(numbers(Listed::is_closed));
        self.answered.set(numbers(|round| !round.is_open() && !round.is_closed()));
        let chosen =
            rounds.iter().map(|(_, round)| round).find(|round| round.id == *self.chosen.read_untracked());
        // What the person is looking at is never swapped, and nor is a round of which they have yet to hear.
        let is_done = |round: &Listed| matches!(round.status, RoundStatus::Answered | RoundStatus::Done);
        let is_free =
            self.shown.read_untracked().is_none() || (document().hidden() && chosen.is_none_or(is_done));
        let first_open = rounds.iter().map(|(_, round)| round).find(|round| round.is_open());
        let to_show = if self.shown.read_untracked().is_none() { chosen.or(first_open) } else { first_open };
        to_show.filter(|_| is_free).into_iter().for_each(|round| self.choose(round.id.clone()));
        self.rounds.set_value(rounds.into_iter().collect());
    }

    pub(crate) fn round(self, number: usize) -> Option<Listed> {
        self.rounds.read_value().get(&number).cloned()
    }

    /// The place of the chosen round among the open ones.
    fn place(self) -> Option<usize> {
        let (rounds, chosen) = (self.rounds.read_value(), self.chosen.read());
        self.open.read().iter().position(|number| rounds.get(number).is_some_and(|round| round.id == *chosen))
    }

    pub(crate) fn chosen_is_orphaned(self) -> bool {
        self.place()
            .and_then(|place| self.round(self.open.read()[place]))
            .is_some_and(|round| round.is_orphaned)
    }

    pub(crate) fn has_other(self) -> bool {
        self.open.read().len() > usize::from(self.place().is_some())
    }

    /// To the next open round or the one before, going round.
    pub(crate) fn step(self, is_forwards: bool) {
        let open = self.open.get();
        let place = self
            .place()
            .map_or(0, |place| (place + if is_forwards { 1 } else { open.len() - 1 }) % open.len());
        open.get(place)
            .and_then(|number| self.round(*number))
            .into_iter()
            .for_each(|round| self.choose(round.id));
    }

    pub(crate) fn choose(self, id: String) {
        let _ = window()
            .history()
            .and_then(|history| history.replace_state_with_url(&JsValue::NULL, "", Some(&format!("#{id}"))));
        self.chosen.set(id.clone());
        self.is_unopened.set(false);
        let earlier = self.shown.read_untracked().as_ref().map(|(shown, _)| shown.clone());
        if earlier.as_ref() == Some(&id) {
            return;
        }
        let loading = text_of(self.server.read_value().load(&id));
        spawn_local(async move {
            match loading.await {
                _ if self.chosen.try_get_untracked().as_ref() != Some(&id) => {}
                Some(envelope) => self.shown.set(Some((id, envelope))),
                None => {
                    earlier.into_iter().for_each(|earlier| self.choose(earlier));
                    self.is_unopened.set(true);
                }
            }
        });
    }

    /// Nothing while another round is on its way, so that no key reaches the one that was left.
    pub(crate) fn current_envelope(self) -> Option<String> {
        self.shown
            .read()
            .as_ref()
            .filter(|(id, _)| *id == *self.chosen.read())
            .map(|(_, envelope)| envelope.clone())
    }
}
