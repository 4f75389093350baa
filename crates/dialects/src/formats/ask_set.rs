//! An Elicitkit AskSet, which needs no converting. The reply is the list of answers.

use askpanel_core::json::Log;
use askpanel_core::{AskSet, Capabilities};
use serde_json::Value;

use crate::build::has_field;
use crate::format::{Converted, Format, Reading, Syntax};
use crate::repair;

pub(crate) const FORMAT: Format = Format {
    capabilities: Capabilities::QUESTIONS,
    is_approval: false,
    syntax: Syntax::Json {
        looks_like: |request| has_field(request, "asks") || has_field(request, "prompt"),
        convert,
    },
};

/// A set that passes strict reading is never changed.
fn convert(mut request: Value, Reading { vocabulary, log, .. }: Reading) -> Converted {
    if let Ok(mut set) = AskSet::take(&mut request, vocabulary, Log::default()) {
        set.warnings_mut().splice(..0, log.finish().warnings);
        return Ok((set, None));
    }
    repair::check_lists(&request, "asks")?;
    repair::ask_set(&mut request, &log);
    Ok((AskSet::read(request, vocabulary, log).map_err(repair::add_examples)?, None))
}
