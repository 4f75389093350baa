//! Calls that wait for decisions, as one set of asks. Each dialect of approvals reads its request into these.

use std::sync::Arc;

use askpanel_core::call::{Call, Verdict, VerdictKind};
use askpanel_core::conversion::{CallRules, Given};
use askpanel_core::json::{self, Node, object, verbatim};
use askpanel_core::permission::Permission;
use askpanel_core::strings::{Message, Text};
use askpanel_core::{Answer, AskSet, Capabilities, Ending, Mode};
use askpanel_diff::reveal;
use serde_json::Value;

use super::input::CallInput;
use super::permission::details_of;
use super::written::Written;
use crate::build::{self, AskAndAnswer, NewAsk, non_blank, revealed};
use crate::format::{Converted, Original, Reading};
use crate::schema::{Layout, Slot};

/// An argument that is left alone stands, so there is nothing to skip. A stray Esc must not deny.
pub(super) const CAPABILITIES: Capabilities =
    Capabilities { optional_asks: false, reply_on_dismissal: false, ..Capabilities::DIALOG };

#[derive(Debug)]
pub(super) struct PendingCall {
    /// What the ids of its asks start with.
    prefix: String,
    pub(super) subject: Permission,
    /// What is asked, if not whether to run it.
    pub(super) question: Option<String>,
    body: Body,
    pub(super) verdicts: Vec<Verdict>,
    /// What its dialect needs to write the reply.
    pub(super) context: Value,
}

#[derive(Debug)]
enum Body {
    /// Arguments that can be corrected, and their JSON as it came.
    Arguments(Arc<CallInput>, String),
    /// The JSON of arguments that cannot.
    Fixed(String),
    /// Something to fill in.
    Form(Arc<Slot>),
}

/// What was decided on one call.
pub(super) struct Decision<'a> {
    pub(super) call: &'a PendingCall,
    /// `None` if the person declined to decide.
    pub(super) verdict: Option<&'a Verdict>,
    /// The arguments, or what was filled in, as JSON.
    pub(super) input: String,
    pub(super) is_edited: bool,
    pub(super) note: Option<&'a str>,
}

impl Decision<'_> {
    pub(super) fn kind(&self) -> Option<VerdictKind> {
        self.verdict.map(|verdict| verdict.kind)
    }
}

pub(super) fn verdict(kind: VerdictKind, takes_note: bool) -> Verdict {
    let value = match kind {
        VerdictKind::Allow => "allow",
        VerdictKind::Deny => "deny",
        VerdictKind::Respond => "respond",
        VerdictKind::Send => "send",
        VerdictKind::Cancel => "cancel",
    };
    Verdict { value: value.into(), kind, name: None, takes_note }
}

/// Allow and Deny, as the answers of a confirm.
pub(super) fn yes_or_no(yes_takes_note: bool, no_takes_note: bool) -> Vec<Verdict> {
    let [yes, no] = [verdict(VerdictKind::Allow, yes_takes_note), verdict(VerdictKind::Deny, no_takes_note)];
    vec![Verdict { value: true.into(), ..yes }, Verdict { value: false.into(), ..no }]
}

impl CallRules for Slot {
    fn check(&self, given: &[Given]) -> Result<(), Message> {
        if matches!(given, [Given::Changed(_)]) { Ok(()) } else { Err(Text::AnswerRequired.into()) }
    }
}

impl PendingCall {
    /// A call with no arguments and no verdicts yet. `number` is its place among several, from 1.
    pub(super) fn new(number: Option<usize>, tool: &str, description: Option<&str>) -> Self {
        let description = description.filter(|text| !text.trim().is_empty()).map(str::to_owned);
        Self {
            prefix: number.map(|number| format!("{number}.")).unwrap_or_default(),
            subject: Permission { tool: tool.to_owned(), description, ..Permission::default() },
            question: None,
            body: Body::Fixed("{}".to_owned()),
            verdicts: Vec::new(),
            context: Value::Null,
        }
    }

    /// With a schema, which may be null, the arguments can be corrected.
    pub(super) fn with_input(mut self, input: &Written, schema: Option<Value>) -> Option<Self> {
        let json = input.arguments();
        self.body = match schema {
            Some(schema) => {
                Body::Arguments(Arc::new(CallInput::read(&self.prefix, &input.node, &json, schema)?), json)
            }
            None => {
                self.subject.fixed_input = Some(verbatim::pretty(&json)).filter(|json| json != "{}");
                Body::Fixed(json)
            }
        };
        Some(self)
    }

    pub(super) fn with_context(self, context: Value) -> Self {
        Self { context, ..self }
    }

