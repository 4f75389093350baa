//! A round whose request is still arriving, or that starts from what was entered before.

use std::rc::Rc;
use std::sync::{Arc, OnceLock};

use askpanel_core::draft;
use askpanel_dialects::Request;
use leptos::prelude::*;
use serde_json::Value;

use super::field_state::FieldState;
use super::phase::Event;
use super::round::{Round, RoundOptions, RoundState};
use crate::host::Host;

impl Round {
    /// Whether [`Self::extend`] can take this request without building anew anything that shows.
    pub fn can_extend(self, request: &Request, options: &RoundOptions) -> bool {
        let (state, set) = (self.state(), &request.set);
        state.options.is_streaming
            && set.continues(&state.request.set)
            && options.mode_for(set) == state.options.mode_for(&state.request.set)
            && options.sends_on_click(set) == state.options.sends_on_click(&state.request.set)
    }

    /// Adds the asks that have arrived. With options that are no longer streaming, the round can then be sent.
    pub fn extend(self, request: Request, options: RoundOptions, host: Rc<dyn Host>) {
        let old = self.state();
        old.form.write_value().replace_set(request.set.clone());
        let added = request.set.asks()[old.fields.len()..].iter().map(FieldState::new);
        let fields = old.fields.iter().cloned().chain(added).collect();
        let is_whole = !options.is_streaming;
        let state =
            RoundState { request, options, fields, connection: OnceLock::new(), shared: old.shared.clone() };
        self.replace_state(Arc::new(state));
        self.follow_locale();
        self.connect(host);
        if is_whole {
            old.step(Event::RequestEnded);
        }
    }

    /// Takes over what was entered in a round that this one replaces.
    pub fn inherit(self, earlier: Self) {
        let (state, earlier) = (self.state(), earlier.state());
        let changed = state.form.write_value().inherit(&earlier.form.read_value());
        state.step_shown.set(earlier.step_shown.get_untracked().min(state.fields.len() - 1));
        state.keep_entries(&changed);
    }

    /// What has been entered, as a draft holds it.
    pub fn entries(self) -> Value {
        let state = self.state();
        draft::entries(&state.form.read_value(), &state.entered())
    }

    /// Takes over the [`Self::entries`] of a round for the same request.
    pub fn take_entries(self, entries: &Value) {
        let state = self.state();
        let changed = draft::follow(&mut state.form.write_value(), entries);
        state.keep_entries(&changed);
    }

    /// Enters earlier answers where nothing is entered yet.
    pub fn prefill(self, answers: &Value) {
        if let Some(state) = self.editable() {
            let changed = state.form.write_value().prefill(answers);
            state.show_changes(&changed);
        }
    }
}
