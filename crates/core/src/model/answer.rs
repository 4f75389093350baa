use serde::{Serialize, Serializer};
use serde_json::Value;

use crate::json::keywords;

keywords! {
    /// What the person did with an ask.
    Status {
        /// They gave a value.
        Answered = "answered",
        /// They chose not to answer.
        Declined = "declined",
        /// They put it off. Optional asks only.
        Deferred = "deferred",
    }
}

keywords! {
    /// How a dialog ended, where its answers alone would read as "Decline all".
    Ending {
        /// The person pressed Esc, or the panel was taken away.
        Dismissed = "dismissed",
        /// They submitted with nothing entered.
        Empty = "empty",
        /// They followed its link.
        Opened = "opened",
    }
}

/// A checked answer to one ask.
///
/// It serializes to the JSON that it was read from, with `"value": null` added where it was absent.
#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    status: Status,
    source: Value,
}

impl Answer {
    /// The id of the ask.
    pub fn id(&self) -> &str {
        self.source["id"].as_str().unwrap_or_default()
    }

    /// Whether the ask was answered, declined or deferred.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The value, in the shape of the ask's type. `null` unless answered.
    pub fn value(&self) -> &Value {
        &self.source["value"]
    }

    /// The person's remark, which any answer may have.
    pub fn note(&self) -> Option<&str> {
        self.source["meta"]["note"].as_str()
    }

    /// What the person typed, if they chose a `freeText` option.
    pub fn free_text(&self) -> Option<&str> {
        self.source["meta"]["freeText"].as_str()
    }

    /// Whether the ask was not shown, as its `when` did not hold. It is then declined.
    pub fn is_hidden(&self) -> bool {
        self.source["meta"]["hidden"] == true && self.status != Status::Answered
    }

    /// Whether the person has taken this argument out of a tool's call.
    pub fn is_removed(&self) -> bool {
        self.source["meta"]["removed"] == true && self.status != Status::Answered
    }

    /// How the dialog ended, if it is one that was left without answers.
    pub fn ending(&self) -> Option<Ending> {
        Ending::from_word(self.source["meta"]["ending"].as_str()?)
    }

    /// The whole answer as JSON.
    pub fn as_value(&self) -> &Value {
        &self.source
    }

    /// Wraps JSON that is known to be a valid answer with this status.
    pub(crate) fn checked(status: Status, source: Value) -> Self {
        Self { status, source }
    }
}

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.source.serialize(serializer)
    }
}