    pub(super) fn with_form(mut self, schema: &Value) -> Self {
        let (id, name) = (format!("{}form", self.prefix), Message::from(Text::TypedAnswer).to_string());
        let mut slot = Layout::of_form(&Arc::new(schema.clone())).property(&id, &name, schema);
        slot.ask["required"] = false.into();
        self.body = Body::Form(Arc::new(slot));
        self
    }

    /// The asks of its arguments, as they are now or as 0.1.0 wrote them.
    pub(super) fn argument_asks(&self, as_released: bool) -> Vec<Value> {
        match &self.body {
            Body::Arguments(input, _) => Vec::from_iter(
                input
                    .arguments
                    .iter()
                    .map(|argument| if as_released { &argument.released_ask } else { &argument.ask })
                    .cloned(),
            ),
            Body::Fixed(_) => Vec::new(),
            Body::Form(slot) => vec![slot.to_ask(&[])],
        }
    }

    fn argument_count(&self) -> usize {
        match &self.body {
            Body::Arguments(input, _) => input.arguments.len(),
            Body::Fixed(_) => 0,
            Body::Form(_) => 1,
        }
    }

    fn has_note(&self) -> bool {
        self.verdicts.iter().any(|verdict| verdict.takes_note)
    }

    fn note_prompt(&self) -> Text {
        match self
            .verdicts
            .iter()
            .filter(|verdict| verdict.takes_note)
            .map(|verdict| verdict.kind)
            .collect::<Vec<_>>()[..]
        {
            [VerdictKind::Deny] => Text::CallReason,
            [VerdictKind::Respond] => Text::ResponseNeeded,
            [VerdictKind::Deny, VerdictKind::Respond] => Text::CallWords,
            _ => Text::NotePlaceholder,
        }
    }

    fn to_asks(&self) -> Vec<Value> {
        let option = |verdict: &Verdict| {
            let label =
                verdict.name.clone().unwrap_or_else(|| Message::from(verdict.kind.to_texts()[0]).to_string());
            build::option(verdict.value.as_str().unwrap_or_default(), &label)
        };
        let is_confirm = self.verdicts.iter().all(|verdict| verdict.value.is_boolean());
        let id = &format!("{}approved", self.prefix);
        let verdict = NewAsk {
            id,
            kind: if is_confirm { "confirm" } else { "select" },
            prompt: &self.question.as_deref().map_or_else(|| self.subject.question().to_string(), revealed),
            help: self.subject.description.as_deref().map(revealed).into(),
            spec: vec![(
                "options",
                (!is_confirm).then(|| Value::from_iter(self.verdicts.iter().map(option))).into(),
            )],
            meta: vec![("span", "full".into()), ("details", details_of(&self.subject).into())],
            ..NewAsk::default()
        };
        let mut asks = self.argument_asks(false);
        if !self.prefix.is_empty() {
            // Where the asks come one by one, this tells whose arguments they are.
            let header = format!("{} {}", self.prefix, reveal(&self.subject.tool));
            asks.iter_mut().for_each(|ask| {
                ask["meta"] = build::ask_meta(vec![
                    ("header", header.as_str().into()),
                    ("details", ask["meta"]["details"].take()),
                ]);
            });
        }
        asks.push(verdict.build());
        if self.has_note() {
            let (note_id, prompt) =
                (&format!("{}reason", self.prefix), &Message::from(self.note_prompt()).to_string());
            let mut note =
                NewAsk { id: note_id, kind: "text", prompt, is_optional: true, ..NewAsk::default() }.build();
            if self.verdicts.iter().any(|verdict| !verdict.takes_note) {
                let taking = self
                    .verdicts
                    .iter()
                    .filter(|verdict| verdict.takes_note)
                    .map(|verdict| verdict.value.clone());
                note["when"] = object(vec![("ask", id.as_str().into()), ("in", taking.collect())]);
            }
            asks.push(note);
        }
        asks
    }

