use schemars::JsonSchema;

/// One change.
#[derive(Clone, Debug, JsonSchema)]
#[non_exhaustive]
pub struct Hunk {
    /// Unique across the ask's files.
    pub id: String,
    /// A caption. One like `@@ -12,4 +12,6 @@` gives line numbers.
    pub header: Option<String>,
    /// The text as it is. Empty for an addition.
    #[schemars(default)]
    pub before: String,
    /// The text as it would be. Empty for a deletion.
    pub after: String,
}

impl Hunk {
    /// `before` and `after`.
    #[doc(hidden)]
    pub fn sides(&self) -> [&str; 2] {
        [&self.before, &self.after]
    }
}
