use std::sync::Arc;

use askpanel::parts::Parts;
use askpanel_dialects::{DialectReader, Reader};

/// What an engine has. The linker drops the code of any other part or dialect.
#[derive(Clone)]
pub struct Engine {
    /// Its widgets, its modes and the rest of its views.
    pub parts: Arc<Parts>,
    /// The dialects that it reads.
    pub dialects: &'static [DialectReader],
}

impl Engine {
    /// Reads the requests that it can show.
    pub fn reader(&self) -> Reader {
        Reader { dialects: self.dialects, vocabulary: self.parts.vocabulary() }
    }
}
