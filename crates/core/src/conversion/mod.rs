//! What a dialect needs to turn another format into an [`AskSet`].
//!
//! A dialect writes a set as JSON, reads that with [`AskSet::read`], and then adds what the JSON has no place for.
//! Nothing here takes a rule away, so a set stays checked.

mod rules;

use std::ops::Deref;
use std::sync::Arc;

pub use rules::{ArgumentRules, CallRules, Given, ListRule, TextRule};
use serde_json::Value;

use crate::call::Call;
use crate::form::Input;
use crate::kinds::Kind;
pub use crate::kinds::NumberRules;
pub use crate::model::ask::is_web_address;
use crate::permission::Permission;
use crate::strings::Message;
pub use crate::validation::misplaced_rules::{has_secret_mark, marks_secret};
pub use crate::validation::unknown_fields::{SET_FIELDS, unknown_field_warning, warn_of_unknown_fields};
use crate::values::DecimalMark;
use crate::{Ask, AskSet, Capabilities, Problem, Source, json};

impl AskSet {
    /// Says what the reply has a place for.
    pub fn set_capabilities(&mut self, capabilities: Capabilities) {
        self.capabilities = capabilities;
    }

    /// Has the key of its draft made from this JSON, and not from its own. A dialect can then add words to the
    /// sets that it writes, and their drafts are still found.
    pub fn set_draft_identity(&mut self, identity: Value) {
        self.draft_identity = Some(identity);
    }

    /// Adds to the `spec` of a review, which is the first ask, what helps to read it, such as pictures or earlier
    /// comments. Its draft is still found. It stays as it is if it would then be wrong, or over a limit.
    pub fn add_to_review(&mut self, add: impl FnOnce(&mut Value)) {
        let mut source = self.as_value().clone();
        add(&mut source["asks"][0]["spec"]);
        let fits = json::check_size(source.to_string().len()).is_ok();
        let Some(mut added) = fits.then(|| Self::from_value(source).ok()).flatten() else { return };
        match (&self.asks()[0].kind, &mut added.asks_mut()[0].kind) {
            (Kind::CodeDiff(before), Kind::CodeDiff(after)) => after.is_patch = before.is_patch,
            (Kind::Document(_), Kind::Document(_)) => {}
            _ => return,
        }
        self.asks_mut()[0].kind = added.asks()[0].kind.clone();
        let before = std::mem::replace(&mut self.source, added.source);
        self.draft_identity.get_or_insert(before);
    }

    /// Names the set that an earlier release made of the same request, so that a draft for that is carried over.
    pub fn set_former(&mut self, former: Self) {
        self.former = Some(Arc::new(former));
    }

    /// Says that some of its asks are about a call, which can be approved only if it keeps its rules.
    pub fn add_call(&mut self, call: Call) {
        self.calls.push(call);
    }

    /// Has a panel show the set of a tool's call as this request for permission.
    pub fn set_permission(&mut self, permission: Permission) {
        self.permission = Some(Arc::new(permission));
    }

    /// Says who asks, as askpanel saw for itself.
    pub fn set_seen_source(&mut self, source: Source) {
        self.seen_source = Some(source);
    }

    /// Says who claims to ask.
    pub fn set_claimed_source(&mut self, source: Source) {
        self.meta.source = Some(source);
    }

    /// Its warnings, to add those of a repair, or to drop those about JSON that the caller never wrote.
    pub fn warnings_mut(&mut self) -> &mut Vec<Problem> {
        &mut self.warnings
    }

    /// Each ask in order, to add rules to.
    pub fn converted_asks(&mut self) -> impl Iterator<Item = ConvertedAsk<'_>> {
        self.asks_mut().iter_mut().map(ConvertedAsk)
    }
}

/// An ask that a dialect may add rules to.
pub struct ConvertedAsk<'a>(&'a mut Ask);

impl Deref for ConvertedAsk<'_> {
    type Target = Ask;

    fn deref(&self) -> &Ask {
        self.0
    }
}

impl ConvertedAsk<'_> {
    /// Adds a rule to a text or a date. Any other type stays as it is.
    pub fn add_text_rule(&mut self, rule: Arc<dyn TextRule>) {
        if let Kind::Text(text) = &mut self.0.kind {
            text.rules.push(rule);
        } else if let Kind::Date(date) = &mut self.0.kind {
            date.rules.push(rule);
        }
        self.withdraw_wrong_suggestion();
    }

    /// Gives a number further rules. Any other type stays as it is.
    pub fn set_number_rules(&mut self, rules: NumberRules) {
        if let Kind::Number(number) = &mut self.0.kind {
            number.set_rules(rules);
        }
        self.withdraw_wrong_suggestion();
    }

    /// Adds rules to each ask of a list's row, by its position, and one to the list as a whole. Any other type stays as it is.
    pub fn complete_list(
        &mut self,
        rule: Option<Arc<dyn ListRule>>,
        complete: &mut dyn FnMut(usize, &mut ConvertedAsk),
    ) {
        let Kind::List(list) = &mut self.0.kind else { return };
        list.rule = rule;
        for (position, mut item) in Arc::make_mut(&mut list.items).converted_asks().enumerate() {
            complete(position, &mut item);
        }
        // Its rows must have the new rules too.
        self.0.suggestion =
            self.0.suggestion.as_ref().and_then(|_| self.input_for(self.agent_guess.as_ref()?));
        self.withdraw_wrong_suggestion();
    }

    fn withdraw_wrong_suggestion(&mut self) {
        let guess = self.0.suggestion.take();
        self.0.suggestion = guess.filter(|guess| self.rules().value(guess, DecimalMark::Point).is_ok());
    }

    /// Allows only those edits of a diff that can be written as a patch.
    pub fn require_patch(&mut self) {
        if let Kind::CodeDiff(diff) = &mut self.0.kind {
            diff.is_patch = true;
        }
    }

    /// Makes it a tool's argument, whose value is `proposed` unless the person changes that.
    pub fn make_argument(&mut self, rules: Arc<dyn ArgumentRules>, proposed: Option<Input>, is_secret: bool) {
        if is_secret {
            self.0.make_secret();
        }
        (self.0.argument, self.0.proposed, self.0.suggestion) = (Some(rules), proposed, None);
    }

    /// Names the rules that came with it, and that askpanel cannot check.
    pub fn set_unchecked_rules(&mut self, rules: Vec<String>) {
        self.0.unchecked = rules;
    }

    /// Says that its prompt is askpanel's own text, which a panel can translate.
    pub fn set_own_prompt(&mut self, prompt: Message) {
        self.0.own_prompt = Some(prompt);
    }
}
