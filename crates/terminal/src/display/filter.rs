//! Narrowing a list by typing.

use askpanel_core::values::fold;
use unicode_normalization::UnicodeNormalization;

/// Returns whether a row contains the query, ignoring case and accents.
pub(crate) fn matches(row: &str, query: &str) -> bool {
    let folded = |text: &str| fold(&text.nfkd().collect::<String>().to_lowercase());
    folded(row).contains(&folded(query))
}
