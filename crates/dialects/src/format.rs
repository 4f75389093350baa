//! What each dialect provides: a [`Format`] to read its requests, and an [`Original`] to reply to one.

use std::any::Any;
use std::fmt::Debug;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use askpanel_core::json::Log;
use askpanel_core::{AskSet, Capabilities, Ending, Report, Vocabulary};
use serde_json::Value;

use crate::build::AskAndAnswer;
use crate::repair;

pub(crate) struct Format {
    /// What its reply has a place for. A panel offers just that.
    pub(crate) capabilities: Capabilities,
    /// Whether its answer lets an agent act, so that the asker may not give it.
    pub(crate) is_approval: bool,
    pub(crate) syntax: Syntax,
}

/// How a request is written. `looks_like` tells the dialect where none is named.
pub(crate) enum Syntax {
    /// JSON, which may come inside a string or a Markdown fence.
    Json { looks_like: fn(&Value) -> bool, convert: ConvertJson },
    /// JSON that is taken as it is, in a dialect that must be named.
    StrictJson { convert: ConvertJson },
    /// Text that is no JSON. `noun` says what it is, as in "a unified diff".
    ///
    /// `convert_object` reads an object that has the text and what goes with it.
    Text {
        noun: &'static str,
        looks_like: fn(&[u8]) -> bool,
        convert: fn(&[u8], Reading) -> Converted,
        convert_object: Option<ConvertJson>,
    },
}

type ConvertJson = fn(Value, Reading) -> Converted;

/// The set to ask, and unless the request was that set, what is kept of it to reply.
pub(crate) type Converted = Result<(AskSet, Option<Arc<dyn Original>>), Report>;

/// What a dialect has at hand while it converts one request.
pub(crate) struct Reading<'a> {
    pub(crate) vocabulary: &'a Vocabulary,
    pub(crate) log: Log,
    /// What the request was parsed from, or empty.
    pub(crate) text: &'a str,
}

impl Reading<'_> {
    /// Checks the JSON of the set that a dialect has written, unless the request had errors.
    pub(crate) fn check(self, set: Option<Value>) -> Result<AskSet, Report> {
        match set.filter(|_| self.log.error_count() == 0) {
            Some(set) => AskSet::read(set, self.vocabulary, self.log),
            None => Err(repair::add_examples(self.log.finish())),
        }
    }

    /// The same for a set with details that were added after a release.
    ///
    /// A draft's key is made from the set without them, so that the drafts of that release are still found.
    pub(crate) fn check_with_details(
        self,
        set: Option<Value>,
        add_details: impl FnOnce(Value) -> Value,
    ) -> Result<AskSet, Report> {
        let set = set.filter(|_| self.log.error_count() == 0);
        let mut checked = self.check(set.clone().map(add_details))?;
        checked.set_draft_identity(set.unwrap_or_default());
        Ok(checked)
    }
}

/// A request as it was sent, after repairs.
pub(crate) trait Original: Any + Debug + RefUnwindSafe + Send + Sync {
    /// The request as JSON, to be read again. `None` if JSON cannot hold it.
    fn to_value(&self) -> Option<Value>;

    /// `given` has each ask of the set, in order. `ending` tells how a dialog was left that has no answers.
    fn reply(&self, given: &[AskAndAnswer], ending: Option<Ending>) -> Value;

    /// The reply as JSON text, where that has digits which a `Value` may lose.
    fn verbatim_reply(&self, _given: &[AskAndAnswer]) -> Option<String> {
        None
    }
}
