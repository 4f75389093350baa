//! Tells a request's dialect, and has that dialect convert it.

use std::sync::Arc;

use askpanel_core::json::{self, Log};
use askpanel_core::{Report, Vocabulary};
use serde_json::Value;

use crate::dialect::{Dialect, DialectReader};
use crate::format::{Converted, Reading, Syntax};
use crate::repair;
use crate::request::Request;

/// Reads requests in some dialects. A program that names fewer is smaller, as the linker drops the rest.
pub struct Reader {
    /// Those that it reads. A request in any other is refused.
    pub dialects: &'static [DialectReader],
    /// What their sets may use.
    pub vocabulary: Vocabulary,
}

impl Reader {
    /// One that reads all that askpanel knows.
    pub fn full() -> Self {
        Self { dialects: DialectReader::ALL, vocabulary: Vocabulary::full() }
    }

    /// Reads JSON, or a string that holds the request's text. Unsafe colours and unknown words are left out with a
    /// warning, as a panel can do without them.
    pub fn for_panel(&self, request: Value, dialect: Option<Dialect>) -> Result<Request, Report> {
        self.read_value(request, dialect, Log::for_panel())
    }

    pub(crate) fn read_bytes(&self, bytes: &[u8], dialect: Option<Dialect>) -> Result<Request, Report> {
        // A patch goes back byte for byte, so it is never decoded.
        match self.text_reader(bytes, dialect)? {
            Some(reader) => self.convert_text(reader, bytes, Log::default()),
            None => self.read_json_text(&json::decode(bytes)?, dialect, Log::default()),
        }
    }

    pub(crate) fn read_value(
        &self,
        request: Value,
        dialect: Option<Dialect>,
        log: Log,
    ) -> Result<Request, Report> {
        let Value::String(text) = request else { return self.read_json(request, "", dialect, log) };
        match self.text_reader(text.as_bytes(), dialect)? {
            Some(reader) => self.convert_text(reader, text.as_bytes(), log),
            None => self.read_json_text(&text, dialect, log),
        }
    }

    fn reader_of(&self, dialect: Dialect) -> Result<DialectReader, Report> {
        let found = self.dialects.iter().copied().find(|reader| reader.dialect == dialect);
        found.ok_or_else(|| Report::error("/dialect", "this engine was built without it"))
    }

    /// The reader for bytes that are not JSON: of the dialect that is named, or else of the one that they look like.
    fn text_reader(&self, bytes: &[u8], named: Option<Dialect>) -> Result<Option<DialectReader>, Report> {
        let takes_them = |reader: &DialectReader| matches!(reader.format.syntax, Syntax::Text { looks_like, .. } if named.is_some() || looks_like(bytes));
        Ok(match named {
            Some(dialect) => Some(self.reader_of(dialect)?).filter(takes_them),
            None => self.dialects.iter().copied().find(takes_them),
        })
    }

    fn convert_text(&self, reader: DialectReader, bytes: &[u8], log: Log) -> Result<Request, Report> {
        json::check_size(bytes.len())?;
        let Syntax::Text { convert, .. } = reader.format.syntax else {
            return Err(Report::error("", "expected JSON"));
        };
        finish(reader, convert(bytes, Reading { vocabulary: &self.vocabulary, log, text: "" }))
    }

    fn is_strict(&self, dialect: Option<Dialect>) -> bool {
        let reader = dialect.and_then(|dialect| self.reader_of(dialect).ok());
        reader.is_some_and(|reader| matches!(reader.format.syntax, Syntax::StrictJson { .. }))
    }

    fn read_json_text(&self, text: &str, dialect: Option<Dialect>, log: Log) -> Result<Request, Report> {
        json::check_size(text.len())?;
        let request = if self.is_strict(dialect) {
            json::parse(text)
        } else {
            repair::check_text(text)?;
            repair::parse(text, "", &log)
        };
        if request.is_err() && dialect.is_none() && is_prose(text) {
            return Err(Report::error(
                "",
                "this is neither JSON nor a unified diff; expected a request, or what `git diff --binary` prints",
            ));
        }
        self.read_json(request?, text, dialect, log)
    }

    /// `text` is what the request was parsed from, or empty.
    pub(crate) fn read_json(
        &self,
        mut request: Value,
        text: &str,
        dialect: Option<Dialect>,
        log: Log,
    ) -> Result<Request, Report> {
        if !self.is_strict(dialect) {
            repair::unquote(&mut request, "", &log);
        }
        json::check_nesting(&request)?;
        let looks_like_it = |reader: &&DialectReader| matches!(reader.format.syntax, Syntax::Json { looks_like, .. } if looks_like(&request));
        let dialect = dialect.or_else(|| Some(self.dialects.iter().find(looks_like_it)?.dialect));
        let reader = self.reader_of(dialect.unwrap_or(Dialect::AskSet))?;
        match reader.format.syntax {
            Syntax::Json { convert, .. }
            | Syntax::StrictJson { convert }
            | Syntax::Text { convert_object: Some(convert), .. } => {
                finish(reader, convert(request, Reading { vocabulary: &self.vocabulary, log, text }))
            }
            Syntax::Text { noun, .. } => Err(Report::error("", format!("expected {noun}, as text"))),
        }
    }
}

fn finish(reader: DialectReader, converted: Converted) -> Result<Request, Report> {
    let (mut set, original) = converted?;
    set.set_capabilities(reader.format.capabilities);
    Ok(Request { set: Arc::new(set), dialect: reader.dialect, original })
}

/// Whether a text does not even start as JSON does, bare or in a fence.
fn is_prose(text: &str) -> bool {
    text.trim_start_matches('\u{feff}').trim_start().starts_with(|c| !matches!(c, '{' | '[' | '"' | '`'))
}
