//! A request in any dialect, as questions and a way to reply.

use std::sync::Arc;

use serde_json::Value;

use crate::dialect::Dialect;
#[cfg(feature = "dialects")]
use crate::dialects::{Converted, Original, read_bytes, read_json, read_text};
use crate::json::{self, Log};
use crate::{Answer, AskSet, Report, Source};

/// What was asked, and how to answer its caller.
///
/// Without the `dialects` feature, every way to read one refuses all but a valid AskSet.
#[derive(Clone, Debug)]
pub struct Request {
    /// What the person is asked. Its warnings tell what was repaired.
    pub set: Arc<AskSet>,
    dialect: Dialect,
    #[cfg(feature = "dialects")]
    original: Option<Original>,
}

impl From<AskSet> for Request {
    fn from(set: AskSet) -> Self {
        Self {
            set: Arc::new(set),
            dialect: Dialect::AskSet,
            #[cfg(feature = "dialects")]
            original: None,
        }
    }
}

#[cfg(feature = "dialects")]
impl From<Converted> for Request {
    fn from(Converted { set, dialect, original }: Converted) -> Self {
        Self { set: Arc::new(set), dialect, original }
    }
}

impl Request {
    /// Reads a file. Without a dialect, the shape decides.
    pub fn from_bytes(bytes: &[u8], dialect: Option<Dialect>) -> Result<Self, Report> {
        read_bytes(bytes, dialect, Log::default()).map(Self::from)
    }

    /// Reads JSON. A string holds the request's text.
    pub fn from_value(value: Value, dialect: Option<Dialect>) -> Result<Self, Report> {
        Self::read(value, dialect, Log::default())
    }

    /// As [`Self::from_value`], but leaves out unsafe colours and unknown words with a warning.
    pub fn for_panel(value: Value, dialect: Option<Dialect>) -> Result<Self, Report> {
        Self::read(value, dialect, Log::for_panel())
    }

    /// Reads a field of someone's JSON, where a string is a slip.
    pub fn from_field(value: Value, dialect: Dialect) -> Result<Self, Report> {
        read_json(value, Some(dialect), Log::default()).map(Self::from)
    }

    fn read(value: Value, dialect: Option<Dialect>, log: Log) -> Result<Self, Report> {
        match value {
            Value::String(text) => read_text(&text, dialect, log),
            value => read_json(value, dialect, log),
        }
        .map(Self::from)
    }

    /// Gives the files of a patch their whole texts, and says above them what the patch leaves out.
    ///
    /// `find` gets the files' paths before the change.
    #[cfg(feature = "dialects")]
    pub fn with_context(
        mut self,
        find: impl FnOnce(&[&str]) -> Vec<Option<String>>,
        left_out: &[crate::strings::Message],
    ) -> Result<Self, Report> {
        if let Some(Original::Patch(patch)) = &self.original {
            self.set = Arc::new(patch.to_set(find(&patch.old_paths()), left_out, Log::default())?);
        }
        Ok(self)
    }

    /// Says who asks, as askpanel saw for itself.
    pub fn asked_by(mut self, source: Option<Source>) -> Self {
        if source.is_some() {
            Arc::make_mut(&mut self.set).seen_source = source;
        }
        self
    }

    /// Says who claims to ask, unless the request does.
    pub fn claimed_by(mut self, source: Option<Source>) -> Self {
        if source.is_some() && self.set.meta().source.is_none() {
            Arc::make_mut(&mut self.set).meta.source = source;
        }
        self
    }

    /// Refuses a set with a rule that askpanel cannot check, for a caller who can still mend it.
    ///
    /// A tool's schema is not its caller's to mend, so there the panel names such rules.
    pub fn if_checkable(self) -> Result<Self, Report> {
        let log = Log::default();
        for (at, ask) in self.set.asks().iter().enumerate().filter(|_| self.set.call.is_none()) {
            for rule in &ask.unchecked {
                let advice = "correct or simplify it, or take it out and check the answer yourself";
                log.error(&format!("/asks/{at}"), &format!("askpanel cannot check its {rule}; {advice}"));
            }
        }
        match log.finish() {
            report if report.is_ok() => Ok(self),
            mut report => {
                report.warnings = self.set.warnings().to_vec();
                Err(report)
            }
        }
    }

