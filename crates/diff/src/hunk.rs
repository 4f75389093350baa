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
    /// A hunk of these fields.
    pub fn new(id: String, header: Option<String>, before: String, after: String) -> Self {
        Self { id, header, before, after }
    }
    /// `before` and `after`.
    pub fn sides(&self) -> [&str; 2] {
        [&self.before, &self.after]
    }

    /// The two starts in `@@ -12,4 +12,6 @@`.
    pub(crate) fn first_numbers(&self) -> Option<[usize; 2]> {
        let mut ranges = self.header.as_deref()?.trim_start().strip_prefix("@@")?.split_ascii_whitespace();
        let mut start = |sign| ranges.next()?.strip_prefix(sign)?.split(',').next()?.parse().ok();
        Some([start('-')?, start('+')?])
    }

    /// The numbers of the first and the last line of a side.
    pub fn line_bounds(&self, side: usize) -> [usize; 2] {
        let first = self.first_numbers().map_or(1, |starts| starts[side].max(1));
        [first, (first - 1).saturating_add(self.sides()[side].split_inclusive('\n').count())]
    }

    /// The last line of both texts, if it is the same. A patch that changed it could not be placed, so no edit may.
    pub fn fixed_ending(&self) -> &str {
        let [before, after] =
            self.sides().map(|text| text.split_inclusive('\n').next_back().unwrap_or_default());
        if before == after && self.header.is_some() { after } else { "" }
    }
}
