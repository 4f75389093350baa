use std::sync::Arc;

use askpanel::parts::Parts;
use askpanel_dialects::DialectReader;

/// What an engine has. The linker drops the code of any other part or dialect.
pub struct Engine {
    /// Its widgets, its modes and the rest of its views.
    pub parts: Arc<Parts>,
    /// The dialects that it reads.
    pub dialects: &'static [DialectReader],
}