    /// The dialect that it was read as.
    pub fn dialect(&self) -> Dialect {
        self.dialect
    }

    /// The request as JSON, to be read again. `None` for a patch that is not UTF-8.
    pub fn to_value(&self) -> Option<Value> {
        #[cfg(feature = "dialects")]
        if let Some(original) = &self.original {
            return original.to_value();
        }
        Some(self.set.as_value().clone())
    }

    /// What the caller gets for these answers, in its own format.
    pub fn reply(&self, answers: &[Answer]) -> Value {
        #[cfg(feature = "dialects")]
        if let Some(original) = &self.original {
            return original.reply(&self.set, answers);
        }
        list_of(answers)
    }

    /// The same as JSON text, in which a tool call's numbers are as they were written.
    pub fn reply_json(&self, answers: &[Answer]) -> String {
        #[cfg(feature = "dialects")]
        if let Some(reply) =
            self.original.as_ref().and_then(|original| original.verbatim_reply(&self.set, answers))
        {
            return reply;
        }
        self.reply(answers).to_string()
    }

    /// The reply to a patch, which JSON may be unable to hold.
    #[cfg(feature = "dialects")]
    pub fn reply_bytes(&self, answers: &[Answer]) -> Option<Vec<u8>> {
        if let Some(Original::Patch(patch)) = &self.original { Some(patch.reply(answers)) } else { None }
    }

    /// The JSON that a panel posts or copies: `{token, answers}`, and `reply` unless the request is an AskSet.
    pub fn submission(&self, token: Option<&str>, answers: &[Answer]) -> String {
        let mut json = json::object(vec![("token", token.into()), ("answers", list_of(answers))]).to_string();
        if self.dialect != Dialect::AskSet {
            json.insert_str(json.len() - 1, &format!(",\"reply\":{}", self.reply_json(answers)));
        }
        json
    }
}

#[cfg(not(feature = "dialects"))]
fn read_bytes(bytes: &[u8], dialect: Option<Dialect>, log: Log) -> Result<AskSet, Report> {
    read_text(&json::decode(bytes)?, dialect, log)
}

#[cfg(not(feature = "dialects"))]
fn read_text(text: &str, dialect: Option<Dialect>, log: Log) -> Result<AskSet, Report> {
    read_json(json::parse(text)?, dialect, log)
}

/// Reads strictly even for a panel: what is not valid as it stands might be repaired by another build.
#[cfg(not(feature = "dialects"))]
fn read_json(value: Value, dialect: Option<Dialect>, _: Log) -> Result<AskSet, Report> {
    if dialect.is_some_and(|dialect| dialect != Dialect::AskSet) {
        return Err(Report::error("", "this build reads only AskSets; turn on the feature \"dialects\""));
    }
    AskSet::from_value(value)
}

fn list_of(answers: &[Answer]) -> Value {
    answers.iter().map(|answer| answer.as_value().clone()).collect()
}

/// Reads an AskSet as it is. Where a panel would take what is refused here, a warning says so.
pub fn validate_strictly(bytes: &[u8]) -> Result<AskSet, Report> {
    let mut report = match json::parse_bytes(bytes).and_then(AskSet::from_value) {
        Ok(set) => return Ok(set),
        Err(report) => report,
    };
    let advice = match Request::from_bytes(bytes, None).map(|request| request.dialect) {
        Ok(Dialect::AskSet) => {
            "this can be repaired: panels and servers do so, and `askpanel convert` prints the result"
                .to_owned()
        }
        Ok(dialect) => format!(
            "this is no AskSet, but a request in the {} dialect; `askpanel convert` checks it",
            dialect.as_str()
        ),
        Err(_) => return Err(report),
    };
    report.warnings.extend(Report::error("", advice).errors);
    Err(report)
}
