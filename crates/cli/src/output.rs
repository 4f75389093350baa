//! Writing to the terminal, where nothing from a request may become an escape sequence.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use askpanel_core::internal::{Request, place, printable};
use askpanel_core::kinds::Kind;
use askpanel_core::{Answer, AskSet, Report};
use serde_json::Value;

use crate::failure::Failure;

pub fn json(value: &Value) -> Result<(), Failure> {
    result(&format!("{value:#}\n"))
}

pub fn result(text: &str) -> Result<(), Failure> {
    bytes(printable(text).as_bytes())
}

/// The reply in the request's own format.
pub fn reply(request: &Request, answers: &[Answer]) -> Result<(), Failure> {
    let Some(patch) = request.reply_bytes(answers) else {
        let is_left_out = |answer: &&Answer| !request.dialect().carries_note(!answer.value().is_null());
        answers
            .iter()
            .filter(is_left_out)
            .filter_map(Answer::note)
            .for_each(|text| message(&format!("note: {text}")));
        return json(&request.reply(answers));
    };
    // A patch has no place for remarks, and they must not be lost.
    for remark in answers.iter().flat_map(|answer| remarks(&request.set, answer)) {
        message(&remark);
    }
    if io::stdout().is_terminal() {
        result(&String::from_utf8_lossy(&patch).replace('\t', "    "))
    } else {
        bytes(&patch)
    }
}

fn remarks(set: &AskSet, answer: &Answer) -> Vec<String> {
    let mut remarks: Vec<String> = answer.note().map(|note| format!("note: {note}")).into_iter().collect();
    if let Kind::CodeDiff(diff) = &set.asks()[0].kind {
        remarks.extend(
            diff.remarks(answer)
                .map(|(file, hunk, remark)| format!("remark: {}: {remark}", place(file, hunk))),
        );
    }
    remarks
}

fn bytes(bytes: &[u8]) -> Result<(), Failure> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(bytes).and_then(|()| stdout.flush()).map_err(Failure::because("write to stdout"))
}

/// A line on stderr. Unlike `eprintln!`, this does not panic when stderr is closed.
pub fn message(line: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(line));
}

pub fn failure(failure: &Failure) {
    match failure {
        Failure::Invalid(source, report) => problems(source, report),
        Failure::Usage(reason) => message(&format!("error: {reason}")),
        Failure::TimedOut => message("error: no answer came before the timeout"),
        Failure::Other(reason) => message(&format!("error: {reason}")),
        Failure::InvalidAndReported | Failure::NotApproved | Failure::Interrupted => {}
    }
}

pub fn problems(source: &str, report: &Report) {
    for error in &report.errors {
        message(&format!("error: {source}: {error}"));
    }
    warnings(source, &report.warnings);
}

pub fn warnings(source: &str, warnings: &[impl Display]) {
    for warning in warnings {
        message(&format!("warning: {source}: {warning}"));
    }
}
