//! A request in any dialect, as questions and a way to reply.

use std::any::Any;
use std::collections::HashMap;
use std::sync::Arc;

use askpanel_core::json::{self, Log};
use askpanel_core::kinds::Kind;
use askpanel_core::strings::Message;
use askpanel_core::{Answer, AskSet, Report, Source, Status, Vocabulary};
use serde_json::Value;

use crate::build::AskAndAnswer;
use crate::format::Original;
use crate::formats::patch::Patch;
use crate::{Dialect, DialectReader, Reader};

/// What was asked, and how to answer its caller.
#[derive(Clone, Debug)]
pub struct Request {
    /// What the person is asked. Its warnings tell what was repaired.
    pub set: Arc<AskSet>,
    pub(crate) dialect: Dialect,
    /// `None` if the request was an AskSet.
    pub(crate) original: Option<Arc<dyn Original>>,
}

impl From<AskSet> for Request {
    fn from(set: AskSet) -> Self {
        Self { set: Arc::new(set), dialect: Dialect::AskSet, original: None }
    }
}

impl Request {
    /// Reads a file. Without a dialect, the shape decides.
    pub fn from_bytes(bytes: &[u8], dialect: Option<Dialect>) -> Result<Self, Report> {
        Reader::full().read_bytes(bytes, dialect)
    }

    /// Reads JSON. A string holds the request's text.
    pub fn from_value(value: Value, dialect: Option<Dialect>) -> Result<Self, Report> {
        Reader::full().read_value(value, dialect, Log::default())
    }

    /// As [`Self::from_value`], but leaves out unsafe colours and unknown words with a warning.
    pub fn for_panel(value: Value, dialect: Option<Dialect>) -> Result<Self, Report> {
        Reader::full().for_panel(value, dialect)
    }

    /// Reads a field of someone's JSON, where a string is a slip.
    pub fn from_field(value: Value, dialect: Dialect) -> Result<Self, Report> {
        let text = value.as_str().unwrap_or_default().to_owned();
        Reader::full().read_json(value, &text, Some(dialect), Log::default())
    }

    /// Each file's path before the change, if this is a patch.
    pub fn old_paths(&self) -> Vec<&str> {
        self.patch().map(Patch::old_paths).unwrap_or_default()
    }

    /// See [`AskSet::add_to_review`]. What is added is not in [`Self::to_value`], unless the request is an AskSet.
    pub fn add_to_review(&mut self, add: impl FnOnce(&mut Value)) {
        Arc::make_mut(&mut self.set).add_to_review(add);
    }

    fn patch(&self) -> Option<&Patch> {
        (self.original.as_deref()? as &dyn Any).downcast_ref()
    }

    /// Gives the files of a patch their whole texts, and says above them what the patch leaves out.
    ///
    /// `find` gets the files' paths before the change.
    pub fn with_context(
        mut self,
        find: impl FnOnce(&[&str]) -> Vec<Option<String>>,
        left_out: &[Message],
    ) -> Result<Self, Report> {
        if let Some(patch) = self.patch() {
            self.set = Arc::new(patch.to_set(
                find(&patch.old_paths()),
                left_out,
                &Vocabulary::full(),
                Log::default(),
            )?);
        }
        Ok(self)
    }

    /// Says who asks, as askpanel saw for itself.
    pub fn asked_by(mut self, source: Option<Source>) -> Self {
        if let Some(source) = source {
            Arc::make_mut(&mut self.set).set_seen_source(source);
        }
        self
    }

    /// Says who claims to ask, unless the request does.
    pub fn claimed_by(mut self, source: Option<Source>) -> Self {
        if let Some(source) = source.filter(|_| self.set.meta().source.is_none()) {
            Arc::make_mut(&mut self.set).set_claimed_source(source);
        }
        self
    }

    /// Refuses a set with a rule that askpanel cannot check, for a caller who can still mend it.
    ///
    /// A tool's schema is not its caller's to mend, and a model's has a validator of its own. There the panel names such rules.
    pub fn if_checkable(self) -> Result<Self, Report> {
        let log = Log::default();
        let can_be_mended = self.set.calls().is_empty() && self.dialect != Dialect::JsonSchema;
        for (at, ask) in self.set.asks().iter().enumerate().filter(|_| can_be_mended) {
            for rule in ask.unchecked_rules() {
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

    /// Whether it is in one of [`DialectReader::QUESTIONS`], and has no diff, document or list.
    pub fn has_only_questions(&self) -> bool {
        DialectReader::QUESTIONS.iter().any(|reader| reader.dialect == self.dialect)
            && !self
                .set
                .asks()
                .iter()
                .any(|ask| matches!(ask.kind, Kind::CodeDiff(_) | Kind::Document(_) | Kind::List(_)))
    }

    /// The dialect that it was read as.
    pub fn dialect(&self) -> Dialect {
        self.dialect
    }

    /// The request as JSON, to be read again. `None` for a patch that is not UTF-8.
    pub fn to_value(&self) -> Option<Value> {
        if let Some(original) = &self.original {
            return original.to_value();
        }
        Some(self.set.as_value().clone())
    }

    /// What the caller gets for these answers, in its own format.
    pub fn reply(&self, answers: &[Answer]) -> Value {
        let Some(original) = &self.original else { return list_of(answers) };
        let has_values = answers.iter().any(|answer| answer.status() == Status::Answered);
        original.reply(&self.paired(answers), answers.iter().find_map(Answer::ending).filter(|_| !has_values))
    }

    fn paired<'a>(&'a self, answers: &'a [Answer]) -> Vec<AskAndAnswer<'a>> {
        let by_id: HashMap<&str, &Answer> = answers.iter().map(|answer| (answer.id(), answer)).collect();
        self.set
            .asks()
            .iter()
            .map(|ask| AskAndAnswer { ask, answer: by_id.get(ask.id.as_str()).copied() })
            .collect()
    }

    /// The same as JSON text, in which a tool call's numbers are as they were written.
    pub fn reply_json(&self, answers: &[Answer]) -> String {
        let verbatim =
            self.original.as_ref().and_then(|original| original.verbatim_reply(&self.paired(answers)));
        verbatim.unwrap_or_else(|| self.reply(answers).to_string())
    }

    /// The reply to a patch, which JSON may be unable to hold.
    pub fn reply_bytes(&self, answers: &[Answer]) -> Option<Vec<u8>> {
        Some(self.patch()?.accepted(answers.first()))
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
