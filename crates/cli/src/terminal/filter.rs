//! Narrowing a list by typing.

use askpanel_core::internal::fold;
use unicode_normalization::UnicodeNormalization;

/// Whether a row has the query in it, in any case and with any accents.
pub(super) fn matches(row: &str, query: &str) -> bool {
    let folded = |text: &str| fold(&text.nfkd().collect::<String>().to_lowercase());
    folded(row).contains(&folded(query))
}
