//! Reading a file, or stdin for `-`.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use askpanel_core::Report;
use askpanel_core::internal::{Dialect, MAX_REQUEST_BYTES, Request, decode, parse_bytes};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::Value;

use crate::failure::Failure;
use crate::{output, work_tree};

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

fn has_extension(path: &Path, known: [&str; 2]) -> bool {
    path.extension().is_some_and(|given| known.iter().any(|known| given.eq_ignore_ascii_case(known)))
}

pub fn is_markdown(path: &Path) -> bool {
    has_extension(path, ["md", "markdown"])
}

pub fn name(path: &Path) -> String {
    if is_stdin(path) { "stdin".to_owned() } else { path.display().to_string() }
}

pub fn bytes(path: &Path) -> Result<Vec<u8>, Failure> {
    let read = || {
        let source: Box<dyn Read> =
            if is_stdin(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
        let mut bytes = Vec::new();
        // One byte past the limit is enough to refuse an endless stream.
        source.take(MAX_REQUEST_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    read().map_err(Failure::because(format!("read {}", name(path))))
}

/// The outer error is about the file, and the inner one about what is in it.
pub fn json(path: &Path) -> Result<Result<Value, Report>, Failure> {
    Ok(parse_bytes(&bytes(path)?))
}

pub fn check_one_stdin(file: &Path, answers: Option<&Path>) -> Result<(), Failure> {
    if is_stdin(file) && answers.is_some_and(is_stdin) {
        return Err(Failure::Usage("only one of FILE and --answers can be stdin"));
    }
    Ok(())
}

/// The arguments that name a request.
#[derive(clap::Args)]
pub struct Source {
    /// The request, or - for stdin
    pub file: PathBuf,
    /// The request's format [default: by its shape; a file named *.md is a document]
    #[arg(long, value_name = "D", value_parser = dialect())]
    pub dialect: Option<Dialect>,
}

fn dialect() -> impl TypedValueParser<Value = Dialect> {
    PossibleValuesParser::new(Dialect::words()).try_map(|name| Dialect::named(&name))
}

impl Source {
    /// A Markdown file is a document, unless it is a request or a patch and nothing else.
    fn dialect_of(&self, bytes: &[u8]) -> Option<Dialect> {
        let is_request = || {
            let starts_as_one = |text: &str| {
                ["{", "[", "```", "diff --git ", "--- "]
                    .iter()
                    .any(|start| text.trim_start().starts_with(start))
            };
            let is_prose =
                |text: &str| text.trim_start().starts_with("```") && !text.trim_end().ends_with("```");
            decode(bytes).is_ok_and(|text| starts_as_one(&text) && !is_prose(&text))
                && Request::from_bytes(bytes, None).is_ok()
        };
        self.dialect.or_else(|| (is_markdown(&self.file) && !is_request()).then_some(Dialect::Document))
    }

    /// An empty input has no shape to tell by, and whatever should have written it may have failed.
    fn is_said_to_be_patch(&self) -> bool {
        self.dialect
            .map_or_else(|| has_extension(&self.file, ["patch", "diff"]), |dialect| dialect == Dialect::Patch)
    }

    /// A valid request, with its warnings on stderr. `None` for an empty diff, which has been said.
    pub fn read(&self) -> Result<Option<Request>, Failure> {
        let (bytes, name) = (bytes(&self.file)?, name(&self.file));
        if decode(&bytes).is_ok_and(|text| text.trim().is_empty()) {
            if self.is_said_to_be_patch() {
                output::message(&format!("There is nothing to review: {name} is empty."));
                return Ok(None);
            } else if self.dialect.is_none() && !is_markdown(&self.file) {
                return Err(Failure::Empty(name));
            }
        }
        let request =
            match Request::from_bytes(&bytes, self.dialect_of(&bytes)).and_then(Request::if_checkable) {
                Ok(request) => request,
                Err(report) => {
                    self.dialect
                        .and_then(|dialect| dialect.refusal(&report))
                        .iter()
                        .try_for_each(output::json)?;
                    return Err(Failure::Invalid(name, report));
                }
            };
        output::warnings(&name, request.set.warnings());
        if is_stdin(&self.file) && request.dialect() == Dialect::Patch {
            output::warnings(&name, work_tree::skipped_path_warning(&bytes, &request.set).as_slice());
        }
        Ok(Some(request))
    }
}