    /// Gives its asks, which start at `start`, what their JSON has no place for. Returns where they end.
    fn complete(&self, set: &mut AskSet, start: usize) -> usize {
        let verdict = start + self.argument_count();
        let mut asks = set.converted_asks().skip(start);
        let (rules, unchecked): (Arc<dyn CallRules>, _) = match &self.body {
            Body::Arguments(input, _) => {
                input
                    .arguments
                    .iter()
                    .zip(&mut asks)
                    .for_each(|(argument, mut ask)| argument.complete(&mut ask));
                (input.clone(), input.unchecked())
            }
            Body::Fixed(_) => (Arc::new(CallInput::default()), Vec::new()),
            Body::Form(slot) => {
                asks.next().into_iter().for_each(|mut ask| slot.complete(&mut ask));
                (slot.clone(), Vec::new())
            }
        };
        if let Some(mut ask) = asks.next() {
            self.question.is_none().then(|| ask.set_own_prompt(self.subject.question()));
            ask.set_unchecked_rules(unchecked);
        }
        let note = self.has_note().then_some(verdict + 1);
        note.and_then(|_| asks.next())
            .into_iter()
            .for_each(|mut ask| ask.set_own_prompt(self.note_prompt().into()));
        drop(asks);
        let (subject, verdicts) = (Arc::new(self.subject.clone()), self.verdicts.clone());
        set.add_call(Call { subject, arguments: start..verdict, verdict, note, verdicts, rules });
        note.unwrap_or(verdict) + 1
    }

    /// Takes its own asks from the front of `given`.
    fn decision<'a>(&'a self, given: &mut &'a [AskAndAnswer<'a>]) -> Decision<'a> {
        let mut take = |count: usize| given.split_off(..count).unwrap_or_default();
        let (arguments, verdict, note) = (take(self.argument_count()), take(1), take(self.has_note().into()));
        let verdict = verdict
            .first()
            .and_then(|given| self.verdicts.iter().find(|verdict| verdict.value == *given.value()));
        let (input, is_edited) = match &self.body {
            Body::Arguments(input, original) => {
                let given = arguments
                    .iter()
                    .map(|given| Given::in_answer(given.answer.map_or(&Value::Null, Answer::as_value)));
                let json = input.json_after(&Vec::from_iter(given));
                let is_edited = verbatim::pretty(&json) != verbatim::pretty(original);
                (json, is_edited)
            }
            Body::Fixed(json) => (json.clone(), false),
            Body::Form(slot) => (
                arguments
                    .first()
                    .and_then(|given| slot.value_of(given.value()).ok())
                    .unwrap_or_default()
                    .to_string(),
                false,
            ),
        };
        let note = note.first().and_then(|given| non_blank(given.value())).map(str::trim);
        Decision {
            call: self,
            verdict,
            input,
            is_edited,
            note: note.filter(|_| verdict.is_some_and(|verdict| verdict.takes_note)),
        }
    }
}

/// The calls of one request.
#[derive(Debug)]
pub(super) struct PendingCalls {
    /// The request as it was written.
    pub(super) source: String,
    pub(super) calls: Vec<PendingCall>,
    /// Writes the reply as JSON.
    pub(super) write: fn(&[Decision]) -> String,
}

impl PendingCalls {
    /// Reads a request with a dialect's `read`, which logs what is wrong with it.
    pub(super) fn convert(
        request: &Value,
        reading: Reading,
        read: fn(&Written) -> Option<Vec<PendingCall>>,
        write: fn(&[Decision]) -> String,
    ) -> Result<(AskSet, Self), askpanel_core::Report> {
        let root = Written::root(reading.log.root(request), reading.text);
        let (calls, source) =
            (read(&root).filter(|calls| is_within_limit(&root.node, calls.len())), root.json);
        let set = calls
            .as_ref()
            .map(|calls| build::set(calls.iter().flat_map(PendingCall::to_asks).collect(), None, Mode::All));
        let (mut set, calls) = (reading.check(set)?, calls.unwrap_or_default());
        // These are about JSON that the caller never wrote.
        set.warnings_mut().retain(|warning| !warning.path.starts_with("/asks"));
        calls.iter().fold(0, |start, call| call.complete(&mut set, start));
        Ok((set, Self { source, calls, write }))
    }

    pub(super) fn converted(found: Result<(AskSet, Self), askpanel_core::Report>) -> Converted {
        found.map(|(set, calls)| (set, Some(Arc::new(calls) as _)))
    }

    fn reply_json<'a>(&'a self, mut given: &'a [AskAndAnswer<'a>]) -> String {
        (self.write)(&Vec::from_iter(self.calls.iter().map(|call| call.decision(&mut given))))
    }
}

fn is_within_limit(root: &Node, count: usize) -> bool {
    let most = askpanel_core::limits::MAX_CALLS;
    (count > most).then(|| root.error(&format!("{count} calls are over the limit of {most}; split them up")));
    count <= most
}

impl Original for PendingCalls {
    fn to_value(&self) -> Option<Value> {
        Some(self.source.as_str().into())
    }

    fn reply(&self, given: &[AskAndAnswer], _: Option<Ending>) -> Value {
        json::parse(&self.reply_json(given)).unwrap_or_default()
    }

    fn verbatim_reply(&self, given: &[AskAndAnswer]) -> Option<String> {
        Some(self.reply_json(given))
    }
}
